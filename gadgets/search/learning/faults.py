"""The layouts by which a candidate breaks the promises asked of it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from minewire.core.deadline import Deadline
from minewire.core.rules.tiling import Cell
from minewire.gadgets.check.strays import OwnClues
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.lattice import around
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
        self.clues = clues = OwnClues(gadget, deadline)
        self.flags = clues.flags
        if "self-evident" not in promises:
            for v in self.flags.values():
                clues.sat.add([v])

    def faults(self) -> Iterator[Stray | Telling]:
        """Different small faults, at least one if there is any.

        The candidate's stated layouts are taken to keep the promises among themselves.
        """
        sat = self.clues.sat
        unstated = sat.variable()
        for literals in self.clues.stated:
            sat.add([-unstated, *(-literal for literal in literals)])
        wrong = [unstated] if "parsimonious" in self.promises else [unstated, self._misleading()]
        faithful = True
        while sat.solve(wrong):
            stray, broken = self._smallest(wrong)
            sat.add(broken)
            faithful = False
            yield stray
        if faithful and "parsimonious" not in self.promises:
            yield from self._further_layouts(unstated)

    def with_loose_flags_covered(self) -> Gadget:
        """The faultless candidate, with a flag only where the promises allow one."""
        if "parsimonious" in self.promises or "self-evident" not in self.promises:
            return self.gadget
        clues, covered = OwnClues(self.gadget, self.deadline), self.gadget.covered.copy()
        for cell in self.flags:
            if clues.sat.solve([-clues.variable[cell]]):
                covered[cell] = True
        return replace(self.gadget, covered=covered)

    def _misleading(self) -> int:
        """A literal for: a pair or a wire's flag is wrong, or the ports are in no row."""
        gadget, clues, sat = self.gadget, self.clues, self.clues.sat
        rows, columns = inner_cells(gadget.tiling, gadget.height, gadget.width)
        ways = [-v for (r, c), v in self.flags.items() if r not in rows or c not in columns]
        for port in gadget.ports:
            own, outer = (clues.variable[cell] for cell in gadget.pair(port))
            ways.append(alike := sat.variable())
            sat.add([-alike, own, -outer])
            sat.add([-alike, -own, outer])
        ways.append(outside := sat.variable())
        for row in gadget.own_rows:
            sat.add(
                [-outside, *(v if bit else -v for v, bit in zip(clues.outer, row, strict=True))]
            )
        misleading = sat.variable()
        sat.add([-misleading, *ways])
        return misleading

    def _further_layouts(self, unstated: int) -> Iterator[Stray | Telling]:
        """The first fault among the layouts that agree with a stated one at the ports."""
        balanced, silent = "balanced" in self.promises, "silent" in self.promises
        sat, shown = self.clues.sat, dict[Cell, tuple[int, Stray]]()
        for row in range(len(self.gadget.relation)):
            self._show(Stray(row, {}), shown)
        while (balanced or silent) and sat.solve([unstated]):
            stray, _ = self._smallest([unstated])
            if balanced and sum(stray.flips.values()) != 0:
                yield stray
                return
            if silent and (telling := self._show(stray, shown)):
                yield telling
                return
            mines = self._mines(stray)
            sat.add(-v if cell in mines else v for cell, v in self.clues.variable.items())

    def _mines(self, stray: Stray) -> set[Cell]:
        stated = zip(self.clues.variable, self.clues.stated[stray.row], strict=True)
        return {cell for cell, literal in stated if (literal > 0) != (cell in stray.flips)}

    def _show(self, layout: Stray, shown: dict[Cell, tuple[int, Stray]]) -> Telling | None:
        """Record the numbers under the box's covered cells, unless one differs from the record."""
        mines, (height, width) = self._mines(layout), self.gadget.covered.shape
        for cell in self.clues.variable:
            if cell not in mines and 0 <= cell[0] < height and 0 <= cell[1] < width:
                number = len(mines.intersection(around(self.gadget.tiling, cell)))
                usual, earlier = shown.setdefault(cell, (number, layout))
                if number != usual:
                    return Telling(cell, (earlier, layout))
        return None

    def _smallest(self, assume: Sequence[int]) -> tuple[Stray, set[int]]:
        """The solution just found, with as few flips as `assume` allows; and what they undo."""
        clues, sat, relation = self.clues, self.clues.sat, self.gadget.relation
        mines = sat.model()
        changes = [[lit for lit in row if (abs(lit) in mines) != (lit > 0)] for row in clues.stated]
        signals = clues.signals(mines)
        row = min(range(len(changes)), key=lambda r: (relation[r] != signals, len(changes[r])))
        ports = [v if v in mines else -v for v in clues.outer]
        broken = set(changes[row])
        while True:
            smaller = sat.variable()
            sat.add([-smaller, *broken])
            kept = [literal for literal in clues.stated[row] if literal not in broken]
            if not sat.solve([*assume, smaller, *ports, *kept]):
                break
            mines = sat.model()
            broken = {literal for literal in broken if (abs(literal) in mines) != (literal > 0)}
        signs = {abs(literal): -1 if literal > 0 else 1 for literal in broken}
        flips = {cell: signs[v] for cell, v in clues.variable.items() if v in signs}
        return Stray(row, flips), broken
