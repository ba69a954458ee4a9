"""Independent searches, run side by side and heard in their order.

So a result depends neither on the number of workers, nor on which of them is quickest.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from minewire.core.deadline import Deadline
from minewire.core.errors import InputError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_SECONDS_OF_GRACE, _SECONDS_TO_CONNECT = 2, 10
#: The most tasks that are handed out before they are heard.
_MOST_AHEAD = 128


class Workers:
    """An executor of the caller's, or else so many threads.

    Threads are enough, as a solver that has much to do moves to a process of its own.
    """

    def __init__(self, deadline: Deadline, executor: Executor | None, jobs: int | None) -> None:
        if jobs is not None and jobs < 1:
            raise InputError(f"jobs must be 1 or more, not {jobs}")
        self.deadline, self._executor, self.jobs = deadline, executor, jobs or os.cpu_count() or 1

    @contextmanager
    def results(
        self, search: Callable[[_Task, Deadline], _Result], tasks: Sequence[_Task]
    ) -> Iterator[Iterator[tuple[_Task, _Result]]]:
        """Each task with its result. Leaving the block drops the tasks that are not yet heard."""
        executor = self._executor or ThreadPoolExecutor(self.jobs)
        deadline = Deadline(self.deadline.remaining)
        futures: list[Future[_Result]] = []

        def heard() -> Iterator[tuple[_Task, _Result]]:
            for done, task in enumerate(tasks):
                for later in tasks[len(futures) : done + _MOST_AHEAD]:
                    futures.append(executor.submit(search, later, deadline))
                # A search ends by its own deadline, unless its worker is lost or it never began.
                while not wait([futures[done]], _SECONDS_OF_GRACE).done:
                    self.deadline.check()
                yield task, futures[done].result()

        try:
            yield heard()
        finally:
            deadline.restart(0)
            for future in futures:
                future.cancel()
            if executor is not self._executor:
                executor.shutdown()


@contextmanager
def cluster(scheduler: str | None) -> Iterator[Executor | None]:
    """The executor of the Dask cluster whose scheduler has that address, if one is given."""
    if scheduler is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'minewire[cluster]'") from None
    try:
        client = Client(scheduler, timeout=_SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        yield client.get_executor(pure=False)
