"""A board that is placed by hand: a composition in which no wire leaves the box."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from minewire.core.board import Board, Placed
from minewire.core.errors import InputError
from minewire.core.rules.shapes import Cell
from minewire.core.sets import DisjointSets
from minewire.gadgets.files.compose import Ends, Link, Part, blank_box, link_parts, place_parts
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.lattice import board_cell, to_board
from minewire.gadgets.orient import orientations


def compose_board(size: tuple[int, int], parts: Sequence[Part], wire: Gadget) -> Board:
    """The board of these parts, joined by periods of `wire`. It may well have no layout.

    A variable that drives its wire is an input. Every other end is an output, and a forced one is
    required to have its value.
    """
    tiling = wire.tiling
    whole = blank_box(tiling, size, (), ())
    place_parts(whole, parts)
    links, ends = link_parts(whole, parts)
    pieces = [*parts, *(piece for link in links for piece in _periods(link, wire))]
    place_parts(whole, pieces)
    sheet = np.zeros(whole.covered.shape, np.uint8)
    for piece in pieces:
        sheet[piece.box] |= piece.gadget.cells

    def on_board(part: Part, cell: Cell) -> Cell:
        return board_cell(tiling, (part.row + cell[0], part.column * tiling.parts + cell[1]))

    def note(part: Part, signal: str) -> Placed:
        height, width = part.gadget.covered.shape
        return Placed(part.gadget.kind, *on_board(part, (0, 0)), height, width, signal)

    inputs, outputs, require, names = {}, {}, {}, {}
    for index, name, is_input in _pins(parts, ends, len(links)):
        part, names[index] = parts[index], name
        own, outer = (on_board(part, cell) for cell in part.gadget.pair(part.gadget.ports[0]))
        if is_input:
            inputs[name] = own
        else:
            outputs[name] = outer
        if len(rows := set(part.gadget.own_rows)) == 1:
            require[name] = 1 - rows.pop()[0]
    is_balanced = all(len(set(part.gadget.inner_mines)) == 1 for part in parts)
    return Board(
        tiling,
        to_board(tiling, sheet),
        mines=sum(piece.gadget.half_mines for piece in pieces) // 2 if is_balanced else None,
        inputs=inputs,
        outputs=outputs,
        require=require,
        gadgets=[note(piece, names.get(index, "")) for index, piece in enumerate(pieces)],
    )


def _periods(link: Link, wire: Gadget) -> Iterator[Part]:
    piece = next(w for w in orientations(wire) if link.side in {port.side for port in w.ports})
    port = next(port for port in piece.ports if port.side == link.side.opposite)
    (row, column), (down, right) = port.site(piece.height, piece.width), link.side.step
    for k in range(1, link.length + 1, piece.height if down else piece.width):
        top, left = link.site[0] + k * down - row, link.site[1] + k * right - column
        yield Part(piece, top, left, link.line)


def _pins(parts: Sequence[Part], ends: Ends, wires: int) -> list[tuple[int, str, bool]]:
    """The ends that are pins: each one's place among the parts, its name, and True if input."""
    nets, driving = DisjointSets(wires), []
    for part, attached in zip(parts, ends, strict=False):
        ports, columns = part.gadget.ports, np.array(part.gadget.relation).T
        copies = set()
        for a, b in combinations(range(len(ports)), 2):
            if np.ptp(columns[a]) and not np.ptp(columns[a] ^ columns[b]):
                nets.join(attached[a][0], attached[b][0])
                copies |= {a, b} if ports[a].is_input or ports[b].is_input else set()
        outputs = [i for i, port in enumerate(ports) if not port.is_input and i not in copies]
        driving += [attached[i][0] for i in outputs if len(ports) > 1]
    driven = {nets.leader(wire) for wire in driving}
    net_of = {i: nets.leader(ends[i][0][0]) for i in range(len(parts)) if len(ends[i]) == 1}
    inputs = []
    for index, net in net_of.items():
        if net not in driven and len(set(parts[index].gadget.relation)) > 1:
            inputs.append(index)
            driven.add(net)
    # A forced end on a wire that nothing drives is a constant.
    outputs = [index for index, net in net_of.items() if index not in inputs and net in driven]
    pins = [(i, parts[i].name or f"x{n}", True) for n, i in enumerate(inputs, 1)]
    for n, i in enumerate(outputs, 1):
        pins.append((i, parts[i].name or (f"f{n}" if len(outputs) > 1 else "f"), False))
    for (_, first, _), (index, second, _) in combinations(sorted(pins), 2):
        if first == second:
            raise InputError(f"two ends are named {first}", line=parts[index].line)
    return pins
