"""The columns of a truth table, in CSV, in TSV, or between spaces as Logisim writes it."""

import csv
import re
from collections.abc import Iterator
from itertools import accumulate, chain, islice
from typing import NamedTuple

from minewire.core.errors import InputError
from minewire.formats.circuits.netlist import SizeMeter, check_gates
from minewire.formats.text import check_name, excerpt, numbered_lines

#: The heading of the column that parts the inputs from the outputs.
BAR = "|"
_SPELLINGS = {"0": "0 0.0 f false", "1": "1 1.0 t true", "-": "- x"}
_BITS = {value: bit for bit, values in _SPELLINGS.items() for value in values.split()}
_BUS = re.compile(r"(.+?)\[([0-9]{1,9})(?:\.\.|:)([0-9]{1,9})\]")
_SEPARATOR_LINE = re.compile(r'\s*+"?sep=(.)"?[,;\s]*+', re.IGNORECASE)
#: A line that says nothing: a comment, a rule such as `~~~~`, or an empty row of a spreadsheet.
#: A spreadsheet's errors, such as `#REF!`, are no comments.
_SKIPPED = re.compile(r'[\s"]*+#(?![A-Z/0]++[!?]|N/A).*|[-~=_|+\s]*+|[\s,;"]*+')

_Fields = tuple[int, list[str]]


class Sheet(NamedTuple):
    """A name for each bit, and for each row its line and a `0`, `1` or `-` for each bit."""

    names: list[str]
    #: How many of the bits are inputs, if the table says so.
    inputs: int | None
    #: The bits of each bus, in the order of the columns, and the line of the headings.
    buses: dict[str, list[str]]
    line: int
    rows: list[tuple[int, str]]


class _Column(NamedTuple):
    heading: str
    #: The bits that one field holds. The bar and an empty column have none.
    names: list[str]


def read_sheet(text: str, separator: str | None) -> Sheet:
    """The table in a text. Without a `separator` or a `sep=` line, its first row shows which."""
    check_gates(text.count("\n"))  # A row is a gate, and counting is far quicker than reading.
    records = _records(text, separator)
    (line, headings), first = next(records, (1, [])), next(records, None)
    if first is None:
        raise InputError("a truth table needs a line of names, and rows under it", line=line)
    if sum(map(bool, headings)) < 2:
        raise InputError("expected the names of the columns; put # before a title", line=line)
    columns, buses = _columns(headings, first[1], line)
    names = [name for column in columns for name in column.names]
    meter, rows = SizeMeter(), []
    for number, fields in chain([first], records):
        meter.count(1, max(len(names), len(fields)) // 8, number)
        if any(fields[len(columns) :]):
            cause = f"the row has {len(fields)} fields, and line {line} has {len(columns)} names"
            raise InputError(cause, line=number)
        fields += [""] * (len(columns) - len(fields))
        bits = (
            _bits(column, field, number) for column, field in zip(columns, fields, strict=False)
        )
        rows.append((number, "".join(bits)))
    return Sheet(names, _inputs(columns, line), buses, line, rows)


def _records(text: str, separator: str | None) -> Iterator[_Fields]:
    lines = (entry for entry in numbered_lines(text) if not _SKIPPED.fullmatch(entry[1]))
    start = list(islice(lines, 2))
    if start and (stated := _SEPARATOR_LINE.fullmatch(start[0][1])):
        separator, start = stated[1], start[1:]
    elif separator is None and len(start) == 2:
        heading, row = (re.split(r"\s#", content)[0] for _, content in start)
        # Names may hold any sign, and values none. Logisim's columns may be lined up with tabs.
        signs = ";," if BAR in heading else ";,\t"
        separator = next((sign for sign in signs if sign in row.strip()), None)
    for line, content in chain(start, lines):
        check_gates(sum(map(content.count, separator or " \t")), line)
        if separator is None:
            yield line, content.partition("#")[0].replace(BAR, f" {BAR} ").split()
            continue
        try:
            fields = next(
                csv.reader(
                    [content.rstrip(" ")], delimiter=separator, skipinitialspace=True, strict=True
                )
            )
        except (csv.Error, ValueError) as error:
            raise InputError(f"not valid CSV: {error}", line=line) from None
        yield line, [" ".join(field.split()) for field in fields]


def _columns(
    headings: list[str], first_row: list[str], line: int
) -> tuple[list[_Column], dict[str, list[str]]]:
    """A bus such as `a[3..0]` is in one field, or as in Logisim's CSV in a field a bit."""
    if all(
        heading.upper() in ("0", "1", "T", "F", "TRUE", "FALSE", "", BAR) for heading in headings
    ):
        raise InputError("the first line must name the columns, as in a,b,y", line=line)
    columns: list[_Column] = []
    buses: dict[str, list[str]] = {}
    size = 0
    while (place := len(columns)) < len(headings):
        check_name(heading := headings[place], line)
        names = [] if heading in ("", BAR) else [heading]
        if bus := _BUS.fullmatch(heading):
            left, right = int(bus[2]), int(bus[3])
            check_gates(size := size + abs(left - right), line)
            step = -1 if left >= right else 1
            names = [f"{bus[1]}[{index}]" for index in range(left, right + step, step)]
            buses[bus[1]] = names
        rest = slice(place + 1, place + len(names))
        if len(names) > 1 and not any(headings[rest]) and any(first_row[rest]):
            columns += [_Column(name, [name]) for name in names]
        else:
            columns.append(_Column(heading, names))
    return columns, buses


def _inputs(columns: list[_Column], line: int) -> int | None:
    """The bits before the bar, if there is one between two columns."""
    sizes = list(accumulate(len(column.names) for column in columns))
    bars = {size for size, column in zip(sizes, columns, strict=True) if column.heading == BAR}
    if len(bars := bars - {0, sizes[-1]}) > 1:
        raise InputError("one | parts the inputs from the outputs, and here are more", line=line)
    return bars.pop() if bars else None


def _bits(column: _Column, field: str, line: int) -> str:
    """The bits of a field. As in Logisim, its length tells whether a bus is binary or hex."""
    heading, width, value = column.heading, len(column.names), field.lower()
    if width == 1 and value in _BITS:
        return _BITS[value]
    if width == 0:
        if field in ("", heading):
            return ""
        expected = f"the {BAR} under that of the first line" if heading else "a name for the column"
        raise InputError(f"{excerpt(field)} stands where there should be {expected}", line=line)
    if len(value) == width and not value.strip("01x-"):
        return value.replace("x", "-")
    if width > 1 and re.fullmatch(f"[-0-9a-fx]{{{(width + 3) // 4}}}", value):
        bits = "".join("----" if digit in "x-" else f"{int(digit, 16):04b}" for digit in value)
        if "1" not in bits[:-width]:
            return bits[-width:]
    expected = f"{width} binary digits, or as many bits in hex," if width > 1 else "0 or 1"
    raise InputError(f"expected {expected} for {heading}, not {excerpt(field)}", line=line)
