"""A position worked out in steps that a person can check, each by the simplest rule that applies.

Nothing is uncovered on the way: a cell that is found to be safe shows no new number.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import permutations
from typing import Literal, NamedTuple

import numpy as np

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.shapes import Cell
from minewire.play.deduction import Count, connected
from minewire.play.replay import REACH, fewest

#: The most clues that one step may argue from.
MOST_CLUES = 8

Argument = Literal["one", "two", "total", "trial", "cases", "choice"]


class Need(NamedTuple):
    """A clue, its undecided neighbours, and the mines that it still needs among them."""

    clue: Cell
    cells: tuple[Cell, ...]
    mines: int


class Step(NamedTuple):
    """Cells that are decided, and why. A step that decides nothing is a contradiction.

    | rule | the argument |
    |---|---|
    | one | One clue needs none of its cells, or all |
    | two | The first clue limits the mines in the cells that it shares with the second |
    | total | Clues that share no cell take their part of the `left` mines; the rest lie elsewhere |
    | trial | The opposite value leads by the steps `chain` to a contradiction |
    | cases | Every way to meet the clues together has this value |
    | choice | None: the value is tried |
    """

    rule: Argument
    needs: tuple[Need, ...] = ()
    safe: tuple[Cell, ...] = ()
    mines: tuple[Cell, ...] = ()
    chain: tuple["Step", ...] = ()
    left: int = 0

    @property
    def values(self) -> dict[Cell, int]:
        """The cells that it decides, with 1 for a mine."""
        return dict.fromkeys(self.safe, 0) | dict.fromkeys(self.mines, 1)


def work_out(
    board: Board,
    given: Mapping[Cell, int] | None = None,
    choices: Iterable[tuple[Cell, int]] = (),
    deadline: Deadline | None = None,
) -> list[Step]:
    """Steps until no rule applies; or, if they run into a contradiction, those that lead to it.

    The covered cells `given` are decided from the start. Whenever the rules give out, the next of
    `choices` that is still undecided is tried.

    >>> [(s.rule, s.safe, s.mines) for s in work_out(Board.from_rows(["???", "121"]))][:2]
    [('two', (), ((0, 2),)), ('one', ((0, 1),), ())]
    """
    board.tiling.require_plain("a worked solution")
    work, deadline, untried = _Work(board, given or {}), deadline or Deadline(), iter(choices)
    steps: list[Step] = []
    while True:
        deadline.check()
        step = work.simple() or work.by_total() or work.joint(deadline)
        if step is None:
            tries = (
                _deciding("choice", (), (c,), bit) for c, bit in untried if c in work.undecided
            )
            step = next(tries, None)
        if step is None:
            return steps
        steps.append(step)
        if not step.values:
            return _leading_to_last(board, steps)
        work.decide(step.values)


def _deciding(rule: Argument, needs: Iterable[Need], cells: Iterable[Cell], mine: int) -> Step:
    step = Step(rule, tuple(needs))
    return step._replace(mines=tuple(cells)) if mine else step._replace(safe=tuple(cells))


def _squeezed(
    rule: Argument, needs: Sequence[Need], cells: Sequence[Cell], least: int, most: int
) -> Step | None:
    """What follows if `cells` hold from `least` to `most` mines."""
    if least > len(cells) or most < 0:
        return Step(rule, tuple(needs))
    if cells and (most == 0 or least == len(cells)):
        return _deciding(rule, needs, cells, most > 0)
    return None


def shared_mines(first: Need, second: Need) -> tuple[list[Cell], int, int]:
    """The cells that two clues share, and the least and most mines that the first allows there."""
    shared = [cell for cell in first.cells if cell in second.cells]
    own = len(first.cells) - len(shared)
    return shared, max(0, first.mines - own), min(first.mines, len(shared))


def _by_one(need: Need) -> Step | None:
    return _squeezed("one", [need], need.cells, need.mines, need.mines)


def _by_two(first: Need, second: Need) -> Step | None:
    shared, least, most = shared_mines(first, second)
    rest = [cell for cell in second.cells if cell not in shared]
    if not shared:
        return None
    return _squeezed("two", [first, second], rest, second.mines - most, second.mines - least)


def _after(need: Need, values: Mapping[Cell, int]) -> Need:
    cells = tuple(cell for cell in need.cells if cell not in values)
    return Need(need.clue, cells, need.mines - sum(values.get(cell, 0) for cell in need.cells))


def _leading_to_last(board: Board, steps: Sequence[Step]) -> list[Step]:
    """Those of the steps on which the last one rests."""
    kept: list[Step] = []
    seen: set[Cell] = set()
    for index, step in reversed(list(enumerate(steps))):
        if not kept or not seen.isdisjoint(step.values):
            if step.rule == "total":
                return [*steps[: index + 1], *kept[::-1]]
            kept.append(step)
            for need in step.needs:
                seen.update(board.tiling.neighbours(need.clue, board.shape))
    return kept[::-1]


def _refuted(board: Board, needs: Sequence[Need], cell: Cell, value: int) -> tuple[Step, ...]:
    """Steps by one or two of these clues from a cell's value to a contradiction, if there are."""
    steps, values = [], {cell: value}
    while values:
        needs = [_after(need, values) for need in needs]
        found = [step for step in map(_by_one, needs) if step] or [
            step for a in needs for b in needs if a != b and (step := _by_two(a, b))
        ]
        if not found:
            return ()
        steps.append(min(found, key=lambda step: bool(step.values)))
        values = steps[-1].values
    return tuple(_leading_to_last(board, steps))


def _by_trial(board: Board, needs: Sequence[Need], cell: Cell, mine: int) -> Step:
    chain = _refuted(board, needs, cell, int(not mine))
    return _deciding("trial" if chain else "cases", needs, [cell], mine)._replace(chain=chain)


def argued(board: Board, needs: Sequence[Need], cell: Cell, mine: int) -> Step:
    """The simplest argument for a cell's value, from clues that are known to force it."""
    simple = [*map(_by_one, needs), *(_by_two(*pair) for pair in permutations(needs, 2))]
    found = (step for step in simple if step and cell in step.values)
    return next(found, None) or _by_trial(board, needs, cell, mine)


class _Work:
    """What is decided so far, and for each rule the places where it may have become of use."""

    def __init__(self, board: Board, given: Mapping[Cell, int]) -> None:
        self._board = board
        self._around = cache(lambda cell: sorted(board.tiling.neighbours(cell, board.shape)))
        covered, flags = board.cells == COVERED, board.cells == FLAG
        self.undecided = dict.fromkeys((r, c) for r, c in np.argwhere(covered).tolist())
        self._left = None if board.mines is None else board.mines - int(flags.sum())
        self._needs: dict[Cell, Need] = {}
        self._clues = defaultdict(list)
        for clue, constraint in board.rule.constraints(board.cells):
            self._needs[clue] = Need(clue, tuple(constraint.unknowns), min(constraint.totals))
            for cell in constraint.unknowns:
                self._clues[cell].append(clue)
        # Stacks, so that the work goes on where it was, as along a wire.
        self._singles = list(self._needs)[::-1]
        self._pairs = self._singles.copy()
        #: The step that several clues give for a cell, if any, and the clues that were asked.
        self._joint: dict[Cell, Step | None] = {}
        self._askers: defaultdict[Cell, set[Cell]] = defaultdict(set)
        self.decide({cell: bit for cell, bit in given.items() if cell in self.undecided})

    def decide(self, values: Mapping[Cell, int]) -> None:
        for cell in values:
            del self.undecided[cell]
        if self._left is not None:
            self._left -= sum(values.values())
        changed = sorted({clue for cell in values for clue in self._clues[cell]}, reverse=True)
        for clue in changed:
            self._needs[clue] = _after(self._needs[clue], values)
            for cell in self._askers.pop(clue, ()):
                self._joint.pop(cell, None)
        self._singles += changed
        self._pairs += changed

    def simple(self) -> Step | None:
        """A step by one clue, or else by two."""
        while self._singles:
            if step := _by_one(self._needs[self._singles.pop()]):
                return step
        while self._pairs:
            need = self._needs[self._pairs[-1]]
            for clue in sorted({c for cell in need.cells for c in self._clues[cell]} - {need.clue}):
                if step := _by_two(need, self._needs[clue]) or _by_two(self._needs[clue], need):
                    return step
            self._pairs.pop()
        return None

    def by_total(self) -> Step | None:
        """A step by the mine total, alone or with clues that account for many mines or gaps."""
        if self._left is None:
            return None
        needs = [need for need in self._needs.values() if need.cells]
        by_mines = sorted(needs, key=lambda need: (-need.mines, len(need.cells)))
        by_gaps = sorted(needs, key=lambda need: (need.mines - len(need.cells), len(need.cells)))
        for order in ([], by_mines, by_gaps):
            apart: list[Need] = []
            taken: set[Cell] = set()
            for need in order:
                if len(apart) < MOST_CLUES and taken.isdisjoint(need.cells):
                    apart.append(need)
                    taken.update(need.cells)
            rest = [cell for cell in self.undecided if cell not in taken]
            mines = self._left - sum(need.mines for need in apart)
            if step := _squeezed("total", sorted(apart), rest, mines, mines):
                return step._replace(left=self._left)
        return None

    def joint(self, deadline: Deadline) -> Step | None:
        """The step by the fewest clues near its cell."""
        for cell in deadline.watching(self.undecided):
            if cell not in self._joint:
                self._joint[cell] = self._jointly(cell) if self._clues[cell] else None
        steps = (step for cell in self.undecided if (step := self._joint[cell]))
        return min(steps, key=lambda step: (step.rule == "cases", len(step.needs)), default=None)

    def _near(self, cell: Cell) -> Iterator[Cell]:
        """The clues within `REACH` steps, nearest first."""
        seen, ring = {cell}, [cell]
        for _ in range(REACH):
            ring = sorted({other for each in ring for other in self._around(each)} - seen)
            seen.update(ring)
            yield from filter(self._needs.__contains__, ring)

    def _jointly(self, cell: Cell) -> Step | None:
        bits = {cell: 1}
        needs: dict[Count, Need] = {}
        for clue in self._near(cell):
            self._askers[clue].add(cell)
            if (need := self._needs[clue]).cells:
                mask = sum(bits.setdefault(other, 1 << len(bits)) for other in need.cells)
                needs.setdefault((mask, need.mines), need)
        counts = connected(list(needs))
        for mine in (False, True):
            if 0 < len(used := fewest(counts, mine)) <= MOST_CLUES:
                clues = sorted(needs[count] for count in used)
                return _by_trial(self._board, clues, cell, mine)
        return None
