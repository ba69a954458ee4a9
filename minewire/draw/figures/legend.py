"""Keys to what the colours and marks of a figure mean."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import product

from minewire.core.rules.tiling import Tiling
from minewire.core.rules.words import rule_sentences
from minewire.draw.figures.grid import outline
from minewire.draw.figures.looks import Look, face, plain, shade
from minewire.draw.scene import INK, PAPER, Box, Scene, Shape, Text, beside, moved, stacked

_SIZE = 0.5
_NEIGHBOUR, _LINE = "#4c9be8", "#9aa1ad"


def key(tiling: Tiling, look: Look, meaning: str, ring: str | None = None) -> Scene:
    """One cell with its meaning; `ring` is the colour of a line round it."""
    corners = outline(tiling, 0, 0)
    cell = face(corners, look) + ([Shape(corners, None, ring, 0.11)] if ring else [])
    return beside([cell, [Text(meaning, size=_SIZE)]], 0.25)


def neighbourhood(tiling: Tiling) -> list[Shape]:
    """A black cell among the blue ones that it sees; nothing if they are the ordinary ones."""
    sight = tiling.rule.sight
    seen = [step for step, _ in sight.steps((0, 0))]
    (up, left), fills = sight.margin, {(0, 0): INK} | dict.fromkeys(seen, _NEIGHBOUR)
    is_usual = tiling.base.is_ordinary and seen == list(tiling.steps)
    cells = () if is_usual else product(range(-up, up + 1), range(-left, left + 1))
    return [
        Shape(tuple(tiling.corners(*cell)), fills.get(cell, PAPER), _LINE, 0.07) for cell in cells
    ]


def rule_keys(tiling: Tiling) -> list[Scene]:
    """The key that says the rule and shows the neighbourhood, if a reader needs one."""
    if tiling.is_ordinary:
        return []
    lines = (line for sentence in rule_sentences(tiling) for line in textwrap.wrap(sentence, 100))
    words = stacked(([Text(line, size=_SIZE)] for line in lines), 0.1)
    patch = neighbourhood(tiling)
    keys = [beside([[moved(patch, 0, 0, 0.42)], words], 0.25) if patch else words]
    return keys + [key(tiling, plain(0).shaded(), "a dark cell")] * tiling.has_dark_cells


def colour_bar(scale: Sequence[str], steps: int, name: str, ends: Iterable[str]) -> Scene:
    """A scale in `steps` steps, after its name and between the values at its ends."""
    length, height = 6.0, 0.55
    bar: Scene = [
        Shape(
            Box(length * i / steps, 0, length, height).corners, shade(scale, i / (steps - 1 or 1))
        )
        for i in range(steps)
    ]
    bar.append(Shape(Box(0, 0, length, height).corners, None, INK, 0.025))
    low, high = ends
    return beside([[Text(f"{name}:  {low}", size=_SIZE)], bar, [Text(high, size=_SIZE)]], 0.25)
