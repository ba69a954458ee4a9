"""The picture of a board, with whatever is to be shown on it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import Board, Placed
from minewire.core.rules.cells import COVERED, NUMBERLESS, Mask
from minewire.core.rules.shapes import Cell, Point
from minewire.draw.figures.callouts import Callout, callout_scene, place_tags, shortened, worth
from minewire.draw.figures.diagram import diagram_scene
from minewire.draw.figures.grid import CellCanvas, centres
from minewire.draw.figures.labels import Bracket, label_scene, place_labels
from minewire.draw.figures.legend import key, rule_keys
from minewire.draw.figures.looks import (
    ALARM,
    INPUT,
    OUTPUT,
    plain,
)
from minewire.draw.figures.outlines import alarm_scene, in_view, name_scene, outline_scene
from minewire.draw.figures.paint import (
    paint_answers,
    paint_replay,
    paint_shown,
    paint_signals,
    shown_keys,
)
from minewire.draw.figures.places import named_boxes
from minewire.draw.figures.problem import has_picture, pin_colours, problem_scene
from minewire.draw.figures.shown import Shown, from_inputs, gate_values, outputs_despite
from minewire.draw.figures.signals import Signals, find_signals
from minewire.draw.figures.values import paint_values, wire_signs
from minewire.draw.options import Options
from minewire.draw.scene import (
    INK,
    PAPER,
    Box,
    Points,
    Scene,
    Shape,
    Stamp,
    attached,
    bounds,
    disc,
    moved,
    wrapped,
)
from minewire.encode import Encoding, encoding_of
from minewire.gadgets.kinds import COUNTING

_Key = TypeVar("_Key")

_FEW_RINGS, _MOST_RINGS = 12, 2000
#: Gadgets are named in pictures of fewer cells across.
_NAMED_SIDE = 130
#: Likewise the gates of a board with labels, which lie further apart.
_GATES_SIDE = 400
#: The least size of their names, for which such a board has room.
_GATE_NAME = 1.0
#: Up to this side, the labels of clauses and gates can be read.
_LABELLED_SIDE = 2000
#: The most sites of a variable that lie on the left of its pin.
_RAIL_END = 5


def board_grid(board: Board, options: Options) -> CellCanvas:
    """The plain cells of the region to be shown."""
    rows, columns = options.window(board)
    return CellCanvas(board.tiling, board.cells[rows, columns], (rows.start, columns.start))


def board_scene(board: Board, options: Options, overview: float | None = None) -> Scene:
    """The picture; with `overview`, its cells are an image of that many pixels to the unit."""
    figure = BoardFigure(board, options, overview)
    return figure.scene(figure.shown)


class BoardFigure:
    """A picture whose cells can change while its tags, labels and key stay in their places."""

    def __init__(
        self,
        board: Board,
        options: Options,
        overview: float | None = None,
        rim: Sequence[Scene] = (),
    ) -> None:
        """`rim` has lettering to stand round the cells, which tags then keep off."""
        options.check(board)
        self._rim = rim
        self.board, self.options, self._overview = board, options, overview
        self.window, self._plain = options.window(board), board_grid(board, options)
        self._side = max(self._plain.box.width, self._plain.box.height)
        #: The size of the lettering on tags.
        self.size = max(0.7, self._side / 100, min(self._side / 55, 1.6))
        self._bits = options.input_bits(board)
        #: All that the options give away.
        self.shown: Shown | None = None
        if options.layout is not None:
            self.shown = Shown(options.layout.mask(board.shape))
        elif self._bits is not None:
            self.shown = from_inputs(self.signals.structure, self._bits)
        self._tags: list[tuple[Box, Point]] | None = None

    @cached_property
    def signals(self) -> Signals:
        """The signals that the cells carry."""
        return find_signals(self.board, self.options.circuit)

    @cached_property
    def _signs(self) -> NDArray[np.int8]:
        return wire_signs(self.board, self.signals)

    def scene(self, shown: Shown | None) -> Scene:
        """The picture with `shown`, which is all or part of what the options give away."""
        board, options, window = self.board, self.options, self.window
        grid, keys = board_grid(board, options), []
        ringed = np.zeros(grid.looks.shape, np.bool_)
        if shown is not None and self.shown is not None:
            broken = shown.broken(board)[window]
            ringed = broken & (self.size > 1)
            paint_shown(grid, board.cells[window], shown, broken, window)
            if by_value := options.values and bool(board.inputs) and not options.signals:
                paint_values(grid, board, shown, self._signs, window, ~broken)
            keys += shown_keys(board, self.shown, shown.decided is not None, window, by_value)
        if options.signals:
            paint_signals(grid, board.cells[window] == COVERED, self.signals, window)
        if options.replay:
            keys += paint_replay(grid, board, window)
        keys += paint_answers(grid, options)
        if (board.cells[window] == NUMBERLESS).any():
            keys.append(key(board.tiling, plain(NUMBERLESS), "safe, without a number"))
        return self.around(grid, keys, shown, ringed)

    def around(
        self, grid: CellCanvas, keys: Sequence[Scene], shown: Shown | None, ringed: Mask
    ) -> Scene:
        """Painted cells, with all that stands on them and round them."""
        ringed = ringed.copy()
        ringed[grid.find(filter(grid.holds, self.options.highlight))] = True
        scene = grid.shapes() if self._overview is None else [grid.overview(self._overview)]
        results = {b.result: b.result for b in self._brackets if b.result is not None}
        scene += label_scene(self._brackets, self._values(shown, results))
        scene += self._notes[0] + _rings(grid, ringed, self.size)
        scene += alarm_scene(self._unmet(shown), grid, self.size)
        scene += [item for part in self._rim for item in part]
        if shown is not self.shown:  # Leave room for rings that are still to come.
            scene.append(Shape(grid.box.grown(0.5 * self.size).corners))
        callouts = self._callouts(shown)
        if self._tags is None:
            ways = zip(callouts, self._callouts(self.shown), strict=True)
            longest = [max(pair, key=lambda callout: len(callout.text)) for pair in ways]
            labels = [*self._notes[1], *self._ring_boxes(ringed)]
            self._tags = list(place_tags(grid, self._worth, longest, self.size, labels))
        scene += callout_scene(grid, callouts, self._tags, self.size)
        if keys := [*rule_keys(self.board.tiling), *keys]:
            zoom = self.size / 0.7
            legend = wrapped(keys, max(grid.box.width / zoom, 12), (0.9, 0.3))
            scene = attached(scene, [moved(legend, 0, 0, zoom)], (0, 1), 0.6 * zoom)
        if self.options.circuit is not None:
            return self._with_sketch(scene, self._diagram, shown, 1.4)
        if self._problem is not None and has_picture(self._problem):
            return self._with_sketch(scene, self._problem_scene, shown, 2.8)
        return scene

    @cached_property
    def _problem(self) -> Encoding[Any] | None:
        """The problem that the board encodes, unless the pins or a part of it are left out."""
        is_whole = self.options.pins and self.options.region is None
        return encoding_of(self.board) if is_whole else None

    def _problem_scene(self, shown: Shown | None) -> Scene:
        assert self._problem is not None
        return problem_scene(self._problem, self._values(shown, self.board.inputs))

    def _unmet(self, shown: Shown | None) -> list[Placed]:
        """The named constraints in whose gadgets a clue is broken, unless they are many."""
        if shown is None or not self.options.pins or not (broken := shown.broken(self.board)).any():
            return []
        # A clue that breaks elsewhere shows that some wire does not follow its signal. That wire
        # may break a constraint which the inputs meet.
        elsewhere = broken.copy()
        for gadget in self.board.gadgets:
            if gadget.kind in COUNTING or gadget.kind.startswith("force"):
                elsewhere[self.board.box(gadget)] = False
        if elsewhere.any():
            return []
        named = (g for g in named_boxes(self.board).values() if g.kind in COUNTING)
        unmet = [g for g in named if broken[self.board.box(g)][1:-1, 1:-1].any()]
        return unmet if len(unmet) <= _FEW_RINGS else []

    def _ring_boxes(self, ringed: Mask) -> list[Box]:
        """The boxes of these rings and of all that are still to come, unless there are many."""
        if self.shown is not None and self.size > 1:
            ringed = ringed | self.shown.broken(self.board)[self.window]
        cells = (np.argwhere(ringed) + self._plain.origin).tolist()
        middles = (self.board.tiling.centre(*cell) for cell in cells)
        radius = 1.15 * _ring_radius(len(cells), self.size)
        few = len(cells) <= _MOST_RINGS
        return [Box(x, y, x, y).grown(radius) for x, y in middles] if few else []

    @cached_property
    def _worth(self) -> Points:
        # From far away no cell can be made out, and a table of them all would be large.
        close = self._side < 4 * _NAMED_SIDE
        return worth(self.board, self.window) if close else np.zeros((0, 0))

    @cached_property
    def _brackets(self) -> list[Bracket]:
        if not self.options.pins or self._side >= _LABELLED_SIDE:
            return []
        margin = self._frame.bottom - self._plain.box.bottom
        return place_labels(self.board, self._plain, self.shown is not None, margin)

    @cached_property
    def _frame(self) -> Box:
        """The cells with their rim."""
        return bounds([Shape(box.corners) for box in (self._plain.box, *map(bounds, self._rim))])

    @cached_property
    def _notes(self) -> tuple[Scene, list[Box]]:
        """The gadgets' outlines and names, and the boxes of all words that tags must keep off.

        A board with labels always shows its gates, since an inverter looks much like padding.
        """
        board, grid, outlines = self.board, self._plain, self.options.outlines
        words = [*(box for b in self._brackets for box in b.boxes), *map(bounds, self._rim)]
        is_close = self._side < _GATES_SIDE and bool(board.labels) and self.options.pins
        gadgets = in_view(board, grid, outlines) if outlines or is_close else []
        scene = outline_scene(gadgets, grid, max(0.07, self._side / 3000))
        if self._side >= _NAMED_SIDE:
            gadgets = in_view(board, grid, False) if is_close else []
        size = max(0.75 * self.size, _GATE_NAME * is_close)
        names, boxes = name_scene(board, gadgets, grid, self._worth, size, words)
        return scene + names, words + boxes

    def _values(self, shown: Shown | None, pins: Mapping[_Key, Cell]) -> dict[_Key, int]:
        """The values of those pins that `shown` gives away."""
        if shown is None:
            return {}
        undecided = shown.undecided(self.board)
        return {name: int(shown.mines[cell]) for name, cell in pins.items() if not undecided[cell]}

    def _callouts(self, shown: Shown | None) -> list[Callout]:
        board, callouts = self.board, []
        tints = {} if self._problem is None else pin_colours(self._problem)
        for pins, colour in ((board.inputs, INPUT), (board.outputs, OUTPUT)):
            values = self._values(shown, pins)
            if colour == OUTPUT and shown is not None and self.options.layout is None:
                values = outputs_despite(board, shown, values)
            for name, cell in pins.items():
                text = shortened(name) + (f" = {values[name]}" if name in values else "")
                forced = name in board.require and (colour == OUTPUT or name not in board.outputs)
                if forced and values.get(name) != board.require[name]:
                    text += f" (must be {board.require[name]})"
                lane = self._lane(cell) if colour == INPUT and board.labels else None
                tint = tints.get(name, colour) if colour == INPUT else colour
                is_solid = colour == OUTPUT or (name in tints and values.get(name) == 1)
                callouts.append(Callout(cell, text, tint, is_solid, lane))
        if board.start is not None:
            callouts.append(Callout(board.start, "start", INK))
        return [c for c in callouts if self.options.pins and self._plain.holds(c.cell)]

    def _lane(self, pin: Cell) -> tuple[float, float] | None:
        """From the picture's left edge to the rail that starts at a pin, if the way is clear."""
        (row, column), tiling, first = pin, self.board.tiling, self._plain.origin[1]
        used = np.flatnonzero(self.board.cells[row, first : column + 1]) + first
        if not len(used) or column - used[0] > _RAIL_END * tiling.parts:
            return None
        return self._frame.left, tiling.centre(row, int(used[0]))[0] - 0.5

    def _diagram(self, shown: Shown | None) -> Scene:
        circuit, board = self.options.circuit, self.board
        assert circuit is not None
        fills, values = {}, None
        if self.options.signals:
            signals = self.signals
            fills = {n: signals.fills[signals.colours[s >> 1]] for n, s in signals.carried.items()}
        if shown is not None:
            read: dict[int, int | None] = {}
            if shown.decided is not None:
                literals = self.signals.literals[shown.decided]
                true = set((literals ^ ~shown.mines[shown.decided]).tolist())
                for node, literal in self.signals.carried.items():
                    read[node] = 1 if literal in true else 0 if literal ^ 1 in true else None
            values = gate_values(circuit, self._values(shown, board.inputs), read)
        return diagram_scene(circuit, values, fills)

    def _with_sketch(
        self, scene: Scene, draw: Callable[[Shown | None], Scene], shown: Shown | None, zoom: float
    ) -> Scene:
        """The picture with a sketch on its left, whose letters are up to `zoom` times the tags'."""
        sketch = draw(shown)
        if shown is not self.shown:  # Leave room for the values that are still to come.
            sketch.append(Shape(bounds(draw(self.shown)).corners))
        box, side = bounds(sketch), max(self._side, 20)
        scale = min(zoom * self.size, 1.2 * side / max(box.width, 1), side / max(box.height, 1))
        return attached(
            scene, [moved(sketch, 0, 0, round(scale, 2) or scale)], (-1, 0), 2 * self.size
        )


def _ring_radius(count: int, size: float) -> float:
    """Large enough to be found, unless so many would swamp the cells."""
    return max(0.5, 0.5 * size) if count <= (_MOST_RINGS if size > 2 else _FEW_RINGS) else 0.5


def _rings(grid: CellCanvas, ringed: Mask, size: float) -> Scene:
    rows, columns = (np.argwhere(ringed) + grid.origin).T
    if not len(rows):
        return []
    radius = _ring_radius(len(rows), size)
    ring = [
        disc((0, 0), radius, None, PAPER, 0.3 * radius),
        disc((0, 0), radius, None, ALARM, 0.18 * radius),
    ]
    return [Stamp(ring, centres(grid.tiling, rows, columns))]
