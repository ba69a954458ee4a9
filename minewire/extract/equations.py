"""What a position says, in variables that each stand for all the cells of a wire.

The verifier and the solver both start here. A *literal* is twice a variable's number, plus one when
it is negated. Variable 0 is the constant: the literal FALSE is 0 and TRUE is 1.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from minewire.core.deadline import Deadline
from minewire.core.kernels.loading import built
from minewire.core.rules.cells import COVERED, FLAG, NUMBERS, Cells, Mask
from minewire.core.rules.constraint import Constraint
from minewire.core.rules.rule import Rule
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.extract.merging import HEEDED_CLUE, KNOWN_MINE, UNKNOWN_CELL, ClueMerger

Ints = NDArray[np.int32]
#: Cells as indices into a board's flattened array.
Places = NDArray[np.intp]

_MEANINGS = dict.fromkeys(NUMBERS, HEEDED_CLUE) | {COVERED: UNKNOWN_CELL, FLAG: KNOWN_MINE}
_CONTENTS = bytes(_MEANINGS.get(code, 0) for code in range(256))


@dataclass(frozen=True, eq=False)
class Equations:
    """What the clues say. Its solutions and the position's layouts correspond one to one."""

    #: The covered cells in reading order, and the literal that says that each holds a mine.
    cells: Places
    literals: Ints
    #: The variables are 1 to `variables`.
    variables: int
    #: What is left to say, with the variables in rising order; and the cell that says each.
    constraints: list[Constraint[int]]
    clues: list[int]


def read_equations(
    tiling: Tiling,
    cells: Cells,
    *,
    constants: bool = False,
    heeded: Mask | None = None,
    deadline: Deadline | None = None,
) -> Equations:
    """The equations of a position whose flags are mines, or of those clues that are `heeded`.

    With `constants`, cells that one equation fixes become FALSE or TRUE too. Without, such
    equations stay, so that a forced output does not eat into the gates that compute it.

    >>> from minewire.core.board import Board
    >>> wire = Board.from_rows(["111111", "??1??1", "111111"])
    >>> equations = read_equations(wire.tiling, wire.cells[:, :5])
    >>> equations.literals.tolist(), equations.constraints
    ([2, 3, 2, 3], [])
    """
    deadline, rule = deadline or Deadline(), tiling.rule
    deadline.check()
    covered = np.flatnonzero(cells == COVERED)
    merger = built(ClueMerger)(len(covered), constants)
    if rule.is_counting:
        _read_counts(merger, rule, cells, heeded, deadline)
        others = []
    else:
        others = _read_constraints(merger, rule, cells, heeded, deadline)
    variables, counts = merger.finish(deadline.check)
    literals = np.empty(len(covered), np.int32)
    merger.write_literals(literals.data, deadline.check)

    constraints = [Constraint(terms, _just(total)) for terms, total in counts]
    clues = list(counts.values())
    for place, constraint in deadline.watching(others, 100):
        if not (merged := _merged(constraint, literals)).always_holds:
            constraints.append(merged)
            clues.append(place)
    return Equations(covered, literals, variables, constraints, clues)


def substitute(meanings: Ints, literals: Ints) -> Ints:
    """`literals` with each variable replaced by the literal that `meanings` has for it."""
    replaced: Ints = meanings[literals >> 1] ^ (literals & 1)
    return replaced


@cache
def _just(total: int) -> frozenset[int]:
    return frozenset({total})


def _read_counts(
    merger: ClueMerger, rule: Rule, cells: Cells, heeded: Mask | None, deadline: Deadline
) -> None:
    """The fast case: the kernel reads plain counts from the cells themselves."""
    numbers = np.asarray(cells, np.uint8).tobytes()
    contents = numbers.translate(_CONTENTS)
    if heeded is not None:
        every = np.frombuffer(contents, np.uint8)
        contents = (every * (heeded.ravel() | (every != HEEDED_CLUE))).tobytes()
    offsets = [[step for step, _ in steps] for steps in rule.sight.by_parity]
    merger.read(contents, numbers, cells.shape[1], offsets, max(rule.sight.margin), deadline.check)


def _read_constraints(
    merger: ClueMerger, rule: Rule, cells: Cells, heeded: Mask | None, deadline: Deadline
) -> list[tuple[int, Constraint[int]]]:
    """Hand the merger each constraint that has only one total, and give the rest by their places.

    Their unknowns are the indices of the covered cells.
    """
    covered = np.argwhere(cells == COVERED).tolist()
    indices: Mapping[Cell, int] = {(r, c): index for index, (r, c) in enumerate(covered)}
    others = []
    for (row, column), constraint in deadline.watching(rule.constraints(cells, heeded), 100):
        place, totals = row * cells.shape[1] + column, constraint.reachable_totals
        terms = tuple((indices[cell], weight) for cell, weight in constraint.terms)
        if len(totals) == 1:
            # A weight repeats a literal, and a negative one counts the cell when it is safe.
            literals = [2 * index + 2 + (w < 0) for index, w in terms for _ in range(abs(w))]
            merger.add(literals, min(totals) - sum(min(w, 0) for _, w in terms), place)
        else:
            others.append((place, Constraint(terms, totals)))
    return others


def _merged(constraint: Constraint[int], literals: Ints) -> Constraint[int]:
    """A constraint on the indices of covered cells, as one on the variables of their `literals`."""
    weights: dict[int, int] = defaultdict(int)
    constant = 0
    for index, weight in constraint.terms:
        variable, negated = divmod(int(literals[index]), 2)
        weights[variable] += -weight if negated else weight
        constant += weight * negated
    terms = tuple(sorted(term for term in weights.items() if all(term)))
    return Constraint(terms, frozenset(total - constant for total in constraint.totals))
