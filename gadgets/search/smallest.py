"""The smallest gadget: a walk through all boxes in order of area."""

import contextlib
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import NamedTuple

from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.files import StrPath
from minewire.core.progress import Progress, quiet
from minewire.core.workers import Workers
from minewire.formats.rules import AnyTiling
from minewire.gadgets.check.checker import find_witnesses
from minewire.gadgets.gadget import MAX_SITES, Gadget
from minewire.gadgets.search.conditions import conditions
from minewire.gadgets.search.encoding.places import transposable
from minewire.gadgets.search.finder import search
from minewire.gadgets.search.goal import Goal
from minewire.gadgets.search.request import MAX_BITS, Table, state_goal
from minewire.verify.promises.table import Choice

# Each round gives a box more steps than the last, and ends at so many undecided boxes.
_FIRST_EFFORT, _GROWTH, _PATIENCE = 32, 4, 8


class Box(NamedTuple):
    """A size in sites."""

    width: int
    height: int

    @property
    def area(self) -> int:
        """The number of its sites."""
        return self.width * self.height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


@dataclass(frozen=True)
class SmallestReport:
    """The best gadget that a walk found, and what it knows of the smaller boxes."""

    gadget: Gadget | None
    #: The boxes of less area that are proved to hold no such gadget, and those left undecided.
    ruled_out: tuple[Box, ...]
    undecided: tuple[Box, ...]
    #: No such gadget has fewer sites than this.
    lower_bound: int
    #: What "such a gadget" means, as a sentence for each condition.
    conditions: dict[str, str]

    @property
    def proved(self) -> bool:
        """Whether there is a gadget, and none can have fewer sites."""
        return self.gadget is not None and not self.undecided


def smallest_gadget(
    inputs: Sequence[str] = (),
    outputs: Sequence[str] = (),
    table: Table = None,
    *,
    kind: str | None = None,
    tiling: AnyTiling = "square",
    promises: Choice = None,
    one_click: bool = False,
    symmetric: Sequence[str] = (),
    max_area: int | None = None,
    timeout: float | None = None,
    effort: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    drat: StrPath | None = None,
    progress: Progress = quiet,
) -> SmallestReport:
    """Like `search_gadget`, through all boxes of up to `max_area` sites, the smallest first.

    A box is undecided after `effort` steps, and the walk ends after `timeout` seconds. `jobs` boxes
    are searched at once, by default one for each core; or an `executor` searches them. Only a
    timeout lets that change the result.

    >>> report = smallest_gadget(kind="bend")
    >>> report.gadget, report.proved, report.lower_bound
    (<Gadget bend on square, 4x4 sites>, True, 16)
    """
    goal = state_goal(None, inputs, outputs, table, kind, tiling, promises, one_click, symmetric)
    return walk(goal, max_area, timeout, effort, jobs, progress, drat, executor)


def walk(
    goal: Goal,
    max_area: int | None,
    timeout: float | None,
    effort: int | None,
    jobs: int | None,
    progress: Progress,
    drat: StrPath | None = None,
    executor: Executor | None = None,
) -> SmallestReport:
    """`smallest_gadget` for a goal, whose own box is ignored."""
    for name, value in (("max_area", max_area), ("jobs", jobs), ("effort", effort)):
        if value is not None and value < 1:
            raise InputError(f"{name} must be 1 or more, not {value}")
    largest = MAX_BITS // replace(goal, height=1, width=1).bits
    largest = min(largest, max_area or largest)
    state = _Walk(goal, largest, Workers(Deadline(timeout), executor, jobs), progress)
    state.drat = drat
    steps = _FIRST_EFFORT
    while True:
        state.go_round(min(steps, effort or steps))
        if not state.open or not state.deadline.remaining or (effort and steps >= effort):
            return state.report()
        steps *= _GROWTH


def _answer(
    goal: Goal, effort: int, drat: StrPath | None, box: Box, deadline: Deadline
) -> Gadget | UndecidedError | None:
    try:
        return search(
            replace(goal, height=box.height, width=box.width), deadline, effort=effort, drat=drat
        )
    except UndecidedError as error:
        return error.with_traceback(None)


class _Walk:
    def __init__(self, goal: Goal, largest: int, workers: Workers, progress: Progress) -> None:
        self.goal, self.workers, self.progress = goal, workers, progress
        self.deadline = workers.deadline
        #: The folder for the proof of each box that is ruled out, if proofs are wanted.
        self.drat: StrPath | None = None
        self.best: Gadget | None = None
        #: Only boxes of less area than this are of interest.
        self.limit = largest + 1
        self.tried: set[Box] = set()
        self.ruled_out: set[Box] = set()
        self.transposable = transposable(goal)
        square = any(turn.swap for turn in goal.symmetric)
        boxes = (Box(*size) for size in product(range(2, MAX_SITES + 1), repeat=2))
        self.boxes = sorted(
            (box for box in boxes if box.width == box.height or not square),
            key=lambda box: (box.area, max(box), box.height),
        )

    @property
    def open(self) -> list[Box]:
        """The boxes that could still hold a better gadget."""
        return [box for box in self.boxes if box.area < self.limit and box not in self.ruled_out]

    def go_round(self, effort: int) -> None:
        """Search the open boxes in order, up to the first gadget or too many without an answer."""
        boxes = [box for box in self.open if box.width >= box.height or not self.transposable]
        undecided = 0
        ask = partial(_answer, self.goal, effort, self.drat)
        with contextlib.suppress(UndecidedError), self.workers.results(ask, boxes) as answers:
            for box in boxes:
                best = f"best {self.best.width}x{self.best.height}, " if self.best else ""
                self.progress(f"{best}searching {box} with effort {effort}", undecided / _PATIENCE)
                alike = {box, Box(box.height, box.width)} if self.transposable else {box}
                self.tried |= alike
                _, answer = next(answers)
                if isinstance(answer, Gadget):
                    if find_witnesses(answer).keys() - answer.breaks:
                        raise AssertionError("a worker gave a gadget that breaks a promise")
                    self.best, self.limit = answer, box.area
                    return
                if answer is None:
                    self.ruled_out |= alike
                elif (undecided := undecided + 1) == _PATIENCE or not self.deadline.remaining:
                    return

    def report(self) -> SmallestReport:
        unsettled = self.open
        return SmallestReport(
            self.best,
            tuple(box for box in self.boxes if box.area < self.limit and box in self.ruled_out),
            tuple(box for box in unsettled if box in self.tried),
            unsettled[0].area if unsettled else self.limit,
            conditions(self.goal),
        )
