"""Making a puzzle for pen and paper, or a game that needs no guess, of a given grade."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np

from minewire.core.board import Board, Layout
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.progress import Progress, quiet
from minewire.core.rules.cells import COVERED, FLAG, Mask
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.formats.rules import AnyRules, AnyTiling, find_tiling
from minewire.formats.sizes import Proportions, parse_board_size
from minewire.formats.text import Source
from minewire.puzzles.deducer import Deducer
from minewire.puzzles.facts import members
from minewire.puzzles.grading import check_size, game_walk, hardest
from minewire.puzzles.mines import random_mines, read_picture
from minewire.puzzles.steps import GRADES, Walk
from minewire.solve.api import Solver
from minewire.solve.bits import pack

#: A game is begun afresh after so many moves of a mine in a row that get the player no further.
_MOST_IDLE_MOVES = 40
_NO_SOLUTION = "unsolvable"


class Puzzle(NamedTuple):
    """A puzzle or a game, its one solution, and its grade."""

    board: Board
    layout: Layout
    grade: str


def make_puzzle(
    size: Proportions | None = None,
    mines: int | None = None,
    grade: str = "medium",
    *,
    tiling: AnyTiling = "square",
    rule: AnyRules = None,
    picture: Source | None = None,
    no_guess: bool = False,
    seed: int = 0,
    timeout: float | None = 60,
    progress: Progress = quiet,
) -> Puzzle:
    """A puzzle with one solution, no flags, exactly that `grade`, and no clue that it could spare.

    `size` is as "10x8". A `picture` gives the mines, and the size too unless that is larger. With
    `no_guess` it is a game, whose board is opened and has its first click as `start`. Equal
    arguments give equal puzzles. After `timeout` seconds, `UndecidedError` says what was reached.

    >>> puzzle = make_puzzle("6x5", 7, "medium")
    >>> puzzle.board.shape, len(puzzle.layout)
    ((5, 6), 7)
    """
    if grade not in GRADES:
        raise InputError(f"unknown grade {grade!r}; the grades are {', '.join(GRADES)}")
    game, deadline = find_tiling(tiling, rule), Deadline(timeout)
    drawn = None if picture is None else _centred(read_picture(picture), size, mines, game)
    if drawn is not None:
        shape, mines = (len(drawn), drawn.shape[1]), int(drawn.sum())
    elif size is None or mines is None:
        raise InputError("give a size and a number of mines, or a picture")
    else:
        shape = parse_board_size(size)
        check_size(cells := shape[0] * shape[1])
        if not 0 < mines < cells:
            raise InputError(f"a board of {cells} cells takes 1 to {cells - 1} mines, not {mines}")
    random = Random(f"{seed} {grade}")  # Or one seed would give all grades the same solution.
    maker = _Maker(game, shape, mines, drawn, GRADES[grade], random, deadline, progress)
    reached: Counter[str] = Counter()
    try:
        for puzzle in maker.games() if no_guess else maker.puzzles():
            if puzzle.grade == grade:
                return puzzle
            reached[puzzle.grade] += 1
        cause = "the picture allows no more tries"
    except UndecidedError as error:
        cause = str(error)
    tries = ", ".join(f"{number:,} {name}" for name, number in reached.most_common())
    made = f"the tries gave {tries}" if tries else "no try was finished"
    raise UndecidedError(
        f"no {grade} {'game' if no_guess else 'puzzle'} was found: {cause}; {made}"
    )


def _centred(picture: Mask, size: Proportions | None, mines: int | None, tiling: Tiling) -> Mask:
    """The picture's mines in the middle of a board of that size."""
    height, width = picture.shape if size is None else parse_board_size(size)
    check_size(height * width)
    rows, columns = height - len(picture), width - picture.shape[1]
    if min(rows, columns) < 0:
        raise InputError(f"the picture is {picture.shape[1]}x{len(picture)}, larger than the board")
    if mines not in (None, picture.sum()):
        raise InputError(f"the picture has {picture.sum()} dark pixels, not {mines}")
    laid = np.pad(picture, [(more // 2, more - more // 2) for more in (rows, columns)])
    if _is_forbidden(tiling, laid):
        raise InputError("the picture's mines form a pattern that the rule forbids")
    return laid


def _is_forbidden(tiling: Tiling, mines: Mask) -> bool:
    return any(ban.possible_at(mines, np.zeros_like(mines)).any() for ban in tiling.rule.forbidden)


@dataclass(frozen=True)
class _Maker:
    """Makes one try after another, for a solver whose steps have at `most` so many clues."""

    tiling: Tiling
    shape: Cell
    mines: int
    picture: Mask | None
    most: int | None
    random: Random
    deadline: Deadline
    progress: Progress

    def puzzles(self) -> Iterator[Puzzle]:
        """From all clues, take away one after another, unless the puzzle then gets too hard.

        With fewer clues it only gets harder. So a clue that had to stay once can never go.
        """
        for number in count(1):
            layout = self._lay_mines(np.ones(self.shape, np.bool_))
            opened = self._opened(layout)
            deducer, covered = Deducer(opened, layout, self.deadline), layout.copy()
            if grade := self._grade(deducer, covered):
                places = np.flatnonzero(~layout).tolist()
                for done, place in enumerate(self.random.sample(places, len(places))):
                    self.progress(f"taking clues away, try {number}", done / len(places))
                    covered.flat[place] = True
                    covered.flat[place] = self._can_be_solved(deducer, covered)
                grade = self._grade(deducer, covered)
            yield Puzzle(
                _covering(opened, covered), Layout.from_mask(layout), grade or _NO_SOLUTION
            )

    def games(self) -> Iterator[Puzzle]:
        """Play from a first click. Where the player is stuck, move a mine, and play again."""
        for number, (start, room) in enumerate(self._first_clicks(), 1):
            layout = self._lay_mines(room)
            board, walk, grade = self._played(layout, start)
            idle = 0 if self.picture is None else _MOST_IDLE_MOVES
            while walk.left and idle < _MOST_IDLE_MOVES:
                self.progress(f"moving mines, try {number}", 1 - walk.left.bit_count() / room.size)
                moved, idle = self._moved(layout, room, walk), idle + 1
                if not _is_forbidden(self.tiling, moved):
                    played = self._played(moved, start)
                    if (gain := walk.left.bit_count() - played[1].left.bit_count()) >= 0:
                        layout, (board, walk, grade), idle = moved, played, 0 if gain else idle
            yield Puzzle(board, Layout.from_mask(layout), _NO_SOLUTION if walk.left else grade)

    def _lay_mines(self, room: Mask) -> Mask:
        if self.picture is not None:
            return self.picture
        return random_mines(self.tiling.rule, room, self.mines, self.random, self.deadline)

    def _opened(self, layout: Mask) -> Board:
        """The board with every number and flag. Where the rule leaves a choice, chance makes it."""
        rule = self.tiling.rule
        scores = rule.sight.scores(layout)
        cells = rule.shown(scores)
        for place in () if rule.is_counting else np.flatnonzero(~layout).tolist():
            cells.flat[place] = self.random.choice(rule.numbers_for(int(scores.flat[place])))
        cells[layout] = FLAG
        return Board(self.tiling, cells, self.mines)

    def _grade(self, deducer: Deducer, covered: Mask) -> str | None:
        """The grade with these cells covered; None if the steps allowed do not solve it."""
        walk = Walk(deducer, pack(~covered), pack(covered))
        grade = hardest(walk.steps(self.most))
        return None if walk.left else grade

    def _can_be_solved(self, deducer: Deducer, covered: Mask) -> bool:
        # The solver tells far sooner than long steps do that there are several solutions.
        if self.most is None or self.most > 2:
            board = _covering(deducer.board, covered)
            layout = Layout.from_mask(deducer.board.cells == FLAG)
            if Solver(board, timeout=self.deadline.remaining).another(layout) is not None:
                return False
        return self.most is None or self._grade(deducer, covered) is not None

    def _first_clicks(self) -> Iterator[tuple[Cell, Mask]]:
        """First clicks that see no mine, each with the room that it leaves for the mines."""
        cells = list(np.ndindex(self.shape))
        while True:
            is_possible = False
            for row, column in self.random.sample(cells, len(cells)):
                room = np.ones(self.shape, np.bool_)
                room[row, column] = False
                for cell, _ in self.tiling.rule.sight.seen_from((row, column), self.shape):
                    room[cell] = False
                if room.sum() >= self.mines and (self.picture is None or room[self.picture].all()):
                    is_possible = True
                    yield (row, column), room
            if not is_possible:
                raise InputError("the mines leave no room for a first click that sees none")
            if self.picture is not None:
                return

    def _played(self, layout: Mask, start: Cell) -> tuple[Board, Walk, str]:
        board = replace(self._opened(layout), start=start)
        walk = game_walk(board, self.deadline)
        return board, walk, hardest(walk.steps(self.most))

    def _moved(self, layout: Mask, room: Mask, walk: Walk) -> Mask:
        """The layout with a mine moved to or from a cell at which the player is stuck."""
        _, undecided, unseen = walk.known
        moved, places = layout.copy(), pack(room)
        with suppress(IndexError):  # On a crowded board there may be no such move.
            here = self.random.choice(
                list(members(undecided & places & ~unseen or undecided & places))
            )
            opposite = places & pack(layout != layout.flat[here])
            there = self.random.choice(list(members(opposite & unseen or opposite)))
            moved.flat[[here, there]] ^= True
        return moved


def _covering(opened: Board, covered: Mask) -> Board:
    return replace(opened, cells=np.where(covered, np.uint8(COVERED), opened.cells))
