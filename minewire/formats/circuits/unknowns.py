"""Undriven wires and x or z bits, which are harmless while no output can show them.

Synthesis leaves such bits in unused wires, and in the branch of a full `case` that is never taken.
"""

from collections.abc import Mapping, Sequence

from minewire.core.circuit import GATES, Circuit
from minewire.core.errors import InputError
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
    sat = Sat()
    is_x = _encode(sat, circuit, order, unknowns)
    outputs = {name: node for name, node in circuit.outputs.items() if node in is_x}
    sat.add(is_x[node] for node in outputs.values())
    answer = sat.attempt([], _CONFLICTS)
    if answer is False:
        return None
    true = sat.model() if answer else set(is_x.values())
    output, node = next(port for port in outputs.items() if is_x[port[1]] in true)
    while node not in unknowns:
        node = next(driver for driver in circuit.nodes[node].fanin if is_x.get(driver) in true)
    return output, node


def _encode(sat: Sat, circuit: Circuit, order: Sequence[int], unknowns: set[int]) -> dict[int, int]:
    """Three-valued simulation as clauses. The result has a variable for each node that may be x."""
    values: dict[int, int] = {}
    is_x = {index: sat.variable() for index in sorted(unknowns)}
    for index in order:
        _, kind, fanin = circuit.nodes[index]
        if kind == "input":
            values[index] = sat.variable()
            continue
        operation, negated = GATES[kind]
        sign = -1 if operation == "or" else 1
        literals = [sign * values[driver] for driver in fanin]
        value = _parity(sat, literals) if operation == "xor" else _conjunction(sat, literals)
        values[index] = -sign * value if negated else sign * value
        if doubtful := [is_x[driver] for driver in fanin if driver in is_x]:
            is_x[index] = sat.variable()
            sat.add([-is_x[index], *doubtful])
            if operation != "xor":  # One known 0 decides an AND, and one known 1 an OR.
                for driver, literal in zip(fanin, literals, strict=True):
                    sat.add([-is_x[index], literal, *([is_x[driver]] if driver in is_x else [])])
    return is_x


def _conjunction(sat: Sat, literals: Sequence[int]) -> int:
    result = sat.variable()
    for literal in literals:
        sat.add([-result, literal])
    sat.add([result, *(-literal for literal in literals)])
    return result


def _parity(sat: Sat, literals: Sequence[int]) -> int:
    result = literals[0]
    for literal in literals[1:]:
        both, neither = _conjunction(sat, [result, literal]), _conjunction(sat, [-result, -literal])
        result = _conjunction(sat, [-both, -neither])
    return result
