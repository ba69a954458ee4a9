"""A block for any job, from the few tiles that a library has.

A tile with its ports on other sides gets bends round it, and one with other signs gets inverters.
What no tile does is made by a recipe. Bends, inverters, a splitter and a one-in-three are enough.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import permutations

import numpy as np

from minewire.core.errors import InputError
from minewire.core.rules.shapes import Cell
from minewire.gadgets.tiles.blocks import PLAIN_JOBS, Block, joined
from minewire.gadgets.tiles.jobs import SIDES, STEPS, Job, job
from minewire.gadgets.tiles.tile import TileSet

#: Jobs by their places. The ports of the whole lie on the row and the column of (0, 0).
Diagram = Mapping[Cell, Job]

_OPPOSITE = dict(zip(SIDES, "SWNE", strict=True))
_SHORT = {"-": "wire", "T": "splitter", "1": "exactly-one-of-3", "X": "xor", "?": "variable"}


def _diagram(*rows: str, top: int = 0, left: int = 0) -> Diagram:
    """A diagram from rows of words, each a sign of `_SHORT` with its sides, or a dot."""
    return {
        (top + r, left + c): job(_SHORT[word[0]], word[1:])
        for r, row in enumerate(rows)
        for c, word in enumerate(row.split())
        if word != "."
    }


_RECIPES: dict[Job, Diagram] = {
    job("variable", "W"): _diagram("TWES -WS", "-NE -NW"),
    # Of y, x and x again, only y can be the one.
    job("force-1", "W"): _diagram("1WES -WS", "-NE -NW"),
    # In this ring x = a + p, z = a + q and c = p + q. So a is x AND z, and c is x XOR z.
    job("xor", "WES"): _diagram("1wES -WE 1WeS", "-NE 1WEs -NW", left=-1),
    job("and", "WEN"): _diagram("1wES TWEN 1WeS", "-NE 1WEs -NW", ". ?N .", left=-1),
    # With c = x XOR z, c XOR z is x, and c XOR x is z.
    job("crossover", "WNES"): _diagram(
        *(". TNSE -WE -WS", "TWES XWNE -WS XNSE", "-NS . TNSE -WN", "-NE XWES -NW ."),
        top=-1,
        left=-1,
    ),
    Job(SIDES, ((0,) * 4, (1,) * 4)): _diagram("TWNS -SE", "TNSE -WN"),
}


class Composer:
    """Finds the smallest block that it knows for a job. Its `jobs` number the tiles."""

    def __init__(self, library: TileSet) -> None:
        self.library = library
        self.jobs = list(dict.fromkeys([*PLAIN_JOBS, *library.tiles]))
        self._blocks = {
            each: Block(each, np.array([[number]], np.int32), (0, 0))
            for number, each in enumerate(self.jobs)
        }

    def block(self, wanted: Job) -> Block:
        """A block that does the job. The library must have all that is `NEEDED`."""
        if wanted not in self._blocks:
            found = list(self._from_tiles(wanted)) or list(self._from_recipes(wanted))
            if not found:
                raise InputError(f"the tiles cannot make {wanted}; gadgets build completes them")
            self._blocks[wanted] = min(found, key=lambda block: sum(block.tiles.shape))
        return self._blocks[wanted]

    def padded(self, block: Block, side: str) -> Block:
        """The block with a straight tile at one of its ports."""
        straight = self.block(job("wire", side + _OPPOSITE[side]))
        return joined(block.job, {(0, 0): block, STEPS[side]: straight}, trim=False)

    def _from_tiles(self, wanted: Job) -> Iterator[Block]:
        for native in self.jobs:
            for sides, negated in _matches(native, wanted):
                # A bend cannot be turned, as that takes bends.
                if len(sides) != 2 or sides == native.sides:
                    yield self._led_out(self._blocks[native], sides, negated, wanted)

    def _from_recipes(self, wanted: Job) -> Iterator[Block]:
        for native, diagram in _turned_recipes():
            for sides, negated in _matches(native, wanted):
                # The part at a port takes the sign, which may spare it an inverter.
                signed = dict(diagram)
                for side in negated:
                    place = _port_place(diagram, side)
                    signed[place] = signed[place].negated(side)
                parts = {place: self.block(part) for place, part in signed.items()}
                yield self._led_out(joined(native.negated(negated), parts), sides, "", wanted)

    def _led_out(self, block: Block, sides: str, negated: str, wanted: Job) -> Block:
        """The block with its ports led to these `sides`, through inverters where `negated`."""
        parts = {(0, 0): block}
        for port, path in zip(block.job.sides, _paths(block.job.sides, sides), strict=True):
            straight = next(place for place, ends in path if _OPPOSITE[ends[0]] == ends[1])
            for place, ends in path:
                kind = "inverter" if port in negated and place == straight else "wire"
                parts[place] = self.block(job(kind, ends))
        return joined(wanted, parts)


def _matches(native: Job, wanted: Job) -> Iterator[tuple[str, str]]:
    """Sides to lead the ports to without crossing, and ports to negate, for the wanted job."""
    if (len(native.sides), len(native.rows)) == (len(wanted.sides), len(wanted.rows)):
        for turn in range(len(wanted.sides)):
            sides = wanted.sides[turn:] + wanted.sides[:turn]
            for negated in native.negations():
                if Job.of(sides, native.negated(negated).rows) == wanted:
                    yield sides, negated


@cache
def _turned_recipes() -> list[tuple[Job, Diagram]]:
    """Each recipe in its eight orientations."""
    turned: list[tuple[Job, Diagram]] = []
    for images in (order[turn:] + order[:turn] for order in (SIDES, "NWSE") for turn in range(4)):
        side_of = str.maketrans(SIDES, images)
        (i, j), (k, m) = STEPS[images[2]], STEPS[images[1]]
        for whole, diagram in _RECIPES.items():
            parts = {
                (r * i + c * k, r * j + c * m): Job.of(part.sides.translate(side_of), part.rows)
                for (r, c), part in diagram.items()
            }
            turned.append((Job.of(whole.sides.translate(side_of), whole.rows), parts))
    return turned


def _port_place(diagram: Diagram, side: str) -> Cell:
    """The last place of a diagram along the line to one of its ports."""
    i, j = STEPS[side]
    return max((p for p in diagram if p[0] * j + p[1] * i == 0), key=lambda p: p[0] * i + p[1] * j)


#: Places, each with the two sides through which a wire passes.
_Path = list[tuple[Cell, str]]


@cache
def _paths(starts: str, ends: str) -> list[_Path]:
    """Paths that do not meet, from these sides of (0, 0) to the middles of those of a square.

    Each ends with a straight piece outside the square.
    """
    # In the smallest square, each side has only one place for a start and an end.
    is_tight = any(a != b and a in ends for a, b in zip(starts, ends, strict=True))
    for radius in range(1 + is_tight, 2 * len(starts) + 1):
        for order in permutations(range(len(starts))):
            taken = {(0, 0), *(STEPS[side] for side in starts)}
            taken |= {(radius * STEPS[side][0], radius * STEPS[side][1]) for side in ends}
            paths: dict[int, _Path] = {}
            for port in order:
                if path := _path(starts[port], ends[port], radius, taken):
                    paths[port] = path
                    taken |= dict(path).keys()
            if len(paths) == len(starts):
                return [paths[port] for port in range(len(starts))]
    raise AssertionError("ports in their order can always be led round")


def _path(start: str, end: str, radius: int, taken: set[Cell]) -> _Path:
    """The shortest path within the square that avoids what is `taken`; empty if there is none."""
    first, (i, j) = STEPS[start], STEPS[end]
    last = radius * i, radius * j
    pending: deque[tuple[Cell, str, _Path]] = deque([(first, _OPPOSITE[start], [])])
    free = {(r, c) for r in range(-radius, radius + 1) for c in range(-radius, radius + 1)}
    free = (free - taken) | {last}
    while pending:
        place, entry, path = pending.popleft()
        if place == last:
            return [*path, (last, entry + end), ((last[0] + i, last[1] + j), _OPPOSITE[end] + end)]
        for side, (down, right) in STEPS.items():
            if (onward := (place[0] + down, place[1] + right)) in free:
                free.remove(onward)
                pending.append((onward, _OPPOSITE[side], [*path, (place, entry + side)]))
    return []
