"""Positions as people write them: board files, game IDs, `.mine` files, matrices and text grids.

A text goes from tokens (`tokens`, `sheet`, `matrix`) to grids (`grid`, `labels`, `cut`) to
meanings (`symbols`, `choice`). A stage that is in doubt hands on every way to read it.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from minewire.core.board import COVERED, FLAG, Board
from minewire.core.errors import InputError
from minewire.core.rules.tiling import HEX, HEX_ARRANGEMENTS, Tiling
from minewire.formats.boards import parse_board
from minewire.formats.figures.reader import is_figure, parse_figure
from minewire.formats.positions import links, symbols
from minewire.formats.positions.choice import Chooser, Reading, challenge
from minewire.formats.positions.cut import Cutter, Grid, Odds, without_spacers
from minewire.formats.positions.grid import Finder, heads_a_matrix
from minewire.formats.positions.matrix import from_json, matrix_rows
from minewire.formats.positions.sheet import Sheet, sift, skip_prose
from minewire.formats.positions.symbols import ROLES
from minewire.formats.positions.tokens import (
    BLANK,
    Alphabet,
    lift_spoilers,
    plain_lines,
    unwrap_cells,
)
from minewire.formats.rules import parse_tiling, tiling_line
from minewire.formats.text import excerpt

#: As the symbol of the covered cell, this leaves spoilers unopened.
_SPOILER = "||"


@dataclass(frozen=True)
class Options:
    """What the user states about a position; see `read_position`."""

    tiling: Tiling | None
    mines: int | None
    #: For each role, its symbols.
    listed: Mapping[int, str]
    comment: str | None
    header: bool | None
    labels: bool | None
    figure: bool | None


def parse_position(text: str, options: Options) -> tuple[Board, list[str]]:
    """The position in a text, and what was assumed in reading it."""
    is_plain = not any(options.listed.values())
    if options.figure or (options.figure is None and is_plain and is_figure(text)):
        return _parse_figure(text, options.tiling)
    return _parse(text, options)


def _parse_figure(text: str, tiling: Tiling | None) -> tuple[Board, list[str]]:
    figure = parse_figure(text, tiling=tiling)
    cells = " ".join(f"[{row},{column}]" for row, column in sorted(figure.board.left_out))
    cut = f"wires go on past the edge, so these cells are left out: {cells}"
    return figure.board, ["letters are covered cells", *figure.assumed, *[cut] * bool(cells)]


def _parse(text: str, options: Options) -> tuple[Board, list[str]]:
    links.refuse_by_start(text)
    outer = Sheet()
    if re.match(r"""\s*\{\s*(?:(["'])\w*\1\s*:|"[^"]{3}|\}|\Z)""", text):
        if (found := from_json(text)) is None:
            board = parse_board(text)
            _agreed(options.tiling, board.tiling)
            return board, []
        text, outer = found

    given = "".join(options.listed.values())
    letters = "abc" if options.tiling is None or options.tiling.degree > 9 else ""

    def is_symbol(symbol: str) -> bool:
        return symbol in given or symbol in set(letters) or bool(symbols.customary(symbol))

    alphabet = Alphabet()
    comment = options.comment and alphabet.spell(options.comment)
    sheet = sift(plain_lines(text, alphabet), is_symbol, comment)
    sheet.settings |= outer.settings
    sheet.assumed += outer.assumed
    sheet.comment_marks -= {mark for mark in ("#", "//") if mark[0] in given}
    options = replace(options, tiling=_tiling(sheet, options.tiling))
    for number, line in sheet.lines[:5] if len(sheet.lines) < 6 else ():
        if linked := links.read_link(line, number):
            _agreed(options.tiling, linked[0].tiling, number)
            skipped = [f"line {n} plays no part" for n, _ in sheet.lines if n != number]
            return replace(linked[0], mines=_total(sheet, linked[0])), [linked[1], *skipped]
    if len(sheet.lines) == 1:
        links.refuse_code(sheet.lines[0].text, sheet.lines[0].number, given)
    if (rows := matrix_rows(sheet.lines, alphabet)) is None:
        skip_prose(sheet, is_symbol)
        rows = matrix_rows(sheet.lines, alphabet)
    if rows is not None:
        sheet.lines, sheet.blank_lines = rows, []
        options = replace(options, header=False)
    elif heads_a_matrix(sheet.lines) and (rows := matrix_rows(sheet.lines[1:], alphabet)):
        sheet.lines, sheet.blank_lines = [sheet.lines[0], *rows], []
        options = replace(options, header=True)
    return _parse_rows(sheet, alphabet, options)


def _parse_rows(sheet: Sheet, alphabet: Alphabet, options: Options) -> tuple[Board, list[str]]:
    cover = alphabet.letter(_SPOILER) if options.listed[COVERED] == _SPOILER else ""
    lifted = lift_spoilers(sheet.lines, alphabet, cover)
    is_open = lifted is not None and not cover
    if is_open:
        sheet.assumed.append(f"the spoilers are lifted (--covered '{_SPOILER}' leaves them on)")
    packed = any(BLANK in text for text in options.listed.values())
    cutter = Cutter(alphabet, packed, sheet.blank_lines)
    finder = Finder(cutter, options.header, options.labels, sheet.comment_marks)
    grids = finder.grids(without_spacers(unwrap_cells(lifted or sheet.lines, alphabet)))

    chosen = Chooser(alphabet, options.tiling, options.listed, is_open).choose(grids)
    grid = chosen.grid
    board = Board(chosen.tiling, chosen.cells, grid.mines)
    if grid.may_be_size and board.shape == (grid.mines, grid.mines) and options.mines is None:
        size = f"{grid.mines}x{grid.mines}"
        cause = f"{grid.mines} may be the mine total or the size; give --mines, or write {size}"
        raise InputError(cause, line=sheet.lines[0].number)
    board = replace(board, mines=_total(sheet, board))
    challenge(chosen, board.mines if options.mines is None else options.mines)
    return board, [*sheet.assumed, *_explain(chosen, grids, sheet)]


def _explain(chosen: Reading, grids: list[Grid], sheet: Sheet) -> list[str]:
    """What was assumed, including what else the text might have been."""
    grid = chosen.grid
    told = [f"{symbols.name(token)} is {ROLES[role]}" for token, role in chosen.inferred.items()]
    others = [other for other in grids if other.odds < Odds.REMOTE]
    if any(other.has_header != grid.has_header for other in others) and not grid.may_be_size:
        told.append(f"the first line is {'the size' if grid.has_header else 'a row'}")
    if not grid.has_labels and any(other.has_labels for other in others):
        told.append("the run of numbers along the edge is clues, not labels")
    rows = set(grid.lines)
    gaps = [n for n, _ in sheet.blank_lines if grid.lines[0] < n < grid.lines[-1] and n not in rows]
    if gaps:
        told.append(f"one grid goes on after the blank line {gaps[0]}")
    if blank_rows := [number for number, _ in sheet.blank_lines if number in rows]:
        told.append(f"the blank line {blank_rows[0]} is a row")
    drawn = [line.text for line in sheet.lines if line.number in rows]
    if len(lengths := set(map(len, drawn))) == 1 and (
        all(text.endswith(2 * BLANK) and "|" not in text for text in drawn)
        or any(len(text) in lengths and n not in rows for n, text in sheet.blank_lines)
    ):
        told.append("the blanks around the grid are no cells (if they are, write a symbol there)")
    return [*grid.assumed, *told]


def _agreed(asked: Tiling | None, stated: Tiling, line: int | None = None) -> Tiling:
    if asked not in (None, stated) and not (asked is HEX and stated in HEX_ARRANGEMENTS.values()):
        raise InputError(f"the file says that its tiling is {tiling_line(stated)}", line=line)
    return stated


def _tiling(sheet: Sheet, asked: Tiling | None) -> Tiling | None:
    if (stated := sheet.settings.get("tiling")) is None:
        return asked
    try:
        return _agreed(asked, parse_tiling(stated.text))
    except InputError as error:
        raise InputError(error.cause, line=stated.number) from None


def _total(sheet: Sheet, board: Board) -> int | None:
    """The mine total that the file states, once its stated sizes are found right."""
    actual = {"rows": board.shape[0], "columns": board.shape[1], "mines": board.mines}
    for key, (line, text) in sheet.settings.items():
        if key == "tiling":
            continue
        if not (text.isascii() and text.isdigit() and len(text) < 12):
            raise InputError(f"{key} is {excerpt(text)}, not a whole number", line=line)
        value = int(text)
        if key == "mines left":
            key, value = "mines", value + int(np.count_nonzero(board.cells == FLAG))
        if actual[key] not in (None, value):
            raise InputError(
                f"this line says {value} {key}, but there are {actual[key]}", line=line
            )
        actual[key] = value
    return actual["mines"]
