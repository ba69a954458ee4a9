import pytest

import minewire

from helpers.awkward import circuit

UNREAD = [f"u{number}" for number in range(40)]
GRAPH = circuit([*UNREAD[:20], "a", "b", *UNREAD[20:]], [("y", "and", "a", "b")], ["y", "u30"])


@pytest.mark.parametrize(
    ("tiling", "one_click"),
    [("square", False), ("square", True), ("hex", False), ("tri", True), ("knight", False)],
)
def test_many_unread_inputs_stay_free_and_in_order(tiling, one_click):
    require = {"y": 1, "u35": 0}
    board = minewire.compile_circuit(GRAPH, tiling, require, one_click=one_click, effort=0.1)
    assert list(board.inputs) == list(GRAPH.graph["inputs"])
    assert minewire.verify_board(board, GRAPH).ok
    assert minewire.solve_position(board, count=True).count == 2**39


def test_an_unread_input_takes_little_more_than_its_two_ends():
    graph = circuit([f"u{number}" for number in range(500)], [("y", "and", "u0", "u1")], "y")
    assert minewire.compile_circuit(graph, effort=0.1).cells.size <= 500 * 40
