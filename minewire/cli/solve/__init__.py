"""`minewire solve`: consistency, certain cells, counts and probabilities of a position."""

from typing import Annotated, Any

import typer

from minewire.cli.common import (
    BAD_INPUT,
    DratOption,
    JsonFlag,
    TimeoutOption,
    describe_bad_input,
    emit,
    note,
    say,
    worst_status,
)
from minewire.cli.position import POSITION_HELP, PositionOptions, with_position_options
from minewire.core.errors import InputError


@with_position_options
def command(
    positions: Annotated[list[str], typer.Argument(metavar="POSITION...", help=POSITION_HELP)],
    reading: PositionOptions,
    ignore_total: Annotated[
        bool, typer.Option("--ignore-total", help="Allow any number of mines.")
    ] = False,
    ignore_flags: Annotated[
        bool, typer.Option("--ignore-flags", help="Take flags for covered cells.")
    ] = False,
    count: Annotated[bool, typer.Option("--count", help="Count the layouts.")] = False,
    ganak: Annotated[
        bool,
        typer.Option("--ganak", help="Let Ganak, which relies on hashing, count what is too hard."),
    ] = False,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Give each covered cell's chance of a mine.")
    ] = False,
    best_play: Annotated[
        bool,
        typer.Option("--best-play", help="Give the chance of winning, and the best clicks."),
    ] = False,
    max_layouts: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="The most layouts for --best-play; 65,536 by default."
        ),
    ] = None,
    no_guess: Annotated[
        bool, typer.Option("--no-guess", help="Ask only: can it be won without a guess?")
    ] = False,
    layout: Annotated[
        str | None,
        typer.Option("--layout", metavar="LAYOUT", help="Where the mines are, for --no-guess."),
    ] = None,
    cell: Annotated[
        str | None,
        typer.Option(metavar="ROW,COLUMN", help="Ask only: could there be a mine in this cell?"),
    ] = None,
    another: Annotated[
        str | None,
        typer.Option(metavar="LAYOUT", help="Ask only: is there a layout besides this one?"),
    ] = None,
    listed: Annotated[
        str | None, typer.Option("--list", metavar="N|all", help="List up to so many layouts.")
    ] = None,
    output: Annotated[
        str | None, typer.Option("-o", "--output", metavar="LAYOUT", help="Write the layout found.")
    ] = None,
    picture: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw the answer: .png, .svg, .pdf or .tex.")
    ] = None,
    grid: Annotated[
        bool | None,
        typer.Option("--grid/--no-grid", help="Print the grid; by default, unless it is large."),
    ] = None,
    shrink: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, help="Time for shrinking a contradiction.")
    ] = 2.0,
    drat: DratOption = None,
    timeout: TimeoutOption = None,
    as_json: JsonFlag = False,
) -> int:
    """Say whether a position is consistent, and which cells are certain.

    Cells are ROW,COLUMN from the top left, starting at 0. Exit status: 0 consistent, 1
    inconsistent, 3 undecided; with --cell, --another or --no-guess, 0 and 1 answer that question.
    Several positions are answered in turn, each within --timeout, and the worst status counts.
    """
    from minewire.core.deadline import Deadline

    deadline = Deadline(timeout)  # The other imports count towards the limit.
    from minewire.cli.solve.game import Game
    from minewire.cli.solve.questions import Questions, ask
    from minewire.cli.solve.report import Answer
    from minewire.solve.api import Solver

    if reading.mines is not None and ignore_total:
        raise InputError("--mines and --ignore-total exclude each other")
    if ganak and not count:
        raise InputError("--ganak is for --count")
    game = Game(best_play, max_layouts, no_guess, layout)
    questions = Questions(
        count, probabilities, cell, another, listed, picture, output, shrink, drat, game
    )
    if len(positions) > 1 and {output, picture, drat, another, layout} != {None}:
        raise InputError("-o, --picture, --drat, --another and --layout take one position")
    if positions.count("-") > 1:
        raise InputError("only one file can come from standard input")

    def solve(position: str) -> tuple[int, dict[str, Any]]:
        assumed: list[str] = []
        board = reading.read(position, assumed.append)
        if assumed:
            note(f"assumed: {'; '.join(assumed)}")
        solver = Solver(board, total=not ignore_total, flags=not ignore_flags, ganak=ganak)
        answer = Answer(solver.board, assumed, grid, as_json)
        return ask(questions, solver, deadline, answer), answer.content

    if len(positions) == 1:
        status, content = solve(positions[0])
        if as_json:
            emit(content)
        return status
    entries: list[dict[str, Any]] = []
    for position in positions:
        if not as_json:
            say(f"{position}:")
        try:
            status, content = solve(position)
        except InputError as error:
            note(f"minewire: {error}")
            status, content = BAD_INPUT, describe_bad_input(error)
        entries.append({"position": position, "status": status, **content})
        deadline.restart(timeout)
    if as_json:
        emit({"positions": entries})
    return worst_status(entry["status"] for entry in entries)
