"""Step 3: annealing the whole floorplan, which turns most placeholders into real gadgets.

The prices of violations rise from round to round, and places that keep theirs gather a history
cost, as in the router's negotiated congestion. Late rounds may add room if too many are left.
"""

from minewire.core.progress import StageProgress
from minewire.reduce.annealing import geometric
from minewire.reduce.compact.engine import Engine
from minewire.reduce.frame import Frame

#: The prices change in so many steps.
_ROUNDS = 24
#: The floorplan may grow only after this share of the rounds. Most early violations go by
#: themselves.
_GROWTH_START = 0.7
#: The violations for each node that are tolerated without growing, from the first round to the
#: last.
_TOLERATED_VIOLATIONS = 0.8, 0.12
#: Each round adds this to the history of a violation, and leaves other sites 220 / 256 of theirs.
_HISTORY_RISE, _HISTORY_KEPT = 2, 220
#: The percentage of moves that are made at violations. The rest loosen up what is already legal.
_FOCUS = 78


def anneal(engine: Engine, frame: Frame, work: float, progress: StageProgress) -> None:
    """Anneal the engine's floorplan with so much work for each node. Some violations may remain."""
    for step in range(_ROUNDS):
        done = step / (_ROUNDS - 1)
        temperature = engine.set_prices(done)
        violations = engine.count_violations(_HISTORY_RISE, _HISTORY_KEPT)
        tolerated = 2 + engine.nodes * geometric(*_TOLERATED_VIOLATIONS, done)
        if done > _GROWTH_START and violations > tolerated:
            engine.grow(frame)
            engine.count_violations(_HISTORY_RISE)
        engine.improve(work * engine.nodes / _ROUNDS, _FOCUS, temperature, progress, 0.8 * done)
