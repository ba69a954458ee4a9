"""Subset sum. The input `take[i]` says that the number in place i is taken."""

from collections.abc import Iterable

from minewire.core.errors import InputError
from minewire.core.expressions.bus import total
from minewire.core.expressions.signal import FALSE, Signal
from minewire.encode.encoding import Bits, Encoding, check_size, whole_number
from minewire.encode.stored import state


def subset_sum(numbers: Iterable[int], target: int) -> Encoding[list[int]]:
    """Take some of the numbers, so that they add up to the target. Any may be negative.

    The answer is the list of those taken. Equal numbers in different places count apart.
    """
    if not isinstance(numbers, Iterable):
        raise InputError("subset_sum takes a list of numbers, and then the target")
    values = [whole_number("a number", number, least=None) for number in numbers]
    target = whole_number("the target", target, least=None)
    check_size(sum(number.bit_length() + 1 for number in [*values, target]))
    take = [Signal(f"take[{place}]") for place in range(len(values))]

    # A bus is never negative. So start from all the negative numbers, and add those left out.
    start = sum(number for number in values if number < 0)
    added = total(
        taken * number if number >= 0 else ~taken * -number
        for taken, number in zip(take, values, strict=True)
    )
    is_met = added == target - start if target >= start else FALSE

    def read(bits: Bits) -> list[int]:
        return [number for taken, number in zip(take, values, strict=True) if bits[taken.name]]

    def write(subset: list[int]) -> list[str]:
        return [f"{target} = " + (" + ".join(map(str, subset)) or "the empty sum")]

    parts = {place: [taken] for place, taken in enumerate(take)}
    return Encoding(is_met, parts, read, write, state("subset_sum", numbers=values, target=target))
