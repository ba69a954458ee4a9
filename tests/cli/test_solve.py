import json
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import minewire
from minewire import Board, InputError, Layout, UndecidedError
from minewire.core.rules.cells import COVERED
from minewire.core.rules.tiling import TRI
from minewire.solve.api import Solver
from minewire.solve.clues import parts
from minewire.solve.clues.tally import Effort

from helpers.verify_oracle import half_adder

POSITIONS = Path(__file__).parents[1] / "solve"
TOTAL, WRONG_FLAG = POSITIONS / "mine_total.mine", POSITIONS / "wrong_flag.mine"


@pytest.fixture
def tangled(tmp_path):
    """A position far too tangled to count in a test's time."""
    rng = np.random.default_rng(0)
    mined = rng.random((70, 70)) < 0.5
    cells = TRI.neighbour_sums(mined.astype(np.uint8))
    cells[mined | (rng.random(mined.shape) > 0.42)] = COVERED
    Board(TRI, cells, int(mined.sum())).save(tmp_path / "tangled.json")
    return tmp_path / "tangled.json"


def test_json(run, tmp_path):
    ran = run("solve", TOTAL, "--count", "--probabilities", "--json", "-o", tmp_path / "l.json")
    assert (ran.status, ran.json["consistent"], ran.json["count"]) == (0, True, 3)
    assert (ran.json["safe"], ran.json["mines"]) == ([[0, 2], [0, 3], [1, 2], [1, 3]], [])
    assert ran.json["probabilities"][:2] == [[0, 1, 1 / 3], [0, 2, 0.0]]
    assert minewire.read_layout(tmp_path / "l.json").mines in ([(0, 1)], [(1, 0)], [(1, 1)])


def test_json_of_an_inconsistent_position(run, tmp_path):
    ran = run(
        "solve", WRONG_FLAG, "--count", "--probabilities", "--json", "-o", tmp_path / "l.json"
    )
    assert (ran.status, ran.json["consistent"], ran.json["count"]) == (1, False, 0)
    assert ran.json["safe"] == ran.json["mines"] == ran.json["probabilities"] == []
    assert ran.json["conflict"] == {
        "clues": [[1, 1], [1, 2]],
        "flags": [[0, 0]],
        "total": False,
        "minimal": True,
    }
    assert ran.json["flags_at_fault"]
    assert not (tmp_path / "l.json").exists()


def test_the_grid_is_marked(run):
    assert run("solve", WRONG_FLAG, "--ignore-flags").out.splitlines()[1:3] == [
        "0  S M S",
        "1  1 1 1",
    ]
    assert "0  1   33% S   S" in run("solve", TOTAL, "--probabilities").out
    assert "S S" not in run("solve", TOTAL, "--no-grid").out
    out = run("solve", WRONG_FLAG).out
    assert "1  1   1!  1!" in out
    assert "the flags are at fault" in out


def test_the_total_can_be_replaced_or_ignored(run):
    assert run("solve", TOTAL, "--mines", 2, "--count", "--json").json["count"] == 3 * 4
    assert run("solve", TOTAL, "--ignore-total", "--count", "--json").json["count"] == 3 * 16
    assert run("solve", TOTAL, "--mines", 99, "--json").json["conflict"]["clues"] == []


def test_assumptions_are_told(run, tmp_path):
    (tmp_path / "p.txt").write_text("1.\n..\n")
    ran = run("solve", tmp_path / "p.txt", "--json")
    assert "assumed: '.' is a covered cell" in ran.err
    assert ran.json["assumed"] == ["'.' is a covered cell"]
    assert run("solve", tmp_path / "p.txt", "--covered", ".").err == ""


def test_one_cell(run, tmp_path):
    assert run("solve", TOTAL, "--cell", "1,1", "-o", tmp_path / "l.json").status == 0
    assert minewire.read_layout(tmp_path / "l.json").mines == [(1, 1)]
    ran = run("solve", TOTAL, "--cell", "0,3", "--json")
    assert (ran.status, ran.json["could_be_mine"], ran.json["consistent"]) == (1, False, True)
    assert "inconsistent" in run("solve", WRONG_FLAG, "--cell", "0,1").out


def test_another_layout(run, tmp_path):
    Layout([(0, 1)]).save(given := tmp_path / "l.json")
    ran = run("solve", TOTAL, "--another", given, "--json")
    assert (ran.status, ran.json["layout"]) in ((0, [[1, 0]]), (0, [[1, 1]]))
    assert run("solve", WRONG_FLAG, "--ignore-flags", "--another", given).status == 1
    ran = run("solve", WRONG_FLAG, "--another", given)
    assert ran.status == 2
    assert "l.json: the layout does not fit the board: there is no mine under the flag" in ran.err


def test_listing(run):
    listed = run("solve", TOTAL, "--list", "all", "--json").json["layouts"]
    assert sorted(entry["layout"] for entry in listed) == [[[0, 1]], [[1, 0]], [[1, 1]]]
    assert run("solve", TOTAL, "--list", 2).out.count(": mines (") == 2


def test_buses_are_numbers(run, tmp_path):
    board = half_adder("square")[0]
    cells = board.cells.copy()
    cells[board.outputs["k"]] = COVERED + 1
    inputs = dict(zip(["n[0]", "n[1]"], board.inputs.values(), strict=True))
    Board(board.tiling, cells, board.mines, inputs).save(tmp_path / "b.json")
    assert "inputs: n=3" in run("solve", tmp_path / "b.json").out
    content = run("solve", tmp_path / "b.json", "--json").json
    assert (content["inputs"], content["values"]) == ({"n[0]": 1, "n[1]": 1}, {"n": 3})


@pytest.mark.parametrize("position", [TOTAL, WRONG_FLAG])
def test_a_picture(run, tmp_path, position):
    assert run("solve", position, "--picture", tmp_path / "p.svg").status == (position != TOTAL)
    assert "<svg" in (tmp_path / "p.svg").read_text()


@pytest.mark.parametrize(
    "options",
    [
        ["--cell", "9,9"],
        ["--cell", "middle"],
        ["--cell", "0,1", "--count"],
        ["--mines", "-1"],
        ["--mines", "1", "--ignore-total"],
        ["--list", "some"],
        ["--tiling", "penrose"],
        ["--picture", "p.bmp"],
        ["--picture", "p.html"],
        ["--covered", "H", "--flag", "H"],
    ],
)
def test_bad_options(run, options):
    ran = run("solve", TOTAL, *options, "--json")
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert "error" in ran.json


def test_python_refuses_bad_input():
    with pytest.raises(InputError, match="read_position"):
        Solver("game.mine")
    with pytest.raises(InputError, match="negative"):
        Solver(Board.from_rows(["?"]), mines=-1)


@pytest.mark.parametrize("options", [[], ["--cell", "0,1"], ["--another", "l"], ["--list", "2"]])
def test_no_time_is_no_answer(run, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Layout([(0, 1)]).save("l")
    ran = run("solve", TOTAL, "--timeout", 0, "--json", *options)
    assert (ran.status, ran.json["consistent"], ran.json["undecided"]) == (3, None, "time ran out")
    with pytest.raises(UndecidedError):
        Solver(minewire.read_position(TOTAL), timeout=0).count()


def test_a_list_that_is_cut_short_is_undecided(run, tmp_path):
    Board.from_rows(["?" * 60]).save(tmp_path / "p.json")
    ran = run("solve", tmp_path / "p.json", "--list", "all", "--timeout", 0.3, "--json")
    assert (ran.status, ran.json["undecided"]) == (3, "time ran out")


def test_a_long_count_stops_at_the_time_limit(run, tangled):
    ran = run("solve", tangled, "--count", "--timeout", 0.5, "--json")
    assert ran.status == 3
    assert ran.json["consistent"] is not False
    assert "count" not in ran.json


def test_what_is_known_survives_a_count_that_fails(run, monkeypatch, tmp_path):
    (position := tmp_path / "p.txt").write_text("?????0\n?11???\n??????\n")
    for effort in ("QUICK", "THOROUGH"):
        monkeypatch.setattr(parts, effort, Effort(-1, -1))
    monkeypatch.setattr(parts, "_FEW_SOLUTIONS", 0)
    ran = run("solve", position, "--mines", 2, "--count", "--json")
    assert (ran.status, ran.json["consistent"], len(ran.json["safe"])) == (3, True, 3)
    assert "too tangled" in ran.json["undecided"]
    pytest.importorskip("pyganak")
    unasked = run("solve", position, "--count", "--json")
    assert (unasked.status, "count" in unasked.json) == (3, False)
    assert "--ganak" in unasked.json["undecided"]
    asked = run("solve", position, "--count", "--ganak", "--json").json
    assert (asked["count"], asked["count_is_exact"]) == ((4 + 3 * 3) * 2**2, False)
    assert "rests on hashing" in run("solve", position, "--count", "--ganak").out


def test_a_conflict_that_was_not_shrunk_says_so(run):
    ran = run("solve", WRONG_FLAG, "--shrink", 0, "--json")
    assert (ran.status, ran.json["flags_at_fault"]) == (1, None)
    assert not ran.json["conflict"]["minimal"]
    assert len(ran.json["conflict"]["clues"]) == 3


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c(tangled, tmp_path):
    text = "\n".join(json.loads(tangled.read_text())["rows"]).replace("?", "-")
    (tmp_path / "p.txt").write_text(text)
    command = ["solve", tmp_path / "p.txt", "--tiling", "tri", "--count", "-o", tmp_path / "l.json"]
    with subprocess.Popen(
        [sys.executable, "-m", "minewire", *command],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert "assumed" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().splitlines()[-1] == "minewire: interrupted"
    assert process.returncode == 130
    assert not (tmp_path / "l.json").exists()
