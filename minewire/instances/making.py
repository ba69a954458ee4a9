"""Writing instances: boards that are proved, with their answers and their measured hardness."""

import re
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from pysat.formula import CNF

from minewire.core.board import Board, Layout
from minewire.core.errors import InputError, InputWarning, UndecidedError
from minewire.core.files import StrPath
from minewire.core.progress import Progress, quiet
from minewire.core.rules.cells import COVERED
from minewire.core.sat.cadical import Local
from minewire.formats.circuits.load import AnyCircuit
from minewire.formats.drat import make_folder
from minewire.formats.export.api import export_board
from minewire.instances.families import Source, experts, parities, products
from minewire.instances.manifest import Entry, manifest_path, read_manifest, save_manifest
from minewire.reduce.compiler import compile_circuit
from minewire.solve.api import solve_position
from minewire.verify.layouts import assign
from minewire.verify.proof import verify_board

MOST_BITS = 24
#: CaDiCaL is called for so many conflicts at a time. That is part of the measure.
_SLICE = 10_000
#: A measurement is given up at so many times the conflicts that were asked for.
_PATIENCE = 4
_EXPERT: dict[str, Any] = {"fit": "30x16", "mines": 99}


def make_instances(
    folder: StrPath,
    *,
    conflicts: int = 1_000_000,
    bits: int = 10,
    seed: int = 0,
    progress: Progress = quiet,
) -> list[Entry]:
    """Write a graded set to a folder, and return the entries of its manifest.

    It has Expert positions, products of factors with up to so many `bits`, and parity puzzles up to
    the first that takes CaDiCaL so many `conflicts`. Instances of the same names are replaced.
    """
    if not 0 <= bits <= MOST_BITS or conflicts < 0:
        raise InputError(f"the bits run from 0 to {MOST_BITS}, and the conflicts from 0 on")
    instances = _Set(folder, _PATIENCE * conflicts, seed, progress)
    for source in *experts(seed), *products(seed, bits):
        instances.add(source)
    for source in parities(seed):
        if instances.add(source)["conflicts"] >= conflicts:
            break
    return instances.entries


def add_instance(
    folder: StrPath,
    name: str,
    circuit: AnyCircuit,
    *,
    family: str = "own",
    models: int | None = None,
    conflicts: int = 1_000_000,
    timeout: float | None = 60,
    progress: Progress = quiet,
) -> Entry:
    """Add to a set the board on which a circuit's outputs must be 1, and return its entry.

    The solver has `timeout` seconds for the answer. If that is too short, the number of `models`
    is taken on the caller's word. The grade is measured up to so many `conflicts`.
    """
    if not all(re.fullmatch(r"\w[\w-]*", word) for word in (family, name)):
        raise InputError("a name and a family are made of letters, digits, _ and -")
    source = Source(family, name, circuit, models, "stated")
    return _Set(folder, conflicts, 0, progress).add(source, timeout)


class _Set:
    """A folder of instances, whose manifest is saved after each."""

    def __init__(self, folder: StrPath, most_conflicts: int, seed: int, progress: Progress) -> None:
        self._folder, self._most_conflicts = Path(folder), most_conflicts
        self._seed, self._progress = seed, progress
        self.entries = read_manifest(folder) if manifest_path(folder).exists() else []

    def add(self, source: Source, timeout: float | None = None) -> Entry:
        """Compile, prove, answer, save and measure an instance."""

        def progress(stage: str, done: float) -> None:
            self._progress(f"{source.name}: {stage}", done)

        shape = _EXPERT if source.is_expert else {}
        board = compile_circuit(source.circuit, seed=self._seed, progress=progress, **shape)
        if not verify_board(board, source.circuit, progress=progress).ok:
            raise UndecidedError(f"the board of {source.name} is not proved")
        answer, layout = _answer(source, board, timeout, progress)
        files = self._write(source, board, layout)
        conflicts, is_solved = _measure(self._folder / files["cnf"], self._most_conflicts, progress)
        entry = {
            **{"family": source.family, "name": source.name, "grade": conflicts.bit_length()},
            **{"conflicts": conflicts, "conflicts_sufficed": is_solved},
            **{"width": board.width, "height": board.height, "mines": board.mines},
            **{"covered": int((board.cells == COVERED).sum()), "files": files, **answer},
        }
        others = [e for e in self.entries if (e["family"], e["name"]) != source[:2]]
        self.entries = save_manifest(self._folder, [*others, entry])
        return entry

    def _write(self, source: Source, board: Board, layout: Layout | None) -> dict[str, str]:
        make_folder(self._folder / source.family)
        endings = {"board": "json", "mine": "mine", "cnf": "cnf", "layout": "layout.json"}
        files = {kind: f"{source.family}/{source.name}.{end}" for kind, end in endings.items()}
        board.save(self._folder / files["board"])
        # Other solvers read a .mine that is too large for JSMinesweeper.
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            export_board(board, self._folder / files["mine"])
        export_board(board, self._folder / files["cnf"])
        if layout is None:
            (self._folder / files.pop("layout")).unlink(missing_ok=True)
        else:
            layout.save(self._folder / files["layout"])
        return files


def _answer(
    source: Source, board: Board, timeout: float | None, progress: Progress
) -> tuple[Entry, Layout | None]:
    """The keys of an entry that give its answer, and a layout if one is known."""
    count, known_by, layout = source.models, source.known_by, None
    certain: dict[str, Any] | None = None
    if known_by == "arithmetic" and source.solution is not None:
        mines = (layout := assign(board, source.solution)).mask(board.shape)
        sides = {"safe": ~mines, "mines": mines}
        certain = {k: np.argwhere(v & (board.cells == COVERED)).tolist() for k, v in sides.items()}
    elif known_by != "arithmetic":
        found = solve_position(board, count=True, timeout=timeout, shrink=0, progress=progress)
        is_denied = found.consistent is not None and found.consistent != bool(count)
        if count is not None and (is_denied or found.count not in (None, count)):
            has = "some" if found.count is None else found.count
            raise InputError(f"the models are said to be {count}, but the circuit has {has}")
        if count is None and found.consistent is None:
            raise UndecidedError("the solver found no answer in time; state the models")
        if count is None or found.count is not None:
            count, known_by = found.count, "solver"
        layout = found.layout
        if layout is not None and found.safe is not None:
            certain = {"safe": [*map(list, found.safe)], "mines": [*map(list, found.mines or ())]}
    answer = {"consistent": count != 0, "count": count, "known_by": known_by, "certain": certain}
    return answer, layout


def _measure(cnf: Path, most: int, progress: Progress) -> tuple[int, bool]:
    """The conflicts that CaDiCaL takes on a file, up to about `most`; and whether they sufficed."""
    solver = Local()
    answer = solver.attempt(CNF(from_file=str(cnf)).clauses, [], _SLICE)
    while answer is None and solver.conflicts < most:
        progress("counting conflicts", solver.conflicts / most)
        answer = solver.attempt([], [], _SLICE)
    return solver.conflicts, answer is not None
