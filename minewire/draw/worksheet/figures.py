"""A board with numbered rows and columns, at a size that fits on paper, in parts if need be."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from minewire.core.board import Board
from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, FLAG, is_clue
from minewire.core.rules.shapes import Cell
from minewire.draw.figures.board import BoardFigure, board_grid
from minewire.draw.figures.grid import period
from minewire.draw.figures.legend import key
from minewire.draw.figures.looks import CLEARED, MINE, Look, plain
from minewire.draw.figures.paint import paint_shown
from minewire.draw.figures.shown import Shown
from minewire.draw.options import Options
from minewire.draw.scene import bounds
from minewire.draw.worksheet.document import MARGIN, Figure, paper
from minewire.draw.worksheet.ruler import ruler_scene

#: Widths of a square cell in millimetres: the most, the least on one page, and that in parts.
_LARGEST, _SMALLEST, _IN_PARTS = 10.0, 2.1, 3.5
#: The height that is left for the words above a figure, and the cells for its numbers and key.
_WORDS, _RIM = 42.0, 5
#: The rows or columns that neighbouring parts both show.
_OVERLAP = 2
_MOST_PARTS = 40
_BAND = "#e9ebee"


class Plates:
    """Makes the figures of one board, all on the same paper and cut in the same way."""

    def __init__(self, board: Board, options: Options, unit: float | None) -> None:
        self._board, self._options = board, options
        box = board_grid(board, Options()).box
        upright, lying = (
            min(width / (box.width + _RIM), height / (box.height + _RIM))
            for width, height in map(_room, (False, True))
        )
        self.landscape = upright < 5 and lying > 1.1 * upright
        fitting = lying if self.landscape else upright
        self._unit = unit or (min(fitting, _LARGEST) if fitting >= _SMALLEST else _IN_PARTS)
        self._regions = [(slice(None), slice(None))]
        if self._unit > fitting:
            width, height = (side / self._unit - _RIM for side in _room(self.landscape))
            across, down = period(board.tiling)
            rows, columns = board.shape
            cuts = _cuts(rows, int(2 * height / down)), _cuts(columns, int(2 * width / across))
            if (parts := len(cuts[0]) * len(cuts[1])) > _MOST_PARTS:
                raise InputError(f"the puzzle would take {parts} pages, but may take {_MOST_PARTS}")
            self._regions = list(product(*cuts))

    def figures(
        self,
        shown: Shown,
        caption: str = "",
        ringed: Sequence[Cell] = (),
        numbers: Mapping[Cell, int] | None = None,
    ) -> Iterator[Figure]:
        """The board with `shown`; cells with one of `numbers` have that in place of a mark."""
        board = self._board
        for region in self._regions:
            options = replace(self._options, inputs=None, region=region, highlight=ringed)
            grid, window = board_grid(board, options), options.window(board)
            figure = BoardFigure(board, options, rim=ruler_scene(grid))
            cells, nowhere = board.cells[window], np.zeros(grid.looks.shape, np.bool_)
            if board.tiling.centre(0, 0)[0] != board.tiling.centre(1, 0)[0]:
                # Where columns zigzag, bands lead the eye along them.
                odd = (np.arange(window[1].start, window[1].stop) % 2 == 1) & is_clue(cells)
                grid.restyle(odd, cells[odd], lambda look, _: look._replace(fill=_BAND))
            paint_shown(grid, cells, shown, nowhere, window)
            meanings = {MINE: "mine", CLEARED: "safe"}
            if numbers is not None:
                meanings = {_numbered(look, 1): meaning for look, meaning in meanings.items()}
                for cell in filter(grid.holds, numbers):
                    look = MINE if shown.mines[cell] else CLEARED
                    grid.paint(grid.find([cell]), _numbered(look, numbers[cell]))
            used = {grid.palette[index] for index in np.unique(grid.looks).tolist()}
            meanings |= {plain(COVERED): "covered", plain(FLAG): "flag"}
            keys = [
                key(board.tiling, look, meaning)
                for look, meaning in meanings.items()
                if look in used or look.text
            ]
            scene = figure.around(grid, keys, shown, nowhere)
            box, (width, height) = bounds(scene).grown(0.1), _room(self.landscape)
            words = caption
            if len(self._regions) > 1:
                rows, columns = (f"{part.start} to {part.stop - 1}" for part in window)
                words = f"{caption} Rows {rows}, columns {columns}:"
            yield Figure(scene, min(self._unit, width / box.width, height / box.height), words)


def _numbered(look: Look, number: int) -> Look:
    """Light on dark for a mine, so that greyscale tells it from a safe cell."""
    fill = "#6b3f00" if look == MINE else look.fill
    return Look(fill, True, text=str(number), font="sans").on(fill)


def _room(landscape: bool) -> tuple[float, float]:
    area = paper(landscape).grown(-MARGIN)
    return area.width, area.height - _WORDS


def _cuts(length: int, most: int) -> list[slice]:
    """Even, overlapping parts of at most `most`."""
    if most <= _OVERLAP:
        raise InputError("the cells are too large for the paper")
    parts = max(1, math.ceil((length - _OVERLAP) / (most - _OVERLAP)))
    starts = [index * (length - _OVERLAP) // parts for index in range(parts + 1)]
    return [slice(starts[index], starts[index + 1] + _OVERLAP) for index in range(parts)]
