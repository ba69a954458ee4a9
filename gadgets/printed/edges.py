"""Whether a figure shows all of its gadget, so that only plain wire crosses its edge.

The clues at a cut are left out, and all others are read as if there were no mine outside. In a
figure that is cropped too tightly, either would give a relation that the gadget does not have.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.rules.cells import COVERED, Mask, is_clue
from minewire.core.rules.shapes import Cell
from minewire.formats.figures.cuts import along, around, heading, side_of
from minewire.formats.figures.figure import End, Figure
from minewire.gadgets.patch.model import Mines, Patch
from minewire.gadgets.patch.solver import PatchSolver

_WHERE = {"W": "on the left", "N": "at the top", "S": "at the bottom", "E": "on the right"}
#: The cells that are added all round a figure. No wire is followed so far beyond its cut.
_MARGIN = 12
#: The steps after which the covered cells and flags of a plain wire may repeat.
_PERIODS = (1, 2, 3)


class Edges:
    """The signs that a figure ends too soon. Each is given as a sentence, or else is None."""

    def __init__(self, figure: Figure, patch: Patch, deadline: Deadline) -> None:
        self.figure, self.tiling, self.patch, self.deadline = figure, figure.tiling, patch, deadline
        self.drawn = np.pad(figure.drawn, _MARGIN)
        # The cuts allow for a short wire that turns outside, but a plain wire runs straight on.
        ahead = {
            along(self.tiling, cell, end.step, steps)
            for end in figure.ends
            for cell in (end.cell, *self._flags_at(end))
            for steps in range(1, _MARGIN)
        }
        self.beyond = sorted(figure.beyond & (ahead | figure.board.left_out))
        #: The figure's cells with the margin, in which the wires go on as covered cells.
        self.cells = np.pad(patch.cells, _MARGIN)
        self.cells[self._mask(self.beyond)] = COVERED

    def odd_cut(self) -> str | None:
        """Something other than a wire, or a wire that is not yet plain, reaches the edge."""
        figure, place = self.figure, self.patch.place
        lines = {along(self.tiling, *end, k) for end in figure.ends for k in range(-1, 3)}
        for cell in (cell for cell in figure.unknowns if cell not in lines):
            if self._is_on_edge(cell):
                return self._too_soon(cell, f"the covered cell {place(cell)} is on no wire")
        for end in figure.ends:
            if not any(map(self._is_heeded_clue, around(self.tiling, end.cell))):
                return self._too_soon(end.cell, f"no clue is left for the cell {place(end.cell)}")
            if (flags := self._flags_at(end)) and not self._repeats(end, flags):
                cause = f"the wire is cut beside the flag at {place(flags[0])}, before it is plain"
                return self._too_soon(along(self.tiling, *end), cause)
        return None

    def _flags_at(self, end: End) -> list[Cell]:
        """The flags that are so near a cut that they must be a lining which goes on with the wire.

        Those behind a covered cell on the edge are not, as that is how a gadget's rim looks.
        """
        line = [along(self.tiling, *end, k) for k in range(3)]
        near = {p for cell in line for p in around(self.tiling, cell)}
        near.update(*(around(self.tiling, clue) for clue in near & self.figure.board.left_out))
        touching = () if self._is_on_edge(end.cell) else around(self.tiling, end.cell)
        flags = (cell for cell in self.figure.flags if cell in near)
        return [cell for cell in flags if self._is_on_edge(cell) or cell in touching]

    def _repeats(self, end: End, flags: Sequence[Cell]) -> bool:
        """Whether the last period of a wire, with its lining, repeats the one before it."""
        line = [along(self.tiling, *end, k) for k in range(-3, 3)]
        near = {p for cell in line for p in around(self.tiling, cell)}
        pattern = [*line, *(cell for cell in self.figure.flags if cell in near)]

        def code(cell: Cell, steps: int) -> int | None:
            return self._code(along(self.tiling, cell, end.step, steps))

        for period in _PERIODS:
            last = [p for p in pattern if code(p, 0) is not None and code(p, period) is None]
            if all(code(cell, 0) == code(cell, -period) for cell in (*last, *flags)):
                return True
        return False

    def unexplained_clue(self, layouts: Sequence[Mines]) -> str | None:
        """A clue at a cut is not met in some layout, however its wire goes on."""
        solver = self._solver(self._mask(self.figure.board.left_out), ())
        for mines in layouts:
            given = solver.literals(mines, self.patch.covered)
            if not solver.sat.solve([*given, *solver.clues.values()]):
                core = set(solver.sat.core())
                clue = min(cell for cell, literal in solver.clues.items() if literal in core)
                return self._too_soon(clue, f"a wire alone does not explain {self._named(clue)}")
        return None

    def unseen_mine(self) -> str | None:
        """The clues and letters also hold with a mine outside, next to a clue that is at no cut."""
        rule, at_cut = self.patch.rule, self._mask(self.figure.board.left_out)
        speaking = rule.speaking(self.cells) & self.drawn
        satisfied = is_clue(self.cells) & self.drawn & ~speaking
        possible = rule.sight.seen_from_any(speaking & ~at_cut) & is_clue(self.cells)
        possible &= self._mask(self.figure.outside) & ~rule.sight.seen_from_any(satisfied)
        outside = [(r - _MARGIN, c - _MARGIN) for r, c in np.argwhere(possible).tolist()]
        if not outside:
            return None
        solver = self._solver(self.drawn, outside)
        given = [*solver.clues.values(), solver.agreeing(self.patch.alike)]
        sides = {cell: self._side(cell) for cell in outside}
        # Mines on two sides at once could stand in for both cells of a pair in a mere wire.
        for side in dict.fromkeys(sides.values()):
            some = solver.any_of(solver.variable[p] for p in outside if sides[p] == side)
            no_other = [-solver.variable[p] for p in outside if sides[p] != side]
            if (mines := solver.find([*given, some, *no_other])) is not None:
                mine = min(mines.intersection(outside))
                clue = min(cell for cell in solver.clues if mine in around(self.tiling, cell))
                return self._too_soon(mine, f"{self._named(clue)} may count a mine outside")
        return None

    def unproved_flag(self, cell: Cell) -> str | None:
        """A flag that the clues do not force lies on the edge, so its proof may be cut off."""
        cause = f"no clue in it proves the flag at {self.patch.place(cell)}"
        return self._too_soon(cell, cause) if self._is_on_edge(cell) else None

    def _solver(self, heeded: Mask, outside: Collection[Cell]) -> PatchSolver:
        """The solver for these clues, where the wires go on and more cells outside are covered."""
        patch = replace(
            self.patch,
            cells=np.where(self._mask(outside), np.uint8(COVERED), self.cells),
            heeded=heeded,
            covered=(*self.patch.covered, *self.beyond, *outside),
            corner=(-_MARGIN, -_MARGIN),
        )
        return PatchSolver(patch, self.deadline, retractable=True)

    def _mask(self, cells: Collection[Cell]) -> Mask:
        mask = np.zeros_like(self.drawn)
        for row, column in cells:
            mask[row + _MARGIN, column + _MARGIN] = True
        return mask

    def _code(self, cell: Cell) -> int | None:
        index = cell[0] + _MARGIN, cell[1] + _MARGIN
        return int(self.cells[index]) if self.drawn[index] else None

    def _is_heeded_clue(self, cell: Cell) -> bool:
        code = self._code(cell)
        return code is not None and is_clue(code) and cell not in self.figure.board.left_out

    def _is_on_edge(self, cell: Cell) -> bool:
        return not self.figure.outside.isdisjoint(around(self.tiling, cell))

    def _side(self, cell: Cell) -> str:
        """The side of the figure on which a cell lies, just inside its edge or just outside."""
        outside = (other for other in around(self.tiling, cell) if self._code(other) is None)
        return side_of(sum((heading(self.tiling, cell, other) for other in outside), 0j))

    def _too_soon(self, cell: Cell, cause: str) -> str:
        return f"the figure ends too soon {_WHERE[self._side(cell)]}: {cause}"

    def _named(self, clue: Cell) -> str:
        return f"the {self.patch.cells[clue]} at {self.patch.place(clue)}"
