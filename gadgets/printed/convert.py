"""From a figure to a library gadget: turn its wires onto the axes, and cut them at a rim."""

import cmath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, warn
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import TILINGS, Tiling
from minewire.formats.figures.cuts import along, around
from minewire.formats.figures.figure import Figure
from minewire.gadgets.check.checker import check_gadget
from minewire.gadgets.gadget import MAX_ROWS, Gadget, Port, Side
from minewire.gadgets.kinds import TEACHING, kind_fault
from minewire.gadgets.ports import check_ports
from minewire.gadgets.printed.checker import FigureReport, check_figure
from minewire.gadgets.recognise import fitting_kind
from minewire.gadgets.wires import WIRES

#: How far past a figure's edge a rim may lie, in sites; and how many boxes are proved at most.
_BEYOND, _TRIALS = 5, 24

#: What a cell holds in each state; None for a flag.
_Column = tuple[int, ...] | None


class _Wire(NamedTuple):
    """A port's standard wire, given by a site that could be the port's own, and its cell there."""

    side: Side
    site: Cell
    own: tuple[int, ...]


def convert_figure(report: FigureReport | Figure, timeout: float | None = None) -> Gadget:
    """The gadget that a figure shows, in the smallest box that keeps its promises.

    The figure must pass its check, and its wires must be the tiling's standard wire. A port whose
    letter is on the other cell of the library's pairs comes out negated, with a warning.
    """
    deadline = Deadline(timeout)
    if not isinstance(report, FigureReport):
        report = check_figure(report, timeout=deadline.remaining)
    figure = report.figure
    if figure.tiling not in TILINGS.values():
        raise InputError(f"only a figure on {', '.join(TILINGS)} can become a gadget")
    if not report.ok or not report.relation:
        raise InputError("only a figure that passes its check can become a gadget")
    if not report.ports or report.ports[0].is_input is None:
        cause = "is of no known kind, so give its --in or --out ports"
        raise InputError(f"the figure {cause if report.ports else 'has no wire at its edge'}")
    if not all(port.is_cut for port in report.ports):
        raise InputError("a gadget's wires go on outside it, so leave the caps out of the figure")
    if len(report.states) > MAX_ROWS:
        raise InputError(f"the figure has more than the {MAX_ROWS} layouts that a gadget can have")
    columns: dict[Cell, _Column] = dict.fromkeys(figure.flags)
    columns |= {p: tuple(int(p in state.mines) for state in report.states) for p in figure.unknowns}
    causes = []
    for turn in _turns(
        figure.tiling, [*columns, *(along(figure.tiling, p.cell, p.step) for p in report.ports)]
    ):
        try:
            boxes = _Cutter(report, columns, turn).boxes()
        except InputError as error:
            causes.append(error.cause)
            continue
        for gadget in islice(boxes, _TRIALS):
            proof = check_gadget(gadget, deadline.remaining)
            if not proof.faults and set(proof.witnesses).isdisjoint({"faithful", *report.promises}):
                return _named(report, replace(gadget, breaks=frozenset(proof.witnesses)))
        causes.insert(0, "no rim crosses all its wires between the cells of a pair")
    raise InputError(f"the figure cannot become a gadget: {causes[0]}")


def _named(report: FigureReport, gadget: Gadget) -> Gadget:
    if negated := _negated(report, gadget):
        warn(f"the gadget carries the negation of the figure's {', '.join(negated)}")
    size, kind = (gadget.height, gadget.width), report.kind
    fits = kind and not kind_fault(kind, gadget.relation, gadget.ports, size, gadget.tiling)
    # Negated ports can make an OR of an AND.
    if not kind or not fits or (negated and kind not in TEACHING):
        kind = fitting_kind(gadget)
    return replace(gadget, name=report.figure.name, kind=kind)


def _negated(report: FigureReport, gadget: Gadget) -> list[str]:
    rows = zip(report.ports, report.states[0].row, gadget.relation[0], strict=True)
    return [port.name for port, a, b in rows if a != b]


def _turns(tiling: Tiling, cells: Sequence[Cell]) -> Iterator[dict[Cell, Cell]]:
    """Each rotation and reflection of the tiling, from board cells to indices over sites."""

    def point(cell: Cell) -> complex:
        return complex(*tiling.centre(*cell))

    def nearest(z: complex) -> Cell:
        span = point((2, 2)) - point((0, 0))
        row, column = int(2 * z.imag // span.imag), int(2 * z.real // span.real)
        near = product(range(row - 2, row + 3), range(column - 2, column + 3))
        return min(near, key=lambda cell: abs(point(cell) - z))

    def image(mirrored: bool, twelfths: int, part: int, cell: Cell) -> complex:
        z = point(cell) - point((0, 0))
        turn = cmath.rect(1, twelfths * cmath.pi / 6)
        return (z.conjugate() if mirrored else z) * turn + point((0, part))

    for way in product((False, True), range(12), range(tiling.parts)):
        probes = (image(*way, cell) for cell in around(tiling, (0, 0)))
        if all(abs(point(nearest(z)) - z) < 1e-6 for z in probes):
            images = {cell: nearest(image(*way, cell)) for cell in cells}
            yield {cell: (r, c - tiling.shear(r)) for cell, (r, c) in images.items()}


class _Cutter:
    """A figure's cells over sites, with its wires drawn on, and the boxes that can be cut out."""

    def __init__(
        self, report: FigureReport, columns: Mapping[Cell, _Column], turn: Mapping[Cell, Cell]
    ) -> None:
        self.report, self.tiling = report, report.figure.tiling
        self.wire, self.parts = WIRES[self.tiling], self.tiling.parts
        self.cells = {turn[cell]: column for cell, column in columns.items()}
        self.drawn = list(self.cells)
        sides = {(side.step[0], side.step[1] * self.parts): side for side in Side}
        self.wires = []
        for port in report.ports:
            (r, c), ahead = turn[port.cell], turn[along(self.tiling, port.cell, port.step)]
            side, bits = sides.get((ahead[0] - r, ahead[1] - c)), self.cells[r, c] or ()
            if side is None or c % self.parts != self.wire.part:
                raise InputError("no turn lays all its wires along the rows and columns of sites")
            # The last cell is the first of a pair, or the second.
            site = r - side.step[0], c // self.parts - side.step[1]
            wire = _Wire(side, site, tuple(1 - bit for bit in bits))
            if (r - side.step[0], c - side.step[1] * self.parts) not in self.cells:
                wire = _Wire(side, (r, c // self.parts), bits)
            self._draw_on(wire, (r, c // self.parts), port.name)
            self.wires.append(wire)

    def _section(self, wire: _Wire, distance: int) -> dict[Cell, _Column]:
        cells = self.wire.section(wire.site, wire.side.step, distance, self.parts)
        return {p: None if flip is None else tuple(b ^ flip for b in wire.own) for p, flip in cells}

    def _draw_on(self, wire: _Wire, last: Cell, name: str) -> None:
        """Continue a wire, which must be the standard one at its `last` site."""
        plain: dict[Cell, _Column] = {}
        for distance in range(max(self.report.figure.board.shape) + 2 * _BEYOND):
            plain |= self._section(wire, distance)
        (row, column), (down, right) = last, wire.side.step
        across = [
            (row + k * right, (column + k * down) * self.parts + part)
            for k in range(-self.wire.reach, self.wire.reach + 1)
            for part in range(self.parts)
        ]
        is_alien = any(p in self.cells and p not in plain for p in across)
        if is_alien or any(self.cells.setdefault(p, held) != held for p, held in plain.items()):
            raise InputError(f"the wire of {name} is not the standard wire")

    def _depth(self, side: Side, cell: Cell) -> int:
        """How far out towards a side a cell's site lies."""
        return cell[0] * side.step[0] + cell[1] // self.parts * side.step[1]

    def _middle(self, side: Side) -> int:
        row, column = self.wires[0].site
        return self._depth(side, (row, column * self.parts)) - self.wire.period

    def _rims(self, side: Side) -> list[int]:
        """The depths at which a rim could lie: beyond it and on it is nothing but standard wire."""
        wires = [wire for wire in self.wires if wire.side == side]
        depths = [self._depth(side, (w.site[0], w.site[1] * self.parts)) for w in wires]
        reach = max(self.report.figure.board.shape) + 2 * _BEYOND
        plain: dict[Cell, _Column] = {}
        for wire, distance in product(wires, range(-reach, reach)):
            plain |= self._section(wire, distance)
        inmost = min(self._depth(side, p) for p in self.drawn)
        odd = [p for p in {*self.cells, *plain} if self.cells.get(p, ()) != plain.get(p, ())]
        own = [p for p in odd if self._depth(side, p) >= inmost]
        # A figure that is all wire needs one period of it, or at an end a single cell.
        least = inmost - 1 if len(self.wires) == 1 else self._middle(side)
        first = 1 + max((self._depth(side, p) for p in own), default=least)
        step = 1 if self.wire.period == 2 else self.wire.period
        rims = range(first, first + (_BEYOND if wires else 2))
        return [rim for rim in rims if not any((rim - depth) % step for depth in depths)]

    def boxes(self) -> list[Gadget]:
        """The gadgets with a lawful rim: balanced first, then true to the letters, then small."""
        found = [box for rims in product(*map(self._rims, Side)) if (box := self._cut(*rims))]
        return sorted(
            found,
            key=lambda box: (
                "balanced" in self.report.promises and len(set(box.inner_mines)) > 1,
                len(_negated(self.report, box)),
                box.covered.size,
            ),
        )

    def _cut(self, north: int, east: int, south: int, west: int) -> Gadget | None:
        height, width = south + north + 1, east + west + 1
        ports = tuple(
            Port(
                port.name, bool(port.is_input), side, column + west if side.step[0] else row + north
            )
            for port, (side, (row, column), _) in zip(self.report.ports, self.wires, strict=True)
        )
        try:
            check_ports(self.tiling, height, width, ports)
        except InputError:
            return None
        covered = np.zeros((height, width * self.parts), np.bool_)
        states = np.zeros((len(self.report.states), *covered.shape), np.bool_)
        for (r, c), column in self.cells.items():
            if 0 <= r + north < height and 0 <= c + west * self.parts < covered.shape[1]:
                covered[r + north, c + west * self.parts] = column is not None
                states[:, r + north, c + west * self.parts] = column or True
        gadget = Gadget("", "custom", self.tiling, ports, (), covered, states)
        own = [gadget.pair(port)[0] for port in ports]
        if not all(covered[cell] for cell in own):
            return None
        rows = (
            (int(s[cell]) ^ p.is_input for p, cell in zip(ports, own, strict=True)) for s in states
        )
        return replace(gadget, relation=tuple(map(tuple, rows)))
