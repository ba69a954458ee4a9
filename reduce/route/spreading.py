"""Spreading over the router's grid: parts onto tiles of their own, and areas over their region."""

import numpy as np
from numpy.typing import NDArray

from minewire.core.rules.cells import Mask
from minewire.reduce.place.placer import Array

Floats = NDArray[np.float64]


def mean_nearby(areas: Array, inside: Mask, radius: int) -> Floats:
    """For each tile, the mean area of the tiles round it. Those nearer count more."""
    sums = np.stack([areas, inside]).astype(np.float64)
    for axis in 1, 2, 1, 2:
        totals, places = np.cumsum(sums, axis), np.arange(sums.shape[axis])
        last, first = np.minimum(places + radius, places[-1]), np.maximum(places - radius, 0)
        sums = totals.take(last, axis) - totals.take(first, axis) + sums.take(first, axis)
    mean: Floats = sums[0] / np.maximum(sums[1], 1)
    return mean


def on_tiles(points: Floats, inside: Mask) -> Array:
    """A tile of its own for each point from 0 to 1: the one under it, or a free one nearby."""
    places = (points * (len(inside), inside[0].sum())).astype(np.int64)
    places[:, 1] += inside.argmax(axis=1)[places[:, 0]]
    first = np.unique(places[:, 0] * inside.shape[1] + places[:, 1], return_index=True)[1]
    is_free = inside.copy()
    is_free[*places.T] = False
    for part in np.setdiff1d(np.arange(len(places)), first):
        reach, free = 0, np.empty((0, 2), np.int64)
        while not len(free):
            reach = 2 * reach + 1
            (top, left), (bottom, right) = np.maximum(places[part] - reach, 0), places[part] + reach
            free = np.argwhere(is_free[top : bottom + 1, left : right + 1]) + np.array([top, left])
        places[part] = free[np.abs(free - places[part]).sum(axis=1).argmin()]
        is_free[*places[part]] = False
    return places
