"""The grade of a position or a game: that of the hardest step that cannot be avoided."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from minewire.core.board import Board, Layout
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.progress import Progress, quiet
from minewire.core.rules.cells import COVERED, FLAG, NUMBERLESS, is_clue
from minewire.formats.positions.arrays import AnyPosition, as_board
from minewire.formats.rules import AnyRules
from minewire.puzzles.deducer import Deducer
from minewire.puzzles.steps import PuzzleStep, Walk
from minewire.solve.api import solve_position
from minewire.solve.bits import pack

#: Each clue holds a bit for every cell, so memory grows with the square of this.
MOST_CELLS = 25_000


@dataclass(frozen=True)
class Grading:
    """How a position is solved. For a game, `unique` says that it is won without a guess."""

    consistent: bool
    unique: bool
    #: They decide every cell that is certain, the easiest first.
    steps: list[PuzzleStep] = field(default_factory=list, repr=False)
    #: One layout, if there is any.
    layout: Layout | None = None

    @property
    def grade(self) -> str | None:
        """The grade of the largest step. It is None if there is no step, and no solution either."""
        return hardest(self.steps) if self.steps or self.unique else None


def hardest(steps: Iterable[PuzzleStep]) -> str:
    """The grade of the largest of these steps."""
    return max(steps, key=lambda step: step.size, default=PuzzleStep((), False, (), ())).grade


def is_game(board: Board) -> bool:
    """Whether it is the opened board of a game: it has a first click, and no covered cell."""
    return board.start is not None and not (board.cells == COVERED).any()


def check_size(cells: int) -> None:
    """Refuse a puzzle of so many cells, if that is too many."""
    if cells > MOST_CELLS:
        raise InputError(f"the puzzle has {cells:,} cells, past the limit of {MOST_CELLS:,}")


def game_walk(board: Board, deadline: Deadline) -> Walk:
    """A player who has made the first click of a game."""
    assert board.start is not None
    start = board.start[0] * board.width + board.start[1]
    deducer = Deducer(board, board.cells == FLAG, deadline)
    return Walk(deducer, 1 << start, ((1 << board.cells.size) - 1) ^ (1 << start), is_game=True)


def grade_puzzle(
    board: AnyPosition,
    *,
    rule: AnyRules = None,
    timeout: float | None = None,
    progress: Progress = quiet,
) -> Grading:
    """Whether a position has one solution, and the steps to it. A game is played from its `start`.

    A step's size is the fewest clues that force its cells, and the mine total counts as one. The
    grade is "easy" for one clue, "medium" for two, "hard" for three or four, and else "fiendish".
    Raises `UndecidedError` after `timeout` seconds.

    >>> grading = grade_puzzle(Board.from_rows(["???", "121"]))
    >>> grading.unique, grading.grade, grading.steps[0].size
    (True, 'medium', 2)
    """
    board, deadline = as_board(board, rule), Deadline(timeout)
    check_size(board.cells.size)
    solution = solve_position(board, timeout=deadline.remaining, shrink=0, progress=progress)
    if solution.undecided:
        raise UndecidedError(solution.undecided)
    if solution.layout is None:
        return Grading(consistent=False, unique=False)
    hopeless = 0
    if is_game(board):
        if board.cells[board.start] == FLAG or (board.cells == NUMBERLESS).any():
            raise InputError("in a game the first click is safe, and every safe cell has a number")
        walk = game_walk(board, deadline)
    else:
        deducer = Deducer(board, solution.layout.mask(board.shape), deadline)
        covered = pack(board.cells == COVERED)
        walk = Walk(deducer, pack(is_clue(board.cells) & board.heeded), covered)
        certain = Layout((solution.safe or []) + (solution.mines or [])).mask(board.shape)
        hopeless = covered & ~pack(certain)
    steps, wanted = [], (walk.left & ~hopeless).bit_count()
    for step in walk.steps(hopeless=hopeless):
        steps.append(step)
        progress("grading", 1 - (walk.left & ~hopeless).bit_count() / wanted)
    return Grading(True, not walk.left, steps, solution.layout)
