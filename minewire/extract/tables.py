"""Equations gathered into clusters, each with the table of all its solutions.

Joining tables changes nothing about the solutions of the whole. Which ones are joined only decides
how much structure shows: the aim is one table for each gate or crossing.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.extract.equations import Equations

#: Solutions as bit masks, in rising order: bit i is the value in column i.
Rows = tuple[int, ...]

#: A clue's solutions are listed only if it leaves at most so many variables.
MOST_UNKNOWNS = 16
_MAX_ROWS = 256
_MAX_COLUMNS = 256
# How many neighbours a table that is no function may take in, in the hope of becoming one.
_MAX_GROWTH = 24
# Clues that lie more cells apart are of two gadgets, though the same two wires may pass both.
_NEAR = 8


class Table(NamedTuple):
    """A variable for each column, the values that they can take together, and a clue nearby."""

    variables: tuple[int, ...]
    rows: Rows
    clue: int


def find_tables(
    equations: Equations, width: int, deadline: Deadline, pins: Collection[int] = ()
) -> list[Table]:
    """Tables that together say what `equations` say, for a board of `width` columns.

    `pins` has the variables that are known to be inputs.
    """
    pool = _Pool(width, pins)
    said = zip(equations.constraints, equations.clues, strict=True)
    for (terms, totals), clue in deadline.watching(said, 100):
        if len(terms) > MOST_UNKNOWNS:
            raise UndecidedError(f"a clue sees more than {MOST_UNKNOWNS} unrelated covered cells")
        variables, weights = zip(*terms, strict=True) if terms else ((), ())
        pool.add(Table(variables, _solutions(weights, totals), clue))
    for step in (pool.absorb, pool.complete, pool.uncross, *[pool.gather] * bool(pins)):
        for key in list(pool.tables):
            if key in pool.tables:
                deadline.check()
                step(key)
    return list(pool.tables.values())


@lru_cache(maxsize=1 << 12)
def _solutions(weights: tuple[int, ...], totals: frozenset[int]) -> Rows:
    sums = [0]
    for weight in weights:
        sums += [value + weight for value in sums]
    return tuple(row for row, value in enumerate(sums) if value in totals)


def _join(first: Table, second: Table) -> Table | None:
    """The table of both together, unless it would be large."""
    columns = {variable: i for i, variable in enumerate(first.variables)}
    places = tuple(columns.setdefault(variable, len(columns)) for variable in second.variables)
    if len(columns) > _MAX_COLUMNS:
        return None
    rows = _join_rows(first.rows, len(first.variables), second.rows, places)
    return None if rows is None else Table(tuple(columns), rows, first.clue)


@lru_cache(maxsize=1 << 14)
def _join_rows(first: Rows, width: int, second: Rows, places: tuple[int, ...]) -> Rows | None:
    shared = sum(1 << place for place in places if place < width)
    matches = defaultdict(list)
    for row in second:
        moved = sum(1 << place for i, place in enumerate(places) if row >> i & 1)
        matches[moved & shared].append(moved)
    if sum(len(matches[row & shared]) for row in first) > max(_MAX_ROWS, len(first), len(second)):
        return None
    return tuple(sorted(row | other for row in first for other in matches[row & shared]))


@lru_cache(maxsize=1 << 12)
def _is_function(rows: Rows) -> bool:
    """Whether some columns are seen to take every value, each in exactly one row."""
    if len(rows).bit_count() > 1:
        return False
    mask, size = 0, 1
    for column in range(max(rows, default=0).bit_length()):
        if len({row & (mask | 1 << column) for row in rows}) == 2 * size:
            ones = sum(row >> column & 1 for row in rows)
            if 2 * ones == len(rows):
                mask, size = mask | 1 << column, 2 * size
    return size >= len(rows)


def _has_copy(table: Table, own: set[int], shared: set[int]) -> bool:
    """Whether a variable beyond `own` always equals or negates one in it that is not `shared`."""
    columns = {
        variable: tuple((row ^ table.rows[0]) >> place & 1 for row in table.rows)
        for place, variable in enumerate(table.variables)
    }
    originals = {columns[v] for v in own} - {columns[v] for v in shared}
    return any(columns[variable] in originals for variable in columns.keys() - own)


class _Pool:
    """Tables by a key, and the tables that use each variable."""

    def __init__(self, width: int, pins: Collection[int]) -> None:
        self._pins = pins
        self.tables: dict[int, Table] = {}
        self._users: defaultdict[int, set[int]] = defaultdict(set)
        self._width = width

    def add(self, table: Table) -> None:
        self._store(len(self.tables), table)

    def _store(self, key: int, table: Table) -> None:
        self.tables[key] = table
        for variable in table.variables:
            self._users[variable].add(key)

    def _remove(self, key: int) -> None:
        for variable in self.tables.pop(key).variables:
            self._users[variable].remove(key)

    def _sharing_two(self, key: int) -> Iterator[tuple[int, set[int]]]:
        """The other tables that share two or more variables with this one, each with those."""
        own = set(self.tables[key].variables)
        # Whatever shares two variables is found without looking at the busiest one.
        users = sorted((self._users[variable] for variable in own), key=len)[:-1]
        for other in sorted(set().union(*users) - {key}):
            if len(shared := own.intersection(self.tables[other].variables)) > 1:
                yield other, shared

    def absorb(self, key: int) -> None:
        """Join a table with those nearby that share two variables with it;
        one wire joins nothing.
        """
        table, grown = self.tables[key], True
        while grown:
            grown = False
            partners = [
                (len(self.tables[other].variables) - len(shared), other)
                for other, shared in self._sharing_two(key)
                if self._distance(table, self.tables[other]) <= _NEAR
            ]
            for _, other in sorted(partners):
                if (joined := _join(table, self.tables[other])) is not None:
                    table, grown = joined, True
                    self._remove(other)
            if grown:
                self._store(key, table)

    def complete(self, key: int) -> None:
        """Join a table that is no function with its nearest neighbours, if that makes it one."""
        table, taken = self.tables[key], {key}
        while not _is_function(table.rows):
            other = self._nearest(table, taken) if len(taken) <= _MAX_GROWTH else None
            if other is None or (joined := _join(table, self.tables[other])) is None:
                return
            if len(joined.rows) < len(self.tables[key].rows):
                return  # These constrain each other, as no parts of one gate do.
            table = joined
            taken.add(other)
        if len(taken) > 1:
            for other in taken:
                self._remove(other)
            self._store(key, table)
            self.absorb(key)

    def uncross(self, key: int) -> None:
        """Join a table with any that shares two variables with it, and computes a third again.

        Three XORs cross two wires so. Apart, each wire would seem to wait for the other.
        """
        table = self.tables[key]
        own = set(table.variables)
        for other, shared in self._sharing_two(key):
            joined = _join(table, self.tables[other])
            if joined and len(joined.rows) == len(table.rows) and _has_copy(joined, own, shared):
                self._remove(other)
                self._store(key, joined)
                return self.uncross(key)
        return None

    def gather(self, key: int) -> None:
        """Join the parts of a gadget that is no function, by the variables that never leave it."""
        table = self.tables[key]
        for variable in table.variables:
            others = sorted(self._users[variable] - {key})
            parts = [table, *map(self.tables.__getitem__, others)]
            if (
                variable in self._pins
                or not others
                or any(
                    _is_function(part.rows) or self._distance(table, part) > _NEAR for part in parts
                )
            ):
                continue
            if (joined := _join(table, parts[1])) and len(joined.rows) >= len(table.rows):
                self._remove(others[0])
                self._store(key, joined)
                return self.gather(key)
        return None

    def _distance(self, first: Table, second: Table) -> float:
        return math.dist(divmod(first.clue, self._width), divmod(second.clue, self._width))

    def _nearest(self, table: Table, taken: set[int]) -> int | None:
        own = set(table.variables)

        def remoteness(key: int) -> tuple[bool, float, int]:
            other = self.tables[key]
            return len(own.intersection(other.variables)) < 2, self._distance(table, other), key

        near = set().union(*(self._users[variable] for variable in own)) - taken
        # A table of one row is a forced wire. It is a condition on a gate, and no part of one.
        return min((k for k in near if len(self.tables[k].rows) > 1), key=remoteness, default=None)
