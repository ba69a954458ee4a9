"""Wires coloured by their values, so that 1 and 0 differ from afar.

Half the cells of a wire hold mines whatever it carries. So the mines alone do not show its value.
"""

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import Board
from minewire.core.rules.cells import COVERED, Mask, is_clue
from minewire.draw.figures.grid import CellCanvas
from minewire.draw.figures.looks import MUTED, Look
from minewire.draw.figures.shown import Shown
from minewire.draw.figures.signals import Signals
from minewire.draw.scene import PAPER

#: A wire that is 1 is dark, in a band of colour. One that is 0 is pale.
_ONE, _ZERO, BAND = "#0a4a96", "#eef0f3", "#8fc1f2"
#: In place of a sign, for a cell that is on no wire.
NO_WIRE = -1


def valued(look: Look, value: int) -> Look:
    """The look of a covered cell on a wire with that value."""
    fill, ink = (_ONE, PAPER) if value else (_ZERO, MUTED)
    return look._replace(fill=fill, ink=ink, far=fill if value else "#d5d9df")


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


def wire_signs(board: Board, signals: Signals) -> NDArray[np.int8]:
    """For each cell, 0 if it is a mine when its wire is 1, and 1 if it is safe then; or `NO_WIRE`.

    A wire that no pin names is 1 when its gate's AND holds. On a textbook board, it is what flows.
    """
    nodes = signals.literals >> 1
    negated = np.zeros(len(signals.colours), np.int8)
    for node, (_, is_negated) in signals.names.items():
        negated[node] = is_negated
    signs: NDArray[np.int8] = (signals.literals & 1).astype(np.int8) ^ negated[nodes]
    if board.labels and board.gadgets:
        _follow_the_flow(board, signals, signs)
    signs[(board.cells != COVERED) | (signals.is_inner[nodes] & (nodes > 0))] = NO_WIRE
    return signs


def _follow_the_flow(board: Board, signals: Signals, signs: NDArray[np.int8]) -> None:
    """Signals flow east and south, so a straight piece's last covered cell holds what leaves it."""
    flowing: dict[tuple[str, int], int] = {}
    cells = [[c for c in board.gadget_cells(g) if board.cells[c] == COVERED] for g in board.gadgets]
    for gadget, covered in zip(board.gadgets, cells, strict=True):
        if gadget.kind == "wire" and covered:
            literal = int(signals.literals[covered[-1]])
            flowing[gadget.signal, literal >> 1] = literal
    last = {node: literal for (_, node), literal in flowing.items() if node not in signals.names}
    for gadget, covered in zip(board.gadgets, cells, strict=True):
        for cell in covered:
            own = int(signals.literals[cell])
            named = (flowing.get((name, own >> 1)) for name in gadget.signal.split(", "))
            if carried := next(filter(None, named), last.get(own >> 1)):
                signs[cell] = (own ^ carried) & 1


def paint_values(
    grid: CellCanvas,
    board: Board,
    shown: Shown,
    signs: NDArray[np.int8],
    window: tuple[slice, slice],
    sound: Mask,
) -> None:
    """Colour the covered cells that are decided, and the `sound` clues along wires that are 1."""
    decided: Mask = (board.cells == COVERED) & ~shown.undecided(board)
    if shown.demanded is not None:
        decided &= ~shown.demanded
    ones = decided & (signs != NO_WIRE) & (shown.mines != signs)
    zeros = decided & (signs != NO_WIRE) & ~ones
    near = board.tiling.stencil.count
    band = (is_clue(board.cells) & (near(ones) > near(zeros)))[window] & sound
    grid.restyle(band, band[band], lambda look, _: look._replace(fill=BAND))
    grid.restyle(decided[window], ones[window][decided[window]], valued)
