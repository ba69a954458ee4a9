"""The referee has its own account of who is whose neighbour, and that agrees with Minewire's."""

import json

import pytest

from minewire import Board
from minewire.core.rules.tiling import NAMED, make_tiling

from helpers.printed_referee import referee


@pytest.mark.parametrize(
    "tiling",
    [
        *NAMED.values(),
        make_tiling("hex", [(1, 1), (-1, -2), (2, 0), (-2, 0), (3, -1), (-3, 0)]),
        make_tiling("tri", [(1, 2), (1, -2), (1, 1), (-1, -1), (0, 3), (0, -3)]),
    ],
    ids=str,
)
def test_its_neighbours_are_those_of_the_tilings(tiling):
    board = Board.from_rows(["?" * 15] * 14, tiling)
    grid = referee.parse_board(json.dumps({**board.header(), "rows": board.rows})).grid
    for cell in range(14 * 15):
        near = sorted(divmod(other, 15) for other in grid.neighbours(cell))
        assert near == sorted(tiling.neighbours(divmod(cell, 15), board.shape))
