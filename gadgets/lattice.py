"""Arrays over sites, and how they lie on a board."""

from dataclasses import replace
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from minewire.core.rules.rule import Rule
from minewire.core.rules.shapes import Cell
from minewire.core.rules.stencil import Stencil
from minewire.core.rules.tiling import Tiling

_Scalar = TypeVar("_Scalar", bound=np.generic)


def board_cell(tiling: Tiling, cell: Cell) -> Cell:
    """Where an index of an array over sites lies on the board that `to_board` makes."""
    return cell[0], cell[1] + tiling.shear(cell[0])


def to_board(tiling: Tiling, array: NDArray[_Scalar]) -> NDArray[_Scalar]:
    """An array over sites as a rectangle of cells, with zeros beside its slanted sides."""
    height, width = array.shape
    board = np.zeros((height, width + tiling.shear(height - 1)), array.dtype)
    for row in range(height):
        board[row, tiling.shear(row) : tiling.shear(row) + width] = array[row]
    return board


def _over_sites(tiling: Tiling, stencil: Stencil) -> Stencil:
    """The stencil with the lean of the rows of sites taken out of its steps."""
    shear = tiling.shear
    return Stencil.of(
        lambda cell: [
            ((i, j + shear(cell[0]) - shear(cell[0] + i)), weight)
            for (i, j), weight in stencil.steps(board_cell(tiling, cell))
        ]
    )


@cache
def site_rule(tiling: Tiling) -> Rule:
    """The tiling's rule, for arrays over sites in place of boards."""
    rule = tiling.rule
    patterns = (replace(p, stencil=_over_sites(tiling, p.stencil)) for p in rule.forbidden)
    return replace(rule, sight=_over_sites(tiling, rule.sight), forbidden=tuple(patterns))


@cache
def steps(tiling: Tiling, part: int) -> tuple[Cell, ...]:
    """The steps from a cell to its neighbours in an array over sites; the same in every row."""
    return tuple(step for step, _ in _over_sites(tiling, tiling.stencil).steps((0, part)))


def around(tiling: Tiling, cell: Cell) -> list[Cell]:
    """The neighbours of an index of an array over sites, inside the array or not."""
    return [(cell[0] + i, cell[1] + j) for i, j in steps(tiling, cell[1] % tiling.parts)]


@cache
def rim_of(tiling: Tiling) -> int:
    """How many sites away a neighbour can be."""
    cells = [cell for part in range(tiling.parts) for cell in around(tiling, (0, part))]
    return max(1, *(max(abs(r), abs(c // tiling.parts)) for r, c in cells))


def inset(tiling: Tiling, sites: int) -> tuple[slice, slice]:
    """An array over sites, less so many all round."""
    return np.s_[sites:-sites, sites * tiling.parts : -sites * tiling.parts]


def lattice_sums(tiling: Tiling, values: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """For every cell of an array over sites, the sum of `values` over its neighbours."""
    (height, width), parts, rim = values.shape, tiling.parts, rim_of(tiling)
    padded = np.zeros((height + 2 * rim, width + 2 * rim * parts), np.uint8)
    padded[inset(tiling, rim)] = values
    sums = np.zeros_like(values)
    for part in range(parts):
        for i, j in steps(tiling, part):
            first = rim * parts + j
            sums[:, part::parts] += padded[
                rim + i : rim + i + height, first + part : first + width : parts
            ]
    return sums
