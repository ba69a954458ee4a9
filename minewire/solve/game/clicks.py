"""What a click on each covered cell would show, in every layout at once.

A set of layouts is an integer with a bit for each.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.extract.sight import Neighbourhoods, split_by_count
from minewire.solve.bits import pack
from minewire.solve.model import Model
from minewire.solve.wired.model import WiredModel

Outcomes = tuple[int, ...]


class Click(NamedTuple):
    """The layouts in which a cell is safe, and those split by the number that it shows."""

    safe: int
    outcomes: Outcomes


def find_clicks(board: Board, model: Model, count: int, deadline: Deadline) -> list[Click]:
    """The click on each of the model's cells, among all its `count` layouts."""
    board.tiling.require_plain("best play")
    if not len(model.cells):
        return []
    everything, values = (1 << count) - 1, _values(model, deadline)

    def mined(literal: int) -> int:
        return values[literal >> 1] ^ everything * (literal & 1)

    near = Neighbourhoods(board.rule.sight, board.shape, model.cells, model.literals)
    rows = np.column_stack([model.literals, near.varying(model.cells, model.literals)])
    different, which = np.unique(rows, axis=0, return_inverse=True)
    clicks = []
    for own, *around in deadline.watching(different.tolist()):
        shown = split_by_count(mined(own ^ 1), map(mined, filter(None, around)))
        clicks.append(Click(mined(own ^ 1), tuple(sorted(filter(None, shown)))))
    return [clicks[index] for index in which.ravel().tolist()]


def _values(model: Model, deadline: Deadline) -> Mapping[int, int]:
    """For each of the model's variables, the layouts in which it is 1."""
    if isinstance(model, WiredModel):
        return model.tabulate()
    variables, first = np.unique(model.literals >> 1, return_index=True)
    places, negated = model.cells[first], model.literals[first] & 1 > 0
    table = np.array([mines.flat[places] ^ negated for mines in deadline.watching(model.layouts())])
    return {0: 0} | dict(zip(variables.tolist(), map(pack, table.T), strict=True))
