"""At most, at least and exactly k of some signals.

At most one is spelt out in pairs, as a CNF does, since the compiler makes one clue of that. Other
bounds compare a sum with a number.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from numbers import Integral

from minewire.core.expressions.bus import total
from minewire.core.expressions.signal import (
    FALSE,
    TRUE,
    Bit,
    MisuseError,
    Signal,
    all_of,
    any_of,
    gate,
    listed_signals,
)

#: More signals are taken in blocks of so many, which keeps the pairs linear in number.
_MOST_PAIRED = 32


def at_most(k: int, bits: Iterable[Bit]) -> Signal:
    """True when `k` or fewer of these signals are."""
    return _between(0, _whole(k), listed_signals(bits))


def at_least(k: int, bits: Iterable[Bit]) -> Signal:
    """True when `k` or more of these signals are."""
    least, listed = _whole(k), listed_signals(bits)
    return _between(least, len(listed), listed)


def exactly(k: int, bits: Iterable[Bit]) -> Signal:
    """True when just `k` of these signals are."""
    return _between(_whole(k), k, listed_signals(bits))


def majority(bits: Iterable[Bit]) -> Signal:
    """True when more than half of these signals are."""
    listed = listed_signals(bits)
    return at_least(len(listed) // 2 + 1, listed)


def _whole(k: int) -> int:
    if not isinstance(k, Integral):
        raise MisuseError("the number comes first, and then the signals: exactly(1, [a, b, c])")
    return int(k)


def _between(least: int, most: int, listed: Sequence[Signal]) -> Signal:
    free = [signal for signal in listed if signal is not TRUE and signal is not FALSE]
    given = sum(signal is TRUE for signal in listed)
    least, most = max(least - given, 0), min(most - given, len(free))
    if least > most:
        return FALSE
    if least == most and 1 < most < len(free) - 1:
        return total(free) == most
    return _up_to(most, free) & _up_to(len(free) - least, [~signal for signal in free])


def _up_to(most: int, free: Sequence[Signal]) -> Signal:
    if most >= len(free):
        return TRUE
    if most == 0:
        return all_of(~signal for signal in free)
    if most == len(free) - 1:
        return any_of(~signal for signal in free)
    return _at_most_one(free) if most == 1 else total(free) <= most


def _at_most_one(free: Sequence[Signal]) -> Signal:
    if len(free) <= _MOST_PAIRED:
        return all_of(gate("nand", *pair) for pair in combinations(free, 2))
    blocks = [free[start : start + _MOST_PAIRED] for start in range(0, len(free), _MOST_PAIRED)]
    return all_of([*map(_at_most_one, blocks), _at_most_one(list(map(any_of, blocks)))])
