"""Time limits. Work that runs out of time is undecided, never yes or no."""

import math
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from minewire.core.errors import UndecidedError

_Item = TypeVar("_Item")


class Deadline:
    """A moment after which work gives up; with `seconds=None`, never."""

    def __init__(self, seconds: float | None = None) -> None:
        self.restart(seconds)

    def __reduce__(self) -> tuple[type["Deadline"], tuple[float]]:
        """Another machine has another clock, so it gets the time that is left."""
        return Deadline, (self.remaining,)

    def restart(self, seconds: float | None) -> None:
        """Move the moment to `seconds` from now, for all who hold this deadline."""
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        """The seconds left."""
        return max(0.0, self._end - time.monotonic())

    def check(self) -> None:
        """Raise `UndecidedError` once the time is up."""
        if time.monotonic() >= self._end:
            raise UndecidedError("time ran out")

    def watching(self, items: Iterable[_Item], every: int = 1) -> Iterator[_Item]:
        """`items`, with a `check` before every so many of them."""
        rest = iter(items)
        while batch := list(islice(rest, every)):
            self.check()
            yield from batch
