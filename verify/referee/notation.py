"""Literals, constraints and sums, and how a check refuses.

A *variable* is a whole number that names something true or false. A *literal* is a variable or its
negation, written as one number:

    2 * v      the variable v            x >> 1    the variable of the literal x
    2 * v + 1  its negation              x ^ 1     the negation of the literal x
    x & 1      1 if x is a negation      x ^ b     x if the bit b is 0, and its negation if b is 1

The variable 0 is always false. In a sum, a literal counts as 1 if it is true, and otherwise as 0.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

FALSE, TRUE = 0, 1

#: A clause says that at least one of its literals is true.
Clause = Sequence[int]
#: A constraint (k, literals) says that at least k of them are true. One that repeats counts again.
Constraint = tuple[int, Sequence[int]]
#: A sum is a list of terms (coefficient, literal).
Sum = Sequence[tuple[int, int]]
#: Terms (coefficient, variable), by rising variable, with no coefficient 0 and no variable 0.
LinearForm = tuple[tuple[int, int], ...]


def normal_form(terms: Iterable[tuple[int, int]]) -> tuple[LinearForm, int]:
    """A sum as a linear form plus a constant. Sums with the same normal form are always equal."""
    coefficients: dict[int, int] = {}
    constant = 0
    for coefficient, literal in terms:
        variable = literal >> 1
        if literal & 1:  # c * (not v) = c - c * v
            constant += coefficient
            coefficient = -coefficient
        coefficients[variable] = coefficients.get(variable, 0) + coefficient
    return tuple([(c, v) for v, c in sorted(coefficients.items()) if c != 0 and v != 0]), constant


@lru_cache(maxsize=1 << 12)
def subset_sums(coefficients: tuple[int, ...]) -> frozenset[int]:
    """What some of these numbers can add up to."""
    sums = {0}
    for coefficient in coefficients:
        sums |= {total + coefficient for total in sums}
    return frozenset(sums)


class Refusal(Exception):
    """The reason why nothing is proved."""


def need(condition: object, reason: str, *details: object) -> None:
    """Refuse unless the condition holds. Every check that the referee makes is a call of this."""
    if not condition:
        raise Refusal(reason % details)
