"""A clue as clauses."""

from collections.abc import Sequence
from itertools import combinations


def exactly(literals: Sequence[int], total: int) -> list[list[int]]:
    """Clauses that make `total` of a few SAT literals true; a repeated one counts each time.

    They need no new variable, so models and layouts stay one to one.

    >>> exactly([1, 2], 1)
    [[-1, -2], [1, 2]]
    """
    if not 0 <= total <= len(literals):
        return [[]]
    at_most = [[-literal for literal in group] for group in combinations(literals, total + 1)]
    return at_most + [list(group) for group in combinations(literals, len(literals) - total + 1)]
