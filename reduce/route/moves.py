"""Kernel: the router's moves. It reroutes a wire, moves a part or regroups a tree, if that pays."""

from __future__ import annotations

from minewire.core.kernels.declarations import exported, without_lock
from minewire.reduce.chance import HUGE, Chance
from minewire.reduce.place.wiring import Net, Part, Pin, Wiring
from minewire.reduce.route.maze import Maze
from minewire.reduce.route.tiles import Tile, TileGrid, opposite

#: The work that a move counts for before it has searched at all.
_OVERHEAD = 10
#: Pins of a tree that are more tiles apart than this do not try to trade.
_TRADE_REACH = 8


class Mover:
    """Parts and wires on a grid, and the annealing of them."""

    grid: TileGrid
    wiring: Wiring
    maze: Maze
    chance: Chance
    temperature: float
    #: The tiles that clashed at the last survey, less those since seen to be resolved.
    clashes: list[Tile]
    #: The nets that the move in hand has cut.
    loose: list[Net]

    @exported
    def __init__(self, grid: TileGrid, wiring: Wiring, chance: Chance) -> None:
        self.grid, self.wiring, self.chance = grid, wiring, chance
        self.maze, self.clashes, self.loose = Maze(grid, chance), [], []

    @exported
    def put_part(self, number: int, row: int, column: int) -> None:
        """Put a part on the grid."""
        self.grid.put(self.wiring.parts[number], self.grid.at(row, column))

    @exported
    def put_wire(self, row: int, column: int, net: int, shape: int) -> None:
        """Put a piece of wire on the grid."""
        self.grid.lay(self.grid.at(row, column), self.wiring.nets[net], shape)

    @exported
    def wires_in(self, row: int) -> list[tuple[int, int, int, int]]:
        """The pieces of wire in a row, as `put_wire` takes them."""
        wires = []
        for column in range(self.grid.width - 2):
            tile = self.grid.at(row, column)
            for height in range(tile.count_nets()):
                net = tile.net_at(height)
                wires.append((row, column, net.number, tile.shape_of(net)))
        return wires

    @exported
    def set_clash_cost(self, cost: int) -> None:
        """Set what a clash costs, besides its tile's toll."""
        self.grid.clash_cost = cost

    @exported
    def complete(self, net: int) -> bool:
        """Connect a net, clashes or not. False if the grid is far too crowded."""
        self.grid.begin()
        return self.maze.mend(self.wiring.nets[net], HUGE // 2) < HUGE

    @exported
    def survey(self, rise: int, keep: int) -> int:
        """Count the clashes and raise their tolls; other tiles keep `keep` 256ths of theirs."""
        self.clashes.clear()
        for tile in self.grid.tiles:
            if self.grid.has_clash(tile):
                self.clashes.append(tile)
                tile.toll += rise
            else:
                tile.toll = tile.toll * keep >> 8
        return len(self.clashes)

    @exported
    def clash_places(self) -> list[tuple[int, int]]:
        """The row and column of each tile in `clashes`."""
        return [(tile.row, tile.column) for tile in self.clashes]

    @without_lock
    def improve(self, work: int, share: int, temperature: float) -> None:
        """Spend `work` on moves, `share` in 100 of them at clashes.

        With a share of 100, stop once those are resolved.
        """
        chance, finder, parts = self.chance, self.maze.finder, self.wiring.parts
        finder.work, self.temperature = 0, temperature
        while finder.work < work and (len(self.clashes) or share < 100):
            if len(self.clashes) and chance.below(100) < share:
                self._tackle(chance.below(len(self.clashes)))
            else:
                self._disturb(parts[chance.below(len(parts))])

    def _tackle(self, index: int) -> None:
        """Make a random move at one of the clashes, or strike it off if it is resolved."""
        chance, tile = self.chance, self.clashes[index]
        if not self.grid.has_clash(tile):
            self.clashes[index] = self.clashes[len(self.clashes) - 1]
            self.clashes.pop()
            return
        net, choice = tile.net_at(chance.below(tile.count_nets())), chance.below(10)
        part = tile.part if choice < 7 else None
        if part is None and choice >= 4:
            part = self._wander(tile, net, 1 + chance.below(6)).part
        if part is not None and choice >= 3:
            self._disturb(part)
        elif choice & 1:
            self._reroute(tile, net)
        else:
            self._exchange(tile, tile)

    def _disturb(self, part: Part) -> None:
        """Make a random move of a part, or of one of its wires."""
        chance, grid = self.chance, self.grid
        pin = part.pins[chance.below(len(part.pins))]
        here, choice = grid.under(part), chance.below(100)
        if choice < 20:
            tile = self._wander(here, pin.net, chance.below(8))
            if choice < 12:
                self._reroute(tile, pin.net)
            else:
                self._exchange(tile, tile)
            return
        if choice < 40 and len(pin.mates):
            for _ in range(4):
                mate = pin.any_mate(chance)
                is_near: bool = mate.part.distance(part.row, part.column) <= _TRADE_REACH
                if is_near and pin.may_trade(mate):
                    self._trade(pin, mate)
                    return
        there = here
        if choice < 75:
            there = self._wander(here, pin.net, 1 + chance.below(2 + chance.below(10)))
        if choice >= 50:
            there = grid.beyond(there, chance.below(4))
        if choice >= 88 and not there.is_wall:
            there = grid.beyond(there, chance.below(4))
        self._exchange(here, here if there.is_wall else there)

    def _wander(self, tile: Tile, net: Net, steps: int) -> Tile:
        """The tile that a random walk along a net reaches."""
        back = 0
        for _ in range(steps):
            sides = tile.shape_of(net) & ~back
            if not sides:
                break
            side = self.chance.below(4)
            while not sides >> side & 1:
                side = (side + 1) & 3
            tile, back = self.grid.beyond(tile, side), 1 << opposite(side)
        return tile

    def _reroute(self, tile: Tile, net: Net) -> None:
        """Lay one net anew where it passes a tile."""
        self._begin()
        self._mend_or_undo(self._cut(tile, net))

    def _exchange(self, here: Tile, there: Tile) -> None:
        """Clear two tiles of wires, and exchange their parts. They may be the same tile."""
        self._begin()
        change = self._clear(here) + self._clear(there) + self._swap_parts(here, there)
        self._loosen_pins(here.part)
        self._loosen_pins(there.part)
        if not self._mend_or_undo(change):
            self._swap_parts(here, there)

    def _trade(self, pin: Pin, mate: Pin) -> None:
        """Let two operands of a tree trade sockets."""
        self._begin()
        here, there = self.grid.under(pin.part), self.grid.under(mate.part)
        change = self._cut(here, pin.net) + self._cut(there, pin.net)
        change += self._cut(there, mate.net) + self._cut(here, mate.net)
        pin.trade(mate)
        if not self._mend_or_undo(change):
            pin.trade(mate)

    def _begin(self) -> None:
        self.grid.begin()
        self.loose.clear()
        self.maze.finder.work += _OVERHEAD

    def _swap_parts(self, here: Tile, there: Tile) -> int:
        part = here.part
        return self.grid.put(there.part, here) + self.grid.put(part, there)

    def _clear(self, tile: Tile) -> int:
        change = 0
        while tile.top_lane is not None:
            change += self._cut(tile, tile.net_at(0))
        return change

    def _cut(self, tile: Tile, net: Net) -> int:
        self._loosen(net)
        return self.maze.cut(tile, net)

    def _loosen_pins(self, part: Part | None) -> None:
        if part is not None:
            for pin in part.pins:
                self._loosen(pin.net)

    def _loosen(self, net: Net) -> None:
        for other in self.loose:
            if other is net:
                return
        self.loose.append(net)

    def _mend_or_undo(self, change: int) -> bool:
        """Mend the loose nets in a random order, unless that costs more than the heat tolerates."""
        allowed = self.chance.tolerance(self.temperature)
        while len(self.loose) and change <= allowed:
            index = self.chance.below(len(self.loose))
            net, self.loose[index] = self.loose[index], self.loose[len(self.loose) - 1]
            self.loose.pop()
            change += self.maze.mend(net, allowed - change)
        if change > allowed:
            self.grid.undo()
        return change <= allowed
