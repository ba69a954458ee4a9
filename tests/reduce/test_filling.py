import re

import pytest

import minewire

FORMULA = minewire.parse_formula("a & ~b")


@pytest.mark.parametrize(
    "options",
    [{}, {"one_click": True}, {"tiling": "hex"}, {"tiling": "tri", "fit": "40x16"}],
    ids=str,
)
def test_a_filled_board_has_that_total_and_all_its_promises(options):
    board = minewire.compile_circuit(FORMULA, require={}, mines=99, **{"fit": "30x16", **options})
    report = minewire.verify_board(board, FORMULA)
    assert report.ok
    assert len(report.promises) == 5 + ("one_click" in options)
    assert board.mines == len(minewire.assign(board, {"a": 1, "b": 0})) == 99


@pytest.mark.parametrize("total", [1, 400])
def test_a_total_out_of_reach_names_those_within(run, tmp_path, total):
    words = "compile", "--formula", "a & ~b", "--fit", "30x16", "-o", tmp_path / "b.json", "--mines"
    ran = run(*words, total)
    assert (ran.status, (tmp_path / "b.json").exists()) == (3, False)
    for named in re.search(r"from (\d+) to (\d+)", ran.err).groups():
        assert run(*words, named).status == 0
        assert minewire.verify_board(minewire.read_board(tmp_path / "b.json"), FORMULA).ok
