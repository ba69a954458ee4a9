"""Which clues force a cell, under any rule, given one layout that fits them all.

Clues force a cell if there is no *escape*: no change to the layout that flips the cell and still
fits those clues and the rule on mines. Each escape that is found breaks some other clues, and a
set that forces the cell must have one of those. So the search branches on them.

In a set of clues, the bit after the last cell's stands for the mine total.
"""

from collections import defaultdict, deque
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.rules.cells import COVERED, Mask, is_clue
from minewire.core.rules.constraint import Constraint
from minewire.core.rules.shapes import Cell
from minewire.puzzles.facts import Fact, FactSolver, members
from minewire.solve.bits import pack

#: So many escapes are kept for each cell. Most of them serve again and again.
_REMEMBERED = 100
#: Trying flip after flip finds small escapes quickly. After so many flips, a SAT solver is quicker.
_MOST_FLIPS = 200


class _TooLongError(Exception):
    """A search has made `_MOST_FLIPS`."""


class Escape(NamedTuple):
    """Cells that flip together, and the clues that this breaks."""

    flips: int
    broken: int


class Knowledge(NamedTuple):
    """What a solver has: the clues that show, the undecided cells, and those that no clue sees."""

    clues: int
    undecided: int
    unseen: int


class Deducer:
    """Answers for one layout. Its board shows every number that a solver may come to know."""

    def __init__(self, board: Board, layout: Mask, deadline: Deadline) -> None:
        self.board, self.mines, self._deadline = board, pack(layout), deadline
        #: The mine total as a set of clues. It is empty if the board states none.
        self.total = (board.mines is not None) << layout.size
        #: The cells that the escapes of the last question flip. Its answer rests on those alone.
        self.touched = 0
        self._speakers = is_clue(board.cells) & board.heeded
        self._escapes: defaultdict[int, deque[Escape]] = defaultdict(
            lambda: deque(maxlen=_REMEMBERED)
        )
        self._fact, self._viewers = cache(self._make_fact), cache(self._find_viewers)
        self._solver = FactSolver(self.mines, 0, deadline)
        self._bans: defaultdict[int, list[Fact]] = defaultdict(list)
        for _, ban in board.rule.bans(np.full(board.shape, COVERED, np.uint8)):
            fact = self._as_fact(ban)
            for row, column in ban.unknowns:
                self._bans[row * board.width + column].append(fact)

    def cell(self, place: int) -> Cell:
        """The row and the column of a bit's cell."""
        return divmod(place, self.board.width)

    def sight(self, clues: int) -> int:
        """The cells that any of these clues see."""
        seen = 0
        for clue in members(clues):
            for _, cells in self._fact(clue).groups:
                seen |= cells
        return seen

    def fewest(self, cell: int, known: Knowledge, most: int) -> int | None:
        """At `most` so many of the known clues that force a cell; None if there are none."""
        escapes, self.touched = self._remembered(cell, known), 0

        def search(chosen: int, allowed: int, room: int) -> int | None:
            if (escape := self._escape(cell, known, chosen, escapes, allowed)) is None:
                return chosen
            self.touched |= escape.flips
            for clue in members(escape.broken & allowed if room else 0):
                allowed ^= 1 << clue
                if (found := search(chosen | 1 << clue, allowed, room - 1)) is not None:
                    return found
            return None

        return search(0, known.clues, most)

    def enough(self, cell: int, known: Knowledge) -> int | None:
        """Known clues that force a cell, none of which can be spared; None if all would not do."""
        escapes, chosen = self._remembered(cell, known), 0
        while escape := self._escape(cell, known, chosen, escapes, known.clues):
            if not (broken := escape.broken & known.clues):
                self.touched = escape.flips
                return None
            chosen |= broken & -broken
        for clue in members(chosen):
            if not self._escape(cell, known, chosen ^ 1 << clue, escapes, known.clues):
                chosen ^= 1 << clue
        return chosen

    def forced_by(self, clues: int, known: Knowledge) -> int:
        """The undecided cells in their sight that these clues force."""
        forced, facts = known.undecided & self.sight(clues), list(map(self._fact, members(clues)))
        for cell in members(forced):
            if forced >> cell & 1:
                forced &= ~self._flips(cell, facts, known)
        return forced

    def _remembered(self, cell: int, known: Knowledge) -> list[Escape]:
        decided = ~known.undecided
        return [escape for escape in self._escapes[cell] if not escape.flips & decided]

    def _escape(
        self, cell: int, known: Knowledge, chosen: int, escapes: list[Escape], allowed: int
    ) -> Escape | None:
        """An escape from the `chosen` clues: that of `escapes` which breaks the fewest `allowed`
        clues, or else a new one, which is added to them."""
        if fitting := [escape for escape in escapes if not escape.broken & chosen]:
            return min(fitting, key=lambda escape: (escape.broken & allowed).bit_count())
        if not (flips := self._flips(cell, list(map(self._fact, members(chosen))), known)):
            return None
        mines, near, broken = self.mines ^ flips, self.total, 0
        for flipped in members(flips):
            near |= self._viewers(flipped)
        for clue in members(near):
            fact = self._fact(clue)
            broken |= (fact.score(mines) not in fact.totals) << clue
        escapes.append(escape := Escape(flips, broken))
        for flipped in members(flips):
            self._escapes[flipped].append(escape)
        return escape

    def _flips(self, cell: int, facts: list[Fact], known: Knowledge) -> int:
        """Cells that can flip together with this one while the facts hold; none if it cannot."""
        self._deadline.check()
        made = count()

        def after(cell: int, facts: list[Fact], mines: int, free: int) -> int:
            if next(made) == _MOST_FLIPS:
                raise _TooLongError
            mines, free = mines ^ 1 << cell, free & ~(1 << cell)
            facts = self._bans[cell] + facts if self._bans else facts
            broken = [f.remedies(mines, free) for f in facts if f.score(mines) not in f.totals]
            if not broken:
                return mines ^ self.mines
            remedies = min(broken, key=int.bit_count)
            while remedies:
                other = next(members(remedies & known.unseen or remedies))
                if flips := after(other, facts, mines, free):
                    return flips
                alike = self._alike(other, facts, mines)
                remedies, free = remedies & ~alike, free & ~alike
            return 0

        try:
            return after(cell, facts, self.mines, known.undecided)
        except _TooLongError:
            if self._solver.free != known.undecided:
                self._solver = FactSolver(self.mines, known.undecided, self._deadline)
            bans = [ban for other in members(known.undecided) for ban in self._bans.get(other, ())]
            return self._solver.flips(cell, facts + list(dict.fromkeys(bans)))

    def _alike(self, cell: int, facts: list[Fact], mines: int) -> int:
        """The cells that these facts cannot tell from this one, so that they need no try."""
        if self._bans:
            return 1 << cell
        alike = mines if mines >> cell & 1 else ~mines
        for fact in facts:
            for _, cells in fact.groups:
                alike &= cells if cells >> cell & 1 else ~cells
        return alike

    def _make_fact(self, clue: int) -> Fact:
        board = self.board
        if clue == board.cells.size:
            return Fact(((1, self.total - 1),), frozenset({self.mines.bit_count()}))
        seen = board.rule.sight.seen_from(cell := self.cell(clue), board.shape)
        return self._as_fact(Constraint(seen, board.rule.allowed[board.cells[cell]]))

    def _as_fact(self, constraint: Constraint[Cell]) -> Fact:
        groups: defaultdict[int, int] = defaultdict(int)
        for (row, column), weight in constraint.terms:
            groups[weight] |= 1 << row * self.board.width + column
        return Fact(tuple(groups.items()), constraint.totals)

    def _find_viewers(self, cell: int) -> int:
        near = self.board.rule.sight.reversed.seen_from(self.cell(cell), self.board.shape)
        return sum(1 << r * self.board.width + c for (r, c), _ in near if self._speakers[r, c])
