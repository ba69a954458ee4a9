"""Each way of writing a position reads as that position, or is refused with its cause."""

import random
import re
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from minewire import Board, InputError, read_board, read_position, solve_position
from minewire.core.rules.cells import COVERED
from minewire.core.rules.tiling import HEX_ARRANGEMENTS
from minewire.formats.positions.links import _unmasked

from helpers.position_styles import STYLES, aligned, cells, game

INPUTS = Path(__file__).parent / "inputs"
SAFE = [(2, 3), (3, 3)]
SIZES = [(4, 6), (5, 4), (8, 9), (12, 13)]
_rng = random.Random(3)
GAMES = [game(_rng, tiling, *size) for tiling in ("square", "hex", "tri") for size in SIZES]


@pytest.fixture
def read(tmp_path):
    def read(text, name="position.txt", **options):
        (tmp_path / name).write_text(text, "utf-8")
        read.assumed = []
        return read_position(tmp_path / name, assumed=read.assumed.append, **options)

    return read


@pytest.mark.parametrize("style", STYLES)
def test_a_style_on_every_tiling(read, style):
    questions = []
    for board in GAMES:
        try:
            found = read(STYLES[style](board), tiling=board.tiling)
        except InputError as error:
            questions.append(error.cause)
        else:
            assert (found.rows, found.tiling) == (board.rows, board.tiling)
            assert found.mines == (board.mines if style in STATING else None)
    assert len(questions) <= 2
    assert all(re.search("may be (a covered cell|the mine total) or", q) for q in questions)


STATING = ("total first", "sentence", "json")


@pytest.mark.parametrize(
    ("name", "options", "count", "safe", "mines"),
    [
        ("axis_labels", {"mines": 4}, 56, SAFE, [(2, 2)]),
        ("emoji_keycaps", {"mines": 4}, 56, SAFE, []),
        ("minus_one", {"mines": 4}, 56, SAFE, [(2, 2)]),
        ("slash_is_zero", {"mines": 4}, 56, SAFE, []),
        ("star_covered", {"mines": 4, "covered": "*"}, 56, SAFE, [(2, 2)]),
        ("total_first", {}, 56, SAFE, []),
        ("spoiler_bars", {}, 1, [], [(0, 5), (1, 3), (2, 2), (3, 5)]),
        (
            "hex_even_rows",
            {"mines": 3},
            3,
            [(0, 3), (0, 4), (1, 3), (1, 4), (2, 4), (3, 4)],
            [(1, 2)],
        ),
        (
            "hex_rhombus",
            {"mines": 3, "tiling": "hex"},
            3,
            [(0, 3), (0, 4), (1, 4), (2, 4), (3, 0), (3, 3), (3, 4)],
            [(1, 2), (3, 1)],
        ),
    ],
)
def test_known_answers(name, options, count, safe, mines):
    board = read_position(INPUTS / f"{name}.txt", assumed=lambda _: None, **options)
    result = solve_position(board, count=True)
    assert (result.count, result.safe, result.mines) == (count, safe, mines)


@pytest.mark.parametrize("steps", HEX_ARRANGEMENTS)
def test_hexagons_touch_as_they_are_indented(read, tmp_path, steps):
    tiling = HEX_ARRANGEMENTS[steps]
    margins = 5 + np.cumsum([0, *steps, *steps])
    for a, b in product(np.ndindex(5, 4), repeat=2):
        across, down = abs(margins[a[0]] + 2 * a[1] - margins[b[0]] - 2 * b[1]), abs(a[0] - b[0])
        assert (b in tiling.neighbours(a, (5, 4))) == ((across, down) in [(2, 0), (1, 1)])
    board = game(random.Random(1), tiling.name, 5, 4)
    for covered, label in product(["?", "-1"], ["", "{}  "]):
        rows = aligned(cells(board, covered, "F"), "  ").splitlines()
        text = "".join(
            f"{label.format('ABCDE'[r])}{' ' * margins[r]}{row}\n" for r, row in enumerate(rows)
        )
        found = read(text)
        assert (found.rows, found.tiling) == (board.rows, tiling)
    board.save(tmp_path / "board.json")
    assert read_board(tmp_path / "board.json").tiling is tiling


@pytest.mark.parametrize(
    ("text", "options", "rows", "told"),
    [
        ("//1?\n/12?\n/1??", {}, ["001?", "012?", "01??"], "'/' is a 0"),
        ("//1EE\n/12EE\n/1*EE", {}, ["001??", "012??", "01*??"], "'E' is a covered"),
        ("//123456\n01??\n01??", {}, ["01??", "01??"], "line 1 is a comment"),
        ("//1...\n//2...\n//1...", {}, ["001???", "002???", "001???"], "'/' is a 0"),
        (" │123│\n—│———│\n1│/1.│\n2│/1.│\n—│———│", {}, ["01?"] * 2, "label the rows"),
        ("  3 4 5\n6 0 1 ?\n7 0 1 ?", {}, ["01?"] * 2, "6 to 7 label the rows"),
        ("  G H J\n2 0 1 ?\n1 0 1 ?", {}, ["01?"] * 2, "G to J label the columns"),
        ("  Б В Г\n1 0 1 ?\n2 0 1 ?", {}, ["01?"] * 2, "label the columns"),  # noqa: RUF001
        ("| | |\n|1|?|\n|___|\n| | |\n|1|?|\n|___|", {}, ["1?"] * 2, None),
        ("00 01 ??\n00 01 ??", {}, ["01?"] * 2, "'??' is a covered"),
        ("board = '''\n01?\n01?\n'''", {}, ["01?"] * 2, None),
        ("board:\n  - [1, -1]\n  - [1, -1]", {}, ["1?"] * 2, "'-1' is a covered"),
        ("vec![vec![1, 10], vec![1, 10]]", {}, ["1?"] * 2, "'10' is a covered"),
        ("[[1,_],[1,_]].", {}, ["1?"] * 2, "'_' is a covered"),
        ("01 \n12 \n   \n F ", {}, ["01?", "12?", "???", "?*?"], "blank line 3 is a row"),
        ("1E+00,-1E+00\n1E+00,-1E+00", {}, ["1?"] * 2, "'-1' is a covered"),
        ("#|#|1\n-+-+-\n#|#|1", {}, ["??1", "??1"], "'#' is a covered"),
        ("0 1 2\n? ? ?\n? ? ?", {}, ["012", "???", "???"], "clues, not labels"),
        ("0 1 2\n? ? ?\n? ? ?", {"labels": True}, ["???", "???"], "label the columns"),
        ("1 2 3\n0 1 ?\n0 1 ?", {"labels": False}, ["123", "01?", "01?"], None),
        ("# 1 2 3\n1 0 1 ?\n2 0 1 ?", {}, ["01?", "01?"], "label the rows"),
        ("          11\n012345678901\n01??????????", {}, ["01" + "?" * 10], "label the columns"),
        ("01?\n01?\n\n01?", {}, ["01?"] * 3, "blank line 3"),
        ("?1 1?\n11 11\n\n11 11\n?1 1?", {}, ["?101?", "11011", "00000", "11011", "?101?"], "row"),
        ("Expert board\n01?\n01?", {}, ["01?"] * 2, "line 1 is text"),
        ("? 1\n   ? 1\n ? 1", {}, ["?1"] * 3, "indentation"),
        ("-1  1\n 1  1\n-1  1", {}, ["?1", "11", "?1"], "'-1' is a covered"),
        ("0 1 9\n0 1 9", {}, ["01?"] * 2, "'9' is a covered"),
        ("[[1, 10], [11, 10]]", {"covered": "10", "flag": "11"}, ["1?", "*?"], None),
        ("1,-1\n-2,shut", {"covered": "-1,shut", "flag": "-2"}, ["1?", "*?"], None),
        ("||⬜||||1||||💣||\n||⬜||||1||||1||", {}, ["01*", "011"], "spoilers are lifted"),
        ("01||💣||\n01||1||", {"covered": "||"}, ["01?", "01?"], None),
        ("?||1\n?||?", {}, ["?01", "?0?"], "a blank is a 0"),
        ('{"board": [[1, -1]], "name": "a"}', {}, ["1?"], "'name' plays no part"),
        ("1*\n11", {}, ["1*", "11"], None),
        ("0F\n11", {}, ["0*", "11"], None),
        ("0*\n1?", {}, ["0*", "1?"], None),
        ("https://puzz.link/p?mines/4/2/g2i13g", {}, ["?2??", "?13?"], "puzz.link"),
        ("6x4:0,0,u044201", {}, ["001???", "012???", "01????", "01????"], "game ID"),
    ],
)
def test_what_is_not_plain_is_told(read, text, options, rows, told):
    assert read(text, **options).rows == rows
    assert any(told in line for line in read.assumed) if told else not read.assumed


def test_totals(read):
    assert read("mines left: 1\n?*\n22").mines == 2
    assert read("6x4:0,0,u044201").mines == 4
    for head in ("Mines 1", "3x2, 1 mine", "width=3 height=2 mines=1"):
        assert read(f"{head}\n01?\n01?").mines == 1
    assert read("1\n[[0, 1, -1], [0, 1, -1]]").mines == 1
    assert read("2\n1 ?\n? ?", mines=1).rows == ["1?", "??"]
    assert read("12\n??\n??").rows == ["12", "??", "??"]


def test_a_masked_layout():
    # The game's own test values: 28 bits, and fifty bytes of zeros.
    assert _unmasked(bytes.fromhex("07fa6500"), 28).hex() == "12345670"
    masked = (
        "b202c07b990c01f6ff2d544707f60e506019b671fcb1d8b5a2"
        "10b0af913db85d37ca27f52a9f78bba3a80030db3d01d8df78"
    )
    assert _unmasked(bytes.fromhex(masked), 400) == bytes(50)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("0 1 * *\n0 1 * *", 1, r"the 1 at \(0,1\) cannot be met; give --covered '\*'"),
        (". . 1 * *\n. . 1 * *", 1, r"--covered '\*'"),
        ("mines: 1\n***\n***", 2, "the total of 1"),
        ("  1?  \n  1?  ", 1, "more columns of blanks"),
        ("0 1 M M\n0 1 M M", 1, "--covered 'M'"),
        ("??.\n?3.\n...\n.*.", 3, "--zero '.'"),
        ("[[0,0,1],[1,0,0],[0,0,0]]", 1, "map of the mines"),
        ("1 2 3\n0 1 ?\n0 1 ?", 1, "--labels or --no-labels"),
        ("  A B C D\n1 0 1 ?\n2 0 1 ?\n3 0 1 ?", 1, "labels the columns"),
        ("2\n1 ?\n? ?", 1, "total or the size"),
        (" ? ?\n? 1 ?\n ? ?", 1, "rectangle or a rhombus"),
        ("```\n1?\n```\n```\n?1\n```", 4, "second code block"),
        ("[[0 1 ... 1]\n [0 1 ... 2]]", 1, "tolist"),
        ("[0, 1, -1, -1]", 1, "flat list"),
        ("[[[1,-1]],[[1,-1]]]", 1, "three dimensions"),
        ("[[1,-1],[1,-1]", 1, "cut short"),
        ("[[1,-1],\n[1]]", 2, "1 cells"),
        ('[[{"open": true}, {"open": false}]]', 1, "objects"),
        ('{"width": 3, "mines": [[0, 2]]}', None, "one matrix"),
        ("#REF!,0,1,-1\n0,0,1,-1", 1, "not one cell"),
        ("0,0,1,-1\nabout 0,0,1,-1", 2, "not one cell"),
        ("16x16n40", 1, "without its layout"),
        ("06 04 00 02 05 00 03 01", 1, "list of bytes"),
        ("eyJ3IjozMCwiaCI6MTZ9", 1, "game ID of a program"),
        ("clue(1,1,0). clue(1,2,1).", 1, "no plain matrix"),
        ("4x2, 1 mine\n001??\n001??", 1, "says 4 by 2"),
        ("9x9n10#12345", 1, "seed"),
        ("6x4:0,0,u0442", 1, "no layout of 6x4"),
        ("6x4:5,0,u044201", 1, "on a mine"),
        ("https://puzz.link/p?mines/3/3/1g", 1, "whole link"),
        ("\nhttps://example.org/game/12", 2, "link to 'example.org'"),
        ("SAVEFILE:41:Simon Tatham's Portable Puzzle Collection", 1, "saved game"),
        ("<table><tr><td>1</td></tr></table>", 1, "HTML"),
    ],
)
def test_questions_and_refusals(read, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(text)
    assert caught.value.line == line


def test_binary_formats_are_named(read):
    with pytest.raises(InputError, match="Minesweeper Board Format"):
        read("\x02\x02\x00\x01\x00\x00", "game.mbf")


def test_damaged_styles_give_a_board_or_a_clear_error(read):
    rng = random.Random(2)
    samples = [style(GAMES[1]) for style in STYLES.values()]
    refused = 0
    for _ in range(1000):
        text = list(rng.choice(samples))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.choice([0, 1, 1, 99])] = rng.choice(["", *"#|/-,: \t\n.09A[]{'²🚩"])
        try:
            assert isinstance(read("".join(text)), Board)
        except InputError:
            refused += 1
    assert 100 < refused < 950


def test_the_example_in_the_manual(read):
    manual = (Path(__file__).parents[3] / "docs/reference/positions.md").read_text("utf-8")
    board = read(re.search("```text\n(.*?)```", manual, re.DOTALL)[1])
    assert (board.shape, board.mines, (board.cells == COVERED).sum()) == ((4, 6), 4, 12)
