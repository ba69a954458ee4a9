"""Whether a board has a layout at all, where a glance tells. No proof depends on the answer."""

import contextlib
import random
from functools import reduce
from operator import and_

from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.core.logic import FALSE, FREE
from minewire.core.sat.gates import Encoder
from minewire.core.sat.solver import Sat
from minewire.extract.structure import Structure

_SAMPLES = 256
# The requirement may be as hard as factoring, so SAT gets one short try, and only on few gates.
_MAX_GATES, _CONFLICTS = 10_000, 500


def glance(structure: Structure, deadline: Deadline) -> bool | None:
    """Whether the board has a layout, or None if that would take a real search.

    >>> from minewire.core.board import Board
    >>> from minewire.extract.structure import find_structure
    >>> [glance(find_structure(Board.from_rows([row])), Deadline()) for row in ("?1?0", "0?1?0")]
    [True, False]
    """
    logic, conditions = structure.logic, structure.conditions
    if not conditions or FALSE in conditions:
        return not conditions
    with contextlib.suppress(UndecidedError):
        deadline.check()
        if _is_met_by_chance(structure):
            return True
        if len(logic.cone(conditions)) <= _MAX_GATES:
            encoder = Encoder(logic, Sat(deadline))
            for condition in conditions:
                encoder.sat.add([encoder.encode(condition)])
            return encoder.sat.attempt([], _CONFLICTS)
    return None


def _is_met_by_chance(structure: Structure) -> bool:
    chance, logic, ones = random.Random(0), structure.logic, (1 << _SAMPLES) - 1
    free = [node for node, (operation, *_) in enumerate(logic.gates) if node and operation == FREE]
    values = logic.simulate({2 * node: chance.getrandbits(_SAMPLES) for node in free}, _SAMPLES)
    met = (values[literal >> 1] ^ ones * (literal & 1) for literal in structure.conditions)
    return bool(reduce(and_, met, ones))
