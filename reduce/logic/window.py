"""The window for resubstitution: the logic round one gate, as truth tables over a small cut.

A truth table is an integer with a bit for each row. Rows that cannot occur, or in which the gate's
value has no effect, are *don't cares*, and give the search its freedom.
"""

from functools import cache
from itertools import islice
from typing import NamedTuple

from minewire.reduce.logic.graph import AND, AREA, PORT, SHARED_AREA, XOR, GateGraph
from minewire.reduce.logic.network import FALSE, TRUE

#: A literal, or a gate yet to be made: its kind and its two operands.
Term = int | tuple[int, int, int]

#: The most gates in a window, the most divisors, and the most readers of a signal that are looked
#: at. They keep the time for one window constant.
_MOST_GATES, _MOST_SIGNALS, _MOST_READERS = 30, 60, 12


class Divisor(NamedTuple):
    """A function from which the gate may be rebuilt, and the area that using it adds or keeps."""

    table: int
    cost: int
    term: Term


class Window(NamedTuple):
    """What a gate must compute, and what there is to compute it from."""

    #: The rows in which the gate must be 1, and 0. In the others nothing observes it.
    on: int
    off: int
    divisors: list[Divisor]
    #: The inputs of the gate's fanout-free cone, and the area of that cone.
    entering: list[Divisor]
    budget: int
    #: The gates inside the window.
    gates: set[int]
    #: The gates whose values may change in don't-care rows, while the window's outputs do not.
    hidden: list[int]
    #: The truth table of each literal, and the rows that are not known never to occur.
    tables: dict[int, int]
    possible: int


def open_window(graph: GateGraph, node: int, width: int, reach: int) -> Window:
    """The window round `node`, with at most `width` inputs and up to `reach` gates above it."""
    above = _gates_above(graph, node, reach)
    leaves, gates = _grow_cut(graph, {node, *above}, width)
    ones, variables = _variables(len(leaves))
    tables = {FALSE: 0, TRUE: ones}
    for leaf, table in zip(leaves, variables, strict=True):
        tables[2 * leaf], tables[2 * leaf + 1] = table, table ^ ones
    kind, x, z, level = graph.kind, graph.x, graph.z, graph.level
    usable = [leaf for leaf in leaves if level[leaf] <= level[node]]
    for gate in sorted(sorted(gates), key=level.__getitem__):
        a, b = tables[x[gate]], tables[z[gate]]
        table = tables[2 * gate] = a & b if kind[gate] == AND else a ^ b
        tables[2 * gate + 1] = table ^ ones
        if level[gate] <= level[node] and gate != node:
            usable.append(gate)
    care, hidden = _observed(graph, node, above, tables, ones)
    _add_neighbours(graph, node, usable, tables, ones)
    possible = _possible_rows(graph, leaves, tables)
    care &= possible

    cone = graph.fanout_free_cone([node], gates)
    costs: dict[int, int] = {}
    for gate in reversed(cone):
        own = AREA[kind[gate]] - (SHARED_AREA if graph.siblings(gate) else 0)
        costs[gate] = own + costs.get(x[gate] >> 1, 0) + costs.get(z[gate] >> 1, 0)
    divisors = [Divisor(tables[2 * n], costs.get(n, 0), 2 * n) for n in usable]
    divisors += _adder_by_products(graph, [n for n in usable if n not in costs], tables)
    feeding = dict.fromkeys(n for gate in cone for n in (x[gate] >> 1, z[gate] >> 1))
    entering = [Divisor(tables[2 * n], 0, 2 * n) for n in feeding if n not in costs]
    on = tables[2 * node] & care
    return Window(
        on, on ^ care, divisors, entering, graph.saving(cone), gates, hidden, tables, possible
    )


def _gates_above(graph: GateGraph, node: int, reach: int) -> list[int]:
    """Up to `reach` gates in the fanout of `node` through which all its effects pass, in order."""
    found = [node]
    for member in found:
        readers = graph.readers[member]
        if len(found) + len(readers) <= reach + 1 and all(graph.kind[r] != PORT for r in readers):
            found += [reader for reader in readers if reader not in found]
    return sorted(found[1:], key=graph.level.__getitem__)


def _grow_cut(graph: GateGraph, gates: set[int], width: int) -> tuple[list[int], set[int]]:
    """A reconvergence-driven cut below `gates` with up to `width` leaves, and the gates above it.

    It always takes in the leaf that adds the fewest new leaves, which favours paths that meet
    again.
    """
    kind, x, z, level = graph.kind, graph.x, graph.z, graph.level
    leaves = sorted({n for gate in gates for n in (x[gate] >> 1, z[gate] >> 1)} - gates)
    seen = gates.union(leaves)
    while len(gates) < _MOST_GATES:
        best, fewest = 0, 3
        for leaf in leaves:
            if kind[leaf] <= XOR:
                added = (x[leaf] >> 1 not in seen) + (z[leaf] >> 1 not in seen)
                if added < fewest or (added == fewest and level[leaf] > level[best]):
                    best, fewest = leaf, added
        if not best or len(leaves) + fewest - 1 > width:
            break
        leaves.remove(best)
        gates.add(best)
        for operand in (x[best] >> 1, z[best] >> 1):
            if operand not in seen:
                seen.add(operand)
                leaves.append(operand)
    return leaves, gates


@cache
def _variables(count: int) -> tuple[int, tuple[int, ...]]:
    """The table of the constant 1 over `count` variables, and the table of each variable."""
    ones = (1 << (1 << count)) - 1
    return ones, tuple(ones // ((1 << (1 << i)) + 1) for i in range(count))


def _observed(
    graph: GateGraph, node: int, above: list[int], tables: dict[int, int], ones: int
) -> tuple[int, list[int]]:
    """The rows in which flipping `node` has an effect beyond `above`, and the gates inside that."""
    if not above:
        return ones, []
    flipped = {2 * node: tables[2 * node + 1], 2 * node + 1: tables[2 * node]}
    care, hidden = 0, [node]
    for gate in above:
        x, z = graph.x[gate], graph.z[gate]
        a, b = flipped.get(x, tables[x]), flipped.get(z, tables[z])
        table = flipped[2 * gate] = a & b if graph.kind[gate] == AND else a ^ b
        flipped[2 * gate + 1] = table ^ ones
        if all(reader in above for reader in graph.readers[gate]):
            hidden.append(gate)
        else:
            care |= table ^ tables[2 * gate]
    return care, hidden


def _add_neighbours(
    graph: GateGraph, node: int, usable: list[int], tables: dict[int, int], ones: int
) -> None:
    """Add to `usable` the gates outside the window that read nothing but usable signals."""
    kind, x, z = graph.kind, graph.x, graph.z
    known = set(usable)
    for signal in usable:
        for gate in islice(graph.readers[signal], _MOST_READERS):
            fed = x[gate] >> 1 in known and z[gate] >> 1 in known
            if fed and gate not in known and gate != node and kind[gate] != PORT:
                a, b = tables[x[gate]], tables[z[gate]]
                table = tables[2 * gate] = a & b if kind[gate] == AND else a ^ b
                tables[2 * gate + 1] = table ^ ones
                known.add(gate)
                usable.append(gate)
        if len(usable) >= _MOST_SIGNALS:
            return


def _possible_rows(graph: GateGraph, leaves: list[int], tables: dict[int, int]) -> int:
    """The rows that can occur, as far as this shows: an AND is never 1 while an operand is 0."""
    kind, x, z = graph.kind, graph.x, graph.z
    possible = tables[TRUE]
    for leaf in leaves:
        tree = [leaf] if kind[leaf] == AND else []
        for gate in islice(tree, _MOST_GATES):
            for literal in (x[gate], z[gate]):
                if literal in tables:
                    possible &= tables[literal] | tables[2 * leaf + 1]
                if not literal & 1 and kind[literal >> 1] == AND:
                    tree.append(literal >> 1)
    return possible


def _adder_by_products(
    graph: GateGraph, signals: list[int], tables: dict[int, int]
) -> list[Divisor]:
    """The cheap second results that these gates would give if they became adder-multipliers."""
    results = []
    for gate in signals:
        x, z = graph.x[gate], graph.z[gate]
        if graph.kind[gate] > XOR or x not in tables or z not in tables or graph.siblings(gate):
            continue
        if graph.kind[gate] == AND:
            results.append(Divisor(tables[x] ^ tables[z], AREA[XOR] - SHARED_AREA, (XOR, x, z)))
        else:
            results += (
                Divisor(tables[a] & tables[b], AREA[AND] - SHARED_AREA, (AND, a, b))
                for a in (x, x ^ 1)
                for b in (z, z ^ 1)
            )
    return results
