"""How long the layout searches. It counts steps and not seconds, so that results can be repeated.

There is one schedule for all sizes. Each pass takes so many steps for each thing that it moves, and
that number falls with the square root of their count. So ten times the gates take at most ten
times the steps.
"""

import math
from typing import NamedTuple

from minewire.gadgets.kinds import COUNTING
from minewire.reduce.logic.netlist import Netlist


class Schedule(NamedTuple):
    """The steps of one pass, for each thing that it moves."""

    #: At an effort of 1, while there are few things.
    usual: int
    #: Fewer would leave more crossings and faults, which take longer than the steps that are saved.
    least: int
    #: The count of things at which each gets half the usual steps.
    halved_at: int

    def steps(self, effort: float, count: int) -> int:
        """The steps for each of so many things."""
        steps = max(self.least, effort * self.usual)
        return round(steps / math.sqrt(1 + 3 * count / self.halved_at))


#: The placer's moves and the router's work for each part, and the compactor's work for each node.
#: At these figures, a second more gains about as much in any of the three.
PLACING = Schedule(usual=16_000, least=3_000, halved_at=1_200)
ROUTING = Schedule(usual=52_000, least=6_000, halved_at=2_000)
COMPACTING = Schedule(usual=16_000, least=1_000, halved_at=12_000)
#: Small layouts differ much by chance, so there many short attempts beat a long one. At an effort
#: of 1, a netlist of so many parts gets one pair of attempts. Pairs grow with that power.
_PARTS_FOR_A_PAIR, _PAIRS_BY_SMALLNESS = 300, 0.45
#: Only cycles force wires to cross. So however many parts a netlist has, it gets the effort for
#: the first of these numbers, and for the second more with each cycle.
_PARTS_WITHOUT_CYCLES, _PARTS_FOR_A_CYCLE = 200, 5
#: A counting gadget is few parts for many crossings. Where it closes cycles, it counts as so many.
_PARTS_FOR_A_CONSTRAINT = 10


class Budget(NamedTuple):
    """What a layout may spend."""

    #: The layouts that are made, of which the smallest is kept.
    attempts: int
    #: In each attempt and for each part: the placer's moves and the router's work.
    sweeps: int
    routing_work: int
    #: The effort for `COMPACTING`, whose nodes are known only after routing.
    compaction_effort: float


def budget_for(netlist: Netlist, effort: float) -> Budget:
    """The budget for a netlist. Attempts come in pairs, for two cores, unless there is just one."""
    parts, literals = len(netlist.parts), [n for part in netlist.parts for n in part.literals]
    cycles = max(0, len(literals) - len({literal >> 1 for literal in literals}) - parts + 1)
    constraints = min(sum(part.kind in COUNTING for part in netlist.parts), cycles // 3)
    load = min(
        parts + _PARTS_FOR_A_CONSTRAINT * constraints,
        _PARTS_WITHOUT_CYCLES + _PARTS_FOR_A_CYCLE * cycles,
    )
    pairs = round(math.pow(effort * _PARTS_FOR_A_PAIR / parts, _PAIRS_BY_SMALLNESS))
    effort /= max(1, pairs)
    return Budget(
        max(1, 2 * pairs),
        PLACING.steps(effort * load / parts, max(load, parts)),
        ROUTING.steps(effort * load / parts, max(load, parts)),
        effort * min(1, load / parts),
    )
