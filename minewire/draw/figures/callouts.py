"""Tags for cells, put where they hide nothing that matters."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import Board
from minewire.core.rules.cells import COVERED, Mask, is_hidden
from minewire.core.rules.shapes import Cell, Point
from minewire.draw.figures.grid import CellCanvas, border, centres, period
from minewire.draw.scene import PAPER, Box, Points, Scene, Shape, Text, arc, disc, line, text_width

_DIRECTIONS = np.array(arc((0, 0), 1, 0, 1, 24)[:-1]).round(6)
_DISTANCES = np.array([1.0, 1.4, 1.8, 2.6, 3.6, 5.0, 7.0, 10.0, 14.0])
#: Steps along a side of the frame, in sizes of a tag.
_ALONG = np.arange(-24, 25) / 2
_LONGEST = 48
#: Up to this size of lettering, single cells can be made out, so tags keep off them.
_CLOSE_UP = 4.0
_MOST_CAREFUL = 400
#: How far a cell's number or mark reaches from its middle.
_INK = 0.36
#: The harm of hiding a cell that matters, where any other costs 1; and of hiding a tag or label.
VITAL, _FORBIDDEN = 1e4, 1e9

#: Boxes, a row of left, top, right and bottom each.
Boxes = Points


class Callout(NamedTuple):
    """A cell and what to say about it. A `solid` tag differs from the others in greyscale too."""

    cell: Cell
    text: str
    colour: str
    solid: bool = False
    #: For a tag that should stand in a column on the left: how far right it may reach, and where
    #: its line ends.
    lane: tuple[float, float] | None = None


def shortened(name: str) -> str:
    """A name cut in the middle if it would swamp a figure."""
    half = _LONGEST // 2
    return name if len(name) <= _LONGEST else f"{name[:half]}\N{HORIZONTAL ELLIPSIS}{name[-half:]}"


def worth(board: Board, window: tuple[slice, slice]) -> Points:
    """The harm of hiding each cell. Covered cells, flags and clues beside a covered cell matter."""
    matters = is_hidden(board.cells) | (board.rule.sight.count(board.cells == COVERED) > 0)
    return np.where(matters[window], VITAL, board.cells[window] > 0)


def callout_scene(
    grid: CellCanvas, callouts: Sequence[Callout], places: Sequence[tuple[Box, Point]], size: float
) -> Scene:
    """A ring round each cell, and a line from it to a tag in its place."""
    lines: Scene = []
    tags: Scene = []
    for (cell, text, colour, solid, lane), (box, end) in zip(callouts, places, strict=True):
        x, y = grid.tiling.centre(*cell)
        share = 0.5 / max(0.5, math.dist((x, y), end))
        start = x + (end[0] - x) * share, y + (end[1] - y) * share
        if lane and end[0] <= grid.box.left:
            start = lane[1], y
        lines.append(line((start, end), colour, 0.08 * size))
        if size < _CLOSE_UP:
            lines += border(grid.tiling, [cell], colour, 0.13)
        else:
            lines.append(disc((x, y), 0.22 * size, colour))
        tags += _tag(box, text, size, colour, solid)
    return lines + tags


def place_tags(
    grid: CellCanvas,
    busy: Mask | Points,
    callouts: Sequence[Callout],
    size: float,
    labels: Sequence[Box] = (),
) -> Iterator[tuple[Box, Point]]:
    """Each callout's box, and the point of it at which its line ends. Earlier ones choose first.

    `busy` has the harm of hiding each cell of the grid, and `labels` are not to be hidden at all.
    """
    frame = grid.box
    pins = np.array([grid.tiling.centre(*callout.cell) for callout in callouts]).reshape(-1, 2)
    taken = np.concatenate([np.hstack([pins - 0.6, pins + 0.6]), np.reshape(labels, (-1, 4))])
    column = _column(callouts, pins, size, max(frame.width, frame.height))
    for index, ((_, text, *_, lane), pin) in enumerate(zip(callouts, pins, strict=True)):
        half = np.array([max(0.9 * size, text_width(text, size) / 2 + 0.45 * size), 0.7 * size])
        if index in column:
            x, y = column[index]
            box = np.array([x - 2 * half[0], y - half[1], x, y + half[1]])
            if not overlaps(box[None], taken, 0.1 * size).any():
                taken = np.concatenate([taken, box[None]])
                # The line stops short of any lettering between the tag and the cells.
                end = (frame.left, float(pin[1])) if lane and lane[0] < frame.left else (x, y)
                yield Box(*box.tolist()), end
                continue
        boxes = _candidates(pin, half, frame, max(size, 0.9))
        ends = np.clip(pin, boxes[:, :2] + (half[1], 0), boxes[:, 2:] - (half[1], 0))
        level = np.abs(boxes[:, 1] + half[1] - pin[1]) < half[1] / 2
        ends[level] = np.clip(pin, boxes[level, :2], boxes[level, 2:])
        outside = np.maximum(frame[:2] - boxes[:, :2], boxes[:, 2:] - frame[2:]).clip(0).sum(axis=1)
        cost = (np.hypot(*(ends - pin).T) + 0.3 * outside) / size
        others = taken[overlaps(taken, _hull(boxes)[None], size) > 0]
        cost += _FORBIDDEN * overlaps(boxes, others, 0.1 * size)
        if size < _CLOSE_UP and len(pins) <= _MOST_CAREFUL:
            cost += 3 * hiding(grid, busy, boxes) / size**2
            # Lines are dear to judge, and add to the cost, so only the best few are looked at.
            short = np.argsort(cost.round(6), kind="stable")[:40]
            boxes, ends = boxes[short], ends[short]
            cost = cost[short] + _striking(grid, busy, others, pin, ends) / size
        best = int(cost.round(6).argmin())
        taken = np.concatenate([taken, boxes[best : best + 1]])
        yield Box(*boxes[best].tolist()), tuple(ends[best].tolist())


def _column(
    callouts: Sequence[Callout], pins: Points, size: float, longest: float
) -> dict[int, Point]:
    """The right ends of the tags that have a lane, unless they would take more than `longest`.

    Each is level with its cell, or else just below the one before, and then the lines fan out.
    """
    ends, y, slip = {}, -math.inf, 0.0
    for index, callout in enumerate(callouts):
        if callout.lane:
            y = max(float(pins[index, 1]), y + 1.55 * size)
            ends[index], slip = (callout.lane[0], y), max(slip, y - float(pins[index, 1]))
    if 1.55 * size * len(ends) > longest:
        return {}
    return {index: (x - 0.5 * size - slip / 4, y) for index, (x, y) in ends.items()}


def _tag(box: Box, text: str, size: float, colour: str, solid: bool) -> Scene:
    """Text in a box with round ends, which no one takes for a cell."""
    radius, y = box.height / 2, (box.top + box.bottom) / 2
    rim = arc((box.right - radius, y), radius, -0.25, 0.25, 16)
    rim += arc((box.left + radius, y), radius, 0.25, 0.75, 16)
    return [
        Shape(rim, colour if solid else PAPER, colour, 0.08 * size),
        Text(text, ((box.left + box.right) / 2, y), size, PAPER if solid else colour),
    ]


def _hull(boxes: Boxes) -> Points:
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def _busy_in(grid: CellCanvas, busy: Mask | Points, box: Points) -> tuple[Points, Points]:
    """The middles of the busy cells in and round a box, and the harm of hiding each."""
    corners = np.reshape(box, (2, 2)) / period(grid.tiling) * 2
    (top, left), (bottom, right) = np.maximum(
        corners[:, ::-1].astype(np.intp) - grid.origin + [[-3], [3]], 0
    )
    part = busy[top:bottom, left:right]
    rows, columns = (np.argwhere(part) + grid.origin + (top, left)).T
    return centres(grid.tiling, rows, columns), part[part != 0].astype(np.float64)


def hiding(grid: CellCanvas, busy: Mask | Points, boxes: Boxes, ink: float = _INK) -> Points:
    """The harm that each box does by covering cells."""
    cells, harms = _busy_in(grid, busy, _hull(boxes))
    # Sums over the rectangles of a table whose rows and columns are those of the cells' middles.
    (xs, columns), (ys, rows) = (np.unique(axis.round(6), return_inverse=True) for axis in cells.T)
    sums = np.zeros((len(ys) + 1, len(xs) + 1))
    sums[rows + 1, columns + 1] = harms
    sums = sums.cumsum(axis=0).cumsum(axis=1)
    left, right = np.searchsorted(xs, (boxes[:, ::2] + (-ink, ink)).round(5)).T
    top, bottom = np.searchsorted(ys, (boxes[:, 1::2] + (-ink, ink)).round(5)).T
    harm: Points = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    return harm


def _striking(
    grid: CellCanvas, busy: Mask | Points, taken: Boxes, pin: Points, ends: Points
) -> Points:
    """The harm that each line from the pin does by striking through cells, tags and labels."""
    points = np.concatenate([ends, pin[None]])
    cells, _ = _busy_in(grid, busy, _hull(np.hstack([points, points])))
    ways, offsets = ends - pin, cells - pin
    along = (ways @ offsets.T / (ways**2).sum(axis=1, keepdims=True).clip(1e-9)).clip(0, 1)
    gaps = np.linalg.norm(offsets[None] - along[..., None] * ways[:, None], axis=2)
    samples = (pin + np.linspace(0, 1, 25)[:, None, None] * ways).reshape(-1, 2)
    apart = taken[overlaps(taken, np.tile(pin, 2)[None], 0) == 0]
    struck = overlaps(np.hstack([samples, samples]), apart, 0.1).reshape(25, -1).any(axis=0)
    harm: Points = 3.5 * (0.45 - gaps).clip(0).sum(axis=1) + 20.0 * struck
    return harm


def _candidates(pin: Points, half: Points, frame: Box, reach: float) -> Points:
    """Boxes in rings round the pin, and in a row outside each side of the frame."""
    steps = _DISTANCES[:, None, None] * reach * _DIRECTIONS
    nearby = (pin + steps + half * np.clip(2 * _DIRECTIONS, -1, 1)).reshape(-1, 2)
    left, top, right, bottom = frame.grown(0.3 * reach)
    (x, y), (dx, dy) = pin, half
    beyond = [(side, y + 2.2 * dy * step) for side in (left - dx, right + dx) for step in _ALONG]
    beyond += [(x + 2.2 * dx * step, side) for side in (top - dy, bottom + dy) for step in _ALONG]
    middles = np.concatenate([nearby, beyond])
    return np.hstack([middles - half, middles + half])


def overlaps(boxes: Boxes, others: Boxes, gap: float) -> NDArray[np.intp]:
    """How many of `others` come within `gap` of each box."""
    meets = (boxes[:, None, :2] < others[:, 2:] + gap) & (boxes[:, None, 2:] > others[:, :2] - gap)
    counts: NDArray[np.intp] = meets.all(axis=2).sum(axis=1)
    return counts
