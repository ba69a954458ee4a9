"""That the roots of a tile take only the values of its rows, learnt from candidates that fail.

The clues that see no open cell but roots must rule out all other values. Where they do not, some
roots can change unnoticed, and that change is forbidden wherever it could occur.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations, product

from minewire.core.rules.constraint import Constraint
from minewire.core.rules.shapes import Cell
from minewire.gadgets.search.encoding.formula import FALSE, holds
from minewire.gadgets.tiles.search.deduction import Deduction

#: For some cells, 1 if a mine appears there and -1 if one vanishes.
Change = Mapping[Cell, int]


class Roots:
    """Finds the faults among the roots of a candidate, and forbids them."""

    def __init__(self, deduction: Deduction) -> None:
        self.roots, self.clues, self.cells = deduction.roots, deduction.clues, deduction.cells
        self.formula = formula = deduction.formula
        near = sorted({clue for cell in self.roots for clue in self.clues.viewers[cell]})
        #: For each cell that sees a possible root, whether it is a clue that sees only roots.
        self._inner = {}
        for clue in near:
            strays = (
                -formula.any_of([-deduction.open[cell], self.roots.get(cell, FALSE)])
                for cell in self.clues.sight[clue]
            )
            self._inner[clue] = -formula.any_of([self.cells.hidden[clue], *strays])
        #: For two rows, the unary count of the roots in which they differ.
        self._gaps = {}
        for rows in combinations(self.cells.rows, 2):
            differing = [formula.sat.variable() for _ in self.roots]
            for differs, (cell, is_root) in zip(differing, self.roots.items(), strict=True):
                a, b = (self.cells.bits[cell][row] for row in rows)
                formula.add([-is_root, a, -b, differs])
                formula.add([-is_root, -a, b, differs])
            self._gaps[frozenset(rows)] = formula.count([differing])
        self._known: set[frozenset[tuple[Cell, int]]] = set()
        self._noticed: dict[tuple[Cell, int, int], int] = {}

    def faults(self, true: set[int]) -> list[Change]:
        """The least changes to a row of this candidate that no clue notices, and give no row."""
        roots = [cell for cell, is_root in self.roots.items() if holds(is_root, true)]
        rows = [
            {cell: int(holds(self.cells.bits[cell][row], true)) for cell in roots}
            for row in self.cells.rows
        ]
        solutions: list[dict[Cell, int]] = [{}]
        constraints = list(self._constraints(true, roots))
        for cell in roots:
            extended = ({**values, cell: bit} for values in solutions for bit in (0, 1))
            relevant = [each for each in constraints if cell in each.unknowns]
            solutions = [v for v in extended if all(c.given(v).reachable_totals for c in relevant)]
        changes = [
            min(({c: v[c] - row[c] for c in roots if v[c] != row[c]} for row in rows), key=len)
            for v in solutions
            if v not in rows
        ]
        return [a for a in changes if not any(b.items() < a.items() for b in changes)]

    def _constraints(self, true: set[int], roots: list[Cell]) -> Iterator[Constraint[Cell]]:
        for clue, is_inner in self._inner.items():
            if holds(is_inner, true):
                sight = self.clues.sight[clue]
                number = next(n for n, x in self.clues.numbers[clue].items() if holds(x, true))
                known = {c: holds(self.cells.bits[c][0], true) for c in sight if c not in roots}
                yield Constraint(tuple(sight.items()), self.clues.rule.allowed[number]).given(known)

    def forbid(self, change: Change) -> None:
        """Forbid a change and its reverse, in every row and at every place among the roots."""
        top, left = min(change)
        for (row, column), way in product(self.roots, (1, -1)):
            moved = {(r - top + row, c - left + column): way * v for (r, c), v in change.items()}
            if moved.keys() <= self.roots.keys() and frozenset(moved.items()) not in self._known:
                self._known.add(frozenset(moved.items()))
                self._forbid_here(moved)

    def _forbid_here(self, change: Change) -> None:
        bits, formula = self.cells.bits, self.formula
        scores: Counter[Cell] = Counter()
        for cell, way in change.items():
            for clue in self.clues.viewers[cell]:
                scores[clue] += way * self.clues.sight[clue][cell]
        for row in self.cells.rows:
            clause = [x for c, way in change.items() for x in (-self.roots[c], way * bits[c][row])]
            clause += [
                self._is_noticed(clue, row, score) for clue, score in scores.items() if score
            ]
            for other in set(self.cells.rows) - {row}:
                # Or the change leads to another row: that differs here, and in no further root.
                clause.append(is_row := formula.sat.variable())
                more = self._gaps[frozenset({row, other})][len(change) :][:1]
                for x in *(way * bits[c][other] for c, way in change.items()), *(-x for x in more):
                    formula.add([-is_row, x])
            formula.add(clause)

    def _is_noticed(self, clue: Cell, row: int, change: int) -> int:
        key = clue, row, change
        if key not in self._noticed:
            self._noticed[key] = -self.formula.any_of(
                [-self._inner[clue], -self.clues.notices(*key)]
            )
        return self._noticed[key]
