"""Two-level logic in Espresso's PLA format."""

import re
from dataclasses import dataclass, field

from minewire.core.circuit import Circuit
from minewire.core.errors import InputError, warn
from minewire.formats.circuits.netlist import Netlist, SizeMeter, check_gates, split_words
from minewire.formats.circuits.tables.covers import Row, add_sums
from minewire.formats.text import excerpt, numbered_lines

#: A type names the sets that the rows give: f the on-set, r the off-set, d the don't-cares.
#: In `esop` an output is the XOR of its rows.
_TYPES = ("f", "fd", "fr", "fdr", "r", "dr", "esop")
_SYNONYMS = str.maketrans("234xX", "-01--")
_NAMED = {".ilb": ".i", ".ob": ".o"}
_MULTIPLE_VALUED = frozenset({".mv", ".label", ".symbolic", ".symbolic-output", ".kiss"})
#: A title, and advice to the minimiser.
_ANNOTATIONS = frozenset({".model", ".name", ".pair"})
_PHASE = re.compile(r"(#?\s*+)\.phase\b([^#]*+)", re.IGNORECASE)


@dataclass
class _Table:
    type: str = "fd"
    #: After `#.phase`: 0 for each output of which Espresso wrote the complement, and else 1.
    phase: str | None = None
    #: The numbers after `.i`, `.o` and `.p`, and the names after `.ilb` and `.ob`.
    sizes: dict[str, int] = field(default_factory=dict)
    names: dict[str, list[str]] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)


def parse_pla(text: str) -> Circuit:
    r"""The circuit of a PLA file: each output is the OR of the rows that have a 1 for it.

    >>> parse_pla(".i 2\n.o 1\n1- 1\n-1 1").evaluate({"i0": 0, "i1": 1})
    {'o0': 1}
    """
    table = _Reader().read(text)
    inputs, outputs = _ports(table, ".ilb", "i"), _ports(table, ".ob", "o")
    phase = "1" * len(outputs) if table.phase is None else table.phase
    if len(phase) != len(outputs) or phase.strip("01"):
        cause = f"expected a 0 or 1 for each of the {len(outputs)} outputs, not {excerpt(phase)}"
        raise InputError(cause, line=table.lines[".phase"])
    if table.type in ("fr", "fdr"):
        _check_disjoint(table, outputs)
    _warn_of_dont_cares(table, outputs, phase)

    netlist = Netlist()
    for name in inputs:
        netlist.add_input(name, table.lines.get(".ilb"))
    mark = "0" if table.type in ("r", "dr") else "1"
    plain, negated = ("xor", "xnor") if table.type == "esop" else ("or", "nor")
    sums = [
        (name, plain if bit == mark else negated) for name, bit in zip(outputs, phase, strict=True)
    ]
    add_sums(netlist, inputs, sums, table.rows, table.lines.get(".ob"), mark)
    return netlist.build()


class _Reader:
    def __init__(self) -> None:
        self._table, self._meter = _Table(), SizeMeter()
        #: The start of a row, or of a list of names, that goes on in the next line.
        self._row, self._list = "", ""

    def read(self, text: str) -> _Table:
        table, ended, line = self._table, False, 1
        for line, raw in numbered_lines(text):
            if phase := _PHASE.match(raw.strip()):
                self._phase(phase[1], "".join(phase[2].split()), line)
                continue
            if not (words := split_words(raw.partition("#")[0], line)):
                continue
            if ended:
                cause = f"{excerpt(words[0])} follows the end of the table; keep one to a file"
                raise InputError(cause, line=line)
            if words[0].lower() in (".e", ".end"):
                ended = True
            elif words[0].startswith("."):
                self._keyword(words[0].lower(), words[1:], line)
            elif self._list and len(table.names[self._list]) < self._size(_NAMED[self._list]):
                table.names[self._list] += words
            else:
                self._cells(" ".join(words).replace("|", " ").split(), line)
        if self._row:
            raise InputError("the last row is incomplete, so the file may be cut short", line=line)
        if (announced := table.sizes.get(".p", len(table.rows))) != len(table.rows):
            cause = f".p announces {announced} rows and the file has {len(table.rows)}"
            if announced > len(table.rows) and not ended:
                raise InputError(f"{cause}, so it may be cut short", line=table.lines[".p"])
            warn(f"{cause}; those in the file are read", table.lines[".p"])
        return table

    def _phase(self, prefix: str, bits: str, line: int) -> None:
        """Espresso reads `.phase` as a request to negate outputs, and answers with `#.phase`."""
        if prefix == "#":
            if self._table.lines.setdefault(".phase", line) != line:
                raise InputError("#.phase must stand once", line=line)
            self._table.phase = bits
        elif "0" in bits:
            raise InputError(
                "the rows may give the outputs or their complements: delete this line for the "
                f"former, or write it as Espresso does for the latter, #.phase {bits[:60]}",
                line=line,
            )

    def _size(self, keyword: str) -> int:
        return self._table.sizes.get(keyword, 0)

    def _keyword(self, word: str, arguments: list[str], line: int) -> None:
        table, argument = self._table, " ".join(arguments).lower()
        if word in table.lines or (word in (".i", ".o") and table.rows):
            raise InputError(f"{word} must stand once, before the rows", line=line)
        table.lines[word], self._list = line, ""
        if word in (".i", ".o", ".p"):
            if not re.fullmatch(r"[0-9]{1,18}", argument):
                cause = f"expected a number after {word}, not {excerpt(argument)}"
                raise InputError(cause, line=line)
            table.sizes[word] = int(argument)
            check_gates(int(argument), line)
        elif word in _NAMED:
            table.names[word], self._list = arguments, word
        elif word == ".type":
            if argument not in _TYPES:
                cause = f"the type {excerpt(argument)} is not one of {', '.join(_TYPES)}"
                raise InputError(f"{cause}; write the table as a sum of products", line=line)
            table.type = argument
        elif word in _MULTIPLE_VALUED:
            cause = f"{word} is for multiple-valued variables; encode them in bits, under .i and .o"
            raise InputError(cause, line=line)
        elif word not in _ANNOTATIONS:
            raise InputError(f"unknown keyword {excerpt(word)}", line=line)

    def _cells(self, fields: list[str], line: int) -> None:
        sizes, lengths = self._table.sizes, list(map(len, fields))
        if len(fields) == 2:
            sizes.setdefault(".i", lengths[0])
            sizes.setdefault(".o", lengths[1])
        if not sizes.keys() >= {".i", ".o"}:
            raise InputError("expected .i and .o before the first row", line=line)
        inputs, outputs = sizes[".i"], sizes[".o"]
        row = self._row + "".join(fields).translate(_SYNONYMS)
        if row[:inputs].strip("01-") or row[inputs:].strip("01-~"):
            cause = f"expected a row of 0, 1 and -, not {excerpt(' '.join(fields))}"
            raise InputError(cause, line=line)
        # A line with one gap has its inputs before the gap, so a lost column cannot shift others.
        if len(row) > inputs + outputs or (
            len(fields) == 2 and len(self._row) + lengths[0] != inputs
        ):
            cause = f"expected a row of {inputs} inputs and {outputs} outputs, as .i and .o say"
            raise InputError(cause, line=line)
        self._meter.count(0, len(self._row) // 1024, line)  # Joining many lines must stay cheap.
        self._row = row if len(row) < inputs + outputs else ""
        if not self._row:
            self._meter.count(1, 0, line)
            self._table.rows.append(Row(row[:inputs], row[inputs:], line))


def _ports(table: _Table, keyword: str, letter: str) -> list[str]:
    names = table.names.get(keyword)
    if (size := table.sizes.get(_NAMED[keyword])) is None:
        raise InputError(f"the file has no {_NAMED[keyword]} line")
    if names is not None and len(names) != size:
        cause = f"{keyword} has {len(names)} names, but {_NAMED[keyword]} says {size}"
        raise InputError(cause, line=table.lines[keyword])
    return names or [f"{letter}{place}" for place in range(size)]


def _check_disjoint(table: _Table, outputs: list[str]) -> None:
    """Refuse a table that gives some input both 1 and 0. A set of rows is an integer's bits."""
    rows = table.rows[::-1]

    def having(column: tuple[str, ...], values: str) -> int:
        return int("".join("01"[value in values] for value in column), 2)

    cubes = zip(*(row.cube for row in rows), strict=True)
    meeting = [{"0": having(column, "0-"), "1": having(column, "1-")} for column in cubes]
    off = [having(column, "0") for column in zip(*(row.values for row in rows), strict=True)]
    for cube, values, line in table.rows:
        met = -1
        for bit, sets in zip(cube, meeting, strict=True):
            met &= sets.get(bit, -1)
        for name, value, zeros in zip(outputs, values, off, strict=True):
            if value == "1" and (clash := met & zeros):
                other = table.rows[clash.bit_length() - 1].line
                cause = f"{name} is 1 here and 0 on line {other}, for the same inputs"
                raise InputError(f"{cause}; if 0 says nothing, write .type f", line=line)


def _warn_of_dont_cares(table: _Table, outputs: list[str], phase: str) -> None:
    value = 0 if "f" in table.type else 1
    choice = f"a board has no don't-cares, so it is {value} unless a row makes it {1 - value}"
    choice += ", before the phase is applied" * ("0" in phase)
    marked = next((row for row in table.rows if "-" in row.values), None)
    if marked and "d" in table.type:
        name = outputs[marked.values.index("-")]
        warn(f"{name} is left open here; {choice}", marked.line)
    elif table.type in ("fr", "fdr"):
        decided = {cube for cube, values, _ in table.rows if not (cube + values).strip("01")}
        if len(decided) < 1 << table.sizes[".i"]:
            warn(f"an output that no row decides is left open; {choice}", table.lines[".type"])
