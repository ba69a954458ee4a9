"""What cells see of a board's literals: their scores, as sums of literals."""

from collections.abc import Iterable

import numpy as np

from minewire.core.logic import FALSE, TRUE
from minewire.core.rules.rule import Places
from minewire.core.rules.stencil import Stencil
from minewire.extract.equations import Ints

#: How many cells' neighbourhoods are held in memory at a time.
BATCH = 1 << 19


class Neighbourhoods:
    """Looks up the literals of the `covered` cells that many cells see. Other cells give FALSE."""

    def __init__(
        self, sight: Stencil, shape: tuple[int, ...], covered: Places, literals: Ints
    ) -> None:
        self._width, self._margin = shape[1], sight.margin
        stride = self._stride = shape[1] + 2 * sight.margin[1]
        self._padded = np.zeros((shape[0] + 2 * sight.margin[0]) * stride, np.int32)
        self._padded[self._locate(covered)[0]] = literals
        steps = [[i * stride + j for (i, j), _ in terms] for terms in sight.by_parity]
        self._steps = np.array(steps)

    def _locate(self, places: Places) -> tuple[Places, Places]:
        (rows, columns), (up, left) = np.divmod(places, self._width), self._margin
        return (rows + up) * self._stride + columns + left, (rows & 1) * 2 + (columns & 1)

    def around(self, places: Places) -> Ints:
        """A row for each of `places`, with the literals that it sees."""
        centres, parities = self._locate(places)
        terms: Ints = self._padded[centres[:, None] + self._steps[parities]]
        return terms

    def varying(self, places: Places, own: Ints) -> Ints:
        """Of the literals that covered cells see, those that can vary while the cell is safe.

        `own` has the cells' own literals. Each row is in rising order, after a padding of FALSE.
        """
        terms = self.around(places)
        terms[terms >> 1 == own[:, None] >> 1] = FALSE
        return cancel(terms)[0]


def split_by_count(cases: int, conditions: Iterable[int]) -> list[int]:
    """For each number, those `cases` in which so many `conditions` hold. A case is a bit of each.

    >>> [bin(cases) for cases in split_by_count(0b1111, [0b1100, 0b1010])]
    ['0b1', '0b110', '0b1000']
    """
    exact = [cases]
    for holds in conditions:
        pairs = zip([*exact, 0], [0, *exact], strict=True)
        exact = [same & ~holds | fewer & holds for same, fewer in pairs]
    return exact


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
