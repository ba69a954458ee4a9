"""Clauses that leave a tile no layouts but its rows, by asking for a deduction of every cell.

A few cells near the middle are *roots*. Each other covered cell has a *witness*: a clue that tells
its value once the cells nearer the middle are known. So the roots decide the whole tile. That they
take just the values of the rows is left to `roots.py`, and is plain for a single root.

For a self-evident tile each flag is deduced in that way too, unless it is *evident*: shown by clues
that see no covered cell.
"""

from collections.abc import Sequence

from minewire.core.rules.shapes import Cell
from minewire.gadgets.search.encoding.formula import FALSE, TRUE
from minewire.gadgets.tiles.search.clues import TileClues

#: A cell may be deduced so many steps later than its distance from the middle says.
_SLACK = 3


class Deduction:
    """The clauses, for up to `most_roots` roots among the cells of the `core`."""

    def __init__(self, clues: TileClues, core: Sequence[Cell], most_roots: int) -> None:
        self.clues, self.cells, self.formula = clues, clues.cells, clues.formula
        cells, formula, fresh = self.cells, self.formula, self.formula.sat.variable
        self._distance = cells.frame.distance
        #: Whether a cell's value has to be deduced.
        self.open = dict(cells.varies)
        self._clear_veiled_cells()
        if "self-evident" in cells.target.promises:
            evident = self._evident_flags()
            self.open = {c: -formula.any_of([-cells.hidden[c], evident[c]]) for c in cells.bits}
        self.roots = {cell: fresh() for cell in core if most_roots and self.open[cell] != FALSE}
        for cell, is_root in self.roots.items():
            formula.add([-is_root, self.open[cell]])
        for too_many in formula.count([list(self.roots.values())])[most_roots:]:
            formula.add([-too_many])
        doubtful = [cell for cell in cells.bits if self.open[cell] != FALSE]
        self._delays = {cell: [TRUE, *(fresh() for _ in range(_SLACK))] for cell in doubtful}
        self._before: dict[tuple[Cell, Cell], int] = {}
        # Of the cells outside, only the links have to be deduced. Others may be, where that helps.
        deduced = {*cells.own, *map(cells.frame.link, cells.job.sides)}
        self._is_deduced = {c: self.open[c] if c in deduced else fresh() for c in doubtful}
        for cell in doubtful:
            witnesses = [self._witness(clue, cell) for clue in clues.viewers[cell]]
            formula.add([-self._is_deduced[cell], self.roots.get(cell, FALSE), *witnesses])

    def _clear_veiled_cells(self) -> None:
        """Each is seen by a clue that sees nothing vary, so that its flags are all its mines."""
        cells, clues, formula = self.cells, self.clues, self.formula
        is_settled = {
            clue: -formula.any_of([cells.hidden[clue], *(cells.varies[c] for c in seen)])
            for clue, seen in (clues.sight.items() if cells.veiled else ())
        }
        for cell, is_veiled in cells.veiled.items():
            formula.add([-is_veiled, *(is_settled[clue] for clue in clues.viewers[cell])])

    def _witness(self, clue: Cell, cell: Cell) -> int:
        if self.cells.hidden[clue] == TRUE:
            return FALSE
        witness = self.formula.sat.variable()
        self.clues.require_noticing(clue, cell, -witness)
        sources = []
        for other in self.clues.sight[clue]:
            if other != cell and (is_open := self.open[other]) != FALSE:
                is_known = [self.roots.get(other, FALSE), self._is_before(other, cell)]
                self.formula.add([-witness, -is_open, *is_known])
                sources += is_known
        if len(self.cells.rows) > 1:
            # What varies follows from what varies. That is implied, but it guides the solver.
            self.formula.add([-witness, -self.cells.varies[cell], *sources])
        return witness

    def _is_before(self, first: Cell, second: Cell) -> int:
        """A literal that holds only if `first` is deduced, and at an earlier step than `second`."""
        if (first, second) not in self._before:
            gap = self._distance(first) - self._distance(second) + 1
            before = self.formula.sat.variable() if gap <= _SLACK else FALSE
            self.formula.add([-before, self._is_deduced[first]])
            # The delay of a cell is the last of its literals that holds.
            for delay, is_so in enumerate(self._delays[first]):
                self.formula.add([-before, -is_so, *self._delays[second][max(0, delay + gap) :]])
            self._before[first, second] = before
        return self._before[first, second]

    def _evident_flags(self) -> dict[Cell, int]:
        """For each cell, a literal that holds only if it is an evident flag."""
        cells, clues, formula = self.cells, self.clues, self.formula
        evident = dict.fromkeys(cells.bits, FALSE)
        flags = [c for c in cells.bits if cells.hidden[c] != FALSE and cells.covered[c] != TRUE]
        evident |= {cell: formula.sat.variable() for cell in flags}
        full = {clue: self._is_full(clue) for clue in cells.own}
        for cell in flags:
            reasons = [full[clue] for clue in clues.viewers[cell]]
            for clue in () if clues.rule.is_counting else clues.viewers[cell]:
                # Or the clue sees only flags that were evident before, from the outside in.
                reasons.append(reason := formula.sat.variable())
                clues.require_noticing(clue, cell, -reason)
                for other in clues.sight[clue].keys() - {cell}:
                    is_outer = (self._distance(other), other) > (self._distance(cell), cell)
                    formula.add(
                        [-reason, -cells.hidden[other], evident[other] if is_outer else FALSE]
                    )
            for needed in reasons, [cells.hidden[cell]], [-cells.covered[cell]]:
                formula.add([-evident[cell], *needed])
        return evident

    def _is_full(self, clue: Cell) -> int:
        """A literal that holds only if the clue sees no covered cell, and allows no fewer mines."""
        cells, clues = self.cells, self.clues
        if cells.hidden[clue] == TRUE or min(clues.sight[clue].values()) < 0:
            return FALSE
        full = self.formula.sat.variable()
        for literal in cells.hidden[clue], *(cells.covered[other] for other in clues.sight[clue]):
            self.formula.add([-full, -literal])
        for number, shows in clues.numbers[clue].items():
            scores = clues.rule.allowed[number] & clues.scores(clue)
            clues.forbid(clue, 0, scores - {min(scores)}, [-full, -shows])
        return full
