"""Finding a gadget by SAT: propose a candidate, refute it, learn why, and repeat."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.core.files import StrPath
from minewire.core.progress import Progress, quiet
from minewire.core.rules.shapes import PARITIES, Cell
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.check.checker import find_witnesses
from minewire.gadgets.check.reach import Outset, out_of_reach
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.lattice import around, rim_of
from minewire.gadgets.search.encoding.constraints import add_constraints
from minewire.gadgets.search.encoding.formula import Formula
from minewire.gadgets.search.encoding.unknowns import Unknowns
from minewire.gadgets.search.goal import Goal
from minewire.gadgets.search.learning.blind_spots import BlindSpots
from minewire.gadgets.search.learning.faults import Examiner, Telling
from minewire.gadgets.search.learning.lessons import Lessons
from minewire.gadgets.search.refutation import write_no_gadget
from minewire.gadgets.wires import WIRES

#: A step of effort is one call of the solver, which ends at a candidate or after these conflicts.
STEP_CONFLICTS = 2_000
_FAULTS_PER_CANDIDATE = 8
_TIDY_CONFLICTS = 20_000


def search(
    goal: Goal,
    deadline: Deadline,
    progress: Progress = quiet,
    effort: int | None = None,
    drat: StrPath | None = None,
) -> Gadget | None:
    """A gadget that meets the goal, or None if there is none, with a proof in the folder `drat`.

    Raises `UndecidedError` at the deadline, or when `effort` steps were not enough.
    """
    # Most gadgets exist on a lattice, where they are found far sooner. Only the full search can
    # show that there is none.
    for lattice in lattices(goal.tiling):
        sparse = replace(goal, lattice=lattice)
        with contextlib.suppress(UndecidedError):
            if found := GadgetFinder(sparse, deadline, progress, effort).run():
                return found
    finder = GadgetFinder(goal, deadline, progress, effort)
    if (found := finder.run()) is None and drat is not None:
        progress("writing the proof", 0.0)
        write_no_gadget(drat, finder.unknowns, finder.sat.clauses, deadline)
    return found


def lattices(tiling: Tiling) -> list[frozenset[Cell]]:
    """The coarsest lattice on which wires can meet, in each of its places."""
    wire, parts = WIRES[tiling], tiling.parts
    strands = [m for m in (*wire.down.marks, *wire.across.marks) if m.phase is not None]
    if parts > 1:
        on_one = all(mark.part == wire.part for mark in strands)
        return [frozenset({(0, wire.part), (1, wire.part)})] * on_one
    if wire.period % 2 or len({(mark.along + mark.beside) % 2 for mark in strands}) > 1:
        return []
    if rim_of(tiling) > 1 and len({(m.along % 2, m.beside % 2) for m in strands}) == 1:
        return [frozenset({parity}) for parity in PARITIES]
    return [frozenset({(0, 0), (1, 1)}), frozenset({(0, 1), (1, 0)})]


class GadgetFinder:
    """One goal's solver, with all that it has learned.

    When `run` has given None, `sat.clauses` are unsatisfiable as they stand.
    """

    def __init__(
        self, goal: Goal, deadline: Deadline, progress: Progress = quiet, effort: int | None = None
    ) -> None:
        deadline.check()
        self.goal, self.deadline, self.progress, self.effort = goal, deadline, progress, effort
        formula = Formula(deadline)
        self.sat, self.unknowns = formula.sat, Unknowns(goal, formula)
        self.lessons = Lessons(formula, self.unknowns)
        self.blind_spots = BlindSpots(formula, self.unknowns)
        add_constraints(formula, self.unknowns)
        # While this holds, a spot that stopped the player once is guessed to stop them always.
        self._guessing = self.sat.variable()
        self._assumed = [self._guessing] if goal.outset else []
        for part in range(goal.tiling.parts):
            self.lessons.forbid({(0, part): 1})
            for cell in around(goal.tiling, (0, part)):
                self.lessons.forbid({(0, part): 1, cell: -1})
            if goal.outset:
                self.lessons.forbid_pocket([(0, part)])

    def run(self, tidiness: int = _TIDY_CONFLICTS) -> Gadget | None:
        """A tidy gadget that declares the promises which it breaks, or None if there is none."""
        gadget = self.next()
        if gadget is None and self._assumed:
            self._assumed = []
            gadget = self.next()
        if gadget is None:
            return None
        gadget = self.tidy(gadget, tidiness)
        breaks = frozenset(find_witnesses(replace(gadget, one_click=False)))
        # A table that is no function of its inputs cannot be parsimonious.
        assert breaks.intersection(self.goal.promises) <= {"parsimonious"}, "the checker objects"
        return replace(gadget, breaks=breaks)

    def next(self, assume: Sequence[int] = (), conflicts: int | None = None) -> Gadget | None:
        """A right gadget under `assume`; None if there is none, or none within `conflicts`."""
        sat, assumed = self.sat, [*self._assumed, *assume]
        while self._solve(assumed) if conflicts is None else sat.attempt(assumed, conflicts):
            if gadget := self._examine(sat.model()):
                return gadget
            self.progress("refuting candidates", 0.0)
        return None

    def _solve(self, assume: Sequence[int]) -> bool:
        if self.effort is None:
            return self.sat.solve(assume)
        while self.effort > 0:
            self.effort -= 1
            if (answer := self.sat.attempt(assume, STEP_CONFLICTS)) is not None:
                return answer
        raise UndecidedError("the effort allowed ran out")

    def tidy(self, gadget: Gadget, conflicts: int = _TIDY_CONFLICTS) -> Gadget:
        """Turn cells into clues, the outermost first, while that is easy and there is time."""
        used, parts = self.unknowns.used, self.goal.tiling.parts
        free = list(self.unknowns.inner)
        rows, columns = gadget.covered.shape
        free.sort(key=lambda p: -abs(2 * p[0] + 1 - rows) - abs(2 * p[1] + 1 - columns) / parts)
        with contextlib.suppress(UndecidedError):
            for done, cell in enumerate(free):
                self.progress("tidying", done / len(free))
                taken = gadget.covered | gadget.states[0]
                if taken[cell]:
                    clues = [-used[p] for p in free if p == cell or not taken[p]]
                    gadget = self.next(clues, conflicts) or gadget
        return gadget

    def _examine(self, true: set[int]) -> Gadget | None:
        """The solution's gadget if it is right. If not, the solver will not propose it again."""
        goal, lessons = self.goal, self.lessons
        examiner = Examiner(self.unknowns.candidate(true), goal.promises, self.deadline)
        faults = list(islice(examiner.faults(), _FAULTS_PER_CANDIDATE))
        for fault in faults:
            if isinstance(fault, Telling):
                lessons.forbid_telling(fault, true)
            else:
                lessons.forbid(fault.flips)
        if faults:
            return None
        gadget = examiner.with_loose_flags_covered()
        # What a player misses even from both sides of a window teaches the most.
        outsets = dict.fromkeys([Outset.WIRES, goal.outset] if goal.outset else [])
        missed = next(filter(None, (out_of_reach(gadget, o, self.deadline) for o in outsets)), [])
        if not missed and not examiner.has_unequal_totals():
            return gadget
        lessons.exclude(true)
        inside = set(missed).intersection(self.unknowns.box)
        is_inside = 0 < len(inside) == len(missed)
        if is_inside and self.blind_spots.learn(gadget, missed, self.deadline):
            return None
        used = {p for p in self.unknowns.box if gadget.covered[p] or gadget.states[0][p]}
        for pocket in _components(goal.tiling, inside - used):
            if _grown(goal.tiling, pocket) - pocket <= used:
                lessons.forbid_pocket(pocket)
        for spot in _components(goal.tiling, inside):
            lessons.exclude_look(true, _grown(goal.tiling, spot), unless=-self._guessing)
        return None


def _grown(tiling: Tiling, cells: set[Cell]) -> set[Cell]:
    return cells.union(*(around(tiling, cell) for cell in cells))


def _components(tiling: Tiling, cells: set[Cell]) -> Iterator[set[Cell]]:
    while cells:
        component = {min(cells)}
        while (grown := _grown(tiling, component) & cells) != component:
            component = grown
        cells = cells - component
        yield component
