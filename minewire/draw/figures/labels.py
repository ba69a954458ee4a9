"""The labels of a textbook board: a bracket under each clause or gate, with its text and value."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from minewire.core.board import LABEL_ROWS, Board, Placed, Upright
from minewire.core.rules.cells import COVERED
from minewire.core.rules.shapes import Cell, Point
from minewire.core.rules.tiling import Tiling
from minewire.draw.figures.grid import CellCanvas, border
from minewire.draw.figures.looks import ALARM
from minewire.draw.figures.outlines import GATE_KINDS
from minewire.draw.scene import INK, PAPER, Box, Scene, Shape, Text, line, text_width

#: The size of the lettering, in rows of cells.
_SIZE = 1.9
_VALUE = "{} = {}"


class Bracket(NamedTuple):
    """A label in its place."""

    text: str
    points: list[Point]
    middle: Point
    size: float
    #: The room for the text, with a value if one may come.
    room: Box
    #: The cell that holds a mine when the gate gives 1, if its value is to be shown.
    result: Cell | None
    #: Whether it is an OR among the terms of a requirement, and the line round its gadgets.
    is_clause: bool
    outline: Scene

    @property
    def boxes(self) -> list[Box]:
        """What no tag may hide."""
        (left, top), (_, y), *_, (right, _) = self.points
        return [self.room, Box(left, y, right, y), *(Box(x, top, x, y) for x in (left, right))]


def place_labels(
    board: Board, grid: CellCanvas, valued: bool = False, margin: float = 0.0
) -> list[Bracket]:
    """The labels whose middles are in view. Those of equal kind and width get equal lettering.

    A label that hangs below the board keeps `margin` from it.
    """
    tiling, frame = board.tiling, grid.box
    rise = tiling.centre(2, 0)[1] / 2 - tiling.centre(0, 0)[1] / 2
    corners = {label: _corners(tiling, label) for label in board.labels}
    results = label_results(board) if valued else {}
    widths = {
        label: text_width(_VALUE.format(label.signal, 0) if label in results else label.signal, 1)
        for label in board.labels
    }
    sizes: dict[tuple[str, int], float] = {}
    for label, (_, (left, _), (right, _), _) in corners.items():
        key = label.kind, label.width
        fitting = 0.9 * (right - left) / max(widths[label] + 0.3, 1)
        sizes[key] = min(sizes.get(key, _SIZE * rise), fitting)
    # Only at the board's own edge may a label hang out of the picture.
    is_last = grid.origin[0] + grid.looks.shape[0] == board.shape[0]
    brackets = []
    for label, points in corners.items():
        (_, top), (left, y), (right, _), _ = points
        x, size = (left + right) / 2, sizes[label.kind, label.width]
        if frame.left < x < frame.right and frame.top < top and (y < frame.bottom or is_last):
            drop = frame.bottom + margin - top if margin and y + size / 2 > frame.bottom else 0
            ends = [(min(max(at, frame.left), frame.right), down + drop) for at, down in points]
            room = _room((x, y + drop), widths[label] * size, size)
            result, is_clause = results.get(label), is_a_clause(board, label)
            cells = label._replace(height=label.height - LABEL_ROWS).cells(tiling)
            ring = border(tiling, filter(grid.holds, cells), ALARM, 0.4) if result else []
            brackets.append(
                Bracket(label.signal, ends, (x, y + drop), size, room, result, is_clause, ring)
            )
    return brackets


def is_a_clause(board: Board, label: Placed) -> bool:
    """Whether a label is that of an OR which the board needs to be true."""
    is_cnf = all(other.kind == "or" for other in board.labels[:-1])
    return label.kind == "or" and is_cnf and list(board.require.values()) == [1]


def label_scene(brackets: list[Bracket], values: Mapping[Cell, int]) -> Scene:
    """The labels, each with its gate's value if `values` has it. A false clause stands out."""
    scene: Scene = []
    for text, points, middle, size, _, result, is_clause, outline in brackets:
        if result is not None and result in values:
            text = _VALUE.format(text, values[result])
        is_false = is_clause and result is not None and values.get(result) == 0
        paper, ink = (ALARM, PAPER) if is_false else (PAPER, INK)
        gap = _room(middle, text_width(text, size), size)
        scene += [*outline * is_false, line(points, ALARM if is_false else INK, 0.16)]
        scene += [Shape(gap.corners, paper), Text(text, middle, size, ink)]
    return scene


def _room(middle: Point, width: float, size: float) -> Box:
    (x, y), half = middle, width / 2 + 0.15 * size
    return Box(x - half, y - 0.62 * size, x + half, y + 0.62 * size)


def _corners(tiling: Tiling, label: Placed) -> tuple[Point, Point, Point, Point]:
    """Down from the left of a label's gadgets, along the rows kept free, and up on the right."""

    def ends(row: int) -> tuple[Point, Point]:
        span = label.span(tiling, row)
        (left, y), (right, _) = tiling.centre(row, span[0]), tiling.centre(row, span[-1])
        return (left, y), (right - 1, y)

    free = label.row + label.height - LABEL_ROWS
    upper, lower = ends(free), ends(free + LABEL_ROWS // 2)
    top = upper[0][1] - (lower[0][1] - upper[0][1]) / 2
    return (lower[0][0], top), *lower, (lower[1][0], top)


def label_results(board: Board) -> dict[Placed, Cell]:
    """Each label's output cell: the covered one in the last column of its last gate."""
    if any(isinstance(label, Upright) for label in board.labels):
        return _probed_results(board)
    tiling, (height, width) = board.tiling, board.shape
    gates = [placed for placed in board.gadgets if placed.kind in GATE_KINDS]
    rows = np.array([gate.row for gate in gates])
    columns = np.array([gate.column - tiling.shear(gate.row) for gate in gates])
    results = {}
    for label in board.labels:
        down, across = rows - label.row, columns - label.column + tiling.shear(label.row)
        inside = (down >= 0) & (down < label.height) & (across >= 0) & (across < label.width)
        if inside.any():
            last = gates[int(np.where(inside, across, -1).argmax())]
            for row in range(max(0, last.row), min(height, last.row + last.height)):
                for column in last.span(tiling, row)[-tiling.parts :]:
                    if 0 <= column < width and board.cells[row, column] == COVERED:
                        results[label] = row, column
    return results


def _probed_results(board: Board) -> dict[Placed, Cell]:
    """On a board of tiles, a note of one cell marks each signal. A label's is its rightmost one."""
    probes = np.array([(g.row, g.column) for g in board.gadgets if g.height == g.width == 1])
    results = {}
    for label in board.labels if len(probes) else ():
        within = probes - (label.row, label.column)
        inside = ((within >= 0) & (within < (label.height - LABEL_ROWS, label.width))).all(axis=1)
        row, column = probes[np.where(inside, within[:, 1], -1).argmax()].tolist()
        if inside.any() and 0 <= row < board.height and 0 <= column < board.width:
            results[label] = row, column
    return results
