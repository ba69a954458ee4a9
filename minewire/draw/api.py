"""Drawing boards and gadgets: to a file, on matplotlib axes, or in a notebook."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, SupportsFloat

from minewire.core.board import Board, Layout
from minewire.core.files import StrPath
from minewire.core.progress import Progress, quiet
from minewire.core.rules.shapes import Cell
from minewire.core.signals import Settings
from minewire.draw.backends.output import picture_format
from minewire.draw.motion.film import Motion
from minewire.draw.options import Options, Region
from minewire.draw.picture import Picture, Subject, as_subject
from minewire.formats.circuits.load import AnyCircuit, as_circuit

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["picture_format", "render"]


def render(
    board: Subject | Any,
    path: StrPath | None = None,
    *,
    layout: Layout | None = None,
    inputs: Settings | None = None,
    region: Region | None = None,
    signals: bool | None = None,
    values: bool = True,
    outlines: bool = False,
    pins: bool = True,
    circuit: AnyCircuit | None = None,
    replay: bool = False,
    probabilities: Mapping[Cell, SupportsFloat] | None = None,
    wins: Mapping[Cell, SupportsFloat] | None = None,
    safe: Iterable[Cell] = (),
    mines: Iterable[Cell] = (),
    highlight: Iterable[Cell] = (),
    states: bool = False,
    table: bool = True,
    title: str | None = None,
    cell_size: float | None = None,
    format: str | None = None,
    ax: "Axes | None" = None,
    frames: bool = False,
    steps: int | None = None,
    delay: float | None = None,
    worksheet: bool = False,
    key: StrPath | None = None,
    timeout: float | None = None,
    progress: Progress = quiet,
) -> "Axes | None":
    """Draw a board or an array of cells, a gadget or a list of gadgets, or a circuit.

    The picture goes to the file `path` (png, svg, pdf, tex, gif or html), on the axes `ax`, or
    both. With neither it goes on a new pyplot figure. The axes, if there are any, are returned.
    On them a cell's middle lies at `board.tiling.centre(row, column)`, and y runs down.

    In a GIF, the mines spread from the inputs to the outputs, a replay is played, and a gadget
    goes through its states.

    Args:
        layout: Show these mines. Clues that they break turn red.
        inputs: Show the mines for these values of the inputs or their buses. If some are
            left out, show what follows from the others.
        region: Show only these rows and columns, as in `((10, 40), (0, 25))`; or two slices;
            or the label of a clause or gate.
        signals: Colour covered cells by their signal. By default, only a gadget's are.
        values: Where mines are shown, and not signals, colour each wire by its value.
        outlines: Outline and name the board's gadgets.
        pins: Label the pins.
        circuit: Put this circuit's diagram beside the board.
        replay: Colour a one-click board by the round in which a player decides each cell.
        probabilities: The chance of a mine in each of some cells.
        wins: The chance of winning after a click on each of some cells. The best stand out.
        safe: Cells to mark as certainly safe.
        mines: Cells to mark as certain mines.
        highlight: Cells to ring in red.
        states: Show every state of a gadget too.
        table: Put a gadget's truth table beside it.
        title: A heading.
        cell_size: The width of a square cell in pixels; on paper, a pixel is half a point.
        format: The file's format, when its name does not tell.
        frames: Write what a GIF would show as numbered files: `a-0.pdf`, `a-1.pdf`... for `a.pdf`.
        steps: The most frames after the first, for a board: by default 30 in a GIF, otherwise 10.
        delay: The seconds for which a GIF shows each frame.
        worksheet: Write a puzzle with its key and a worked solution, as pdf or tex.
        key: A file of its own for a worksheet's key and worked solution.
        timeout: The seconds for solving a worksheet; after them, `UndecidedError` is raised.
        progress: Called with a stage's name and the part of it that is done.
    """
    board = as_subject(board)
    options = Options(
        layout=layout if layout is None or isinstance(layout, Layout) else Layout(layout),
        inputs=inputs,
        region=region,
        signals=not isinstance(board, Board) if signals is None else signals,
        values=values,
        outlines=outlines,
        pins=pins,
        circuit=None if circuit is None else as_circuit(circuit),
        replay=replay,
        probabilities=probabilities,
        wins=wins,
        safe=list(safe),
        mines=list(mines),
        highlight=list(highlight),
        states=states,
        table=table,
        worksheet=worksheet,
        key=key,
        timeout=timeout,
    )
    picture = Picture(board, options, title, cell_size, Motion(frames, steps, delay))
    if path is not None:
        picture.save(path, format, progress)
    return picture.show(ax) if path is None or ax is not None else None
