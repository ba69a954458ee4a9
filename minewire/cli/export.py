"""`minewire export`: a board in the format of another program."""

import sys
from typing import Annotated

import typer

from minewire.cli.common import YES, JsonFlag, emit, note, say
from minewire.cli.position import POSITION_HELP, PositionOptions, with_position_options
from minewire.core.errors import InputError

_ANALYSIS = "JSMinesweeper opens this only in its analysis mode; with --layout it can be played"


@with_position_options
def command(
    board_file: Annotated[str, typer.Argument(metavar="BOARD", help=POSITION_HELP)],
    reading: PositionOptions,
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A .mine, .mbf, .txt or .cnf file, or -."
        ),
    ],
    layout_file: Annotated[
        str | None,
        typer.Option(
            "--layout",
            metavar="LAYOUT",
            help="A layout file. MBF needs one; the other formats flag its mines.",
        ),
    ] = None,
    no_flags: Annotated[
        bool, typer.Option("--no-flags", help="Write flags as covered cells (.mine and text).")
    ] = False,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format", metavar="FORMAT", help="mine, mbf, txt or cnf, when the name does not tell."
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> int:
    """Write a board for JSMinesweeper, another game or a SAT solver."""
    from minewire.formats.boards import read_layout
    from minewire.formats.export.api import export_board, export_chunks, export_format
    from minewire.formats.text import file_label, located

    piped = output == "-"
    if piped and as_json:
        raise InputError("--json and -o - both need standard output")
    format = export_format(output, format_name)
    board = reading.read(board_file)
    layout = None if layout_file is None else read_layout(layout_file)
    if reading.mines is not None and layout is None:
        from minewire.solve.total import check_total

        with located(file_label(board_file)):
            check_total(board)
    if piped:
        sys.stdout.buffer.writelines(export_chunks(board, format, layout, not no_flags))
    else:
        export_board(board, output, layout=layout, flags=not no_flags, format=format)

    height, width = board.shape
    mines = board.mines if layout is None else len(layout)
    remarks = [_ANALYSIS] if format == "mine" and layout is None else []
    if as_json:
        size = {"rows": height, "columns": width, "mines": mines}
        notes = {"notes": remarks} if remarks else {}
        emit({"output": output, "format": format, **size, "start": board.start} | notes)
        return YES
    if not piped:
        total = "" if mines is None else f", {mines} mines"
        say(f"wrote {output}: {board.tiling.name}, {width}x{height}{total}")
    tell = note if piped else say
    for remark in remarks:
        tell(remark)
    if board.start is not None:
        row, column = board.start
        tell(f"start: [{row}, {column}] (row {row} and column {column}, from 0 at the top left)")
    return YES
