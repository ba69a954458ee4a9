"""The checker on gadgets that it must reject, and against brute force."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from minewire.core.rules.cells import COVERED
from minewire.gadgets.check.checker import check_gadget, find_witnesses
from minewire.gadgets.check.reach import Outset, may_abut, out_of_reach, showing_phase
from minewire.gadgets.files.reader import parse_gadget
from minewire.gadgets.lattice import around
from minewire.gadgets.library.catalogue import catalogue

PASS_THROUGH = "x y\n0 0\n1 1"


def text(picture, offset=1, table=PASS_THROUGH, header=""):
    return (
        f"minewire-gadget 1\nname mine\ntiling square\n{header}\n"
        f"input x W {offset}\noutput y E {offset}\ntable\n{table}\npicture\n{picture}\n"
    )


def gadget(*arguments, **options):
    return parse_gadget(text(*arguments, **options), None)


WIRE = ". . .\nx' . x\n. . ."
WALLED_FLAG = """
. . . . . .
. * * * . .
. * * * . .
. * * * . .
. . . . . .
x' . x x' . x
. . . . . .
"""
LOOSE_PAIR = """
. . . . . .
. * * * * .
. * x x' * .
. * * * * .
. . . . . .
x' . x x' . x
. . . . . .
"""


def test_a_wire_passes():
    report = check_gadget(gadget(WIRE))
    assert report.ok
    assert list(report.promises.values()) == [True] * 5


def test_a_wire_that_is_cut_is_not_faithful():
    witness = find_witnesses(gadget(". . . .\nx' . . x\n. . . ."))["faithful"]
    assert "x=1 y=1" in witness.reason


def test_a_table_that_leaves_out_a_row_is_not_faithful():
    witness = find_witnesses(gadget(WIRE, table="x y\n0 0"))["faithful"]
    assert witness.reason == "x=1 y=1 has a layout but is no row of the table"


def test_cells_that_no_clue_sees_are_not_parsimonious():
    assert find_witnesses(gadget(LOOSE_PAIR, 5))["parsimonious"].cell in [(2, 2), (2, 3)]


def test_too_many_layouts_prove_nothing_even_with_parsimony_waived():
    solid = "\n".join([". * x x' x x' x x' * ."] * 3)
    walls = ". * * * * * * * * ."
    picture = "\n".join([". " * 10, walls, solid, walls, ". " * 10])
    text = "minewire-gadget 1\nname a\ntiling square\nbreaks parsimonious\ninput x W 7\n"
    text += f"table\nx\n0\n1\npicture\n{picture}\nx' {'. ' * 9}\n{'. ' * 10}"
    report = check_gadget(parse_gadget(text, None))
    assert "too many" in report.faults[0]
    assert not any(report.promises[name] for name in ("parsimonious", "balanced", "silent"))


def test_what_a_list_that_is_cut_short_does_not_refute_is_undecided(run, tmp_path, monkeypatch):
    monkeypatch.setattr("minewire.gadgets.patch.solver.MAX_LAYOUTS", 1)
    (path := tmp_path / "mine.gadget").write_text(text(WIRE, header="breaks silent"))
    (entry,) = run("gadgets", "check", path, "--json").json["gadgets"]
    assert (entry["ok"], *entry["promises"].values()) == (False, True, None, None, None, True)
    assert "breaks silent, but that is undecided" in run("gadgets", "check", path).out


def test_a_search_out_of_time_does_not_say_that_no_gadget_exists(run, tmp_path):
    ports = ("--in", "x:W", "--out", "y:E", "--table", "00,11", "--size", "6x3")
    ran = run("gadgets", "search", *ports, "-o", tmp_path / "a.gadget", "--timeout", 0, "--json")
    assert (ran.status, ran.json) == (3, {"found": None})


def test_a_flag_that_no_clue_sees_is_not_self_evident():
    witnesses = find_witnesses(gadget(WALLED_FLAG, 5))
    assert list(witnesses) == ["self-evident"]
    assert witnesses["self-evident"].cell == (2, 2)


def test_the_false_inverter_shows_its_two_mine_counts():
    witnesses = find_witnesses(catalogue("hex")["false-inverter"])
    assert witnesses["balanced"].reason == "2 mines for x=0 y=1, but 3 for x=1 y=0"


def test_a_flag_on_the_rim_fails_in_contact():
    report = check_gadget(gadget(". . * . . .\n. . . . . .\nx' . x x' . x\n. . . . . .", 2))
    assert not report.ok
    assert "[0, 2] is on the rim" in report.faults[0]


def test_a_flag_beside_a_port_fits_no_neighbour():
    wire = catalogue("tri")["wire"]
    states = wire.states.copy()
    states[:, 1, 1] = True
    (fault,) = check_gadget(replace(wire, states=states)).faults
    assert "its port x does not fit" in fault


@pytest.mark.parametrize(
    ("header", "shown"),
    [
        ("breaks silent", "declares that it breaks silent, but keeps it"),
        ("kind inverter", "not that of the kind inverter"),
        ("kind phase-shifter", "cannot be 3 sites long"),
        ("kind window\nkeeps one-click", "not one-click: a player never decides"),
    ],
)
def test_a_false_declaration_fails_the_command(run, tmp_path, header, shown):
    path = tmp_path / "mine.gadget"
    path.write_text(text(WIRE, header=header))
    ran = run("gadgets", "check", path)
    assert ran.status == 1
    assert shown in ran.out


def test_a_walled_in_clue_is_out_of_reach():
    walled = gadget(WALLED_FLAG.replace(". * * * . .\n" * 2, ". * * * . .\n. * . * . .\n", 1), 5)
    assert out_of_reach(walled, Outset.WIRES) == [(2, 2)]


def test_no_time_is_undecided(run):
    assert run("gadgets", "check", "wire", "--timeout", 0).status == 3


def brute_force(candidate):
    """The broken promises, from every way to put mines on the cells that are no clues."""
    tiling, parts = candidate.tiling, candidate.tiling.parts
    covered, states = candidate.wired(1)
    unknown = [(r - 1, c - parts) for r, c in np.argwhere(covered | states[0]).tolist()]
    flags = {(r, c) for r, c in unknown if not covered[r + 1, c + parts]}
    clues = [(r, c) for r, c in np.argwhere(candidate.cells < COVERED).tolist()]
    choices = np.array(list(product((0, 1), repeat=len(unknown))))
    sight = np.array([[p in around(tiling, clue) for clue in clues] for p in unknown])
    fitting = choices[(choices @ sight == [candidate.cells[clue] for clue in clues]).all(axis=1)]
    loose = [{p for p, bit in zip(unknown, bits, strict=True) if bit} for bits in fitting]
    layouts = [mines for mines in loose if flags <= mines]
    stated = [{(r - 1, c - parts) for r, c in np.argwhere(state).tolist()} for state in states]
    pairs = [candidate.pair(port) for port in candidate.ports]
    signals = [
        tuple(
            int((outer in mines) == port.is_input)
            for port, (_, outer) in zip(candidate.ports, pairs, strict=True)
        )
        for mines in layouts
    ]
    inputs = [row[: sum(port.is_input for port in candidate.ports)] or row for row in signals]
    shows = [
        {
            len(mines.intersection(around(tiling, (r, c))))
            for mines in layouts
            if (r, c) not in mines
        }
        for r, c in np.argwhere(candidate.covered).tolist()
    ]
    kept = {
        "faithful": set(signals) == set(candidate.relation)
        and all(mines in layouts for mines in stated)
        and all((own in mines) != (outer in mines) for mines in layouts for own, outer in pairs),
        "parsimonious": len(set(inputs)) == len(inputs),
        "balanced": len({len(mines) for mines in layouts}) <= 1,
        "silent": all(len(numbers) <= 1 for numbers in shows),
        "self-evident": len(loose) == len(layouts),
    }
    return {promise for promise, holds in kept.items() if not holds}


def test_every_change_of_one_cell_agrees_with_brute_force():
    seen = set()
    for tiling, name in product(
        ("square", "hex"), ("bend", "splitter", "variable", "phase-shifter")
    ):
        original = catalogue(tiling)[name]
        inner = product(range(1, original.height - 1), range(1, original.width - 1))
        for (r, c), bits in product(inner, product((False, True), repeat=2)):
            covered, states = original.covered.copy(), original.states.copy()
            covered[r, c], states[:, r, c] = bits[0] != bits[1], bits
            changed = replace(original, covered=covered, states=states, one_click=False)
            broken = brute_force(changed)
            assert set(find_witnesses(changed)) == broken
            seen |= broken
    assert len(seen) == 5


def test_only_some_ports_show_the_phase_of_their_wire():
    library = catalogue("square")
    assert showing_phase(library["wire"]) == []
    assert showing_phase(library["bend"]) == list(library["bend"].ports)
    assert [port.name for port in showing_phase(library["or"])] == ["v"]


def test_only_an_end_that_opens_from_behind_may_abut():
    library = catalogue("square")
    assert [name for name, gadget in library.items() if may_abut(gadget)] == [
        "variable",
        "force-0",
        "force-1",
        "force-1-2",
    ]
    assert out_of_reach(library["wire"], Outset.BEHIND) == [(1, 1)]
