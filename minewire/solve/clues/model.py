"""Solving any position through the equations of its clues."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

import numpy as np

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.rules.cells import FLAG, Mask
from minewire.core.rules.shapes import Cell
from minewire.extract.equations import read_equations, substitute
from minewire.solve.clues.parts import Parts
from minewire.solve.clues.problem import linear_problem
from minewire.solve.model import ModelCounter


class ClueModel:
    """A position as the equations of its clues, or of those that are `heeded`."""

    def __init__(self, board: Board, deadline: Deadline, heeded: Mask | None = None) -> None:
        self._board, self._deadline = board, deadline
        if heeded is None and board.left_out:
            heeded = board.heeded
        equations = read_equations(
            board.tiling, board.cells, constants=True, heeded=heeded, deadline=deadline
        )
        self.cells, self.literals = equations.cells, equations.literals
        total = board.mines
        if total is not None:
            total -= int(np.count_nonzero(board.cells == FLAG))
        problem, loose, total = linear_problem(equations, total, deadline)
        self._variables = max(equations.variables, max(problem[1], default=0))
        self.parts = Parts(problem, loose, total, equations.variables, deadline)

    def layouts(self) -> Iterator[Mask]:
        for ones in self.parts.solutions():
            values = np.zeros(self._variables + 1, np.int32)
            values[ones] = 1
            mines: Mask = self._board.cells == FLAG
            mines.flat[self.cells] = substitute(values, self.literals)
            yield mines

    def layout_with_mine(self, cell: Cell) -> Mask | None:
        cells = self._board.cells.copy()
        cells[cell] = FLAG
        return next(ClueModel(replace(self._board, cells=cells), self._deadline).layouts(), None)

    def certain(self) -> Mapping[int, int]:
        return self.parts.certain()

    def count(self, last_resort: ModelCounter) -> int:
        return self.parts.count(last_resort)

    def chances(self) -> Mapping[int, Fraction]:
        return self.parts.chances()
