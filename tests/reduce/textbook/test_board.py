"""Textbook boards keep the promises, and look as the style says."""

import itertools
import json
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import minewire
from minewire.core.rules.cells import COVERED
from minewire.gadgets.lattice import to_board
from minewire.gadgets.orient import orientations
from minewire.reduce.textbook import board as textbook_module

from helpers.awkward import AWKWARD, circuit, random_circuit, truth_table
from helpers.plain_sat import check_promises

TILINGS = ["square", "hex", "tri"]
KINDS_OF_BOARD = [*((tiling, False) for tiling in TILINGS), ("square", True)]
THREE_SAT = "(a|b|~c)&(~a|b|c)&(a|~b|c)"
OR, AND, NOT = "\N{LOGICAL OR}", "\N{LOGICAL AND}", "\N{NOT SIGN}"
SMALL = [case for case in AWKWARD if len(case.graph) <= 12]


def textbook(source, tiling="square", require=None, **options):
    graph = minewire.parse_formula(source) if isinstance(source, str) else source
    return minewire.compile_circuit(graph, tiling, require, style="textbook", **options)


def kinds(board):
    return Counter(placed.kind for placed in board.gadgets)


def labels(board):
    return [label.signal for label in board.labels]


def judge(graph, tiling, require, one_click):
    board = textbook(graph, tiling, require, one_click=one_click)
    report = minewire.verify_board(board, graph)
    assert list(report.promises.values()) == [True] * (5 + one_click)
    assert not ((board.numbers(board.cells == 0) > 0) & (board.cells == COVERED)).any()
    cells = [cell for placed in board.gadgets for cell in placed.cells(board.tiling)]
    assert len(cells) == len(set(cells))
    return board


@pytest.mark.parametrize(
    ("case", "kind"), list(zip(SMALL, itertools.cycle(KINDS_OF_BOARD))), ids=str
)
def test_awkward_circuits(case, kind):
    judge(case.graph, kind[0], case.require, kind[1])


@pytest.mark.parametrize(("tiling", "one_click"), KINDS_OF_BOARD)
def test_plain_sat_agrees_on_a_random_circuit(tiling, one_click, tmp_path):
    graph = random_circuit(3, inputs=3, gates=7)
    judge(graph, tiling, {}, one_click).save(tmp_path / "board.json")
    file = json.loads((tmp_path / "board.json").read_text("utf-8"))
    assert check_promises(file, truth_table(graph)) == 8


@pytest.mark.parametrize("tiling", TILINGS)
def test_the_gates_are_the_sources_own(tiling):
    gates = [
        ("twice", "not", "a"),
        ("again", "not", "twice"),
        ("wide", "nor", "a", "b", "c", "again"),
        ("same", "and", "b", "c"),
        ("copy", "and", "b", "c"),
        ("dead", "xor", "twice", "a"),
        ("y", "xnor", "wide", "same", "copy"),
    ]
    used = kinds(textbook(circuit("abc", gates, ["y"]), tiling))
    assert [used[kind] for kind in ("and", "or", "xor", "inverter")] == [2, 3, 3, 4]


def test_a_square_board_has_only_principal_gadgets():
    board = textbook("(a ^ ~b) & (b | c) | a & c", require={})
    library = minewire.catalogue("square")
    for placed in (placed for placed in board.gadgets if placed.kind != "wire"):
        cells = np.pad(board.cells, 8)[placed.row + 8 :, placed.column + 8 :]
        principal = library["variable" if placed.kind == "cut-off" else placed.kind]
        pictures = [to_board(board.tiling, g.cells).tolist() for g in orientations(principal)]
        assert cells[: placed.height, : placed.width].tolist() in pictures


@pytest.mark.parametrize("tiling", TILINGS)
def test_every_rail_is_straight_and_true_from_the_left_edge(tiling):
    board = textbook("(c | ~a) & (b | a | ~c)", tiling, {})
    rows = [row for row, _ in board.inputs.values()]
    assert list(board.inputs) == ["c", "a", "b"]
    assert rows == sorted(rows)
    assert len({column - board.tiling.shear(row) for row, column in board.inputs.values()}) == 1
    mines = minewire.assign(board, {"c": 1, "a": 0, "b": 1}).mask(board.shape)
    for name, (row, column) in board.inputs.items():
        assert column < board.shape[1] / 5 < board.outputs["f"][1]
        wires = [p for p in board.gadgets if p.kind == "wire" and p.signal == name]
        along = [wire for wire in wires if wire.row + wire.height // 2 == row]
        (end,) = (p for p in board.gadgets if p.kind == "cut-off" and p.signal == name)
        assert end.row + end.height // 2 == row
        assert along
        for wire in along:
            covered = [c for c in wire.span(board.tiling, row) if board.cells[row, c] == COVERED]
            assert mines[row, covered[-1]] == mines[row, column] != mines[row, covered[0]]


def test_three_clauses_fit_a_slide_whatever_their_signs():
    for signs in itertools.product(("", "~"), repeat=5):
        formula = "({0}a|{1}b|{2}c)&({3}a|{4}b|{0}c)&({1}c|{2}a|{3}b)".format(*signs)
        height, width = textbook(formula).shape
        assert width <= 90
        assert height <= 55


@pytest.mark.parametrize("tiling", TILINGS)
def test_clauses_are_alike_and_line_up(tiling, tmp_path):
    path = tmp_path / "five.cnf"
    path.write_text("p cnf 4 5\n1 -2 3 0\n-2 3 4 0\n-1 -2 -4 0\n1 -2 3 0\n4 2 1 0\n")
    board = textbook(minewire.read_circuit(path), tiling)
    *clauses, whole = board.labels
    assert clauses[0].signal == f"(x1 {OR} {NOT}x2 {OR} x3)"
    assert whole.signal.count(AND) == kinds(board)["and"] == 4
    assert kinds(board)["inverter"] == 6
    assert len({(clause.row, clause.height, clause.width) for clause in clauses}) == 1
    assert len({b.column - a.column for a, b in itertools.pairwise(clauses)}) == 1

    def cells(label):
        gadgets = label._replace(height=label.height - 3)
        return [board.cells[cell] for cell in gadgets.cells(board.tiling)]

    assert cells(clauses[0]) == cells(clauses[3])


def test_labels_use_the_sources_names_and_number_what_is_too_long():
    gates = [("n", "nand", "a", "b"), ("y", "buf", "n"), ("z", "buf", "n")]
    assert labels(textbook(circuit("ab", gates, "yz"))) == [f"y = {NOT}(a {AND} b)", "z = y"]
    long = textbook("(first_input | second_input | third_input) & ~(a & b)")
    assert labels(long) == [
        f"gate 1 = first_input {OR} second_input {OR} third_input",
        f"(a {AND} b)",
        f"f = gate 1 {AND} {NOT}(a {AND} b)",
    ]


def test_the_manual_has_every_stand_in_and_the_true_sizes(monkeypatch):
    manual = (Path(__file__).parents[3] / "docs/reference/textbook.md").read_text("utf-8")
    sizes = (Path(__file__).parents[3] / "docs/reference/benchmarks.md").read_text("utf-8")
    used, stamp = set(), textbook_module.stamp

    def noting(tiling, pieces, *rest, **options):
        used.update(piece.gadget.name for piece in pieces if piece.gadget.name != piece.gadget.kind)
        return stamp(tiling, pieces, *rest, **options)

    monkeypatch.setattr(textbook_module, "stamp", noting)
    for formula in ("a|~b", THREE_SAT):
        shapes = [textbook(formula, t, one_click=o).shape for t, o in KINDS_OF_BOARD]
        assert " | ".join(f"{width}x{height}" for height, width in shapes) in sizes
    for tiling, one_click in KINDS_OF_BOARD:
        textbook("a ^ b", tiling, {"f": 0}, one_click=one_click)
    textbook("(a | b) & (~a ^ b)", "tri", one_click=True)
    assert used == set(re.findall(r"`([a-z][\w-]*-\d+)`", manual))


def test_a_requirement_is_a_forced_end_of_its_own_value():
    board = textbook("a & b", require={"f": 0, "a": 1})
    ends = {p.signal: p.kind for p in board.gadgets if p.kind.startswith("force")}
    assert ends == {"f": "force-0", "a": "force-1"}


def test_the_command_saves_the_labels(run, tmp_path):
    path = tmp_path / "sat.json"
    assert run("compile", "--formula", THREE_SAT, "--style", "textbook", "-o", path).status == 0
    assert minewire.read_board(path).labels == tuple(textbook(THREE_SAT).labels)
    ran = run("compile", "--formula", "a", "--style", "neat", "-o", path)
    assert (ran.status, "compact, textbook" in ran.err) == (2, True)


def test_a_board_past_the_limit_is_refused_before_it_is_laid_out(monkeypatch):
    monkeypatch.setattr("minewire.reduce.stamp.MAX_CELLS", 500)
    stages = []
    with pytest.raises(minewire.InputError, match="past the limit"):
        textbook(THREE_SAT, progress=lambda stage, _: stages.append(stage))
    assert not stages
