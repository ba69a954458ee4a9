"""Positions whose answers are published, or can be worked out on paper."""

import math
import random
import re
import runpy
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from minewire import Board, read_position, solve_position
from minewire.core.rules.cells import COVERED
from minewire.core.rules.tiling import TILINGS

HERE = Path(__file__).parent


@pytest.fixture
def solve(shared):
    def solve(name, mines=None):
        board = read_position(shared / "positions" / f"{name}.txt", assumed=lambda _: None)
        return solve_position(board, mines=mines, count=True, probabilities=True)

    return solve


@pytest.mark.parametrize(
    ("name", "mines", "count"),
    [
        ("hakank_0", None, 1),
        ("hakank_config3", None, 4),
        ("hakank_kaye_wire", None, 2),
        ("hakank_kaye_splitter", None, 131072),
        ("mines_readme_solvable", 10, 3432),
        ("mines_readme_inconsistent", 10, 0),
    ],
)
def test_published_counts(solve, name, mines, count):
    result = solve(name, mines)
    assert (result.count, result.consistent) == (count, count > 0)


@pytest.mark.parametrize(
    ("name", "mines"),
    [
        ("open_side", [(0, 0), (0, 5), (1, 6), (2, 0), (3, 6), (4, 0), (5, 3), (5, 6)]),
        ("ring_of_twos", [(0, 2), (0, 3), (2, 0), (2, 5), (3, 0), (3, 5), (5, 2), (5, 3)]),
    ],
)
def test_puzzles_with_one_solution(solve, name, mines):
    result = solve(name)
    assert (result.unique, result.mines, result.layout.mines) == (True, mines, mines)


def test_published_probabilities_by_x_and_y(solve, shared):
    text = (shared / "positions" / "mines_readme_solvable.answer.txt").read_text()
    listed = re.findall(r"^\((\d), (\d)\) ([\d.]+)$", text, re.MULTILINE)
    result = solve("mines_readme_solvable", 10)
    uncertain = {cell: float(p) for cell, p in result.probabilities.items() if 0 < p < 1}
    assert uncertain == pytest.approx({(int(y), int(x)): float(p) for x, y, p in listed})
    assert (result.safe, result.mines) == ([(2, 2), (3, 2)], [])


def test_published_probability_grid(solve, shared):
    published = np.loadtxt(shared / "positions" / "minesolver_example2.answer.txt", skiprows=1)
    chances = solve("minesolver_example2", 8).probabilities
    ours = [[float(chances.get((r, c), 0)) for c in range(5)] for r in range(5)]
    assert np.abs(published - ours).max() < 5e-5


def test_published_expert_position(solve):
    result = solve("minesolver_example3", 99)
    assert result.consistent
    assert sum(result.probabilities.values()) == 99


def test_published_certain_cells(solve):
    result = solve("mrgris_readme", 10)
    assert (result.mines, result.safe) == ([(1, 3), (2, 3), (3, 3)], [(0, 3), (4, 3), (5, 2)])
    uncertain = {cell: round(float(p), 4) for cell, p in result.probabilities.items() if 0 < p < 1}
    assert uncertain.pop((5, 1)) == 0.9221
    assert set(uncertain.values()) == {0.0779}


def test_the_total_clears_cells():
    result = solve_position(read_position(HERE / "mine_total.mine"), count=True, probabilities=True)
    assert (result.count, result.mines) == (3, [])
    assert result.safe == [(0, 2), (0, 3), (1, 2), (1, 3)]
    assert [result.probabilities[cell] for cell in [(0, 1), (1, 0), (1, 1)]] == [Fraction(1, 3)] * 3


def test_a_wrong_flag():
    board = read_position(HERE / "wrong_flag.mine")
    conflict = solve_position(board).conflict
    assert (conflict.clues, conflict.flags, conflict.total) == ([(1, 1), (1, 2)], [(0, 0)], False)
    assert conflict.flags_at_fault
    result = solve_position(board, flags=False, count=True)
    assert (result.count, result.mines, result.safe) == (1, [(0, 1)], [(0, 0), (0, 2)])


def test_counts_are_big_integers():
    board = Board.from_rows(["3" + "?" * 59] + ["?" * 60] * 49, mines=603)
    assert solve_position(board, count=True).count == math.comb(2996, 600)
    assert solve_position(board, count=True, total=False).count == 2**2996


@pytest.mark.parametrize("tiling", TILINGS.values(), ids=TILINGS)
def test_expected_mines_meet_every_clue_of_a_large_position(tiling):
    rng = np.random.default_rng(5)
    mined = rng.random((24, 24)) < 0.25
    cells = tiling.neighbour_sums(mined.astype(np.uint8))
    cells[mined | (rng.random(mined.shape) > 0.3)] = COVERED
    result = solve_position(Board(tiling, cells, int(mined.sum())), probabilities=True)
    assert sum(result.probabilities.values()) == mined.sum()
    for cell in map(tuple, np.argwhere(cells < COVERED).tolist()):
        near = tiling.neighbours(cell, cells.shape)
        assert sum(result.probabilities.get(n, 0) for n in near) == cells[cell]
    assert all(mined[cell] for cell in result.mines)
    assert not any(mined[cell] for cell in result.safe)


def test_expert_positions_agree_with_ms_toollib():
    pytest.importorskip("ms_toollib")
    benchmark = runpy.run_path(str(HERE.parents[1] / "benchmarks" / "solver_expert.py"))
    rng = random.Random(1)
    for _ in range(20):
        *_, difference = benchmark["measure"](benchmark["mid_game"](rng))
        assert difference < 1e-9
