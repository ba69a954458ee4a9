import gzip
import random

import pytest

from minewire import Board, InputError, read_position

ROWS = ["01??", "02*?", "01??"]

SPELLINGS = {
    "packed": "01??\n02*?\n01??",
    "spaced": "0 1 ? ?\n0 2 * ?\n0 1 ? ?\n",
    "tabs": "0\t1\t?\t?\n0\t2\t*\t?\n0\t1\t?\t?\n",
    "commas": "0,1,?,?\n0,2,*,?\n0,1,?,?\n",
    "ruled": " |1|?|?\n-+-+-+-\n |2|*|?\n-+-+-+-\n |1|?|?\n",
    "boxed": "+-+-+-+-+\n| |1|?|?|\n| |2|*|?|\n| |1|?|?|\n+-+-+-+-+\n",
    "box drawing": "┌─┬─┬─┬─┐\n│0│1│?│?│\n│0│2│*│?│\n│0│1│?│?│\n└─┴─┴─┴─┘\n",
    "markdown": "| 0 | 1 | ? | ? |\n|---|---|---|---|\n| 0 | 2 | * | ? |\n| 0 | 1 | ? | ? |\n",
    "ruled with dashes covered": "0|1|-|-\n0|2|m|-\n0|1|-|-\n",
    "indented, blank lines": "\n    01??\n\n    02*?\n    01??  \n\n",
    "comments": "# my game\n#\n// move 12\n01?? # top row\n02*?\n01??\n# the end\n",
    "wordless comment": "# 12\n01??\n02*?\n01??\n",
    "size on two lines": "# a game\n3\n4\n01..\n02*.\n01..\n",
    "size on one line": "4 3\n01??\n02*?\n01??\n",
    "named size": "rows: 3\nwidth = 4\n01??\n02*?\n01??\n",
    "dot is zero": ".1??\n.2*?\n.1??\n",
    "hash covered, dot zero": "# from a solver\n. 1 # #\n. 2 F #\n. 1 # #\n",
    "hash is a mine": "01..\n02#.\n01..\n",
    "x covered": ".1xx\n.2*x\n.1xx\n",
    "unusual cover": "01~~\n02*~\n01~~\n",
    "emoji": "01■■\n02🚩■\n01■■\n",
    "coloured": "0\x1b[1;34m1\x1b[0m??\n02*?\n01??\n",
    "windows": "\ufeff01??\r\n02*?\r\n01??\r\n",
}


@pytest.fixture
def read(tmp_path):
    def read(text, name="position.txt", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        read.assumed = []
        return read_position(tmp_path / name, assumed=read.assumed.append, **options)

    return read


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings_of_one_position(read, spelling):
    board = read(SPELLINGS[spelling])
    assert (board.rows, board.mines, board.tiling.name) == (ROWS, None, "square")


def test_only_what_is_inferred_is_told(read):
    read(SPELLINGS["packed"])
    assert read.assumed == []
    read(SPELLINGS["x covered"])
    assert read.assumed == ["'.' is a 0", "'x' is a covered cell"]
    read(SPELLINGS["x covered"], covered="x")
    assert read.assumed == ["'.' is a 0"]


def test_python_callers_are_warned_by_default(tmp_path):
    (tmp_path / "p.txt").write_text("1.\n..\n")
    with pytest.warns(UserWarning, match="'.' is a covered cell"):
        read_position(tmp_path / "p.txt")


def test_blanks_are_cells_where_nothing_else_fits(read):
    assert read("?1  1?\n?1  1?\n?1111?\n??????").rows[0] == "?1001?"
    assert read("? 1     1 ?\n? 1 1 1 1 ?\n? ? ? ? ? ?").rows[0] == "?1001?"
    assert read("?1\n?1\n?111\n????", zero=" ").rows[0] == "?100"
    assert read("?\t1\t\n?\t2\t1\n?\t?\t?").rows[0] == "?10"
    assert read("? ?\n1 1", zero=" ").rows == ["?0?", "101"]


def test_a_row_of_hashes_is_no_comment(read):
    assert read("# a game\n# # #\n# 2 #\n# # #\n").rows == ["???", "?2?", "???"]
    assert read("###\n121\n000\n").rows == ["???", "121", "000"]


@pytest.mark.parametrize(
    ("text", "question", "answers"),
    [
        (
            "#1.\n#1.\n",
            None,
            [({}, ["?10", "?10"]), ({"flag": "#"}, ["*1?", "*1?"])],
        ),
        (
            "#1.\n",
            "--covered '#' or --flag '#'",
            [({"covered": "#"}, ["?10"]), ({"covered": "."}, ["*1?"])],
        ),
        (
            "2 2\n? ?\n? ?\n",
            "--header or --no-header",
            [({"header": True}, ["??", "??"]), ({"header": False}, ["22", "??", "??"])],
        ),
        (
            "# game\n###\n???\n?1?\n",
            "--comment",
            [({"comment": "#"}, ["???", "?1?"]), ({"flag": "#"}, ["***", "???", "?1?"])],
        ),
    ],
)
def test_it_asks_when_two_readings_fit(read, text, question, answers):
    if question:
        with pytest.raises(InputError, match=question):
            read(text)
    for options, rows in answers:
        assert read(text, **options).rows == rows


def test_an_impossible_clue_is_for_the_solver_to_report(read):
    assert read("0-\n08\n").rows == ["0?", "08"]


def test_totals(read):
    assert read("3x2x1\nFHH\n111\n", "a.mine").rows == ["*??", "111"]
    assert read("3x2x1\nFHH\n111\n").mines == 1
    assert read("3x2x1\nFHH\n111\n", mines=2).mines == 2
    assert read("# mines: 7\n1?\n").mines == 7
    assert read(gzip.compress(b"3x2x1\nFHH\n111\n"), "a.mine.gz").mines == 1


def test_tilings(read):
    assert read("# tiling: tri\n?a?\n").rows == ["?a?"]
    assert read("? 10 ?\n12 ? ?\n", tiling="tri").rows == ["?a?", "c??"]
    assert read("? 1\n ? 1\n? 0\n ? ?\n").tiling.name == "hex"
    assert read.assumed == ["the tiling is hex, as the odd rows are indented"]


def test_a_board_file_keeps_its_pins(tmp_path):
    Board.from_rows(ROWS, "hex", mines=2, inputs={"a": (0, 2)}).save(tmp_path / "b.json")
    board = read_position(tmp_path / "b.json")
    assert (board.rows, board.tiling.name, board.inputs) == (ROWS, "hex", {"a": (0, 2)})
    with pytest.raises(InputError, match="its tiling is hex"):
        read_position(tmp_path / "b.json", tiling="tri")


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("p.txt", "", None, "no grid"),
        ("p.txt", "# only words\n", None, "no grid"),
        ("p.txt", "1??\n??\n???\n", 2, "2 cells"),
        ("p.txt", "1 ? ?\n? ?\n? ? ?\n", 2, "2 cells"),
        ("p.txt", "# # #\n# #\n1 1 #\n", 2, "2 cells"),
        ("p.txt", "1??\n?z?\n", 2, "'z'"),
        ("p.txt", "???\n?9?\n", 2, "--tiling"),
        ("p.txt", "1|?\n?|??\n", 2, "not one cell"),
        ("p.txt", "5\n5\n1??\n???\n", 1, "5 by 5"),
        ("p.txt", "mines: many\n1?\n", 1, "whole number"),
        ("p.txt", "tiling: penrose\n1?\n", 1, "unknown tiling"),
        ("p.txt", "1?\nrows: 3\n", 2, "3 rows"),
        ("p.txt", "5x2x1\n1HHHH\n", 1, "5 by 2"),
        ("p.mine", "FHH\n111\n", 1, "size"),
        ("p.mine", "3x3x1\nFHH\n111\n", 1, "3 by 3"),
    ],
)
def test_errors_name_line_and_cause(read, name, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(text, name)
    assert caught.value.file.endswith(name)
    assert caught.value.line == line


def test_damaged_files_give_a_board_or_a_clear_error(read):
    rng = random.Random(1)
    samples = [*SPELLINGS.values(), "4x3x2\n01HH\n02FH\n01HH\n"]
    refused = 0
    for _ in range(1000):
        text = list(rng.choice(samples))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.choice([0, 1, 1, 99])] = rng.choice(["", *"#|+-,; \t\n.x09a{\x0c²"])
        try:
            assert read("".join(text)).cells.size
        except InputError as error:
            refused += error.file is not None
    assert 100 < refused < 950
