"""Small random positions, and their layouts by brute force."""

import contextlib

import numpy as np

from minewire import Board, InputError, make_tiling
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.tiling import get_tiling


def random_rule(rng):
    """Any neighbourhood on any shape, now and then one that reaches as far as a rule may."""
    cells, reach = rng.choice(["square", "hex", "tri"]), rng.choice([1, 2, 2, 4])
    while True:
        steps = set()
        for _ in range(rng.randint(1, 6)):
            i, j = rng.randint(-reach, reach), rng.randint(-reach, reach)
            steps.add((i, j))
            if cells != "tri" or (i + j) % 2 == 0:
                steps.add((-i, -j - (i % 2) * (cells == "hex")))
        with contextlib.suppress(InputError):
            return make_tiling(cells, steps)


def random_position(rng, tiling, total):
    """A game with at most 12 cells left; now and then a clue, a flag or the total is wrong."""
    tiling = get_tiling(tiling)
    shape = rng.choice([(1, 12), (2, 6), (2, 9), (3, 4), (3, 6), (4, 4), (5, 3), (5, 5)])
    places = range(shape[0] * shape[1])
    hidden = rng.sample(places, rng.randint(min(12, len(places) // 2), 12) - rng.choice([0, 0, 4]))
    mined = rng.sample(hidden, rng.randint(0, len(hidden)))
    mines = np.isin(places, mined).reshape(shape).astype(np.uint8)
    cells = tiling.neighbour_sums(mines)
    if rng.random() < 0.25:
        place = rng.choice(places)
        cells.flat[place] = min(tiling.degree, abs(int(cells.flat[place]) + rng.choice([-1, 1])))
    for place in hidden:
        cells.flat[place] = FLAG if rng.random() < (0.2 if place in mined else 0.03) else COVERED
    return Board(tiling, cells, abs(len(mined) + rng.choice([0, 0, 0, 1, -1])) if total else None)


def all_layouts(board, *, flags=True, total=True, heeded=None):
    """The layouts as sets of cells. With `heeded`, only those clues and flags count."""
    cells = list(np.ndindex(board.shape))
    hidden = [cell for cell in cells if board.cells[cell] >= COVERED]
    bits = np.arange(1 << len(hidden))[:, None] >> np.arange(len(hidden)) & 1
    if total and board.mines is not None:
        bits = bits[bits.sum(axis=1) == board.mines]
    for cell in cells if heeded is None else heeded:
        if board.cells[cell] < COVERED:
            near = [
                hidden.index(n) for n in board.tiling.neighbours(cell, board.shape) if n in hidden
            ]
            bits = bits[bits[:, near].sum(axis=1) == board.cells[cell]]
        elif flags and board.cells[cell] == FLAG:
            bits = bits[bits[:, hidden.index(cell)] == 1]
    return [{cell for cell, bit in zip(hidden, row, strict=True) if bit} for row in bits.tolist()]
