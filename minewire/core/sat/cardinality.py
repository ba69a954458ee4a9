"""Counting in clauses: directly for a few literals, and for many by a diagram or a sorting network.

PySAT's own encoders are not used, as they leave Ctrl-C blocked once it is pressed.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from minewire.core.sat.solver import Sat

# Two counts are added by a clause for each pair of values, up to so many pairs.
_MOST_DIRECT_PAIRS = 64
# A sum of up to so many literals takes at most some thousand clauses without new variables.
_MOST_DIRECT_LITERALS = 12


def sum_among(
    literals: Sequence[int],
    weights: tuple[int, ...],
    totals: frozenset[int],
    fresh: Callable[[], int] | None = None,
) -> list[list[int]]:
    """Clauses that make the weights of the true ones among some literals one of `totals`.

    Many literals need far fewer clauses with `fresh` variables. The literals decide those, so
    models and layouts stay one to one.

    >>> sum_among([1, 2], (1, 1), frozenset({0, 2}))
    [[1, -2], [-1, 2]]
    """
    if fresh and len(literals) > _MOST_DIRECT_LITERALS:
        return _diagram(literals, weights, totals, fresh)
    return [
        [sign * literals[index] for sign, index in clause]
        for clause in _sum_clauses(weights, totals)
    ]


def _diagram(
    literals: Sequence[int],
    weights: tuple[int, ...],
    totals: frozenset[int],
    fresh: Callable[[], int],
) -> list[list[int]]:
    """A decision diagram. A node is true if the literals from some place on give a wanted sum."""
    true = fresh()
    clauses, sums = [[true]], [{0}]
    for weight in reversed(weights):
        sums.insert(0, sums[0] | {total + weight for total in sums[0]})

    @cache
    def node(place: int, wanted: frozenset[int]) -> int:
        if len(wanted) in (0, len(sums[place])):
            return true if wanted else -true
        low, high = (
            node(place + 1, frozenset({total - taken for total in wanted} & sums[place + 1]))
            for taken in (0, weights[place])
        )
        own, literal = fresh(), literals[place]
        for choice, child in (literal, low), (-literal, high):
            clauses.extend([[choice, -own, child], [choice, own, -child]])
        clauses.extend([[-own, low, high], [own, -low, -high]])
        return own

    root = node(0, totals & sums[0])
    return [*clauses, [root]]


@lru_cache(maxsize=1 << 12)
def _sum_clauses(weights: tuple[int, ...], totals: frozenset[int]) -> list[list[tuple[int, int]]]:
    """The clauses of `sum_among`, with each literal as a sign and an index."""
    # A negative weight is a positive one on the negated literal, and a constant.
    signs, sizes = [1 if weight > 0 else -1 for weight in weights], list(map(abs, weights))
    constant = sum(weight for weight in weights if weight < 0)
    wanted = {total - constant for total in totals if 0 <= total - constant <= sum(sizes)}
    if not wanted:
        return [[]]
    least, most = min(wanted), max(wanted)
    clauses = [[(-signs[i], i) for i in group] for group in _too_many(sizes, most)]
    clauses += [[(signs[i], i) for i in group] for group in _too_many(sizes, sum(sizes) - least)]
    gaps = set(range(least, most)) - wanted
    for bits in product((0, 1), repeat=len(sizes)) if gaps else ():
        if sum(size * bit for size, bit in zip(sizes, bits, strict=True)) in gaps:
            clauses.append([(-signs[i] if bit else signs[i], i) for i, bit in enumerate(bits)])
    return clauses


def _too_many(sizes: Sequence[int], bound: int) -> list[tuple[int, ...]]:
    """The minimal sets of indices whose sizes add up to more than `bound`."""
    found: list[tuple[int, ...]] = []
    within: list[tuple[tuple[int, ...], int]] = [((), 0)]
    for index in sorted(range(len(sizes)), key=lambda i: -sizes[i]):
        grown = [((*group, index), size + sizes[index]) for group, size in within]
        found += [group for group, size in grown if size > bound]
        within += [(group, size) for group, size in grown if size <= bound]
    return sorted(found)


def unary_count(sat: "Sat", literals: Sequence[int], limit: int | None = None) -> list[int]:
    """Literals of which number k is true just when more than k of `literals` are.

    With a `limit`, only so many are given, which takes fewer clauses.
    """
    if len(literals) < 2:
        return list(literals[:limit])
    half = len(literals) // 2
    first, second = (unary_count(sat, part, limit) for part in (literals[:half], literals[half:]))
    return unary_sum(sat, first, second)[:limit]


def exactly_so_many(sat: "Sat", literals: Sequence[int], count: int) -> list[int]:
    """Literals that are all true just when `count` of `literals` are, which must be possible."""
    more_than = unary_count(sat, literals, count + 1)
    return [*more_than[:count][-1:], *(-literal for literal in more_than[count:])]


def unary_sum(sat: "Sat", first: Sequence[int], second: Sequence[int]) -> list[int]:
    """The sum of two unary counts: as in a totalizer if they are short, else by Batcher's merge."""
    if not first or not second:
        return [*first, *second]
    sat.deadline.check()
    if len(first) * len(second) <= _MOST_DIRECT_PAIRS:
        return _direct_sum(sat, first, second)
    evens = unary_sum(sat, first[::2], second[::2])
    odds = unary_sum(sat, first[1::2], second[1::2])
    # The two differ by at most two true literals, so sorting each pair of neighbours is enough.
    total = [evens[0]]
    for odd, even in zip(odds, evens[1:], strict=False):
        total += _direct_sum(sat, [odd], [even])
    paired = len(total) // 2
    return [*total, *odds[paired:], *evens[paired + 1 :]]


def _direct_sum(sat: "Sat", first: Sequence[int], second: Sequence[int]) -> list[int]:
    total = [sat.variable() for _ in range(len(first) + len(second))]
    for i, j in product(range(len(first) + 1), range(len(second) + 1)):
        if i + j > 0:  # At least i and at least j make at least i + j.
            reached = [*first[:i][-1:], *second[:j][-1:]]
            sat.add([*(-literal for literal in reached), total[i + j - 1]])
        if i + j < len(total):  # At most i and at most j make at most i + j.
            sat.add([*first[i : i + 1], *second[j : j + 1], -total[i + j]])
    return total
