"""Rotations and mirror images of a gadget, computed from the tiling."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from minewire.core.errors import InputError
from minewire.core.rules.cells import Mask
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.gadget import Gadget, Port, Side
from minewire.gadgets.lattice import around
from minewire.gadgets.wires import WIRES


class Orientation(NamedTuple):
    """A map of sites: first swap rows and columns, then reverse the rows, then the columns."""

    swap: bool
    flip_rows: bool
    flip_columns: bool
    #: The rows at the top of a box, and the columns on its left, that stay; see `Run.slack`.
    slack: Cell = (0, 0)

    def site(self, site: Cell, height: int = 1, width: int = 1) -> Cell:
        """Where a site of a box of that size goes; by default, where a step goes."""
        row, column = site
        if self.swap:
            row, column, height, width = column, row, width, height
        top, left = self.slack if height > 1 else (0, 0)
        return (
            top + height - 1 - row if self.flip_rows else row,
            left + width - 1 - column if self.flip_columns else column,
        )

    def cell(self, cell: Cell, parts: int, height: int = 1, width: int = 1) -> Cell:
        """Like `site`, for an index of an array over sites."""
        row, column = self.site((cell[0], cell[1] // parts), height, width)
        return row, column * parts + cell[1] % parts

    def side(self, side: Side) -> Side:
        """Where a side of a box goes."""
        return _SIDES[self.site(side.step)]

    def array(self, array: Mask, parts: int) -> Mask:
        """An array over sites, or a stack of them, turned this way."""
        sites = array.reshape(*array.shape[:-1], -1, parts)
        if self.swap:
            sites = sites.swapaxes(-3, -2)
        sites = sites[..., :: -1 if self.flip_rows else 1, :: -1 if self.flip_columns else 1, :]
        if any(self.slack):
            shifts = self.slack[0] * self.flip_rows, self.slack[1] * self.flip_columns
            sites = np.roll(sites, shifts, (-3, -2))
        return np.ascontiguousarray(sites).reshape(*sites.shape[:-2], -1)


_SIDES = {side.step: side for side in Side}
_ORIENTATIONS = {
    "as-drawn": Orientation(False, False, False),
    "half-turn": Orientation(False, True, True),
    "transposed": Orientation(True, False, False),
    "antitransposed": Orientation(True, True, True),
    "mirrored": Orientation(False, False, True),
    "upside-down": Orientation(False, True, False),
    "turned-left": Orientation(True, True, False),
    "turned-right": Orientation(True, False, True),
}


@cache
def symmetries(tiling: Tiling) -> dict[str, Orientation]:
    """The orientations that keep every cell's neighbours and the standard wire, by name.

    >>> from minewire.core.rules.tiling import TILINGS
    >>> [len(symmetries(tiling)) for tiling in TILINGS.values()]
    [8, 4, 2]
    """
    parts, wire = tiling.parts, WIRES[tiling]
    slack, is_even = (wire.down.slack, wire.across.slack), wire.down[1:] == wire.across[1:]
    turns = {name: turn._replace(slack=slack) for name, turn in _ORIENTATIONS.items()}
    return {
        name: turn
        for name, turn in turns.items()
        if all(
            {turn.cell(cell, parts) for cell in around(tiling, (0, part))}
            == set(around(tiling, (0, part)))
            for part in range(parts)
        )
        and (is_even or not turn.swap)
        and all(_keeps_wire(tiling, turn, axis) for axis in (0, 1))
    }


def _keeps_wire(tiling: Tiling, turn: Orientation, axis: int) -> bool:
    turned, plain = orient(plain_wire(tiling, axis), turn), plain_wire(tiling, axis ^ turn.swap)
    return any(np.array_equal(turned.states, s) for s in (plain.states, plain.states[::-1]))


@cache
def plain_wire(tiling: Tiling, axis: int) -> Gadget:
    """One period of the standard wire: for axis 0 running down, and for 1 across."""
    wire, side = WIRES[tiling], Side.W if axis else Side.N
    middle, after = wire.flanks(side.step)
    height, width = (wire.period, middle + after + 1)[:: -1 if axis else 1]
    ports = Port("x", True, side, middle), Port("y", False, side.opposite, middle)
    states = np.zeros((2, height, width * tiling.parts), np.bool_)
    site = ports[0].site(height, width)
    for distance in range(wire.period):
        for cell, phase in wire.section(site, side.step, -distance, tiling.parts):
            states[:, *cell] = True if phase is None else (not phase, phase)
    return Gadget("wire", "wire", tiling, ports, ((0, 0), (1, 1)), states[0] ^ states[1], states)


def named_orientation(tiling: Tiling, name: str) -> Orientation:
    """The orientation of that name, which the tiling must have."""
    turns = symmetries(tiling)
    if name not in turns:
        raise InputError(f"the orientations on {tiling.name} are {', '.join(turns)}, not {name}")
    return turns[name]


def orient(gadget: Gadget, turn: Orientation) -> Gadget:
    """The gadget turned or mirrored."""

    def moved(port: Port) -> Port:
        size = gadget.height, gadget.width
        (row, column), side = turn.site(port.site(*size), *size), turn.side(port.side)
        return port._replace(side=side, offset=column if side.step[0] else row)

    parts = gadget.tiling.parts
    return replace(
        gadget,
        ports=tuple(map(moved, gadget.ports)),
        covered=turn.array(gadget.covered, parts),
        states=turn.array(gadget.states, parts),
    )


def orientations(gadget: Gadget) -> list[Gadget]:
    """The gadget's different orientations, the drawn one first."""
    distinct: dict[object, Gadget] = {}
    for turn in symmetries(gadget.tiling).values():
        turned = orient(gadget, turn)
        key = turned.ports, turned.covered.shape, turned.covered.tobytes(), turned.states.tobytes()
        distinct.setdefault(key, turned)
    return list(distinct.values())
