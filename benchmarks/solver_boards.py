"""Solving compiled boards with the whole command, as they are and without pins or flags.

    python benchmarks/solver_boards.py [C432] [--tiling T]

C432 is the ISCAS-85 file c432.bench; without it, only the multiplier is solved. Exits 1 if an
answer is wrong, or the multiplier takes over 30 s or c432 over 10 s.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import minewire


def solve(path: Path) -> tuple[dict[str, Any], float]:
    """The answer of `minewire solve --count`, and the CPU seconds that it took."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "minewire", "solve", str(path), "--count", "--json"]
    done = subprocess.run([*command, "--timeout", "120"], capture_output=True, check=False)
    return json.loads(done.stdout), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def run(
    name: str, board: minewire.Board, count: int, seconds: float, values: set[int] | None = None
) -> bool:
    """Whether every form of `board` gives `count` in time, and its pins show `values`."""
    passed = True
    with tempfile.TemporaryDirectory() as folder:
        saved, text, bare = (Path(folder, file) for file in ("b.json", "b.txt", "bare.txt"))
        board.save(saved)
        minewire.export_board(board, text)
        minewire.export_board(board, bare, flags=False)
        for form, path in (("board file", saved), ("text", text), ("text, no flags", bare)):
            answer, spent = solve(path)
            is_right = answer.get("count") == count
            if values and path is saved:
                is_right &= set(answer.get("values", {}).values()) == values
            passed &= is_right and spent < seconds
            size, verdict = f"{board.cells.size:,} cells", "right" if is_right else "WRONG"
            print(f"{name:16}{size:>16}  {form:16}{spent:6.2f} s  {answer.get('count')}: {verdict}")
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("c432", nargs="?")
    parser.add_argument("--tiling", default="square")
    options = parser.parse_args()
    multiplier = {"p": minewire.Bus("a", 8) * minewire.Bus("b", 8)}
    board = minewire.compile_circuit(multiplier, options.tiling, {"p": 60491})
    passed = run("8x8 multiplier", board, 2, 30, {241, 251, 60491})
    if options.c432:
        board = minewire.compile_circuit(minewire.read_circuit(options.c432), options.tiling, {})
        passed &= run("c432 --open", board, 2**36, 10)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
