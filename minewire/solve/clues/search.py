"""SAT for the parts of a position that are too tangled for the counter."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from minewire.core.deadline import Deadline
from minewire.core.sat.cardinality import unary_count
from minewire.core.sat.solver import Sat
from minewire.solve.clues.problem import clauses, weigh
from minewire.solve.clues.splitting import Problem

#: Says whether the rest of the position can make up the total, if the search has so many mines.
Accepts = Callable[[int], bool]


class SatSearch:
    """Finds solutions of a problem, each as the set of the variables that are 1.

    Mines are only counted inside the solver once a solution has had a wrong number of them.
    """

    def __init__(self, problem: Problem, last_cell: int, deadline: Deadline) -> None:
        equations, self.weights = problem
        weights = self.weights.values()
        #: The numbers of mines that solutions might have.
        self.span = range(sum(w for w in weights if w < 0), sum(w for w in weights if w > 0) + 1)
        self._variables = list(self.weights)
        self._numbers = {variable: i for i, variable in enumerate(self._variables, 1)}
        self._sat = Sat(deadline, len(self._variables))
        self._at_least: list[int] = []
        self._switches: dict[Accepts, int] = {}
        for equation in equations:
            deadline.check()
            for clause in clauses(equation, self._numbers, last_cell, self._sat.variable):
                self._sat.add(clause)

    def _literal(self, literal: int) -> int:
        return self._numbers[literal] if literal > 0 else -self._numbers[-literal]

    def find(self, accepts: Accepts, assume: Sequence[int] = ()) -> set[int] | None:
        """A solution with a number of mines that `accepts` allows, if there is one."""
        while True:
            switch = [self._switches[accepts]] if accepts in self._switches else []
            if not self._sat.solve([*assume, *switch]):
                return None
            true = self._sat.model()
            ones = {variable for i, variable in enumerate(self._variables, 1) if i in true}
            if accepts(weigh(self.weights, ones)):
                return ones
            self._switches[accepts] = self._restrict(accepts)

    def solutions(self, accepts: Accepts) -> Iterator[set[int]]:
        """Every solution that `accepts` allows."""
        listing = self._sat.variable()
        while (ones := self.find(accepts, [listing])) is not None:
            yield ones
            self._sat.add([-listing, *(-i if v in ones else i for v, i in self._numbers.items())])

    def backbone(self, accepts: Accepts, solution: set[int]) -> dict[int, int]:
        """The variables that have the same value as in `solution` in all that `accepts` allows."""
        doubtful = {variable: int(variable in solution) for variable in self._variables}
        fixed = {}
        while doubtful:
            variable, value = doubtful.popitem()
            other = self.find(accepts, [self._literal(-variable if value else variable)])
            if other is None:
                fixed[variable] = value
            else:
                doubtful = {v: bit for v, bit in doubtful.items() if (v in other) == bit}
        return fixed

    def _restrict(self, accepts: Accepts) -> int:
        """A new variable that, when true, leaves only the numbers of mines that are accepted."""
        if not self._at_least:
            true = self._sat.variable()
            self._sat.add([true])
            units = [
                self._literal(variable if weight > 0 else -variable)
                for variable, weight in self.weights.items()
                for _ in range(abs(weight))
            ]
            self._at_least = [true, *unary_count(self._sat, units), -true]
        switch = self._sat.variable()
        indices = self._sat.deadline.watching(range(len(self.span)), 100)
        for accepted, run in groupby(indices, lambda n: accepts(self.span[n])):
            if not accepted:
                counts = list(run)
                self._sat.add([-switch, -self._at_least[counts[0]], self._at_least[counts[-1] + 1]])
        return switch
