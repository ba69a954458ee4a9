"""Nothing is dropped or guessed: what is stated wins, and what is in doubt is asked."""

from pathlib import Path

import pytest

from minewire import InputError, read_position, solve_position

INPUTS = Path(__file__).parent / "inputs"
ROWS = ["001???", "012???", "01*???", "011???"]
SPACED = "".join(" ".join(row) + "\n" for row in ROWS)
CSV = SPACED.replace(" ", ",").replace("?", "")
MARKDOWN = "".join(f"| {' | '.join(row)} |\n" for row in ROWS).replace("?", " ")
SAFE = [(2, 3), (3, 3)]
PUZZLE_SAFE = [(0, 4), (1, 0), (1, 4), (2, 4), (3, 0), (3, 1)]


@pytest.fixture
def read(tmp_path):
    def read(text, name="position.txt", **options):
        (tmp_path / name).write_text(text, "utf-8")
        return read_position(tmp_path / name, assumed=lambda _: None, **options)

    return read


@pytest.mark.parametrize(
    ("name", "options", "shape", "count", "safe"),
    [
        ("blank_covered_right.txt", {"mines": 4, "covered": " "}, (4, 6), 56, SAFE),
        ("blank_zero_margin.txt", {"mines": 3, "zero": " "}, (3, 5), 3, [(1, 3)]),
        ("covered_blank_option.txt", {"mines": 4}, (4, 5), 6, PUZZLE_SAFE),
        ("covered_blank_option.txt", {"mines": 4, "covered": " "}, (4, 5), 6, PUZZLE_SAFE),
        ("md_empty_heading.md", {"mines": 4}, (4, 5), 6, PUZZLE_SAFE),
        ("sep_hint.csv", {"mines": 4}, (4, 6), 56, SAFE),
        ("some_spoilers.txt", {}, (2, 3), 2, []),
        ("stray_space.txt", {"tiling": "square"}, (2, 3), 1, [(1, 1)]),
        ("title_total.csv", {}, (4, 6), 56, SAFE),
        ("total_in_prose.txt", {"mines": 4}, (4, 6), 56, SAFE),
        ("tsv_empty_right.tsv", {"mines": 4}, (4, 6), 56, SAFE),
        ("tsv_empty_ring.tsv", {"mines": 3}, (4, 4), 70, []),
    ],
)
def test_known_answers(name, options, shape, count, safe):
    board = read_position(INPUTS / name, assumed=lambda _: None, **options)
    result = solve_position(board, count=True)
    assert (board.tiling.name, board.shape) == ("square", shape)
    assert (result.count, result.safe) == (count, safe)


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("blank_covered_right.txt", 1, "--covered ' '"),
        ("blank_zero_margin.txt", 1, "--zero ' '"),
        ("error_cell.csv", 1, "'#DIV/0!' is a spreadsheet's error"),
        ("stray_space.txt", 1, "--tiling hex or --tiling square"),
        ("total_in_prose.txt", 5, "--mines"),
    ],
)
def test_known_questions(name, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_position(INPUTS / name)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("name", "text", "mines"),
    [
        ("p.txt", "# 4 mines\n" + SPACED, 4),
        ("p.txt", "**Mines:** 4\n" + SPACED, 4),
        ("p.txt", "=== Level 3 ===\nIs (2,3) a mine?\n" + SPACED, None),
        ("p.txt", SPACED.replace("?\n", "?  # some note\n", 1), None),
        ("p.csv", '"My game, again",,,,,\nMines:,4,,,,\n' + CSV, 4),
        ("p.csv", CSV + "Mines left,3,,,,\n", 4),
        ("p.csv", "Rows,4,Columns,6,Mines,4\n" + CSV, 4),
        ("p.csv", "sep=|\n" + CSV.replace(",", "|"), None),
        ("p.csv", "Column1,Column2,Column3,Column4,Column5,Column6\n" + CSV, None),
        ("p.csv", CSV.replace(",", ";").replace("1", "1,0"), None),
        ("p.md", "# Puzzle\n\n| Mines | 4 | | | | |\n|-|-|-|-|-|-|\n" + MARKDOWN, 4),
        ("p.md", "|||||||\n|-|-|-|-|-|-|\n" + MARKDOWN, None),
        ("p.txt", "columns: 6\n001\n012\n01*\n011\n", None),
    ],
)
def test_what_stands_beside_the_rows(read, name, text, mines):
    board = read(text, name, covered=" " if "columns: 6" in text else "")
    assert (board.rows, board.mines) == (ROWS, mines)


@pytest.mark.parametrize(
    ("name", "text", "rows"),
    [
        ("p.csv", ";;1;hidden\n;;1;hidden\n", ["001?"] * 2),
        ("p.csv", "2,2\n,\n,\n", ["22", "??", "??"]),
        ("p.tsv", "\t\n\t\n", ["??"] * 2),
        ("p.md", "|   |\n|---|\n| 1 |\n|   |\n", ["1", "?"]),
        ("p.md", "| 0 | 1 | 2 |\n|---|---|---|\n| 1 |   |   |\n", ["1??"]),
        ("p.txt", "# 1 #\n# # #  # a note\n", ["?1?", "???"]),
        ("p.txt", "  A B\n1 ||1|| ||💣||\n2 ||1|| ||1||", ["1*", "11"]),
        ("p.txt", "0 1 >!1!<\n0 1 >!*!<", ["01?"] * 2),
        ("p.txt", r"1 & ? \\ 1 & 1 \\", ["1?", "11"]),
        ("p.txt", "https://puzz.link/p?mines_edit/3/2/g2i1", ["?2?", "??1"]),
        ("p.txt", "https://puzz.link/p?mines/v:/3/2/g2i1", ["?2?", "??1"]),
        ("p.txt", "http://pzv.jp/p.html?mines_play/v%3A/3/2/g2i1/", ["?2?", "??1"]),
    ],
)
def test_no_cell_is_lost(read, name, text, rows):
    assert read(text, name).rows == rows


@pytest.mark.parametrize(
    ("text", "options", "line", "cause"),
    [
        ("# There are four mines\n" + SPACED, {}, 1, "--mines"),
        ("Beginner 6x4x4\n" + SPACED, {}, 1, "--mines"),
        ("1? // 1 mine here\n11", {}, 1, "--mines"),
        ("A hexagonal board\n" + SPACED, {}, 1, "--tiling"),
        ("#N/A,,,,,\n" + CSV, {}, 1, "spreadsheet's error"),
        ("#####,0,1,,,\n" + CSV, {}, 1, "not one cell"),
        ("oops,0,1,,,\n" + CSV, {}, 1, "not one cell"),
        ("4,,,,,\n" + CSV, {}, 1, "--header or --no-header"),
        ("Mines,4,,,,\n,,,,,\n" + CSV, {}, 2, "rows: N"),
        ("1,?,\n?,?,\n", {}, 1, "zeros or a margin"),
        ('1,"?\n1,?', {}, 1, "CSV"),
        ("0|1|1|\n0|1|1|\n", {}, 1, "outer bars"),
        (" 2\n  32\n1\n  1\n", {"covered": " "}, 1, "columns: N"),
        ("???\n111\n\n111\n???", {}, 2, "rows: N"),
        ("1   ?\n1 ?", {}, 1, "only part the cells"),
        ("? 1\n ? 1\n? 0\n", {}, 1, "stray blanks"),
        ("? 1\n ? 1\n? 1\n ? 1\n? 1\n  ? 1\n", {}, 1, "stray blanks"),
        ("*1.\n11.\n", {}, 1, "--covered '.' or --zero '.'"),
        ('{"board": [[1, -1]], "flags": [[0, 1]]}', {}, 1, "'flags' may hold cells"),
        ("https://puzz.link/p?mines/v:torus/3/2/g2i1", {}, 1, "variant 'torus'"),
    ],
)
def test_what_is_in_doubt_is_asked(read, text, options, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(text, **options)
    assert caught.value.line == line
