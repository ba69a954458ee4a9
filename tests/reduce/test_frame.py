import json
import pickle

import pytest

import minewire
from minewire.cli import main
from minewire.core.rules.tiling import TILINGS

from helpers.awkward import ripple_adder

FORMULA = minewire.parse_formula("(a ^ b) & (b | ~c)")


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("size", [(90, 31), (61, 60)])
def test_a_fitted_board_has_exactly_that_size_and_is_right(tiling, size):
    board = minewire.compile_circuit(FORMULA, tiling, {}, fit=size, effort=0.3)
    assert board.shape == size[::-1]
    assert minewire.verify_board(board, FORMULA).ok


@pytest.mark.parametrize("options", [{"one_click": True}, {"style": "textbook"}])
def test_other_boards_fit_too(options):
    board = minewire.compile_circuit(FORMULA, fit="121x90", effort=0.3, **options)
    assert board.shape == (90, 121)
    assert minewire.verify_board(board, FORMULA).ok


def test_a_formula_fits_an_expert_board():
    board = minewire.compile_circuit(FORMULA, fit="30 X 16")
    assert board.shape == (16, 30)
    assert minewire.verify_board(board, FORMULA).ok


def test_a_miss_names_the_smallest_size_reached():
    with pytest.raises(minewire.FitError, match="no board of 9x9 was found") as caught:
        minewire.compile_circuit(FORMULA, fit="9x9")
    assert isinstance(caught.value, minewire.UndecidedError)
    assert pickle.loads(pickle.dumps(caught.value)).reached == caught.value.reached
    assert max(caught.value.reached) > 9


def test_the_command_exits_3_and_writes_nothing(tmp_path, capsys):
    board = tmp_path / "board.json"
    assert main(["compile", "--formula", "a & b", "--fit", "5x4", "-o", str(board), "--json"]) == 3
    told = json.loads(capsys.readouterr().out)
    assert f"{told['width']}x{told['height']}" in told["error"]
    assert not board.exists()


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("aspect", [(16, 9), (1, 3)])
def test_an_aspect_shapes_the_layout_and_not_just_its_margin(tiling, aspect):
    circuit = ripple_adder(8)
    usual, board = (
        minewire.compile_circuit(circuit, tiling, {}, effort=0.2, aspect=shape)
        for shape in (None, aspect)
    )
    width, height = board.tiling.centre(*board.shape)
    assert width / height == pytest.approx(aspect[0] / aspect[1], rel=0.08)
    assert board.cells.size < 1.6 * usual.cells.size
    assert minewire.verify_board(board, circuit).ok


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"fit": "30"}, "such as 30x16"),
        ({"fit": "0x16"}, "such as 30x16"),
        ({"fit": "30.5x16"}, "whole cells"),
        ({"fit": "1000000x1000000"}, "past the limit"),
        ({"aspect": "wide"}, "such as 16:9"),
        ({"aspect": "nan:1"}, "such as 16:9"),
        ({"aspect": "1000:1"}, "past 100 to 1"),
        ({"aspect": "16:9", "fit": "30x16"}, "not both"),
    ],
)
def test_a_bad_frame_is_bad_input(options, cause):
    with pytest.raises(minewire.InputError, match=cause):
        minewire.compile_circuit(FORMULA, **options)
