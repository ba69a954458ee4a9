"""Laying out a netlist, and how the work is shared among placing, routing and compacting."""

import hashlib
import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from minewire.core.kernels.loading import built, extension
from minewire.core.progress import Progress, StageProgress
from minewire.reduce.chance import MODULUS, Chance
from minewire.reduce.compact.compactor import USUAL_WORK, Geometry, compact
from minewire.reduce.compact.kit import Kit
from minewire.reduce.compact.plan import Plan, make_plan
from minewire.reduce.compact.toolbox import Toolbox
from minewire.reduce.frame import ANY_FRAME, Frame
from minewire.reduce.lanes import side_by_side
from minewire.reduce.logic.netlist import Netlist
from minewire.reduce.place.connections import connect, regrouped
from minewire.reduce.place.placer import Region, place
from minewire.reduce.route.costs import routing_costs
from minewire.reduce.route.drawing import Drawing
from minewire.reduce.route.router import route

#: Turns a drawing into the compactor's plan. It may add parts on the way.
Planner = Callable[[Netlist, Drawing], Plan]

#: A budget's sweeps and work, each with the most parts that get it in full. Beyond that the total
#: stays the same, until a part's share is down to an eighth.
_STEPS = (12_000, 5_000), (40_000, 9_000)
_LEAST_EFFORT = 0.02
#: Up to this many parts, each attempt has a twin for a second core. Larger ones differ little.
_TWICE = 2500
#: Up to this many parts, twins have this other aspect, unless the shape is prescribed.
_SMALL, _OBLONG = 24, 1.6
#: Small one-click layouts differ much, and so get this many times the attempts. Small layouts with
#: a set aspect get more still, since they often miss it and then need much padding.
_LUCK, _SHAPING = 4, 8
#: A netlist without cycles gets the effort of so many parts, and at least this share of its own.
_FEW, _EASY = 200, 0.04


class LayoutBudget(NamedTuple):
    """How long to search. It counts steps and not seconds, so that results can be repeated."""

    #: The layouts that are made, of which the smallest is kept.
    attempts: int
    #: For each attempt and part: the placer's moves and the router's work.
    sweeps: int
    work: int
    #: The compactor's work for each node.
    shuffles: float


def budget_for(
    netlist: Netlist, effort: float, one_click: bool = False, frame: Frame = ANY_FRAME
) -> LayoutBudget:
    """The budget for a netlist."""
    parts = len(netlist.parts)
    rounds = max(1, int(math.sqrt(100 * effort / parts)))
    share = max(effort, _LEAST_EFFORT) / rounds * _tangle(netlist)
    sweeps, work = (
        round(share * steps * min(1, max(fullest / parts, 1 / 8))) for steps, fullest in _STEPS
    )
    twins = 2 if effort and parts <= _TWICE else 1
    rounds *= _LUCK if one_click and effort >= 1 and parts <= _SMALL else 1
    rounds *= _SHAPING if frame.is_padded_to_shape and effort and parts <= _FEW else 1
    return LayoutBudget(rounds * twins, sweeps, work, share * USUAL_WORK)


def _tangle(netlist: Netlist) -> float:
    """The share of the effort that a netlist needs: little if it is large and has few cycles."""
    literals = [literal for part in netlist.parts for literal in part.literals]
    cycles = len(literals) - len({literal >> 1 for literal in literals}) - len(netlist.parts) + 1
    return min(1, max(_EASY, (_FEW + 5 * max(cycles, 0)) / len(netlist.parts)))


def seeded(*seeds: int) -> Chance:
    """A generator for these seeds. Different seeds give unrelated streams."""
    digest = hashlib.sha256(" ".join(map(hex, seeds)).encode()).digest()
    return built(Chance)(1 + int.from_bytes(digest, "big") % (MODULUS - 1))


class Task(NamedTuple):
    """What there is to lay out, with what, and into which shape."""

    netlist: Netlist
    kit: Kit
    frame: Frame = ANY_FRAME
    planner: Planner = make_plan


def lay_out(task: Task, seed: int, effort: float, progress: Progress) -> Geometry:
    """The smallest geometry found with that effort."""
    budget = budget_for(task.netlist, effort, task.kit.one_click, task.frame)

    def best_of(
        numbers: Iterable[int], progress: Progress
    ) -> tuple[tuple[float, int], int, Geometry]:
        tools = Toolbox(task.kit)
        made = ((_attempt(task, tools, budget, seed, n, progress), n) for n in numbers)
        return min((task.frame.area(geometry.size), n, geometry) for geometry, n in made)

    extension()  # Or each thread might say that it is missing.
    return min(side_by_side(best_of, budget.attempts, progress))[2]


def _attempt(
    task: Task, tools: Toolbox, budget: LayoutBudget, seed: int, number: int, progress: Progress
) -> Geometry:
    def stage(name: str) -> StageProgress:
        which = f", attempt {number + 1} of {budget.attempts}" if budget.attempts > 2 else ""
        return partial(progress, name + which)

    netlist, kit, frame, planner = task
    if number % 2 and len(netlist.parts) <= _SMALL and not frame.is_strict:
        frame = Frame(_OBLONG)
    chance, connections = seeded(seed, number), connect(netlist)
    region, costs = (
        Region(kit.lean, frame.aspect),
        routing_costs(kit.bulk, kit.breadth, netlist.parts),
    )
    placement = place(connections, region, budget.sweeps, chance, stage("placing"))
    work = budget.work * len(netlist.parts)
    drawing = route(placement, region, costs, work, chance, stage("routing"))
    plan = planner(regrouped(netlist, connections, drawing.connections), drawing)
    return compact(plan, tools, frame, budget.shuffles, chance, stage("compacting"))
