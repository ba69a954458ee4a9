"""What a gadget is: a box of sites, with ports on its sides and a mine layout for each table row.

The outermost sites of the box, its *rim*, hold only clues, except where the tiling's standard wire
passes through a port. There the box's own covered cell and the next one outside form a *pair* that
holds exactly one mine. The port's signal is the upstream cell of the pair: the outer cell at an
input, the own cell at an output. So wherever two boxes meet port to port, their own cells are each
other's negation, and boxes that do not overlap have no other effect on each other.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from minewire.core.display import Displayable
from minewire.core.rules.cells import COVERED, FLAG, Cells, Mask
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.lattice import inset, lattice_sums, rim_of
from minewire.gadgets.wires import WIRES

#: The most sites along a side of a box, and the most rows in a relation.
MAX_SITES, MAX_ROWS = 128, 256


class Side(IntEnum):
    """A side of a box, clockwise from the top."""

    N = 0
    E = 1
    S = 2
    W = 3

    @property
    def opposite(self) -> "Side":
        """The side that this one faces on a neighbouring box."""
        return Side(self ^ 2)

    @property
    def step(self) -> Cell:
        """The step, in sites, that leaves the box through this side."""
        return ((-1, 0), (0, 1), (1, 0), (0, -1))[self]


class Port(NamedTuple):
    """Where a wire meets a box: `offset` sites from the top (E, W) or from the left (N, S)."""

    name: str
    is_input: bool
    side: Side
    offset: int

    def site(self, height: int, width: int) -> Cell:
        """The port's site on the rim of a box of that size."""
        return (
            (0, self.offset),
            (self.offset, width - 1),
            (height - 1, self.offset),
            (self.offset, 0),
        )[self.side]


class Wired(NamedTuple):
    """A gadget's arrays with a margin of sites all round, through which its wires run on."""

    covered: Mask
    states: Mask


@dataclass(frozen=True, eq=False, repr=False)
class Gadget(Displayable):
    """A piece of board that relates the signals at its ports.

    The arrays have a row for each row of sites, and `tiling.parts` columns for each site.
    """

    name: str
    kind: str
    tiling: Tiling
    ports: tuple[Port, ...]
    #: The values of the ports in each state, in the order of `ports`. A row comes more than once
    #: if something inside is free.
    relation: tuple[tuple[int, ...], ...]
    covered: Mask
    #: The mines, flags included, for each row of `relation`.
    states: Mask
    #: The promises that a teaching gadget declares that it breaks.
    breaks: frozenset[str] = frozenset()
    #: Whether it declares that a player can uncover it from outside.
    one_click: bool = False
    about: str = ""
    #: The free variables among a composition's parts: each name, with its value in each state.
    variables: tuple[tuple[str, tuple[int, ...]], ...] = ()

    @property
    def height(self) -> int:
        """The rows of sites in the box."""
        return int(self.covered.shape[0])

    @property
    def width(self) -> int:
        """The columns of sites in the box."""
        return int(self.covered.shape[1]) // self.tiling.parts

    @property
    def flags(self) -> Mask:
        """The cells that are flagged."""
        flags: Mask = self.states[0] & ~self.covered
        return flags

    @cached_property
    def own_rows(self) -> tuple[tuple[int, ...], ...]:
        """`relation` in terms of the ports' own cells, which knows no direction of flow."""
        return tuple(
            tuple(value ^ port.is_input for port, value in zip(self.ports, row, strict=True))
            for row in self.relation
        )

    def pair(self, port: Port) -> tuple[Cell, Cell]:
        """The own cell and the outer cell of a port's pair, as indices of the box's arrays."""
        (row, column), (down, right) = port.site(self.height, self.width), port.side.step
        parts, wire = self.tiling.parts, WIRES[self.tiling]
        own, outer = (
            (row + n * down, (column + n * right) * parts + wire.part)
            for n in wire.pair(port.side.step)
        )
        return own, outer

    def wired(self, margin: int) -> Wired:
        """The gadget with `margin` sites of standard wire on every port."""
        parts = self.tiling.parts
        shape = self.height + 2 * margin, (self.width + 2 * margin) * parts
        covered, states = np.zeros(shape, np.bool_), np.zeros((len(self.states), *shape), np.bool_)
        box = slice(margin, shape[0] - margin), slice(margin * parts, shape[1] - margin * parts)
        covered[box], states[:, *box] = self.covered, self.states
        for index, port in enumerate(self.ports):
            row, column = port.site(self.height, self.width)
            own = np.array([values[index] for values in self.own_rows], np.bool_)
            for distance in range(1, margin + 1):
                for (r, c), phase in WIRES[self.tiling].section(
                    (row + margin, column + margin), port.side.step, distance, parts
                ):
                    covered[r, c] = phase is not None
                    states[:, r, c] = True if phase is None else own ^ phase
        return Wired(covered, states)

    def wired_cells(self, margin: int) -> Cells:
        """The board codes of `wired(margin)`, with the clues that its first row gives."""
        rim = rim_of(self.tiling)
        covered, states = self.wired(margin + rim)
        cells = lattice_sums(self.tiling, states[0].astype(np.uint8))
        cells[states[0]] = FLAG
        cells[covered] = COVERED
        return cells[inset(self.tiling, rim)]

    @cached_property
    def cells(self) -> Cells:
        """The box as board codes. They are the same in every contact, and 0 where it is empty."""
        return self.wired_cells(0)

    @cached_property
    def footprint(self) -> Mask:
        """The cells of the box that are covered, flagged, or next to one that is.

        Boxes may overlap as long as their footprints do not.
        """
        rim = rim_of(self.tiling)
        covered, states = self.wired(rim)
        used = covered | states[0]
        near: Mask = used | (lattice_sums(self.tiling, used.astype(np.uint8)) > 0)
        return near[inset(self.tiling, rim)]

    @property
    def inner_mines(self) -> list[int]:
        """For each row of the relation, the mines in the box outside the ports' pairs."""
        return [int(s.sum()) - sum(own) for s, own in zip(self.states, self.own_rows, strict=True)]

    @cached_property
    def half_mines(self) -> int:
        """Twice the box's share of the mine total: a port's pair counts half on either side."""
        return 2 * self.inner_mines[0] + len(self.ports)

    def __repr__(self) -> str:
        return f"<Gadget {self.name} on {self.tiling.name}, {self.width}x{self.height} sites>"


def is_as_thin_as_wire(gadget: Gadget) -> bool:
    """Whether a straight piece, such as a window, is no broader than plain wire and its clues."""
    step = gadget.ports[0].side.step
    breadth = gadget.width if step[0] else gadget.height
    return breadth == sum(WIRES[gadget.tiling].flanks(step)) + 1
