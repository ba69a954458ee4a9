"""Kernel: seam carving, by which a floorplan grows or shrinks by one period of its wire.

A seam is a jagged cut from one wall to the opposite one. Everything beyond it moves by one period,
so the wires that it crosses get one period longer or shorter and keep their phase. A seam never
parts a gadget's spine, and crosses a wire only at a right angle.

The same code serves both axes. A *line* is a row or a column that the seam crosses, a *place* is a
position along a line, and the seam has one *cut*, just before some place, in each line.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import Small, exported
from minewire.reduce.annealing import HUGE
from minewire.reduce.compact.kernels.floorplan import (
    FIRST_MARK,
    SPINE_COUNT,
    Floorplan,
    Instance,
    is_overlap,
    occupancy,
)
from minewire.reduce.compact.kernels.loader import FloorLoader
from minewire.reduce.compact.kernels.masters import SiteSet, connectors_fit
from minewire.reduce.sides import NORTH_SIDE, WEST_SIDE, is_sideways

# The marks that the search puts into the sites' words.
#: A spine, or a contact, joins the site to the same place in the line before.
_SPINE_FROM_LAST_LINE = FIRST_MARK
#: A footprint does so.
_FOOTPRINT_FROM_LAST_LINE = 2 * FIRST_MARK
#: One instance's spine joins it to the place before in its own line.
_SPINE_FROM_LAST_PLACE = 4 * FIRST_MARK
#: It holds a port with a violation that more room might mend.
_NEEDS_ROOM = 8 * FIRST_MARK
#: It is the first site of a period of plain wire that runs along the line; it is any site of one.
_PERIOD_START, _REMOVABLE = 16 * FIRST_MARK, 32 * FIRST_MARK

#: A seam pays a little to lengthen a wire, and more for each site where it runs through a
#: footprint.
_LENGTHENING_COST, _SHEARING_COST = 1, 16
#: What a closing seam pays for each site of footprint that it removes, as that makes an overlap.
SQUASHING_COST = 32
#: What an opening seam earns where it passes a violation. That outweighs many small costs.
VIOLATION_REWARD = 256


class SeamCarver:
    """Finds the cheapest seams by dynamic programming, and moves the instances beyond them.

    Call `begin`, then `find` for each strip of places, then `shift`.
    """

    floorplan: Floorplan
    loader: FloorLoader
    period: int
    #: 0 if the lines are columns and instances move down; 1 if they are rows and instances move
    #: right.
    axis: int
    first_line: int
    lines: int
    #: For each place of the strip in the present line: its word, and the cheapest seam to a cut
    #: there.
    words: list[Small]
    costs: list[Small]
    #: For each line and cut, the cut that its cheapest seam has in the line before.
    origins: list[Small]
    #: The seams found so far, one after another, each as its cut in every line.
    cuts: list[Small]
    seams: int

    @exported
    def __init__(self, loader: FloorLoader, period: int) -> None:
        self.floorplan, self.loader, self.period = loader.floorplan, loader, period
        self.words, self.costs, self.origins, self.cuts = [], [], [], []

    @exported
    def begin(self, axis: int, strips: int) -> tuple[int, int]:
        """Mark the floorplan for up to `strips` seams. Returns its first place and its last cut."""
        floorplan, overhang = self.floorplan, self.floorplan.shear(self.floorplan.height)
        self.axis, self.seams = axis, 0
        self.first_line = 0 if axis else -overhang
        self.lines = floorplan.height if axis else floorplan.width + overhang
        if strips * self.lines > len(self.cuts):
            self.cuts = [0] * (2 * strips * self.lines)
        for instance in floorplan.instances:
            if instance.is_laid:
                self._mark(instance)
        return -overhang * axis, floorplan.width if axis else floorplan.height

    def _mark(self, instance: Instance) -> None:
        floorplan, master = self.floorplan, instance.master
        first = floorplan.site(instance.row, instance.column)
        line_step = floorplan.stride if self.axis else 1
        place_step = 1 if self.axis else floorplan.stride
        runs_along_line = is_sideways(instance.ports[0].side) == self.axis
        if master.is_plain and runs_along_line and not master.is_placeholder():
            floorplan.sites[first + master.spine.offsets[0]] |= _PERIOD_START
            for offset in master.footprint.offsets:
                floorplan.sites[first + offset] |= _REMOVABLE
        self._mark_pairs(first, master.spine, line_step, _SPINE_FROM_LAST_LINE)
        self._mark_pairs(first, master.spine, place_step, _SPINE_FROM_LAST_PLACE)
        self._mark_pairs(first, master.footprint, line_step, _FOOTPRINT_FROM_LAST_LINE)
        has_violation = floorplan.has_violation(instance, 0)
        for index in range(instance.port_count):
            port = instance.ports[index]
            site = floorplan.site(port.row, port.column)
            if port.side == (NORTH_SIDE if self.axis else WEST_SIDE):
                floorplan.sites[site] |= _SPINE_FROM_LAST_LINE
            if (
                master.is_placeholder()
                or not connectors_fit(port.connector, port.mate.connector)
                or (has_violation and floorplan.has_violation(port.mate.instance, 0))
            ):
                floorplan.sites[site] |= _NEEDS_ROOM

    def _mark_pairs(self, first: int, sites: SiteSet, step: int, mark: int) -> None:
        """Mark the sites of a set that have another one `step` before. Offsets are sorted."""
        before = 0
        for offset in sites.offsets:
            while sites.offsets[before] < offset - step:
                before += 1
            if sites.offsets[before] == offset - step:
                self.floorplan.sites[first + offset] |= mark

    def _word(self, line: int, place: int) -> int:
        """A site's word. Beyond the walls there is nothing in a seam's way."""
        floorplan = self.floorplan
        row, column = line if self.axis else place, place if self.axis else line
        if 0 <= row < floorplan.height and 0 <= column + floorplan.shear(row) < floorplan.width:
            return floorplan.sites[floorplan.site(row, column)]
        return 0

    def _opening_cost(self, cut: int) -> int:
        """What it costs to open a gap at a cut in the present line. At violations it pays."""
        before, after = self.words[cut - 1], self.words[cut]
        if after & _SPINE_FROM_LAST_PLACE:
            return HUGE
        is_beside = (before | after) & _NEEDS_ROOM > 0 or is_overlap(before) or is_overlap(after)
        # A cut right through a contact with a violation is the likeliest to help.
        is_through = before & after & _NEEDS_ROOM > 0
        reward = VIOLATION_REWARD * (is_beside + 3 * is_through)
        return _LENGTHENING_COST * (before & SPINE_COUNT > 0 and after & SPINE_COUNT > 0) - reward

    def _closing_cost(self, cut: int) -> int:
        """What it costs to remove the period of sites before a cut in the present line."""
        cost, is_plain_wire = 0, self.words[cut - self.period] & _PERIOD_START
        for place in range(cut - self.period, cut):
            word = self.words[place]
            if word & SPINE_COUNT and not is_plain_wire:
                return HUGE
            cost += SQUASHING_COST * (occupancy(word) - (word & _REMOVABLE > 0))
        return cost

    @exported
    def find(self, start: int, end: int, opens: bool, limit: int) -> None:
        """Note the cheapest seam with cuts from `start` to `end`, if it costs up to `limit`."""
        size = end - start + 1
        if size > len(self.words):
            self.words, self.costs = [0] * (2 * size), [0] * (2 * size)
        if size * self.lines > len(self.origins):
            self.origins = [0] * (2 * size * self.lines)
        costs = self.costs
        for cut in range(size):
            costs[cut] = 0
        for line in range(self.lines):
            self._extend_seams(line, start, size, opens)
        best = size - 1
        for cut in range(size):
            best = cut if costs[cut] < costs[best] else best
        if costs[best] <= limit:
            for line in range(self.lines - 1, -1, -1):
                self.cuts[self.seams * self.lines + line] = start + best
                best = self.origins[line * size + best]
            self.seams += 1

    def _extend_seams(self, line: int, start: int, size: int, opens: bool) -> None:
        """Extend the cheapest seams by a line: let them slide either way, and then cut the line."""
        words, costs, first_origin = self.words, self.costs, line * size
        for cut in range(size):
            words[cut] = self._word(self.first_line + line, start + cut)
            self.origins[first_origin + cut] = cut
        for cut in range(1, size):
            self._slide(first_origin, cut - 1, cut, words[cut - 1])
        for cut in range(size - 2, -1, -1):
            self._slide(first_origin, cut + 1, cut, words[cut])
        first_cut = 1 if opens else self.period
        for cut in range(size):
            cost = HUGE
            if cut >= first_cut:
                cost = self._opening_cost(cut) if opens else self._closing_cost(cut)
            costs[cut] = HUGE if max(cost, costs[cut]) == HUGE else costs[cut] + cost

    def _slide(self, first_origin: int, source: int, cut: int, passed: int) -> None:
        """Let a seam slide between two lines to the next cut, past a word, if that is cheaper."""
        cost = self.costs[source] + _SHEARING_COST * (passed & _FOOTPRINT_FROM_LAST_LINE > 0)
        if cost < self.costs[cut] and not passed & _SPINE_FROM_LAST_LINE:
            self.costs[cut] = cost
            self.origins[first_origin + cut] = self.origins[first_origin + source]

    @exported
    def shift(self, step: int) -> int:
        """Move each instance by `step` for every seam before it, and return the number of seams.

        `FloorLoader.lay` must follow.
        """
        self.loader.take_up_plain_wire()
        for instance in self.loader.listed:
            # A port is on the spine, which no seam parts. So it tells the side of the whole.
            port, distance = instance.ports[0], 0
            line = (port.row if self.axis else port.column) - self.first_line
            line, place = min(max(line, 0), self.lines - 1), port.column if self.axis else port.row
            for seam in range(self.seams):
                if self.cuts[seam * self.lines + line] <= place:
                    distance += step
            instance.shift(0 if self.axis else distance, distance if self.axis else 0)
        return self.seams
