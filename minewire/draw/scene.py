"""A picture as plain data, which every back end can draw.

Lengths are in the tilings' drawing units, about one to a cell, and y grows down.
"""

import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minewire.core.rules.shapes import Point
from minewire.core.signals import printable

Points = NDArray[np.float64]
Font = Literal["sans", "bold", "italic"]

INK, PAPER = "#1b1f27", "#ffffff"
PRIME = "\N{PRIME}"

#: How far below the middle of a line its baseline lies, as a share of the font's size.
_BASELINE = {"sans": 0.35, "bold": 0.36, "italic": 0.25}
#: Letters' widths, no narrower than in any font that a back end uses.
_WIDTHS = {
    **dict.fromkeys(f" !'(),./:;I[\\]fijlrt|-{PRIME}", 0.38),
    **dict.fromkeys("ABCDGHKNOQRUVXZ&w", 0.78),
    **dict.fromkeys("#%+<=>@MW^m~", 0.95),
}


class Box(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        """The extent in x."""
        return self.right - self.left

    @property
    def height(self) -> float:
        """The extent in y."""
        return self.bottom - self.top

    @property
    def corners(self) -> tuple[Point, ...]:
        """The corners, clockwise from the top left."""
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def grown(self, margin: float) -> "Box":
        """The box with a margin all round."""
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


@dataclass(frozen=True)
class Shape:
    """A polygon, or with `closed=False` a line through the points."""

    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.04
    closed: bool = True


@dataclass(frozen=True)
class Text:
    """One line, never markup. `at` is half way up it, and the share `anchor` of the way along."""

    text: str
    at: Point = (0.0, 0.0)
    size: float = 0.6
    colour: str = INK
    font: Font = "sans"
    anchor: float = 0.5

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", printable(self.text))

    @property
    def baseline(self) -> float:
        """The y on which the letters stand."""
        return self.at[1] + _BASELINE[self.font] * self.size


@dataclass(frozen=True, eq=False)
class Image:
    """Rows of RGB pixels, stretched over a box."""

    pixels: NDArray[np.uint8]
    box: Box


@dataclass(frozen=True, eq=False)
class Stamp:
    """A scene, scaled about its origin and then repeated at each of the points `at`."""

    parts: Sequence["Item"]
    at: Points
    scale: float = 1.0


Leaf = Shape | Text | Image
Item = Leaf | Stamp
#: Items are drawn in order, later ones on top.
Scene = list[Item]


def text_width(text: str, size: float, font: Font = "sans") -> float:
    """The room that a line needs. It asks no font, so that a scene is the same everywhere."""
    wide = sum(
        _WIDTHS.get(letter, 1.0 if unicodedata.east_asian_width(letter) in "WF" else 0.64)
        for letter in printable(text)
    )
    return wide * size * {"sans": 1.0, "bold": 1.1, "italic": 0.85}[font]


def flatten(
    scene: Sequence[Item], at: Points | None = None, scale: float = 1.0
) -> Iterator[tuple[list[Leaf], Points, float]]:
    """The scene without nesting: runs of leaves, each with its places and its scale."""
    places = np.zeros((1, 2)) if at is None else at
    for are_stamps, run in groupby(scene, lambda item: isinstance(item, Stamp)):
        if not are_stamps:
            yield [item for item in run if not isinstance(item, Stamp)], places, scale
            continue
        for item in run:
            if isinstance(item, Stamp) and len(item.at):
                inner = (places[:, None] + scale * item.at[None]).reshape(-1, 2)
                yield from flatten(item.parts, inner, scale * item.scale)


def _extremes(leaf: Leaf) -> Iterable[Point]:
    if isinstance(leaf, Shape):
        return leaf.points
    if isinstance(leaf, Image):
        return leaf.box.corners
    (x, y), width = leaf.at, text_width(leaf.text, leaf.size, leaf.font)
    left = x - leaf.anchor * width
    return (left, y - 0.6 * leaf.size), (left + width, y + 0.6 * leaf.size)


def bounds(scene: Sequence[Item]) -> Box:
    """The smallest box round everything in the scene."""
    low, high = np.full(2, math.inf), np.full(2, -math.inf)
    for leaves, places, scale in flatten(scene):
        points = scale * np.array([point for leaf in leaves for point in _extremes(leaf)])
        low = np.minimum(low, points.min(axis=0) + places.min(axis=0))
        high = np.maximum(high, points.max(axis=0) + places.max(axis=0))
    return Box(*low.tolist(), *high.tolist()) if low[0] <= high[0] else Box(0, 0, 0, 0)


def moved(scene: Sequence[Item], x: float, y: float, scale: float = 1.0) -> Stamp:
    """The scene scaled, with its origin at (x, y)."""
    return Stamp(scene, np.array([[x, y]], np.float64), scale)


def beside(scenes: Iterable[Scene], gap: float, align: float = 0.5) -> Scene:
    """The scenes from left to right; `align` is 0 for level tops and 1 for level bottoms."""
    row: Scene = []
    x = 0.0
    for scene in filter(None, scenes):
        box = bounds(scene)
        row.append(moved(scene, x - box.left, -box.top - align * box.height))
        x += box.width + gap
    return row


def stacked(scenes: Iterable[Scene], gap: float) -> Scene:
    """The scenes from top to bottom, centred."""
    column: Scene = []
    y = 0.0
    for scene in filter(None, scenes):
        box = bounds(scene)
        column.append(moved(scene, -box.left - box.width / 2, y - box.top))
        y += box.height + gap
    return column


def attached(scene: Scene, other: Scene, side: Point, gap: float) -> Scene:
    """`scene` where it is, with `other` centred on a side of it, such as (0, 1) for below."""
    box, own = bounds(scene), bounds(other)
    x = box.left - own.left + (box.width - own.width) / 2
    y = box.top - own.top + (box.height - own.height) / 2
    x += side[0] * ((box.width + own.width) / 2 + gap)
    y += side[1] * ((box.height + own.height) / 2 + gap)
    return [*scene, moved(other, x, y)]


def wrapped(scenes: Iterable[Scene], width: float, gap: Point, align: float = 0.5) -> Scene:
    """The scenes in reading order, in as many rows of at most `width` as they need."""
    rows: list[list[Scene]] = []
    used = math.inf
    for scene in scenes:
        needed = bounds(scene).width
        if used + needed > width:
            rows.append([])
            used = 0.0
        rows[-1].append(scene)
        used += needed + gap[0]
    return stacked((beside(row, gap[0], align) for row in rows), gap[1])


def arc(centre: Point, radius: float, start: float, end: float, steps: int) -> tuple[Point, ...]:
    """Points along a circle, between two angles in turns, clockwise from the right."""
    angles = (math.tau * (start + (end - start) * i / steps) for i in range(steps + 1))
    return tuple(
        (centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle))
        for angle in angles
    )


def disc(
    centre: Point, radius: float, fill: str | None, stroke: str | None = None, width: float = 0.04
) -> Shape:
    """A circle."""
    return Shape(arc(centre, radius, 0, 1, 24)[:-1], fill, stroke, width)


def line(points: Iterable[Point], colour: str = INK, width: float = 0.04) -> Shape:
    """An open line through the points."""
    return Shape(tuple(points), None, colour, width, closed=False)


def arrow(tail: Point, tip: Point, colour: str = INK, width: float = 0.07) -> Scene:
    """A straight arrow."""
    length = math.dist(tail, tip)
    dx, dy = ((tip[i] - tail[i]) / length * width for i in (0, 1))
    x, y = tip[0] - 5 * dx, tip[1] - 5 * dy
    head = tip, (x - 2.4 * dy, y + 2.4 * dx), (x + 2.4 * dy, y - 2.4 * dx)
    return [line((tail, (x, y)), colour, width), Shape(head, colour)]


def decimal(value: float) -> str:
    """A length as short text, rounded so that the last bits of a float never show.

    >>> decimal(2.0), decimal(-0.0001), decimal(0.0625), decimal(0.0625 - 1e-12)
    ('2', '0', '0.063', '0.063')
    """
    return f"{round(value + 1e-7, 3) + 0.0:.3f}".rstrip("0").rstrip(".")
