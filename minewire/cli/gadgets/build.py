"""`minewire gadgets build`."""

from typing import Annotated

import typer

from minewire.cli.common import (
    RULE_HELP,
    UNDECIDED,
    YES,
    JobsOption,
    JsonFlag,
    NumbersOption,
    RuleOption,
    SchedulerOption,
    emit,
    say,
)
from minewire.cli.gadgets.describe import describe
from minewire.cli.gadgets.tiles import describe_tiles, tiles_summary
from minewire.cli.progress import progress_display


def command(
    output: Annotated[
        str,
        typer.Option("-o", "--output", metavar="FOLDER", help="The library to make or go on with."),
    ],
    tiling: Annotated[str, typer.Option("--tiling", metavar="RULE", help=RULE_HELP)] = "square",
    rule: RuleOption = None,
    numbers: NumbersOption = None,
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
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonFlag = False,
) -> int:
    """Find a whole library for a rule. Exit status: 0 complete, 3 something is still missing.

    Run it again on the same folder to go on where it stopped.
    """
    from minewire.core.workers import cluster
    from minewire.gadgets.build.builder import build_library

    with progress_display() as progress, cluster(scheduler) as executor:
        report = build_library(
            tiling,
            output,
            rule=rule,
            numbers=numbers,
            executor=executor,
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
                "gadgets": [
                    *map(describe, gadgets),
                    *(describe_tiles(report.tiles) if report.tiles else ()),
                ],
            }
        )
    elif not gadgets and "wire" in report.missing:
        say(f"missing: wire; none was found along both the rows and the columns of {tiling}")
    else:
        for kind in dict.fromkeys(gadget.kind for gadget in gadgets):
            sizes = dict.fromkeys(f"{g.width}x{g.height}" for g in gadgets if g.kind == kind)
            say(f"{kind:17}{' '.join(sizes)}")
        if report.tiles:
            say(f"{output} holds proved tiles for {tiles_summary(report.tiles)}")
        if gadgets:
            say(f"{output} holds {len(gadgets)} proved gadgets for {report.tiling.name}")
        if report.complete:
            more = "".join(
                f" --rule {each}" for each in rule or ()
            ) + f" --numbers {numbers}" * bool(numbers)
            say(f"complete: compile takes it as --tiling {tiling}{more} --library {output}")
        else:
            say(f"missing: {', '.join(report.missing)}; the same command goes on from here")
    return YES if report.complete else UNDECIDED
