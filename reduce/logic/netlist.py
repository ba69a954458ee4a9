"""The netlist for the layout: a network's gates, with an end for every wire that needs one."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from minewire.reduce.logic.network import TRUE, Gate, Network

#: A required AND of fewer terms keeps its gates, so that a small example shows them.
_FEWEST_TERMS = 5


class Component(NamedTuple):
    """A part: a gate or a wire's end, with a literal for each pin, operands before results.

    `kind` is a gate's, or "peek", "variable", "cut-off", "force-0" or "force-1".
    """

    kind: str
    literals: tuple[int, ...]


@dataclass(frozen=True)
class Netlist:
    """The parts, and the literal of each input and output. The other fields are the network's."""

    parts: tuple[Component, ...]
    inputs: Mapping[str, int]
    outputs: Mapping[str, int]
    names: tuple[str, ...]
    rigid: frozenset[int] = frozenset()


def build_netlist(network: Network, require: Mapping[str, int]) -> Netlist:
    """The network's gates and peeks, the ends that force `require`, and ends for loose wires.

    A wire needs two pins. An input that lacks one gets a variable, and any other signal a cut-off.
    A constant that is shown gets a forced wire of its own.
    """
    inputs = {name: 2 * signal for name, signal in network.inputs.items()}
    literals = {**inputs, **network.outputs}
    forced = [literals[name] ^ value ^ 1 for name, value in require.items()]
    if any(literal < 2 for literal in chain(network.outputs.values(), *network.peeks)):
        forced.append(TRUE)
    gates, outputs, forced = _force_terms(network, list(dict.fromkeys(forced)))
    parts = [
        Component(gate.kind, (gate.x, gate.z, *(2 * signal for signal in gate.results)))
        for gate in gates
    ]
    parts += [Component("peek", literals) for literals in network.peeks]
    parts += [Component(f"force-{~true & 1}", (true & ~1,)) for true in dict.fromkeys(forced)]
    pins = Counter(literal >> 1 for part in parts for literal in part.literals)
    free = set(network.inputs.values())
    for signal in sorted(pins.keys() | free):
        kinds = ("cut-off", "variable" if signal in free else "cut-off")[pins[signal] :]
        parts += [Component(kind, (2 * signal,)) for kind in kinds]
    return Netlist(tuple(parts), inputs, outputs, network.names, network.rigid)


def _force_terms(
    network: Network, forced: list[int]
) -> tuple[list[Gate], Mapping[str, int], list[int]]:
    """Replace each wide AND that is forced to be true by a force on each of its terms.

    Returns the gates that are left, the outputs, and the literals to force. So a CNF needs no gates
    or wires to gather its clauses, and its output's pin is that of its first clause. This goes by
    the circuit's shape alone, and never decides whether it can be satisfied.
    """
    ands = {2 * gate.results[0]: gate for gate in network.gates if gate.kind == "and"}
    reads = Counter(literal >> 1 for gate in network.gates for literal in (gate.x, gate.z))
    reads.update(literal >> 1 for literal in chain(network.outputs.values(), *network.peeks))
    dropped, stand_ins, result = set[int](), {}, []
    for true in forced:
        inner, terms, waiting = [], [], [true]
        while waiting:
            if (literal := waiting.pop()) in ands and reads[literal >> 1] == 1:
                inner.append(literal >> 1)
                waiting += ands[literal].z, ands[literal].x
            else:
                terms.append(literal)
        if len(terms) >= _FEWEST_TERMS:
            dropped.update(inner)
            stand_ins.update({true: terms[0], true ^ 1: terms[0] ^ 1})
        result += terms if len(terms) >= _FEWEST_TERMS else [true]
    gates = [gate for gate in network.gates if gate.results[0] not in dropped]
    return gates, {name: stand_ins.get(n, n) for name, n in network.outputs.items()}, result
