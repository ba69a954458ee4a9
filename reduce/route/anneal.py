"""Kernel: the router's annealing moves.

A move rips up some nets, may move a part or swap two operands of a tree of gates, and reroutes the
nets. It is undone if it raises the cost by more than the temperature allows.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import exported, without_lock
from minewire.reduce.annealing import RandomStream
from minewire.reduce.place.wiring import Net, Part, Pin, Wiring
from minewire.reduce.route.grid import RoutingGrid, Tile
from minewire.reduce.route.rip_up import NetRouter
from minewire.reduce.sides import opposite

#: The work that every move counts for, so that even moves which search nothing use up the budget.
_WORK_PER_MOVE = 10
#: Operands of a tree that lie more tiles apart than this are not swapped, as that seldom pays.
_SWAP_RANGE = 8


class RouteAnnealer:
    """Holds parts and wires on a grid, and improves them by simulated annealing."""

    grid: RoutingGrid
    wiring: Wiring
    router: NetRouter
    random: RandomStream
    temperature: float
    #: The tiles that were congested at the last count, less those since found to be legal.
    congested: list[Tile]
    #: The nets that the present move has to reroute.
    ripped_up: list[Net]
    #: The part that moved last. In their order, their tiles are mostly in the processor's cache.
    turn: int

    @exported
    def __init__(self, grid: RoutingGrid, wiring: Wiring, random: RandomStream) -> None:
        self.grid, self.wiring, self.random, self.turn = grid, wiring, random, 0
        self.router, self.congested, self.ripped_up = NetRouter(grid, random), [], []

    @exported
    def put_part(self, number: int, row: int, column: int) -> None:
        """Put the part with that number on the grid."""
        self.grid.put(self.wiring.parts[number], self.grid.at(row, column))

    @exported
    def put_wire(self, row: int, column: int, net: int, shape: int) -> None:
        """Put a segment of a net on the grid."""
        self.grid.set_shape(self.grid.at(row, column), self.wiring.nets[net], shape)

    @exported
    def wires_in(self, row: int) -> list[tuple[int, int, int, int]]:
        """The segments in a row, each as the arguments of `put_wire`."""
        wires = []
        for column in range(self.grid.width - 2):
            tile = self.grid.at(row, column)
            for height in range(tile.count_nets()):
                net = tile.net_at(height)
                wires.append((row, column, net.number, tile.shape_of(net)))
        return wires

    @exported
    def set_congestion_cost(self, cost: int) -> None:
        """Set what it costs to share a tile illegally, besides the tile's history."""
        self.grid.congestion_cost = cost

    @without_lock
    def connect(self, number: int) -> bool:
        """Route a net, through congestion if need be. False if full tiles block every path."""
        return self.router.connect(self.wiring.nets[number])

    @exported
    def count_congestion(self, rise: int, kept: int) -> int:
        """List and count the congested tiles, and add `rise` to the history of each.

        All other tiles keep `kept` / 256 of their history.
        """
        self.congested.clear()
        for tile in self.grid.tiles:
            if self.grid.is_congested(tile):
                self.congested.append(tile)
                tile.history += rise
            else:
                tile.history = tile.history * kept >> 8
        return len(self.congested)

    @exported
    def areas(self) -> list[int]:
        """The area of what each tile holds, row by row, with the walls."""
        areas = []
        for tile in self.grid.tiles:
            areas.append(self.grid.area_in(tile))
        return areas

    @exported
    def set_rents(self, rents: list[int]) -> None:
        """Set the rent of each tile, in the same order."""
        for tile in self.grid.tiles:
            tile.rent = rents[tile.number]

    @exported
    def congested_places(self) -> list[tuple[int, int]]:
        """The row and column of each tile that is listed as congested."""
        return [(tile.row, tile.column) for tile in self.congested]

    @without_lock
    def improve(self, work: int, focus: int, temperature: float) -> None:
        """Spend `work` on moves, of which `focus` percent are made at congested tiles.

        With a focus of 100, stop as soon as none of the listed tiles is congested.
        """
        random, search, parts = self.random, self.router.search, self.wiring.parts
        search.work, self.temperature = 0, temperature
        while search.work < work and (self.congested or focus < 100):
            if self.congested and random.below(100) < focus:
                self._move_at_congestion(random.below(len(self.congested)))
            else:
                self.turn = (self.turn + 1) % len(parts)
                self._move_near(parts[self.turn])

    def _move_at_congestion(self, index: int) -> None:
        """Make a random move at a listed tile, or take it off the list if it is legal by now."""
        random, tile = self.random, self.congested[index]
        if not self.grid.is_congested(tile):
            self.congested[index] = self.congested[-1]
            self.congested.pop()
            return
        # Of 10 choices, the first 3 only reroute. The others move the tile's part, or a part a
        # little way along the net, if there is one.
        net, choice = tile.net_at(random.below(tile.count_nets())), random.below(10)
        part = tile.part if choice < 7 else None
        if part is None and choice >= 4:
            part = self._random_walk(tile, net, 1 + random.below(6)).part
        if part is not None and choice >= 3:
            self._move_near(part)
        elif choice & 1:
            self._reroute(tile, net)
        else:
            self._swap_tiles(tile, tile)

    def _move_near(self, part: Part) -> None:
        """Make a random move of a part, or of one of its wires. Its kind depends on a percentile:

        0 to 19 reroute one net or all nets in a tile on a wire of the part. 20 to 39 swap operands,
        if the part is in a tree. Up to 74 the part moves along a wire, and from 50 it moves one
        tile aside; from 88, two.
        """
        random, grid = self.random, self.grid
        pin = part.pins[random.below(len(part.pins))]
        here, choice = grid.under(part), random.below(100)
        if choice < 20:
            tile = self._random_walk(here, pin.net, random.below(8))
            if choice < 12:
                self._reroute(tile, pin.net)
            else:
                self._swap_tiles(tile, tile)
            return
        if choice < 40 and pin.tree_operands:
            for _ in range(4):
                other = pin.random_tree_operand(random)
                if other.part.distance(part.row, part.column) <= _SWAP_RANGE and pin.may_swap(
                    other
                ):
                    self._swap_operands(pin, other)
                    return
        there = here
        if choice < 75:
            there = self._random_walk(here, pin.net, 1 + random.below(2 + random.below(10)))
        if choice >= 50:
            there = grid.beyond(there, random.below(4))
        if choice >= 88 and not there.is_wall:
            there = grid.beyond(there, random.below(4))
        self._swap_tiles(here, here if there.is_wall else there)

    def _random_walk(self, tile: Tile, net: Net, steps: int) -> Tile:
        """The tile that a random walk along a net reaches. It never turns back."""
        entry = 0
        for _ in range(steps):
            exits = tile.shape_of(net) & ~entry
            if not exits:
                break
            side = self.random.below(4)
            while not exits >> side & 1:
                side = (side + 1) & 3
            tile, entry = self.grid.beyond(tile, side), 1 << opposite(side)
        return tile

    def _reroute(self, tile: Tile, net: Net) -> None:
        """The move that rips up one net at a tile."""
        self._begin_move()
        self._finish_move(self._rip_up(tile, net))

    def _swap_tiles(self, here: Tile, there: Tile) -> None:
        """The move that rips up all nets in two tiles, which may be one, and swaps their parts."""
        self._begin_move()
        change = self._rip_up_all(here) + self._rip_up_all(there) + self._swap_parts(here, there)
        self._note_pins_in(here)
        self._note_pins_in(there)
        if not self._finish_move(change):
            self._swap_parts(here, there)

    def _swap_operands(self, pin: Pin, other: Pin) -> None:
        """The move that swaps two operands of a tree of gates."""
        self._begin_move()
        here, there = self.grid.under(pin.part), self.grid.under(other.part)
        change = self._rip_up(here, pin.net) + self._rip_up(there, pin.net)
        change += self._rip_up(there, other.net) + self._rip_up(here, other.net)
        pin.swap(other)
        if not self._finish_move(change):
            pin.swap(other)

    def _begin_move(self) -> None:
        self.router.begin_move()
        self.ripped_up.clear()
        self.router.search.work += _WORK_PER_MOVE

    def _swap_parts(self, here: Tile, there: Tile) -> int:
        part = here.part
        return self.grid.put(there.part, here) + self.grid.put(part, there)

    def _rip_up_all(self, tile: Tile) -> int:
        change = 0
        while tile.top_segment is not None:
            change += self._rip_up(tile, tile.net_at(0))
        return change

    def _rip_up(self, tile: Tile, net: Net) -> int:
        self._note_net(net)
        return self.router.rip_up(tile, net)

    def _note_pins_in(self, tile: Tile) -> None:
        if tile.part is not None:
            for pin in tile.part.pins:
                self._note_net(pin.net)
                self.router.note_loose_end(tile, pin.net)

    def _note_net(self, net: Net) -> None:
        """Note that a net has to be rerouted in this move."""
        for other in self.ripped_up:
            if other is net:
                return
        self.ripped_up.append(net)
        net.fragments = 1

    def _finish_move(self, change: int) -> bool:
        """Reroute the noted nets in a random order, after a `change` in cost so far.

        Returns whether the move is accepted. If it is not, the wires are put back.
        """
        allowed = self.random.allowed_increase(self.temperature)
        while self.ripped_up and change <= allowed:
            index = self.random.below(len(self.ripped_up))
            net, self.ripped_up[index] = self.ripped_up[index], self.ripped_up[-1]
            self.ripped_up.pop()
            change += self.router.reroute(net, allowed - change)
        if change > allowed:
            self.grid.undo()
        return change <= allowed
