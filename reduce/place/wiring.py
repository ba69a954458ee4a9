"""Kernel: the netlist as parts, pins and nets, in the form that the placer and the router edit.

A *part* is a gate or the end of a wire, and has a *socket* for each of its pins. A *net* is all
pins of one signal. A *tree* is a group of ANDs, of XORs or of counting gadgets, whose inner results
nothing else reads. It computes the same in any order, so its operands may swap sockets where that
shortens wires.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import Small, exported
from minewire.reduce.annealing import HUGE, RandomStream

#: The search for a cycle climbs at most so many gates of a tree, and then forbids the move. That
#: keeps a move cheap in a long chain of gates.
_MOST_ANCESTORS = 64
#: A spanning tree grows by the nearest of so many pins, which keeps a huge net's time linear.
_CANDIDATES = 200


class Part:
    """A gate or the end of a wire, at a row and column."""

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
        """The Manhattan distance from here to a row and column."""
        return abs(self.row - row) + abs(self.column - column)


class Net:
    """The pins of one signal."""

    number: Small
    pins: list[Pin]
    #: In a netlist of clusters, how many nets of the original join the same clusters.
    weight: Small
    #: While the router works on it, the number of fragments into which it has fallen.
    fragments: Small

    def __init__(self, number: int, weight: int) -> None:
        self.number, self.pins, self.weight = number, [], weight

    def build_spanning_tree(self) -> None:
        """Grow a least tree from the first pin (Prim's method), and list the pins as they join."""
        pins = self.pins
        for pin in pins:
            pin.parent = pin.first_child = None
            pin.gap = HUGE
        for joined in range(1, len(pins)):
            latest, nearest, shortest = pins[joined - 1], joined, HUGE
            row, column = latest.part.row, latest.part.column
            for index in range(joined, min(len(pins), joined + _CANDIDATES)):
                pin = pins[index]
                gap = pin.part.distance(row, column)
                if gap < pin.gap:
                    pin.gap, pin.parent = gap, latest
                if pin.gap < shortest:
                    nearest, shortest = index, pin.gap
            pin = pins[nearest]
            pins[nearest], pins[joined] = pins[joined], pin
            assert pin.parent is not None
            pin.next_sibling = pin.parent.first_child
            pin.parent.first_child = pin


class Pin:
    """Where a net meets a part. It always keeps its net, but may move to another socket."""

    number: Small
    net: Net
    part: Part
    socket: Small
    #: All operands of its tree; empty outside trees.
    tree_operands: list[Pin]
    #: Whether it reads a gate of its own tree.
    is_inner: bool
    #: Its links in the spanning tree by which the placer estimates the net's length.
    parent: Pin | None
    first_child: Pin | None
    next_sibling: Pin | None
    #: While that tree is built, its distance from it.
    gap: Small

    def __init__(self, number: int, net: Net) -> None:
        self.number, self.net, self.tree_operands, self.is_inner = number, net, [], False
        net.pins.append(self)

    def random_tree_operand(self, random: RandomStream) -> Pin:
        """A random operand of its tree, which may be this pin itself."""
        return self.tree_operands[random.below(len(self.tree_operands))]

    def may_move_to(self, part: Part) -> bool:
        """Whether `part` could read this pin without reading a net twice or closing a cycle."""
        for pin in part.pins:
            if pin.net is self.net:
                return False
        if not self.is_inner:
            return True
        for _ in range(_MOST_ANCESTORS):
            if part.reader is None or part.reader is self:
                return part.reader is None
            part = part.reader.part
        return False

    def may_swap(self, other: Pin) -> bool:
        """Whether two operands of one tree may swap their sockets."""
        return self.may_move_to(other.part) and other.may_move_to(self.part)

    def swap(self, other: Pin) -> None:
        """Swap sockets with another operand. A second swap takes it back."""
        self.part, other.part = other.part, self.part
        self.socket, other.socket = other.socket, self.socket
        self.part.pins[self.socket] = self
        other.part.pins[other.socket] = other


class Wiring:
    """An editable netlist. The arguments are the fields of `Connections`."""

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
            tree_operands = [pins[number] for number in tree]
            for pin in tree_operands:
                pin.tree_operands = tree_operands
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
