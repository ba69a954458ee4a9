"""Write a certificate for each circuit's board, and have the stand-alone referee check it.

    python benchmarks/certificates.py circuits/iscas85/*.bench
    python benchmarks/certificates.py circuits/c432.bench --tiling tri

Boards are compiled with --open. Writing is the whole of `verify --certificate`, and checking is the
referee's file in an interpreter without packages. The exit status is 1 if any is not accepted.
"""

import argparse
import gzip
import json
import os
import sys
import tempfile
from pathlib import Path

from boards import find_circuits
from measure import MINEWIRE, machine, markdown, run, save, warm_up

from minewire import referee_source

COLUMNS = ("circuit", "cells", "kB", "gzipped", "write, s", "check, s", "check, MB")
PER_CELL = ("bytes a cell", "µs a cell")


def processor_seconds() -> float:
    """The time that all finished commands have taken, which a busy machine hardly changes."""
    return (times := os.times()).children_user + times.children_system


def certify(circuit: Path, options: list[str], folder: Path, timeout: float) -> list[object]:
    """A row of the table. Raises `RuntimeError` if a command fails."""

    def timed(*command: str | Path) -> tuple[float, float]:
        start, done = processor_seconds(), run(command, timeout)
        if done.status:
            raise RuntimeError(f"{circuit}: status {done.status}. {done.complaint}")
        return processor_seconds() - start, done.megabytes

    board, proof, written = folder / "board.json", folder / "proof", folder / "proof.aag"
    timed(*MINEWIRE, "compile", circuit, "--open", "-o", board, *options)
    writing, _ = timed(*MINEWIRE, "verify", board, circuit, "--open", "--certificate", proof)
    source = written if written.exists() else circuit
    referee = folder / "referee.py"
    referee.write_text(referee_source(), "utf-8")
    checking, memory = timed(sys.executable, "-I", "-S", referee, board, source, proof, "--open")
    cells, data = sum(map(len, json.loads(board.read_text())["rows"])), proof.read_bytes()
    sizes = [round(len(form) / 1000) for form in (data, gzip.compress(data))]
    per_cell = [len(data) / cells, round(1e6 * (writing + checking) / cells)]
    return [circuit.stem, cells, *sizes, writing, checking, round(memory), *per_cell]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path, help="circuit files, or folders of them")
    parser.add_argument("--tiling", default="square", help="passed on to compile")
    parser.add_argument("--one-click", action="store_true", help="passed on to compile")
    parser.add_argument("--timeout", type=float, default=1800, help="seconds for each command")
    parser.add_argument("-o", "--output", type=Path, default=Path("out/benchmarks"), help="folder")
    given = parser.parse_args()
    options = ["--tiling", given.tiling, *["--one-click"] * given.one_click]
    circuits, rows = find_circuits(given.paths), []
    warm_up()
    for circuit in circuits:
        with tempfile.TemporaryDirectory() as folder:
            try:
                rows.append(certify(circuit, options, Path(folder), given.timeout))
                print(f"{circuit}: accepted", file=sys.stderr)
            except RuntimeError as error:
                print(error, file=sys.stderr)
        records = [dict(zip(COLUMNS + PER_CELL, row, strict=True)) for row in rows]
        save(given.output / "certificates.json", options=options, records=records)
    print(f"{markdown(COLUMNS + PER_CELL, rows)}\n\nProcessor seconds on {machine()}")
    return int(not rows or len(rows) < len(circuits))


if __name__ == "__main__":
    sys.exit(main())
