"""Kernel: detailed routing. An A* search finds a cheap wire from one port to another.

A step of the search is a whole gadget: a period of plain wire, a bend, a phase-shifter, an inverter
or a window. The estimate of the cost that is left comes from a table of the cheapest wires on an
empty floorplan. Pricing a piece's overlaps is dear, so that is done only when it leaves the queue.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import Small, exported
from minewire.reduce.annealing import HUGE
from minewire.reduce.compact.kernels.floorplan import Floorplan, Port
from minewire.reduce.compact.kernels.masters import FLIPPED, PLACEHOLDER, WirePiece
from minewire.reduce.sides import column_step, row_step

#: The queue has a bucket for each priority below this. A wire with a higher one is dropped.
_BUCKETS = 1024
#: The slots of the hash table by which a search goes on from each state only once. A power of 2.
_SEEN_SLOTS = 1024
#: A search overrates the cost that is left by up to so many 16ths (weighted A*). That spares it the
#: many wires that cost the same.
_OVERESTIMATE = 10


class WireTable:
    """The pieces that wires are made of, and the cost of the cheapest wire on an empty floorplan.

    There is one table for real wires, and one for placeholders.
    """

    #: The pieces that can follow, by the side that a wire heads for and by the connector at its
    #: end.
    pieces: list[list[list[WirePiece]]]
    #: The costs as a flat array. Its indices are the goal's side and connector, the wire's side and
    #: connector, and the rows and columns to go, each from `-radius` to `radius`.
    costs: list[Small]
    connectors: int
    radius: int
    #: Beyond the radius, each period of plain wire adds its cost.
    period: int
    period_cost: int

    @exported
    def __init__(
        self,
        pieces: list[list[list[WirePiece]]],
        costs: list[Small],
        radius: int,
        period: int,
        period_cost: int,
    ) -> None:
        self.pieces, self.costs, self.connectors = pieces, costs, len(pieces[0])
        self.radius, self.period, self.period_cost = radius, period, period_cost

    def cost(
        self, side: int, connector: int, rows: int, columns: int, goal_side: int, goal: int
    ) -> int:
        """The least cost from a wire's end to a port so far off, whose connector is `goal`."""
        extra, across = 0, 2 * self.radius + 1
        if abs(rows) > self.radius:
            periods = (abs(rows) - self.radius - 1) // self.period + 1
            rows, extra = rows - periods * (self.period if rows > 0 else -self.period), periods
        if abs(columns) > self.radius:
            periods = (abs(columns) - self.radius - 1) // self.period + 1
            columns -= periods * (self.period if columns > 0 else -self.period)
            extra += periods
        # Flipping both ends changes no cost, so the table holds only goals that are not flipped.
        index = (goal_side * ((self.connectors + 1) >> 1) + (goal >> 1)) * 4 + side
        index = index * self.connectors + (connector ^ goal & FLIPPED)
        index = (index * across + rows + self.radius) * across + columns + self.radius
        return self.costs[index] + extra * self.period_cost


class PartialWire:
    """A state of the search: a wire from the start that ends with `piece`."""

    #: Both are None for the empty wire at the start.
    piece: WirePiece | None
    previous: PartialWire | None
    next_in_bucket: PartialWire | None
    #: The site just beyond its end, the side that it heads for, and the connector at its end.
    row: Small
    column: Small
    side: Small
    connector: Small
    #: Its cost so far, and the least that the rest can cost.
    cost: Small
    remaining: Small
    #: Its quarter turns, clockwise. With more than two it would mostly run into itself.
    turns: Small
    #: Whether `cost` includes the overlaps of its last piece yet.
    is_priced: bool
    needs_window: bool


class WireRouter:
    """Searches for wires on one floorplan, and lays them."""

    floorplan: Floorplan
    real_wires: WireTable
    placeholder_wires: WireTable
    #: How many pieces a search may price before it gives up. A long wire gets some more.
    search_limit: int
    #: What is added to the priority of a wire that still lacks its window, to get one early.
    window_delay: int
    #: The steps taken so far. The compactor's budget counts these in the place of seconds.
    work: int
    #: All states ever made, of which the first `used` belong to the present search.
    states: list[PartialWire]
    used: int
    #: The top of each bucket's stack. Only those from `lowest` to `highest` may hold states.
    buckets: list[PartialWire | None]
    lowest: int
    highest: int
    #: The present search: the least and the most that its wire can cost, and its overestimate.
    lower_bound: int
    limit: int
    overestimate: int
    #: The states that have been expanded, each tagged with the number of its search.
    seen: list[Small]
    search_number: int

    @exported
    def __init__(
        self, floorplan: Floorplan, real: WireTable, placeholders: WireTable, window_delay: int
    ) -> None:
        self.window_delay = window_delay
        self.floorplan, self.real_wires, self.placeholder_wires = floorplan, real, placeholders
        self.states, self.buckets, self.seen = [], [None] * _BUCKETS, [0] * _SEEN_SLOTS
        self.work = self.lowest = self.highest = self.search_number = 0

    def connect(self, start: Port, goal: Port, needs_window: bool, limit: int) -> int:
        """Lay a real wire, or else placeholders, and return the cost; HUGE if above `limit`."""
        mismatches = self.floorplan.mismatch_price(start) + self.floorplan.mismatch_price(goal)
        rows = goal.row - start.row - row_step(start.side)
        columns = goal.column - start.column - column_step(start.side)
        fallback = self.placeholder_wires.cost(start.side, 0, rows, columns, goal.side, 0)
        fallback += mismatches
        cost = HUGE
        if not (start.connector | goal.connector) & PLACEHOLDER:
            # A real wire is preferred even if it costs somewhat more than placeholders do.
            real_limit = min(limit, fallback + mismatches)
            cost = self._search(self.real_wires, start, goal, needs_window, real_limit)
        if cost == HUGE and fallback <= limit:
            cost = self._search(
                self.placeholder_wires, start, goal, needs_window, limit - mismatches
            )
            cost = min(cost + mismatches, HUGE)
        return cost

    def _search(
        self, table: WireTable, start: Port, goal: Port, needs_window: bool, limit: int
    ) -> int:
        """Find and lay a wire of the table's pieces, and return its cost; HUGE if there is none."""
        goal_connector = goal.connector if table is self.real_wires else 0
        self._begin_search(table, start, goal, needs_window, limit)
        allowance = self.search_limit + (self.lower_bound + max(start.history, goal.history)) // 4
        while self.lowest <= self.highest and allowance > 0:
            wire = self.buckets[self.lowest]
            if wire is None:
                self.lowest += 1
                continue
            self.buckets[self.lowest] = wire.next_in_bucket
            if not wire.is_priced:
                allowance -= 1
                if self._price_overlaps(wire):
                    self._push(wire)
                    continue
            if not wire.remaining and not wire.needs_window:
                laid_before = len(self.floorplan.added)
                cost = self._lay(wire, start, goal, needs_window)
                if cost <= wire.cost:
                    return cost
                # It overlaps itself, which the search could not see. There may be a better one.
                self.floorplan.remove_added(laid_before)
                wire.cost, allowance = cost, allowance - 2
                self._push(wire)
            elif self._is_unseen(wire):
                self._expand(table, wire, goal, goal_connector)
        return HUGE

    def _begin_search(
        self, table: WireTable, start: Port, goal: Port, needs_window: bool, limit: int
    ) -> None:
        """Empty the queue, and put the empty wire into it."""
        for priority in range(self.lowest, self.highest + 1):
            self.buckets[priority] = None
        self.used, self.lowest, self.highest = 0, _BUCKETS, 0
        # The number must fit into the 10 bits that `_is_unseen` has for it.
        self.search_number, self.limit = self.search_number % 1000 + 1, limit
        wire, is_real = self._new_state(), table is self.real_wires
        wire.piece = wire.previous = None
        wire.row = start.row + row_step(start.side)
        wire.column = start.column + column_step(start.side)
        wire.side, wire.connector = start.side, start.connector if is_real else 0
        wire.cost, wire.turns, wire.is_priced = 0, 0, True
        wire.needs_window = needs_window and is_real
        rows, columns = goal.row - wire.row, goal.column - wire.column
        self.lower_bound = wire.remaining = table.cost(
            wire.side, wire.connector, rows, columns, goal.side, goal.connector if is_real else 0
        )
        # For a very long wire, the full overestimate would be past the last bucket.
        self.overestimate = min(_OVERESTIMATE, 8 * _BUCKETS // (self.lower_bound + 1))
        self._push(wire)

    def _new_state(self) -> PartialWire:
        if self.used == len(self.states):
            self.states.append(PartialWire())
        self.used += 1
        return self.states[self.used - 1]

    def _push(self, wire: PartialWire) -> None:
        """Queue a wire, unless it is sure to cost too much."""
        total = wire.cost + wire.remaining
        priority = max(total - self.lower_bound + (wire.remaining * self.overestimate >> 4), 0)
        priority += self.window_delay * wire.needs_window
        if total <= self.limit and priority < _BUCKETS:
            wire.next_in_bucket, self.buckets[priority] = self.buckets[priority], wire
            self.lowest, self.highest = min(self.lowest, priority), max(self.highest, priority)

    def _price_overlaps(self, wire: PartialWire) -> int:
        """Add the price of its last piece's overlaps to a wire's cost, and return that price.

        If the piece cannot lie there at all, the result is HUGE and the wire stays unpriced.
        """
        piece, previous = wire.piece, wire.previous
        assert piece is not None
        assert previous is not None
        self.work += 1
        row, column = previous.row - piece.entry.row, previous.column - piece.entry.column
        if not self.floorplan.may_lie_at(piece.master, row, column):
            return HUGE
        price = self.floorplan.overlap_price(piece.master, row, column)
        wire.cost, wire.is_priced = wire.cost + price, True
        return price

    def _is_unseen(self, wire: PartialWire) -> bool:
        """Whether no wire with the same end has been expanded, as far as the hash table knows."""
        # The site takes 15 bits. Its modulus is a prime, so that even a very long straight wire
        # does not seem to come back to where it was.
        state = (wire.row * 181 + wire.column + 32749) % 32749 << 2 | wire.side
        state = (state << 3 | wire.connector) << 1 | int(wire.needs_window)
        slot, tag = (state * 40503 >> 8) & (_SEEN_SLOTS - 1), state << 10 | self.search_number
        is_unseen = self.seen[slot] != tag
        self.seen[slot] = tag
        return is_unseen

    def _expand(self, table: WireTable, wire: PartialWire, goal: Port, goal_connector: int) -> None:
        """Queue the wire with each piece that can follow it."""
        pieces, is_real = table.pieces[wire.side][wire.connector], int(table is self.real_wires)
        rows, columns = goal.row - wire.row, goal.column - wire.column
        self.work += 1 + (len(pieces) >> 3)
        for piece in pieces:
            cost, turns = wire.cost + piece.cost, wire.turns + piece.turns
            if cost > self.limit and not piece.master.is_plain:
                break  # After plain wire, the pieces are sorted by their cost.
            connector = piece.connector * is_real
            down, across = rows - piece.rows, columns - piece.columns
            remaining = table.cost(piece.side, connector, down, across, goal.side, goal_connector)
            if cost + remaining <= self.limit and abs(turns) <= 2:
                longer = self._new_state()
                longer.piece, longer.previous = piece, wire
                longer.cost, longer.remaining, longer.is_priced = cost, remaining, False
                longer.row, longer.column = wire.row + piece.rows, wire.column + piece.columns
                longer.side, longer.connector, longer.turns = piece.side, connector, turns
                longer.needs_window = wire.needs_window and not piece.master.is_window
                self._push(longer)

    def _lay(self, wire: PartialWire, start: Port, goal: Port, needs_window: bool) -> int:
        """Lay a wire from its end back, and return its true cost; HUGE if it crosses itself."""
        floorplan, cost = self.floorplan, 0
        while wire.piece is not None and wire.previous is not None:
            piece, wire = wire.piece, wire.previous
            master = piece.master
            row, column = wire.row - piece.entry.row, wire.column - piece.entry.column
            if not floorplan.may_lie_at(master, row, column):
                return HUGE
            cost += master.cost + floorplan.overlap_price(master, row, column)
            instance = floorplan.add(master, row, column, piece.first_port, piece.flips)
            instance.holds_window = needs_window and (master.is_window or master.is_placeholder())
            needs_window = needs_window and not instance.holds_window
            goal.connect(instance.ports[1])
            goal = instance.ports[0]
        goal.connect(start)
        return HUGE if needs_window else cost
