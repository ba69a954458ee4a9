"""What the page knows of a board's boxes: its gadgets, and the labels of its clauses or gates."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import LABEL_ROWS, Board, Placed
from minewire.core.rules.tiling import Tiling
from minewire.core.signals import printable
from minewire.draw.figures.grid import border
from minewire.draw.figures.labels import label_results
from minewire.draw.figures.outlines import normalised
from minewire.draw.figures.places import named_boxes
from minewire.draw.figures.signals import Signals
from minewire.draw.scene import INK, Box, Shape, bounds


def wire_names(board: Board, signals: Signals, owners: NDArray[np.int32]) -> dict[int, str]:
    """Names for signals, from gadgets that carry only one. They do not tell x from its negation."""
    if not board.gadgets:
        return {}
    places, literals = signals.structure.cells, signals.structure.literals
    pairs = np.unique(np.stack([owners.flat[places], literals >> 1]), axis=1)
    alone = np.bincount(pairs[0] + 1)[pairs[0] + 1] == 1
    return {
        node: printable(board.gadgets[owner].signal.removeprefix("~"))
        for owner, node in pairs[:, alone & (pairs[0] >= 0)].T.tolist()
        if "#" not in board.gadgets[owner].signal
    }


def place_data(board: Board) -> list[tuple[str, Box]]:
    """The names of the clauses and gates, each with its box."""
    return [
        (printable(name), bounds(border(board.tiling, placed.cells(board.tiling), INK, 0)))
        for name, placed in named_boxes(board).items()
    ]


def result_cells(board: Board) -> list[int | None]:
    """For each label, the cell that holds a mine when its clause or gate gives 1, if known."""
    cells = map(label_results(board).get, board.labels)
    return [None if cell is None else cell[0] * board.shape[1] + cell[1] for cell in cells]


def box_data(tiling: Tiling, boxes: Sequence[Placed]) -> dict[str, Any]:
    """The distinct shapes of the boxes, and for each box its shape, its shift and its text."""
    indices: dict[Placed, int] = {}
    entries = []
    for placed in boxes:
        home, shift = normalised(tiling, placed)
        index = indices.setdefault(home, len(indices))
        entries.append((index, *(round(at, 2) for at in shift), printable(placed.signal)))
    return {"shapes": [_shape(tiling, home) for home in indices], "entries": entries}


def _shape(tiling: Tiling, placed: Placed) -> dict[str, Any]:
    """A box's outline, and its `foot`: the ends of the line on which a label's text is centred."""
    lines = border(tiling, placed.cells(tiling), INK, 0)
    row = placed.row + placed.height - (LABEL_ROWS + 1) // 2
    span = placed.span(tiling, row)
    ends = [tiling.centre(row, column) for column in (span.start, span.stop - 1)]
    return {
        "kind": printable(placed.kind),
        "box": bounds(lines),
        "loops": [np.round(s.points, 2).tolist() for s in lines if isinstance(s, Shape)],
        "foot": np.round(ends, 2).tolist(),
    }
