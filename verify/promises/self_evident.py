"""Self-evident: with the flags erased, the clues still force a mine under each.

Every step treats a flag as a covered cell until it is proved, and the steps go from cheap and
local to one SAT call on the whole board.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import product
from operator import and_, or_

import numpy as np

from minewire.core.board import Board, first_cell
from minewire.core.deadline import Deadline
from minewire.core.logic import TRUE
from minewire.core.rules.cells import FLAG, Cells, without_flags
from minewire.core.sat.solver import Sat
from minewire.extract.equations import Equations, Ints, read_equations, substitute
from minewire.extract.tables import MOST_UNKNOWNS, find_tables
from minewire.verify.case import Case
from minewire.verify.report import Witness, shown_by, spell

# Local proofs use the clues in the blocks of this many rows and columns around a flag's own.
_BLOCK = 8
_RADII = (1, 3)
_LOCAL_CONFLICTS = 1000


def refute(case: Case) -> Witness | None:
    """A witness against `self-evident`, or None as proof that there is none."""
    board, deadline = case.board, case.deadline
    cells = _erase_doubtful_flags(board)
    if np.array_equal(cells, board.cells):
        return None
    equations = read_equations(board.tiling, cells, constants=True, deadline=deadline)
    doubtful = (board.cells.ravel()[equations.cells] == FLAG) & (equations.literals != TRUE)
    flags = dict(
        zip(equations.literals[doubtful].tolist(), equations.cells[doubtful].tolist(), strict=True)
    )
    if not flags:
        return None
    proved = _fixed_by_tables(equations, board.shape[1], deadline)
    for radius in _RADII:
        if flags := {flag: place for flag, place in flags.items() if flag not in proved}:
            _prove_locally(equations, board.shape[1], flags, radius, proved, deadline)
    if not (unproved := flags.keys() - proved):
        return None

    clauses = _Clauses(equations, range(len(equations.constraints)), proved, deadline)
    clauses.sat.add(-clauses.name(flag) for flag in unproved)
    if not clauses.sat.solve():
        return None
    mines = cells == FLAG
    mines.flat[equations.cells] = substitute(clauses.values(), equations.literals)
    cell = first_cell((board.cells == FLAG) & ~mines)
    assert cell is not None, "a witness has a mine under every flag"
    return shown_by(board, f"the clues allow the flag at {spell(cell)} to be safe", cell, mines)


def _erase_doubtful_flags(board: Board) -> Cells:
    """The cells with only those flags that a single clue shows to be mines."""
    cells = without_flags(board.cells)
    cells[(board.cells == FLAG) & board.rule.plain_mines(cells)] = FLAG
    return cells


def _fixed_by_tables(equations: Equations, width: int, deadline: Deadline) -> set[int]:
    """The literals that are true in every solution of one cluster of clues."""
    fixed = set()
    said = zip(equations.constraints, equations.clues, strict=True)
    narrow = {each: clue for each, clue in said if len(each.terms) <= MOST_UNKNOWNS}
    equations = replace(equations, constraints=list(narrow), clues=list(narrow.values()))
    for variables, rows, _ in find_tables(equations, width, deadline):
        always, ever = reduce(and_, rows, -1), reduce(or_, rows, 0)
        for column, variable in enumerate(variables):
            if always >> column & 1:
                fixed.add(2 * variable)
            if not ever >> column & 1:
                fixed.add(2 * variable + 1)
    return fixed


def _prove_locally(
    equations: Equations,
    width: int,
    flags: dict[int, int],
    radius: int,
    proved: set[int],
    deadline: Deadline,
) -> None:
    """Add to `proved` those of the literals `flags` that the clues near their places force."""

    def block(place: int) -> tuple[int, int]:
        return place // width // _BLOCK, place % width // _BLOCK

    rows_in, flags_in = defaultdict(list), defaultdict(list)
    for row, clue in enumerate(equations.clues):
        rows_in[block(clue)].append(row)
    for flag, place in flags.items():
        flags_in[block(place)].append(flag)
    steps = list(product(range(-radius, radius + 1), repeat=2))
    for (r, c), own in flags_in.items():
        near = (row for i, j in steps for row in rows_in.get((r + i, c + j), ()))
        clauses = _Clauses(equations, near, proved, deadline)
        for flag in own:
            if clauses.sat.attempt([-clauses.name(flag)], _LOCAL_CONFLICTS) is False:
                proved.add(flag)


class _Clauses:
    """A SAT solver that holds some rows of `equations`, and knows the literals `true`."""

    def __init__(
        self, equations: Equations, rows: Iterable[int], true: set[int], deadline: Deadline
    ) -> None:
        self.sat = Sat(deadline)
        self._equations, self._true = equations, true
        self._names: dict[int, int] = {}
        self.sat.add([self.name(TRUE)])
        for row in rows:
            deadline.check()
            for clause in equations.constraints[row].clauses(
                lambda v: self.name(2 * v), self.sat.variable
            ):
                self.sat.add(clause)

    def name(self, literal: int) -> int:
        """The solver's literal for one of the equations."""
        variable = literal >> 1
        if variable not in self._names:
            name = self._names[variable] = self.sat.variable()
            for sign, known in ((1, 2 * variable), (-1, 2 * variable + 1)):
                if known in self._true:
                    self.sat.add([sign * name])
        return -self._names[variable] if literal & 1 else self._names[variable]

    def values(self) -> Ints:
        """Each variable of the equations in the solution just found."""
        model, values = self.sat.model(), np.zeros(self._equations.variables + 1, np.int32)
        values[[variable for variable, name in self._names.items() if name in model]] = 1
        return values
