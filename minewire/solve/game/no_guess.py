"""Playing a position on a given layout, by clicking only cells that are certainly safe."""

from dataclasses import dataclass, replace

import numpy as np

from minewire.core.board import Board, Layout
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.problems import SOLVABILITY
from minewire.core.progress import Progress, quiet
from minewire.core.rules.cells import COVERED
from minewire.core.rules.shapes import Cell
from minewire.formats.positions.arrays import AnyPosition
from minewire.solve.api import Solver


@dataclass(frozen=True, repr=False)
class NoGuess:
    """How far a player gets who deduces all that can be deduced, and never guesses."""

    #: Whether every safe cell is uncovered; None is undecided.
    solvable: bool | None
    #: The cells uncovered in each round: all that were certainly safe at its start.
    rounds: list[list[Cell]]
    #: The position at the end.
    position: Board
    #: Where the player is stuck: the covered cells that are not certain.
    stuck: list[Cell]
    undecided: str | None = None

    def __repr__(self) -> str:
        verdict = {True: "solvable", False: "stuck", None: "undecided"}[self.solvable]
        return f"<NoGuess {verdict} after {len(self.rounds)} rounds>"


def play_without_guessing(
    board: AnyPosition,
    layout: Layout | None = None,
    *,
    mines: int | None = None,
    total: bool = True,
    flags: bool = True,
    timeout: float | None = None,
    progress: Progress = quiet,
) -> NoGuess:
    """Whether a position with its mines at `layout` can be won without a guess, or where it ends.

    `mines`, `total` and `flags` are as for `Solver`. Only a board that poses solvability may go
    without a `layout`, since all of its layouts have the same answer.

    >>> result = play_without_guessing(Board.from_rows(["0???"], mines=1), Layout([(0, 3)]))
    >>> result.solvable, result.rounds
    (True, [[(0, 1)], [(0, 2)]])
    """
    solver = Solver(board, mines=mines, total=total, flags=flags, progress=progress)
    return deduce_within(solver, layout, Deadline(timeout))


def deduce_within(solver: Solver, layout: Layout | None, deadline: Deadline) -> NoGuess:
    """Round after round, for as long as there is time."""
    board, progress, rounds = solver.board, solver.progress, list[list[Cell]]()
    if layout is None and board.problem != SOLVABILITY:
        raise InputError("whether a guess is needed depends on the mines, so give their layout")
    try:
        solver.timeout = deadline.remaining
        if layout is None and (layout := solver.layout()) is None:
            raise InputError("the position has no layout to play on")
        mines = board.fitted(layout)
        numbers, hidden = board.numbers(mines), (board.cells == COVERED) & ~mines
        goal = int(hidden.sum())
        while hidden.any():
            progress("deducing", 1 - int(hidden.sum()) / goal)
            safe, certain = Solver(board, timeout=deadline.remaining).certain()
            if not safe:
                covered = {(r, c) for r, c in np.argwhere(board.cells == COVERED).tolist()}
                return NoGuess(False, rounds, board, sorted(covered.difference(certain)))
            cells, opened = board.cells.copy(), tuple(np.transpose(safe))
            cells[opened], hidden[opened] = numbers[opened], False
            board = replace(board, cells=cells)
            rounds.append(safe)
    except UndecidedError as error:
        return NoGuess(None, rounds, board, [], str(error))
    return NoGuess(True, rounds, board, [])
