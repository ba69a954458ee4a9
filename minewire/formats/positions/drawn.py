"""Grids with nothing but blanks between the cells: packed as `01?`, or spaced as `0 1 ?`.

Such a grid is cut *by words* if its blanks only part the cells, and *by columns* if a blank may be
a cell itself. Its *pitch* is the number of columns of text that a cell takes.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from minewire.core.errors import InputError
from minewire.formats.positions.alphabet import BLANK
from minewire.formats.positions.grid import Grid, Line, Stated, written
from minewire.formats.positions.indentation import with_tiling

_IN_DOUBT = (
    "the blanks in these rows may be cells, or only part the cells;"
    " put commas between the cells, or space them evenly with a symbol for each"
)


def cut_drawn(lines: Sequence[Line], stated: Stated) -> Grid:
    """The grid in lines that may be blank, and may have a bar at either end."""
    rows = written(lines)
    is_framed = all(text.strip()[0] == text.strip()[-1] == "|" for _, text in rows)
    if is_framed:
        lines = rows = [Line(number, text.strip()[1:-1]) for number, text in rows]
    elif all(text.lstrip().startswith("|") for _, text in rows):
        lines = rows = [Line(number, text.replace("|", BLANK, 1)) for number, text in rows]
    if not written(rows):
        raise InputError("there is no grid")
    is_spaced = any(len(text.split(None, 1)) > 1 for _, text in rows)
    cells = [_spaced_row(text, stated) if is_spaced else text.strip() for _, text in rows]
    is_rectangle = len({len(text) for _, text in rows}) == 1
    has_blank_cells = BLANK in stated.roles or (is_framed and not is_spaced)
    if "" in cells or len(set(map(len, cells))) > 1:
        has_blank_cells |= "" in cells or is_rectangle or _has_holes(rows)
    elif _leaves_no_role(cells) or (is_spaced and _has_wide_cells(rows, cells)):
        has_blank_cells = BLANK in stated.roles and not is_spaced
    elif _has_holes(rows) and not is_rectangle and not has_blank_cells:
        raise InputError(_IN_DOUBT, line=rows[0].number)
    else:
        # Rows of equally many words show blank cells only by where the words stand.
        has_blank_cells |= is_rectangle and (_has_holes(rows) or len({r.margin for r in rows}) > 1)
    if has_blank_cells:
        return _by_columns(lines, stated, is_framed)
    if is_spaced and len(set(map(len, cells))) > 1 and {r.margin % 2 for r in rows} == {0, 1}:
        cause = "the rows are staggered and differ in length, but a board has equal rows"
        raise InputError(f"{cause}: a rectangle or a rhombus", line=rows[0].number)
    return _by_words(lines, cells, 2 if is_spaced else 1, stated)


def _spaced_row(text: str, stated: Stated) -> str:
    """A letter for each word; nothing if some word is a packed run of cells."""
    words = text.split()
    if sum(map(len, words)) > len(words):
        padding = "0" if len(words) > 2 and set(map(len, words)) == {2} else ""
        with_digits = [word.removeprefix(padding) for word in set(words) if re.search(r"\d", word)]
        if not all(map(stated.is_cell, with_digits)):
            return ""
    return stated.alphabet.row(words)


def _leaves_no_role(cells: list[str]) -> bool:
    """Whether zeros and covered cells have their own symbols, so that a blank is neither."""
    return any("0" in row for row in cells) and any(re.search("[?H._-]", row) for row in cells)


def _has_wide_cells(rows: Sequence[Line], cells: list[str]) -> bool:
    return any(len("".join(text.split())) > len(cells[0]) for _, text in rows)


def _has_holes(rows: Sequence[Line]) -> bool:
    """Whether some gap between two cells is wider than others, and wide enough for a cell."""
    if not any(3 * BLANK in text.strip() for _, text in rows):
        return False
    return len({gap for _, text in rows for gap in re.findall(" +", text.strip())}) > 1


def _by_words(lines: Sequence[Line], cells: list[str], pitch: int, stated: Stated) -> Grid:
    rows = written(lines)
    grid = Grid(cells, [row.number for row in rows])
    starts = [row.margin for row in rows]
    is_indented = min(starts) >= pitch or (pitch == 1 and len(set(starts)) > 1)
    is_padded = all(text.endswith(pitch * BLANK) for _, text in rows)
    grid = replace(grid, open_columns=[0] * is_indented + [grid.width] * is_padded)
    # Cells of several characters may be aligned on the right: then their ends are more regular.
    ends = [row.margin + len(row.text.split(None, 1)[0]) for row in rows] if pitch > 1 else starts
    moves = [{abs(below - above) for above, below in pairwise(at)} for at in (starts, ends)]
    is_right_aligned = moves[1] == {0} or len(moves[1]) < len(moves[0])
    grid = with_tiling(grid, ends if is_right_aligned else starts, stated.tiling)
    return _with_open_rows(grid, lines, shortest=grid.width)


def _by_columns(lines: Sequence[Line], stated: Stated, is_framed: bool) -> Grid:
    rows = lines if is_framed else written(lines)
    length = max(len(text) for _, text in rows)
    if len(rows) * length > 4 * sum(len(text) for _, text in rows) + 10_000:
        raise InputError("the rows differ far too much in length", line=rows[0].number)
    columns = [c for c in range(length) if any(text[c : c + 1].strip() for _, text in rows)]
    pitch = _pitch(rows, columns, BLANK in stated.roles)
    # Unless some row shows its trailing blanks, an editor may have stripped them all.
    is_intact = all(len(text) == length for _, text in rows)
    is_intact &= is_framed or any(text.endswith(BLANK) for _, text in rows)
    start = columns[0] % pitch if is_framed or BLANK in stated.roles else columns[0]
    end = length if is_intact else columns[-1] + 1
    open_columns = [0] * (start >= pitch)
    if is_framed and pitch == 1 and columns[0] > 0 and columns[-1] < length - 1:
        start, end, is_intact, open_columns = 1, end - 1, False, [0]  # The frame may stand off.
    width, texts = len(range(start, end, pitch)), dict(rows)
    for number, text in lines:
        # A stripped row of zeros is an empty line with nothing but clues beside it.
        is_inside = not is_intact and rows[0].number < number < rows[-1].number
        beside = texts.get(number - 1, "") + texts.get(number + 1, "")
        if len(text) == length or (is_inside and re.fullmatch("[1-9 ]*", beside)):
            texts.setdefault(number, text)
    cells = [texts[number][start:end:pitch].ljust(width) for number in sorted(texts)]
    grid = Grid(cells, sorted(texts), open_columns=open_columns + [width] * (not is_intact))
    if blank := [number for number in grid.lines if not texts[number].strip()]:
        grid = grid.assuming(f"the blank line {blank[0]} is a row")
    return grid if is_intact else _with_open_rows(grid, lines, shortest=0)


def _pitch(rows: Sequence[Line], columns: list[int], is_stated: bool) -> int:
    """The pitch, which must show in cells that stand side by side: two if packed, else three."""
    pitch = math.gcd(*(column - columns[0] for column in columns))
    side_by_side = rf"\S(?: {{{pitch - 1}}}\S){{2}}" if pitch > 1 else r"\S\S"
    if 0 < pitch <= 4 and any(re.search(side_by_side, text) for _, text in rows):
        return pitch
    if pitch == 2 and len(columns) > 4:
        return pitch
    # Rows whose cells all keep an even distance may be spaced, and perhaps staggered.
    has_odd_distance = pitch == 1 and any(re.search(r"\S(?:  )+\S", text) for _, text in rows)
    is_full = all(len(text.split()) == len(columns) for _, text in rows)
    if is_stated and (has_odd_distance or (is_full and pitch == 2) or not rows[0].text[1:]):
        return 1
    raise InputError(_IN_DOUBT, line=rows[0].number)


def _with_open_rows(grid: Grid, lines: Sequence[Line], shortest: int) -> Grid:
    """Note the blank lines that may be rows: those between rows, and others of some length."""
    numbers = set(grid.lines)
    blank = [line for line in lines if line.number not in numbers]
    between = [number for number, _ in blank if grid.lines[0] < number < grid.lines[-1]]
    if between:
        grid = grid.assuming(f"one grid goes on after the blank line {between[0]}")
    open_lines = between + [number for number, text in blank if len(text) >= shortest]
    return replace(grid, open_rows=sorted({bisect_left(grid.lines, n) for n in open_lines}))
