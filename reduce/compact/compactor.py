"""Compaction: a gadget and a site for every node of a plan, and gadgets for its wires.

The plan is drafted on a floor that is a little too small. Annealing then makes the sketches real
and moves the gadgets, while the price of a fault rises and places that stay at fault gather a toll.
Where faults last, seams add room. Once the floor is right, it is squeezed for as long as it can be
made right again.
"""

from typing import NamedTuple

from minewire.core.errors import InputError
from minewire.core.progress import StageProgress
from minewire.core.rules.tiling import Cell
from minewire.reduce.chance import Chance, between
from minewire.reduce.compact.draft import draft, pitch_for
from minewire.reduce.compact.plan import Plan, with_windows
from minewire.reduce.compact.toolbox import Toolbox
from minewire.reduce.compact.workshop import Listing, Workshop
from minewire.reduce.frame import Frame

#: The usual work for each node, and the least.
USUAL_WORK, _LEAST_WORK = 7500, 600
#: A floor of more nodes is *vast*. They share the work of so many, down to this part of their own.
_FULLEST, _LEAST_SHARE = 6000, 0.2
#: The share of the first floor that gadgets and wires are expected to take, with the usual work:
#: with a rich kit, with another, and on a one-click board, where the fewest gadgets fit together.
_RICH_FILL, _POOR_FILL, _ONE_CLICK_FILL = 0.73, 0.55, 0.44
#: A one-click floor is warmer by this factor.
_ONE_CLICK_WARMTH = 1.7
#: From the first round of annealing to the last: the price of a site of overlap and of a misfit,
#: and the temperature, all in sites; and the faults a node that are let be before the floor grows.
_OVERLAP, _MISFIT, _HEAT, _TOLERATED = (2, 12), (4, 75), (9.5, 4.7), (0.8, 0.12)
#: The bulk of the AND gate that those figures are for.
_USUAL_GATE = 46
#: The rounds of annealing, and the share of them after which the floor may grow.
_ROUNDS, _GROWING = 16, 0.7
#: What a round adds to a fault's toll, and the 256ths of theirs that other sites keep.
_TOLL_RISE, _TOLL_KEPT = 2, 220
#: How many moves in 100 are made at faults.
_AT_FAULTS = 90
#: Mending anneals at the faults alone, in so many rounds, over this part of the schedule.
_MENDING_ROUNDS, _MENDING = 8, (0.5, 1.25)
#: The usual work of mending for each fault. If more than this share stays, the floor grows.
_MENDING_WORK, _STALLED = 9000, 0.6
#: A seam across a vast floor costs much. With the usual effort it grows only if this share stays,
#: after mending with at least this much work for each node, from this part of the schedule.
_VAST_STALLED, _VAST_WORK, _VAST_START = 0.85, 100, 0.3
#: After so much mending without a gain a floor is drafted anew, larger by a factor, up to a limit.
_MOST_IDLE, _ROOMIER, _MOST_DRAFTS = 30, 1.25, 12
#: Squeezing ends after so many failures in a row.
_MOST_FAILURES = 6


class Geometry(NamedTuple):
    """A plan with its gadgets chosen and placed, and its height and width in sites."""

    plan: Plan
    listing: Listing
    size: Cell


def compact(
    plan: Plan, tools: Toolbox, frame: Frame, work: float, chance: Chance, progress: StageProgress
) -> Geometry:
    """A small geometry, found with about `work` steps for each node."""
    plan = with_windows(plan) if tools.kit.plans_windows else plan
    share = min(1, max(_FULLEST / plan.nodes, _LEAST_SHARE))
    compactor = _Compactor(plan, tools, frame, max(_LEAST_WORK, work * share), chance, progress)
    haste = min(1, max(_LEAST_WORK, work) / USUAL_WORK) ** 0.1 * share**0.03
    kit = tools.kit
    fill = _ONE_CLICK_FILL if kit.one_click else _RICH_FILL if kit.is_rich else _POOR_FILL
    pitch = pitch_for(plan, kit, fill * haste)
    for _ in range(_MOST_DRAFTS):
        compactor.shop.load(draft(plan, kit, pitch))
        compactor.anneal()
        if compactor.legalise():
            return Geometry(plan, *compactor.squeeze())
        pitch *= _ROOMIER
    raise InputError(f"the {kit.tiling.name} library's gadgets cannot be joined into a board")


class _Compactor:
    def __init__(
        self,
        plan: Plan,
        tools: Toolbox,
        frame: Frame,
        work: float,
        chance: Chance,
        progress: StageProgress,
    ) -> None:
        self.shop, self.nodes, self.frame = Workshop(plan, tools, chance), plan.nodes, frame
        self.work, self.chance, self.progress = work, chance, progress
        self.scale = tools.kit.bulk("and", 3) / _USUAL_GATE
        self.warmth = self.scale * (_ONE_CLICK_WARMTH if tools.kit.one_click else 1)

    def _set_costs(self, done: float, reach: float = 1) -> float:
        """Price the faults for that part of the schedule, and return its temperature."""
        self.shop.set_costs(between(*_OVERLAP, done), self.scale * between(*_MISFIT, done), reach)
        return self.warmth * between(*_HEAT, min(done, 1))

    def _grow(self) -> None:
        """Add room at the faults, mostly along the shorter side."""
        size = self.shop.size
        axis = 1 - self.frame.longer_axis(size) ^ (self.chance.below(4) == 0)
        self.shop.open_seams(axis)
        if self.shop.size == size:
            self.shop.open_seams(1 - axis)

    def anneal(self) -> None:
        """Make most of the floor right."""
        shop = self.shop
        for step in range(_ROUNDS):
            done = step / (_ROUNDS - 1)
            self.progress(0.8 * done)
            temperature, faults = self._set_costs(done), shop.survey(_TOLL_RISE, _TOLL_KEPT)
            if done > _GROWING and faults > 2 + self.nodes * between(*_TOLERATED, done):
                self._grow()
                shop.survey(_TOLL_RISE)
            shop.improve(self.work * self.nodes / _ROUNDS, _AT_FAULTS, temperature)

    def _mend(self, work: float, start: float, reach: float = 1) -> int:
        """Anneal at the faults alone, from that part of the schedule; return how many are left."""
        faults = self.shop.survey()
        for step in range(_MENDING_ROUNDS):
            if not faults:
                break
            self.progress(0.9)
            done = start + (_MENDING[1] - start) * step / (_MENDING_ROUNDS - 1)
            self.shop.improve(work / _MENDING_ROUNDS, 100, self._set_costs(done, reach))
            if self.nodes > _FULLEST and step < _MENDING_ROUNDS - 1:
                faults = self.shop.review(_TOLL_RISE + 1) or self.shop.survey()
            else:
                faults = self.shop.survey(_TOLL_RISE + 1)
        return faults

    def legalise(self) -> bool:
        """Mend the faults, and add room, until there are none. False if some remain."""
        faults, each = self.shop.survey(), _MENDING_WORK * min(1, self.work / USUAL_WORK) ** 0.5
        stalled, least, melted = _STALLED, 0, _MENDING[0]
        if self.nodes > _FULLEST and self.work >= _LEAST_SHARE * USUAL_WORK:
            stalled, least, melted = _VAST_STALLED, _VAST_WORK * self.nodes, _VAST_START
        fewest, last_gain, turn = faults, 0, 0
        while turn < last_gain + _MOST_IDLE:
            # Melting frees a few faults, but many would spread over the whole floor.
            before, start = faults, melted if faults < 10 + self.nodes / 20 else 1
            if not (
                faults := self._mend(max((faults + 4) * each, least), start, 1 + min(turn, 20) / 8)
            ):
                return True
            if faults > stalled * before:
                self._grow()
            turn += 1
            fewest, last_gain = min((fewest, last_gain), (faults, turn))
        return False

    def squeeze(self) -> tuple[Listing, Cell]:
        """The smallest right floor that closing seams and pushing walls reach, and its size."""
        shop = self.shop
        best, size, failures = shop.listing(), shop.size, 0
        while shop.close_seams(0, 0) + shop.close_seams(1, 0):
            self.progress(0.95)
            if shop.survey() or shop.size == size:
                shop.load(best)
                break
            best, size = shop.listing(), shop.size
        for _ in range(round(self.work * min(1 / 150, 20 / self.nodes))):
            axis = self.frame.longer_axis(size) ^ (self.chance.below(4) == 0)
            if failures or not shop.close_seams(axis, 2):
                shop.push_wall(axis + 2 * self.chance.below(2))
            if self._mend(_MENDING_WORK * min(shop.survey() + 2, 12), _MENDING[0]):
                shop.load(best)
            else:
                best = shop.listing()
            size, failures = shop.size, (failures + 1) * (shop.size == size)
            if failures == _MOST_FAILURES:
                break
        return best, size
