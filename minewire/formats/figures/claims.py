"""What may be said of a figure, in its file or beside it: its ports, table and kind."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from minewire.core.errors import InputError
from minewire.core.rules.shapes import Cell
from minewire.formats.figures.figure import Claims, Table
from minewire.formats.figures.marks import read_mark
from minewire.formats.text import excerpt

#: Rows such as "000,010,100,111", perhaps after names and a colon; or the rows themselves.
TableLike = str | Iterable[Sequence[int]]
#: Cells as pairs of a row and a column, or as texts such as "8,1".
CellsLike = str | Iterable[str | Sequence[int]]

_CELL = re.compile(r"\b([0-9]{1,6})\s*,\s*([0-9]{1,6})\b")


def parse_claims(
    inputs: str | Iterable[str],
    outputs: str | Iterable[str],
    table: TableLike | None,
    kind: str | None,
    ports: CellsLike = (),
) -> Claims:
    """Claims as a caller states them."""
    rows = None if table is None else parse_table(table)
    return Claims(parse_names(inputs), parse_names(outputs), rows, kind, parse_cells(ports))


def parse_cells(cells: CellsLike) -> tuple[Cell, ...]:
    """The cells of ports, each as a row and a column.

    >>> parse_cells("[8, 1] 1,7"), parse_cells([(8, 1), "1,7"])
    (((8, 1), (1, 7)), ((8, 1), (1, 7)))
    """
    found: list[Cell] = []
    for each in [cells] if isinstance(cells, str) else cells:
        is_pair = isinstance(each, Iterable) and not isinstance(each, str)
        text = ",".join(map(str, each)) if is_pair else str(each)
        pairs = _CELL.findall(text)
        if not pairs or _CELL.sub("", text).strip(" \t,;()[]") or (is_pair and len(pairs) > 1):
            raise InputError(f"a port is a cell, given as ROW,COLUMN, not {excerpt(each)}")
        found += [(int(row), int(column)) for row, column in pairs]
    for cell in (cell for cell, times in Counter(found).items() if times > 1):
        raise InputError(f"the cell {list(cell)} is given twice as a port")
    return tuple(found)


def parse_names(names: str | Iterable[str]) -> tuple[str, ...]:
    """Names of ports, spelled as a figure's letters are read.

    >>> parse_names("x, a_1")
    ('x', 'a1')
    """
    found = []
    for word in re.findall(r"[^\s,|]+", names if isinstance(names, str) else " ".join(names)):
        mark = read_mark(word)
        if mark is None or mark.letter is None or mark.letter.negated:
            raise InputError(f"{excerpt(word)} is no name of a port")
        if mark.letter.name in found:
            raise InputError(f"the port {mark.letter.name} is named twice")
        found.append(mark.letter.name)
    return tuple(found)


def parse_table(table: TableLike) -> Table:
    """A table as it is typed on one line.

    >>> parse_table("x y: 01, 10")
    Table(names=('x', 'y'), rows=((0, 1), (1, 0)))
    """
    text = table if isinstance(table, str) else ",".join("".join(map(str, row)) for row in table)
    head, _, body = text.rpartition(":")
    names = parse_names(head)
    words = re.split("[,;]", body) if re.search("[,;]", body) else body.split()
    rows = [row for word in words if (row := re.sub(r"[\s|]", "", word))]
    if not rows:
        raise InputError("the table has no row")
    width = len(names or rows[0])
    for row in rows:
        if len(row) != width or not set(row) <= {"0", "1"}:
            cause = f"is not a 0 or 1 for each of {width} ports"
            raise InputError(f"the table row {excerpt(row)} {cause}")
    return Table(names, tuple(sorted({tuple(map(int, row)) for row in rows})))
