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
from minewire.draw.figures.signals import Signals
from minewire.draw.scene import INK, Shape, bounds


def find_owners(board: Board) -> NDArray[np.int32]:
    """Each cell's gadget, or -1; empty if the board does not say where its gadgets are."""
    height, width = board.shape
    owners = np.full(board.shape if board.gadgets else 0, -1, np.int32)
    # Where boxes overlap, the smaller one is the likelier owner.
    for index, placed in sorted(enumerate(board.gadgets), key=lambda p: -p[1].height * p[1].width):
        for row in range(max(placed.row, 0), min(placed.row + placed.height, height)):
            span = placed.span(board.tiling, row)
            owners[row, max(span.start, 0) : max(min(span.stop, width), 0)] = index
    return owners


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
    }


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
