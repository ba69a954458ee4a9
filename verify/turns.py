"""Sharing a time limit fairly among checks, when nobody knows which of them are hard.

Each check has a thread, only so that it can pause without losing its work. One runs at a time:
the one that has had the least time so far. It hands over when it looks at its deadline.
"""

import math
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Semaphore

from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError

#: Work that looks at its deadline often, and keeps its own result.
Job = Callable[[Deadline], None]

_TURN_SECONDS = 0.02
_HAS_THREADS = sys.platform != "emscripten"


def take_turns(jobs: Sequence[Job], deadline: Deadline) -> None:
    """Run `jobs` until each is done or undecided. Quick ones finish first, in whatever order."""
    if math.isinf(deadline.remaining) or len(jobs) < 2 or not _HAS_THREADS:
        for job in jobs:
            _try(job, deadline)
        return
    with ThreadPoolExecutor(len(jobs)) as pool:
        turns = [_Turn(deadline.remaining) for _ in jobs]
        try:
            pairs = zip(turns, jobs, strict=True)
            running = {turn: pool.submit(turn.run, job) for turn, job in pairs}
            while running and deadline.remaining:
                turn = min(running, key=lambda turn: turn.seconds_used)
                turn.grant()
                if turn.is_over:
                    running.pop(turn).result()
        finally:
            for turn in turns:
                turn.cancel()
    for future in running.values():
        future.result()


def _try(job: Job, deadline: Deadline) -> None:
    with suppress(UndecidedError):
        deadline.check()
        job(deadline)


class _Turn(Deadline):
    """The deadline of one job. Looking at it waits for the job's next turn, once this one is up."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds_used, self.is_over = 0.0, False
        self._pause_at = 0.0
        self._granted, self._returned = Semaphore(0), Semaphore(0)

    def run(self, job: Job) -> None:
        self._granted.acquire()
        try:
            _try(job, self)
        finally:
            self.is_over = True
            self._returned.release()

    def check(self) -> None:
        if self.remaining and time.monotonic() > self._pause_at:
            self._returned.release()
            self._granted.acquire()
        super().check()

    def grant(self) -> None:
        """Let the job run for one turn."""
        begun = time.monotonic()
        self._pause_at = begun + _TURN_SECONDS
        self._granted.release()
        self._returned.acquire()
        self.seconds_used += time.monotonic() - begun

    def cancel(self) -> None:
        """End the job at its next look."""
        self.restart(0)
        self._granted.release()
