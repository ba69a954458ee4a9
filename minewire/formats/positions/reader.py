"""The position in a text: a board file, a printed figure, a link, or a grid.

Each character of a grid's file is a cell, a separator, a label, a setting or a comment, or the file
is refused. What the user states wins, and where two readings are left the reader asks. The steps:

1. `markup` takes off what chat programs add, and `alphabet` spells each symbol as one character.
2. `notes` sets aside the settings, the comments and the prose.
3. `body` takes off a header, and has `tables` or `drawn` cut the rest inside any `labels`.
4. `meaning` says what the `symbols` stand for.
"""

import re
from dataclasses import replace

from minewire.core.board import Board
from minewire.core.errors import InputError
from minewire.core.rules.cells import FLAG
from minewire.core.rules.tiling import HEX, HEX_ARRANGEMENTS, SQUARE, Tiling
from minewire.formats.boards import parse_board
from minewire.formats.figures.reader import is_figure, parse_figure
from minewire.formats.positions import links
from minewire.formats.positions.body import read_body
from minewire.formats.positions.grid import Line, Stated, written
from minewire.formats.positions.markup import plain_lines
from minewire.formats.positions.matrix import from_json
from minewire.formats.positions.meaning import choose
from minewire.formats.positions.notes import Notes
from minewire.formats.positions.symbols import given_roles
from minewire.formats.rules import parse_tiling, tiling_line
from minewire.formats.text import at_line

_JSON_OBJECT = re.compile(r"""\s*\{\s*(?:(["'])\w*\1\s*:|"[^"]{3}|\}|\Z)""")


def parse_position(text: str, stated: Stated) -> tuple[Board, list[str]]:
    """The position in a text, and what was assumed in reading it."""
    is_json = bool(_JSON_OBJECT.match(text))
    is_plain = not is_json and not any(stated.listed.values())
    if stated.figure or (stated.figure is None and is_plain and is_figure(text)):
        return _parse_figure(text, stated.tiling)
    links.refuse_by_start(text)
    notes = Notes()
    if is_json:
        if (matrix := from_json(text, notes)) is None:
            board = parse_board(text)
            _agreed(stated.tiling, board.tiling)
            return board, []
        text = matrix

    lines = [line for line in plain_lines(text, stated.alphabet) if not notes.is_setting(line)]
    stated = replace(stated, roles=given_roles(stated.listed, text, stated.alphabet))
    if setting := notes.settings.get("sep"):
        stated = replace(stated, separator=setting.text)
    if setting := notes.settings.get("tiling"):
        with at_line(setting.number):
            stated = replace(stated, tiling=_agreed(stated.tiling, parse_tiling(setting.text)))
    lines = notes.without_comments(lines, stated)
    board = _parse_link(written(lines), notes, stated) or _parse_grid(lines, notes, stated)
    if (left := notes.number("mines left")) is not None:
        total = left + int((board.cells == FLAG).sum())
        notes.state("mines", notes.settings["mines left"]._replace(text=str(total)))
    notes.check(rows=board.shape[0], columns=board.shape[1], mines=board.mines)
    if board.mines is None:
        board = replace(board, mines=notes.number("mines"))
    if board.mines is None and stated.mines is None:
        notes.refuse_hint("mines")
    return board, notes.assumed


def _parse_figure(text: str, tiling: Tiling | None) -> tuple[Board, list[str]]:
    figure = parse_figure(text, tiling=tiling)
    cells = " ".join(f"[{row},{column}]" for row, column in sorted(figure.board.left_out))
    cut = f"wires go on past the edge, so these cells are left out: {cells}"
    return figure.board, ["letters are covered cells", *figure.assumed, *[cut] * bool(cells)]


def _parse_link(lines: list[Line], notes: Notes, stated: Stated) -> Board | None:
    """The position in a game ID or a link, if a text of a few lines has one."""
    for line in lines if len(lines) < 6 else ():
        if linked := links.read_link(line.text, line.number):
            board, kind = linked
            _agreed(stated.tiling, board.tiling)
            notes.assumed.append(kind)
            notes.skip_prose([other for other in lines if other != line])
            return board
    if len(lines) == 1:
        links.refuse_code(lines[0].text, lines[0].number, "".join(stated.roles))
    return None


def _parse_grid(lines: list[Line], notes: Notes, stated: Stated) -> Board:
    grid = read_body(notes.without_prose(lines, stated), notes, stated)
    total = notes.number("mines") if stated.mines is None else stated.mines
    reading, assumed = choose(grid, stated, total)
    notes.assumed += assumed
    if stated.tiling is None and reading.tiling is SQUARE:
        notes.refuse_hint("tiling")
    return Board(reading.tiling, reading.cells)


def _agreed(asked: Tiling | None, stated: Tiling) -> Tiling:
    if asked not in (None, stated) and not (asked is HEX and stated in HEX_ARRANGEMENTS.values()):
        raise InputError(f"the file says that its tiling is {tiling_line(stated)}")
    return stated
