"""Kernel: parts, pins and nets, as the placer and the router move them.

A part has a socket for each of its pins. Within a *tree* of ANDs or of XORs whose inner results
have no other reader, operands may trade sockets, so the tree can take the shape the layout likes.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import exported
from minewire.reduce.chance import Chance, Small

#: How far `may_move_to` climbs a tree before it gives up, which keeps a move cheap in a deep chain.
_CLIMB = 64


class Part:
    """A gate, or the end of a wire."""

    #: The pin in each socket.
    pins: list[Pin]
    #: For an inner gate of a tree, the pin that reads its result.
    reader: Pin | None
    row: Small
    column: Small

    def __init__(self, pins: list[Pin]) -> None:
        self.pins, self.reader, self.row, self.column = pins, None, 0, 0
        for socket in range(len(pins)):
            pins[socket].part, pins[socket].socket = self, socket

    def distance(self, row: int, column: int) -> int:
        """The steps from here to a place."""
        return abs(self.row - row) + abs(self.column - column)


class Net:
    """The pins of one signal."""

    number: Small
    pins: list[Pin]
    #: How many nets it stands for, in a netlist of clusters.
    weight: Small

    def __init__(self, number: int, weight: int) -> None:
        self.number, self.pins, self.weight = number, [], weight


class Pin:
    """One end of a net. It keeps its net for good, and may change its socket."""

    number: Small
    net: Net
    part: Part
    socket: Small
    #: All operands of its tree; empty outside trees.
    mates: list[Pin]
    #: Whether it reads a gate of its own tree.
    is_inner: bool
    #: Its place in the placer's spanning tree of the net, and while that grows, how far off it is.
    parent: Pin | None
    first_child: Pin | None
    next_sibling: Pin | None
    is_spanned: bool
    gap: Small

    def __init__(self, number: int, net: Net) -> None:
        self.number, self.net, self.mates, self.is_inner = number, net, [], False
        net.pins.append(self)

    def any_mate(self, chance: Chance) -> Pin:
        """A random operand of its tree."""
        return self.mates[chance.below(len(self.mates))]

    def may_move_to(self, part: Part) -> bool:
        """Whether `part` can read it without reading one net twice or closing a cycle."""
        for pin in part.pins:
            if pin.net is self.net:
                return False
        if not self.is_inner:
            return True
        for _ in range(_CLIMB):
            if part.reader is None or part.reader is self:
                return part.reader is None
            part = part.reader.part
        return False

    def may_trade(self, mate: Pin) -> bool:
        """Whether two operands of one tree may trade sockets."""
        return self.may_move_to(mate.part) and mate.may_move_to(self.part)

    def trade(self, mate: Pin) -> None:
        """Trade sockets. Doing it again takes it back."""
        self.part, mate.part = mate.part, self.part
        self.socket, mate.socket = mate.socket, self.socket
        self.part.pins[self.socket] = self
        mate.part.pins[mate.socket] = mate


class Wiring:
    """A netlist that can be edited. The arguments are the fields of `Connections`."""

    parts: list[Part]
    nets: list[Net]
    #: The pins that are in a tree.
    operands: list[Pin]

    @exported
    def __init__(
        self,
        sockets: list[list[int]],
        net_of: list[int],
        weights: list[int],
        trees: dict[int, list[int]],
        readers: dict[int, int],
    ) -> None:
        self.nets = [Net(number, weight) for number, weight in enumerate(weights)]
        pins = [Pin(number, self.nets[net]) for number, net in enumerate(net_of)]
        self.parts = [Part([pins[number] for number in held]) for held in sockets]
        self.operands = []
        for tree in trees.values():
            mates = [pins[number] for number in tree]
            for pin in mates:
                pin.mates = mates
                self.operands.append(pin)
        for part, reader in readers.items():
            self.parts[part].reader = pins[reader]
            pins[reader].is_inner = True

    @exported
    def sockets(self) -> list[list[int]]:
        """For each part, the number of the pin that is now in each socket."""
        return [[pin.number for pin in part.pins] for part in self.parts]

    @exported
    def places(self) -> list[tuple[int, int]]:
        """The row and column of each part."""
        return [(part.row, part.column) for part in self.parts]
