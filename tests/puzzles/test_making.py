from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import minewire
from minewire import COVERED, FLAG

from helpers.drawn import pdflatex, tool

GRADES = ["easy", "medium", "hard", "fiendish"]
HEART = [".#.#.", "#####", ".###.", "..#.."]


@pytest.mark.parametrize(
    ("grade", "options"),
    [
        *((grade, {}) for grade in GRADES),
        ("medium", {"tiling": "hex"}),
        ("medium", {"rule": "liar"}),
        ("medium", {"rule": "quad"}),
    ],
)
def test_a_puzzle_has_one_solution_its_grade_and_no_clue_to_spare(grade, options):
    board, layout, _ = minewire.make_puzzle("6x6", 12, grade, **options)
    solution = minewire.solve_position(board)
    assert (solution.unique, solution.layout, board.mines) == (True, layout, 12)
    assert not (board.cells == FLAG).any()
    assert minewire.grade_puzzle(board).grade == grade
    for place in np.flatnonzero(board.cells != COVERED):
        cells = board.cells.copy()
        cells.flat[place] = COVERED
        grading = minewire.grade_puzzle(replace(board, cells=cells))
        assert not grading.unique or grading.grade != grade


def test_a_seed_gives_one_puzzle_and_each_grade_another_solution():
    first, again, other = (minewire.make_puzzle("7x7", 10, seed=seed) for seed in (1, 1, 2))
    assert first.board.rows == again.board.rows != other.board.rows
    assert first.layout != minewire.make_puzzle("7x7", 10, "easy", seed=1).layout


@pytest.mark.parametrize("grade", GRADES[:3])
def test_a_game_is_won_from_its_first_click(run, tmp_path, grade):
    board, layout, _ = minewire.make_puzzle("9x9", 18, grade, no_guess=True)
    cells = np.full(board.shape, COVERED, np.uint8)
    cells[board.start] = 0
    assert minewire.play_without_guessing(replace(board, cells=cells), layout).solvable
    assert minewire.grade_puzzle(board).grade == grade
    board.save(tmp_path / "game.json")
    assert run("export", tmp_path / "game.json", "-o", tmp_path / "game.mbf").status == 0
    places = [number for row, column in layout for number in (column, row)]
    assert list((tmp_path / "game.mbf").read_bytes()) == [9, 9, 0, 18, *places]


@pytest.mark.parametrize(("mode", "ending"), [("1", "pbm"), ("RGBA", "png"), ("P", "gif")])
def test_a_picture_gives_the_mines(tmp_path, mode, ending):
    dark = np.array([[symbol == "#" for symbol in row] for row in HEART])
    picture = Image.fromarray(~dark).convert(mode)
    if mode == "RGBA":
        picture = Image.fromarray(np.uint8(dark[:, :, None] * [0, 0, 0, 255]))
    picture.save(path := tmp_path / f"heart.{ending}")
    board = minewire.make_puzzle("7x6", grade="easy", picture=path).board
    solution = minewire.solve_position(board)
    assert solution.unique
    assert (solution.layout.mask(board.shape) == np.pad(dark, 1)).all()


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("--size 3x3 --mines 9", 2, "1 to 8 mines"),
        ("--size 3x3", 2, "a size and a number"),
        ("--size 900x900 --mines 5", 2, "past the limit"),
        ("--size 3x3 --mines 2 --grade evil", 2, "the grades are"),
        ("--size 3x3 --mines 8 --no-guess", 2, "no room for a first click"),
        ("--from-picture README.md", 2, "no whole picture"),
        ("--size 4x4 --mines 1 --rule quad", 3, "allows no layout"),
        ("--size 2x2 --mines 1 --grade fiendish --timeout 0.3", 3, "the tries gave"),
    ],
)
def test_what_cannot_be_made(run, tmp_path, monkeypatch, words, status, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "README.md").write_text("text")
    ran = run("puzzle", "make", *words.split(), "-o", "p.json")
    assert (ran.status, cause in ran.err, (tmp_path / "p.json").exists()) == (status, True, False)


def test_a_sheet_has_several_puzzles_a_page_and_the_keys_apart(tmp_path):
    boards = [minewire.make_puzzle("6x6", 8, seed=seed).board for seed in range(5)]
    assert minewire.write_puzzle_sheet(boards, tmp_path / "s.pdf") == ["medium"] * 5
    puzzles, keys, _ = tool("pdftotext", tmp_path / "s.pdf", "-").split("\f")
    assert (puzzles.count("Medium, 8 mines"), "Keys" in puzzles, "Keys" in keys) == (5, False, True)
    minewire.write_puzzle_sheet(boards[:1], tmp_path / "s.tex", key=tmp_path / "k.tex", title="$&%")
    assert "Keys" not in (tmp_path / "s.tex").read_text()
    pdflatex(tmp_path / "k.tex")
    with pytest.raises(minewire.InputError, match="puzzle 1 has several solutions"):
        minewire.write_puzzle_sheet([minewire.Board.from_rows(["?1?"])], tmp_path / "no.pdf")
