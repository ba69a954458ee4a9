"""Board and layout files."""

import gzip
import json

import pytest

from minewire import Board, Layout, read_board, read_layout

from helpers.format_samples import BOARD_FILE, LAYOUT_FILE

BOARD, LAYOUT = BOARD_FILE.read_text(), LAYOUT_FILE.read_text()


def test_a_position_needs_no_pins_or_total(tmp_path):
    Board.from_rows(["c?", "?*"], "tri").save(tmp_path / "position.json")
    board = read_board(tmp_path / "position.json")
    assert (board.rows, board.mines, board.inputs, board.start) == (["c?", "?*"], None, {}, None)


@pytest.mark.parametrize("mines", [[], [(0, 0)], [(123456, 7), (0, 98765432)]])
def test_layouts_survive_saving(tmp_path, mines):
    Layout(mines).save(tmp_path / "layout.json.gz")
    assert read_layout(tmp_path / "layout.json.gz") == Layout(mines)


def test_mines_under_another_key_are_not_the_layout(save):
    text = LAYOUT.replace('"mines"', '"old": {"mines": [[5, 5]]}, "\\u006dines"')
    assert read_layout(save("layout.json", text)) == Layout([(0, 0), (1, 4)])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_them(save, encoding):
    def saved(text):
        pretty = json.dumps(json.loads(text), indent="\t", ensure_ascii=False)
        return save("file", gzip.compress(pretty.replace("\n", "\r\n").encode(encoding)))

    assert list(read_board(saved(BOARD)).outputs) == ["é[0]", "one"]
    assert read_layout(saved(LAYOUT)) == Layout([(0, 0), (1, 4)])


@pytest.mark.parametrize("notes", [{"by": "x"}, [{"kind": "or"}], [["or", 0, 0, 10**9, 1, "a"]]])
def test_gadget_notes_of_another_shape_are_an_unknown_key(save, notes):
    board = read_board(save("board.json", json.dumps(json.loads(BOARD) | {"gadgets": notes})))
    assert board.gadgets == ()
    board.save(path := save("copy.json", ""))
    assert json.loads(path.read_text())["gadgets"] == notes


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"version": 1', '"version": 4', 3, "version 4, and this Minewire reads 3; upgrade"),
        ('"version": 1', '"version": true', 3, '"version" must be 1'),
        ('"version": 1,', "", None, 'the key "version" is missing'),
        ("minewire-board", "minewire-layout", 2, "its format is 'minewire-layout'"),
        ('"square"', '"cairo"', 4, "unknown tiling 'cairo'"),
        ('"mines": 2', '"mines": -2', 5, "whole number"),
        ('"mines": 2', '"mines": 2, "mines": 3', None, "'mines' occurs twice"),
        ('"mines": 2,', '"mines": 2', 6, "not valid JSON"),
        ('"1101?"', '"1101"', 12, "row 1 has 4 cells, but row 0 has 5"),
        ('"1101?"', '"11é1?"', 12, "the cell [1, 2] is 'é'"),
        ('"1101?"', "11011", 10, "list of strings"),
        ('"a": [0, 4]', '"a": [0, 5]', 6, "the pin a, [0, 5], is off the board"),
        ('"a": [0, 4]', '"a": [0, -1]', 6, "the pin a must be [row, column]"),
        ('"a": [0, 4]', '"a": [0.0, 4]', 6, "the pin a must be [row, column]"),
        ('"inputs"', '"input"', 6, "not 'input'"),
        ('{"one": 1}', '{"two": 1}', 7, "two names no pin"),
        ('{"one": 1}', '{"one": 2}', 7, "must be 0 or 1"),
        ('{"one": 1}', "[]", 7, "must be an object"),
        ('"start": [0, 2]', '"start": [2, 0]', 8, "off the board"),
        (BOARD, "INPUT(a)", 1, "not a minewire-board file"),
        (BOARD, "", None, "empty"),
    ],
)
def test_bad_boards(refused, old, new, line, cause):
    refused("json", BOARD.replace(old, new), line, cause, read_board)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"version": 1', '"version": 7', 1, "upgrade"),
        ("minewire-layout", "minewire-board", 1, "not a minewire-layout file"),
        ("[1, 4]", "[0, 0]", None, "the mine at [0, 0] is listed twice"),
        ("[1, 4]", "[1, 4, 2]", 1, "mine 1 must be [row, column]"),
        ("[1, 4]", "[1, -4]", 1, "mine 1 must be [row, column]"),
        ("[1, 4]", "[1, 4.5]", 1, "mine 1 must be [row, column]"),
        ("[1, 4]", "[1, 4294967300]", 1, "mine 1 must be [row, column]"),
        ("[1, 4]", "[1, true]", 1, "mine 1 must be [row, column]"),
        ("[1, 4]", '"14"', 1, "mine 1 must be [row, column]"),
        ("[1, 4]", "14", 1, "mine 1 must be [row, column]"),
        ("[0, 0], [1, 4]", "[0], [0, 1, 4]", 1, "mine 0 must be [row, column]"),
        ("[[0, 0], [1, 4]]", "2", 1, "must be a list"),
    ],
)
def test_bad_layouts(refused, old, new, line, cause):
    refused("json", LAYOUT.replace(old, new), line, cause, read_layout)
