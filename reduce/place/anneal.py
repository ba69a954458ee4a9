"""Kernel: the placer's annealing moves, which swap parts on a grid of slots to shorten the nets.

A net's length is estimated by a minimum spanning tree of its pins. Unlike a bounding box, a tree
sees whether the readers of a widely used signal lie in a line. A move changes only the lengths of
the trees' links; the trees themselves are rebuilt between batches of moves.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import exported, without_lock
from minewire.reduce.annealing import RandomStream
from minewire.reduce.place.wiring import Part, Pin, Wiring

#: Costs are whole numbers. A slot of wire costs this much, so that temperatures can be below that.
_COST_PER_SLOT = 16
#: A tree takes quadratic time, so a net waits one more turn for each so many pins.
_PINS_A_TURN = 12


class Slot:
    """A place for one part. It may lie outside the region that is to be filled."""

    is_inside: bool
    part: Part | None

    def __init__(self, is_inside: bool) -> None:
        self.is_inside, self.part = is_inside, None


class PlacementAnnealer:
    """Parts in slots, and the moves that shorten their nets."""

    wiring: Wiring
    random: RandomStream
    rows: list[list[Slot]]
    #: The part that moves next. In their order, parts are mostly in the processor's cache.
    turn: int

    @exported
    def __init__(
        self,
        wiring: Wiring,
        inside: list[list[bool]],
        places: list[list[int]],
        random: RandomStream,
    ) -> None:
        self.wiring, self.random, self.turn = wiring, random, 0
        self.rows = [[Slot(is_inside) for is_inside in row] for row in inside]
        for number, (row, column) in enumerate(places):
            self._put(wiring.parts[number], row, column)

    def _put(self, part: Part | None, row: int, column: int) -> None:
        self.rows[row][column].part = part
        if part is not None:
            part.row, part.column = row, column

    @without_lock
    def rebuild_trees(self, turn: int) -> None:
        """Give nets a new minimum spanning tree: all in turn 0, and the large ones less often."""
        for net in self.wiring.nets:
            if turn % (1 + len(net.pins) // _PINS_A_TURN) == 0:
                net.build_spanning_tree()

    @without_lock
    def move_parts(self, moves: int, temperature: float, move_range: int) -> int:
        """Try to move parts by up to `move_range` slots. Returns how many moves were kept.

        A part that is in the way takes the slot of the one that moves.
        """
        random, parts, made = self.random, self.wiring.parts, 0
        for _ in range(moves):
            part, self.turn = parts[self.turn], (self.turn + 1) % len(parts)
            row = part.row + random.below(2 * move_range + 1) - move_range
            column = part.column + random.below(2 * move_range + 1) - move_range
            if not (0 <= row < len(self.rows) and 0 <= column < len(self.rows[0])):
                continue
            slot = self.rows[row][column]
            other = slot.part
            if not slot.is_inside or other is part:
                continue
            change = _part_move_cost(part, row, column, other)
            if other is not None:
                change += _part_move_cost(other, part.row, part.column, part)
            if change <= 0 or change * _COST_PER_SLOT <= random.allowed_increase(
                temperature * _COST_PER_SLOT
            ):
                self._put(other, part.row, part.column)
                self._put(part, row, column)
                made += 1
        return made

    @without_lock
    def swap_operands(self, moves: int, temperature: float) -> None:
        """Try swaps within trees of gates: half as many an operand as `moves` gives a part."""
        random, operands = self.random, self.wiring.operands
        for _ in range(moves * len(operands) // (2 * len(self.wiring.parts))):
            pin = operands[random.below(len(operands))]
            other = pin.random_tree_operand(random)
            change = _pin_move_cost(pin, other.part.row, other.part.column, None)
            change += _pin_move_cost(other, pin.part.row, pin.part.column, None)
            if change * _COST_PER_SLOT <= random.allowed_increase(
                temperature * _COST_PER_SLOT
            ) and pin.may_swap(other):
                pin.swap(other)

    @exported
    def length(self) -> int:
        """The length of all nets, in slots."""
        total = 0
        for net in self.wiring.nets:
            for pin in net.pins:
                if pin.parent is not None:
                    total += net.weight * pin.parent.part.distance(pin.part.row, pin.part.column)
        return total


def _part_move_cost(part: Part, row: int, column: int, partner: Part | None) -> int:
    """How much longer a part's nets get if it moves to a slot, in exchange for `partner`."""
    change = 0
    for pin in part.pins:
        change += _pin_move_cost(pin, row, column, partner)
    return change


def _pin_move_cost(pin: Pin, row: int, column: int, partner: Part | None) -> int:
    """How much longer a pin's links get if it moves. A link to `partner` keeps its length."""
    old_row, old_column, change = pin.part.row, pin.part.column, 0
    if pin.parent is not None and pin.parent.part is not partner:
        change += _link_growth(pin.parent, old_row, old_column, row, column)
    child = pin.first_child
    while child is not None:
        if child.part is not partner:
            change += _link_growth(child, old_row, old_column, row, column)
        child = child.next_sibling
    return change * pin.net.weight


def _link_growth(far_end: Pin, old_row: int, old_column: int, row: int, column: int) -> int:
    """How much longer a link to `far_end` gets if its near end moves."""
    return far_end.part.distance(row, column) - far_end.part.distance(old_row, old_column)
