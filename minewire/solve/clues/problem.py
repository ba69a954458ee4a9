"""Linear equations over 0/1 variables: what the counter and the search do with them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from minewire.core.deadline import Deadline
from minewire.core.kernels.loading import built
from minewire.solve.clues.merging import Equation, PartSplitter, Problem


def components(problem: Problem, deadline: Deadline) -> list[Problem]:
    """The connected problems that share no variable. A false equation without any is one too."""
    return built(PartSplitter)(max(problem[1], default=0)).parts(problem, deadline.check)


def given(problem: Problem, values: Mapping[int, int]) -> Problem:
    """What is left once some variables have `values`."""
    equations, weights = problem
    left = dict.fromkeys(
        (
            tuple(term for term in terms if term[0] not in values),
            total - sum(c * values.get(variable, 0) for variable, c in terms),
        )
        for terms, total in equations
    )
    return list(left), {v: weight for v, weight in weights.items() if v not in values}


def weigh(weights: Mapping[int, int], ones: Iterable[int]) -> int:
    """The mines that come with the solution in which `ones` are 1."""
    return sum(weights[variable] for variable in ones)


def clauses(equation: Equation) -> list[list[int]]:
    """An equation as clauses, without new variables.

    >>> clauses((((1, 1), (2, -1)), 0))
    [[-1, 2], [1, -2]]
    """
    terms, total = equation
    literals = [variable if c > 0 else -variable for variable, c in terms]
    sizes = tuple(abs(c) for _, c in terms)
    true = total - sum(c for _, c in terms if c < 0)
    return [[-literals[i] for i in group] for group in _excesses(sizes, true)] + [
        [literals[i] for i in group] for group in _excesses(sizes, sum(sizes) - true)
    ]


@lru_cache(maxsize=1 << 12)
def _excesses(sizes: tuple[int, ...], bound: int) -> list[tuple[int, ...]]:
    """The minimal sets of indices whose sizes add up to more than `bound`."""
    if bound < 0:
        return [()]
    found: list[tuple[int, ...]] = []
    within: list[tuple[tuple[int, ...], int]] = [((), 0)]
    for index in sorted(range(len(sizes)), key=lambda i: -sizes[i]):
        grown = [((*group, index), size + sizes[index]) for group, size in within]
        found += [group for group, size in grown if size > bound]
        within += [(group, size) for group, size in grown if size <= bound]
    return found
