"""Placement: a slot for every part, so that nets are short.

Annealing alone leaves a large circuit folded over itself. So parts are paired into clusters again
and again, the coarsest netlist is annealed from the melt, and each finer one starts from the one
before, only warm.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import Mask
from minewire.core.kernels.loading import built
from minewire.core.progress import StageProgress
from minewire.core.sets import DisjointSets
from minewire.reduce.chance import HUGE, Chance
from minewire.reduce.place.anneal import Annealer
from minewire.reduce.place.connections import Connections

Array = NDArray[np.int64]

#: Netlists up to this many parts are annealed from the melt.
_COARSEST = 200
#: Nets with more pins than this say little about which parts belong together.
_WIDE_NET = 8
#: Nets with more pins than this get a new spanning tree only once for each temperature.
_HUGE_NET = 150
#: The share of the slots that hold a part.
_FILL = 0.9
#: Temperatures, in slots of wire. The first two are for the root of the grid's side: a melt, and
#: a start that keeps the coarser level's order. The third is the last.
_MELT, _WARM, _COLD = 0.6, 0.3, 0.2
#: Moves for each part between two rebuildings of the spanning trees.
_BATCH = 8
#: No cluster grows past this many times the mean size of its level's parts.
_LARGEST = 3
_MOVES_PER_CALL = 1 << 20


class Region(NamedTuple):
    """The shape to fill. Each row starts `lean` columns left of the one above."""

    lean: float
    #: The width for each unit of height.
    aspect: float = 1.0

    def mask(self, height: int, width: int) -> Mask:
        """The region with `height` rows of `width` places."""
        first = np.round(self.lean * np.arange(height)[::-1])[:, None]
        columns = np.arange(width + int(first.max()))
        inside: Mask = (first <= columns) & (columns < first + width)
        return inside

    def holding(self, places: float) -> Mask:
        """The region at a size that has at least that many places."""
        height = max(1, round(math.sqrt(places / self.aspect)))
        return self.mask(height, math.ceil(places / height))


class Placement(NamedTuple):
    """Where each part lies in the region, as (down, across) from 0 to 1."""

    points: NDArray[np.float64]
    #: The length of all nets, with the side of the room that one part has as the unit.
    length: float
    #: With the trees regrouped to suit the points.
    connections: Connections


def place(
    connections: Connections, region: Region, sweeps: int, chance: Chance, progress: StageProgress
) -> Placement:
    """Anneal with about `sweeps` moves for each part."""
    levels, clusters = [connections], []
    sizes = [1] * len(connections.sockets)
    while len(sizes) > _COARSEST:
        clusters.append(_pair_up(levels[-1], sizes, chance.fork()))
        sizes = np.bincount(clusters[-1], sizes).astype(np.int64).tolist()
        levels.append(_merge(levels[-1], clusters[-1]))
    scatter = chance.fork()
    points = np.reshape([scatter.below(HUGE) / HUGE for _ in range(2 * len(sizes))], (-1, 2))
    for depth, level in reversed(list(enumerate(levels))):
        melt = depth == len(clusters)
        if not melt:
            points = points[clusters[depth]]
        inside, wiring = region.holding(len(points) / _FILL), level.wiring()
        annealer = built(Annealer)(wiring, inside.tolist(), _deal(inside, points).tolist(), chance)
        for done in _cool(annealer, level, max(inside.shape), int(sweeps * 1.3**depth), melt):
            progress((len(levels) - 1 - depth + done) / len(levels))
        rows, columns = np.transpose(wiring.places())
        across = columns - inside.argmax(axis=1)[rows]
        points = np.stack([(rows + 0.5) / len(inside), (across + 0.5) / inside[0].sum()], axis=1)
    length = annealer.length() * math.sqrt(len(points) / inside.sum())
    return Placement(points, length, connections.traded(wiring))


def _cool(
    annealer: Annealer, level: Connections, side: int, sweeps: int, melt: bool
) -> Iterator[float]:
    """Anneal on a grid whose longer side is `side`, yielding the part done."""
    count = len(level.sockets)
    annealer.respan(0, HUGE)
    links = sum(level.weights[net] for net in level.net_of) - sum(level.weights)
    pull = links / count or 1.0
    hot, cold = pull * math.sqrt(side) * (_MELT if melt else _WARM), _COLD * pull
    reach = float(side if melt else 2)
    steps = max(2, min(100, sweeps // 3))
    batch = min(_BATCH * count, _MOVES_PER_CALL)
    batches = max(1, round(sweeps * count / steps / batch))
    for step in range(steps):
        temperature = hot * (cold / hot) ** (step / (steps - 1))
        moved = 0
        for done in range(batches):
            moved += annealer.move_parts(batch, temperature, round(reach))
            annealer.trade_pins(batch, temperature)
            annealer.respan(3, _HUGE_NET if done < batches - 1 else HUGE)
        yield step / steps
        reach = min(side, max(2.0, reach * (0.75 + moved / (batches * batch))))


def _pair_up(level: Connections, sizes: list[int], chance: Chance) -> list[int]:
    """A cluster for each part, so that about half as many remain. `sizes` are the parts' own.

    The strongest ties for their size join first, wherever they are, so that no part has to take a
    distant partner just because its neighbours have found others.
    """
    count, size = len(sizes), sizes.copy()
    ties: defaultdict[tuple[int, int], float] = defaultdict(float)
    for parts, weight in zip(_touched(level, list(range(count))), level.weights, strict=True):
        for index, part in enumerate(parts):
            for other in parts[max(0, index - _WIDE_NET) : index]:
                ties[other, part] += weight / (len(parts) - 1)
    ranked = sorted(
        ties, key=lambda pair: (-ties[pair] / (size[pair[0]] * size[pair[1]]), chance.below(HUGE))
    )
    sets, left, largest = DisjointSets(count), count, _LARGEST * sum(size) / count
    # Parts that nothing ties together come last, and are joined in the order of their numbers.
    for pair in chain(ranked, pairwise(range(count))):
        first, second = map(sets.leader, pair)
        if size[first] + size[second] <= largest and sets.join(first, second):
            size[first], left = size[first] + size[second], left - 1
            if left <= count / 2:
                break
    clusters: list[int] = np.unique(sets.leaders(), return_inverse=True)[1].tolist()
    return clusters


def _touched(level: Connections, cluster: list[int]) -> list[tuple[int, ...]]:
    """The clusters that each net touches."""
    return [tuple(sorted({cluster[part] for part, _ in ends})) for ends in level.ends()]


def _merge(level: Connections, cluster: list[int]) -> Connections:
    """The netlist of the clusters."""
    nets: Counter[tuple[int, ...]] = Counter()
    for parts, weight in zip(_touched(level, cluster), level.weights, strict=True):
        if len(parts) > 1:
            nets[parts] += weight
    sockets: list[list[int]] = [[] for _ in range(max(cluster) + 1)]
    net_of: list[int] = []
    for net, parts in enumerate(nets):
        for part in parts:
            sockets[part].append(len(net_of))
            net_of.append(net)
    return Connections(sockets, net_of, list(nets.values()), trees={}, readers={})


def _deal(inside: Mask, points: NDArray[np.float64]) -> Array:
    """A slot for each part: they are dealt evenly into the rows, in the order of their `points`."""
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
