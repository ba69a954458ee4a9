"""The numbers that cells would show, while it is still unknown which cells are clues.

This is the only part of the search that knows that a clue counts the mines it sees.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.lattice import around
from minewire.gadgets.search.encoding.formula import FALSE, TRUE, Formula
from minewire.gadgets.search.encoding.unknowns import Unknowns


def noticing(tiling: Tiling, flips: Iterable[tuple[Cell, int]]) -> list[Cell]:
    """The cells whose number changes when mines appear (+1) and vanish (-1) in these cells."""
    change: Counter[Cell] = Counter()
    for cell, way in flips:
        change.update(dict.fromkeys(around(tiling, cell), way))
    return [cell for cell, difference in change.items() if difference]


class Numbers:
    """Adds clauses about the number that a cell shows in each row of the table.

    A count is a list of literals, of which number k holds when more than k mines are counted.
    """

    def __init__(self, formula: Formula, unknowns: Unknowns) -> None:
        self.formula, self.unknowns, self.tiling = formula, unknowns, unknowns.goal.tiling

    def require_same(self, cell: Cell, unless: Sequence[int]) -> None:
        """The cell shows one number in all rows, but for those whose literal in `unless` holds."""
        seen = self._varying_around(cell)
        shown = [self.formula.sat.variable() for _ in seen]
        for row, exempt in enumerate(unless):
            if exempt != TRUE:
                count = self._count_by_lines(seen, row)
                for k, digit in enumerate(shown):
                    more = count[k] if k < len(count) else FALSE
                    self.formula.add([exempt, -more, digit])
                    self.formula.add([exempt, more, -digit])

    def require_different(self, cell: Cell, rows: Sequence[int], unless: int) -> None:
        """The cell shows different numbers in two rows, or the literal `unless` holds."""
        seen = self._varying_around(cell)
        a, b = ([TRUE, *self._count_by_lines(seen, row), FALSE] for row in rows)
        for k in range(min(len(a), len(b)) - 1):
            self.formula.add([unless, -a[k], a[k + 1], -b[k], b[k + 1]])

    def require_nonzero(self, cell: Cell, unless: Sequence[int]) -> None:
        """The cell shows no 0 in the first row, or one of the literals `unless` holds."""
        bits = self.unknowns.bits
        self.formula.add([*unless, *(bits[p][0] for p in around(self.tiling, cell) if p in bits)])

    def _varying_around(self, cell: Cell) -> list[Cell]:
        """The neighbours that can make a difference between rows."""
        return [other for other in around(self.tiling, cell) if other in self.unknowns.varying]

    def _count_by_lines(self, cells: Sequence[Cell], row: int) -> list[int]:
        """The mines in `cells`, counted line by line, so that other cells can share the counts."""
        lines = groupby(cells, key=lambda cell: cell[0])
        return self.formula.count([self.unknowns.bits[c][row] for c in line] for _, line in lines)
