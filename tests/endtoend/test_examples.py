"""The Python API from file to picture, and the circuits in examples/."""

import shutil
from pathlib import Path

import pytest

import minewire

from helpers.awkward import truth_table

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def test_the_python_api_from_file_to_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLES / "full_adder.bench", "adder.bench")

    circuit = minewire.read_circuit("adder.bench")
    board = minewire.compile_circuit(circuit, tiling="hex", require={"sum": 1})
    report = minewire.verify_board(board, circuit)
    layout = minewire.assign(board, {"a": 1, "b": 0, "cin": 0})
    result = minewire.solve_position(board)
    minewire.render(board, "adder.svg", layout=layout)
    board.save("adder.json")
    again = minewire.read_board("adder.json")

    assert report.ok
    assert list(report.promises.values()) == [True] * 5
    assert [board.outputs[name] in layout for name in ("sum", "cout")] == [True, False]
    assert len(layout) == board.mines
    assert result.consistent
    assert list(result.inputs) == ["a", "b", "cin"]
    assert sum(result.inputs.values()) % 2 == 1
    assert "<svg" in Path("adder.svg").read_text("utf-8")
    assert (again.rows, again.require) == (board.rows, {"sum": 1})
    with pytest.raises(minewire.NoLayoutError):
        minewire.assign(board, {"a": 1, "b": 1, "cin": 0})


@pytest.mark.parametrize(
    ("file", "function"),
    [
        ("full_adder.bench", lambda *bits: (sum(bits) % 2, sum(bits) // 2)),
        ("majority.blif", lambda *votes: (sum(votes) >= 2,)),
        ("compare.v", lambda a0, a1, b0, b1: ((a1, a0) < (b1, b0), (a1, a0) == (b1, b0))),
    ],
)
def test_the_examples_compute_what_they_say(file, function):
    table = truth_table(minewire.read_circuit(EXAMPLES / file))
    assert table == {bits: function(*bits) for bits in table}


@pytest.mark.parametrize(
    ("file", "options", "solutions"),
    [
        ("full_adder.bench", ["--open"], 8),
        ("majority.blif", [], 4),
        ("compare.v", ["--require", "less=1", "--require", "a=2"], 1),
        ("queens.cnf", [], 2),
    ],
)
def test_the_examples_compile_verify_and_count(run, tmp_path, file, options, solutions):
    board = tmp_path / "board.json"
    assert run("compile", EXAMPLES / file, "-o", board, *options).status == 0
    assert run("verify", board, EXAMPLES / file, *options).status == 0
    assert run("solve", board, "--count", "--json").json["count"] == solutions
