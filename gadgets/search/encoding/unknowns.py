"""The unknowns of a search: where the ports are, and what each cell holds.

Each cell has one bit for each row of the relation: all ones is a flag, all zeros a clue, anything
else a covered cell. Flagging a cell that is a mine in all rows only removes unwanted layouts, and
so does uncovering one that is always safe, so no gadget is lost by that. Two choices of promises
need more:

- Without `silent`, a cell that is always safe may show different numbers, and has to stay covered.
- With `self-evident` but without `parsimonious`, a cell of all ones stays covered unless the clues
  force its mine. That is settled once the candidate is known.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from operator import xor

import numpy as np

from minewire.core.rules.shapes import Cell
from minewire.gadgets.gadget import Gadget, Port
from minewire.gadgets.ports import in_sight, inner_cells
from minewire.gadgets.search.encoding.formula import FALSE, Formula, holds
from minewire.gadgets.search.encoding.places import place_ports
from minewire.gadgets.search.goal import Goal
from minewire.gadgets.wires import WIRES

#: In place of a port's number: a flag of some port's wire, and a covered cell besides its pair.
LINING, STRAND = -1, -2


class Unknowns:
    """A goal's box as literals of a formula."""

    def __init__(self, goal: Goal, formula: Formula) -> None:
        self.goal, self.formula = goal, formula
        self.rows = range(len(goal.relation))
        parts = goal.tiling.parts
        self.box = list(product(range(goal.height), range(goal.width * parts)))
        self.inner = list(product(*inner_cells(goal.tiling, goal.height, goal.width)))
        #: The bits of every cell that can be something other than a clue.
        self.bits: dict[Cell, list[int]] = {}
        #: Which ports can have a cell of their pair here, each with the literal that puts it there.
        #: If other places put other cells of a wire here, those come as `LINING` or `STRAND`.
        self.paired: dict[Cell, list[tuple[int, int]]] = defaultdict(list)
        #: The cells that can hold a flag of a port's wire, and nothing else.
        self.lining: set[Cell] = set()
        self.places = place_ports(goal, formula)
        #: For each port, the literal that negates it.
        self.negated = [formula.sat.variable() if goal.negatable else FALSE for _ in goal.ports]
        #: For the cells that have bits, the literal that makes one a flag or a covered cell.
        self.used = self._wire_ports()
        for cell in self.inner:
            self._add_inner(cell)
        #: The cells whose bits can differ between rows.
        self.varying = {cell for cell, bits in self.bits.items() if len(set(bits)) > 1}

    def _add_inner(self, cell: Cell) -> None:
        goal, fresh = self.goal, self.formula.sat.variable
        if not goal.may_cover(cell):
            self.used[cell] = fresh()
            self.bits[cell] = [self.used[cell]] * len(self.rows)
        else:
            self.bits[cell] = [fresh() for _ in self.rows]
            hidden = [] if goal.needs_silence else [fresh()]
            self.used[cell] = self.formula.any_of([*self.bits[cell], *hidden])

    def _stub(self, port: Port) -> Iterator[tuple[Cell, bool | None, bool]]:
        """The wire in the rim and in sight beyond: each cell, its phase, and if it is paired."""
        tiling, size, step = self.goal.tiling, (self.goal.height, self.goal.width), port.side.step
        wire, (row, column) = WIRES[tiling], port.site(*size)
        pair = [
            (row + n * step[0], (column + n * step[1]) * tiling.parts + wire.part)
            for n in wire.pair(step)
        ]
        for distance in range(1 - wire.depth(step), wire.depth(port.side.opposite.step) + 1):
            for cell, phase in wire.section((row, column), step, distance, tiling.parts):
                if in_sight(tiling, *size, cell):
                    yield cell, phase, cell in pair

    def _wire_ports(self) -> dict[Cell, int]:
        """Give the rim and the cells outside it the standard wire, wherever the ports go."""
        any_of, own_rows = self.formula.any_of, self.goal.own_rows()
        mines: dict[Cell, list[list[int]]] = defaultdict(lambda: [[] for _ in self.rows])
        roles: dict[Cell, list[tuple[int, int]]] = defaultdict(list)
        for index, places in enumerate(self.places):
            for port, there in places.items():
                # The port is here, and is negated; or it is here, and is not.
                ways = [-any_of([-there, sign * self.negated[index]]) for sign in (-1, 1)]
                for cell, phase, is_paired in self._stub(port):
                    role = index if is_paired else LINING if phase is None else STRAND
                    roles[cell].append((role, there))
                    for row, own in zip(mines[cell], own_rows, strict=True):
                        row.append(there if phase is None else ways[own[index] ^ phase])
        for cell, options in roles.items():
            self.bits[cell] = list(map(any_of, mines[cell]))
            if all(role == LINING for role, _ in options):
                self.lining.add(cell)
            else:
                self.paired[cell] = options
        return {cell: any_of(there for _, there in options) for cell, options in roles.items()}

    def candidate(self, true: set[int]) -> Gadget:
        """The gadget that a solution describes, with a flag on every cell of all ones."""
        goal = self.goal
        shape = goal.height, goal.width * goal.tiling.parts
        states, used = np.zeros((len(self.rows), *shape), np.bool_), np.zeros(shape, np.bool_)
        for cell in self.box:
            if cell in self.bits:
                states[:, *cell] = [holds(bit, true) for bit in self.bits[cell]]
                used[cell] = holds(self.used[cell], true)
        ports = tuple(
            next(port for port, there in places.items() if there in true) for places in self.places
        )
        covered = used & ~states.all(axis=0)
        negated = [int(holds(literal, true)) for literal in self.negated]
        gadget = Gadget(
            goal.kind,
            goal.kind,
            goal.tiling,
            ports,
            tuple(tuple(map(xor, row, negated)) for row in goal.relation),
            covered,
            states,
            one_click=goal.outset is not None,
        )
        for port in ports:
            for cell, phase, _ in self._stub(port):
                if phase is not None and 0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]:
                    covered[cell] = True
        return gadget
