"""`minewire render`: a board as a picture or a page."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from minewire.cli.common import (
    YES,
    FormulaOption,
    JsonFlag,
    TimeoutOption,
    emit,
    say,
)
from minewire.cli.position import POSITION_HELP, PositionOptions, with_position_options
from minewire.cli.progress import progress_display
from minewire.core.errors import InputError
from minewire.formats.settings import parse_settings

if TYPE_CHECKING:
    from minewire.core.circuit import Circuit

CellSizeOption = Annotated[
    float | None,
    typer.Option("--cell-size", metavar="PIXELS", help="The width of a cell; by default up to 32."),
]
TitleOption = Annotated[str | None, typer.Option("--title", metavar="TEXT", help="A heading.")]
FramesFlag = Annotated[
    bool, typer.Option("--frames", help="Animate in numbered files: FILE-0.pdf, FILE-1.pdf...")
]
DelayOption = Annotated[
    float | None, typer.Option("--delay", metavar="SECONDS", help="How long a GIF shows a frame.")
]

_RANGE = r"\s*(\d{1,18})?\s*:\s*(\d{1,18})?\s*"


def _parse_region(text: str) -> tuple[slice, slice] | str:
    if not (match := re.fullmatch(f"{_RANGE},{_RANGE}", text)):
        if re.fullmatch(r"[-\d\s:,.x]*", text) and not text.isdigit():
            raise InputError(f"expected a region such as 10:40,0:25 (rows, columns), not {text}")
        return text
    top, bottom, left, right = (None if end is None else int(end) for end in match.groups())
    return slice(top, bottom), slice(left, right)


def _diagram_circuit(file: str | None, formula: str | None) -> "Circuit | None":
    """The circuit that `--circuit` or `--formula` puts beside the board."""
    from minewire.formats.circuits.load import formula_circuit, load_circuit

    if file is None:
        return None if formula is None else formula_circuit(formula)
    if formula is not None:
        raise InputError("--circuit and --formula exclude each other")
    return load_circuit(file)


@with_position_options
def command(
    board: Annotated[str, typer.Argument(metavar="BOARD", help=POSITION_HELP)],
    reading: PositionOptions,
    output: Annotated[
        str,
        typer.Option(
            "-o", "--output", metavar="FILE", help="A .png, .svg, .pdf, .tex, .gif or .html."
        ),
    ],
    layout: Annotated[
        str | None, typer.Option("--layout", metavar="LAYOUT", help="Show this layout's mines.")
    ] = None,
    assign: Annotated[
        list[str] | None,
        typer.Option(
            "--assign",
            metavar="NAME=VALUE",
            help="Show the mines that follow from this value of an input or bus; repeatable.",
        ),
    ] = None,
    region: Annotated[
        str | None,
        typer.Option(
            "--region",
            metavar="R0:R1,C0:C1",
            help="Crop to these, ends out, or to a gate's label.",
        ),
    ] = None,
    signals: Annotated[bool, typer.Option("--signals", help="Colour cells by signal.")] = False,
    no_values: Annotated[
        bool, typer.Option("--no-values", help="Do not colour wires by their values.")
    ] = False,
    outlines: Annotated[bool, typer.Option("--outlines", help="Outline the gadgets.")] = False,
    no_pins: Annotated[bool, typer.Option("--no-pins", help="Do not label the pins.")] = False,
    circuit: Annotated[
        str | None,
        typer.Option("--circuit", metavar="CIRCUIT", help="Put this circuit's diagram beside it."),
    ] = None,
    formula: FormulaOption = None,
    replay: Annotated[
        bool, typer.Option("--replay", help="Show a one-click board's game, round by round.")
    ] = False,
    frames: FramesFlag = False,
    steps: Annotated[
        int | None,
        typer.Option("--steps", metavar="N", help="Animate in N steps; 30 in a GIF, otherwise 10."),
    ] = None,
    delay: DelayOption = None,
    worksheet: Annotated[
        bool,
        typer.Option("--worksheet", help="A puzzle, its key and a worked solution: pdf or tex."),
    ] = False,
    key: Annotated[
        str | None, typer.Option("--key", metavar="FILE", help="A worksheet's key, on its own.")
    ] = None,
    timeout: TimeoutOption = None,
    title: TitleOption = None,
    cell_size: CellSizeOption = None,
    as_json: JsonFlag = False,
) -> int:
    """Draw or animate a board, or make a worksheet of it, or a page on which to play."""
    from minewire.draw.backends.output import picture_format
    from minewire.draw.motion.film import Motion
    from minewire.draw.options import Options
    from minewire.draw.picture import Picture
    from minewire.formats.boards import read_layout

    format = picture_format(output)
    options = Options(
        circuit=_diagram_circuit(circuit, formula),
        layout=None if layout is None else read_layout(layout),
        inputs=parse_settings(assign) if assign else None,
        region=None if region is None else _parse_region(region),
        signals=signals,
        values=not no_values,
        outlines=outlines,
        pins=not no_pins,
        replay=replay,
        worksheet=worksheet,
        key=key,
        timeout=timeout,
    )
    picture = Picture(reading.read(board), options, title, cell_size, Motion(frames, steps, delay))
    with progress_display() as progress:
        files = picture.save(output, format, progress)
    if as_json:
        more = {"files": files} if frames else {"key": key} if key else {}
        emit({"file": files[-1], "format": format, **more})
    else:
        say(f"wrote {files[0]} to {files[-1]}" if frames else f"wrote {output}")
        if key:
            say(f"wrote {key}")
    return YES
