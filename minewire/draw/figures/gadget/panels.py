"""What the figures of gadgets are made of: letters, port arrows, a table, states and red marks."""

import math
import re
import textwrap
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from minewire.core.rules.cells import COVERED, Cells, Mask, is_clue
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.draw.figures.grid import CellCanvas, border
from minewire.draw.figures.looks import (
    ALARM,
    COVER,
    FRESH,
    INPUT,
    MINE,
    MUTED,
    OUTPUT,
    SIGNAL_FILLS,
    Look,
    mix,
    plain,
)
from minewire.draw.scene import (
    INK,
    PAPER,
    Box,
    Scene,
    Shape,
    Text,
    arrow,
    beside,
    bounds,
    line,
    moved,
    stacked,
    text_width,
    wrapped,
)

_STATE_SCALE = 0.62
_BLAMED = mix(ALARM, PAPER, 0.8)


class State(NamedTuple):
    """A layout: the ports' values, where its mines are, and how many they count."""

    values: Mapping[str, int]
    mines: Mask
    total: int


class Panels:
    """A gadget's cells, drawn once with letters and again for each state.

    Cells that are `faint` do not count, and those that are `blamed` are marked in red.
    """

    def __init__(
        self, tiling: Tiling, cells: Cells, blamed: Iterable[Cell] = (), faint: Iterable[Cell] = ()
    ) -> None:
        self.tiling, self.cells, self.blamed = tiling, cells, sorted(blamed)
        fixed = CellCanvas(tiling, cells)
        fixed.hide((cells == 0) | (cells == COVERED))
        for cell in (cell for cell in faint if cells[cell]):
            fixed.paint(
                fixed.find([cell]), plain(int(cells[cell]))._replace(ink=mix(MUTED, PAPER, 0.4))
            )
        for cell in (cell for cell in self.blamed if is_clue(cells[cell])):
            fixed.paint(fixed.find([cell]), Look(_BLAMED, text=str(cells[cell]), ink=ALARM))
        self._background = fixed.shapes()

    def _panel(self, looks: Mapping[Cell, Look]) -> Scene:
        grid = CellCanvas(self.tiling, self.cells)
        grid.hide(np.ones(self.cells.shape, np.bool_))
        for cell, look in looks.items():
            grid.paint(grid.find([cell]), look)
        rings = [ring for cell in self.blamed for ring in border(self.tiling, [cell], ALARM, 0.12)]
        return [moved(self._background, 0, 0), *grid.shapes(), *rings]

    def lettered(
        self, labels: Mapping[Cell, tuple[int, str]], signals: bool, mines: Mask | None = None
    ) -> Scene:
        """The cells with `mines` or else letters. A letter comes with its signal's number or -1."""
        order = sorted({signal for signal, _ in labels.values() if signals and signal >= 0})
        fills = {signal: SIGNAL_FILLS[i % len(SIGNAL_FILLS)] for i, signal in enumerate(order)}
        return self._panel(
            {
                cell: MINE._replace(fill=fills.get(signal, MINE.fill))
                if mines is not None and mines[cell]
                else Look(fills.get(signal, COVER), True, text=text, font="italic")
                for cell, (signal, text) in labels.items()
            }
        )

    def states(self, covered: Collection[Cell], states: Iterable[State]) -> Scene:
        """A small panel for each state, with its values and its count of mines."""
        panels: list[Scene] = []
        for values, mines, count in states:
            picture = self._panel({p: MINE if mines[p] else Look(COVER, True) for p in covered})
            named: list[Scene] = [
                [
                    Text(name, (0, 0.01), 0.7, font="italic", anchor=1),
                    Text(f"= {value}", (0.12, 0), 0.52, anchor=0),
                ]
                for name, value in values.items()
            ]
            caption: list[Scene] = [
                beside(named, 0.45),
                [Text(f"{count} mine{'s' * (count != 1)}", size=0.5, colour=MUTED)],
            ]
            panels.append(stacked([[moved(picture, 0, 0, _STATE_SCALE)], *caption], 0.2))
        across = len(panels) if len(panels) <= 4 else math.ceil(math.sqrt(len(panels)))
        if across == 4 and bounds(panels[0]).width > 13:
            across = 2
        width = across * (max(bounds(panel).width for panel in panels) + 1.0)
        return wrapped(panels, width, (1.0, 1.0))


def port_arrow(
    tiling: Tiling, cell: Cell, ahead: Cell, text: str, is_input: bool | None, size: float = 0.85
) -> Scene:
    """An arrow that leads on from a wire's last `cell`, or a mere line if it has no direction."""
    last, beyond = (np.array(tiling.centre(*each)) for each in (cell, ahead))
    step = math.dist(last, beyond)
    way, down = (beyond - last) / step, ahead[0] - cell[0]
    near, far = (tuple((last + way * (0.85 * step + d)).tolist()) for d in (0, 1.1))
    colour = MUTED if is_input is None else INPUT if is_input else OUTPUT
    scene = arrow(far, near, colour) if is_input else arrow(near, far, colour)
    if is_input is None:
        scene = [line((near, far), colour, 0.07)]
    if down:
        return [*scene, Text(text, (far[0], far[1] + 0.6 * down), size, colour, "italic")]
    place = far[0] + 0.2 * way[0], far[1]
    return [*scene, Text(text, place, size, colour, "italic", float(way[0] < 0))]


def table_scene(
    table: Sequence[Sequence[str]], inputs: int, ports: int, state: int | None
) -> Scene:
    """A header and rows, ruled after the inputs, after the ports, and before the last column."""
    header, *rows = table
    size, pitch = 0.62, 0.95
    edges = np.cumsum([0, *(text_width(name, size) + 0.55 for name in header)]).tolist()
    scene: Scene = [line(((0, pitch / 2), (edges[-1], pitch / 2)), INK, 0.035)]
    if state is not None:
        band = Box(0, (state + 0.55) * pitch, edges[-1], (state + 1.5) * pitch)
        scene.append(Shape(band.corners, FRESH))
    for cut in sorted({inputs, ports, len(header) - 1} - {0}):
        ends = (edges[cut], -pitch / 2), (edges[cut], (len(rows) + 0.5) * pitch)
        scene.append(line(ends, MUTED, 0.02))
    for column, name in enumerate(header):
        x = (edges[column] + edges[column + 1]) / 2
        is_signal = column < len(header) - 1
        scene.append(Text(name, (x, 0), 0.8, font="italic") if is_signal else Text(name, (x, 0)))
        scene += [Text(row[column], (x, (r + 1) * pitch), size) for r, row in enumerate(rows)]
    return scene


def with_remarks(scene: Scene, remarks: Iterable[tuple[str, str]]) -> Scene:
    """The scene over some sentences, each in its colour."""
    letters = max(40, round(bounds(scene).width / 0.3))
    lines: list[Scene] = [
        [Text(part, size=0.55, colour=colour)]
        for remark, colour in remarks
        for part in textwrap.wrap(re.sub(r"(?<=\d), (?=\d+\])", ",", remark), letters)
    ]
    return stacked([scene, stacked(lines, 0.1)], 0.6) if lines else scene
