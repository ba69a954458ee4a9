"""Boards for the other problems get certificates, and boards that only pose as such get none."""

import dataclasses
from functools import cache
from pathlib import Path

import pytest

import minewire
from minewire.formats.circuits.load import as_circuit
from minewire.verify.certificate.circuit_text import aiger_text

from helpers.certified import accepts, certify, check_drat, forge

PROBLEMS = ("inference", "solvability", "best-move", "best-play")
EASY, NEVER = "(a | b) & (c ^ d)", "(a | b) & (~a | c) & (~b | c) & (~c | d) & ~(c & d)"
ORDER = "draw a, choose b c, draw d"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@cache
def posed(problem, formula=EASY, tiling="square"):
    circuit = minewire.parse_formula(formula)
    options = {"order": ORDER} if problem == "best-play" else {}
    board = minewire.compile_circuit(circuit, problem=problem, tiling=tiling, effort=0, **options)
    return board, circuit, aiger_text(as_circuit(circuit))


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize(
    ("formula", "tiling"), [(EASY, "square"), (NEVER, "hex"), ("a ^ b ^ c ^ d", "tri")]
)
def test_a_board_is_certified(problem, formula, tiling):
    certify(*posed(problem, formula, tiling)[:2])


def test_a_requirement_that_trials_miss_is_not_solved():
    names = [f"x{i}" for i in range(20)]
    board, circuit, _ = posed("inference", " & ".join(f"({n} ^ y)" for n in names))
    certify(board, circuit)
    proof = Path("proof").read_text().splitlines()
    trials = [[*map(int, line.split()[1:])] for line in proof if line.startswith("try")]
    for words in trials:
        inputs = dict(zip(board.inputs, words, strict=True))
        assert not as_circuit(circuit).simulate(inputs, 59)[as_circuit(circuit).outputs["f"]]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_another_circuit_or_requirement_is_refused(problem):
    board, circuit, text = posed(problem)
    lines = certify(board, circuit)
    other = aiger_text(as_circuit(minewire.parse_formula(EASY.replace("|", "&"))))
    assert accepts(board, text, lines)
    assert not accepts(board, other, lines)
    assert not accepts(board, other, forge(board, other))
    if problem != "inference":  # That holds of any requirement that can be met.
        changed = dataclasses.replace(board, target={"a": 1})
        assert minewire.verify_board(changed, circuit).refuted
        assert not accepts(changed, text, lines)
        assert not accepts(changed, text, forge(changed, text))


@pytest.mark.parametrize(
    ("built", "claimed", "formula"),
    [
        ("consistency", "inference", "(a & b & c) ^ (a | b | d) ^ (c & ~d & (a ^ b))"),
        ("consistency", "best-move", EASY),
        ("best-move", "consistency", EASY),
    ],
)
def test_a_board_for_another_problem_is_refused(built, claimed, formula):
    text = aiger_text(as_circuit(circuit := minewire.parse_formula(formula)))
    options = {"require": {}} if built == "consistency" else {"problem": built}
    board = minewire.compile_circuit(circuit, effort=0, **options)
    board = dataclasses.replace(
        board, problem=claimed, target=None if built != "consistency" else {"f": 1}
    )
    assert minewire.verify_board(board, circuit).refuted
    assert not accepts(board, text, forge(board, text))


def test_best_play_in_another_order_is_refused():
    board, circuit, text = posed("best-play")
    lines = certify(board, circuit)
    first, (act, (b, c)), last = board.order
    for order in ((first, (act, (c, b)), last), (last, (act, (b, c)), first)):
        changed = dataclasses.replace(board, order=order)
        assert not accepts(changed, text, lines)
        assert not accepts(changed, text, forge(changed, text))


@pytest.mark.parametrize("problem", ["inference", "best-move"])
def test_drat_proofs(problem):
    check_drat(minewire.export_proofs(*posed(problem, "a & (b | c)")[:2], "out")[1])


def test_the_referee_reads_the_problem_and_the_order_in_the_file(run):
    posed("best-play")[0].save("board.json")
    words = "verify", "board.json", "--formula", EASY, "--certificate", "proof"
    assert "the file's problem" in run(*words, "--problem", "solvability").err
    dataclasses.replace(posed("best-play")[0], order=()).save("board.json")
    assert "reads the order" in run(*words, "--order", ORDER).err
    assert not Path("proof").exists()
