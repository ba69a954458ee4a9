"""What the circuit readers share: a builder that keeps to the limits and names helper signals."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from minewire.core.circuit import CircuitBuilder
from minewire.core.errors import InputError
from minewire.formats.limits import MAX_CONNECTIONS, MAX_GATES
from minewire.formats.text import check_name, line_at

#: A signal, and the value that it must have.
Literal = tuple[str, bool]


def check_gates(count: int, line: int | None = None) -> None:
    """Refuse a circuit that has, or will have, `count` inputs, gates and outputs."""
    if count > MAX_GATES:
        raise InputError(f"the circuit is past the limit of {MAX_GATES:,} gates", line=line)


def check_connections(count: int, line: int | None = None) -> None:
    """Refuse a circuit whose gates have, or will have, `count` inputs in all."""
    if count > MAX_CONNECTIONS:
        cause = f"the circuit is past the limit of {MAX_CONNECTIONS:,} connections"
        raise InputError(cause, line=line)


def check_marks(text: str, mark: str, comment: str) -> None:
    """Count a pattern that each gate has, outside comments: far quicker than building the gates."""
    marks = (match for match in re.finditer(f"{comment}|{mark}()", text) if match.lastindex)
    if excess := next(islice(marks, MAX_GATES, None), None):
        check_gates(MAX_GATES + 1, line_at(text, excess.start()))


@dataclass(slots=True)
class SizeMeter:
    """What a file has used of the limits so far."""

    gates: int = 0
    connections: int = 0

    def count(self, gates: int, connections: int, line: int | None) -> None:
        """Count more, and refuse the file if that takes it past a limit."""
        self.gates += gates
        self.connections += connections
        if self.gates > MAX_GATES or self.connections > MAX_CONNECTIONS:
            check_gates(self.gates, line)
            check_connections(self.connections, line)


def split_words(text: str, line: int, separator: str | None = None) -> list[str]:
    """`text.split(separator)`, unless there are more words than any circuit may have."""
    words = text.split(separator, MAX_GATES)
    check_gates(len(words), line)
    return words


def cube_literals(signals: Sequence[str], cube: str) -> list[Literal]:
    """The literals of a cube such as `1-0`."""
    return [(signal, bit == "1") for signal, bit in zip(signals, cube, strict=True) if bit != "-"]


def sequential(latch: str, line: int | None) -> InputError:
    """The refusal of a circuit whose first latch is `latch`."""
    cause = f"the circuit is sequential: {latch} is a latch, and a board holds no state"
    return InputError(cause, line=line)


class Netlist(CircuitBuilder):
    """A CircuitBuilder for readers.

    A helper signal has a space in its name, which no name in a netlist or formula can have.
    """

    def __init__(self, meter: SizeMeter | None = None) -> None:
        super().__init__()
        self.meter = meter or SizeMeter()
        self._helpers = 0
        self._negations: dict[str, str] = {}

    def add_input(self, name: str, line: int | None = None) -> None:
        check_name(name, line)
        self.meter.count(1, 0, line)
        super().add_input(name, line)

    def add_gate(self, name: str, kind: str, fanin: Iterable[str], line: int | None = None) -> None:
        drivers = tuple(fanin)
        check_name(name, line)
        self.meter.count(1, len(drivers), line)
        super().add_gate(name, kind, drivers, line)

    def add_output(self, name: str, line: int | None = None, signal: str | None = None) -> None:
        check_name(name, line)
        self.meter.count(1, 0, line)
        super().add_output(name, line, signal)

    def fresh(self, hint: str) -> str:
        """A new name for a helper signal, which reminds a reader of `hint`."""
        self._helpers += 1
        return f"{hint[:60].partition(' ')[0]} #{self._helpers}"

    def helper(self, hint: str, kind: str, fanin: Iterable[str], line: int | None) -> str:
        """Add a gate that the file does not name, and return its signal."""
        name = self.fresh(hint)
        self.add_gate(name, kind, fanin, line)
        return name

    def literal(self, signal: str, value: bool, line: int | None) -> str:
        """A signal that is 1 exactly when `signal` has `value`."""
        if value:
            return signal
        if signal not in self._negations:
            self._negations[signal] = self.helper(f"~{signal[:60]}", "not", [signal], line)
        return self._negations[signal]

    def add_cover(
        self, name: str, cubes: Iterable[Sequence[Literal]], value: bool, line: int | None
    ) -> None:
        """Define `name` to have `value` exactly when all the literals of some cube hold."""
        products = ([self.literal(signal, bit, line) for signal, bit in cube] for cube in cubes)
        first_two = list(islice(products, 2))
        if not first_two:
            self.add_gate(name, "0" if value else "1", [], line)
        elif len(first_two) == 1:
            self.add_gate(name, _product_kind(first_two[0], value), first_two[0], line)
        else:
            terms = [
                self.helper(name, _product_kind(fanin), fanin, line)
                for fanin in chain(first_two, products)
            ]
            self.add_gate(name, "or" if value else "nor", terms, line)


def _product_kind(fanin: Sequence[str], value: bool = True) -> str:
    kinds = ("1", "buf", "and") if value else ("0", "not", "nand")
    return kinds[min(len(fanin), 2)]
