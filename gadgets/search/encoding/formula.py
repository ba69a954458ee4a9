"""Clauses with constants folded away, and the disjunctions and counters built from them."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import TypeVar

from minewire.core.deadline import Deadline
from minewire.core.sat.cardinality import exactly
from minewire.core.sat.solver import Sat

TRUE, FALSE = 1, -1

_Option = TypeVar("_Option")


class Formula:
    """A growing set of clauses over literals that may be `TRUE` or `FALSE`."""

    def __init__(self, deadline: Deadline) -> None:
        self.sat = Sat(deadline, variables=TRUE, expect_hard=True)
        self.sat.add([TRUE])
        self._counters: dict[tuple[int, ...], list[int]] = {}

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
        for clause in exactly(list(chosen.values()), 1):
            self.add(clause)
        return chosen

    def count(self, literals: Sequence[int]) -> list[int]:
        """A totalizer: item k holds when more than k of `literals` do."""
        key = tuple(literal for literal in literals if literal != FALSE)
        if len(key) < 2:
            return list(key)
        if TRUE in key:
            return [TRUE] * key.count(TRUE) + self.count([lit for lit in key if lit != TRUE])
        if key not in self._counters:
            half = len(key) // 2
            self._counters[key] = self.merge(self.count(key[:half]), self.count(key[half:]))
        return self._counters[key]

    def merge(self, left: list[int], right: list[int]) -> list[int]:
        """The totalizer of the sum of two totalizers."""
        if not left or not right:
            return left or right
        if TRUE in (left[0], right[0]):
            rest = (left[1:], right) if left[0] == TRUE else (left, right[1:])
            return [TRUE, *self.merge(*rest)]
        total = [self.sat.variable() for _ in range(len(left) + len(right))]
        a, b, c = ([TRUE, *counter, FALSE] for counter in (left, right, total))
        for i, j in product(range(len(left) + 1), range(len(right) + 1)):
            self.add([-a[i], -b[j], c[i + j]])
            self.add([a[i + 1], b[j + 1], -c[i + j + 1]])
        return total


def holds(literal: int, true: set[int]) -> bool:
    """Whether a literal holds in the solution whose true variables are `true`."""
    return (abs(literal) in true) == (literal > 0)
