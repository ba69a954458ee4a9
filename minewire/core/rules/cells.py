"""What a cell can be: a clue, safe without a number, covered, or a flag.

A position is an array of such cells. A clue's code is its number. No other module knows anything
more about the order of the codes.
"""

from typing import overload

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]
Mask = NDArray[np.bool_]

#: The character for each code, as board files write it.
SYMBOLS = "0123456789abcdefghijklmnopqrstuvwxyz_?*"
NUMBERLESS, COVERED, FLAG = map(SYMBOLS.index, "_?*")
#: The numbers that a clue can hold.
NUMBERS = range(NUMBERLESS)
#: The largest of them that any board may hold, whatever its rule; and a file of version 1 or 2.
LARGEST_USUAL = 12


@overload
def is_clue(cells: int | np.uint8) -> bool: ...
@overload
def is_clue(cells: Cells) -> Mask: ...
def is_clue(cells: int | np.uint8 | Cells) -> bool | np.bool_ | Mask:
    """Whether a cell, or each of an array of cells, shows a number."""
    return cells < NUMBERLESS


@overload
def is_hidden(cells: int | np.uint8) -> bool: ...
@overload
def is_hidden(cells: Cells) -> Mask: ...
def is_hidden(cells: int | np.uint8 | Cells) -> bool | np.bool_ | Mask:
    """Whether a cell, or each of an array of cells, can hold a mine: it is covered or a flag."""
    return (cells == COVERED) | (cells == FLAG)


def without_flags(cells: Cells) -> Cells:
    """The cells with each flag turned into a covered cell."""
    return np.where(cells == FLAG, np.uint8(COVERED), cells)
