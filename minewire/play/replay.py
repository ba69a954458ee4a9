"""A player who starts from one click and never guesses.

The player learns a number only by uncovering its cell. A step decides one cell from uncovered clues
at most `REACH` neighbour steps away, which must not contradict each other, and from cells already
decided. A `?` is never decided. The replay finds every step that this rule allows, so a cell that
it does not reach is out of reach.

The hidden board is consulted for one thing besides: a step is looked for only towards the truth,
that a clue is safe or a flag a mine. On a board with a layout no other step exists.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from minewire.core.deadline import Deadline
from minewire.core.rules.cells import COVERED, FLAG, Cells, is_clue
from minewire.core.rules.rule import Places
from minewire.core.rules.shapes import PARITIES, Cell
from minewire.core.rules.tiling import Tiling
from minewire.extract.equations import Ints
from minewire.play.deduction import Count, connected, forcing

REACH = 4
NEVER = -1

_OFF_BOARD = 255
# A clue's state is one number: a bit for each undecided neighbour, and above, the mines among them.
_MINES_SHIFT = 12
_BATCH = 1 << 14
_MAX_REMEMBERED = 1 << 17

_Scalar = TypeVar("_Scalar", bound=np.generic)
_verdicts: dict[tuple[tuple[Count, ...], bool], bool] = {}


def play(
    tiling: Tiling, cells: Cells, starts: Iterable[Cell], deadline: Deadline | None = None
) -> Ints:
    """The round in which each clue is opened or flag found; NEVER for the rest, and for `?`.

    The clues `starts` are opened in round 0. As in the game, a zero opens its neighbours at once.
    A round takes every step that one clue gives, or if there is none, every other step.

    >>> from minewire.core.board import Board
    >>> board = Board.from_rows(["01*1"])
    >>> play(board.tiling, board.cells, [(0, 0)]).tolist()
    [[0, 0, 1, -1]]
    """
    tiling.require_plain("the replay of a game")
    deadline = deadline or Deadline()
    game = _Game(tiling, cells)
    places = np.array([game.place(cell) for cell in starts], np.intp)
    decided = _distinct(places[is_clue(game.cells[places])])
    number, changed = 0, []
    while len(decided):
        deadline.check()
        clues = game.look_around(game.decide(decided, number))
        changed.append(clues)
        decided = game.single_steps(clues)
        if not len(decided):
            decided = game.joint_steps(_distinct(np.concatenate(changed)), deadline)
            changed = []
        number += 1
    return game.on_board(game.rounds).copy()


def reasons(tiling: Tiling, cells: Cells, rounds: Ints, cell: Cell) -> list[Cell]:
    """Clues that decide `cell` in its round of `play`, none of them needless; none for a start.

    >>> from minewire.core.board import Board
    >>> board = Board.from_rows(["01*1"])
    >>> reasons(board.tiling, board.cells, play(board.tiling, board.cells, [(0, 0)]), (0, 2))
    [(0, 1)]
    """
    row, column = map(int, cell)
    number = rounds[row, column]
    if number == NEVER:
        return []
    ball = _ball(tiling, (row & 1, column & 1))
    near = [(row + i, column + j) for i, j in ball.offsets]
    bits = {other: 1 << index for index, other in enumerate(near)}
    counts: dict[Count, Cell] = {}
    for clue in near[: ball.reached]:
        on_board = 0 <= clue[0] < cells.shape[0] and 0 <= clue[1] < cells.shape[1]
        if on_board and is_clue(cells[clue]) and 0 <= rounds[clue] < number:
            mask, mines = 0, int(cells[clue])
            for other in tiling.neighbours(clue, cells.shape):
                if not 0 <= rounds[other] < number:
                    mask |= bits[other]
                elif cells[other] == FLAG:
                    mines -= 1
            if mask and 0 <= mines <= mask.bit_count():
                counts.setdefault((mask, mines), clue)
    needed = fewest(connected(list(counts)), bool(cells[row, column] == FLAG))
    if needed:
        return sorted(counts[count] for count in needed)
    around = tiling.neighbours(cell, cells.shape)
    return [other for other in around if cells[other] == 0 and rounds[other] == number][:1]


@lru_cache(maxsize=1 << 14)
def fewest(counts: tuple[Count, ...], mine: bool) -> tuple[Count, ...]:
    """Counts that force the cell in question, none of them needless; none if it is not forced."""
    for mask, mines in counts:
        if mask & 1 and mines == (mask.bit_count() if mine else 0):
            return ((mask, mines),)
    deadline = Deadline()
    needed = [counts[i] for i in forcing(counts, mine, deadline) or ()]
    for count in needed[::-1]:
        others = [other for other in needed if other != count]
        if forcing(others, mine, deadline) is not None:
            needed = others
    return tuple(needed)


class _Ball(NamedTuple):
    """The steps to the cells that matter to one cell, nearest first, starting with (0, 0)."""

    offsets: tuple[Cell, ...]
    #: The first `reached` are within REACH, and `neighbours` has the indices of their neighbours.
    reached: int
    neighbours: tuple[tuple[int, ...], ...]


@cache
def _ball(tiling: Tiling, parity: Cell) -> _Ball:
    indices = {(0, 0): 0}
    neighbours: list[tuple[int, ...]] = []
    for _ in range(REACH + 1):
        for r, c in list(indices)[len(neighbours) :]:
            steps = tiling.offsets(parity[0] + r, parity[1] + c)
            neighbours.append(
                tuple(indices.setdefault((r + i, c + j), len(indices)) for i, j in steps)
            )
    return _Ball(tuple(indices), len(neighbours), tuple(neighbours))


@lru_cache(maxsize=1 << 16)
def _count(tiling: Tiling, parity: int, index: int, state: int) -> Count:
    neighbours = _ball(tiling, PARITIES[parity]).neighbours[index]
    mask = sum(1 << other for bit, other in enumerate(neighbours) if state >> bit & 1)
    return mask, state >> _MINES_SHIFT


@lru_cache(maxsize=64)
def _steps(tiling: Tiling, stride: int) -> Places:
    """For each parity, the steps to the cells within REACH in an array of `stride` columns."""
    balls = [_ball(tiling, parity) for parity in PARITIES]
    return np.array([[i * stride + j for i, j in ball.offsets[: ball.reached]] for ball in balls])


def _distinct(places: Places) -> Places:
    places = np.sort(places)
    first = np.ones(len(places), np.bool_)
    first[1:] = places[1:] != places[:-1]
    return places[first]


class _Game:
    """What the player knows, in flat arrays over the board and its margin."""

    def __init__(self, tiling: Tiling, cells: Cells) -> None:
        self._tiling = tiling
        # Rows and columns round the board, so that no look-up leaves the array. Even, for parities.
        self._margin = REACH * tiling.margin[0], REACH * tiling.margin[1]
        self._shape: tuple[int, int] = (
            cells.shape[0] + 2 * self._margin[0],
            cells.shape[1] + 2 * self._margin[1],
        )
        size = self._shape[0] * self._shape[1]
        self.cells = np.full(size, _OFF_BOARD, np.uint8)
        self.on_board(self.cells)[:] = cells
        self.rounds = np.full(size, NEVER, np.int32)
        self._undecided = self.cells != _OFF_BOARD
        self._wanted = self._undecided & (self.cells != COVERED)
        self._found = np.zeros(size, np.bool_)
        #: 0 except at uncovered clues that have something left to say.
        self._states = np.zeros(size, np.uint16)
        rows, columns = (np.arange(length).astype(np.uint8) & 1 for length in self._shape)
        self._parities = (2 * rows[:, None] + columns).ravel()
        self._within_reach = _steps(tiling, self._shape[1])
        self._adjacent = self._within_reach[:, 1 : 1 + tiling.degree]
        self._bits = 1 << np.arange(tiling.degree)
        self._seen: dict[tuple[int, bool, bytes], bool] = {}

    def place(self, cell: Cell) -> int:
        """The index of a cell of the board."""
        return (int(cell[0]) + self._margin[0]) * self._shape[1] + int(cell[1]) + self._margin[1]

    def on_board(self, values: NDArray[_Scalar]) -> NDArray[_Scalar]:
        """The board's part of one of the arrays."""
        (up, left), (height, width) = self._margin, self._shape
        return values.reshape(self._shape)[up : height - up, left : width - left]

    def _around(self, places: Places, steps: Places) -> Places:
        around: Places = places[:, None] + steps[self._parities[places]]
        return around

    def decide(self, places: Places, number: int) -> Places:
        """Open or flag `places`, and what their zeros open; all of these are returned."""
        self._found[places] = self.cells[places] == FLAG
        waves = []
        while len(places):
            waves.append(places)
            self.rounds[places] = number
            self._undecided[places] = self._wanted[places] = False
            near = self._around(places[self.cells[places] == 0], self._adjacent).ravel()
            near = near[self._wanted[near]]
            places = _distinct(near[is_clue(self.cells[near])])
        return np.concatenate(waves)

    def look_around(self, decided: Places) -> Places:
        """Update the uncovered clues at and around `decided`, and return those still of use."""
        useful = []
        for start in range(0, len(decided), _BATCH):
            part = decided[start : start + _BATCH]
            near = self._around(part, self._adjacent).ravel()
            clues = _distinct(
                np.concatenate([part[is_clue(self.cells[part])], near[self._states[near] != 0]])
            )
            near = self._around(clues, self._adjacent)
            undecided = self._undecided[near]
            mines = self.cells[clues] - self._found[near].sum(axis=1, dtype=np.intp)
            size = undecided.sum(axis=1)
            usable = (size > 0) & (mines >= 0) & (mines <= size)
            self._states[clues] = (undecided @ self._bits | mines << _MINES_SHIFT) * usable
            useful.append(clues[usable])
        return np.concatenate(useful)

    def single_steps(self, clues: Places) -> Places:
        """The cells that one of `clues` decides alone."""
        states = self._states[clues]
        mines = states >> _MINES_SHIFT
        decisive = (mines == 0) | (mines == np.bitwise_count(states & ((1 << _MINES_SHIFT) - 1)))
        near = self._around(clues[decisive], self._adjacent)
        agrees = (self.cells[near] == FLAG) == (mines[decisive] > 0)[:, None]
        return _distinct(near[self._wanted[near] & agrees])

    def joint_steps(self, changed: Places, deadline: Deadline) -> Places:
        """The cells that clues decide together, among those within reach of a `changed` clue."""
        changed = changed[self._states[changed] != 0]
        parts = [changed[:0]]
        for start in range(0, len(changed), _BATCH):
            near = self._around(changed[start : start + _BATCH], self._within_reach).ravel()
            parts.append(_distinct(near[self._wanted[near]]))
        candidates = _distinct(np.concatenate(parts))
        candidates = candidates[self._states[self._around(candidates, self._adjacent)].any(axis=1)]
        decided = []
        for start in range(0, len(candidates), _BATCH):
            deadline.check()
            part = candidates[start : start + _BATCH]
            views = self._states[self._around(part, self._within_reach)]
            parities, flags = self._parities[part].tolist(), (self.cells[part] == FLAG).tolist()
            for place, parity, mine, view in zip(part, parities, flags, views, strict=True):
                key = (parity, mine, view.tobytes())
                if key not in self._seen:
                    self._seen[key] = self._follows(parity, mine, view.tolist(), deadline)
                if self._seen[key]:
                    decided.append(place)
        return np.array(decided, np.intp)

    def _follows(self, parity: int, mine: bool, view: list[int], deadline: Deadline) -> bool:
        counts = {_count(self._tiling, parity, i, state) for i, state in enumerate(view) if state}
        question = connected(sorted(counts)), mine
        if (verdict := _verdicts.get(question)) is None:
            if len(_verdicts) >= _MAX_REMEMBERED:
                _verdicts.clear()
            verdict = _verdicts[question] = forcing(*question, deadline) is not None
        return verdict
