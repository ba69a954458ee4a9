"""`minewire gadgets check`: prove gadgets and printed figures."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from minewire.cli.common import (
    NO,
    UNDECIDED,
    YES,
    JsonFlag,
    NumbersOption,
    PromisesOption,
    RuleOption,
    TimeoutOption,
    emit,
    say,
)
from minewire.cli.gadgets.describe import describe
from minewire.cli.gadgets.printed import figure_entry, print_figure_report
from minewire.cli.gadgets.subjects import (
    InOption,
    KindOption,
    OutOption,
    PortOption,
    TableOption,
    find_subjects,
)
from minewire.cli.gadgets.tiles import describe_tiles, split_tiles, tiles_summary
from minewire.core.errors import InputError

if TYPE_CHECKING:
    from minewire.gadgets.check.checker import GadgetReport


def command(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GADGET]...", help="Library names, files, folders or figures; by default all."
        ),
    ] = None,
    tiling: Annotated[
        str | None,
        typer.Option(
            "--tiling",
            metavar="RULE",
            help="Whose library, by default all; or a figure's tiling, by default inferred.",
        ),
    ] = None,
    rule: RuleOption = None,
    numbers: NumbersOption = None,
    promises: PromisesOption = None,
    inputs: InOption = None,
    outputs: OutOption = None,
    ports: PortOption = None,
    table: TableOption = None,
    kind: KindOption = None,
    picture: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Draw it, faults in red: .png, .svg, .pdf or .tex."),
    ] = None,
    timeout: TimeoutOption = None,
    as_json: JsonFlag = False,
) -> int:
    """Prove each gadget's relation and promises, alone and in every contact.

    A teaching gadget passes when it breaks exactly the promises that it declares.

    A figure is a plain grid, as a paper prints it: numbers, * for a mine, ? or a letter for a
    covered cell. Its relation is found from its numbers, and its letters are held against them.
    """
    from minewire.core.board import Board
    from minewire.core.deadline import Deadline
    from minewire.formats.figures.claims import parse_claims
    from minewire.gadgets.check.checker import GadgetReport, check_gadgets
    from minewire.gadgets.gadget import Gadget
    from minewire.gadgets.printed.checker import FigureReport, check_figure
    from minewire.gadgets.tiles.files import tiles_fault

    deadline = Deadline(timeout)
    others, libraries = split_tiles(names or (), tiling, rule, numbers)
    claims = parse_claims(inputs or (), outputs or (), table, kind, ports or ())
    subjects = [] if others is None else find_subjects(others, tiling, claims)
    if libraries and (promises or any(claims)):
        raise InputError("tiles are checked for the tables and the promises in their file")
    faults = [(library, tiles_fault(library)) for library in libraries]
    if picture and (len(subjects) > 1 or libraries):
        raise InputError("--picture takes one gadget on one tiling; gadgets render draws many")
    gadgets = [subject for subject in subjects if isinstance(subject, Gadget)]
    proved = iter(check_gadgets(gadgets, deadline.remaining, promises=promises))
    reports: list[GadgetReport | FigureReport] = []
    for subject in subjects:
        if isinstance(subject, Board):
            raise InputError("parts without ports are a board, not a gadget; verify proves boards")
        if isinstance(subject, Gadget):
            reports.append(next(proved))
        else:
            reports.append(check_figure(subject, promises=promises, timeout=deadline.remaining))
    if picture:
        from minewire.draw.api import render

        render(reports[0].gadget if isinstance(reports[0], GadgetReport) else reports[0], picture)
    failed = [report for report in reports if not report.ok]
    if as_json:
        entries = [_entry(r) if isinstance(r, GadgetReport) else figure_entry(r) for r in reports]
        for library, fault in faults:
            verdict = {"ok": fault is None, "faults": [fault] * bool(fault)}
            entries += [entry | verdict for entry in describe_tiles(library)]
        emit({"ok": not failed and not any(fault for _, fault in faults), "gadgets": entries})
    else:
        for report in reports:
            _print(report) if isinstance(report, GadgetReport) else print_figure_report(report)
        for library, fault in faults:
            say(f"{'FAIL' if fault else 'ok  '} {tiles_summary(library)}")
            if fault:
                say(f"     {fault}")
        if reports:
            say(f"{len(reports) - len(failed)} of {len(reports)} gadgets pass")
    if any(fault for _, fault in faults) or any(
        isinstance(report, GadgetReport) or report.refuted for report in failed
    ):
        return NO
    return UNDECIDED if failed else YES


def _entry(report: "GadgetReport") -> dict[str, Any]:
    return {
        **describe(report.gadget),
        "ok": report.ok,
        "promises": report.promises,
        "witnesses": {name: witness._asdict() for name, witness in report.witnesses.items()},
        "contacts": report.contacts,
        "faults": report.faults,
    }


def _print(report: "GadgetReport") -> None:
    gadget = report.gadget
    kept = f"keeps {sum(map(bool, report.promises.values()))} of {len(report.promises)} promises"
    verdict = "ok  " if report.ok else "FAIL"
    say(f"{verdict} {gadget.tiling.name} {gadget.name}: {kept}; {report.contacts} contacts")
    for promise, witness in report.witnesses.items():
        declared = ", as declared" if promise in gadget.breaks else ""
        say(f"     not {promise}{declared}: {witness.reason}")
    for promise in sorted(gadget.breaks.intersection(report.promises) - set(report.witnesses)):
        outcome = "keeps it" if report.promises[promise] else "that is undecided"
        say(f"     it declares that it breaks {promise}, but {outcome}")
    for fault in report.faults:
        say(f"     {fault}")
