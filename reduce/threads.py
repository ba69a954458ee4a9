"""Running jobs at once, on the machine's cores. The kernels release Python's lock for that."""

import os
import sys
from collections.abc import Callable, Sequence
from threading import Event
from typing import TypeVar

from minewire.core.progress import Progress

_Result = TypeVar("_Result")
#: More threads would hold more layouts in memory at once.
_MOST_THREADS = 8


def side_by_side(
    jobs: Sequence[Callable[[Progress], _Result]], progress: Progress
) -> list[_Result]:
    """The result of each job, in their order. Each thread takes the next job that is left.

    The caller's own thread takes part, and alone reports progress. If it fails or is interrupted,
    the other threads stop the next time that they would report.
    """
    threads, stopped = min(len(jobs), os.cpu_count() or 1, _MOST_THREADS), Event()
    if threads < 2 or sys.platform == "emscripten":  # WebAssembly has no threads.
        return [job(progress) for job in jobs]
    from concurrent.futures import CancelledError, ThreadPoolExecutor

    waiting = iter(list(enumerate(jobs)))
    results: dict[int, _Result] = {}

    def run(progress: Progress) -> None:
        for number, job in waiting:
            results[number] = job(progress)

    def check(stage: str, done: float) -> None:
        if stopped.is_set():
            raise CancelledError

    with ThreadPoolExecutor(threads - 1) as pool:
        try:
            others = [pool.submit(run, check) for _ in range(1, threads)]
            run(progress)
            for other in others:
                other.result()
        finally:
            stopped.set()
    return [results[number] for number in range(len(jobs))]
