"""Best play against a plain search of the game tree."""

import random
from fractions import Fraction

import pytest

from minewire import Board, best_play, compile_circuit, parse_formula
from minewire.core.rules.tiling import TILINGS
from minewire.solve.game import tree

from helpers.plain_game import chances_after
from helpers.positions import all_layouts, random_position, random_rule


def agrees(board, most=40):
    """Whether the position was small enough to compare, and needs a guess."""
    if len(layouts := all_layouts(board)) > most:
        return False
    result = best_play(board)
    assert (result.consistent, result.count) == (bool(layouts), len(layouts))
    if not layouts:
        assert (result.win, result.best, result.chances) == (0, [], {})
        return False
    covered = [(r, c) for r, row in enumerate(board.rows) for c, s in enumerate(row) if s == "?"]
    win, chances = chances_after(
        covered, lambda p: board.tiling.neighbours(p, board.shape), layouts
    )
    assert (result.win, result.chances) == (win, chances)
    assert sorted(result.best) == [cell for cell in covered if chances[cell] == win]
    return win < 1


@pytest.mark.parametrize("total", [True, False])
@pytest.mark.parametrize("tiling", [*TILINGS, "any rule"])
def test_tiny_positions(tiling, total):
    rng = random.Random(f"{tiling} {total}")
    rules = (tiling if tiling in TILINGS else random_rule(rng) for _ in range(100))
    assert sum(agrees(random_position(rng, rule, total)) for rule in rules) >= 5


def test_the_safest_click_is_not_always_the_best():
    result = best_play(Board.from_rows(["???"], mines=1))
    assert result.chances == {
        (0, 0): Fraction(2, 3),
        (0, 1): Fraction(1, 3),
        (0, 2): Fraction(2, 3),
    }


def test_a_won_game():
    result = best_play(Board.from_rows(["1*"]))
    assert (result.win, result.best, result.chances) == (1, [], {})


@pytest.mark.parametrize(("require", "layouts"), [({}, 8), ({"f": 1}, 6)])
def test_a_silent_board_is_won_in_one_layout(require, layouts):
    board = compile_circuit(parse_formula("(a | b) & (c | ~c)"), require=require, effort=0)
    assert best_play(board).win == Fraction(1, layouts)


def test_too_many_layouts_or_too_little_time_is_undecided(monkeypatch):
    board = Board.from_rows(["????"] * 3, mines=3)
    many = best_play(board, max_layouts=219)
    assert (many.consistent, many.win, many.best) == (True, None, None)
    assert "220 layouts" in many.undecided
    assert (best_play(board, timeout=0).win, best_play(board, max_layouts=220).undecided) == (
        None,
    ) * 2
    monkeypatch.setattr(tree, "_MEMORY", 1000)
    assert (best_play(board).win, best_play(board).undecided) == (
        None,
        "the game tree is too large",
    )
