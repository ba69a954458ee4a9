"""Solving in steps, each with the fewest clues that force any cell.

What is known only grows, so a step that is possible stays so. Therefore the largest step of this
walk is the largest that no solver can avoid.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from minewire.core.rules.shapes import Cell
from minewire.puzzles.deducer import Deducer, Knowledge
from minewire.puzzles.facts import members

#: Each grade with the most clues in its steps.
GRADES = {"easy": 1, "medium": 2, "hard": 4, "fiendish": None}
#: Up to this size a step has the fewest clues. Beyond, it is the smallest of so many tries.
_LARGEST_EXACT, _TRIES = 4, 5


class PuzzleStep(NamedTuple):
    """Clues, perhaps with the mine total, and the cells that they force."""

    clues: tuple[Cell, ...]
    total: bool
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]

    @property
    def size(self) -> int:
        """The number of its clues. The mine total counts as one."""
        return len(self.clues) + self.total

    @property
    def grade(self) -> str:
        """The easiest grade that allows it."""
        return next(name for name, most in GRADES.items() if most is None or self.size <= most)


class Walk:
    """A solver at work, from some `clues` and `undecided` cells.

    In a game, a cell that is found safe becomes a clue, and the walk ends with the last of those.
    """

    def __init__(self, deducer: Deducer, clues: int, undecided: int, is_game: bool = False) -> None:
        self._deducer, self._is_game = deducer, is_game
        self.known = Knowledge(clues | deducer.total, undecided, undecided & ~deducer.sight(clues))
        #: For each size, the cells that no such step forces, with the cells on which that rests.
        self._stuck: dict[int | None, dict[int, int]] = {
            size: {} for size in (*range(1, _LARGEST_EXACT + 1), None)
        }

    @property
    def left(self) -> int:
        """The cells that are still to be decided."""
        return self.known.undecided & ~(self._deducer.mines * self._is_game)

    def steps(self, most: int | None = None, hopeless: int = 0) -> Iterator[PuzzleStep]:
        """Steps of at `most` so many clues, while there are any. `hopeless` cells get no try."""
        deducer, sizes = self._deducer, list(self._stuck)[:most]
        while self.left:
            found = (step for size in sizes for step in self._smallest(size, hopeless))
            if (step := next(found, None)) is None:
                return
            cell, clues = step
            decided = 1 << cell | deducer.forced_by(clues, self.known)
            self._decide(decided)
            yield PuzzleStep(
                tuple(map(deducer.cell, members(clues & ~deducer.total))),
                bool(clues & deducer.total),
                tuple(map(deducer.cell, members(decided & ~deducer.mines))),
                tuple(map(deducer.cell, members(decided & deducer.mines))),
            )

    def _smallest(self, size: int | None, hopeless: int) -> list[tuple[int, int]]:
        """A cell with clues of that size that force it, if there is one."""
        found = islice(self._forced(size, hopeless), 1 if size else _TRIES)
        return sorted(found, key=lambda step: step[1].bit_count())[:1]

    def _forced(self, size: int | None, hopeless: int) -> Iterator[tuple[int, int]]:
        deducer, known, stuck = self._deducer, self.known, self._stuck[size]
        cells = known.undecided & ~hopeless
        if not deducer.board.rule.forbidden:
            # Cells that no clue sees are all alike, so one mine and one safe cell stand for them.
            mines, safe = known.unseen & deducer.mines, known.unseen & ~deducer.mines
            cells &= ~known.unseen | mines & -mines | safe & -safe
        for cell in members(cells):
            if cell not in stuck:
                clues = deducer.fewest(cell, known, size) if size else deducer.enough(cell, known)
                if clues is None:
                    stuck[cell] = deducer.touched
                else:
                    yield cell, clues

    def _decide(self, decided: int) -> None:
        clues, undecided, unseen = self.known
        shown = decided & ~self._deducer.mines if self._is_game else 0
        changed = decided | self._deducer.sight(shown)
        self.known = Knowledge(clues | shown, undecided & ~decided, unseen & ~changed)
        for size, stuck in self._stuck.items():
            self._stuck[size] = {cell: rest for cell, rest in stuck.items() if not rest & changed}
