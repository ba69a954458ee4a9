"""A constraint: a weighted sum of unknown bits must be one of some totals.

Whatever a clue or a rule on mines says has this form. An ordinary clue has weights of 1 and one
total. With the weights 1, 2, 4... the sum spells out the bits, so any table of patterns is one too.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from itertools import combinations, product
from typing import Generic, NamedTuple, TypeVar

from minewire.core.sat.cardinality import sum_among

#: What stands for a bit: a cell, which is 1 if it holds a mine, or the number of a variable.
Unknown = TypeVar("Unknown", bound=Hashable)
_MOST_PAIRED = 8


class Constraint(NamedTuple, Generic[Unknown]):
    """The weights of those unknowns that are 1 add up to one of `totals`.

    >>> one_or_three = Constraint((("a", 1), ("b", 1), ("c", 1)), frozenset({1, 3}))
    >>> one_or_three.given({"a": 1, "b": 0}).forced()
    {'c': 0}
    """

    #: Each unknown once, with its weight.
    terms: tuple[tuple[Unknown, int], ...]
    totals: frozenset[int]

    @property
    def unknowns(self) -> list[Unknown]:
        """The unknowns, in the order of the terms."""
        return [unknown for unknown, _ in self.terms]

    @property
    def weights(self) -> tuple[int, ...]:
        """The weights, in the order of the terms."""
        return tuple(weight for _, weight in self.terms)

    @property
    def reachable_totals(self) -> frozenset[int]:
        """Those of the totals that some values give. There are none if it cannot hold."""
        return self.totals & reachable_sums(self.weights)

    @property
    def always_holds(self) -> bool:
        """Whether it holds whatever the values are, so that it says nothing."""
        return self.totals >= reachable_sums(self.weights)

    def given(self, values: Mapping[Unknown, int]) -> "Constraint[Unknown]":
        """What is left to say once some unknowns have these values."""
        known = sum(weight * values.get(unknown, 0) for unknown, weight in self.terms)
        terms = tuple(term for term in self.terms if term[0] not in values)
        return Constraint(terms, frozenset(total - known for total in self.totals))

    def forced(self) -> dict[Unknown, int]:
        """The unknowns that have the same value in all its solutions, if it has any."""
        forced = {}
        for unknown in self.unknowns:
            possible = [bit for bit in (0, 1) if self.given({unknown: bit}).reachable_totals]
            if len(possible) == 1:
                forced[unknown] = possible[0]
        return forced

    def pairs(self) -> list[tuple[Unknown, Unknown, int]]:
        """The unknowns that are equal (0) or opposite (1) in all its solutions, and not forced.

        Among many unknowns there hardly are any, and they are not looked for.
        """
        if len(self.terms) > _MOST_PAIRED:
            return []
        forced, found = self.forced(), []
        free = [unknown for unknown in self.unknowns if unknown not in forced]
        for a, b in combinations(free, 2):
            cases = product((0, 1), repeat=2)
            ways = {x ^ y for x, y in cases if self.given({a: x, b: y}).reachable_totals}
            found += [(a, b, min(ways))] if len(ways) == 1 else []
        return found

    def clauses(
        self, literal_of: Callable[[Unknown], int], fresh: Callable[[], int] | None = None
    ) -> list[list[int]]:
        """Clauses that say the same, in the SAT literals of the unknowns.

        If there are many, it takes new variables from `fresh`. The unknowns decide those.
        """
        literals = [literal_of(unknown) for unknown, _ in self.terms]
        return sum_among(literals, self.weights, self.totals, fresh)


@lru_cache(maxsize=1 << 12)
def reachable_sums(weights: tuple[int, ...]) -> frozenset[int]:
    """What some of the weights can add up to."""
    sums = {0}
    for weight in weights:
        sums |= {total + weight for total in sums}
    return frozenset(sums)
