"""`minewire puzzle`: grade a position, make a puzzle, or print several."""

from collections import Counter
from typing import Annotated

import typer

from minewire.cli.common import NO, RULE_HELP, YES, JsonFlag, RuleOption, TimeoutOption, emit, say
from minewire.cli.position import POSITION_HELP, PositionOptions, with_position_options
from minewire.cli.progress import progress_display
from minewire.core.errors import InputError
from minewire.core.files import check_writable

command = typer.Typer(
    help="Grade a position, make a puzzle, or print several.", rich_markup_mode=None
)


@command.command("grade")
@with_position_options
def grade_command(
    position: Annotated[str, typer.Argument(metavar="POSITION", help=POSITION_HELP)],
    reading: PositionOptions,
    timeout: TimeoutOption = None,
    as_json: JsonFlag = False,
) -> int:
    """Say whether the solution is unique, and give its grade with the steps behind it.

    The grade is that of the hardest step that cannot be avoided: easy for one clue, medium for two,
    hard for three or four, and fiendish beyond. Exit status: 0 unique, 1 not, 3 undecided.
    """
    from minewire.draw.puzzles.words import explain
    from minewire.formats.text import file_label, located
    from minewire.puzzles.grading import grade_puzzle, is_game

    board = reading.read(position)
    with located(file_label(position)), progress_display() as progress:
        grading = grade_puzzle(board, timeout=timeout, progress=progress)
    told = list(zip(grading.steps, explain(board, grading.steps), strict=True))
    if as_json:
        steps = [{"size": step.size, **step._asdict(), "text": text} for step, text in told]
        verdict = {"consistent": grading.consistent, "unique": grading.unique}
        emit({**verdict, "grade": grading.grade, "steps": steps})
        return YES if grading.unique else NO
    for number, (step, text) in enumerate(told, 1):
        say(f"{number}. [{step.size}] {text}")
    verdicts = ("it needs a guess", "no guess") if is_game(board) else ("not unique", "unique")
    say(verdicts[grading.unique] if grading.consistent else "no solution")
    if grading.grade:
        counts = Counter(step.grade for step in sorted(grading.steps, key=lambda step: step.size))
        sizes = ", ".join(f"{count} {grade}" for grade, count in counts.items()) or "none"
        part = "" if grading.unique else " for the cells that are certain"
        say(f"grade{part}: {grading.grade} (steps: {sizes})")
    return YES if grading.unique else NO


@command.command("make")
def make_command(
    output: Annotated[
        str, typer.Option("-o", "--output", metavar="BOARD", help="The board file to write.")
    ],
    size: Annotated[str | None, typer.Option(metavar="WxH", help="Such as 10x10.")] = None,
    mines: Annotated[int | None, typer.Option(metavar="N", help="The number of mines.")] = None,
    grade: Annotated[
        str, typer.Option(metavar="GRADE", help="easy, medium, hard or fiendish.")
    ] = "medium",
    tiling: Annotated[
        str, typer.Option(metavar="RULE", help=f"The cells and neighbours: {RULE_HELP}")
    ] = "square",
    rule: RuleOption = None,
    picture: Annotated[
        str | None,
        typer.Option("--from-picture", metavar="FILE", help="A bitmap; dark pixels are mines."),
    ] = None,
    no_guess: Annotated[
        bool, typer.Option("--no-guess", help="Make a game, won from its first click.")
    ] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed, another puzzle.")] = 0,
    timeout: TimeoutOption = 60,
    as_json: JsonFlag = False,
) -> int:
    """Make a puzzle with one solution, exactly that grade, and no clue to spare."""
    from minewire.core.rules.cells import is_clue
    from minewire.puzzles.making import make_puzzle

    if output.lower().endswith((".mbf", ".html", ".pdf")):
        raise InputError(
            "this writes a board file; export, render or puzzle sheet take that", output
        )
    check_writable(output)
    with progress_display() as progress:
        board = make_puzzle(
            size,
            mines,
            grade,
            tiling=tiling,
            rule=rule,
            picture=picture,
            no_guess=no_guess,
            seed=seed,
            timeout=timeout,
            progress=progress,
        ).board
    board.save(output)
    clues = None if no_guess else int(is_clue(board.cells).sum())
    if as_json:
        shape = {"width": board.width, "height": board.height, "mines": board.mines}
        emit({"board": output, **shape, "grade": grade, "clues": clues, "start": board.start})
    else:
        given = f"first click {list(board.start)}" if board.start else f"{clues} clues"
        say(f"{output}: {grade}, {board.width} x {board.height}, {board.mines} mines, {given}")
    return YES


@command.command("sheet")
@with_position_options
def sheet_command(
    positions: Annotated[list[str], typer.Argument(metavar="POSITION...", help=POSITION_HELP)],
    reading: PositionOptions,
    output: Annotated[str, typer.Option("-o", "--output", metavar="FILE", help="A .pdf or .tex.")],
    key: Annotated[str | None, typer.Option(metavar="FILE", help="The keys, on their own.")] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="A heading.")] = "Minesweeper puzzles",
    timeout: TimeoutOption = None,
    as_json: JsonFlag = False,
) -> int:
    """Print several puzzles a page, with their grades, and the keys apart."""
    from minewire.draw.puzzles.sheet import write_puzzle_sheet

    boards = list(map(reading.read, positions))
    with progress_display() as progress:
        grades = write_puzzle_sheet(
            boards, output, key=key, title=title, timeout=timeout, progress=progress
        )
    if as_json:
        emit({"file": output, "key": key, "grades": grades})
    else:
        say(f"wrote {output}" + f" and {key}" * bool(key))
    return YES
