"""Running several attempts at a layout at once. The kernels release Python's lock for that."""

import os
import sys
from collections.abc import Callable, Iterable
from threading import Event
from typing import TypeVar

from minewire.core.progress import Progress

_Result = TypeVar("_Result")
#: More threads would hold more layouts in memory at once.
_MOST_THREADS = 4


def run_in_threads(
    run: Callable[[Iterable[int], Progress], _Result], count: int, progress: Progress
) -> list[_Result]:
    """Share the numbers below `count` among a thread for each core, and call `run` in each.

    The caller's own thread takes the first share, and alone reports progress. If it fails or is
    interrupted, the other threads stop the next time that they would report.
    """
    threads, stopped = min(count, os.cpu_count() or 1, _MOST_THREADS), Event()
    if threads == 1 or sys.platform == "emscripten":  # WebAssembly has no threads.
        return [run(range(count), progress)]
    from concurrent.futures import CancelledError, ThreadPoolExecutor

    def check(stage: str, done: float) -> None:
        if stopped.is_set():
            raise CancelledError

    with ThreadPoolExecutor(threads - 1) as pool:
        try:
            others = [pool.submit(run, range(n, count, threads), check) for n in range(1, threads)]
            return [run(range(0, count, threads), progress), *(other.result() for other in others)]
        finally:
            stopped.set()
