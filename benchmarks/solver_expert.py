"""Probabilities of mid-game Expert positions: Minewire and ms-toollib, side by side.

    pip install ms-toollib
    python benchmarks/solver_expert.py [--positions 200] [--seed 0]

Exits 1 if the two disagree, if Minewire's median is a tenth above the other's, or if its worst
passes 50 ms.
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Iterator

import ms_toollib
import numpy as np

from minewire import Board, solve_position
from minewire.core.rules.cells import COVERED
from minewire.core.rules.tiling import SQUARE

SHAPE, MINES = (16, 30), 99
TOLERANCE, MEDIAN_RATIO, WORST_SECONDS = 1e-9, 1.1, 0.05
TOOLLIB_COVERED = 10


def mid_game(rng: random.Random) -> Board:
    """A game stopped when 20% to 80% of its safe cells are open, with no flags.

    The player opens the cells that single clues show to be safe. When there is none, a lucky guess
    opens a random safe cell anywhere, which leaves more and longer frontiers than careful play.
    """
    cells = list(np.ndindex(SHAPE))
    mined = set(rng.sample(cells, MINES))
    near = {cell: set(SQUARE.neighbours(cell, SHAPE)) for cell in cells}
    goal = rng.uniform(0.2, 0.8) * (len(cells) - MINES)
    opened: dict[tuple[int, int], int] = {}
    found: set[tuple[int, int]] = set()
    while len(opened) < goal:
        safe, known = set(), len(found)
        for cell, clue in opened.items():
            hidden = near[cell] - opened.keys()
            if len(hidden) == clue:
                found |= hidden
            if len(hidden & found) == clue:
                safe |= hidden - found
        if not safe and len(found) == known:
            safe = {rng.choice([c for c in cells if c not in mined and c not in opened])}
        pending = sorted(safe)
        for cell in pending:
            if cell not in opened:
                opened[cell] = len(near[cell] & mined)
                pending += sorted(near[cell]) if not opened[cell] else []
    codes = np.array([opened.get(cell, COVERED) for cell in cells], np.uint8).reshape(SHAPE)
    return Board(SQUARE, codes, MINES)


def measure(board: Board) -> Iterator[float]:
    """Our CPU seconds, theirs, and the largest difference between the probabilities."""
    begun = time.process_time()
    ours = solve_position(board, count=True, probabilities=True).probabilities
    yield time.process_time() - begun
    grid = np.where(board.cells == COVERED, TOOLLIB_COVERED, board.cells).tolist()
    begun = time.process_time()
    theirs, _ = ms_toollib.cal_probability_onboard(grid, MINES)
    yield time.process_time() - begun
    yield max(abs(float(chance) - theirs[row][column]) for (row, column), chance in ours.items())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    solve_position(Board.from_rows(["1?"]))  # Imports are not timed.
    results = [tuple(measure(mid_game(rng))) for _ in range(options.positions)]
    ours, theirs, differences = zip(*results, strict=True)
    print(f"{'CPU ms':12}{'median':>10}{'mean':>10}{'worst':>10}")
    for name, times in (("minewire", ours), ("ms-toollib", theirs)):
        figures = statistics.median(times), statistics.mean(times), max(times)
        print(f"{name:12}" + "".join(f"{1000 * figure:10.2f}" for figure in figures))
    differing = [i for i, difference in enumerate(differences) if not difference <= TOLERANCE]
    print(f"{len(results) - len(differing)} of {len(results)} positions agree within {TOLERANCE}")
    print(
        f"largest difference {max(differences):.2g}; positions that differ: {differing or 'none'}"
    )
    ratio = statistics.median(ours) / statistics.median(theirs)
    print(f"Minewire's median is {ratio:.2f} times ms-toollib's")
    is_fast = ratio < MEDIAN_RATIO and max(ours) < WORST_SECONDS
    return 0 if is_fast and not differing else 1


if __name__ == "__main__":
    sys.exit(main())
