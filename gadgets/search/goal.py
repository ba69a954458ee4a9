"""What a search looks for."""

from dataclasses import dataclass
from typing import NamedTuple

from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.check.reach import Outset, outset_for
from minewire.gadgets.gadget import Port, Side
from minewire.gadgets.kinds import Relation
from minewire.gadgets.orient import Orientation
from minewire.gadgets.ports import port_room
from minewire.gadgets.wires import WIRES
from minewire.verify.promises.table import ONE_CLICK, PEEKS, PROMISES


class Wish(NamedTuple):
    """A port as it is asked for. What is None, the search chooses."""

    name: str
    is_input: bool
    side: Side | None = None
    offset: int | None = None
    #: If not 0, the offset counts only modulo this.
    modulus: int = 0

    def allows(self, offset: int) -> bool:
        """Whether the port may have that offset."""
        gap = 0 if self.offset is None else offset - self.offset
        return (gap % self.modulus if self.modulus else gap) == 0


@dataclass(frozen=True)
class Goal:
    """The gadget to look for."""

    tiling: Tiling
    height: int
    width: int
    ports: tuple[Wish, ...]
    relation: Relation
    kind: str = "custom"
    #: The promises that it must keep, faithful among them.
    promises: tuple[str, ...] = PROMISES
    #: Orientations that must leave the cells as they are. They make a large search smaller.
    symmetric: tuple[Orientation, ...] = ()
    #: If any, the only cells that may be covered, by the parities of their row and column. On
    #: triangles the upward ones lie as hexagons do, and the search is about as quick as on those.
    lattice: frozenset[Cell] = frozenset()
    #: Whether only the lines of sites in which the ports lie may be covered. They need offsets.
    lined: bool = False
    #: Whether the search may negate ports as it likes.
    negatable: bool = False
    #: Whether no covered cell may lie beside a 0, which a game would have opened.
    closed: bool = False

    @property
    def outset(self) -> Outset | None:
        """From where a player must be able to uncover it, if at all."""
        return outset_for(self.kind) if ONE_CLICK in self.promises else None

    @property
    def needs_silence(self) -> bool:
        """Whether its covered cells must be silent, but for the two of a peek."""
        return "silent" in self.promises or PEEKS in self.promises

    @property
    def bits(self) -> int:
        """The cells times the rows of the table, which is a measure of the search's size."""
        return self.height * self.width * self.tiling.parts * len(self.relation)

    def places(self, wish: Wish) -> list[Port]:
        """Where on the box a port may lie."""
        sides = Side if wish.side is None else [wish.side]
        return [
            port._replace(offset=offset)
            for port in (Port(wish.name, wish.is_input, side, 0) for side in sides)
            for offset in port_room(self.tiling, self.height, self.width, port)
            if wish.allows(offset) and self._fits(port._replace(offset=offset))
        ]

    def may_cover(self, cell: Cell) -> bool:
        """Whether a cell lies on the lattice, and in a port's line if it has to."""
        site = cell[0], cell[1] // self.tiling.parts
        lines = (w.side is not None and site[w.side % 2 == 0] == w.offset for w in self.ports)
        if self.lined and not any(lines):
            return False
        return not self.lattice or (cell[0] % 2, cell[1] % 2) in self.lattice

    def _fits(self, port: Port) -> bool:
        """Whether the port's wire stays off the opposite rim, and on the lattice."""
        wire, step = WIRES[self.tiling], port.side.step
        site = port.site(self.height, self.width)
        own = wire.section(site, step, wire.pair(step)[0], self.tiling.parts)
        rims = wire.depth(step) + wire.depth(port.side.opposite.step)
        return (self.height if step[0] else self.width) >= rims and all(
            self.may_cover(cell) for cell, phase in own if phase is not None
        )

    def own_rows(self) -> list[tuple[int, ...]]:
        """The relation in terms of the ports' own cells."""
        return [
            tuple(value ^ port.is_input for port, value in zip(self.ports, row, strict=True))
            for row in self.relation
        ]
