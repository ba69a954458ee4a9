"""The standard wire of each tiling, in which every port ends.

The three tilings' wires are given. Any other rule gets the best wire that a short enumeration
finds. Gadget files rely on that choice, so the enumeration's order is part of their format.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from minewire.core.errors import InputError
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import HEX, SQUARE, TRI, Tiling
from minewire.core.sets import DisjointSets
from minewire.gadgets.lattice import around, rim_of

MAX_PERIOD = 12
#: The covered cells of a period, each with the most ways to go on from one that are still tried.
_LENGTHS = {2: 1000, 4: 48, 6: 16}
#: Of the patterns with one period, only so many of the narrowest are put to the proof.
_PATTERNS = 40


class Mark(NamedTuple):
    """A cell of a wire that is no clue, by its site from a box's west or north side."""

    along: int
    beside: int
    part: int
    #: None for a flag, or whether it negates the first covered cell on the middle line.
    phase: bool | None


class Run(NamedTuple):
    """One period of the wire along one axis, and the rim that boxes need at either end of it."""

    marks: tuple[Mark, ...]
    #: The lines of sites in the rim: as many as a cell sees, or one more.
    rim: int = 1
    #: 1 if a line of clues lies half way between the two cells of a pair. That line belongs to the
    #: box below or on the right, so every box has one more line of rim at the top or on the left.
    slack: int = 0

    @property
    def beside(self) -> int:
        """How many sites its outermost flags or covered cells lie from its middle."""
        return max(abs(mark.beside) for mark in self.marks)

    def is_symmetric(self, period: int) -> bool:
        """Whether it looks the same from either end."""
        lines = Counter((mark.along, mark.phase is None) for mark in self.marks)
        return all(
            lines[(self.slack - 1 - along) % period, flag] == count
            for (along, flag), count in lines.items()
        )


@dataclass(frozen=True)
class Wire:
    """A pattern of covered cells and flags that repeats after `period` sites.

    A side of a box is given as the step that leaves through it.
    """

    period: int
    down: Run
    across: Run
    #: Which cell of a site on the middle line carries the signal.
    part: int = 0
    #: Whether the clues on one side are enough. Those on the other may then serve a neighbour.
    one_sided: bool = False

    @cached_property
    def reach(self) -> int:
        """How many sites its outermost clues lie from its middle."""
        return max(self.down.beside + self.across.rim, self.across.beside + self.down.rim)

    @cached_property
    def margin(self) -> int:
        """The lines in the thickest rim."""
        return max(run.rim + run.slack for run in (self.down, self.across))

    def run(self, step: Cell) -> Run:
        """The wire that passes through a side."""
        return self.down if step[0] else self.across

    def depth(self, step: Cell) -> int:
        """The lines of rim on a side."""
        return self.run(step).rim + self.run(step).slack * (min(step) < 0)

    def flanks(self, step: Cell) -> tuple[int, int]:
        """The sites that a side needs before a port, and after it."""
        beside, other = self.run(step).beside, self.run(step[::-1])
        return beside + other.rim + other.slack, beside + other.rim

    def pair(self, step: Cell) -> tuple[int, int]:
        """The steps out from a port to its own cell, none or fewer, and to its outer cell."""
        marks = self.run(step).marks
        middle = [m.along for m in marks if m[1:3] == (0, self.part) and m.phase is not None]
        first, last = min(middle), self.period - 1 - max(middle)
        return (-first, last + 1) if min(step) < 0 else (-last, first + 1)

    def section(
        self, site: Cell, step: Cell, distance: int, parts: int
    ) -> Iterator[tuple[Cell, bool | None]]:
        """The cells that are no clues, `distance` steps out from the port at `site`.

        Each comes with None for a flag, or with whether it negates the port's own cell.
        """
        row, column = site[0] + distance * step[0], site[1] + distance * step[1]
        onward = min(step) == 0
        line = (distance - 1 if onward else -distance) % self.period
        for along, beside, part, phase in self.run(step).marks:
            if along == line:
                cell = row + beside * abs(step[1]), (column + beside * abs(step[0])) * parts + part
                yield cell, None if phase is None else phase ^ onward


def _plain(period: int, part: int = 0, lining: tuple[Cell, ...] = ()) -> Wire:
    """x', clues until the period is nearly full, then x; with flags at (beside, part) all along."""
    flags = (Mark(along, *flag, None) for along in range(period) for flag in lining)
    marks = Mark(0, 0, part, False), Mark(period - 1, 0, part, True), *flags
    return Wire(period, Run(marks), Run(marks), part, one_sided=not lining)


class _Wires(dict[Tiling, Wire]):
    def __missing__(self, tiling: Tiling) -> Wire:
        tiling.require_plain("a gadget with ports")
        if (wire := find_wire(tiling)) is None:
            raise InputError(
                f"{tiling.name} has no gadgets, as no wire was found that runs along both its rows"
                f" and its columns, with a period of up to {MAX_PERIOD}"
            )
        return self.setdefault(tiling, wire)


WIRES = _Wires({SQUARE: _plain(3), HEX: _plain(2), TRI: _plain(2, 1, ((-1, 0), (1, 0)))})

#: A cell as a site along the wire, a site beside its middle, and a part.
_Spot = tuple[int, int, int]


def find_wire(tiling: Tiling) -> Wire | None:
    """The wire with the fewest covered cells in a period; then the narrowest, and the shortest."""
    strips = _Strip(tiling, 0), _Strip(tiling, 1)
    for most in _LENGTHS:
        found = [
            Wire(period, down, across, tiling.parts - 1)
            for period in range(2, MAX_PERIOD + 1)
            if (across := strips[1].best(period, most)) and (down := strips[0].best(period, most))
        ]
        if found:
            return min(found, key=lambda wire: wire.reach)
    return None


class _Strip:
    """The search for wires along one axis."""

    def __init__(self, tiling: Tiling, axis: int) -> None:
        self.tiling, self.axis, self.sight = tiling, axis, rim_of(tiling)
        self.start = 0, 0, tiling.parts - 1
        self._links: dict[_Spot, list[_Spot]] = {}
        self._steps = [
            [self._spot(cell) for cell in around(tiling, (0, part))] for part in range(tiling.parts)
        ]

    def _spot(self, cell: Cell) -> _Spot:
        column, part = divmod(cell[1], self.tiling.parts)
        return (column, cell[0], part) if self.axis else (cell[0], column, part)

    def _around(self, spot: _Spot) -> list[_Spot]:
        return [(spot[0] + i, spot[1] + j, part) for i, j, part in self._steps[spot[2]]]

    def _linkable(self, spot: _Spot) -> list[_Spot]:
        """The cells that share a neighbour with this one."""
        if spot not in self._links:
            others = {other for clue in self._around(spot) for other in self._around(clue)}
            self._links[spot] = sorted(others - {spot})
        return self._links[spot]

    def best(self, period: int, most: int) -> Run | None:
        """The narrowest sound run with at most so many covered cells in a period."""
        ways = len(self._linkable(self.start))
        lengths = [n for n, widest in _LENGTHS.items() if n <= most and ways <= widest]
        paths = (path for length in lengths for path in self._paths(period, length))
        patterns = list(filter(None, map(self._lined, paths)))
        patterns.sort(key=lambda pattern: (max(abs(spot[1]) for spot in pattern), len(pattern)))
        for pattern, rim in product(patterns[:_PATTERNS], (self.sight, self.sight + 1)):
            runs = [
                Run(marks, rim, slack)
                for slack in (0, 1)
                for first in range(slack, min(period, rim + slack))
                if (marks := self._cut(pattern, period, first, rim))
            ]
            if sound := [run for run in runs if self._is_sound(run, period)]:
                return max(sound, key=lambda run: run.is_symmetric(period))
        return None

    def _paths(self, period: int, length: int) -> Iterator[list[_Spot]]:
        """Chains of that many links from the start to the same cell one period on."""
        end = period, *self.start[1:]
        paths: list[list[_Spot]] = [[self.start]]
        for _ in range(length - 1):
            paths = [
                [*path, spot]
                for path in paths
                for spot in self._linkable(path[-1])
                if path[-1][0] <= spot[0] <= period and abs(spot[1]) <= self.sight
                if spot not in path
            ]
        return ([*path, end] for path in paths if end in self._linkable(path[-1]))

    def _lined(self, path: list[_Spot]) -> dict[_Spot, bool | None] | None:
        """A period of these covered cells, and a flag wherever a number would tell the signal."""
        period = path[-1][0]
        covered = {(a % period, b, part): bool(n % 2) for n, (a, b, part) in enumerate(path[:-1])}
        change: Counter[_Spot] = Counter()
        for spot, phase in covered.items():
            for along, beside, part in self._around(spot):
                change[along % period, beside, part] += 1 if phase else -1
        flags: dict[_Spot, bool | None] = {spot: None for spot, delta in change.items() if delta}
        return flags | covered if len(covered) == len(path) - 1 else None

    def _cut(
        self, pattern: Mapping[_Spot, bool | None], period: int, first: int, rim: int
    ) -> tuple[Mark, ...] | None:
        """The period in which the start is the first covered cell, so many sites in."""
        marks = sorted(Mark((a + first) % period, b, p, x) for (a, b, p), x in pattern.items())
        middle = [m for m in marks if m[1:3] == self.start[1:] and m.phase is not None]
        fits = middle[0].along == first and middle[-1].phase
        return tuple(marks) if fits and middle[-1].along >= period - rim else None

    def _is_sound(self, run: Run, period: int) -> bool:
        """Whether a box of one period is proved by clues that see only flags, or just one pair."""
        marks, rim, slack = run
        if period < rim + slack or (slack and marks[0].along == 0):
            return False
        lines = range(-rim, period + rim + slack)
        used = {(t, *m[1:3]): m.phase for t in lines for m in marks if m.along == t % period}
        near = {other for spot in used for other in self._around(spot)} | used.keys()
        heeded = {
            spot
            for spot in near
            if 0 <= spot[0] < period or all(s[0] in lines for s in (spot, *self._around(spot)))
        }
        seen = {s for spot in heeded for s in (spot, *self._around(spot)) if s in used}
        numbers = {spot: number for number, spot in enumerate(seen)}
        joined, forced = DisjointSets(len(seen)), set()
        for clue in heeded - seen:
            sees = [spot for spot in self._around(clue) if spot in used]
            covered = [numbers[spot] for spot in sees if used[spot] is not None]
            if not covered:
                forced.update(sees)
            elif len(covered) == 2:
                joined.join(*covered)
        signals = {joined.leader(numbers[spot]) for spot in seen if used[spot] is not None}
        is_paired = {t for t, *rest in seen if tuple(rest) == self.start[1:]} - {*range(period)}
        return (
            len(signals) == 1
            and all(spot in forced for spot in seen if used[spot] is None)
            and min(is_paired, default=0) < 0 < max(is_paired, default=0)
        )
