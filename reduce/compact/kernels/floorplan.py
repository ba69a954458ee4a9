"""Kernel: the floorplan, which holds instances of masters on the grid of sites and prices them.

A *violation* is an overlap of footprints, a placeholder, or a contact whose connectors do not fit.
Violations are allowed at a price, and a floorplan without any is *legal*. One rule always holds: no
two spines share a site. So no wire can get to the wrong side of another, and the router's topology
stays as it is.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import Small, exported
from minewire.reduce.compact.kernels.masters import (
    PLACEHOLDER,
    Master,
    MatchGroup,
    connectors_fit,
    parity,
)

#: The sites of wall on every side. They let a search look past the edge without testing for it.
MARGIN = 6

# Each site is one 32-bit word, so that a search reads little memory. Its fields, from the lowest:
#: Bits 0 to 5 count the footprints that need the site to themselves.
_EXCLUSIVE_COUNT = 63
#: Bits 6 and 7 count the spines on it.
_ONE_SPINE, SPINE_COUNT = 64, 192
#: Bits 8 to 13 count the footprints that may share it.
_SHAREABLE_SHIFT = 8
#: Bits 14 to 19 are free for the marks of the seam search.
FIRST_MARK = 1 << 14
#: The rest is its history: what an overlap costs extra here, because there have been some before.
#: That stops rising at a limit, so that it stays within the word.
_HISTORY_SHIFT, _MOST_HISTORY = 20, 1000
#: A wall counts as three footprints and a spine, so it is dear to overlap and cannot be crossed.
_WALL = 3 + _ONE_SPINE
#: A band borrows so many unused instance records, so that it seldom has to make any.
_SPARE_FOR_A_BAND = 1000


def occupancy(word: int) -> int:
    """How many footprints lie on a site."""
    return (word & _EXCLUSIVE_COUNT) + (word >> _SHAREABLE_SHIFT & _EXCLUSIVE_COUNT)


def is_overlap(word: int) -> bool:
    """Whether a footprint needs a site to itself, and does not have it."""
    return word & _EXCLUSIVE_COUNT > 0 and occupancy(word) > 1


class Port:
    """A port of an instance. It always has a `mate`: the port at the other side of its contact."""

    instance: Instance
    mate: Port
    row: Small
    column: Small
    side: Small
    connector: Small
    #: What a mismatch with its mate costs extra, because there has been one before.
    history: Small

    def __init__(self, instance: Instance) -> None:
        self.instance, self.row, self.column = instance, 0, 0

    def gap(self) -> int:
        """The sites between it and its mate. There are some only while plain wire is taken up."""
        return abs(self.mate.row - self.row) + abs(self.mate.column - self.column) - 1

    def connect(self, other: Port) -> None:
        """Make the two ports each other's mates."""
        self.mate, other.mate = other, self


class Instance:
    """A master at a site. It implements a node of the plan, or is a piece of a wire."""

    master: Master
    #: The site of its box's top left corner.
    row: Small
    column: Small
    #: How the master's ports serve as this instance's, as in a `MatchGroup`.
    first_port: Small
    flips: Small
    #: The first `port_count` ports are in use, in the order of the node's or of the wire's.
    ports: list[Port]
    port_count: Small
    #: None for a piece of wire.
    node: Node | None
    #: Whether it is the window that its wire must have, or the placeholder for that.
    holds_window: bool
    is_laid: bool
    #: A working mark, with which `FloorAnnealer.recount_violations` drops duplicates.
    is_counted: bool
    #: Its index in `FloorLoader.listed`.
    number: Small

    def __init__(self) -> None:
        self.ports, self.is_laid = [], False

    def become(self, master: Master, row: int, column: int, first_port: int, flips: int) -> None:
        """Make this record an instance of a master, with its box at that site and no node."""
        self.master, self.row, self.column = master, row, column
        self.first_port, self.flips = first_port, flips
        self.port_count, self.node, self.holds_window = len(master.ports), None, False
        while len(self.ports) < self.port_count:
            self.ports.append(Port(self))
        for index in range(self.port_count):
            port, model = self.ports[index], master.port(first_port + index)
            port.row, port.column, port.side = row + model.row, column + model.column, model.side
            port.connector, port.history = model.connector | flips >> index & 1, 0

    def is_same(self, master: Master, row: int, column: int, flips: int) -> bool:
        """Whether it already is that master, at that site and with those flips."""
        is_there = row == self.row and column == self.column
        return master is self.master and is_there and flips == self.flips

    def shift(self, rows: int, columns: int) -> None:
        """Move it while it is off the floorplan. Its ports lose their history."""
        self.row, self.column = self.row + rows, self.column + columns
        for port in self.ports:
            port.row, port.column, port.history = port.row + rows, port.column + columns, 0

    def is_real_wire(self) -> bool:
        """Whether neither this piece of wire nor either of its neighbours is a placeholder."""
        first, second = self.ports[0], self.ports[1]
        return (first.connector | first.mate.connector | second.mate.connector) & PLACEHOLDER == 0

    def other_port(self, entry: Port) -> Port:
        """The port at the other end of a piece of wire."""
        return self.ports[1] if self.ports[0] is entry else self.ports[0]


class Node:
    """A node of the plan, with the masters that can implement it and the instance that does."""

    matches: list[MatchGroup]
    instance: Instance
    #: A bend is a node only until the wires on both sides are real. Then it is part of its wire.
    is_bend: bool

    @exported
    def __init__(self, matches: list[MatchGroup], is_bend: bool) -> None:
        self.matches, self.is_bend = matches, is_bend

    @exported
    def copy(self) -> Node:
        """Another node that shares this one's list of matches, which saves memory."""
        return Node(self.matches, self.is_bend)


class Floorplan:
    """The sites row by row, the instances on them, and a journal by which a move can be undone."""

    masters: list[Master]
    #: The area within the walls. On hexagons it is a parallelogram of sites, so that the board is a
    #: rectangle: each row starts `slant` half sites further left than the one above.
    height: int
    width: int
    slant: int
    #: Under some rules, wires reach only a sublattice of the sites. `lattice` has a bit for each
    #: `parity` on that sublattice, counted from the parity `origin`.
    lattice: int
    origin: int
    #: A word for each site, walls included, in rows of `stride`. The first `site_count` are in use.
    sites: list[Small]
    stride: int
    site_count: int
    #: The range of sites in which moves may be made: all, or those of one band of rows.
    first_site: int
    end_site: int
    #: What one site of overlap and one mismatched port cost, besides their history.
    overlap_cost: int
    mismatch_cost: int
    #: All instance records ever made, and those that are free for reuse.
    instances: list[Instance]
    spare: list[Instance]
    #: The journal: what the present move has taken off the floorplan, and what it has put on.
    lifted: list[Instance]
    added: list[Instance]

    @exported
    def __init__(self, masters: list[Master], slant: int, lattice: int) -> None:
        self.masters, self.slant, self.lattice, self.origin = masters, slant, lattice, 0
        self.sites, self.instances, self.spare, self.lifted, self.added = [], [], [], [], []

    def reset(self, height: int, width: int) -> None:
        """Empty all sites, and put walls round an area of that size."""
        self.height, self.width, self.stride = height, width, width + 2 * MARGIN
        self.site_count = (height + 2 * MARGIN) * self.stride
        self.first_site, self.end_site = 0, self.site_count
        if self.site_count > len(self.sites):
            # The old array is not freed yet, so leave room to grow.
            self.sites = [0] * (self.site_count + self.site_count // 3)
        for site in range(self.site_count):
            self.sites[site] = _WALL
        for row in range(height):
            first = self.site(row, -self.shear(row))
            for site in range(first, first + width):
                self.sites[site] = 0
        for master in self.masters:
            master.set_stride(self.stride)

    def take_band(self, whole: Floorplan, top: int, bottom: int) -> None:
        """Become a view of another floorplan's rows, from below `top` to above `bottom`.

        Bands are a row apart, so an instance that touches one band never lies within another.
        """
        self.sites, self.stride, self.origin = whole.sites, whole.stride, whole.origin
        self.first_site = max(0, whole.site(top + 1, -MARGIN))
        self.end_site = min(whole.site_count, whole.site(bottom, -MARGIN))
        self.overlap_cost, self.mismatch_cost = whole.overlap_cost, whole.mismatch_cost
        while whole.spare and len(self.spare) < _SPARE_FOR_A_BAND:
            self.spare.append(whole.spare.pop())

    def hand_back(self, whole: Floorplan) -> None:
        """Give the instance records of a band to the whole floorplan."""
        while self.instances:
            whole.instances.append(self.instances.pop())
        while self.spare:
            whole.spare.append(self.spare.pop())

    def has_room_for(self, master: Master, first: int) -> bool:
        """Whether a master's box that starts at this site lies within the range for moves."""
        end = first + master.height * self.stride + master.width
        return self.first_site <= first and end <= self.end_site

    def may_move(self, instance: Instance) -> bool:
        """Whether an instance lies within the range for moves."""
        return self.has_room_for(instance.master, self.site(instance.row, instance.column))

    def shear(self, row: int) -> int:
        """How many sites further left than the top row a row starts."""
        return row * self.slant >> 1

    def site(self, row: int, column: int) -> int:
        """A site's index in `sites`."""
        return (row + MARGIN) * self.stride + column + MARGIN

    def may_lie_at(self, master: Master, row: int, column: int) -> bool:
        """Whether a master there is in range and on the lattice, and meets no other spine."""
        first, sites, met = self.site(row, column), self.sites, 0
        if not self.has_room_for(master, first):
            return False
        own_parity = parity(row, column) ^ master.signal_parity ^ self.origin
        if master.signal_parity >= 0 and not self.lattice >> own_parity & 1:
            return False
        for offset in master.spine.offsets:
            met |= sites[first + offset]
        return met & SPINE_COUNT == 0

    def overlap_price(self, master: Master, row: int, column: int) -> int:
        """What the overlaps of a new instance there would cost."""
        first, sites, base, cost = self.site(row, column), self.sites, self.overlap_cost, 0
        for offset in master.exclusive.offsets:
            word = sites[first + offset]
            cost += occupancy(word) * (base + (word >> _HISTORY_SHIFT))
        for offset in master.shareable.offsets:
            word = sites[first + offset]
            cost += (word & _EXCLUSIVE_COUNT) * (base + (word >> _HISTORY_SHIFT))
        return cost

    def mismatch_price(self, port: Port) -> int:
        """What a port costs if its mate does not fit. A placeholder's port costs nothing."""
        return 0 if port.connector == PLACEHOLDER else self.mismatch_cost + port.history

    def contact_price(self, first: Port, second: Port) -> int:
        """What it costs for two ports to meet."""
        if connectors_fit(first.connector, second.connector):
            return 0
        return self.mismatch_price(first) + self.mismatch_price(second)

    def occupy(self, instance: Instance, times: int) -> None:
        """Count an instance into its sites (1), or out of them (-1)."""
        first, sites = self.site(instance.row, instance.column), self.sites
        for offset in instance.master.exclusive.offsets:
            sites[first + offset] += times
        for offset in instance.master.shareable.offsets:
            sites[first + offset] += times << _SHAREABLE_SHIFT
        for offset in instance.master.spine.offsets:
            sites[first + offset] += times * _ONE_SPINE
        instance.is_laid = times > 0

    def new_instance(self) -> Instance:
        """An instance record that is not in use."""
        if self.spare:
            return self.spare.pop()
        self.instances.append(Instance())
        return self.instances[-1]

    def add(self, master: Master, row: int, column: int, first_port: int, flips: int) -> Instance:
        """Lay a new instance as part of the present move. The caller connects its ports."""
        instance = self.new_instance()
        instance.become(master, row, column, first_port, flips)
        self.occupy(instance, 1)
        self.added.append(instance)
        return instance

    def lift(self, instance: Instance) -> int:
        """Take an instance off as part of the present move, and return what it cost."""
        self.occupy(instance, -1)
        self.lifted.append(instance)
        master = instance.master
        return master.cost + self.overlap_price(master, instance.row, instance.column)

    def remove_added(self, kept: int) -> None:
        """Remove what the present move has laid, but for the first `kept` instances."""
        while len(self.added) > kept:
            instance = self.added.pop()
            self.occupy(instance, -1)
            self.spare.append(instance)

    def commit(self) -> None:
        """Accept the present move."""
        for instance in self.lifted:
            self.spare.append(instance)
        self.lifted.clear()
        self.added.clear()

    def undo(self) -> None:
        """Reject the present move. Lifted ports still know their mates, and connect them again."""
        self.remove_added(0)
        for instance in self.lifted:
            self.occupy(instance, 1)
            for index in range(instance.port_count):
                instance.ports[index].mate.mate = instance.ports[index]
        self.lifted.clear()

    def has_violation(self, instance: Instance, rise: int) -> bool:
        """Whether an instance has a violation. The history of each of them rises by `rise`.

        A wire of placeholders is not counted piece by piece, but at the ports at its ends.
        """
        first, found = self.site(instance.row, instance.column), instance.master.is_placeholder()
        if found and instance.node is None:
            return False
        for offset in instance.master.footprint.offsets:
            word = self.sites[first + offset]
            if is_overlap(word):
                if word >> _HISTORY_SHIFT < _MOST_HISTORY:
                    self.sites[first + offset] += rise << _HISTORY_SHIFT
                found = True
        for index in range(instance.port_count):
            port = instance.ports[index]
            if not connectors_fit(port.connector, port.mate.connector):
                # An overlap gathers history on several sites, and a mismatch should keep up.
                port.history += 4 * rise
                found = True
        return found

    def fade_history(self, kept: int) -> None:
        """Leave each site that has no overlap now `kept` / 256 of its history."""
        for site in range(self.site_count):
            word = self.sites[site]
            history = word >> _HISTORY_SHIFT
            if history and not is_overlap(word):
                self.sites[site] -= (history - (history * kept >> 8)) << _HISTORY_SHIFT
