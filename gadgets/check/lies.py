"""Where a gadget's picture says what its clues do not, so that a drawing can mark it."""

from typing import NamedTuple

import numpy as np

from minewire.core.board import COVERED
from minewire.core.rules.tiling import Cell
from minewire.gadgets.check.strays import OwnClues
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.lattice import inset, lattice_sums, rim_of


class Lie(NamedTuple):
    """What is wrong with a picture, and at which indices of the box's arrays."""

    reason: str
    cells: list[Cell]


def find_lie(gadget: Gadget) -> Lie | None:
    """A row of the table that does not fit the clues, or a layout that no row gives."""
    tiling, parts, rim = gadget.tiling, gadget.tiling.parts, rim_of(gadget.tiling)
    sums = [lattice_sums(tiling, state.astype(np.uint8)) for state in gadget.wired(1 + rim).states]
    cells = gadget.wired_cells(1)
    wrong = (np.array(sums)[:, *inset(tiling, rim)] != cells).any(axis=0) & (cells < COVERED)
    if wrong.any():
        misfits = [(r - 1, c - parts) for r, c in np.argwhere(wrong).tolist()]
        return Lie("the numbers ringed in red do not fit every row of the table", misfits)
    clues = OwnClues(gadget)
    for literals in clues.stated:
        clues.sat.add(-literal for literal in literals)
    if not clues.sat.solve(list(clues.flags.values())):
        return None
    mines = clues.sat.model()
    changes = (
        {abs(lit) for lit in row if (abs(lit) in mines) != (lit > 0)} for row in clues.stated
    )
    changed = min(changes, key=len)
    strays = [cell for cell, v in clues.variable.items() if v in changed]
    return Lie("the cells ringed in red can go against the table", strays)
