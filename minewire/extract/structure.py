"""The circuit that a board's cells compute from its input pins.

Working forward from the pins, each cluster of clues defines the cells that the known ones fix.
What a cluster says about cells that were already known becomes a condition.
"""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.logic import FALSE, TRUE, Logic
from minewire.core.progress import Progress, quiet
from minewire.core.rules.cells import COVERED, FLAG, Mask
from minewire.core.rules.rule import Places
from minewire.core.rules.shapes import Cell
from minewire.extract.equations import Equations, Ints, read_equations, substitute
from minewire.extract.tables import Rows, Table, find_tables

#: A function as a decision tree: FALSE, TRUE, or an argument's index with the trees for 0 and 1.
_Tree: TypeAlias = "int | tuple[int, _Tree, _Tree]"


class Finding(NamedTuple):
    """A variable of the equations equals a literal, by one table or else by an input's pin.

    A condition is a finding about variable 0, which is FALSE.
    """

    variable: int
    literal: int
    table: int | None


@dataclass(frozen=True, eq=False)
class Structure:
    """Every covered cell as a function of the inputs, and of choices where those leave it open.

    The board's layouts are exactly what the cells show when all `conditions` are true. With no
    `choices`, as on a compiled board, different inputs give different layouts and each gives one.
    """

    board: Board
    logic: Logic
    #: The free nodes of `logic`, as plain literals.
    inputs: Mapping[str, int]
    choices: tuple[int, ...]
    conditions: tuple[int, ...]
    #: For each of `cells`, the literal that says that it holds a mine.
    literals: Ints
    #: What it was read from.
    equations: Equations
    tables: Sequence[Table]
    #: How it was read, in order.
    findings: Sequence[Finding]

    @property
    def cells(self) -> Places:
        """The covered cells in reading order."""
        return self.equations.cells

    def literal(self, cell: Cell) -> int:
        """The literal that says that `cell`, of any kind, holds a mine."""
        return _literal_at(self.board, self.cells, self.literals, cell)

    def mines(self, values: Mapping[int, int]) -> Mask:
        """The mines, flags included, for values of the free nodes; those left out are 0."""
        mines: Mask = self.board.cells == FLAG
        bits = substitute(np.array(self.logic.simulate(values), np.int32), self.literals)
        mines.flat[self.cells] = bits
        return mines


def find_structure(
    board: Board, deadline: Deadline | None = None, progress: Progress = quiet
) -> Structure:
    """What the cells of `board` compute. It takes any board, and never solves the conditions.

    >>> wire = Board.from_rows(["11111", "??1??", "11111"], inputs={"a": (1, 0)})
    >>> structure = find_structure(wire)
    >>> structure.literal((1, 4)) == structure.inputs["a"] ^ 1, structure.conditions
    (True, ())
    """
    deadline = deadline or Deadline()
    progress("reading the clues", 0.0)
    equations = read_equations(board.tiling, board.cells, deadline=deadline)
    progress("finding the gates", 0.0)

    def pin(cell: Cell) -> int:
        return _literal_at(board, equations.cells, equations.literals, cell)

    sources = {pin(cell) >> 1 for cell in board.inputs.values()}
    tables = find_tables(equations, board.shape[1], deadline, sources)
    pins = {**board.inputs, **board.outputs}
    required = {pin(pins[name]) >> 1 for name in board.require if name in pins}
    walk = _Walk(tables, equations.variables, required)
    inputs = {name: walk.logic.free() for name in board.inputs}
    for name, cell in board.inputs.items():
        walk.attach(pin(cell), inputs[name])
    walk.run(deadline)
    findings, choices = walk.findings, tuple(walk.choices)
    conditions = tuple(dict.fromkeys(found.literal ^ 1 for found in findings if not found.variable))
    literals = substitute(np.array(walk.meanings, np.int32), equations.literals)
    return Structure(
        board, walk.logic, inputs, choices, conditions, literals, equations, tables, findings
    )


def _literal_at(board: Board, cells: Places, literals: Ints, cell: Cell) -> int:
    row, column = cell
    if board.cells[row, column] != COVERED:
        return TRUE if board.cells[row, column] == FLAG else FALSE
    return int(literals[np.searchsorted(cells, row * board.shape[1] + column)])


class _Plan(NamedTuple):
    """What a table says once some columns, its sources, are known."""

    #: Which values of the sources have a row.
    condition: _Tree
    #: The rows for each such value, on average.
    slack: float
    #: How many choices are arguments of `columns`, after the sources.
    choices: int
    columns: tuple[tuple[int, _Tree], ...]


@lru_cache(maxsize=1 << 14)
def _plan(rows: Rows, width: int, sources: tuple[int, ...], choose: bool) -> _Plan:
    """The columns that the sources fix; with `choose`, all columns, by choices among the rows."""
    fibres = defaultdict(list)
    for row in rows:
        fibres[sum((row >> column & 1) << i for i, column in enumerate(sources))].append(row)
    choices = (max(map(len, fibres.values())) - 1).bit_length() if choose else 0
    picked = [
        (key | choice << len(sources), fibre[choice % len(fibre)])
        for key, fibre in fibres.items()
        for choice in range(1 << choices)
    ]
    varying = 0
    for fibre in () if choose else fibres.values():
        for row in fibre:
            varying |= row ^ fibre[0]
    columns = tuple(
        (column, _decide([(key, row >> column & 1) for key, row in picked], 0))
        for column in range(width)
        if column not in sources and not varying >> column & 1
    )
    return _Plan(_among(list(fibres), 0, len(sources)), len(rows) / len(fibres), choices, columns)


def _decide(points: list[tuple[int, int]], index: int) -> _Tree:
    """A function that has the given values at the given arguments, and any values elsewhere."""
    if len({value for _, value in points}) == 1:
        return points[0][1]
    halves = ([point for point in points if point[0] >> index & 1 == bit] for bit in (0, 1))
    trees = [_decide(half, index + 1) for half in halves if half]
    return trees[0] if trees[0] == trees[-1] else (index, trees[0], trees[1])


def _among(keys: list[int], index: int, arguments: int) -> _Tree:
    """The function that is true exactly at `keys`."""
    if len(keys) in (0, 1 << (arguments - index)):
        return TRUE if keys else FALSE
    halves = ([key for key in keys if key >> index & 1 == bit] for bit in (0, 1))
    low, high = (_among(half, index + 1, arguments) for half in halves)
    return low if low == high else (index, low, high)


_UNKNOWN = -1


class _Walk:
    """Gives each variable a meaning in `logic`, table by table.

    Tables that have a row for every value of their sources go first, as gates do. Only when none
    is left does the walk take one that adds a condition, and last of all one that needs a choice.
    So a forced output is reached from its gate, and stays a condition however hard it is to meet.
    """

    def __init__(self, tables: list[Table], variables: int, required: set[int]) -> None:
        self.logic = Logic()
        self.meanings = [FALSE] + [_UNKNOWN] * variables
        self.choices: list[int] = []
        self.findings = [Finding(0, TRUE, key) for key, t in enumerate(tables) if not t.rows]
        self._tables = {key: table for key, table in enumerate(tables) if table.rows}
        self._required = required
        self._sources: dict[int, tuple[int, ...]] = dict.fromkeys(self._tables, ())
        self._users = defaultdict(list)
        self._touched: dict[int, None] = {}
        #: A heap of the tables by their ranks, of which only each table's latest counts.
        self._waiting: list[tuple[bool, float, int, int]] = []
        self._ranks: dict[int, tuple[bool, float, int, int]] = {}
        for key, table in self._tables.items():
            self._wait(key, len(table.rows))
            for column, variable in enumerate(table.variables):
                self._users[variable].append((key, column))

    def attach(self, pin: int, literal: int) -> None:
        """Say that the equations' literal `pin` has the value of `literal`."""
        meaning = self.meanings[pin >> 1]
        if meaning == _UNKNOWN:
            self._define(pin >> 1, literal ^ (pin & 1), None)
        else:
            self._demand(self.logic.xor(meaning ^ (pin & 1), literal) ^ 1, None)

    def run(self, deadline: Deadline) -> None:
        """Use up every table, and leave no variable without a meaning."""
        while self._tables:
            deadline.check()
            forced = not self._touched
            if not forced:
                key = self._touched.popitem()[0]
            elif (entry := heapq.heappop(self._waiting)) != self._ranks[key := entry[-1]]:
                continue
            if key in self._tables:
                self._visit(key, forced)
        for variable, meaning in enumerate(self.meanings):
            if meaning == _UNKNOWN:
                self.meanings[variable] = self._choice()

    def _visit(self, key: int, forced: bool) -> None:
        (variables, rows, _), sources = self._tables[key], self._sources[key]
        plan = _plan(rows, len(variables), sources, False)
        if forced and not self._decides_more(key, plan):
            plan = _plan(rows, len(variables), sources, True)
        if forced or plan.condition == TRUE:
            arguments = [self.meanings[variables[column]] for column in sources]
            arguments += [self._choice() for _ in range(plan.choices)]
            for column, tree in plan.columns:
                if self.meanings[variables[column]] == _UNKNOWN:
                    self._define(variables[column], self._build(tree, arguments), key)
            if len(sources) + len(plan.columns) == len(variables):
                self._demand(self._build(plan.condition, arguments), key)
                del self._tables[key]
                return
        self._wait(key, 1 if self._decides_more(key, plan) else plan.slack)

    def _decides_more(self, key: int, plan: _Plan) -> bool:
        """Whether a table gives some variable its first meaning, with no choice."""
        variables = self._tables[key].variables
        return any(self.meanings[variables[column]] == _UNKNOWN for column, _ in plan.columns)

    def _wait(self, key: int, slack: float) -> None:
        variables, rows, _ = self._tables[key]
        known = len(self._sources[key])
        is_requirement = len(rows) == 1 and not known and not self._required.isdisjoint(variables)
        self._ranks[key] = is_requirement, slack, -known, key
        heapq.heappush(self._waiting, self._ranks[key])

    def _demand(self, condition: int, origin: int | None) -> None:
        if condition != TRUE:
            self.findings.append(Finding(0, condition ^ 1, origin))

    def _define(self, variable: int, literal: int, origin: int | None) -> None:
        self.findings.append(Finding(variable, literal, origin))
        self.meanings[variable] = literal
        for key, column in self._users[variable]:
            if key != origin:
                self._sources[key] += (column,)
                self._touched[key] = None

    def _choice(self) -> int:
        self.choices.append(self.logic.free())
        return self.choices[-1]

    def _build(self, tree: _Tree, arguments: Sequence[int]) -> int:
        if isinstance(tree, int):
            return tree
        index, low, high = tree
        return self.logic.choose(
            arguments[index], self._build(low, arguments), self._build(high, arguments)
        )
