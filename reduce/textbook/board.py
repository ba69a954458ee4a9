"""From a circuit to its textbook board: the steps in their order, and the pieces for stamping."""

from collections.abc import Iterator, Mapping, Sequence

from minewire.core.board import LABEL_ROWS, Board
from minewire.core.circuit import Circuit
from minewire.core.progress import Progress
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.gadget import Gadget
from minewire.reduce.frame import Frame
from minewire.reduce.stamp import Label, Piece, Pin, stamp
from minewire.reduce.textbook.cell_library import (
    ACROSS,
    DOWN,
    Filling,
    TextbookLibrary,
    textbook_library_for,
)
from minewire.reduce.textbook.gates import NOT, read_gates
from minewire.reduce.textbook.plan import Instance, Track, make_plan
from minewire.reduce.textbook.sites import LEAST_BLOCK, bottom, filling_above, place


def textbook_board(
    circuit: Circuit,
    tiling: Tiling,
    require: Mapping[str, int],
    one_click: bool,
    frame: Frame,
    progress: Progress,
    stock: Mapping[str, Sequence[Gadget]] | None = None,
) -> Board:
    """The board that has the circuit's own gates, one for one, below a rail for each input."""
    library = (
        TextbookLibrary(tiling, stock, one_click)
        if stock
        else textbook_library_for(tiling, one_click)
    )
    gates = read_gates(circuit)
    if not gates.rails:
        return stamp(tiling, [], {}, {}, require, one_click=one_click, frame=frame)
    least_cells = library.plain[0].width * tiling.parts * library["crossover"].height
    plan = make_plan(gates, require, least_cells)
    place(plan, library, progress)
    progress("stamping", 0)
    tracks = [*plan.rails, *(track for band in plan.bands for track in band)]
    pieces = [
        piece
        for track in tracks
        for instance in track.instances
        for piece in _pieces(instance, library)
    ]
    rails = zip(circuit.inputs, plan.rails, strict=False)
    inputs = {name: _pin(rail.instances[0], outer=False) for name, rail in rails}
    outputs = {name: _pin(track.instances[-1], outer=True) for name, track in plan.outputs.items()}
    labels = [_label(track, library) for track in tracks[len(plan.rails) :]]
    return stamp(
        tiling, pieces, inputs, outputs, require, one_click=one_click, labels=labels, frame=frame
    )


def _pieces(instance: Instance, library: TextbookLibrary) -> Iterator[Piece]:
    """An instance's gadget, and the wires that come to it from the left and from above."""
    master, name = instance.master, instance.track.signal.name
    if instance.before:
        span, middle = (instance.before.right, instance.column), instance.row + master.west
        filling = library.filling(ACROSS, span[1] - span[0])
        yield from _wire(
            library, ACROSS, middle, span, filling, instance.column - filling.length, name
        )
    if instance.above and instance.operand:
        span, middle = (instance.above.bottom, instance.row), instance.column + master.north
        carried = instance.operand.signal.name
        yield from _wire(library, DOWN, middle, span, *filling_above(instance, library), carried)
        name = f"{name}, {carried}" if instance.job == "crossover" else name
    kind = instance.job if instance.job == "cut-off" else master.gadget.kind
    yield Piece(master.gadget, kind, instance.row, instance.column, name)


def _wire(
    library: TextbookLibrary,
    axis: int,
    middle: int,
    span: Cell,
    filling: Filling,
    at: int,
    signal: str,
) -> Iterator[Piece]:
    """A straight wire along the line `middle` and over `span`, whose filling starts `at`."""
    (start, end), plain = span, library.plain[axis]
    run = [
        (plain, (at - start) // library.period),
        *((master, 1) for master in filling.pieces),
        (plain, (end - at - filling.length) // library.period),
    ]
    for master, count in run:
        gadget = master.gadget
        signal = NOT * (gadget.kind == "inverter") + signal
        if count and axis == ACROSS:
            yield Piece(gadget, gadget.kind, middle - master.west, start, signal, across=count)
        elif count:
            yield Piece(gadget, gadget.kind, start, middle - master.north, signal, down=count)
        start += count * master.size[axis]


def _pin(end: Instance, outer: bool) -> Pin:
    """The pin at a wire's end: the upstream cell of the pair there, which holds the signal."""
    gadget = end.master.gadget
    row, column = gadget.pair(gadget.ports[0])[outer]
    return Pin(end.row + row, end.column * gadget.tiling.parts + column)


def _label(track: Track, library: TextbookLibrary) -> Label:
    """A box round the gadgets that compute a gate."""
    block = track.instances[: track.block]
    top, left = min(instance.row for instance in block), block[0].column
    size = bottom(block, library) + LABEL_ROWS - top, max(block[-1].right - left, LEAST_BLOCK)
    return Label(track.signal.kind, top, left, size, track.signal.label)
