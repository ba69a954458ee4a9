"""Kernel: rip-up and reroute of one net.

Ripping up removes a net from one tile, and on from there as far as the next pins and branches. The
net falls into fragments. Rerouting joins these one by one to the first, each by its cheapest path.
It looks only at the tiles near the loose ends, so a move costs no more on a net of any size.
"""

from __future__ import annotations

from minewire.reduce.annealing import HUGE, RandomStream
from minewire.reduce.place.wiring import Net
from minewire.reduce.route.grid import RoutingGrid, Tile
from minewire.reduce.route.search import Fragment, PathSearch, PathStep
from minewire.reduce.sides import is_end, only_side, opposite

#: A fragment is followed for so many tiles from its loose end. The new wire joins it within those.
_REACH = 40


class NetRouter:
    """Rips up and reroutes nets on a grid. It adds its own work to that of its `search`."""

    grid: RoutingGrid
    search: PathSearch
    #: The tiles at which the present move has left loose ends, and the net of each.
    loose_tiles: list[Tile]
    loose_nets: list[Net]
    #: The fragments of the net that is being rerouted, and the union of those joined so far.
    fragments: list[Fragment]
    joined: Fragment
    #: The mark for the next fragment. Marks only rise, so old ones never need to be erased.
    next_mark: int

    def __init__(self, grid: RoutingGrid, random: RandomStream) -> None:
        self.grid, self.search = grid, PathSearch(grid, random)
        self.fragments, self.joined, self.next_mark = [Fragment()], Fragment(), 1
        self.loose_tiles, self.loose_nets = [], []

    def begin_move(self) -> None:
        """Forget the loose ends and the changes of the move before."""
        self.grid.begin_move()
        self.loose_tiles.clear()
        self.loose_nets.clear()

    def note_loose_end(self, tile: Tile, net: Net) -> None:
        """Note that a fragment of the net may end in this tile."""
        self.loose_tiles.append(tile)
        self.loose_nets.append(net)

    def rip_up(self, tile: Tile, net: Net) -> int:
        """Remove a net from a tile, and the wires that then dangle. Returns the change in cost."""
        sides = tile.shape_of(net)
        change = self.grid.toggle(tile, net, sides)
        self.note_loose_end(tile, net)
        # Each side leads to a fragment, and a pin is one by itself.
        net.fragments -= int(not is_end(sides))
        for side in range(4):
            if sides >> side & 1:
                change += self._remove_dangling(tile, side, net)
                net.fragments += 1
        return change

    def _remove_dangling(self, tile: Tile, side: int, net: Net) -> int:
        """Remove the wire that leaves a tile through a side, up to a pin or a branch."""
        change = 0
        while True:
            self.search.work += 1
            tile, entry = self.grid.beyond(tile, side), 1 << opposite(side)
            exits = tile.shape_of(net) ^ entry
            if not exits or not is_end(exits):
                self.note_loose_end(tile, net)
                return change + self.grid.toggle(tile, net, entry)
            change += self.grid.toggle(tile, net, entry | exits)
            side = only_side(exits)

    def connect(self, net: Net) -> bool:
        """Route a net that has no wire yet. Each pin heads for its parent in the spanning tree."""
        net.build_spanning_tree()
        first_mark, joined, start = self.next_mark, self.joined, self.fragments[0]
        for pin in net.pins:
            tile = self.grid.under(pin.part)
            tile.fragment, tile.own_shape = self.next_mark, 0
            self.next_mark += 1
        joined.restart(first_mark)
        for pin in net.pins:
            if pin.parent is not None:
                self.grid.begin_move()
                start.tiles.clear()
                start.tiles.append(self.grid.under(pin.part))
                joined.tiles.clear()
                joined.tiles.append(self.grid.under(pin.parent.part))
                last = self.search.find(start, joined, first_mark, HUGE // 2)
                if last is None:
                    return False
                self._lay_path(last, net)
                joined.last_mark += 1
        return True

    def reroute(self, net: Net, limit: int) -> int:
        """Join all fragments of a net, and return the cost. Past `limit`, stop and return HUGE."""
        first_mark, joined, spent = self.next_mark, self.joined, 0
        count = self._find_fragments(net)
        if count != net.fragments:
            return HUGE  # Two loose ends are joined beyond the reach, and a path would make a loop.
        joined.restart(first_mark)
        for number in range(count):
            fragment = self.fragments[number]
            if number:
                # The search heads for the smaller of the two, whose box gives a better estimate.
                if len(fragment.tiles) <= len(joined.tiles):
                    last = self.search.find(joined, fragment, first_mark, limit - spent)
                else:
                    last = self.search.find(fragment, joined, first_mark, limit - spent)
                if last is None:
                    return HUGE
                spent += self._lay_path(last, net)
            if number < count - 1:
                joined.last_mark = fragment.last_mark
                for tile in fragment.tiles:
                    joined.tiles.append(tile)
        return spent

    def _find_fragments(self, net: Net) -> int:
        """List and mark the fragments at a net's loose ends, and return how many there are."""
        first_mark, count, tiles = self.next_mark, 0, 0
        for index in range(len(self.loose_tiles)):
            tile = self.loose_tiles[index]
            if self.loose_nets[index] is net and tile.fragment < first_mark and tile.holds(net):
                if count == len(self.fragments):
                    self.fragments.append(Fragment())
                self._flood(self.fragments[count], tile, net)
                tiles += len(self.fragments[count].tiles)
                count += 1
        self.search.work += tiles // 2
        return count

    def _flood(self, fragment: Fragment, first: Tile, net: Net) -> None:
        """Fill a fragment with the nearest tiles that the net connects to `first`."""
        mark = self.next_mark
        self.next_mark += 1
        fragment.restart(mark)
        first.fragment = mark
        fragment.tiles.append(first)
        for tile in fragment.tiles:
            tile.own_shape = tile.shape_of(net)
            for side in range(4):
                if tile.own_shape >> side & 1 and len(fragment.tiles) < _REACH:
                    onward = self.grid.beyond(tile, side)
                    if onward.fragment != mark:
                        onward.fragment = mark
                        fragment.tiles.append(onward)

    def _lay_path(self, last: PathStep, net: Net) -> int:
        """Lay a path from its end back to its start, and return its cost. Its tiles are joined."""
        step: PathStep | None = last
        tile, exits, cost = last.tile, 0, 0
        while step is not None:
            if tile.fragment < self.joined.first_mark:
                if tile.shape_of(net):
                    return HUGE  # The path meets its own net beyond the reach.
                tile.fragment, tile.own_shape = self.joined.first_mark, 0
                self.joined.tiles.append(tile)
            cost += self._add_sides(tile, net, exits | 1 << opposite(step.side))
            tile, exits = self.grid.beyond(tile, opposite(step.side)), 1 << step.side
            step = step.previous
        return cost + self._add_sides(tile, net, exits)

    def _add_sides(self, tile: Tile, net: Net, sides: int) -> int:
        tile.own_shape |= sides
        return self.grid.toggle(tile, net, sides)
