"""Routing by negotiated congestion: from a placement to a drawing in which every tile is legal.

1. All nets are routed on a grid that is a little too small, and may share tiles.
2. Annealing moves wires and parts while the price of congestion rises. Tiles that stay congested
   gather a history cost, so the nets that have another way take it. Regions that are fuller than
   others gather a rent, which moves parts into the corners.
3. Legalisation works on the last congested tiles, and adds rows and columns where it must.
4. A last, cold annealing shortens the wires and allows no congestion.
"""

import math

import numpy as np

from minewire.core.kernels.loading import built
from minewire.core.progress import StageProgress
from minewire.reduce.annealing import RandomStream, geometric
from minewire.reduce.place.placer import Array, Placement, Region
from minewire.reduce.route.anneal import RouteAnnealer
from minewire.reduce.route.costs import Costs
from minewire.reduce.route.drawing import Drawing, channel_drawing
from minewire.reduce.route.grid import FORBIDDEN, RoutingGrid
from minewire.reduce.route.spreading import mean_nearby, on_tiles
from minewire.reduce.sides import DOWN
from minewire.reduce.stamp import refuse_past_limit

#: On the first grid, parts lie about as many tiles apart as the placement has net length for each
#: part. The second figure is the least distance, which leaves about half of the tiles to wires.
_SPACING_PER_LENGTH, _LEAST_SPACING = 0.92, 1.37
#: A long grid gets up to so many times the tiles, since lines that are added later spoil its shape.
_MOST_ROOM_FOR_SHAPE = 1.75
#: Schedules, from the first round of annealing to the last. The temperature is in tiles of straight
#: wire, and the price of congestion in tiles with a crossing.
_TEMPERATURE, _CONGESTION_PRICE = (2.5, 0.3), (1.0, 3.0)
#: The congested tiles for each part that annealing is trusted to resolve without a larger grid.
_TOLERATED_CONGESTION = (0.3, 0.01)
#: Each round adds this to the history of a congested tile, and leaves others 240 / 256 of theirs.
_HISTORY_RISE, _HISTORY_KEPT = 2, 240
#: Rents follow the mean area up to so many tiles away. Over all rounds, each unit of area above the
#: average raises a rent by the second figure. Higher rates only lengthen the wires.
_RENT_RADIUS, _RENT_RATE = 2, 70
#: The percentage of annealing moves that are made at congested tiles.
_FOCUS = 30
#: The last annealing gets this share of the work again, at this temperature.
_POLISH_SHARE, _POLISH_TEMPERATURE = 0.25, 0.4
#: How often legalisation may enlarge the grid, before the router falls back on `channel_drawing`.
_MOST_GROWTH = 200
#: The kernel returns after about this much work, so that Ctrl-C is noticed.
_WORK_PER_CALL = 1 << 22
#: No large board comes out with fewer cells for each tile, so a grid can be refused early.
_CELLS_PER_TILE = 16


class Router:
    """Holds one drawing at a time in the kernels' records, where it can be improved."""

    def __init__(self, costs: Costs, random: RandomStream) -> None:
        self.costs, self._random, self._rents = costs, random, np.zeros((1, 1), np.int64)

    def load(self, drawing: Drawing) -> None:
        """Work on this drawing from now on. Its tiles start without history."""
        refuse_past_limit(int(drawing.inside.sum()) * _CELLS_PER_TILE)
        vars(self).pop("_annealer", None)  # Free the old grid before the new one is made.
        self.inside, self.connections = drawing.inside, drawing.connections
        self._wiring, costs = drawing.connections.wiring(), self.costs
        grid = built(RoutingGrid)(self.inside.tolist(), list(costs.shapes), costs.crossing)
        grid.set_areas(*costs.areas)
        self._annealer = built(RouteAnnealer)(grid, self._wiring, self._random)
        for number, (row, column) in enumerate(drawing.parts.tolist()):
            self._annealer.put_part(number, row, column)
        # All wires at once, as Python's lists, would take much memory.
        for batch in np.array_split(drawing.wires, len(self.inside)):
            for wire in batch.tolist():
                self._annealer.put_wire(*wire)
        # The rents are stretched with the grid.
        lines = (
            np.arange(new) * old // new
            for new, old in zip(self.inside.shape, self._rents.shape, strict=True)
        )
        self._set_rents(self._rents[np.ix_(*lines)])

    def adjust_rents(self, rate: float) -> None:
        """Raise the rent where the grid is fuller than on average, and lower it elsewhere."""
        held = np.reshape(self._annealer.areas(), (len(self.inside) + 2, -1))[1:-1, 1:-1]
        areas = mean_nearby(held, self.inside, _RENT_RADIUS)
        change = np.round(rate * (areas - held.sum() / self.inside.sum())).astype(np.int64)
        self._set_rents(np.maximum(self._rents + change, 0))

    def _set_rents(self, rents: Array) -> None:
        self._rents = rents
        self._annealer.set_rents(np.pad(rents, 1).ravel().tolist())

    def drawing(self) -> Drawing:
        """A copy of the present state."""
        rows = (self._annealer.wires_in(row) for row in range(len(self.inside)))
        wires = np.concatenate([np.array(row, np.int64).reshape(-1, 4) for row in rows])
        parts = np.array(self._wiring.places(), np.int64)
        return Drawing(self.inside, parts, wires, self.connections.as_in(self._wiring))

    def set_congestion_price(self, crossings: float) -> None:
        """Make sharing a tile illegally cost as much as so many tiles with a crossing."""
        crossing = self.costs.crossing + 2 * self.costs.shapes[DOWN]
        self._annealer.set_congestion_cost(round(crossings * crossing))

    def connect_all(self) -> bool:
        """Route every net, through congestion if need be. False if the grid is far too small."""
        return all(self._annealer.connect(net) for net in range(len(self.connections.weights)))

    def count_congestion(self, rise: int = 0, kept: int = 0) -> int:
        """Count the congested tiles, and add `rise` to their history. Others keep `kept` / 256."""
        return self._annealer.count_congestion(rise, kept)

    def congested_places(self) -> Array:
        """The row and column of each tile that was congested at the last count."""
        return np.array(self._annealer.congested_places(), np.int64)

    def improve(self, work: int, focus: int, temperature: float) -> None:
        """Make moves, `focus` percent of them at the tiles that were congested at the last count.

        The unit of temperature is the cost of a tile of straight wire.
        """
        temperature *= self.costs.shapes[DOWN]
        for done in range(0, work, _WORK_PER_CALL):
            self._annealer.improve(min(work - done, _WORK_PER_CALL), focus, temperature)


def route(
    placement: Placement,
    region: Region,
    costs: Costs,
    work: int,
    random: RandomStream,
    progress: StageProgress,
) -> Drawing:
    """A drawing without congestion, improved for about `work` steps of path search."""
    router, count = Router(costs, random), len(placement.points)
    tiles = count * max(_LEAST_SPACING, _SPACING_PER_LENGTH * placement.length / count) ** 2
    tiles *= min(math.sqrt(max(region.aspect, 1 / region.aspect)), _MOST_ROOM_FOR_SHAPE)
    while True:
        progress(0)
        inside, no_wires = region.holding(tiles), np.empty((0, 4), np.int64)
        parts = on_tiles(placement.points, inside)
        router.load(Drawing(inside, parts, no_wires, placement.connections))
        router.set_congestion_price(_CONGESTION_PRICE[0])
        if router.connect_all():
            break
        tiles *= 1.5
        # By now even the drawing that gives each net a row of its own is smaller.
        if tiles > 16 * count * (len(placement.connections.weights) + 1):
            return channel_drawing(placement.connections)
    _anneal(router, region, work, progress)
    _legalise(router, region, work)
    legal = router.drawing()
    # No move can save as much as congestion now costs. Should one do so, `legal` is kept.
    router.set_congestion_price(FORBIDDEN / 8 / costs.crossing)
    router.count_congestion()
    router.improve(int(work * _POLISH_SHARE), 0, _POLISH_TEMPERATURE)
    return legal if router.count_congestion() else router.drawing()


def _anneal(router: Router, region: Region, work: int, progress: StageProgress) -> None:
    """Cool down in 10 to 60 rounds. Every fifth round may enlarge a grid that is too congested."""
    count = len(router.connections.sockets)
    rounds = min(60, 10 + work // (200 * count))
    for step in range(rounds):
        done = step / (rounds - 1)
        tolerated = count * geometric(*_TOLERATED_CONGESTION, done)
        excess = router.count_congestion(_HISTORY_RISE, _HISTORY_KEPT) - tolerated
        if step % 5 == 4 and excess > 2:
            share = 0.2 * excess / math.sqrt(count * router.inside.sum())
            _enlarge(router, region, min(share, 0.2))
            router.count_congestion()
        router.set_congestion_price(geometric(*_CONGESTION_PRICE, done))
        router.adjust_rents(_RENT_RATE / rounds)
        router.improve(work // rounds, _FOCUS, geometric(*_TEMPERATURE, done))
        progress(done)


def _legalise(router: Router, region: Region, work: int) -> None:
    """Remove all congestion: make moves at congested tiles alone, and add room if that fails."""
    rounds = min(30, 4 + work // (500 * len(router.connections.sockets)))
    for _ in range(_MOST_GROWTH):
        router.set_congestion_price(_CONGESTION_PRICE[1])
        for _ in range(rounds):
            # History rises by the same total however many rounds there are, and never fades.
            if not (congested := router.count_congestion(120 // rounds, 256)):
                return
            router.improve(100 * rounds * congested, 100, 0.5)
        if not (congested := router.count_congestion(0, 256)):
            return
        _enlarge(router, region, 0.25 * math.sqrt(congested / router.inside.sum()))
    router.load(channel_drawing(router.connections))


def _enlarge(router: Router, region: Region, share: float) -> None:
    """Add about that share more rows and columns, where the last count found congestion."""
    places, drawing = router.congested_places(), router.drawing()
    height = len(drawing.inside)
    width = drawing.inside.sum() / height
    lines = math.ceil(share * (height + width))
    # Head for the region's aspect, but give each direction at least a third of the new lines.
    columns = round((region.aspect * (height + lines) - width) / (1 + region.aspect))
    columns = min(max(columns, lines // 3), lines - lines // 3)
    for axis, added in enumerate((lines - columns, columns)):
        # Each new line goes to the middle of an equal share of the congested tiles. The grid's
        # parity decides whether before or after that tile, so that both get their turn.
        middles = (2 * np.arange(added) + 1) * len(places) // (2 * added or 1)
        after = np.sort(places[:, axis])[middles] - len(drawing.inside) % 2
        drawing = drawing.with_rows(np.maximum(after, 0)).transposed()
    router.load(drawing)
