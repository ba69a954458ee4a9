"""A board as DIMACS CNF with exactly one model for each layout.

There is a variable for each covered cell and no other, so models and layouts are the same thing.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import Board
from minewire.core.rules.cells import COVERED, FLAG, Mask
from minewire.core.rules.constraint import Constraint
from minewire.core.rules.shapes import PARITIES, Cell
from minewire.formats.rules import tiling_line

_Numbers = NDArray[np.int32]
#: Clauses over the places 1, 2, ..., and for each clue that says just these, a row of variables.
_Group = tuple[list[list[int]], _Numbers]
_BAND_CELLS = 1 << 18
_BATCH = 1 << 18


def cnf_chunks(board: Board, mines: Mask | None) -> Iterator[bytes]:
    """The CNF file. With `mines`, a unit clause for each of them leaves that layout alone."""
    covered = board.cells == COVERED
    variables = np.cumsum(covered, dtype=np.int32).reshape(board.shape)
    count = int(variables[-1, -1])
    variables *= covered
    known = np.zeros(0, np.int32) if mines is None else variables[mines & covered]
    clauses = len(known) + sum(
        len(shapes) * len(rows) for shapes, rows in _groups(board, variables)
    )
    yield _comments(board, variables).encode()
    yield f"p cnf {count} {clauses}\n".encode()
    yield from _format(known.reshape(-1, 1), [[1]])
    for shapes, rows in _groups(board, variables):
        yield from _format(rows, shapes)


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
    """All that the position says. The rule is asked once for all the clues that look alike."""
    rule, (height, width) = board.rule, board.shape
    speaking = rule.speaking(board.cells) & board.heeded
    flag_scores = rule.sight.scores(board.cells == FLAG)
    up, left = rule.sight.margin
    padded = np.pad(variables, ((up, up), (left, left)))
    band = max(1, _BAND_CELLS // width) * 2
    for top, (r, c) in product(range(0, height, band), PARITIES):
        rows, columns = np.nonzero(speaking[top + r : top + band : 2, c::2])
        rows, columns = 2 * rows + top + r, 2 * columns + c
        down, right = np.array([step for step, _ in rule.sight.steps((r, c))]).T
        seen = padded[rows[:, None] + down + up, columns[:, None] + right + left]
        # Which cells are covered, the flags' score and the number, packed into one key.
        looks = (seen > 0) @ (1 << np.arange(len(down))) << 16
        looks = (looks + flag_scores[rows, columns] << 8) + board.cells[rows, columns]
        order = np.argsort(looks, kind="stable")
        for alike in np.split(order, np.flatnonzero(np.diff(looks[order])) + 1):
            if len(alike):
                clue = rule.clue(board.cells, (int(rows[alike[0]]), int(columns[alike[0]])))
                yield _shapes(clue), seen[alike][:, seen[alike[0]] > 0]
    for _, ban in rule.bans(board.cells):
        yield _shapes(ban), np.array([[variables[cell] for cell in ban.unknowns]], np.int32)


def _shapes(constraint: Constraint[Cell]) -> list[list[int]]:
    places = {cell: place for place, cell in enumerate(constraint.unknowns, 1)}
    return constraint.clauses(places.__getitem__)


def _format(cells: _Numbers, shapes: Sequence[Sequence[int]]) -> Iterator[bytes]:
    pattern = b"".join(
        b"".join(b"%d " if place > 0 else b"-%d " for place in shape) + b"0\n" for shape in shapes
    )
    columns = [abs(place) - 1 for shape in shapes for place in shape]
    step = max(1, _BATCH // max(1, len(columns)))
    for start in range(0, len(cells), step):
        batch = cells[start : start + step, columns]
        yield pattern * len(batch) % tuple(batch.ravel().tolist())
