"""The search for one need, through boxes that grow."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.build.needs import Need
from minewire.gadgets.gadget import MAX_SITES, Gadget, Side
from minewire.gadgets.kinds import SPECS
from minewire.gadgets.search.encoding.places import transposable
from minewire.gadgets.search.finder import GadgetFinder, lattices
from minewire.gadgets.search.goal import Goal, Wish
from minewire.gadgets.wires import WIRES
from minewire.verify.promises.table import ONE_CLICK, PROMISES

#: In a record of attempts: there is no such gadget. Any other number is the steps that fell short.
RULED_OUT = -1

#: The most sites by which a box is larger, each way, than the smallest that could have ports.
_GROWTH = 20
#: A larger box is often quicker, so after an undecided one the area jumps by this factor.
_JUMP = 1.2
_TIDY_CONFLICTS = 1_000
#: Up to so many cells times table rows, a box is also searched with all its cells.
_FREE_BITS = 300


class Limits(NamedTuple):
    """How far a hunt goes."""

    #: The steps for one box, and the undecided boxes after which it gives up.
    effort: int
    patience: int
    #: Only boxes of fewer sites count.
    area: float = math.inf


def hunt(
    tiling: Tiling,
    need: Need,
    limits: Limits,
    tried: Mapping[str, int],
    record: Callable[[str, int], None],
    deadline: Deadline,
) -> Gadget | None:
    """The gadget in the first box that yields one within the limits.

    What `tried` holds is not done again, and each new attempt goes to `record`.
    """
    (effort, patience, most), least = limits, 0.0
    for goals in _boxes(tiling, need):
        if not least <= (area := goals[0].height * goals[0].width) < most:
            continue
        undecided = False
        for goal in goals:
            key = " ".join(
                [f"{goal.width}x{goal.height}", *(f"{r}{c}" for r, c in sorted(goal.lattice))]
            )
            key += " lined" * goal.lined
            steps = tried.get(key, 0)
            if RULED_OUT < steps < effort:
                try:
                    if gadget := GadgetFinder(goal, deadline, effort=effort).run(_TIDY_CONFLICTS):
                        return gadget
                    steps = RULED_OUT
                except UndecidedError:
                    deadline.check()
                    steps = effort
                record(key, steps)
            # A search off the lattice, or in the ports' lines, is no reason to give up.
            is_bonus = goal.lined or bool(goal.lattice) != bool(goals[0].lattice)
            undecided |= steps != RULED_OUT and not is_bonus
        if undecided:
            least, patience = area * _JUMP, patience - 1
            if not patience:
                break
    return None


def _boxes(tiling: Tiling, need: Need) -> Iterator[list[Goal]]:
    """By rising area, the boxes that are about square, each as a goal for every lattice."""
    wire, spec = WIRES[tiling], SPECS[need.kind]
    names = (*spec.inputs, *spec.outputs, "w")
    wishes = tuple(Wish(names[i], i < len(spec.inputs), side) for i, side in enumerate(need.sides))
    first = Goal(tiling, 0, 0, wishes, need.rows, need.kind, negatable=need.negatable, closed=True)
    first = replace(first, promises=(*PROMISES, *[ONE_CLICK] * need.one_click))
    # The sites across a wire that runs across, and one that runs down.
    rows, columns = (sum(wire.flanks(step)) + 1 for step in ((0, 1), (1, 0)))
    growth = 2 * wire.reach + wire.period if need.reach else _GROWTH
    slant = wire.period + wire.reach if len(wishes) < 3 else 2
    boxes = [
        (rows + i, columns + j)
        for i, j in product(range(-wire.reach, growth + 1), repeat=2)
        if abs(i - j) <= slant and min(rows + i, columns + j) >= 2
    ]
    is_even = not need.reach and transposable(replace(first, height=MAX_SITES, width=MAX_SITES))
    for height, width in sorted(boxes, key=lambda box: (box[0] * box[1], max(box), box)):
        length = height if need.sides[0].step[0] else width
        if need.residue in (None, length % wire.period) and not (is_even and height > width):
            box = _aimed(replace(first, height=height, width=width), need.reach)
            goals = [replace(box, lattice=lattice) for lattice in lattices(tiling)]
            if not goals or (box.bits <= _FREE_BITS and not _is_bipartite(tiling)):
                goals.append(box)
            if len(wishes) > 2 and height == width and not _is_bipartite(tiling):
                middle = tuple(wish._replace(offset=height // 2) for wish in wishes)
                goals.append(replace(box, ports=middle, lined=True))
            if goals := [goal for goal in goals if _has_places(goal)]:
                yield goals


def _aimed(goal: Goal, reach: tuple[int, ...]) -> Goal:
    """The goal with the offsets of a bend's ports, as `Need.reach` asks."""
    if not reach:
        return goal
    first, second = goal.ports
    if len(reach) == 1:
        room = [port.offset for port in goal.places(first)] or [0]
        offset = room[0] + (len(room) - reach[0]) // 2
        aimed = first._replace(offset=offset), second._replace(offset=offset + reach[0])
        return replace(goal, ports=aimed)
    wire, size = WIRES[goal.tiling], {Side.S: goal.height, Side.E: goal.width}

    def aim(wish: Wish, other: Wish, distance: int) -> Wish:
        assert other.side is not None
        # Distances are between the lines just outside a box, so that a turned bend has the same.
        start = wire.run(other.side.step).slack - 1
        offset = size[other.side] - distance if other.side in size else start + distance
        return wish._replace(offset=offset % wire.period, modulus=wire.period)

    return replace(goal, ports=(aim(first, second, reach[0]), aim(second, first, reach[1])))


def _is_bipartite(tiling: Tiling) -> bool:
    """Whether no clue sees both colours of the chessboard, so that a signal keeps to one."""
    return all((i + j) % 2 for i, j in tiling.steps)


def _has_places(goal: Goal) -> bool:
    offsets = [{port.offset for port in goal.places(wish)} for wish in goal.ports]
    return bool(offsets[0] & offsets[1]) if SPECS[goal.kind].straight else all(offsets)
