"""A board as DIMACS CNF with exactly one model for each layout.

There is a variable for each covered cell. Only a clue that sees more than 12 of them needs further
variables, and the cells decide those.
"""

import itertools
import json
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import Board
from minewire.core.rules.cells import COVERED, FLAG, Mask
from minewire.core.rules.shapes import Cell
from minewire.formats.rules import tiling_line

_Numbers = NDArray[np.int32]
#: Clauses over the places 1, 2, ..., and for each clue that says just these, a row of variables.
_Group = tuple[list[list[int]], _Numbers]
_BATCH = 1 << 18


def cnf_chunks(board: Board, mines: Mask | None) -> Iterator[bytes]:
    """The CNF file. With `mines`, a unit clause for each of them leaves that layout alone."""
    covered = board.cells == COVERED
    variables = np.cumsum(covered, dtype=np.int32).reshape(board.shape)
    count = int(variables[-1, -1])
    variables *= covered
    known = np.zeros(0, np.int32) if mines is None else variables[mines & covered]
    clauses, variable_count = len(known), count
    for shapes, rows in _groups(board, variables, count):
        clauses += len(shapes) * len(rows)
        variable_count = int(rows.max(initial=variable_count))
    yield _comments(board, variables, variable_count > count).encode()
    yield f"p cnf {variable_count} {clauses}\n".encode()
    yield from _format(known.reshape(-1, 1), [[1]])
    for shapes, rows in _groups(board, variables, count):
        yield from _format(rows, shapes)


def _comments(board: Board, variables: _Numbers, has_more: bool) -> str:
    def meaning(cell: Cell) -> str:
        return str(variables[cell] or ("true" if board.cells[cell] == FLAG else "false"))

    height, width = board.shape
    lines = [
        f"Minesweeper board: {tiling_line(board.tiling)}, {height} rows, {width} columns",
        "Variable n is true when the nth covered cell, in reading order, holds a mine.",
        *["The variables after those count mines, and the cells decide them."] * has_more,
    ]
    for side, pins in (("input", board.inputs), ("output", board.outputs)):
        lines += [f"{side} {meaning(cell)} {json.dumps(name)}" for name, cell in pins.items()]
    return "".join(f"c {line}\n" for line in lines)


def _groups(board: Board, variables: _Numbers, last: int) -> Iterator[_Group]:
    """All that the position says. Any further variables come after the `last` of the cells'."""
    for constraint, _, unknowns in board.rule.grouped(board.cells, board.heeded):
        places = itertools.count(unknowns.shape[1] + 1)
        shapes = constraint.clauses(lambda column: column + 1, places.__next__)
        size = len(unknowns), next(places) - 1 - unknowns.shape[1]
        further = last + 1 + np.arange(size[0] * size[1], dtype=np.int32).reshape(size)
        last += further.size
        yield shapes, np.hstack([variables.flat[unknowns], further])


def _format(cells: _Numbers, shapes: Sequence[Sequence[int]]) -> Iterator[bytes]:
    pattern = b"".join(
        b"".join(b"%d " if place > 0 else b"-%d " for place in shape) + b"0\n" for shape in shapes
    )
    columns = [abs(place) - 1 for shape in shapes for place in shape]
    step = max(1, _BATCH // max(1, len(columns)))
    for start in range(0, len(cells), step):
        batch = cells[start : start + step, columns]
        yield pattern * len(batch) % tuple(batch.ravel().tolist())
