"""A question that is cut short has no answer, and spoils no later one."""

import itertools
import sys
from dataclasses import replace

import pytest

from minewire import Board, Solver, UndecidedError, solve_position
from minewire.core.deadline import Deadline
from minewire.core.sat.solver import Sat
from minewire.solve import ganak
from minewire.solve.clues import parts
from minewire.solve.clues.tally import Effort
from minewire.solve.wired import model as wired

from helpers.positions import all_layouts
from helpers.verify_oracle import half_adder

GAME = Board.from_rows(["?????0", "?11???", "??????"], mines=2)
WRONG_FLAG = Board.from_rows(["*??", "111"], mines=1)


@pytest.fixture(params=["counter", "sat", "circuit"])
def board(request, monkeypatch):
    if request.param == "sat":
        monkeypatch.setattr(parts, "QUICK", Effort(-1, -1))
    if request.param == "circuit":
        monkeypatch.setattr(wired, "EXHAUSTIVE", 0)
        rows = ["?1?*2*?1?0"]
        return Board.from_rows(rows, mines=4, inputs={"a": (0, 0), "b": (0, 6)})
    return GAME


def cuts(monkeypatch, owner, method, error):
    """Makes the first call of a method raise, then the second..., until a run has none left."""
    real = getattr(owner, method)
    for allowed in itertools.count():
        calls = itertools.count()

        def cut(*arguments, calls=calls, allowed=allowed):
            if next(calls) == allowed:
                raise error
            return real(*arguments)

        monkeypatch.setattr(owner, method, cut)
        yield
        if next(calls) <= allowed:
            assert allowed
            return


def answers(solver):
    return solver.certain(), solver.count(), solver.probabilities(), set(solver.layouts())


def test_what_is_known_at_any_moment_is_true(board, monkeypatch):
    whole = solve_position(board, count=True, probabilities=True)
    for _ in cuts(monkeypatch, Deadline, "check", UndecidedError("time ran out")):
        part = solve_position(board, count=True, probabilities=True)
        for name in ("consistent", "unique", "safe", "mines", "count", "probabilities"):
            known = getattr(part, name)
            assert known == getattr(whole, name) or (known is None and part.undecided)


@pytest.mark.parametrize("error", [UndecidedError, KeyboardInterrupt])
def test_a_solver_that_was_stopped_at_any_moment_answers_again(board, error, monkeypatch):
    expected = answers(Solver(board))
    for _ in cuts(monkeypatch, Deadline, "check", error):
        solver = Solver(board)
        try:
            found = answers(solver)
        except error:
            found = answers(solver)
        assert found == expected


def test_ctrl_c_between_the_clauses_of_a_gate_leaves_no_half_gate(monkeypatch):
    monkeypatch.setattr(wired, "EXHAUSTIVE", 0)
    board = half_adder("hex")[0]
    carry = board.outputs["k"]
    for _ in cuts(monkeypatch, Sat, "add", KeyboardInterrupt):
        solver = Solver(board)
        try:
            layout = solver.layout_with_mine(carry)
        except KeyboardInterrupt:
            layout = solver.layout_with_mine(carry)
        assert carry in layout


@pytest.mark.parametrize("board", [WRONG_FLAG, replace(GAME, mines=0)])
def test_a_conflict_that_is_cut_short_claims_no_more_than_is_true(board, monkeypatch):
    solver = Solver(board)
    assert solver.layout() is None
    seen = set()
    for _ in cuts(monkeypatch, Deadline, "check", UndecidedError):
        try:
            conflict = solver.conflict(60)
        except UndecidedError:
            continue
        members = {*conflict.clues, *conflict.flags}
        assert not all_layouts(board, heeded=members, total=conflict.total)
        assert conflict.flags_at_fault in (None, bool(all_layouts(board, flags=False)))
        for cell in members if conflict.minimal else ():
            assert all_layouts(board, heeded=members - {cell}, total=conflict.total)
        seen.add(conflict.minimal)
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("worker", "seconds", "message"),
    [
        ("import time; time.sleep(600)", 0.2, "time ran out"),
        ("print('count 0x1'); raise SystemExit(9)", None, "status 9"),
        ("pass", None, "no count"),
    ],
)
def test_a_counter_that_does_not_finish_gives_no_count(worker, seconds, message, monkeypatch):
    monkeypatch.setattr(ganak, "find_spec", lambda name: True)
    monkeypatch.setattr(ganak, "_WORKER", worker)
    with pytest.raises(UndecidedError, match=message):
        ganak.count_models([[1]], [1], Deadline(seconds))


def test_ganak_counts_past_the_digits_that_python_converts():
    pytest.importorskip("pyganak")
    limit = sys.get_int_max_str_digits()
    is_right = ganak.count_models([[1, 2]], [*range(1, 15_001)], Deadline()) == 3 << 14_998
    assert is_right
    assert sys.get_int_max_str_digits() == limit
