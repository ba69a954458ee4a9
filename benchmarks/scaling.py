"""Ten times the gates should take at most 15 times the time and the memory.

    python benchmarks/scaling.py
    python benchmarks/scaling.py --gates 300 --effort 0

It compiles chains, trees, fan-out and adders of two sizes, and exits 1 if a ratio is over that.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import networkx as nx
from measure import MINEWIRE, markdown, run
from shapes import SHAPES

MOST_RATIO, TIMEOUT = 15, 1800


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--gates", type=int, default=1000, help="of the smaller circuits")
    parser.add_argument("--effort", default="1")
    given, rows, is_met = parser.parse_args(), [], True
    with tempfile.TemporaryDirectory() as folder:
        circuit, board = Path(folder, "circuit.graphml"), Path(folder, "board.json")
        command = [*MINEWIRE, "compile", circuit, "--open", "--effort", given.effort, "-o", board]
        for name, shape in SHAPES.items():
            runs = []
            for gates in given.gates, 10 * given.gates:
                nx.write_graphml(shape(gates), circuit)
                if (ran := run(command, TIMEOUT)).status:
                    sys.exit(f"{name} of {gates} gates: {ran.complaint}")
                runs.append(ran)
            small, large = runs
            ratios = large.seconds / small.seconds, large.megabytes / small.megabytes
            is_met &= max(ratios) <= MOST_RATIO
            seconds = f"{small.seconds:.1f}, {large.seconds:.1f}"
            megabytes = f"{small.megabytes:.0f}, {large.megabytes:.0f}"
            rows.append([name, seconds, f"{ratios[0]:.1f}", megabytes, f"{ratios[1]:.1f}"])
    print(markdown(["shape", "s", "ratio", "MB", "ratio"], rows))
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
