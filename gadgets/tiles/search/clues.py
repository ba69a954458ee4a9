"""What the rule says of a tile's cells: numbers, forbidden patterns, and what a clue notices."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, groupby, product

import numpy as np

from minewire.core.rules.cells import NUMBERS
from minewire.core.rules.constraint import reachable_sums
from minewire.core.rules.shapes import Cell
from minewire.core.rules.stencil import Stencil, Terms
from minewire.gadgets.search.encoding.formula import FALSE, TRUE
from minewire.gadgets.tiles.search.cells import TileCells

#: Weights that add up to more are not counted in unary. Their patterns are listed instead.
_MOST_COUNTED = 48


def seen_from(stencil: Stencil, cell: Cell) -> Terms:
    """The cells that a cell of a tile sees, which all lie in the window; with their weights."""
    return tuple(((cell[0] + i, cell[1] + j), weight) for (i, j), weight in stencil.steps(cell))


class TileClues:
    """Gives each cell of the tile a number that fits all rows in which it is safe."""

    def __init__(self, cells: TileCells) -> None:
        self.cells, self.formula, self.rule = cells, cells.formula, cells.target.tiling.rule
        #: What each of the tile's own cells sees, and for each cell of the window which see it.
        self.sight = {cell: dict(seen_from(self.rule.sight, cell)) for cell in cells.own}
        self.viewers: dict[Cell, list[Cell]] = {cell: [] for cell in cells.bits}
        self.numbers: dict[Cell, dict[int, int]] = {}
        self._counts: dict[tuple[Cell, int], list[int]] = {}
        self._conjunctions: dict[frozenset[int], int] = {}
        self._noticing: dict[tuple[Cell, int, int], int] = {}
        for cell in cells.own:
            for other in self.sight[cell]:
                self.viewers[other].append(cell)
            self._give_number(cell)
            for pattern, row in product(self.rule.forbidden, cells.rows):
                terms = seen_from(pattern.stencil, cell)
                self.formula.add(-weight * cells.bits[other][row] for other, weight in terms)
        for rows in combinations(cells.rows, 2):
            self._pair_up_changes(*rows)

    def _pair_up_changes(self, first: int, second: int) -> None:
        """A cell that would notice one change between two rows sees another that makes up for it.

        The numbers imply this, but the solver finds tiles far sooner when it is said.
        """
        cells, formula, allowed = self.cells, self.formula, self.rule.allowed
        gaps = {a - b for scores in allowed for a in scores for b in scores}
        goes = {
            (cell, way): self._both(-way * bits[first], way * bits[second])
            for cell, bits in cells.bits.items()
            for way in (1, -1)
        }
        for cell in cells.own:
            exempt = [cells.bits[cell][first], cells.bits[cell][second]]
            exempt += [] if "silent" in cells.target.promises else [cells.covered[cell]]
            changes = [
                (c, way * w, goes[c, way]) for c, w in self.sight[cell].items() for way in (1, -1)
            ]
            changes = [each for each in changes if each[2] != FALSE]
            for other, change, is_so in changes if TRUE not in exempt else ():
                if change not in gaps:
                    cures = (
                        x
                        for c, by, x in changes
                        if c != other and (len(gaps) > 1 or by * change < 0)
                    )
                    formula.add([*exempt, -is_so, *cures])

    def _both(self, a: int, b: int) -> int:
        key = frozenset({a, b})
        if key not in self._conjunctions:
            self._conjunctions[key] = FALSE if a == -b else -self.formula.any_of([-a, -b])
        return self._conjunctions[key]

    def scores(self, cell: Cell) -> frozenset[int]:
        """The scores that mines can give a cell."""
        return reachable_sums(tuple(self.sight[cell].values()))

    def _give_number(self, cell: Cell) -> None:
        cells, scores, allowed = self.cells, self.scores(cell), self.rule.allowed
        usable = [n for n in cells.target.numbers or NUMBERS if allowed[n] & scores]
        self.numbers[cell] = {}
        if cells.hidden[cell] == TRUE and cells.covered[cell] == FALSE:
            return
        exempt = FALSE if "silent" in cells.target.promises else cells.covered[cell]
        self.numbers[cell] = {n: self.formula.sat.variable() for n in usable}
        self.formula.add(self.numbers[cell].values())
        for row, mine in enumerate(cells.bits[cell]):
            for n, shows in self.numbers[cell].items():
                self.forbid(cell, row, scores - allowed[n], [mine, exempt, -shows])
            self.forbid(cell, row, scores.difference(*(allowed[n] for n in usable)), [mine])

    def forbid(self, cell: Cell, row: int, scores: frozenset[int], unless: Sequence[int]) -> None:
        """In this row the cell has none of these scores, or one of the literals `unless` holds."""
        if TRUE not in unless:
            for case in self._cases(cell, row, scores):
                self.formula.add([*unless, *(-literal for literal in case)])

    def _cases(self, cell: Cell, row: int, scores: frozenset[int]) -> Iterator[list[int]]:
        """Lists of literals. The cell has one of these scores just when all in some list hold."""
        terms = [(self.cells.bits[other][row], w) for other, w in self.sight[cell].items()]
        weights = tuple(weight for _, weight in terms)
        if sum(map(abs, weights)) > _MOST_COUNTED:
            for cube in _cubes(weights, scores):
                yield [sign * terms[place][0] for place, sign in cube]
            return
        if (cell, row) not in self._counts:
            # A weight repeats a literal, and a negative one counts the cell when it is safe.
            units = ([x if w > 0 else -x] * abs(w) for x, w in terms)
            lines = groupby(zip(self.sight[cell], units, strict=True), lambda each: each[0][0])
            counted = self.formula.count([x for _, xs in line for x in xs] for _, line in lines)
            self._counts[cell, row] = [TRUE, *counted, *[FALSE] * _MOST_COUNTED]
        at_least, lowest = self._counts[cell, row], sum(min(weight, 0) for weight in weights)
        for first, last in _runs(scores):
            yield [at_least[first - lowest], -at_least[last + 1 - lowest]]

    def notices(self, cell: Cell, row: int, change: int) -> int:
        """A literal that holds only if the cell's number rules out that `change` of its score."""
        if (cell, row, change) not in self._noticing:
            blind = {
                n: frozenset(s for s in allowed if s + change in allowed) & self.scores(cell)
                for n in self.numbers[cell]
                if (allowed := self.rule.allowed[n])
            }
            notices = self.formula.sat.variable() if any(blind.values()) else TRUE
            for n, scores in blind.items() if change else ():
                self.forbid(cell, row, scores, [-notices, -self.numbers[cell][n]])
            self._noticing[cell, row, change] = notices if change else FALSE
        return self._noticing[cell, row, change]

    def require_noticing(self, clue: Cell, cell: Cell, unless: int) -> None:
        """In every row the clue would notice if the cell alone changed, or `unless` holds."""
        self.formula.add([unless, -self.cells.hidden[clue]])
        for row, mine in enumerate(self.cells.bits[cell]):
            for way in 1, -1:
                change = way * self.sight[clue][cell]
                if way * mine != TRUE:
                    self.formula.add([unless, way * mine, self.notices(clue, row, change)])


@cache
def _runs(scores: Collection[int]) -> list[tuple[int, int]]:
    """The first and the last of each run of consecutive scores."""
    firsts = sorted(score for score in scores if score - 1 not in scores)
    lasts = sorted(score for score in scores if score + 1 not in scores)
    return list(zip(firsts, lasts, strict=True))


@cache
def _cubes(weights: tuple[int, ...], scores: frozenset[int]) -> list[Iterable[tuple[int, int]]]:
    """Partial patterns that cover just those with these scores: places, with 1 for a mine or -1."""
    patterns, places = np.arange(1 << len(weights)), range(len(weights))
    is_wanted = np.isin(sum((patterns >> i & 1) * weights[i] for i in places), list(scores))
    left, others = patterns[is_wanted], patterns[~is_wanted]
    cubes: list[Iterable[tuple[int, int]]] = []
    while len(left):
        pattern, fixed = int(left[0]), len(patterns) - 1
        for place in places:
            if ((others ^ pattern) & fixed & ~(1 << place)).all():
                fixed &= ~(1 << place)
        cubes.append([(i, 1 if pattern >> i & 1 else -1) for i in places if fixed >> i & 1])
        left = left[(left ^ pattern) & fixed > 0]
    return cubes
