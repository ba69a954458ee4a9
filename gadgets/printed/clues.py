"""A figure's numbers and letters as a SAT problem, in which any of them can be changed."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from minewire.core.board import COVERED, FLAG
from minewire.core.deadline import Deadline
from minewire.core.rules.tiling import Cell
from minewire.core.sat.cardinality import exactly
from minewire.core.sat.solver import Sat
from minewire.formats.figures.cuts import around
from minewire.formats.figures.figure import Figure

#: The covered cells that hold a mine.
Mines = frozenset[Cell]


class FigureClues:
    """The clues that a figure's cuts leave in. With `erased`, flags are mere covered cells.

    Nothing holds until it is assumed: `printed` lists the literals for the numbers as they stand.
    """

    def __init__(self, figure: Figure, deadline: Deadline, erased: bool = False) -> None:
        self.figure, self.sat = figure, Sat(deadline)
        board, heeded = figure.board, figure.board.heeded & figure.drawn
        unknown = heeded & ((board.cells >= COVERED) if erased else (board.cells == COVERED))
        self.variable = {(r, c): self.sat.variable() for r, c in np.argwhere(unknown).tolist()}
        for v in self.variable.values():
            self.sat.add([v, -v])
        #: For each cell, the flags beside it that are taken for mines.
        self.flags = board.numbers((board.cells == FLAG) & ~unknown)
        speaks = (board.cells < COVERED) & (
            (board.numbers(unknown) > 0) | (board.cells != self.flags)
        )
        self.shows = cache(self._shows)
        self.printed = {
            (r, c): self.shows((r, c), int(board.cells[r, c]))
            for r, c in np.argwhere(heeded & speaks).tolist()
        }
        #: By name, the cells of each letter, with the literal that it should equal there.
        self.letters: dict[str, dict[Cell, int]] = {}
        for cell, (name, negated) in figure.letters.items():
            if v := self.variable.get(cell, 0):
                self.letters.setdefault(name, {})[cell] = -v if negated else v
        #: Literals that make all letters tell the truth, and that make some letter lie.
        self.truthful, self.lying = self.sat.variable(), self.sat.variable()
        lies = []
        for first, *others in (cells.values() for cells in self.letters.values()):
            for other in others:
                lies.append(self.sat.variable())
                for sign in (1, -1):
                    self.sat.add([-self.truthful, sign * first, -sign * other])
                    self.sat.add([-lies[-1], sign * first, sign * other])
        self.sat.add([-self.lying, *lies])

    def near(self, cell: Cell) -> list[Cell]:
        """The cells beside a clue that may or may not be mines."""
        return [p for p in around(self.figure.tiling, cell) if p in self.variable]

    def _shows(self, cell: Cell, number: int) -> int:
        """A literal that makes a clue show `number`."""
        switch, near = self.sat.variable(), [self.variable[p] for p in self.near(cell)]
        for clause in exactly(near, number - int(self.flags[cell])):
            self.sat.add([-switch, *clause])
        return switch

    def find(self, assume: Sequence[int]) -> Mines | None:
        """A layout in which the literals hold, if there is one."""
        if not self.sat.solve(assume):
            return None
        true = self.sat.model()
        return frozenset(cell for cell, v in self.variable.items() if v in true)

    def listing(self, assume: Sequence[int], cells: Sequence[Cell]) -> Iterator[Mines]:
        """One layout for each way in which `cells` can hold mines."""
        switch = self.sat.variable()
        while (mines := self.find([switch, *assume])) is not None:
            yield mines
            self.sat.add([-switch, *(self.variable[p] * (-1 if p in mines else 1) for p in cells)])
