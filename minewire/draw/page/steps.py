"""The steps of a puzzle or a game, from which its page gives hints."""

from typing import Any

from minewire.core.board import Board
from minewire.core.errors import UndecidedError
from minewire.core.rules.cells import COVERED
from minewire.draw.puzzles.words import explain
from minewire.puzzles.grading import MOST_CELLS, grade_puzzle

#: Past either limit the page has no such hints, so that making it stays quick.
_MOST_COVERED, _MOST_SECONDS = 2_000, 10


def step_data(board: Board) -> list[dict[str, Any]] | None:
    """Each step's clues and cells, as places in reading order, and its reason in words."""
    if board.cells.size > MOST_CELLS or (board.cells == COVERED).sum() > _MOST_COVERED:
        return None
    try:
        steps = grade_puzzle(board, timeout=_MOST_SECONDS).steps
    except UndecidedError:
        return None
    return [
        {
            name: [row * board.width + column for row, column in getattr(step, name)]
            for name in ("clues", "safe", "mines")
        }
        | {"text": text}
        for step, text in zip(steps, explain(board, steps), strict=True)
    ]
