"""Trimming: an outermost line of clues goes where the other clues say all that it says.

The board then has just the same layouts, with its flags or without, so every promise still holds.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.rules.cells import FLAG, Mask, is_clue
from minewire.core.rules.shapes import PARITIES, Cell
from minewire.core.sat.solver import Sat

#: A flag must follow from the clues up to so many neighbour steps away, within so many conflicts.
_REACH, _CONFLICTS = 8, 200


def trimmed(board: Board, least: Cell = (1, 1)) -> Board:
    """The board without the edges that it can spare, but with at `least` so many rows and columns.

    >>> trimmed(Board.from_rows(["111", "1*1", "111"])).rows
    ['1*']
    """
    for axis, end in (0, -1), (1, -1), (0, 0), (1, 0):
        down, right = (1 - axis, axis) if end == 0 else (0, 0)
        offsets = board.tiling.offsets
        # On hexagons and triangles, a cell's neighbours depend on where it lies.
        may_shift = all(offsets(r, c) == offsets(r + down, c + right) for r, c in PARITIES)
        edge = np.zeros(board.shape, np.bool_)
        edge.swapaxes(0, axis)[end] = True
        if may_shift and board.shape[axis] > least[axis] and _is_implied(board, edge):
            board = _moved(replace(board, cells=np.delete(board.cells, end, axis)), down, right)
    return board


def _is_implied(board: Board, edge: Mask) -> bool:
    """Whether these cells are clues that see only flags, which the other clues nearby force."""
    cells, shape, rule = board.cells, board.shape, board.rule
    if rule.forbidden or not is_clue(cells[edge]).all():
        return False
    line = [(row, column) for row, column in np.argwhere(edge).tolist()]
    near = {other for cell in line for other in rule.clue(cells, cell, flags=False).unknowns}
    if any(cells[cell] != FLAG for cell in near):
        return False
    flags = sorted(near)
    for _ in range(_REACH):
        near |= {other for cell in near for other in board.tiling.neighbours(cell, shape)}
    sat = Sat(Deadline())
    names: dict[Cell, int] = defaultdict(sat.variable)
    for clue in sorted(cell for cell in near if is_clue(cells[cell]) and not edge[cell]):
        for clause in rule.clue(cells, clue, flags=False).clauses(names.__getitem__):
            sat.add(clause)
    return all(sat.attempt([-names[flag]], _CONFLICTS) is False for flag in flags)


def _moved(board: Board, up: int, left: int) -> Board:
    boxes = [box._replace(row=box.row - up, column=box.column - left) for box in board.gadgets]
    boxes = [box.within(board.tiling, board.shape) for box in boxes]
    inputs, outputs = (
        {name: (row - up, column - left) for name, (row, column) in pins.items()}
        for pins in (board.inputs, board.outputs)
    )
    return replace(board, inputs=inputs, outputs=outputs, gadgets=boxes)
