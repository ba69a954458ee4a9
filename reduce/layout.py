"""Laying out a netlist: several attempts at placing, routing and compacting."""

import hashlib
import math
from collections.abc import Callable
from functools import cache, partial
from threading import get_ident
from typing import NamedTuple

from minewire.core.kernels.loading import built, extension
from minewire.core.progress import Progress
from minewire.reduce.annealing import MODULUS, RandomStream
from minewire.reduce.budget import Budget, budget_for
from minewire.reduce.compact.compactor import CompactLayout, compact
from minewire.reduce.compact.library.cell_library import CellLibrary
from minewire.reduce.compact.library.records import LibraryRecords
from minewire.reduce.compact.step1_plan import Plan, make_plan
from minewire.reduce.frame import ANY_FRAME, Frame
from minewire.reduce.logic.netlist import Netlist
from minewire.reduce.place.connections import connect, regrouped
from minewire.reduce.place.placer import Region, place
from minewire.reduce.route.costs import Costs, routing_costs
from minewire.reduce.route.drawing import Drawing
from minewire.reduce.route.router import route
from minewire.reduce.threads import side_by_side

#: Turns a drawing into the compactor's plan. It may add parts on the way.
Planner = Callable[[Netlist, Drawing], Plan]

#: A few gadgets may pack better from a longer start. So the pairs of attempts, in turn, start so
#: many times as long as the frame. Only small netlists have more than two pairs.
_LENGTHENING = 1, 1, 1.6, 1.3, 1.6, 1.3
#: A layout grows about as much across as along, so a long one starts longer by this power of its
#: shape, up to the second figure.
_THICKENING, _MOST_THICKENING = 0.17, 1.2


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


def lay_out(
    task: Task, seed: int, effort: float, progress: Progress, turn: int = 0
) -> list[CompactLayout]:
    """The layouts of all attempts, from the smallest on, whatever the number of threads.

    Each `turn` has attempts of its own.
    """
    netlist, library, frame, planner = task
    budget = budget_for(netlist, effort)
    numbers = range(turn * budget.attempts, (turn + 1) * budget.attempts)
    costs = routing_costs(library.area, library.wire_pitch, netlist.parts)
    records_of = cache(lambda thread: LibraryRecords(library))

    def attempt(number: int, progress: Progress) -> CompactLayout:
        which = f", attempt {number + 1} of {numbers.stop}" if numbers.stop > 2 else ""

        def report(stage: str, done: float) -> None:
            progress(stage + which, done)

        aspect = _first_aspect(frame, number)
        aim = frame if frame.is_strict else Frame(aspect)
        region, random = Region(library.row_shift, aspect), seeded(seed, number)
        plan = planner(*draw(netlist, region, costs, budget, random, report))
        records, compacting = records_of(get_ident()), partial(report, "compacting")
        return compact(plan, records, aim, budget.compaction_effort, random, compacting)

    extension()  # Load the kernels now, so that a warning about them is given only once.
    layouts = side_by_side([partial(attempt, n) for n in numbers], progress)
    return sorted(layouts, key=lambda layout: frame.area(layout.size))


def _first_aspect(frame: Frame, attempt: int) -> float:
    """The shape in which an attempt places and routes."""
    longer = _LENGTHENING[attempt // 2 % len(_LENGTHENING)]
    longer *= min(math.pow(max(frame.aspect, 1 / frame.aspect), _THICKENING), _MOST_THICKENING)
    return frame.aspect * longer if frame.aspect >= 1 else frame.aspect / longer


def draw(
    netlist: Netlist,
    region: Region,
    costs: Costs,
    budget: Budget,
    random: RandomStream,
    progress: Progress,
) -> tuple[Netlist, Drawing]:
    """Place and route once. The netlist comes back with its trees regrouped as they are drawn."""
    connections, work = connect(netlist), budget.routing_work * len(netlist.parts)
    placement = place(connections, region, budget.sweeps, random, partial(progress, "placing"))
    drawing = route(placement, region, costs, work, random, partial(progress, "routing"))
    return regrouped(netlist, connections, drawing.connections), drawing
