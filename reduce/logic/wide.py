"""Algebraic restructuring on gates of any fan-in, where common factors are easy to see."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from itertools import combinations, islice

from minewire.core.circuit import GATES, Circuit
from minewire.reduce.logic.graph import AND, XOR, GateGraph, depth_first
from minewire.reduce.logic.network import FALSE, TRUE

#: A gate offers pairs among at most this many of its operands, which keeps the search near linear.
_PAIRED_OPERANDS = 40


class WideGraph:
    """ANDs and XORs over ordered sets of literals, with nodes numbered as in `GateGraph`."""

    def __init__(self, inputs: int) -> None:
        self.inputs = inputs
        self.kind: dict[int, int] = {}
        self.operands: dict[int, dict[int, None]] = {}
        self.outputs: list[int] = []
        self.names: dict[int, str] = {}
        #: The gates that share an adder-multiplier. Restructuring them would lose that saving.
        self.fixed: set[int] = set()

    def add(self, kind: int, operands: Iterable[int]) -> int:
        """The literal of a new gate."""
        node = self.inputs + 1 + len(self.kind)
        self.kind[node], self.operands[node] = kind, dict.fromkeys(operands)
        return 2 * node

    def order(self) -> list[int]:
        """The gates that outputs depend on, each after its operands."""
        return depth_first(self.inputs, self.outputs, self.operands.__getitem__)

    def reads(self) -> Counter[int]:
        """For each node, how many gates and outputs read it."""
        reads = Counter(literal >> 1 for node in self.order() for literal in self.operands[node])
        reads.update(literal >> 1 for literal in self.outputs)
        return reads

    def private(self) -> set[int]:
        """The gates that have a single reader, and so may be merged into it or taken apart."""
        once = {node for node, count in self.reads().items() if count == 1}
        return once.intersection(self.kind) - self.fixed


def from_circuit(circuit: Circuit) -> WideGraph:
    """The circuit as a graph, with constants folded, negations on edges and equal gates merged."""
    wide = WideGraph(len(circuit.inputs))
    literals = {node: 2 * i for i, node in enumerate(circuit.inputs.values(), 1)}
    wide.names = {literals[node]: name for name, node in circuit.inputs.items()}
    hashed: dict[tuple[int, frozenset[int]], int] = {}
    for node, (name, kind, fanin) in enumerate(circuit.nodes):
        if kind == "input":
            continue
        operation, negated = GATES[kind]
        dual = operation == "or"
        gate = XOR if operation == "xor" else AND
        operands, flip = _fold(gate, [literals[i] ^ dual for i in fanin])
        if len(operands) == 1:
            literal = operands[0]
        elif (key := (gate, frozenset(operands))) in hashed:
            literal = hashed[key]
        else:
            literal = hashed[key] = wide.add(gate, operands)
        literals[node] = literal ^ flip ^ dual ^ negated
        wide.names.setdefault(literals[node], name)
    wide.outputs = [literals[node] for node in circuit.outputs.values()]
    return wide


def _fold(kind: int, literals: list[int]) -> tuple[list[int], int]:
    """A gate's operands without constants and repeats, and whether its result is then negated.

    At least one operand is left. It is a constant if the gate is.
    """
    if kind == XOR:
        counts = Counter(literal & ~1 for literal in literals if literal > TRUE)
        odd = [literal for literal, count in counts.items() if count % 2]
        return odd or [FALSE], sum(literals) & 1
    present = dict.fromkeys(literal for literal in literals if literal != TRUE)
    if FALSE in present or any(literal ^ 1 in present for literal in present):
        return [FALSE], 0
    return list(present) or [TRUE], 0


def to_wide(graph: GateGraph) -> WideGraph:
    """A graph of two-input gates as a wide one, gate for gate."""
    wide = WideGraph(graph.inputs)
    new = {node: 2 * node for node in range(graph.inputs + 1)}

    def moved(literal: int) -> int:
        return new[literal >> 1] ^ (literal & 1)

    for node in graph.order():
        new[node] = wide.add(graph.kind[node], (moved(graph.x[node]), moved(graph.z[node])))
        if graph.siblings(node):
            wide.fixed.add(new[node] >> 1)
    wide.outputs = [moved(graph.x[port]) for port in graph.ports]
    wide.names = {moved(old): name for old, name in graph.names.items() if old >> 1 in new}
    return wide


def flatten(wide: WideGraph) -> WideGraph:
    """Make each fanout-free tree of ANDs one gate, in place."""
    absorbable = {2 * node for node in wide.private() if wide.kind[node] == AND}
    for node in reversed(wide.order()):
        if wide.kind[node] == AND and node not in wide.fixed:
            pending, leaves = list(wide.operands[node]), []
            while pending:
                literal = pending.pop()
                if literal in absorbable:
                    pending += wide.operands[literal >> 1]
                    wide.operands[literal >> 1] = {}
                else:
                    leaves.append(literal)
            wide.operands[node] = dict.fromkeys(reversed(leaves))
    return wide


def conjuncts(wide: WideGraph, literal: int, keep: Container[int] = ()) -> list[int]:
    """The literals whose AND is `literal`. None of them is an AND, but for the gates to `keep`."""
    found, seen, pending = [], set(), [literal]
    while pending:
        literal = pending.pop()
        if literal in seen:
            continue
        seen.add(literal)
        if not literal & 1 and wide.kind.get(literal >> 1) == AND and literal >> 1 not in keep:
            pending += reversed(wide.operands[literal >> 1])
        else:
            found.append(literal)
    return found


def to_two_input(wide: WideGraph) -> GateGraph:
    """A wide graph with each gate as a chain of two-input gates."""
    graph = GateGraph(wide.inputs)
    new = {node: 2 * node for node in range(wide.inputs + 1)}
    for node in wide.order():
        kind = wide.kind[node]
        value = TRUE if kind == AND else FALSE
        for literal in wide.operands[node]:
            value = graph.gate(kind, value, new[literal >> 1] ^ (literal & 1))
        new[node] = value
    for literal in wide.outputs:
        graph.add_output(new[literal >> 1] ^ (literal & 1))
    for literal, name in wide.names.items():
        if literal >> 1 in new:
            graph.names.setdefault(new[literal >> 1] ^ (literal & 1), name)
    graph.sweep(range(len(graph.kind)))
    return graph


def factor(wide: WideGraph) -> None:
    """Rewrite `ab + ac` as `a(b + c)` in every sum of products, the commonest literal first.

    With inversions free, a sum of products is an AND of negated ANDs; so is a set of clauses.
    """
    private = {node for node in wide.private() if wide.kind[node] == AND}
    sums = [node for node in wide.order() if wide.kind[node] == AND and node not in wide.fixed]
    for node in sums:
        terms = wide.operands[node]
        holders: defaultdict[int, dict[int, None]] = defaultdict(dict)
        for term in terms:
            if term & 1 and term >> 1 in private:
                for literal in wide.operands[term >> 1]:
                    holders[literal][term] = None
        heap = sorted((-len(held), literal) for literal, held in holders.items())
        while heap and heap[0][0] < -1:
            count, literal = heapq.heappop(heap)
            group = list(holders[literal])
            if len(group) != -count:
                heapq.heappush(heap, (-len(group), literal))
                continue
            cubes = [wide.operands[term >> 1] for term in group]
            common = dict.fromkeys(x for x in cubes[0] if all(x in cube for cube in cubes))
            quotient = []
            for term, cube in zip(group, cubes, strict=True):
                del terms[term]
                for member in cube:
                    del holders[member][term]
                rest = [member for member in cube if member not in common]
                if len(rest) == 1:
                    quotient.append(rest[0] ^ 1)
                else:
                    quotient.append(wide.add(AND, rest) ^ 1)
                    private.add(quotient[-1] >> 1)
            inner = wide.add(AND, quotient)
            terms[wide.add(AND, (*common, inner ^ 1)) ^ 1] = None
            sums.append(inner >> 1)


def extract_pairs(wide: WideGraph) -> None:
    """Compute once each pair of operands that several gates hold, the commonest pair first."""
    order = wide.order()
    for kind in (AND, XOR):
        holders: defaultdict[int, set[int]] = defaultdict(set)
        gates = [node for node in order if wide.kind[node] == kind]
        for node in gates:
            for literal in wide.operands[node]:
                holders[literal].add(node)
        pairs: Counter[tuple[int, int]] = Counter()
        for node in gates:
            popular = [literal for literal in wide.operands[node] if len(holders[literal]) > 1]
            pairs.update(combinations(sorted(popular[:_PAIRED_OPERANDS]), 2))
        heap = sorted((-count, x, z) for (x, z), count in pairs.items() if count > 1)
        while heap:
            count, x, z = heapq.heappop(heap)
            group = sorted(holders[x] & holders[z])
            if len(group) < -count:
                if len(group) > 1:
                    heapq.heappush(heap, (-len(group), x, z))
                continue
            pair = wide.add(kind, (x, z))
            beside: Counter[int] = Counter()
            for node in group:
                operands = wide.operands[node]
                del operands[x], operands[z]
                beside.update(islice(operands, _PAIRED_OPERANDS))
                operands[pair] = None
            holders[x].difference_update(group)
            holders[z].difference_update(group)
            holders[pair].update(group)
            for literal, shared in beside.items():
                if shared > 1:
                    heapq.heappush(heap, (-shared, literal, pair))
