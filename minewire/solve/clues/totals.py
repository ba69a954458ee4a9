"""Sharing the mine total among independent parts and the cells that no clue sees.

A part is known by its spectrum: how many solutions it has with each number of mines.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from minewire.core.deadline import Deadline

Spectrum = Mapping[int, int]


class Shares(NamedTuple):
    """What can happen in some layout."""

    #: For each part, the numbers of mines that it can hold.
    parts: list[list[int]]
    loose_mine: bool
    loose_safe: bool


class MineSplit:
    """Which numbers of mines the parts can hold so that, with `loose` cells, they make `total`.

    Each method takes `spent`: the mines that are somewhere else. Sets of numbers are bit masks,
    counted from the least that the parts can hold.

    >>> split = MineSplit([{1: 2, 3: 1}, {0: 1, 1: 1}], loose=1, total=2)
    >>> split.shares([0])
    Shares(parts=[[1], [0, 1]], loose_mine=True, loose_safe=True)
    >>> split.fits(1), split.fits(2)
    (True, False)
    """

    def __init__(self, spectra: Sequence[Spectrum], loose: int, total: int) -> None:
        ordered = list(map(sorted, spectra))
        self._least = [counts[0] for counts in ordered]
        self._steps = [[mines - counts[0] for mines in counts] for counts in ordered]
        self._loose, self._spare = loose, total - sum(self._least)
        #: The sums that the first so many parts can make.
        self._sums = [1]
        for steps in self._steps:
            sums = 0
            for step in steps:
                sums |= self._sums[-1] << step
            self._sums.append(sums)

    def _sums_leaving(self, fewest: int, most: int, spent: Iterable[int]) -> int:
        """The sums of all parts that leave between `fewest` and `most` mines to the loose cells."""
        sums, wanted = self._sums[-1], 0
        for mines in spent:
            low = max(0, self._spare - mines - most)
            high = min(sums.bit_length(), self._spare - mines - fewest + 1)
            if low < high:
                wanted |= (1 << high) - (1 << low)
        return sums & wanted

    def fits(self, spent: int) -> bool:
        """Whether the total can be met."""
        return bool(self._sums_leaving(0, self._loose, [spent]))

    def shares(self, spent: Iterable[int]) -> Shares:
        """What can happen with any one of the numbers in `spent`."""
        spent = list(spent)
        wanted = self._sums_leaving(0, self._loose, spent)
        parts = []
        for index in reversed(range(len(self._steps))):
            possible, before = [], 0
            for step in self._steps[index]:
                if wanted >> step & self._sums[index]:
                    possible.append(self._least[index] + step)
                    before |= wanted >> step
            parts.append(possible)
            wanted = before
        return Shares(
            parts[::-1],
            bool(self._sums_leaving(1, self._loose, spent)),
            bool(self._sums_leaving(0, self._loose - 1, spent)),
        )

    def splits(self, spent: int) -> Iterator[list[int]]:
        """Every way to meet the total: the mines of each part, then those of the loose cells."""
        sums = self._sums_leaving(0, self._loose, [spent])
        for whole in (n for n in range(sums.bit_length()) if sums >> n & 1):
            shares = [*self._least, self._spare - spent - whole]
            pending = [(len(self._steps), whole, shares[-1])]
            while pending:
                index, left, shares[index] = pending.pop()
                if not index:
                    yield list(shares)
                    continue
                pending += [
                    (index - 1, left - step, self._least[index - 1] + step)
                    for step in self._steps[index - 1]
                    if step <= left and self._sums[index - 1] >> left - step & 1
                ]


class Weighing:
    """The number of layouts, and how much each part's solutions weigh in it.

    >>> weighing = Weighing([{0: 1, 1: 2}], loose=4, total=2, deadline=Deadline())
    >>> weighing.count, weighing.weights({0: 1, 1: 2}), weighing.loose_chance()
    (14, ({0: 3, 1: 2}, 7), (10, 28))
    """

    def __init__(
        self, spectra: Sequence[Spectrum], loose: int, total: int, deadline: Deadline
    ) -> None:
        self._deadline, self._loose = deadline, loose
        self._weights: dict[tuple[int, ...], tuple[list[int], int]] = {}
        self._spare = total - sum(map(min, spectra))
        # Common factors stay out of the polynomials, which keeps their coefficients short.
        factor, self._product = 1, [1]
        for spectrum in spectra:
            factor *= math.gcd(*spectrum.values())
            if len(spectrum) > 1:
                self._product = self._times(self._product, _shape(spectrum))
        self._ways, common = self._reduced(self._loose_ways())
        self._sum = self._dot(self._product, self._ways)
        self.count = factor * common * self._sum

    def _loose_ways(self) -> list[int]:
        """For each sum of the parts, the ways to put the rest of the mines on the loose cells."""
        ways: list[int] = []
        for left in range(self._spare, self._spare - len(self._product), -1):
            self._deadline.check()
            if not 0 <= left <= self._loose:
                ways.append(0)
            elif ways and ways[-1]:
                ways.append(ways[-1] * (left + 1) // (self._loose - left))
            else:
                ways.append(_binomial(self._loose, left, self._deadline))
        return ways

    def _reduced(self, values: Sequence[int]) -> tuple[list[int], int]:
        """`values` without their common factor, and that factor."""
        check, common, reduced = self._deadline.check, 0, []
        for value in values:
            check()
            common = math.gcd(common, value)
        for value in values:
            check()
            reduced.append(value // (common or 1))
        return reduced, common or 1

    def _times(self, long: Sequence[int], short: Sequence[int]) -> list[int]:
        product = [0] * (len(long) + len(short) - 1)
        for shift, factor in enumerate(short):
            self._deadline.check()
            for index, value in enumerate(long, shift):
                product[index] += factor * value
        return product

    def _dot(self, first: Sequence[int], second: Sequence[int]) -> int:
        check, dot = self._deadline.check, 0
        for a, b in zip(first, second, strict=False):
            check()
            dot += a * b
        return dot

    def _weigh(self, shape: tuple[int, ...]) -> tuple[list[int], int]:
        """What one solution of a part weighs, by its mines, and what all of `shape` weigh."""
        others = list(self._product)
        for index in range(len(others) - len(shape) + 1):
            self._deadline.check()
            others[index] //= shape[0]
            for shift in range(1, len(shape)):
                others[index + shift] -= others[index] * shape[shift]
        others = others[: len(others) - len(shape) + 1]
        weights = [self._dot(others, self._ways[shift:]) for shift in range(len(shape))]
        weights, common = self._reduced(weights)
        return weights, self._sum // common

    def weights(self, spectrum: Spectrum) -> tuple[dict[int, int], int]:
        """What a solution of a part weighs, by its mines, and what all of them weigh together."""
        if len(spectrum) == 1:
            return dict.fromkeys(spectrum, 1), sum(spectrum.values())
        shape, least = _shape(spectrum), min(spectrum)
        if shape not in self._weights:
            self._weights[shape] = self._weigh(shape)
        weights, whole = self._weights[shape]
        return dict(enumerate(weights, least)), whole * (spectrum[least] // shape[0])

    def loose_chance(self) -> tuple[int, int]:
        """The probability of a mine in a given loose cell, as a ratio."""
        mines = [ways * (self._spare - index) for index, ways in enumerate(self._ways)]
        return self._dot(self._product, mines), self._sum * self._loose


def _shape(spectrum: Spectrum) -> tuple[int, ...]:
    """A spectrum as a polynomial, without its common factor and its lowest power."""
    common = math.gcd(*spectrum.values())
    return tuple(spectrum.get(n, 0) // common for n in range(min(spectrum), max(spectrum) + 1))


def _binomial(n: int, k: int, deadline: Deadline) -> int:
    """`math.comb` in steps, since a million cells take it longer than a time limit allows."""
    value, k = 1, min(k, n - k)
    for done in range(0, k, 256):
        deadline.check()
        step = min(256, k - done)
        value = value * math.comb(n - done, step) // math.comb(done + step, step)
    return value
