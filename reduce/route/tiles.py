"""Kernel: parts and wires on a grid of tiles, and what they cost.

Sides are numbered clockwise from the north. A net's *shape* in a tile is the set of sides that it
touches, a bit for each. A legal tile holds one part with its pins, one shape, or two straight wires
that cross. While the layout is being improved a tile may hold more, at a price: it has a *clash*.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import exported
from minewire.reduce.chance import Small
from minewire.reduce.place.wiring import Net, Part

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
ACROSS, DOWN, BEND = EAST | WEST, NORTH | SOUTH, NORTH | EAST
#: No wire enters a tile that has this many things in it.
CROWDED = 4
#: The cost of a shape that no gadget has.
FORBIDDEN = 1 << 14


def opposite(side: int) -> int:
    """The side that this one faces on the next tile."""
    return side ^ 2


def is_sideways(side: int) -> bool:
    """Whether a side is east or west."""
    return side & 1 == 1


def is_end(shape: int) -> bool:
    """Whether a shape has at most one side, as at a pin."""
    return shape & (shape - 1) == 0


def side_of(end: int) -> int:
    """The one side that a shape has."""
    return (end >> 1) - (end >> 3)


class Lane:
    """One net in one tile. A tile's lanes form a stack."""

    net: Net
    shape: int
    below: Lane | None

    def __init__(self) -> None:
        self.below = None


class Visit:
    """The best way that a search for a path has found into a tile, in one direction."""

    search: int
    cost: Small
    is_settled: bool

    def __init__(self) -> None:
        self.search = 0


class Tile:
    """Room for one gadget."""

    row: Small
    column: Small
    #: Its place in `TileGrid.tiles`.
    number: Small
    is_wall: bool
    part: Part | None
    top_lane: Lane | None
    #: How many things take up room here, and how many of them are straight wires each way.
    crowd: Small
    across: Small
    down: Small
    #: What using it costs extra, because it has had clashes.
    toll: Small
    #: The bulk of all that lies in the eight tiles around; those at its sides count twice.
    pressure: Small
    #: The maze's notes: the piece of the net in hand that it is in, that net's shape, and visits.
    piece: int
    own_shape: Small
    sideways_visit: Visit
    upright_visit: Visit

    def __init__(self, row: int, column: int, number: int, is_wall: bool) -> None:
        self.row, self.column, self.number, self.is_wall = row, column, number, is_wall
        self.part = self.top_lane = None
        self.crowd = CROWDED if is_wall else 0
        self.across = self.down = self.toll = self.pressure = self.piece = 0
        self.sideways_visit, self.upright_visit = Visit(), Visit()

    def shape_of(self, net: Net) -> int:
        """The shape of a net here."""
        lane = self.top_lane
        while lane is not None:
            if lane.net is net:
                return lane.shape
            lane = lane.below
        return 0

    def count_nets(self) -> int:
        """How many nets are here."""
        lane, count = self.top_lane, 0
        while lane is not None:
            lane, count = lane.below, count + 1
        return count

    def net_at(self, height: int) -> Net:
        """The net that has so many lanes below it."""
        lane = self.top_lane
        for _ in range(self.count_nets() - 1 - height):
            assert lane is not None
            lane = lane.below
        assert lane is not None
        return lane.net

    def tally(self, shape: int, times: int) -> None:
        """Count a shape into the crowd, or with -1 out of it. A pin takes no room of its own."""
        self.crowd += times * (not is_end(shape))
        self.across += times * (shape == ACROSS)
        self.down += times * (shape == DOWN)


class Edit:
    """The shape that a net had in a tile before a change."""

    tile: Tile
    net: Net
    shape: int


class TileGrid:
    """The tiles row by row, with a wall all round, and a journal of changes to them."""

    tiles: list[Tile]
    width: int
    #: For each side, what a step through it adds to a tile's number.
    strides: list[Small]
    shape_costs: list[Small]
    crossing_cost: int
    clash_cost: int
    #: The room that things take: by shape, extra for a crossing, and by a part's pins.
    shape_bulks: list[Small]
    crossing_bulk: int
    part_bulks: list[Small]
    #: Each unit of bulk costs `stiffness` 65,536ths for each unit of pressure above `ease`.
    stiffness: int
    ease: int
    #: The first `edits` entries are the changes since `begin`.
    journal: list[Edit]
    edits: int
    spare_lane: Lane | None

    @exported
    def __init__(self, inside: list[list[bool]], shape_costs: list[Small], crossing: int) -> None:
        height, self.width = len(inside) + 2, len(inside[0]) + 2
        self.tiles, self.strides = [], [-self.width, 1, self.width, -1]
        for row in range(-1, height - 1):
            for column in range(-1, self.width - 1):
                is_open = 0 <= row < height - 2 and 0 <= column < self.width - 2
                is_wall = not (is_open and inside[row][column])
                self.tiles.append(Tile(row, column, len(self.tiles), is_wall))
        self.shape_costs, self.crossing_cost, self.clash_cost = shape_costs, crossing, 0
        self.journal, self.edits, self.spare_lane = [], 0, None

    @exported
    def set_bulks(
        self, shapes: list[Small], crossing: int, parts: list[Small], stiffness: int, ease: int
    ) -> None:
        """Say what room things take, before any are laid."""
        self.shape_bulks, self.crossing_bulk, self.part_bulks = shapes, crossing, parts
        self.stiffness, self.ease = stiffness, ease

    def _strain(self, tile: Tile, bulk: int) -> int:
        return bulk * max(tile.pressure - self.ease, 0) * self.stiffness >> 16

    def _bulk(self, tile: Tile, shape: int) -> int:
        crossed = tile.down if shape == ACROSS else tile.across if shape == DOWN else 0
        return self.shape_bulks[shape] + crossed * self.crossing_bulk

    def _part_bulk(self, part: Part | None) -> int:
        return 0 if part is None else self.part_bulks[len(part.pins)]

    def _press(self, tile: Tile, bulk: int) -> None:
        if bulk:
            for side in range(4):
                number = tile.number + self.strides[side]
                self.tiles[number].pressure += 2 * bulk
                self.tiles[number + self.strides[side + 1 & 3]].pressure += bulk

    def at(self, row: int, column: int) -> Tile:
        """The tile in a row and column."""
        return self.tiles[(row + 1) * self.width + column + 1]

    def under(self, part: Part) -> Tile:
        """The tile that holds a part."""
        return self.at(part.row, part.column)

    def beyond(self, tile: Tile, side: int) -> Tile:
        """The next tile on a side."""
        return self.tiles[tile.number + self.strides[side]]

    def put(self, part: Part | None, tile: Tile) -> int:
        """Make `part` what a tile holds, and return the change in cost."""
        old, new = self._part_bulk(tile.part), self._part_bulk(part)
        self._press(tile, new - old)
        gain = int(part is not None) - int(tile.part is not None)
        tile.part = part
        tile.crowd += gain
        if part is not None:
            part.row, part.column = tile.row, tile.column
        return gain * tile.toll + self._strain(tile, new) - self._strain(tile, old)

    def price(self, tile: Tile, shape: int) -> int:
        """What one more shape would cost in a tile."""
        if is_end(shape):
            return self._pin_price(tile, shape)
        cost = self.shape_costs[shape] + self._strain(tile, self._bulk(tile, shape))
        crossed = tile.down if shape == ACROSS else tile.across if shape == DOWN else 0
        clashing = (tile.crowd - crossed) * (self.clash_cost + tile.toll)
        return cost + tile.toll + crossed * self.crossing_cost + clashing

    def _pin_price(self, tile: Tile, end: int) -> int:
        if not end:
            return 0
        lane, clashes = tile.top_lane, 0
        while lane is not None:
            clashes += int(lane.shape == end)
            lane = lane.below
        return clashes * (self.clash_cost + tile.toll)

    def has_clash(self, tile: Tile) -> bool:
        """Whether no gadget could do what the tile holds."""
        if tile.top_lane is not None and tile.crowd > 1:
            return not (tile.crowd == 2 and tile.across == tile.down == 1)
        lane, taken = tile.top_lane, 0
        while lane is not None:
            if lane.shape & taken or self.shape_costs[lane.shape] >= FORBIDDEN:
                return True
            taken |= lane.shape
            lane = lane.below
        return False

    def lay(self, tile: Tile, net: Net, shape: int) -> None:
        """Give a net a shape in a tile. It becomes the top lane, or with no sides leaves."""
        lane = self._lift(tile, net)
        self._reshape(tile, lane, lane.shape, shape)

    def _lift(self, tile: Tile, net: Net) -> Lane:
        """Bring a net's lane to the top, adding one if need be, and count it out of the crowd."""
        top = lane = tile.top_lane
        while lane is not None and lane.net is not net:
            lane = lane.below
        if top is None or lane is None:
            top = Lane() if self.spare_lane is None else self.spare_lane
            self.spare_lane, top.below, tile.top_lane = top.below, tile.top_lane, top
            top.net, top.shape = net, 0
        elif lane is not top:
            lane.net, top.net = top.net, net
            lane.shape, top.shape = top.shape, lane.shape
        tile.tally(top.shape, -1)
        return top

    def _reshape(self, tile: Tile, top: Lane, old: int, shape: int) -> None:
        self._press(tile, self._bulk(tile, shape) - self._bulk(tile, old))
        top.shape = shape
        tile.tally(shape, 1)
        if not shape:
            tile.top_lane, top.below, self.spare_lane = top.below, self.spare_lane, top

    def begin(self) -> None:
        """Start a move: `undo` returns to here."""
        self.edits = 0

    def toggle(self, tile: Tile, net: Net, sides: int) -> int:
        """Add or remove sides of a net's shape, and return the change in cost."""
        lane = self._lift(tile, net)
        old, lane.shape = lane.shape, 0
        change = self.price(tile, old ^ sides) - self.price(tile, old)
        self._reshape(tile, lane, old, old ^ sides)
        if self.edits == len(self.journal):
            self.journal.append(Edit())
        edit = self.journal[self.edits]
        edit.tile, edit.net, edit.shape = tile, net, old
        self.edits += 1
        return change

    def undo(self) -> None:
        """Take back every change to wires since `begin`."""
        while self.edits:
            self.edits -= 1
            edit = self.journal[self.edits]
            self.lay(edit.tile, edit.net, edit.shape)
