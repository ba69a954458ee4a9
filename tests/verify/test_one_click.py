import dataclasses

import numpy as np

from minewire.core.board import Board
from minewire.core.rules.cells import FLAG
from minewire.formats.circuits.load import formula_circuit
from minewire.verify.proof import verify_board


def ring(door):
    """A room of zeros inside a wall of flags, with a door or without."""
    mines = np.zeros((13, 13), np.bool_)
    mines[3:10, 3:10] = True
    mines[4:9, 4:9] = False
    mines[3, 5:8] = not door
    board = Board.from_rows(["0"])
    cells = board.tiling.neighbour_sums(mines.view(np.uint8))
    cells[mines] = FLAG
    fields = {"mines": int(mines.sum()), "outputs": {"f": (0, 0)}, "start": (0, 0)}
    return dataclasses.replace(board, cells=cells, **fields)


def test_a_sealed_off_region_is_rejected():
    zero = formula_circuit("0")
    assert verify_board(ring(door=True), zero).promises["one-click"] is True
    report = verify_board(ring(door=False), zero)
    assert [name for name, kept in report.promises.items() if not kept] == ["one-click"]
    assert report.witnesses["one-click"].cell == (4, 4)


def test_the_start_must_be_a_zero():
    board = dataclasses.replace(ring(door=True), start=(2, 2))
    assert "no 0" in verify_board(board, formula_circuit("0")).witnesses["one-click"].reason
