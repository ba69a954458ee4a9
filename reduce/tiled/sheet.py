"""From jobs in their places to the cells of a board."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from minewire.core.board import OPTIONAL_PROMISES, Board, Placed, Upright
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.shapes import Cell
from minewire.gadgets.tiles.blocks import set_out
from minewire.gadgets.tiles.compose import Composer
from minewire.gadgets.tiles.jobs import ACROSS, BLANK, DOWN, STEPS, Job
from minewire.gadgets.tiles.tile import Tile, TileSet
from minewire.reduce.stamp import refuse_past_limit


class Sheet:
    """The blocks of these jobs, set out. The ports in `padded` get a straight tile of their own."""

    def __init__(
        self, library: TileSet, jobs: Mapping[Cell, Job], padded: Iterable[tuple[Cell, str]] = ()
    ) -> None:
        self.library, self._composer = library, Composer(library)
        self._blocks = {place: self._composer.block(job) for place, job in jobs.items()}
        self._blocks = self._blocks or {(0, 0): self._composer.block(BLANK)}
        for place, side in padded:
            self._blocks[place] = self._composer.padded(self._blocks[place], side)
        self._table, self._margin = set_out(self._blocks), 2 * library.target.rim
        refuse_past_limit(self._table.tiles.size * library.size**2)

    def _cell(self, tile: Iterable[int], within: Iterable[int] = (0, 0)) -> Cell:
        row, column = np.multiply([*tile], self.library.size) + self._margin + [*within]
        return int(row), int(column)

    def pin(self, place: Cell, side: str, negated: bool = False) -> Cell:
        """A cell that shows the signal of a block's port. For its opposite, that must be padded."""
        block, step = self._blocks[place], np.array(STEPS[side])
        beyond = np.where(step < 0, block.middle, np.subtract(block.tiles.shape, block.middle) - 1)
        tile = self._table.middle(place) + step * beyond
        if not negated:
            return self._cell(tile, self.library.link(side))
        states = self.library.tiles[ACROSS if side in "EW" else DOWN].states[:, *self.library.own]
        return self._cell(tile, np.argwhere(states[0] & ~states[1])[0])

    def block_note(self, place: Cell, kind: str, signal: str) -> Placed:
        """A box round the block in a place."""
        block = self._blocks[place]
        corner = self._cell(np.subtract(self._table.middle(place), block.middle))
        height, width = (tiles * self.library.size for tiles in block.tiles.shape)
        return Upright(kind, *corner, height, width, signal)

    def place_note(self, place: Cell, kind: str, signal: str) -> Placed:
        """A box round a whole place: its block, and the straight tiles that lead to that."""
        (top, _, bottom), (left, _, right) = (
            self._table.rows[place[0]],
            self._table.columns[place[1]],
        )
        height, width = ((bottom - top) * self.library.size, (right - left) * self.library.size)
        return Upright(kind, *self._cell((top, left)), height, width, signal)

    def board(self, **fields: Any) -> Board:
        """The board, with a margin of background round the tiles."""
        library, target, numbers = self.library, self.library.target, self._table.tiles
        tiles, rule = [library.tiles[job] for job in self._composer.jobs], target.tiling.rule
        laid = np.stack([tile.cells[library.own] for tile in tiles])[numbers].swapaxes(1, 2)
        height, width = (count * library.size + 2 * self._margin for count in numbers.shape)
        flags = library.background[np.arange(height)[:, None] % 2, np.arange(width) % 2]
        cells = np.where(flags, np.uint8(FLAG), rule.shown(rule.sight.scores(flags)))
        inside = np.s_[self._margin : -self._margin, self._margin : -self._margin]
        cells[inside] = laid.reshape(cells[inside].shape)
        covered_mines = int(np.array(list(map(self._half_mines, tiles)))[numbers].sum()) // 2
        total = int((cells == FLAG).sum()) + covered_mines
        return Board(
            target.tiling,
            cells,
            mines=total if "balanced" in target.promises else None,
            unclaimed=frozenset(OPTIONAL_PROMISES) - target.promises,
            **fields,
        )

    def _half_mines(self, tile: Tile) -> int:
        """Twice a balanced tile's share of the covered mines. Two tiles share each joint."""
        mines, rims = tile.states[0] & (tile.cells == COVERED), 2 * self.library.target.rim
        return int(mines.sum() + mines[rims:-rims, rims:-rims].sum())
