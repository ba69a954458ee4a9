"""One loop proves the whole library, so a new gadget file needs no new test."""

import random
from dataclasses import replace

import pytest

from minewire.core.errors import InputError
from minewire.core.rules.tiling import TILINGS
from minewire.gadgets.check.checker import find_witnesses
from minewire.gadgets.files.compose import Part, compose
from minewire.gadgets.files.reader import parse_gadget
from minewire.gadgets.files.writer import gadget_text
from minewire.gadgets.gadget import Side
from minewire.gadgets.kinds import COUNTING, SPECS, TEACHING
from minewire.gadgets.library.catalogue import KINDS, catalogue, stock
from minewire.gadgets.orient import orientations

ONLY_ON = {"adder-crossover": ["hex"], "window": ["square", "tri"]}

pytestmark = pytest.mark.parametrize("tiling", TILINGS)


def test_the_library_passes_and_only_teaching_gadgets_break_a_promise(run, tiling):
    ran = run("gadgets", "check", "--tiling", tiling, "--json")
    assert [entry["name"] for entry in ran.json["gadgets"] if not entry["ok"]] == []
    assert ran.status == 0
    broken = {e["name"]: list(e["witnesses"]) for e in ran.json["gadgets"] if e["witnesses"]}
    expected = {"shaker": ["parsimonious"], "false-inverter": ["balanced"]}
    if tiling != "square":
        # There, two of the four cells round the shaker's one clue must touch.
        expected |= {"shaker": ["parsimonious", "silent"], "shaker-2": ["parsimonious"]}
    assert broken == expected
    assert all(entry["contacts"] for entry in ran.json["gadgets"])


def test_every_kind_has_a_principal_gadget_with_its_exact_relation(tiling):
    library = catalogue(tiling)
    assert all(name == gadget.name for name, gadget in library.items())
    for kind in KINDS:
        if tiling in ONLY_ON.get(kind, TILINGS):
            assert (library[kind].kind, library[kind].relation) == (kind, SPECS[kind].relation)


def test_the_stock_has_no_teaching_gadget(tiling):
    assert not TEACHING & set(stock(tiling))


def test_a_one_click_stock_is_whole_or_refused(tiling):
    if tiling in ONLY_ON["window"]:
        assert set(stock(tiling, one_click=True)) == set(KINDS) - TEACHING - set(COUNTING)
    else:
        with pytest.raises(InputError, match="reason through a wire"):
            stock(tiling, one_click=True)


def test_turned_gadgets_keep_their_promises(tiling):
    for kind in ("bend", "phase-shifter", "adder-multiplier", "crossover"):
        for turned in orientations(catalogue(tiling)[kind]):
            assert find_witnesses(turned) == {}


def test_writing_and_reading_changes_nothing(tiling):
    for gadget in catalogue(tiling).values():
        again = parse_gadget(gadget_text(gadget), None)
        assert (again.ports, again.relation) == (gadget.ports, gadget.relation)
        assert (again.covered == gadget.covered).all()
        assert (again.states == gadget.states).all()


def joined(left, right):
    """Two gadgets that abut, port to port, as one gadget."""
    (a,), (b,) = (
        [i for i, port in enumerate(gadget.ports) if port.side == side]
        for gadget, side in ((left, Side.E), (right, Side.W))
    )
    margin = 12
    drop = left.ports[a].offset - right.ports[b].offset
    parts = [Part(left, margin, 0), Part(right, margin + drop, left.width)]
    ports, kept = [], []
    for n, (part, inner) in enumerate(zip(parts, (a, b), strict=True)):
        for i, port in enumerate(part.gadget.ports):
            if i != inner:
                shift = part.column if port.side.step[0] else part.row
                ports.append(port._replace(name=f"{port.name}{n}", offset=port.offset + shift))
                kept.append((n, i))
    relation = [
        tuple((left.relation[r], right.relation[s])[n][i] for n, i in kept)
        for r, own in enumerate(left.own_rows)
        for s, other in enumerate(right.own_rows)
        if own[a] != other[b]
    ]
    size = 36, left.width + right.width
    return compose(left.tiling, size, tuple(ports), tuple(relation), parts)


def test_gadgets_that_abut_keep_their_promises_as_one(tiling):
    """The contact rule against a full proof, on random pairs."""
    rng, proved = random.Random(0), 0
    pieces = [
        g for kind in ("bend", "splitter", "crossover", "inverter") for g in stock(tiling)[kind]
    ]
    east = [g for g in pieces if any(port.side == Side.E for port in g.ports)]
    west = [g for g in pieces if any(port.side == Side.W for port in g.ports)]
    while proved < 25:
        try:
            whole = joined(rng.choice(east), rng.choice(west))
        except InputError as error:
            # A wire to the whole's rim need not come out at a whole number of periods.
            if "no multiple" not in error.cause:
                raise
            continue
        free = tuple(port._replace(is_input=False) for port in whole.ports)
        assert find_witnesses(replace(whole, ports=free, relation=whole.own_rows)) == {}
        proved += 1
