"""Kernel: the routing grid, which holds parts and wires in tiles and knows what they cost.

A legal tile holds one part with its pins, one shape of one net, or two straight wires that cross.
While the routing is being improved a tile may hold more, at a price. It is then *congested*.

The cost of a wire in a tile has four terms: its shape, the congestion that it adds, the tile's
*history* of congestion, and the *density* of the tiles around. The last pushes large gadgets apart,
which leaves the compactor an evenly filled layout. A tile's *rent* does that for wider regions.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import Small, exported
from minewire.reduce.place.wiring import Net, Part
from minewire.reduce.sides import ACROSS, DOWN, is_end

#: No wire enters a tile that holds this many things. A wall counts as that full.
FULL = 4
#: The cost of a shape for which the library has no gadget.
FORBIDDEN = 1 << 14


class Segment:
    """The part of one net that lies in one tile. A tile's segments form a stack."""

    net: Net
    shape: int
    below: Segment | None

    def __init__(self) -> None:
        self.below = None


class Arrival:
    """The cheapest way into a tile along one axis that a path search has found."""

    #: The number of that search. An arrival from an earlier search counts as none.
    search: int
    cost: Small
    #: Whether the search has already gone on from here.
    is_settled: bool

    def __init__(self) -> None:
        self.search = 0


class Tile:
    """A square of the grid, with room for one gadget."""

    row: Small
    column: Small
    #: Its index in `RoutingGrid.tiles`.
    number: Small
    is_wall: bool
    part: Part | None
    top_segment: Segment | None
    #: How many things take up room here, and how many of them are straight wires in each direction.
    occupancy: Small
    across: Small
    down: Small
    #: What using it costs extra, because it has been congested before.
    history: Small
    #: The area of all that lies in the eight tiles around. The four at its sides count twice.
    density: Small
    #: What is added to its density, because the wider region has been too full.
    rent: Small
    #: Working notes for the net that is being rerouted: the mark of the fragment that the tile is
    #: in, the net's shape here, and the ways in that the search has found.
    fragment: int
    own_shape: Small
    sideways_arrival: Arrival
    upright_arrival: Arrival

    def __init__(self, row: int, column: int, number: int, is_wall: bool) -> None:
        self.row, self.column, self.number, self.is_wall = row, column, number, is_wall
        self.part = self.top_segment = None
        self.occupancy = FULL if is_wall else 0
        self.across = self.down = self.history = self.density = self.rent = self.fragment = 0
        self.sideways_arrival, self.upright_arrival = Arrival(), Arrival()

    def shape_of(self, net: Net) -> int:
        """The sides of this tile that a net touches."""
        segment = self.top_segment
        while segment is not None:
            if segment.net is net:
                return segment.shape
            segment = segment.below
        return 0

    def holds(self, net: Net) -> bool:
        """Whether a net has a pin or a segment here."""
        if self.part is not None:
            for pin in self.part.pins:
                if pin.net is net:
                    return True
        return self.shape_of(net) > 0

    def count_nets(self) -> int:
        """How many nets have a segment here."""
        segment, count = self.top_segment, 0
        while segment is not None:
            segment, count = segment.below, count + 1
        return count

    def net_at(self, height: int) -> Net:
        """The net at that height in the stack of segments, where 0 is the bottom."""
        segment = self.top_segment
        for _ in range(self.count_nets() - 1 - height):
            assert segment is not None
            segment = segment.below
        assert segment is not None
        return segment.net

    def count_shape(self, shape: int, times: int) -> None:
        """Add a shape to the occupancy (1), or take it out (-1). A pin needs no room of its own."""
        self.occupancy += times * (not is_end(shape))
        self.across += times * (shape == ACROSS)
        self.down += times * (shape == DOWN)

    def crossings(self, shape: int) -> int:
        """How many wires here a shape would cross at a right angle."""
        return self.down if shape == ACROSS else self.across if shape == DOWN else 0


class JournalEntry:
    """The shape that a net had in a tile before a change."""

    tile: Tile
    net: Net
    shape: int


class RoutingGrid:
    """The tiles row by row, with a wall all round, and a journal by which a move can be undone."""

    tiles: list[Tile]
    width: int
    #: For each side, what a step through it adds to a tile's number.
    strides: list[Small]
    #: The cost of each shape, the extra cost of a crossing, and that of sharing a tile illegally.
    shape_costs: list[Small]
    crossing_cost: int
    congestion_cost: int
    #: The area of each shape, the extra area of a crossing, and that of a part by its pin count.
    shape_areas: list[Small]
    crossing_area: int
    part_areas: list[Small]
    #: Each unit of area costs `density_weight` / 65,536 for each unit of density above the free.
    density_weight: int
    free_density: int
    #: The first `changes` entries are the changes since `begin_move`. The rest wait for reuse.
    journal: list[JournalEntry]
    changes: int
    #: A stack of segments that wait for reuse.
    spare_segment: Segment | None

    @exported
    def __init__(self, inside: list[list[bool]], shape_costs: list[Small], crossing: int) -> None:
        """An empty grid. `inside` says for each tile whether it may be used."""
        height, self.width = len(inside) + 2, len(inside[0]) + 2
        self.tiles, self.strides = [], [-self.width, 1, self.width, -1]
        for row in range(-1, height - 1):
            for column in range(-1, self.width - 1):
                is_in_range = 0 <= row < height - 2 and 0 <= column < self.width - 2
                is_wall = not (is_in_range and inside[row][column])
                self.tiles.append(Tile(row, column, len(self.tiles), is_wall))
        self.shape_costs, self.crossing_cost, self.congestion_cost = shape_costs, crossing, 0
        self.journal, self.changes, self.spare_segment = [], 0, None

    @exported
    def set_areas(
        self, shapes: list[Small], crossing: int, parts: list[Small], weight: int, free: int
    ) -> None:
        """Say what area things take, and what density costs. Call this before any are laid."""
        self.shape_areas, self.crossing_area, self.part_areas = shapes, crossing, parts
        self.density_weight, self.free_density = weight, free

    def _density_cost(self, tile: Tile, area: int) -> int:
        excess = max(tile.density - self.free_density, 0) + tile.rent
        return area * excess * self.density_weight >> 16

    def _shape_area(self, tile: Tile, shape: int) -> int:
        return self.shape_areas[shape] + tile.crossings(shape) * self.crossing_area

    def _part_area(self, part: Part | None) -> int:
        return 0 if part is None else self.part_areas[len(part.pins)]

    def area_in(self, tile: Tile) -> int:
        """The area of all that a tile holds."""
        area = self._part_area(tile.part) + tile.across * tile.down * self.crossing_area
        segment = tile.top_segment
        while segment is not None:
            area, segment = area + self.shape_areas[segment.shape], segment.below
        return area

    def _add_density(self, tile: Tile, area: int) -> None:
        """Tell the eight tiles around that this one holds so much more area."""
        if area:
            for side in range(4):
                number = tile.number + self.strides[side]
                self.tiles[number].density += 2 * area
                self.tiles[number + self.strides[(side + 1) & 3]].density += area

    def at(self, row: int, column: int) -> Tile:
        """The tile in a row and column."""
        return self.tiles[(row + 1) * self.width + column + 1]

    def under(self, part: Part) -> Tile:
        """The tile that holds a part."""
        return self.at(part.row, part.column)

    def beyond(self, tile: Tile, side: int) -> Tile:
        """The neighbouring tile on a side."""
        return self.tiles[tile.number + self.strides[side]]

    def put(self, part: Part | None, tile: Tile) -> int:
        """Put a part, or none, in the place of a tile's part. Returns the change in cost."""
        old, new = self._part_area(tile.part), self._part_area(part)
        self._add_density(tile, new - old)
        added = int(part is not None) - int(tile.part is not None)
        tile.part = part
        tile.occupancy += added
        if part is not None:
            part.row, part.column = tile.row, tile.column
        return added * tile.history + self._density_cost(tile, new) - self._density_cost(tile, old)

    def price(self, tile: Tile, shape: int) -> int:
        """What it would cost to add a segment of that shape to a tile."""
        if is_end(shape):
            return self._pin_price(tile, shape)
        cost = self.shape_costs[shape] + self._density_cost(tile, self._shape_area(tile, shape))
        crossings = tile.crossings(shape)
        congestion = (tile.occupancy - crossings) * (self.congestion_cost + tile.history)
        return cost + tile.history + crossings * self.crossing_cost + congestion

    def _pin_price(self, tile: Tile, end: int) -> int:
        """A pin is free, unless other pins leave the tile through the same side."""
        if not end:
            return 0
        segment, rivals = tile.top_segment, 0
        while segment is not None:
            rivals += int(segment.shape == end)
            segment = segment.below
        return rivals * (self.congestion_cost + tile.history)

    def is_congested(self, tile: Tile) -> bool:
        """Whether the tile holds something that no single gadget could do."""
        if tile.top_segment is not None and tile.occupancy > 1:
            return not (tile.occupancy == 2 and tile.across == tile.down == 1)
        segment, taken_sides = tile.top_segment, 0
        while segment is not None:
            if segment.shape & taken_sides or self.shape_costs[segment.shape] >= FORBIDDEN:
                return True
            taken_sides |= segment.shape
            segment = segment.below
        return False

    def set_shape(self, tile: Tile, net: Net, shape: int) -> None:
        """Give a net a shape in a tile, without an entry in the journal. Shape 0 removes it."""
        segment = self._raise_segment(tile, net)
        self._reshape(tile, segment, segment.shape, shape)

    def _raise_segment(self, tile: Tile, net: Net) -> Segment:
        """Bring a net's segment to the top of the stack, and take it out of the occupancy.

        If the net has no segment here, it gets an empty one. `_reshape` must follow.
        """
        top = segment = tile.top_segment
        while segment is not None and segment.net is not net:
            segment = segment.below
        if top is None or segment is None:
            top = Segment() if self.spare_segment is None else self.spare_segment
            self.spare_segment, top.below, tile.top_segment = top.below, tile.top_segment, top
            top.net, top.shape = net, 0
        elif segment is not top:
            segment.net, top.net = top.net, net
            segment.shape, top.shape = top.shape, segment.shape
        tile.count_shape(top.shape, -1)
        return top

    def _reshape(self, tile: Tile, top: Segment, old: int, shape: int) -> None:
        """Give the top segment its new shape and count it again, or drop it if it has no sides."""
        self._add_density(tile, self._shape_area(tile, shape) - self._shape_area(tile, old))
        top.shape = shape
        tile.count_shape(shape, 1)
        if not shape:
            tile.top_segment, top.below, self.spare_segment = top.below, self.spare_segment, top

    def begin_move(self) -> None:
        """Empty the journal, so that `undo` returns to the present state."""
        self.changes = 0

    def toggle(self, tile: Tile, net: Net, sides: int) -> int:
        """Add these sides to a net's shape, or remove those it has. Returns the change in cost."""
        segment = self._raise_segment(tile, net)
        old, segment.shape = segment.shape, 0
        change = self.price(tile, old ^ sides) - self.price(tile, old)
        self._reshape(tile, segment, old, old ^ sides)
        if self.changes == len(self.journal):
            self.journal.append(JournalEntry())
        entry = self.journal[self.changes]
        entry.tile, entry.net, entry.shape = tile, net, old
        self.changes += 1
        return change

    def undo(self) -> None:
        """Take back every change to wires since `begin_move`. Parts stay where they are."""
        while self.changes:
            self.changes -= 1
            entry = self.journal[self.changes]
            self.set_shape(entry.tile, entry.net, entry.shape)
