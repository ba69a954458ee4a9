"""Reading a printed figure: a plain grid with letters, which needs no header."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from minewire.core.board import Board
from minewire.core.errors import InputError, current_file
from minewire.core.rules.cells import COVERED, FLAG, Cells, Mask, is_clue
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import TILINGS, Tiling, get_tiling
from minewire.formats.figures.claims import (
    CellsLike,
    TableLike,
    parse_cells,
    parse_claims,
    parse_names,
    parse_table,
)
from minewire.formats.figures.cuts import find_cuts
from minewire.formats.figures.doubts import refuse_cells_in_comments, settle_letters
from minewire.formats.figures.figure import Claims, Figure, Letter
from minewire.formats.figures.margins import Line, without_margins
from minewire.formats.figures.marks import BLANK, Mark, has_negation, without_tex
from minewire.formats.figures.rows import Places, Rows, read_rows
from minewire.formats.limits import MAX_FIGURE_BYTES, MAX_FIGURE_CELLS
from minewire.formats.rules import AnyTiling, find_tiling, parse_tiling
from minewire.formats.text import Source, at_line, file_label, numbered_lines, read_text, reading

_SETTING = re.compile(
    r"(?:#|//|%)?\s*(tiling|kind|input|output|port|table)s?\s*(?:[:=\s]|$)(.*)", re.I
)
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|%).*|^\s*```.*")
_STATED_SEPARATOR = re.compile(r'"?sep=([,;|\t])"?[,;\t ]*', re.I)
_EMPTY_FIELDS = re.compile(r" *(?:[,;&|\t] *){2,}")
_RULE = re.compile(r"[-=+|:\s]*(?:--|==|\+)[-=+|:\s]*")
_PLAIN = str.maketrans(dict.fromkeys("│┃║", "|") | dict.fromkeys("─━═┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝", "="))

_USUAL = get_tiling("square")


def read_figure(
    path: Source,
    *,
    tiling: AnyTiling | None = None,
    inputs: str | Iterable[str] = (),
    outputs: str | Iterable[str] = (),
    table: TableLike | None = None,
    kind: str | None = None,
    ports: CellsLike = (),
) -> Figure:
    """The gadget that a file shows as a paper would print it; "-" is standard input.

    The file is a plain grid of numbers, `*` for a mine, and `?` or a letter for a covered cell,
    with a prime or a bar for its negation. The tiling is inferred unless it is given. `inputs`,
    `outputs`, `table` and `kind` are claims for `check_figure` to test, and replace the file's own.
    If the wires end in caps, `ports` gives a covered cell of each, as (row, column).
    """
    claims = parse_claims(inputs, outputs, table, kind, ports)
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


def figure_name(path: Source) -> str:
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
    merged = Claims._make(
        a or b for a, b in zip(claims or Claims(), _claims(settings), strict=True)
    )
    rows = read_rows(lines, settings["sep"][1] if "sep" in settings else None)
    numbers = rows.lines
    signals = {*merged.inputs, *merged.outputs, *(merged.table.names if merged.table else ())}
    marks, meanings = settle_letters(rows.marks, numbers, signals)
    assumed += meanings
    found, cells, letters = _likeliest(rows._replace(marks=marks), asked, numbers)
    if asked is None and found is not _USUAL:
        assumed.append(f"the tiling is {found.name}")
    drawn = _inside(cells != BLANK)
    cells[cells == BLANK] = 0
    if not (drawn & is_clue(cells) & (cells != 0)).any() and (cells == FLAG).any():
        cause = "the figure has no numbers; a picture without them needs a gadget file's header"
        raise InputError(cause, line=numbers[0])
    if not (cells == COVERED).any():
        raise InputError("the figure has no covered cell: no letter and no ?", line=numbers[0])
    ends, beyond, left_out, outside = find_cuts(found, cells, drawn)
    board = Board(found, cells, left_out=left_out)
    return Figure(
        name,
        board,
        drawn,
        letters,
        ends,
        beyond,
        outside,
        numbers,
        merged,
        tuple(assumed),
        current_file.get(),
    )


def _sift(text: str) -> tuple[list[Line], dict[str, Line], list[str]]:
    """The rows, the settings, and what was taken for no cell."""
    lines: list[Line] = []
    settings: dict[str, Line] = {}
    commented: list[Line] = []
    empty_rows: list[Line] = []
    in_table = False
    for number, line in numbered_lines(text):
        if separator := _STATED_SEPARATOR.fullmatch(line):
            settings["sep"] = number, separator[1]
            continue
        if re.search(r"[\\${─-╬]", line) and not _SETTING.fullmatch(line.strip()):
            line = without_tex(line.translate(_PLAIN))
        match = _SETTING.fullmatch(line.strip())
        # In a comment, only a colon tells a setting from a sentence.
        if match and (line.strip()[0].isalpha() or re.match(r"\W*\w+\s*[:=]", line)):
            key, value = match[1].lower(), _COMMENT.sub("", match[2]).strip(" \t:=")
            if key in settings and key not in ("input", "output", "port"):
                raise InputError(f"the {key} is stated twice", line=number)
            settings[key] = number, f"{settings.get(key, (0, ''))[1]} {value}".strip()
            in_table = key == "table" and not value
            continue
        if (comment := _COMMENT.search(line)) and comment[0].lstrip().startswith("#"):
            commented.append((number, line))
        if not (line := _COMMENT.sub("", line)).strip(" \t\xa0,;&|") or _RULE.fullmatch(line):
            empty_rows += [(number, line)] * bool(_EMPTY_FIELDS.fullmatch(line))
            in_table = in_table and bool(line.strip() or not settings["table"][1])
        elif in_table:
            first, rows = settings["table"]
            settings["table"] = first, rows + line + (";" if line.strip()[0].isdigit() else ":")
        elif line.strip():
            lines.append((number, line.rstrip()))
    lines, assumed = without_margins(lines)
    if not lines:
        raise InputError("there is no grid")
    refuse_cells_in_comments(commented, lines)
    # Between the rows of a table, one of empty fields is a row of zeros.
    lines += [row for row in empty_rows if lines[0][0] < row[0] < lines[-1][0]]
    return sorted(lines), settings, assumed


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
            elif key == "port":
                claims = claims._replace(ports=parse_cells(value))
            elif key == "kind":
                claims = claims._replace(kind=value)
    return claims


class _Reading(NamedTuple):
    tiling: Tiling
    cells: Cells
    letters: dict[Cell, Letter]


def _likeliest(rows: Rows, asked: Tiling | None, lines: Sequence[int]) -> _Reading:
    """The reading as typed, unless its numbers cannot be met and another's fit far better.

    Where the way of typing and the numbers each speak for another reading, the user is asked.
    """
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
    typed, best = readings[0], min(readings, key=_doubt)
    if best is typed:
        return typed
    # In a small figure the clues at the cuts make most of the doubt, so count the others too.
    wrong_as_typed, wrong_at_best = _impossible(typed), _impossible(best)
    fits_far_better = 2 * _doubt(best) + 4 < _doubt(typed) or 3 * wrong_at_best + 2 < wrong_as_typed
    if fits_far_better and wrong_as_typed:
        return best
    if not fits_far_better and (wrong_at_best or not wrong_as_typed):
        return typed
    if best.tiling is typed.tiling:
        cause = "the cells can be lined up in two ways; align them, or put . for each blank"
    else:
        cause = f"the cells are typed as on {typed.tiling.name}, but the numbers fit"
        cause += f" {best.tiling.name} better; say which with --tiling"
    raise InputError(cause, line=lines[0])


def _leans_otherwise(places: Places, tiling: Tiling) -> bool:
    """Whether the rows do not lean as the tiling's rows of sites do."""
    leans = {abs(below[0] - above[0]) for above, below in pairwise(filter(None, places))}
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
    least = min(row[0] for row in halves if row)
    if any((x - least) % 2 for row in halves for x in row):
        return
    width = (max(row[-1] for row in halves if row) - least) // 2 + 1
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
    return int(doubts[is_clue(cells)].sum())


def _impossible(reading: _Reading) -> int:
    """How many numbers cannot be met, though they are at no cut."""
    tiling, cells, _ = reading
    drawn = _inside(cells != BLANK)
    left_out = find_cuts(tiling, np.where(cells == BLANK, 0, cells), drawn).left_out
    unmet = tiling.rule.hopeless(cells, cells == FLAG, cells == COVERED)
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
