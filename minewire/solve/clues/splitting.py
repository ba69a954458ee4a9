"""Kernel: a problem of linear equations, and splitting it into parts that share no variable."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from minewire.core.kernels.declarations import Check, Small, exported
from minewire.core.kernels.pulse import Pulse
from minewire.extract.merging import Equation

#: Equations, and for each variable how many more mines there are when it is 1.
Problem: TypeAlias = tuple[Sequence[Equation], Mapping[int, int]]


class PartSplitter:
    """Splits a problem whose variables go up to `last`."""

    roots: list[Small]

    @exported
    def __init__(self, last: int) -> None:
        self.roots = [0] * (last + 1)

    @exported
    def parts(self, problem: Problem, check: Check) -> list[Problem]:
        """The connected problems that share no variable. A false equation without any is one."""
        equations, weights = problem
        pulse = Pulse()
        for variable in weights:
            self.roots[variable] = variable
        for terms, _ in equations:
            pulse.beat(check)
            for variable, _ in terms:
                self.roots[self._find(variable)] = self._find(terms[0][0])
        parts: dict[int, tuple[list[Equation], dict[int, int]]] = {}
        for variable in weights:
            pulse.beat(check)
            root = self._find(variable)
            if root not in parts:
                parts[root] = [], {}
            parts[root][1][variable] = weights[variable]
        false: list[Problem] = []
        for equation in equations:
            pulse.beat(check)
            if equation[0]:
                parts[self._find(equation[0][0][0])][0].append(equation)
            elif equation[1]:
                false.append(([equation], {}))
        return [*false, *parts.values()]

    def _find(self, variable: int) -> int:
        roots = self.roots
        while roots[variable] != variable:
            roots[variable] = roots[roots[variable]]
            variable = roots[variable]
        return variable
