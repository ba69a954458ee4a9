"""Kernel: what the simulated annealing in the placer, the router and the compactor shares.

Each of them proposes random moves. It keeps a move that lowers the cost, and one that raises it
with a probability that falls with the temperature.
"""

from __future__ import annotations

from math import exp, log

from minewire.core.kernels.declarations import exported

#: Stands for infinity. It is above any real cost or coordinate, yet two of it add up in a `Small`.
HUGE = 1 << 29
#: The prime modulus of `RandomStream`.
MODULUS = (1 << 31) - 1


class RandomStream:
    """Random numbers that are the same on every machine, from the generator of Park and Miller."""

    #: It lies between 1 and `MODULUS - 1`.
    state: int

    @exported
    def __init__(self, state: int) -> None:
        self.state = state

    @exported
    def fork(self) -> RandomStream:
        """A copy, which can be drawn from without changing what this stream gives next."""
        return RandomStream(self.state)

    @exported
    def below(self, bound: int) -> int:
        """A random number from 0 to `bound - 1`."""
        self.state = self.state * 48271 % MODULUS
        return self.state * bound >> 31

    def allowed_increase(self, temperature: float) -> int:
        """By how much the next move may raise the cost, under the Metropolis rule.

        Drawing this before the move lets a search stop as soon as the move is sure to be rejected.
        """
        return int(-temperature * log((self.below(1 << 20) + 1) / (1 << 20)))


def geometric(first: float, last: float, done: float) -> float:
    """The value of a schedule that goes from `first` to `last` by equal factors.

    `done` is 0 at the start of the schedule, and 1 at its end.
    """
    return first * exp(done * log(last / first))
