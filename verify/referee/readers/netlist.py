"""From the named signals of a circuit's file to numbered gates of two inputs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..notation import TRUE, need
from ..subject import Circuit

#: Each kind of gate: its operation, whether that acts on negated drivers, and whether the result
#: is negated. So OR is the negation of the AND of the negations.
GATE_KINDS = {
    "and": ("and", False, False),
    "nand": ("and", False, True),
    "or": ("and", True, True),
    "nor": ("and", True, False),
    "xor": ("xor", False, False),
    "xnor": ("xor", False, True),
    "buf": ("and", False, False),
    "not": ("and", False, True),
}


class Signal(NamedTuple):
    """An "input", or a gate of one of those kinds with the signals that drive it."""

    kind: str
    drivers: Sequence[str] = ()


class Netlist(NamedTuple):
    """The signals, and for the name of each input and each output, the signal that it is."""

    signals: dict[str, Signal]
    inputs: dict[str, str]
    outputs: dict[str, str]


def build_circuit(netlist: Netlist, fresh: Sequence[str] = ()) -> Circuit:
    """The circuit. A certificate relies on the order in which this numbers the gates."""
    # Gates that no output depends on are left out, but a file with a fault in them is no circuit.
    drivers_first(netlist, netlist.signals)
    circuit = Circuit(list(netlist.inputs), fresh)
    literals = {signal: circuit.inputs[name] for name, signal in netlist.inputs.items()}
    for signal in drivers_first(netlist, netlist.outputs.values()):
        kind, drivers = netlist.signals[signal]
        if kind != "input":
            operation, negates_drivers, negates_result = GATE_KINDS[kind]
            operands = [literals[driver] ^ negates_drivers for driver in drivers]
            # The AND of nothing is true, and so the OR of nothing is false. No XOR is empty.
            result = operands[0] if operands else TRUE
            for operand in operands[1:]:
                result = circuit.add_gate(operation, result, operand)
            literals[signal] = result ^ negates_result
    circuit.outputs = {name: literals[signal] for name, signal in netlist.outputs.items()}
    return circuit


def drivers_first(netlist: Netlist, roots: Iterable[str]) -> list[str]:
    """The roots and all that they depend on, each after its drivers: depth first, left to right."""
    finished: dict[str, None] = {}
    begun: set[str] = set()
    stack = [(signal, False) for signal in reversed(list(roots))]
    while stack:
        signal, has_its_drivers = stack.pop()
        if has_its_drivers:
            finished[signal] = None
        elif signal not in finished:
            # A signal that is begun and not finished is waiting for its own drivers.
            is_defined = signal in netlist.signals and signal not in begun
            need(is_defined, "%r is undriven or a cycle", signal)
            begun.add(signal)
            stack.append((signal, True))
            stack += [(driver, False) for driver in reversed(netlist.signals[signal].drivers)]
    return list(finished)
