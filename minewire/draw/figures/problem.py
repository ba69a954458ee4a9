"""The problem that a board encodes, to stand beside it: its graph or its grid.

A node or cell has the colour of its pins' tags, and shows what its inputs have chosen.
"""

import colorsys
import math
from collections.abc import Hashable, Mapping
from itertools import product
from typing import Any

import numpy as np

from minewire.core.rules.shapes import Point
from minewire.draw.figures.callouts import shortened
from minewire.draw.figures.looks import MUTED, SIGNAL_FILLS, mix
from minewire.draw.scene import INK, PAPER, Box, Scene, Shape, Text, disc, line, text_width
from minewire.encode.encoding import Encoding

#: The radius of a node and the side of a grid's cell, in drawing units.
_RADIUS, _CELL = 0.75, 1.6
#: A larger graph is not drawn, as no one could read it.
_MOST_NODES = 200
_TAKEN = "\N{BLACK CIRCLE}"


def part_colours(problem: Encoding[Any]) -> dict[Hashable, str]:
    """A dark colour for each part. Hues go on by the golden angle, so that neighbours differ."""
    tints = (colorsys.hls_to_rgb(0.6 + 0.381966 * i, 0.3, 0.85) for i in range(len(problem.parts)))
    colours = ("#" + bytes(round(255 * share) for share in tint).hex() for tint in tints)
    return dict(zip(problem.parts, colours, strict=True))


def pin_colours(problem: Encoding[Any]) -> dict[str, str]:
    """The colour of each input's part, if the problem has a picture."""
    colours = part_colours(problem) if has_picture(problem) else {}
    return {signal.name: colours[part] for part in colours for signal in problem.parts[part]}


def has_picture(problem: Encoding[Any]) -> bool:
    """Whether it is about a grid, or about a graph that can be drawn."""
    return bool(problem.grid) or 0 < len(problem.graph or ()) <= _MOST_NODES


def problem_scene(problem: Encoding[Any], values: Mapping[str, int]) -> Scene:
    """The graph or the grid, with the choices that the `values` of some inputs make."""
    choices: dict[Any, list[str]] = {part: [] for part in problem.parts}
    for part, signals in problem.parts.items():
        for name in (signal.name for signal in signals if values.get(signal.name)):
            choices[part].append(name.rpartition(":")[2] * (name != str(part) and ":" in name))
    return (_grid_scene if problem.grid else _graph_scene)(problem, choices)


def _grid_scene(problem: Encoding[Any], choices: Mapping[Any, list[str]]) -> Scene:
    colours, size, scene = part_colours(problem), len(problem.grid), Scene()
    for row, column in product(range(size), repeat=2):
        box = Box(column * _CELL, row * _CELL, (column + 1) * _CELL, (row + 1) * _CELL)
        given, colour = problem.grid[row][column], colours[row, column]
        scene.append(Shape(box.corners, PAPER if given else mix(colour, PAPER, 0.86), MUTED, 0.04))
        if text := given or "".join(choice or _TAKEN for choice in choices[row, column]):
            middle = box.left + _CELL / 2, box.top + _CELL / 2
            fitting = min(1.0, 0.85 * _CELL / text_width(text, 1.0, "bold"))
            scene.append(Text(text, middle, fitting, INK if given else colour, "bold"))
    for place in range(size):
        along = (place + 0.5) * _CELL
        scene.append(Text(f"r{place}", (-0.25, along), 0.6, MUTED, anchor=1))
        scene.append(Text(f"c{place}", (along, -0.5), 0.6, MUTED))
    side, end = math.isqrt(size) if problem.stated["name"] == "sudoku" else size, size * _CELL
    for at in (place * _CELL for place in range(0, size + 1, side)):
        scene += [line(((at, 0), (at, end)), INK, 0.11), line(((0, at), (end, at)), INK, 0.11)]
    return scene


def _graph_scene(problem: Encoding[Any], choices: Mapping[Any, list[str]]) -> Scene:
    assert problem.graph is not None
    colours, places = part_colours(problem), _places(problem)
    scene: Scene = [line((places[u], places[v]), MUTED, 0.08) for u, v in problem.graph.edges]
    for node, (x, y) in places.items():
        name, chosen = shortened(str(node)), choices[node]
        number = int(chosen[0]) if len(chosen) == 1 and chosen[0].isdigit() else 0
        fill = SIGNAL_FILLS[number % len(SIGNAL_FILLS)] if chosen else PAPER
        scene.append(disc((x, y), _RADIUS, fill, colours[node], 0.16))
        size = min(0.8, 1.7 * _RADIUS / text_width(name, 1.0, "bold"))
        scene.append(Text(name, (x, y), size, INK, "bold"))
        if chosen:
            caption = ",".join(choice or "taken" for choice in chosen)
            outward = 1 + (_RADIUS + 0.35 + text_width(caption, 0.6) / 2) / math.hypot(x, y)
            scene.append(Text(caption, (x * outward, y * outward), 0.6))
    return scene


def _places(problem: Encoding[Any]) -> dict[Hashable, Point]:
    """The nodes round a circle, where no edge can pass through one. Neighbours lie near."""
    import networkx as nx

    assert problem.graph is not None
    order = list(nx.dfs_preorder_nodes(problem.graph))
    radius = max(3.2, 3.6 * _RADIUS * len(order) / math.tau * (1 + len(order) / 40) ** 0.5)
    angles = np.linspace(0, math.tau, len(order), endpoint=False).tolist()
    return {
        node: (radius * math.sin(angle), -radius * math.cos(angle))
        for node, angle in zip(order, angles, strict=True)
    }
