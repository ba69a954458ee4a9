"""The questions of `minewire solve`, and putting them to the solver."""

import re
from dataclasses import dataclass
from itertools import islice

from minewire.cli.common import NO, UNDECIDED, YES
from minewire.cli.progress import progress_display
from minewire.cli.solve.game import Game, ask_best_play, ask_no_guess
from minewire.cli.solve.report import Answer
from minewire.core.board import Layout
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.progress import quiet
from minewire.formats.boards import read_layout
from minewire.formats.text import file_label, located
from minewire.solve.api import Solver, solve_within

#: Whether the answer is yes, and the layout that shows it.
_Outcome = tuple[bool, Layout | None]


@dataclass(frozen=True)
class Questions:
    """What the options ask for. Those that do not go together are refused."""

    count: bool
    probabilities: bool
    cell: str | None
    another: str | None
    listed: str | None
    picture: str | None
    output: str | None
    shrink: float
    drat: str | None
    game: Game

    def __post_init__(self) -> None:
        whole = self.count or self.probabilities or (self.listed, self.picture) != (None, None)
        if (self.cell is not None) + (self.another is not None) + whole > 1:
            others = "--count, --probabilities, --list or --picture"
            raise InputError(f"--cell and --another go neither together nor with {others}")
        if self.game.best_play and (self.cell, self.another) != (None, None):
            raise InputError("--best-play goes with neither --cell nor --another")
        besides = self.cell, self.another, self.listed, self.output, self.drat
        if self.game.no_guess and (self.count or self.probabilities or set(besides) != {None}):
            raise InputError("--no-guess goes with no other question, and writes only --picture")
        if self.listed is not None and not re.fullmatch("all|[0-9]{1,18}", self.listed):
            raise InputError(f"--list takes a number or 'all', not {self.listed}")
        if self.drat is not None:
            from minewire.formats.drat import make_folder

            if (self.cell, self.another) != (None, None):
                raise InputError("--drat proves that there is no layout, not --cell or --another")
            make_folder(self.drat)
        if self.picture is not None:
            from minewire.draw.api import picture_format

            if picture_format(self.picture) == "html":
                raise InputError("--picture takes .png, .svg, .pdf or .tex", self.picture)


def ask(questions: Questions, solver: Solver, deadline: Deadline, answer: Answer) -> int:
    """Answer as much as there is time for, print it, and give the exit status."""
    is_yes = False
    try:
        with progress_display() as solver.progress:
            solver.timeout = deadline.remaining
            if questions.cell is not None:
                is_yes, layout = _ask_cell(questions.cell, solver, answer)
            elif questions.another is not None:
                is_yes, layout = _ask_another(questions.another, solver, answer)
            elif questions.game.no_guess:
                is_yes = ask_no_guess(questions.game, questions.picture, solver, deadline, answer)
                layout = None
            else:
                is_yes, layout = _ask_whole(questions, solver, deadline, answer)
        solver.progress = quiet
        if questions.output is not None and layout is not None:
            layout.save(questions.output)
            answer.lines.append(f"wrote {questions.output}")
        if questions.listed is not None:
            _list_layouts(questions.listed, solver, deadline, answer)
    except UndecidedError as error:
        answer.add_undecided(str(error))
    answer.print()
    return UNDECIDED if "undecided" in answer.content else YES if is_yes else NO


def _ask_whole(asked: Questions, solver: Solver, deadline: Deadline, answer: Answer) -> _Outcome:
    chances = asked.probabilities or (bool(asked.picture) and not asked.game.best_play)
    solution = solve_within(solver, deadline, asked.count, chances, asked.shrink)
    answer.add_solution(solution, asked.probabilities)
    if asked.game.best_play:
        ask_best_play(asked.game, solution, asked.picture, solver, deadline, answer)
    is_drawn = asked.game.best_play and solution.consistent
    if asked.picture is not None and solution.consistent is not None and not is_drawn:
        answer.draw(solution, asked.picture)
    if asked.drat is not None:
        _prove(asked.drat, solution.consistent, solver, deadline, answer)
    return bool(solution.consistent), solution.layout


def _prove(
    folder: str, consistent: bool | None, solver: Solver, deadline: Deadline, answer: Answer
) -> None:
    from minewire.solve.refutation import prove_no_layout

    answer.content["drat"] = None
    if consistent:
        answer.lines.append("no DRAT proof: the position has a layout")
    elif consistent is not None:
        solver.progress("writing the proof", 0.0)
        files = prove_no_layout(solver.board, folder, timeout=deadline.remaining)
        answer.content["drat"] = files
        answer.lines.append(f"wrote {' and '.join(files)}")


def _ask_cell(text: str, solver: Solver, answer: Answer) -> _Outcome:
    numbers = re.fullmatch(r"[(\[]?\s*(\d{1,18})\s*[, ]\s*(\d{1,18})\s*[)\]]?", text)
    if numbers is None:
        raise InputError(f"--cell takes ROW,COLUMN, not {text}")
    cell = int(numbers[1]), int(numbers[2])
    answer.content |= {"consistent": None, "could_be_mine": None}
    layout = solver.layout_with_mine(cell)
    solver.timeout = None
    answer.add_cell(cell, layout, consistent=solver.layout() is not None)
    return layout is not None, layout


def _ask_another(path: str, solver: Solver, answer: Answer) -> _Outcome:
    answer.content |= {"consistent": None, "another": None}
    with located(file_label(path)):
        layout = solver.another(read_layout(path))
    answer.add_another(layout)
    return layout is not None, layout


def _list_layouts(most: str, solver: Solver, deadline: Deadline, answer: Answer) -> None:
    answer.content["layouts"] = []
    solver.timeout = deadline.remaining
    layouts = islice(solver.layouts(), None if most == "all" else int(most))
    for number, layout in enumerate(layouts, 1):
        answer.add_listed(number, layout)
        solver.timeout = deadline.remaining
