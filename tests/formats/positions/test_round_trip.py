"""Random positions, written in every style, come back equal or are refused."""

import random

import pytest

from minewire import InputError, read_position

from helpers.position_styles import DRAWINGS, STYLES, TABLES, cells, position

_rng = random.Random(21)
POSITIONS = [position(_rng, tiling) for tiling in ["square"] * 12 + ["hex", "tri"] * 2]
SYMBOLS = {
    "no blanks": {},
    "blanks are covered": {"covered": " ", "flag": "F"},
    "blanks are zeros": {"zero": " "},
}


@pytest.fixture
def comes_back(tmp_path):
    """Whether the text is read; it must not be read as another position."""

    def comes_back(board, text, name="position.txt", **options):
        (tmp_path / name).write_bytes(text.encode())
        tiling = None if board.tiling.name == "square" else board.tiling
        try:
            found = read_position(tmp_path / name, tiling=tiling, assumed=lambda _: 0, **options)
        except InputError:
            return False
        assert (found.rows, found.tiling) == (board.rows, board.tiling), text
        return True

    return comes_back


@pytest.mark.parametrize("symbols", SYMBOLS)
@pytest.mark.parametrize("name", TABLES)
def test_a_table_is_never_refused(comes_back, name, symbols):
    for board in POSITIONS:
        rows = [[cell.strip() for cell in row] for row in cells(board, **SYMBOLS[symbols])]
        assert comes_back(board, TABLES[name](rows), name)


def is_finished_game(board, text, options):
    rows = ["".join(line.split()) for line in text.strip("\n").split("\n")]
    is_whole = all(len(row) == board.shape[1] for row in rows) and len(rows) < board.shape[0]
    return "covered" in options and is_whole


@pytest.mark.parametrize("symbols", SYMBOLS)
@pytest.mark.parametrize("drawing", DRAWINGS)
def test_a_drawing_is_never_misread(comes_back, drawing, symbols):
    options = SYMBOLS[symbols]
    texts = [(board, DRAWINGS[drawing](cells(board, **options))) for board in POSITIONS]
    # Stripped of all its blanks, a drawing is the very text of another, finished game.
    telling = [(board, text) for board, text in texts if not is_finished_game(board, text, options)]
    read = sum(comes_back(board, text) for board, text in telling)
    if "indented" not in drawing:  # Where an option says that blanks are cells, a margin is too.
        read = max(read, sum(comes_back(board, text, **options) for board, text in texts))
    hides_its_edge = "covered" in options and ("stripped" in drawing or "indented" in drawing)
    assert hides_its_edge or read > len(POSITIONS) / 2


@pytest.mark.parametrize("style", STYLES)
def test_a_style_is_never_misread(comes_back, style):
    # Three bare digits along an edge are clues if they can be, so these boards are larger.
    boards = [board for board in POSITIONS if min(board.shape) > 3]
    assert sum(comes_back(board, STYLES[style](board)) for board in boards) > len(boards) / 2


def test_one_stray_blank_never_changes_a_position(comes_back):
    read = 0
    for board in POSITIONS[:4]:
        text = DRAWINGS["spaced"](cells(board))
        read += sum(comes_back(board, f"{text[:at]} {text[at:]}") for at in range(len(text)))
    assert read > 100
