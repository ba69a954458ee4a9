"""A gadget as a paper would print it: every number written out, and its wires cut at the edge."""

import numpy as np

from minewire.core.errors import InputError
from minewire.core.files import StrPath, write_atomic
from minewire.core.rules.cells import COVERED, FLAG
from minewire.formats.figures.figure import Letter
from minewire.formats.figures.marks import Mark, read_mark
from minewire.formats.rules import tiling_line
from minewire.gadgets.files.writer import leaning_rows, picture_marks
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.wires import WIRES


def write_figure(gadget: Gadget, path: StrPath) -> None:
    """Write a gadget as a paper would print it, atomically, for `read_figure`."""
    write_atomic(path, figure_text(gadget))


def figure_text(gadget: Gadget, *, claims: bool = True, margin: int | None = None) -> str:
    """The gadget as a plain grid, with `margin` sites of wire; by default, whole pairs.

    With `claims`, lines that state its tiling, inputs, outputs and table come first.

    >>> from minewire import catalogue
    >>> print(figure_text(catalogue()["force-1"], claims=False, margin=2), end="")
    0  0  0  0  0  0
    0  0  0  0  0  0
    1  1  1  0  0  0
    1  x  x' 0  0  0
    1  1  1  0  0  0
    0  0  0  0  0  0
    0  0  0  0  0  0
    """
    tiling, parts = gadget.tiling, gadget.tiling.parts
    margin = WIRES[tiling].period + 1 if margin is None else margin
    columns, _ = picture_marks(gadget)
    for name in columns:
        if read_mark(name) != Mark(COVERED, Letter(name)):
            raise InputError(f"a figure cannot show the name {name}; it takes such as x or a1")
    covered, states = gadget.wired(margin)
    codes = gadget.wired_cells(margin).tolist()
    marks = [["*" if code == FLAG else str(code) for code in row] for row in codes]
    # A port's own wire bears its name, even where an earlier port has the same signal.
    owners = {}
    for port in gadget.ports:
        (row, column), (down, right) = gadget.pair(port)[0], port.side.step
        for k in range(margin + 1):
            owners[row + margin + k * down, column + (margin + k * right) * parts] = port.name
    for r, c in np.argwhere(covered).tolist():
        bits = tuple(map(int, states[:, r, c]))
        marks[r][c] = next(
            str(Letter(name, negated))
            for name in (owners.get((r, c)), *columns)
            for negated in (False, True)
            if name and columns[name] == tuple(bit ^ negated for bit in bits)
        )
    lines = [f"tiling: {tiling_line(tiling)}"]
    for key, way in (("inputs", True), ("outputs", False)):
        if names := [port.name for port in gadget.ports if port.is_input == way]:
            lines.append(f"{key}: {' '.join(names)}")
    rows = ", ".join("".join(map(str, row)) for row in dict.fromkeys(gadget.relation))
    lines += [f"table: {' '.join(port.name for port in gadget.ports)}: {rows}", ""]
    return "\n".join(lines * claims + leaning_rows(tiling, marks)) + "\n"
