"""The time to make a hard 10x10 puzzle, and an Expert game of each grade that needs no guess.

    python benchmarks/puzzles.py

It exits 1 if a median is over its limit: 5 seconds for the puzzle, and 10 for a game.
"""

import argparse
import statistics
import sys
import time

from measure import markdown

from minewire import make_puzzle

#: The size, the mines, the grade, whether it is a game, and the most seconds at the median.
REQUESTS = [
    ("10x10", 25, "hard", False, 5),
    *(("30x16", 99, grade, True, 10) for grade in ("easy", "medium", "hard", "fiendish")),
]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seeds", type=int, default=11)
    seeds, rows, is_met = range(parser.parse_args().seeds), [], True
    for size, mines, grade, is_game, limit in REQUESTS:
        seconds = []
        for seed in seeds:
            begun = time.perf_counter()
            make_puzzle(size, mines, grade, no_guess=is_game, seed=seed, timeout=None)
            seconds.append(time.perf_counter() - begun)
        is_met &= (median := statistics.median(seconds)) <= limit
        what = f"{grade} {size} {'game' if is_game else 'puzzle'}, {mines} mines"
        rows.append([what, f"{median:.1f}", f"{max(seconds):.1f}"])
    print(markdown(["request", "median, s", "worst, s"], rows))
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
