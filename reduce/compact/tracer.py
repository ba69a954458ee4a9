"""Kernel: the cheapest wire from one joint to another (A* search over gadgets)."""

from __future__ import annotations

from minewire.core.kernels.declarations import exported
from minewire.reduce.chance import HUGE, Small
from minewire.reduce.compact.floor import Floor, Joint
from minewire.reduce.compact.forms import (
    FLIPPED,
    SKETCH,
    Lead,
    columns_ahead,
    rows_ahead,
)

#: A search gives up on wires that cost this much more than on an empty floor.
_RUNGS = 1024
#: The ends of wires that a search remembers, so as to go on from each only once.
_MEMORY = 1024
#: By how many 16ths a search overrates the way that is left, unless the wire is very long.
_GREED = 10
#: The rungs by which a trail that lacks its window waits longer.
_WINDOW_FIRST = 60


class Chart:
    """The steps of real wires, or of sketches, and what any wire costs on an empty floor."""

    #: By the side that a wire heads for, and then by the plug at its end.
    leads: list[list[list[Lead]]]
    #: By the goal's side and plug, the wire's side and plug, and the rows and columns to go.
    costs: list[Small]
    plugs: int
    radius: int
    #: Beyond the radius, every period costs this much more.
    period: int
    pace: int

    @exported
    def __init__(
        self,
        leads: list[list[list[Lead]]],
        costs: list[Small],
        radius: int,
        period: int,
        pace: int,
    ) -> None:
        self.leads, self.costs, self.plugs = leads, costs, len(leads[0])
        self.radius, self.period, self.pace = radius, period, pace

    def cost(self, side: int, plug: int, rows: int, columns: int, goal: int, socket: int) -> int:
        """From a wire's end to the port so far off, on the side `goal` with the plug `socket`."""
        extra, across = 0, 2 * self.radius + 1
        if abs(rows) > self.radius:
            periods = (abs(rows) - self.radius - 1) // self.period + 1
            rows, extra = rows - periods * (self.period if rows > 0 else -self.period), periods
        if abs(columns) > self.radius:
            periods = (abs(columns) - self.radius - 1) // self.period + 1
            columns -= periods * (self.period if columns > 0 else -self.period)
            extra += periods
        index = (goal * (self.plugs + 1 >> 1) + (socket >> 1)) * 4 + side
        index = (index * self.plugs + (plug ^ socket & FLIPPED)) * across + rows + self.radius
        return self.costs[index * across + columns + self.radius] + extra * self.pace


class Trail:
    """A wire so far."""

    lead: Lead | None
    previous: Trail | None
    next_waiting: Trail | None
    #: The site beyond its end, the side that it heads for, and the plug there.
    row: Small
    column: Small
    side: Small
    plug: Small
    cost: Small
    #: The least that the rest costs.
    left: Small
    #: Its quarter turns, clockwise. With more than two it would mostly run into itself.
    turns: Small
    #: Whether the cost includes the overlaps of its last lead, and whether it lacks its window.
    is_priced: bool
    owes_window: bool


class Rung:
    """The trails that wait with one estimate, the latest first."""

    first: Trail | None

    def __init__(self) -> None:
        self.first = None


class Tracer:
    """Searches for wires on one floor, and lays them."""

    floor: Floor
    real: Chart
    sketchy: Chart
    #: The trails that a search may price: this many, and more for a long wire.
    patience: int
    work: int
    trails: list[Trail]
    used: int
    rungs: list[Rung]
    lowest: int
    highest: int
    #: The search in hand: the least and the most that its wire can cost, and by how many 16ths it
    #: overrates the way that is left. That spares it the many ways that are all alike.
    least: int
    limit: int
    greed: int
    seen: list[Small]
    search: int

    @exported
    def __init__(self, floor: Floor, real: Chart, sketchy: Chart) -> None:
        self.floor, self.real, self.sketchy = floor, real, sketchy
        self.trails, self.rungs = [], [Rung() for _ in range(_RUNGS)]
        self.seen = [0] * _MEMORY
        self.work = self.lowest = self.highest = self.search = 0

    def sketch_estimate(self, start: Joint, row: int, column: int, side: int) -> int:
        """The least that a sketch costs, its misfits aside."""
        rows = row - start.row - rows_ahead(start.side)
        columns = column - start.column - columns_ahead(start.side)
        return self.sketchy.cost(start.side, 0, rows, columns, side, 0)

    def join(self, start: Joint, goal: Joint, owes_window: bool, limit: int) -> int:
        """Lay a wire, or else a sketch, and return its cost; HUGE if that would pass `limit`."""
        fee = self.floor.unmet(start) + self.floor.unmet(goal)
        rough = self.sketch_estimate(start, goal.row, goal.column, goal.side) + fee
        cost = HUGE
        if not (start.plug | goal.plug) & SKETCH:
            cost = self._find(self.real, start, goal, owes_window, min(limit, rough + fee))
        if cost == HUGE and rough <= limit:
            cost = min(self._find(self.sketchy, start, goal, owes_window, limit - fee) + fee, HUGE)
        return cost

    def _find(self, chart: Chart, start: Joint, goal: Joint, owes_window: bool, limit: int) -> int:
        for rung in range(self.lowest, self.highest + 1):
            self.rungs[rung].first = None
        self.used, self.lowest, self.highest = 0, _RUNGS, 0
        self.search, self.limit = self.search % 1000 + 1, limit
        trail = self._new_trail()
        trail.lead = trail.previous = None
        trail.row = start.row + rows_ahead(start.side)
        trail.column = start.column + columns_ahead(start.side)
        trail.side, trail.plug = start.side, start.plug if chart is self.real else 0
        trail.cost, trail.turns, trail.is_priced = 0, 0, True
        trail.owes_window = owes_window and chart is self.real
        rows, columns = goal.row - trail.row, goal.column - trail.column
        socket = goal.plug if chart is self.real else 0
        self.least = trail.left = chart.cost(
            trail.side, trail.plug, rows, columns, goal.side, socket
        )
        patience = self.patience + (self.least + max(start.toll, goal.toll)) // 4
        self.greed = min(_GREED, 8 * _RUNGS // (self.least + 1))
        self._wait(trail)
        while self.lowest <= self.highest and patience > 0:
            waiting = self.rungs[self.lowest].first
            if waiting is None:
                self.lowest += 1
                continue
            self.rungs[self.lowest].first = waiting.next_waiting
            if not waiting.is_priced:
                patience -= 1
                if self._price(waiting):
                    self._wait(waiting)
                    continue
            if not waiting.left and not waiting.owes_window:
                before = len(self.floor.added)
                cost = self._lay(waiting, start, goal, owes_window)
                if cost <= waiting.cost:
                    return cost
                # It has run into itself, so there may be a better one.
                self.floor.take_back(before)
                waiting.cost, patience = cost, patience - 2
                self._wait(waiting)
            elif self._is_new(waiting):
                self._extend(chart, waiting, goal, socket)
        return HUGE

    def _new_trail(self) -> Trail:
        if self.used == len(self.trails):
            self.trails.append(Trail())
        self.used += 1
        return self.trails[self.used - 1]

    def _wait(self, trail: Trail) -> None:
        """Queue a trail, unless it costs too much. What is left of its way counts for extra."""
        total = trail.cost + trail.left
        rung = max(total - self.least + (trail.left * self.greed >> 4), 0)
        rung += _WINDOW_FIRST * trail.owes_window
        if total <= self.limit and rung < _RUNGS:
            trail.next_waiting, self.rungs[rung].first = self.rungs[rung].first, trail
            self.lowest, self.highest = min(self.lowest, rung), max(self.highest, rung)

    def _price(self, trail: Trail) -> int:
        """Add the overlaps of a trail's last lead to its cost, and return them."""
        lead, previous = trail.lead, trail.previous
        assert lead is not None
        assert previous is not None
        self.work += 1
        row, column = previous.row - lead.entry.row, previous.column - lead.entry.column
        if not self.floor.has_room(lead.form, row, column):
            return HUGE
        extra = self.floor.overlap(lead.form, row, column)
        trail.cost, trail.is_priced = trail.cost + extra, True
        return extra

    def _is_new(self, trail: Trail) -> bool:
        # The modulus is a prime, so that even a very long wire does not seem to come back.
        state = (trail.row * 181 + trail.column + 32749) % 32749 << 2 | trail.side
        state = (state << 3 | trail.plug) << 1 | int(trail.owes_window)
        slot, mark = state * 40503 >> 8 & _MEMORY - 1, state << 10 | self.search
        is_new: bool = self.seen[slot] != mark
        self.seen[slot] = mark
        return is_new

    def _extend(self, chart: Chart, trail: Trail, goal: Joint, socket: int) -> None:
        leads, is_real = chart.leads[trail.side][trail.plug], int(chart is self.real)
        rows, columns = goal.row - trail.row, goal.column - trail.column
        self.work += 1 + (len(leads) >> 3)
        for lead in leads:
            cost, turns, plug = (
                trail.cost + lead.cost,
                trail.turns + lead.turns,
                lead.plug * is_real,
            )
            if cost > self.limit and not lead.form.is_plain:
                break
            left = chart.cost(
                lead.side, plug, rows - lead.rows, columns - lead.columns, goal.side, socket
            )
            if cost + left <= self.limit and abs(turns) <= 2:
                onward = self._new_trail()
                onward.lead, onward.previous, onward.cost, onward.left = lead, trail, cost, left
                onward.row, onward.column = trail.row + lead.rows, trail.column + lead.columns
                onward.side, onward.plug, onward.turns = lead.side, plug, turns
                onward.is_priced = False
                onward.owes_window = trail.owes_window and not lead.form.is_window
                self._wait(onward)

    def _lay(self, trail: Trail, start: Joint, goal: Joint, owes_window: bool) -> int:
        """Lay a trail from its end back, and return its cost; HUGE if it runs into itself."""
        floor, cost = self.floor, 0
        while trail.lead is not None and trail.previous is not None:
            lead, trail = trail.lead, trail.previous
            row, column = trail.row - lead.entry.row, trail.column - lead.entry.column
            if not floor.has_room(lead.form, row, column):
                return HUGE
            cost += lead.form.cost + floor.overlap(lead.form, row, column)
            body = floor.add(lead.form, row, column, lead.use.turn, lead.use.flips)
            body.keeps_window = owes_window and (lead.form.is_window or lead.form.is_sketch())
            owes_window = owes_window and not body.keeps_window
            goal.meet(body.joints[1])
            goal = body.joints[0]
        goal.meet(start)
        return HUGE if owes_window else cost
