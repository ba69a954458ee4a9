"""`minewire assign`: the mine layout that encodes given inputs."""

from typing import Annotated

import typer

from minewire.cli.common import (
    YES,
    JsonFlag,
    TimeoutOption,
    emit,
    say,
)
from minewire.cli.progress import progress_display
from minewire.core.errors import InputError
from minewire.formats.settings import parse_settings, show_settings


def command(
    board_file: Annotated[str, typer.Argument(metavar="BOARD", help="A board file, or -.")],
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME=VALUE...", help="A value for each input or bus."),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="LAYOUT", help="The layout file to write."),
    ] = None,
    timeout: TimeoutOption = None,
    as_json: JsonFlag = False,
) -> int:
    """Lay the mines for given inputs, and show the outputs.

    Exits 1 when the inputs miss a requirement.
    """
    from minewire.core.board import read_pins
    from minewire.opening import read_board
    from minewire.verify.layouts import assign

    if output == "-":
        raise InputError("-o takes the name of a file")
    settings = parse_settings(words or ())
    board = read_board(board_file)
    with progress_display() as progress:
        layout = assign(board, settings, timeout=timeout, progress=progress)
    if output is not None:
        layout.save(output)

    inputs, outputs = read_pins(board.inputs, layout), read_pins(board.outputs, layout)
    if as_json:
        emit({"output": output, "mines": len(layout), "inputs": inputs, "outputs": outputs})
        return YES
    say(f"{len(layout)} mines" if output is None else f"wrote {output}: {len(layout)} mines")
    say(f"inputs: {show_settings(board, inputs) or 'none'}")
    say(f"outputs: {show_settings(board, outputs) or 'none'}")
    return YES
