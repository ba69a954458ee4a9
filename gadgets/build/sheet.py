"""Gadgets on a sheet of sites, and the wires that can run between them.

A set of sites is one integer, with a bit for each.
"""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, permutations
from typing import NamedTuple

import numpy as np

from minewire.gadgets.files.compose import Part
from minewire.gadgets.gadget import MAX_SITES, Gadget, Side
from minewire.gadgets.wires import WIRES

#: The sites along a side of the sheet.
SIZE = MAX_SITES + 48


class End(NamedTuple):
    """Where a wire stops: its last site, the side that it heads for, and a bit for its own cell.

    That cell holds the link's signal XOR `flip`.
    """

    row: int
    column: int
    side: Side
    flip: int

    @property
    def mate(self) -> "End":
        """The end that this one can meet."""
        down, right = self.side.step
        return End(self.row + down, self.column + right, self.side.opposite, self.flip ^ 1)


class Block(NamedTuple):
    """A gadget with its box at the sheet's first site, and its ends in the order of some use."""

    gadget: Gadget
    sites: int
    cost: int
    ends: tuple[End, ...]


class Trail(NamedTuple):
    """Parts in a row, with the sites that they take."""

    parts: tuple[Part, ...] = ()
    sites: int = 0
    cost: int = 0


def block_of(gadget: Gadget, ports: Iterable[int], flips: Iterable[int], gap: bool) -> Block:
    """A gadget, with those ports as its ends. A `gap` keeps zeros below it and on its right."""
    (height, width), reach = (gadget.height, gadget.width), WIRES[gadget.tiling].reach
    taken = np.zeros((height + 1, SIZE), np.bool_)
    taken[:height, :width] = gadget.footprint.reshape(height, width, -1).any(axis=2)
    if gap:
        taken |= np.roll(taken, 1, axis=0)
        taken |= np.roll(taken, 1, axis=1)
        for port in gadget.ports:
            wire = slice(max(port.offset - reach, 0), port.offset + reach + 2)
            if port.side in (Side.E, Side.S):
                taken[(height, wire) if port.side == Side.S else (wire, width)] = False
    ends = tuple(
        End(*gadget.ports[i].site(gadget.height, gadget.width), gadget.ports[i].side, flip)
        for i, flip in zip(ports, flips, strict=True)
    )
    sites = int.from_bytes(np.packbits(taken, bitorder="little"), "little")
    return Block(gadget, sites, sites.bit_count(), ends)


def extended(trail: Trail, block: Block, which: int, at: End) -> tuple[Trail, list[End]] | None:
    """The trail with a block whose end number `which` is `at`, and where its ends then lie."""
    gadget, end = block.gadget, block.ends[which]
    row, column = at.row - end.row, at.column - end.column
    if end[2:] != at[2:] or not (
        0 <= row < SIZE - gadget.height and 0 <= column < SIZE - gadget.width
    ):
        return None
    if (sites := block.sites << row * SIZE + column) & trail.sites:
        return None
    parts, cost = (*trail.parts, Part(gadget, row, column)), trail.cost + block.cost
    ends = [End(r + row, c + column, side, flip) for r, c, side, flip in block.ends]
    return Trail(parts, trail.sites | sites, cost), ends


class Wiring:
    """The pieces that wires are made of."""

    def __init__(self, pieces: Sequence[Gadget], gap: bool) -> None:
        self._steps: dict[tuple[Side, int], list[Block]] = {}
        #: A period of plain wire, by the side and the flip of the end that it goes on from.
        self.plain: dict[tuple[Side, int], Block] = {}
        moves = set()
        for piece in sorted(pieces, key=lambda piece: piece.footprint.sum()):
            own = piece.own_rows[0]
            for order in permutations(range(2)):
                for flip in 0, 1:
                    block = block_of(piece, order, (flip ^ 1, flip ^ 1 ^ own[0] ^ own[1]), gap)
                    key = block.ends[0].side.opposite, flip
                    (r, c, _, _), (i, j, *onward) = block.ends
                    if (move := (*key, i - r, j - c, *onward)) not in moves:
                        moves.add(move)
                        self._steps.setdefault(key, []).append(block)
                    if piece.kind == "wire":
                        self.plain[key] = block

    def trails(self, start: End, taken: int) -> Iterator[tuple[End, Trail]]:
        """Every end that a wire can be taken to round the `taken` sites, the cheapest first."""
        order, seen = count(), set()
        # A step is tried only when its turn comes, by which time most are of no use.
        queue: list[tuple[int, int, tuple[int, ...], Trail, Block | None, End]]
        queue = [(0, next(order), start, Trail(), None, start)]
        while queue:
            _, _, place, trail, block, end = heappop(queue)
            if place in seen:
                continue
            if block:
                if not (step := extended(trail, block, 0, end.mate)) or step[0].sites & taken:
                    continue
                trail, (_, end) = step
            seen.add(end)
            yield end, trail
            row, column, *_ = end.mate
            for block in self._steps[end.side, end.flip]:
                (r, c, _, _), (i, j, side, flip) = block.ends
                if (place := (row + i - r, column + j - c, side, flip)) not in seen:
                    heappush(
                        queue, (trail.cost + block.cost, next(order), place, trail, block, end)
                    )

    def straight(self, end: End, periods: int) -> tuple[Trail, End]:
        """So many periods of plain wire from an end, or as many as the sheet holds."""
        trail = Trail()
        for _ in range(periods):
            if not (step := extended(trail, self.plain[end.side, end.flip], 0, end.mate)):
                break
            trail, (_, end) = step
        return trail, end
