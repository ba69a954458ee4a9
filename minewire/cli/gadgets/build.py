"""`minewire gadgets build`."""

from typing import Annotated

import typer

from minewire.cli.common import (
    RULE_HELP,
    UNDECIDED,
    YES,
    JsonFlag,
    emit,
    say,
)
from minewire.cli.gadgets.describe import describe
from minewire.cli.progress import progress_display


def command(
    tiling: Annotated[str, typer.Option("--tiling", metavar="RULE", help=RULE_HELP)],
    output: Annotated[
        str,
        typer.Option("-o", "--output", metavar="FOLDER", help="The library to make or go on with."),
    ],
    one_click: Annotated[
        bool, typer.Option("--one-click", help="Gadgets that a player can uncover, and a window.")
    ] = False,
    timeout: Annotated[
        float, typer.Option("--timeout", metavar="SECONDS", min=0, help="Stop after this long.")
    ] = 3600,
    effort: Annotated[
        int | None,
        typer.Option(
            "--effort",
            metavar="STEPS",
            min=1,
            help="Go on to so many steps a box, also for smaller gadgets.",
        ),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option("--jobs", metavar="N", min=1, help="Searches at once: one a core.")
    ] = None,
    as_json: JsonFlag = False,
) -> int:
    """Find a whole library for a rule. Exit status: 0 complete, 3 something is still missing.

    Run it again on the same folder to go on where it stopped.
    """
    from minewire.gadgets.build.builder import build_library

    with progress_display() as progress:
        report = build_library(
            tiling,
            output,
            one_click=one_click,
            timeout=timeout,
            effort=effort,
            jobs=jobs,
            progress=progress,
        )
    gadgets = list(report.gadgets.values())
    if as_json:
        emit(
            {
                "tiling": report.tiling.name,
                "folder": output,
                "complete": report.complete,
                "missing": report.missing,
                "gadgets": [describe(gadget) for gadget in gadgets],
            }
        )
    elif not gadgets and "wire" in report.missing:
        say(f"missing: wire; none was found along both the rows and the columns of {tiling}")
    else:
        for kind in dict.fromkeys(gadget.kind for gadget in gadgets):
            sizes = dict.fromkeys(f"{g.width}x{g.height}" for g in gadgets if g.kind == kind)
            say(f"{kind:17}{' '.join(sizes)}")
        say(f"{output} holds {len(gadgets)} proved gadgets for {report.tiling.name}")
        if report.complete:
            say(f"complete: compile takes it as --tiling {tiling} --library {output}")
        else:
            say(f"missing: {', '.join(report.missing)}; the same command goes on from here")
    return YES if report.complete else UNDECIDED
