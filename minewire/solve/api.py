"""Solving positions from Python: `solve_position` for the usual answers, `Solver` for any."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

import numpy as np

from minewire.core.board import Board, Layout, read_pins
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.progress import Progress, quiet
from minewire.core.rules.cells import COVERED, Mask, without_flags
from minewire.core.rules.rule import Places
from minewire.core.rules.shapes import Cell
from minewire.formats.positions.arrays import AnyPosition, as_board
from minewire.formats.rules import AnyRules
from minewire.solve.clues.model import ClueModel
from minewire.solve.conflict import Conflict, find_conflict
from minewire.solve.game.clicks import Click, find_clicks
from minewire.solve.ganak import count_models
from minewire.solve.model import Model
from minewire.solve.solution import Solution
from minewire.solve.wired.model import WiredModel, wire_up
from minewire.solve.wired.recover import wire_share

#: The seconds spent on shrinking a conflict, unless the caller says otherwise.
SHRINK_SECONDS = 2.0
#: With fewer covered cells and no pins, the clues are tried before any circuit is looked for.
LARGE = 1000
# Compiled boards have about three times this share or more.
_LEAST_WIRE_SHARE = 0.5

_Answer = TypeVar("_Answer")


class Solver:
    """Answers questions about one position, and shares the work among them.

    `rule` names variants for a position that states none.

    The mine total is `mines`, or else the board's; `total=False` ignores it. `flags=False` takes
    flags for covered cells. A question that takes longer than `timeout` seconds, or that is too
    hard to count, raises `UndecidedError`. A position without a layout has no certain cells and no
    probabilities. With `ganak`, what is too hard to count goes to the counter of that name, whose
    result rests on hashing; `count_is_exact` then turns false.

    >>> solver = Solver(Board.from_rows(["1???", "????"], mines=1))
    >>> solver.count(), solver.could_be_mine((0, 2)), solver.probabilities()[0, 1]
    (3, False, Fraction(1, 3))
    """

    def __init__(
        self,
        board: AnyPosition,
        *,
        rule: AnyRules = None,
        mines: int | None = None,
        total: bool = True,
        flags: bool = True,
        ganak: bool = False,
        timeout: float | None = None,
        progress: Progress = quiet,
    ) -> None:
        board = as_board(board, rule)
        if mines is not None and (mines < 0 or not total):
            raise InputError("a mine total can be neither negative, nor both given and ignored")
        cells = board.cells if flags else without_flags(board.cells)
        stated = board.mines if mines is None else int(mines)
        #: The position as it is solved.
        self.board = replace(board, cells=cells, mines=stated if total else None)
        self.timeout = timeout
        self.progress, self._clock = progress, Deadline()
        self._may_use_ganak, self.count_is_exact = ganak, True
        self._model: Model | None = None
        self._first: list[Mask] | None = None

    @contextmanager
    def _question(self, stage: str) -> Iterator[tuple[Model, Mask | None]]:
        """Start the clock on a question. Gives the model, and a layout if there is one."""
        self._clock.restart(self.timeout)
        self._clock.check()
        try:
            if self._model is None:
                self._model = _choose_model(self.board, self._clock, self.progress)
            if self._first is None:
                self.progress("looking for a layout", 0.0)
                first = next(self._model.layouts(), None)
                self._first = [] if first is None else [first]
            self.progress(stage, 0.0)
            yield self._model, self._first[0] if self._first else None
        except (KeyboardInterrupt, MemoryError):
            # Unlike the clock, these strike anywhere, such as between the clauses of one gate.
            self._model = self._first = None
            raise

    def layout(self) -> Layout | None:
        """A layout, or None if the position is inconsistent."""
        with self._question("looking for a layout") as (_, first):
            return None if first is None else Layout.from_mask(first)

    def layouts(self) -> Iterator[Layout]:
        """Every layout, one at a time. The time limit holds for each."""
        with self._question("listing layouts") as (model, first):
            for mines in () if first is None else model.layouts():
                yield Layout.from_mask(mines)
                self._clock.restart(self.timeout)

    def another(self, layout: Layout) -> Layout | None:
        """A layout other than `layout`, or None if that is the only one.

        Raises `InputError` if `layout` does not fit the position.
        """
        self.board.fitted(layout)
        return next((other for other in self.layouts() if other != layout), None)

    def is_unique(self) -> bool:
        """Whether there is exactly one layout."""
        first = self.layout()
        return first is not None and self.another(first) is None

    def layout_with_mine(self, cell: Cell) -> Layout | None:
        """A layout with a mine in `cell`, or None if none has one."""
        row, column = cell
        if not (0 <= row < self.board.shape[0] and 0 <= column < self.board.shape[1]):
            raise InputError(f"the cell [{row}, {column}] is off the board")
        with self._question("looking for a mine") as (model, mines):
            if mines is not None and not mines[row, column]:
                is_covered = self.board.cells[row, column] == COVERED
                mines = model.layout_with_mine((row, column)) if is_covered else None
            return None if mines is None else Layout.from_mask(mines)

    def could_be_mine(self, cell: Cell) -> bool:
        """Whether some layout has a mine in `cell`."""
        return self.layout_with_mine(cell) is not None

    def certain(self) -> tuple[list[Cell], list[Cell]]:
        """The covered cells that are safe in every layout, and those that are always mines."""
        with self._question("finding the certain cells") as (model, first):
            if first is None:
                return [], []
            variables = model.literals >> 1
            marks = np.bincount([0, *model.certain()], minlength=variables.max(initial=0) + 1)
            fixed = marks[variables] > 0
            is_mine = first.flat[model.cells]
            safe, mines = (self._cells(model.cells[fixed & (is_mine == side)]) for side in (0, 1))
            return safe, mines

    def count(self) -> int:
        """The number of layouts."""
        with self._question("counting") as (model, first):
            if first is None:
                return 0
            return self._counted(model, lambda way: way.count(self._count_by_ganak))

    def _count_by_ganak(self, clauses: Sequence[Sequence[int]], variables: Sequence[int]) -> int:
        if not self._may_use_ganak:
            raise UndecidedError("it is too tangled to count exactly; --ganak may help")
        count = count_models(clauses, variables, self._clock)
        self.count_is_exact = False
        return count

    def probabilities(self) -> dict[Cell, Fraction]:
        """For each covered cell, the part of all layouts that have a mine there."""
        with self._question("working out the probabilities") as (model, first):
            return {} if first is None else self._counted(model, self._probabilities)

    def _probabilities(self, model: Model) -> dict[Cell, Fraction]:
        chances = {**model.chances(), 0: Fraction(0)}
        cells, variables = self._cells(model.cells), (model.literals >> 1).tolist()
        found = dict(zip(cells, map(chances.__getitem__, variables), strict=True))
        negated = np.flatnonzero(model.literals & 1).tolist()
        opposites = {
            variable: 1 - chances[variable] for variable in {variables[i] for i in negated}
        }
        found.update((cells[i], opposites[variables[i]]) for i in negated)
        return found

    def clicks(self, most: int) -> tuple[int, dict[Cell, Click]]:
        """The number of layouts, and what each covered cell shows in them, if at most `most`."""
        timeout, count = self.timeout, self.count()
        if count > most:
            shown = f"{count:,}" if count < 10**12 else f"at least 2^{count.bit_length() - 1}"
            raise UndecidedError(f"there are {shown} layouts, and best play takes up to {most:,}")
        self.timeout = self._clock.remaining
        try:
            with self._question("listing layouts") as (model, _):
                found = find_clicks(self.board, model, count, self._clock) if count else []
                return count, dict(zip(self._cells(model.cells), found, strict=False))
        finally:
            self.timeout = timeout

    def _counted(self, model: Model, question: Callable[[Model], _Answer]) -> _Answer:
        """Ask `model`. A circuit that is too large for it may yet have clues that are narrow."""
        try:
            return question(model)
        except UndecidedError:
            self._clock.check()
            if isinstance(model, ClueModel):
                raise
            if (clues := ClueModel(self.board, self._clock)).parts.tangled:
                raise
        return question(clues)

    def conflict(self, seconds: float = SHRINK_SECONDS) -> Conflict | None:
        """Clues that contradict each other, shrunk for up to `seconds`; None if there are none."""
        with self._question("shrinking the contradiction") as (model, first):
            if first is not None:
                return None
        deadline = Deadline(min(seconds, self._clock.remaining))
        implies_total = isinstance(model, WiredModel) and model.implies_total
        return find_conflict(self.board, deadline, implies_total)

    def _cells(self, places: Places) -> list[Cell]:
        rows, columns = np.divmod(places, self.board.shape[1])
        return list(zip(rows.tolist(), columns.tolist(), strict=True))


def _choose_model(board: Board, deadline: Deadline, progress: Progress) -> Model:
    """The board's circuit where it has one that helps, and otherwise its clues."""
    if board.left_out:
        return ClueModel(board, deadline)
    is_large = np.count_nonzero(board.cells == COVERED) > LARGE
    circuit_first = bool(board.inputs) or (is_large and _has_wires(board))
    if circuit_first and (wired := _wired(board, deadline, progress)):
        return wired
    progress("reading the clues", 0.0)
    model = ClueModel(board, deadline)
    if model.parts.tangled and not circuit_first and _has_wires(board):
        return _wired(board, deadline, progress) or model
    return model


def _wired(board: Board, deadline: Deadline, progress: Progress) -> WiredModel | None:
    try:
        return wire_up(board, deadline, progress)
    except UndecidedError:
        deadline.check()  # If there is time left, a clue was too wide to be part of a gate.
        return None


def _has_wires(board: Board) -> bool:
    return wire_share(board) > _LEAST_WIRE_SHARE


def solve_position(
    board: AnyPosition,
    *,
    rule: AnyRules = None,
    mines: int | None = None,
    total: bool = True,
    flags: bool = True,
    count: bool = False,
    probabilities: bool = False,
    ganak: bool = False,
    timeout: float | None = None,
    shrink: float = SHRINK_SECONDS,
    progress: Progress = quiet,
) -> Solution:
    """Whether a position is consistent, with a layout and the certain cells, or a conflict.

    `rule`, `mines`, `total`, `flags` and `ganak` are as for `Solver`. `count` and `probabilities`
    ask for those too. `timeout` covers the whole call; what is known by then is returned, with
    `undecided` set.

    >>> result = solve_position(Board.from_rows(["???", "121"]), count=True)
    >>> result.consistent, result.safe, result.mines, result.count
    (True, [(0, 1)], [(0, 0), (0, 2)], 1)
    """
    board = as_board(board, rule)
    solver = Solver(board, mines=mines, total=total, flags=flags, ganak=ganak, progress=progress)
    return solve_within(solver, Deadline(timeout), count, probabilities, shrink)


def solve_within(
    solver: Solver, deadline: Deadline, count: bool, probabilities: bool, shrink: float
) -> Solution:
    """The usual questions, cheapest first, for as long as there is time."""

    def in_time() -> Solver:
        solver.timeout = deadline.remaining
        return solver

    known: dict[str, Any] = {}
    board = solver.board
    try:
        if (layout := in_time().layout()) is None:
            known |= {"consistent": False, "unique": False, "safe": [], "mines": [], "count": 0}
            known["probabilities"] = {} if probabilities else None
            solver.timeout = None
            return Solution(**known, conflict=solver.conflict(min(shrink, deadline.remaining)))
        known |= {"consistent": True, "layout": layout}
        if board.inputs or board.outputs:
            known["inputs"] = read_pins(board.inputs, layout)
            known["outputs"] = read_pins(board.outputs, layout)
            known["msb_first"] = board.msb_first
        known["encoded"] = board if board.encoding else None
        known["safe"], known["mines"] = in_time().certain()
        covered = np.count_nonzero(board.cells == COVERED)
        known["unique"] = bool(len(known["safe"]) + len(known["mines"]) == covered)
        if count or known["unique"]:
            known["count"] = 1 if known["unique"] else in_time().count()
            known["count_is_exact"] = solver.count_is_exact
        if probabilities:
            known["probabilities"] = in_time().probabilities()
    except UndecidedError as error:
        known["undecided"] = str(error)
    return Solution(**known)
