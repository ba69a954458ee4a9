"""A gadget as a paper prints it: a piece of board, with letters, whose wires are cut off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from minewire.core.board import Board
from minewire.core.display import Displayable
from minewire.core.rules.cells import COVERED, FLAG, Mask
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling


class Letter(NamedTuple):
    """The claim that a covered cell is a mine exactly when `name` is 1, or if `negated`, 0."""

    name: str
    negated: bool = False

    def __str__(self) -> str:
        return self.name + "'" * self.negated


class End(NamedTuple):
    """Where a wire leaves a figure."""

    #: Its last covered cell that the clues tie down.
    cell: Cell
    #: Its way out, in rows and columns of sites.
    step: Cell


class Table(NamedTuple):
    """Rows of 0 and 1, with the names of their columns if these are given."""

    names: tuple[str, ...]
    rows: tuple[tuple[int, ...], ...]


class Claims(NamedTuple):
    """What is said of a figure besides its cells. All of it is optional."""

    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    table: Table | None = None
    kind: str | None = None
    #: The covered cells that are its ports, where its wires end in caps and are not cut.
    ports: tuple[Cell, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Figure(Displayable):
    """A printed gadget. Nothing in it is believed until `check_figure` has proved it."""

    name: str
    #: Its cells, with a 0 where nothing is drawn, and with those that the cuts leave out.
    board: Board
    drawn: Mask
    letters: Mapping[Cell, Letter]
    ends: tuple[End, ...]
    #: The cells, on the board or off it, in which a wire may go on.
    beyond: frozenset[Cell]
    #: The cells that touch it from outside.
    outside: frozenset[Cell]
    #: For each row, its line in the file.
    lines: Sequence[int]
    claims: Claims
    #: What the reader had to infer.
    assumed: tuple[str, ...] = ()
    #: The file that it was read from, for messages.
    file: str | None = None

    @property
    def tiling(self) -> Tiling:
        """The shape of its cells."""
        return self.board.tiling

    @cached_property
    def unknowns(self) -> list[Cell]:
        """The covered cells that are not left out."""
        covered = (self.board.cells == COVERED) & self.board.heeded
        return [(row, column) for row, column in np.argwhere(covered).tolist()]

    @cached_property
    def flags(self) -> list[Cell]:
        """The cells that are shown as mines."""
        return [(row, column) for row, column in np.argwhere(self.board.cells == FLAG).tolist()]

    def __repr__(self) -> str:
        height, width = self.board.shape
        return f"<Figure {self.name} on {self.tiling.name}, {width}x{height} cells>"
