"""Recovering what a compiled board loses when it is exported: its input pins, and its flags.

The solver needs them to see the board's circuit. A poor guess at the pins does no harm: the
structure built on them has choices left, and is not used.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.logic import TRUE
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.shapes import Cell
from minewire.core.sets import DisjointSets
from minewire.extract.equations import read_equations, substitute
from minewire.extract.tables import Rows, Table, find_tables


def wire_share(board: Board) -> float:
    """The clues that see one mine in two covered cells, as those along a wire do, per such cell."""
    if not board.rule.is_counting:
        # Under other rules a wire has no one look, but its cells still merge into few variables.
        equations = read_equations(board.tiling, board.cells)
        return 1 - equations.variables / max(1, len(equations.cells))
    is_mine = (board.cells == FLAG) | board.rule.plain_mines(board.cells)
    is_covered, sight = (board.cells == COVERED) & ~is_mine, board.rule.sight
    pairs = (sight.count(is_covered) == 2) & (board.cells == sight.count(is_mine) + 1)
    return int(np.count_nonzero(pairs)) / max(1, int(is_covered.sum()))


def restore_flags(board: Board, deadline: Deadline) -> Board:
    """The board with flags on the mines that one clue, or one gate's clues, show. Same layouts.

    Cells of wires stay covered even if a requirement fixes them, so that the gates stay whole.
    """
    tiling, cells = board.tiling, board.cells.copy()
    equations = read_equations(tiling, cells, deadline=deadline)
    variables = equations.literals >> 1
    is_alone = np.zeros(board.shape, np.bool_)
    is_alone.flat[equations.cells] = np.bincount(variables)[variables] == 1
    cells[is_alone & board.rule.plain_mines(cells)] = FLAG

    equations = read_equations(tiling, cells, deadline=deadline)
    meanings = np.arange(0, 2 * equations.variables + 2, 2, dtype=np.int32)
    for table in find_tables(equations, board.shape[1], deadline):
        for column, variable in enumerate(table.variables):
            if len(values := {row >> column & 1 for row in table.rows}) == 1:
                meanings[variable] = values.pop()
    mines = equations.cells[substitute(meanings, equations.literals) == TRUE]
    cells.flat[mines[is_alone.flat[mines]]] = FLAG
    return replace(board, cells=cells)


def find_pins(board: Board, deadline: Deadline) -> list[Cell] | None:
    """Cells that decide all others through gates; None if the board is no circuit.

    Gates are taken off from the outputs back: one can go once it lets the gates that are left have
    any values. What no gate accounts for is an input.
    """
    equations = read_equations(board.tiling, board.cells, deadline=deadline)
    # A table of one row is a requirement. It restricts the inputs, but defines nothing.
    tables = [t for t in find_tables(equations, board.shape[1], deadline) if len(t.rows) > 1]
    signals = _signals(tables, equations.variables, deadline)
    gates = dict(enumerate(tables))
    users = defaultdict(set)
    for key, table in gates.items():
        for variable in table.variables:
            users[signals[variable]].add(key)
    inputs = set(signals[1:])
    pending = list(gates)
    while pending:
        deadline.check()
        if (key := pending.pop()) not in gates:
            continue
        variables, rows, _ = gates[key]
        columns = {signals[variable]: column for column, variable in enumerate(variables)}
        shared = [column for signal, column in columns.items() if len(users[signal]) > 1]
        if (sources := _sources(rows, shared, list(columns.values()))) is None:
            continue
        del gates[key]
        for signal, column in columns.items():
            users[signal].remove(key)
            if column not in sources:
                inputs.discard(signal)
            elif len(users[signal]) == 1:
                pending += users[signal]
    if gates:
        return None
    everything, first = np.unique(equations.literals >> 1, return_index=True)
    places = equations.cells[first[np.isin(everything, list(inputs))]]
    return [divmod(place, board.shape[1]) for place in places.tolist()]


def _signals(tables: Sequence[Table], variables: int, deadline: Deadline) -> list[int]:
    """For each variable, one that stands for all equal or opposite ones, as across a crossover."""
    signals = DisjointSets(variables + 1)
    for table in tables:
        deadline.check()
        changes = [row ^ table.rows[0] for row in table.rows]
        first: dict[tuple[int, ...], int] = {}
        for column, variable in enumerate(table.variables):
            if any(pattern := tuple(change >> column & 1 for change in changes)):
                signals.join(first.setdefault(pattern, variable), variable)
    return signals.leaders()


def _sources(rows: Rows, shared: Sequence[int], columns: Sequence[int]) -> set[int] | None:
    """Some of `columns`, `shared` among them, that take each set of values in exactly one row."""
    sources: set[int] = set()
    mask = 0
    for column in dict.fromkeys([*shared, *columns]):
        seen = [row & (mask | 1 << column) for row in rows]
        if all(seen.count(key) << len(sources) + 1 == len(rows) for key in set(seen)):
            sources.add(column)
            mask |= 1 << column
        elif column in shared:
            return None
    return sources if len(rows) == 1 << len(sources) else None
