"""Where a gadget's picture says what its clues do not, so that a drawing can mark it."""

from typing import NamedTuple

import numpy as np

from minewire.core.rules.shapes import Cell
from minewire.gadgets.check.patch import gadget_patch
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.patch.solver import PatchSolver


class Lie(NamedTuple):
    """What is wrong with a picture, and at which indices of the box's arrays."""

    reason: str
    cells: list[Cell]


def find_lie(gadget: Gadget) -> Lie | None:
    """A row of the table that does not fit the clues, or a layout that no row gives."""
    patch = gadget_patch(gadget)
    states = gadget.wired(margin=-patch.corner[0]).states
    wrong = np.any([patch.rule.misfits(patch.cells, state, patch.heeded) for state in states], 0)
    if wrong.any():
        misfits = [(r, c) for r, c in (np.argwhere(wrong) + patch.corner).tolist()]
        return Lie("the numbers ringed in red do not fit every row of the table", misfits)
    solver = PatchSolver(patch)
    if (mines := solver.find([solver.other_than(patch.stated)])) is None:
        return None
    changed = min((mines ^ stated for stated in patch.stated), key=len)
    return Lie("the cells ringed in red can go against the table", sorted(changed))
