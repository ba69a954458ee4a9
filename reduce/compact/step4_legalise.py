"""Step 4: legalisation, which removes the violations that annealing has left.

A *repair* anneals again, but at the violations alone. Where repairs stall, seams add room.
"""

from minewire.core.progress import StageProgress
from minewire.reduce.budget import COMPACTING
from minewire.reduce.compact.engine import Engine
from minewire.reduce.frame import Frame

#: The usual work of a repair for each violation.
REPAIR_WORK = 9000
#: A repair runs through the annealing schedule from its middle to past its end, in so many rounds.
REPAIR_START, _REPAIR_END, _REPAIR_ROUNDS = 0.4, 1.3, 8
#: What each of those rounds adds to the history of a violation. It does not fade.
_HISTORY_RISE = 3
#: If more than this share of the violations outlasts a repair, the floorplan grows.
_STALLED = 0.82
#: Seams cost a few percent of the area. So before them a repair gets this share of all the work of
#: annealing, unless that is more than so many times its usual work.
_SHARE_BEFORE_SEAMS, _MOST_INSISTENCE = 0.08, 20
#: Legalisation gives up after so many repairs in a row that reach no new least count.
_MOST_IDLE_REPAIRS = 30


def legalise(engine: Engine, frame: Frame, work: float, progress: StageProgress) -> bool:
    """Repair and grow until there is no violation, and return whether that was reached.

    `work` is what annealing had for each node.
    """
    violations = engine.count_violations()
    work_each = REPAIR_WORK * min(1, work / COMPACTING.usual) ** 0.5
    worth = _SHARE_BEFORE_SEAMS * work * engine.nodes
    fewest, last_gain, repairs = violations, 0, 0
    while repairs < last_gain + _MOST_IDLE_REPAIRS:
        # A warm start frees a few violations, but many would spread over the whole floorplan.
        start = REPAIR_START if violations < 10 + engine.nodes / 20 else 1
        # The longer violations last, the larger the moves get.
        range_factor = 1 + min(repairs, 20) / 8
        before, usual = violations, (violations + 4) * work_each
        allowed = min(max(usual, worth), _MOST_INSISTENCE * usual)
        violations = repair(engine, allowed, start, progress, range_factor)
        if not violations:
            return True
        if violations > _STALLED * before:
            engine.grow(frame)
        repairs += 1
        fewest, last_gain = min((fewest, last_gain), (violations, repairs))
    return False


def repair(
    engine: Engine, work: float, start: float, progress: StageProgress, range_factor: float = 1
) -> int:
    """Anneal at the violations alone, from a point of the schedule. Returns how many are left."""
    violations = engine.count_violations()
    for step in range(_REPAIR_ROUNDS):
        if not violations:
            break
        done = start + (_REPAIR_END - start) * step / (_REPAIR_ROUNDS - 1)
        temperature = engine.set_prices(done, range_factor)
        engine.improve(work / _REPAIR_ROUNDS, 100, temperature, progress, 0.9)
        # Only a full count can be trusted to say that none is left.
        violations = engine.recount_violations(_HISTORY_RISE) or engine.count_violations()
    return violations and engine.count_violations()
