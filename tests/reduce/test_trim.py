import random
from itertools import product

import numpy as np
import pytest

import minewire
from minewire.core.board import Board
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.tiling import TILINGS
from minewire.reduce.trim import trimmed


def layouts_without_flags(board):
    """Every solution, as the bits of the cells that are no clues."""
    cells = np.where(board.cells == FLAG, COVERED, board.cells).astype(np.uint8)
    erased, found = Board(board.tiling, cells), []
    for bits in product((False, True), repeat=int((cells == COVERED).sum())):
        mines = np.zeros(board.shape, bool)
        mines[cells == COVERED] = bits
        if not erased.misfits(mines).any():
            found.append(bits)
    return found


@pytest.mark.parametrize("tiling", TILINGS.values(), ids=TILINGS)
def test_trimming_keeps_the_layouts_by_brute_force(tiling):
    chance, shrunk = random.Random(0), 0
    for _ in range(60):
        cells, mines = np.zeros((5, 6), np.uint8), np.zeros((5, 6), bool)
        hidden = chance.sample(list(product(range(1, 4), range(1, 5))), 7)
        for cell in hidden[:5]:
            mines[cell] = True
        cells[:] = tiling.neighbour_sums(mines.view(np.uint8))
        for number, cell in enumerate(hidden):
            cells[cell] = FLAG if number < 4 else COVERED
        board = Board(tiling, cells)
        small = trimmed(board)
        assert layouts_without_flags(small) == layouts_without_flags(board)
        shrunk += small.cells.size < cells.size
    assert shrunk >= 5


def test_an_edge_stays_if_a_flag_needs_it_or_the_size_does():
    assert trimmed(Board.from_rows(["1*1?"])).rows == ["1*1?"]
    assert trimmed(Board.from_rows(["1*"])).rows == ["1*"]
    assert trimmed(Board.from_rows(["1*1", "111"]), (2, 3)).rows == ["1*1", "111"]


def test_a_size_that_only_trimming_reaches_is_met():
    circuit = minewire.parse_formula("a ^ b")
    board = minewire.compile_circuit(circuit, require={})
    assert (board.cells[[0, -1]] == FLAG).any() or (board.cells[:, [0, -1]] == FLAG).any()
    rows, columns = board.shape
    for fit in (columns, rows), (columns + 1, rows + 3):
        fitted = minewire.compile_circuit(circuit, require={}, fit=fit)
        assert fitted.shape == fit[::-1]
        assert minewire.verify_board(fitted, circuit).ok
