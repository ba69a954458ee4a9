"""Truth tables. A table must give every output one value for every input vector."""

from collections.abc import Sequence
from itertools import pairwise, product

from minewire.core.circuit import Circuit
from minewire.core.errors import InputError
from minewire.formats.circuits.netlist import Netlist, check_connections
from minewire.formats.circuits.tables.covers import Row, add_sums
from minewire.formats.circuits.tables.sheets import Sheet, read_sheet

MAX_INPUTS = 20
_CURE = "put a column headed | between the inputs and the outputs, as in a,b,|,y"


def parse_truth_table(text: str, separator: str | None = None) -> Circuit:
    r"""The circuit of a truth table: each output is the OR of the rows in which it is 1.

    >>> parse_truth_table("a b | y\n0 x | 0\n1 0 | 1\n1 1 | 0").evaluate({"a": 1, "b": 0})
    {'y': 1}
    """
    sheet = read_sheet(text, separator)
    if len(sheet.names) < 2:
        raise InputError("a truth table needs an input and an output", line=sheet.line)
    if len(set(sheet.names)) < len(sheet.names):
        name = next(a for a, b in pairwise(sorted(sheet.names)) if a == b)
        raise InputError(f"two columns are named {name}", line=sheet.line)
    size = sheet.inputs or _count_inputs(sheet)
    inputs, outputs = sheet.names[:size], sheet.names[size:]
    if any(inputs[-1] in bits[:-1] for bits in sheet.buses.values()):
        raise InputError(f"it is not clear which columns are outputs; {_CURE}", line=sheet.line)
    rows = [Row(bits[:size], bits[size:], line) for line, bits in sheet.rows]
    try:
        _check_is_function(inputs, outputs, rows, sheet.line)
    except InputError as error:
        if sheet.inputs is None and len(outputs) == 1 and size > 1:
            error.cause += f"; if {outputs[0]} is not the only output, {_CURE}"
        raise

    netlist = Netlist()
    for name in _pin_order(inputs, sheet):
        netlist.add_input(name, sheet.line)
    pins = _pin_order(outputs, sheet)
    place = {name: index for index, name in enumerate(outputs)}
    rows = [row._replace(values="".join(row.values[place[pin]] for pin in pins)) for row in rows]
    add_sums(netlist, inputs, [(pin, "or") for pin in pins], rows, sheet.line)
    netlist.msb_first.update(bus for bus, bits in sheet.buses.items() if _is_rising(bits))
    return netlist.build()


def parse_tsv_truth_table(text: str) -> Circuit:
    """The circuit of a truth table whose fields are parted by tabs."""
    return parse_truth_table(text, "\t")


def _count_inputs(sheet: Sheet) -> int:
    """How many columns are inputs, in a table that does not say.

    Only the last is an output, unless the first few count through all their values in order.
    """
    names, rows = sheet.names, list(dict.fromkeys(bits for _, bits in sheet.rows))
    size, last = len(rows).bit_length() - 1, len(names) - 1
    if len(rows) != 1 << size or not 0 < size <= last or any("-" in bits for bits in rows):
        return last
    cubes = [bits[:size] for bits in rows]
    if len(set(cubes)) < len(rows):
        return last
    if size == last:
        # In a shuffled table of XOR, any column could be the output.
        in_doubt = not _count_in_order(cubes) and any(
            len({bits[:place] + bits[place + 1 :] for bits in rows}) == len(rows)
            for place in range(size)
        )
    else:
        # It could as well be a table of more inputs, from which rows are missing.
        is_constant = any(len(set(column)) == 1 for column in zip(*rows, strict=True))
        before, after = names[size - 1 : size + 1]
        names_go_on = before[:-1] == after[:-1] and abs(ord(after[-1]) - ord(before[-1])) == 1
        in_doubt = size == 1 or is_constant or names_go_on or not _count_in_order(cubes)
    if in_doubt:
        raise InputError(f"it is not clear which columns are outputs; {_CURE}", line=sheet.line)
    return size


def _count_in_order(cubes: list[str]) -> bool:
    """Whether the cubes count up or down, with the most significant bit at either end."""
    mirrored = [cube[::-1] for cube in cubes]
    return any(sorted(order) in (order, order[::-1]) for order in (cubes, mirrored))


def _check_is_function(inputs: list[str], outputs: list[str], rows: list[Row], line: int) -> None:
    """Refuse don't-cares among the outputs, rows that clash, and input vectors without a row."""
    if len(inputs) > MAX_INPUTS:
        raise InputError(f"the table is past the limit of {MAX_INPUTS} inputs", line=line)

    def shown(vector: Sequence[str]) -> str:
        return " ".join(f"{name}={bit}" for name, bit in zip(inputs, vector, strict=True))

    deciding: dict[str, Row] = {}
    covered = 0
    for row in rows:
        if "-" in row.values:
            cause = f"{outputs[row.values.index('-')]} is left open, and a board has no don't-cares"
            raise InputError(f"{cause}; write 0 or 1", line=row.line)
        check_connections(covered := covered + (1 << row.cube.count("-")), row.line)
        for vector in map("".join, product(*(bit.replace("-", "01") for bit in row.cube))):
            if (other := deciding.setdefault(vector, row)).values != row.values:
                cause = f"this row and line {other.line} give different outputs for {shown(vector)}"
                raise InputError(cause, line=row.line)
    if missing := (1 << len(inputs)) - len(deciding):
        vectors = map("".join, product("01", repeat=len(inputs)))
        first = next(vector for vector in vectors if vector not in deciding)
        more = f" and {missing - 1:,} more" if missing > 1 else ""
        raise InputError(f"the table has no row for {shown(first)}{more}", line=rows[-1].line)


def _is_rising(bits: list[str]) -> bool:
    """Whether a bus is written as `a[0..2]`, with its lowest index as the most significant bit."""
    return _index(bits[0]) < _index(bits[-1])


def _index(bit: str) -> int:
    return int(bit[:-1].rpartition("[")[2])


def _pin_order(names: list[str], sheet: Sheet) -> list[str]:
    """The names in the order of their columns, but each bus by rising index, as in Verilog."""
    rising = {
        old: new
        for bits in sheet.buses.values()
        for old, new in zip(bits, sorted(bits, key=_index), strict=True)
    }
    return [rising.get(name, name) for name in names]
