"""And-inverter graphs in the AIGER format, ASCII (`aag`) and binary (`aig`), up to version 1.9."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from minewire.core.circuit import Circuit
from minewire.core.errors import InputError, warn
from minewire.formats.circuits.netlist import Netlist, check_gates, sequential
from minewire.formats.text import excerpt, numbered_lines

_Lines = Iterator[tuple[int, str]]
_SYMBOL = re.compile(r"([ilob])([0-9]{1,18})\s+(.+)")
_COMMENT = re.compile(r"c(?![0-9]+\s)")
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


class _Header(NamedTuple):
    variables: int
    inputs: int
    latches: int
    outputs: int
    ands: int
    bad: int = 0
    constraints: int = 0
    justice: int = 0
    fairness: int = 0


class _Row(NamedTuple):
    literals: tuple[int, ...]
    line: int | None


_Port = tuple[str, _Row]


@dataclass
class _Graph:
    header: _Header
    #: The rows of each section, by the letter that the symbol table has for it.
    ports: dict[str, list[_Row]] = field(default_factory=dict)
    ands: list[_Row] = field(default_factory=list)
    symbols: dict[str, str] = field(default_factory=dict)


def parse_ascii_aiger(text: str) -> Circuit:
    r"""The circuit of an `aag` file.

    >>> parse_ascii_aiger("aag 1 1 0 1 0\n2\n3\no0 y").evaluate({"i0": 0})
    {'y': 1}
    """
    lines = ((number, line.strip()) for number, line in numbered_lines(text) if line.strip())
    graph = _Graph(_read_header(lines, "aag"))
    graph.ports["i"] = _read_rows(lines, graph.header, graph.header.inputs, (1,), "input")
    _read_ports(lines, graph, latch_sizes=(2, 3))
    graph.ands = _read_rows(lines, graph.header, graph.header.ands, (3,), "AND gate")
    _read_symbols(lines, graph)
    return _transcribe(graph)


def parse_binary_aiger(data: bytes) -> Circuit:
    """The circuit of an `aig` file."""
    stream = io.BytesIO(data)
    if stream.readline().endswith(b"\r\n"):
        raise InputError("the binary file was saved with CRLF line ends, which damages it", line=1)
    stream.seek(0)
    graph = _Graph(header := _read_header(_binary_lines(stream, 1), "aig"))
    if header.variables != header.inputs + header.latches + header.ands:
        raise InputError("in the header of a binary file, M must equal I + L + A", line=1)
    graph.ports["i"] = [_Row((2 * variable,), 1) for variable in range(1, header.inputs + 1)]
    _read_ports(_binary_lines(stream, 2), graph, latch_sizes=(1, 2))
    for variable in range(header.variables - header.ands + 1, header.variables + 1):
        left = 2 * variable - _read_delta(stream)
        right = left - _read_delta(stream)
        if right < 0 or left == 2 * variable:
            raise InputError(f"the AND gate that ends at byte {stream.tell()} is damaged")
        graph.ands.append(_Row((2 * variable, left, right), None))
    _read_symbols(_binary_lines(stream, data.count(b"\n", 0, stream.tell()) + 1), graph)
    return _transcribe(graph)


def _binary_lines(stream: io.BytesIO, first: int) -> _Lines:
    for number, line in enumerate(stream, first):
        yield number, line.decode(errors="replace").strip()


def _read_delta(stream: io.BytesIO) -> int:
    """A number in groups of seven bits, the lowest first; the eighth bit says that more follow."""
    number = 0
    for shift in range(0, 64, 7):
        if not (byte := stream.read(1)):
            raise InputError(f"the file ends among its AND gates, at byte {stream.tell()}")
        number |= (byte[0] & 0x7F) << shift
        if byte[0] < 0x80:
            return number
    raise InputError(f"the AND gate at byte {stream.tell()} is damaged")


def _numbers(words: list[str]) -> tuple[int, ...]:
    """The words as numbers, or nothing if one of them is not a number."""
    if all(word.isascii() and word.isdigit() and len(word) <= 18 for word in words):
        return tuple(map(int, words))
    return ()


def _read_header(lines: _Lines, tag: str) -> _Header:
    line, text = next(lines, (1, ""))
    words = text.split(maxsplit=10)
    if words[:1] != [tag] or not 5 <= len(numbers := _numbers(words[1:])) <= 9:
        raise InputError(f"expected the header '{tag} M I L O A', not {excerpt(text)}", line=line)
    header = _Header(*numbers)
    check_gates(sum(header[1:]), line)
    if header.constraints or header.justice or header.fairness:
        if header.latches:
            raise sequential("l0", line)
        cause = "the header announces constraints or liveness properties, which a circuit lacks"
        raise InputError(cause, line=line)
    return header


def _read_ports(lines: _Lines, graph: _Graph, latch_sizes: tuple[int, int]) -> None:
    header = graph.header
    graph.ports["l"] = _read_rows(lines, header, header.latches, latch_sizes, "latch")
    graph.ports["o"] = _read_rows(lines, header, header.outputs, (1,), "output")
    graph.ports["b"] = _read_rows(lines, header, header.bad, (1,), "bad state")


def _read_rows(
    lines: _Lines, header: _Header, count: int, sizes: tuple[int, ...], what: str
) -> list[_Row]:
    rows = []
    for index in range(count):
        if (entry := next(lines, None)) is None:
            cause = f"the file ends before {what} {index + 1} of the {count} in its header"
            raise InputError(cause, line=1)
        line, text = entry
        if len(literals := _numbers(text.split(maxsplit=3))) not in sizes:
            wanted = "one literal" if sizes[0] == 1 else f"{sizes[0]} literals"
            cause = f"expected {wanted} for {what} {index + 1} of {count}, not {excerpt(text)}"
            raise InputError(cause, line=line)
        if max(literals) // 2 > header.variables:
            cause = f"literal {max(literals)} is too large for the header's M = {header.variables}"
            raise InputError(cause, line=line)
        rows.append(_Row(literals, line))
    return rows


def _read_symbols(lines: _Lines, graph: _Graph) -> None:
    for line, text in lines:
        if _COMMENT.match(text):
            return
        if not text:
            continue
        if not (match := _SYMBOL.fullmatch(text)):
            cause = f"expected a symbol or 'c' after what the header announces, not {excerpt(text)}"
            raise InputError(cause, line=line)
        port = f"{match[1]}{int(match[2])}"
        if int(match[2]) >= len(graph.ports[match[1]]):
            raise InputError(f"the symbol is for {port}, which does not exist", line=line)
        if graph.symbols.setdefault(port, match[3]) != match[3]:
            raise InputError(f"{port} has two symbols", line=line)


def _transcribe(graph: _Graph) -> Circuit:
    def named(letter: str) -> list[_Port]:
        ports = ((f"{letter}{index}", row) for index, row in enumerate(graph.ports[letter]))
        return [(graph.symbols.get(port, port), row) for port, row in ports]

    if latches := named("l"):
        raise sequential(latches[0][0], latches[0][1].line)
    inputs, outputs = _told_apart(named("i"), "input"), named("o") + named("b")
    outputs = _told_apart(_merged(outputs), "output")
    signals = _Signals({name for name, _ in inputs + outputs})
    for name, ((literal,), line) in inputs:
        signals.define(literal, line, name)
        signals.netlist.add_input(name, line)
    for literals, line in graph.ands:
        signals.define(literals[0], line)
    for (result, *operands), line in graph.ands:
        fanin = [signals.get(literal, line) for literal in operands]
        signals.netlist.add_gate(signals.get(result, line), "and", fanin, line)
    for name, ((literal,), line) in outputs:
        signals.add_output(name, literal, line)
    return signals.netlist.build()


def _merged(outputs: list[_Port]) -> list[_Port]:
    """The outputs without those that repeat both the name and the literal of an earlier one."""
    kept: dict[tuple[str, int], _Port] = {}
    repeats = [
        port
        for port in outputs
        if kept.setdefault((port[0], port[1].literals[0]), port) is not port
    ]
    if repeats:
        name, row = repeats[0]
        warn(f"the output {name} is listed twice with one literal, and gets one pin", row.line)
    return list(kept.values())


def _told_apart(ports: list[_Port], what: str) -> list[_Port]:
    """The ports with a second `a` as `second_a`. A prefix keeps the bits of a bus together."""
    taken = {name for name, _ in ports}
    seen: Counter[str] = Counter()
    result: list[_Port] = []
    changes: list[str] = []
    for symbol, row in ports:
        name = symbol
        seen[symbol] += 1
        if (count := seen[symbol]) > 1:
            name = f"{_ORDINALS[count - 2] if count < 10 else f'number{count}'}_{symbol}"
            while name in taken:
                name = f"_{name}"
            taken.add(name)
            changes.append(f"{what} {len(result)}, another {symbol}, is named {name}")
        result.append((name, row))
    if changes:
        more = f"; and {len(changes) - 3} more likewise" if len(changes) > 3 else ""
        warn(f"symbols repeat, so {'; '.join(changes[:3])}{more}")
    return result


class _Signals:
    """The signal of each literal. A symbol may be any text, so other names step aside for it."""

    def __init__(self, port_names: set[str]) -> None:
        self.netlist = Netlist()
        self._port_names = port_names
        self._names: dict[int, str] = {}

    def define(self, literal: int, line: int | None, name: str | None = None) -> None:
        if literal < 2 or literal % 2:
            cause = f"literal {literal} is negated or constant, so it cannot be defined"
            raise InputError(cause, line=line)
        if literal in self._names:
            raise InputError(f"literal {literal} is defined twice", line=line)
        self._names[literal] = name or self._unused(f"literal {literal}")

    def get(self, literal: int, line: int | None) -> str:
        if literal not in self._names:
            if literal < 2:
                kind, fanin = str(literal), []
            elif literal % 2:
                kind, fanin = "not", [self.get(literal - 1, line)]
            else:
                cause = f"literal {literal} is neither an input nor driven by anything"
                raise InputError(cause, line=line)
            self._names[literal] = self._unused(f"literal {literal}")
            self.netlist.add_gate(self._names[literal], kind, fanin, line)
        return self._names[literal]

    def add_output(self, name: str, literal: int, line: int | None) -> None:
        driver, signal = self.get(literal, line), name
        if driver != name:
            if name in self.netlist:
                signal = self._unused(name)
                self._port_names.add(signal)
            self.netlist.add_gate(signal, "buf", [driver], line)
        self.netlist.add_output(name, line, signal)

    def _unused(self, name: str) -> str:
        while name in self._port_names or name in self.netlist:
            name += "'"
        return name
