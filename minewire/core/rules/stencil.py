"""A stencil: the cells that are seen from any one cell, each with a weight."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from minewire.core.rules.cells import Mask
from minewire.core.rules.shapes import PARITIES, Cell

#: Cells, or steps to cells, with their weights.
Terms = tuple[tuple[Cell, int], ...]
Scores = NDArray[np.int16]

_Scalar = TypeVar("_Scalar", bound=np.generic)


@dataclass(frozen=True)
class Stencil:
    """Steps with weights. A cell's *score* is the weight of the mines that it sees.

    Beyond the edge of a board there are no mines.

    >>> sideways = Stencil.of(lambda cell: [((0, -1), 1), ((0, 1), 2)])
    >>> sideways.scores(np.array([[True, False, True]])).tolist()
    [[0, 3, 0]]
    """

    #: The steps from a cell of each of the four `PARITIES`, after which everything repeats.
    by_parity: tuple[Terms, ...]

    @classmethod
    def of(cls, steps_from: Callable[[Cell], Iterable[tuple[Cell, int]]]) -> "Stencil":
        """The stencil of a function that gives a cell's steps and their weights."""
        return cls(tuple(tuple(steps_from(parity)) for parity in PARITIES))

    def steps(self, cell: Cell) -> Terms:
        """The steps from a cell, with their weights."""
        return self.by_parity[2 * (cell[0] & 1) + (cell[1] & 1)]

    def seen_from(self, cell: Cell, shape: tuple[int, ...]) -> Terms:
        """The cells that `cell` sees on a board of `shape` (rows, columns), with their weights."""
        row, column = cell
        return tuple(
            ((row + i, column + j), weight)
            for (i, j), weight in self.steps(cell)
            if 0 <= row + i < shape[0] and 0 <= column + j < shape[1]
        )

    @cached_property
    def margin(self) -> Cell:
        """The most rows, and the most columns, that a step spans."""
        steps = [step for terms in self.by_parity for step, _ in terms]
        return max(abs(i) for i, _ in steps), max(abs(j) for _, j in steps)

    @cached_property
    def is_unweighted(self) -> bool:
        """Whether every weight is 1, so that a score is a plain count."""
        return all(weight == 1 for terms in self.by_parity for _, weight in terms)

    def scores(self, mines: Mask) -> Scores:
        """Every cell's score, with mines where `mines` is true."""
        if self.is_unweighted:
            return self.count(mines).astype(np.int16)
        return self._add_up(mines.astype(np.int16), weighted=True)

    def count(self, marked: Mask) -> NDArray[np.uint8]:
        """For every cell, how many of the cells that it sees are `marked`."""
        return self.sums(marked.view(np.uint8))

    def sums(self, values: NDArray[_Scalar]) -> NDArray[_Scalar]:
        """For every cell, the plain sum of `values` over the cells that it sees."""
        return self._add_up(values, weighted=False)

    def seen_from_any(self, viewers: Mask) -> Mask:
        """The cells that some cell among `viewers` sees. Seeing need not be mutual."""
        seen: Mask = self.reversed.count(viewers) > 0
        return seen

    @cached_property
    def reversed(self) -> "Stencil":
        """The steps from a cell to those that see it."""
        return Stencil.of(
            lambda cell: [
                ((-i, -j), weight)
                for (row, column), terms in zip(PARITIES, self.by_parity, strict=True)
                for (i, j), weight in terms
                if ((row + i) & 1, (column + j) & 1) == cell
            ]
        )

    def _add_up(self, values: NDArray[_Scalar], weighted: bool) -> NDArray[_Scalar]:
        (height, width), (up, left) = values.shape, self.margin
        padded: NDArray[Any] = np.pad(values, ((up, up), (left, left)))
        sums = np.zeros_like(values)
        for (r, c), terms in zip(PARITIES, self.by_parity, strict=True):
            part: NDArray[Any] = sums[r::2, c::2]
            for (i, j), weight in terms:
                shifted = padded[up + i :, left + j :][r:height:2, c:width:2]
                part += shifted * weight if weighted else shifted
        return sums
