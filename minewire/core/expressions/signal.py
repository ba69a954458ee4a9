"""A signal: an input, or a gate over other signals, made with Python's operators."""

from collections.abc import Iterable
from itertools import count
from numbers import Integral
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

import numpy as np

from minewire.core.errors import InputError

if TYPE_CHECKING:
    from minewire.core.expressions.bus import Bus, Number

#: What may stand for a signal: 0, 1, False and True are constants.
Bit: TypeAlias = "Signal | int"

_serials = count()


class MisuseError(InputError, TypeError):
    """Python was asked to do something with a signal that only a circuit can do."""


class Signal:
    """One bit of a circuit. `Signal(name)` is an input; `& | ^ ~ == !=` make gates.

    Inputs of one name are one input. In a sum or a product a signal is a number of one bit.

    >>> a, b = signals("a b")
    >>> a & ~b
    <Signal: and of 2>
    """

    # NumPy would otherwise take a signal for an array of objects.
    __array_ufunc__ = None

    def __init__(self, name: str) -> None:
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"an input needs a name, not {name!r}")
        #: An input's name; a gate has none, unless it is `named`.
        self.name, self.type = name, "input"
        self.operands: tuple[Signal, ...] = ()
        #: For a bit of an input bus, all bits of that bus, which a circuit has together.
        self.companions: tuple[Signal, ...] = ()
        #: A circuit's inputs come in the order in which they were made.
        self.serial = next(_serials)

    def named(self, name: str) -> "Signal":
        """The same signal, with a name by which pictures and pages call it."""
        named = gate(self.type, *self.operands) if self.operands else gate("buf", self)
        named.name = name
        return named

    def __invert__(self) -> "Signal":
        if self.type in ("0", "1"):
            return TRUE if self.type == "0" else FALSE
        return self.operands[0] if self.type == "not" else gate("not", self)

    def __and__(self, other: Bit) -> "Signal":
        return all_of([self, other])

    def __or__(self, other: Bit) -> "Signal":
        return any_of([self, other])

    def __xor__(self, other: Bit) -> "Signal":
        for constant, rest in (self, as_signal(other)), (as_signal(other), self):
            if constant.type in ("0", "1"):
                return rest if constant.type == "0" else ~rest
        return gate("xor", self, other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __eq__(self, other: "Number") -> "Signal":  # type: ignore[override]
        return self._as_bus() == other

    def __ne__(self, other: "Number") -> "Signal":  # type: ignore[override]
        return ~(self == other)

    __hash__ = object.__hash__

    def __add__(self, other: "Number") -> "Bus":
        return self._as_bus() + other

    def __mul__(self, other: "Number") -> "Bus":
        return self._as_bus() * other

    __radd__, __rmul__ = __add__, __mul__

    def implies(self, other: Bit) -> "Signal":
        """False just when this signal is true and the other is not."""
        return ~self | other

    def _as_bus(self) -> "Bus":
        from minewire.core.expressions.bus import Bus

        return Bus.of([self])

    def __bool__(self) -> NoReturn:
        raise MisuseError(
            "a signal has no truth value in Python: write a & b, a | b and ~a for and, or and not;"
            " all_of and any_of for all and any; and (x < y) & (y < z) for x < y < z"
        )

    def __repr__(self) -> str:
        made = f"{self.type} of {len(self.operands)}" if self.operands else self.type
        return f"<Signal {self.name}>" if self.name else f"<Signal: {made}>"


def gate(kind: str, *operands: Bit) -> Signal:
    """The signal of a gate of one of the circuit's types."""
    made = Signal(kind)
    made.name, made.type, made.operands = "", kind, tuple(map(as_signal, operands))
    return made


def as_signal(bit: Any) -> Signal:
    """A signal as it is, and 0 or 1 as a constant."""
    if isinstance(bit, Signal):
        return bit
    if isinstance(bit, Integral | np.bool_) and bit in (0, 1):
        return TRUE if bit else FALSE
    what = bit if isinstance(bit, Integral) else f"a {type(bit).__name__}"
    raise MisuseError(
        f"expected a signal, 0 or 1, not {what}; Signal(name) makes an input,"
        " and a comparison beside & | ^ needs brackets"
    )


FALSE, TRUE = gate("0"), gate("1")


def signals(names: str | Iterable[str]) -> list[Signal]:
    """Several inputs, named by a list or by words such as "a b cin"."""
    listed = names.replace(",", " ").split() if isinstance(names, str) else names
    return [Signal(name) for name in listed]


def all_of(bits: Iterable[Bit]) -> Signal:
    """True when all of these are. So it is true of none."""
    return _joined("and", bits, neutral=TRUE, decisive=FALSE)


def any_of(bits: Iterable[Bit]) -> Signal:
    """True when one or more of these are."""
    return _joined("or", bits, neutral=FALSE, decisive=TRUE)


def listed_signals(bits: Iterable[Bit]) -> list[Signal]:
    """The signals of a list, with a clear error for what is none."""
    if not isinstance(bits, Iterable):
        raise MisuseError("expected a list of signals, as in [a, b, c]")
    return [as_signal(bit) for bit in bits]


def _joined(kind: str, bits: Iterable[Bit], neutral: Signal, decisive: Signal) -> Signal:
    operands = [signal for signal in listed_signals(bits) if signal is not neutral]
    if any(signal is decisive for signal in operands):
        return decisive
    return gate(kind, *operands) if len(operands) > 1 else [*operands, neutral][0]
