"""The variants of the game that have a name. Each is a definition, as in a rule file."""

import math
from collections.abc import Callable, Sequence
from itertools import product
from reprlib import repr as brief
from typing import NamedTuple

from minewire.core.errors import InputError
from minewire.core.rules.definitions import Definition
from minewire.core.rules.shapes import HEXAGONS, PARITIES, SQUARES, Cell, CellShape


class Variant(NamedTuple):
    """A variant's sentence, in which {} is a cell's neighbours, and its definition for those."""

    words: str
    define: Callable[[CellShape, Sequence[Cell]], Definition]
    #: The shapes of cell on which it makes sense, if not all; and whether only with the
    #: neighbours that touch.
    shapes: tuple[CellShape, ...] = ()
    needs_touching: bool = False


def _showing(
    numbers: Callable[[int], int | list[int]], dark: int = 1
) -> Callable[[CellShape, Sequence[Cell]], Definition]:
    """Clues that show these `numbers` for a score, in which a dark cell has that weight."""

    def define(shape: CellShape, steps: Sequence[Cell]) -> Definition:
        scores = set()
        for cell in PARITIES:
            darks = sum(sum(cell + shape.carried(step, cell)) % 2 for step in steps)
            counts = product(range(darks + 1), range(len(steps) - darks + 1))
            scores |= {dark * on_dark + on_light for on_dark, on_light in counts}
        shows = {str(score): numbers(score) for score in scores}
        return {"weights": {"light": 1, "dark": dark}, "shows": shows}

    return define


def _partition(shape: CellShape, steps: Sequence[Cell]) -> Definition:
    # On hexagons too, the angle of a step in rows and columns goes round the ring in order.
    ring = sorted(steps, key=lambda step: math.atan2(step[0], step[1]))
    patterns = map("".join, product("*.", repeat=len(ring)))
    runs = {each: (each[-1] + each).count(".*") or int("*" in each) for each in patterns}
    return {"sees": ring, "patterns": runs}


_BLOCK_ABOVE = [step for step in product((-2, -1, 0), (-1, 0, 1)) if any(step)]
_LINES = [[(-i, -j), (0, 0), (i, j)] for i, j in ((0, 1), (1, 0), (1, 1), (1, -1))]
_EMPTY_BLOCK = {"safe": list(product((0, 1), repeat=2))}
_LONELY_MINE = {"mines": [(0, 0)], "safe": [(0, -1), (0, 1)], "overhang": True}

#: Those about clues come first.
VARIANTS = {
    "multiple": Variant(
        "A number counts the mines in {}, and a mine on a dark cell counts twice.",
        _showing(lambda score: score, dark=2),
    ),
    "negation": Variant(
        "A number is the difference between the mines on dark and on light cells, among {}.",
        _showing(abs, dark=-1),
    ),
    "liar": Variant(
        "A number is one more or one less than the count of mines in {}.",
        _showing(lambda count: [count - 1, count + 1] if count else 1),
    ),
    "partition": Variant(
        "A number counts the unbroken runs of mines in the ring of {}.",
        _partition,
        shapes=(SQUARES, HEXAGONS),
        needs_touching=True,
    ),
    "modulo": Variant(
        "A number is the count of mines in {}, modulo 3.", _showing(lambda count: count % 3)
    ),
    "deviation": Variant(
        "A number counts the mines in the 3x3 block whose centre is the cell above it.",
        lambda *_: {"sees": _BLOCK_ABOVE},
        shapes=(SQUARES,),
        needs_touching=True,
    ),
    "quad": Variant(
        "Every 2x2 block holds at least one mine.",
        lambda *_: {"forbidden": [_EMPTY_BLOCK]},
        shapes=(SQUARES,),
    ),
    "triplet": Variant(
        "No three mines lie next to each other in a row, a column or a diagonal.",
        lambda *_: {"forbidden": [{"mines": line} for line in _LINES]},
        shapes=(SQUARES,),
    ),
    "horizontal": Variant(
        "Each mine has another directly to its left or right.",
        lambda *_: {"forbidden": [_LONELY_MINE]},
    ),
}
#: Rules of the game 14 Minesweeper Variants that speak of the whole board.
GLOBAL_RULES = ("connected", "snake", "outside", "balance", "eyesight")


def named_definition(name: str, shape: CellShape, steps: Sequence[Cell]) -> Definition:
    """The definition of a variant, on cells whose neighbours lie at `steps`."""
    if name in GLOBAL_RULES:
        raise InputError(f"the rule {name} speaks of the whole board, and Minewire's are local")
    if name not in VARIANTS:
        raise InputError(f"unknown rule {brief(name)}; the rules are {', '.join(VARIANTS)}")
    variant = VARIANTS[name]
    if variant.shapes and shape not in variant.shapes:
        shapes = " and ".join(each.name for each in variant.shapes)
        raise InputError(f"the rule {name} is for {shapes} cells, not {shape.name}")
    if variant.needs_touching and list(steps) != shape.touching(1):
        raise InputError(f"the rule {name} is for cells whose neighbours are those that touch")
    return variant.define(shape, steps)
