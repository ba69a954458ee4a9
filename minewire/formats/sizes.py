"""A width and a height as people type them."""

import math
import re

from minewire.core.errors import InputError
from minewire.core.rules.shapes import Cell
from minewire.formats.limits import MAX_CELLS

#: A width and a height, as a pair or as text such as "30x16" or "16:9".
Proportions = str | tuple[float, float]


def parse_board_size(given: Proportions) -> Cell:
    """The rows and the columns of a board.

    >>> parse_board_size("30x16")
    (16, 30)
    """
    width, height = parse_proportions(given, "size", "30x16")
    if width % 1 or height % 1:
        raise InputError(f"the size is {given!r}, but a board has whole cells")
    if width * height > MAX_CELLS:
        raise InputError(f"the size is past the limit of {MAX_CELLS:,} cells")
    return int(height), int(width)


def parse_proportions(given: Proportions, name: str, example: str) -> tuple[float, float]:
    """A positive width and height from the user's pair or text."""
    try:
        pair = (
            re.split("[xX\N{MULTIPLICATION SIGN}:/*,]", given) if isinstance(given, str) else given
        )
        width, height = map(float, pair)
    except (TypeError, ValueError):
        width = height = math.nan
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise InputError(f"the {name} is {given!r}, not a width and a height such as {example}")
    return width, height
