"""Boards as grids of cells: JSMinesweeper's `.mine`, the Minesweeper Board Format, and text."""

import struct

import numpy as np

from minewire.core.board import Board, Layout
from minewire.core.errors import InputError, warn
from minewire.core.rules.cells import COVERED, FLAG, NUMBERLESS, SYMBOLS, Mask, is_clue
from minewire.core.rules.tiling import SQUARE
from minewire.formats.rules import tiling_line

_MINE_SYMBOLS = SYMBOLS.replace("?", "H").replace("*", "F")
_MBF_SIDE = 255
_JSMINESWEEPER_SIDE = 250


def text_chunks(board: Board, mines: Mask | None) -> list[bytes]:
    """The rows in the symbols of the board file, under comments with the tiling and the total."""
    head = f"# tiling: {tiling_line(board.tiling)}\n"
    head += "# safe: _\n" * bool((board.cells == NUMBERLESS).any())
    if (total := _total(board, mines)) is not None:
        head += f"# mines: {total}\n"
    return [head.encode(), _grid(board, mines, SYMBOLS)]


def mine_chunks(board: Board, mines: Mask | None) -> list[bytes]:
    """A line `WxHxM`, then the rows, with H for a covered cell and F for a flag."""
    _require_squares(board, ".mine")
    if (total := _total(board, mines)) is None:
        raise InputError(
            ".mine needs the mine total, which this board does not state; give --mines"
        )
    if board.cells[is_clue(board.cells)].max(initial=0) > SQUARE.degree:
        raise InputError(f".mine holds no clue above {SQUARE.degree}, and this board has one")
    if (board.cells == NUMBERLESS).any():
        raise InputError(".mine holds no safe cell without a number, and this board has one")
    height, width = board.shape
    if max(height, width) > _JSMINESWEEPER_SIDE:
        limit = f"{_JSMINESWEEPER_SIDE}x{_JSMINESWEEPER_SIDE}"
        warn(f"this board is {width}x{height}, past the {limit} of JSMinesweeper's interface")
    return [f"{width}x{height}x{total}\n".encode(), _grid(board, mines, _MINE_SYMBOLS)]


def mbf_chunks(board: Board, mines: Mask | None) -> list[bytes]:
    """The width, the height, the number of mines, and each mine's column and row."""
    _require_squares(board, "MBF")
    height, width = board.shape
    if max(height, width) > _MBF_SIDE:
        cause = f"MBF holds at most {_MBF_SIDE}x{_MBF_SIDE} cells, and this board is"
        raise InputError(f"{cause} {width}x{height}")
    if mines is None and not (board.cells == COVERED).any():
        mines = board.fitted(Layout.from_mask(board.cells == FLAG))
    if mines is None:
        raise InputError("MBF holds mines, not clues: give --layout, from `minewire assign`")
    places = np.argwhere(mines)[:, ::-1].astype(np.uint8)
    return [struct.pack(">BBH", width, height, len(places)), places.tobytes()]


def _require_squares(board: Board, format: str) -> None:
    if board.tiling is not SQUARE:
        held = "cells" if board.tiling.is_ordinary else "cells under the ordinary rules"
        cause = f"{format} holds square {held} only, and this board is {board.tiling.name}"
        raise InputError(f"{cause}; text and CNF hold any tiling")


def _total(board: Board, mines: Mask | None) -> int | None:
    return board.mines if mines is None else int(mines.sum())


def _grid(board: Board, mines: Mask | None, symbols: str) -> bytes:
    cells = board.cells if mines is None else np.where(mines, np.uint8(FLAG), board.cells)
    lines = np.pad(cells, ((0, 0), (0, 1)), constant_values=len(symbols))
    return lines.tobytes().translate(f"{symbols}\n".encode().ljust(256))
