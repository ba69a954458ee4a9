"""Undriven wires and x or z bits, which are harmless while no output can show them.

Synthesis leaves such bits in unused wires, and in the branch of a full `case` that is never taken.
"""

from collections.abc import Mapping, Sequence

from minewire.core.circuit import GATES, Circuit
from minewire.core.errors import InputError
from minewire.core.logic import FALSE, TRUE, Logic
from minewire.core.sat.gates import Encoder
from minewire.core.sat.solver import Sat
from minewire.formats.circuits.hierarchy import Module, undriven_error

#: How the name of a helper signal for an x or z bit starts.
UNKNOWN = "1'bx"
_CONFLICTS = 100_000


class UnknownBitError(InputError):
    """An output that may be x."""


def build_with_unknowns(module: Module) -> Circuit:
    """The circuit of a flat module, with 0 for each undriven signal that cannot matter."""
    lines = module.undriven()
    for signal, line in module.outputs():
        if signal not in module:
            raise undriven_error(signal, line)
    for signal, line in lines.items():
        module.add_gate(signal, "0", [], line)
    circuit = module.build()
    if lines:
        _check_harmless(circuit, lines)
    return circuit


def _check_harmless(circuit: Circuit, lines: Mapping[str, int | None]) -> None:
    live = set(circuit.outputs.values())
    for index in reversed(range(len(circuit.nodes))):
        if index in live:
            live.update(circuit.nodes[index].fanin)
    order = sorted(live)
    unknowns = [index for index in order if circuit.nodes[index].name in lines]
    for index in unknowns:
        if not (name := circuit.nodes[index].name).startswith(f"{UNKNOWN} "):
            raise undriven_error(name, lines[name])
    if unknowns and (shown := _unknown_shown(circuit, order, set(unknowns))):
        output, index = shown
        cause = (
            f"an x or z bit may reach the output {output}, but a signal is 0 or 1; give it a value "
            "for every input, also where a divisor is 0 or an index is out of range, "
            "as in b == 0 ? 0 : a / b"
        )
        raise UnknownBitError(cause, line=lines[circuit.nodes[index].name])


def _unknown_shown(
    circuit: Circuit, order: Sequence[int], unknowns: set[int]
) -> tuple[str, int] | None:
    """An output that may be x for some input, and an unknown node that makes it so."""
    logic = Logic()
    is_x = _three_valued(logic, circuit, order, unknowns)
    encoder = Encoder(logic, Sat())
    any_x = logic.any_of(is_x[node] for node in circuit.outputs.values())
    answer = encoder.sat.attempt([encoder.encode(any_x)], _CONFLICTS)
    if answer is False:
        return None
    if answer:
        values = logic.simulate(encoder.model())
        spoilt = {node for node in order if values[is_x[node] >> 1] != is_x[node] & 1}
    else:  # Undecided, so whatever an unknown feeds is in doubt.
        spoilt = set(unknowns)
        for node in order:
            if not spoilt.isdisjoint(circuit.nodes[node].fanin):
                spoilt.add(node)
    output, node = next(port for port in circuit.outputs.items() if port[1] in spoilt)
    while node not in unknowns:
        node = next(driver for driver in circuit.nodes[node].fanin if driver in spoilt)
    return output, node


def _three_valued(
    logic: Logic, circuit: Circuit, order: Sequence[int], unknowns: set[int]
) -> dict[int, int]:
    """For each node, the literal that says that it is x."""
    values: dict[int, int] = {}
    is_x: dict[int, int] = {}
    for index in order:
        _, kind, fanin = circuit.nodes[index]
        if kind == "input" or index in unknowns:
            values[index], is_x[index] = logic.free(), TRUE if index in unknowns else FALSE
            continue
        values[index] = logic.gate(kind, [values[driver] for driver in fanin])
        is_x[index] = logic.any_of(is_x[driver] for driver in fanin)
        operation, _ = GATES[kind]
        if operation != "xor" and is_x[index] != FALSE:
            # One known 0 decides an AND, and one known 1 an OR.
            deciding = (values[driver] ^ (operation == "and") for driver in fanin)
            known = (is_x[driver] ^ 1 for driver in fanin)
            is_decided = logic.any_of(map(logic.both, deciding, known))
            is_x[index] = logic.both(is_x[index], is_decided ^ 1)
    return is_x
