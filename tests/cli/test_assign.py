import dataclasses
import json

import pytest

import minewire
from minewire import Board, NoLayoutError

from helpers import verify_oracle as oracle


def test_assign_takes_buses_and_leaves_the_file_alone_when_it_fails(run, tmp_path):
    oracle.forced_wires().save(forced := tmp_path / "f.json")
    layout = tmp_path / "layout.json"
    assert "inputs: p=3" in run("assign", forced, "p=3", "-o", layout).out
    written = json.loads(layout.read_text())["mines"]
    assert written == [[0, 0], [0, 3], [0, 5], [0, 6]]
    for words, status, message in [
        (["p=1"], 1, "miss the requirement f=0"),
        (["p[1]=1"], 2, "none is given for p[0]"),
        (["p=4"], 2, "does not fit"),
        (["p=3", "f=0"], 2, "no input is named f"),
        (["p"], 2, "NAME=VALUE"),
    ]:
        ran = run("assign", forced, *words, "-o", layout)
        assert ran.status == status
        assert message in ran.err
    assert json.loads(layout.read_text())["mines"] == written


def test_assign_on_boards_that_break_promises():
    loose = Board.from_rows(["?1?*?1?1?0"], inputs={"a": (0, 0)})
    assert frozenset(minewire.assign(loose, {"a": 1})) in oracle.all_layouts(loose)
    stuck = Board.from_rows(["?1?0"], inputs={"a": (0, 0)})
    with pytest.raises(NoLayoutError, match=r"\[0, 3\]"):
        minewire.assign(stuck, {"a": 0})
    assert minewire.assign(dataclasses.replace(stuck, require={"a": 1}), {}).mines == [(0, 0)]


def test_no_time_is_undecided_and_writes_nothing(run, tmp_path):
    board, layout = oracle.BOARDS / "half_adder.hex.json", tmp_path / "layout.json"
    assert run("assign", board, "x=1", "y=0", "-o", layout, "--timeout", 0).status == 3
    assert not layout.exists()
