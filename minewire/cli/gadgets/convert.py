"""`minewire gadgets convert`: between printed figures and gadget files, and parts to a board."""

from pathlib import Path
from typing import Annotated

import typer

from minewire.cli.common import (
    NO,
    UNDECIDED,
    YES,
    JsonFlag,
    PromisesOption,
    TimeoutOption,
    emit,
    say,
)
from minewire.cli.gadgets.describe import describe
from minewire.cli.gadgets.printed import figure_entry, print_figure_report
from minewire.cli.gadgets.subjects import InOption, KindOption, OutOption, TableOption
from minewire.core.errors import InputError
from minewire.core.files import check_writable


def command(
    name: Annotated[
        str, typer.Argument(metavar="GADGET", help="A figure, a gadget file or a library name.")
    ],
    output: Annotated[
        str,
        typer.Option("-o", "--output", metavar="FILE", help="A .gadget, .txt or .json file."),
    ],
    tiling: Annotated[
        str | None,
        typer.Option("--tiling", metavar="RULE", help="Whose library, or a figure's."),
    ] = None,
    promises: PromisesOption = None,
    inputs: InOption = None,
    outputs: OutOption = None,
    table: TableOption = None,
    kind: KindOption = None,
    timeout: TimeoutOption = None,
    as_json: JsonFlag = False,
) -> int:
    """Make a gadget file of a figure, a figure of a gadget, or a board of parts without ports.

    The output's name tells which: .gadget, .txt, or .json. A figure must pass its check first;
    if it does not, nothing is written and the exit status is 1.
    """
    from minewire.cli.gadgets.lookup import look_up
    from minewire.core.board import Board
    from minewire.core.deadline import Deadline
    from minewire.formats.figures.claims import parse_claims
    from minewire.formats.figures.figure import Figure
    from minewire.formats.text import file_label, located
    from minewire.gadgets.files.writer import write_gadget
    from minewire.gadgets.printed.checker import check_figure
    from minewire.gadgets.printed.convert import convert_figure
    from minewire.gadgets.printed.printer import write_figure

    deadline = Deadline(timeout)
    subject = look_up(name, tiling, parse_claims(inputs or (), outputs or (), table, kind))
    suffix = Path(output.lower().removesuffix(".gz")).suffix
    allowed = (".json",) if isinstance(subject, Board) else (".gadget", ".txt")
    if suffix not in allowed:
        what = (
            "parts without ports are a board, which" if isinstance(subject, Board) else "a gadget"
        )
        raise InputError(f"{what} goes to a {' or '.join(allowed)} file", output)
    check_writable(output)
    if isinstance(subject, Figure):
        report = check_figure(subject, promises=promises, timeout=deadline.remaining)
        if not report.ok:
            emit(figure_entry(report)) if as_json else print_figure_report(report)
            return NO if report.refuted else UNDECIDED
        with located(file_label(name)):
            subject = convert_figure(report, deadline.remaining)
    if isinstance(subject, Board):
        subject.save(output)
        facts = {"inputs": list(subject.inputs), "outputs": list(subject.outputs)}
        summary = f"a board with inputs {' '.join(subject.inputs) or 'none'}"
        summary += f" and outputs {' '.join(subject.outputs) or 'none'}"
    else:
        (write_gadget if suffix == ".gadget" else write_figure)(subject, output)
        facts = describe(subject)
        summary = f"{subject.kind} on {subject.tiling.name}, {subject.width}x{subject.height} sites"
    emit({"file": output, **facts}) if as_json else say(f"wrote {output}: {summary}")
    return YES
