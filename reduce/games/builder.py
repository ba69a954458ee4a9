"""Adding inputs and gates to a network that has already been mapped."""

from collections.abc import Iterable, Mapping
from functools import reduce

from minewire.reduce.logic.network import FALSE, TRUE, Gate, Network


def fresh_name(stem: str, taken: Iterable[str]) -> str:
    """`stem`, with underscores until no signal or bus in `taken` has that name.

    >>> fresh_name("key", ["key[0]", "key_"])
    'key__'
    """
    stems = {name.partition("[")[0] for name in taken}
    while stem in stems:
        stem += "_"
    return stem


class NetworkBuilder:
    """A copy of a network that can be added to. It folds constants, but rewrites nothing.

    Its methods take and give literals. A `name` is for the signal of the gate that is added.
    """

    def __init__(self, network: Network) -> None:
        self.inputs, self.outputs = dict(network.inputs), dict(network.outputs)
        self.gates, self.names = list(network.gates), list(network.names)

    def unused(self, stem: str) -> str:
        """A name for a fresh input, or for a bus of them."""
        return fresh_name(stem, [*self.inputs, *self.outputs])

    def add_input(self, name: str) -> int:
        """The literal of a fresh input."""
        self.inputs[name] = len(self.names)
        self.names.append(name)
        return 2 * self.inputs[name]

    def both(self, x: int, z: int, name: str) -> int:
        """x AND z."""
        if FALSE in (x, z) or x == z ^ 1:
            return FALSE
        if TRUE in (x, z) or x == z:
            return max(x, z)
        return self._drive(Gate("and", x, z, (len(self.names),)), name)

    def xor(self, x: int, z: int, name: str) -> int:
        """x XOR z."""
        if min(x, z) <= TRUE or x >> 1 == z >> 1:
            return x ^ z
        return self._drive(Gate("xor", x, z, (len(self.names),)), name)

    def all_of(self, literals: Iterable[int], name: str) -> int:
        """The AND of any number of literals."""
        first = len(self.names)
        whole = reduce(lambda x, z: self.both(x, z, f"part of {name}"), literals, TRUE)
        if whole >> 1 >= first:
            self.names[whole >> 1] = name
        return whole

    def requirement_met(self, target: Mapping[str, int]) -> int:
        """The literal that is true exactly when the requirement `target` is met."""
        literals = {name: 2 * signal for name, signal in self.inputs.items()} | self.outputs
        terms = dict.fromkeys(literals[name] ^ value ^ 1 for name, value in target.items())
        if any(term == FALSE or term ^ 1 in terms for term in terms):
            return FALSE
        return self.all_of(terms, "the requirement")

    def _drive(self, gate: Gate, name: str) -> int:
        self.gates.append(gate)
        self.names.append(name)
        return 2 * gate.results[0]

    def network(self) -> Network:
        """The network as it now stands."""
        return Network(self.inputs, tuple(self.gates), self.outputs, tuple(self.names))
