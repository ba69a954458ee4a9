"""The shape or the size that a board is to have: `--aspect` and `--fit`."""

from typing import NamedTuple

from minewire.core.errors import FitError, InputError
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.formats.sizes import Proportions, parse_board_size, parse_proportions

#: The layout aims for at most this ratio of the longer side to the shorter.
MAX_ASPECT = 100


class Frame(NamedTuple):
    """What the layout aims for. By default that is the fewest cells, in about a square."""

    #: The width for each unit of height, in sites.
    aspect: float = 1.0
    #: Whether the board is padded with zeros to that shape.
    is_strict: bool = False
    #: The board's rows and columns, if they are set; and whether it may have more than those.
    cells: Cell | None = None
    may_exceed: bool = False

    @property
    def is_padded_to_shape(self) -> bool:
        """Whether the board is to have a set aspect, at whatever size."""
        return self.is_strict and self.cells is None

    def longer_axis(self, size: Cell) -> int:
        """The axis to shrink: 0 if a height and width are too high for the shape, and else 1."""
        return int(size[1] > self.aspect * size[0])

    def area(self, size: Cell) -> tuple[float, int]:
        """The sites that a height and width take with padding and without, to rank layouts by."""
        height, width = size
        padded = max(height * self.aspect, width) ** 2 / self.aspect
        return padded if self.is_strict else height * width, height * width

    def padded(self, rows: int, columns: int, parts: int) -> Cell:
        """The board's rows and columns, if its gadgets need so many. A site has `parts` cells."""
        if self.cells is None:
            ratio = self.aspect * parts
            wider, higher = round(rows * ratio), round(columns / ratio)
            return (max(rows, higher), max(columns, wider)) if self.is_strict else (rows, columns)
        if self.may_exceed:
            return max(rows, self.cells[0]), max(columns, self.cells[1])
        if rows > self.cells[0] or columns > self.cells[1]:
            raise FitError((self.cells[1], self.cells[0]), (columns, rows))
        return self.cells


ANY_FRAME = Frame()


def frame_for(tiling: Tiling, fit: Proportions | None, aspect: Proportions | None) -> Frame:
    """The frame for a board of exactly the size `fit` in cells, or with that `aspect` as drawn.

    >>> from minewire.core.rules.tiling import SQUARE
    >>> frame_for(SQUARE, "30x15", None)
    Frame(aspect=2.0, is_strict=True, cells=(15, 30), may_exceed=False)
    """
    if fit is not None and aspect is not None:
        raise InputError("give a size to fit or an aspect, not both")
    if fit is not None:
        rows, columns = parse_board_size(fit)
        ratio = min(max(columns / tiling.parts / rows, 1 / MAX_ASPECT), MAX_ASPECT)
        return Frame(ratio, True, (rows, columns))
    if aspect is None:
        return ANY_FRAME
    width, height = parse_proportions(aspect, "aspect", "16:9")
    if max(width / height, height / width) > MAX_ASPECT:
        raise InputError(f"the aspect is {aspect!r}, which is past {MAX_ASPECT} to 1")
    (left, top), (right, bottom) = tiling.centre(0, 0), tiling.centre(2, 2 * tiling.parts)
    return Frame(width / height * (bottom - top) / (right - left), True)
