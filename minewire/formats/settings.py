"""Values of signals and buses as `NAME=VALUE` words, which people type and read."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from minewire.core.errors import InputError
from minewire.core.signals import find_buses, group_buses

if TYPE_CHECKING:
    from minewire.core.board import Board


def parse_settings(words: Iterable[str]) -> list[tuple[str, int]]:
    """`NAME=VALUE` words as pairs. A value is decimal, or starts with 0x or 0b."""
    settings = []
    for word in words:
        name, equals, text = word.rpartition("=")
        if not equals or not name:
            raise InputError(f"expected NAME=VALUE, not {word}")
        try:
            settings.append((name, int(text, 10 if text.isdigit() else 0)))
        except ValueError:
            raise InputError(f"the value of {name} is {text!r}, not a whole number") from None
    return settings


def show_settings(board: "Board", bits: Mapping[str, int]) -> str:
    """Values as `NAME=VALUE` words, with buses as numbers."""
    values = group_buses(bits, board.msb_first)
    return " ".join(f"{name}={value}" for name, value in values.items())


def show_requirement(board: "Board", require: Mapping[str, int]) -> str:
    """A requirement as words for --require; a bus is a number only if all of it is required."""
    rest, buses = dict(require), find_buses([*board.inputs, *board.outputs])
    whole = [bits for bits in buses.values() if rest.keys() >= set(bits)]
    words = [show_settings(board, {bit: rest.pop(bit) for bit in bits}) for bits in whole]
    return " ".join(words + [f"{name}={value}" for name, value in rest.items()])
