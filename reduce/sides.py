"""Kernel: the four sides of a tile or a gadget, as numbers and as sets.

A *side* is a number from 0 to 3, clockwise from the north, as in `gadgets.gadget.Side`. A *shape*
is a set of sides with one bit for each, such as the sides of a tile that a wire touches.
"""

NORTH_SIDE, EAST_SIDE, SOUTH_SIDE, WEST_SIDE = 0, 1, 2, 3

#: The shapes with one side, and those of straight wire.
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
ACROSS, DOWN = EAST | WEST, NORTH | SOUTH
ALL_SIDES = ACROSS | DOWN


def opposite(side: int) -> int:
    """The side that faces this one."""
    return side ^ 2


def is_sideways(side: int) -> bool:
    """Whether a side is east or west."""
    return side & 1 == 1


def row_step(side: int) -> int:
    """What a step through a side adds to the row."""
    return 0 if is_sideways(side) else side - 1


def column_step(side: int) -> int:
    """What a step through a side adds to the column."""
    return 2 - side if is_sideways(side) else 0


def is_end(shape: int) -> bool:
    """Whether a shape has at most one side, as a wire has in the tile of its pin."""
    return shape & (shape - 1) == 0


def only_side(shape: int) -> int:
    """The side of a shape that has just one."""
    return (shape >> 1) - (shape >> 3)
