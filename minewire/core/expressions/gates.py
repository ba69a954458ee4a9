"""From signals to the named gates of a circuit."""

from collections.abc import Iterable, Mapping
from itertools import count

from minewire.core.circuit import OUTPUT, Circuit, CircuitBuilder
from minewire.core.errors import InputError
from minewire.core.expressions.bus import Bus
from minewire.core.expressions.signal import Signal, as_signal

#: A circuit's outputs by their names; or its one output, which is then named `f`.
Outputs = Signal | Bus | Mapping[str, Signal | Bus | int]


def cone(roots: Iterable[Signal]) -> list[Signal]:
    """These signals and all that they depend on, each after its operands."""
    ordered: dict[Signal, None] = {}
    pending = [(root, False) for root in reversed(list(roots))]
    while pending:
        signal, is_ready = pending.pop()
        if is_ready:
            ordered[signal] = None
        elif signal not in ordered:
            pending += [(signal, True), *((each, False) for each in reversed(signal.operands))]
    return list(ordered)


def circuit_of(
    outputs: Outputs, inputs: Iterable[Signal | Bus] = (), builder: CircuitBuilder | None = None
) -> Circuit:
    """The circuit that computes `outputs`. The `inputs` come first, whether they are used or not.

    >>> a, b = Bus("a", 2), Bus("b", 2)
    >>> circuit_of({"same": a == b}).evaluate({"a[0]": 1, "a[1]": 0, "b[0]": 1, "b[1]": 0})
    {'same': 1}
    """
    builder = CircuitBuilder() if builder is None else builder
    ports = _ports(outputs if isinstance(outputs, Mapping) else {OUTPUT: outputs})
    ordered = cone(ports.values())
    for name in dict.fromkeys(signal.name for signal in _inputs(inputs, ordered)):
        builder.add_input(name)
    names = {signal: signal.name for signal in ordered if signal.type == "input"}
    wished = {signal: name for name, signal in reversed(ports.items())}
    numbers = count(1)
    for signal in ordered:
        if signal not in names:
            name = wished.get(signal) or signal.name
            while not name or name in builder or (name in ports and signal not in wished):
                name = f"{signal.name or signal.type} #{next(numbers)}"
            names[signal] = name
            builder.add_gate(name, signal.type, map(names.__getitem__, signal.operands))
    for name, signal in ports.items():
        builder.add_output(name, signal=names[signal])
    return builder.build()


def _ports(outputs: Mapping[str, Signal | Bus | int]) -> dict[str, Signal]:
    ports = {}
    for name, value in outputs.items():
        if isinstance(value, Bus):
            ports.update({f"{name}[{place}]": bit for place, bit in enumerate(value)})
        else:
            ports[str(name)] = as_signal(value)
    return ports


def _inputs(listed: Iterable[Signal | Bus], ordered: Iterable[Signal]) -> list[Signal]:
    first = [bit for each in listed for bit in (each if isinstance(each, Bus) else [each])]
    for signal in map(as_signal, first):
        if signal.type != "input":
            raise InputError(f"{signal} is listed as an input, but it is a gate")
    used = [signal for signal in ordered if signal.type == "input"]
    buses = {signal.companions[0]: signal.companions for signal in used if signal.companions}
    used += [bit for bits in buses.values() for bit in bits]
    return first + sorted(used, key=lambda signal: signal.serial)
