"""Choosing promises, boards without a total, and promises that hold for want of a layout."""

import dataclasses

import pytest

import minewire
from minewire import Board, InputError, parse_formula, verify_board
from minewire.core.sat.solver import Sat
from minewire.verify import existence
from minewire.verify.promises.table import PROMISES, choose_promises

from helpers import verify_oracle as oracle

PINS = {"inputs": {"a": (0, 0)}, "outputs": {"f": (0, 2)}}
TRIVIAL = ["parsimonious", "balanced", "silent", "self-evident"]


@pytest.fixture
def unbalanced(tmp_path):
    Board.from_rows(["?1?1?"], **PINS).save(tmp_path / "kaye.json")
    return tmp_path / "kaye.json", "--formula", "~a"


@pytest.fixture
def contradiction(tmp_path):
    minewire.compile_circuit(parse_formula("(a | b) & ~a & ~b")).save(tmp_path / "none.json")
    return tmp_path / "none.json", "--formula", "(a | b) & ~a & ~b"


@pytest.mark.parametrize(
    "choice",
    ["self-evident,faithful", " Faithful, self_evident,", ["faithful", "self-evident"] * 2],
)
def test_a_choice_as_people_type_it(choice):
    assert [promise.name for promise in choose_promises(choice)] == ["faithful", "self-evident"]


def test_only_the_chosen_promises_count(run, unbalanced):
    assert run("verify", *unbalanced).status == 1
    ran = run("verify", *unbalanced, "--promises", "faithful,silent")
    assert ran.status == 0
    assert "not checked   parsimonious, balanced, self-evident" in ran.out
    ran = run("verify", *unbalanced, "--promises", "balanced", "--promises", "faithful", "--json")
    assert (ran.status, ran.json["promises"]) == (1, {"faithful": True, "balanced": False})


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--promises", "faithfull"], "unknown promise faithfull; the promises are faithful, "),
        (["--promises", ","], "no promise is named"),
        (["--promises", "one-click"], "it has no start"),
        (["--promises", "silent", "--solution", "layout.json"], "leave out --promises"),
    ],
)
def test_a_bad_choice_gets_one_line(run, unbalanced, words, cause):
    ran = run("verify", *unbalanced, *words)
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
    assert cause in ran.err


def test_an_empty_choice_proves_nothing():
    with pytest.raises(InputError, match="no promise"):
        verify_board(*oracle.half_adder("hex"), promises=[])


def test_a_board_without_a_total_is_balanced_if_its_layouts_agree():
    board, circuit = oracle.half_adder("square")
    assert verify_board(dataclasses.replace(board, mines=None), circuit).ok
    witness = verify_board(Board.from_rows(["?1?1?"], **PINS), parse_formula("~a")).witnesses
    assert "has 1 mine, but another has 2" in witness["balanced"].reason
    assert sorted(map(len, witness["balanced"].layouts)) == [1, 2]


def test_promises_that_hold_for_want_of_a_layout_are_marked(run, contradiction):
    ran = run("verify", *contradiction)
    marked = [line.split()[0] for line in ran.out.splitlines() if "has no layout" in line]
    assert (ran.status, marked) == (0, TRIVIAL)
    answer = run("verify", *contradiction, "--json").json
    assert (answer["has_layout"], answer["trivial"]) == (False, TRIVIAL)


def test_a_requirement_gets_one_line_on_layouts(run, contradiction, tmp_path, monkeypatch):
    minewire.compile_circuit(parse_formula("a & b")).save(tmp_path / "and.json")
    assert "there is one" in run("verify", tmp_path / "and.json", "--formula", "a & b").out
    monkeypatch.setattr("minewire.verify.proof.glance", lambda *_: None)
    assert "layouts       not known; with none" in run("verify", *contradiction).out


def test_what_a_proof_had_to_find_out_is_reported(contradiction, monkeypatch):
    monkeypatch.setattr("minewire.verify.proof.glance", lambda *_: None)
    board = dataclasses.replace(minewire.read_board(contradiction[0]), mines=1)
    assert verify_board(board, parse_formula(contradiction[2])).trivial == TRIVIAL


def test_a_hard_requirement_is_left_unsolved(monkeypatch):
    circuit = parse_formula(" & ".join(f"(a{k} ^ a{k + 1})" for k in range(14)))
    board = dataclasses.replace(minewire.compile_circuit(circuit), mines=None)
    monkeypatch.setattr(existence, "_MAX_GATES", 0)
    monkeypatch.setattr(Sat, "solve", lambda *_: pytest.fail("a search without a budget"))
    report = verify_board(board, circuit)
    assert report.promises == dict.fromkeys(PROMISES, True)
    assert (report.has_layout, report.trivial) == (None, [])
