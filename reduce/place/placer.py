"""Multilevel placement by simulated annealing: from connections to a point for every part.

Annealing alone leaves a large circuit folded over itself. So parts are joined into clusters, and
those into larger ones, until few are left. That coarsest netlist is annealed from a random start.
Each finer one starts from the result before, at a temperature that keeps its overall order.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minewire.core.kernels.loading import built
from minewire.core.progress import StageProgress
from minewire.core.rules.cells import Mask
from minewire.core.sets import DisjointSets
from minewire.reduce.annealing import HUGE, RandomStream
from minewire.reduce.place.anneal import PlacementAnnealer
from minewire.reduce.place.connections import Connections

Array = NDArray[np.int64]

#: Clustering stops at this many parts. So few can be annealed well from a random start.
_COARSEST = 200
#: On a net, a part has affinity with at most so many parts before it, which keeps this linear.
_WIDE_NET = 8
#: The share of the slots that hold a part. The empty ones give moves some freedom.
_UTILISATION = 0.9
#: Temperatures, in slots of wire for each link that a part has. The coarsest level starts at the
#: first and the others at the second, both times the square root of the grid's side.
_RANDOM_START_TEMPERATURE, _REFINING_TEMPERATURE = 0.6, 0.3
_FINAL_TEMPERATURE = 0.2
#: Each coarser level gets this share of the time. A move there takes as long as its part has pins.
_COARSE_SHARE = 0.8
#: Moves for each part between two rebuildings of the spanning trees.
_MOVES_PER_BATCH = 8
#: No cluster grows past this many times the mean size of its level's parts.
_LARGEST_CLUSTER = 3
#: The kernel returns after at most so many moves, so that Ctrl-C is noticed.
_MOVES_PER_CALL = 1 << 20


class Region(NamedTuple):
    """The shape that the layout should fill, at any size."""

    #: How many columns further left each row starts than the one above. On hexagons that is half
    #: a column, which makes the board a rectangle.
    row_shift: float
    #: The width for each unit of height.
    aspect: float = 1.0

    def mask(self, height: int, width: int) -> Mask:
        """The region with `height` rows of `width` places, as a mask over its bounding box."""
        first = np.round(self.row_shift * np.arange(height)[::-1])[:, None]
        columns = np.arange(width + int(first.max()))
        inside: Mask = (first <= columns) & (columns < first + width)
        return inside

    def holding(self, places: float) -> Mask:
        """The smallest mask of the region's shape that has at least so many places."""
        height = max(1, round(math.sqrt(places / self.aspect)))
        return self.mask(height, math.ceil(places / height))


class Placement(NamedTuple):
    """The result of the placer."""

    #: Where each part lies in the region, as (down, across) from 0 to 1.
    points: NDArray[np.float64]
    #: The length of all nets. Its unit is the mean distance between neighbouring parts.
    length: float
    #: The connections, with the trees of gates regrouped to suit the points.
    connections: Connections


def place(
    connections: Connections,
    region: Region,
    sweeps: int,
    random: RandomStream,
    progress: StageProgress,
) -> Placement:
    """A placement with short nets, found with about `sweeps` moves for each part."""
    levels, clusters = [connections], []
    sizes = [1] * len(connections.sockets)
    while len(sizes) > _COARSEST:
        clusters.append(_cluster(levels[-1], sizes, random.fork()))
        sizes = np.bincount(clusters[-1], sizes).astype(np.int64).tolist()
        levels.append(_coarsen(levels[-1], clusters[-1]))
    scatter = random.fork()
    points = np.reshape([scatter.below(HUGE) / HUGE for _ in range(2 * len(sizes))], (-1, 2))
    for depth, level in reversed(list(enumerate(levels))):
        is_coarsest = depth == len(clusters)
        if not is_coarsest:
            points = points[clusters[depth]]
        inside, wiring = region.holding(len(points) / _UTILISATION), level.wiring()
        annealer = built(PlacementAnnealer)(
            wiring, inside.tolist(), _assign_slots(inside, points).tolist(), random
        )
        more = _COARSE_SHARE**depth * len(connections.net_of) / max(1, len(level.net_of))
        level_sweeps = int(sweeps * min(more, _COARSE_SHARE**-depth))
        for done in _anneal(annealer, level, max(inside.shape), level_sweeps, is_coarsest):
            progress((len(levels) - 1 - depth + done) / len(levels))
        rows, columns = np.transpose(wiring.places())
        across = columns - inside.argmax(axis=1)[rows]
        points = np.stack([(rows + 0.5) / len(inside), (across + 0.5) / inside[0].sum()], axis=1)
    annealer.rebuild_trees(0)
    length = annealer.length() * math.sqrt(len(points) / inside.sum())
    return Placement(points, length, connections.as_in(wiring))


def _anneal(
    annealer: PlacementAnnealer, level: Connections, side: int, sweeps: int, is_coarsest: bool
) -> Iterator[float]:
    """Anneal one level on a grid whose longer side is `side`. Yields the share that is done."""
    count = len(level.sockets)
    annealer.rebuild_trees(0)
    links = sum(level.weights[net] for net in level.net_of) - sum(level.weights)
    links_per_part = links / count or 1.0
    hot, cold = (
        links_per_part
        * math.sqrt(side)
        * (_RANDOM_START_TEMPERATURE if is_coarsest else _REFINING_TEMPERATURE),
        _FINAL_TEMPERATURE * links_per_part,
    )
    move_range = float(side if is_coarsest else 2)
    steps = max(2, min(100, sweeps // 3))
    batch = min(_MOVES_PER_BATCH * count, _MOVES_PER_CALL)
    batches = max(1, round(sweeps * count / steps / batch))
    for step in range(steps):
        temperature = hot * (cold / hot) ** (step / (steps - 1))
        moved = 0
        for done in range(batches):
            moved += annealer.move_parts(batch, temperature, round(move_range))
            annealer.swap_operands(batch, temperature)
            annealer.rebuild_trees(step * batches + done)
        yield step / steps
        # The range settles where a quarter of the moves are accepted.
        move_range = min(side, max(2.0, move_range * (0.75 + moved / (batches * batch))))


def _cluster(level: Connections, sizes: list[int], random: RandomStream) -> list[int]:
    """A cluster for each part, such that about half as many clusters as parts remain.

    `sizes` says how many of the original parts each part stands for. The pairs with the highest
    affinity for their size are joined first, wherever they are. So no part has to take a distant
    partner just because its neighbours have found others.
    """
    count, size = len(sizes), sizes.copy()
    affinity: defaultdict[tuple[int, int], float] = defaultdict(float)
    for parts, weight in zip(
        _clusters_of_nets(level, list(range(count))), level.weights, strict=True
    ):
        for index, part in enumerate(parts):
            for other in parts[max(0, index - _WIDE_NET) : index]:
                affinity[other, part] += weight / (len(parts) - 1)
    ranked = sorted(
        affinity,
        key=lambda pair: (-affinity[pair] / (size[pair[0]] * size[pair[1]]), random.below(HUGE)),
    )
    sets, left, largest = DisjointSets(count), count, _LARGEST_CLUSTER * sum(size) / count
    # Parts without any affinity come last, and are joined in the order of their numbers.
    for pair in chain(ranked, pairwise(range(count))):
        first, second = map(sets.leader, pair)
        if size[first] + size[second] <= largest and sets.join(first, second):
            size[first], left = size[first] + size[second], left - 1
            if left <= count / 2:
                break
    clusters: list[int] = np.unique(sets.leaders(), return_inverse=True)[1].tolist()
    return clusters


def _clusters_of_nets(level: Connections, cluster: list[int]) -> list[tuple[int, ...]]:
    """For each net, the clusters that it touches."""
    return [tuple(sorted({cluster[part] for part, _ in ends})) for ends in level.ends()]


def _coarsen(level: Connections, cluster: list[int]) -> Connections:
    """The netlist whose parts are the clusters. Nets that join the same clusters become one."""
    nets: Counter[tuple[int, ...]] = Counter()
    for parts, weight in zip(_clusters_of_nets(level, cluster), level.weights, strict=True):
        if len(parts) > 1:
            nets[parts] += weight
    sockets: list[list[int]] = [[] for _ in range(max(cluster) + 1)]
    net_of: list[int] = []
    for net, parts in enumerate(nets):
        for part in parts:
            sockets[part].append(len(net_of))
            net_of.append(net)
    return Connections(sockets, net_of, list(nets.values()), trees={}, readers={})


def _assign_slots(inside: Mask, points: NDArray[np.float64]) -> Array:
    """A slot for each part. They fill the rows evenly, in the order of their `points`."""
    height, count = len(inside), len(points)
    rows, columns = np.empty(count, np.int64), np.empty(count, np.int64)
    # Parts of one cluster share a point; a shuffle keeps them from sorting by their numbers.
    jitter = np.arange(count, dtype=np.int64) * 2654435761 % (1 << 16)
    downward = np.lexsort((jitter, points[:, 0]))
    for row in range(height):
        parts = downward[row * count // height : (row + 1) * count // height]
        free = np.flatnonzero(inside[row])
        parts = parts[np.argsort(points[parts, 1], kind="stable")]
        rows[parts] = row
        columns[parts] = free[(2 * np.arange(len(parts)) + 1) * len(free) // (2 * len(parts) or 1)]
    return np.column_stack([rows, columns])
