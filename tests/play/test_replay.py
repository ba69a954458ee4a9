import dataclasses
import random

import numpy as np
import pytest

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.core.rules.cells import COVERED
from minewire.play import replay
from minewire.play.deduction import forcing
from minewire.play.replay import NEVER, play, reasons
from minewire.verify.proof import verify_board

from helpers import verify_oracle as oracle


def games(tiling, count):
    for seed in range(count):
        rng = random.Random(seed)
        shape = rng.randint(1, 10), rng.randint(2, 11)
        board = oracle.random_position(rng, tiling, *shape, covered=0.04, flagged=0.9)
        start = divmod(int(board.cells.argmin()), shape[1])
        if board.cells[start] < COVERED:
            yield board, start, play(board.tiling, board.cells, [start])


def cells_of(mask):
    return set(map(tuple, np.argwhere(mask).tolist()))


@pytest.mark.parametrize("tiling", ["square", "hex", "tri"])
def test_reaches_exactly_what_the_rule_allows(tiling, monkeypatch):
    monkeypatch.setattr(replay, "_BATCH", 7)
    for board, start, rounds in games(tiling, 30):
        assert cells_of(rounds != NEVER) == oracle.reachable(board, start)


@pytest.mark.parametrize("tiling", ["square", "hex", "tri"])
def test_each_step_has_reasons_that_the_player_has_seen(tiling):
    joint = 0
    for board, start, rounds in games(tiling, 90):
        for cell in cells_of(rounds != NEVER) - {start}:
            clues = reasons(board.tiling, board.cells, rounds, cell)
            assert set(clues) <= oracle.within(board, cell, 4)
            if rounds[clues[0]] == rounds[cell]:
                assert board.cells[clues[0]] == 0
                continue
            decided = cells_of((rounds != NEVER) & (rounds < rounds[cell]))
            assert set(clues) <= decided
            assert oracle.follows(board, decided, clues, cell)
            assert not any(oracle.follows(board, decided, {*clues} - {c}, cell) for c in clues)
            joint += len(clues) > 1
    assert joint


@pytest.mark.parametrize(("row", "reached"), [("0?1*", True), ("1?1?1*", False)])
def test_a_clue_five_steps_away_is_no_help(row, reached):
    board = Board.from_rows([row])
    starts = sorted(cells_of(board.cells < COVERED))
    assert (play(board.tiling, board.cells, starts)[0, -1] != NEVER) == reached


def test_a_contradiction_proves_nothing():
    assert forcing([(0b011, 1), (0b010, 1), (0b010, 0)], False, Deadline()) == [0, 1]
    assert forcing([(0b111, 1), (0b1010, 1), (0b1010, 2)], True, Deadline()) is None


def test_finds_the_four_clues_of_the_half_adder_that_are_out_of_reach():
    board, circuit = oracle.half_adder("square")
    rounds = play(board.tiling, board.cells, [(0, 0)])
    assert len(cells_of((rounds == NEVER) & (board.cells < COVERED))) == 4
    assert (rounds[board.cells == COVERED] == NEVER).all()
    report = verify_board(dataclasses.replace(board, start=(0, 0)), circuit)
    assert [name for name, kept in report.promises.items() if not kept] == ["one-click"]
    assert report.witnesses["one-click"].cell == min(
        cells_of((rounds == NEVER) & (board.cells != COVERED))
    )


def test_stops_at_the_deadline():
    board = Board.from_rows(["01*1"])
    with pytest.raises(UndecidedError):
        play(board.tiling, board.cells, [(0, 0)], Deadline(0))
