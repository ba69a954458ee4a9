"""The searches of a build. Each is a pure function of its arguments, so any worker can run it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.rules.cells import Mask
from minewire.gadgets.tiles.files import tiles_fault
from minewire.gadgets.tiles.jobs import BLANK, NEEDED, Wish
from minewire.gadgets.tiles.search.cells import Frame
from minewire.gadgets.tiles.search.finder import Attempt, TileFinder
from minewire.gadgets.tiles.tile import Target, Tile, TileSet

#: What is added to the least useful size of a tile, in the order of the trials.
_MORE_SIZE = 0, 1, 2, 4, 3, 6, 5, 8
#: Few numbers give rigid wires, which need room to wind. Tiles of 12 and 15 suit most of them.
_MORE_SIZE_FOR_NUMBERS = 4, 7, 7, 6, 4, 8, 7, 5, 7, 10


class Trial(NamedTuple):
    """One try at a library. Its `turn` picks the background, the size and the joints' breadth."""

    target: Target
    turn: int
    #: The steps for a simple tile.
    effort: int

    def __str__(self) -> str:
        return f"{self.target}: turn {self.turn}, {self.effort} steps"


@cache
def backgrounds(target: Target) -> list[Mask]:
    """The backgrounds that the rule allows: solid flags and zeros, or else flags that alternate."""
    patterns = sorted(
        product((True, False), repeat=4), key=lambda bits: (len(set(bits)), -sum(bits))
    )
    masks = (np.array(bits).reshape(2, 2) for bits in patterns)
    usable = [mask for mask in masks if _blank(target, 4 * target.rim + 2, mask, Deadline())]
    return [mask for mask in usable if mask.all() or not mask.any()] or usable[::-1][:2]


def _blank(target: Target, size: int, background: Mask, deadline: Deadline) -> TileSet | None:
    frame = Frame(size, background, {"W": (size // 2, 0), "N": (0, size // 2)}, {})
    blank = TileFinder(target, deadline).tile(frame, BLANK, Attempt(0, 0, 0, steps=10))
    library = TileSet(target, frame.links, {BLANK: blank} if blank else {})
    return library if blank and not tiles_fault(library) else None


def run_trial(trial: Trial, deadline: Deadline | None = None) -> TileSet | None:
    """A library with all that is `NEEDED`, if this trial finds one."""
    finder = TileFinder(trial.target, deadline or Deadline())
    library = find_frame(trial, finder)
    for wish in NEEDED:
        if not library or not (tile := _grant(library, wish, trial.effort, finder)):
            return None
        library = library.adding(tile)
    return library


def find_frame(trial: Trial, finder: TileFinder, size: int | None = None) -> TileSet | None:
    """The blank tile and the two straight wires, which fix the joints."""
    target, chance, rim = trial.target, Random(trial.turn), trial.target.rim
    if not (usable := backgrounds(target)):
        return None
    background = usable[trial.turn % len(usable)]
    stencils = target.tiling.rule.sight, *(p.stencil for p in target.tiling.rule.forbidden)
    is_uniform = len(np.unique(background)) == 1 and all(
        len(set(s.by_parity)) == 1 for s in stencils
    )
    extras = _MORE_SIZE if target.numbers is None else _MORE_SIZE_FOR_NUMBERS
    sizes = [4 * rim + 4 + more for more in extras if is_uniform or more % 2 == 0]
    # Where clues see far, every second row and column of solid flags is like a game with near ones.
    strides = (2, 1) if rim > 1 and background.all() else (1,)
    turn, way = divmod(trial.turn // len(usable), len(strides))
    stride = strides[way]
    size = size or (sizes[turn % len(sizes)] if stride == 1 else 16 + 2 * turn % 6)
    size -= 0 if is_uniform else size % 2
    if not (library := _blank(target, size, background, finder.deadline)):
        return None
    middle, least = size // 2, chance.randint(1, 2 + trial.turn // 4 % 4)
    depths = sorted(range(-rim, rim), key=lambda depth: abs(depth + chance.uniform(0.1, 0.9)))
    lines = [middle] if is_uniform else [middle, middle - 1]
    depths = [depth for depth in depths if (middle - depth) % stride == 0]
    for side in "WN":
        for breadth, line, depth in product((least, least + 2 * rim), lines, depths[:3]):
            links = {**library.links, side: (line, depth) if side == "W" else (depth, line)}
            first = line - (breadth - chance.randint(0, 1)) // 2
            span = range(max(rim, first), min(size - rim, first + breadth))
            attempt = Attempt(breadth // 2 + rim + 1, 1, 2, trial.effort // 2, stride=stride)
            if wire := finder.wire(Frame(size, background, links, {}), side, span, attempt):
                library = replace(library, links=links).adding(wire)
                break
        else:
            return None
    return library


def find_wish(library: TileSet, effort: int, wish: Wish, deadline: Deadline) -> Tile | None:
    """One more tile for a library that has its straight wires, if a search finds it."""
    return _grant(library, wish, effort, TileFinder(library.target, deadline))


def _grant(library: TileSet, wish: Wish, effort: int, finder: TileFinder) -> Tile | None:
    frame = Frame.of(library)
    tiles = (finder.tile(frame, wish.job, a) for a in _attempts(wish, library, effort))
    return next(filter(None, tiles), None)


def _attempts(wish: Wish, library: TileSet, effort: int) -> Iterator[Attempt]:
    """First those with few free cells, and then those with more room."""
    rim, rows, ports = library.target.rim, len(wish.job.rows), len(wish.job.sides)
    # A crossover needs a root for each signal, a count one for each port, and a gate two for each.
    roots = 2 if (rows, ports) == (4, 4) else ports if rows <= ports else 2 * ports + 1
    steps = effort * (1 if rows < 3 else 2)
    if rim > 1:
        yield Attempt(2 * rim + 4, roots, 2 + 2 * (roots > 4), steps, wish.may_negate, stride=2)
    yield Attempt(rim + 2, roots, rim + (rows < 3 or roots > 4), steps, wish.may_negate)
    yield Attempt(rim + 3, roots + (roots == 2), rim + 1, 2 * steps, wish.may_negate)
    if library.target.numbers is not None:
        for may_veil in True, False:
            yield Attempt(rim + 4, roots + 1, rim + 1, 3 * effort, wish.may_negate, 1, may_veil)
        if rows < 3:
            yield Attempt(library.size, roots, rim + 2, 12 * effort, wish.may_negate)
