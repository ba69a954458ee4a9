import dataclasses
import re

import numpy as np
import pytest

import minewire
from minewire.core.board import Board
from minewire.core.errors import InputError
from minewire.core.rules.cells import FLAG
from minewire.draw.figures.grid import CellCanvas
from minewire.draw.figures.shown import Shown
from minewire.draw.options import Options
from minewire.draw.worksheet.figures import Plates
from minewire.draw.worksheet.ruler import ruler_scene

from helpers.drawn import AWKWARD, TILINGS, adder, pdflatex, texts, tool

ONE_TWO_ONE = Board.from_rows(["???", "121"], mines=2)


def source(tmp_path, board, **options):
    """The words of the LaTeX worksheet."""
    minewire.render(board, tmp_path / "sheet.tex", worksheet=True, **options)
    return " ".join((tmp_path / "sheet.tex").read_text().replace("{:}{}", ":").split())


@pytest.mark.parametrize("format", ["pdf", "tex"])
def test_the_puzzle_has_a_page_to_itself_and_names_stay_text(run, tmp_path, format):
    path = tmp_path / f"sheet.{format}"
    dataclasses.replace(ONE_TWO_ONE, inputs={AWKWARD[2]: (0, 0)}).save(tmp_path / "board.json")
    ran = run("render", tmp_path / "board.json", "--worksheet", "--title", "$5 & #1", "-o", path)
    assert ran.status == 0
    text = tool("pdftotext", "-raw", pdflatex(path) if format == "tex" else path, "-")
    puzzle, answers = (page.replace(" ", "").replace("\n", "") for page in text.split("\f", 1))
    assert "$5&#1" in puzzle
    assert "Theboardhas2mines" in puzzle
    assert "Key" not in puzzle
    assert f"exactlyonelayout.Ithas{AWKWARD[2]}=1" in answers
    assert "among(0,0),(0,1)and(0,2),so(0,2)isamine" in answers


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_compiled_board_is_worked_through_to_its_layout(tmp_path, tiling):
    board = adder(tiling, sum=1)
    words = source(tmp_path, board, inputs={"a": 1, "b": 0})
    assert "It has a = 1, b = 0 and cin = 0, which gives sum = 1 and cout = 0." in words
    assert "Every cell is decided" in words
    layout = minewire.assign(board, {"a": 1, "b": 0, "cin": 0})
    chains = re.findall(r"\((\d+),(\d+)\) (mine|safe)", words)
    assert len(chains) > 10
    assert all(((int(r), int(c)) in layout) == (kind == "mine") for r, c, kind in chains)


def test_the_key_says_when_there_is_no_layout_or_many(tmp_path):
    words = source(tmp_path, Board.from_rows(["1?0"]))
    assert "The ringed cells rule it out: (0,0) and (0,2)." in words
    assert "That is a contradiction" in words
    assert "total alone" in source(tmp_path, Board.from_rows(["??"], mines=3))
    words = source(tmp_path, Board.from_rows(["?1?"]))
    assert "0 must hold a mine, 0 must be safe, and 2 can be either" in words
    assert "Try a = " in source(tmp_path, Board.from_rows(["?1?"], inputs={"a": (0, 0)}))


def test_steps_that_do_not_suffice_are_not_passed_off_as_all(tmp_path):
    # Only the total tells which of its two states this long wire is in.
    words = source(tmp_path, Board.from_rows(["?1" * 20 + "?"], mines=11))
    assert "exactly one layout" in words
    assert "For 21 certain cells, the key takes a longer argument." in words


@pytest.mark.parametrize("tiling", TILINGS)
def test_numbers_stand_in_line_with_their_rows_and_columns(tiling):
    board = Board.from_rows(["????"] * 3, tiling)
    top, _, left, _ = map(
        dict, map(texts, ruler_scene(CellCanvas(board.tiling, board.cells, (5, 8))))
    )
    assert (list(top), list(left)) == (["8", "9", "10", "11"], ["5", "6", "7"])
    assert [x for x, _ in top.values()] == [board.tiling.centre(5, c)[0] for c in range(8, 12)]
    assert all(abs(left[str(r)][1] - board.tiling.centre(r, 8)[1]) < 0.3 for r in (5, 6, 7))


def test_a_large_board_is_cut_into_pages_that_cover_it():
    board, seen = Board.from_rows(["?" * 170] * 60), np.zeros((60, 170), bool)
    figures = list(Plates(board, Options(), None).figures(Shown(board.cells == FLAG)))
    for figure in figures:
        top, bottom, left, right = map(int, re.findall(r"\d+", figure.caption))
        seen[top : bottom + 1, left : right + 1] = True
    assert len(figures) > 1
    assert seen.all()
    assert min(figure.unit for figure in figures) > 3


def test_time_running_out_is_undecided_and_writes_nothing(run, tmp_path):
    ONE_TWO_ONE.save(tmp_path / "board.json")
    path = tmp_path / "sheet.tex"
    assert (
        run("render", tmp_path / "board.json", "--worksheet", "--timeout", 0, "-o", path).status
        == 3
    )
    assert not path.exists()


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("x.png", {}, "pdf or tex"),
        ("x.pdf", {"region": ((0, 1), (0, 1))}, "does not apply to a worksheet"),
        ("x.pdf", {"frames": True}, "no frames"),
        ("x.pdf", {"cell_size": 900}, "too large for the paper"),
        ("x.pdf", {"worksheet": False, "timeout": 1}, "only a worksheet"),
    ],
)
def test_a_bad_request_is_refused(tmp_path, name, options, message):
    with pytest.raises(InputError, match=message):
        minewire.render(ONE_TWO_ONE, tmp_path / name, **{"worksheet": True, **options})
