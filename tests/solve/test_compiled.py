"""Compiled boards: answers through the circuit, against the circuit's own truth table."""

import runpy
import sys
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import minewire
from minewire import Board, UndecidedError
from minewire.core.deadline import Deadline
from minewire.core.rules.cells import COVERED
from minewire.core.rules.tiling import TILINGS
from minewire.formats.circuits.load import as_circuit
from minewire.solve import ganak
from minewire.solve.api import Solver, solve_position
from minewire.solve.clues import parts
from minewire.solve.clues.tally import Effort
from minewire.solve.wired import model as wired

from helpers.verify_oracle import half_adder

HERE = Path(__file__).parent
EXAMPLE = HERE.parents[1] / "examples" / "factor.py"
FORMULAS = [
    "(a ^ b ^ c) & (a | d) & ~(b & e) | (c & d & e) | (g & ~g)",
    "a & ~b & c & (d ^ e)",
    "(a ^ b) & (b ^ c) & (a ^ c)",
]
WAYS = {
    "simulation": {},
    "diagrams": {"EXHAUSTIVE": 0},
    "listing": {"EXHAUSTIVE": 0, "ROUNDS": ((-1, 100),)},
}


@cache
def compiled(formula, tiling, is_open):
    """A board, and its layouts by the inputs that the formula accepts."""
    circuit = as_circuit(minewire.parse_formula(formula))
    board = minewire.compile_circuit(circuit, tiling, {} if is_open else None, effort=0.1)
    names = list(circuit.inputs)
    vectors = [dict(zip(names, bits, strict=True)) for bits in product((0, 1), repeat=len(names))]
    accepted = [bits for bits in vectors if is_open or circuit.evaluate(bits)["f"]]
    return board, [minewire.assign(board, bits) for bits in accepted]


def check(board, layouts, flags=True):
    result = solve_position(board, flags=flags, count=True, probabilities=True, shrink=0)
    assert (result.consistent, result.count) == (bool(layouts), len(layouts))
    solver = Solver(board, flags=flags)
    listed = list(solver.layouts())
    assert (len(listed), set(listed)) == (len(layouts), set(layouts))
    if layouts:
        board.fitted(result.layout)
        mines = sum(layout.mask(board.shape).astype(int) for layout in layouts)
        covered = list(map(tuple, np.argwhere(solver.board.cells == COVERED).tolist()))
        assert result.probabilities == {c: Fraction(int(mines[c]), len(layouts)) for c in covered}
        assert result.safe == [cell for cell in covered if mines[cell] == 0]
        assert result.mines == [cell for cell in covered if mines[cell] == len(layouts)]
        for cell in covered[::25]:
            assert solver.could_be_mine(cell) == (mines[cell] > 0)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("formula", FORMULAS)
def test_every_way_of_counting(formula, is_open, way, monkeypatch):
    for name, value in WAYS[way].items():
        monkeypatch.setattr(wired, name, value)
    board, layouts = compiled(formula, "square", is_open)
    assert wired.wire_up(board, Deadline())
    check(board, layouts)


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("tiling", TILINGS)
def test_a_board_without_pins_or_flags(tiling, is_open, monkeypatch):
    board, layouts = compiled(FORMULAS[0], tiling, is_open)
    bare = Board(board.tiling, board.cells, board.mines)
    check(bare, layouts)
    monkeypatch.setattr("minewire.solve.api.LARGE", 0)
    assert wired.wire_up(bare, Deadline())
    check(bare, layouts)
    check(bare, layouts, flags=False)


@pytest.mark.parametrize("suffix", ["mine", "txt"])
@pytest.mark.parametrize("flags", [True, False])
def test_exported_boards_read_back(tmp_path, suffix, flags):
    board, layouts = compiled(FORMULAS[1], "square" if suffix == "mine" else "hex", False)
    minewire.export_board(board, tmp_path / f"board.{suffix}", flags=flags)
    position = minewire.read_position(tmp_path / f"board.{suffix}", assumed=pytest.fail)
    assert (position.tiling, position.mines) == (board.tiling, board.mines)
    check(position, layouts)


@pytest.mark.parametrize("tiling", ["square", "hex"])
def test_a_board_that_the_compiler_did_not_make(tiling):
    board = half_adder(tiling)[0]
    result = solve_position(board, count=True)
    x, y = result.inputs.values()
    assert (result.count, result.outputs) == (4, {"s": x ^ y, "k": x & y})
    wrong = solve_position(board, mines=board.mines + 1, shrink=0)
    assert (wrong.consistent, wrong.conflict.total) == (False, True)


def test_pins_are_not_believed():
    """With a pin missing, or with a mine count that varies, the clues decide."""
    board = half_adder("square")[0]
    assert Solver(replace(board, inputs={"x": board.inputs["x"]})).count() == 4
    assert Solver(replace(board, inputs={**board.inputs, "z": (0, 0)})).count() == 4
    odd_wire = Board.from_rows(["?1?1?"], inputs={"a": (0, 0)})
    assert [Solver(odd_wire, mines=mines).count() for mines in range(4)] == [0, 1, 1, 0]


def test_a_changed_clue_is_found_in_a_large_board():
    # With a set shape no edge is trimmed, so zeros may follow.
    circuit = minewire.parse_formula(FORMULAS[0])
    board = minewire.compile_circuit(circuit, require={}, aspect="1:1", effort=0.1)
    cells = np.tile(np.pad(board.cells, 1), (3, 3))
    place = tuple(np.argwhere(cells == 3)[200].tolist())
    cells[place] = 0
    conflict = solve_position(Board(board.tiling, cells), shrink=60).conflict
    assert place in conflict.clues
    assert conflict.minimal
    assert len(conflict.clues) < 10


def test_counts_beyond_reach_are_undecided_or_go_to_ganak(monkeypatch):
    monkeypatch.setattr(wired, "EXHAUSTIVE", 0)
    monkeypatch.setattr(wired, "ROUNDS", ())
    board, layouts = compiled(FORMULAS[0], "square", False)
    with monkeypatch.context() as without:
        without.setattr(ganak, "find_spec", lambda name: None)
        check(board, layouts)  # The clues of so small a board can still be counted.
        monkeypatch.setattr(parts, "QUICK", Effort(-1, -1))
        with pytest.raises(UndecidedError, match="pip install pyganak"):
            Solver(board, ganak=True).count()
    with pytest.raises(UndecidedError, match="too tangled to count exactly"):
        Solver(board).count()
    pytest.importorskip("pyganak")
    solver = Solver(board, ganak=True)
    assert (solver.count(), solver.count_is_exact) == (len(layouts), False)


def test_many_inputs_are_counted_without_listing():
    formula = " | ".join(f"(a{i} & b{i})" for i in range(20))
    board = minewire.compile_circuit(minewire.parse_formula(formula), effort=0.1)
    result = solve_position(board, count=True, probabilities=True)
    assert result.count == 4**20 - 3**20
    assert result.probabilities[board.inputs["a0"]] == Fraction(2 * 4**19 - 3**19, result.count)


@pytest.mark.parametrize(
    ("number", "status", "said"),
    [("143", 0, ["layouts: 1", "143 = 11 * 13"]), ("131", 1, ["no layout"])],
)
def test_the_factoring_example(number, status, said, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["factor.py", number])
    assert runpy.run_path(str(EXAMPLE))["main"]() == status
    out = capsys.readouterr().out
    assert all(words in out for words in said)


def test_a_total_that_the_circuit_implies_is_not_blamed():
    board = minewire.compile_circuit(minewire.parse_formula("(a ^ b) & (a <-> b)"))
    conflict = solve_position(board, shrink=0).conflict
    assert (conflict.total, conflict.total_at_fault) == (False, False)
    conflict = solve_position(board, mines=board.mines + 1, shrink=0).conflict
    assert (conflict.total, conflict.total_at_fault) == (True, None)
