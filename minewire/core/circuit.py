"""A combinational circuit, exactly as its source states it."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

from minewire.core.errors import InputError
from minewire.core.problems import Order

#: Each gate type as an operation over its fan-in, and whether the result is negated.
GATES = {
    "0": ("or", False),
    "1": ("and", False),
    "buf": ("and", False),
    "not": ("and", True),
    "and": ("and", False),
    "nand": ("and", True),
    "or": ("or", False),
    "nor": ("or", True),
    "xor": ("xor", False),
    "xnor": ("xor", True),
}
#: The one output of a formula, a CNF or an expression that does not name it.
OUTPUT = "f"
_EXACT_FANIN = {"input": 0, "0": 0, "1": 0, "buf": 1, "not": 1}
_OPERATORS = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


class Node(NamedTuple):
    """An input or a gate. `fanin` holds the indices of earlier nodes."""

    name: str
    type: str
    fanin: tuple[int, ...]


@dataclass(frozen=True)
class Circuit:
    """Nodes in topological order, and the ports by name, in the source's order."""

    nodes: tuple[Node, ...]
    inputs: Mapping[str, int]
    outputs: Mapping[str, int]
    #: The buses whose lowest index is the most significant bit, as in Verilog's `[0:2]`.
    msb_first: frozenset[str] = frozenset()
    #: The order of all inputs, if the source quantifies any.
    quantifiers: Order = ()
    #: For the circuit of a ready reduction, the problem that it encodes, as JSON holds it.
    encoding: Mapping[str, Any] | None = None

    def simulate(self, words: Mapping[str, int], width: int = 1) -> list[int]:
        """Every node's value on `width` input vectors at once, one vector a bit."""
        ones = (1 << width) - 1
        values: list[int] = []
        for name, kind, fanin in self.nodes:
            if kind == "input":
                values.append(words[name])
                continue
            operation, negated = GATES[kind]
            neutral = ones if operation == "and" else 0
            value = reduce(_OPERATORS[operation], (values[i] for i in fanin), neutral)
            values.append(value ^ ones if negated else value)
        return values

    def evaluate(self, bits: Mapping[str, int]) -> dict[str, int]:
        """The outputs for one input vector."""
        values = self.simulate(bits)
        return {name: values[node] for name, node in self.outputs.items()}


class _Definition(NamedTuple):
    type: str
    fanin: Sequence[str]
    line: int | None


class CircuitBuilder:
    """Collects named signals in any order, then checks and sorts them.

    >>> builder = CircuitBuilder()
    >>> builder.add_gate("y", "nand", ["a", "a"])
    >>> builder.add_input("a")
    >>> builder.add_output("y")
    >>> builder.build().evaluate({"a": 0})
    {'y': 1}
    """

    def __init__(self) -> None:
        self._definitions: dict[str, _Definition] = {}
        self._inputs: list[str] = []
        self._outputs: dict[str, tuple[str, int | None]] = {}
        self.msb_first: set[str] = set()

    def __len__(self) -> int:
        return len(self._definitions)

    def __contains__(self, name: str) -> bool:
        return name in self._definitions

    def add_input(self, name: str, line: int | None = None) -> None:
        """Declare the next input."""
        self._define(name, _Definition("input", (), line))
        self._inputs.append(name)

    def add_gate(self, name: str, kind: str, fanin: Iterable[str], line: int | None = None) -> None:
        """Define the signal `name` as a gate of a type in `GATES`."""
        drivers = tuple(fanin)
        if kind not in GATES:
            raise InputError(f"{name} has the unknown gate type {kind}", line=line)
        wanted = _EXACT_FANIN.get(kind)
        if len(drivers) != wanted and (wanted is not None or not drivers):
            takes = "at least 1" if wanted is None else wanted
            cause = f"{name} has {len(drivers)} inputs, but a gate of type {kind} takes {takes}"
            raise InputError(cause, line=line)
        self._define(name, _Definition(kind, drivers, line))

    def add_output(self, name: str, line: int | None = None, signal: str | None = None) -> None:
        """Declare the next output, which shows `signal` (by default the signal of its name)."""
        signal = name if signal is None else signal
        if self._outputs.setdefault(name, (signal, line))[0] != signal:
            raise InputError(f"two different outputs are named {name}", line=line)

    def _define(self, name: str, definition: _Definition) -> None:
        if (first := self._definitions.get(name)) is not None:
            where = "" if first.line is None else f", first on line {first.line}"
            raise InputError(f"{name} is defined twice{where}", line=definition.line)
        self._definitions[name] = definition

    def build(self) -> Circuit:
        """The circuit. An undriven signal or a cycle is an error that names it."""
        index = {name: i for i, name in enumerate(self._inputs)}
        nodes = [Node(name, "input", ()) for name in self._inputs]
        for root in self._definitions:
            if root not in index:
                self._append_cone(root, index, nodes)
        for signal, line in self._outputs.values():
            if signal not in index:
                raise self._undriven(signal, line)
        return Circuit(
            tuple(nodes),
            {name: index[name] for name in self._inputs},
            {name: index[signal] for name, (signal, _) in self._outputs.items()},
            frozenset(self.msb_first),
        )

    def _append_cone(self, root: str, index: dict[str, int], nodes: list[Node]) -> None:
        path = [(root, iter(self._definitions[root].fanin))]
        on_path = {root}
        while path:
            name, pending = path[-1]
            kind, fanin, line = self._definitions[name]
            driver = next((signal for signal in pending if signal not in index), None)
            if driver is None:
                index[name] = len(nodes)
                nodes.append(Node(name, kind, tuple(index[signal] for signal in fanin)))
                on_path.remove(path.pop()[0])
            elif driver not in self._definitions:
                raise self._undriven(driver, line)
            elif driver in on_path:
                names = [step for step, _ in path]
                cycle = [driver, *reversed(names[names.index(driver) :])]
                shown = cycle if len(cycle) <= 12 else [*cycle[:10], "...", driver]
                raise InputError(f"the circuit has a cycle: {' -> '.join(shown)}", line=line)
            else:
                path.append((driver, iter(self._definitions[driver].fanin)))
                on_path.add(driver)

    def _undriven(self, signal: str, line: int | None) -> InputError:
        return InputError(f"{signal} is neither an input nor driven by anything", line=line)
