"""Reading a printed figure: a plain grid with letters, which needs no header."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from minewire.core.board import COVERED, FLAG, Board, Cells, Mask
from minewire.core.errors import InputError
from minewire.core.files import StrPath
from minewire.core.rules.tiling import TILINGS, Cell, Tiling, get_tiling
from minewire.formats.figures.claims import TableLike, parse_claims, parse_names, parse_table
from minewire.formats.figures.cuts import find_cuts
from minewire.formats.figures.figure import Claims, Figure, Letter
from minewire.formats.figures.margins import Line, without_margins
from minewire.formats.figures.marks import BLANK, Mark, has_negation, without_tex
from minewire.formats.figures.rows import Places, Rows, read_rows
from minewire.formats.limits import MAX_FIGURE_BYTES, MAX_FIGURE_CELLS
from minewire.formats.rules import AnyTiling, find_tiling, parse_tiling
from minewire.formats.text import at_line, file_label, numbered_lines, read_text, reading

_SETTING = re.compile(r"(?:#|//|%)?\s*(tiling|kind|input|output|table)s?\s*(?:[:=\s]|$)(.*)", re.I)
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|%).*|^\s*```.*")
_RULE = re.compile(r"[-=+|:\s]*(?:--|==|\+)[-=+|:\s]*")
_PLAIN = str.maketrans(dict.fromkeys("│┃║", "|") | dict.fromkeys("─━═┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝", "="))

_USUAL = get_tiling("square")


def read_figure(
    path: StrPath,
    *,
    tiling: AnyTiling | None = None,
    inputs: str | Iterable[str] = (),
    outputs: str | Iterable[str] = (),
    table: TableLike | None = None,
    kind: str | None = None,
) -> Figure:
    """The gadget that a file shows as a paper would print it; "-" is standard input.

    The file is a plain grid of numbers, `*` for a mine, and `?` or a letter for a covered cell,
    with a prime or a bar for its negation. The tiling is inferred unless it is given. `inputs`,
    `outputs`, `table` and `kind` are claims for `check_figure` to test, and replace the file's own.
    """
    claims = parse_claims(inputs, outputs, table, kind)
    with reading(path):
        return parse_figure(read_text(path, MAX_FIGURE_BYTES), figure_name(path), tiling, claims)


def is_figure(text: str) -> bool:
    """Whether a text is surely a figure and no position: a row holds a negated letter."""
    if len(text) > MAX_FIGURE_BYTES:
        return False
    try:
        rows = unicodedata.normalize("NFD", "\n".join(line for _, line in _sift(text)[0]))
    except InputError:
        return False
    return has_negation(rows)


def figure_name(path: StrPath) -> str:
    """What the figure in a file is called."""
    return Path(file_label(path).removesuffix(".gz")).stem


def parse_figure(
    text: str,
    name: str = "figure",
    tiling: AnyTiling | None = None,
    claims: Claims | None = None,
) -> Figure:
    """The figure in a text.

    >>> figure = parse_figure("1 1 1 1 1\\n1 x x' 1 x\\n1 1 1 1 1")
    >>> [end.cell for end in figure.ends], len(figure.board.left_out)
    ([(1, 4), (1, 1)], 5)
    """
    lines, settings, assumed = _sift(text)
    asked = None if tiling is None else find_tiling(tiling)
    if "tiling" in settings:
        with at_line(settings["tiling"][0]):
            stated = parse_tiling(settings["tiling"][1])
            if asked not in (None, stated):
                raise InputError(f"the file says that its tiling is {stated.name}")
            asked = stated
    rows, numbers = read_rows(lines), [number for number, _ in lines]
    found, cells, letters = _likeliest(rows, asked, numbers)
    if asked is None and found is not _USUAL:
        assumed.append(f"the tiling is {found.name}")
    drawn = _inside(cells != BLANK)
    cells[cells == BLANK] = 0
    if not (drawn & (cells < COVERED) & (cells > 0)).any() and (cells == FLAG).any():
        cause = "the figure has no numbers; a picture without them needs a gadget file's header"
        raise InputError(cause, line=numbers[0])
    if not (cells == COVERED).any():
        raise InputError("the figure has no covered cell: no letter and no ?", line=numbers[0])
    ends, beyond, left_out = find_cuts(found, cells, drawn)
    board = Board(found, cells, left_out=left_out)
    merged = Claims._make(
        a or b for a, b in zip(claims or Claims(), _claims(settings), strict=True)
    )
    return Figure(name, board, drawn, letters, ends, beyond, numbers, merged, tuple(assumed))


def _sift(text: str) -> tuple[list[Line], dict[str, Line], list[str]]:
    """The rows, the settings, and what was taken for no cell."""
    lines: list[Line] = []
    settings: dict[str, Line] = {}
    in_table = False
    for number, line in numbered_lines(text):
        if re.search(r"[\\${─-╬]", line) and not _SETTING.fullmatch(line.strip()):
            line = without_tex(line.translate(_PLAIN))
        match = _SETTING.fullmatch(line.strip())
        # In a comment, only a colon tells a setting from a sentence.
        if match and (line.strip()[0].isalpha() or re.match(r"\W*\w+\s*[:=]", line)):
            key, value = match[1].lower(), _COMMENT.sub("", match[2]).strip(" \t:=")
            if key in settings and key not in ("input", "output"):
                raise InputError(f"the {key} is stated twice", line=number)
            settings[key] = number, f"{settings.get(key, (0, ''))[1]} {value}".strip()
            in_table = key == "table" and not value
        elif not (line := _COMMENT.sub("", line)).strip(" \t\xa0,;&|") or _RULE.fullmatch(line):
            in_table = in_table and bool(line.strip() or not settings["table"][1])
        elif in_table:
            first, rows = settings["table"]
            settings["table"] = first, rows + line + (";" if line.strip()[0].isdigit() else ":")
        elif line.strip():
            lines.append((number, line.rstrip()))
    lines, assumed = without_margins(lines)
    if not lines:
        raise InputError("there is no grid")
    return lines, settings, assumed


def _claims(settings: dict[str, Line]) -> Claims:
    claims = Claims()
    for key, (number, value) in settings.items():
        with at_line(number):
            if key == "input":
                claims = claims._replace(inputs=parse_names(value))
            elif key == "output":
                claims = claims._replace(outputs=parse_names(value))
            elif key == "table":
                claims = claims._replace(table=parse_table(value))
            elif key == "kind":
                claims = claims._replace(kind=value)
    return claims


class _Reading(NamedTuple):
    tiling: Tiling
    cells: Cells
    letters: dict[Cell, Letter]


def _likeliest(rows: Rows, asked: Tiling | None, lines: Sequence[int]) -> _Reading:
    """The reading that the numbers, each taken alone, fit best; in doubt, the one as typed."""
    tilings = [asked] if asked else list(TILINGS.values())
    placings = [p for i, p in enumerate(rows.placings) if p not in rows.placings[:i]]
    readings = [
        min(found, key=_doubt)
        for is_literal in (True, False)
        for places in placings
        for tiling in sorted(tilings, key=partial(_leans_otherwise, places))
        if (found := list(_readings(rows.marks, places, tiling, is_literal)))
    ]
    if not readings:
        cause = "the cells do not stand in columns; align them, or put . for each blank"
        raise InputError(cause, line=lines[0])
    best = min(readings, key=_doubt)
    if best is readings[0] or 2 * _doubt(best) + 4 < _doubt(readings[0]):
        return best
    # In a small figure, the clues at the cuts make most of the doubt.
    return best if 3 * _impossible(best) + 2 < _impossible(readings[0]) else readings[0]


def _leans_otherwise(places: Places, tiling: Tiling) -> bool:
    """Whether the rows do not lean as the tiling's rows of sites do."""
    leans = {abs(below[0] - above[0]) for above, below in pairwise(places)}
    return leans != {tiling.shear(2) - tiling.shear(0)}


def _readings(
    marks: list[list[Mark]], places: Places, tiling: Tiling, is_literal: bool
) -> Iterator[_Reading]:
    """The cells on a tiling, whose rows are offset as they are typed or else, if flush, not."""
    (left, _), (right, _) = tiling.centre(0, 0), tiling.centre(0, 1)
    offsets = [round(2 * (tiling.centre(r, 0)[0] - left) / (right - left)) for r in (0, 1)]
    if not is_literal and not any(offsets):
        return
    halves = [[x - offsets[r % 2] * is_literal for x in row] for r, row in enumerate(places)]
    least = min(row[0] for row in halves)
    if any((x - least) % 2 for row in halves for x in row):
        return
    width = (max(row[-1] for row in halves) - least) // 2 + 1
    if width * len(marks) > MAX_FIGURE_CELLS:
        raise InputError(f"a figure has at most {MAX_FIGURE_CELLS:,} cells")
    # The first cell may be any of a site's, such as a triangle that points down.
    for first in range(tiling.parts):
        cells, letters = np.full((len(marks), first + width), BLANK, np.uint8), {}
        for r, (row, xs) in enumerate(zip(marks, halves, strict=True)):
            for (code, letter), x in zip(row, xs, strict=True):
                cell = r, first + (x - least) // 2
                cells[cell] = code
                if letter:
                    letters[cell] = letter
        yield _Reading(tiling, cells, letters)


def _doubt(reading: _Reading) -> int:
    """How badly the numbers fit: most if they cannot be met, less if they fix their cells."""
    tiling, cells, _ = reading
    flags, covered, drawn = (
        tiling.neighbour_sums(mask.astype(np.int16))
        for mask in (cells == FLAG, cells == COVERED, cells != BLANK)
    )
    missing, is_inner = cells - flags, drawn == tiling.degree
    fixes = (covered > 0) & ((missing == 0) | (missing == covered))
    doubts = 4 * (missing < 0) + (missing > covered) * (2 + 2 * is_inner) + fixes * (1 + is_inner)
    return int(doubts[cells < COVERED].sum())


def _impossible(reading: _Reading) -> int:
    """How many numbers cannot be met, though they are at no cut."""
    tiling, cells, _ = reading
    drawn = _inside(cells != BLANK)
    left_out = find_cuts(tiling, np.where(cells == BLANK, 0, cells), drawn).left_out
    flags, covered = (tiling.neighbour_sums((cells == c).astype(np.int16)) for c in (FLAG, COVERED))
    unmet = (cells < COVERED) & ((cells < flags) | (cells > flags + covered))
    return sum((r, c) not in left_out for r, c in np.argwhere(unmet).tolist())


def _inside(typed: Mask) -> Mask:
    """The typed cells, and the blanks that they enclose, which are zeros."""
    outside = np.pad(np.zeros_like(typed), 1, constant_values=True)
    while True:
        near = outside[:-2, 1:-1] | outside[2:, 1:-1] | outside[1:-1, :-2] | outside[1:-1, 2:]
        if np.array_equal(grown := near & ~typed, outside[1:-1, 1:-1]):
            inside: Mask = ~grown
            return inside
        outside[1:-1, 1:-1] = grown
