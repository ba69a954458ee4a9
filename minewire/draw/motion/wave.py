"""When the values of the inputs reach each covered cell, along the wires and through the gates.

It is read from the cells, and is the same for all values: a gate waits for all its inputs.
"""

import heapq
import math
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from minewire.core.deadline import Deadline
from minewire.core.rules.shapes import PARITIES, Cell
from minewire.draw.figures.signals import two_steps
from minewire.extract.structure import Structure
from minewire.extract.tables import Rows, Table, find_tables

#: Clues that are further apart, in widths of a square cell, have a wire between them.
_APART = 6


def arrivals(structure: Structure) -> NDArray[np.float64]:
    """For each covered cell the time at which it is reached; infinity for the other cells.

    Values travel the width of a square cell in one unit of time.

    >>> from minewire.core.board import Board
    >>> from minewire.extract.structure import find_structure
    >>> arrivals(find_structure(Board.from_rows(["?1?1?"], inputs={"a": (0, 4)}))).tolist()
    [[4.0, inf, 2.0, inf, 0.0]]
    """
    wave = _Wave(structure)
    for pin in structure.board.inputs.values():
        if pin in wave.variables:
            wave.spread(pin, 0.0)
    nodes = dict(zip(wave.variables.values(), (structure.literals >> 1).tolist(), strict=True))
    for variable in sorted(nodes, key=nodes.__getitem__):
        if nodes[variable]:  # Constants start with the inputs.
            wave.run()
        wave.force(variable)
    times = np.full(structure.board.shape, np.inf)
    times.flat[structure.cells] = [wave.times[cell] for cell in wave.variables]
    return times


def _gates(structure: Structure) -> Iterator[Table]:
    """The structure's tables, but split where one holds gates that lie apart.

    Two gates that two wires join make one table, and the later would not wait for those wires.
    """
    equations, width = structure.equations, structure.board.shape[1]
    places = [structure.board.tiling.centre(*divmod(c, width)) for c in equations.clues]
    by_least = defaultdict(list)
    for index, constraint in enumerate(equations.constraints):
        if len(variables := set(constraint.unknowns)) > 1:
            by_least[min(variables)].append((index, variables))
    for table in structure.tables:
        own = set(table.variables)
        groups: list[list[int]] = []
        for index in sorted(i for v in own for i, used in by_least[v] if used <= own):
            here = places[index]
            near = [g for g in groups if any(math.dist(here, places[i]) <= _APART for i in g)]
            groups = [g for g in groups if g not in near]
            groups.append([*(i for group in near for i in group), index])
        if len(groups) < 2:
            yield table
            continue
        for group in groups:
            constraints = [equations.constraints[index] for index in group]
            clues = [equations.clues[index] for index in group]
            part = replace(equations, constraints=constraints, clues=clues)
            yield from find_tables(part, width, Deadline())


@lru_cache(maxsize=1 << 12)
def _driven(rows: Rows, width: int, sources: int) -> tuple[int, ...]:
    """The columns that the columns in the mask `sources` drive, as a gate's inputs do."""
    first: dict[int, int] = {}
    varying = sources
    for row in rows:
        varying |= row ^ first.setdefault(row & sources, row)
    if len(first) < 1 << sources.bit_count():
        return ()
    return tuple(column for column in range(width) if not varying >> column & 1)


class _Wave:
    """A variable of the equations is a wire, and a table a gate."""

    def __init__(self, structure: Structure) -> None:
        self._tiling, self._width = structure.board.tiling, structure.board.shape[1]
        cells = [divmod(place, self._width) for place in structure.cells.tolist()]
        self.variables = dict(zip(cells, (structure.equations.literals >> 1).tolist(), strict=True))
        self.times: dict[Cell, float] = {}
        self._wires: defaultdict[int, list[Cell]] = defaultdict(list)
        for cell, variable in self.variables.items():
            self._wires[variable].append(cell)
        self._tables = list(_gates(structure))
        self._gates = defaultdict(list)
        for key, table in enumerate(self._tables):
            for column, variable in enumerate(table.variables):
                self._gates[variable].append((key, column))
        #: For each gate, the columns that have come in from outside, and the cells at which.
        self._sources = [0] * len(self._tables)
        self._entries: list[list[Cell]] = [[] for _ in self._tables]
        self._waiting: deque[int] = deque()
        centre = self._tiling.centre
        self._steps = {
            (r, c): [
                (i, j, math.dist(centre(r, c), centre(r + i, c + j)))
                for i, j in two_steps(self._tiling, (r, c))
            ]
            for r, c in PARITIES
        }

    def _nearest(self, variable: int, gate: int) -> Cell:
        clue = divmod(self._tables[gate].clue, self._width)
        return min(self._wires[variable], key=lambda cell: math.dist(cell, clue))

    def spread(self, start: Cell, time: float, origin: int | None = None) -> None:
        """Run along the wire from `start`, and tell the gates at its ends."""
        if start in self.times:
            return
        variable, heap = self.variables[start], [(time, start)]
        while heap:
            now, (row, column) = heapq.heappop(heap)
            if (row, column) not in self.times:
                time = self.times[row, column] = now
                for i, j, length in self._steps[row & 1, column & 1]:
                    if self.variables.get(other := (row + i, column + j)) == variable:
                        heapq.heappush(heap, (now + length, other))
        for cell in self._wires[variable]:
            self.times.setdefault(cell, time)
        for gate, column in self._gates[variable]:
            if gate != origin:
                self._sources[gate] |= 1 << column
                self._entries[gate].append(self._nearest(variable, gate))
                self._waiting.append(gate)

    def run(self) -> None:
        """Pass through every gate whose inputs have come."""
        while self._waiting:
            variables, rows, _ = self._tables[gate := self._waiting.popleft()]
            for column in _driven(rows, len(variables), self._sources[gate]):
                self._leave(gate, variables[column])

    def force(self, variable: int) -> None:
        """Start a wire if nothing has driven it: from a gate that something has reached, if any."""
        if gates := [gate for gate, _ in self._gates[variable] if self._sources[gate]]:
            self._leave(gates[0], variable)
        else:
            self.spread(self._wires[variable][0], 0.0)

    def _leave(self, gate: int, variable: int) -> None:
        if self._wires[variable][0] not in self.times:
            start, centre = self._nearest(variable, gate), self._tiling.centre
            ways = (
                self.times[c] + math.dist(centre(*c), centre(*start)) for c in self._entries[gate]
            )
            self.spread(start, max(ways), gate)
