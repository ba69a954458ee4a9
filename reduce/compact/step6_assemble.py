"""Step 6: from a legal floorplan to the gadgets and pins that are stamped, and to their board."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple, cast

from minewire.core.board import Board
from minewire.core.errors import FitError
from minewire.core.rules.shapes import Cell
from minewire.core.sets import DisjointSets
from minewire.gadgets.gadget import Gadget
from minewire.reduce.compact.compactor import CompactLayout
from minewire.reduce.compact.engine import FLIPS, Snapshot
from minewire.reduce.compact.library.cell_library import CellLibrary
from minewire.reduce.compact.library.masters import clockwise
from minewire.reduce.compact.step1_plan import Plan
from minewire.reduce.frame import Frame
from minewire.reduce.stamp import Piece, Pin, stamp
from minewire.reduce.trim import trimmed


class Assembly(NamedTuple):
    """Gadgets at their sites, the pins among them, and the height and width that they take."""

    pieces: list[Piece]
    inputs: dict[str, Pin]
    outputs: dict[str, Pin]
    size: Cell


def _signals(plan: Plan, snapshot: Snapshot) -> list[list[int]]:
    """For each instance and port, its signal. A piece of wire has that of the node at its end."""
    signals = [[s for s in around if s >= 0] for around in plan.signals[: plan.nodes].tolist()]
    wires, signal_of_wire = DisjointSets(len(snapshot.instances)), {}
    links = snapshot.links.tolist()
    for first, _, second, _ in links:
        if min(first, second) >= plan.nodes:
            wires.join(first, second)
    for first, first_port, second, second_port in links:
        if first < plan.nodes <= second:
            signal_of_wire[wires.leader(second)] = signals[first][first_port]
        elif second < plan.nodes <= first:
            signal_of_wire[wires.leader(first)] = signals[second][second_port]
    return signals + [[signal_of_wire[leader]] * 2 for leader in wires.leaders()[plan.nodes :]]


def pieces(plan: Plan, snapshot: Snapshot, library: CellLibrary) -> Iterator[Piece]:
    """The gadget of every instance, and then the plain wire between them.

    Each is named for the signals that it carries, or for its results or its constraint.
    """
    parts, names, signals = plan.netlist.parts, plan.netlist.names, _signals(plan, snapshot)
    instances = snapshot.instances[:, :FLIPS].tolist()
    for number, (master, row, column, _) in enumerate(instances):
        gadget = cast(Gadget, library.masters[master].gadget)
        kind, shown, label = gadget.kind, signals[number], ""
        if number < len(parts):
            part = parts[number]
            kind, label = "cut-off" if part.kind == "cut-off" else kind, part.label
            shown = [literal >> 1 for literal in part.literals[part.operands :]] or shown
        carried = ", ".join(names[signal] for signal in dict.fromkeys(shown))
        yield Piece(gadget, kind, row, column, label or carried)

    def port_site(number: int, index: int) -> Cell:
        master, row, column, first_port = instances[number]
        ports = library.masters[master].ports
        port = ports[(first_port + index) % len(ports)]
        return row + port.row, column + port.column

    down, across = (cast(Gadget, wire.gadget) for wire in library.plain)
    for first, first_port, second, second_port in snapshot.links.tolist():
        row, column = port_site(first, first_port)
        last_row, last_column = port_site(second, second_port)
        signal = names[signals[first][first_port]]
        if periods := max(0, last_row - row - 1) // library.period:
            yield Piece(down, "wire", row + 1, column - down.ports[0].offset, signal, down=periods)
        elif periods := max(0, last_column - column - 1) // library.period:
            top = row - across.ports[0].offset
            yield Piece(across, "wire", top, column + 1, signal, across=periods)


def assemble(layout: CompactLayout, library: CellLibrary) -> Assembly:
    """The pieces and pins of a layout."""
    plan, snapshot, size = layout
    netlist = plan.netlist
    # A signal's pin is at the last part that has it. That is an end of its wire, if it has one.
    node_of = {
        literal >> 1: node for node, part in enumerate(netlist.parts) for literal in part.literals
    }

    def pin(literal: int) -> Pin:
        """Of the two cells at a port, the one that holds a mine when the literal is true."""
        node = node_of[literal >> 1]
        master, row, column, first_port, flips, _ = snapshot.instances[node].tolist()
        gadget = cast(Gadget, library.masters[master].gadget)
        index = [s for s in plan.signals[node].tolist() if s >= 0].index(literal >> 1)
        ports = clockwise(gadget)
        pair = gadget.pair(ports[(first_port + index) % len(ports)])
        down, across = pair[(flips >> index ^ literal) & 1]
        return Pin(row + down, column * library.tiling.parts + across)

    inputs = {name: pin(literal) for name, literal in netlist.inputs.items()}
    outputs = {name: pin(literal) for name, literal in netlist.outputs.items()}
    return Assembly(list(pieces(plan, snapshot, library)), inputs, outputs, size)


def stamp_assembly(
    assembly: Assembly, library: CellLibrary, require: Mapping[str, int], frame: Frame
) -> Board:
    """The board of an assembly, in the frame's shape or size. Raises `FitError` if it is larger."""
    one_click, (placed, inputs, outputs, _) = library.one_click, assembly
    stamped = partial(
        stamp,
        library.tiling,
        placed,
        inputs,
        outputs,
        require,
        one_click=one_click,
        tight=not one_click,
    )
    if one_click or frame.is_padded_to_shape:
        return stamped(frame=frame)  # Zeros lie outside its edges, so those cannot be trimmed.
    if frame.cells is None:
        return trimmed(stamped())
    # A board that is a little too large may still fit once it is trimmed.
    board = trimmed(stamped(frame=frame._replace(may_exceed=True)), frame.cells)
    if board.shape != frame.cells:
        # The message gives the size that the board has without any padding.
        raise FitError(frame.cells[::-1], trimmed(stamped()).shape[::-1])
    return board
