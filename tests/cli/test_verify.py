import dataclasses
import itertools
import subprocess
import sys
from pathlib import Path

import pytest

import minewire
from minewire.core.board import Layout
from minewire.verify.promises.table import PROMISES, TABLE

from helpers import verify_oracle as oracle

SQUARE, HEX = (oracle.BOARDS / f"half_adder.{tiling}.json" for tiling in ("square", "hex"))


@pytest.fixture
def bench(tmp_path):
    path = tmp_path / "half_adder.bench"
    path.write_text(oracle.HALF_ADDER)
    return path


@pytest.fixture
def swapped(tmp_path):
    board, _ = oracle.half_adder("square")
    outputs = dict(zip(board.outputs, reversed(board.outputs.values()), strict=True))
    dataclasses.replace(board, outputs=outputs).save(tmp_path / "swapped.json")
    return tmp_path / "swapped.json"


@pytest.fixture
def forced(tmp_path):
    oracle.forced_wires().save(tmp_path / "f.json")
    return tmp_path / "f.json"


def test_verify_names_each_promise_and_the_requirement(run, bench):
    ran = run("verify", SQUARE, bench)
    lines = [line.split() for line in ran.out.splitlines()]
    assert ran.status == 0
    assert lines[1:] == [["requirement", "none", "(open)"]] + [[p, "proved"] for p in PROMISES]


def test_a_refutation_gives_inputs_and_cell(run, bench, swapped):
    ran = run("verify", swapped, bench)
    assert ran.status == 1
    assert "refuted: in a layout, the pin s at [20, 14]" in ran.out
    assert "inputs: x=" in ran.out
    answer = run("verify", swapped, bench, "--json").json
    assert answer["promises"] == {**dict.fromkeys(PROMISES, True), "faithful": False}
    assert answer["witnesses"]["faithful"]["cell"] == [20, 14]
    assert any(answer["witnesses"]["faithful"]["inputs"].values())


def test_several_boards_give_one_object_and_the_worst_status(run, bench, swapped, tmp_path):
    assert run("verify", SQUARE, HEX, bench).out.endswith("2 boards: 2 proved\n")
    ran = run("verify", swapped, HEX, bench, "--json")
    assert (ran.status, ran.json["ok"], ran.json["promises"]["faithful"]) == (1, False, False)
    assert [entry["verdict"] for entry in ran.json["boards"]] == ["refuted", "proved"]
    ran = run("verify", tmp_path / "absent.json", HEX, bench, "--json")
    assert (ran.status, ran.json["promises"]) == (2, dict.fromkeys(PROMISES))
    assert [entry["verdict"] for entry in ran.json["boards"]] == ["bad input", "proved"]
    assert "absent.json" in ran.err


def test_undecided_is_neither_yes_nor_no(run, bench):
    ran = run("verify", SQUARE, bench, "--timeout", 0, "--json")
    assert (ran.status, ran.json["ok"], ran.json["promises"]) == (3, False, dict.fromkeys(PROMISES))


def test_the_requirement_is_the_files_unless_one_is_insisted_on(run, forced):
    arguments = ("verify", forced, "--formula", "a & 0 | ~b", "--match", "order")
    assert "requirement   f=0" in run(*arguments).out
    assert run(*arguments).status == 0
    assert run(*arguments, "--require", "p[1]=1").status == 0
    assert "requirement   p[1]=1\n" in run(*arguments, "--require", "p[1]=1").out
    assert "requirement   p=2\n" in run(*arguments, "--require", "p=2").out
    assert run(*arguments, "--require", "p=2").status == 1
    assert run(*arguments, "--open").status == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([SQUARE], "expected a board and then its circuit"),
        ([SQUARE, HEX], "half_adder.hex.json"),
        ([SQUARE, "--formula", "p & q"], "half_adder.square.json: the board has the input pin x"),
        ([SQUARE, "--formula", "x & y"], "2 output pins, but the circuit has 1"),
        ([SQUARE, "--formula", "x", "--match", "size"], "by name or by order"),
        ([SQUARE, HEX, "--formula", "x", "--solution", "layout.json"], "takes one board"),
        (["-", "-"], "only one file"),
    ],
)
def test_bad_input_to_verify(run, arguments, message):
    ran = run("verify", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize("board", [SQUARE, HEX])
def test_assign_and_solution_are_inverse(run, board, bench, tmp_path):
    layout = tmp_path / "layout.json"
    layouts = oracle.all_layouts(minewire.read_board(board))
    for x, y in itertools.product((0, 1), repeat=2):
        assigned = run("assign", board, f"x={x}", f"y={y}", "-o", layout, "--json")
        assert (assigned.status, assigned.json["outputs"]) == (0, {"s": x ^ y, "k": x & y})
        assert frozenset(minewire.read_layout(layout)) in layouts
        checked = run("verify", board, bench, "--solution", layout, "--json")
        assert (checked.status, checked.json["inputs"]) == (0, {"x": x, "y": y})
    assert "x=1 y=1" in run("verify", board, bench, "--solution", layout).out


def test_a_solution_is_held_against_clues_flags_circuit_and_requirement(
    run, bench, swapped, tmp_path
):
    good = set(minewire.assign(minewire.read_board(SQUARE), {"x": 1, "y": 0}))

    def check(mines, board=SQUARE, *options):
        Layout(mines).save(tmp_path / "layout.json")
        ran = run("verify", board, bench, "--solution", tmp_path / "layout.json", *options)
        return ran.status, ran.out + ran.err

    for (status, text), wanted, message in [
        (check(good | {(0, 0)}), 1, "a mine on the clue at [0, 0]"),
        (check(good - {(3, 13)}), 1, "no mine under the flag at [3, 13]"),
        (check(good - {(12, 7)}), 1, "but would show"),
        (check(good, swapped), 1, "where the circuit gives"),
        (check(good, SQUARE, "--require", "k=1"), 1, "where 1 is required"),
        (check(good | {(99, 0)}), 2, "layout.json: the layout's mine at [99, 0] is off the board"),
    ]:
        assert status == wanted
        assert message in text


def test_a_small_proof_imports_nothing_heavy(bench):
    heavy = {"networkx", "matplotlib", "minewire.reduce", "minewire.gadgets"}
    script = (
        "import sys; from minewire.cli import main; status = main(sys.argv[1:]);"
        f"print(status, sorted({heavy} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, "verify", SQUARE, bench]
    assert subprocess.check_output(command, text=True).endswith("0 []\n")


def test_the_help_and_the_manual_say_what_each_promise_means(run):
    manual = (Path(__file__).parents[2] / "docs/reference/verifier.md").read_text()
    shown = "".join(run("verify", "--help").out.split())
    for promise in TABLE:
        assert f"| `{promise.name}` | {promise.meaning} |" in manual
        assert "".join(f"{promise.name}:{promise.meaning}".split()) in shown


def test_one_undecided_board_among_proved_ones_is_undecided(run, bench, monkeypatch):
    def refute(case):
        if case.board.tiling.name == "hex":
            raise minewire.UndecidedError("time ran out")

    monkeypatch.setattr("minewire.verify.promises.silent.refute", refute)
    ran = run("verify", HEX, SQUARE, bench, "--json")
    assert (ran.status, ran.json["ok"], ran.json["promises"]["silent"]) == (3, False, None)
