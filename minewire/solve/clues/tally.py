"""Exact counts of the solutions of connected equations, by their number of mines.

Three kernels do the work: one plans a tree of tables, one fills them, and one counts over them.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations, islice
from math import comb
from typing import NamedTuple

from minewire.core.deadline import Deadline
from minewire.core.kernels.loading import built
from minewire.solve.clues.counting import TallyCounter
from minewire.solve.clues.joining import TallyJoiner
from minewire.solve.clues.plan import TallyPlan
from minewire.solve.clues.splitting import Problem

# A plan with so few states for each box takes less time to run than to improve.
_CHEAP = 400
_MOST_ATTEMPTS = 12


class Effort(NamedTuple):
    """When to give up: at a plan with tables of `bits`, or after trying so many `pairs`."""

    bits: float
    pairs: int


def tally(problem: Problem, effort: Effort, deadline: Deadline) -> "Tally | LoneClue | None":
    """Count a connected problem by the best of a few plans; None if that is more than `effort`."""
    check = deadline.check
    check()
    equations, weights = problem
    if len(equations) == 1:
        [(terms, total)] = equations
        alike = {(coefficient, weights[variable]) for variable, coefficient in terms}
        if alike in ({(1, 0)}, {(1, 1)}) and 0 < total < len(terms):
            return LoneClue(list(weights), total, total * weights[terms[0][0]])
    best, least_cost = None, 0.0
    for attempt in range(_MOST_ATTEMPTS):
        plan = built(TallyPlan)(attempt)
        boxes = plan.read(problem, check)
        cost = plan.arrange(2.0**effort.bits, check)
        if cost and (best is None or cost < least_cost):
            best, least_cost = plan, cost
        is_good = best is not None and least_cost < _CHEAP * len(boxes) * 4**attempt
        is_hopeless = best is None and attempt > 0
        if is_good or is_hopeless:
            break
    if best is None:
        return None
    joiner = built(TallyJoiner)(best, effort.pairs)
    return Tally(boxes, built(TallyCounter)(joiner), deadline) if joiner.fill(check) else None


class LoneClue:
    """The `Tally` of a clue that shares no cell, as most parts in a game are: a binomial."""

    def __init__(self, variables: list[int], ones: int, mines: int) -> None:
        self._variables, self._ones = variables, ones
        self.spectrum = {mines: comb(len(variables), ones)}
        self.marginals = [(variables, {mines: comb(len(variables) - 1, ones - 1)})]

    def solution(self, mines: int, rank: int) -> list[int]:
        """As for `Tally`."""
        return list(next(islice(combinations(self._variables, self._ones), rank, None)))


class Tally:
    """The solutions of a connected problem, in a form that can be counted and listed."""

    def __init__(self, boxes: list[list[int]], counter: TallyCounter, deadline: Deadline) -> None:
        self._boxes, self._counter, self._check = boxes, counter, deadline.check
        self._inside = counter.inside(self._check)
        #: The number of solutions with each number of mines; empty if there is none.
        self.spectrum: Mapping[int, int] = counter.spectrum(self._inside)

    @cached_property
    def marginals(self) -> list[tuple[Sequence[int], Mapping[int, int]]]:
        """Groups of variables, with the spectrum of the solutions in which any given one is 1."""
        spectra = self._counter.marginals(self._inside, self._check)
        return list(zip(self._boxes, spectra, strict=True))

    def solution(self, mines: int, rank: int) -> list[int]:
        """The variables that are 1 in a solution. Each rank below `spectrum[mines]` has its own."""
        return self._counter.solution(self._inside, self._boxes, mines, rank, self._check)
