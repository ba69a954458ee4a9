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
from minewire.core.rules.tiling import HEX, HEX_ARRANGEMENTS, SQUARE, Tiling, with_rules
from minewire.formats.boards import parse_board
from minewire.formats.figures.reader import is_figure, parse_figure
from minewire.formats.jsontext import parse_json_object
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
        if stated.rules:
            raise InputError("a printed figure is read under the ordinary rules, without --rule")
        return _parse_figure(text, stated.tiling)
    links.refuse_by_start(text)
    notes = Notes()
    if is_json:
        if (matrix := from_json(text, notes)) is None:
            return as_stated(parse_board(text), stated), []
        text = matrix

    lines = [line for line in plain_lines(text, stated.alphabet) if not notes.is_setting(line)]
    stated = replace(stated, roles=given_roles(stated.listed, text, stated.alphabet))
    if setting := notes.settings.get("sep"):
        stated = replace(stated, separator=setting.text)
    if setting := notes.settings.get("tiling"):
        with at_line(setting.number):
            stated = _agreed(stated, parse_tiling(setting.text))
    if setting := notes.settings.get("rule"):
        with at_line(setting.number):
            is_object = setting.text.startswith("{")
            named = (
                [parse_json_object(setting.text)] if is_object else re.findall(r"\w+", setting.text)
            )
            stated = _agreed(stated, with_rules(stated.tiling or SQUARE, named), names_cells=False)
    stated = replace(stated, has_numberless="safe" in notes.settings)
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
            board = as_stated(board, stated)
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
    if stated.tiling is None and reading.tiling.base is SQUARE:
        notes.refuse_hint("tiling")
    if not stated.rules:
        notes.refuse_hint("rule")
    return Board(reading.tiling, reading.cells)


def as_stated(board: Board, stated: Stated) -> Board:
    """The board under the rules that the user states, unless its file states others."""
    return replace(board, tiling=_agreed(stated, board.tiling).game)


def _agreed(asked: Stated, found: Tiling, names_cells: bool = True) -> Stated:
    """What the options say, together with the game that a file states."""
    is_arranged = asked.tiling is HEX and found.base in HEX_ARRANGEMENTS.values()
    other_rules = asked.rules and found.rules and found is not with_rules(found.base, asked.rules)
    if (asked.tiling not in (None, found.base) and not is_arranged) or other_rules:
        raise InputError(f"the file says that its tiling is {tiling_line(found)}")
    tiling = found.base if names_cells else asked.tiling
    return replace(asked, tiling=tiling, rules=found.rules or asked.rules)
