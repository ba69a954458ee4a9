"""The unknowns of a tile: for each cell of its window, a bit for each row of its job.

A cell whose bits are all 0 is a clue, one with all 1 is a flag, and any other *varies*, and is
covered. Cells count from the tile's own first cell, so those in the rims above it and on its left
are negative.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from minewire.core.rules.cells import Mask
from minewire.core.rules.shapes import Cell
from minewire.gadgets.search.encoding.formula import FALSE, TRUE, Formula
from minewire.gadgets.tiles.jobs import ACROSS, DOWN, Job
from minewire.gadgets.tiles.tile import Target, TileSet

#: For each cell of a joint, whether it holds a mine when the signal is 0, and when it is 1.
Joint = Mapping[Cell, Sequence[int]]
#: In reading order, one row of a balanced tile is never more than so many mines ahead of another.
_MOST_LEAD = 3


@dataclass(frozen=True)
class Frame:
    """All that the tiles of a library have in common. Joints and links are those of W and N."""

    size: int
    background: Mask
    links: Mapping[str, Cell]
    #: In literals, so that a joint can be searched for too.
    joints: Mapping[str, Joint]

    @classmethod
    def of(cls, library: TileSet) -> "Frame":
        """The frame of a library that has its straight wires."""
        rim, joints = library.target.rim, {}
        for side, wire in ("W", ACROSS), ("N", DOWN):
            states = library.tiles[wire].states
            joints[side] = {
                (r, c): [TRUE if mine else FALSE for mine in states[:, r + rim, c + rim]]
                for r, c in strip(side, rim, range(rim, library.size - rim))
            }
        return cls(library.size, library.background, library.links, joints)

    def moved(self, cell: Cell, side: str) -> Cell:
        """Where a cell of the joint at W or N lies, for a port on this side."""
        return cell[0] + self.size * (side == "S"), cell[1] + self.size * (side == "E")

    def link(self, side: str) -> Cell:
        """The cell that shows the signal of the port on this side."""
        return self.moved(self.links[first_side(side)], side)

    @property
    def middle(self) -> Cell:
        """Where the lines of the ports cross."""
        return self.links["W"][0], self.links["N"][1]

    def distance(self, cell: Cell) -> int:
        """The most rows or columns between a cell and the middle."""
        return max(abs(cell[0] - self.middle[0]), abs(cell[1] - self.middle[1]))


def first_side(side: str) -> str:
    """Of this side and the opposite one, W or N."""
    return "W" if side in "WE" else "N"


def strip(side: str, rim: int, span: range) -> Iterator[Cell]:
    """The cells of both rims along a `span` of the side W or N."""
    depth = range(-rim, rim)
    return product(span, depth) if side == "W" else product(depth, span)


class TileCells:
    """The bits of every cell. Only the `free` ones are unknown, and the signs if they `may_negate`.

    A free cell that has a side depends on the signal of that side alone.
    """

    def __init__(
        self,
        formula: Formula,
        target: Target,
        frame: Frame,
        job: Job,
        free: Mapping[Cell, str | None],
        may_negate: bool = False,
        may_veil: bool = False,
    ) -> None:
        self.formula, self.target, self.frame, self.job = formula, target, frame, job
        self.rows = range(len(job.rows))
        self.own = list(product(range(frame.size), range(frame.size)))
        self.span = range(-target.rim, frame.size + target.rim)
        #: For each port, whether it carries the opposite of the job's signal.
        self.signs = {side: formula.sat.variable() if may_negate else FALSE for side in job.sides}
        self.bits = {
            (r, c): [TRUE if frame.background[r % 2, c % 2] else FALSE for _ in self.rows]
            for r, c in product(self.span, repeat=2)
        }
        for (r, c), side in free.items():
            cases = [row[job.sides.index(side)] for row in job.rows] if side else self.rows
            # The solver tries true first, and so the background.
            sign = self.bits[r, c][0]
            bits = {case: sign * formula.sat.variable() for case in dict.fromkeys(cases)}
            self.bits[r, c] = [bits[case] for case in cases]
        self.varies = {cell: self._differ(self.bits[cell]) for cell in self.bits}
        for port, side in enumerate(job.sides):
            self._join(side, [row[port] for row in job.rows])
        #: Whether a cell is safe in every row and yet covered, so that its number may change.
        self.veiled = {cell: -formula.sat.variable() for cell in free if may_veil}
        self.covered = dict(self.varies)
        for cell, is_veiled in self.veiled.items():
            self.covered[cell] = formula.any_of([self.varies[cell], is_veiled])
            for mine in self.bits[cell]:
                formula.add([-is_veiled, -mine])
        self.hidden = {c: formula.any_of([*self.bits[c], self.covered[c]]) for c in self.bits}

    def _differ(self, bits: Sequence[int]) -> int:
        any_of = self.formula.any_of
        return -any_of([-any_of(bits), -any_of(-bit for bit in bits)])

    def _join(self, side: str, signals: Sequence[int]) -> None:
        """Put the joint on a side. Either it or the side's sign is constant."""
        sign = self.signs[side]
        for cell, (low, high) in self.frame.joints[first_side(side)].items():
            if sign != FALSE and low != high:
                low, high = (sign, -sign) if high == TRUE else (-sign, sign)
            cell = self.frame.moved(cell, side)
            self.bits[cell] = [high if signal else low for signal in signals]
            self.varies[cell] = TRUE if low == -high else self._differ([low, high])

    def require_balance(self, cells: Sequence[Sequence[int]]) -> None:
        """These cells hold the same number of mines in every row."""
        formula, leads = self.formula, range(-_MOST_LEAD, _MOST_LEAD + 1)
        for row in self.rows[1:]:
            lead = {0: TRUE}
            for bits in cells:
                before, lead = lead, {ahead: formula.sat.variable() for ahead in leads}
                for (ahead, is_so), x, y in product(before.items(), (1, -1), (1, -1)):
                    after = lead.get(ahead + (x - y) // 2, FALSE)
                    formula.add([-is_so, -x * bits[0], -y * bits[row], after])
            for ahead in lead.keys() - {0}:
                formula.add([-lead[ahead]])

    def states(self, true: set[int]) -> Mask:
        """The mines of the window in each row, in a solution with these `true` variables."""
        literals = np.array(list(self.bits.values())).T.reshape(-1, len(self.span), len(self.span))
        mines: Mask = np.isin(np.abs(literals), list(true)) == (literals > 0)
        return mines
