"""Blocks: rectangles of tiles whose ports lie on one middle row and one middle column.

Blocks of any sizes can be set out in a table, with straight tiles where one is smaller than its
place. The result is a block again.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minewire.core.rules.shapes import Cell
from minewire.gadgets.tiles.jobs import ACROSS, BLANK, DOWN, Job

#: Every library is numbered so that it starts with these.
PLAIN_JOBS = BLANK, ACROSS, DOWN
_BLANK, _ACROSS, _DOWN = range(3)

Numbers = NDArray[np.int32]


class Block(NamedTuple):
    """The job that it does, the number of each tile, and where the middle lines cross."""

    job: Job
    tiles: Numbers
    middle: Cell


class Table(NamedTuple):
    """Blocks that are set out. Its rows and columns are numbered as their places were."""

    tiles: Numbers
    #: For each row and each column: the first of its lines of tiles, its middle one, and its end.
    rows: Mapping[int, tuple[int, int, int]]
    columns: Mapping[int, tuple[int, int, int]]

    def middle(self, place: Cell) -> Cell:
        """The tile at which the middle lines of a place cross."""
        return self.rows[place[0]][1], self.columns[place[1]][1]


def set_out(blocks: Mapping[Cell, Block]) -> Table:
    """The table with these blocks in their places."""
    rows, columns = _lines(blocks, 0), _lines(blocks, 1)
    shape = rows[max(rows)][2], columns[max(columns)][2]
    tiles = np.full(shape, _BLANK, np.int32)
    for (r, c), block in blocks.items():
        (top, row, bottom), (left, column, right) = rows[r], columns[c]
        for side in block.job.sides:
            if side in "NS":
                tiles[slice(top, row) if side == "N" else slice(row, bottom), column] = _DOWN
            else:
                tiles[row, slice(left, column) if side == "W" else slice(column, right)] = _ACROSS
        (height, width), first = block.tiles.shape, np.subtract((row, column), block.middle)
        tiles[first[0] : first[0] + height, first[1] : first[1] + width] = block.tiles
    return Table(tiles, rows, columns)


def _lines(blocks: Mapping[Cell, Block], axis: int) -> dict[int, tuple[int, int, int]]:
    reach: dict[int, tuple[int, int]] = {}
    for place, (_, tiles, middle) in blocks.items():
        before, after = reach.get(place[axis], (0, 1))
        reach[place[axis]] = max(before, middle[axis]), max(after, tiles.shape[axis] - middle[axis])
    lines, first = {}, 0
    for number, (before, after) in sorted(reach.items()):
        lines[number] = first, first + before, (first := first + before + after)
    return lines


def joined(job: Job, blocks: Mapping[Cell, Block], trim: bool = True) -> Block:
    """Blocks that do a job together, as one. The place (0, 0) is on the lines of the ports.

    To `trim` is to leave out the rows and columns that wires only pass through.
    """
    table = set_out(blocks)
    tiles, (row, column) = table.tiles, table.middle((0, 0))
    rows = np.array([not trim or bool({*line} - {_BLANK, _DOWN}) for line in tiles.tolist()])
    columns = np.array([not trim or bool({*line} - {_BLANK, _ACROSS}) for line in tiles.T.tolist()])
    rows[row] = columns[column] = True
    return Block(job, tiles[rows][:, columns], (int(rows[:row].sum()), int(columns[:column].sum())))
