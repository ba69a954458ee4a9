"""Gadgets in the style of the papers: every covered cell bears the signal that it carries."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from minewire.core.errors import warn
from minewire.core.rules.shapes import Cell
from minewire.draw.figures.gadget.panels import Panels, State, port_arrow, table_scene, with_remarks
from minewire.draw.figures.gadget.printed import MOST_STATES, printed_scene
from minewire.draw.figures.legend import rule_keys
from minewire.draw.figures.looks import ALARM
from minewire.draw.scene import PRIME, Scene, Text, beside, stacked, wrapped
from minewire.formats.figures.figure import Figure
from minewire.gadgets.check.lies import find_lie
from minewire.gadgets.files.writer import picture_marks
from minewire.gadgets.gadget import Gadget, Port
from minewire.gadgets.lattice import board_cell, to_board
from minewire.gadgets.printed.checker import FigureReport, check_figure
from minewire.gadgets.wires import WIRES

Drawable = Gadget | Figure | FigureReport

_SHEET_WIDTH = 90.0


def _margin(gadget: Gadget) -> int:
    """The sites of wire to show at a port: whole pairs, so that the mines shown can be counted."""
    period = WIRES[gadget.tiling].period
    shortest = 2 if period > 2 else 3
    return shortest + period * (gadget.kind == "wire")


def _in_picture(gadget: Gadget, cell: Cell, margin: int) -> Cell:
    """Where an index of the gadget's arrays lies in the picture."""
    return board_cell(gadget.tiling, (cell[0] + margin, cell[1] + margin * gadget.tiling.parts))


def cell_labels(gadget: Gadget, margin: int) -> dict[Cell, tuple[int, str]]:
    """For each covered cell of the picture, the column of the table that it shows, and how."""
    columns, marks = picture_marks(gadget)
    names = list(columns)
    by_values = {
        gadget.states[:, r, c].tobytes(): marks[r][c] for r, c in np.argwhere(gadget.covered)
    }
    covered, states = gadget.wired(margin)
    labels = {}
    for r, c in np.argwhere(covered).tolist():
        values = states[:, r, c]
        if (mark := by_values.get(values.tobytes())) is None:
            opposite = by_values[(~values).tobytes()]
            mark = opposite + "'" if opposite in columns else opposite[:-1]
        name = mark if mark in columns else mark[:-1]
        text = name if mark in columns else name + PRIME
        labels[board_cell(gadget.tiling, (r, c))] = names.index(name), text
    return labels


def _port_arrows(gadget: Gadget, margin: int, state: int | None) -> Scene:
    """An arrow at the end of each port's wire, `margin` sites out, with the port's name."""
    scene: Scene = []
    for index, port in enumerate(gadget.ports):
        row, column = port.site(gadget.height, gadget.width)
        column = column * gadget.tiling.parts + WIRES[gadget.tiling].part
        down, right = port.side.step[0], port.side.step[1] * gadget.tiling.parts
        last, ahead = (
            _in_picture(gadget, (row + n * down, column + n * right), margin)
            for n in (margin, margin + 1)
        )
        text = _port_text(gadget, port)
        if state is not None:
            text = f"{port.name} = {gadget.relation[state][index]}"
        scene += port_arrow(gadget.tiling, last, ahead, text, port.is_input)
    return scene


def _port_text(gadget: Gadget, port: Port) -> str:
    """A port's name, and the earlier port's signal by which its cells are labelled, if any."""
    columns = dict(zip(gadget.ports, np.array(gadget.relation).T, strict=True))
    for other, values in columns.items():
        if other == port:
            break
        if len(set(differs := (values ^ columns[port]).tolist())) == 1:
            return f"{port.name} = {other.name}{PRIME * differs[0]}"
    return port.name


def mine_counts(gadget: Gadget) -> list[int]:
    """The mines that the figure shows in each state, flags included."""
    return [int(state.sum()) for state in gadget.wired(_margin(gadget)).states]


def truth_table(gadget: Gadget) -> list[list[str]]:
    """A header and a row for each state: the ports, the inner signals, and the mines shown."""
    columns, _ = picture_marks(gadget)
    body = zip(*columns.values(), mine_counts(gadget), strict=True)
    return [[*columns, "mines"], *([str(value) for value in row] for row in body)]


def gadget_scene(
    gadget: Gadget,
    *,
    states: bool = False,
    table: bool = True,
    signals: bool = True,
    state: int | None = None,
) -> Scene:
    """The labelled gadget, with its truth table beside it and, on request, its states below.

    With `state`, the gadget holds the mines of that row of its table. What its clues do not bear
    out is marked in red, with a warning.
    """
    tiling, margin, ports = gadget.tiling, _margin(gadget), gadget.ports
    if lie := find_lie(gadget):
        warn(f"the picture of {gadget.name} is wrong: {lie.reason}")
    blamed = [_in_picture(gadget, cell, margin) for cell in (lie.cells if lie else ())]
    panels = Panels(tiling, to_board(tiling, gadget.wired_cells(margin)), blamed)
    labels = cell_labels(gadget, margin)
    ruled = table_scene(
        truth_table(gadget), sum(port.is_input for port in ports), len(ports), state
    )
    held = None if state is None else to_board(tiling, gadget.wired(margin).states[state])
    picture = panels.lettered(labels, signals, held) + _port_arrows(gadget, margin, state)
    top = beside([picture, ruled if table else []], 1.5)
    top = with_remarks(top, [(lie.reason, ALARM)] if lie else [])
    if not states:
        return top
    columns, _ = picture_marks(gadget)
    # Where the ports do not tell the states apart, the free variables inside do.
    names = [port.name for port in ports] + [name for name, _ in gadget.variables]
    layouts = zip(gadget.wired(margin).states, mine_counts(gadget), strict=True)
    listed = (
        State({name: columns[name][row] for name in names}, to_board(tiling, mines), count)
        for row, (mines, count) in enumerate(layouts)
    )
    return stacked([top, panels.states(labels, listed)], 1.2)


def _checked(subject: Drawable) -> Gadget | FigureReport:
    """A printed figure is drawn with what its check finds, and with a warning of each fault."""
    if not isinstance(subject, Figure):
        return subject
    report = check_figure(subject)
    for promise, witness in report.witnesses.items():
        warn(f"the figure {subject.name} is not {promise}: {witness.reason}")
    return report


def state_count(subject: Drawable) -> int:
    """The states that an animation goes through."""
    found = _checked(subject)
    return len(found.states) if isinstance(found, Gadget) else len(found.states[:MOST_STATES]) or 1


def any_scene(subject: Drawable, step: int | None, **shown: bool) -> Scene:
    """The scene of a gadget or of a printed figure; with `step`, that many states along."""
    subject = _checked(subject)
    state = None if step is None else step % state_count(subject)
    if isinstance(subject, Gadget):
        return gadget_scene(subject, **shown, state=state)
    return printed_scene(subject, **shown, state=state if subject.states else None)


def keyed(scene: Scene, subjects: Iterable[Drawable]) -> Scene:
    """The scene, with a key to each unusual neighbourhood among its subjects."""
    named = (each.figure if isinstance(each, FigureReport) else each for each in subjects)
    keys = [key for tiling in dict.fromkeys(n.tiling for n in named) for key in rule_keys(tiling)]
    return stacked([scene, *keys], 0.8) if keys else scene


def sheet_scene(
    gadgets: Sequence[Drawable],
    *,
    states: bool = False,
    table: bool = True,
    signals: bool = True,
    step: int | None = None,
) -> Scene:
    """Many gadgets on one sheet, each under its name; with `step`, that many states along."""
    named = [each.figure if isinstance(each, FigureReport) else each for each in gadgets]
    several = len({each.tiling for each in named}) > 1
    scenes: Iterable[Scene] = (
        stacked(
            [
                [Text(each.name + f" ({each.tiling.name})" * several, size=0.9)],
                any_scene(gadget, step, states=states, table=table, signals=signals),
            ],
            0.5,
        )
        for gadget, each in zip(gadgets, named, strict=True)
    )
    width = max(_SHEET_WIDTH, (28 if states else 17) * math.sqrt(len(gadgets)))
    return keyed(wrapped(scenes, width, (2.5, 2.5), align=0), gadgets)
