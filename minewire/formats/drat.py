"""A claim that clauses cannot hold, as DIMACS CNF, with its proof in DRAT.

This file is also the script of the process in which CaDiCaL finds such a proof.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryFile

from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.files import StrPath, write_atomic

Clause = Sequence[int]

# The conflicts after which the solver's process looks whether its caller is gone.
_SLICE = 100_000
# The seconds between looks at the deadline, which another thread may cut short.
_GLANCE = 0.02


def make_folder(folder: StrPath) -> None:
    """Make the folder for proofs, so that a bad name is refused before the work."""
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make this folder: {error.strerror}", str(folder)) from None


def write_refutation(
    stem: Path,
    comments: Iterable[str],
    clauses: Sequence[Clause],
    deadline: Deadline,
    lemmas: Iterable[Clause] | None = None,
) -> list[str]:
    """Write `stem`.cnf and `stem`.drat, and give their names. CaDiCaL finds `lemmas` if need be."""
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    head = [*(f"c {comment}\n" for comment in comments), f"p cnf {variables} {len(clauses)}\n"]
    formula = _lines(clauses)
    proof = _search(formula, deadline) if lemmas is None else _lines(lemmas)
    make_folder(stem.parent)
    write_atomic(f"{stem}.cnf", "".join(head) + formula)
    write_atomic(f"{stem}.drat", proof + "0\n")
    return [f"{stem}.cnf", f"{stem}.drat"]


def _lines(clauses: Iterable[Clause]) -> str:
    return "".join(" ".join([*map(str, clause), "0\n"]) for clause in clauses)


def _search(formula: str, deadline: Deadline) -> str:
    deadline.check()
    with TemporaryFile("w+") as given, TemporaryFile("w+") as found:
        given.write(formula)
        given.seek(0)
        command = [sys.executable, "-P", "-m", __name__]
        with subprocess.Popen(command, stdin=given, stdout=found) as solver:
            try:
                while solver.poll() is None:
                    if not deadline.remaining:
                        raise UndecidedError("time ran out before the DRAT proof was found")
                    time.sleep(_GLANCE)
            finally:
                solver.kill()
        found.seek(0)
        text = found.read()
    if solver.returncode < 0:
        raise UndecidedError(f"the SAT solver stopped with status {solver.returncode}")
    assert not solver.returncode, "no DRAT proof was found"
    return text


def _serve() -> None:
    from pysat.solvers import Cadical195

    solver, caller, answer = Cadical195(with_proof=True), os.getppid(), None
    for line in sys.stdin:
        solver.add_clause([int(word) for word in line.split()[:-1]])
    while answer is None and os.getppid() == caller:
        solver.conf_budget(_SLICE)
        answer = solver.solve_limited()
    if answer is not False:
        sys.exit("the clauses can hold")
    # The caller adds the empty clause, and a checker stops at the first.
    lines = [*solver.get_proof(), "0"]
    sys.stdout.writelines(f"{line}\n" for line in lines[: lines.index("0")])


if __name__ == "__main__":
    _serve()
