"""What follows for the cells of a board when some of its inputs are given.

The search counts conflicts, not seconds, so that the same question always has the same answer.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.logic import FREE, Logic
from minewire.core.rules.cells import COVERED, FLAG, Mask
from minewire.core.sat.gates import Encoder
from minewire.core.sat.solver import Sat
from minewire.extract.structure import Structure

_VECTORS = 1024
# The conflicts for one question, and how many questions may fail before the rest are left.
_CONFLICTS, _MOST_FAILURES = 20_000, 3


@dataclass(frozen=True, eq=False)
class Consequences:
    """The covered cells that are settled. The mine total plays no part."""

    #: Those that the given inputs compute, whatever the others are and whatever is required.
    computed: Mask
    #: The others that are the same in every layout with those inputs; none if there is no layout.
    demanded: Mask
    #: The mines among both, and the flags.
    mines: Mask
    #: Whether a layout has those inputs, or None if that is undecided; and one such layout.
    possible: bool | None
    example: Mask | None
    #: Whether every other covered cell was shown to be open.
    complete: bool


def find_consequences(
    structure: Structure, bits: Mapping[str, int], deadline: Deadline | None = None
) -> Consequences:
    """What follows from the values `bits` of some inputs.

    >>> from minewire.core.board import Board
    >>> from minewire.extract.structure import find_structure
    >>> wires = Board.from_rows(["?1?1?1?"], inputs={"a": (0, 0)})
    >>> np.flatnonzero(find_consequences(find_structure(wires), {"a": 1}).mines).tolist()
    [0, 4]
    """
    board, logic = structure.board, structure.logic.copy()
    carried, owners = np.unique(structure.literals, return_inverse=True)
    given = {structure.inputs[name]: bit for name, bit in bits.items()}
    replaced = logic.replace([*carried.tolist(), *structure.conditions], given)
    literals, conditions = replaced[: len(carried)], replaced[len(carried) :]
    search = _Search(logic, deadline or Deadline())
    nodes = sorted({literal >> 1 for literal in literals})
    computed = search.fixed(search.steady(nodes))
    possible, values, example = search.require(conditions), computed, None
    if possible:
        free = search.encoder.model()
        example = structure.mines(free | given)
        if conditions:
            first = logic.simulate(free)
            values = computed | search.fixed({n: first[n] for n in nodes if n not in computed})

    def where(flags: Sequence[bool]) -> Mask:
        mask = np.zeros(board.shape, np.bool_)
        mask[board.cells == COVERED] = np.array(flags, np.bool_)[owners]
        return mask

    return Consequences(
        where([n >> 1 in computed for n in literals]),
        where([n >> 1 in values and n >> 1 not in computed for n in literals]),
        where([values.get(n >> 1) == 1 - (n & 1) for n in literals]) | (board.cells == FLAG),
        possible,
        example,
        not search.failures,
    )


class _Search:
    """Finds the nodes that can have only one value."""

    def __init__(self, logic: Logic, deadline: Deadline) -> None:
        self.logic, self.sat = logic, Sat(deadline)
        self.encoder = Encoder(logic, self.sat)
        self.failures = 0

    def steady(self, nodes: Sequence[int]) -> dict[int, int]:
        """Those of `nodes` that keep one value on random inputs, with that value."""
        rng, ones = random.Random(0), (1 << _VECTORS) - 1
        free = (node for node, gate in enumerate(self.logic.gates) if node and gate[0] == FREE)
        values = self.logic.simulate({2 * n: rng.getrandbits(_VECTORS) for n in free}, _VECTORS)
        return {node: values[node] & 1 for node in nodes if values[node] in (0, ones)}

    def require(self, literals: Sequence[int]) -> bool | None:
        """Hold `literals` true from now on, and say whether they can be."""
        for literal in literals:
            self.sat.add([self.encoder.encode(literal)])
        return self._can([])

    def fixed(self, guesses: Mapping[int, int]) -> dict[int, int]:
        """Those of the nodes `guesses` that are proved to have the value guessed."""
        proved, refuted = {0: 0}, {0}
        for node, value in guesses.items():
            if node in refuted or self.failures >= _MOST_FAILURES:
                continue
            other = self.encoder.encode(2 * node + value)
            if answer := self._can([other]):
                values = self.logic.simulate(self.encoder.model())
                refuted.update(n for n, guess in guesses.items() if values[n] != guess)
            elif answer is not None:
                proved[node] = value
                self.sat.add([-other])
        return proved

    def _can(self, assume: Sequence[int]) -> bool | None:
        answer = self.sat.attempt(assume, _CONFLICTS)
        self.failures += answer is None
        return answer
