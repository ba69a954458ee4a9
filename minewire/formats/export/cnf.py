"""A board as DIMACS CNF with exactly one model for each layout.

There is a variable for each covered cell and no other, so models and layouts are the same thing.
A clue forbids each way to have one mine too many or one too few among its covered neighbours.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import COVERED, FLAG, Board, Mask
from minewire.core.rules.tiling import PARITIES, Cell
from minewire.core.sat.cardinality import exactly
from minewire.formats.rules import tiling_line

_Numbers = NDArray[np.int32]
#: Clues that need the same number of mines among the same number of covered cells: a row each.
_Group = tuple[int, _Numbers]
_BAND_CELLS = 1 << 18
_BATCH = 1 << 18


def cnf_chunks(board: Board, mines: Mask | None) -> Iterator[bytes]:
    """The CNF file. With `mines`, a unit clause for each of them leaves that layout alone."""
    covered = board.cells == COVERED
    variables = np.cumsum(covered, dtype=np.int32).reshape(board.shape)
    count = int(variables[-1, -1])
    variables *= covered
    known = np.zeros(0, np.int32) if mines is None else variables[mines & covered]
    clauses = len(known)
    for need, cells in _groups(board, variables):
        clauses += len(cells) * len(_clause_shapes(cells.shape[1], need))

    yield _comments(board, variables).encode()
    yield f"p cnf {count} {clauses}\n".encode()
    yield from _format(known.reshape(-1, 1), [[1]])
    for need, cells in _groups(board, variables):
        yield from _format(cells, _clause_shapes(cells.shape[1], need))


def _comments(board: Board, variables: _Numbers) -> str:
    def meaning(cell: Cell) -> str:
        return str(variables[cell] or ("true" if board.cells[cell] == FLAG else "false"))

    height, width = board.shape
    lines = [
        f"Minesweeper board: {tiling_line(board.tiling)}, {height} rows, {width} columns",
        "Variable n is true when the nth covered cell, in reading order, holds a mine.",
    ]
    for side, pins in (("input", board.inputs), ("output", board.outputs)):
        lines += [f"{side} {meaning(cell)} {json.dumps(name)}" for name, cell in pins.items()]
    return "".join(f"c {line}\n" for line in lines)


def _groups(board: Board, variables: _Numbers) -> Iterator[_Group]:
    """The clues, a band of rows at a time, with the flags around them already subtracted."""
    tiling, (height, width) = board.tiling, board.shape
    flags = tiling.neighbour_sums((board.cells == FLAG).astype(np.int8))
    needs = board.cells.astype(np.int8) - flags
    sizes = tiling.neighbour_sums((variables > 0).astype(np.int8))
    speaks = (board.cells < COVERED) & ((sizes > 0) | (needs != 0))
    for cell in board.left_out:
        speaks[cell] = False
    up, left = tiling.margin
    padded = np.pad(variables, ((up, up), (left, left)))
    band = max(1, _BAND_CELLS // width)
    for top in range(0, height, band):
        rows, columns = np.nonzero(speaks[top : top + band])
        rows += top
        around = np.empty((len(rows), tiling.degree), np.int32)
        for parity in PARITIES:
            chosen = (rows % 2 == parity[0]) & (columns % 2 == parity[1])
            down, right = np.array(tiling.offsets(*parity)).T
            around[chosen] = padded[
                rows[chosen, None] + down + up, columns[chosen, None] + right + left
            ]
        size, need = sizes[rows, columns], needs[rows, columns]
        for one_size in np.unique(size).tolist():
            for one_need in np.unique(need[size == one_size]).tolist():
                block = around[(size == one_size) & (need == one_need)]
                yield one_need, block[block > 0].reshape(len(block), one_size)


@cache
def _clause_shapes(size: int, need: int) -> list[list[int]]:
    """The clauses for "`need` of `size` cells", over the cells' places from 1."""
    return exactly(range(1, size + 1), need)


def _format(cells: _Numbers, shapes: Sequence[Sequence[int]]) -> Iterator[bytes]:
    pattern = b"".join(
        b"".join(b"%d " if place > 0 else b"-%d " for place in shape) + b"0\n" for shape in shapes
    )
    columns = [abs(place) - 1 for shape in shapes for place in shape]
    step = max(1, _BATCH // max(1, len(columns)))
    for start in range(0, len(cells), step):
        batch = cells[start : start + step, columns]
        yield pattern * len(batch) % tuple(batch.ravel().tolist())
