"""The pieces that wires are made of, and the cost of the cheapest wire on an empty floorplan.

These costs are the estimates of the wire search in `kernels/wires.py`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minewire.gadgets.gadget import Side
from minewire.reduce.compact.kernels.masters import FLIPPED, PLACEHOLDER, connectors_fit
from minewire.reduce.compact.library.masters import MasterSpec
from minewire.reduce.sides import column_step, opposite, row_step

#: Costs are listed for ends up to so many sites apart, in rows and in columns.
RADIUS = 15
#: The cost of a wire that cannot be made. A piece's cost can be added to it within 16 bits.
_IMPOSSIBLE = 1 << 14
#: A piece is kept if it costs at most this much more than the cheapest wire between the same ends,
#: since its other outline may fit where that wire does not.
_SLACK = 1


class Match(NamedTuple):
    """A way in which a master, given by its number, can implement a node or a piece of wire."""

    master: int
    #: The master's port that serves as the node's first. The others follow clockwise.
    first_port: int
    #: A bit for each of the node's ports, which says whether that port is `FLIPPED`.
    flips: int


class WireTableSpec(NamedTuple):
    """A `WireTable` as plain data."""

    #: The pieces that can follow, by a wire's heading and connector. Plain wire comes first.
    pieces: list[list[list[Match]]]
    costs: list[int]


class _Transition(NamedTuple):
    """A wire's heading and connector before and after a piece, and how far its end moves."""

    heading: int
    connector: int
    new_heading: int
    new_connector: int
    rows: int
    columns: int


def wire_table(
    masters: Sequence[MasterSpec], matches: Iterable[Match], connectors: int
) -> WireTableSpec:
    """The table for these pieces, and for the connectors below that number.

    A piece is left out where other pieces do its work for less.
    """
    ranked = sorted(matches, key=lambda m: (not masters[m.master].is_plain, masters[m.master].cost))
    steps = [
        (step, match)
        for match in ranked
        for step in _transitions(masters[match.master], match, connectors)
    ]
    cheapest = {step: masters[match.master].cost for step, match in reversed(steps)}
    costs = _least_costs(cheapest, connectors)
    pieces: list[list[list[Match]]] = [[[] for _ in range(connectors)] for _ in Side]
    for step, match in steps:
        master = masters[match.master]
        # Compare with the wires that can meet the most demanding port which this piece can meet.
        port = ~step.new_connector & (connectors - 1)
        start = step.heading, step.connector ^ port & FLIPPED
        goal = opposite(step.new_heading), port >> 1
        least = costs[*goal, *start, step.rows + RADIUS, step.columns + RADIUS]
        if master.is_plain or master.is_window or master.cost <= least + _SLACK:
            pieces[step.heading][step.connector].append(match)
    return WireTableSpec(pieces, costs.ravel().tolist())


def _transitions(master: MasterSpec, match: Match, connectors: int) -> list[_Transition]:
    """A piece's transition for each connector that its entry fits. Placeholders all use 0."""
    entry, exit = master.ports[match.first_port], master.ports[1 - match.first_port]
    at_entry = entry.connector | match.flips & 1
    at_exit = (exit.connector | match.flips >> 1) % PLACEHOLDER
    rows = exit.row + row_step(exit.side) - entry.row
    columns = exit.column + column_step(exit.side) - entry.column
    if max(abs(rows), abs(columns)) > RADIUS:
        return []
    return [
        _Transition(opposite(entry.side), connector, exit.side, at_exit, rows, columns)
        for connector in range(connectors)
        if at_entry == PLACEHOLDER or connectors_fit(connector, at_entry)
    ]


def _least_costs(steps: Mapping[_Transition, int], connectors: int) -> NDArray[np.int16]:
    """The cost of the cheapest wire for each start and goal, indexed as in `WireTable.costs`.

    This is Bellman and Ford's method, on all offsets at once: a wire costs at most one piece plus
    the wire from the end of that piece.
    """
    across, goals = 2 * RADIUS + 1, (connectors + 1) // 2
    # A border of impossible offsets lets every piece shift the whole table.
    border = max(max(abs(step.rows), abs(step.columns)) for step in steps)
    size, middle = across + 2 * border, border + RADIUS
    costs = np.full((4, connectors, size, size, 4, goals), _IMPOSSIBLE, np.int16)
    for side, connector, goal in np.ndindex(4, connectors, goals):
        if connectors == 1 or connectors_fit(connector, goal << 1):
            costs[side, connector, middle, middle, opposite(side), goal] = 0
    inner, total = costs[:, :, border:-border, border:-border], -1
    relaxations = []
    for step, cost in steps.items():
        top, left = border - step.rows, border - step.columns
        onward = costs[
            step.new_heading, step.new_connector, top : top + across, left : left + across
        ]
        relaxations.append((inner[step.heading, step.connector], onward, np.int16(cost)))
    while total != (total := int(inner.sum())):
        for here, onward, price in relaxations:
            np.minimum(here, onward + price, out=here)
    return inner.transpose(4, 5, 0, 1, 2, 3)
