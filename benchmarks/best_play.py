"""Best play on Expert endgames: the exact chance of winning after every click.

    python benchmarks/best_play.py [--positions 40] [--seed 0] [--layouts 1000]

Exits 1 if a position takes over 2 s of CPU time.
"""

import argparse
import random
import statistics
import sys
import time

import numpy as np

import minewire
from minewire.core.rules.cells import COVERED
from minewire.core.rules.tiling import SQUARE

SHAPE, MINES, START = (16, 30), 99, (3, 3)
SPREAD, WORST_SECONDS = 0.25, 2.0


def endgame(rng: random.Random, layouts: int) -> minewire.Board | None:
    """A game at a guess with about so many layouts, unless it skips past that.

    Until then the player takes the safest guess of those that are lucky.
    """
    cells = np.full(SHAPE, COVERED, np.uint8)
    near_start = {START, *SQUARE.neighbours(START, SHAPE)}
    mined = rng.sample([cell for cell in np.ndindex(SHAPE) if cell not in near_start], MINES)
    mines = minewire.Layout(mined).mask(SHAPE)
    numbers, cells[START] = SQUARE.neighbour_sums(mines.view(np.uint8)), 0
    while True:
        board = minewire.Board(SQUARE, cells, MINES)
        board = minewire.play_without_guessing(board, minewire.Layout(mined)).position
        solver = minewire.Solver(board)
        if solver.count() <= layouts * (1 + SPREAD):
            return board if solver.count() >= layouts * (1 - SPREAD) else None
        chances, cells = solver.probabilities(), board.cells.copy()
        guess = min((cell for cell in chances if not mines[cell]), key=chances.__getitem__)
        cells[guess] = numbers[guess]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--layouts", type=int, default=1000)
    options = parser.parse_args()
    rng, times = random.Random(options.seed), list[float]()
    minewire.best_play(minewire.Board.from_rows(["1?"]))  # Imports are not timed.
    while len(times) < options.positions:
        if (board := endgame(rng, options.layouts)) is not None:
            begun = time.process_time()
            result = minewire.best_play(board)
            times.append(time.process_time() - begun)
            print(
                f"{result.count:6} layouts  wins {result.win!s:10} {times[-1]:6.2f} s", flush=True
            )
    print(f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s")
    return 0 if max(times) <= WORST_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
