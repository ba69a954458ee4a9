"""From a floor without faults to the pieces and pins that are stamped."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple, cast

from minewire.core.board import Board
from minewire.core.errors import FitError
from minewire.core.rules.tiling import Cell
from minewire.core.sets import DisjointSets
from minewire.gadgets.gadget import Gadget
from minewire.reduce.compact.compactor import Geometry
from minewire.reduce.compact.kit import Kit
from minewire.reduce.compact.outlines import clockwise
from minewire.reduce.compact.plan import Plan
from minewire.reduce.compact.workshop import Listing
from minewire.reduce.frame import Frame
from minewire.reduce.stamp import Piece, Pin, stamp
from minewire.reduce.trim import trimmed


class Assembly(NamedTuple):
    """Pieces, the pins among them, and the height and width in sites that they take."""

    pieces: list[Piece]
    inputs: dict[str, Pin]
    outputs: dict[str, Pin]
    size: Cell


def _signals(plan: Plan, listing: Listing) -> list[list[int]]:
    """For each body and port, its signal."""
    signals = [[s for s in around if s >= 0] for around in plan.signals[: plan.nodes].tolist()]
    wires, known = DisjointSets(len(listing.bodies)), {}
    links = listing.links.tolist()
    for first, _, second, _ in links:
        if min(first, second) >= plan.nodes:
            wires.join(first, second)
    for first, port, second, other in links:
        if first < plan.nodes <= second:
            known[wires.leader(second)] = signals[first][port]
        elif second < plan.nodes <= first:
            known[wires.leader(first)] = signals[second][other]
    return signals + [[known[leader]] * 2 for leader in wires.leaders()[plan.nodes :]]


def pieces(plan: Plan, listing: Listing, kit: Kit) -> Iterator[Piece]:
    """Every body's gadget, and the plain wire between them."""
    parts, names, signals = plan.netlist.parts, plan.netlist.names, _signals(plan, listing)
    bodies = listing.bodies[:, :4].tolist()
    for number, (form, row, column, _) in enumerate(bodies):
        gadget = cast(Gadget, kit.outlines[form].gadget)
        kind, shown = gadget.kind, signals[number]
        if number < len(parts):
            kind = "cut-off" if parts[number].kind == "cut-off" else kind
            shown = [literal >> 1 for literal in parts[number].literals[2:]] or shown
        carried = ", ".join(names[signal] for signal in dict.fromkeys(shown))
        yield Piece(gadget, kind, row, column, carried)

    def site(number: int, port: int) -> tuple[int, int]:
        form, row, column, turn = bodies[number]
        mouths = kit.outlines[form].mouths
        mouth = mouths[(turn + port) % len(mouths)]
        return row + mouth.row, column + mouth.column

    down, across = (cast(Gadget, wire.gadget) for wire in kit.plain)
    for first, port, second, other in listing.links.tolist():
        (row, column), (last_row, last_column) = site(first, port), site(second, other)
        signal = names[signals[first][port]]
        if count := max(0, last_row - row - 1) // kit.period:
            yield Piece(down, "wire", row + 1, column - down.ports[0].offset, signal, down=count)
        elif count := max(0, last_column - column - 1) // kit.period:
            top = row - across.ports[0].offset
            yield Piece(across, "wire", top, column + 1, signal, across=count)


def assemble(geometry: Geometry, kit: Kit) -> Assembly:
    """The pieces and pins of a geometry."""
    plan, listing, size = geometry
    netlist = plan.netlist
    # A signal shows at an end of its wire if it has one, and those are the last parts.
    shown = {
        literal >> 1: node for node, part in enumerate(netlist.parts) for literal in part.literals
    }

    def pin(literal: int) -> Pin:
        node = shown[literal >> 1]
        form, row, column, turn, flips, _ = listing.bodies[node].tolist()
        gadget = cast(Gadget, kit.outlines[form].gadget)
        port = [s for s in plan.signals[node].tolist() if s >= 0].index(literal >> 1)
        ports = clockwise(gadget)
        down, across = gadget.pair(ports[(turn + port) % len(ports)])[(flips >> port ^ literal) & 1]
        return Pin(row + down, column * kit.tiling.parts + across)

    inputs = {name: pin(literal) for name, literal in netlist.inputs.items()}
    outputs = {name: pin(literal) for name, literal in netlist.outputs.items()}
    return Assembly(list(pieces(plan, listing, kit)), inputs, outputs, size)


def stamp_assembly(assembly: Assembly, kit: Kit, require: Mapping[str, int], frame: Frame) -> Board:
    """The board of an assembly. Edges are trimmed, but not where zeros would have to follow."""
    tiling, ringed = kit.tiling, kit.one_click
    stamped = partial(stamp, tiling, *assembly[:3], require, one_click=ringed, tight=not ringed)
    if ringed or frame.is_padded_to_shape:
        return stamped(frame=frame)
    whole = stamped()
    if frame.cells is None:
        return trimmed(whole)
    rows, columns = map(max, frame.cells, whole.shape)
    board = trimmed(stamped(frame=frame._replace(cells=(rows, columns))), frame.cells)
    if board.shape != frame.cells:
        raise FitError(frame.cells[::-1], trimmed(whole).shape[::-1])
    return board
