"""CaDiCaL, in this process or in one that can be killed. This file is that process's script too.

CaDiCaL cannot be stopped in the middle of a call. On a large problem, even a call of a few
conflicts takes seconds.
"""

import contextlib
import pickle
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import pysolvers
from pysat.solvers import Cadical195

_SECONDS_BETWEEN_LOOKS = 0.02


class Local:
    """A solver in this process. Ctrl-C takes effect when a call returns."""

    def __init__(self) -> None:
        self._solver = Cadical195()

    def attempt(
        self, clauses: Sequence[Sequence[int]], assume: list[int], conflicts: int
    ) -> bool | None:
        """Add `clauses` and solve; None if `conflicts` were not enough."""
        solver = self._solver
        for clause in clauses:
            solver.add_clause(clause)
        solver.conf_budget(conflicts)
        # `solve_limited` would catch Ctrl-C by jumping out of a signal handler, which leaves the
        # signal blocked and the solver broken. The 0 asks for no handler.
        status = pysolvers.cadical195_solve_lim(solver.cadical, assume, 0)
        answer = None if status == 0 else bool(status > 0)
        solver.status, solver.prev_assumps = answer, assume
        return answer

    @property
    def conflicts(self) -> int:
        """The conflicts of all calls so far."""
        return int(self._solver.accum_stats()["conflicts"])

    def model(self) -> set[int]:
        """The true variables of the solution just found."""
        return {literal for literal in self._solver.get_model() if literal > 0}

    def core(self) -> list[int]:
        """The assumptions to blame for the refutation just found."""
        return list(self._solver.get_core() or ())


class Remote:
    """A `Local` in a process of its own, which is killed when this object goes.

    While a call waits, it keeps calling `look`. An exception from there kills the process too.
    """

    def __init__(self, look: Callable[[], None]) -> None:
        self._look, self._courier = look, ThreadPoolExecutor(1)
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )
        self._kill = weakref.finalize(self, _kill, self._process, self._courier)

    def attempt(
        self, clauses: Sequence[Sequence[int]], assume: list[int], conflicts: int
    ) -> bool | None:
        answer: bool | None = self._call("attempt", clauses, assume, conflicts)
        return answer

    def model(self) -> set[int]:
        true: set[int] = self._call("model")
        return true

    def core(self) -> list[int]:
        blamed: list[int] = self._call("core")
        return blamed

    def _call(self, *request: object) -> Any:
        try:
            reply = self._courier.submit(_exchange, self._process, request)
            while not wait([reply], _SECONDS_BETWEEN_LOOKS).done:
                self._look()
            return reply.result()
        except BaseException:
            self._kill()
            raise


def _exchange(process: "subprocess.Popen[bytes]", request: object) -> Any:
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        pickle.dump(request, process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        raise ChildProcessError(f"the SAT solver stopped with status {process.wait()}") from None


def _kill(process: "subprocess.Popen[bytes]", courier: ThreadPoolExecutor) -> None:
    process.kill()
    courier.shutdown(wait=False)
    with contextlib.suppress(OSError), process:
        pass  # Leaving the block closes the pipes and reaps the process.


def _serve() -> None:
    """Answer calls until the caller is gone. What Ctrl-C means is the caller's to decide."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    solver = Local()
    while True:
        method, *arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(getattr(solver, method)(*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
