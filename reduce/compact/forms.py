"""Kernel: gadgets as the compactor sees them, and the menus from which it chooses.

Sides are numbered clockwise from the north. A *plug* says what a port may meet, as a sum of bits.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import exported
from minewire.reduce.chance import Small

#: The port's own cell holds the negation of its net's signal. Of two ports that meet, one does.
FLIPPED = 1
#: For one-click boards, and never on both sides of a contact: the port must meet wire and no
#: gadget; it does not show a player which cells of that wire are clues.
BARE, BLIND = 2, 4
#: The port is of a *sketch*: a line that holds the place of a gadget or a wire until one fits.
SKETCH = 8
#: The roles of a site in a form.
CORE, FRINGE, SPINAL = 1, 2, 4


def plugs_fit(first: int, second: int) -> bool:
    """Whether two ports may meet."""
    if (first | second) & SKETCH:
        return first == second
    return (first ^ second) & FLIPPED > 0 and first & second == 0


def rows_ahead(side: int) -> int:
    """What a step through a side adds to the row."""
    return 0 if side & 1 else side - 1


def columns_ahead(side: int) -> int:
    """What a step through a side adds to the column."""
    return 2 - side if side & 1 else 0


def parity(row: int, column: int) -> int:
    """A site's row and column modulo 2, as two bits."""
    return (row & 1) << 1 | column & 1


class Mouth:
    """A port, by its site in its box. Its plug lacks `FLIPPED`, which depends on the use."""

    row: Small
    column: Small
    side: Small
    plug: Small

    @exported
    def __init__(self, row: int, column: int, side: int, plug: int) -> None:
        self.row, self.column, self.side, self.plug = row, column, side, plug


class Patch:
    """Some sites of a box."""

    rows: list[Small]
    columns: list[Small]
    #: What each adds to the number of the box's first site.
    offsets: list[Small]

    def __init__(self, sites: list[Small], width: int, roles: int) -> None:
        """The sites with one of these roles, of a box that is listed row by row."""
        count = 0
        for site in sites:
            count += int(site & roles > 0)
        self.rows, self.columns, self.offsets = [0] * count, [0] * count, [0] * count
        for index in range(len(sites) - 1, -1, -1):
            if sites[index] & roles:
                count -= 1
                self.rows[count], self.columns[count] = index // width, index % width

    def set_stride(self, stride: int) -> None:
        """Number the sites for a floor with rows of that length."""
        for index in range(len(self.rows)):
            self.offsets[index] = self.rows[index] * stride + self.columns[index]


class Form:
    """A gadget in one orientation, or a piece of sketch."""

    number: Small
    cost: Small
    height: Small
    width: Small
    #: Its ports, clockwise.
    mouths: list[Mouth]
    #: The sites that it needs. Those of the `core` it needs to itself, and those of the `fringe` it
    #: may share with other fringes. The `spine` is a line of them that joins its ports.
    footprint: Patch
    core: Patch
    fringe: Patch
    spine: Patch
    is_plain: bool
    is_window: bool
    #: The `parity` of the site of its first port's own cell; negative for a sketch.
    signal: Small

    @exported
    def __init__(
        self,
        number: int,
        *,
        cost: int,
        width: int,
        mouths: list[Mouth],
        sites: list[Small],
        is_plain: bool,
        is_window: bool,
        signal: int,
    ) -> None:
        self.number, self.cost, self.height, self.width = number, cost, len(sites) // width, width
        self.mouths = mouths
        self.footprint, self.spine = Patch(sites, width, CORE | FRINGE), Patch(sites, width, SPINAL)
        self.core, self.fringe = Patch(sites, width, CORE), Patch(sites, width, FRINGE)
        self.is_plain, self.is_window, self.signal = is_plain, is_window, signal

    def mouth(self, index: int) -> Mouth:
        """A mouth, counted at most twice round."""
        return self.mouths[index if index < len(self.mouths) else index - len(self.mouths)]

    def set_stride(self, stride: int) -> None:
        """Number its sites for a floor with rows of that length."""
        self.footprint.set_stride(stride)
        self.core.set_stride(stride)
        self.fringe.set_stride(stride)
        self.spine.set_stride(stride)

    def is_sketch(self) -> bool:
        """Whether it only holds a place."""
        return self.mouths[0].plug == SKETCH


class Use:
    """Forms with the same sides and relation, cheapest first, and how they serve one job."""

    forms: list[Form]
    #: The mouth for the job's first port; the others follow clockwise.
    turn: Small
    #: A bit for each of the job's ports: whether it is flipped.
    flips: Small

    @exported
    def __init__(self, forms: list[Form], turn: int, flips: int) -> None:
        self.forms, self.turn, self.flips = forms, turn, flips


class Lead:
    """A form with two ports as a step along a wire, which enters by the first."""

    use: Use
    form: Form
    cost: Small
    entry: Mouth
    #: From the site of its entry to the site beyond its exit.
    rows: Small
    columns: Small
    #: The side and the plug of its exit.
    side: Small
    plug: Small
    #: Its quarter turns, clockwise.
    turns: Small

    @exported
    def __init__(self, use: Use) -> None:
        self.use, self.form, self.cost = use, use.forms[0], use.forms[0].cost
        self.entry, exit = self.form.mouth(use.turn), self.form.mouth(use.turn + 1)
        self.rows = exit.row + rows_ahead(exit.side) - self.entry.row
        self.columns = exit.column + columns_ahead(exit.side) - self.entry.column
        self.side, self.plug = exit.side, exit.plug | use.flips >> 1
        self.turns = (exit.side - self.entry.side & 3) - 2
        if self.turns == -2 and self.rows * columns_ahead(exit.side) < self.columns * rows_ahead(
            exit.side
        ):
            self.turns = 2
