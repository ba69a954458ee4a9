"""Every answer against all layouts of small seeded positions, by every way of solving."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from minewire import Layout
from minewire.core.deadline import Deadline
from minewire.core.rules.cells import COVERED
from minewire.core.rules.tiling import TILINGS
from minewire.solve.api import Solver, solve_position
from minewire.solve.clues import parts
from minewire.solve.clues.tally import Effort, tally
from minewire.solve.wired import model as wired

from helpers.positions import all_layouts, random_position, random_rule


def check(board, rng, flags=True):
    layouts = all_layouts(board, flags=flags)
    result = solve_position(board, flags=flags, count=True, probabilities=True, shrink=60)
    assert (result.consistent, result.count) == (bool(layouts), len(layouts))
    assert result.unique == (len(layouts) == 1)
    solver = Solver(board, flags=flags)
    assert sorted(layout.mines for layout in solver.layouts()) == sorted(map(sorted, layouts))
    if not layouts:
        assert (result.safe, result.mines, result.probabilities) == ([], [], {})
        check_conflict(solver.board, result.conflict)
        return False
    covered = [
        (r, c) for r, row in enumerate(solver.board.rows) for c, s in enumerate(row) if s == "?"
    ]
    chances = {
        cell: Fraction(sum(cell in mines for mines in layouts), len(layouts)) for cell in covered
    }
    assert result.probabilities == chances
    assert result.safe == [cell for cell in covered if chances[cell] == 0]
    assert result.mines == [cell for cell in covered if chances[cell] == 1]
    assert set(result.layout) in layouts
    for cell in rng.sample(covered, min(2, len(covered))):
        witness = solver.layout_with_mine(cell)
        assert (set(witness) in layouts and cell in witness) if chances[cell] else witness is None
    given = rng.choice(layouts)
    other = solver.another(Layout(given))
    assert other is None if len(layouts) == 1 else given != set(other) in layouts
    return True


def check_conflict(board, conflict):
    members = {*conflict.clues, *conflict.flags}
    assert not all_layouts(board, heeded=members, total=conflict.total)
    assert conflict.minimal
    for cell in members:
        assert all_layouts(board, heeded=members - {cell}, total=conflict.total)
    assert not conflict.total or all_layouts(board, heeded=members, total=False)
    assert conflict.flags_at_fault == bool(all_layouts(board, flags=False))
    assert bool(conflict.flags) == conflict.flags_at_fault


def sometimes(rng):
    """A counter that gives up on half the parts at its first try."""
    return lambda part, effort, deadline: (
        None if effort is parts.QUICK and rng.random() < 0.5 else tally(part, effort, deadline)
    )


@pytest.mark.parametrize("way", ["counter", "sat", "sat and counter", "mixed"])
@pytest.mark.parametrize("total", [False, True])
@pytest.mark.parametrize("tiling", TILINGS)
def test_answers_match_brute_force(tiling, total, way, monkeypatch):
    rng = random.Random(f"{tiling} {total} {way}")
    if way.startswith("sat"):
        monkeypatch.setattr(parts, "QUICK", Effort(-1, -1))
    if way == "sat and counter":
        monkeypatch.setattr(parts, "_FEW_SOLUTIONS", 0)
    if way == "mixed":
        monkeypatch.setattr(parts, "tally", sometimes(rng))
    verdicts = [
        check(random_position(rng, tiling, total), rng, flags=rng.random() < 0.8)
        for _ in range(80 if way == "counter" else 30)
    ]
    assert set(verdicts) == {True, False}


@pytest.mark.parametrize("way", ["counter", "sat", "pins"])
def test_answers_match_brute_force_under_random_neighbourhoods(way, monkeypatch):
    rng = random.Random(way)
    if way == "sat":
        monkeypatch.setattr(parts, "QUICK", Effort(-1, -1))
    verdicts = []
    for _ in range(100):
        board = random_position(rng, random_rule(rng), total=rng.random() < 0.5)
        if way == "pins":
            board = replace(board, inputs={str(pin): pin for pin in np.ndindex(board.shape)})
        verdicts.append(check(board, rng, flags=rng.random() < 0.8))
    assert set(verdicts) == {True, False}


@pytest.mark.parametrize("exhaustive", [0, wired.EXHAUSTIVE])
def test_any_cells_can_be_pins(exhaustive, monkeypatch):
    """Pins send a position through the circuit of its cells, which need not be a compiled one."""
    monkeypatch.setattr(wired, "EXHAUSTIVE", exhaustive)
    rng = random.Random(exhaustive)
    circuits = 0
    for _ in range(120):
        board = random_position(rng, rng.choice(list(TILINGS)), total=rng.random() < 0.3)
        cells = list(np.ndindex(board.shape))
        pins = rng.sample(cells, rng.choice([2, len(cells) * 3 // 4, len(cells)]))
        board = replace(board, inputs={str(pin): pin for pin in pins})
        circuits += wired.wire_up(board, Deadline()) is not None
        check(board, rng, flags=rng.random() < 0.7)
    assert circuits > 40


def test_a_conflict_among_clues_is_the_smallest():
    rng = random.Random(3)
    sizes = []
    while len(sizes) < 25:
        board = random_position(rng, rng.choice(list(TILINGS)), total=False)
        conflict = Solver(board, flags=False).conflict(seconds=60)
        if conflict and len(conflict.clues) > 1:
            sizes.append(len(conflict.clues))
            clues = map(tuple, np.argwhere(board.cells < COVERED).tolist())
            for fewer in combinations(clues, sizes[-1] - 1):
                assert all_layouts(board, flags=False, heeded=fewer)
    assert max(sizes) > 2
