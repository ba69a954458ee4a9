"""The router's result: parts and wires on tiles, as plain arrays."""

from dataclasses import dataclass

import numpy as np

from minewire.core.rules.cells import Mask
from minewire.reduce.place.connections import Connections
from minewire.reduce.place.placer import Array
from minewire.reduce.sides import ACROSS, DOWN, EAST, NORTH, SOUTH, WEST

#: The columns of `Drawing.wires`.
ROW, COLUMN, NET, SHAPE = range(4)


@dataclass(frozen=True)
class Drawing:
    """An orthogonal drawing of a netlist."""

    #: The tiles that may be used.
    inside: Mask
    #: The row and column of each part.
    parts: Array
    #: The row, column, net and shape of each segment of wire. A pin is a segment with one side.
    wires: Array
    connections: Connections

    def transposed(self) -> "Drawing":
        """The drawing with rows and columns exchanged."""
        wires = self.wires[:, [COLUMN, ROW, NET, SHAPE]]
        old = wires[:, SHAPE]
        turns = ((NORTH, WEST), (WEST, NORTH), (EAST, SOUTH), (SOUTH, EAST))
        wires[:, SHAPE] = sum((old & side > 0) * turned for side, turned in turns)
        return Drawing(self.inside.T, self.parts[:, ::-1], wires, self.connections)

    def with_rows(self, after: Array) -> "Drawing":
        """The drawing with a new row below each of the rows `after`. Wires run on through them."""
        copies = np.ones(len(self.inside), np.int64)
        copies[after] = 2
        moved = np.cumsum(copies) - copies
        parts, wires = self.parts.copy(), self.wires.copy()
        stretch = wires[(wires[:, SHAPE] & SOUTH > 0) & (copies[wires[:, ROW]] > 1)]
        stretch[:, ROW], stretch[:, SHAPE] = moved[stretch[:, ROW]] + 1, DOWN
        parts[:, ROW], wires[:, ROW] = moved[parts[:, ROW]], moved[wires[:, ROW]]
        inside = np.repeat(self.inside, copies, axis=0)
        return Drawing(inside, parts, np.concatenate([wires, stretch]), self.connections)


def channel_drawing(connections: Connections) -> Drawing:
    """A legal drawing of any netlist: all parts in one row, and a row below for each net.

    It is very large. It is the last resort, by which routing always ends in polynomial time.
    """
    nets, count = connections.ends(), len(connections.sockets)
    # Each part has four columns, and lies in the second. For each socket, this lists the segments
    # that lead from the part to a column of their own, and that column.
    leads = (
        ([(1, 1, WEST), (1, 0, EAST | SOUTH)], 0),
        ([(1, 1, SOUTH)], 1),
        ([(1, 1, EAST), (1, 2, WEST | SOUTH)], 2),
        (
            [
                (1, 1, NORTH),
                (0, 1, SOUTH | EAST),
                (0, 2, ACROSS),
                (0, 3, WEST | SOUTH),
                (1, 3, DOWN),
            ],
            3,
        ),
    )
    wires = []
    for net, ends in enumerate(nets):
        drops = set()
        for part, socket in ends:
            lead, drop = leads[socket]
            wires += [(row, 4 * part + column, net, shape) for row, column, shape in lead]
            wires += [(row, 4 * part + drop, net, DOWN) for row in range(2, 2 + net)]
            drops.add(4 * part + drop)
        left, right = min(drops), max(drops)
        for column in range(left, right + 1):
            shape = NORTH * (column in drops) + WEST * (column > left) + EAST * (column < right)
            wires.append((2 + net, column, net, shape))
    inside = np.ones((len(nets) + 2, 4 * count), np.bool_)
    parts = np.array([(1, 4 * part + 1) for part in range(count)], np.int64)
    return Drawing(inside, parts, np.array(wires, np.int64), connections)
