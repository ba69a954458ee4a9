"""Filling a board's spare room with mines that its clues force, up to a given total.

A *witness* is a clue that sees no covered cell, so it counts only flags, and proves them.
A witness may turn into a flag if that flag and all flags beside it have another witness. Its clue
then told nothing that the others do not, and the numbers round it rise by one in every layout. So
the promises still hold, but for one-click, which is played again.
"""

from dataclasses import replace
from random import Random

import numpy as np

from minewire.core.board import Board
from minewire.core.errors import UndecidedError
from minewire.core.progress import Progress
from minewire.core.rules.cells import COVERED, FLAG, Cells, is_clue
from minewire.core.rules.shapes import Cell
from minewire.play.replay import NEVER, play


def filled(board: Board, total: int, random: Random, progress: Progress) -> Board:
    """The board with flags added until it has `total` mines; or an error that says which it can."""
    assert board.mines is not None
    kept = {*board.inputs.values(), *board.outputs.values()}
    if board.start is not None:
        kept |= {board.start, *board.tiling.neighbours(board.start, board.shape)}
    is_calm = board.rule.sight.count(board.cells == COVERED) == 0
    spare = [(r, c) for r, c in np.argwhere(is_calm & is_clue(board.cells)).tolist()]
    witnesses, waiting = set(spare), [cell for cell in spare if cell not in kept]
    random.shuffle(waiting)
    # Too low a total fills the whole board too, to name the highest.
    wanted = total - board.mines if total >= board.mines else len(waiting)
    cells, added, batch, count = board.cells, 0, wanted, len(waiting)
    while waiting and added < wanted:
        progress("adding mines", 1 - len(waiting) / count)
        tried = waiting[-min(batch, wanted - added) :][::-1]
        after, left = cells.copy(), witnesses.copy()
        more = sum(_add_flag(board, after, left, cell) for cell in tried)
        is_playable = not more or _is_playable(board, after)
        if is_playable:
            cells, witnesses, added = after, left, added + more
        if is_playable or len(tried) == 1:
            del waiting[-len(tried) :]
        batch = 2 * len(tried) if is_playable else (len(tried) + 1) // 2
    if board.mines + added != total:
        reach = f"from {board.mines:,} to {board.mines + added:,}"
        raise UndecidedError(f"this board cannot have {total:,} mines; it can have {reach}")
    return replace(board, cells=cells, mines=total)


def _add_flag(board: Board, cells: Cells, witnesses: set[Cell], cell: Cell) -> bool:
    """Turn a witness into a flag, if it can be spared."""

    def around(cell: Cell) -> list[Cell]:
        return list(board.tiling.neighbours(cell, board.shape))

    flags = [cell, *(near for near in around(cell) if cells[near] == FLAG)]
    if not all(witnesses.intersection(around(flag)) - {cell} for flag in flags):
        return False
    witnesses.remove(cell)
    cells[cell] = FLAG
    for near in around(cell):
        cells[near] += is_clue(cells[near])
    return True


def _is_playable(board: Board, cells: Cells) -> bool:
    if board.start is None:
        return True
    return bool(((play(board.tiling, cells, [board.start]) == NEVER) == (cells == COVERED)).all())
