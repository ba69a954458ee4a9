"""Compile and prove a circuit under each variant of the game.

The exit status is 1 if a board is not proved, takes over a minute in all, or takes over 1 GB.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from measure import machine, markdown, measure

RULES = "multiple negation liar partition modulo deviation quad triplet horizontal liar+triplet"
GAMES = [*(f"square+{rule}" for rule in RULES.split()), "square-24", "hex+liar"]
MOST_SECONDS, MOST_MEGABYTES = 60, 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("circuit", type=Path, help="such as c432.bench")
    parser.add_argument("games", nargs="*", default=GAMES, help="such as square+liar")
    arguments, rows, is_met = parser.parse_args(), [], True
    for game in arguments.games:
        with tempfile.TemporaryDirectory() as scratch:
            board = Path(scratch, "board.json")
            record = measure(arguments.circuit, game, board, timeout=MOST_SECONDS)
        seconds = record.compile_seconds or 0, record.verify_seconds or 0
        megabytes = max(record.compile_megabytes or 0, record.verify_megabytes or 0)
        is_met &= sum(seconds) <= MOST_SECONDS and megabytes <= MOST_MEGABYTES
        is_met &= record.verdict == "proved"
        rows.append([game, record.verdict, record.cells, *seconds, megabytes])
    print(markdown(["game", "verdict", "cells", "compile, s", "verify, s", "MB"], rows))
    print(machine())
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
