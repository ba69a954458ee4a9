"""The shapes of cells, and how they lie in rows. Which cells are neighbours is up to a tiling."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product

from minewire.core.errors import InputError

Cell = tuple[int, int]
Point = tuple[float, float]

#: Every shape repeats after two rows and two columns, so a cell is of one of four classes.
PARITIES: tuple[Cell, ...] = ((0, 0), (0, 1), (1, 0), (1, 1))


@dataclass(frozen=True, eq=False)
class CellShape:
    """Cells that are all alike, but for a half turn.

    Gadgets and layouts see them as a grid of *sites*, which all look alike. A site is `parts` cells
    side by side. On a board, each row of sites starts `shear(row)` columns further right, so a box
    of sites is a rectangle on squares and a parallelogram on hexagons and triangles.
    """

    name: str
    #: The corners of the cell (row, column), as whole (x, y) multiples of `unit`; y grows down.
    face: Callable[[int, int], tuple[Cell, ...]] = field(repr=False)
    unit: Point = field(repr=False)
    parts: int = field(repr=False)
    shear: Callable[[int], int] = field(repr=False)

    def __post_init__(self) -> None:
        for down, right in (2, 0), (0, 2):
            moves = {
                (x - u, y - v)
                for r, c in product(range(6), repeat=2)
                for (x, y), (u, v) in zip(
                    self.face(r + down, c + right), self.face(r, c), strict=True
                )
            }
            if len(moves) > 1:
                raise InputError(f"{self.name} cells must repeat after two rows and two columns")

    def touching(self, corners: int) -> list[Cell]:
        """The steps from the cell (0, 0) to those that share at least so many corners with it."""
        return [
            step
            for step in product(range(-1, 2), range(-2, 3))
            if any(step) and len({*self.face(0, 0)} & {*self.face(*step)}) >= corners
        ]

    def carried(self, step: Cell, cell: Cell) -> Cell:
        """The step from `cell` that looks as `step` does from (0, 0).

        >>> HEXAGONS.carried((1, 0), (1, 0)), TRIANGLES.carried((1, 0), (0, 1))
        ((1, 1), (-1, 0))
        """
        sign = 1 if self._outline(cell) == self._outline((0, 0)) else -1
        down, (x, _) = sign * step[0], self._between((0, 0), step)
        far = abs(step[0]) + abs(step[1])
        return next(
            (down, right)
            for right in range(-far, far + 1)
            if self._between(cell, (cell[0] + down, cell[1] + right))[0] == sign * x
        )

    def _outline(self, cell: Cell) -> set[Cell]:
        (left, top), corners = min(self.face(*cell)), self.face(*cell)
        return {(x - left, y - top) for x, y in corners}

    def _between(self, start: Cell, end: Cell) -> Cell:
        """From one cell's middle to another's, times the number of corners."""
        (x, y), (u, v) = (map(sum, zip(*self.face(*cell), strict=True)) for cell in (start, end))
        return u - x, v - y


def _square(r: int, c: int) -> tuple[Cell, ...]:
    return (c, r), (c + 1, r), (c + 1, r + 1), (c, r + 1)


def hexagons(name: str, indent: Callable[[int], int]) -> CellShape:
    """Hexagons whose row r starts `indent(r)` half cells to the right."""

    def face(r: int, c: int) -> tuple[Cell, ...]:
        x, y = 2 * c + indent(r), 3 * r
        return (x + 1, y), (x + 2, y + 1), (x + 2, y + 3), (x + 1, y + 4), (x, y + 3), (x, y + 1)

    return CellShape(
        name, face, (0.5, math.sqrt(3) / 6), 1, lambda r: (r + indent(0) - indent(r)) // 2
    )


def _triangle(r: int, c: int) -> tuple[Cell, ...]:
    tip, base = (r, r + 1) if (r + c) % 2 == 0 else (r + 1, r)
    return (c + 1, tip), (c + 2, base), (c, base)


SQUARES = CellShape("square", _square, (1.0, 1.0), 1, lambda row: 0)
HEXAGONS = hexagons("hex", lambda row: row % 2)
# A site is a rhombus: a triangle that points down, then one that points up.
TRIANGLES = CellShape("tri", _triangle, (0.75, 0.75 * math.sqrt(3)), 2, lambda row: row + 1)

SHAPES = {shape.name: shape for shape in (SQUARES, HEXAGONS, TRIANGLES)}
