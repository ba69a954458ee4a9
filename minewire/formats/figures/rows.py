"""Where the cells of a figure's rows stand. Papers leave zeros blank, so columns matter."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from minewire.core.errors import InputError
from minewire.formats.figures.marks import PACKED, Mark, read_mark
from minewire.formats.text import check_name, excerpt

_RULES = "&|\t,;"
_WORD = re.compile(r"\S+")


class Typed(NamedTuple):
    """A cell, with the columns of the text at which it starts and ends."""

    mark: Mark
    start: int
    end: int


#: For each row, how far right each of its cells stands, in half cells.
Places = list[list[int]]


class Rows(NamedTuple):
    """A figure's cells, and the ways in which they may be meant to lie, the likeliest first."""

    marks: list[list[Mark]]
    placings: list[Places]
    #: For each row, its line in the file.
    lines: list[int]


def read_rows(lines: Sequence[tuple[int, str]], separator: str | None = None) -> Rows:
    """The cells in some numbered lines, between the `separator` if one is stated."""
    words = [word for _, text in lines for word in text.split()]
    is_packed = 2 * sum(len(word) for word in words if not read_mark(word)) > sum(map(len, words))
    usual = (r for r in _RULES if 2 * sum(r in t.strip() for _, t in lines) > len(lines))
    rule = separator or next(usual, None)
    if rule and (separator or all(len(f.split()) < 2 for _, t in lines for f in t.split(rule))):
        rows = [_ruled(number, text, rule) for number, text in lines]
        placings = list(_by_rules(rows, [len(t) - len(t.lstrip(" ")) for _, t in lines]))
    else:
        # Only in a table is a line without a cell a row.
        lines = [(number, text) for number, text in lines if text.strip(f" {_RULES}")]
        if is_packed and not rule:
            rows = [_packed(number, text) for number, text in lines]
            placings = [*_by_count(rows), [[2 * cell.start for cell in row] for row in rows]]
        else:
            rows = [_spaced(number, text) for number, text in lines]
            placings = [*_by_count(rows), *_by_column(rows)]
    numbers = [number for number, _ in lines]
    if rule is None:
        _refuse_a_slip(rows, numbers)
    return Rows([[cell.mark for cell in row] for row in rows], placings, numbers)


def _mark(word: str, line: int) -> Mark:
    if (mark := read_mark(word)) is None:
        check_name(word, line)
        cause = "is no cell of a figure: a number up to 12, *, ?, a letter such as x or x', or ."
        raise InputError(f"{excerpt(word)} {cause}", line=line)
    return mark


def _ruled(line: int, text: str, rule: str) -> list[Typed]:
    try:
        (fields,) = csv.reader([text], delimiter=rule, skipinitialspace=True)
    except csv.Error as error:
        raise InputError(f"this is no row of a table: {error}", line=line) from None
    words = (field.strip() for field in fields)
    return [Typed(_mark(word, line), i, i + 1) for i, word in enumerate(words) if word]


def _packed(line: int, text: str) -> list[Typed]:
    words = re.findall(rf"{PACKED.pattern}|\s", text)
    return [Typed(_mark(word, line), i, i + 1) for i, word in enumerate(words) if word.strip()]


def _spaced(line: int, text: str) -> list[Typed]:
    text = text.expandtabs().replace("|", " ")
    columns = [0, *accumulate(0 if unicodedata.combining(c) else 1 for c in text)]
    return [
        Typed(_mark(word[0], line), columns[word.start()], columns[word.end()])
        for word in _WORD.finditer(text)
    ]


def _by_rules(rows: Sequence[Sequence[Typed]], indents: Sequence[int]) -> Iterator[Places]:
    # A spreadsheet shows hexagons by using every second field, as on a chessboard.
    if len({(r + cell.start) % 2 for r, row in enumerate(rows) for cell in row}) == 1:
        yield [[cell.start for cell in row] for row in rows]
    for shifts in _shifts(indents):
        yield [[2 * c.start + s for c in row] for row, s in zip(rows, shifts, strict=True)]


def _by_count(rows: Sequence[Sequence[Typed]]) -> Iterator[Places]:
    """Rows of equal length, cell after cell."""
    if len(set(map(len, rows))) == 1:
        pitch = min((b.start - a.start for a, b in pairwise(rows[0])), default=2)
        for shifts in _shifts([row[0].start for row in rows], pitch):
            yield [list(range(shift, shift + 2 * len(rows[0]), 2)) for shift in shifts]


def _shifts(indents: Sequence[int], pitch: int = 2) -> Iterator[list[int]]:
    """What the indents of rows may mean, in half cells: a stagger, a lean, or nothing."""
    moves = [(b > a) - (b < a) for a, b in pairwise(indents)]
    if moves and all(moves):
        if all(a != b for a, b in pairwise(moves)):
            yield [0, *accumulate(moves)]
        elif len(set(moves)) == 1:
            for halves in (1, 2) if abs(indents[1] - indents[0]) < pitch else (2, 1):
                yield [halves * moves[0] * r for r in range(len(indents))]
            return
    yield [0] * len(indents)


def _by_column(rows: Sequence[Sequence[Typed]]) -> Iterator[Places]:
    """Cells that stand under each other; failing that, cells with one space between them."""
    anchors: list[Callable[[Typed], int]] = [
        lambda cell: cell.start,
        lambda cell: cell.end,
        lambda cell: cell.start if cell.mark.letter else cell.end - 1,
    ]
    for anchor in anchors:
        columns = [[anchor(cell) for cell in row] for row in rows]
        gaps = {b - a for row in columns for a, b in pairwise(row)} or {2}
        pitch, used = min(gaps), sorted({column for row in columns for column in row})
        if not any(gap % pitch for gap in gaps):
            whole = ([divmod(column - used[0], pitch) for column in row] for row in columns)
            yield [[2 * cells + (rest > 0) for cells, rest in row] for row in whole]
        elif all(b - a > 1 for a, b in pairwise(used)):
            yield [[2 * used.index(column) for column in row] for row in columns]
    steps = ([(b.start - a.end + 1) // 2 * 2 for a, b in pairwise(row)] for row in rows)
    yield [list(accumulate(s, initial=row[0].start)) for row, s in zip(rows, steps, strict=True)]


def _refuse_a_slip(rows: Sequence[Sequence[Typed]], lines: Sequence[int]) -> None:
    """Refuse a full grid but for one row, in which a cell was more likely dropped or doubled."""
    (usual, often), *_ = Counter(map(len, rows)).most_common()
    if often == len(rows) - 1 >= 2:
        odd = next(r for r, row in enumerate(rows) if len(row) != usual)
        cause = f"this row has {len(rows[odd])} cells, but the others have {usual}"
        is_flush = sum(row[0].start == rows[odd][0].start for row in rows) > 1
        if is_flush and abs(len(rows[odd]) - usual) == 1:
            raise InputError(f"{cause}; if so it is meant, put . for a blank", line=lines[odd])
