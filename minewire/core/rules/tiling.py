"""A tiling: a shape of cell, the steps to its neighbours, and the rule that is played on it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from reprlib import repr as brief
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from minewire.core.errors import InputError
from minewire.core.rules.rule import Rule
from minewire.core.rules.shapes import (
    HEXAGONS,
    PARITIES,
    SHAPES,
    SQUARES,
    TRIANGLES,
    Cell,
    CellShape,
    Point,
    hexagons,
)
from minewire.core.rules.stencil import Stencil

_Scalar = TypeVar("_Scalar", bound=np.generic)

#: The most neighbours, which is the largest clue that a file can hold; and the longest step.
MAX_DEGREE, MAX_REACH = 12, 4

_RULE_KEYS = ("cells", "neighbours", "neighbors")
#: The keys of a rule file that only describe it. Any other might change the game, so it is refused.
_DESCRIPTIONS = ("name", "title", "comment", "description", "about", "note", "author", "source")


@dataclass(frozen=True, eq=False)
class Tiling:
    """The game that a board is for. `make_tiling` makes one, and gives equal ones one object.

    >>> [len(tiling.offsets(0, 0)) for tiling in TILINGS.values()]
    [8, 6, 12]
    """

    name: str
    shape: CellShape = field(repr=False)
    #: The steps from the cell (0, 0) to its neighbours, in reading order.
    steps: tuple[Cell, ...] = field(repr=False)
    #: The rule, where it is another than that each clue counts its neighbours.
    variant: Rule | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if not 1 <= self.degree <= MAX_DEGREE:
            raise InputError(f"a cell has 1 to {MAX_DEGREE} neighbours, not {self.degree}")
        for step in self.steps:
            if step == (0, 0):
                raise InputError("the step [0, 0] would make a cell its own neighbour")
            if self.steps.count(step) > 1:
                raise InputError(f"the step {list(step)} is listed twice")
            if max(map(abs, step)) > MAX_REACH:
                cause = f"is past the reach of {MAX_REACH} rows and {MAX_REACH} columns"
                raise InputError(f"the step {brief(list(step))} {cause}")
        for i, j in self.steps:
            if (-i, -j) not in self.offsets(i, j):
                steps = product((i, -i), range(-2 * MAX_REACH, 2 * MAX_REACH + 1))
                back = next(s for s in steps if self.shape.carried(s, (i, j)) == (-i, -j))
                cause = f"with the step {[i, j]} there must be the step back, {list(back)}"
                raise InputError(f"the neighbourhood is not mutual: {cause}")

    def __reduce__(self) -> tuple[Any, ...]:
        return board_tiling, (self.stated,)

    @property
    def is_ordinary(self) -> bool:
        """Whether cells are neighbours just when they share a corner."""
        return self in _ORDINARY.values()

    @property
    def stated(self) -> str | dict[str, Any]:
        """How a file states it: an ordinary tiling by name, and any other in full."""
        if self.variant is not None:
            raise InputError(f"no file can state the rule of {self.name}")
        rule = {"cells": self.shape.name, "neighbours": [list(step) for step in self.steps]}
        return self.name if self.is_ordinary else rule

    @property
    def face(self) -> Callable[[int, int], tuple[Cell, ...]]:
        """The corners of a cell, in multiples of `unit`."""
        return self.shape.face

    @property
    def unit(self) -> Point:
        """What the coordinates of `face` count, in drawing units."""
        return self.shape.unit

    @cached_property
    def parts(self) -> int:
        """The cells in a site."""
        return self.shape.parts

    @property
    def shear(self) -> Callable[[int], int]:
        """The column in which a row of sites starts."""
        return self.shape.shear

    @cached_property
    def _offsets(self) -> dict[Cell, tuple[Cell, ...]]:
        return {
            cell: tuple(sorted(self.shape.carried(step, cell) for step in self.steps))
            for cell in PARITIES
        }

    def offsets(self, row: int, column: int) -> tuple[Cell, ...]:
        """The steps from a cell to its neighbours."""
        return self._offsets[row & 1, column & 1]

    @cached_property
    def stencil(self) -> Stencil:
        """A cell's neighbours, each with the weight 1."""
        return Stencil.of(lambda cell: [(step, 1) for step in self.offsets(*cell)])

    @cached_property
    def rule(self) -> Rule:
        """What its clues say. Whatever reasons about a position starts from here."""
        return self.variant or Rule.of(self.stencil)

    @property
    def margin(self) -> Cell:
        """The most rows, and the most columns, that lie between a cell and a neighbour."""
        return self.stencil.margin

    @property
    def degree(self) -> int:
        """The number of neighbours of a cell away from the edge."""
        return len(self.steps)

    def neighbours(self, cell: Cell, shape: tuple[int, ...]) -> Iterator[Cell]:
        """The neighbours of `cell` on a board of `shape` (rows, columns)."""
        row, column = cell
        for i, j in self.offsets(row, column):
            if 0 <= row + i < shape[0] and 0 <= column + j < shape[1]:
                yield row + i, column + j

    def neighbour_sums(self, values: NDArray[_Scalar]) -> NDArray[_Scalar]:
        """For every cell of a board, the sum of `values` over its neighbours, in the same dtype."""
        return self.stencil.sums(values)

    def corners(self, row: int, column: int) -> list[Point]:
        """The outline of a cell in drawing units, as (x, y) with y growing down."""
        return [(x * self.unit[0], y * self.unit[1]) for x, y in self.face(row, column)]

    def centre(self, row: int, column: int) -> Point:
        """The middle of a cell in drawing units."""
        xs, ys = zip(*self.corners(row, column), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)


def _touching(shape: CellShape, corners: int = 1, name: str = "") -> Tiling:
    return Tiling(name or shape.name, shape, tuple(shape.touching(corners)))


def _leaper(name: str, *leaps: Cell) -> Tiling:
    """The rule on squares that has these steps in every direction."""
    span = range(-MAX_REACH, MAX_REACH + 1)
    steps = [(i, j) for i, j in product(span, span) if tuple(sorted((abs(i), abs(j)))) in leaps]
    return Tiling(name, SQUARES, tuple(steps))


SQUARE, HEX, TRI = _touching(SQUARES), _touching(HEXAGONS), _touching(TRIANGLES)

TILINGS = {tiling.name: tiling for tiling in (SQUARE, HEX, TRI)}
#: The other rules that have a name.
RULES = {
    tiling.name: tiling
    for tiling in (
        _touching(SQUARES, 2, "square-4"),
        _leaper("knight", (1, 2)),
        _leaper("cross", (0, 1), (0, 2)),
        _touching(TRIANGLES, 2, "tri-3"),
    )
}
NAMED = TILINGS | RULES

#: Positions from elsewhere stack their rows of hexagons in other ways too, for which there are no
#: gadgets. The key says whether rows 1 and 2 start right (1) or left (-1) of the row above.
HEX_ARRANGEMENTS = {
    (1, -1): HEX,
    (-1, 1): _touching(hexagons("hex-even", lambda row: 1 - row % 2)),
    (1, 1): _touching(hexagons("hex-right", lambda row: row)),
    (-1, -1): _touching(hexagons("hex-left", lambda row: -row)),
}
_ORDINARY = TILINGS | {tiling.name: tiling for tiling in HEX_ARRANGEMENTS.values()}
BOARD_TILINGS = _ORDINARY | RULES

_made = {(tiling.shape, tiling.steps): tiling for tiling in NAMED.values()}


def make_tiling(cells: str, neighbours: Iterable[Sequence[int]]) -> Tiling:
    """The rule on "square", "hex" or "tri" `cells` whose steps from (0, 0) are `neighbours`.

    A step is (row, column). On hex the cell (0, 0) is in a row that is not indented, and on tri it
    points up. Every other cell has the same neighbourhood, turned by half if it points down.

    >>> make_tiling("square", [(0, 1), (1, 0), (0, -1), (-1, 0)])
    Tiling(name='square-4')
    """
    if not isinstance(cells, str) or cells not in SHAPES:
        raise InputError(f'"cells" is one of {", ".join(SHAPES)}, not {brief(cells)}')
    if not isinstance(neighbours, Iterable) or isinstance(neighbours, str | Mapping):
        raise InputError(f'"neighbours" is a list of steps, not {brief(neighbours)}')
    key = SHAPES[cells], tuple(sorted(map(_step, neighbours)))
    return _made.get(key) or _made.setdefault(key, Tiling(f"{cells}-custom", *key))


def _step(step: Any) -> Cell:
    numbers = list(step) if isinstance(step, Sequence | np.ndarray) else []
    if len(numbers) != 2 or not all(type(n) is int or isinstance(n, np.integer) for n in numbers):
        raise InputError(f"a step is [row, column] in whole numbers, not {brief(step)}")
    return int(numbers[0]), int(numbers[1])


def get_tiling(tiling: str | Tiling | Mapping[str, Any]) -> Tiling:
    """The tiling of that name, or the one that the object of a rule file describes."""
    if isinstance(tiling, Tiling):
        return tiling
    if isinstance(tiling, Mapping):
        for key in tiling:
            if key not in _RULE_KEYS + _DESCRIPTIONS:
                known = f'"cells" and "neighbours", and may have {", ".join(_DESCRIPTIONS)}'
                raise InputError(f"the key {brief(key)} is unknown; a rule has {known}")
        keys = "cells", "neighbors" if "neighbors" in tiling else "neighbours"
        for key in keys:
            if key not in tiling:
                raise InputError(f'a rule needs the key "{key}"')
        if {"neighbors", "neighbours"} <= tiling.keys():
            raise InputError('a rule has "neighbours" or "neighbors", not both')
        return make_tiling(tiling[keys[0]], tiling[keys[1]])
    if not isinstance(tiling, str) or tiling not in NAMED:
        raise InputError(f"unknown tiling {brief(tiling)}; the tilings are {', '.join(NAMED)}")
    return NAMED[tiling]


def board_tiling(tiling: str | Tiling | Mapping[str, Any]) -> Tiling:
    """Like `get_tiling`, among all that a position may have."""
    return get_tiling(BOARD_TILINGS.get(tiling, tiling) if isinstance(tiling, str) else tiling)
