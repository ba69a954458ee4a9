"""A gadget made of other gadgets, with plain wire wherever two ports face each other."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from minewire.core.errors import InputError
from minewire.core.rules.cells import Mask
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.gadget import MAX_ROWS, Gadget, Port, Side
from minewire.gadgets.kinds import Relation
from minewire.gadgets.ports import check_ports
from minewire.gadgets.wires import WIRES


class Part(NamedTuple):
    """A gadget with the site of its top left corner, and the line that put it there."""

    gadget: Gadget
    row: int
    column: int
    line: int | None = None
    #: What the signal at a wire's end is called.
    name: str = ""

    @property
    def box(self) -> tuple[slice, slice]:
        """Its cells in the arrays of the whole."""
        (height, width), left = self.gadget.covered.shape, self.column * self.gadget.tiling.parts
        return slice(self.row, self.row + height), slice(left, left + width)


class Link(NamedTuple):
    """A straight wire from a part's port, `length` sites long."""

    site: Cell
    side: Side
    length: int
    line: int | None


#: For each part's ports, then the whole's: its wire, and 1 at the wire's far end.
Ends = list[list[tuple[int, int]]]
#: A row of each part, and each wire's near own cell.
_State = tuple[list[int], dict[int, int]]


def compose(
    tiling: Tiling,
    size: tuple[int, int],
    ports: tuple[Port, ...],
    relation: Relation,
    parts: Sequence[Part],
) -> Gadget:
    """The flat gadget, with every state that the parts have for a row of `relation`.

    It is believed no more than a picture: the checker proves it afresh.
    """
    whole = blank_box(tiling, size, ports, relation)
    place_parts(whole, parts)
    links, ends = link_parts(whole, parts)
    rows, found = [], []
    for row, own in zip(relation, whole.own_rows, strict=True):
        # A port of the whole acts as a gadget outside the box, whose own cell is the outer one.
        values = {link: bit ^ 1 ^ far for (link, far), bit in zip(ends[-1], own, strict=True)}
        if not (options := _states(parts, ends, values)):
            shown = " ".join(f"{p.name}={v}" for p, v in zip(ports, row, strict=True))
            raise InputError(f"the parts have no layout for the row {shown}")
        rows += [row] * len(options)
        found += options
        if len(rows) > MAX_ROWS:
            raise InputError(f"the parts have more than {MAX_ROWS} states")
    whole = blank_box(tiling, size, ports, tuple(rows))
    for state, (chosen, values) in zip(whole.states, found, strict=True):
        for part, index in zip(parts, chosen, strict=True):
            whole.covered[part.box] |= part.gadget.covered
            state[part.box] |= part.gadget.states[index]
        for link, value in values.items():
            _draw(whole, links[link], value, state)
    return replace(whole, variables=_variables(whole, parts, [chosen for chosen, _ in found]))


def blank_box(
    tiling: Tiling, size: tuple[int, int], ports: tuple[Port, ...], relation: Relation
) -> Gadget:
    """A box with nothing in it yet."""
    check_ports(tiling, *size, ports)
    shape = size[0], size[1] * tiling.parts
    covered, states = np.zeros(shape, np.bool_), np.zeros((len(relation), *shape), np.bool_)
    return Gadget("", "", tiling, ports, relation, covered, states)


def place_parts(whole: Gadget, parts: Sequence[Part]) -> None:
    """Refuse parts that leave the box or overlap."""
    taken = np.zeros_like(whole.covered)
    for part in parts:
        if taken[part.box].shape != part.gadget.covered.shape:
            raise InputError(f"{part.gadget.name} sticks out of the box", line=part.line)
        if (taken[part.box] & part.gadget.footprint).any():
            raise InputError(f"{part.gadget.name} overlaps an earlier part", line=part.line)
        taken[part.box] |= part.gadget.footprint


def _variables(
    whole: Gadget, parts: Sequence[Part], chosen: Sequence[Sequence[int]]
) -> tuple[tuple[str, tuple[int, ...]], ...]:
    """The ends that are named, and those whose signal no port or earlier end has."""
    columns = dict(
        zip((p.name for p in whole.ports), zip(*whole.relation, strict=True), strict=True)
    )
    taken = {*columns, *(part.name for part in parts)}
    spare = (name for n in count() for c in "xyzuvw" if (name := c + str(n or "")) not in taken)
    for index, part in enumerate(parts):
        if part.name in columns:
            raise InputError(f"two signals are named {part.name}", line=part.line)
        bits = tuple(part.gadget.relation[rows[index]][0] for rows in chosen)
        is_new = {bits, tuple(1 - bit for bit in bits)}.isdisjoint(columns.values())
        if part.name or (part.gadget.kind == "variable" and is_new):
            columns[part.name or next(spare)] = bits
    return tuple(columns.items())[len(whole.ports) :]


def link_parts(whole: Gadget, parts: Sequence[Part]) -> tuple[list[Link], Ends]:
    """The wires between ports that face each other."""
    facing: dict[tuple[Cell, Side], tuple[int, int]] = {}
    for p, (gadget, top, left, *_) in enumerate(parts):
        for i, port in enumerate(gadget.ports):
            row, column = port.site(gadget.height, gadget.width)
            facing[(top + row, left + column), port.side] = p, i
    for i, port in enumerate(whole.ports):
        (row, column), (down, right) = port.site(whole.height, whole.width), port.side.step
        facing[(row + down, column + right), port.side.opposite] = len(parts), i
    links: list[Link] = []
    found: dict[tuple[int, int], tuple[int, int]] = {}
    period = WIRES[whole.tiling].period
    for ((row, column), side), (p, i) in facing.items():
        if (p, i) in found:
            continue
        owner, line = (parts[p].gadget, parts[p].line) if p < len(parts) else (whole, None)
        what = f"the port {owner.ports[i].name} of {owner.name or 'the whole'}"
        for length in range(max(whole.height, whole.width) + 1):
            site = row + (length + 1) * side.step[0], column + (length + 1) * side.step[1]
            if (other := facing.get((site, side.opposite))) is not None:
                break
        if other is None or other in found:
            raise InputError(f"{what} faces no free port", line=line)
        if length % period:
            cause = f"the wire from {what} is {length} long, which is no multiple of {period}"
            raise InputError(cause, line=line)
        found[p, i], found[other] = (len(links), 0), (len(links), 1)
        links.append(Link((row, column), side, length, line))
    owners = [*(part.gadget for part in parts), whole]
    return links, [[found[p, i] for i in range(len(g.ports))] for p, g in enumerate(owners)]


def _states(parts: Sequence[Part], ends: Ends, values: dict[int, int]) -> list[_State]:
    """Every choice of a row for each part in which all wires agree, and have the `values`."""
    options: list[_State] = [([], values)]
    for part, wires in zip(parts, ends, strict=False):
        extended = []
        for chosen, known in options:
            for index, own in enumerate(part.gadget.own_rows):
                new = {link: bit ^ far for (link, far), bit in zip(wires, own, strict=True)}
                if all(known.get(link, bit) == bit for link, bit in new.items()):
                    extended.append(([*chosen, index], known | new))
        if len(options := extended) > MAX_ROWS:
            raise InputError("too many wires are open here; list parts in the order of the flow")
    return options


def _draw(whole: Gadget, link: Link, value: int, state: Mask) -> None:
    wire, parts = WIRES[whole.tiling], whole.tiling.parts
    for distance in range(1, link.length + 1):
        for cell, phase in wire.section(link.site, link.side.step, distance, parts):
            whole.covered[cell] |= phase is not None
            state[cell] = phase is None or bool(value) ^ phase
