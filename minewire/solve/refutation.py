"""That a position has no layout, as DIMACS with a DRAT proof."""

from pathlib import Path

import numpy as np

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError
from minewire.core.files import StrPath
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.sat.cardinality import unary_count
from minewire.core.sat.solver import Sat
from minewire.formats.drat import make_folder, write_refutation
from minewire.formats.export.cnf import cnf_chunks
from minewire.solve.api import Solver


def prove_no_layout(board: Board, folder: StrPath, *, timeout: float | None = None) -> list[str]:
    """Write `no-layout.cnf` and `no-layout.drat` into `folder`, and give their paths.

    The mine total is part of the claim only if the clues alone leave a layout. A position that has
    one is bad input. Raises `UndecidedError` after `timeout` seconds.
    """
    deadline = Deadline(timeout)
    make_folder(folder)
    with_total = Solver(board, total=False, timeout=deadline.remaining).layout() is not None
    if with_total and Solver(board, timeout=deadline.remaining).layout() is not None:
        raise InputError("the position has a layout, so there is nothing to prove")
    return write_refutation(Path(folder, "no-layout"), *claim(board, with_total), deadline)


def claim(board: Board, with_total: bool) -> tuple[list[str], list[list[int]]]:
    """The comments and clauses of `minewire export`, and if wanted those of the mine total."""
    lines = b"".join(cnf_chunks(board, None)).decode().splitlines()
    comments = ["Every layout of the position would give a model."]
    comments += [line[2:] for line in lines if line[0] == "c"]
    clauses = [[*map(int, line.split()[:-1])] for line in lines if line[0] not in "cp"]
    if with_total:
        comments.append(f"The further variables count {board.mines} mines, flags included.")
        clauses += _total(board, int(next(line for line in lines if line[0] == "p").split()[2]))
    return comments, clauses


def _total(board: Board, variables: int) -> list[list[int]]:
    covered = int(np.count_nonzero(board.cells == COVERED))
    missing = (board.mines or 0) - int(np.count_nonzero(board.cells == FLAG))
    if not 0 <= missing <= covered:
        return [[]]
    sat = Sat(variables=variables)
    more_than = unary_count(sat, range(1, covered + 1), missing + 1)
    for count, literal in enumerate(more_than):
        sat.add([literal if count < missing else -literal])
    return [list(clause) for clause in sat.clauses]
