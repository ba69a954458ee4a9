"""Even spacing for the draft: crowded nodes take room from loose ones, and wires stay straight.

One axis is done at a time. Nodes that wires join across that axis form a *line*, and move as one.
Lines that can see each other push each other apart, the harder the larger their gadgets are.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minewire.core.kernels.loading import built
from minewire.reduce.compact.kernels.springs import Springs
from minewire.reduce.compact.library.cell_library import CellLibrary
from minewire.reduce.compact.step1_plan import Plan
from minewire.reduce.place.placer import Array
from minewire.reduce.sides import EAST_SIDE, SOUTH_SIDE

#: Placeholders stay so far apart, which leaves sites for a wire and its window.
LEAST_GAP = 3
#: The axes in their turns, and the steps of each turn. More of either gains nothing.
_AXES, _STEPS = (0, 1, 0), 150
#: A gadget pushes over this share of its breadth. Its corners are mostly free.
_PUSHING_BREADTH = 0.7
#: Two nodes on one wire push each other as hard as if they lay side by side for so many sites more.
_WIRE_PUSH = 16
#: For each axis, the side through which a wire goes on along it.
_ONWARD = SOUTH_SIDE, EAST_SIDE


class Spacer(NamedTuple):
    """A plan, with the radius of each node's gadget and the sites that its placeholder reaches."""

    plan: Plan
    library: CellLibrary
    radii: NDArray[np.float64]
    reaches: Array

    def spaced(self, middles: Array) -> Array:
        """Better sites for the nodes' middles, within the same walls as far as they fit."""
        shift, middles = self.library.row_shift, middles.copy()
        across = middles[:, 1] + shift * middles[:, 0]
        top, bottom = middles[:, 0].min(), middles[:, 0].max()
        left, right = across.min(), across.max()
        for axis in _AXES:
            rows, columns = middles.T
            bounds = np.full((2, len(rows)), [[top], [bottom]], np.float64)
            if axis:
                bounds = np.stack([left - shift * rows, right - shift * rows])
            elif shift:
                bounds = np.clip([(left - columns) / shift, (right - columns) / shift], top, bottom)
            middles[:, axis] = self._relaxed(middles, axis, bounds)
        return middles

    def _relaxed(self, middles: Array, axis: int, bounds: NDArray[np.float64]) -> Array:
        """New places for the nodes on one axis, each between its two `bounds`."""
        places, radii, links = middles[:, axis], self.radii, self.plan.links
        # In this order the nodes of a line are consecutive, and lines rise with their places.
        order = np.lexsort((middles[:, 1 - axis], places))
        starts = np.flatnonzero(np.r_[True, links[order[:-1], _ONWARD[1 - axis]] < 0])
        line_of = np.empty_like(order)
        line_of[order] = np.searchsorted(starts, np.arange(len(order)), side="right") - 1
        lowest = np.maximum.reduceat(bounds[0, order], starts)
        highest = np.minimum.reduceat(bounds[1, order], starts)
        old = places[order[starts]]

        breadths = np.maximum(1, np.round(_PUSHING_BREADTH * radii)).astype(np.int64)
        wire_radius = self.library.wire_pitch / 2
        lower, upper, needs = self._facing(middles, axis, line_of, breadths, radii, wire_radius)
        first = np.flatnonzero(links[:, _ONWARD[axis]] >= 0)
        second = links[first, _ONWARD[axis]]
        pairs = np.r_[lower, line_of[first]] * len(old) + np.r_[upper, line_of[second]]
        needs = np.r_[needs, radii[first] + radii[second]]
        weights = np.r_[np.ones(len(lower)), np.full(len(first), _WIRE_PUSH)]
        pairs, which = np.unique(pairs, return_inverse=True)
        # With the fourth power, springs under equal pressure are as long as their needs.
        strengths = np.bincount(which, weights * np.square(np.square(needs))).astype(np.int64)
        springs = built(Springs)(
            np.column_stack([old, lowest, highest]).tolist(),
            (pairs // len(old)).tolist(),
            (pairs % len(old)).tolist(),
            np.minimum(strengths, np.iinfo(np.int32).max).tolist(),
        )
        springs.relax(_STEPS)

        lower, upper, gaps = self._facing(middles, axis, line_of, self.reaches + 1, self.reaches, 0)
        gaps = np.minimum(gaps + LEAST_GAP, old[upper] - old[lower]).astype(np.int64)
        kept = np.unique(
            (lower * len(old) + upper) * (gaps.max(initial=0) + 1) + gaps, return_index=True
        )[1]
        springs.keep_apart(*(each[kept].tolist() for each in (lower, upper, gaps)))
        new: Array = np.floor(np.add(springs.places(), 0.5)).astype(np.int64)[line_of]
        return new

    def _facing(
        self,
        middles: Array,
        axis: int,
        line_of: Array,
        breadths: Array,
        radii: NDArray[np.float64] | Array,
        wire_radius: float,
    ) -> tuple[Array, Array, NDArray[np.float64]]:
        """For each site at which two lines face each other: those lines, and their two radii added.

        A node is seen from so many `breadths` to either side of its middle.
        """
        along = middles[:, 1 - axis]
        wired = np.flatnonzero(self.plan.links[:, _ONWARD[1 - axis]] >= 0)
        firsts = np.r_[along - breadths, along[wired]]
        lasts = np.r_[along + breadths, along[self.plan.links[wired, _ONWARD[1 - axis]]]]
        counts = lasts + 1 - firsts
        sites = np.repeat(lasts + 1 - np.cumsum(counts), counts) + np.arange(counts.sum())
        lines = np.repeat(np.r_[line_of, line_of[wired]], counts)
        sizes = np.repeat(np.r_[radii, np.full(len(wired), float(wire_radius))], counts)
        keys = sites * len(line_of) + lines
        order = np.argsort(keys)
        starts = np.flatnonzero(np.r_[True, np.diff(keys[order]) > 0])
        sizes = np.maximum.reduceat(sizes[order], starts)
        sites, lines = sites[order[starts]], lines[order[starts]]
        facing = np.flatnonzero(sites[1:] == sites[:-1])
        return lines[facing], lines[facing + 1], sizes[facing] + sizes[facing + 1]
