"""Step 1: the router's drawing as a plane graph, which says what each gadget has to do.

Its nodes are the parts, splitters, crossings and bends. Its edges are the straight wires between.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from minewire.core.sets import DisjointSets
from minewire.gadgets.kinds import CLAUSE, COUNTING, SPECS
from minewire.reduce.compact.library.cell_library import BENDS
from minewire.reduce.compact.library.masters import Relation
from minewire.reduce.logic.netlist import Netlist
from minewire.reduce.logic.network import Component
from minewire.reduce.place.placer import Array
from minewire.reduce.route.drawing import COLUMN, NET, ROW, SHAPE, Drawing
from minewire.reduce.sides import (
    ACROSS,
    ALL_SIDES,
    DOWN,
    EAST_SIDE,
    NORTH_SIDE,
    SOUTH_SIDE,
    is_sideways,
    opposite,
)

#: The results of each kind of gate, from its two operands.
_RESULTS: dict[str, Callable[[int, int], tuple[int, ...]]] = {
    "and": lambda x, z: (x & z,),
    "xor": lambda x, z: (x ^ z,),
    "adder": lambda x, z: (x & z, x ^ z),
}
#: Stands for the shape of a crossing, to tell it from a splitter with four sides.
_CROSSING = 0


class NodeFunction(NamedTuple):
    """What a node's gadget must do."""

    kind: str
    #: The sides that have a wire, and the values that those wires may take, clockwise.
    shape: int
    relation: Relation


@dataclass(frozen=True)
class Plan:
    """The nodes: the netlist's parts in their order, then splitters and crossings, then bends."""

    netlist: Netlist
    #: How many nodes are not bends. Only these stay nodes; bends become parts of their wires.
    nodes: int
    #: The different functions, and for each node the index of its own.
    functions: tuple[NodeFunction, ...]
    function_of: Array
    #: For each node, the row and column of its tile.
    tiles: Array
    #: For each node and side: the signal there, and the node at the wire's other end; or -1.
    signals: Array
    links: Array


def make_plan(netlist: Netlist, drawing: Drawing) -> Plan:
    """The plan of a drawing without congestion."""
    wires, width = drawing.wires, drawing.inside.shape[1]
    # Tiles are numbered row by row.
    wire_tiles = wires[:, ROW] * width + wires[:, COLUMN]
    part_tiles = drawing.parts[:, ROW] * width + drawing.parts[:, COLUMN]
    is_node = np.bincount(wire_tiles, minlength=drawing.inside.size) > 1
    is_node[wire_tiles[(wires[:, SHAPE] != ACROSS) & (wires[:, SHAPE] != DOWN)]] = True
    is_node[part_tiles] = False
    shapes = np.zeros(drawing.inside.size, np.uint8)
    np.bitwise_or.at(shapes, wire_tiles, wires[:, SHAPE].astype(np.uint8))
    is_bend = is_node & np.isin(shapes, BENDS)
    tiles = np.concatenate(
        [part_tiles, np.flatnonzero(is_node & ~is_bend), np.flatnonzero(is_bend)]
    )
    node_at = np.full(drawing.inside.size, -1)
    node_at[tiles] = np.arange(len(tiles))
    net_signals = np.unique([literal >> 1 for part in netlist.parts for literal in part.literals])
    signals = np.full((len(tiles), 4), -1)
    for side in range(4):
        touching = (node_at[wire_tiles] >= 0) & (wires[:, SHAPE] >> side & 1 > 0)
        signals[node_at[wire_tiles[touching]], side] = net_signals[wires[touching, NET]]
    places = np.column_stack(np.divmod(tiles, width))
    functions, function_of = _node_functions(netlist.parts, signals)
    nodes = len(tiles) - int(is_bend.sum())
    return Plan(netlist, nodes, functions, function_of, places, signals, _links(places, signals))


def _links(places: Array, signals: Array) -> Array:
    """For each node and side, the node that its wire leads to: the next in that row or column."""
    links = np.full_like(signals, -1)
    for axis, forward in (0, SOUTH_SIDE), (1, EAST_SIDE):
        order = np.lexsort((places[:, axis], places[:, 1 - axis]))
        wired = np.flatnonzero(signals[order, forward] >= 0)
        links[order[wired], forward] = order[wired + 1]
        links[order[wired + 1], opposite(forward)] = order[wired]
    return links


def _node_functions(
    parts: tuple[Component, ...], signals: Array
) -> tuple[tuple[NodeFunction, ...], Array]:
    """The different functions of all nodes, and for each node the index of its own."""
    indices: dict[tuple[str, int, tuple[int, ...]], int] = {}
    of_parts = []
    for part, around in zip(parts, signals.tolist(), strict=False):
        pins = tuple(2 * around.index(literal >> 1) + literal % 2 for literal in part.literals)
        of_parts.append(indices.setdefault((part.kind, part.results, pins), len(indices)))
    functions = [_part_function(*key) for key in indices]
    others = signals[len(parts) :]
    shapes = (others >= 0) @ (1 << np.arange(4))
    shapes[(shapes == ALL_SIDES) & (others[:, NORTH_SIDE] != others[:, EAST_SIDE])] = _CROSSING
    different, of_others = np.unique(shapes, return_inverse=True)
    function_of = np.concatenate([np.array(of_parts, np.int64), of_others + len(functions)])
    return (*functions, *map(_wire_function, different.tolist())), function_of


def _part_function(kind: str, results: int, pins: tuple[int, ...]) -> NodeFunction:
    """The function of a part. Each pin is given as twice its side, plus 1 if it is negated."""
    if kind in _RESULTS:
        values = [(x, z, *_RESULTS[kind](x, z)) for x, z in product((0, 1), repeat=2)]
    elif kind in COUNTING:
        # The gadget counts a clause's literals when they are false, and so a sum.
        counted = len(pins) - results if COUNTING[kind][0] != CLAUSE else 0
        values = [
            tuple(bit ^ (place >= counted) for place, bit in enumerate(row))
            for row in SPECS[kind].relation
        ]
    else:
        values = [(int(kind[-1]),)] if kind.startswith("force") else [(0,), (1,)]
    order = sorted(range(len(pins)), key=pins.__getitem__)
    relation = frozenset(tuple(row[i] ^ pins[i] % 2 for i in order) for row in values)
    return NodeFunction(kind, sum(1 << pin // 2 for pin in pins), relation)


def _wire_function(shape: int) -> NodeFunction:
    """The function of a bend, a splitter or a crossing."""
    if shape == _CROSSING:
        relation: Relation = frozenset((x, z, x, z) for x, z in product((0, 1), repeat=2))
        return NodeFunction("crossover", ALL_SIDES, relation)
    count = shape.bit_count()
    relation = frozenset({(0,) * count, (1,) * count})
    return NodeFunction("bend" if count == 2 else "splitter", shape, relation)


def choose_windows(plan: Plan) -> Array:
    """For each node and side, 1 if the wire there gets a window on a one-click board.

    Wires divide the board into faces, and a player gets from one to the next only through a window.
    So the windows form a spanning tree of the faces. Long wires are preferred, since on them a
    window needs no more room.
    """
    links = plan.links.tolist()
    # The face on one side of each wire, found by walking round it.
    face: dict[tuple[int, int], int] = {}
    for number, (node, side) in enumerate(np.argwhere(plan.links >= 0).tolist()):
        while (node, side) not in face:
            face[node, side] = number
            node, back = links[node][side], opposite(side)
            side = next(s % 4 for s in range(back + 1, back + 5) if links[node][s % 4] >= 0)
    faces = DisjointSets(len(face))
    lengths = np.abs(plan.tiles[plan.links] - plan.tiles[:, None]).sum(axis=2).tolist()
    windows = np.zeros_like(plan.links)
    for node, side in sorted(face, key=lambda w: (-lengths[w[0]][w[1]], not is_sideways(w[1]))):
        other = links[node][side]
        if faces.join(face[node, side], face[other, opposite(side)]):
            windows[node, side] = windows[other, opposite(side)] = 1
    return windows
