"""Kernel: the clues as equations, without the cells that single clues fix or pair off.

Literals are those of `extract/equations.py`: twice a variable's number, plus one when negated, with
0 for false and 1 for true. Each covered cell starts as a variable of its own.
"""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from minewire.core.kernels.declarations import Check, Small, exported
from minewire.core.kernels.pulse import Pulse

#: Variables, numbered from 1, with their coefficients; and what these add up to.
Equation: TypeAlias = tuple[tuple[tuple[int, int], ...], int]
#: Equations, and for each variable how many more mines there are when it is 1.
Problem: TypeAlias = tuple[Sequence[Equation], Mapping[int, int]]

# Merging only shrinks the problem, so it may stop early.
_MERGING_ROUNDS = 40


class ClueRow:
    """Says that `total` of the first `size` literals are true."""

    literals: list[Small]
    size: Small
    total: Small

    def __init__(self, room: int) -> None:
        self.literals = [0] * room
        self.size = self.total = 0

    def include(self, literal: int) -> None:
        """Add a literal in rising order. With its negation it makes one, whatever their value."""
        literals, at = self.literals, self.size
        while at and literals[at - 1] > literal | 1:
            at -= 1
        if at and literals[at - 1] == literal ^ 1:
            self.size -= 1
            self.total -= 1
            for index in range(at - 1, self.size):
                literals[index] = literals[index + 1]
            return
        for index in range(self.size, at, -1):
            literals[index] = literals[index - 1]
        literals[at] = literal
        self.size += 1

    def is_pair(self) -> bool:
        """Whether it says k * a + k * b = k."""
        literals, half = self.literals, self.total
        if self.size != 2 * half or literals[half - 1] == literals[half]:
            return False
        return literals[0] == literals[half - 1] and literals[half] == literals[self.size - 1]

    def equation(self) -> Equation:
        """The same in terms of variables."""
        terms, total, run = [], int(self.total), 0
        for index in range(self.size):
            literal = self.literals[index]
            total -= literal & 1
            run += 1
            if index + 1 == self.size or self.literals[index + 1] != literal:
                terms.append((literal >> 1, -run if literal & 1 else run))
                run = 0
        return tuple(terms), total


class ClueMerger:
    """Reads a position's clues, and merges variables as it goes.

    >>> merger = ClueMerger(covered=4, flag=14)
    >>> beside = [(0, -1), (0, 1), (0, 2)]
    >>> merger.read([bytes([13, 1, 13, 2, 13, 13])], [beside] * 4, 2, lambda: None)
    >>> merger.problem(True, lambda: None)
    (([(((1, -1), (3, 1), (4, 1)), 1)], {1: 0, 3: 1, 4: 1}), [], 1)
    """

    #: The code of a flag. That of a covered cell is one less, and higher ones are safe but mute.
    flag: int
    flags: int
    #: Each variable as a literal of a lower one that it is merged with, or as itself.
    roots: list[Small]
    rows: list[ClueRow]
    pulse: Pulse

    @exported
    def __init__(self, covered: int, flag: int) -> None:
        self.roots = [0] * (covered + 1)
        for variable in range(covered + 1):
            self.roots[variable] = 2 * variable
        self.rows = []
        self.flag, self.flags, self.pulse = flag, 0, Pulse()

    @exported
    def read(
        self,
        codes: Sequence[bytes],
        offsets: Sequence[Sequence[tuple[int, int]]],
        margin: int,
        check: Check,
    ) -> None:
        """Take rows of cells. The `offsets`, for each of the `PARITIES`, go at most `margin`."""
        degree, width = len(offsets[0]), len(codes[0]) if codes else 0
        stride = width + margin
        steps: list[Small] = [0] * (4 * degree)
        for step in range(4 * degree):
            down, right = offsets[step // degree][step % degree]
            steps[step] = down * stride + right
        literals, row = self._literals(codes, width, margin, check), ClueRow(degree)
        for y in range(len(codes)):
            for x in range(width):
                self.pulse.beat(check)
                row.size, row.total = 0, codes[y][x]
                if row.total >= self.flag - 1:
                    continue
                place, first = (y + margin) * stride + x + margin, ((y & 1) * 2 + (x & 1)) * degree
                for step in range(first, first + degree):
                    if literals[place + steps[step]]:
                        row.literals[row.size] = literals[place + steps[step]]
                        row.size += 1
                if (row.size or row.total) and not self._absorb(row):
                    self.rows.append(row)
                    row = ClueRow(degree)

    def _literals(
        self, codes: Sequence[bytes], width: int, margin: int, check: Check
    ) -> list[Small]:
        """Each cell's literal, with a margin of false round the board. Rows share their margins."""
        variable = 0
        literals: list[Small] = [0] * ((len(codes) + 2 * margin + 1) * (width + margin))
        for y in range(len(codes)):
            for x in range(width):
                self.pulse.beat(check)
                code, place = int(codes[y][x]), (y + margin) * (width + margin) + x + margin
                if code == self.flag:
                    self.flags += 1
                    literals[place] = 1
                elif code == self.flag - 1:
                    variable += 1
                    literals[place] = 2 * variable
        return literals

    @exported
    def problem(self, weighed: bool, check: Check) -> tuple[Problem, list[int], int]:
        """The problem; the loose variables, which it leaves out; and the mines if all are 0.

        If the mines are `weighed`, a loose variable is one mine. If not, all weights are 0.
        """
        for _ in range(_MERGING_ROUNDS):
            if not self._sweep(check):
                break
        weights: list[Small] = [0] * len(self.roots)
        held: list[Small] = [0] * len(self.roots)
        mines, equations = self.flags, {}
        for row in self.rows:
            self.pulse.beat(check)
            self._rewrite(row)
            equations[row.equation()] = True
            for index in range(row.size):
                held[row.literals[index] >> 1] = 1
        for variable in range(1, len(self.roots) if weighed else 0):
            self.pulse.beat(check)
            literal = self._find(2 * variable)
            mines += literal & 1
            weights[literal >> 1] += -1 if literal & 1 else 1
        bound, loose = {}, []
        for variable in range(1, len(self.roots)):
            self.pulse.beat(check)
            if self.roots[variable] != 2 * variable:
                continue
            if held[variable] or (weighed and weights[variable] != 1):
                bound[variable] = weights[variable]
            else:
                loose.append(variable)
        return (list(equations), bound), loose, mines

    @exported
    def write_literals(self, literals: memoryview, check: Check) -> None:
        """For each covered cell, write the literal that says that it holds a mine."""
        for cell in range(len(self.roots) - 1):
            self.pulse.beat(check)
            literals[cell] = self._find(2 * cell + 2)

    def _sweep(self, check: Check) -> bool:
        """Drop the rows that can be absorbed by now. Says whether there were any."""
        kept, before = 0, len(self.rows)
        for index in range(before):
            self.pulse.beat(check)
            if not self._absorb(self.rows[index]):
                self.rows[kept] = self.rows[index]
                kept += 1
        for _ in range(before - kept):
            self.rows.pop()
        return kept < before

    def _absorb(self, row: ClueRow) -> bool:
        """Merge variables so that `row` always holds, if that is all it says."""
        self._rewrite(row)
        if row.total == 0 or row.total == row.size:
            for index in range(row.size):
                self.roots[row.literals[index] >> 1] = (row.literals[index] & 1) ^ (row.total > 0)
            return True
        if not row.is_pair():
            return False
        low, high = row.literals[0], row.literals[row.size - 1]
        self.roots[high >> 1] = low ^ (high & 1) ^ 1
        return True

    def _rewrite(self, row: ClueRow) -> None:
        """Put `row` in terms of the variables that are left."""
        size, row.size = row.size, 0
        for index in range(size):
            literal = row.literals[index]
            if literal > 1:
                literal = self._find(literal)
            if literal > 1:
                row.include(literal)
            else:
                row.total -= literal

    def _find(self, literal: int) -> int:
        roots = self.roots
        while roots[literal >> 1] >> 1 != literal >> 1:
            parent = roots[literal >> 1]
            further = roots[parent >> 1] ^ (parent & 1)
            roots[literal >> 1] = further
            literal = further ^ (literal & 1)
        return literal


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
