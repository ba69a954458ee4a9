"""`minewire solve --best-play` and `--no-guess`."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from minewire.cli.solve.report import BEST, MINE, Answer, percent, plural
from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED
from minewire.formats.boards import read_layout
from minewire.formats.text import file_label, located
from minewire.solve.api import Solver
from minewire.solve.game.best import MAX_LAYOUTS, BestPlay, play_within
from minewire.solve.game.no_guess import deduce_within
from minewire.solve.solution import Solution, list_cells


@dataclass(frozen=True)
class Game:
    """The options about playing. Those that do not go together are refused."""

    best_play: bool
    max_layouts: int | None
    no_guess: bool
    layout: str | None

    def __post_init__(self) -> None:
        if self.best_play and self.no_guess:
            raise InputError("--best-play and --no-guess exclude each other")
        if self.max_layouts is not None and not self.best_play:
            raise InputError("--max-layouts is for --best-play")
        if self.layout is not None and not self.no_guess:
            raise InputError("--layout is for --no-guess")


def ask_best_play(
    game: Game,
    solution: Solution,
    picture: str | None,
    solver: Solver,
    deadline: Deadline,
    answer: Answer,
) -> None:
    """Add best play to the usual answers, and draw it if there is a layout."""
    result = BestPlay()
    if solution.consistent is not None:
        result = play_within(solver, deadline, game.max_layouts or MAX_LAYOUTS)
    win, chances = result.win, result.chances
    answer.content |= {
        "win": None if win is None else float(win),
        "win_fraction": None if win is None else _fraction(win),
        "best": result.best,
        "chances": None
        if chances is None
        else [[*cell, float(chance), _fraction(chance)] for cell, chance in chances.items()],
    }
    if result.count is not None:
        answer.content["count"] = result.count
    if win:
        answer.lines.append(f"best play wins with chance {win} ({float(win):.2%})")
    if result.undecided is not None:
        answer.add_undecided(result.undecided)
    if not solution.consistent or chances is None or result.best is None:
        return
    answer.lines.append(f"best clicks: {list_cells(result.best)}")
    marks = {cell: percent(chance) if chance else MINE for cell, chance in chances.items()}
    if not answer.mark(marks | dict.fromkeys(result.best, BEST), "chance of winning after it"):
        answer.lines.append("for the chance after each click, give --grid, --json or --picture")
    if picture is not None:
        _draw(solver.board, picture, answer, wins=chances)


def ask_no_guess(
    game: Game, picture: str | None, solver: Solver, deadline: Deadline, answer: Answer
) -> bool:
    """Add whether the position can be won without a guess, and where the player is stuck."""
    layout = None
    if game.layout is not None:
        with located(file_label(game.layout)):
            solver.board.fitted(layout := read_layout(game.layout))
    result = deduce_within(solver, layout, deadline)
    end = result.position
    answer.content |= {
        "solvable": result.solvable,
        "rounds": result.rounds,
        "stuck": result.stuck,
        "rows": end.rows,
    }
    opened = plural(sum(map(len, result.rounds)), "cell")
    progress = f"{opened} uncovered in {plural(len(result.rounds), 'round')}"
    if result.solvable is None:
        answer.add_undecided(f"{result.undecided}, with {progress}")
        return False
    if result.solvable:
        answer.lines.append(f"yes: it can be won without a guess, with {progress}")
    else:
        answer.lines.append(f"no: with {progress}, no covered cell is certainly safe")
        answer.lines.append(f"stuck at: {list_cells(result.stuck)}")
    covered = {(row, column) for row, column in np.argwhere(end.cells == COVERED).tolist()}
    mines = sorted(covered.difference(result.stuck))
    answer.mark(dict.fromkeys(mines, MINE), board=end)
    if picture is not None:
        _draw(end, picture, answer, mines=mines)
    return result.solvable


def _fraction(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def _draw(board: Board, path: str, answer: Answer, **shown: Any) -> None:
    from minewire.draw.api import render

    render(board, path, **shown)
    answer.lines.append(f"wrote {path}")
