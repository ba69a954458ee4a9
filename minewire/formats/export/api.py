"""Boards in the formats of other programs."""

import dataclasses
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from minewire.core.board import Board, Layout
from minewire.core.errors import InputError
from minewire.core.files import StrPath, atomic_writer
from minewire.core.rules.cells import Mask, without_flags
from minewire.formats.export.cnf import cnf_chunks
from minewire.formats.export.grids import mbf_chunks, mine_chunks, text_chunks
from minewire.formats.positions.arrays import AnyPosition, as_board

#: A writer gets the board, and the layout's mines if there is a layout.
_WRITERS: dict[str, Callable[[Board, Mask | None], Iterable[bytes]]] = {
    "mine": mine_chunks,
    "mbf": mbf_chunks,
    "txt": text_chunks,
    "cnf": cnf_chunks,
}
_ALIASES = {"text": "txt", "dimacs": "cnf"}


def export_board(
    board: AnyPosition,
    path: StrPath,
    *,
    layout: Layout | None = None,
    flags: bool = True,
    format: str | None = None,
) -> None:
    """Write a board as JSMinesweeper's `.mine`, as `.mbf`, as plain `.txt` or as DIMACS `.cnf`.

    The extension gives the format, unless `format` does. A `layout` must fit the board: MBF needs
    one, and the other formats mark its mines as flags. `flags=False` turns the flags of `.mine`
    and text into covered cells. A board that the format cannot hold raises InputError.
    """
    chunks = export_chunks(as_board(board), export_format(path, format), layout, flags)
    with atomic_writer(path) as stream:
        stream.writelines(chunks)


def export_format(path: StrPath, format: str | None = None) -> str:
    """The format that `format` names, or else the extension of `path`."""
    extension = Path(os.fspath(path).lower().removesuffix(".gz")).suffix
    name = (extension if format is None else format).lower().removeprefix(".")
    if (name := _ALIASES.get(name, name)) in _WRITERS:
        return name
    known = ", ".join(_WRITERS)
    if format is not None:
        raise InputError(f"unknown export format {format!r}; the formats are {known}")
    raise InputError(f"the name ends in none of {known}; give --format", os.fspath(path))


def export_chunks(board: Board, format: str, layout: Layout | None, flags: bool) -> Iterable[bytes]:
    """The contents of the exported file, piece by piece."""
    if format != "cnf" and board.left_out:
        cause = f".{format} cannot hold a figure with cut wires, which is not a whole board"
        raise InputError(f"{cause}; export it as .cnf, which leaves out the clues there")
    mines = None if layout is None else board.fitted(layout)
    if not flags:
        if format not in ("mine", "txt"):
            raise InputError(f"only .mine and text can drop the flags; .{format} shows none")
        if layout is not None:
            raise InputError("a layout is written as flags, so they cannot be dropped too")
        board = dataclasses.replace(board, cells=without_flags(board.cells))
    return _WRITERS[format](board, mines)
