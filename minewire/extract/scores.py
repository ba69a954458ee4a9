"""The scores of a board's cells as sums of its literals, under any rule.

`sight.py` does this faster where each clue just counts.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from minewire.core.logic import FALSE, TRUE
from minewire.core.rules.cells import COVERED, FLAG, Mask
from minewire.core.rules.rule import Places
from minewire.core.rules.shapes import PARITIES
from minewire.core.rules.stencil import Stencil
from minewire.extract.equations import Ints
from minewire.extract.sight import BATCH, Neighbourhoods, distinct_rows
from minewire.extract.structure import Structure


class Score(NamedTuple):
    """What a cell sees wherever the literal `guard` is true: a constant, and weighted literals."""

    place: int
    guard: int
    constant: int
    terms: tuple[tuple[int, int], ...]


def find_scores(
    structure: Structure, stencil: Stencil, cells: Mask, if_safe: bool
) -> Iterator[Score]:
    """The scores of these cells, always or only `if_safe`. Of equal cells it gives the first."""
    board, seen = structure.board, set()
    near = Neighbourhoods(stencil, board.shape, structure.cells, structure.literals)
    flags = stencil.scores(board.cells == FLAG).ravel()
    for r, c in PARITIES:
        rows, columns = np.nonzero(cells[r::2, c::2])
        everywhere = (2 * rows + r) * board.width + 2 * columns + c
        for places in np.array_split(everywhere, 1 + len(everywhere) // BATCH):
            guards = _own_literals(structure, places) ^ 1 if if_safe else np.full(len(places), TRUE)
            table = np.column_stack(
                [board.cells.flat[places], guards, flags[places], near.around(places)]
            )
            firsts = distinct_rows(table)
            for place, (code, guard, constant, *literals) in zip(
                places[firsts].tolist(), table[firsts].tolist(), strict=True
            ):
                weights = (weight for _, weight in stencil.steps((r, c)))
                score = _collected(place, guard, constant, zip(weights, literals, strict=True))
                if guard != FALSE and (key := (code, *score[1:])) not in seen:
                    seen.add(key)
                    yield score


def _own_literals(structure: Structure, places: Places) -> Ints:
    own = np.zeros(len(places), np.int32)
    is_covered = structure.board.cells.flat[places] == COVERED
    own[is_covered] = structure.literals[np.searchsorted(structure.cells, places[is_covered])]
    return own


def _collected(place: int, guard: int, constant: int, terms: Iterable[tuple[int, int]]) -> Score:
    """The same sum with each variable once, plain, and without that of the guard."""
    weights: Counter[int] = Counter()
    for weight, given in terms:
        literal = {guard: TRUE, guard ^ 1: FALSE}.get(given, given)
        constant += weight * (literal & 1)
        weights[literal & ~1] += -weight if literal & 1 else weight
    left = tuple(
        (weight, literal) for literal, weight in sorted(weights.items()) if weight and literal
    )
    return Score(place, guard, constant, left)
