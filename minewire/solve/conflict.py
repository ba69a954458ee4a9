"""Why a position has no layout: a few of its clues that already contradict each other.

A clue that is left out still shows that its cell is safe; only its number is ignored.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.core.rules.cells import COVERED, FLAG, Mask
from minewire.core.rules.shapes import Cell
from minewire.core.sat.cardinality import unary_count
from minewire.core.sat.solver import Sat
from minewire.extract.equations import read_equations
from minewire.solve.clues.model import ClueModel

#: Takes clues and flags, as places on the flattened board. Gives some of them that have no layout,
#: or None if they have one.
_Refuter = Callable[[Sequence[int]], Sequence[int] | None]
_Window = tuple[slice, slice]

# A fault in one spot of a large board is looked for within these distances first.
_RADII = (3, 10, 40)
# Past these sizes, the search for the smallest conflict has no chance.
_MOST_CANDIDATES, _LARGEST_IMPROVED = 2_000, 40


@dataclass(frozen=True)
class Conflict:
    """Clues and flags that no layout fits, together with the mine total if `total` is true."""

    clues: list[Cell]
    flags: list[Cell]
    total: bool
    #: Whether each of them is needed. If not, time ran out while the set was being shrunk.
    minimal: bool
    #: Whether there is a layout once flags are merely covered cells; None if time ran out.
    flags_at_fault: bool | None
    #: Whether the total is known to be needed. None if time ran out, so that it had to stay in.
    total_at_fault: bool | None = None


def find_conflict(board: Board, deadline: Deadline, implies_total: bool = False) -> Conflict:
    """A conflict in a position that has no layout, shrunk until `deadline` at the latest.

    Flags take part only if they are at fault, and the total only if the rest has a layout.
    `implies_total` says that the clues and flags are known to allow no other total.
    """
    shrinker = _Shrinker(board, deadline, implies_total)
    with suppress(UndecidedError):
        shrinker.run()
    places = np.sort(np.asarray(shrinker.best, np.intp))
    is_flag = board.cells.flat[places] == FLAG
    clues, flags = (
        [divmod(place, board.shape[1]) for place in places[is_flag == side].tolist()]
        for side in (False, True)
    )
    faults = shrinker.flags_at_fault, shrinker.total
    return Conflict(clues, flags, shrinker.total is not False, shrinker.minimal, *faults)


class _Shrinker:
    """Holds a true conflict at every moment, so that it can be stopped at any."""

    def __init__(self, board: Board, deadline: Deadline, implies_total: bool) -> None:
        self.board, self.deadline = board, deadline
        cells = board.cells
        self._clues = board.rule.speaking(cells, flags=False) & board.heeded
        self._flags: Mask = cells == FLAG
        self.best: Sequence[int] = _places(self._clues | self._flags)
        #: Whether `best` needs the total to conflict; None until that is known.
        self.total: bool | None = False if board.mines is None or implies_total else None
        self.minimal = False
        self.flags_at_fault: bool | None = None if self._flags.any() else False

    def run(self) -> None:
        if impossible := _places(self._clues & self.board.impossible_clues()):
            self.best, self.total = impossible[:1], False
            self.minimal, self.flags_at_fault = True, False
            return
        members = self._clues | self._flags
        windows = self._windows() if len(self.best) > _MOST_CANDIDATES else []
        if not self._narrow(members, windows) and self.total is None:
            self.total = self._has_layout(members, None)
        if self.flags_at_fault is None:
            self._try_without_flags(windows)
        if self.total:
            self._minimise(self.best, self._refute_with_total)
        else:
            self._shrink_without_total()

    def _try_without_flags(self, windows: Sequence[_Window]) -> None:
        if self._narrow(self._clues, windows):
            self.flags_at_fault = False
        elif self._has_layout(self._clues, self.board.mines):
            self.flags_at_fault = True
        else:
            self.flags_at_fault = self.minimal = False
            self.best, self.total = (
                _places(self._clues),
                None if self.board.mines is not None else False,
            )
            self.total = self.total is None and self._has_layout(self._clues, None)

    def _has_layout(self, members: Mask, total: int | None) -> bool:
        """Whether a layout fits these clues and flags, whatever the others say."""
        cells = np.where(self._flags & ~members, np.uint8(COVERED), self.board.cells)
        board = Board(self.board.tiling, cells, total)
        return ClueModel(board, self.deadline, members).parts.consistent

    def _refute_with_total(self, places: Sequence[int]) -> Sequence[int] | None:
        members = np.zeros(self.board.shape, np.bool_)
        members.flat[places] = True
        return None if self._has_layout(members, self.board.mines) else places

    def _windows(self) -> list[_Window]:
        """Ever larger boxes around a clue that simple deduction breaks, if there is one."""
        board = self.board
        equations = read_equations(
            board.tiling, board.cells, constants=True, deadline=self.deadline
        )
        said = zip(equations.constraints, equations.clues, strict=True)
        broken = (clue for constraint, clue in said if not constraint.reachable_totals)
        return [
            (
                slice(max(0, row - radius), row + radius + 1),
                slice(max(0, column - radius), column + radius + 1),
            )
            for row, column in (divmod(place, board.shape[1]) for place in islice(broken, 1))
            for radius in _RADII
        ]

    def _narrow(self, members: Mask, windows: Sequence[_Window]) -> bool:
        """Whether the members in one of `windows` conflict. If so, only those are kept."""
        for window in windows:
            inside = np.zeros_like(members)
            inside[window] = members[window]
            places = _places(inside)
            switchboard = _Switchboard(self.board, places, self.deadline)
            if core := switchboard.refute(places):
                self.total = False
                self._minimise(core, switchboard.refute)
                return True
        return False

    def _shrink_without_total(self) -> None:
        candidates = self.best
        switchboard = _Switchboard(self.board, candidates, self.deadline)
        self._minimise(switchboard.refute(candidates) or candidates, switchboard.refute)
        if len(candidates) <= _MOST_CANDIDATES and len(self.best) <= _LARGEST_IMPROVED:
            for smaller in _smaller_conflicts(switchboard, len(self.best), self.deadline):
                if len(smaller) < len(self.best):
                    self._minimise(smaller, switchboard.refute)

    def _minimise(self, conflict: Sequence[int], refute: _Refuter) -> None:
        """Drop runs of members for as long as the rest still conflict."""
        if conflict != self.best:
            self.best, self.minimal = conflict, False
        needed: list[int] = []
        pending, run = list(conflict), max(1, len(conflict) // 2)
        while pending:
            if (core := refute(needed + pending[run:])) is not None:
                members = set(core)
                pending = [place for place in pending[run:] if place in members]
                run = max(1, min(2 * run, len(pending) // 2))
                self.best = needed + pending
            elif run > 1:
                run //= 2
            else:
                needed.append(pending.pop(0))
        self.minimal = True


def _places(mask: Mask) -> list[int]:
    places: list[int] = np.flatnonzero(mask).tolist()
    return places


class _Switchboard:
    """A SAT solver in which each of some clues and flags can be switched on."""

    def __init__(self, board: Board, places: Sequence[int], deadline: Deadline) -> None:
        self.places = places
        self._sat = Sat(deadline, len(places))
        self._switches = {place: switch for switch, place in enumerate(places, 1)}
        variables: dict[Cell, int] = defaultdict(self._sat.variable)
        for place, switch in self._switches.items():
            deadline.check()
            cell = divmod(place, board.shape[1])
            if board.cells[cell] == FLAG:
                self._sat.add([-switch, variables[cell]])
                continue
            clue = board.rule.clue(board.cells, cell, flags=False)
            for clause in clue.clauses(variables.__getitem__, self._sat.variable):
                self._sat.add([-switch, *clause])
        for _, ban in deadline.watching(board.rule.bans(board.cells, flags=False), 100):
            for clause in ban.clauses(variables.__getitem__):
                self._sat.add(clause)

    def refute(self, places: Sequence[int]) -> Sequence[int] | None:
        if self._sat.solve([self._switches[place] for place in places]):
            return None
        return [self.places[switch - 1] for switch in self._sat.core()]


def _smaller_conflicts(
    switchboard: _Switchboard, size: int, deadline: Deadline
) -> Iterator[Sequence[int]]:
    """Ever smaller conflicts, until none is left.

    Whenever leaving out some members gives a layout, every conflict holds one of those. A second
    solver proposes small sets that meet all such demands, and each wrong proposal yields another.
    """
    places = switchboard.places
    numbers = {place: number for number, place in enumerate(places, 1)}
    proposer = Sat(deadline, len(places))
    more_than = unary_count(proposer, list(numbers.values()), size)
    while size > 1 and proposer.solve([-more_than[size - 1]]):
        proposal = {places[number - 1] for number in proposer.model() if number <= len(places)}
        left_out: set[int] = set()
        while (core := switchboard.refute([p for p in places if p not in left_out])) is not None:
            if len(core) < size:
                size = len(core)
                yield core
            if (outsider := next((p for p in core if p not in proposal), None)) is None:
                break
            left_out.add(outsider)
        else:
            proposer.add(numbers[place] for place in left_out)
