"""The layouts of a patch as a SAT problem. All clauses of clues come from the patch's rule."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from minewire.core.deadline import Deadline
from minewire.core.rules.constraint import Constraint
from minewire.core.rules.shapes import Cell
from minewire.core.sat.solver import Sat
from minewire.gadgets.patch.model import ClaimedTable, Mines, Patch, Signal

#: The most layouts that are listed. A patch that has so many is no gadget.
MAX_LAYOUTS = 4096


class PatchSolver:
    """Finds layouts under assumptions, and makes the literals that can be assumed.

    With `retractable`, a clue holds only while its literal in `clues` is assumed, so that it can
    be left out or changed.
    """

    def __init__(
        self, patch: Patch, deadline: Deadline | None = None, retractable: bool = False
    ) -> None:
        self.patch, self.sat = patch, Sat(deadline)
        self.variable = {cell: self.sat.variable() for cell in patch.covered}
        for variable in self.variable.values():
            self.sat.add([variable, -variable])  # The solver must know it, even if no clue sees it.
        top, left = patch.corner
        self._by_index = {(r - top, c - left): v for (r, c), v in self.variable.items()}
        self.clues: dict[Cell, int] = {}
        speaking = patch.rule.speaking(patch.cells) if retractable else None
        for index, constraint in patch.rule.constraints(patch.cells, patch.heeded):
            cell = index[0] + top, index[1] + left
            if speaking is not None and speaking[index] and cell not in self.clues:
                self.clues[cell] = self._switched(constraint)
            else:
                for clause in constraint.clauses(self._variable_at):
                    self.sat.add(clause)

    def _variable_at(self, index: Cell) -> int:
        """The variable for an index of the patch's cells. One outside the patch is left free."""
        if index not in self._by_index:
            self._by_index[index] = self.sat.variable()
        return self._by_index[index]

    def _switched(self, constraint: Constraint[Cell]) -> int:
        return self._implying(constraint.clauses(self._variable_at))

    def _implying(self, clauses: Iterable[Iterable[int]]) -> int:
        switch = self.sat.variable()
        for clause in clauses:
            self.sat.add([-switch, *clause])
        return switch

    def literal(self, signal: Signal, value: int = 1) -> int:
        """The literal that gives a signal that value."""
        variable = self.variable[signal.cell]
        return variable if value != signal.negated else -variable

    def literals(self, mines: Mines, cells: Iterable[Cell] | None = None) -> list[int]:
        """The literals that make `cells`, by default all, as they are in a layout."""
        chosen = self.variable if cells is None else cells
        return [self.variable[cell] if cell in mines else -self.variable[cell] for cell in chosen]

    def showing(self, cell: Cell, number: int) -> int:
        """A literal that makes a clue show another number."""
        index = cell[0] - self.patch.corner[0], cell[1] - self.patch.corner[1]
        cells = self.patch.cells.copy()
        cells[index] = number
        return self._switched(self.patch.rule.clue(cells, index))

    def any_of(self, literals: Iterable[int]) -> int:
        """A literal that makes one of these hold."""
        return self._implying([list(literals)])

    def other_than(self, layouts: Iterable[Mines]) -> int:
        """A literal that makes the layout none of these."""
        return self._implying([-literal for literal in self.literals(m)] for m in layouts)

    def outside(self, table: ClaimedTable) -> int:
        """A literal that gives the table's columns values which are none of its rows."""
        rows = (map(self.literal, table.columns, row) for row in table.rows)
        return self._implying([-literal for literal in row] for row in rows)

    def agreeing(self, groups: Iterable[Sequence[Signal]]) -> int:
        """A literal that gives the signals within each group the same value."""
        pairs = self._pairs(groups)
        return self._implying(clause for a, b in pairs for clause in ([a, -b], [-a, b]))

    def disagreeing(self, groups: Iterable[Sequence[Signal]]) -> int:
        """A literal that gives two signals of some group different values."""
        return self.any_of(self._implying([[a, b], [-a, -b]]) for a, b in self._pairs(groups))

    def _pairs(self, groups: Iterable[Sequence[Signal]]) -> list[tuple[int, int]]:
        return [(self.literal(g[0]), self.literal(other)) for g in groups for other in g[1:]]

    def find(self, assume: Sequence[int] = ()) -> Mines | None:
        """A layout in which the literals hold, if there is one."""
        if not self.sat.solve(assume):
            return None
        true = self.sat.model()
        return frozenset(cell for cell, variable in self.variable.items() if variable in true)

    def each(self, assume: Sequence[int], cells: Sequence[Cell] | None = None) -> Iterator[Mines]:
        """One layout for each way in which `cells`, by default all, can hold mines."""
        switch = self.sat.variable()
        while (mines := self.find([switch, *assume])) is not None:
            yield mines
            self.sat.add([-switch, *(-literal for literal in self.literals(mines, cells))])

    def list_layouts(self) -> tuple[list[Mines], bool]:
        """The layouts under all clues, up to `MAX_LAYOUTS`; and whether that is all of them."""
        layouts = list(islice(self.each(list(self.clues.values())), MAX_LAYOUTS))
        return layouts, len(layouts) < MAX_LAYOUTS
