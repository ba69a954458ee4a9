"""Playing without a guess, against a player who keeps a list of all layouts."""

import random

import pytest

from minewire import Board, InputError, Layout, play_without_guessing
from minewire.core.rules.tiling import TILINGS

from helpers.positions import all_layouts, random_position


def by_hand(board, layouts, truth):
    """The rounds, and the cells that stay uncertain."""
    covered = [(r, c) for r, row in enumerate(board.rows) for c, s in enumerate(row) if s == "?"]
    rounds = []
    while safe := [cell for cell in covered if not any(cell in mines for mines in layouts)]:
        rounds.append(safe)
        covered = [cell for cell in covered if cell not in safe]
        for near in (set(board.tiling.neighbours(cell, board.shape)) for cell in safe):
            layouts = [mines for mines in layouts if len(mines & near) == len(truth & near)]
    return rounds, [cell for cell in covered if not all(cell in mines for mines in layouts)]


@pytest.mark.parametrize("tiling", TILINGS)
def test_tiny_positions(tiling):
    rng, verdicts = random.Random(tiling), set()
    for _ in range(60):
        board = random_position(rng, tiling, rng.random() < 0.5)
        if layouts := all_layouts(board):
            rounds, stuck = by_hand(board, layouts, truth := rng.choice(layouts))
            result = play_without_guessing(board, Layout(truth))
            assert result.rounds == rounds
            assert result.solvable == all(cell in truth for cell in stuck)
            assert result.stuck == ([] if result.solvable else stuck)
            verdicts.add(result.solvable)
    assert verdicts == {True, False}


def test_it_needs_a_layout_that_fits_and_time():
    board = Board.from_rows(["0???"], mines=1)
    with pytest.raises(InputError, match="give their layout"):
        play_without_guessing(board)
    with pytest.raises(InputError, match="does not fit"):
        play_without_guessing(board, Layout([(0, 1)]))
    assert play_without_guessing(board, Layout([(0, 3)]), timeout=0).solvable is None
