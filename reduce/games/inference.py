"""The network for an inference board, on which no covered cell may be certain by accident.

A gate whose operands never take one of the four combinations may have a constant cell, which a
player could deduce. So where simulation does not show all four, an operand is XORed with a fresh
*error* input. The last gate, the *verdict*, says that the requirement is met and that no error is
on. It is the only gate that may be constant, and it is so exactly when the requirement cannot be
met.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from minewire.reduce.games.builder import NetworkBuilder
from minewire.reduce.games.simulation import Simulation, show_all_rows
from minewire.reduce.logic.network import TRUE, Network


def for_inference(network: Network, target: Mapping[str, int]) -> Network:
    """The network with its errors. Its last signal can be true exactly if `target` can be met."""
    builder = NetworkBuilder(network)
    met, errors = builder.requirement_met(target), _Errors(builder)
    gates, builder.gates = builder.gates, []
    for gate in gates:
        x, z = errors.operands(gate.x, gate.z)
        builder.gates.append(gate._replace(x=x, z=z))
        errors.simulation.run(gate.kind, x, z, gate.results)
    builder.outputs = {name: errors.varying(literal) for name, literal in builder.outputs.items()}
    # Each operand of the verdict has an input of its own that can make it false.
    claim = builder.both(errors.varying(met), errors.new() ^ 1, "claim")
    watched = [errors.new(), *errors.used]
    # Errors are independent, so their AND meets all rows however the layout regroups it.
    rigid = set(range(len(builder.names)))
    clean = builder.all_of((error ^ 1 for error in watched), "no error")
    builder.both(claim, clean, "verdict")
    return replace(builder.network(), rigid=frozenset(rigid | {clean >> 1}))


class _Errors:
    """Adds error inputs to a network, at most one for each signal."""

    def __init__(self, builder: NetworkBuilder) -> None:
        self.simulation = Simulation()
        self.used: list[int] = []
        self._builder, self._bus, self._numbers = builder, builder.unused("error"), count()
        #: By signal: the values that its error has or would have, and its XOR with that error.
        self._error_values: dict[int, int] = defaultdict(self.simulation.coin)
        self._with_error: dict[int, int] = {}

    def new(self) -> int:
        """The literal of a fresh input on the bus of errors."""
        return self._builder.add_input(f"{self._bus}[{next(self._numbers)}]")

    def varying(self, literal: int) -> int:
        """The literal itself. A constant would be a certain cell, so it gets an error."""
        return literal if literal > TRUE else self._add_error(literal)

    def operands(self, x: int, z: int) -> tuple[int, int]:
        """A gate's operands, with the fewest new errors that make them take all combinations.

        An error on each of the two is always enough.
        """
        for perturbed in sorted([(), (x,), (z,), (x, z)], key=self._new_errors):
            words = (
                self.simulation.of(n) ^ (self._error_values[n >> 1] if n in perturbed else 0)
                for n in (x, z)
            )
            if len(perturbed) == 2 or show_all_rows(*words):
                break
        return self._add_error(x) if x in perturbed else x, self._add_error(
            z
        ) if z in perturbed else z

    def _new_errors(self, literals: tuple[int, ...]) -> int:
        return sum(literal >> 1 not in self._with_error for literal in literals)

    def _add_error(self, literal: int) -> int:
        """The literal XORed with its signal's error, which is added if there is none yet."""
        if (signal := literal >> 1) not in self._with_error:
            self.used.append(self.new())
            name = f"blurred {self._builder.names[signal]}"
            with_error = self._with_error[signal] = self._builder.xor(
                2 * signal, self.used[-1], name
            )
            self.simulation.words[with_error >> 1] = (
                self.simulation.of(2 * signal) ^ self._error_values[signal]
            )
        return self._with_error[signal] ^ literal & 1
