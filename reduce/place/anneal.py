"""Kernel: annealing of parts on a grid of slots, against wire length.

A net's length is that of a spanning tree of its pins. Unlike a bounding box, a tree sees whether
the readers of a widely used signal lie in a line. The trees are rebuilt between batches of moves.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import exported, without_lock
from minewire.reduce.chance import HUGE, Chance
from minewire.reduce.place.wiring import Net, Part, Pin, Wiring

#: The cost of one slot of wire, so that whole numbers can express low temperatures.
_UNIT = 16


class Slot:
    """A place for one part."""

    is_inside: bool
    part: Part | None

    def __init__(self, is_inside: bool) -> None:
        self.is_inside, self.part = is_inside, None


class Annealer:
    """Parts in slots, and the moves that shorten their nets."""

    wiring: Wiring
    chance: Chance
    rows: list[list[Slot]]

    @exported
    def __init__(
        self, wiring: Wiring, inside: list[list[bool]], places: list[list[int]], chance: Chance
    ) -> None:
        self.wiring, self.chance = wiring, chance
        self.rows = [[Slot(is_inside) for is_inside in row] for row in inside]
        for number, (row, column) in enumerate(places):
            self._put(wiring.parts[number], row, column)

    def _put(self, part: Part | None, row: int, column: int) -> None:
        self.rows[row][column].part = part
        if part is not None:
            part.row, part.column = row, column

    @exported
    def respan(self, fewest: int, most: int) -> None:
        """Give each net of `fewest` to `most` pins a shortest spanning tree."""
        for net in self.wiring.nets:
            if fewest <= len(net.pins) <= most:
                _span(net)

    @without_lock
    def move_parts(self, moves: int, temperature: float, reach: int) -> int:
        """Try moves of at most `reach` slots, and return how many were made."""
        chance, parts, made = self.chance, self.wiring.parts, 0
        for _ in range(moves):
            part = parts[chance.below(len(parts))]
            row = part.row + chance.below(2 * reach + 1) - reach
            column = part.column + chance.below(2 * reach + 1) - reach
            if not (0 <= row < len(self.rows) and 0 <= column < len(self.rows[0])):
                continue
            slot = self.rows[row][column]
            other = slot.part
            if not slot.is_inside or other is part:
                continue
            change = _strain(part, row, column, other)
            if other is not None:
                change += _strain(other, part.row, part.column, part)
            if change <= 0 or change * _UNIT <= chance.tolerance(temperature * _UNIT):
                self._put(other, part.row, part.column)
                self._put(part, row, column)
                made += 1
        return made

    @without_lock
    def trade_pins(self, moves: int, temperature: float) -> None:
        """Try trades within trees, as many as go with so many `moves` of parts."""
        chance, operands = self.chance, self.wiring.operands
        for _ in range(moves * len(operands) // (2 * len(self.wiring.parts))):
            pin = operands[chance.below(len(operands))]
            mate = pin.any_mate(chance)
            change = _stretch(pin, mate.part.row, mate.part.column, None)
            change += _stretch(mate, pin.part.row, pin.part.column, None)
            if change * _UNIT <= chance.tolerance(temperature * _UNIT) and pin.may_trade(mate):
                pin.trade(mate)

    @exported
    def length(self) -> int:
        """The length of all spanning trees, in slots."""
        total = 0
        for net in self.wiring.nets:
            for pin in net.pins:
                if pin.parent is not None:
                    total += net.weight * pin.parent.part.distance(pin.part.row, pin.part.column)
        return total


def _span(net: Net) -> None:
    """Grow the net's spanning tree from its first pin (Prim's method)."""
    for pin in net.pins:
        pin.parent = pin.first_child = None
        pin.is_spanned, pin.gap = False, HUGE
    latest = net.pins[0]
    for _ in range(len(net.pins) - 1):
        latest.is_spanned = True
        row, column, shortest = latest.part.row, latest.part.column, HUGE
        nearest = latest
        for pin in net.pins:
            if not pin.is_spanned:
                gap = pin.part.distance(row, column)
                if gap < pin.gap:
                    pin.gap, pin.parent = gap, latest
                if pin.gap < shortest:
                    nearest, shortest = pin, pin.gap
        assert nearest.parent is not None
        nearest.next_sibling = nearest.parent.first_child
        nearest.parent.first_child = latest = nearest


def _strain(part: Part, row: int, column: int, partner: Part | None) -> int:
    """How much longer a part's nets get if it moves, in exchange for `partner`."""
    change = 0
    for pin in part.pins:
        change += _stretch(pin, row, column, partner)
    return change


def _stretch(pin: Pin, row: int, column: int, partner: Part | None) -> int:
    """How much longer the links of a pin get if it moves; those to `partner` aside."""
    old_row, old_column, change = pin.part.row, pin.part.column, 0
    if pin.parent is not None and pin.parent.part is not partner:
        change += _recedes(pin.parent, old_row, old_column, row, column)
    child = pin.first_child
    while child is not None:
        if child.part is not partner:
            change += _recedes(child, old_row, old_column, row, column)
        child = child.next_sibling
    return change * pin.net.weight


def _recedes(far_end: Pin, old_row: int, old_column: int, row: int, column: int) -> int:
    return far_end.part.distance(row, column) - far_end.part.distance(old_row, old_column)
