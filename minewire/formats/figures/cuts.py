"""Where a figure cuts its wires, and which cells cannot be read because of that.

A wire is cut where a covered cell lies on the edge, or where it runs straight at the edge and the
clues there count a mine that only its going on explains. Letters play no part.
"""

import cmath
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, FLAG, Cells, Mask, is_clue
from minewire.core.rules.definitions import MAX_REACH
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.formats.figures.figure import End

#: How many sites of a wire are looked at, on either side of a cut.
_SIGHT = 3


class Cuts(NamedTuple):
    """The ends of a figure's wires, where these may go on, and the cells that are left out."""

    ends: tuple[End, ...]
    beyond: frozenset[Cell]
    left_out: frozenset[Cell]
    #: The cells that touch the figure from outside.
    outside: frozenset[Cell]


def along(tiling: Tiling, cell: Cell, step: Cell, times: int = 1) -> Cell:
    """The cell that is so many steps of sites further on."""
    row = cell[0] + times * step[0]
    return row, cell[1] + times * step[1] * tiling.parts + tiling.shear(row) - tiling.shear(cell[0])


def around(tiling: Tiling, cell: Cell) -> list[Cell]:
    """The neighbours of a cell, on the board or off it."""
    return [(cell[0] + i, cell[1] + j) for i, j in tiling.offsets(*cell)]


def heading(tiling: Tiling, start: Cell, end: Cell) -> complex:
    """The way from one cell to another in a drawing, as x + iy."""
    return _centre(tiling, end) - _centre(tiling, start)


@lru_cache(maxsize=1 << 14)
def _centre(tiling: Tiling, cell: Cell) -> complex:
    return complex(*tiling.centre(*cell))


def side_of(way: complex) -> str:
    """The side of a figure towards which a heading points: "N", "E", "S" or "W"."""
    return "ESWN"[round(cmath.phase(way) / (cmath.pi / 2)) % 4]


def wire_steps(tiling: Tiling) -> list[Cell]:
    """The steps in sites along which a wire can run from a cell to its neighbour."""
    steps = [(i, j) for i, j in product((-1, 0, 1), repeat=2)]
    return [step for step in steps if along(tiling, (0, 0), step) in around(tiling, (0, 0))]


def find_cuts(tiling: Tiling, cells: Cells, drawn: Mask) -> Cuts:
    """The cuts of a figure."""
    sheet = _Sheet(tiling, cells, drawn)
    if not sheet.steps or not set(tiling.steps) <= set(tiling.shape.touching(1)):
        raise InputError(
            f"on {tiling.name} a figure does not show where its wires are cut, as they do not"
            " run from one cell to the next; write a gadget file, which states its ports"
        )
    ends, beyond = [], set[Cell]()
    for end, ways in [*sheet.open_ends(), *sheet.gap_ends()]:
        ends.append(end)
        beyond.update(*(sheet.going_on(End(end.cell, step)) for step in ways))
    clues = {p for cell in beyond for p in around(tiling, cell) if sheet.is_clue(p)}
    # A wire's last cell is as good as outside if no other clue sees it.
    loose = set()
    for index, (cell, step) in enumerate(ends):
        before = [p for p in around(tiling, cell) if p in sheet.covered]
        if before and all(p in clues for p in around(tiling, cell) if sheet.is_clue(p)):
            loose.add(cell)
            behind = along(tiling, cell, step, -1)
            ends[index] = End(behind if behind in before else before[0], step)
    padded = np.pad(drawn, MAX_REACH)
    ring = np.argwhere(tiling.stencil.seen_from_any(padded) & ~padded) - MAX_REACH
    outside = frozenset((row, column) for row, column in ring.tolist())
    return Cuts(tuple(ends), frozenset(beyond | loose), frozenset(clues | loose), outside)


class _Sheet:
    def __init__(self, tiling: Tiling, cells: Cells, drawn: Mask) -> None:
        self.tiling = tiling
        self.codes = {(r, c): int(cells[r, c]) for r, c in np.argwhere(drawn).tolist()}
        self.covered = {cell for cell, code in self.codes.items() if code == COVERED}
        self.flags = {cell for cell, code in self.codes.items() if code == FLAG}
        self.steps = wire_steps(tiling)

    def is_clue(self, cell: Cell) -> bool:
        return is_clue(self.codes.get(cell, COVERED))

    def _outside(self, cell: Cell) -> set[Cell]:
        return {p for p in around(self.tiling, cell) if p not in self.codes}

    def _run(self, cell: Cell, step: Cell) -> int:
        """How many of the sites straight behind a cell are covered."""
        behind = (along(self.tiling, cell, step, -k) for k in range(1, _SIGHT + 1))
        return sum(p in self.covered for p in behind)

    def _outwardness(self, cell: Cell, step: Cell) -> float:
        way = heading(self.tiling, cell, along(self.tiling, cell, step))
        out = sum((heading(self.tiling, cell, p) for p in sorted(self._outside(cell))), 0j)
        return round((out / way).real * abs(way), 6)

    def open_ends(self) -> Iterator[tuple[End, list[Cell]]]:
        """The wires with a covered cell on the edge, each with the ways in which it may go on."""
        edge = {cell for cell in self.covered if self._outside(cell)}
        passed = {
            cell
            for cell, step in product(edge, self.steps)
            if along(self.tiling, cell, step) in edge
            and along(self.tiling, cell, step, -1) in self.covered
        }
        exits = [
            End(cell, step)
            for cell, step in product(sorted(edge - passed), self.steps)
            if along(self.tiling, cell, step) not in self.codes
        ]
        exits.sort(key=lambda end: (-max(1, self._run(*end)), -self._outwardness(*end)))
        while exits:
            best = exits[0]
            is_straight = self._run(*best) > 1
            yield best, [best.step] if is_straight else [s for c, s in exits if c == best.cell]
            touching = {best.cell, *around(self.tiling, best.cell)}
            exits = [
                end
                for end in exits
                if end.cell not in touching
                or self._outside(end.cell).isdisjoint(self._outside(best.cell))
            ]

    def gap_ends(self) -> Iterator[tuple[End, list[Cell]]]:
        """The wires that are cut at a clue between their covered cells."""
        for cell in sorted(cell for cell in self.covered if not self._outside(cell)):
            step = max(self.steps, key=partial(self._gap_witnesses, cell))
            if self._gap_witnesses(cell, step):
                yield End(cell, step), [step]

    def _gap_witnesses(self, cell: Cell, step: Cell) -> int:
        """How many clues, if most, see a mine either in `cell` or two steps on, outside."""
        gap, next_one = (along(self.tiling, cell, step, k) for k in (1, 2))
        if not self.is_clue(gap) or next_one in self.codes:
            return 0
        between = set(around(self.tiling, cell)) & set(around(self.tiling, next_one))
        votes = [
            near & self.covered == {cell} and self.codes[clue] > len(near & self.flags)
            for clue in filter(self.is_clue, between)
            for near in [set(around(self.tiling, clue))]
        ]
        # A wire without gaps that stops at a single clue is forced there, not cut.
        behind = sum(along(self.tiling, cell, step, -k) in self.covered for k in (1, 2))
        is_wire = behind == 1 or (behind == 2 and len(votes) > 2)
        return sum(votes) if is_wire and 2 * sum(votes) > len(votes) else 0

    def going_on(self, end: End) -> set[Cell]:
        """The cells outside that a wire's line, and the flags that line it, would take next."""
        tiling, (cell, step) = self.tiling, end
        lining = {
            flag
            for k in range(-_SIGHT, _SIGHT + 1)
            for flag in self.flags.intersection(around(tiling, along(tiling, cell, step, k)))
            for period in (1, 2)
            if along(tiling, flag, step, period) not in self.codes
            and (period == 1 or along(tiling, flag, step, -period) in self.flags)
        }
        ahead = (along(tiling, p, step, k) for p in {cell, *lining} for k in range(1, _SIGHT + 1))
        return {p for p in ahead if p not in self.codes}
