"""Measure size, time and memory on a fixed set of circuits, each against a limit set below.

    python benchmarks/suite.py circuits
    python benchmarks/suite.py circuits --skip multiplier --peer-seconds 36

The folder holds the public ISCAS-85 and EPFL circuits, at any depth. Boards are compiled with
--open, and a CNF with its requirement. Times are whole commands by the wall clock with warm caches,
so use an idle machine. The exit status is 1 if a figure is over its limit.
"""

import argparse
import math
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from measure import MINEWIRE, Record, elsewhere, machine, markdown, measure, run, save, warm_up

FULL_ADDER = Path(__file__).resolve().parents[1] / "examples" / "full_adder.bench"
TIMEOUT = 1800
#: PyRTLSweeper's time on c432, of which compiling may take a tenth; --peer-seconds replaces it.
PEER_SECONDS = 36.0


class Limits(NamedTuple):
    """The most that a circuit's board may take. Memory holds for compile and verify alike."""

    file: str
    tiling: str
    cells: int
    compile_seconds: float
    verify_seconds: float
    megabytes: int | None = None


class Line(NamedTuple):
    """A measured figure beside its limit. A figure of None could not be measured."""

    subject: str
    quantity: str
    measured: float | str | None
    limit: float | str

    @property
    def met(self) -> bool:
        """Whether the figure is within its limit, or the verdict is the one wanted."""
        if isinstance(self.measured, int | float) and isinstance(self.limit, int | float):
            return self.measured <= self.limit
        return self.measured == self.limit


def board_limits(peer_seconds: float) -> dict[str, Limits]:
    """The limits for ordinary boards, by name."""
    return {
        "formula": Limits("or_and.formula", "square", 480, 1, 1),
        "full-adder": Limits(FULL_ADDER.name, "square", 320, 1, 1),
        "c17": Limits("c17.bench", "square", 700, 1, 1),
        "c432": Limits("c432.bench", "square", 19_000, min(3.0, peer_seconds / 10), 3, 1_000),
        "c880": Limits("c880.bench", "square", 58_000, 6.5, 5),
        "c6288": Limits("c6288.bench", "square", 225_000, 22, 30),
        "uf20-01": Limits("uf20-01.cnf", "square", 38_000, 8, 5),
        "multiplier": Limits("multiplier.aig", "square", 15_000_000, 259, 300, 1_000),
        "c432-hex": Limits("c432.bench", "hex", 30_000, 40, 40),
        "c432-tri": Limits("c432.bench", "tri", 56_000, 40, 40),
    }


@dataclass
class Bench:
    """Where circuits are found and boards are kept, and the ordinary boards measured so far."""

    folder: Path
    scratch: Path
    repeat: int
    records: dict[tuple[str, str], Record] = field(default_factory=dict)

    def find(self, file: str) -> Path:
        """The circuit file of that name."""
        for folder in (self.scratch, FULL_ADDER.parent, self.folder):
            if found := sorted(folder.rglob(file)):
                return found[0]
        raise FileNotFoundError(f"there is no {file} under {self.folder}")

    def board(self, file: str, tiling: str = "square") -> tuple[Record, Path]:
        """The measurements and the file of a circuit's ordinary board."""
        path = self.scratch / f"{file}.{tiling}.json"
        if (file, tiling) not in self.records:
            record = measure(self.find(file), tiling, path, timeout=TIMEOUT, repeat=self.repeat)
            self.records[file, tiling] = record
        return self.records[file, tiling], path


def check_board(limits: Limits, bench: Bench, name: str) -> Iterator[Line]:
    """An ordinary board's size, and what compiling and proving it take."""
    record, _ = bench.board(limits.file, limits.tiling)
    yield Line(name, "verdict", record.verdict, "proved")
    yield Line(name, "cells", record.cells, limits.cells)
    yield Line(name, "compile, s", record.compile_seconds, float(limits.compile_seconds))
    yield Line(name, "verify, s", record.verify_seconds, float(limits.verify_seconds))
    if limits.megabytes is not None:
        yield Line(name, "compile, MB", record.compile_megabytes, limits.megabytes)
        yield Line(name, "verify, MB", record.verify_megabytes, limits.megabytes)


def check_one_click(bench: Bench, name: str) -> Iterator[Line]:
    """One-click boards. The whole proof's time bounds the replay's."""
    for file, most in (FULL_ADDER.name, 1_056), ("c17.bench", 1_300), ("c432.bench", 75_000):
        board, subject = bench.scratch / "one-click.json", f"{name} {Path(file).stem}"
        record = measure(
            bench.find(file), "square", board, ["--one-click"], timeout=TIMEOUT, repeat=bench.repeat
        )
        yield Line(subject, "verdict", record.verdict, "proved")
        yield Line(subject, "cells", record.cells, most)
    yield Line(subject, "verify with the replay, s", record.verify_seconds, 20.0)


def check_reading(bench: Bench, name: str) -> Iterator[Line]:
    """A fresh interpreter reads the multiplier's 27,062 gates into a networkx graph."""
    script = "import sys, minewire; minewire.read_circuit(sys.argv[1])"
    ran = run([sys.executable, "-c", script, bench.find("multiplier.aig")], TIMEOUT, bench.repeat)
    yield Line(name, "27,062 gates, s", ran.complaint if ran.status else ran.seconds, 2.0)


def check_overview(bench: Bench, name: str) -> Iterator[Line]:
    """A PNG of 10 million cells: copies of the board of c432, side by side."""
    record, board = bench.board("c432.bench")
    if record.cells is None:
        yield Line(name, "verdict", record.verdict, "proved")
        return
    large = bench.scratch / "large.json"
    cells = elsewhere(_repeat_board, board, large, 10_000_000)
    ran = run([*MINEWIRE, "render", large, "-o", large.with_suffix(".png")], TIMEOUT, bench.repeat)
    yield Line(name, f"{cells:,} cells, s", ran.complaint if ran.status else ran.seconds, 10.0)
    yield Line(name, f"{cells:,} cells, MB", None if ran.status else ran.megabytes, 1_000)


def _repeat_board(source: Path, path: Path, least_cells: int) -> int:
    import numpy as np

    import minewire

    board = minewire.read_board(source)
    height, width = board.shape
    down = math.isqrt(least_cells // board.cells.size) + 1
    across = math.ceil(least_cells / board.cells.size / down)
    gadgets = [
        placed._replace(row=placed.row + i * height, column=placed.column + j * width)
        for i, j in np.ndindex(down, across)
        for placed in board.gadgets
    ]
    cells = np.tile(board.cells, (down, across))
    replace(board, cells=cells, gadgets=gadgets, mines=None).save(path)
    return cells.size


def checks(peer_seconds: float) -> dict[str, Callable[[Bench, str], Iterator[Line]]]:
    """Every check, by name."""
    boards = {name: partial(check_board, one) for name, one in board_limits(peer_seconds).items()}
    return {**boards, "one-click": check_one_click, "reading": check_reading, "png": check_overview}


def main() -> int:
    names = list(checks(PEER_SECONDS))
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="the folder of public circuits")
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="NAME")
    parser.add_argument(
        "--skip", nargs="+", choices=names, default=[], metavar="NAME", help=", ".join(names)
    )
    parser.add_argument("--peer-seconds", type=float, default=PEER_SECONDS, help="on c432")
    parser.add_argument("--repeat", type=int, default=1, help="report the median of so many runs")
    parser.add_argument("--cold", action="store_true", help="do not warm the caches first")
    parser.add_argument("-o", "--output", type=Path, default=Path("out/benchmarks"), help="folder")
    given = parser.parse_args()
    if given.repeat < 1:
        parser.error("--repeat must be at least 1")

    lines: list[Line] = []
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(given.folder, Path(scratch), given.repeat)
        (bench.scratch / "or_and.formula").write_text("a OR (b AND c)\n")
        if not given.cold:
            warm_up()
        for name, check in checks(given.peer_seconds).items():
            if name in given.only and name not in given.skip:
                print(f"measuring {name}", file=sys.stderr)
                try:
                    lines += check(bench, name)
                except FileNotFoundError as error:
                    lines.append(Line(name, "circuit", str(error), "found"))
                save(
                    given.output / "suite.json",
                    lines=[{**line._asdict(), "met": line.met} for line in lines],
                    records=[asdict(record) for record in bench.records.values()],
                )
    rows = [[*line, "within" if line.met else "OVER"] for line in lines]
    print(f"{markdown(['subject', 'quantity', 'measured', 'limit', ''], rows)}\n\n{machine()}")
    return int(not all(line.met for line in lines))


if __name__ == "__main__":
    sys.exit(main())
