"""Linear equations over 0/1 variables: what the counter and the search do with them."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.kernels.loading import built
from minewire.core.rules.constraint import Constraint
from minewire.extract.equations import Equations
from minewire.extract.merging import Equation
from minewire.solve.clues.splitting import PartSplitter, Problem


def linear_problem(
    equations: Equations, mines: int | None, deadline: Deadline
) -> tuple[Problem, list[int], int | None]:
    """A position's problem, the loose variables that it leaves out, and what the weights add up to.

    If the covered cells hold so many `mines`, a loose variable is one mine. If no total is given,
    all weights are 0.
    """
    weights = [0] * (equations.variables + 1)
    if mines is not None:
        uses = np.bincount(equations.literals, minlength=2 * len(weights))
        weights, mines = (uses[::2] - uses[1::2]).tolist(), mines - int(uses[1::2].sum())
    linear: list[Equation] = []
    for terms, totals in deadline.watching(equations.constraints, 1000):
        if len(totals) == 1:
            linear.append((terms, min(totals)))
            continue
        # A new variable for each total says that the sum is that one. The others decide these
        # variables, so the number of solutions stays the same.
        choices = dict(enumerate(sorted(totals), len(weights)))
        weights += [0] * len(choices)
        below = min(totals, default=0) - 1
        linear.append(((*terms, *((new, below - total) for new, total in choices.items())), below))
        linear.append((tuple((new, 1) for new in choices), 1))
    held = {variable for terms, _ in linear for variable, _ in terms}
    plain = 0 if mines is None else 1
    bound, loose = {}, []
    for variable in deadline.watching(range(1, len(weights)), 10_000):
        if variable in held or weights[variable] != plain:
            bound[variable] = weights[variable]
        else:
            loose.append(variable)
    return (linear, bound), loose, mines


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


def clauses(
    equation: Equation, numbers: Mapping[int, int], last_cell: int, fresh: Callable[[], int]
) -> list[list[int]]:
    """An equation as clauses, in a SAT solver's `numbers` for its variables and `fresh` ones.

    The variables after `last_cell` choose among a clue's totals. Since just one is true, each is
    tied to its total by itself, which takes far fewer clauses.
    """
    terms, total = equation
    cells = tuple(term for term in terms if term[0] <= last_cell)
    choices = {numbers[variable]: total - c for variable, c in terms if variable > last_cell}
    if not cells:
        return Constraint(terms, frozenset({total})).clauses(numbers.__getitem__, fresh)
    wanted = frozenset(choices.values() or [total])
    found = Constraint(cells, wanted).clauses(numbers.__getitem__, fresh)
    for choice, chosen in choices.items():
        tied = Constraint(cells, frozenset({chosen})).clauses(numbers.__getitem__, fresh)
        found += [[-choice, *clause] for clause in tied]
    return found
