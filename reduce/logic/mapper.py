"""Technology mapping: from a circuit to a small network of the gates that gadgets exist for."""

from collections.abc import Mapping
from itertools import cycle, islice
from math import ceil
from random import Random

from minewire.core.circuit import Circuit
from minewire.core.progress import Progress, quiet
from minewire.reduce.logic.adders import rebuild_full_adders
from minewire.reduce.logic.graph import AND, XOR, GateGraph
from minewire.reduce.logic.network import Constraint, Gate, Network
from minewire.reduce.logic.requirement.constraints import take_constraints
from minewire.reduce.logic.resub import resubstitute
from minewire.reduce.logic.wide import (
    WideGraph,
    conjuncts,
    extract_pairs,
    factor,
    flatten,
    from_circuit,
    to_two_input,
    to_wide,
)

#: The window for resubstitution in each round: its inputs, and the gates that it takes in above
#: the one that is rebuilt. Windows of different sizes find different gains.
_WINDOWS = (8, 0), (12, 3), (13, 2), (12, 4), (10, 0), (12, 2)
#: At an effort of 1, the mapper stops after so many rounds in a row that leave this share of the
#: area.
_MOST_IDLE_ROUNDS, _NO_GAIN = 2, 0.998
#: A circuit whose one output is an AND of this many terms is taken for a satisfiability problem.
_FEWEST_CLAUSES = 3


def map_circuit(
    circuit: Circuit,
    effort: float = 1.0,
    progress: Progress = quiet,
    require: Mapping[str, int] | None = None,
    with_groups: bool = False,
) -> Network:
    """The circuit as ANDs, XORs and adder-multipliers over literals.

    An `effort` of 0 keeps the circuit's own gates, apart from constants, duplicates and dead logic;
    more buys more rounds of rewriting. An output to `require` that is a wide AND becomes the
    network's constraints. These include groups only `with_groups`.

    >>> from minewire.formats.circuits.load import formula_circuit
    >>> [gate.kind for gate in map_circuit(formula_circuit("a & ~b | ~a & b")).gates]
    ['xor']
    """
    wide = from_circuit(circuit)
    values = [(require or {}).get(name) for name in circuit.outputs]
    required = {place: value for place, value in enumerate(values) if value is not None}
    constraints = take_constraints(wide, required, with_groups)
    # The constraints' literals are optimised as so many further outputs.
    wide.outputs += [literal for constraint in constraints for literal in constraint.literals]
    # If no signal is read twice, the circuit is a tree and has no redundant gate.
    if effort > 0 and max(wide.reads().values(), default=0) > 1:
        # Optimising a small formula as a whole would solve it, and leave a board with nothing to
        # ask. So its clauses are optimised as so many outputs, and joined afterwards.
        clauses = conjuncts(wide, wide.outputs[0]) if len(wide.outputs) == 1 else []
        is_formula = len(clauses) >= _FEWEST_CLAUSES
        if is_formula:
            wide.outputs = clauses
        wide = _optimise(wide, effort, progress)
        if is_formula:
            wide.outputs = [wide.add(AND, wide.outputs)]
    return _emit(to_two_input(wide), circuit, constraints)


def _optimise(wide: WideGraph, effort: float, progress: Progress) -> WideGraph:
    """The smallest graph that rounds of restructuring and resubstitution reach."""
    graph = _restructure(wide)
    resubstitute(graph, width=3, reach=0)
    rebuild_full_adders(graph)
    best, lowest = to_wide(graph), graph.cost()
    shuffle, idle = Random(0), 0
    rounds = ceil(len(_WINDOWS) * effort)
    for done, (width, reach) in enumerate(islice(cycle(_WINDOWS), rounds)):
        progress("mapping", done / rounds)
        graph = min(_restructure(flatten(to_wide(graph))), graph, key=GateGraph.cost)
        resubstitute(graph, width, reach, shuffle)
        cost = graph.cost()
        idle = idle + 1 if cost >= _NO_GAIN * lowest else 0
        if cost < lowest:
            best, lowest = to_wide(graph), cost
        if idle >= _MOST_IDLE_ROUNDS * effort:
            break
    return best


def _restructure(wide: WideGraph) -> GateGraph:
    """Factor the gates and share their common pairs, and then split them into two-input gates."""
    factor(wide)
    extract_pairs(wide)
    return to_two_input(wide)


def _emit(graph: GateGraph, circuit: Circuit, constraints: list[Constraint]) -> Network:
    """The graph as a network. Each XOR joins an AND of the same two signals, if there is one.

    Signals are numbered without gaps, and keep the circuit's names where they still mean the same.
    """
    names = ["0", *circuit.inputs]
    new = {node: 2 * node for node in range(len(names))}
    labels = dict(graph.names)
    for name, port in reversed(list(zip(circuit.outputs, graph.ports, strict=False))):
        labels.pop(graph.x[port] ^ 1, None)
        labels[graph.x[port]] = name

    def moved(literal: int) -> int:
        return new[literal >> 1] ^ (literal & 1)

    def drive(node: int, negated: int = 0) -> int:
        signal, literal = len(names), 2 * node + negated
        new[node] = 2 * signal + negated
        opposite = f"~{labels[literal ^ 1]}" if literal ^ 1 in labels else f"#{signal}"
        names.append(labels.get(literal, opposite))
        return signal

    gates = []
    for node in graph.order():
        if node in new:
            continue
        x, z = graph.x[node], graph.z[node]
        partner = next((other for other in graph.siblings(node) if other not in new), None)
        if partner is not None:
            product, parity = (node, partner) if graph.kind[node] == AND else (partner, node)
            x, z = graph.x[product], graph.z[product]
            negated = (x ^ z ^ graph.x[parity] ^ graph.z[parity]) & 1
            results = drive(product), drive(parity, negated)
            gates.append(Gate("adder", moved(x), moved(z), results))
        elif graph.kind[node] == XOR:
            gates.append(Gate("xor", moved(x), moved(z), (drive(node),)))
        else:
            gates.append(Gate("and", moved(x), moved(z), (drive(node),)))
    inputs = {name: signal for signal, name in enumerate(circuit.inputs, 1)}
    shown = (moved(graph.x[port]) for port in graph.ports)
    outputs = {name: next(shown) for name in circuit.outputs}
    constraints = [
        constraint._replace(literals=tuple(islice(shown, len(constraint.literals))))
        for constraint in constraints
    ]
    return Network(inputs, tuple(gates), outputs, tuple(names), constraints=tuple(constraints))
