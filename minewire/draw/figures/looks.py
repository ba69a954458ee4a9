"""How a single cell looks, on any tiling.

Colour never carries a meaning alone: every state of a cell also has a mark or a text of its own.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from minewire.core.rules.cells import COVERED, FLAG, NUMBERLESS
from minewire.core.rules.shapes import Point
from minewire.draw.scene import INK, PAPER, Font, Scene, Shape, Text, disc, line, moved, text_width

OPEN, GRID, EDGE = "#fbfbf9", "#d3d5d8", "#6f7682"
HIDDEN, FRESH = "#bcc1c9", "#fdf08a"
COVER, FLAGGED, MINED, SAFE = "#a9cdf0", "#d2d4d8", "#ffc247", "#a6e3d0"
ALARM, INPUT, OUTPUT, MUTED = "#c8102e", "#00569c", "#a34400", "#5c6370"

#: The game's colours for the clues 1 to 8, and four more for triangles.
_CLUE_INKS = (
    *("#1546d6", "#177a2b", "#d01c1c", "#14166e", "#7d1616", "#0a7479", "#111111", "#666666"),
    *("#7a1fa2", "#9a5200", "#a3146b", "#44560a"),
)
#: Tints of Okabe and Ito's palette for colour-blind readers, and of Tol's light one.
SIGNAL_FILLS = (
    *("#7cc4f0", "#f2b84b", "#5fc9a5", "#e3a3c7", "#f3ea6b", "#f09468"),
    *("#a9a4e8", "#bbcc55", "#b5ecf5", "#d9bfa0"),
)
#: Colour scales whose lightness runs one way, so that they survive greyscale.
ROUNDS = ("#fdf3a7", "#9bdc7c", "#35b0a0", "#34719f", "#46307e")
HOPE = ("#f7fbef", "#c9e8a8", "#7cc47f")
RISK = ("#fff8dc", "#fdd27a", "#f58b45", "#cc3b2e", "#7a0c2a")


class Look(NamedTuple):
    """A cell's face, with a mark or a text on it."""

    fill: str
    raised: bool = False
    mark: str = ""
    text: str = ""
    font: Font = "bold"
    ink: str = INK
    #: Its `tone`, if that does not follow from the rest.
    far: str = ""

    @property
    def tone(self) -> str:
        """The one colour that stands for the cell from far away."""
        if self.far:
            return self.far
        if self.mark in ("mine", "hollow mine"):
            return mix(self.fill, INK, 0.7)
        if self.fill == FLAGGED:
            return "#c9a9a9"
        if self.fill == COVER:
            return "#3f86cf"
        return mix(OPEN, GRID, 0.5) if self.fill == OPEN and self.text else self.fill

    def shaded(self) -> "Look":
        """The same cell on a dark square, for the rules that tell those from the light ones."""
        return self._replace(fill=mix(self.fill, INK, 0.2))

    def on(self, fill: str) -> "Look":
        """The same cell on another colour, with its text in black or white to suit."""
        return self._replace(fill=fill, ink=INK if lightness(fill) > 0.5 else PAPER)


def plain(code: int) -> Look:
    """The look of a cell of a board, by its code."""
    if code == COVERED:
        return Look(COVER, raised=True)
    if code == FLAG:
        return Look(FLAGGED, raised=True, mark="flag")
    if code == NUMBERLESS:
        return Look(OPEN, mark="dash")
    ink = _CLUE_INKS[(int(code) - 1) % len(_CLUE_INKS)]
    return Look(OPEN, text=str(code), ink=ink) if code else Look(OPEN)


MINE = Look(MINED, raised=True, mark="mine")
CLEARED = Look(SAFE, raised=True, mark="tick")
#: The same two, where only a requirement decides the cell.
DEMANDED_MINE = Look("#ffe7b0", raised=True, mark="hollow mine")
DEMANDED_SAFE = Look("#dcf3ec", raised=True, mark="hollow tick")


def channels(colour: str) -> tuple[int, ...]:
    """The red, green and blue of `#rrggbb`."""
    return tuple(bytes.fromhex(colour[1:]))


def mix(first: str, second: str, share: float) -> str:
    """The colour that lies `share` of the way from `first` to `second`."""
    pairs = zip(channels(first), channels(second), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lightness(colour: str) -> float:
    """The grey that a colour prints as, from 0 to 1."""
    red, green, blue = channels(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def shade(scale: Sequence[str], share: float) -> str:
    """The colour `share` of the way along a scale."""
    place = share * (len(scale) - 1)
    index = min(int(place), len(scale) - 2)
    return mix(scale[index], scale[index + 1], place - index)


_TICK = "#04543c"
#: Marks for a cell whose inner circle has the radius 0.5.
MARKS: dict[str, list[Shape]] = {
    "flag": [
        Shape(((0.1, -0.31), (0.1, 0.07), (-0.27, -0.12)), "#d81e1e"),
        line(((0.1, -0.29), (0.1, 0.24)), INK, 0.055),
        Shape(((-0.19, 0.3), (0.0, 0.19), (0.17, 0.19), (0.27, 0.3)), INK),
    ],
    "mine": [
        *(
            line(((-x, -y), (x, y)), INK, 0.06)
            for x, y in ((0.31, 0), (0, 0.31), (0.21, 0.21), (0.21, -0.21))
        ),
        disc((0, 0), 0.225, INK),
        disc((-0.075, -0.075), 0.055, PAPER),
    ],
    "tick": [line(((-0.2, 0.02), (-0.06, 0.18), (0.21, -0.18)), _TICK, 0.1)],
    "hollow mine": [
        *(line(((-x, -y), (x, y)), OUTPUT, 0.06) for x, y in ((0.33, 0), (0, 0.33))),
        *(line(((-0.23, -y), (0.23, y)), OUTPUT, 0.06) for y in (0.23, -0.23)),
        disc((0, 0), 0.2, PAPER, OUTPUT, 0.07),
    ],
    "hollow tick": [
        line(((-0.21, 0.02), (-0.06, 0.19), (0.22, -0.19)), colour, width)
        for colour, width in ((OUTPUT, 0.19), (PAPER, 0.08))
    ],
    "dash": [line(((-0.13, 0), (0.13, 0)), MUTED, 0.07)],
    "cross": [line(((-0.2, -y), (0.2, y)), ALARM, 0.1) for y in (0.2, -0.2)],
}


def face(outline: tuple[Point, ...], look: Look) -> Scene:
    """A cell with this look. `outline` is a regular polygon round the origin."""
    sides = list(zip(outline, (*outline[1:], outline[0]), strict=True))
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in sides]
    radius = math.hypot(*middles[0])
    if look.raised:
        keep = 1 - 0.075 / radius
        parts: Scene = [Shape(outline, mix(look.fill, PAPER, 0.65))]
        shadow = mix(look.fill, INK, 0.3)
        parts += [
            Shape((a, b, (0.0, 0.0)), shadow)
            for (a, b), (x, y) in zip(sides, middles, strict=True)
            if x + 1.2 * y > 0
        ]
        parts.append(Shape(tuple((x * keep, y * keep) for x, y in outline), look.fill))
        parts.append(Shape(outline, None, EDGE, 0.025))
    else:
        edge = GRID if look.fill == OPEN else mix(look.fill, INK, 0.15)
        parts = [Shape(outline, look.fill, edge, 0.03)]
    if look.mark:
        inks: dict[str | None, str] = {} if look.ink == INK else {INK: look.ink, _TICK: look.ink}
        mark = [
            replace(s, fill=inks.get(s.fill, s.fill), stroke=inks.get(s.stroke, s.stroke))
            for s in MARKS[look.mark]
        ]
        parts.append(moved(mark, 0, 0, 2 * radius))
    if look.text:
        size = radius * {"italic": 1.5, "bold": 1.25, "sans": 0.95}[look.font]
        size *= min(1.0, 1.55 * radius / text_width(look.text, size, look.font))
        parts.append(Text(look.text, (0.0, 0.0), size, look.ink, look.font))
    return parts
