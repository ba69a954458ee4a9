"""The second opinion that the other tests here rely on must itself be able to say no."""

import pytest

from helpers.plain_sat import Position, check_promises

FREE_INPUT = {(0,): (), (1,): ()}
TWO_FREE_INPUTS = {(a, b): () for a in (0, 1) for b in (0, 1)}


def board(rows, mines, inputs=(), outputs=(), tiling="square"):
    pins = {"inputs": dict(inputs), "outputs": dict(outputs)}
    return {"tiling": tiling, "rows": rows, "mines": mines, "pins": pins, "require": {}}


def test_a_sound_board_passes():
    inverter = board(["?1?"], 1, {"a": [0, 0]}, {"y": [0, 2]})
    assert check_promises(inverter, {(0,): (1,), (1,): (0,)}) == 2


@pytest.mark.parametrize(
    ("promise", "file", "table"),
    [
        ("faithful", board(["?1?"], 1, {"a": [0, 0]}, {"y": [0, 2]}), {(0,): (0,), (1,): (1,)}),
        ("parsimonious", board(["?1?"], 1), {(): ()}),
        ("balanced", board(["?1?1?"], 1, {"a": [0, 0]}), FREE_INPUT),
        ("silent", board(["?1??1?"], 2, {"a": [0, 0], "b": [0, 5]}), TWO_FREE_INPUTS),
        ("self-evident", board(["*1?"], 1), {(): ()}),
    ],
)
def test_each_broken_promise_is_named(promise, file, table):
    with pytest.raises(AssertionError, match=promise):
        check_promises(file, table)


@pytest.mark.parametrize(("tiling", "count"), [("square", 8), ("hex", 6), ("tri", 12)])
def test_cells_have_their_tilings_neighbours(tiling, count):
    position = Position(board(["?" * 7] * 5, 0, tiling=tiling))
    assert [len(position.around(cell)) for cell in [(1, 3), (2, 3)]] == [count, count]
