"""Kernel: the cell library as the compactor's searches use it.

A *master* is a gadget in one orientation, reduced to its sites and its ports. A *placeholder* is a
master without a gadget: a thin line that keeps a wire or a node connected until a real gadget fits.

Each port has a *connector*: a sum of the bits below, which says what the port may meet.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import Small, exported
from minewire.reduce.sides import column_step, row_step

#: The port's own cell holds the negation of its net's signal. Of two ports that meet, one does.
FLIPPED = 1
#: Two bits for one-click boards, neither of which may be set on both sides of a contact. The first
#: says that the port must meet wire and no gadget. The second says that it does not show a player
#: the wire's phase, that is, which of the wire's cells are clues.
NEEDS_WIRE, HIDES_PHASE = 2, 4
#: The port belongs to a placeholder, and fits only another such port.
PLACEHOLDER = 8

#: The roles of a master's sites. It needs the `EXCLUSIVE` ones to itself, and may share the
#: `SHAREABLE` ones with shareable sites of others. The `SPINAL` ones form a line between its ports.
EXCLUSIVE, SHAREABLE, SPINAL = 1, 2, 4


def connectors_fit(first: int, second: int) -> bool:
    """Whether two ports with these connectors may meet."""
    if (first | second) & PLACEHOLDER:
        return first == second
    return (first ^ second) & FLIPPED > 0 and first & second == 0


def parity(row: int, column: int) -> int:
    """A site's row and column modulo 2, as a number of two bits."""
    return (row & 1) << 1 | column & 1


class MasterPort:
    """A port, by its site in its master's box. Its connector lacks `FLIPPED`, which varies."""

    row: Small
    column: Small
    side: Small
    connector: Small

    @exported
    def __init__(self, row: int, column: int, side: int, connector: int) -> None:
        self.row, self.column, self.side, self.connector = row, column, side, connector


class SiteSet:
    """Some of the sites in a master's box, row by row."""

    rows: list[Small]
    columns: list[Small]
    #: For each, what it adds to the number that the box's first site has in the floorplan.
    offsets: list[Small]

    def __init__(self, sites: list[Small], width: int, roles: int) -> None:
        """Those that have one of these `roles`. `sites` gives the roles of the whole box."""
        count = 0
        for site in sites:
            count += int(site & roles > 0)
        self.rows, self.columns, self.offsets = [0] * count, [0] * count, [0] * count
        for index in range(len(sites) - 1, -1, -1):
            if sites[index] & roles:
                count -= 1
                self.rows[count], self.columns[count] = index // width, index % width

    def set_stride(self, stride: int) -> None:
        """Work out the offsets for a floorplan whose rows have that length."""
        for index in range(len(self.rows)):
            self.offsets[index] = self.rows[index] * stride + self.columns[index]


class Master:
    """A gadget in one orientation, or a placeholder."""

    #: Its index in the cell library.
    number: Small
    #: What it costs to use, which is about its area in sites.
    cost: Small
    height: Small
    width: Small
    #: Its ports, clockwise.
    ports: list[MasterPort]
    #: All sites that it needs; those it needs to itself; those it may share; and its spine.
    footprint: SiteSet
    exclusive: SiteSet
    shareable: SiteSet
    spine: SiteSet
    #: Whether it is one period of plain, straight wire, or the placeholder for such wire.
    is_plain: bool
    #: Whether it is a window: a piece of wire through which a one-click player can reason.
    is_window: bool
    #: The `parity` of the site of its first port's own cell. It is negative for a placeholder.
    signal_parity: Small

    @exported
    def __init__(
        self,
        number: int,
        *,
        cost: int,
        width: int,
        ports: list[MasterPort],
        sites: list[Small],
        is_plain: bool,
        is_window: bool,
        signal_parity: int,
    ) -> None:
        self.number, self.cost, self.height, self.width = number, cost, len(sites) // width, width
        self.ports = ports
        self.footprint = SiteSet(sites, width, EXCLUSIVE | SHAREABLE)
        self.spine = SiteSet(sites, width, SPINAL)
        self.exclusive = SiteSet(sites, width, EXCLUSIVE)
        self.shareable = SiteSet(sites, width, SHAREABLE)
        self.is_plain, self.is_window, self.signal_parity = is_plain, is_window, signal_parity

    def port(self, index: int) -> MasterPort:
        """The port with that index, which may go round a second time."""
        return self.ports[index if index < len(self.ports) else index - len(self.ports)]

    def set_stride(self, stride: int) -> None:
        """Work out its sites' offsets for a floorplan whose rows have that length."""
        self.footprint.set_stride(stride)
        self.exclusive.set_stride(stride)
        self.shareable.set_stride(stride)
        self.spine.set_stride(stride)

    def is_placeholder(self) -> bool:
        """Whether it only holds the place for a gadget."""
        return self.ports[0].connector == PLACEHOLDER


class MatchGroup:
    """Masters that can implement a node in the same way, and have their ports on the same sides."""

    #: The cheapest comes first.
    masters: list[Master]
    #: The master's port that serves as the node's first. The others follow clockwise.
    first_port: Small
    #: A bit for each of the node's ports, which says whether that port is `FLIPPED`.
    flips: Small

    @exported
    def __init__(self, masters: list[Master], first_port: int, flips: int) -> None:
        self.masters, self.first_port, self.flips = masters, first_port, flips


class WirePiece:
    """A master with two ports, as one step of a wire that enters it by its `first_port`."""

    master: Master
    first_port: Small
    flips: Small
    cost: Small
    entry: MasterPort
    #: The way from the site of its entry to the site just beyond its exit.
    rows: Small
    columns: Small
    #: The side and the connector of its exit.
    side: Small
    connector: Small
    #: By how many quarter turns it bends the wire, clockwise, from -2 to 2.
    turns: Small

    @exported
    def __init__(self, master: Master, first_port: int, flips: int) -> None:
        self.master, self.first_port, self.flips, self.cost = master, first_port, flips, master.cost
        self.entry, exit = master.port(first_port), master.port(first_port + 1)
        self.rows = exit.row + row_step(exit.side) - self.entry.row
        self.columns = exit.column + column_step(exit.side) - self.entry.column
        self.side, self.connector = exit.side, exit.connector | flips >> 1
        self.turns = ((exit.side - self.entry.side) & 3) - 2
        # A U-turn is clockwise if its exit lies to the right of its entry.
        is_to_the_right = self.rows * column_step(exit.side) < self.columns * row_step(exit.side)
        if self.turns == -2 and is_to_the_right:
            self.turns = 2
