"""Laying out a netlist: several attempts at placing, routing and compacting, within a budget."""

import hashlib
import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from minewire.core.kernels.loading import built, extension
from minewire.core.progress import Progress, StageProgress
from minewire.gadgets.kinds import COUNTING
from minewire.reduce.annealing import MODULUS, RandomStream
from minewire.reduce.compact.compactor import CompactLayout, compact
from minewire.reduce.compact.effort import USUAL_WORK
from minewire.reduce.compact.library.cell_library import CellLibrary
from minewire.reduce.compact.library.records import LibraryRecords
from minewire.reduce.compact.step1_plan import Plan, make_plan
from minewire.reduce.frame import ANY_FRAME, Frame
from minewire.reduce.logic.netlist import Netlist
from minewire.reduce.place.connections import connect, regrouped
from minewire.reduce.place.placer import Region, place
from minewire.reduce.route.costs import routing_costs
from minewire.reduce.route.drawing import Drawing
from minewire.reduce.route.router import route
from minewire.reduce.threads import run_in_threads

#: Turns a drawing into the compactor's plan. It may add parts on the way.
Planner = Callable[[Netlist, Drawing], Plan]

#: At an effort of 1: the placer's moves and the router's work for each part. The second figure of
#: each pair is the most parts that get so much. More parts share the same total, but each still
#: gets at least an eighth.
_STEPS = (12_000, 5_000), (40_000, 9_000)
#: An effort of 0 still searches this much, since legalising a wholly random layout takes longer.
_LEAST_EFFORT = 0.02
#: Up to this many parts, attempts come in pairs for two cores. Larger layouts differ too little.
_MOST_PARTS_FOR_PAIRS = 2500
#: The most parts of a netlist that counts as small, and as medium.
_SMALL_NETLIST, _MEDIUM_NETLIST = 24, 200
#: A small netlist may pack better into an oblong, so every second attempt aims for this aspect.
_SECOND_ASPECT = 1.6
#: Small one-click layouts differ much in size, and so get this many times the attempts.
_ONE_CLICK_ATTEMPTS = 4
#: Up to medium size, a layout often misses a set aspect and needs much padding. So it gets more.
_ASPECT_ATTEMPTS = 8
#: Even a huge netlist without cycles gets this share of the usual effort.
_LEAST_DIFFICULTY = 0.04
#: A counting gadget adds the effort of so many parts. At 4, a 3-SAT board is some 8% larger.
_CONSTRAINT_EFFORT = 10


class LayoutBudget(NamedTuple):
    """How long to search. It counts steps and not seconds, so that results can be repeated."""

    #: The layouts that are made, of which the smallest is kept.
    attempts: int
    #: In each attempt and for each part: the placer's moves and the router's work.
    sweeps: int
    routing_work: int
    #: The compactor's work for each node.
    compaction_work: float


def budget_for(
    netlist: Netlist, effort: float, one_click: bool = False, frame: Frame = ANY_FRAME
) -> LayoutBudget:
    """The budget for a netlist. A small one gets many short attempts, and a large one few."""
    parts = len(netlist.parts)
    rounds = max(1, int(math.sqrt(100 * effort / parts)))
    share = max(effort, _LEAST_EFFORT) / rounds * _difficulty(netlist)
    sweeps, routing_work = (
        round(share * steps * min(1, max(fullest / parts, 1 / 8))) for steps, fullest in _STEPS
    )
    per_round = 2 if effort and parts <= _MOST_PARTS_FOR_PAIRS else 1
    rounds *= _ONE_CLICK_ATTEMPTS if one_click and effort >= 1 and parts <= _SMALL_NETLIST else 1
    rounds *= (
        _ASPECT_ATTEMPTS if frame.is_padded_to_shape and effort and parts <= _MEDIUM_NETLIST else 1
    )
    return LayoutBudget(rounds * per_round, sweeps, routing_work, share * USUAL_WORK)


def _difficulty(netlist: Netlist) -> float:
    """The share of the usual effort that a netlist needs.

    Only cycles can force wires to cross. So a large netlist with few of them, such as a wide gate
    or a chain, needs no more effort in all than a medium one does. Each cycle counts as five more
    parts. Constraints are few parts for many crossings, so they add effort if they form
    many cycles.
    """
    parts, literals = len(netlist.parts), [n for part in netlist.parts for n in part.literals]
    cycles = len(literals) - len({literal >> 1 for literal in literals}) - parts + 1
    share = min(1, max(_LEAST_DIFFICULTY, (_MEDIUM_NETLIST + 5 * max(cycles, 0)) / parts))
    constraints = sum(part.kind in COUNTING for part in netlist.parts)
    entangled = max(0, min(constraints, cycles - _SMALL_NETLIST, _MEDIUM_NETLIST // 2))
    return share * (1 + _CONSTRAINT_EFFORT * entangled / parts)


def seeded(*seeds: int) -> RandomStream:
    """A random stream for these seeds. Different seeds give unrelated streams."""
    digest = hashlib.sha256(" ".join(map(hex, seeds)).encode()).digest()
    return built(RandomStream)(1 + int.from_bytes(digest, "big") % (MODULUS - 1))


class Task(NamedTuple):
    """What there is to lay out, with which gadgets, and into which shape."""

    netlist: Netlist
    library: CellLibrary
    frame: Frame = ANY_FRAME
    planner: Planner = make_plan


def lay_out(task: Task, seed: int, effort: float, progress: Progress) -> CompactLayout:
    """The smallest layout of all attempts. It does not depend on the number of threads."""
    budget = budget_for(task.netlist, effort, task.library.one_click, task.frame)

    def best_of(
        numbers: Iterable[int], progress: Progress
    ) -> tuple[tuple[float, int], int, CompactLayout]:
        records = LibraryRecords(task.library)
        made = ((_attempt(task, records, budget, seed, n, progress), n) for n in numbers)
        return min((task.frame.area(compacted.size), n, compacted) for compacted, n in made)

    extension()  # Load the kernels now, so that a warning about them is given only once.
    return min(run_in_threads(best_of, budget.attempts, progress))[2]


def _attempt(
    task: Task,
    records: LibraryRecords,
    budget: LayoutBudget,
    seed: int,
    number: int,
    progress: Progress,
) -> CompactLayout:
    """Place, route and compact once, with the random stream of the attempt's `number`."""

    def stage(name: str) -> StageProgress:
        which = f", attempt {number + 1} of {budget.attempts}" if budget.attempts > 2 else ""
        return partial(progress, name + which)

    netlist, library, frame, planner = task
    if number % 2 and len(netlist.parts) <= _SMALL_NETLIST and not frame.is_strict:
        frame = Frame(_SECOND_ASPECT)
    random, connections = seeded(seed, number), connect(netlist)
    region = Region(library.row_shift, frame.aspect)
    costs = routing_costs(library.area, library.wire_pitch, netlist.parts)
    placement = place(connections, region, budget.sweeps, random, stage("placing"))
    work = budget.routing_work * len(netlist.parts)
    drawing = route(placement, region, costs, work, random, stage("routing"))
    plan = planner(regrouped(netlist, connections, drawing.connections), drawing)
    return compact(plan, records, frame, budget.compaction_work, random, stage("compacting"))
