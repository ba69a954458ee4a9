"""A rectangle of cells with a look for each, as shapes or, from far away, as pixels."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minewire.core.rules.cells import SYMBOLS, Cells, Mask
from minewire.core.rules.shapes import PARITIES, Cell, Point
from minewire.core.rules.tiling import Tiling
from minewire.draw.figures.looks import Look, channels, face, plain
from minewire.draw.scene import PAPER, Box, Image, Points, Scene, Shape, Stamp

#: An index of the arrays of a grid: a mask, or arrays of rows and columns.
Where = Mask | tuple[NDArray[np.intp], ...]

_HIDDEN = Look(PAPER)
_SAMPLES = 96


def period(tiling: Tiling) -> Point:
    """How far two columns reach in x, and two rows in y."""
    x, y = tiling.centre(0, 0)
    return tiling.centre(0, 2)[0] - x, tiling.centre(2, 0)[1] - y


def lean(tiling: Tiling) -> int:
    """How many columns further right a board stands after two rows: none, unless a rhombus."""
    return round(2 * (tiling.centre(2, 0)[0] - tiling.centre(0, 0)[0]) / period(tiling)[0])


def outline(tiling: Tiling, row: int, column: int) -> tuple[Point, ...]:
    """The corners of a cell, measured from its middle."""
    x, y = tiling.centre(row & 1, column & 1)
    corners = tiling.corners(row & 1, column & 1)
    return tuple((round(cx - x, 9), round(cy - y, 9)) for cx, cy in corners)


def centres(tiling: Tiling, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Points:
    """The middles of many cells."""
    first = np.array([tiling.centre(*parity) for parity in PARITIES])
    repeats = np.stack([(columns >> 1) + (rows >> 1) * lean(tiling) / 2, rows >> 1], axis=1)
    places: Points = first[2 * (rows & 1) + (columns & 1)] + repeats * np.array(period(tiling))
    return places


def border(tiling: Tiling, cells: Iterable[Cell], colour: str, width: float) -> Scene:
    """The closed lines round a set of cells."""
    sides: Counter[tuple[Cell, Cell]] = Counter()
    for cell in cells:
        corners = tiling.face(*cell)
        (ax, ay), (bx, by), (cx, cy) = corners[:3]
        if (bx - ax) * (cy - by) < (by - ay) * (cx - bx):
            corners = corners[::-1]
        sides.update(zip(corners, (*corners[1:], corners[0]), strict=True))
    onward: dict[Cell, list[Cell]] = {}
    for a, b in sides:
        if (b, a) not in sides:
            onward.setdefault(a, []).append(b)
    loops: Scene = []
    for corner in list(onward):
        points = []
        while onward[corner]:
            points.append((corner[0] * tiling.unit[0], corner[1] * tiling.unit[1]))
            corner = onward[corner].pop()
        if points:
            loops.append(Shape(tuple(points), None, colour, width))
    return loops


class CellCanvas:
    """The cells of a board from `origin` on. They start plain, and can be restyled or hidden."""

    def __init__(self, tiling: Tiling, cells: Cells, origin: Cell = (0, 0)) -> None:
        self.tiling, self.origin = tiling, origin
        self.palette = [plain(code) for code in range(len(SYMBOLS))]
        #: Each cell's index in `palette`.
        self.looks = cells.astype(np.uint16)

    def _index(self, look: Look) -> int:
        if look not in self.palette:
            self.palette.append(look)
        return self.palette.index(look)

    def paint(self, where: Where, look: Look) -> None:
        """Give some cells one look."""
        self.looks[where] = self._index(look)

    def hide(self, where: Where) -> None:
        """Leave some cells out of the picture."""
        self.paint(where, _HIDDEN)

    def restyle(self, where: Where, keys: NDArray[Any], style: Callable[[Look, int], Look]) -> None:
        """Give each of some cells `style(its look, its key)`. Keys are small whole numbers."""
        size = len(self.palette)
        pairs = keys.astype(np.int32) * size + self.looks[where]
        table = np.zeros(int(pairs.max(initial=0)) + 1, np.uint16)
        table[pairs] = 1
        for pair in np.flatnonzero(table).tolist():
            table[pair] = self._index(style(self.palette[pair % size], pair // size))
        self.looks[where] = table[pairs]

    def holds(self, cell: Cell) -> bool:
        """Whether a cell of the board is in this rectangle."""
        return all(0 <= cell[i] - self.origin[i] < self.looks.shape[i] for i in (0, 1))

    def find(self, cells: Iterable[Cell]) -> Where:
        """The index of some cells of the board, all of which the grid `holds`."""
        pairs = np.array(list(cells), np.intp).reshape(-1, 2) - self.origin
        return pairs[:, 0], pairs[:, 1]

    @property
    def box(self) -> Box:
        """The box round all cells."""
        rows, columns = (
            {first, first + min(1, size - 1), first + max(0, size - 2), first + size - 1}
            for first, size in zip(self.origin, self.looks.shape, strict=True)
        )
        points = [point for r in rows for c in columns for point in self.tiling.corners(r, c)]
        xs, ys = zip(*points, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    def shapes(self) -> Scene:
        """Every cell in full, raised ones on top."""
        outlines = [outline(self.tiling, *parity) for parity in PARITIES]
        alike = np.array([outlines.index(corners) for corners in outlines])
        scene: Scene = []
        for index in sorted(np.unique(self.looks).tolist(), key=lambda i: self.palette[i].raised):
            if (look := self.palette[index]) == _HIDDEN:
                continue
            rows, columns = (np.argwhere(self.looks == index) + self.origin).T
            places = centres(self.tiling, rows, columns)
            forms = alike[2 * (rows & 1) + (columns & 1)]
            darks = (rows + columns) % 2 * self.tiling.has_dark_cells
            for form, is_dark in np.unique(np.stack([forms, darks]), axis=1).T.tolist():
                stamp = face(outlines[form], look.shaded() if is_dark else look)
                scene.append(Stamp(stamp, places[(forms == form) & (darks == is_dark)]))
        return scene

    def overview(self, resolution: float) -> Image:
        """Every cell as a patch of one colour, at `resolution` pixels to the unit."""
        box = self.box
        width, height = (max(1, round(side * resolution)) for side in (box.width, box.height))
        tones = np.array([channels(look.tone) for look in (*self.palette, _HIDDEN)], np.uint8)
        if resolution >= 2 or lean(self.tiling):
            return Image(tones[self._sampled(box, width, height)], box)
        # The shape of a cell no longer shows, so average the rectangle of cells, band by band.
        bands = np.array_split(self.looks, 1 + len(self.looks) // 256)
        narrowed = np.concatenate([_resized(tones[band], width, axis=1) for band in bands])
        return Image(_resized(narrowed, height, axis=0), box)

    def _sampled(self, box: Box, width: int, height: int) -> NDArray[np.uint16]:
        """The look under the middle of each pixel; past the palette's end outside the grid."""
        step_x, step_y = period(self.tiling)
        xs = (box.left + (np.arange(width) + 0.5) * box.width / width) / step_x
        ys = (box.top + (np.arange(height) + 0.5) * box.height / height) / step_y
        owners = _owners(self.tiling)[:, (xs % 1 * _SAMPLES).astype(np.intp)]
        padded = np.pad(self.looks, 2, constant_values=len(self.palette))
        first_columns = 2 * np.floor(xs).astype(np.intp) + 2 - self.origin[1]
        slant = lean(self.tiling)
        looks = np.empty((height, width), np.uint16)
        for index, y in enumerate(ys.tolist()):
            rows, columns = owners[int(y % 1 * _SAMPLES)].T
            first_row = 2 * math.floor(y) + 2 - self.origin[0]
            columns = columns + first_columns - slant * math.floor(y)
            looks[index] = padded[rows + first_row, columns.clip(0, padded.shape[1] - 1)]
        return looks


def _resized(pixels: NDArray[np.uint8], size: int, axis: int) -> NDArray[np.uint8]:
    """`size` pixels along one axis, each the mean of those that it stands for."""
    edges = np.linspace(0, pixels.shape[axis], size + 1).astype(np.intp)
    sums = np.add.reduceat(pixels, edges[:-1], axis, np.uint32).swapaxes(axis, -1)
    means: NDArray[np.uint8] = (sums // np.diff(edges).clip(1)).astype(np.uint8)
    return means.swapaxes(axis, -1)


def _owners(tiling: Tiling) -> NDArray[np.intp]:
    """For a fine grid of points over one period, the cell whose middle is nearest."""
    cells = np.argwhere(np.ones((4, 4))) - 1
    shares = (np.argwhere(np.ones((_SAMPLES, _SAMPLES)))[:, ::-1] + 0.5) / _SAMPLES
    gaps = (shares * period(tiling))[:, None] - centres(tiling, cells[:, 0], cells[:, 1])[None]
    nearest: NDArray[np.intp] = cells[(gaps**2).sum(axis=2).argmin(axis=1)]
    return nearest.reshape(_SAMPLES, _SAMPLES, 2)
