"""From a circuit to its textbook board."""

from collections.abc import Iterator, Mapping, Sequence

from minewire.core.board import LABEL_ROWS, Board
from minewire.core.circuit import Circuit
from minewire.core.progress import Progress
from minewire.core.rules.tiling import Cell, Tiling
from minewire.gadgets.gadget import Gadget
from minewire.reduce.frame import Frame
from minewire.reduce.stamp import Label, Piece, Pin, stamp
from minewire.reduce.textbook.gates import NOT, read_gates
from minewire.reduce.textbook.kit import ACROSS, DOWN, Filling, Kit, kit_for
from minewire.reduce.textbook.plan import Stop, Track, make_plan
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
    kit = Kit(tiling, stock, one_click) if stock else kit_for(tiling, one_click)
    gates = read_gates(circuit)
    if not gates.rails:
        return stamp(tiling, [], {}, {}, require, one_click=one_click, frame=frame)
    plan = make_plan(gates, require, kit)
    place(plan, kit, progress)
    progress("stamping", 0)
    tracks = [*plan.rails, *(track for band in plan.bands for track in band)]
    pieces = [piece for track in tracks for stop in track.stops for piece in _pieces(stop, kit)]
    rails = zip(circuit.inputs, plan.rails, strict=False)
    inputs = {name: _pin(rail.stops[0], outer=False) for name, rail in rails}
    outputs = {name: _pin(track.stops[-1], outer=True) for name, track in plan.outputs.items()}
    labels = [_label(track, kit) for track in tracks[len(plan.rails) :]]
    return stamp(
        tiling, pieces, inputs, outputs, require, one_click=one_click, labels=labels, frame=frame
    )


def _pieces(stop: Stop, kit: Kit) -> Iterator[Piece]:
    """A stop's gadget, and the wires that come to it."""
    shape, name = stop.shape, stop.track.signal.name
    if stop.before:
        span, middle = (stop.before.right, stop.column), stop.row + shape.west
        filling = kit.filling(ACROSS, span[1] - span[0])
        yield from _wire(kit, ACROSS, middle, span, filling, stop.column - filling.length, name)
    if stop.above and stop.operand:
        span, middle = (stop.above.bottom, stop.row), stop.column + shape.north
        carried = stop.operand.signal.name
        yield from _wire(kit, DOWN, middle, span, *filling_above(stop, kit), carried)
        name = f"{name}, {carried}" if stop.job == "crossover" else name
    kind = stop.job if stop.job == "cut-off" else shape.gadget.kind
    yield Piece(shape.gadget, kind, stop.row, stop.column, name)


def _wire(
    kit: Kit, axis: int, middle: int, span: Cell, filling: Filling, at: int, signal: str
) -> Iterator[Piece]:
    """A straight wire over `span`, with its filling from `at`."""
    (start, end), plain = span, kit.plain[axis]
    run = [
        (plain, (at - start) // kit.period),
        *((shape, 1) for shape in filling.pieces),
        (plain, (end - at - filling.length) // kit.period),
    ]
    for shape, count in run:
        gadget = shape.gadget
        signal = NOT * (gadget.kind == "inverter") + signal
        if count and axis == ACROSS:
            yield Piece(gadget, gadget.kind, middle - shape.west, start, signal, across=count)
        elif count:
            yield Piece(gadget, gadget.kind, start, middle - shape.north, signal, down=count)
        start += count * shape.size[axis]


def _pin(end: Stop, outer: bool) -> Pin:
    """The upstream cell of the pair at a wire's end."""
    gadget = end.shape.gadget
    row, column = gadget.pair(gadget.ports[0])[outer]
    return Pin(end.row + row, end.column * gadget.tiling.parts + column)


def _label(track: Track, kit: Kit) -> Label:
    """A box round the gadgets that compute a gate."""
    block = track.stops[: track.block]
    top, left = min(stop.row for stop in block), block[0].column
    size = bottom(block, kit) + LABEL_ROWS - top, max(block[-1].right - left, LEAST_BLOCK)
    return Label(track.signal.kind, top, left, size, track.signal.label)
