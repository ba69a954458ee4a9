"""Any problem, as independent parts that meet only in the mine total.

Most parts are counted outright, which answers every question about them. Those that are too
tangled go to SAT, and are counted only on request.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, combinations, islice

from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.solve.clues.problem import clauses, components, given, weigh
from minewire.solve.clues.search import SatSearch
from minewire.solve.clues.splitting import Problem
from minewire.solve.clues.tally import Effort, LoneClue, Tally, tally
from minewire.solve.clues.totals import MineSplit, Shares, Spectrum, Weighing
from minewire.solve.model import ModelCounter

#: The counter's first try, and its last: some tenths of a second, and some tens of seconds.
QUICK, THOROUGH = Effort(36, 300_000), Effort(math.inf, 20_000_000)
_FEW_SOLUTIONS = 100
_NEVER, _ALWAYS = Fraction(0), Fraction(1)


class _Listed:
    """The solutions of a problem that has few."""

    def __init__(self, problem: Problem, solutions: Sequence[set[int]]) -> None:
        _, self._variables = problem
        self._solutions = [(ones, weigh(self._variables, ones)) for ones in solutions]
        self.spectrum: Spectrum = Counter(mines for _, mines in self._solutions)

    @property
    def marginals(self) -> list[tuple[Sequence[int], Spectrum]]:
        return [
            ([variable], Counter(mines for ones, mines in self._solutions if variable in ones))
            for variable in self._variables
        ]


class Parts:
    """The solutions of `problem` together with `loose` variables, which no equation holds.

    With a `total`, each loose variable is one mine. Without, the weights must be 0. The variables
    after `last_cell` are those that `linear_problem` adds.
    """

    def __init__(
        self,
        problem: Problem,
        loose: Sequence[int],
        total: int | None,
        last_cell: int,
        deadline: Deadline,
    ) -> None:
        self._last_cell = last_cell
        self._loose, self._total, self._deadline = loose, total, deadline
        self._tallies: list[Tally | LoneClue] = []
        self._refuted = False
        #: The parts that the counter gave up on.
        self.tangled: list[Problem] = []
        for part in components(problem, deadline):
            _, variables = part
            counted = tally(part, QUICK, deadline) if variables else None
            if counted is None and variables:
                self.tangled.append(part)
            elif counted is None or not counted.spectrum:
                self._refuted, self.tangled = True, []
                break
            else:
                self._tallies.append(counted)
        spectra = [counted.spectrum for counted in self._tallies]
        self._split = MineSplit(spectra, self._weighty, total or 0)

    @property
    def _weighty(self) -> int:
        """How many loose variables count towards the total."""
        return 0 if self._total is None else len(self._loose)

    @cached_property
    def _search(self) -> SatSearch:
        equations = [equation for some, _ in self.tangled for equation in some]
        weights = {v: weight for _, some in self.tangled for v, weight in some.items()}
        return SatSearch((equations, weights), self._last_cell, self._deadline)

    @cached_property
    def _witness(self) -> set[int] | None:
        """A solution of the tangled parts that the others can complete."""
        if self._refuted:
            return None
        if not self.tangled:
            return set() if self._split.fits(0) else None
        return self._search.find(self._split.fits)

    @cached_property
    def _backbone(self) -> dict[int, int]:
        if self._witness is None or not self.tangled:
            return {}
        return self._search.backbone(self._split.fits, self._witness)

    @property
    def consistent(self) -> bool:
        """Whether there is a solution."""
        return self._witness is not None

    def solutions(self) -> Iterator[list[int]]:
        """The variables that are 1, in each solution."""
        if self._witness is None:
            return
        yield from self._completions(self._witness)
        for ones in self._search.solutions(self._split.fits) if self.tangled else ():
            if ones != self._witness:
                yield from self._completions(ones)

    def _completions(self, ones: set[int]) -> Iterator[list[int]]:
        for *shares, left in self._split.splits(weigh(self._search.weights, ones) if ones else 0):
            sizes = range(len(self._loose) + 1) if self._total is None else [left]
            for counted in self._counted_solutions(shares):
                for size in sizes:
                    for loose in combinations(self._loose, size):
                        self._deadline.check()
                        yield [*ones, *counted, *loose]

    def _counted_solutions(self, shares: Sequence[int]) -> Iterator[list[int]]:
        """The solutions in which each counted part has its share of mines, as on an odometer."""
        parts = list(zip(self._tallies, shares, strict=True))
        ranks = [0] * len(parts)
        chosen = [
            counted.solution(share, 0) for counted, share in self._deadline.watching(parts, 64)
        ]
        while True:
            yield list(chain.from_iterable(chosen))
            for index, (counted, share) in enumerate(parts):
                ranks[index] = (ranks[index] + 1) % counted.spectrum[share]
                if counted.spectrum[share] > 1:
                    chosen[index] = counted.solution(share, ranks[index])
                if ranks[index]:
                    break
            else:
                return

    def certain(self) -> dict[int, int]:
        """The variables that have one value in all solutions, of which there must be one."""
        shares = self._shares()
        fixed = dict(self._backbone)
        for counted, possible in zip(self._tallies, shares.parts, strict=True):
            every = {(mines, counted.spectrum[mines]) for mines in possible}
            for variables, some in counted.marginals:
                if some.keys().isdisjoint(possible):
                    fixed.update(dict.fromkeys(variables, 0))
                elif some.items() >= every:
                    fixed.update(dict.fromkeys(variables, 1))
        if self._total is not None and shares.loose_mine != shares.loose_safe:
            fixed.update(dict.fromkeys(self._loose, int(shares.loose_mine)))
        return fixed

    def _shares(self) -> Shares:
        """What the counted parts can hold. SAT is asked only for what would add to that."""
        if not self.tangled:
            return self._split.shares([0])
        search = self._search
        known = [weigh(search.weights, self._witness or ())]
        utmost = self._split.shares(search.span)
        while (shares := self._split.shares(known)) != utmost:
            adding = set()
            for mines in filter(self._split.fits, search.span):
                self._deadline.check()
                if self._split.shares([*known, mines]) != shares:
                    adding.add(mines)
            if (ones := search.find(adding.__contains__)) is None:
                break
            known.append(weigh(search.weights, ones))
        return shares

    @cached_property
    def _untangled(self) -> tuple[list[Tally | LoneClue | _Listed], list[Problem]]:
        """Every part that can be counted once the certain variables are gone, and the rest."""
        counted: list[Tally | LoneClue | _Listed] = [*self._tallies]
        hopeless = []
        for tangle in self.tangled:
            for part in components(given(tangle, self._backbone), self._deadline):
                found = (
                    tally(part, QUICK, self._deadline)
                    or self._listed(part)
                    or tally(part, THOROUGH, self._deadline)
                )
                if found is None:
                    hopeless.append(part)
                else:
                    counted.append(found)
        return counted, hopeless

    def _listed(self, part: Problem) -> _Listed | None:
        solutions = SatSearch(part, self._last_cell, self._deadline).solutions(lambda mines: True)
        first = list(islice(solutions, _FEW_SOLUTIONS + 1))
        return _Listed(part, first) if len(first) <= _FEW_SOLUTIONS else None

    @cached_property
    def _weighing(self) -> Weighing:
        spent = sum(self._search.weights[v] for v, bit in self._backbone.items() if bit)
        spectra = [counted.spectrum for counted in self._untangled[0]]
        return Weighing(spectra, self._weighty, (self._total or 0) - spent, self._deadline)

    def count(self, last_resort: ModelCounter) -> int:
        """The number of solutions, of which there must be one."""
        count = self._weighing.count << len(self._loose) - self._weighty
        for equations, weights in self._untangled[1]:
            if any(weights.values()):
                raise UndecidedError("it is too tangled to count under a mine total")
            numbers = {variable: i for i, variable in enumerate(weights, 1)}
            fresh = itertools.count(len(numbers) + 1).__next__
            formula = [
                c for each in equations for c in clauses(each, numbers, self._last_cell, fresh)
            ]
            count *= last_resort(formula, list(numbers.values()))
        return count

    def chances(self) -> Mapping[int, Fraction]:
        """For each variable, the part of the solutions in which it is 1."""
        if self._untangled[1]:
            raise UndecidedError("it is too tangled for exact probabilities")
        chances = {variable: Fraction(bit) for variable, bit in self._backbone.items()}
        for counted in self._untangled[0]:
            weights, whole = self._weighing.weights(counted.spectrum)
            reduced = {0: _NEVER, whole: _ALWAYS}
            for variables, some in counted.marginals:
                self._deadline.check()
                wanted = 0
                for mines, ways in some.items():
                    wanted += ways * weights[mines]
                if wanted not in reduced:
                    reduced[wanted] = Fraction(wanted, whole)
                for variable in variables:
                    chances[variable] = reduced[wanted]
        chance = Fraction(*self._weighing.loose_chance()) if self._weighty else Fraction(1, 2)
        chances.update(dict.fromkeys(self._loose, chance))
        return chances
