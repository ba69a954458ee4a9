"""The rule of the game: who a cell's neighbours are, and what a clue means.

No other part knows either of these things.
"""

from collections.abc import Sequence

from .notation import FALSE, Constraint, Sum, need

#: A cell of a board is a clue with its number, or covered, or flagged.
CLUES = {symbol: number for number, symbol in enumerate("0123456789abc")}
COVERED, FLAG = "?", "*"

#: The way from one cell to another: so many rows down, and so many columns to the right.
Offset = tuple[int, int]

#: For each shape of cell, the offsets from the cell [0, 0] to those that share a corner with it.
TOUCHING: dict[str, list[Offset]] = {
    "square": [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
    "hex": [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)],
    "tri": [
        *[(-1, -1), (-1, 0), (-1, 1)],
        *[(0, -2), (0, -1), (0, 1), (0, 2)],
        *[(1, -2), (1, -1), (1, 0), (1, 1), (1, 2)],
    ],
}


def offset_at(shape: str, row: int, column: int, offset: Offset) -> Offset:
    """What an offset from the cell [0, 0] becomes when the tiling is moved to [row, column]."""
    down, right = offset
    if shape == "hex" and row % 2 == 1 and down % 2 == 1:
        return down, right + 1  # Odd rows of hexagons sit half a cell to the right.
    if shape == "tri" and (row + column) % 2 == 1:
        return -down, -right  # This triangle points down, so everything is turned by half.
    return down, right


class Grid:
    """A rectangle of cells, numbered from 0 in reading order. Beyond its edge there are none."""

    def __init__(self, shape: str, offsets: Sequence[Offset], height: int, width: int) -> None:
        self.shape, self.offsets, self.height, self.width = shape, offsets, height, width
        # A cell's offsets depend only on whether its row and its column are even or odd.
        self.offsets_by_parity = [
            [[offset_at(shape, row, column, offset) for offset in offsets] for column in (0, 1)]
            for row in (0, 1)
        ]
        # The same offsets as differences between the numbers of cells.
        self.differences_by_parity = [
            [[down * width + right for down, right in own] for own in row]
            for row in self.offsets_by_parity
        ]
        # No offset goes farther than this. On hexagons it can go 1 farther than from [0, 0].
        self.margin = 1 + max((max(abs(down), abs(right)) for down, right in offsets), default=0)
        are_different = len(set(offsets) - {(0, 0)}) == len(offsets)
        need(are_different and len(offsets) <= 12, "a cell has up to 12 other cells around it")
        for down, right in offsets:
            is_mutual = (-down, -right) in self.offsets_by_parity[down % 2][right % 2]
            need(is_mutual, "the step [%d, %d] to a neighbour has no way back", down, right)

    def place(self, cell: int) -> tuple[int, int]:
        """The row and the column of a cell."""
        return divmod(cell, self.width)

    def neighbours(self, cell: int) -> list[int]:
        """The cells whose mines this cell counts."""
        height, width, margin = self.height, self.width, self.margin
        row, column = divmod(cell, width)
        if margin <= row < height - margin and margin <= column < width - margin:
            # Most cells are far from the edge, and for those the test below can be saved.
            return [cell + step for step in self.differences_by_parity[row % 2][column % 2]]
        return [
            cell + down * width + right
            for down, right in self.offsets_by_parity[row % 2][column % 2]
            if 0 <= row + down < height and 0 <= column + right < width
        ]


# Below, `mines` has a literal for each neighbour of a cell, which is true if that holds a mine.


def number_shown(mines: Sequence[int]) -> Sum:
    """The number that a safe cell shows: how many of its neighbours are mines."""
    return [(1, mine) for mine in mines if mine != FALSE]


def clue_constraints(number: int, mines: Sequence[int]) -> list[Constraint]:
    """The cell shows `number`: at least so many neighbours are mines, and the others are safe."""
    return [(number, mines), (len(mines) - number, [mine ^ 1 for mine in mines])]


def can_be_shown(number: int, hidden_neighbours: int) -> bool:
    """Whether a game could show this clue beside so many covered and flagged cells."""
    return number <= hidden_neighbours
