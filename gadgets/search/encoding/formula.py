"""Clauses with constants folded away, and the disjunctions and choices built from them."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from minewire.core.deadline import Deadline
from minewire.core.sat.solver import Sat

TRUE, FALSE = 1, -1

_Option = TypeVar("_Option")


class Formula:
    """A growing set of clauses over literals that may be `TRUE` or `FALSE`."""

    def __init__(self, deadline: Deadline) -> None:
        self.sat = Sat(deadline, variables=TRUE, expect_hard=True)
        self.sat.add([TRUE])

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


def holds(literal: int, true: set[int]) -> bool:
    """Whether a literal holds in the solution whose true variables are `true`."""
    return (abs(literal) in true) == (literal > 0)
