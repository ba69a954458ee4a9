"""A tile, and a library of tiles that fit together.

A tile is a square of cells. Its *rim* is as thick as a clue can see. There all tiles of a library
show the same: the background, and in the middle of a side with a port the *joint*, whose covered
cells follow that port's signal. So a tile knows all that its clues see. Its *window* is itself and
the rims of the tiles round it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from minewire.core.rules.cells import FLAG, Cells, Mask
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.formats.rules import tiling_line
from minewire.gadgets.tiles.jobs import ACROSS, BLANK, DOWN, NEEDED, Job


@dataclass(frozen=True, eq=False)
class Tile:
    """The cells of a window, and its mines for each row of the job. Outer cells show no number."""

    job: Job
    cells: Cells
    states: Mask


@dataclass(frozen=True)
class Target:
    """What a library is for: a game, the promises beyond faithful and parsimonious, and numbers."""

    tiling: Tiling
    promises: frozenset[str] = frozenset()
    #: The numbers that safe cells may show, if not all.
    numbers: frozenset[int] | None = None

    @property
    def rim(self) -> int:
        """The thickness of a tile's rim."""
        return self.tiling.rule.reach

    @property
    def name(self) -> str:
        """What the library is called."""
        numbers = "-".join(map(str, sorted(self.numbers or ())))
        return self.tiling.name + f"-numbers-{numbers}" * (self.numbers is not None)

    def __str__(self) -> str:
        rule = "" if self.tiling.name == tiling_line(self.tiling) else tiling_line(self.tiling)
        return " ".join(filter(None, [self.name, rule, *sorted(self.promises)]))


@dataclass(frozen=True, eq=False)
class TileSet:
    """Tiles that fit together, by their jobs. It has at least the blank one."""

    target: Target
    #: In the joints on the west and the north side, the cell that holds a mine if the signal is 1.
    #: These count from the first cell of the tile itself, so they may be negative.
    links: Mapping[str, Cell]
    tiles: Mapping[Job, Tile]

    @cached_property
    def size(self) -> int:
        """The cells along a tile's side."""
        return len(self.tiles[BLANK].cells) - 2 * self.target.rim

    @property
    def own(self) -> tuple[slice, slice]:
        """The part of a window that is the tile itself."""
        return np.s_[self.target.rim : -self.target.rim, self.target.rim : -self.target.rim]

    @property
    def background(self) -> Mask:
        """The flags of the blank tile's first two rows and columns, after which they repeat."""
        flags: Mask = self.tiles[BLANK].cells[self.own][:2, :2] == FLAG
        return flags

    @property
    def missing(self) -> list[Job]:
        """The jobs without which not every circuit can be laid."""
        wires = [wire for wire in (ACROSS, DOWN) if wire not in self.tiles]
        return wires + [wish.job for wish in NEEDED if not wish.is_met(self.tiles)]

    def link(self, side: str) -> Cell:
        """The cell that shows the signal of a tile's port on that side."""
        row, column = self.links["W" if side in "WE" else "N"]
        return row + self.size * (side == "S"), column + self.size * (side == "E")

    def adding(self, tile: Tile) -> "TileSet":
        """The library with this tile as its last, in place of any other for that job."""
        others = {job: other for job, other in self.tiles.items() if job != tile.job}
        return replace(self, tiles={**others, tile.job: tile})
