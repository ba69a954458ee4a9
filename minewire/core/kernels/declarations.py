"""The types and marks that kernels use. docs/internals/kernels.md says what else they may contain.

They do nothing in plain Python. The translator knows them by name, and gives them their meaning.
"""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

_Method = TypeVar("_Method")

#: An integer that a record or a list holds in 32 bits. A plain `int` has 64.
Small = int
#: An integer of any size. It stays Python's, so no record can hold it.
Big = int
#: What a kernel with much to do calls now and then. It raises to stop the work, as Ctrl-C does.
Check: TypeAlias = Callable[[], None]


def big(number: int) -> Big:
    """`number`, to start a sum, product or shift that may outgrow 62 bits."""
    return number


def exported(method: _Method) -> _Method:
    """Marks a method that code outside the kernels calls. Once compiled, it sees no others."""
    return method


def without_lock(method: _Method) -> _Method:
    """Marks an exported method that releases Python's lock, so that other threads can run.

    Neither it nor anything that it calls may use a Python object.
    """
    return method
