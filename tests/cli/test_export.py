import gzip

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from helpers.format_samples import BOARD_FILE, LAYOUT_FILE, RELEASED


@pytest.mark.parametrize(
    ("name", "options", "content"),
    [
        ("out.mine", [], b"5x2x2\nF101H\n1101H\n"),
        ("out.MINE", ["--no-flags"], b"5x2x2\nH101H\n1101H\n"),
        ("out.mine", ["--layout", LAYOUT_FILE], b"5x2x2\nF101H\n1101F\n"),
        ("out.txt", [], b"# tiling: square\n# mines: 2\n*101?\n1101?\n"),
        ("out", ["--no-flags", "--format", "txt"], b"# tiling: square\n# mines: 2\n?101?\n1101?\n"),
        ("out.mbf", ["--layout", LAYOUT_FILE], bytes([5, 2, 0, 2, 0, 0, 4, 1])),
    ],
)
def test_contents(run, tmp_path, name, options, content):
    ran = run("export", BOARD_FILE, "-o", tmp_path / name, *options)
    assert ran.status == 0
    assert "start: [0, 2]" in ran.out
    assert (tmp_path / name).read_bytes() == content


def test_json_gzip_and_standard_output(run, tmp_path):
    path = tmp_path / "out.mine.gz"
    answer = run("export", BOARD_FILE, "-o", path, "--json").json
    assert answer == {
        "output": str(path),
        "format": "mine",
        "rows": 2,
        "columns": 5,
        "mines": 2,
        "start": [0, 2],
        "notes": [
            "JSMinesweeper opens this only in its analysis mode; with --layout it can be played"
        ],
    }
    piped = run("export", BOARD_FILE, "-o", "-", "--format", "mine")
    assert piped.out.encode() == gzip.decompress(path.read_bytes())
    assert "start: [0, 2]" in piped.err


def test_a_refusal_on_the_command_line(run, tmp_path):
    ran = run("export", RELEASED / "hex.board.json", "-o", tmp_path / "out.mine")
    assert (ran.status, ran.out) == (2, "")
    assert "this board is hex" in ran.err


def test_export_and_render_take_what_solve_takes(run, tmp_path):
    (grid := tmp_path / "grid.csv").write_text(",A,B,C\n1,0,1,-1\n2,0,1,-1\n")
    ran = run("export", grid, "-o", tmp_path / "out.mine", "--mines", 1, "--covered=-1", "--json")
    assert (tmp_path / "out.mine").read_text() == "3x2x1\n01H\n01H\n"
    assert "A to C label the columns" in ran.json["warnings"][0]
    assert "give --mines" in run("export", grid, "-o", tmp_path / "out.mine").err
    assert run("render", grid, "-o", tmp_path / "out.svg", "--tiling", "hex").status == 0
    assert run("render", grid, "-o", tmp_path / "out.svg", "--no-labels").status == 2


@pytest.mark.parametrize(("width", "warns"), [(250, False), (251, True)])
def test_the_limits_of_jsminesweeper(run, tmp_path, width, warns):
    (grid := tmp_path / "grid.txt").write_text("?" * width)
    ran = run("export", grid, "--mines", 1, "-o", tmp_path / "out.mine")
    assert ("250x250" in ran.err) == warns
    assert "analysis mode" in ran.out
    ran = run("export", BOARD_FILE, "--layout", LAYOUT_FILE, "-o", tmp_path / "out.mine")
    assert "analysis mode" not in ran.out


def test_a_cut_figure_has_as_many_models_as_layouts(run, tmp_path):
    (figure := tmp_path / "wire.txt").write_text("1 1 1 1 1 1 1\n1 x x' 1 x x' 1\n1 1 1 1 1 1 1\n")
    assert run("export", figure, "-o", tmp_path / "out.cnf").status == 0
    with Solver(bootstrap_with=CNF(from_file=tmp_path / "out.cnf").clauses) as solver:
        assert sorted(solver.enum_models()) == [[-1, 2, -3, 4], [1, -2, 3, -4]]
    assert "export it as .cnf" in run("export", figure, "-o", tmp_path / "out.txt").err


def test_a_total_that_no_layout_has_is_refused(run, tmp_path):
    board, text, out = tmp_path / "b.json", tmp_path / "b.txt", tmp_path / "b.mine"
    for formula in ("a | b", "a & ~a & b"):
        mines = run("compile", "--formula", formula, "-o", board, "--json").json["mines"]
        ran = run("export", board, "--mines", mines + 1, "-o", out)
        assert (ran.status, out.exists()) == (2, False)
        assert f"b.json: the clues allow only {mines} mines" in ran.err
        assert run("export", board, "--mines", mines, "-o", text).status == 0
    text.write_text("1???\n????\n")
    assert [run("export", text, "--mines", n, "-o", out).status for n in (0, 1, 5, 6)] == [
        2,
        0,
        0,
        2,
    ]
    text.write_text("4?\n??\n")  # No total would help, so none is to blame.
    assert run("export", text, "--mines", 1, "-o", out).status == 0
