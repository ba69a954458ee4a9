"""Kernel: seams, along which a floor grows or shrinks by one period of its wire.

A seam runs from wall to wall. It has one *cut* in each *line* of sites that it crosses, and all
beyond the cut moves. It never parts a spine, and crosses a wire only at a right angle.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import exported
from minewire.reduce.chance import HUGE, Small
from minewire.reduce.compact.floor import MARK, SPINES, Body, Floor, crowd, is_overlap
from minewire.reduce.compact.forms import Patch, plugs_fit
from minewire.reduce.compact.ledger import Ledger

#: Marks. A site is joined to the same place of the line before by a spine, or by a footprint; to
#: the place before in its line by a spine. It needs room. It begins a period of plain wire that
#: runs along its line, or is any site of such wire.
_TIED, _GLUED, _SOLID = MARK, 2 * MARK, 4 * MARK
_TIGHT, _PERIOD, _SLACK = 8 * MARK, 16 * MARK, 32 * MARK
#: What a seam pays to part a wire, to slide through a footprint, and to close over a site of one.
_PARTING, _SHEARING, SQUASHING = 1, 16, 32
#: What it earns at a fault.
RELIEF = 256


class Carver:
    """Finds the best seams in bands of a floor, by dynamic programming, and moves the bodies."""

    floor: Floor
    ledger: Ledger
    period: int
    #: 0 if lines are columns and bodies move down; 1 if lines are rows.
    axis: int
    first_line: int
    lines: int
    #: For each place in the line in hand: its word, and the cheapest seam up to a cut there.
    words: list[Small]
    costs: list[Small]
    #: For each line and cut, the cut in the line before.
    origins: list[Small]
    #: The cuts of the seams so far, a run of `lines` for each.
    cuts: list[Small]
    seams: int

    @exported
    def __init__(self, ledger: Ledger, period: int) -> None:
        self.floor, self.ledger, self.period = ledger.floor, ledger, period
        self.words, self.costs, self.origins, self.cuts = [0] * 0, [0] * 0, [0] * 0, [0] * 0

    @exported
    def begin(self, axis: int, bands: int) -> tuple[int, int]:
        """Mark the floor for seams in so many bands, and return the range of its places."""
        floor, slanted = self.floor, self.floor.shear(self.floor.height)
        self.axis, self.seams = axis, 0
        self.first_line = 0 if axis else -slanted
        self.lines = floor.height if axis else floor.width + slanted
        if bands * self.lines > len(self.cuts):
            self.cuts = [0] * (2 * bands * self.lines)
        for body in floor.bodies:
            if body.is_laid:
                self._mark(body)
        return -slanted * axis, floor.width if axis else floor.height

    def _mark(self, body: Body) -> None:
        floor, form = self.floor, body.form
        first = floor.site(body.row, body.column)
        line, place = floor.stride if self.axis else 1, 1 if self.axis else floor.stride
        is_slack: bool = form.is_plain and body.joints[0].side & 1 == self.axis
        if is_slack and not form.is_sketch():
            floor.sites[first + form.spine.offsets[0]] |= _PERIOD
            for offset in form.footprint.offsets:
                floor.sites[first + offset] |= _SLACK
        self._mark_pairs(first, form.spine, line, _TIED)
        self._mark_pairs(first, form.spine, place, _SOLID)
        self._mark_pairs(first, form.footprint, line, _GLUED)
        is_faulty = floor.has_fault(body, 0)
        for port in range(body.ports):
            joint = body.joints[port]
            site = floor.site(joint.row, joint.column)
            if joint.side == (0 if self.axis else 3):
                floor.sites[site] |= _TIED
            is_misfit: bool = not plugs_fit(joint.plug, joint.mate.plug)
            if form.is_sketch() or is_misfit or (is_faulty and floor.has_fault(joint.mate.body, 0)):
                floor.sites[site] |= _TIGHT

    def _mark_pairs(self, first: int, patch: Patch, step: int, mark: int) -> None:
        """Mark the sites of a patch that have another a step before them. Offsets are sorted."""
        before = 0
        for offset in patch.offsets:
            while patch.offsets[before] < offset - step:
                before += 1
            if patch.offsets[before] == offset - step:
                self.floor.sites[first + offset] |= mark

    def _word(self, line: int, place: int) -> int:
        floor, row, column = self.floor, line if self.axis else place, place if self.axis else line
        if 0 <= row < floor.height and 0 <= column + floor.shear(row) < floor.width:
            return floor.sites[floor.site(row, column)]
        return 0

    def _opening(self, cut: int) -> int:
        """What it costs to open a gap before a place."""
        before, after = self.words[cut - 1], self.words[cut]
        if after & _SOLID:
            return HUGE
        is_tight: bool = (before | after) & _TIGHT > 0 or is_overlap(before) or is_overlap(after)
        relief = RELIEF * (int(is_tight) + 3 * int(before & after & _TIGHT > 0))
        return _PARTING * int(before & SPINES > 0 and after & SPINES > 0) - relief

    def _closing(self, cut: int) -> int:
        """The sites of footprint that are lost with the period before a place."""
        cost, is_wire = 0, self.words[cut - self.period] & _PERIOD
        for place in range(cut - self.period, cut):
            word = self.words[place]
            if word & SPINES and not is_wire:
                return HUGE
            cost += SQUASHING * (crowd(word) - int(word & _SLACK > 0))
        return cost

    @exported
    def find(self, start: int, end: int, opens: bool, limit: int) -> int:
        """Take the best seam between two places if it costs at most `limit`; return its cost."""
        size, first = end - start + 1, 1 if opens else self.period
        if size > len(self.words):
            self.words, self.costs = [0] * (2 * size), [0] * (2 * size)
        if size * self.lines > len(self.origins):
            self.origins = [0] * (2 * size * self.lines)
        words, costs, origins = self.words, self.costs, self.origins
        for cut in range(size):
            costs[cut] = 0
        for line in range(self.lines):
            row = line * size
            for cut in range(size):
                words[cut], origins[row + cut] = (
                    self._word(self.first_line + line, start + cut),
                    cut,
                )
            for cut in range(1, size):
                self._slide(row, cut - 1, cut, words[cut - 1])
            for cut in range(size - 2, -1, -1):
                self._slide(row, cut + 1, cut, words[cut])
            for cut in range(size):
                cost = HUGE if cut < first else self._opening(cut) if opens else self._closing(cut)
                costs[cut] = HUGE if max(cost, costs[cut]) == HUGE else costs[cut] + cost
        best = size - 1
        for cut in range(size):
            best = cut if costs[cut] < costs[best] else best
        cost = costs[best]
        if cost <= limit:
            for line in range(self.lines - 1, -1, -1):
                self.cuts[self.seams * self.lines + line] = start + best
                best = origins[line * size + best]
            self.seams += 1
        return cost

    def _slide(self, row: int, source: int, cut: int, passed: int) -> None:
        """Let a seam slide past one place between two lines, if that is cheaper."""
        cost = self.costs[source] + _SHEARING * int(passed & _GLUED > 0)
        if cost < self.costs[cut] and not passed & _TIED:
            self.costs[cut], self.origins[row + cut] = cost, self.origins[row + source]

    @exported
    def shift(self, step: int) -> int:
        """Move each body by `step` for every seam before it, and return the number of seams.

        The ledger must lay the floor again afterwards.
        """
        self.ledger.strip()
        for body in self.ledger.listed:
            joint, distance = body.joints[0], 0
            line = (joint.row if self.axis else joint.column) - self.first_line
            line = min(max(line, 0), self.lines - 1)
            for seam in range(self.seams):
                if self.cuts[seam * self.lines + line] <= (
                    joint.column if self.axis else joint.row
                ):
                    distance += step
            body.move(0 if self.axis else distance, distance if self.axis else 0)
        return self.seams
