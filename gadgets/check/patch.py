"""A gadget as a patch: its box, with as much wire on each port as the box's own clues can see."""

from functools import cache

import numpy as np

from minewire.core.rules.cells import Mask
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.lattice import site_rule
from minewire.gadgets.patch.model import ClaimedTable, Patch, Signal
from minewire.gadgets.ports import heeded_cells
from minewire.gadgets.wires import WIRES


def gadget_patch(gadget: Gadget) -> Patch:
    """The patch, with cells named as indices of the box's arrays; those outside can be negative.

    It claims the gadget's table, the picture's layouts, and one mine in the pair of each port.
    """
    tiling, (height, width) = gadget.tiling, gadget.covered.shape
    margin, heeded, in_sight = _surroundings(tiling, gadget.height, gadget.width)
    top, left = -margin, -margin * tiling.parts

    def listed(mask: Mask) -> tuple[Cell, ...]:
        rows, columns = np.nonzero(mask & in_sight)
        return tuple(zip((rows + top).tolist(), (columns + left).tolist(), strict=True))

    is_covered, states = gadget.wired(margin)
    covered, flags = listed(is_covered), listed(states[0] & ~is_covered)
    outside = frozenset(
        (r, c) for r, c in covered + flags if not (0 <= r < height and 0 <= c < width)
    )
    pairs = tuple(
        (Signal(port.name, own, port.is_input), Signal(port.name, outer, not port.is_input))
        for port in gadget.ports
        for own, outer in [gadget.pair(port)]
    )
    ports = tuple(outer for _, outer in pairs)
    inputs = tuple(s for s, port in zip(ports, gadget.ports, strict=True) if port.is_input)
    return Patch(
        site_rule(tiling),
        gadget.wired_cells(margin),
        heeded,
        covered,
        flags,
        corner=(top, left),
        ports=ports,
        # The outputs of a gadget without inputs are a free choice, as a variable's is.
        inputs=inputs or ports,
        table=ClaimedTable(ports, gadget.relation),
        alike=pairs,
        stated=tuple(frozenset(listed(state & is_covered)) for state in states),
        exposed=outside,
        uncounted=outside - {port.cell for port in ports},
    )


@cache
def _surroundings(tiling: Tiling, height: int, width: int) -> tuple[int, Mask, Mask]:
    """A margin round a box, and within it the cells whose clues count and those in their sight."""
    margin = WIRES[tiling].margin + WIRES[tiling].margin % 2
    heeded = np.zeros((height + 2 * margin, (width + 2 * margin) * tiling.parts), np.bool_)
    for row, column in heeded_cells(tiling, height, width):
        heeded[row + margin, column + margin * tiling.parts] = True
    return margin, heeded, heeded | site_rule(tiling).sight.seen_from_any(heeded)
