"""`minewire gadgets search`: find a gadget by SAT."""

import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from minewire.cli.common import (
    NO,
    RULE_HELP,
    UNDECIDED,
    YES,
    DratOption,
    JsonFlag,
    NumbersOption,
    PromisesOption,
    RuleOption,
    SchedulerOption,
    TimeoutOption,
    emit,
    say,
)
from minewire.cli.gadgets.describe import describe
from minewire.cli.gadgets.tiles import describe_tiles
from minewire.cli.progress import progress_display
from minewire.core.errors import InputError, UndecidedError
from minewire.core.files import check_writable, write_atomic

if TYPE_CHECKING:
    from minewire.gadgets.gadget import Gadget
    from minewire.gadgets.search.goal import Goal
    from minewire.gadgets.search.smallest import SmallestReport
    from minewire.gadgets.tiles.tile import TileSet

_PORT = "NAME[:SIDE[OFFSET]]"


def command(
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="The gadget file to write."),
    ] = None,
    size: Annotated[
        str | None,
        typer.Option("--size", metavar="WIDTHxHEIGHT", help="The box in sites, rim included."),
    ] = None,
    smallest: Annotated[
        bool, typer.Option("--smallest", help="Walk through all boxes, the smallest first.")
    ] = False,
    inputs: Annotated[
        list[str] | None,
        typer.Option("--in", metavar=_PORT, help="An input port, such as x, x:W or x:W3."),
    ] = None,
    outputs: Annotated[
        list[str] | None, typer.Option("--out", metavar=_PORT, help="An output port.")
    ] = None,
    table: Annotated[
        str | None,
        typer.Option(
            "--table",
            metavar="ROWS",
            help="The allowed values of the ports, inputs first, such as 000,010,100,111.",
        ),
    ] = None,
    kind: Annotated[
        str | None, typer.Option("--kind", help="A kind, whose ports and table are the default.")
    ] = None,
    tiling: Annotated[str, typer.Option("--tiling", metavar="RULE", help=RULE_HELP)] = "square",
    rule: RuleOption = None,
    numbers: NumbersOption = None,
    promises: PromisesOption = None,
    one_click: Annotated[
        bool, typer.Option("--one-click", help="A player must be able to uncover it from outside.")
    ] = False,
    symmetric: Annotated[
        list[str] | None,
        typer.Option(
            "--symmetric", metavar="ORIENTATION", help="Only gadgets that this leaves unchanged."
        ),
    ] = None,
    max_area: Annotated[
        int | None,
        typer.Option("--max-area", metavar="SITES", min=1, help="Where --smallest stops."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", metavar="N", min=1, help="Boxes that --smallest searches at once: one a core."
        ),
    ] = None,
    effort: Annotated[
        int | None,
        typer.Option(
            "--effort", metavar="STEPS", min=1, help="Leave a box undecided after so many steps."
        ),
    ] = None,
    scheduler: SchedulerOption = None,
    drat: DratOption = None,
    timeout: TimeoutOption = 60,
    as_json: JsonFlag = False,
) -> int:
    """Find a gadget by SAT. Exit status: 0 found, 1 none exists there, 3 undecided.

    With --smallest, 0 means that all smaller boxes are ruled out. For a variant or for --numbers
    it finds a square tile, and rules nothing out.
    """
    from minewire.core.workers import cluster
    from minewire.formats.drat import make_folder
    from minewire.formats.rules import find_tiling
    from minewire.gadgets.search.encoding.places import transposable
    from minewire.gadgets.search.request import state_goal
    from minewire.gadgets.search.smallest import walk
    from minewire.gadgets.tiles.request import search_tile

    if numbers is not None or not find_tiling(tiling, rule).is_plain:
        if any((smallest, one_click, symmetric, max_area, jobs, scheduler, drat)):
            raise InputError("a search for a tile takes only its ports, table, size and promises")
        search = partial(
            search_tile,
            inputs or (),
            outputs or (),
            table,
            kind=kind,
            tiling=tiling,
            rule=rule,
            numbers=numbers,
            promises=promises,
            size=size,
            timeout=timeout,
            effort=effort,
        )
        return _search_tile(search, output, as_json)
    if smallest == (size is not None):
        raise InputError("give either --size or --smallest")
    if not smallest and (max_area or jobs or scheduler):
        raise InputError("--max-area, --jobs and --scheduler go with --smallest")
    if output is not None and not output.parent.is_dir():
        raise InputError("cannot write: there is no such folder", str(output))
    goal = state_goal(
        size, inputs or (), outputs or (), table, kind, tiling, promises, one_click, symmetric or ()
    )
    if drat is not None:
        make_folder(drat)
    if not smallest:
        return _search_box(goal, timeout, effort, output, drat, as_json)
    with progress_display() as progress, cluster(scheduler) as executor:
        report = walk(goal, max_area, timeout, effort, jobs, progress, drat, executor)
    searched = [b for b in report.ruled_out if b.width >= b.height or not transposable(goal)]
    return _report_smallest(report, output, _proofs(drat, searched), as_json)


def _search_tile(search: "partial[TileSet]", output: Path | None, as_json: bool) -> int:
    from minewire.gadgets.tiles.files import tiles_text

    check_writable(output)
    try:
        with progress_display() as progress:
            library = search(progress=progress)
    except UndecidedError as error:
        emit({"found": None}) if as_json else say(f"undecided: {error}")
        return UNDECIDED
    text, file = tiles_text(library), output and str(output)
    if file:
        write_atomic(file, text)
    if as_json:
        emit({"found": True, "file": file, **describe_tiles(library)[-1], "text": text})
    else:
        for line in *text.splitlines(), *[f"wrote {file}"] * bool(file):
            say(line)
    return YES


def _search_box(
    goal: "Goal",
    timeout: float | None,
    effort: int | None,
    output: Path | None,
    drat: str | None,
    as_json: bool,
) -> int:
    from minewire.core.deadline import Deadline
    from minewire.gadgets.search.conditions import conditions
    from minewire.gadgets.search.finder import search

    try:
        with progress_display() as progress:
            gadget = search(goal, Deadline(timeout), progress, effort, drat)
    except UndecidedError as error:
        if as_json:
            emit({"found": None})
        else:
            say(f"undecided: {error}")
        return UNDECIDED
    answer = {"found": False} if gadget is None else _deliver(gadget, output, as_json)
    proofs = _proofs(drat, [(goal.width, goal.height)] * (gadget is None))
    if as_json:
        emit({**answer, "conditions": conditions(goal), **proofs})
    elif gadget is None:
        say(f"no such gadget exists in a {goal.width}x{goal.height} box, under these conditions:")
        _print_lines(conditions(goal))
        _print_proofs(proofs)
    return NO if gadget is None else YES


def _report_smallest(
    report: "SmallestReport", output: Path | None, proofs: Mapping[str, list[str]], as_json: bool
) -> int:
    gadget, bound = report.gadget, report.lower_bound
    status = UNDECIDED if report.undecided else NO if gadget is None else YES
    answer: dict[str, Any] = {"found": None if report.undecided else False}
    if gadget is not None:
        answer = _deliver(gadget, output, as_json)
    if as_json:
        boxes = {"ruled_out": report.ruled_out, "undecided": report.undecided}
        emit(
            {
                **answer,
                "proved": report.proved,
                "lower_bound": bound,
                **{key: list(map(str, listed)) for key, listed in boxes.items()},
                "conditions": report.conditions,
                **proofs,
            }
        )
        return status
    if gadget is None:
        none = f"no such gadget has {bound - 1} sites or fewer"
        say("undecided: no gadget was found" if report.undecided else none)
    else:
        verdict = "the smallest" if report.proved else "the best found; a smaller is undecided"
        say(f"{gadget.width}x{gadget.height} = {gadget.width * gadget.height} sites is {verdict}")
    others = " ".join(str(box) for box in report.ruled_out if box.area >= bound)
    lines = {"ruled out": f"every box under {bound} sites" + (f", and {others}" if others else "")}
    if report.undecided:
        lines["undecided"] = " ".join(map(str, report.undecided))
        lines["undecided"] += "" if gadget else ", and the larger boxes"
    _print_lines(lines)
    say("under these conditions:")
    _print_lines(report.conditions)
    _print_proofs(proofs)
    return status


def _proofs(folder: str | None, boxes: Iterable[tuple[int, int]]) -> dict[str, list[str]]:
    """The files of the boxes that are ruled out, for `--json`."""
    from minewire.gadgets.search.refutation import proof_stem

    if folder is None:
        return {}
    files = [f"{proof_stem(folder, *box)}.{end}" for box in boxes for end in ("cnf", "drat")]
    return {"drat": files}


def _print_proofs(proofs: Mapping[str, list[str]]) -> None:
    files = proofs.get("drat", [])
    for pair in zip(files[::2], files[1::2], strict=True):
        say(f"wrote {' and '.join(pair)}")


def _deliver(gadget: "Gadget", output: Path | None, as_json: bool) -> dict[str, Any]:
    """Write the gadget and print it. The result describes it for `--json`."""
    from minewire.gadgets.files.writer import gadget_text, write_gadget

    if output is not None:
        gadget = replace(gadget, name="-".join(output.stem.replace("#", "").split()) or gadget.name)
        write_gadget(gadget, output)
    if not as_json:
        for line in gadget_text(gadget).splitlines():
            say(line)
        say()
        if output is not None:
            say(f"wrote {output}")
    file = None if output is None else str(output)
    return {"found": True, "file": file, **describe(gadget), "text": gadget_text(gadget)}


def _print_lines(lines: Mapping[str, str]) -> None:
    for label, text in lines.items():
        for line in textwrap.wrap(
            text, 100, initial_indent=f"  {label:<11}", subsequent_indent=" " * 13
        ):
            say(line)
