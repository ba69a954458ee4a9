"""Kernel: random numbers that are the same on every machine."""

from __future__ import annotations

from math import exp, log

from minewire.core.kernels.declarations import Small as Small
from minewire.core.kernels.declarations import exported

#: Larger than any cost or coordinate.
HUGE = 1 << 29
MODULUS = (1 << 31) - 1


class Chance:
    """The generator of Park and Miller. Its state lies between 1 and `MODULUS - 1`."""

    state: int

    @exported
    def __init__(self, state: int) -> None:
        self.state = state

    @exported
    def fork(self) -> Chance:
        """A generator that goes on from here without disturbing this one."""
        return Chance(self.state)

    @exported
    def below(self, bound: int) -> int:
        """A random number from 0 to `bound - 1`."""
        self.state = self.state * 48271 % MODULUS
        return self.state * bound >> 31

    def tolerance(self, temperature: float) -> int:
        """By how much the next move of an annealing may raise the cost."""
        return int(-temperature * log((self.below(1 << 20) + 1) / (1 << 20)))


def between(first: float, last: float, done: float) -> float:
    """A figure that changes by equal factors, when that part of an annealing is done."""
    return first * exp(done * log(last / first))
