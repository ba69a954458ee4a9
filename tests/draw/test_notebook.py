"""What a notebook gets: cells by name, pictures and tables."""

import numpy as np
import pytest
from matplotlib.figure import Figure

import minewire
from minewire import COVERED, signals


@pytest.fixture(scope="module", params=["square", "hex", "tri"])
def board(request):
    a, b, c = signals("a b c")
    both = (a & b).named("both")
    circuit = {"y": both ^ c, "z": both | ~c}
    return minewire.compile_circuit(circuit, request.param, {}, effort=0.1)


def test_a_gadget_has_cells_and_a_box_that_slices(board):
    cells, seen = np.asarray(board), np.zeros(board.shape, bool)
    for gadget in board.gadgets:
        assert (cells[board.box(gadget)] == COVERED).any()
        seen[tuple(np.transpose(board.gadget_cells(gadget)))] = True
        if board.tiling.name == "square":
            _, row, column, height, width, _ = gadget
            assert cells[row : row + height, column : column + width].shape == (height, width)
    assert seen[cells == COVERED].all()


def test_the_cells_of_a_signal_follow_it(board):
    for name, follows in ("a", lambda a, b: a), ("both", lambda a, b: a & b):
        cells = minewire.signal_cells(board, name)
        seen = {}
        for a, b, c in np.ndindex(2, 2, 2):
            layout = minewire.assign(board, {"a": a, "b": b, "c": c})
            mines = [cell in layout for cell in cells]
            assert seen.setdefault(follows(a, b), mines) == mines
        assert len(cells) > 1
        assert seen[0] == [not mine for mine in seen[1]]
    with pytest.raises(minewire.InputError, match="named nothing"):
        minewire.signal_cells(board, "nothing")


def test_axes_have_the_tilings_coordinates_whatever_stands_round_the_board(board):
    def first_cells(**options):
        ax = minewire.render(board, ax=Figure().add_subplot(), **options)
        return np.array(ax.collections[0].get_offsets())

    middles = {tuple(np.round(board.tiling.centre(*cell), 6)) for cell in np.ndindex(board.shape)}
    for options in {}, {"title": "A title", "inputs": {"a": 1}}:
        assert set(map(tuple, first_cells(**options).round(6))) <= middles


def test_a_circuit_a_solution_and_a_report_display():
    circuit = minewire.make_circuit({"<y>": signals("a b")[0] & signals("b")[0]})
    assert "&lt;y&gt;" in circuit._repr_mimebundle_()["image/svg+xml"]
    board = minewire.compile_circuit(circuit, effort=0)
    assert "a=1 b=1 &lt;y&gt;=1" in minewire.solve_position(board)._repr_html_()
    wrong = minewire.make_circuit({"<y>": signals("a")[0] | signals("b")[0]})
    assert "refuted" in minewire.verify_board(board, wrong)._repr_html_()
    circuit.add_node("loose")
    assert "has no type" in circuit._repr_mimebundle_()["text/plain"]
