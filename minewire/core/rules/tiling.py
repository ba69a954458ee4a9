"""A tiling: a shape of cell, the steps to its neighbours, and the rule that is played on it."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from reprlib import repr as brief
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from minewire.core.errors import InputError
from minewire.core.rules.cells import LARGEST_USUAL, NUMBERS
from minewire.core.rules.definitions import (
    DEFINITION_KEYS,
    MAX_REACH,
    Definition,
    check_sight,
    is_about_clues,
    make_rule,
    read_step,
)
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
from minewire.core.rules.variants import VARIANTS, named_definition

_Scalar = TypeVar("_Scalar", bound=np.generic)

#: A variant by its name, or a definition as JSON text.
Variants = tuple[str, ...]

_RULE_KEYS = ("cells", "neighbours", "neighbors", "rules", *DEFINITION_KEYS)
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
    #: How the game differs from the one in which each clue just counts its neighbours.
    variants: Variants = field(default=(), repr=False)

    def __post_init__(self) -> None:
        check_sight(self.steps)

    def __reduce__(self) -> tuple[Any, ...]:
        return board_tiling, (self.stated,)

    @property
    def base(self) -> "Tiling":
        """The same cells and neighbours, without the variants."""
        return _made[self.shape, self.steps, ()]

    @property
    def is_ordinary(self) -> bool:
        """Whether each clue just counts the cells that share a corner with it."""
        return self in _ORDINARY.values()

    @cached_property
    def is_plain(self) -> bool:
        """Whether each clue just counts a few neighbours, which count it in turn.

        Files of version 2 hold such games, and gadgets with ports are made for them.
        """
        is_mutual = all((-i, -j) in self.offsets(i, j) for i, j in self.steps)
        return is_mutual and self.degree <= LARGEST_USUAL and not self.variants

    def require_plain(self, purpose: str) -> None:
        """Refuse any other game, for a purpose that argues from counts of neighbours."""
        if not self.is_plain:
            cause = f"each clue just counts up to {LARGEST_USUAL} neighbours, which count it too"
            raise InputError(f"{purpose} needs a rule in which {cause}; {self.name} is none")

    @property
    def stated(self) -> str | dict[str, Any]:
        """How a file states it: an ordinary tiling by name, and any other as an object."""
        if self.is_ordinary:
            return self.name
        stated: dict[str, Any] = {"cells": self.shape.name}
        if not self.base.is_ordinary:
            stated["neighbours"] = [list(step) for step in self.steps]
        return stated | ({"rules": self.rules} if self.variants else {})

    @property
    def rules(self) -> list[str | Definition]:
        """Its variants as a file lists them."""
        return [each if each in VARIANTS else json.loads(each) for each in self.variants]

    @cached_property
    def definitions(self) -> list[Definition]:
        """The definition of each of its variants."""
        return [_definition(variant, self.shape, self.steps) for variant in self.variants]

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
        if not self.variants:
            return Rule.of(self.stencil)
        return make_rule(self.shape, self.steps, self.definitions)

    @property
    def has_dark_cells(self) -> bool:
        """Whether a clue tells dark cells from light ones."""
        weights = (each.get("weights") for each in self.definitions)
        return any(isinstance(each, Mapping) and each["light"] != each["dark"] for each in weights)

    @cached_property
    def largest_clue(self) -> int:
        """The largest number that a clue can show."""
        if not self.variants:
            return self.degree
        return max(n for n in NUMBERS if self.rule.allowed[n])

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
#: The other rules that have a name and a library of gadgets.
RULES = {
    tiling.name: tiling
    for tiling in (
        _touching(SQUARES, 2, "square-4"),
        _leaper("knight", (1, 2)),
        _leaper("cross", (0, 1), (0, 2)),
        _touching(TRIANGLES, 2, "tri-3"),
    )
}
_SQUARE_24 = _leaper("square-24", (0, 1), (0, 2), (1, 1), (1, 2), (2, 2))
NAMED = TILINGS | RULES | {_SQUARE_24.name: _SQUARE_24}

#: Positions from elsewhere stack their rows of hexagons in other ways too, for which there are no
#: gadgets. The key says whether rows 1 and 2 start right (1) or left (-1) of the row above.
HEX_ARRANGEMENTS = {
    (1, -1): HEX,
    (-1, 1): _touching(hexagons("hex-even", lambda row: 1 - row % 2)),
    (1, 1): _touching(hexagons("hex-right", lambda row: row)),
    (-1, -1): _touching(hexagons("hex-left", lambda row: -row)),
}
_ORDINARY = TILINGS | {tiling.name: tiling for tiling in HEX_ARRANGEMENTS.values()}
BOARD_TILINGS = _ORDINARY | NAMED

_made = {(each.shape, each.steps, each.variants): each for each in BOARD_TILINGS.values()}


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
    key = SHAPES[cells], tuple(sorted(map(read_step, neighbours))), ()
    return _made.get(key) or _made.setdefault(key, Tiling(f"{cells}-custom", *key))


def with_rules(tiling: Tiling, rules: Iterable[str | Definition]) -> Tiling:
    """The tiling with more variants, each given by its name or its definition.

    >>> with_rules(SQUARE, ["triplet", "liar"])
    Tiling(name='square+liar+triplet')
    """
    variants = {*tiling.variants, *map(_variant, rules)}
    if not variants:
        return tiling
    about_clues = [
        v for v in variants if is_about_clues(_definition(v, tiling.shape, tiling.steps))
    ]
    if len(about_clues) > 1:
        named = " and ".join(sorted(map(_short, about_clues)))
        raise InputError(f"a game has one rule for clues, but {named} each change them")
    order = [*about_clues, *VARIANTS, *sorted(variants)]
    key = tiling.shape, tiling.steps, tuple(sorted(variants, key=order.index))
    if key not in _made:
        made = Tiling("+".join([tiling.base.name, *map(_short, key[2])]), *key)
        assert made.rule  # This refuses a faulty definition, before the tiling is kept.
        _made.setdefault(key, made)
    return _made[key]


def _variant(rule: Any) -> str:
    if isinstance(rule, str) and not rule.startswith("{"):
        return rule.lower()
    if not isinstance(rule, Mapping) or rule.keys().isdisjoint(DEFINITION_KEYS):
        raise InputError(f'"rules" lists names and definitions, not {brief(rule)}')
    _check_keys(rule, DEFINITION_KEYS)
    try:
        return json.dumps({key: rule[key] for key in DEFINITION_KEYS if key in rule})
    except TypeError as error:
        raise InputError(f"a rule is plain data: {error}") from None


def _definition(variant: str, shape: CellShape, steps: Sequence[Cell]) -> Definition:
    return json.loads(variant) if variant[:1] == "{" else named_definition(variant, shape, steps)


def _short(variant: str) -> str:
    return variant if variant in VARIANTS else "custom"


def _check_keys(rule: Mapping[str, Any], known: Sequence[str]) -> None:
    for key in rule:
        if key not in (*known, *_DESCRIPTIONS):
            keys = ", ".join(each for each in (*known, *_DESCRIPTIONS) if each != "neighbors")
            raise InputError(f"the key {brief(key)} is unknown; a rule may have {keys}")


def _from_object(rule: Mapping[str, Any], named: Mapping[str, Tiling], usual: Tiling) -> Tiling:
    _check_keys(rule, _RULE_KEYS)
    if {"neighbors", "neighbours"} <= rule.keys():
        raise InputError('a rule has "neighbours" or "neighbors", not both')
    listed = next((key for key in ("neighbours", "neighbors") if key in rule), None)
    own = {key: rule[key] for key in DEFINITION_KEYS if key in rule}
    if not isinstance(rules := rule.get("rules", []), list | tuple):
        raise InputError(f'"rules" is a list, not {brief(rules)}')
    if "cells" not in rule and (listed or not (own or rules)):
        raise InputError('a rule needs the key "cells"')
    if not (listed or own or rules):
        raise InputError('a rule needs the key "neighbours"')
    if listed:
        tiling = make_tiling(rule["cells"], rule[listed])
        if "patterns" in own or isinstance(own.get("weights"), list | tuple):
            own.setdefault("sees", rule[listed])  # Those two follow the file's order of the steps.
    elif "cells" not in rule:
        tiling = usual
    elif isinstance(rule["cells"], str) and rule["cells"] in named.keys() & _ORDINARY:
        tiling = named[rule["cells"]]
    else:
        raise InputError(f'"cells" is one of {", ".join(SHAPES)}, not {brief(rule["cells"])}')
    return with_rules(tiling, [*rules, own] if own else rules)


def get_tiling(
    tiling: str | Tiling | Mapping[str, Any],
    named: Mapping[str, Tiling] = NAMED,
    usual: Tiling = SQUARE,
) -> Tiling:
    """The tiling of a name such as "hex" or "hex+liar", or of the object in a rule file.

    An object that does not speak of cells is about the `usual` ones.
    """
    if isinstance(tiling, Tiling):
        return tiling
    if isinstance(tiling, Mapping):
        return _from_object(tiling, named, usual)
    name, *rules = tiling.split("+") if isinstance(tiling, str) else [None]
    if name not in named:
        cure = f"give it as --rule {name}" if name in VARIANTS else ""
        known = cure or f"the tilings are {', '.join(NAMED)}"
        raise InputError(f"unknown tiling {brief(tiling)}; {known}")
    return with_rules(named[name], rules)


def board_tiling(tiling: str | Tiling | Mapping[str, Any]) -> Tiling:
    """Like `get_tiling`, among all that a position may have."""
    return get_tiling(tiling, BOARD_TILINGS)
