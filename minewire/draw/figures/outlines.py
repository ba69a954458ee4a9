"""Where the placed gadgets of a board lie."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np

from minewire.core.board import Board, Placed
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.draw.figures.callouts import VITAL, hiding, overlaps, shortened
from minewire.draw.figures.grid import CellCanvas, border, period
from minewire.draw.figures.looks import ALARM, MUTED
from minewire.draw.scene import (
    INK,
    PAPER,
    Box,
    Points,
    Scene,
    Shape,
    Stamp,
    Text,
    bounds,
    text_width,
)
from minewire.gadgets.kinds import COUNTING

GATE_KINDS = frozenset({"and", "or", "xor", "inverter", "adder-multiplier", "peek", *COUNTING})

_LABEL_SIZE = 0.34
#: The size of a name on a gadget that only carries signals, as a share of a gate's; and its paper.
_PLUMBING, _PALE = 0.55, "#e4e6ea"
#: Where along a side of a box its label may stand.
_SHARES = np.linspace(0, 1, 9)


def normalised(tiling: Tiling, placed: Placed) -> tuple[Placed, tuple[float, float]]:
    """The same box in the tiling's first period, and how far that is from the real one."""
    across, down = period(tiling)
    home = placed._replace(row=placed.row & 1, column=placed.column & 1, signal="")
    return home, ((placed.column >> 1) * across, (placed.row >> 1) * down)


def meaning(board: Board, placed: Placed) -> str:
    """What to call a gadget. A forced end's kind speaks of its wire, which may be negated."""
    if placed.kind == "inverter" and board.labels:
        return "not"
    if not placed.kind.startswith("force"):
        return placed.kind
    if (name := placed.signal) in board.require or (name := name[1:]) in board.require:
        return f"forces {shortened(name)} = {board.require[name]}"
    return f"constant {placed.signal}" if placed.signal in ("0", "1") else "forced end"


def _is_logic(placed: Placed) -> bool:
    return placed.kind in GATE_KINDS or placed.kind.startswith("force")


def in_view(board: Board, grid: CellCanvas, plumbing: bool) -> list[Placed]:
    """The gates and constants that `grid` shows; with `plumbing`, then all else but plain wire."""
    found = []
    for placed in board.gadgets:
        is_untagged = _is_logic(placed) and not meaning(board, placed).startswith("forces")
        if placed.kind != "wire" and (plumbing or is_untagged):
            first, last = _ends(board.tiling, placed)
            if all(last[i] >= grid.origin[i] > first[i] - grid.looks.shape[i] for i in (0, 1)):
                found.append(placed)
    return sorted(found, key=lambda placed: not _is_logic(placed))


def outline_scene(gadgets: Sequence[Placed], grid: CellCanvas, pen: float) -> Scene:
    """A line round what `grid` shows of each gadget: heavy for logic, and light for the rest."""
    tiling = grid.tiling
    whole: defaultdict[Placed, list[tuple[float, float]]] = defaultdict(list)
    scene: Scene = []

    def outline(placed: Placed, cells: Iterable[Cell]) -> Scene:
        colour, width = (INK, 2 * pen) if _is_logic(placed) else (MUTED, pen)
        return [*border(tiling, cells, colour, width)]

    for placed in reversed(gadgets):
        if all(map(grid.holds, _ends(tiling, placed))):
            home, shift = normalised(tiling, placed)
            whole[home].append(shift)
        else:
            scene += outline(placed, filter(grid.holds, placed.cells(tiling)))
    for home, shifts in whole.items():
        scene.append(Stamp(outline(home, home.cells(tiling)), np.array(shifts)))
    return scene


def alarm_scene(unmet: Sequence[Placed], grid: CellCanvas, size: float) -> Scene:
    """A heavy line round each gadget whose constraint is not met, and that in words."""
    scene: Scene = []
    for placed in unmet:
        if lines := border(grid.tiling, filter(grid.holds, placed.cells(grid.tiling)), ALARM, 0.3):
            box, text = bounds(lines), f"not met: {shortened(placed.signal)}"
            half, y = text_width(text, size) / 2 + 0.3 * size, box.top - 0.9 * size
            x = max(grid.box.left + half, min((box.left + box.right) / 2, grid.box.right - half))
            plate = Box(x - half, y - 0.7 * size, x + half, y + 0.7 * size)
            scene += [*lines, Shape(plate.corners, ALARM), Text(text, (x, y), size, PAPER)]
    return scene


def _ends(tiling: Tiling, placed: Placed) -> tuple[Cell, Cell]:
    last = placed.row + placed.height - 1
    return (placed.row, placed.column), (last, placed.span(tiling, last).stop - 1)


def name_scene(
    board: Board,
    gadgets: Sequence[Placed],
    grid: CellCanvas,
    busy: Points,
    size: float,
    labels: Sequence[Box],
) -> tuple[Scene, list[Box]]:
    """Each gadget's name on its outline, and the boxes of these names. Earlier ones choose first.

    A name is as near to `size` as it can be while it hides no other label and no cell that
    matters. One that finds no such place is left out. Those of plumbing are smaller and lighter.
    """
    scene: Scene = []
    taken = list(labels)
    shown = [
        (placed, cells)
        for placed in gadgets
        if (cells := list(filter(grid.holds, placed.cells(board.tiling))))
    ]
    boxed = np.zeros(grid.looks.shape, np.bool_)
    boxed[grid.find(cell for _, cells in shown for cell in cells)] = True
    for placed, cells in shown:
        foreign = boxed.copy()
        foreign[grid.find(cells)] = False
        text, is_logic = meaning(board, placed), _is_logic(placed)
        wanted = size if is_logic else _PLUMBING * size
        sizes = np.linspace(max(wanted, _LABEL_SIZE), max(wanted / 2, _LABEL_SIZE), 4).tolist()
        options = [_places(board.tiling, cells, text, each) for each in sizes]
        boxes, costs = (np.concatenate(part) for part in zip(*options, strict=True))
        costs += np.repeat(np.arange(4), len(boxes) // 4) * (12 if is_logic else 3)
        costs += 2 * hiding(grid, busy, boxes, 0.25) + 8 * (hiding(grid, foreign, boxes, 0.2) > 0)
        costs += VITAL * overlaps(boxes, np.reshape(taken, (-1, 4)), 0.1)
        if grid.looks.shape != board.shape:  # A region's picture ends with the region.
            limit = grid.box.grown(0.28)
            costs += VITAL * ((boxes[:, :2] < limit[:2]) | (boxes[:, 2:] > limit[2:])).any(axis=1)
        if costs[best := int(costs.round(6).argmin())] < VITAL:
            taken.append(tag := Box(*boxes[best].tolist()))
            middle = (tag.left + tag.right) / 2, (tag.top + tag.bottom) / 2
            fill, ink = (INK, PAPER) if is_logic else (_PALE, INK)
            scene += [Shape(tag.corners, fill), Text(text, middle, tag.height / 1.3, ink)]
    return scene, taken[len(labels) :]


def _places(tiling: Tiling, cells: list[Cell], text: str, size: float) -> tuple[Points, Points]:
    """Boxes for a name round the outline of some cells, and how ill each one sits."""
    width, height = text_width(text, size) + 0.5 * size, 1.3 * size
    rows = [
        bounds([Shape(tuple(tiling.corners(*cell))) for cell in (row[0], row[-1])])
        for row in (list(group) for _, group in groupby(cells, itemgetter(0)))
    ]
    corners, costs = [], []
    for side, edge, way in ((rows[0], rows[0].top, -1), (rows[-1], rows[-1].bottom, 1)):
        # On the line, inside it, outside it, and on the line past the first row of cells.
        for shift, cost in ((0, 0.0), (-height / 2, 0.2), (height / 2, 1.0), (-side.height, 3.0)):
            for share in _SHARES.tolist():
                left = side.left + share * (side.width - width)
                corners.append((left, edge + way * shift - height / 2))
                costs.append(cost + 0.5 * share + (way > 0) + max(0.0, width - side.width))
        # Beyond a corner, which is all that is left where a wire comes through a narrow side.
        for reach in (1, 2):
            for left in (side.right - reach, side.left + reach - width):
                corners.append((left, edge + (way - 1) * height / 2))
                costs.append(7.0 - reach)
    for index, side in enumerate(rows):
        top, off_middle = (side.top + side.bottom - height) / 2, abs(index / len(rows) - 0.4)
        corners += [(side.right, top), (side.left - width, top)]
        costs += [2.5 + off_middle, 2.7 + off_middle]
    return np.hstack([corners, np.add(corners, (width, height))]), np.array(costs)
