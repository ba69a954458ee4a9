"""Kernel: clues that count, merged so that cells which are equal or opposite are one variable.

Each covered cell starts as a variable of its own. A clue that sees one mine among two of them makes
them opposite, and so a whole wire becomes one variable. Literals are those of `core/logic.py`.
"""

from collections.abc import Sequence
from typing import TypeAlias

from minewire.core.kernels.declarations import Check, Small, exported
from minewire.core.kernels.pulse import Pulse

#: Variables, numbered from 1, with their coefficients; and what these add up to.
Equation: TypeAlias = tuple[tuple[tuple[int, int], ...], int]

# Merging only shrinks the problem, so it may stop early. A few rounds dissolve every wire.
_MERGING_ROUNDS = 40

#: What a cell is to `ClueMerger.read`. Any other is safe and says nothing.
HEEDED_CLUE, UNKNOWN_CELL, KNOWN_MINE = 1, 2, 3


class ClueRow:
    """Says that `total` of the first `size` literals are true."""

    literals: list[Small]
    size: Small
    total: Small
    #: The cell that says so, as an index into the flattened board.
    place: Small

    def __init__(self, room: int) -> None:
        self.literals = [0] * room
        self.size = self.total = self.place = 0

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
    """Takes the clues of a position with so many `covered` cells, and merges variables as it goes.

    With `constants`, the cells that one clue fixes become FALSE or TRUE too.

    >>> merger = ClueMerger(4, True)
    >>> merger.add([2, 4], 1, 0)
    >>> merger.add([4, 6, 8], 2, 1)
    >>> merger.finish(lambda: None)
    (3, {(((1, -1), (2, 1), (3, 1)), 1): 1})
    """

    constants: bool
    #: Each variable as a literal of a lower one that it is merged with, or as itself.
    roots: list[Small]
    #: For each variable that is left in the end, its new number.
    numbers: list[Small]
    #: The clues that merging has not yet used up.
    rows: list[ClueRow]
    pulse: Pulse

    @exported
    def __init__(self, covered: int, constants: bool) -> None:
        self.roots = [0] * (covered + 1)
        self.numbers = [0] * (covered + 1)
        for variable in range(covered + 1):
            self.roots[variable] = 2 * variable
        self.rows = []
        self.constants, self.pulse = constants, Pulse()

    @exported
    def add(self, literals: list[int], total: int, place: int) -> None:
        """Take one clue: `total` of these literals, which may repeat, are true."""
        row = ClueRow(len(literals))
        row.size, row.total, row.place = len(literals), total, place
        for index in range(row.size):
            row.literals[index] = literals[index]
        if not self._absorb(row):
            self.rows.append(row)

    @exported
    def read(
        self,
        contents: bytes,
        numbers: bytes,
        width: int,
        offsets: Sequence[Sequence[tuple[int, int]]],
        margin: int,
        check: Check,
    ) -> None:
        """Take all clues of a position in which they count plainly, much faster than by `add`.

        `contents` and `numbers` have a byte for each cell. The `offsets`, for each of the
        `PARITIES`, are the steps to the cells that a clue sees, and go at most `margin` far.
        """
        degree, height, stride = len(offsets[0]), len(contents) // width, width + margin
        steps: list[Small] = [0] * (4 * degree)
        for step in range(4 * degree):
            down, right = offsets[step // degree][step % degree]
            steps[step] = down * stride + right
        literals, row = self._literals(contents, width, margin, check), ClueRow(degree)
        for y in range(height):
            for x in range(width):
                self.pulse.beat(check)
                place = y * width + x
                if int(contents[place]) != HEEDED_CLUE:
                    continue
                row.size, row.total, row.place = 0, numbers[place], place
                centre, first = (y + margin) * stride + x + margin, ((y & 1) * 2 + (x & 1)) * degree
                for step in range(first, first + degree):
                    if literals[centre + steps[step]]:
                        row.literals[row.size] = literals[centre + steps[step]]
                        row.size += 1
                if (row.size or row.total) and not self._absorb(row):
                    self.rows.append(row)
                    row = ClueRow(degree)

    def _literals(self, contents: bytes, width: int, margin: int, check: Check) -> list[Small]:
        """Each cell's literal, with a margin of false round the board. Rows share their margins."""
        variable, height = 0, len(contents) // width
        literals: list[Small] = [0] * ((height + 2 * margin + 1) * (width + margin))
        for y in range(height):
            for x in range(width):
                self.pulse.beat(check)
                content = int(contents[y * width + x])
                place = (y + margin) * (width + margin) + x + margin
                if content == KNOWN_MINE:
                    literals[place] = 1
                elif content == UNKNOWN_CELL:
                    variable += 1
                    literals[place] = 2 * variable
        return literals

    @exported
    def finish(self, check: Check) -> tuple[int, dict[Equation, int]]:
        """How many variables are left, and each different equation with its first place.

        Those variables are numbered anew from 1, in their old order.
        """
        for _ in range(_MERGING_ROUNDS):
            if not self._sweep(check):
                break
        variables = 0
        for variable in range(1, len(self.roots)):
            if self.roots[variable] == 2 * variable:
                variables += 1
                self.numbers[variable] = variables
        equations: dict[Equation, int] = {}
        for row in self.rows:
            self.pulse.beat(check)
            self._rewrite(row)
            for index in range(row.size):
                row.literals[index] = self._renumbered(row.literals[index])
            equations.setdefault(row.equation(), row.place)
        return variables, equations

    @exported
    def write_literals(self, literals: memoryview, check: Check) -> None:
        """After `finish`, write for each covered cell the literal that says that it is a mine."""
        for cell in range(len(self.roots) - 1):
            self.pulse.beat(check)
            literals[cell] = self._renumbered(self._find(2 * cell + 2))

    def _renumbered(self, literal: int) -> int:
        return 2 * self.numbers[literal >> 1] + (literal & 1)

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
        if (self.constants or not row.size) and (row.total == 0 or row.total == row.size):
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
