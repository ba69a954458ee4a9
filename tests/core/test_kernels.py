import gc
import sys
import tracemalloc

import pytest

import minewire
from minewire.core.kernels import loading as kernels
from minewire.reduce import layout
from minewire.reduce.annealing import RandomStream
from minewire.reduce.place.anneal import PlacementAnnealer
from minewire.reduce.place.wiring import Wiring

from helpers.awkward import random_circuit


@pytest.fixture
def compiled():
    """The extension, which is looked for anew after the test."""
    if (extension := kernels.extension()) is None:
        pytest.skip("the kernels are not built")
    kernels.extension.cache_clear()
    yield extension
    kernels.extension.cache_clear()


@pytest.mark.parametrize(
    "options", [{}, {"tiling": "hex"}, {"tiling": "tri"}, {"one_click": True}], ids=str
)
def test_plain_and_compiled_kernels_give_the_same_board(compiled, monkeypatch, caplog, options):
    budget = layout.Budget(attempts=2, sweeps=60, routing_work=400, compaction_effort=0)
    monkeypatch.setattr(layout, "budget_for", lambda *_: budget)
    circuit = random_circuit(3, 5, 11)
    quick = minewire.compile_circuit(circuit, effort=0, **options)
    assert kernels.built(RandomStream) is compiled.RandomStream
    assert not caplog.messages

    monkeypatch.setitem(sys.modules, compiled.__name__, None)
    kernels.extension.cache_clear()
    plain = minewire.compile_circuit(circuit, effort=0, **options)
    assert kernels.built(RandomStream) is RandomStream
    assert (plain.rows, plain.gadgets) == (quick.rows, quick.gadgets)
    [said] = caplog.messages
    assert "have not been built" in said


def test_kernels_built_from_other_sources_are_not_used(compiled, monkeypatch, caplog):
    monkeypatch.setitem(compiled.SOURCES, Wiring.__module__, "another digest")
    assert kernels.built(RandomStream) is RandomStream
    assert f"another version of {Wiring.__module__}" in caplog.text


def chain(compiled, parts):
    sockets = [[2 * part, (2 * part + 3) % (2 * parts)] for part in range(parts)]
    wiring = compiled.Wiring(sockets, [pin // 2 for pin in range(2 * parts)], [1] * parts, {}, {})
    places = [[part % 100, part // 100] for part in range(parts)]
    return compiled.PlacementAnnealer(
        wiring, [[True] * 100] * 100, places, compiled.RandomStream(1).fork()
    )


def test_records_live_as_long_as_what_uses_them_and_no_longer(compiled):
    gc.disable()
    tracemalloc.start()
    try:
        annealer = chain(compiled, 5000)
        held = tracemalloc.get_traced_memory()[0]
        annealer.rebuild_trees(0)
        before = annealer.length()
        assert annealer.move_parts(1000, 100.0, 50) > 0
        assert annealer.length() > before
        del annealer
        assert tracemalloc.get_traced_memory()[0] < held / 10
    finally:
        tracemalloc.stop()
        gc.enable()


def test_a_record_of_the_wrong_kind_is_refused(compiled):
    with pytest.raises(TypeError):
        kernels.built(PlacementAnnealer)(
            compiled.RandomStream(1), [[True]], [], compiled.RandomStream(1)
        )
