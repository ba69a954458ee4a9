"""A printed figure, redrawn with the table that its numbers give and with its faults in red."""

import numpy as np

from minewire.core.board import Layout
from minewire.core.rules.cells import COVERED
from minewire.draw.figures.gadget.panels import Panels, State, port_arrow, table_scene, with_remarks
from minewire.draw.figures.looks import ALARM, MUTED
from minewire.draw.scene import PRIME, Scene, beside, stacked
from minewire.formats.figures.cuts import along
from minewire.gadgets.printed.checker import FigureReport

MOST_STATES = 32


def printed_scene(
    report: FigureReport,
    *,
    states: bool = False,
    table: bool = True,
    signals: bool = True,
    state: int | None = None,
) -> Scene:
    """The figure with its table beside it and, on request, its states below.

    With `state`, it holds the mines of that layout.
    """
    figure, ports = report.figure, report.ports
    tiling, board = figure.tiling, figure.board
    blamed = {w.cell for w in report.witnesses.values() if w.cell}
    blamed.update(report.suspects if report.refuted else ())
    panels = Panels(tiling, board.cells, blamed, board.left_out)
    names = list(dict.fromkeys(letter.name for letter in figure.letters.values()))
    covered = [(r, c) for r, c in np.argwhere(board.cells == COVERED).tolist()]
    labels = dict.fromkeys(covered, (-1, ""))
    for cell, (name, negated) in figure.letters.items():
        labels[cell] = names.index(name), name + PRIME * negated
    shown = [
        State(
            {p.name: bit for p, bit in zip(ports, row, strict=True)},
            Layout(mines).mask(board.shape),
            total,
        )
        for row, mines, total in report.states[:MOST_STATES]
    ]
    picture = panels.lettered(labels, signals, None if state is None else shown[state].mines)
    for port in ports:
        last, ahead = port.cell, along(tiling, port.cell, port.step)
        while ahead in board.left_out:
            last, ahead = ahead, along(tiling, ahead, port.step)
        text = port.name
        if state is not None:
            text += f" = {shown[state].values[port.name]}"
        elif port.letter and port.letter.name != text:
            text += f" = {port.letter.name}{PRIME * port.letter.negated}"
        picture += port_arrow(tiling, last, ahead, text, port.is_input)
    rows = [[*map(str, each.values.values()), str(each.total)] for each in shown]
    inputs = sum(bool(port.is_input) for port in ports)
    ruled = table_scene(
        [[*(port.name for port in ports), "mines"], *rows], inputs, len(ports), state
    )
    remarks = [(f"not {name}: {w.reason}", ALARM) for name, w in report.witnesses.items()]
    if report.refuted:
        remarks += [(text, ALARM) for text in (report.fault, report.near_miss) if text]
    if len(shown) < len(report.states) and (table or states):
        remarks.append((f"only the first {len(shown)} layouts are shown", MUTED))
    top = with_remarks(beside([picture, ruled if table and rows else []], 1.5), remarks)
    if not states or not shown:
        return top
    return stacked([top, panels.states(figure.unknowns, shown)], 1.2)
