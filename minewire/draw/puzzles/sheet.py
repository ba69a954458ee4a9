"""Several puzzles a page, to solve with a pen, and their keys on pages of their own."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError
from minewire.core.files import StrPath, check_writable, keeping_inputs, write_atomic
from minewire.core.progress import Progress, quiet
from minewire.core.rules.cells import COVERED, Mask, is_clue
from minewire.core.rules.words import rule_sentences
from minewire.draw.backends.output import picture_format
from minewire.draw.figures.grid import CellCanvas, border
from minewire.draw.figures.looks import EDGE, Look
from minewire.draw.scene import Scene, Text, beside, bounds, moved, stacked
from minewire.draw.worksheet.document import MARGIN, Block, Document, Figure, Heading, paper
from minewire.draw.worksheet.words import counted
from minewire.formats.positions.arrays import AnyPosition, as_board
from minewire.puzzles.grading import grade_puzzle, is_game

#: In millimetres: a cell to write in and one of a key, the least that can be read, the gap between
#: puzzles, a caption, and the height that the words on the first page take.
_CELL, _KEY_CELL, _LEAST_CELL, _GAP, _CAPTION, _WORDS = 6.8, 4.5, 2.5, 10.0, 3.4, 50.0
_CLUE_FILL, _BLANK_FILL = "#e4e6e9", "#fefefe"
_TASK = "Find the mines. They lie only in white cells, and each puzzle has just one solution."


class _Entry(NamedTuple):
    number: int
    board: Board
    mines: Mask
    grade: str


@keeping_inputs()
def write_puzzle_sheet(
    puzzles: Sequence[AnyPosition],
    path: StrPath,
    *,
    key: StrPath | None = None,
    title: str = "Minesweeper puzzles",
    timeout: float | None = None,
    progress: Progress = quiet,
) -> list[str]:
    """Write puzzles to a pdf or tex file, and return their grades. Each must have one solution.

    The keys follow on a new page, or go to the file `key`.
    """
    files = {name: picture_format(name) for name in (path, key) if name is not None}
    if set(files.values()) - {"pdf", "tex"} or not puzzles:
        raise InputError("a sheet is a pdf or tex file, of one puzzle or more")
    check_writable(path, key)
    deadline, entries = Deadline(timeout), []
    for number, board in enumerate(map(as_board, puzzles), 1):
        progress("grading", (number - 1) / len(puzzles))
        if is_game(board):
            raise InputError(f"puzzle {number} is a game, which cannot be played on paper")
        grading = grade_puzzle(board, timeout=deadline.remaining)
        if not (grading.unique and grading.layout is not None and grading.grade):
            has = "several solutions" if grading.consistent else "no solution"
            raise InputError(f"puzzle {number} has {has}")
        entries.append(_Entry(number, board, grading.layout.mask(board.shape), grading.grade))
    sheet: list[Block] = [Heading(title), _TASK]
    for tiling, alike in groupby(entries, lambda entry: entry.board.tiling):
        first, *others = _rows(list(alike), is_key=False)
        sheet += [first._replace(caption=" ".join(rule_sentences(tiling))), *others]
    keys: list[Block] = [
        Heading(f"Keys: {title}", new_page=key is None),
        *_rows(entries, is_key=True),
    ]
    parts = [sheet + keys] if key is None else [sheet, keys]
    for (name, ending), blocks in zip(files.items(), parts, strict=True):
        document = Document(blocks, landscape=False)
        write_atomic(name, document.pdf(progress) if ending == "pdf" else document.latex())
    return [entry.grade for entry in entries]


def _rows(entries: Sequence[_Entry], is_key: bool) -> Iterator[Figure]:
    """The puzzles side by side, in as many rows as they need. The unit is a millimetre."""
    area, row, taken = paper(landscape=False).grown(-MARGIN), list[Scene](), 0.0
    for entry in entries:
        grid = _grid(entry, is_key)
        fitting = min(area.width / grid.box.width, (area.height - _WORDS) / grid.box.height)
        if fitting < _LEAST_CELL:
            raise InputError(f"puzzle {entry.number} is too large for a page; render a worksheet")
        cell = min(_KEY_CELL if is_key else _CELL, fitting)
        total = "" if entry.board.mines is None else f", {counted(entry.board.mines, 'mine')}"
        words = f"{entry.number}." + ("" if is_key else f" {entry.grade.capitalize()}{total}")
        rim = border(grid.tiling, np.ndindex(entry.board.shape), EDGE, 0.06)
        scene = stacked(
            [[Text(words, size=_CAPTION)], [moved(grid.shapes() + rim, 0, 0, cell)]], 1.5
        )
        if row and taken + bounds(scene).width > area.width + 1:
            yield Figure(beside(row, _GAP, align=0), 1)
            row, taken = [], 0.0
        row, taken = [*row, scene], taken + bounds(scene).width + _GAP
    yield Figure(beside(row, _GAP, align=0), 1)


def _grid(entry: _Entry, is_key: bool) -> CellCanvas:
    """Black on white and grey. A 0 is written out, since a blank cell is one to fill in."""
    cells = entry.board.cells
    grid, clues = CellCanvas(entry.board.tiling, cells), is_clue(cells)
    grid.restyle(clues, cells[clues], lambda _, number: Look(_CLUE_FILL, text=str(number)))
    grid.paint(cells == COVERED, Look(_BLANK_FILL, raised=True))
    grid.paint((cells == COVERED) & entry.mines & is_key, Look(_BLANK_FILL, True, "mine"))
    return grid
