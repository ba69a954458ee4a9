"""One attempt at a tile, or at a straight wire together with its joint."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.rules.cells import COVERED, FLAG, NUMBERLESS
from minewire.core.rules.shapes import Cell
from minewire.gadgets.search.encoding.formula import FALSE, TRUE, Formula, holds
from minewire.gadgets.tiles.jobs import ACROSS, DOWN, STEPS, Job
from minewire.gadgets.tiles.search.cells import Frame, TileCells, strip
from minewire.gadgets.tiles.search.clues import TileClues
from minewire.gadgets.tiles.search.deduction import Deduction
from minewire.gadgets.tiles.search.roots import Change, Roots
from minewire.gadgets.tiles.tile import Target, Tile

#: The conflicts of one step. A candidate takes at least one step.
_STEP = 500


class Attempt(NamedTuple):
    """Where a search looks, and how long. It counts steps, so that its result can be repeated."""

    #: Cells are free up to so far from the lines of the ports.
    spread: int
    #: So many roots may lie up to `core` from the middle. Only there do the signals meet.
    roots: int
    core: int
    steps: int
    #: Whether the tile may have the opposite signal at any port.
    may_negate: bool = False
    #: Only the cells in every such row and column are free, counted from the middle.
    stride: int = 1
    #: Whether a cell that is always safe may be covered, so that its number may change.
    may_veil: bool = False


class TileFinder:
    """Searches for the tiles of one target. What a search learns about roots helps the next."""

    def __init__(self, target: Target, deadline: Deadline) -> None:
        self.target, self.deadline = target, deadline
        self._lessons: list[Change] = []

    def tile(self, frame: Frame, job: Job, attempt: Attempt) -> Tile | None:
        """A tile for the job, if the attempt finds one."""
        free, formula = self._free_cells(frame, job, attempt), Formula(self.deadline)
        cells = TileCells(
            formula, self.target, frame, job, free, attempt.may_negate, attempt.may_veil
        )
        return self._solve(cells, free, attempt)

    def wire(self, frame: Frame, side: str, span: range, attempt: Attempt) -> Tile | None:
        """A straight wire from W or N, with any joint that lies within `span` of that side."""
        formula, job = Formula(self.deadline), ACROSS if side == "W" else DOWN
        fresh = formula.sat.variable
        joint = {
            cell: [fresh(), fresh()]
            for cell in strip(side, self.target.rim, span)
            if _is_on_grid(cell, frame, attempt)
        }
        joint[frame.links[side]] = [FALSE, TRUE]
        free = self._free_cells(frame, job, attempt)
        cells = TileCells(formula, self.target, replace(frame, joints={side: joint}), job, free)
        if "balanced" in self.target.promises:
            cells.require_balance(list(joint.values()))
        # A pin may have to show the signal or its opposite, so the wire has a cell for each.
        for way in 1, -1:
            bits = (cells.bits[cell] for cell in cells.own)
            formula.add(-formula.any_of([way * low, -way * high]) for low, high in bits)
        return self._solve(cells, free, attempt)

    def _free_cells(self, frame: Frame, job: Job, attempt: Attempt) -> dict[Cell, str | None]:
        """The cells in the core, and those along the line of a port with that port's side."""
        free: dict[Cell, str | None] = {}
        inside = range(self.target.rim, frame.size - self.target.rim)
        for cell in product(inside, inside):
            down, right = cell[0] - frame.middle[0], cell[1] - frame.middle[1]
            # For each side, how far the cell lies towards it, and how far beside its line.
            ways = {
                s: (down * i + right * j, abs(down * j + right * i)) for s, (i, j) in STEPS.items()
            }
            near = [s for s in job.sides if max(-ways[s][0], ways[s][1]) <= attempt.spread]
            if near and _is_on_grid(cell, frame, attempt):
                is_core = frame.distance(cell) <= attempt.core
                free[cell] = None if is_core else max(near, key=ways.__getitem__)
        return free

    def _solve(
        self, cells: TileCells, free: Mapping[Cell, str | None], attempt: Attempt
    ) -> Tile | None:
        if "balanced" in self.target.promises:
            cells.require_balance([cells.bits[cell] for cell in free])
        clues, core = TileClues(cells), [cell for cell, side in free.items() if side is None]
        # One root has just two values, and no root has one.
        is_plain = len(cells.rows) < 3
        deduction = Deduction(clues, core, len(cells.rows) - 1 if is_plain else attempt.roots)
        roots, faults, sat = (
            None if is_plain else Roots(deduction),
            [*self._lessons],
            cells.formula.sat,
        )
        for _ in range(attempt.steps):
            while roots and faults:
                roots.forbid(faults.pop())
            if (answer := sat.attempt([], _STEP)) is False:
                break
            if answer:
                true = sat.model()
                if not (roots and (faults := roots.faults(true))):
                    return _tile(clues, true)
                self._lessons += faults
        return None


def _is_on_grid(cell: Cell, frame: Frame, attempt: Attempt) -> bool:
    return not any((a - b) % attempt.stride for a, b in zip(cell, frame.middle, strict=True))


def _tile(clues: TileClues, true: set[int]) -> Tile:
    cells, rim = clues.cells, clues.cells.target.rim
    states = cells.states(true)
    codes = np.where(states[0], FLAG, NUMBERLESS).astype(np.uint8)
    for (r, c), is_covered in cells.covered.items():
        if holds(is_covered, true):
            codes[r + rim, c + rim] = COVERED
        elif (r, c) in clues.sight and not states[0, r + rim, c + rim]:
            numbers = clues.numbers[r, c].items()
            codes[r + rim, c + rim] = next(n for n, shows in numbers if holds(shows, true))
    flips = [holds(sign, true) for sign in cells.signs.values()]
    rows = [tuple(map(int, np.logical_xor(row, flips))) for row in cells.job.rows]
    order = sorted(cells.rows, key=rows.__getitem__)
    return Tile(Job(cells.job.sides, tuple(sorted(rows))), codes, states[order])
