"""Row and column labels: runs of numbers or letters along the sides of a grid."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from string import ascii_lowercase, digits
from typing import NamedTuple

from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED
from minewire.formats.positions.alphabet import BLANK, plain_token
from minewire.formats.positions.grid import Grid, Line, Stated, written
from minewire.formats.positions.meaning import readings
from minewire.formats.positions.symbols import CLUES

_LABEL = r"((?:(?i:row)[ _]?|[A-Za-z])?[0-9]{1,5}|[A-Za-z]{1,2}|[^\x00-\x7f])"
_FIRST_WORD = re.compile(rf"\s*\(?{_LABEL}(?:[:)>]|\.?(?=[\s|]|$))")
_LAST_WORD = re.compile(rf"(?:\s|(?<=\|)){_LABEL}\s*$")
_FIRST_LETTER, _LAST_LETTER = re.compile("(.)"), re.compile("(.)$")
_ALPHABETS = (
    " ".join(first + second for first in ["", *ascii_lowercase] for second in ascii_lowercase),
    " ".join(ascii_lowercase.replace("i", "")),
    " ".join("αβγδεζηθικλμνξοπρστυφχψω"),
    " ".join("абвгдежзиклмнопрстуфхцчшщ"),
)
_BASE_36 = digits + ascii_lowercase
#: No game on squares shows a run of this many clues along its edge.
_EVIDENT_RUN = 4
_LONGEST_HEAD = 200_000

Cut = Callable[[Sequence[Line], Stated], Grid]


class _Labelling(NamedTuple):
    """One way to take labels off."""

    rest: Sequence[Line]
    rows: Sequence[str] = ()
    #: Whether a colon or the like marks the labels of the rows.
    is_marked: bool = False
    #: The tokens of the line that labels the columns, with a blank for an empty corner.
    head: Sequence[str] = ()


def cut_inside_labels(lines: Sequence[Line], cut: Cut, stated: Stated, is_table: bool) -> Grid:
    """The grid that `cut` finds inside the labels, if there are any."""
    ways = _labellings(lines if is_table else written(lines), stated, is_table)
    has_run = False
    for rest, rows, is_marked, head in ways if stated.labels is not False else ():
        has_corner = bool(head and rows and head[0] in (BLANK, "#"))
        try:
            inner = cut(rest, stated)
            columns = _column_labels(head, inner.width, has_rows=bool(rows))
        except InputError as error:
            if len(rows) > 2 and (is_run(head[1:]) if has_corner else _are_words(rows)):
                raise InputError(error.cause, line=error.line or written(lines)[0].number) from None
            continue
        is_marked |= has_corner and not inner.has_blanks
        is_evident = stated.labels or is_marked or _are_words([*rows, *columns])
        longest = max(len(rows), len(columns))
        if is_evident or _cannot_be_clues(longest, inner, lines, cut, stated):
            if bare := [n for n, _ in rest if rows and n not in inner.lines]:
                cause = "this row has a label, but no cells; write a symbol for each cell"
                raise InputError(cause, line=bare[0])
            sides = {"columns": columns, "rows": rows}
            runs = [f"{run[0]} to {run[-1]} label the {side}" for side, run in sides.items() if run]
            told = f"{' and '.join(runs)}, though answers count from (0,0) at the top left"
            return replace(inner, open_columns=() if head else inner.open_columns).assuming(told)
        has_run |= longest > 2
    if stated.labels:
        raise InputError("found no labels that count the rows or columns, such as 1 2 3 or A B C")
    grid = cut(lines, stated)
    return grid.assuming("the run along the edge is clues, not labels") if has_run else grid


def _are_words(labels: Sequence[str]) -> bool:
    return not set(labels) <= set(CLUES)


def _cannot_be_clues(
    run: int, inner: Grid, lines: Sequence[Line], cut: Cut, stated: Stated
) -> bool:
    """Whether bare digits that count are labels; `InputError` asks if they may as well be clues."""
    as_labels = readings(inner, stated)
    try:
        as_clues = readings(cut(lines, stated), stated)
    except InputError:
        return run > 2 and bool(as_labels)
    clues_fit = any(reading.fits for reading in as_clues)
    if not as_clues or (run >= _EVIDENT_RUN and not clues_fit):
        return bool(as_labels)
    is_game = any(r.fits and r.has(COVERED) and r.cells.size > 2 for r in as_labels)
    if is_game and (run >= _EVIDENT_RUN or not clues_fit):
        cause = "the run along the edge may be labels or cells; give --labels or --no-labels"
        raise InputError(cause, line=lines[0].number)
    return False


def _labellings(lines: Sequence[Line], stated: Stated, is_table: bool) -> Iterator[_Labelling]:
    """The ways to take labels off, those that take the most first."""
    unheaded = list(_row_labels(lines, stated, is_table, anywhere=False))
    top = "\n".join(re.sub("[ |]", "", text) for _, text in lines[:2])
    if len(lines) > 2 and not is_table and re.fullmatch("0*1[1-9]*\n.*8901.*", top):
        lines = lines[1:]  # That was a line of tens over one of units.
    heads = [(lines[0], lines[1:]), (lines[-1], lines[:-1])] if len(lines) > 1 else []
    if len(lines) > 2 and lines[0].text.split() == lines[-1].text.split():
        heads.insert(0, (lines[0], lines[1:-1]))
    for (number, text), rest in heads:
        if len(text) > _LONGEST_HEAD or any(way.is_marked for way in unheaded):
            continue
        text = text.replace("|", BLANK)
        is_indented = Line(number, text).margin > max(line.margin for line in rest)
        for fields in [text.strip()] if is_table else [text.split(), "".join(text.split())]:
            head = [BLANK] * is_indented + [stated.alphabet.token(plain_token(f)) for f in fields]
            if head and head[0] == head[-1] and not head[0].isdigit():
                head.pop()  # The corner is repeated at the other end.
            if any(is_run(head[corner:], step, True) for corner in range(3) for step in (1, 5, 10)):
                for way in _row_labels(rest, stated, is_table, anywhere=is_indented):
                    yield way._replace(head=head)
                yield _Labelling(rest, head=head[is_indented and not is_table :])
    yield from unheaded


def _column_labels(head: Sequence[str], width: int, has_rows: bool) -> Sequence[str]:
    """The labels for `width` columns, or for every fifth or tenth. A corner may hold two words."""
    is_empty = has_rows and BLANK in head[:1]
    for step in (1, 5, 10):
        corner = len(head) - len(range(0, width, step))
        if 0 <= corner <= 2 * has_rows - is_empty and is_run(head[corner:], step, is_empty):
            return head[corner:]
    if head:
        raise InputError(f"this line labels the columns, but the rows have {width} cells")
    return ()


def _row_labels(
    lines: Sequence[Line], stated: Stated, is_table: bool, anywhere: bool
) -> Iterator[_Labelling]:
    """The ways to take labels from the start of the rows, from their end, or from both."""

    def run_of(matches: list[re.Match[str]]) -> list[str]:
        labels = [stated.alphabet.token(match[1]) for match in matches]
        return labels if len(labels) == len(lines) and is_run(labels, 1, anywhere) else []

    last = _LAST_LETTER if is_table else _LAST_WORD
    ends = [match for _, text in lines if (match := last.search(text, len(text) - 12))]
    shortened = lines
    if right := run_of(ends):
        shortened = [Line(n, t[: end.start()]) for (n, t), end in zip(lines, ends, strict=True)]
    for first in [_FIRST_LETTER] if is_table else [_FIRST_WORD, _FIRST_LETTER]:
        if left := run_of(starts := [match for _, text in lines if (match := first.match(text))]):
            is_marked = all(start[0][-1] in ":)>" for start in starts)
            for rest in [shortened, lines] if left == right and len(left) > 2 else [lines]:
                yield _Labelling(_after(rest, starts), left, is_marked)
    if right:
        yield _Labelling(shortened, right)


def _after(lines: Sequence[Line], labels: list[re.Match[str]]) -> list[Line]:
    """The rows after their labels and the blank that sets those off, indented as they were."""
    rows = [(line, label.end()) for line, label in zip(lines, labels, strict=True)]
    gap = labels[0].re is _FIRST_WORD and not any(n.text[end : end + 1].strip() for n, end in rows)
    edge = max(end for _, end in rows) + gap
    if not any(line.text[end:edge].strip() for line, end in rows):
        return [Line(number, text[edge:]) for number, text in lines]
    # The labels are not padded to one width, or are indented with their rows.
    return [Line(n.number, BLANK * n.margin + n.text[end + gap :]) for n, end in rows]


def is_run(labels: Sequence[str], step: int = 1, anywhere: bool = False) -> bool:
    """Whether labels count up or down: 0 1 2, 1 2 3, r1 r2 r3, A B C, or 8 9 0 1 and 8 9 A B.

    With `anywhere` they may be those of any part of a board: 3 4 5, or D E F.

    >>> [is_run(text.split()) for text in ("3 2 1", "c0 c1", "A B C", "2 3 4", "1 1")]
    [True, True, True, False, False]
    """
    if len(labels) < 2 or (len(labels) > 20 and len(set(labels[:10])) < 10):
        return False
    prefix = labels[0].rstrip(digits) if re.fullmatch("[A-Za-z_ ]+[0-9]+", labels[0]) else ""
    words = [re.sub("^00?(?=[0-9])", "", label.removeprefix(prefix).lower()) for label in labels]
    for run in (words, words[::-1]):
        places = [f" {alphabet} ".find(f" {' '.join(run)} ") for alphabet in _ALPHABETS]
        if step == 1 and (0 in places or (anywhere and max(places) > 0)):
            return True
        start = int(run[0]) if re.fullmatch("[0-9]{1,9}", run[0]) else 0
        numbers = range(start, start + step * len(run), step)
        # A part of a larger board starts anywhere, but then its labels are too large for clues.
        may_start = start < 2 or (step == 1 and (anywhere or str(numbers[-1]) not in CLUES))
        if may_start and all(
            word == str(n) or (step == 1 and start < 2 and word in (str(n % 10), _BASE_36[n % 36]))
            for word, n in zip(run, numbers, strict=True)
        ):
            return True
    return False
