"""The rule of the game: who a cell's neighbours are, and what a clue means.

No other part but `variants` knows either of these things.
"""

from collections.abc import Callable, Sequence

from .notation import FALSE, Constraint, LinearForm, Sum, need, subset_sums
from .variants import GameRule, Offset, offset_at

#: A cell of a board is a clue with its number, or safe without one, or covered, or flagged.
CLUES = {symbol: number for number, symbol in enumerate("0123456789abcdefghijklmnopqrstuvwxyz")}
NUMBERLESS, COVERED, FLAG = "_", "?", "*"
HIDDEN = (COVERED, FLAG)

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


class Grid:
    """A rectangle of cells, numbered from 0 in reading order. Beyond its edge there are none."""

    def __init__(self, game: GameRule, height: int, width: int) -> None:
        shape, offsets = game.shape, game.neighbours
        self.game, self.height, self.width = game, height, width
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
        is_mutual = all((-d, -r) in self.offsets_by_parity[d % 2][r % 2] for d, r in offsets)
        #: Whether each clue just counts a few neighbours, which count it in turn.
        self.is_plain = is_mutual and len(offsets) <= 12 and not game.variants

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

    def holds(self, row: int, column: int) -> bool:
        return 0 <= row < self.height and 0 <= column < self.width

    def score(self, cell: int, mine: Callable[[int], int]) -> Sum:
        """The score of a cell, given the literal that says that a cell holds a mine."""
        seen = self.game.sight(*self.place(cell))
        return [(weight, mine(r * self.width + c)) for (r, c), weight in seen if self.holds(r, c)]

    def matches(self, cell: int, mine: Callable[[int], int]) -> list[list[int]]:
        """For each forbidden pattern round a cell, literals that all hold just if it is there."""
        return [
            [
                (mine(r * self.width + c) if self.holds(r, c) else FALSE) ^ (1 - bit)
                for (r, c), bit in bits.items()
            ]
            for bits, may_overhang in self.game.patterns(*self.place(cell))
            if may_overhang or all(self.holds(*place) for place in bits)
        ]


def sum_constraints(form: LinearForm, totals: frozenset[int]) -> list[Constraint]:
    """Constraints that all hold just when the form has one of these values."""
    sums = subset_sums(tuple(coefficient for coefficient, _ in form))
    if len(totals & sums) == 1 and max(sums) - min(sums) <= 48:
        # A coefficient repeats a literal, and a negative one counts the variable when it is false.
        literals = [2 * v + (c < 0) for c, v in form for _ in range(abs(c))]
        return clue_constraints(min(totals & sums) - min(sums), literals)
    return [(1, clause) for clause in excluding_clauses(form, totals)]


def excluding_clauses(form: LinearForm, totals: frozenset[int]) -> list[list[int]]:
    """A clause against each way to set the first variables that leaves no total in reach."""
    need(len(form) <= 16, "a clue sees more unknown cells than the referee can reason about")
    sums = subset_sums(tuple(coefficient for coefficient, _ in form))
    if totals >= sums or not totals & sums:
        return [] if totals & sums else [[]]
    (coefficient, variable), rest = form[0], form[1:]
    return [
        [2 * variable + bit, *clause]
        for bit in (0, 1)
        for clause in excluding_clauses(rest, frozenset(t - bit * coefficient for t in totals))
    ]


# The rest is for plain counting. There, `mines` has a literal for each neighbour of a cell, which
# is true if that holds a mine.


def number_shown(mines: Sequence[int]) -> Sum:
    """The number that a safe cell shows: how many of its neighbours are mines."""
    return [(1, mine) for mine in mines if mine != FALSE]


def clue_constraints(number: int, mines: Sequence[int]) -> list[Constraint]:
    """The cell shows `number`: at least so many neighbours are mines, and the others are safe."""
    return [(number, mines), (len(mines) - number, [mine ^ 1 for mine in mines])]


def can_be_shown(number: int, hidden_neighbours: int) -> bool:
    """Whether a game could show this clue beside so many covered and flagged cells."""
    return number <= hidden_neighbours
