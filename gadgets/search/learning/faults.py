"""The layouts by which a candidate breaks a promise, each as few changes to a stated layout.

The promises are those of any patch. The search needs more than a verdict, since the fewer cells a
fault changes, the more candidates its lesson rules out.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from minewire.core.deadline import Deadline
from minewire.core.rules.shapes import Cell
from minewire.gadgets.check.patch import gadget_patch
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.patch.model import Mines, row_of
from minewire.gadgets.patch.promises import Faithful, loose_flags, not_balanced, not_silent
from minewire.gadgets.patch.solver import PatchSolver
from minewire.gadgets.ports import inner_cells


class Stray(NamedTuple):
    """A layout, as changes to the one that the candidate states for `row`."""

    row: int
    #: +1 where a mine appears, -1 where one vanishes.
    flips: Mapping[Cell, int]


class Telling(NamedTuple):
    """A cell that is safe in two layouts, and shows different numbers in them."""

    cell: Cell
    layouts: tuple[Stray, Stray]


class Examiner:
    """Looks for the layouts that a candidate does not state, and judges them."""

    def __init__(self, gadget: Gadget, promises: Collection[str], deadline: Deadline) -> None:
        self.gadget, self.promises, self.deadline = gadget, promises, deadline
        self.flagged = gadget_patch(gadget)
        # Where flags must be self-evident, a layout without one is judged like any other.
        is_erased = "self-evident" in promises
        self.patch = self.flagged.with_flags_erased() if is_erased else self.flagged
        self.solver = PatchSolver(self.patch, deadline)

    def faults(self) -> Iterator[Stray | Telling]:
        """Different small faults, at least one if the stated layouts are not all that is wrong."""
        unstated = self.solver.other_than(self.patch.stated)
        wrong = [unstated] if "parsimonious" in self.promises else [unstated, self._unfaithful()]
        is_faithful = True
        while (mines := self.solver.find(wrong)) is not None:
            stray = self._shrunk(mines, wrong)
            self.solver.sat.add(self.solver.literals(self.patch.stated[stray.row], stray.flips))
            is_faithful = False
            yield stray
        if is_faithful and "parsimonious" not in self.promises:
            yield from self._fault_among_further_layouts(unstated)

    def has_unequal_totals(self) -> bool:
        """Whether it should be balanced, and even its stated layouts are not."""
        return "balanced" in self.promises and bool(not_balanced(self.patch, self.patch.stated))

    def with_loose_flags_covered(self) -> Gadget:
        """The faultless candidate, with a flag only where the promises allow one."""
        if "parsimonious" in self.promises or "self-evident" not in self.promises:
            return self.gadget
        covered = self.gadget.covered.copy()
        for cell in loose_flags(self.flagged, self.deadline):
            covered[cell] = True
        return replace(self.gadget, covered=covered)

    def _unfaithful(self) -> int:
        """The literal for a layout that is not faithful, or that lacks a flag of a port's wire."""
        gadget, faithful = self.gadget, Faithful(self.patch, self.solver)
        rows, columns = inner_cells(gadget.tiling, gadget.height, gadget.width)
        erased = (cell for cell in self.flagged.flags if cell in self.solver.variable)
        lining = [(r, c) for r, c in erased if r not in rows or c not in columns]
        missing = [-self.solver.variable[cell] for cell in lining]
        return self.solver.any_of([*missing, faithful.lying, faithful.off_table])

    def _fault_among_further_layouts(self, unstated: int) -> Iterator[Stray | Telling]:
        """The first fault among the layouts that agree with a stated one at the ports."""
        patch, solver = self.patch, self.solver
        balanced, silent = "balanced" in self.promises, "silent" in self.promises
        strays = {mines: Stray(row, {}) for row, mines in enumerate(patch.stated)}
        unbalanced: list[Stray] = []

        def further_layouts() -> Iterator[Mines]:
            """One after another, up to the first that is not balanced."""
            while (found := solver.find([unstated])) is not None:
                stray = self._shrunk(found, [unstated])
                stated = patch.stated[stray.row]
                mines = stated.symmetric_difference(stray.flips)
                if balanced and not_balanced(patch, [stated, mines]):
                    unbalanced.append(stray)
                    return
                strays[mines] = stray
                yield mines
                solver.sat.add(-literal for literal in solver.literals(mines))

        if silent and (breach := not_silent(patch, chain(patch.stated, further_layouts()))):
            assert breach.cell is not None
            earlier, later = breach.layouts
            yield Telling(breach.cell, (strays[earlier], strays[later]))
        elif balanced and not silent:
            list(further_layouts())
        yield from unbalanced

    def _shrunk(self, mines: Mines, assume: Sequence[int]) -> Stray:
        """A layout like `mines` at the ports, as near to a stated one as `assume` allows."""
        patch, solver, relation = self.patch, self.solver, self.gadget.relation
        values = row_of(patch.ports, mines)
        row = min(
            range(len(relation)),
            key=lambda r: (relation[r] != values, len(mines ^ patch.stated[r])),
        )
        stated = patch.stated[row]
        fixed = [*assume, *solver.literals(mines, (port.cell for port in patch.ports))]
        nearer: Mines | None = mines
        while nearer is not None:
            flipped = nearer ^ stated
            one_undone = solver.any_of(solver.literals(stated, sorted(flipped)))
            kept = solver.literals(stated, (cell for cell in patch.covered if cell not in flipped))
            nearer = solver.find([*fixed, one_undone, *kept])
        return Stray(row, {cell: -1 if cell in stated else 1 for cell in sorted(flipped)})
