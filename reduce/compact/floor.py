"""Kernel: gadgets and wires on the grid of sites, and what they cost.

Footprints may overlap, at a price. Spines never touch the same site, so that no wire gets to the
wrong side of another. A *fault* is an overlap, a sketch, or a contact whose plugs do not fit.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import exported
from minewire.reduce.chance import Small
from minewire.reduce.compact.forms import SKETCH, Form, Use, parity, plugs_fit

#: The sites of wall all round.
MARGIN = 6
#: A site's word holds the number of cores on it; the spines, in units of `SPINE`; the fringes; bits
#: that are free for marks, from `MARK` on; and its toll for past overlaps.
LOAD, SPINE, SPINES, _FRINGE_SHIFT, MARK, _TOLL_SHIFT = 63, 64, 192, 8, 1 << 14, 20
_WALL, _MOST_TOLL = 3 + SPINE, 1000


def crowd(word: int) -> int:
    """How many footprints lie on a site."""
    return (word & LOAD) + (word >> _FRINGE_SHIFT & LOAD)


def is_overlap(word: int) -> bool:
    """Whether a core shares its site."""
    return word & LOAD > 0 and crowd(word) > 1


class Joint:
    """A port of a body, and the port that it meets."""

    body: Body
    mate: Joint
    row: Small
    column: Small
    side: Small
    plug: Small
    #: What a misfit costs extra here, because it has lasted.
    toll: Small

    def __init__(self, body: Body) -> None:
        self.body, self.row, self.column = body, 0, 0

    def gap(self) -> int:
        """The sites between it and its mate, where plain wire has been taken up."""
        return abs(self.mate.row - self.row) + abs(self.mate.column - self.column) - 1

    def meet(self, other: Joint) -> None:
        """Make the two each other's mates."""
        self.mate, other.mate = other, self


class Body:
    """A form at a site: a node of the plan, or a piece of a wire between two."""

    form: Form
    row: Small
    column: Small
    #: As in a `Use`.
    turn: Small
    flips: Small
    #: The first `ports` are in use, in the order of its job's.
    joints: list[Joint]
    ports: Small
    node: Node | None
    #: Whether it holds its wire's window, or the sketch of it.
    keeps_window: bool
    is_laid: bool
    is_reviewed: bool
    #: Its place in the last listing.
    number: Small

    def __init__(self) -> None:
        self.joints, self.is_laid = [], False

    def become(self, form: Form, row: int, column: int, turn: int, flips: int) -> None:
        """Take a form, with its box at that site."""
        self.form, self.row, self.column, self.turn, self.flips = form, row, column, turn, flips
        self.ports, self.node, self.keeps_window = len(form.mouths), None, False
        while len(self.joints) < self.ports:
            self.joints.append(Joint(self))
        for port in range(self.ports):
            joint, mouth = self.joints[port], form.mouth(turn + port)
            joint.row, joint.column = row + mouth.row, column + mouth.column
            joint.side, joint.plug, joint.toll = mouth.side, mouth.plug | flips >> port & 1, 0

    def is_at(self, form: Form, row: int, column: int, flips: int) -> bool:
        """Whether that is just how it lies."""
        return (
            form is self.form and row == self.row and column == self.column and flips == self.flips
        )

    def move(self, rows: int, columns: int) -> None:
        """Shift it while it is off the floor. Its joints forget their tolls."""
        self.row, self.column = self.row + rows, self.column + columns
        for joint in self.joints:
            joint.row, joint.column, joint.toll = joint.row + rows, joint.column + columns, 0

    def is_real(self) -> bool:
        """Whether both ends of a piece of wire meet real gadgets, and it is one itself."""
        first, second = self.joints[0], self.joints[1]
        return (first.plug | first.mate.plug | second.mate.plug) & SKETCH == 0

    def onward(self, entry: Joint) -> Joint:
        """The other joint of a piece of wire."""
        return self.joints[1] if self.joints[0] is entry else self.joints[0]


class Node:
    """A node of the plan."""

    menu: list[Use]
    body: Body
    is_bend: bool

    @exported
    def __init__(self, menu: list[Use], is_bend: bool) -> None:
        self.menu, self.is_bend = menu, is_bend

    @exported
    def twin(self) -> Node:
        """Another node with the same menu."""
        return Node(self.menu, self.is_bend)


class Floor:
    """The sites row by row, the bodies on them, and a journal of the move in hand."""

    forms: list[Form]
    #: The frame. Each row of it starts `slant` half sites further left than the one above.
    height: int
    width: int
    slant: int
    #: Under some rules no wire leaves a lattice. This has a bit for each `parity` that lies on it,
    #: counted from that of the `origin`.
    lattice: int
    origin: int
    stride: int
    #: A word for each site, made of `LOAD`, `SPINE` and `TOLL`.
    sites: list[Small]
    count: int
    #: What a site of overlap costs besides its toll, and a port that fits nothing.
    overlap_cost: int
    misfit_cost: int
    bodies: list[Body]
    spare: list[Body]
    lifted: list[Body]
    added: list[Body]

    @exported
    def __init__(self, forms: list[Form], slant: int, lattice: int) -> None:
        self.forms, self.bodies, self.spare, self.lifted, self.added = forms, [], [], [], []
        self.sites, self.slant, self.lattice, self.origin = [0] * 0, slant, lattice, 0

    def frame(self, height: int, width: int) -> None:
        """Clear the sites, and put walls round so many."""
        self.height, self.width, self.stride = height, width, width + 2 * MARGIN
        self.count = (height + 2 * MARGIN) * self.stride
        if self.count > len(self.sites):
            self.sites = [0] * (self.count + self.count // 3)
        for site in range(self.count):
            self.sites[site] = _WALL
        for row in range(height):
            first = self.site(row, -self.shear(row))
            for site in range(first, first + width):
                self.sites[site] = 0
        for form in self.forms:
            form.set_stride(self.stride)

    def shear(self, row: int) -> int:
        """How many sites further left than the first a row starts."""
        return row * self.slant >> 1

    def site(self, row: int, column: int) -> int:
        """The number of a site."""
        return (row + MARGIN) * self.stride + column + MARGIN

    def has_room(self, form: Form, row: int, column: int) -> bool:
        """Whether a form may lie there at all."""
        first, sites, met = self.site(row, column), self.sites, 0
        if first < 0 or first + form.height * self.stride + form.width > self.count:
            return False
        own = parity(row, column) ^ form.signal ^ self.origin
        if form.signal >= 0 and not self.lattice >> own & 1:
            return False
        for offset in form.spine.offsets:
            met |= sites[first + offset]
        return met & SPINES == 0

    def overlap(self, form: Form, row: int, column: int) -> int:
        """What the overlaps of one more form would cost."""
        first, sites, base, cost = self.site(row, column), self.sites, self.overlap_cost, 0
        for offset in form.core.offsets:
            word = sites[first + offset]
            cost += crowd(word) * (base + (word >> _TOLL_SHIFT))
        for offset in form.fringe.offsets:
            word = sites[first + offset]
            cost += (word & LOAD) * (base + (word >> _TOLL_SHIFT))
        return cost

    def unmet(self, joint: Joint) -> int:
        """What a joint costs if its mate does not fit."""
        return 0 if joint.plug == SKETCH else self.misfit_cost + joint.toll

    def misfit(self, first: Joint, second: Joint) -> int:
        """What a contact costs."""
        return 0 if plugs_fit(first.plug, second.plug) else self.unmet(first) + self.unmet(second)

    def weigh(self, body: Body, times: int) -> None:
        """Put a body on its sites (1), or take it off (-1)."""
        first, sites = self.site(body.row, body.column), self.sites
        for offset in body.form.core.offsets:
            sites[first + offset] += times
        for offset in body.form.fringe.offsets:
            sites[first + offset] += times << _FRINGE_SHIFT
        for offset in body.form.spine.offsets:
            sites[first + offset] += times * SPINE
        body.is_laid = times > 0

    def new_body(self) -> Body:
        """A body that is not in use."""
        if not len(self.spare):
            self.bodies.append(Body())
            return self.bodies[len(self.bodies) - 1]
        body = self.spare[len(self.spare) - 1]
        self.spare.pop()
        return body

    def add(self, form: Form, row: int, column: int, turn: int, flips: int) -> Body:
        """Lay a new body."""
        body = self.new_body()
        body.become(form, row, column, turn, flips)
        self.weigh(body, 1)
        self.added.append(body)
        return body

    def lift(self, body: Body) -> int:
        """Take a body up, and return what it cost."""
        self.weigh(body, -1)
        self.lifted.append(body)
        return body.form.cost + self.overlap(body.form, body.row, body.column)

    def take_back(self, count: int) -> None:
        """Remove the bodies of this move but for the first so many."""
        while len(self.added) > count:
            body = self.added[len(self.added) - 1]
            self.weigh(body, -1)
            self.spare.append(body)
            self.added.pop()

    def keep(self) -> None:
        """End a move."""
        for body in self.lifted:
            self.spare.append(body)
        self.lifted.clear()
        self.added.clear()

    def undo(self) -> None:
        """Take back a move."""
        self.take_back(0)
        for body in self.lifted:
            self.weigh(body, 1)
            for port in range(body.ports):
                body.joints[port].mate.mate = body.joints[port]
        self.lifted.clear()

    def has_fault(self, body: Body, rise: int) -> bool:
        """Whether a body is at fault. If so, the tolls there rise."""
        first, found = self.site(body.row, body.column), body.form.is_sketch()
        if found and body.node is None:
            return False
        for offset in body.form.footprint.offsets:
            word = self.sites[first + offset]
            if is_overlap(word):
                if word >> _TOLL_SHIFT < _MOST_TOLL:
                    self.sites[first + offset] += rise << _TOLL_SHIFT
                found = True
        for port in range(body.ports):
            joint = body.joints[port]
            if not plugs_fit(joint.plug, joint.mate.plug):
                joint.toll += 4 * rise
                found = True
        return found

    def forgive(self, kept: int) -> None:
        """Let the sites without an overlap keep so many 256ths of their tolls."""
        for site in range(self.count):
            word = self.sites[site]
            if word >> _TOLL_SHIFT and not is_overlap(word):
                toll = word >> _TOLL_SHIFT
                self.sites[site] -= toll - (toll * kept >> 8) << _TOLL_SHIFT
