"""Finding full adders, however they are written, and making each two adder-multipliers and an OR.

Resubstitution changes one gate at a time, so it misses a sum and a carry that pay only if both
change. This pass enumerates cuts of three signals, and looks for a parity and a majority of them.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from minewire.reduce.logic.graph import AND, XOR, GateGraph

#: Truth tables over three variables: the variables, the constant 1, and their XOR.
_VARIABLES = 0xAA, 0xCC, 0xF0
_ONES, _PARITY = 0xFF, 0x96
#: The cuts that are kept for a gate, and the gates above a cut. Both keep the time linear.
_MOST_CUTS, _MOST_GATES = 12, 60


def _majorities() -> dict[int, tuple[int, ...]]:
    """By its truth table, each majority of three variables, with the variables that it negates."""
    found = {}
    for negated in product((0, 1), repeat=3):
        a, b, c = (table ^ _ONES * flip for table, flip in zip(_VARIABLES, negated, strict=True))
        found[a & b | a & c | b & c] = negated
    return found


_MAJORITIES = _majorities()


def rebuild_full_adders(graph: GateGraph) -> None:
    """Rebuild each parity and majority of the same three signals, where that lowers the cost."""
    # Outputs first: a rebuilt adder has new results, which no cut above it would know.
    for leaves, gates in reversed(_cuts(graph).items()):
        if len(gates) < 2 or any(graph.kind[gate] > XOR for gate in gates):
            continue
        tables = dict(_tables(graph, leaves, gates))
        sums = [gate for gate, table in tables.items() if table in (_PARITY, _PARITY ^ _ONES)]
        carries = [gate for gate, table in tables.items() if table in _MAJORITIES]
        if not sums or not carries:
            continue
        total, carry = sums[-1], carries[-1]
        negated = _MAJORITIES[tables[carry]]
        bits = [2 * leaf + flip for leaf, flip in zip(leaves, negated, strict=True)]
        # Any of the three may be the carry in.
        turns = [bits[k:] + bits[:k] for k in range(3)]
        gains = [_gain(graph, turn, total, carry, set(tables)) for turn in turns]
        if max(gains) > 0:
            bits = turns[gains.index(max(gains))]
            flip = (sum(negated) + (tables[total] != _PARITY)) % 2
            for gate, build, negate in ((total, _sum, flip), (carry, _carry, 0)):
                if graph.kind[gate] <= XOR and (new := build(graph, *bits)) >> 1 != gate:
                    graph.replace(gate, new ^ negate)


def _cuts(graph: GateGraph) -> dict[tuple[int, ...], list[int]]:
    """For each cut of three signals, the gates that are functions of it, in topological order."""
    cuts = {node: [frozenset([node])] for node in range(graph.inputs + 1)}
    above: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
    for gate in graph.order():
        pairs = product(cuts[graph.x[gate] >> 1], cuts[graph.z[gate] >> 1])
        small = [cut for cut in dict.fromkeys(x | z for x, z in pairs) if len(cut) <= 3]
        cuts[gate] = [frozenset([gate]), *small[:_MOST_CUTS]]
        for cut in small:
            if len(cut) == 3:
                above[tuple(sorted(cut))].append(gate)
    return above


def _tables(
    graph: GateGraph, leaves: tuple[int, ...], roots: list[int]
) -> Iterator[tuple[int, int]]:
    """The truth table of each gate from `leaves` up to `roots`.

    There are none if an earlier edit has made the leaves no cut of the roots.
    """
    cone, seen = list(roots), {*leaves, *roots}
    for gate in cone:
        if graph.kind[gate] > XOR or len(cone) > _MOST_GATES:
            return
        operands = {graph.x[gate] >> 1, graph.z[gate] >> 1}
        cone += sorted(operands - seen)
        seen |= operands
    tables = dict(zip(leaves, _VARIABLES, strict=True))
    for gate in sorted(cone, key=graph.level.__getitem__):
        x, z = (tables[n >> 1] ^ _ONES * (n & 1) for n in (graph.x[gate], graph.z[gate]))
        tables[gate] = x & z if graph.kind[gate] == AND else x ^ z
        yield gate, tables[gate]


def _sum(graph: GateGraph, a: int, b: int, c: int) -> int:
    return graph.gate(XOR, graph.gate(XOR, a, b), c)


def _carry(graph: GateGraph, a: int, b: int, c: int) -> int:
    passed = graph.gate(AND, graph.gate(XOR, a, b), c)
    return graph.gate(AND, graph.gate(AND, a, b) ^ 1, passed ^ 1) ^ 1


def _gain(graph: GateGraph, bits: list[int], total: int, carry: int, cone: set[int]) -> int:
    """By how much the area would fall if a full adder over `bits` gave `total` and `carry`."""
    first_new = len(graph.kind)
    kept = {_sum(graph, *bits) >> 1, _carry(graph, *bits) >> 1}
    new = range(first_new, len(graph.kind))
    freed = graph.fanout_free_cone(
        [gate for gate in (total, carry) if gate not in kept], cone, kept
    )
    gain = graph.saving(freed) - graph.saving(new)
    graph.sweep(new)
    return gain
