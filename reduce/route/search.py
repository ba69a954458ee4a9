"""Kernel: maze routing. An A* search finds a cheap path from one fragment of a net to another.

The search starts from every tile of the one fragment at once. It estimates the cost that is left
from the distance to the other fragment's bounding box.
"""

from __future__ import annotations

from minewire.reduce.annealing import HUGE, RandomStream
from minewire.reduce.route.grid import FULL, Arrival, RoutingGrid, Tile
from minewire.reduce.sides import ACROSS, DOWN, EAST, NORTH, is_end, is_sideways, opposite

#: All four bends cost the same, so this one stands for them.
_BEND = NORTH | EAST
#: Steps with a higher priority than this share the last bucket, which bounds the queue's memory.
_LAST_BUCKET = (1 << 15) - 1
#: Paths start only from tiles within twice the least distance to the goal, plus this many tiles.
_START_SLACK = 12


class Fragment:
    """Connected tiles of one net.

    A tile belongs to it if the tile's mark, `Tile.fragment`, is from `first_mark` to `last_mark`.
    So fragments with consecutive marks are merged without marking their tiles again.
    """

    tiles: list[Tile]
    first_mark: int
    last_mark: int

    def __init__(self) -> None:
        self.tiles = []

    def restart(self, mark: int) -> None:
        """Empty it, ready for tiles with this mark."""
        self.tiles.clear()
        self.first_mark = self.last_mark = mark


class PathStep:
    """The end of a partial path, which has come into `tile` heading for `side`."""

    tile: Tile
    side: int
    #: The step before it. None if the path starts in the tile before.
    previous: PathStep | None
    arrival: Arrival
    next_in_bucket: PathStep | None


class BucketQueue:
    """A priority queue of steps, with a stack for each small integer priority. It reuses steps."""

    #: All steps ever made, of which the first `used` belong to the present search.
    steps: list[PathStep]
    used: int
    #: The top of each bucket's stack. Only those from `lowest` to `highest` may hold steps.
    buckets: list[PathStep | None]
    lowest: int
    highest: int

    def __init__(self) -> None:
        self.steps, self.buckets = [], [None] * 1
        self.used = self.lowest = self.highest = 0

    def clear(self) -> None:
        """Forget all steps."""
        for priority in range(self.lowest, self.highest + 1):
            self.buckets[priority] = None
        self.used = self.lowest = self.highest = 0

    def new_step(self, tile: Tile, side: int, previous: PathStep | None) -> PathStep:
        """A step that is valid until the next `clear`."""
        if self.used == len(self.steps):
            self.steps.append(PathStep())
        step = self.steps[self.used]
        step.tile, step.side, step.previous = tile, side, previous
        self.used += 1
        return step

    def push(self, step: PathStep, priority: int) -> None:
        """Queue a step. A priority below that of the last step taken counts as equal to it."""
        priority = min(max(priority, self.lowest), _LAST_BUCKET)
        while len(self.buckets) <= priority:
            self.buckets.append(None)
        self.highest = max(self.highest, priority)
        step.next_in_bucket = self.buckets[priority]
        self.buckets[priority] = step

    def pop(self, limit: int) -> PathStep | None:
        """The latest of the steps with the lowest priority, or None if that is above `limit`."""
        while self.lowest <= min(self.highest, limit):
            step = self.buckets[self.lowest]
            if step is not None:
                self.buckets[self.lowest] = step.next_in_bucket
                return step
            self.lowest += 1
        return None


class PathSearch:
    """Searches for paths on one grid, one at a time."""

    grid: RoutingGrid
    random: RandomStream
    queue: BucketQueue
    #: For the estimate: the cost of each tile that is left to go, and the extra cost of a bend.
    tile_estimate: int
    bend_estimate: int
    #: The tiles looked at so far. The router's budget counts these in the place of seconds.
    work: int
    #: The present search: its number, the lowest mark of its net, its goal and the goal's box.
    number: int
    first_mark: int
    goal: Fragment
    top: int
    bottom: int
    left: int
    right: int
    #: The least that a path can cost, and the most that a better one than `best` may cost.
    lower_bound: int
    limit: int
    best: PathStep | None

    def __init__(self, grid: RoutingGrid, random: RandomStream) -> None:
        self.grid, self.random, self.queue = grid, random, BucketQueue()
        # A slight overestimate of the way left makes A* much quicker, and its paths hardly longer.
        self.tile_estimate = grid.shape_costs[DOWN] + 1
        self.bend_estimate = grid.shape_costs[_BEND] - grid.shape_costs[DOWN]
        self.work = self.number = 0

    def find(self, start: Fragment, goal: Fragment, first_mark: int, limit: int) -> PathStep | None:
        """The last step of the cheapest path, or None if that costs more than `limit`.

        The path keeps off the rest of its net, whose tiles have marks from `first_mark` up.
        """
        self._set_goal(goal)
        nearest, self.best = HUGE, None
        for tile in start.tiles:
            nearest = min(nearest, self._distance(tile))
        self.lower_bound = max(nearest - 1, 0) * self.tile_estimate
        if self.lower_bound > limit:
            return None
        self.number += 1
        self.first_mark, self.limit = first_mark, limit
        self.queue.clear()
        farthest = min(limit // self.tile_estimate + 1, 2 * nearest + _START_SLACK)
        # Sides are tried in a random order, so that ties do not always go the same way.
        side_order = self.random.below(4)
        for tile in start.tiles:
            if self._distance(tile) <= farthest:
                self._start_at(tile, side_order)
        while True:
            step = self.queue.pop(self.limit - self.lower_bound)
            if step is None:
                self.work += len(start.tiles) // 4
                return self.best
            if not step.arrival.is_settled:
                self._expand(step, side_order)

    def _set_goal(self, goal: Fragment) -> None:
        self.goal, self.top, self.left, self.bottom, self.right = goal, HUGE, HUGE, 0, 0
        for tile in goal.tiles:
            self.top, self.bottom = min(self.top, tile.row), max(self.bottom, tile.row)
            self.left, self.right = min(self.left, tile.column), max(self.right, tile.column)

    def _rows_to_goal(self, tile: Tile) -> int:
        return max(self.top - tile.row, tile.row - self.bottom, 0)

    def _columns_to_goal(self, tile: Tile) -> int:
        return max(self.left - tile.column, tile.column - self.right, 0)

    def _distance(self, tile: Tile) -> int:
        return self._rows_to_goal(tile) + self._columns_to_goal(tile)

    def _start_at(self, tile: Tile, side_order: int) -> None:
        """Start a path through each side of a tile that the net does not use yet."""
        self.work += 1
        for turn in range(4):
            side = turn ^ side_order
            if not tile.own_shape >> side & 1:
                self._leave(tile, side, self._branch_price(tile, side), None)

    def _expand(self, step: PathStep, side_order: int) -> None:
        """Extend a path straight on, to the left and to the right."""
        self.work += 1
        step.arrival.is_settled = True
        tile, heading, cost = step.tile, step.side, step.arrival.cost
        straight = cost + self.grid.price(tile, ACROSS if is_sideways(heading) else DOWN)
        turning = cost + self.grid.price(tile, _BEND)
        for turn in range(4):
            side = turn ^ side_order
            if side != opposite(heading):
                self._leave(tile, side, straight if side == heading else turning, step)

    def _leave(self, tile: Tile, side: int, cost: int, previous: PathStep | None) -> None:
        """Step into the next tile. That reaches the goal, or is queued if it is the best way in."""
        if cost > self.limit:
            return
        onward = self.grid.beyond(tile, side)
        if onward.fragment >= self.first_mark:
            if self.goal.first_mark <= onward.fragment <= self.goal.last_mark:
                cost += self._branch_price(onward, opposite(side))
                if cost <= self.limit:
                    self.best, self.limit = self.queue.new_step(onward, side, previous), cost - 1
            return
        rows, columns = self._rows_to_goal(onward), self._columns_to_goal(onward)
        must_bend = (rows if is_sideways(side) else columns) > 0
        estimate = cost + self.tile_estimate * (rows + columns) + self.bend_estimate * must_bend
        if estimate > self.limit or onward.occupancy >= FULL:
            return
        arrival = onward.sideways_arrival if is_sideways(side) else onward.upright_arrival
        if arrival.search != self.number or (cost < arrival.cost and not arrival.is_settled):
            arrival.search, arrival.cost, arrival.is_settled = self.number, cost, False
            step = self.queue.new_step(onward, side, previous)
            step.arrival = arrival
            self.queue.push(step, estimate - self.lower_bound)

    def _branch_price(self, tile: Tile, side: int) -> int:
        """What one more side costs in a tile of the net. A pin takes one wire, and then no more."""
        shape = tile.own_shape
        if is_end(shape):
            return HUGE if shape else self.grid.price(tile, 1 << side)
        tile.count_shape(shape, -1)
        price = self.grid.price(tile, shape | 1 << side) - self.grid.price(tile, shape)
        tile.count_shape(shape, 1)
        return price
