"""Kernel: the best master and site for a node that has been lifted with the ends of its wires.

Trying every site would be too slow. So the search picks an *anchor*, which is a site for one of the
node's ports, and tries every matching master with its port there. A candidate's score is its own
cost, its overlaps, and what its wires would cost on an empty floorplan.
"""

from __future__ import annotations

from minewire.reduce.annealing import HUGE, RandomStream
from minewire.reduce.compact.kernels.floorplan import Instance, Port
from minewire.reduce.compact.kernels.masters import (
    FLIPPED,
    PLACEHOLDER,
    Master,
    MatchGroup,
    WirePiece,
)
from minewire.reduce.compact.kernels.wires import WireRouter
from minewire.reduce.sides import column_step, opposite, row_step

#: About how many sites lie between the middle of a small gadget and its ports.
_GADGET_RADIUS = 3
#: A wire that would pass more sites than this beside the node is bent towards it.
_MOST_OFFSET = 5
#: The percentage of anchors that are not lined up with a wire, which lets a node move sideways.
_FREE_ANCHORS = 10
#: A random amount below this is added to each score, so that near ties go either way.
_NOISE = 5
#: The wire to a neighbour that is lifted too cannot be priced yet. In its place, a port pays for
#: each site of distance from the neighbour's old port, and for not facing that port.
_DISTANCE_PENALTY, _DIRECTION_PENALTY = 4, 15


class LooseEnd:
    """Where a wire stops after its last stretch has been lifted."""

    #: The port to which the wire must be connected again.
    port: Port
    #: Whether the lifted stretch held the wire's window.
    needs_window: bool
    #: Whether that port's instance is lifted too, so that the wire cannot be laid yet.
    is_pending: bool
    #: The site just beyond the port.
    row: int
    column: int
    #: What the mismatches would cost if placeholders were laid from here.
    mismatch_price: int
    #: The least that its wire to the chosen master can cost.
    estimate: int


class Anchor:
    """A site and a side for one port of a node."""

    #: The index of that port.
    port: int
    row: int
    column: int
    side: int
    #: The connector that the port would meet there; `PLACEHOLDER` if any will do.
    connector: int
    #: Whether the site is for the master's middle instead, as in the square kept for a macro.
    is_middle: bool

    def distance_towards(self, side: int, row: int, column: int) -> int:
        """How far a site lies from here in the direction of a side. It is negative if behind."""
        return (row - self.row) * row_step(side) + (column - self.column) * column_step(side)

    def follow(self, piece: WirePiece) -> None:
        """Move on to the end of one more piece of wire."""
        self.row, self.column = self.row + piece.rows, self.column + piece.columns
        self.side, self.connector = opposite(piece.side), piece.connector


class NodePlacer:
    """Searches for a node's master and site. The result is left in its fields."""

    router: WireRouter
    random: RandomStream
    anchor: Anchor
    #: By how many rows and columns the node's middle may move.
    move_range: int
    #: The best candidate so far. `group` is None while there is none.
    group: MatchGroup | None
    master: Master
    row: int
    column: int
    score: int

    def __init__(self, router: WireRouter, random: RandomStream) -> None:
        self.router, self.random, self.anchor = router, random, Anchor()

    def search(self, old: Instance, ends: list[LooseEnd], limit: int, anchors: int) -> None:
        """Try so many anchors for the best candidate, other than `old`, with a score up to `limit`.

        `ends` has the loose end for each of the node's ports. At least one must not be pending.
        """
        assert old.node is not None
        self.group, self.score, floorplan = None, limit + 1, self.router.floorplan
        for index in range(old.port_count):
            end = ends[index]
            if not end.is_pending:
                end.row = end.port.row + row_step(end.port.side)
                end.column = end.port.column + column_step(end.port.side)
                own_price = floorplan.mismatch_cost + old.ports[index].history
                end.mismatch_price = floorplan.mismatch_price(end.port) + own_price
        for _ in range(anchors):
            self._choose_anchor(old, ends)
            for group in old.node.matches:
                self._try_group(old, ends, group)

    def _choose_anchor(self, old: Instance, ends: list[LooseEnd]) -> None:
        """Put the anchor near the old instance, mostly where a wire from a loose end could stop."""
        random, anchor, master = self.random, self.anchor, old.master
        anchor.port = random.below(old.port_count)
        while ends[anchor.port].is_pending:
            anchor.port = random.below(old.port_count)
        start, spread = ends[anchor.port].port, self.move_range
        # The site at which the node's middle should come to lie.
        row = old.row + master.height // 2 + random.below(2 * spread + 1) - spread
        column = old.column + master.width // 2 + random.below(2 * spread + 1) - spread
        anchor.is_middle = master.is_placeholder() and master.height > 1
        radius = 0 if anchor.is_middle else max(_GADGET_RADIUS, (master.height + master.width) // 4)
        if start.connector == PLACEHOLDER or anchor.is_middle or random.below(100) < _FREE_ANCHORS:
            anchor.side, anchor.connector = old.ports[anchor.port].side, PLACEHOLDER
            anchor.row = row + radius * row_step(anchor.side)
            anchor.column = column + radius * column_step(anchor.side)
            return
        # Follow a possible wire from the loose end towards that site, with up to two bends.
        anchor.row, anchor.column = ends[anchor.port].row, ends[anchor.port].column
        anchor.side, anchor.connector = opposite(start.side), start.connector
        for _ in range(2):
            if abs(anchor.distance_towards((anchor.side + 1) & 3, row, column)) > _MOST_OFFSET:
                self._follow_plain_wire(row, column, _GADGET_RADIUS - 1)
                self._follow_bend(row, column)
        self._follow_plain_wire(row, column, radius)

    def _follow_bend(self, row: int, column: int) -> None:
        """Move the anchor by a random piece, which is drawn again a few times if it heads away."""
        anchor = self.anchor
        pieces = self.router.real_wires.pieces[opposite(anchor.side)][anchor.connector]
        piece = pieces[self.random.below(len(pieces))]
        for _ in range(6):
            if anchor.distance_towards(piece.side, row, column) < _GADGET_RADIUS:
                piece = pieces[self.random.below(len(pieces))]
        anchor.follow(piece)

    def _follow_plain_wire(self, row: int, column: int, margin: int) -> None:
        """Move the anchor by whole periods of wire, until it is about `margin` short of a site."""
        anchor, table = self.anchor, self.router.real_wires
        distance = anchor.distance_towards(opposite(anchor.side), row, column) - margin
        for _ in range((distance + table.period // 2) // table.period):
            anchor.follow(table.pieces[opposite(anchor.side)][anchor.connector][0])

    def _try_group(self, old: Instance, ends: list[LooseEnd], group: MatchGroup) -> None:
        """Score a group's masters with their port at the anchor. The cheaper tests come first."""
        anchor, floorplan = self.anchor, self.router.floorplan
        flip = group.flips >> anchor.port & 1
        port = group.masters[0].port(group.first_port + anchor.port)
        faces_away = port.side != anchor.side and not anchor.is_middle
        if faces_away or (anchor.connector != PLACEHOLDER and flip == anchor.connector & FLIPPED):
            return
        # The wire to the anchor is the same for all of these masters.
        anchor_wire, work = 0, 0
        if not anchor.is_middle:
            end, connector = ends[anchor.port], port.connector | flip
            anchor_wire = self.estimate(end, anchor.row, anchor.column, port.side, connector)
        for master in group.masters:
            score = master.cost + anchor_wire
            if score >= self.score:
                break
            work += 1
            port = master.port(group.first_port + anchor.port)
            row, column = anchor.row - port.row, anchor.column - port.column
            if anchor.is_middle:
                row, column = anchor.row - master.height // 2, anchor.column - master.width // 2
            for index in range(old.port_count):
                if score < self.score and (index != anchor.port or anchor.is_middle):
                    port = master.port(group.first_port + index)
                    down, across = row + port.row, column + port.column
                    connector = port.connector | group.flips >> index & 1
                    score += self.estimate(ends[index], down, across, port.side, connector)
            if score >= self.score or old.is_same(master, row, column, group.flips):
                continue
            score, work = score + self.random.below(_NOISE), work + 3
            if score < self.score and floorplan.may_lie_at(master, row, column):
                score += floorplan.overlap_price(master, row, column)
                if score < self.score:
                    self.group, self.master, self.row, self.column = group, master, row, column
                    self.score = score
        # Four of these small steps take about as long as one step of a wire search.
        self.router.work += (work + 2) >> 2

    def estimate(self, end: LooseEnd, row: int, column: int, side: int, connector: int) -> int:
        """The least that it costs to connect a loose end to a port, by wire or by placeholders."""
        router, start = self.router, end.port
        if end.is_pending:
            distance = abs(row - start.row) + abs(column - start.column)
            return _DISTANCE_PENALTY * distance + _DIRECTION_PENALTY * (
                side != opposite(start.side)
            )
        rows, columns, real = row - end.row, column - end.column, HUGE
        if start.connector != PLACEHOLDER:
            real = router.real_wires.cost(
                start.side, start.connector, rows, columns, side, connector
            )
        elif start.instance.node is not None and abs(rows) + abs(columns) < _GADGET_RADIUS - 1:
            return HUGE >> 3  # The placeholder of a node must keep the room to become real.
        if real <= end.mismatch_price:
            return real
        placeholders = router.placeholder_wires.cost(start.side, 0, rows, columns, side, 0)
        return min(real, end.mismatch_price + placeholders)
