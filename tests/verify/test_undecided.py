"""Running out of time or of conflicts is never a proof, and never a refutation."""

import dataclasses
import itertools

import pytest

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.formats.circuits.load import formula_circuit
from minewire.verify.logic.sweep import Sweep
from minewire.verify.promises.table import PROMISES, Traits, promises_for
from minewire.verify.proof import verify_board

from helpers import verify_oracle as oracle

#: The promises of a one-click board for consistency.
TABLE = promises_for(Traits(one_click=True))
#: It breaks every promise.
BROKEN = Board.from_rows(
    ["?1?1??1?*2*?1?*"], mines=7, inputs={"a": (0, 0)}, outputs={"f": (0, 2)}, start=(0, 1)
)


def out_of_time(*_):
    raise UndecidedError("time ran out")


def test_no_time_leaves_every_promise_undecided():
    report = verify_board(*oracle.half_adder("hex"), timeout=0)
    assert report.promises == dict.fromkeys(PROMISES)
    assert (report.ok, report.refuted) == (False, False)


@pytest.mark.parametrize("timeout", [None, 600])
@pytest.mark.parametrize("promise", TABLE, ids=lambda promise: promise.name)
def test_one_undecided_promise_leaves_the_others_decided(promise, timeout, monkeypatch):
    board, circuit = oracle.half_adder("hex")
    board = dataclasses.replace(board, start=(0, 0))
    verdicts = verify_board(board, circuit).promises
    monkeypatch.setattr(f"{promise.check.__module__}.refute", out_of_time)
    report = verify_board(board, circuit, timeout=timeout)
    assert report.promises == {**verdicts, promise.name: None}
    assert not report.ok
    assert promise.name not in report.witnesses


@pytest.mark.parametrize("promise", TABLE[: len(PROMISES)], ids=PROMISES)
def test_a_hard_promise_waits_for_the_easy_ones_and_is_begun_once(promise, monkeypatch):
    begun, done = [], []

    def hard(case):
        begun.append(case)
        while len(done) < len(PROMISES) - 1:
            case.deadline.check()

    for other in TABLE:
        refute = hard if other is promise else done.append
        monkeypatch.setattr(f"{other.check.__module__}.refute", refute)
    assert verify_board(*oracle.half_adder("hex"), timeout=20).ok
    assert len(begun) == 1


def test_exhausted_conflict_budgets_prove_nothing(monkeypatch):
    oracle.exhaust_every_budget(monkeypatch)
    monkeypatch.setattr(Sweep, "samples", lambda *_: iter(()))
    report = verify_board(BROKEN, formula_circuit("a"))
    assert report.promises == {promise.name: False for promise in TABLE}


def test_time_may_run_out_at_any_look_at_the_clock(monkeypatch):
    monkeypatch.setattr(Sweep, "samples", lambda *_: iter(()))
    for allowed in itertools.count():
        looks = itertools.count()
        monkeypatch.setattr(
            Deadline, "check", lambda _, n=allowed, k=looks: next(k) < n or out_of_time()
        )
        verdicts = verify_board(BROKEN, formula_circuit("a")).promises.values()
        assert True not in verdicts
        if None not in verdicts:
            break
    assert allowed > len(TABLE)
