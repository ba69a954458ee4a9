"""Factoring. The buses `a` and `b` are the two factors."""

from math import isqrt

from minewire.core.expressions.bus import Bus
from minewire.core.signals import group_buses
from minewire.encode.encoding import Bits, Encoding, check_size, whole_number
from minewire.encode.stored import state


def factoring(number: int, bits: int | None = None) -> Encoding[tuple[int, int]]:
    """Write the number as a * b, with 1 < a <= b. So a prime has no solution.

    The answer is (a, b). If neither has more than so many `bits`, the board is smaller.
    """
    number = whole_number("the number", number, least=1)
    widths = isqrt(number).bit_length(), max(1, (number // 2).bit_length())
    if bits is not None:
        bits = whole_number("bits", bits, least=1)
        widths = min(widths[0], bits), min(widths[1], bits)
    check_size(widths[0] * widths[1])
    a, b = Bus("a", widths[0]), Bus("b", widths[1])

    is_met = (a * b == number) & (a > 1) & (a <= b)

    def read(inputs: Bits) -> tuple[int, int]:
        values = group_buses(inputs)
        return values["a"], values["b"]

    def write(factors: tuple[int, int]) -> list[str]:
        return ["{} = {} * {}".format(number, *factors)]

    stated = state("factoring", number=number, bits=bits)
    return Encoding(is_met, {"a": a, "b": b}, read, write, stated)
