"""A bus: a whole number, as signals from the least significant bit up."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from numbers import Integral
from typing import NoReturn, TypeAlias, overload

from minewire.core.errors import InputError
from minewire.core.expressions.signal import (
    FALSE,
    TRUE,
    Bit,
    MisuseError,
    Signal,
    all_of,
    listed_signals,
)

#: What may stand for a bus.
Number: TypeAlias = "Bus | Signal | int"

MAX_WIDTH = 65_536


class Bus:
    """A number that is never negative. `Bus("p", 4)` is the inputs `p[0]` to `p[3]`.

    `+` and `*` give a bus that is wide enough, so nothing overflows. `== != < <= > >=` give a
    signal. Indexing gives a bit, and slicing a bus.

    >>> a, b = Bus("a", 4), Bus("b", 4)
    >>> a * b + 1, a < b
    (<Bus of 8 bits>, <Signal: or of 2>)
    """

    bits: tuple[Signal, ...]
    #: No value is larger, which keeps sums and products narrow.
    largest: int
    __array_ufunc__ = None

    def __init__(self, name: str, width: int) -> None:
        if not isinstance(width, Integral) or not 1 <= width <= MAX_WIDTH:
            raise InputError(f"a bus has 1 to {MAX_WIDTH:,} bits, not {width!r}")
        self.bits = tuple(Signal(f"{Signal(name).name}[{place}]") for place in range(width))
        for bit in self.bits:
            bit.companions = self.bits
        self.largest = (1 << len(self.bits)) - 1

    @classmethod
    def of(cls, bits: Iterable[Bit]) -> "Bus":
        """The bus of these signals, from the least significant up."""
        bus = cls.__new__(cls)
        bus.bits = tuple(listed_signals(bits)) or (FALSE,)
        bus.largest = sum(1 << place for place, bit in enumerate(bus.bits) if bit is not FALSE)
        return bus

    def __len__(self) -> int:
        return len(self.bits)

    def __iter__(self) -> Iterator[Signal]:
        return iter(self.bits)

    @overload
    def __getitem__(self, index: int) -> Signal: ...
    @overload
    def __getitem__(self, index: slice) -> "Bus": ...
    def __getitem__(self, index: int | slice) -> "Signal | Bus":
        return Bus.of(self.bits[index]) if isinstance(index, slice) else self.bits[index]

    def __add__(self, other: Number) -> "Bus":
        return total([self, other])

    def __mul__(self, other: Number) -> "Bus":
        """Long multiplication."""
        factor = as_bus(other)
        terms = ((i + j, x & y) for i, x in enumerate(self) for j, y in enumerate(factor))
        return _added_up(terms, self.largest * factor.largest)

    __radd__, __rmul__ = __add__, __mul__

    def __eq__(self, other: Number) -> Signal:  # type: ignore[override]
        return all_of(~(x ^ y) for x, y in zip_longest(self, as_bus(other), fillvalue=FALSE))

    def __ne__(self, other: Number) -> Signal:  # type: ignore[override]
        return ~(self == other)

    __hash__ = object.__hash__

    def __lt__(self, other: Number) -> Signal:
        less = FALSE
        for x, y in zip_longest(self, as_bus(other), fillvalue=FALSE):
            # A higher bit decides, unless the two are equal there.
            if y is FALSE or x is TRUE:
                less = (~x | y) & less
            elif y is TRUE or x is FALSE:
                less = (~x & y) | less
            else:
                less = (~x & y) | (~(x ^ y) & less)
        return less

    def __gt__(self, other: Number) -> Signal:
        return as_bus(other) < self

    def __le__(self, other: Number) -> Signal:
        return ~(self > other)

    def __ge__(self, other: Number) -> Signal:
        return ~(self < other)

    def __bool__(self) -> NoReturn:
        raise MisuseError("a bus has no truth value in Python: write bus != 0, which is a signal")

    def __repr__(self) -> str:
        return f"<Bus of {len(self)} bit{'s' * (len(self) > 1)}>"


def as_bus(number: Number) -> Bus:
    """A bus as it is, and a signal or a whole number as a bus."""
    if isinstance(number, Bus):
        return number
    if isinstance(number, Signal):
        return Bus.of([number])
    if not isinstance(number, Integral) or number < 0:
        raise MisuseError(f"expected a bus, a signal or a whole number from 0, not {number!r:.40}")
    return Bus.of(int(number) >> place & 1 for place in range(int(number).bit_length()))


def total(numbers: Iterable[Number]) -> Bus:
    """The sum of buses, signals and whole numbers. It has fewer gates than `sum` would give."""
    buses = [as_bus(number) for number in numbers]
    terms = (term for bus in buses for term in enumerate(bus))
    return _added_up(terms, sum(bus.largest for bus in buses))


def _added_up(terms: Iterable[tuple[int, Signal]], largest: int) -> Bus:
    """The sum of signals, each in its binary place, column by column with full adders."""
    width = largest.bit_length()
    columns: list[deque[Signal]] = [deque() for _ in range(width + 1)]
    for place, bit in terms:
        if bit is not FALSE:
            columns[min(place, width)].append(bit)
    for place, column in enumerate(columns[:width]):
        while len(column) > 1:
            x, y, z = column.pop(), column.pop(), column.pop() if column else FALSE
            half = x ^ y
            column.append(half ^ z)
            columns[place + 1].appendleft((x & y) | (half & z))
    bus = Bus.of(column[0] if column else FALSE for column in columns[:width])
    bus.largest = largest
    return bus
