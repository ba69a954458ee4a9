"""The steps of a graded puzzle as sentences."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from minewire.core.board import Board
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.shapes import Cell
from minewire.draw.worksheet.words import Teller, counted, listed, spelt
from minewire.play.steps import Need, argued
from minewire.puzzles.grading import is_game
from minewire.puzzles.steps import PuzzleStep

#: More cells than this are counted, not listed.
_LONGEST_LIST = 10


def explain(board: Board, steps: Sequence[PuzzleStep]) -> Iterator[str]:
    """The reason for each step, given those before it."""
    given = [board.start] if is_game(board) else np.argwhere(board.cells != COVERED).tolist()
    known = {(r, c): int(board.cells[r, c] == FLAG) for r, c in filter(None, given)}
    for step in steps:
        values = dict.fromkeys(step.safe, 0) | dict.fromkeys(step.mines, 1)
        if board.tiling.is_plain and not step.total:
            needs = [_need(board, clue, known) for clue in step.clues]
            argument = argued(board, needs, *next(iter(values.items())))
            rest = {cell: mine for cell, mine in values.items() if cell not in argument.values}
            also = f" The same clues show that {_findings(rest)}." if rest else ""
            yield Teller(board).tell([argument]) + also
        else:
            yield _by_naming(board, step, known, values)
        known |= values


def _need(board: Board, clue: Cell, known: Mapping[Cell, int]) -> Need:
    around = sorted(board.tiling.neighbours(clue, board.shape))
    mines = int(board.cells[clue]) - sum(known.get(cell, 0) for cell in around)
    return Need(clue, tuple(cell for cell in around if cell not in known), mines)


def _by_naming(
    board: Board, step: PuzzleStep, known: Mapping[Cell, int], values: Mapping[Cell, int]
) -> str:
    """A sentence that names what the step rests on. It suits any rule."""
    reasons = [f"the {board.cells[clue]} at {spelt(clue)}" for clue in step.clues]
    reasons += ["the rule on mines"] * bool(board.rule.forbidden)
    if step.total:
        left = counted((board.mines or 0) - sum(known.values()), "more mine")
        reasons.append(
            f"the total, with {left} in {counted(board.cells.size - len(known), 'cell')}"
        )
    return f"In every way to meet {listed(reasons)}, {_findings(values)}."


def _findings(values: Mapping[Cell, int]) -> str:
    parts = []
    for mine, one, several in (0, "is safe", "are safe"), (1, "is a mine", "are mines"):
        if cells := [spelt(cell) for cell, value in values.items() if value == mine]:
            names = listed(cells) if len(cells) <= _LONGEST_LIST else f"{len(cells)} cells"
            parts.append(f"{names} {several if cells[1:] else one}")
    return ", and ".join(parts)
