"""Stamping: from gadgets at their sites to the cells of a board."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import Board, Placed
from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, FLAG, Cells, Mask, is_clue
from minewire.core.rules.shapes import Cell
from minewire.core.rules.stencil import Scores
from minewire.core.rules.tiling import Tiling
from minewire.formats.limits import MAX_CELLS
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.lattice import board_cell, to_board
from minewire.gadgets.wires import WIRES
from minewire.reduce.frame import ANY_FRAME, Frame

#: The role that a piece gives a cell. Where pieces overlap, the highest holds. A line of spare
#: clues may be cropped.
_SPARE_CLUE, _NEEDED_CLUE, _COVERED_CELL, _FLAGGED_CELL = range(4)

_Scalar = TypeVar("_Scalar", bound=np.generic)


class Piece(NamedTuple):
    """A gadget whose box starts at a site. Plain wire is repeated `down` by `across` times."""

    gadget: Gadget
    kind: str
    row: int
    column: int
    signal: str
    down: int = 1
    across: int = 1

    @property
    def size(self) -> Cell:
        """Its height and width in sites."""
        return self.gadget.height * self.down, self.gadget.width * self.across


class Pin(NamedTuple):
    """A cell among the pieces: a row of sites, and a column of cells."""

    row: int
    column: int


class Label(NamedTuple):
    """A box of sites round a clause or a gate, and its text. It may reach beyond the board."""

    kind: str
    row: int
    column: int
    size: Cell
    signal: str


def stamp(
    tiling: Tiling,
    placed: Sequence[Piece],
    inputs: Mapping[str, Pin],
    outputs: Mapping[str, Pin],
    require: Mapping[str, int],
    *,
    one_click: bool,
    labels: Sequence[Label] = (),
    tight: bool = False,
    frame: Frame = ANY_FRAME,
) -> Board:
    """The board that holds these pieces. A clue that they share sees the mines of both.

    Its `gadgets` are the pieces in their order. A `tight` board keeps only the `needed` cells of
    each, and a one-click board gets a ring of zeros.
    """
    if not placed:
        cells = np.zeros(frame.padded(1, 1, tiling.parts), np.uint8)
        return Board(tiling, cells, mines=0, start=(0, 0) if one_click else None)
    parts, gap = tiling.parts, int(one_click)
    boxes = np.array([(piece.row, piece.column, *piece.size) for piece in placed])
    # A margin of two sites leaves room for the ring of zeros, and for cropping in step.
    margin = 2 + 2 * gap
    up, left = (boxes[:, :2].min(axis=0) - margin).tolist()
    height, width = ((boxes[:, :2] + boxes[:, 2:]).max(axis=0) + margin - (up, left)).tolist()
    refuse_past_limit((height - 2 * margin) * (width - 2 * margin) * parts // 2)
    roles = np.zeros((height, width * parts), np.uint8)
    scores = np.zeros(roles.shape, np.int16)
    for piece in placed:
        (own_roles, own_scores), (rows, columns) = _imprint(piece.gadget, tight), piece.size
        if piece.down * piece.across > 1:
            own_roles, own_scores = np.tile(own_roles, piece[-2:]), np.tile(own_scores, piece[-2:])
        row, column = piece.row - up, (piece.column - left) * parts
        box = np.s_[row : row + rows, column : column + columns * parts]
        np.maximum(roles[box], own_roles, out=roles[box])
        scores[box] += own_scores
    # Hexagons repeat only every second row, so the sheet is cut to start at the first row used.
    skipped = int(np.flatnonzero(roles.any(axis=1))[0]) - gap
    up, roles, scores = up + skipped, roles[skipped:], scores[skipped:]
    roles = to_board(tiling, roles)
    shape, (top, side) = _frame_around(roles, gap, frame, parts)
    cells = tiling.rule.shown(_cut(to_board(tiling, scores), shape, top, side))
    roles = _cut(roles, shape, top, side)
    cells[roles == _COVERED_CELL], cells[roles == _FLAGGED_CELL] = COVERED, FLAG

    def on_board(row: int, column: int) -> Cell:
        """Where a cell lies, given as a row of sites and a column of cells."""
        row, column = board_cell(tiling, (row - up, column - left * parts))
        return row - top, column - side

    def note(box: Piece | Label) -> Placed:
        corner, (rows, columns) = on_board(box.row, box.column * parts), box.size
        return Placed(box.kind, *corner, rows, columns * parts, box.signal)

    return Board(
        tiling,
        cells,
        mines=sum(piece.gadget.half_mines * piece.down * piece.across for piece in placed) // 2,
        inputs={name: on_board(*pin) for name, pin in inputs.items()},
        outputs={name: on_board(*pin) for name, pin in outputs.items()},
        require=require,
        start=(0, 0) if one_click else None,
        gadgets=[note(piece).within(tiling, shape) for piece in placed],
        labels=list(map(note, labels)),
    )


def refuse_past_limit(cells: int) -> None:
    """Refuse a board that needs at least so many cells, if no reader would take it."""
    if cells > MAX_CELLS:
        raise InputError(f"the board would be past the limit of {MAX_CELLS:,} cells")


def _frame_around(roles: Cells, gap: int, frame: Frame, parts: int) -> tuple[Cell, Cell]:
    """The shape of a board round the needed cells and a `gap` of sites, and its first cell."""
    down, across = (np.flatnonzero(roles.any(axis=axis)).tolist() for axis in (1, 0))
    # A site's cells differ from each other, so a board starts with a whole site.
    first = (across[0] // parts - gap) * parts
    rows, columns = down[-1] + 1 + gap, across[-1] + 1 + gap * parts - first
    height, width = frame.padded(rows, columns, parts)
    refuse_past_limit(height * width)
    # Tilings repeat after two rows, and after a site.
    top = -((height - rows) // 4 * 2)
    left = first - (width - columns) // (2 * parts) * parts
    return (height, width), (top, left)


def _cut(sheet: NDArray[_Scalar], shape: Cell, top: int, left: int) -> NDArray[_Scalar]:
    """The part of `sheet` of that shape from (`top`, `left`), with zeros where it has no cells."""
    board, kept = np.zeros(shape, sheet.dtype), sheet[:, max(left, 0) :]
    window = board[-top:, max(-left, 0) :][: len(kept), : kept.shape[1]]
    window[:] = kept[: len(window), : window.shape[1]]
    return board


def needed(gadget: Gadget) -> Mask:
    """A gadget's footprint, less the lower or right side of a wire that can do without.

    A neighbour's clue may lie there and count the wire's pair. That proves nothing in a circle:
    a wire leans only on wires that lie above it or to its left.
    """
    if gadget.kind != "wire" or not WIRES[gadget.tiling].one_sided:
        return gadget.footprint
    cells = gadget.footprint.copy()
    (cells.T if gadget.ports[0].side.step[0] else cells)[-1] = False
    return cells


@cache
def _imprint(gadget: Gadget, tight: bool) -> tuple[Cells, Scores]:
    """The role of each of a gadget's cells, and what its mines add to the score of each clue."""
    is_needed = needed(gadget) if tight else gadget.footprint
    conditions = [gadget.covered, gadget.flags, is_needed]
    roles = np.select(conditions, [_COVERED_CELL, _FLAGGED_CELL, _NEEDED_CLUE], _SPARE_CLUE)
    return roles.astype(np.uint8), np.where(is_clue(gadget.cells), gadget.cells, 0).astype(np.int16)
