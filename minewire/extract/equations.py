"""What a position says, in variables that each stand for all the cells of a wire.

The verifier and the solver both start here. A *literal* is twice a variable's number, plus one when
it is negated. Variable 0 is the constant: the literal FALSE is 0 and TRUE is 1.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from minewire.core.deadline import Deadline
from minewire.core.kernels.loading import built
from minewire.core.rules.cells import COVERED, FLAG, NUMBERS, Cells, Mask
from minewire.core.rules.constraint import Constraint
from minewire.core.rules.rule import Alike, Places, Rule
from minewire.core.rules.tiling import Tiling
from minewire.extract.merging import HEEDED_CLUE, KNOWN_MINE, UNKNOWN_CELL, ClueMerger

Ints = NDArray[np.int32]
#: Equations, each its terms and its total, with the cell that says it.
_Counts = dict[tuple[tuple[tuple[int, int], ...], int], int]

#: The merger takes an equation whose weights add up to at most this.
_MOST_MERGED_WEIGHT = 48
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
        others: list[Alike] = []
    else:
        others = _read_constraints(merger, rule, cells, heeded, deadline)
    literals, variables, counts = _finish(merger, len(covered), deadline)
    left = _merged_groups(others, literals, deadline)
    # The merger knows only equations. Once cells are merged, the other constraints imply more.
    while any(constraint.pairs() for constraint in left):
        merger, before = built(ClueMerger)(variables, constants), variables
        said = [*((Constraint(t, _just(n)), at) for (t, n), at in counts.items()), *left.items()]
        for constraint, place in deadline.watching(said):
            for equation in _equations_in(constraint)[0] if constraint in left else [constraint]:
                unknowns, negated, total = _as_count(equation)
                merger.add(
                    [2 * v + n for v, n in zip(unknowns, negated, strict=True)], total, place
                )
        step, variables, counts = _finish(merger, variables, deadline)
        meanings = [0, *step.tolist()]
        literals = substitute(np.array(meanings, np.int32), literals)
        left = _still_to_say((_merged(each, meanings), place) for each, place in left.items())
        if variables == before:
            break

    constraints = [Constraint(terms, _just(total)) for terms, total in counts]
    constraints += sorted(left, key=lambda constraint: (left[constraint], constraint))
    clues = [*counts.values(), *sorted(left.values())]
    return Equations(covered, literals, variables, constraints, clues)


def _finish(merger: ClueMerger, size: int, deadline: Deadline) -> tuple[Ints, int, _Counts]:
    """The literal of each of so many unknowns, the number of variables, and the equations left."""
    variables, counts = merger.finish(deadline.check)
    literals = np.empty(size, np.int32)
    merger.write_literals(literals.data, deadline.check)
    return literals, variables, counts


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
) -> list[Alike]:
    """Hand the merger the equations among the constraints, and those that the others imply.

    The others are given back, with the indices of covered cells in place of those cells.
    """
    covered, others = np.flatnonzero(cells == COVERED), []
    for constraint, places, unknowns in rule.grouped(cells, heeded):
        deadline.check()
        indices = np.searchsorted(covered, unknowns)
        equations, is_all = _equations_in(constraint)
        for columns, negated, total in map(_as_count, equations):
            literals = 2 * indices[:, columns] + 2 + np.array(negated, np.intp)
            for row, place in zip(literals.tolist(), places.tolist(), strict=True):
                merger.add(row, total, place)
        if not is_all:
            others.append(Alike(constraint, places, indices))
    return others


def _as_count(equation: Constraint[int]) -> tuple[list[int], list[bool], int]:
    """A weight repeats an unknown, and a negative one counts it when it is 0. Then the total."""
    terms, totals = equation
    unknowns = [unknown for unknown, weight in terms for _ in range(abs(weight))]
    negated = [weight < 0 for _, weight in terms for _ in range(abs(weight))]
    return unknowns, negated, min(totals) - sum(min(weight, 0) for _, weight in terms)


@lru_cache(maxsize=1 << 12)
def _equations_in(constraint: Constraint[int]) -> tuple[list[Constraint[int]], bool]:
    """Constraints of one total that follow from this one, and whether they say all that it does."""
    totals = constraint.reachable_totals
    if len(totals) == 1 and sum(map(abs, constraint.weights)) <= _MOST_MERGED_WEIGHT:
        return [Constraint(constraint.terms, totals)], True
    if not totals:
        return [Constraint((), _just(1))], True
    found = [Constraint(((cell, 1),), _just(bit)) for cell, bit in constraint.forced().items()]
    for a, b, is_opposite in constraint.pairs():
        found.append(Constraint(((a, 1), (b, 1 if is_opposite else -1)), _just(is_opposite)))
    return found, constraint.always_holds


def _merged_groups(
    groups: list[Alike], literals: Ints, deadline: Deadline
) -> dict[Constraint[int], int]:
    """What is left to say of `groups` in the merged variables."""
    merged: list[tuple[Constraint[int], int]] = []
    for constraint, places, indices in deadline.watching(groups):
        rows, firsts = np.unique(literals[indices], axis=0, return_index=True)
        for row, place in zip(rows.tolist(), places[firsts].tolist(), strict=True):
            merged.append((_merged(constraint, row), place))
    return _still_to_say(merged)


def _still_to_say(said: Iterable[tuple[Constraint[int], int]]) -> dict[Constraint[int], int]:
    """Each constraint that can fail, once, with the first place that says it."""
    found: dict[Constraint[int], int] = {}
    for constraint, place in said:
        if not constraint.always_holds:
            found.setdefault(constraint._replace(totals=constraint.reachable_totals), place)
    return found


def _merged(constraint: Constraint[int], literals: list[int]) -> Constraint[int]:
    """A constraint on the places of `literals`, as one on their variables."""
    weights: dict[int, int] = defaultdict(int)
    constant = 0
    for index, weight in constraint.terms:
        variable, negated = divmod(literals[index], 2)
        weights[variable] += -weight if negated else weight
        constant += weight * negated
    terms = tuple(sorted(term for term in weights.items() if all(term)))
    return Constraint(terms, frozenset(total - constant for total in constraint.totals))
