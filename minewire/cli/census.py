"""`minewire census`: which sets of numbers keep the game hard."""

from collections import Counter
from typing import Annotated

import typer

from minewire.cli.common import YES, JobsOption, JsonFlag, SchedulerOption, emit, say
from minewire.cli.progress import progress_display
from minewire.core.files import check_writable, write_atomic


def command(
    search: Annotated[
        bool, typer.Option("--search", help="Search for the open sets first.")
    ] = False,
    library: Annotated[
        str | None,
        typer.Option("--library", metavar="FOLDER", help="More tiles; for a search, `census`."),
    ] = None,
    timeout: Annotated[
        float, typer.Option("--timeout", metavar="SECONDS", min=0, help="How long to search.")
    ] = 3600,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    picture: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw it: .png, .svg, .pdf or .tex.")
    ] = None,
    as_json: JsonFlag = False,
) -> int:
    """List all 512 sets of numbers as NP-complete, in P, or open.

    A board keeps to a set if each safe cell shows one of its numbers, in every layout.
    """
    from minewire.core.workers import cluster
    from minewire.gadgets.tiles.census import take_census

    check_writable(picture)
    folder = library or ("census" if search else None)
    with progress_display() as progress, cluster(scheduler if search else None) as executor:
        census = take_census(
            folder, search=search, timeout=timeout, jobs=jobs, executor=executor, progress=progress
        )
    if picture:
        from minewire.draw.backends.output import encode, picture_format
        from minewire.draw.figures.census import census_scene

        write_atomic(picture, encode(census_scene(census), picture_format(picture), None))
    counts = Counter(standing.verdict or "open" for standing in census.values())
    if as_json:
        sets = {
            name: {"class": verdict, "by": by, "failed_trials": trials}
            for name, (verdict, by, trials) in census.items()
        }
        emit({"counts": counts, "sets": sets})
        return YES
    for name, (verdict, by, trials) in census.items():
        said = verdict or f"open, after {trials} trials"
        say(f"{'{' + name + '}':12}{said}" + f", by the theorem for {{{by}}}" * bool(by))
    say(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return YES
