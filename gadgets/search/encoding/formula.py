"""Clauses with constants folded away, and the disjunctions and choices built from them."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from minewire.core.deadline import Deadline
from minewire.core.sat.cardinality import unary_sum
from minewire.core.sat.solver import Sat

TRUE, FALSE = 1, -1

_Option = TypeVar("_Option")


class Formula:
    """A growing set of clauses over literals that may be `TRUE` or `FALSE`."""

    def __init__(self, deadline: Deadline) -> None:
        self.sat = Sat(deadline, variables=TRUE, expect_hard=True)
        self.sat.add([TRUE])
        self._counts: dict[tuple[int, ...], list[int]] = {}

    def add(self, clause: Iterable[int]) -> None:
        """Add a clause, leaving out what is constant."""
        literals = [literal for literal in clause if literal != FALSE]
        if TRUE not in literals:
            self.sat.add(literals or [FALSE])

    def any_of(self, literals: Iterable[int]) -> int:
        """A literal that is the disjunction of `literals`."""
        left = sorted(set(literals) - {FALSE})
        if TRUE in left or len(left) < 2:
            return TRUE if TRUE in left else left[0] if left else FALSE
        result = self.sat.variable()
        self.add([-result, *left])
        for literal in left:
            self.add([result, -literal])
        return result

    def choice(self, options: Sequence[_Option]) -> dict[_Option, int]:
        """A literal for each option, of which exactly one holds."""
        chosen = {option: self.sat.variable() if len(options) > 1 else TRUE for option in options}
        for one, other in combinations(chosen.values(), 2):
            self.add([-one, -other])
        self.add(chosen.values())
        return chosen

    def count(self, lines: Iterable[Sequence[int]]) -> list[int]:
        """Literals of which number k holds when more than k of those in the `lines` do.

        Each line is counted by itself, so that other counts with the same line share the clauses.
        """
        total: list[int] = []
        for line in lines:
            total = self._sum(total, self._count(line))
        return total

    def _count(self, literals: Sequence[int]) -> list[int]:
        key = tuple(literal for literal in literals if literal not in (TRUE, FALSE))
        if len(key) > 1 and key not in self._counts:
            half = len(key) // 2
            self._counts[key] = self._sum(self._count(key[:half]), self._count(key[half:]))
        return [TRUE] * literals.count(TRUE) + self._counts.get(key, list(key))

    def _sum(self, first: list[int], second: list[int]) -> list[int]:
        """The sum of two counts, in which the mines that are certain need no clauses."""
        a, b = first.count(TRUE), second.count(TRUE)
        return [TRUE] * (a + b) + unary_sum(self.sat, first[a:], second[b:])


def holds(literal: int, true: set[int]) -> bool:
    """Whether a literal holds in the solution whose true variables are `true`."""
    return (abs(literal) in true) == (literal > 0)
