"""The gates of a table: a product for each row, and for each output a sum of some of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from minewire.formats.circuits.netlist import Netlist, cube_literals


class Row(NamedTuple):
    """The inputs as a cube such as `1-0`, and a character for each output."""

    cube: str
    values: str
    line: int


def add_sums(
    netlist: Netlist,
    inputs: Sequence[str],
    outputs: Sequence[tuple[str, str]],
    rows: Iterable[Row],
    line: int | None,
    mark: str = "1",
) -> None:
    """Add outputs, each a name and the type of a gate over the rows that have `mark` for it."""
    terms: list[list[str]] = [[] for _ in outputs]
    for row in rows:
        if places := [place for place, value in enumerate(row.values) if value == mark]:
            term = netlist.fresh("row")
            netlist.add_cover(term, [cube_literals(inputs, row.cube)], True, row.line)
            for place in places:
                terms[place].append(term)
    for (name, kind), fanin in zip(outputs, terms, strict=True):
        signal = netlist.fresh(name) if name in netlist else name
        constant = "0" if kind in ("or", "xor") else "1"
        netlist.add_gate(signal, kind if fanin else constant, fanin, line)
        netlist.add_output(name, line, signal)
