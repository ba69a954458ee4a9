"""Step 5: shrinking a legal floorplan for as long as it can be kept legal."""

from minewire.core.progress import StageProgress
from minewire.core.rules.shapes import Cell
from minewire.reduce.compact.engine import Engine, Snapshot
from minewire.reduce.compact.step4_legalise import REPAIR_START, REPAIR_WORK, repair
from minewire.reduce.frame import Frame

#: Squeezing ends after so many tries in a row that gain nothing.
_MOST_FAILURES = 6
#: A seam that is tried may squash so many sites of footprint, which a repair then has to clear.
_MOST_SQUASHED = 2
#: A repair gets the work for at most so many violations. With more, it would hardly succeed.
_MOST_VIOLATIONS = 5
#: Each try stands for this much of the work that annealing had for a node, and for a unit more
#: with every so many nodes, since it has to reload them all.
_WORK_PER_TRY, _NODES_PER_WORK = 150, 20


def squeeze(
    engine: Engine, frame: Frame, work: float, progress: StageProgress
) -> tuple[Snapshot, Cell]:
    """The smallest legal floorplan that is reached, and its size.

    `work` is what annealing had for each node.
    """
    best, size, failures = engine.snapshot(), engine.size, 0
    # Seams that cut nothing but plain wire and empty sites need no repair.
    while engine.close_seams(0, 0) + engine.close_seams(1, 0):
        progress(0.95)
        if engine.count_violations() or engine.size == size:
            engine.load(best)
            break
        best, size = engine.snapshot(), engine.size
    # Then each try closes a seam or pushes a wall, and repairs the damage.
    for _ in range(round(work / (_WORK_PER_TRY + engine.nodes / _NODES_PER_WORK))):
        axis = engine.axis_to_shrink(frame)
        if failures or not engine.close_seams(axis, _MOST_SQUASHED):
            engine.push_wall(axis + 2 * engine.random.below(2))
        allowed = REPAIR_WORK * min(engine.count_violations() + 2, _MOST_VIOLATIONS)
        if repair(engine, allowed, REPAIR_START, progress):
            engine.load(best)
        else:
            best = engine.snapshot()
        size, failures = engine.size, failures + 1 if engine.size == size else 0
        if failures == _MOST_FAILURES:
            break
    return best, size
