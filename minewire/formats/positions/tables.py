"""Tables, in which separators mark off the cells: CSV, TSV, Markdown and grids ruled with bars.

A table becomes lines of one letter a field, with a blank for an empty one.
"""

import csv
import re
from collections.abc import Sequence
from itertools import groupby

from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED
from minewire.formats.positions.alphabet import BLANK
from minewire.formats.positions.grid import Grid, Line, Stated, written
from minewire.formats.positions.labels import is_run
from minewire.formats.positions.meaning import readings
from minewire.formats.positions.symbols import ZERO

_DASHES = "\N{EN DASH}\N{EM DASH}\N{HORIZONTAL BAR}"
_STROKES = re.compile(rf"[|:\s]*[-=+_{_DASHES}][-=+_{_DASHES}|:\s]*")


class _Dialect(csv.excel):
    skipinitialspace = strict = True


def separator_of(lines: Sequence[Line], stated: Stated) -> str | None:
    """The separator of a CSV or TSV text; None if the text is no such thing."""
    texts = [line.text for line in written(lines) or lines]
    # Semicolons come before commas, as a file with them may have commas in its numbers.
    marks = {".tsv": "\t|;,", ".csv": ";,|\t"}.get(stated.suffix, "|;,\t")
    mark = stated.separator or next((m for m in marks if any(m in text for text in texts)), None)
    if mark is None and stated.suffix in (".csv", ".tsv") and all(map(stated.is_cell, texts)):
        return ","  # The table has one column.
    if stated.separator or mark != "\t" or stated.suffix == ".tsv":
        return mark if mark != "|" or stated.separator else None
    # In other files, tabs may also indent the rows, or just keep the cells apart as blanks do.
    is_even = len({text.count("\t") for text in texts}) == 1
    has_cells = is_even and all(map(stated.is_cell, texts[len(texts) // 2].split("\t")))
    return mark if has_cells or any("\t\t" in text.strip() for text in texts) else None


def csv_rows(lines: Sequence[Line], separator: str, stated: Stated) -> list[Line]:
    """The records of a CSV or TSV text. An empty line is one only in a table of one column."""
    if any(separator in line.text for line in lines):
        lines = [line for line in lines if separator in line.text or line.text.strip()]
    rows = []
    for number, text in lines:
        try:
            reader = csv.reader([text.rstrip(BLANK)], _Dialect, delimiter=separator)
            rows.append(Line(number, stated.alphabet.row(next(reader) or [""])))
        except (csv.Error, ValueError) as error:
            raise InputError(f"this is no line of a CSV file: {error}", line=number) from None
    return rows


def cut_table(rows: Sequence[Line], _: Stated) -> Grid:
    """The grid in which every field is a cell."""
    return Grid([row.text for row in rows], [row.number for row in rows])


def cut_spreadsheet(rows: Sequence[Line], stated: Stated) -> Grid:
    """The grid in CSV records. Empty fields around it are a margin if they cannot be cells."""
    whole = cut_table(rows, stated)
    start = min((row.margin for row in written(rows)), default=0)
    inside = [Line(number, text[start:].rstrip()) for number, text in written(rows)]
    is_margin = len({len(text) for _, text in inside}) == 1 and inside != rows
    if BLANK in stated.roles or not is_margin or any(BLANK in text for _, text in inside):
        return whole
    inner = cut_table(inside, stated)
    as_margin = [reading for reading in readings(inner, stated) if reading.has(COVERED)]
    as_cells = [reading for reading in readings(whole, stated) if reading.fits]
    if not as_cells and any(reading.has(ZERO) for reading in as_margin):
        return inner.assuming("the empty cells around the grid are a margin")
    if as_margin and all(reading.has_unplayed_zeros for reading in as_cells):
        cause = "the empty cells around the grid may be zeros or a margin"
        raise InputError(f"{cause}; give --zero ' ', or --zero 0", line=rows[0].number)
    return whole


def find_rules(lines: Sequence[Line], stated: Stated) -> list[Line]:
    """The lines that are drawn between or around the rows. Dashes alone may be cells."""
    strokes = [line for line in lines if _STROKES.fullmatch(line.text)]
    others = "\n".join(t for _, t in lines if not _STROKES.fullmatch(t)) if strokes else ""
    dashes_are_cells = "-" in stated.roles or re.search("-(?![0-9])", others)
    if any("|" in line.text for line in lines):
        rule = f"[+=]|[-{_DASHES}]{{2}}|:-|-:|___"
        # Markdown's rule, the second line of its table, may have single dashes.
        has_symbols = re.search(r"[^0-9\s|]|\| *\|", others) and not dashes_are_cells
        top = written(lines)[:2]  # The first line is gone if it held a setting.
        second = top if stated.suffix == ".md" else top[1:] if has_symbols else []
        return [s for s in strokes if re.search(rule, s.text) or (s in second and "-" in s.text)]
    is_spaced = re.search(r"\S +\S +\S", others) and re.search(r"[^0-9\s]", others)
    rule = f"==|[-{_DASHES}]{{3}}" if is_spaced and not dashes_are_cells else "=="
    return [line for line in strokes if re.search(rule, line.text) and "=" not in others]


def is_ruled(lines: Sequence[Line], rules: Sequence[Line], stated: Stated) -> bool:
    """Whether bars stand between the cells, and not just around the rows."""
    table = [line.text.split("|") for line in lines if "|" in line.text]
    if all(len(row) == 3 and not row[2].strip() for row in table):
        return bool(table) and [rule.text.count("|") for rule in rules] == [2]  # One column.
    long_fields = (field for row in table for field in row if len(field.strip()) > 2)
    return any(len(row) > 3 for row in table) or all(map(stated.is_cell, long_fields))


def ruled_rows(lines: Sequence[Line], rules: Sequence[Line], stated: Stated) -> list[Line]:
    """The rows of a table with bars. A line of labels above or below it may have none."""
    lines = _without_spacers(written(lines), rules)
    table = [line.text.split("|") for line in lines if "|" in line.text]
    left, right = (not any(row[side].strip() for row in table) for side in (0, -1))
    if crossed := [rule.text.strip() for rule in rules if re.search("[+|]", rule.text)]:
        left, right = left and crossed[0][0] in "+|", right and crossed[0][-1] in "+|"
    elif left != right and all(row[-1] or left for row in table):
        left = right = False
    elif right and not left and is_run([row[0].strip() for row in table if row[0].strip()]):
        pass  # Labels stand before the frame.
    elif right and (not left or any("" in row[1:-1] or (row[0] and row[-1]) for row in table)):
        cause = "there may be empty cells beyond the outer bars, or none"
        raise InputError(f"{cause}; draw a rule such as |---|---|", line=lines[0].number)
    rows = []
    for number, text in lines:
        fields = text.split("|")
        cells = fields[left : len(fields) - right] if len(fields) > 1 else text.split()
        rows.append(Line(number, stated.alphabet.row(cells)))
    # Markdown needs a heading over a table, which is left empty if there is none.
    has_heading = [rule.number for rule in rules] == [lines[0].number + 1]
    return rows[1:] if has_heading and rows[0].text.isspace() else rows


def _without_spacers(lines: Sequence[Line], rules: Sequence[Line]) -> Sequence[Line]:
    """Where every box of a table is equally many lines high, just one line of each row."""
    runs = groupby(sorted([*lines, *rules]), set(rules).__contains__)
    bands = [list(band) for is_rule, band in runs if not is_rule]
    filled = [[line for line in band if line.text.strip(" |")] for band in bands]
    if len(bands) < 2 or len(set(map(len, bands))) > 1 or max(map(len, filled)) > 1:
        return lines
    return [(rows or band)[0] for rows, band in zip(filled, bands, strict=True)]
