import random
import re
from dataclasses import replace
from itertools import compress, product

import numpy as np
import pytest

import minewire
from minewire.core.errors import InputError, UndecidedError
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.tiling import TILINGS
from minewire.formats.figures.reader import parse_figure
from minewire.gadgets.printed.printer import figure_text

from helpers.typed_in import AND, AND_ROWS, checked, relation_by, retyped, typed, words

ODD_INVERTER = """
               1  1  1
1  1  1  1  1  2  *  2  1  1  1  1  1
t' t  1  t' t  3  t' 3  t  t' 1  t  t'
1  1  1  1  1  2  *  2  1  1  1  1  1
               1  1  1
"""


def test_the_printed_and():
    report = checked(AND)
    assert [(p.name, p.side, p.is_input) for p in report.ports] == [
        *(("x", "W", True), ("z", "N", True), ("a", "E", False))
    ]
    assert (report.relation, report.kind, report.negated) == (AND_ROWS, "and", ())
    assert report.formulas == {"a": "x AND z"}
    assert list(report.promises.values()) == [True] * 5
    assert {state.total for state in report.states} == {16}
    assert len(report.figure.board.left_out) == 9
    assert report.certain() == {}
    a_is_0 = {(7, 9): True, (7, 11): False, (7, 12): True, (7, 14): False, (7, 15): True}
    assert report.certain((1, 1, 1)) == a_is_0


def test_the_wires_may_be_cut_anywhere():
    for top, left, right in product(range(6), range(6), range(12, 18)):
        if (top + left + right) % 3 == 0:
            report = checked(typed(row[left:right] for row in words(AND)[top:]))
            assert (report.ok, report.relation) == (True, AND_ROWS), (top, left, right)


def test_a_figure_may_be_turned():
    report = checked(typed(zip(*words(AND)[::-1], strict=True)))
    assert (report.ok, report.formulas) == (True, {"a": "x AND z"})


def test_a_figure_without_letters():
    report = checked(re.sub("[a-z]'?", "?", AND))
    assert [port.name for port in report.ports] == ["w", "n", "e"]
    assert (report.ok, report.relation) == (True, AND_ROWS)


def test_negated_ports_are_named():
    report = checked(re.sub("a'|a ", lambda a: "a " if a[0] == "a'" else "a'", AND))
    assert (report.kind, report.negated, report.formulas) == ("and", ("a",), {"a": "x' OR z'"})


@pytest.mark.parametrize(("left", "right"), [(0, 13), (1, 13), (1, 12), (2, 12), (3, 11)])
def test_no_cut_hides_an_odd_mine(left, right):
    rows = [line.ljust(39)[3 * left : 3 * right] for line in ODD_INVERTER.splitlines()]
    report = checked("\n".join(rows))
    assert (report.kind, set(report.witnesses)) == ("inverter", {"balanced"})
    assert [str(port.letter) for port in report.ports] == ["t", "t'"]


def test_a_wire_without_gaps_is_balanced_at_any_length_unless_it_claims_to_invert():
    def wire(*letters):
        return checked(f" {'1   ' * 6}\n   {typed([letters], 4)} {'1   ' * 6}", "hex")

    assert wire("x", "x'", "x", "x'", "x").ok
    assert set(wire("x", "x'", "x", "y", "y'").witnesses) == {"balanced"}


def test_two_wires_side_by_side_are_no_crossover():
    wire = "1 1 1 1 1 1\n{0} {0}' 1 {0} {0}' 1\n1 1 1 1 1 1\n"
    report = checked(wire.format("x") + wire.format("z"))
    assert (report.ok, report.kind, len(report.relation)) == (True, None, 4)


def test_a_peek_is_told_by_what_its_cells_show():
    rows = words(figure_text(minewire.catalogue()["peek"], claims=False))
    for turned in (rows, zip(*rows, strict=True)):
        report = checked(typed(turned))
        assert (report.kind, [port.name for port in report.ports]) == ("peek", ["g", "s"])
        assert (report.ok, report.promises["peeks"]) == (True, True)
    assert checked(typed(rows), promises="silent").refuted
    assert set(checked(typed(rows), inputs="s g", kind="peek").witnesses) == {"peeks"}
    ends = figure_text(minewire.catalogue()["variable"], claims=False)
    ends += ends.replace("x", "z")
    assert (checked(ends).ok, checked(ends).kind) == (True, None)
    assert set(checked(ends, kind="peek").witnesses) == {"peeks"}


def test_every_wrong_letter_is_named():
    for cell, letter in parse_figure(AND).letters.items():
        if letter.name in "xza":
            for wrong in (
                letter.name + "'" * (not letter.negated),
                "z" if letter.name == "x" else "x",
            ):
                witness = checked(retyped(AND, cell, wrong), promises="faithful").witnesses[
                    "faithful"
                ]
                assert witness.cell == cell
                assert witness.reason.endswith(f"the clues make it {letter}")


@pytest.mark.parametrize("claims", [{}, {"kind": "and"}, {"table": AND_ROWS}])
@pytest.mark.parametrize(("letter", "twice"), ["qp", "rq", "px", "ra", "zx", "az"])
def test_a_letter_that_is_used_twice_is_named_and_no_number_is_blamed(letter, twice, claims):
    report = checked(AND.replace(letter, twice), **claims)
    reason = report.witnesses["faithful"].reason
    assert f"the letter {twice} is used for two different signals" in reason
    assert "would be" not in reason
    assert {report.figure.letters[cell].name for cell in report.suspects} == {twice}


def test_every_wrong_number_is_named():
    board = parse_figure(AND).board
    for r, c in np.argwhere((board.cells < COVERED) & board.heeded).tolist():
        wrong = str(int(board.cells[r, c]) + (-1 if board.cells[r, c] and (r + c) % 2 else 1))
        report = checked(retyped(AND, (r, c), wrong), table=AND_ROWS, promises="faithful")
        assert report.suspects == ((r, c),)
        assert report.witnesses["faithful"].reason.endswith(f"were {board.cells[r, c]}")


@pytest.mark.parametrize(("cell", "wrong"), [((6, 7), 3), ((6, 7), 5), ((8, 8), 5), ((8, 8), 7)])
def test_a_wrong_number_that_leaves_the_letters_true_is_named_without_a_table(cell, wrong):
    report = checked(retyped(AND, cell, str(wrong)))
    assert report.promises["faithful"]
    assert (report.ok, report.refuted, report.suspects) == (False, True, (cell,))
    assert f"kind 'and' if the {wrong} at {list(cell)}" in report.near_miss


def test_a_port_may_be_stuck_if_the_table_says_so():
    assert checked(retyped(AND, (8, 8), "7"), table="110").ok


def test_two_wrong_numbers_give_a_contradiction():
    report = checked(retyped(retyped(AND, (3, 7), "2"), (9, 4), "0"))
    assert "contradict" in report.witnesses["faithful"].reason
    assert {(3, 7), (9, 4)} & set(report.suspects)


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"table": "000,010,100"}, "x=1 z=1 a=1 has a layout but is no row"),
        ({"table": "000,010,100,111,001"}, "row x=0 z=0 a=1 has no layout"),
        ({"table": "a x z: 000,010,100,111"}, "a=0 x=0 z=1 has a layout"),
        ({"kind": "xor"}, "not that of the kind xor"),
        ({"kind": "and", "inputs": "x a"}, "not that of the kind and"),
    ],
)
def test_a_claim_that_is_not_met_is_refuted(claims, cause):
    assert cause in checked(AND, **claims).witnesses["faithful"].reason


def test_a_table_without_names_has_the_columns_of_the_report():
    turned = typed(zip(*(row[::-1] for row in words(AND)), strict=True))
    report = checked(turned, table=AND_ROWS)
    assert (report.ok, [port.side for port in report.ports]) == (True, ["W", "S", "N"])


def test_a_table_may_speak_of_inner_letters():
    assert checked(AND, table="p a: 10, 00, 01").ok


def test_the_inputs_decide_what_is_parsimonious():
    assert set(checked(AND, inputs="a").witnesses) == {"parsimonious"}


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"table": "00,11"}, "2 columns, but the figure has 3 ports"),
        ({"table": "x y: 00"}, "names y"),
        ({"inputs": "p"}, "the ports are x, z, a"),
        ({"inputs": "x", "outputs": "x"}, "both"),
        ({"kind": "not"}, "did you mean inverter"),
        ({"promises": "one-click"}, "convert the figure"),
    ],
)
def test_a_claim_that_makes_no_sense_is_bad_input(claims, cause):
    with pytest.raises(InputError, match=cause):
        checked(AND, **claims)


def test_too_many_layouts_and_too_little_time_are_undecided(monkeypatch):
    with pytest.raises(UndecidedError):
        minewire.check_figure(parse_figure(AND), timeout=0)
    monkeypatch.setattr("minewire.gadgets.patch.solver.MAX_LAYOUTS", 2)
    report = checked(AND)
    assert list(report.promises.values()) == [True, None, None, None, True]
    assert (report.ok, report.relation, report.certain()) == (False, AND_ROWS, None)


def sample(tiling):
    """Each kind's principal gadget, and some variants."""
    gadgets = list(minewire.catalogue(tiling).values())
    variants = [gadget for gadget in gadgets if gadget.name != gadget.kind]
    return [g for g in gadgets if g.name == g.kind] + random.Random(0).sample(variants, 5)


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_gadget_that_is_printed_and_read_back_is_the_same_and_a_typo_in_it_is_caught(tiling):
    rng = random.Random(0)
    # With no claim, exactly one of two is a wire whose two ends are named as opposites.
    for gadget in (each for each in sample(tiling) if each.kind != "exactly-one-of-2"):
        report = checked(figure_text(gadget, claims=False))
        assert report.figure.tiling is gadget.tiling, gadget
        assert relation_by(report, [p.name for p in gadget.ports]) == set(gadget.relation), gadget
        assert set(report.witnesses) == gadget.breaks, gadget
        figure = parse_figure(figure_text(gadget))
        board = figure.board
        cell = tuple(
            rng.choice(
                np.argwhere((board.cells > 0) & (board.cells < COVERED) & board.heeded).tolist()
            )
        )
        cells = board.cells.copy()
        cells[cell] = int(cells[cell]) + rng.choice([-1, 1 if cells[cell] < 12 else -2])
        wrong = replace(figure, board=replace(board, cells=cells))
        assert cell in minewire.check_figure(wrong, promises="faithful").suspects, gadget


def brute_force(figure):
    """The layouts, and the promises of a figure without ports, straight from their definitions."""
    board = figure.board
    places = [tuple(p) for p in np.argwhere(board.cells >= COVERED).tolist()]
    clues = [tuple(p) for p in np.argwhere((board.cells < COVERED) & figure.drawn).tolist()]
    near = {p: set(board.tiling.neighbours(p, board.shape)) for p in (*places, *clues)}
    flags = {p for p in places if board.cells[p] == FLAG}
    every = (set(compress(places, bits)) for bits in product((0, 1), repeat=len(places)))
    erased = [m for m in every if all(len(m & near[p]) == board.cells[p] for p in clues)]
    found = [mines for mines in erased if mines >= flags]
    said = [
        {(name, (p in m) != negated) for p, (name, negated) in figure.letters.items()}
        for m in found
    ]
    return {frozenset(mines - flags) for mines in found}, {
        "faithful": bool(found) and all(len(claims) == len(dict(claims)) for claims in said),
        "parsimonious": len(found) <= 1,
        "balanced": len(set(map(len, found))) <= 1,
        "silent": all(len({len(m & near[p]) for m in found if p not in m}) <= 1 for p in places),
        "self-evident": found == erased,
    }


@pytest.mark.parametrize("tiling", TILINGS.values(), ids=TILINGS)
def test_against_brute_force(tiling):
    """Random cells, of whose numbers some are wrong and most are left blank."""
    rng, seen = random.Random(1), set()
    for _ in range(60):
        rows = np.full((7, 13), "", object)
        mines = np.zeros(rows.shape, np.bool_)
        for index, cell in enumerate(rng.sample(list(product(range(2, 5), range(5, 8))), 7)):
            mines[cell] = rng.random() < 0.5
            is_flag = index and mines[cell] and rng.random() < 0.3
            rows[cell] = "*" if is_flag else rng.choice(["?", "?", "x" + "'" * (not mines[cell])])
        numbers = tiling.neighbour_sums(mines.astype(int))
        numbers[rng.randrange(1, 6), rng.randrange(4, 9)] += rng.random() < 0.5
        figure = parse_figure(typed(np.where(rows == "", numbers.astype(str), rows)), "", tiling)
        share = rng.random()
        shown = np.reshape([rng.random() < share for _ in figure.drawn.flat], figure.drawn.shape)
        figure = replace(figure, drawn=shown | (figure.board.cells >= COVERED))
        report = minewire.check_figure(figure)
        assert ({state.mines for state in report.states}, report.promises) == brute_force(figure)
        seen |= set(report.promises.items())
    assert len(seen) == 10
