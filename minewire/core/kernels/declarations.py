"""Kernel: the types that kernels declare besides `int`, which is 64 bits in C."""

from collections.abc import Callable
from typing import TypeAlias

#: An integer that a record or a list holds in 32 bits.
Small = int
#: An integer of any size. It stays Python's, so no record can hold it.
Big = int
#: What a kernel with much to do calls now and then. It raises to stop the work, as Ctrl-C does.
Check: TypeAlias = Callable[[], None]


def big(number: int) -> Big:
    """`number`, to start a sum, product or shift that may outgrow 62 bits."""
    return number


class Pulse:
    """Counts steps of work, and calls a `Check` after every so many."""

    steps: int

    def __init__(self) -> None:
        self.steps = 0

    def beat(self, check: Check) -> None:
        """One step more."""
        self.steps += 1
        if self.steps & 511 == 0:
            check()
