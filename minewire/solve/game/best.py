"""Best play: the exact chance of winning a position, and the chance after each click."""

from dataclasses import dataclass, replace
from fractions import Fraction

from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.core.progress import Progress, quiet
from minewire.core.rules.shapes import Cell
from minewire.formats.positions.arrays import AnyPosition
from minewire.solve.api import Solver
from minewire.solve.game.clicks import Click
from minewire.solve.game.tree import GameTree

#: With more layouts than this, best play is undecided unless the caller allows more.
MAX_LAYOUTS = 1 << 16


@dataclass(frozen=True, repr=False)
class BestPlay:
    """How a position is best played. All layouts are equally likely; None is undecided."""

    consistent: bool | None = None
    count: int | None = None
    #: The chance of uncovering every safe cell. It is 0 without a layout.
    win: Fraction | None = None
    #: The clicks that keep that chance: the safest first, and among those the ones that tell.
    best: list[Cell] | None = None
    #: For each covered cell, the chance of winning for a player who clicks it next.
    chances: dict[Cell, Fraction] | None = None
    #: Why something is missing.
    undecided: str | None = None

    def __repr__(self) -> str:
        return f"<BestPlay {'undecided' if self.win is None else f'wins {self.win}'}>"


def best_play(
    board: AnyPosition,
    *,
    mines: int | None = None,
    total: bool = True,
    flags: bool = True,
    max_layouts: int = MAX_LAYOUTS,
    timeout: float | None = None,
    progress: Progress = quiet,
) -> BestPlay:
    """The chance that best play wins a position, the best clicks, and the chance after each click.

    `mines`, `total` and `flags` are as for `Solver`. With more than `max_layouts` layouts, or after
    `timeout` seconds, what is known is returned, with `undecided` set.

    >>> result = best_play(["???"], mines=1)
    >>> result.win, result.best, result.chances[0, 1]
    (Fraction(2, 3), [(0, 0), (0, 2)], Fraction(1, 3))
    """
    solver = Solver(board, mines=mines, total=total, flags=flags, progress=progress)
    return play_within(solver, Deadline(timeout), max_layouts)


def play_within(solver: Solver, deadline: Deadline, max_layouts: int) -> BestPlay:
    """As much of best play as there is time for."""
    known = BestPlay()
    try:
        solver.timeout = deadline.remaining
        if solver.layout() is None:
            return BestPlay(False, 0, Fraction(0), [], {})
        known, solver.timeout = BestPlay(True), deadline.remaining
        count, clicks = solver.clicks(max_layouts)
        different = list(dict.fromkeys(clicks.values()))
        solver.progress("playing", 0.0)
        known, tree = BestPlay(True, count), GameTree(different, count, deadline)
        known = replace(known, win=Fraction(tree.wins((1 << count) - 1), count))
        after: dict[Click, Fraction] = {}
        for done, click in enumerate(different):
            solver.progress("trying each click", done / len(different))
            after[click] = Fraction(sum(map(tree.wins, click.outcomes)), count)
    except UndecidedError as error:
        return replace(known, undecided=str(error))
    chances = {cell: after[click] for cell, click in clicks.items()}
    best = [cell for cell, chance in chances.items() if chance == known.win]
    best.sort(key=lambda cell: (-clicks[cell].safe.bit_count(), len(clicks[cell].outcomes) < 2))
    return replace(known, best=best, chances=chances)
