"""SAT solving under a time limit that Ctrl-C can interrupt."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.core.sat.cadical import Local, Remote

# A call within both limits takes some tenths of a second at most, so it may run in this process.
_LOCAL_CLAUSES, _LOCAL_CONFLICTS = 100_000, 2_000
# A move costs a start and all that was learnt, so it waits until so many calls were too short.
_LOCAL_OVERRUNS = 40
# The conflicts of one call, after which a solver's process notices that its caller is gone.
_SLICE = 10_000
_HAS_PROCESSES = sys.platform != "emscripten"


class Sat:
    """An incremental CaDiCaL solver that hands out its own variables.

    Once its problem proves large or hard, it moves to a process of its own, which the deadline and
    Ctrl-C stop at once. It can be asked again after either, as it keeps its clauses. With
    `expect_hard` it moves at the first sign, which also leaves other threads free to run.

    >>> sat = Sat()
    >>> x, y = sat.variable(), sat.variable()
    >>> sat.add([x, y])
    >>> sat.solve([-x]), y in sat.model(), sat.solve([-x, -y])
    (True, True, False)
    """

    def __init__(
        self, deadline: Deadline | None = None, variables: int = 0, expect_hard: bool = False
    ) -> None:
        self.deadline = deadline or Deadline()
        self.top = variables
        self.clauses: list[tuple[int, ...]] = []
        self._solver: Local | Remote = Local()
        #: How many of the clauses the solver has.
        self._given = 0
        self._overruns = _LOCAL_OVERRUNS - 1 if expect_hard else 0

    def variable(self) -> int:
        """A fresh variable."""
        self.top += 1
        return self.top

    def add(self, clause: Iterable[int]) -> None:
        """Add one clause."""
        self.clauses.append(tuple(clause))

    def attempt(self, assume: Sequence[int], conflicts: int) -> bool | None:
        """Whether the clauses and `assume` can hold, or None if `conflicts` were not enough."""
        self.deadline.check()
        while isinstance(self._solver, Local) and _HAS_PROCESSES:
            if len(self.clauses) > _LOCAL_CLAUSES or self._overruns >= _LOCAL_OVERRUNS:
                self._solver, self._given = Remote(self.deadline.check), 0
                break
            answer = self._call(assume, min(conflicts, _LOCAL_CONFLICTS))
            conflicts -= _LOCAL_CONFLICTS
            self._overruns += answer is None and conflicts >= 0
            if answer is not None or conflicts <= 0:
                return answer
            self.deadline.check()
        return self._call(assume, conflicts)

    def _call(self, assume: Sequence[int], conflicts: int) -> bool | None:
        with self._recovering():
            fresh, self._given = self.clauses[self._given :], len(self.clauses)
            return self._solver.attempt(fresh, list(assume), conflicts)

    @contextmanager
    def _recovering(self) -> Iterator[None]:
        """Replace a solver whose call is cut short."""
        try:
            yield
        except BaseException as error:
            self._solver, self._given = Local(), 0
            if isinstance(error, ChildProcessError):
                raise UndecidedError(str(error)) from None
            raise

    def solve(self, assume: Sequence[int] = ()) -> bool:
        """Whether the clauses and `assume` can hold. Raises `UndecidedError` at the deadline."""
        while (answer := self.attempt(assume, _SLICE)) is None:
            pass
        return answer

    def model(self) -> set[int]:
        """The variables that are true in the solution just found."""
        with self._recovering():
            return self._solver.model()

    def core(self) -> list[int]:
        """Assumptions of the call just refuted that are enough to refute it."""
        with self._recovering():
            return self._solver.core()
