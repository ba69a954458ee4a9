"""What a refuted candidate teaches: clauses against its fault, wherever that could recur.

A lesson never rests on the candidate that prompted it. It says that some flips, which no clue
notices, would turn a stated layout into one that breaks a promise of the goal.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product

from minewire.core.rules.shapes import Cell
from minewire.gadgets.lattice import around
from minewire.gadgets.orient import symmetries
from minewire.gadgets.ports import heeded_cells
from minewire.gadgets.search.encoding.formula import FALSE, Formula, holds
from minewire.gadgets.search.encoding.numbers import noticing
from minewire.gadgets.search.encoding.unknowns import LINING, Unknowns
from minewire.gadgets.search.learning.faults import Telling

_Flips = Mapping[Cell, int]


class Lessons:
    """The faults that have been ruled out so far."""

    def __init__(self, formula: Formula, unknowns: Unknowns) -> None:
        self.formula, self.unknowns, self.goal = formula, unknowns, unknowns.goal
        self.bits, self.used, self.inner = unknowns.bits, unknowns.used, unknowns.inner
        self._box = heeded_cells(self.goal.tiling, self.goal.height, self.goal.width)
        self._forbidden: set[object] = set()
        self._flagged: dict[Cell, int] = {}
        # The literal that is false when the cell can be flipped that way in that row.
        self._steady = {
            cell: {
                -1: [formula.any_of([-bit, self._fixed(cell)]) for bit in bits],
                1: [formula.any_of([bit, -self.used[cell]]) for bit in bits],
            }
            for cell, bits in self.bits.items()
        }

    def _fixed(self, cell: Cell) -> int:
        """The literal for a flag that may be taken on trust."""
        if "self-evident" in self.goal.promises:
            return FALSE
        if cell in self.unknowns.paired:
            options = self.unknowns.paired[cell]
            return self.formula.any_of(there for role, there in options if role == LINING)
        return self._all_ones(cell)

    def _all_ones(self, cell: Cell) -> int:
        if cell not in self._flagged:
            self._flagged[cell] = -self.formula.any_of(-bit for bit in self.bits[cell])
        return self._flagged[cell]

    def forbid(self, flips: _Flips) -> None:
        """Wherever these flips would do harm, in any row or orientation, some clue must notice."""
        tiling, parts = self.goal.tiling, self.goal.tiling.parts
        for turn, sign in product(symmetries(tiling).values(), (1, -1)):
            turned = sorted((turn.cell(cell, parts), way * sign) for cell, way in flips.items())
            top, left = turned[0][0][0], turned[0][0][1] // parts * parts
            shape = tuple(((r - top, c - left), way) for (r, c), way in turned)
            if shape not in self._forbidden:
                self._forbidden.add(shape)
                self._forbid_everywhere(dict(shape))

    def _noticing(self, flips: _Flips) -> list[Cell]:
        """The other cells whose number the flips change."""
        return [cell for cell in noticing(self.goal.tiling, flips.items()) if cell not in flips]

    def _forbid_everywhere(self, shape: _Flips) -> None:
        parts, noticers, corner = self.goal.tiling.parts, self._noticing(shape), min(shape)
        for top, first in self.bits:
            left = first - corner[1]
            if left % parts == 0 and all((top + r, left + c) in self.bits for r, c in shape):
                near = [cell for r, c in noticers if (cell := (top + r, left + c)) in self._box]
                if all(cell in self.used for cell in near):
                    flips = {(top + r, left + c): way for (r, c), way in shape.items()}
                    self._forbid_here(flips, near)

    def _forbid_here(self, flips: _Flips, near: Sequence[Cell]) -> None:
        goal, paired, promises = self.goal, self.unknowns.paired, self.goal.promises
        clues = [-self.used[cell] for cell in near]
        steady = [self._steady[cell][way] for cell, way in flips.items()]
        always = not self.unknowns.lining.isdisjoint(flips) or (
            "balanced" in promises and sum(flips.values()) != 0
        )
        owners = [paired[cell] for cell in flips if cell in paired]
        for ports in [()] if always else product(*owners):
            moved = Counter(index for index, _ in ports if index >= 0)
            if len({port for port in ports if port[0] >= 0}) > len(moved):
                continue  # No port is in two places.
            elsewhere = [-there for _, there in set(ports)]
            torn = 1 in moved.values() or any(role == LINING for role, _ in ports)
            for row, values in enumerate(goal.relation):
                after = tuple(value ^ (i in moved) for i, value in enumerate(values))
                clause = [*clues, *elsewhere, *(literals[row] for literals in steady)]
                second = "parsimonious" in promises and not moved
                if always or torn or second or after not in goal.relation:
                    self.formula.add(clause)
                elif "silent" in promises and "parsimonious" not in promises:
                    for cell in near:
                        self.formula.add([*clause, self.bits[cell][row]])

    def forbid_telling(self, telling: Telling, true: set[int]) -> None:
        """These two layouts may not both exist while the cell and its neighbours are as now."""
        clause = [-self.used[telling.cell]]
        seen = [telling.cell, *around(self.goal.tiling, telling.cell)]
        for row, flips in telling.layouts:
            if flips:
                self.forbid(flips)
            clause += [self._steady[cell][way][row] for cell, way in flips.items()]
            clause += [-self.used[cell] for cell in self._noticing(flips) if cell in self._box]
            clause += _other_than(true, (self.bits[p][row] for p in seen if p in self.bits))
        self.formula.add(clause)

    def exclude(self, true: set[int]) -> None:
        """Rule out this one candidate."""
        literals = [there for places in self.unknowns.places for there in places.values()]
        literals += self.unknowns.negated
        for cell in self.inner:
            literals += [self.used[cell], *self.bits[cell]]
        self.formula.add(_other_than(true, literals))

    def exclude_look(self, true: set[int], cells: Iterable[Cell], unless: int) -> None:
        """Rule out the solutions in which `cells` look as in this one: clue, flag or covered."""
        marks = [m for p in cells if p in self.bits for m in (self.used[p], self._all_ones(p))]
        self.formula.add([unless, *_other_than(true, marks)])

    def forbid_pocket(self, pocket: Collection[Cell]) -> None:
        """Nowhere may clues in this shape be walled in by flags and covered cells."""
        tiling, (top, first) = self.goal.tiling, min(pocket)
        wall = {p for cell in pocket for p in around(tiling, cell)}.difference(pocket)
        for row, column in self.inner:
            down, right = row - top, column - first
            if right % tiling.parts == 0:
                inside, outside = (
                    [self.used.get((r + down, c + right), FALSE) for r, c in cells]
                    for cells in (pocket, wall)
                )
                self.formula.add([*inside, *(-used for used in outside)])


def _other_than(true: set[int], literals: Iterable[int]) -> list[int]:
    """The clause that some of `literals` differ from the solution `true`."""
    return [-literal if holds(literal, true) else literal for literal in literals]
