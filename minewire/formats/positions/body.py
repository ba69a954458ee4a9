"""The body of a file, which is what its notes leave: perhaps a header, then the grid."""

import re
from collections.abc import Sequence
from dataclasses import replace

from minewire.core.errors import InputError
from minewire.core.rules.tiling import SQUARE
from minewire.formats.positions import tables
from minewire.formats.positions.alphabet import BLANK
from minewire.formats.positions.drawn import cut_drawn
from minewire.formats.positions.grid import Grid, Line, Stated, written
from minewire.formats.positions.labels import cut_inside_labels
from minewire.formats.positions.markup import unwrap_cells
from minewire.formats.positions.matrix import matrix_rows
from minewire.formats.positions.notes import Notes, shape

_NUMBER = "([1-9][0-9]{0,8}|0)"
_HEADER = re.compile(rf"\s*{_NUMBER}(?:(?: *[xX,;/\t] *| +){_NUMBER}){{0,2}}[\s,;]*")


def read_body(lines: Sequence[Line], notes: Notes, stated: Stated) -> Grid:
    """The grid. A header over it goes to `notes`: the total, the size, or the size and total."""
    if not (rows := written(lines) or list(lines)):
        raise InputError("there is no grid")
    first, top = rows[0]
    numbers, end = _header(rows, stated)
    grid = _read_grid([line for line in lines if line.number > end], stated)

    # Numbers that are written as a row is may yet be the size, and a total may be a stripped row.
    leading = re.findall("[0-9]+", top) if _HEADER.fullmatch(top) and not numbers else []
    may_be_size = _is_size(leading[:2], len(grid.rows) - 1, grid.width) and BLANK in top.strip()
    may_be_row = len(numbers) == 1 and grid.width in grid.open_columns and grid.has_blanks
    is_indented_row = 0 < rows[0].margin != rows[-1].margin and 0 in grid.open_columns
    may_be_row |= bool(numbers) and is_indented_row
    if re.search("[,;\t]", top):  # A spreadsheet pads a header, and a corner has no clue above 3.
        may_be_size = bool(leading) and int(leading[0]) > 3 and grid.rows[0].endswith(BLANK)
        may_be_size &= stated.tiling in (None, SQUARE)
    if stated.header is None and (may_be_row or may_be_size):
        cause = "this line may be the size, the total or a row; give --header or --no-header"
        raise InputError(cause, line=first)
    if len(numbers) == 1:
        if _is_size(2 * numbers, len(grid.rows), grid.width) and stated.mines is None:
            cause = f"{numbers[0]} may be the mine total or the size; give --mines"
            raise InputError(f"{cause}, or write {'x'.join(2 * numbers)}", line=first)
        grid = grid.assuming(f"line {first} is the mine total")
    if len(numbers) % 2:
        notes.state("mines", Line(first, numbers[-1]))
    if len(numbers) > 1:
        notes.state("size", Line(first, "x".join(numbers[:2])))
    return _with_stated_size(grid, notes)


def _header(rows: list[Line], stated: Stated) -> tuple[list[str], int]:
    """Up to three numbers on lines that are unlike the rows, and the last of those lines."""
    is_stated = stated.header or (stated.header is None and stated.suffix == ".mine")
    numbers, end = list[str](), 0
    for row in rows[:3] if stated.header is not False else ():
        more = re.findall("[0-9]+", row.text) if _HEADER.fullmatch(row.text) else []
        is_unlike = (is_stated and not numbers) or (more and not _is_like_a_row(row, rows))
        if not is_unlike or not 0 < len(more) <= 3 - len(numbers):
            break
        numbers, end = numbers + more, row.number
    if is_stated and not numbers:
        raise InputError("expected the size first, such as 30x16x99", line=rows[0].number)
    return numbers, end


def _is_like_a_row(line: Line, rows: list[Line]) -> bool:
    """Whether a line of numbers is written as the rows are, or indented as labels over them."""
    if line.text.count("x") == 2 and all(re.fullmatch(r"[0-9HF]*\s*", t) for _, t in rows[1:]):
        return False  # This is a `.mine` file under another name.
    others = rows[3:50] or rows[-1:]
    return line.margin > min(row.margin for row in others) or any(
        shape(text) == shape(line.text)
        or (len(text) == len(line.text) and BLANK in text + line.text[-1])
        for _, text in others
    )


def _is_size(numbers: list[str], height: int, width: int) -> bool:
    return sorted(map(int, numbers)) == sorted([height, width])


def _with_stated_size(grid: Grid, notes: Notes) -> Grid:
    """The grid, in which nothing is missing as far as its size is stated."""
    width, size = notes.number("columns"), notes.settings.get("size")
    if width and grid.width in grid.open_columns and width < 4 * grid.width + 100:
        grid = replace(grid, rows=[row.ljust(width) for row in grid.rows])
    if size and not _is_size(sides := re.findall("[0-9]+", size.text), len(grid.rows), grid.width):
        actual = f"{grid.width} wide and {len(grid.rows)} high"
        cause = f"the header says {' by '.join(sides)}, but the grid is {actual}"
        raise InputError(cause, line=size.number)
    grid = replace(grid, open_columns=()) if size or width else grid
    if size or "rows" in notes.settings:
        return replace(grid, open_rows=())
    for row, beside in ((0, grid.lines[0] - 1), (-1, grid.lines[-1] + 1)):
        if grid.rows[row].isspace() and beside in notes.records:
            cause = "this empty row may be cells, or only set off the text beside it"
            raise InputError(f"{cause}; delete it, or add a line 'rows: N'", line=grid.lines[row])
    return grid


def _read_grid(lines: Sequence[Line], stated: Stated) -> Grid:
    """The grid in a matrix, a CSV text, a table with bars, or drawn rows: the first that it is."""
    if not stated.separator and stated.suffix not in (".csv", ".tsv"):
        lines = matrix_rows(lines, stated.alphabet) or lines
    lines = unwrap_cells(lines, stated)
    if separator := tables.separator_of(lines, stated):
        rows = tables.csv_rows(lines, separator, stated)
        return cut_inside_labels(rows, tables.cut_spreadsheet, stated, is_table=True)
    if rules := tables.find_rules(lines, stated):
        lines = sorted(set(lines) - set(rules))
    if tables.is_ruled(lines, rules, stated):
        rows = tables.ruled_rows(lines, rules, stated)
        is_heading = [rule.number - 1 for rule in rules] == [row.number for row in rows[:1]]
        if stated.labels is None and is_heading and rows[0].text in ("012", "123"):
            stated = replace(stated, labels=True)  # A longer run is labels in any case.
        return cut_inside_labels(rows, tables.cut_table, stated, is_table=True)
    return cut_inside_labels(lines, cut_drawn, stated, is_table=False)
