"""The one model of a rule: what a clue sees, what its number allows, and what mines may not form.

Everything that reasons about a position asks its rule, and mostly gets `Constraint`s, from which
clauses and propagation follow. So a variant of the game is one more `Rule`. Where plain counting
can be done much faster, a module may ask `is_counting` and take that way.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minewire.core.rules.cells import FLAG, NUMBERS, SYMBOLS, Cells, Mask, is_clue, is_hidden
from minewire.core.rules.constraint import Constraint
from minewire.core.rules.shapes import PARITIES, Cell
from minewire.core.rules.stencil import Scores, Stencil

#: Cells as indices into a board's flattened array.
Places = NDArray[np.intp]
#: About so many cells' neighbourhoods are held in memory at a time.
_BAND_CELLS = 1 << 18


class Alike(NamedTuple):
    """Constraints that differ only in where they are."""

    #: Its unknowns are 0, 1, 2...: the columns of `unknowns`.
    constraint: Constraint[int]
    #: The cell that says each, and a row with the cells that it speaks of.
    places: Places
    unknowns: Places


@dataclass(frozen=True)
class Pattern:
    """Mines and safe cells that may not stand together, as seen from any cell of the board.

    In its stencil a mine has the weight 1, and a safe cell the weight -1.
    """

    stencil: Stencil
    #: Whether the cells beyond the edge count as safe. If not, it must lie wholly on the board.
    may_overhang: bool = False

    def absent_from(self, cell: Cell, shape: tuple[int, ...]) -> Constraint[Cell]:
        """That it is not seen from `cell`: the score there falls short of a full match."""
        steps, terms = self.stencil.steps(cell), self.stencil.seen_from(cell, shape)
        full_match = sum(weight > 0 for _, weight in steps)
        return Constraint(terms, frozenset(range(full_match - len(steps), full_match)))

    def possible_at(self, mines: Mask, unknown: Mask) -> Mask:
        """The cells from which it is seen, or may be once the `unknown` cells are decided."""
        stencil = self.stencil
        # An unknown cell does best as a mine where the weight is 1, and as safe where it is -1.
        best = stencil.scores(mines) + (stencil.scores(unknown) + stencil.count(unknown)) // 2
        inside = stencil.count(np.ones_like(mines))
        possible = np.zeros_like(mines)
        for (r, c), steps in zip(PARITIES, stencil.by_parity, strict=True):
            alike = np.s_[r::2, c::2]
            possible[alike] = best[alike] == sum(weight > 0 for _, weight in steps)
            if not self.may_overhang:
                possible[alike] &= inside[alike] == len(steps)
        return possible


@dataclass(frozen=True)
class Rule:
    """The rule of a game. Its methods take the cells of a whole position.

    In the ordinary game every weight is 1, a number allows just itself, and nothing is forbidden.
    Here is one in which a clue shows one more or one less than it counts to its left and right:

    >>> sideways = Stencil.of(lambda cell: [((0, -1), 1), ((0, 1), 1)])
    >>> from minewire.core.rules.cells import COVERED
    >>> liar = Rule.of(sideways, lambda number: [number - 1, number + 1])
    >>> clue = liar.clue(np.array([[COVERED, 1, FLAG]], np.uint8), (0, 1))
    >>> clue.forced()
    {(0, 0): 1}
    """

    #: The cells that a clue sees. The mines among them give its score.
    sight: Stencil
    #: For each number, the scores that it allows.
    allowed: tuple[frozenset[int], ...]
    forbidden: tuple[Pattern, ...] = ()

    @classmethod
    def of(
        cls,
        sight: Stencil,
        scores_for: Callable[[int], Iterable[int]] = lambda number: [number],
        forbidden: Iterable[Pattern] = (),
    ) -> "Rule":
        """The rule in which a clue with some number allows the `scores_for` that number."""
        allowed = tuple(frozenset(scores_for(number)) for number in NUMBERS)
        return cls(sight, allowed, tuple(forbidden))

    @cached_property
    def is_counting(self) -> bool:
        """Whether it says no more than that each clue counts the mines that it sees."""
        counts = range(len(self.sight.by_parity[0]) + 1)
        is_count = all(self.numbers_for(count) == [count] for count in counts)
        return self.sight.is_unweighted and is_count and not self.forbidden

    def numbers_for(self, score: int) -> list[int]:
        """The numbers that a clue with this score may show."""
        return [number for number in NUMBERS if score in self.allowed[number]]

    @cached_property
    def reach(self) -> int:
        """The most rows or columns between a cell and one that it sees, or a pattern's cell."""
        stencils = self.sight, *(pattern.stencil for pattern in self.forbidden)
        return max(max(stencil.margin) for stencil in stencils)

    @cached_property
    def _fitting(self) -> Mask:
        """Whether each code allows each score. A negative score counts from the end."""
        most = max(sum(abs(weight) for _, weight in terms) for terms in self.sight.by_parity)
        table = np.ones((len(SYMBOLS), 2 * most + 1), np.bool_)
        for number, scores in enumerate(self.allowed):
            table[number] = False
            table[number, [score for score in scores if abs(score) <= most]] = True
        return table

    def shown(self, scores: Scores) -> Cells:
        """Clues with these scores. Where the rule leaves a choice, they show the highest number."""
        if self.is_counting:
            return scores.astype(np.uint8)
        highest: Cells = (NUMBERS[-1] - self._fitting[NUMBERS[::-1]].argmax(axis=0)).astype(
            np.uint8
        )
        return highest[scores]

    def misfits(self, cells: Cells, mines: Mask, heeded: Mask | None = None) -> Mask:
        """The clues that `mines` do not fit, and the cells from which a forbidden pattern is seen.

        If only some clues are `heeded`, the others say nothing.
        """
        if self.is_counting:
            misfits: Mask = is_clue(cells) & (self.sight.count(mines) != cells)
        else:
            misfits = ~self._fitting[cells, self.sight.scores(mines)]
        if heeded is not None:
            misfits &= heeded
        for pattern in self.forbidden:
            misfits |= pattern.possible_at(mines, np.zeros_like(mines))
        return misfits

    def clue(self, cells: Cells, cell: Cell, flags: bool = True) -> Constraint[Cell]:
        """What the clue at `cell` says of the covered cells that it sees.

        Flags are taken for mines; with `flags=False` they are unknown, like covered cells.
        """
        seen = self.sight.seen_from(cell, cells.shape)
        return _on_unknowns(Constraint(seen, self.allowed[cells[cell]]), cells, flags)

    def constraints(
        self, cells: Cells, heeded: Mask | None = None, flags: bool = True
    ) -> Iterator[tuple[Cell, Constraint[Cell]]]:
        """All that a position says, each with the cell that says it: clues first, then patterns.

        `heeded` is as for `misfits`, and `flags` as for `clue`. The mine total is no part of it.
        """
        speaking = self.speaking(cells, flags)
        for cell in _listed(speaking if heeded is None else speaking & heeded):
            yield cell, self.clue(cells, cell, flags)
        yield from self.bans(cells, flags)

    def bans(self, cells: Cells, flags: bool = True) -> Iterator[tuple[Cell, Constraint[Cell]]]:
        """For each cell from which a forbidden pattern could be seen, that it is not."""
        for pattern in self.forbidden:
            mines = (cells == FLAG) & flags
            for cell in _listed(pattern.possible_at(mines, is_hidden(cells) & ~mines)):
                yield cell, _on_unknowns(pattern.absent_from(cell, cells.shape), cells, flags)

    def grouped(
        self, cells: Cells, heeded: Mask | None = None, flags: bool = True
    ) -> Iterator[Alike]:
        """The same as `constraints`, much faster: those that look alike are worked out once."""
        unknown = is_hidden(cells) & ~((cells == FLAG) & flags)
        mines, speaking = is_hidden(cells) & ~unknown, self.speaking(cells, flags)
        speakers = speaking if heeded is None else speaking & heeded
        for cell, places, seen in _looking_alike(self.sight, speakers, unknown, mines, cells):
            yield Alike(_by_place(self.clue(cells, cell, flags)), places, seen)
        for pattern in self.forbidden:
            speakers = pattern.possible_at(mines, unknown)
            for cell, places, seen in _looking_alike(pattern.stencil, speakers, unknown, mines):
                ban = _on_unknowns(pattern.absent_from(cell, cells.shape), cells, flags)
                yield Alike(_by_place(ban), places, seen)

    def speaking(self, cells: Cells, flags: bool = True) -> Mask:
        """The clues that have something to say: they see an unknown cell, or are already wrong."""
        mines = (cells == FLAG) & flags
        sees_unknown = self.sight.count(is_hidden(cells) & ~mines) > 0
        speaking: Mask = is_clue(cells) & (sees_unknown | self.misfits(cells, mines))
        return speaking

    def hopeless(self, cells: Cells, mines: Mask, unknown: Mask) -> Mask:
        """The clues that these `mines` do not fit, nor would with any more among `unknown`."""
        hopeless = is_clue(cells) & self.misfits(cells, mines)
        if self.is_counting:
            lacking = cells - self.sight.scores(mines)
            hopeless &= (lacking < 0) | (lacking > self.sight.count(unknown))
            return hopeless
        for cell, places, _ in _looking_alike(self.sight, hopeless.copy(), unknown, mines, cells):
            clue = Constraint(self.sight.seen_from(cell, cells.shape), self.allowed[cells[cell]])
            decided = {other: int(mines[other]) for other in clue.unknowns if not unknown[other]}
            hopeless.flat[places] = not clue.given(decided).reachable_totals
        return hopeless

    def plain_mines(self, cells: Cells) -> Mask:
        """The covered cells and flags that some one clue shows to be mines, believing no flag."""
        if self.is_counting:
            is_full = is_clue(cells) & (self.sight.count(is_hidden(cells)) == cells)
            return is_hidden(cells) & self.sight.seen_from_any(is_full)
        mines = np.zeros(cells.shape, np.bool_)
        for constraint, _, seen in self.grouped(cells, flags=False):
            mines.flat[seen[:, [i for i, is_mine in constraint.forced().items() if is_mine]]] = True
        return mines


def _looking_alike(
    stencil: Stencil, speakers: Mask, unknown: Mask, mines: Mask, cells: Cells | None = None
) -> Iterator[tuple[Cell, Places, Places]]:
    """Groups of `speakers` that have one code, and see the same of the `unknown` cells and `mines`.

    Each comes as its first cell, all its places, and for each the unknown places that it sees.
    """
    (height, width), (up, left) = speakers.shape, stencil.margin
    padded, scores = np.pad(unknown, ((up, up), (left, left))), stencil.scores(mines & ~unknown)
    band = max(1, _BAND_CELLS // width) * 2
    for top, (r, c) in product(range(0, height, band), PARITIES):
        rows, columns = np.nonzero(speakers[top + r : top + band : 2, c::2])
        rows, columns = 2 * rows + top + r, 2 * columns + c
        down, right = np.array([step for step, _ in stencil.steps((r, c))]).T
        seen = padded[rows[:, None] + down + up, columns[:, None] + right + left]
        # Which cells are unknown, the mines' score and the code, packed into one key.
        looks = ((seen @ (1 << np.arange(len(down))) << 16) + scores[rows, columns]) << 8
        looks += 0 if cells is None else cells[rows, columns]
        order = np.argsort(looks, kind="stable")
        for alike in np.split(order, np.flatnonzero(np.diff(looks[order])) + 1):
            if len(alike):
                places, steps = rows[alike] * width + columns[alike], down * width + right
                yield divmod(int(places[0]), width), places, places[:, None] + steps[seen[alike[0]]]


def _by_place(constraint: Constraint[Cell]) -> Constraint[int]:
    return Constraint(tuple(enumerate(constraint.weights)), constraint.totals)


def _on_unknowns(constraint: Constraint[Cell], cells: Cells, flags: bool) -> Constraint[Cell]:
    """`constraint` without the cells that are known: the clues, and if they count, the flags."""
    terms, known = [], 0
    for cell, weight in constraint.terms:
        code = cells.item(cell)
        if code == FLAG and flags:
            known += weight
        elif is_hidden(code):
            terms.append((cell, weight))
    return Constraint(tuple(terms), frozenset(total - known for total in constraint.totals))


def _listed(mask: Mask) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(mask).tolist()]
