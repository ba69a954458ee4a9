"""A gadget's own clues as a SAT problem."""

from collections import defaultdict

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.rules.tiling import Cell
from minewire.core.sat.cardinality import exactly
from minewire.core.sat.solver import Sat
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.lattice import around
from minewire.gadgets.ports import heeded_cells, in_sight
from minewire.gadgets.wires import WIRES


class OwnClues:
    """The clues that a gadget is proved by, with the flags erased and all beyond them free.

    Cells are indices of the box's arrays, so those just outside can be negative.
    """

    def __init__(self, gadget: Gadget, deadline: Deadline | None = None) -> None:
        self.gadget, self.sat = gadget, Sat(deadline)
        tiling, size = gadget.tiling, (gadget.height, gadget.width)
        margin = WIRES[tiling].margin
        covered, states = gadget.wired(margin)
        places = {
            (r - margin, c - margin * tiling.parts): (r, c)
            for r, c in np.argwhere(covered | states[0]).tolist()
        }
        self.variable: dict[Cell, int] = {
            cell: self.sat.variable() for cell in places if in_sight(tiling, *size, cell)
        }
        self.flags = {cell: v for cell, v in self.variable.items() if not covered[places[cell]]}
        #: For each row of the relation, the literals of the layout that the gadget states for it.
        self.stated: list[list[int]] = [
            [v if state[places[cell]] else -v for cell, v in self.variable.items()]
            for state in states
        ]
        for v in self.variable.values():
            self.sat.add([v, -v])
        seen: dict[Cell, list[int]] = defaultdict(list)
        for cell, v in self.variable.items():
            for other in around(tiling, cell):
                seen[other].append(v)
        first = set(self.stated[0])
        for clue in sorted(seen.keys() & heeded_cells(tiling, *size) - places.keys()):
            for clause in exactly(seen[clue], len(first.intersection(seen[clue]))):
                self.sat.add(clause)
        self.outer = [self.variable[gadget.pair(port)[1]] for port in gadget.ports]

    def signals(self, mines: set[int]) -> tuple[int, ...]:
        """The values of the ports in a solution, read from their outer cells."""
        return tuple(
            int((v in mines) == port.is_input)
            for v, port in zip(self.outer, self.gadget.ports, strict=True)
        )
