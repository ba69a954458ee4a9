"""A position as equations, one a clue, in which cells that are equal or opposite are one variable.

A *literal* is twice a variable's number, plus one when it is negated. Variable 0 is the constant:
the literal FALSE is 0 and TRUE is 1. An equation says how many of its literals are true.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import COVERED, FLAG, Cells
from minewire.core.deadline import Deadline
from minewire.core.logic import FALSE, TRUE
from minewire.core.rules.tiling import PARITIES, Tiling

Ints = NDArray[np.int32]
#: Cells as indices into a board's flattened array.
Places = NDArray[np.intp]

#: How many cells' neighbourhoods are held in memory at a time.
BATCH = 1 << 19
# Merging only shrinks the problem, so it may stop early. A few rounds dissolve every wire.
_ROUNDS = 40


@dataclass(frozen=True, eq=False)
class Equations:
    """What the clues say. Its solutions and the position's layouts correspond one to one."""

    #: The covered cells in reading order, and the literal that says that each holds a mine.
    cells: Places
    literals: Ints
    #: The variables are 1 to `variables`.
    variables: int
    #: An equation a row: its literals in rising order, after a padding of FALSE. They may repeat.
    terms: Ints
    #: How many literals of each row are true, and the clue that says so.
    totals: Ints
    clues: Places


class Neighbourhoods:
    """Looks up a value of each covered cell around many cells at once; other cells give 0."""

    def __init__(
        self, tiling: Tiling, shape: tuple[int, ...], covered: Places, values: Ints
    ) -> None:
        self._width, self._margin = shape[1], tiling.margin
        stride = self._stride = shape[1] + 2 * tiling.margin[1]
        self._padded = np.zeros((shape[0] + 2 * tiling.margin[0]) * stride, np.int32)
        self._padded[self._locate(covered)[0]] = values
        self._steps = np.array(
            [[i * stride + j for i, j in tiling.offsets(*parity)] for parity in PARITIES]
        )

    def _locate(self, places: Places) -> tuple[Places, Places]:
        (rows, columns), (up, left) = np.divmod(places, self._width), self._margin
        return (rows + up) * self._stride + columns + left, (rows & 1) * 2 + (columns & 1)

    def around(self, places: Places) -> Ints:
        """A row for each of `places`, with its neighbours' values."""
        centres, parities = self._locate(places)
        values: Ints = self._padded[centres[:, None] + self._steps[parities]]
        return values


def read_equations(
    tiling: Tiling,
    cells: Cells,
    *,
    constants: bool = False,
    deadline: Deadline | None = None,
) -> Equations:
    """The equations of a position whose flags are mines.

    With `constants`, cells that one equation fixes become FALSE or TRUE too. Without, such
    equations stay, so that a forced output does not eat into the gates that compute it.

    >>> from minewire.core.board import Board
    >>> wire = Board.from_rows(["111111", "??1??1", "111111"])
    >>> equations = read_equations(wire.tiling, wire.cells[:, :5])
    >>> equations.literals.tolist(), len(equations.totals)
    ([2, 3, 2, 3], 0)
    """
    deadline = deadline or Deadline()
    equations = _read_wires(tiling, cells, deadline)
    terms, totals, clues = equations.terms, equations.totals, equations.clues
    roots = _unmerged(equations.variables)
    for _ in range(_ROUNDS):
        deadline.check()
        left, right = _equalities(terms, totals, constants)
        if not len(left):
            break
        _unite(roots, left, right)
        terms, totals, clues = _tidy(substitute(roots, terms), totals, clues)
    roots, variables = _renumber(roots)
    terms = substitute(roots, terms)
    kept = distinct_rows(np.column_stack([terms, totals]))
    literals = substitute(roots, equations.literals)
    return Equations(equations.cells, literals, variables, terms[kept], totals[kept], clues[kept])


def substitute(meanings: Ints, literals: Ints) -> Ints:
    """`literals` with each variable replaced by the literal that `meanings` has for it."""
    replaced: Ints = meanings[literals >> 1] ^ (literals & 1)
    return replaced


def cancel(terms: Ints) -> tuple[Ints, Ints]:
    """Sums of literals without their constant part, and that part.

    A literal and its negation add up to one, whatever their value.

    >>> [part.tolist() for part in cancel(np.array([[5, 1, 4, 4]], np.int32))]
    [[[0, 0, 0, 4]], [2]]
    """
    constant = (terms == TRUE).sum(axis=1, dtype=np.int32)
    terms = np.where(terms == TRUE, np.int32(FALSE), terms)
    terms.sort(axis=1)
    rows, part = np.arange(len(terms)), terms
    while (opposite := part[:, :-1] ^ 1 == part[:, 1:]).any():
        changed = opposite.any(axis=1)
        rows, part, opposite = rows[changed], part[changed], opposite[changed]
        part[:, :-1][opposite] = part[:, 1:][opposite] = FALSE
        part.sort(axis=1)
        terms[rows] = part
        constant[rows] += opposite.sum(axis=1, dtype=np.int32)
    return terms, constant


def distinct_rows(matrix: Ints) -> Places:
    """Where each different row first occurs, in rising order."""
    whole = np.dtype((np.void, matrix.shape[1] * matrix.itemsize))
    return np.sort(np.unique(np.ascontiguousarray(matrix).view(whole), return_index=True)[1])


def _read_wires(tiling: Tiling, cells: Cells, deadline: Deadline) -> Equations:
    """The equations once the commonest clue, one mine among two cells, has done its merging."""
    covered = np.flatnonzero(cells == COVERED)
    own = _unmerged(len(covered))[1:]
    near = Neighbourhoods(tiling, cells.shape, covered, own)
    sizes = tiling.neighbour_sums((cells == COVERED).view(np.int8)).ravel()
    missing = (cells.astype(np.int8) - tiling.neighbour_sums((cells == FLAG).view(np.int8))).ravel()
    is_clue = cells.ravel() < COVERED
    is_pair = is_clue & (sizes == 2) & (missing == 1)

    pair_clues = np.flatnonzero(is_pair)
    pairs = np.empty((len(pair_clues), 2), np.int32)
    roots = _unmerged(len(covered))
    for start in range(0, len(pair_clues), BATCH):
        deadline.check()
        terms = near.around(pair_clues[start : start + BATCH])
        pairs[start : start + BATCH] = terms[terms != FALSE].reshape(-1, 2)
    _unite(roots, pairs[:, 0], pairs[:, 1] ^ 1)
    roots, variables = _renumber(roots)

    # A ring of an odd number of pairs cannot be merged, and one of its clues must stay to say so.
    is_pair[pair_clues[roots[pairs[:, 0] >> 1] == roots[pairs[:, 1] >> 1]]] = False
    clues = np.flatnonzero(is_clue & ~is_pair & ((sizes != 0) | (missing != 0)))
    batches = []
    for batch in np.array_split(clues, len(clues) // BATCH + 1):
        deadline.check()
        terms = substitute(roots, near.around(batch))
        batches.append(_tidy(terms, missing[batch].astype(np.int32), batch))
    terms, totals, clues = (np.concatenate(parts) for parts in zip(*batches, strict=True))
    return Equations(covered, roots[1:], variables, terms, totals, clues)


def _tidy(terms: Ints, totals: Ints, clues: Places) -> tuple[Ints, Ints, Places]:
    """The equations in their simplest form, without those that say nothing."""
    terms, constant = cancel(terms)
    totals = totals - constant
    kept = (terms[:, -1] != FALSE) | (totals != 0)
    return terms[kept], totals[kept], clues[kept]


def _equalities(terms: Ints, totals: Ints, constants: bool) -> tuple[Ints, Ints]:
    """Pairs of literals that single equations make equal."""
    sizes = (terms != FALSE).sum(axis=1)
    halved = np.flatnonzero((sizes == 2 * totals) & (sizes > 0))
    rows, half, width = terms[halved], totals[halved], terms.shape[1]
    index = np.arange(len(rows))
    low, high = rows[index, width - 2 * half], rows[:, -1]
    # k * low + k * high = k
    twofold = (low != high) & (rows[index, width - half - 1] == low)
    twofold &= rows[index, width - half] == high
    left, right = low[twofold], high[twofold] ^ 1
    if constants:
        fixed = np.concatenate([terms[totals == 0].ravel(), terms[totals == sizes].ravel() ^ 1])
        fixed = fixed[fixed > TRUE]
        left, right = np.concatenate([left, fixed]), np.concatenate([right, np.zeros_like(fixed)])
    return left, right


def _unmerged(variables: int) -> Ints:
    return np.arange(0, 2 * variables + 2, 2, dtype=np.int32)


def _unite(roots: Ints, left: Ints, right: Ints) -> None:
    """Make `left` equal to `right` in `roots`, except where that would contradict the rest.

    `roots` gives each variable as a literal of the lowest variable that it is merged with.
    """
    while True:
        left, right = substitute(roots, left), substitute(roots, right)
        apart = left >> 1 != right >> 1
        if not apart.any():
            return
        left, right = left[apart], right[apart]
        left, right = np.minimum(left, right), np.maximum(left, right)
        np.minimum.at(roots, right >> 1, left ^ (right & 1))
        while not np.array_equal(shortened := substitute(roots, roots), roots):
            roots[:] = shortened


def _renumber(roots: Ints) -> tuple[Ints, int]:
    """`roots` with the variables that are left numbered without gaps, and how many they are."""
    numbers = np.cumsum(roots == _unmerged(len(roots) - 1), dtype=np.int32) - np.int32(1)
    return substitute(numbers * np.int32(2), roots), int(numbers[-1])
