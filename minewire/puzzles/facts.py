"""What clues say, over sets of cells. Such a set is an integer with a bit for each cell."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minewire.core.deadline import Deadline
from minewire.core.rules.constraint import Constraint
from minewire.core.sat.cardinality import exactly_so_many
from minewire.core.sat.solver import Sat

#: No clue sees more cells. A fact with more is the mine total.
_MOST_SEEN = 48


def members(cells: int) -> Iterator[int]:
    """The places of a set's bits, from the lowest on."""
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


class Fact(NamedTuple):
    """A `Constraint`, with its cells as a set for each weight."""

    groups: tuple[tuple[int, int], ...]
    totals: frozenset[int]

    def score(self, mines: int) -> int:
        """What these mines add up to."""
        score = 0
        for weight, cells in self.groups:
            score += weight * (mines & cells).bit_count()
        return score

    def remedies(self, mines: int, free: int) -> int:
        """If it is broken: some of the `free` cells, of which one must flip for it to hold."""
        score = least = most = self.score(mines)
        raising = lowering = 0
        for weight, cells in self.groups:
            up, down = cells & free & ~mines, cells & free & mines
            if weight < 0:
                up, down = down, up
            raising, lowering = raising | up, lowering | down
            most += abs(weight) * up.bit_count()
            least -= abs(weight) * down.bit_count()
        remedies = 0
        for total in self.totals:
            if least <= total <= most:
                remedies |= raising if total > score else lowering
        return remedies


class FactSolver:
    """Asks a SAT solver for other mines in the `free` cells. It learns from call to call."""

    def __init__(self, mines: int, free: int, deadline: Deadline) -> None:
        self.free, self._mines, self._sat = free, mines, Sat(deadline)
        self._variables = {cell: self._sat.variable() for cell in members(free)}
        self._switches: dict[Fact, int] = {}

    def flips(self, cell: int, facts: Sequence[Fact]) -> int:
        """Cells that can flip together with this one while the facts hold; none if it cannot."""
        flipped = self._variables[cell] * (-1 if self._mines >> cell & 1 else 1)
        if not self._sat.solve([flipped, *map(self._switch, facts)]):
            return 0
        true = self._sat.model()
        mines = sum(1 << other for other, variable in self._variables.items() if variable in true)
        return (mines ^ self._mines) & self.free

    def _switch(self, fact: Fact) -> int:
        """A literal that makes a fact hold."""
        if fact not in self._switches:
            sat, known = self._sat, fact.score(self._mines & ~self.free)
            terms = [
                (self._variables[c], w) for w, cs in fact.groups for c in members(cs & self.free)
            ]
            totals = frozenset(total - known for total in fact.totals)
            if len(terms) > _MOST_SEEN:
                clauses = [[x] for x in exactly_so_many(sat, [x for x, _ in terms], min(totals))]
            else:
                clauses = Constraint(tuple(terms), totals).clauses(int, sat.variable)
            switch = self._switches[fact] = sat.variable()
            for clause in clauses:
                sat.add([-switch, *clause])
        return self._switches[fact]
