"""What a figure's covered cells would show if they were opened: nothing, or as in a peek."""

from collections.abc import Sequence

from minewire.core.board import FLAG
from minewire.core.rules.tiling import Cell
from minewire.formats.figures.cuts import around
from minewire.formats.figures.figure import Figure
from minewire.gadgets.printed.clues import Mines
from minewire.gadgets.printed.ports import FigurePort


def numbers_shown(figure: Figure, cell: Cell, layouts: Sequence[Mines]) -> dict[Mines, int]:
    """A cell's number in each layout that leaves it safe; none if that depends on a cut wire."""
    near = around(figure.tiling, cell)
    if not figure.beyond.isdisjoint(near):
        return {}
    inside = figure.tiling.neighbours(cell, figure.board.shape)
    flags = sum(int(figure.board.cells[p] == FLAG) for p in inside)
    return {mines: flags + len(mines.intersection(near)) for mines in layouts if cell not in mines}


def peeking_cells(
    figure: Figure, guard: FigurePort, secret: FigurePort, layouts: Sequence[Mines]
) -> list[Cell]:
    """For each value of the guard, a cell that is safe just then and shows the secret; or none."""
    found: dict[int, Cell] = {}
    for cell in figure.unknowns:
        shown = numbers_shown(figure, cell, layouts)
        told = {(secret.value(mines), number) for mines, number in shown.items()}
        if len(told) == len(dict(told)) == len(set(shown.values())) == 2:
            for value in (0, 1):
                if shown.keys() == {mines for mines in layouts if guard.value(mines) == value}:
                    found.setdefault(value, cell)
    return list(found.values()) if len(found) == 2 else []
