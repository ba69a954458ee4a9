"""Encode a 9x9 Sudoku, prove its board, and solve it from the board's cells.

The exit status is 1 if the three commands take over five minutes together, or one takes over 2 GB.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from measure import MINEWIRE, machine, run

#: It has 24 givens and one solution.
PUZZLE = "..24....156..2.9..8..51.....9..7.........2.7.4.....56....86.4........3.......961."
MOST_SECONDS, MOST_MEGABYTES = 300, 2000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sudoku", nargs="?", default=PUZZLE, help="a file, or one line")
    sudoku = parser.parse_args().sudoku
    with tempfile.TemporaryDirectory() as scratch:
        board, circuit = Path(scratch, "board.json"), Path(scratch, "circuit.json")
        commands = {
            "encode": ["sudoku", sudoku, "-o", board, "--circuit", circuit],
            "verify": [board, circuit],
            "solve": [board],
        }
        runs = {name: run([*MINEWIRE, name, *w], MOST_SECONDS) for name, w in commands.items()}
    for name, each in runs.items():
        failure = f", failed: {each.complaint}" * bool(each.status)
        print(f"{name}: {each.seconds:.1f} s, {each.megabytes:.0f} MB{failure}")
    print(machine())
    is_slow = sum(each.seconds for each in runs.values()) > MOST_SECONDS
    return int(is_slow or any(r.status or r.megabytes > MOST_MEGABYTES for r in runs.values()))


if __name__ == "__main__":
    sys.exit(main())
