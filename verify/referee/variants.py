"""Variants of the game: what a clue sees and shows, and the patterns that mines may not form.

The mines that a cell sees have weights, which add up to its *score*. A cell is *dark* if its row
plus its column is odd. A board lists its variants by name, or by their definitions.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from .notation import need

#: The way from one cell to another: so many rows down, and so many columns to the right.
Offset = tuple[int, int]
#: For some offsets, 1 for a mine or 0 for a safe cell; and whether it may reach past the edge,
#: where there are no mines.
ForbiddenPattern = tuple[Mapping[Offset, int], bool]

RINGS: dict[str, list[Offset]] = {
    "square": [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)],
    "hex": [(-1, -1), (-1, 0), (0, 1), (1, 0), (1, -1), (0, -1)],
}
MINE_RULES: dict[str, list[ForbiddenPattern]] = {
    "quad": [({(0, 0): 0, (0, 1): 0, (1, 0): 0, (1, 1): 0}, False)],
    "triplet": [
        ({(-down, -right): 1, (0, 0): 1, (down, right): 1}, False)
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
    ],
    "horizontal": [({(0, -1): 0, (0, 0): 1, (0, 1): 0}, True)],
}


def offset_at(shape: str, row: int, column: int, offset: Offset) -> Offset:
    """What an offset from the cell [0, 0] becomes when the tiling is moved to [row, column]."""
    down, right = offset
    if shape == "hex" and row % 2 == 1 and down % 2 == 1:
        return down, right + 1  # Odd rows of hexagons sit half a cell to the right.
    if shape == "tri" and (row + column) % 2 == 1:
        return -down, -right  # This triangle points down, so everything is turned by half.
    return down, right


class GameRule:
    """The rule on the whole plane. It starts as the one in which a clue counts its neighbours."""

    def __init__(self, shape: str, neighbours: Sequence[Offset]) -> None:
        self.shape, self.neighbours = shape, sorted(neighbours)
        #: How the file states each variant.
        self.variants: list[str] = []
        self.has_clue_rule = False
        #: The offsets that a clue sees, and for each its weight on a light and on a dark cell.
        self.sees, self.weights = self.neighbours, [(1, 1)] * len(neighbours)
        #: The numbers that a safe cell with some score may show.
        self.shows: Callable[[int], Sequence[int]] = lambda score: [score]
        self.forbidden: list[ForbiddenPattern] = []
        #: Ask this only once all variants have been added.
        self.scores_for = cache(self.find_scores)

    def change_clues(self) -> None:
        need(not self.has_clue_rule, "a game has only one rule for clues")
        self.has_clue_rule = True

    def weigh_by_place(self) -> None:
        """Make the score spell out the pattern: its bit i is 1 for a mine at the offset i."""
        self.weights = [(1 << place, 1 << place) for place in range(len(self.sees))]

    def add_named(self, name: str) -> None:
        """Add one of the variants that have a name."""
        is_known = self.shape == "square" or name not in ("quad", "triplet", "deviation")
        need(is_known, "the rule %s is for squares", name)
        if name in MINE_RULES:
            self.forbidden += MINE_RULES[name]
            return
        self.change_clues()
        ring = RINGS.get(self.shape, [])
        if name == "multiple":
            self.weights = [(1, 2)] * len(self.sees)
        elif name == "negation":
            self.weights, self.shows = [(1, -1)] * len(self.sees), lambda score: [abs(score)]
        elif name == "liar":
            self.shows = lambda score: [score - 1, score + 1]
        elif name == "modulo":
            self.shows = lambda score: [score % 3]
        elif name == "deviation" and self.sees == sorted(ring):
            self.sees = [(d, r) for d in (-2, -1, 0) for r in (-1, 0, 1) if (d, r) != (0, 0)]
        else:
            need(name == "partition" and self.sees == sorted(ring), "no rule here is %r", name)
            self.sees, self.shows = ring, lambda score: [count_runs(score, len(ring))]
            self.weigh_by_place()

    def find_scores(self, number: int) -> frozenset[int]:
        """The scores with which a cell may show that number."""
        least = sum(min(0, *weights) for weights in self.weights)
        most = sum(max(0, *weights) for weights in self.weights)
        return frozenset(s for s in range(least, most + 1) if number in self.shows(s))

    def moved(self, row: int, column: int, offset: Offset) -> Offset:
        down, right = offset_at(self.shape, row, column, offset)
        return row + down, column + right

    def sight(self, row: int, column: int) -> list[tuple[Offset, int]]:
        """The row and column of each cell that this one sees, with its weight."""
        cells = [self.moved(row, column, offset) for offset in self.sees]
        return [(at, by[sum(at) % 2]) for at, by in zip(cells, self.weights, strict=True)]

    def patterns(self, row: int, column: int) -> list[ForbiddenPattern]:
        """The forbidden patterns as they lie round this cell."""
        return [
            ({self.moved(row, column, offset): bit for offset, bit in bits.items()}, may_overhang)
            for bits, may_overhang in self.forbidden
        ]


def count_runs(bits: int, size: int) -> int:
    """The runs of ones in a closed ring of so many bits. A full ring is one run."""
    starts = [bits >> place & 1 and not bits >> (place - 1) % size & 1 for place in range(size)]
    return sum(starts) or int(bits != 0)
