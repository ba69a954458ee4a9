"""The picture of a tile, and of a whole library of them."""

from string import ascii_lowercase

import numpy as np

from minewire.core.rules.cells import COVERED
from minewire.draw.figures.grid import CellCanvas
from minewire.draw.figures.legend import rule_keys
from minewire.draw.figures.looks import SIGNAL_FILLS, Look
from minewire.draw.scene import PRIME, Scene, Text, stacked, wrapped
from minewire.gadgets.tiles.tile import Tile, TileSet

_TILES_ACROSS = 5


def tile_scene(library: TileSet, tile: Tile) -> Scene:
    """A tile. A covered cell has the name of the port whose signal it holds, or else of its own."""
    cells, states = tile.cells[library.own], tile.states[:, *library.own]
    names: dict[tuple[int, ...], str] = {}
    for side, column in zip(tile.job.sides, zip(*tile.job.rows, strict=True), strict=True):
        if tuple(1 - bit for bit in column) not in names:
            names.setdefault(column, side)
    grid, letters = CellCanvas(library.target.tiling, cells), iter(ascii_lowercase[15:] * 9)
    for row, column_number in np.argwhere(cells == COVERED).tolist():
        bits = tuple(states[:, row, column_number].astype(int).tolist())
        opposite = tuple(1 - bit for bit in bits)
        plain = opposite if opposite in names else bits
        names[plain] = names.get(plain) or next(letters)
        fill = SIGNAL_FILLS[list(names).index(plain) % len(SIGNAL_FILLS)]
        text = names[plain] + PRIME * (plain != bits)
        grid.paint(grid.find([(row, column_number)]), Look(fill, True, text=text, font="italic"))
    table = " ".join("".join(map(str, row)) for row in tile.job.rows)
    captions = [str(tile.job), *[f"{tile.job.sides}: {table}"] * bool(tile.job.sides)]
    lines: list[Scene] = [[Text(caption, size=0.7)] for caption in captions]
    return stacked([*lines, grid.shapes()], 0.25)


def tiles_scene(library: TileSet) -> Scene:
    """All the tiles on one sheet."""
    scenes = [tile_scene(library, tile) for tile in library.tiles.values()]
    sheet = wrapped(scenes, _TILES_ACROSS * (library.size + 1.6), (1.5, 1.5), align=1)
    return stacked([sheet, *rule_keys(library.target.tiling)], 0.8)
