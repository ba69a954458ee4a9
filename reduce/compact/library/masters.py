"""What the compactor needs to know of a gadget: the sites that it takes, and its ports.

`kernels/masters.py` explains masters, placeholders, connectors and the roles of sites.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from minewire.core.rules.cells import Cells
from minewire.gadgets.gadget import Gadget, Port, Side, is_as_thin_as_wire
from minewire.gadgets.lattice import lattice_sums, rim_of
from minewire.gadgets.wires import WIRES
from minewire.reduce.compact.kernels.masters import (
    EXCLUSIVE,
    HIDES_PHASE,
    NEEDS_WIRE,
    PLACEHOLDER,
    SHAREABLE,
    SPINAL,
    parity,
)
from minewire.reduce.sides import column_step, is_sideways, row_step
from minewire.reduce.stamp import needed

#: The combinations of values that some ports may take.
Relation = frozenset[tuple[int, ...]]

#: A window costs this much extra. Otherwise it might be laid where plain wire would do, and seams
#: can remove only plain wire.
_WINDOW_COST = 6


class PortSpec(NamedTuple):
    """A `MasterPort` as plain data."""

    row: int
    column: int
    side: int
    connector: int


class MasterSpec(NamedTuple):
    """A `Master` as plain data, with its gadget. A placeholder has none."""

    gadget: Gadget | None
    #: Its ports clockwise, and the values that their own cells may take.
    ports: tuple[PortSpec, ...]
    relation: Relation
    #: The roles of each site, row by row.
    sites: bytes
    width: int
    cost: int
    is_plain: bool

    @property
    def is_window(self) -> bool:
        """Whether it is a piece of wire through which a one-click player can reason."""
        return self.gadget is not None and self.gadget.kind == "window"

    @property
    def signal_parity(self) -> int:
        """The `parity` of the site of its first port's own cell, or -1 for a placeholder."""
        return -1 if self.gadget is None else signal_parities(self.gadget)[0]


def signal_parities(gadget: Gadget) -> list[int]:
    """The `parity` of the site of each cell in its ports' pairs, from the first port's own on."""
    cells = (cell for port in gadget.ports for cell in gadget.pair(port))
    return [parity(row, column // gadget.tiling.parts) for row, column in cells]


def clockwise(gadget: Gadget) -> list[Port]:
    """A gadget's ports, clockwise from the left end of its top side."""
    return sorted(gadget.ports, key=lambda p: (p.side, p.offset if p.side < Side.S else -p.offset))


def masters_of(gadgets: Sequence[Gadget], one_click: bool) -> Iterator[MasterSpec]:
    """The masters of these gadgets. On a one-click board a gadget may have several."""
    connectors: dict[str, list[dict[str, int]]] = {}
    for gadget, roles in zip(gadgets, _site_roles(gadgets), strict=True):
        ports, height, width = clockwise(gadget), gadget.height, gadget.width
        order = [gadget.ports.index(port) for port in ports]
        relation = frozenset(tuple([row[index] for index in order]) for row in gadget.own_rows)
        places = [PortSpec(*port.site(height, width), int(port.side), 0) for port in ports]
        if one_click:
            roles = _with_gap(roles[: height + 1, : width + 1], places, WIRES[gadget.tiling].reach)
        elif gadget.kind == "wire":
            roles = roles[:height, :width] * needed(gadget).reshape(height, width, -1).any(axis=2)
        else:
            roles = roles[:height, :width]
        sites, stride = bytearray(roles.tobytes()), roles.shape[1]
        # A shareable site is expected to be shared with one neighbour.
        cost = sites.count(EXCLUSIVE) + sites.count(SHAREABLE) // 2
        cost += _WINDOW_COST * (gadget.kind == "window")
        for row, column in _spine(places, height, width):
            sites[row * stride + column] |= SPINAL
        if gadget.name not in connectors:
            connectors[gadget.name] = _one_click_connectors(gadget) if one_click else [{}]
        for by_name in connectors[gadget.name]:
            specs = tuple(
                place._replace(connector=by_name.get(port.name, 0))
                for place, port in zip(places, ports, strict=True)
            )
            is_plain = gadget.kind == "wire"
            yield MasterSpec(gadget, specs, relation, bytes(sites), stride, cost, is_plain)


def _site_roles(gadgets: Sequence[Gadget]) -> Cells:
    """For each gadget, which of its sites are exclusive and which shareable.

    A clue that sees nothing but flags is shareable: between two gadgets, it still shows as many
    mines as it has hidden neighbours. All gadgets are done at once, each in a box of the largest
    size, with stubs of wire at its ports.
    """
    tiling, wire = gadgets[0].tiling, WIRES[gadgets[0].tiling]
    parts, rim = tiling.parts, rim_of(tiling)
    height = 2 * rim + max(gadget.height for gadget in gadgets)
    width = 2 * rim + max(gadget.width for gadget in gadgets)
    covered, mined, boxes = np.zeros((3, len(gadgets), height, width * parts), np.uint8)
    for number, gadget in enumerate(gadgets):
        rows, columns = gadget.covered.shape
        box = np.s_[number, rim : rim + rows, rim * parts : rim * parts + columns]
        covered[box], mined[box], boxes[box] = gadget.covered, gadget.states[0], 1
        for port, out in product(gadget.ports, range(1, rim + 1)):
            row, column = port.site(rows, columns // parts)
            for cell, phase in wire.section((row + rim, column + rim), port.side.step, out, parts):
                (mined if phase is None else covered)[number, *cell] = 1

    def sites(cells: Cells, seen: Cells) -> Cells:
        """The sites of each box that have one of `cells`, or a neighbour of one of `seen`."""
        sums = lattice_sums(tiling, seen.reshape(-1, width * parts)).reshape(seen.shape)
        marked: Cells = ((cells + sums) * boxes).reshape(-1, height, width, parts).max(axis=3)
        return marked[:, rim:, rim:]

    exclusive, near_mines = sites(covered | mined, covered), sites(mined, mined)
    return np.where(exclusive, np.uint8(EXCLUSIVE), (near_mines > 0) * np.uint8(SHAREABLE))


def _spine(ports: Sequence[PortSpec], height: int, width: int) -> Iterator[tuple[int, int]]:
    """A line of sites that joins the ports: from each straight in, and then sideways to a hub."""
    if len(ports) == 1:
        yield ports[0].row, ports[0].column
        return
    hub_row = next((port.row for port in ports if is_sideways(port.side)), height // 2)
    hub_column = next((port.column for port in ports if not is_sideways(port.side)), width // 2)
    for row, column, side, _ in ports:
        for between in range(min(row, hub_row), max(row, hub_row) + 1):
            yield between, hub_column if is_sideways(side) else column
        for between in range(min(column, hub_column), max(column, hub_column) + 1):
            yield row if is_sideways(side) else hub_row, between


def _with_gap(roles: Cells, ports: Sequence[PortSpec], reach: int) -> Cells:
    """The roles on a one-click board, where zeros must run round every gadget.

    The whole footprint is exclusive, and so is a line of zeros below it and to its right, except
    where a wire leaves. The neighbours above and to the left bring the other zeros. `reach` is how
    far a wire's footprint extends from its middle line.

    A wire's end may touch its neighbour, and is a site wider than wire on either side. So the two
    share the zero beside the contact, which the end leaves to a neighbour below or to its right.
    """
    used = roles > 0
    used[1:] |= used[:-1].copy()
    used[:, 1:] |= used[:, :-1].copy()
    sites, is_end = used * np.uint8(EXCLUSIVE), len(ports) == 1
    for row, column, side, _ in ports:
        lines, line, place = (sites.T, column, row) if is_sideways(side) else (sites, row, column)
        if side in (Side.S, Side.E):
            line += 1
            lines[line, max(place - reach - 1, 0) : place + reach + 2 + is_end] = 0
        elif not is_end:
            continue
        corner = lines[line, place + reach + 2 : place + reach + 3]
        corner[corner > 0] = SHAREABLE
    return sites


def _one_click_connectors(gadget: Gadget) -> list[dict[str, int]]:
    """The ways in which a gadget can serve on a one-click board, each as its ports' connectors.

    A player needs a period of wire between two gadgets, and must learn its phase from a port at
    either end or from a window. Plain wire passes that need on, in either direction.
    """
    from minewire.gadgets.check.reach import may_abut, showing_phase

    if gadget.kind == "wire":
        return [{port.name: HIDES_PHASE} for port in gadget.ports]
    if may_abut(gadget) or (gadget.kind == "window" and is_as_thin_as_wire(gadget)):
        return [{}]
    showing = showing_phase(gadget)
    return [{port.name: NEEDS_WIRE | HIDES_PHASE * (port not in showing) for port in gadget.ports}]


def straight_placeholder(wire: MasterSpec, length: int, cost_per_site: int) -> MasterSpec:
    """A placeholder of any length that is as broad as a period of plain wire."""
    first, last = wire.ports
    sites = np.frombuffer(wire.sites, np.uint8).reshape(-1, wire.width)
    if first.side == Side.N:
        sites, last = sites[:1].repeat(length, axis=0), last._replace(row=length - 1)
    else:
        sites, first = sites[:, :1].repeat(length, axis=1), first._replace(column=length - 1)
    ends = first._replace(connector=PLACEHOLDER), last._replace(connector=PLACEHOLDER)
    cost = cost_per_site * length
    return MasterSpec(None, ends, frozenset(), sites.tobytes(), sites.shape[1], cost, True)


def node_placeholder(shape: int, cost: int, size: int = 1) -> MasterSpec:
    """A placeholder for a bend or a node: a square, with a port in the middle of these sides."""
    half = size // 2
    ports = tuple(
        PortSpec(half + half * row_step(side), half + half * column_step(side), side, PLACEHOLDER)
        for side in range(4)
        if shape >> side & 1
    )
    sites = bytes([EXCLUSIVE | SPINAL] * size**2)
    return MasterSpec(None, ports, frozenset(), sites, size, cost, False)
