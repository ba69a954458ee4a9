"""Solving any position through the equations of its clues."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

import numpy as np

from minewire.core.board import COVERED, FLAG, Board, Mask
from minewire.core.deadline import Deadline
from minewire.core.kernels.loading import built
from minewire.core.rules.tiling import PARITIES, Cell
from minewire.extract.equations import Ints, Places, substitute
from minewire.solve.clues.merging import ClueMerger
from minewire.solve.clues.parts import Parts


class ClueModel:
    """A position as the equations of its clues, or of those that are `heeded`."""

    def __init__(self, board: Board, deadline: Deadline, heeded: Mask | None = None) -> None:
        deadline.check()
        self._board, self._deadline = board, deadline
        if heeded is None and board.left_out:
            heeded = board.heeded
        self.cells: Places = np.flatnonzero(board.cells == COVERED)
        codes, tiling = np.asarray(board.cells, np.uint8), board.tiling
        if heeded is not None:
            codes = np.where(heeded | (codes >= COVERED), codes, np.uint8(FLAG + 1))
        merger = built(ClueMerger)(len(self.cells), FLAG)
        offsets = [tiling.offsets(*parity) for parity in PARITIES]
        merger.read([row.tobytes() for row in codes], offsets, max(tiling.margin), deadline.check)
        problem, loose, mines = merger.problem(board.mines is not None, deadline.check)
        self.literals: Ints = np.empty(len(self.cells), np.int32)
        merger.write_literals(self.literals.data, deadline.check)
        total = None if board.mines is None else board.mines - mines
        self.parts = Parts(problem, loose, total, deadline)

    def layouts(self) -> Iterator[Mask]:
        for ones in self.parts.solutions():
            values = np.zeros(len(self.cells) + 1, np.int32)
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

    def count(self) -> int:
        return self.parts.count()

    def chances(self) -> Mapping[int, Fraction]:
        return self.parts.chances()
