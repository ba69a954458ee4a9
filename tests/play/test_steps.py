from collections import Counter
from itertools import product

import numpy as np
import pytest

from minewire.core.board import Board
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.tiling import TILINGS
from minewire.draw.worksheet.words import Teller, runs, spelt
from minewire.play.steps import Need, Step, work_out


def position(tiling, rng):
    """A small position. Some have flags, a total, or a clue or total that may be wrong."""
    shape = (3, 7) if tiling.degree > 8 else (4, 5)
    mines = rng.random(shape) < 0.33
    cells = tiling.neighbour_sums(mines.view(np.uint8))
    cells[mines | (rng.random(shape) < 0.35)] = COVERED
    cells[mines & (rng.random(shape) < 0.1)] = FLAG
    if rng.random() < 0.25 and (clues := np.flatnonzero(cells < tiling.degree)).size:
        cells.flat[rng.choice(clues)] += 1
    total = int(mines.sum()) + int(rng.choice([0, 0, 0, 1, -1]))
    return Board(tiling, cells, mines=max(total, 0) if rng.random() < 0.5 else None)


def ways(cells, needs, total=None):
    """Every way to fill `cells` that meets the needs, as rows of bits."""
    rows = np.arange(1 << len(cells))[:, None] >> np.arange(len(cells)) & 1
    for need in needs:
        rows = rows[rows[:, [cells.index(cell) for cell in need.cells]].sum(axis=1) == need.mines]
    return rows if total is None else rows[rows.sum(axis=1) == total]


def need_at(board, clue, known):
    around = sorted(board.tiling.neighbours(clue, board.shape))
    found = sum(board.cells[cell] == FLAG or known.get(cell, 0) for cell in around)
    cells = tuple(cell for cell in around if board.cells[cell] == COVERED and cell not in known)
    return Need(clue, cells, int(board.cells[clue]) - int(found))


def check(board, steps, known):
    """Hold each step against brute force over nothing but what it cites; give what is decided."""
    covered = [cell for cell in np.ndindex(board.shape) if board.cells[cell] == COVERED]
    known = dict(known)
    for step in steps:
        assert step.needs == tuple(need_at(board, need.clue, known) for need in step.needs)
        cells, total = [cell for cell in covered if cell not in known], None
        if step.rule == "total":
            total = board.mines - np.count_nonzero(board.cells == FLAG) - sum(known.values())
            assert step.left == total
        rows = ways(cells, step.needs, total)
        assert bool(step.values) or (not len(rows) and step is steps[-1])
        for cell, value in step.values.items():
            assert (rows[:, cells.index(cell)] == value).all()
            if step.rule == "trial":
                assert not step.chain[-1].values
                check(board, step.chain, {**known, cell: 1 - value})
        known |= step.values
    return known


@pytest.mark.parametrize("tiling", TILINGS)
def test_every_step_follows_from_what_it_cites(tiling):
    rng, rules, refuted, found, certain = np.random.default_rng(5), Counter(), 0, 0, 0
    for _ in range(150):
        board = position(TILINGS[tiling], rng)
        cells = [cell for cell in np.ndindex(board.shape) if board.cells[cell] == COVERED]
        if len(cells) > 14:
            continue
        steps = work_out(board)
        rules.update(step.rule for step in steps)
        for run in runs(board, steps):
            words = Teller(board).tell(run)
            assert all(spelt(cell) in words for step in run for cell in step.values)
        known = check(board, steps, {})
        clues = [need_at(board, c, {}) for c in np.ndindex(board.shape) if board.cells[c] < COVERED]
        left = None if board.mines is None else board.mines - np.count_nonzero(board.cells == FLAG)
        layouts = ways(cells, clues, left)
        if steps and not steps[-1].values:
            refuted += 1
            assert not len(layouts)
        elif len(layouts):
            found += len(known)
            certain += (layouts == layouts[0]).all(axis=0).sum()
    assert 0.95 * certain < found <= certain
    assert refuted > 10
    assert min(rules[rule] for rule in ("one", "two", "total", "trial")) > 0


@pytest.mark.parametrize(("cell", "mine"), list(product([(0, 0), (0, 2)], [False, True])))
def test_the_check_rejects_a_guess(cell, mine):
    board = Board.from_rows(["?1?"])
    guess = Step("one", (need_at(board, (0, 1), {}),), (cell,) * (not mine), (cell,) * mine)
    with pytest.raises(AssertionError):
        check(board, [guess], {})


def test_where_no_trial_gets_there_the_cases_are_gone_through():
    rng, cases = np.random.default_rng(0), 0
    while cases < 2:
        board = position(TILINGS["tri"], rng)
        steps = work_out(board)
        if np.count_nonzero(board.cells == COVERED) <= 14 and "cases" in {s.rule for s in steps}:
            check(board, steps, {})
            assert any("Go through the ways" in Teller(board).tell([step]) for step in steps)
            cases += 1


def test_a_contradiction_keeps_only_the_steps_that_lead_to_it():
    steps = work_out(Board.from_rows(["1?10001?0"]))
    assert [step.needs[0].clue for step in steps] == [(0, 6), (0, 8)]
    assert not steps[-1].values


def test_a_choice_is_made_only_when_the_rules_give_out():
    board = Board.from_rows(["?1?1?"])
    steps = work_out(board, choices=[((0, 0), 1), ((0, 4), 0)])
    assert [(step.rule, step.values) for step in steps] == [
        ("choice", {(0, 0): 1}),
        ("one", {(0, 2): 0}),
        ("one", {(0, 4): 1}),
    ]
    assert [step.rule for step in work_out(board, {(0, 4): 0}, [((0, 0), 1)])] == ["one", "one"]
