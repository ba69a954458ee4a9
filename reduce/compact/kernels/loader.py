"""Kernel: loading a floorplan from plain numbers, moving its walls, and reading it back.

The numbers leave out plain wire: a *link* between two facing ports stands for all periods between
them. So instances can be shifted freely along their wires, and `lay` then fills the gaps again.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import exported
from minewire.reduce.annealing import HUGE
from minewire.reduce.compact.kernels.floorplan import Floorplan, Instance, Node, Port
from minewire.reduce.compact.kernels.masters import PLACEHOLDER, WirePiece, connectors_fit, parity
from minewire.reduce.compact.kernels.wires import WireRouter
from minewire.reduce.sides import EAST_SIDE, SOUTH_SIDE, column_step, row_step

#: The walls keep this many sites away from a placeholder, so that it has room to become real.
_PLACEHOLDER_CLEARANCE = 3
#: A placeholder's corner with longer wires than this on both sides becomes a node. One search would
#: hardly find the whole wire, but it can find each half.
_LONG_WIRE = 6


def _clearance(instance: Instance) -> int:
    return _PLACEHOLDER_CLEARANCE if instance.master.is_placeholder() else 0


class FloorLoader:
    """Holds the list of all instances but plain wire, and lays that list on the floorplan."""

    floorplan: Floorplan
    router: WireRouter
    nodes: list[Node]
    #: The one node that stands for every bend, until the wires on both its sides are real.
    bend: Node
    #: The instances by their numbers. Those of `nodes` come first, in the same order.
    listed: list[Instance]

    @exported
    def __init__(self, router: WireRouter, nodes: list[Node], bend: Node) -> None:
        self.floorplan, self.router = router.floorplan, router
        self.nodes, self.bend, self.listed = nodes, bend, []

    @exported
    def clear(self) -> None:
        """Forget all instances. `put_instance`, `put_link` and `lay` then load others."""
        self.listed.clear()
        self.floorplan.spare.clear()
        for instance in self.floorplan.instances:
            instance.is_laid = False
            self.floorplan.spare.append(instance)

    @exported
    def put_instance(
        self, master: int, row: int, column: int, first_port: int, flips: int, holds_window: bool
    ) -> None:
        """Add the next instance to the list."""
        instance = self.floorplan.new_instance()
        instance.become(self.floorplan.masters[master], row, column, first_port, flips)
        instance.holds_window = holds_window
        if len(self.listed) < len(self.nodes):
            instance.node = self.nodes[len(self.listed)]
            instance.node.instance = instance
        elif instance.master.is_placeholder() and not instance.master.is_plain:
            instance.node = self.bend
        self.listed.append(instance)

    @exported
    def put_link(self, first: int, first_port: int, second: int, second_port: int) -> None:
        """Connect two ports of listed instances, which must face each other."""
        self.listed[first].ports[first_port].connect(self.listed[second].ports[second_port])

    @exported
    def take_up_plain_wire(self) -> int:
        """Replace plain wire by links, list the other instances, and return how many there are.

        `lay` must follow before the floorplan is used again.
        """
        self.listed.clear()
        for node in self.nodes:
            self.listed.append(node.instance)
        for instance in self.floorplan.instances:
            if instance.is_laid and (instance.node is None or instance.node is self.bend):
                if instance.master.is_plain and not instance.holds_window:
                    instance.ports[0].mate.connect(instance.ports[1].mate)
                    instance.is_laid = False
                    self.floorplan.spare.append(instance)
                else:
                    self.listed.append(instance)
        for number in range(len(self.listed)):
            instance = self.listed[number]
            instance.number = number
            if instance.node is None and self._is_corner_of_long_wire(instance):
                instance.node = self.bend
        return len(self.listed)

    def _is_corner_of_long_wire(self, piece: Instance) -> bool:
        if not piece.master.is_placeholder() or piece.master.is_plain or piece.holds_window:
            return False
        return min(piece.ports[0].gap(), piece.ports[1].gap()) > _LONG_WIRE

    @exported
    def lay(self, north: int, east: int, south: int, west: int) -> tuple[int, int]:
        """Lay the listed instances and the plain wire between them. Returns the height and width.

        The walls stand so many sites from the footprints on each side, or in them if negative.
        """
        floorplan, top, bottom, left, right = self.floorplan, HUGE, -HUGE, HUGE, -HUGE
        for instance in self.listed:
            clearance = _clearance(instance)
            for down in instance.master.footprint.rows:
                top = min(top, instance.row + down - clearance)
                bottom = max(bottom, instance.row + down + clearance)
        top -= north
        for instance in self.listed:
            footprint, clearance = instance.master.footprint, _clearance(instance)
            for index in range(len(footprint.rows)):
                shear = floorplan.shear(instance.row + footprint.rows[index] - top)
                across = instance.column + footprint.columns[index] + shear
                left, right = min(left, across - clearance), max(right, across + clearance)
        left -= west
        floorplan.reset(bottom + south + 1 - top, right + east + 1 - left)
        for instance in self.listed:
            instance.shift(-top, -left)
            floorplan.occupy(instance, 1)
            if instance.master.signal_parity >= 0:
                corner = parity(instance.row, instance.column)
                floorplan.origin = corner ^ instance.master.signal_parity
        for instance in self.listed:
            for index in range(instance.port_count):
                self._fill_link(instance.ports[index], instance.ports[index].mate)
        return floorplan.height, floorplan.width

    def _fill_link(self, port: Port, goal: Port) -> None:
        """Lay plain wire between two facing ports, or placeholders if its period does not fit."""
        length = port.gap()
        while length:
            piece = self._plain_piece(port, goal, length)
            row = port.row + row_step(port.side) - piece.entry.row
            column = port.column + column_step(port.side) - piece.entry.column
            instance = self.floorplan.add(piece.master, row, column, piece.first_port, piece.flips)
            port.connect(instance.ports[0])
            port, length = instance.ports[1], length - abs(piece.rows + piece.columns)
        port.connect(goal)
        self.floorplan.commit()

    def _plain_piece(self, port: Port, goal: Port, length: int) -> WirePiece:
        """The longest plain piece that fits into `length`, and suits the goal if any does."""
        is_real = port.connector != PLACEHOLDER and length % self.router.real_wires.period == 0
        table = self.router.real_wires if is_real else self.router.placeholder_wires
        pieces = table.pieces[port.side][port.connector if is_real else 0]
        best = pieces[0]
        for piece in pieces:
            fits = piece.master.is_plain and abs(piece.rows + piece.columns) <= length
            if fits and (connectors_fit(piece.connector, goal.connector) or not is_real):
                best = piece
        return best

    @exported
    def instance(self, number: int) -> tuple[int, int, int, int, int, bool]:
        """A listed instance, as the arguments of `put_instance`."""
        one = self.listed[number]
        return one.master.number, one.row, one.column, one.first_port, one.flips, one.holds_window

    @exported
    def links(self, number: int) -> list[tuple[int, int, int, int]]:
        """The links that leave an instance to the east and south, as `put_link` takes them."""
        instance, links = self.listed[number], []
        for index in range(instance.port_count):
            port = instance.ports[index]
            if port.side in (EAST_SIDE, SOUTH_SIDE):
                other = port.mate.instance
                for other_index in range(other.port_count):
                    if other.ports[other_index] is port.mate:
                        links.append((number, index, other.number, other_index))
        return links
