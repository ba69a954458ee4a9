"""Positions that are arrays or nested lists in a program."""

from typing import Any, TypeAlias

import numpy as np

from minewire.core.board import Board
from minewire.core.errors import InputError, warn
from minewire.core.rules.cells import COVERED, FLAG, SYMBOLS
from minewire.core.rules.tiling import SQUARE
from minewire.formats.figures.figure import Figure
from minewire.formats.rules import AnyRules, add_rules

#: A board, a printed figure, or an array or list of rows.
AnyPosition: TypeAlias = Any


def is_array(source: Any) -> bool:
    """Whether this holds cells itself, and is no file."""
    return isinstance(source, np.ndarray | list | tuple)


def array_text(source: Any) -> str:
    """An array as the text that the position reader takes, which asks where a value is in doubt.

    An array with `COVERED` or `FLAG` in it has Minewire's own codes, as `np.asarray(board)` does.
    """
    rows = source.tolist() if isinstance(source, np.ndarray) else list(source)
    if isinstance(rows, list) and rows and all(isinstance(row, str) for row in rows):
        return "\n".join(rows)
    cells = np.array(rows, object)
    if cells.ndim != 2 or not cells.size:
        raise InputError("a position is a rectangle of cells, so its array has two dimensions")
    values = {_plain(value) for value in cells.flat}
    if values <= set(range(len(SYMBOLS))) and values & {COVERED, FLAG}:
        return "\n".join("".join(SYMBOLS[int(code)] for code in row) for row in rows)
    return str([[_plain(value) for value in row] for row in rows])


def _plain(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if not isinstance(value, int | float | str | None) or isinstance(value, bool):
        raise InputError(f"a cell of a position is a number or a symbol, not {value!r:.40}")
    return int(value) if isinstance(value, float) and value.is_integer() else value


def as_board(position: AnyPosition, rule: AnyRules = None) -> Board:
    """A board as it is, or that of a figure or an array. `read_position` has options for arrays."""
    if isinstance(position, Board | Figure) and rule is None:
        return position if isinstance(position, Board) else position.board
    if not is_array(position) and not isinstance(position, Board):
        cause = f"expected a Board or an array, not {type(position).__name__}; see read_position"
        raise InputError(cause)
    from minewire.formats.positions.grid import Stated
    from minewire.formats.positions.reader import as_stated, parse_position

    game = add_rules(position.tiling.base if isinstance(position, Board) else SQUARE, rule)
    stated = Stated(tiling=game.base, header=False, labels=False, rules=game.rules)
    if isinstance(position, Board):
        return as_stated(position, stated)
    board, assumptions = parse_position(array_text(position), stated)
    for assumption in assumptions:
        warn(f"assumed that {assumption}")
    return board
