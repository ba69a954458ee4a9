"""Circuits go in and boards come out; the verifier and plain SAT both judge each board."""

import json
import random

import pytest

import minewire
from minewire.core.rules.cells import COVERED

from helpers.awkward import AWKWARD, random_circuit, ripple_adder, truth_table
from helpers.plain_sat import check_promises

TILINGS = ["square", "hex", "tri"]
FIVE = ["faithful", "parsimonious", "balanced", "silent", "self-evident"]
#: Most of the default effort goes into trying for a smaller board, which is not at stake here.
QUICK = 0.1
KINDS_OF_BOARD = [
    *(pytest.param(tiling, False, id=tiling) for tiling in TILINGS),
    pytest.param("square", True, id="square-one-click"),
]


@pytest.fixture
def judge(tmp_path):
    """Compiles a circuit and has its saved board judged. Gives the board and its layout count."""

    def judge(graph, tiling, require, one_click=False, seed=0, effort=QUICK):
        path = tmp_path / "board.json"
        options = {"one_click": one_click, "seed": seed, "effort": effort}
        minewire.compile_circuit(graph, tiling, require, **options).save(path)
        board, file = minewire.read_board(path), json.loads(path.read_text("utf-8"))
        assert (file["tiling"], "start" in file) == (tiling, one_click)
        for side in ("inputs", "outputs"):
            assert list(file["pins"][side]) == [str(node) for node in graph.graph[side]]
        if require is None:
            assert file["require"] == dict.fromkeys(file["pins"]["outputs"], 1)
        elif require.keys() <= {*board.inputs, *board.outputs}:
            assert file["require"] == require
        beside_a_zero = board.numbers(board.cells == 0) > 0
        assert not (beside_a_zero & (board.cells == COVERED)).any()
        layouts = check_promises(file, truth_table(graph))
        promises = [*FIVE, "one-click"] if one_click else FIVE
        assert minewire.verify_board(board, graph).promises == dict.fromkeys(promises, True)
        return board, layouts

    return judge


@pytest.mark.parametrize(("tiling", "one_click"), KINDS_OF_BOARD)
@pytest.mark.parametrize("case", AWKWARD, ids=str)
def test_awkward_circuits(judge, case, tiling, one_click):
    _, layouts = judge(case.graph, tiling, case.require, one_click)
    assert layouts == (
        2 ** len(case.graph.graph["inputs"]) if case.require == {} else case.solutions
    )


@pytest.mark.parametrize(("tiling", "one_click"), KINDS_OF_BOARD)
@pytest.mark.parametrize("seed", range(9))
def test_random_circuits(judge, seed, tiling, one_click):
    """In turn open, with every output required, and with three pins as some vector sets them."""
    graph, rng = random_circuit(seed, inputs=5, gates=18), random.Random(seed)
    bits, values = rng.choice(list(truth_table(graph).items()))
    pins = dict(zip(graph.graph["inputs"] + graph.graph["outputs"], bits + values, strict=True))
    require = [{}, None, dict(rng.sample(list(pins.items()), 3))][seed % 3]
    _, layouts = judge(graph, tiling, require, one_click, seed, QUICK if seed else 1.0)
    assert layouts or require is None


@pytest.mark.parametrize("tiling", TILINGS)
def test_each_basic_gadget_occurs_in_a_proved_board(judge, tiling):
    missing = {"wire", "bend", "splitter", "phase-shifter", "inverter", "adder-multiplier"}
    tangles = [random_circuit(seed, 6, 40) for seed in range(3)]
    for graph in [ripple_adder(2), *tangles, *(case.graph for case in reversed(AWKWARD))]:
        board, _ = judge(graph, tiling, {})
        missing -= {placed.kind for placed in board.gadgets}
        if not missing:
            break
    assert not missing
