"""Whether a player can uncover a gadget from outside, by the rules of a one-click board.

The player is given what a one-click layout guarantees and no more: zeros round the gadget, and one
period of wire on every port. Everything further away stays covered for good.
"""

from enum import Enum, auto

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.rules.cells import COVERED, is_clue
from minewire.core.rules.shapes import Cell
from minewire.gadgets.gadget import Gadget, Port, is_as_thin_as_wire
from minewire.gadgets.lattice import board_cell, inset, rim_of, to_board
from minewire.gadgets.wires import WIRES
from minewire.play.replay import NEVER, play


class Outset(Enum):
    """What the player has uncovered at the start."""

    #: Every clue outside the box.
    WIRES = auto()
    #: The zeros outside the box. The wires must be uncovered too.
    ZEROS = auto()
    #: The zeros outside the box, with no wire: all beyond the side of a port stays covered.
    BEHIND = auto()
    #: The zeros on one side of the wire, each side in turn. All the rest must be uncovered.
    ONE_SIDE = auto()


def outset_for(kind: str | None) -> Outset:
    """What a layout has uncovered by the time that the player comes to a gadget of this kind."""
    return Outset.ONE_SIDE if kind == "window" else Outset.WIRES


def showing_phase(gadget: Gadget) -> list[Port]:
    """The ports whose wires a player uncovers from the zeros alone.

    From its sides, a square wire is a row of 1s that does not tell which of its cells are clues.
    """
    missed = {(r, c // gadget.tiling.parts) for r, c in out_of_reach(gadget, Outset.ZEROS)}
    period = WIRES[gadget.tiling].period

    def wire(port: Port) -> set[Cell]:
        (row, column), (down, right) = port.site(gadget.height, gadget.width), port.side.step
        return {(row + k * down, column + k * right) for k in range(period + 1)}

    return [port for port in gadget.ports if missed.isdisjoint(wire(port))]


def may_abut(gadget: Gadget) -> bool:
    """Whether it is a wire's end that serves its neighbour as well as a period of wire would.

    Once its box is uncovered, the clues beside its only covered cell show that the neighbour's rim
    is safe and that the pair holds one mine, which is all that a wire's clues have to tell.
    """
    is_end = len(gadget.ports) == gadget.covered.sum() == 1
    return is_end and not out_of_reach(gadget, Outset.BEHIND)


def out_of_reach(gadget: Gadget, outset: Outset, deadline: Deadline | None = None) -> list[Cell]:
    """Clues and flags that the player never decides, as indices of the box's arrays.

    A window as thin as wire may touch its neighbours, so it is given no wire at all.
    """
    passable = outset is Outset.ONE_SIDE
    tiling, wire = gadget.tiling, WIRES[gadget.tiling]
    wireless = outset is Outset.BEHIND or (passable and is_as_thin_as_wire(gadget))
    margin = wire.period + rim_of(tiling)
    left = margin * tiling.parts
    sites = gadget.wired_cells(margin)
    hidden = np.ones(sites.shape, np.bool_)
    hidden[inset(tiling, rim_of(tiling))] = False
    beyond = np.s_[:margin], np.s_[:, -left:], np.s_[-margin:], np.s_[:, :left]
    for port in gadget.ports if wireless else ():
        hidden[beyond[port.side]] = True
    sites[hidden] = COVERED
    cells = np.where(to_board(tiling, ~hidden), to_board(tiling, sites), np.uint8(COVERED))
    wanted = np.argwhere(sites != COVERED).tolist()
    outside = is_clue(sites) if outset is Outset.WIRES else sites == 0
    outside[margin:-margin, left:-left] = False
    starts = [board_cell(tiling, (r, c)) for r, c in np.argwhere(outside).tolist()]
    while True:
        rounds = play(tiling, cells, starts[:1] if passable else starts, deadline)
        missed = [(r, c) for r, c in wanted if rounds[board_cell(tiling, (r, c))] == NEVER]
        starts = [start for start in starts if rounds[start]]
        if missed or not starts:
            return [(r - margin, c - left) for r, c in missed]
