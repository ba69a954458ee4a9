import itertools
import random
import signal
import subprocess
import sys

import pytest

from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.core.sat import solver as sat_module
from minewire.core.sat.cadical import Local, Remote
from minewire.core.sat.solver import Sat


def pigeonhole(holes, deadline=None):
    """A solver whose variable 1 demands a hole each for one pigeon too many."""
    sat = Sat(deadline, variables=1)
    rows = [[sat.variable() for _ in range(holes)] for _ in range(holes + 1)]
    for row in rows:
        sat.add([-1, *row])
    for column in zip(*rows, strict=True):
        for a, b in itertools.combinations(column, 2):
            sat.add([-a, -b])
    return sat


@pytest.fixture(params=["local", "remote"])
def place(request, monkeypatch):
    if request.param == "remote":
        monkeypatch.setattr(sat_module, "_LOCAL_CLAUSES", -1)


def test_a_solver_out_of_time_gives_no_answer():
    with pytest.raises(UndecidedError):
        Sat(Deadline(0)).solve()


def test_an_exhausted_budget_is_no_answer(place):
    assert pigeonhole(14).attempt([1], 10) is None
    assert pigeonhole(14).attempt([1], 2500) is None


def test_solve_outlasts_exhausted_budgets(monkeypatch):
    answers = iter([None, None, True, None, False])
    monkeypatch.setattr(Sat, "attempt", lambda *_: next(answers))
    assert [Sat().solve(), Sat().solve()] == [True, False]


def test_models_and_cores_agree_with_brute_force(place):
    rng, sat, seen = random.Random(0), Sat(), set()
    worlds = [set(world) for world in itertools.product(*((v, -v) for v in range(1, 7)))]
    for _ in range(40):
        sat.add(clause := rng.sample(sorted(rng.choice(worlds)), 3))
        worlds = [world for world in worlds if world & set(clause)]
        assume = [rng.choice([v, -v]) for v in rng.sample(range(1, 7), 3)]
        seen.add(answer := sat.solve(assume))
        if answer:
            world = {v if v in sat.model() else -v for v in range(1, 7)}
            assert world in worlds
            assert set(assume) <= world
        else:
            assert set(sat.core()) <= set(assume)
            assert not any(set(sat.core()) <= world for world in worlds)
    assert seen == {True, False}


def test_the_deadline_stops_a_call_that_would_never_end_and_the_clauses_stay(place):
    sat = pigeonhole(20, Deadline(0.5))
    with pytest.raises(UndecidedError, match="time ran out"):
        sat.attempt([1], 1 << 30)
    sat.deadline.restart(None)
    assert (sat.solve([-1]), sat.solve([2, 22])) == (True, False)


def test_a_hard_problem_moves_with_all_its_clauses(monkeypatch):
    monkeypatch.setattr(sat_module, "_LOCAL_CONFLICTS", 1)
    sat = pigeonhole(7)
    assert sat.solve([1]) is False
    assert isinstance(sat._solver, Remote)


def test_a_solver_whose_process_dies_is_undecided(monkeypatch):
    monkeypatch.setattr(sat_module, "_LOCAL_CLAUSES", -1)
    sat = pigeonhole(3)
    assert sat.solve([-1])
    sat._solver._process.kill()
    with pytest.raises(UndecidedError, match="stopped with status"):
        sat.solve([1])
    assert sat.solve([1]) is False


def test_the_process_ends_with_its_solver():
    remote = Remote(Deadline().check)
    process = remote._process
    assert remote.attempt([[1]], [], 10) is Local().attempt([[1]], [], 10) is True
    del remote
    assert process.poll() is not None


INTERRUPTED_TWICE = """
import runpy, signal, sys
from minewire.core.sat import solver as module
signal.signal(signal.SIGINT, signal.default_int_handler)
module._LOCAL_CLAUSES = -1 if sys.argv[2] == "remote" else 1 << 30
sat = runpy.run_path(sys.argv[1])["pigeonhole"](20)
for _ in range(2):
    try:
        print("solving", flush=True)
        sat.solve([1])
    except KeyboardInterrupt:
        pass
print(sat.solve([-1]), sat.solve([2, 22]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("where", ["local", "remote"])
def test_ctrl_c_works_twice_and_the_solver_answers_afterwards(where):
    command = [sys.executable, "-c", INTERRUPTED_TWICE, __file__, where]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            for _ in range(2):
                assert process.stdout.readline() == "solving\n"
                with pytest.raises(subprocess.TimeoutExpired):
                    process.wait(0.4)
                process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
            assert process.stdout.read() == "True False\n"
        finally:
            process.kill()
