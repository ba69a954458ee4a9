"""Kernel: a floor's bodies as plain numbers, to load them, frame them anew and read them back.

Plain wire is left out: a link between two other bodies stands for all the periods between them.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import exported
from minewire.reduce.chance import HUGE
from minewire.reduce.compact.floor import Body, Floor, Joint, Node
from minewire.reduce.compact.forms import SKETCH, Lead, columns_ahead, parity, plugs_fit, rows_ahead
from minewire.reduce.compact.tracer import Tracer


def _unbuilt(body: Body) -> int:
    """The sites that a body needs round its footprint, if it is a sketch."""
    return 3 * int(body.form.is_sketch())


class Ledger:
    """Loads a floor and lists it."""

    floor: Floor
    tracer: Tracer
    nodes: list[Node]
    #: Stands for every bend of the plan, until both its wires are real.
    bend: Node
    #: The bodies but for plain wire, by their numbers. The nodes' come first.
    listed: list[Body]

    @exported
    def __init__(self, tracer: Tracer, nodes: list[Node], bend: Node) -> None:
        self.bend = bend
        self.floor, self.tracer, self.nodes, self.listed = tracer.floor, tracer, nodes, []

    @exported
    def clear(self) -> None:
        """Begin to load."""
        self.listed.clear()
        self.floor.spare.clear()
        for body in self.floor.bodies:
            body.is_laid = False
            self.floor.spare.append(body)

    @exported
    def put_body(
        self, form: int, row: int, column: int, turn: int, flips: int, keeps_window: bool
    ) -> None:
        """Add the next body."""
        body = self.floor.new_body()
        body.become(self.floor.forms[form], row, column, turn, flips)
        body.keeps_window = keeps_window
        if len(self.listed) < len(self.nodes):
            body.node = self.nodes[len(self.listed)]
            body.node.body = body
        elif body.form.is_sketch() and not body.form.is_plain:
            body.node = self.bend
        self.listed.append(body)

    @exported
    def put_link(self, first: int, port: int, second: int, other_port: int) -> None:
        """Join two bodies that face each other."""
        self.listed[first].joints[port].meet(self.listed[second].joints[other_port])

    @exported
    def strip(self) -> int:
        """Take up the plain wire, number the other bodies, and return how many there are."""
        self.listed.clear()
        for node in self.nodes:
            self.listed.append(node.body)
        for body in self.floor.bodies:
            if body.is_laid and (body.node is None or body.node is self.bend):
                if body.form.is_plain and not body.keeps_window:
                    body.joints[0].mate.meet(body.joints[1].mate)
                    body.is_laid = False
                    self.floor.spare.append(body)
                else:
                    self.listed.append(body)
        for number in range(len(self.listed)):
            body = self.listed[number]
            body.number = number
            # One search would hardly find a wire that is long on both sides of a corner.
            is_turn: bool = body.form.is_sketch() and not (body.form.is_plain or body.keeps_window)
            if (
                is_turn
                and body.node is None
                and min(body.joints[0].gap(), body.joints[1].gap()) > 6
            ):
                body.node = self.bend
        return len(self.listed)

    @exported
    def lay(self, north: int, east: int, south: int, west: int) -> tuple[int, int]:
        """Lay the listed bodies and plain wire, in a frame with so much room on each side.

        Returns its height and width. Without any room, it just holds the footprints.
        """
        floor, top, bottom, left, right = self.floor, HUGE, -HUGE, HUGE, -HUGE
        for body in self.listed:
            pad = _unbuilt(body)
            for down in body.form.footprint.rows:
                top, bottom = min(top, body.row + down - pad), max(bottom, body.row + down + pad)
        top -= north
        for body in self.listed:
            patch, pad = body.form.footprint, _unbuilt(body)
            for index in range(len(patch.rows)):
                shear = floor.shear(body.row + patch.rows[index] - top)
                across = body.column + patch.columns[index] + shear
                left, right = min(left, across - pad), max(right, across + pad)
        left -= west
        floor.frame(bottom + south + 1 - top, right + east + 1 - left)
        for body in self.listed:
            body.move(-top, -left)
            floor.weigh(body, 1)
            if body.form.signal >= 0:
                floor.origin = parity(body.row, body.column) ^ body.form.signal
        for body in self.listed:
            for port in range(body.ports):
                self._fill(body.joints[port], body.joints[port].mate)
        return floor.height, floor.width

    def _fill(self, joint: Joint, goal: Joint) -> None:
        """Lay plain wire between two joints that face each other, or a sketch of it."""
        length = joint.gap()
        while length:
            lead = self._plain(joint, goal, length)
            row = joint.row + rows_ahead(joint.side) - lead.entry.row
            column = joint.column + columns_ahead(joint.side) - lead.entry.column
            body = self.floor.add(lead.form, row, column, lead.use.turn, lead.use.flips)
            joint.meet(body.joints[0])
            joint, length = body.joints[1], length - abs(lead.rows + lead.columns)
        joint.meet(goal)
        self.floor.keep()

    def _plain(self, joint: Joint, goal: Joint, length: int) -> Lead:
        """The longest piece of plain wire that fits, and meets both ends if any does."""
        is_real: bool = joint.plug != SKETCH and length % self.tracer.real.period == 0
        chart = self.tracer.real if is_real else self.tracer.sketchy
        leads = chart.leads[joint.side][joint.plug if is_real else 0]
        best = leads[0]
        for lead in leads:
            fits: bool = abs(lead.rows + lead.columns) <= length
            if lead.form.is_plain and fits and (plugs_fit(lead.plug, goal.plug) or not is_real):
                best = lead
        return best

    @exported
    def body(self, number: int) -> tuple[int, int, int, int, int, bool]:
        """A body as `put_body` takes it."""
        body = self.listed[number]
        return body.form.number, body.row, body.column, body.turn, body.flips, body.keeps_window

    @exported
    def links(self, number: int) -> list[tuple[int, int, int, int]]:
        """The links that leave a body to the east and south, as `put_link` takes them."""
        body, links = self.listed[number], []
        for port in range(body.ports):
            if body.joints[port].side in (1, 2):
                far = body.joints[port].mate
                for other in range(far.body.ports):
                    if far.body.joints[other] is far:
                        links.append((number, port, far.body.number, other))
        return links
