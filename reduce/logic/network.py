"""The mapper's result: the circuit as a network of the gates that gadgets exist for."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

#: A literal is `2 * signal`, plus 1 when negated. Signal 0 is the constant 0.
FALSE, TRUE = 0, 1


class Gate(NamedTuple):
    """One gadget's worth of logic over the literals `x` and `z` of two different signals.

    `results` holds the signals that it drives: `(x AND z,)`, `(x XOR z,)`, or for an
    adder-multiplier `(x AND z, x XOR z)`. No gate reads a constant, and every result is read by
    a gate or an output.
    """

    kind: Literal["and", "xor", "adder"]
    x: int
    z: int
    results: tuple[int, ...]


#: The family of a constraint that its one literal is true.
TERM = "term"


class Constraint(NamedTuple):
    """A part of the requirement: a `TERM`, or that exactly one or at most one literal is true."""

    family: str
    literals: tuple[int, ...]
    #: What the circuit calls it, if anything.
    name: str


class Component(NamedTuple):
    """A part of the layout, with a literal for each pin. The last `results` pins are its results.

    `kind` is a gate's or a counting gadget's, or "peek", "variable", "cut-off", "force-0" or
    "force-1". A clause says that not all its literals are true, so it can top a tree of ANDs. An
    exactly-one with a result says that this is the sum of its operands.
    """

    kind: str
    literals: tuple[int, ...]
    results: int = 0
    #: The name of the constraint that it enforces.
    label: str = ""

    @property
    def operands(self) -> int:
        """How many of its pins are no results."""
        return len(self.literals) - self.results


@dataclass(frozen=True)
class Network:
    """Gates in topological order, the signal of each input and the literal of each output."""

    inputs: Mapping[str, int]
    gates: tuple[Gate, ...]
    outputs: Mapping[str, int]
    #: A name for each signal, for drawing: the circuit's own where it has one.
    names: tuple[str, ...]
    #: The literals of each peek's guard and secret.
    peeks: tuple[tuple[int, int], ...] = ()
    #: Signals that must keep their function when the layout regroups trees of gates.
    rigid: frozenset[int] = frozenset()
    #: What has been taken out of the required outputs, and must hold besides them.
    constraints: tuple[Constraint, ...] = ()


def without(network: Network, kinds: Container[str]) -> Network:
    """The network with gates of these `kinds`, "xor" or "adder" or both, built from other gates.

    An adder becomes an AND and an XOR. An XOR becomes three ANDs: neither both nor none is true.
    """
    gates, names = [], list(network.names)

    def new_and(x: int, z: int) -> int:
        names.append(f"#{len(names)}")
        gates.append(Gate("and", x, z, (len(names) - 1,)))
        return len(names) - 1

    for gate in network.gates:
        kind, x, z, results = gate
        if kind == "and" or kind not in kinds:
            gates.append(gate)
            continue
        if kind == "adder":
            gates.append(Gate("and", x, z, results[:1]))
        if "xor" in kinds:
            both = results[0] if kind == "adder" else new_and(x, z)
            gates.append(Gate("and", 2 * both + 1, 2 * new_and(x ^ 1, z ^ 1) + 1, results[-1:]))
        else:
            gates.append(Gate("xor", x, z, results[-1:]))
    return replace(network, gates=tuple(gates), names=tuple(names))
