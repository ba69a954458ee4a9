"""`minewire compile`: from a circuit to a board."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from minewire.cli.common import (
    RULE_HELP,
    YES,
    FormatOption,
    FormulaOption,
    JsonFlag,
    NumbersOption,
    OpenFlag,
    OrderOption,
    RequireOption,
    RuleOption,
    emit,
    parse_requirement,
    say,
    show_names,
)
from minewire.cli.progress import progress_display
from minewire.core.errors import InputError
from minewire.core.files import check_writable
from minewire.core.problems import CONSISTENCY, spell_order
from minewire.formats.settings import show_requirement

if TYPE_CHECKING:
    from minewire.core.board import Board

_LONGEST_LISTING = 400


def command(
    output: Annotated[
        str, typer.Option("-o", "--output", metavar="BOARD", help="The board file to write.")
    ],
    circuit: Annotated[
        str | None, typer.Argument(metavar="CIRCUIT", help="A circuit file, or - for stdin.")
    ] = None,
    formula: FormulaOption = None,
    circuit_format: FormatOption = None,
    tiling: Annotated[
        str, typer.Option("--tiling", metavar="RULE", help=f"The cells and neighbours: {RULE_HELP}")
    ] = "square",
    rule: RuleOption = None,
    numbers: NumbersOption = None,
    problem: Annotated[
        str,
        typer.Option(
            "--problem",
            metavar="NAME",
            help="The question: consistency, inference, solvability, best-move or best-play.",
        ),
    ] = "consistency",
    order: OrderOption = None,
    style: Annotated[
        str,
        typer.Option(
            "--style",
            metavar="compact|textbook",
            help="A small board, or one with the circuit's own gates, labelled for a reader.",
        ),
    ] = "compact",
    require: RequireOption = None,
    is_open: OpenFlag = False,
    one_click: Annotated[
        bool, typer.Option("--one-click", help="Make a board that opens from a single cell.")
    ] = False,
    library: Annotated[
        str | None,
        typer.Option("--library", metavar="FOLDER", help="Use the gadgets or tiles there, proved."),
    ] = None,
    fit: Annotated[
        str | None,
        typer.Option(
            "--fit", metavar="WxH", help="Exactly so many cells, such as 30x16; or exit 3."
        ),
    ] = None,
    aspect: Annotated[
        str | None,
        typer.Option("--aspect", metavar="W:H", help="A board of this shape, such as 16:9."),
    ] = None,
    mines: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Fill the spare room up to this total; or exit 3."),
    ] = None,
    seed: Annotated[
        int, typer.Option("--seed", metavar="N", help="Another seed gives another layout.")
    ] = 0,
    effort: Annotated[
        float,
        typer.Option(
            "--effort", metavar="X", help="Search X times as long for a small board; 0 is quickest."
        ),
    ] = 1.0,
    as_json: JsonFlag = False,
) -> int:
    """Compile a circuit into a board.

    The board's mine layouts are exactly the inputs that meet the requirement. Unless --require or
    --open says otherwise, that is for every output to be 1. With --problem, the board asks another
    question about that requirement.
    """
    from minewire.formats.circuits.formula.writer import Formula
    from minewire.formats.circuits.load import formula_circuit, load_circuit
    from minewire.reduce.compiler import compile_circuit

    settings = parse_requirement(require, is_open)
    if circuit is not None and formula is None:
        source = load_circuit(circuit, circuit_format)
    elif formula is not None and circuit is None:
        if circuit_format is not None:
            raise InputError("--format is for a CIRCUIT file, not for --formula")
        source = formula_circuit(formula)
    else:
        raise InputError("give either a CIRCUIT file or --formula TEXT")
    check_writable(output)
    with progress_display() as progress:
        options: dict[str, Any] = {"one_click": one_click, "seed": seed, "effort": effort}
        options |= {"library": library, "problem": problem, "order": order, "mines": mines}
        options |= {"fit": fit, "aspect": aspect, "rule": rule, "numbers": numbers}
        board = compile_circuit(source, tiling, settings, style=style, progress=progress, **options)
        progress("writing", 0)
        board.save(output)
    reading = source.reading() if isinstance(source, Formula) else None
    summary = board_summary(board, output) | {"formula": reading}
    if as_json:
        emit(summary)
    else:
        _describe(board, summary, defaulted=settings is None, typed=formula is not None)
    return YES


def board_summary(board: "Board", output: str) -> dict[str, Any]:
    """What `--json` says of a board that was written to `output`."""
    from minewire.core.rules.cells import COVERED, FLAG
    from minewire.gadgets.library.catalogue import KINDS
    from minewire.reduce.games.pose import board_meaning

    used = Counter(gadget.kind for gadget in board.gadgets)
    order = [kind for name in KINDS for kind in (name, *["cut-off"] * (name == "variable"))]
    return {
        "board": output,
        "tiling": board.tiling.name,
        "width": board.shape[1],
        "height": board.shape[0],
        "cells": board.cells.size,
        "covered": int((board.cells == COVERED).sum()),
        "flags": int((board.cells == FLAG).sum()),
        "mines": board.mines,
        "inputs": list(board.inputs),
        "outputs": list(board.outputs),
        "require": dict(board.require),
        "not_claimed": sorted(board.unclaimed),
        "start": board.start,
        "problem": board.problem,
        "target": board.target,
        "order": board.order,
        "meaning": board_meaning(board),
        "gadgets": {kind: used[kind] for kind in order if used[kind]},
    }


def say_size(summary: Mapping[str, Any]) -> None:
    """Print the first line about a new board."""
    say(
        "{board}: {tiling}, {width} x {height} = {cells:,} cells, {covered:,} covered, "
        "{flags:,} flagged".format(**summary)
        + ("" if summary["mines"] is None else f", {summary['mines']:,} mines")
    )


def _describe(board: "Board", summary: Mapping[str, Any], defaulted: bool, typed: bool) -> None:
    say_size(summary)
    if reading := summary["formula"]:
        is_short = typed or len(reading) <= _LONGEST_LISTING
        say(f"formula: {reading if is_short else '(too long to show; --json has it)'}")
    say(f"inputs: {show_names(board.inputs)}")
    listing = show_requirement(board, board.target or board.require)
    if len(listing) > _LONGEST_LISTING:
        listing = f"{listing[:_LONGEST_LISTING].rpartition(' ')[0]} ..."
    if not listing:
        say("required: nothing, so the board just computes")
    elif defaulted:
        say(f"required: every output is 1: {listing}")
        nothing = ", --open for nothing" if board.problem == CONSISTENCY else ""
        say(f"  (--require NAME=VALUE asks for something else{nothing})")
    else:
        say(f"required: {listing}")
    if board.unclaimed:
        say(f"not claimed: {', '.join(summary['not_claimed'])}")
    if board.order:
        say(f"order: {show_names(spell_order(board.order).split())}")
    if board.problem != CONSISTENCY:
        say(f"{board.problem}: {summary['meaning']}")
    if summary["start"] is not None:
        say(f"start: {list(summary['start'])}")
    gadgets = ", ".join(f"{count:,} {kind}" for kind, count in summary["gadgets"].items())
    say(f"gadgets: {gadgets or 'none'}")
