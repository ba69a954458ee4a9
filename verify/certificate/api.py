"""Writing a certificate or DRAT proofs for a board, and running the referee."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from minewire.core.board import Board
from minewire.core.circuit import Circuit
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.files import StrPath, check_writable, keeping_inputs, write_atomic
from minewire.core.problems import BEST_PLAY
from minewire.core.progress import Progress, quiet
from minewire.core.signals import Settings
from minewire.formats.circuits.load import AnyCircuit, as_circuit, load_circuit
from minewire.formats.drat import make_folder
from minewire.verify.certificate.circuit_text import aiger_text, plain_text
from minewire.verify.certificate.drat import EXPORTED, Claims
from minewire.verify.certificate.writer import Writer, check_board
from minewire.verify.ports import Claim, state_claim
from minewire.verify.promises.table import Choice, choose_promises
from minewire.verify.proof import verify_board
from minewire.verify.referee.main import check_files, check_theorem_file
from minewire.verify.referee.notation import Refusal
from minewire.verify.referee.readers.certificate import MAX_LINE
from minewire.verify.report import Report

#: A circuit, or the name of its file.
Source: TypeAlias = StrPath | AnyCircuit


@dataclass(frozen=True)
class Certificate:
    """The files to give to the referee, after the board's."""

    circuit: str
    file: str
    #: Whether Minewire wrote `circuit`, so that its reading of the source is trusted.
    translated: bool


@dataclass(frozen=True)
class Ruling:
    """What the referee says: the statement that is proved, or else why nothing is."""

    statement: list[str]
    refusal: str | None = None

    @property
    def ok(self) -> bool:
        """Whether the certificate is accepted."""
        return self.refusal is None


@keeping_inputs()
def certify_board(
    board: Board,
    circuit: Source,
    path: StrPath,
    *,
    require: Settings | None = None,
    match: str = "name",
    timeout: float | None = None,
    progress: Progress = quiet,
) -> tuple[Report, Certificate | None]:
    """`verify_board`, and if that proves every promise, a certificate of it in the file `path`.

    Unless `circuit` names a file that the referee reads, it is written to `path` with ".aag" added.
    Raises `UndecidedError` if the time runs out while the certificate is being written.
    """
    deadline, (source, circuit) = Deadline(timeout), _load(circuit)
    report = verify_board(
        board, circuit, require=require, match=match, timeout=timeout, progress=progress
    )
    if not report.ok:
        return report, None
    claim, source = state_claim(board, circuit, require, match), source if match == "name" else None
    return report, write_certificate(board, claim, source, path, deadline, progress)


@keeping_inputs()
def export_proofs(
    board: Board,
    circuit: Source,
    folder: StrPath,
    *,
    require: Settings | None = None,
    match: str = "name",
    promises: Choice = EXPORTED,
    timeout: float | None = None,
    progress: Progress = quiet,
) -> tuple[Report, list[str]]:
    """`verify_board`, and the DIMACS and DRAT files of faithful and parsimonious, where proved.

    Raises `UndecidedError` if the time runs out while they are being written.
    """
    deadline, circuit = Deadline(timeout), _load(circuit)[1]
    check_exported(promises)
    make_folder(folder)
    options: dict[str, Any] = {"require": require, "match": match, "promises": promises}
    report = verify_board(board, circuit, **options, timeout=timeout, progress=progress)
    claim = state_claim(board, circuit, require, match)
    return report, write_proofs(board, claim, report, folder, deadline, progress)


def check_certificate(
    board: StrPath, circuit: StrPath, certificate: StrPath, *, require: Settings | None = None
) -> Ruling:
    """Run the referee on three files. `require` insists on a requirement, pin by pin."""
    bits = None if require is None else dict(require)
    try:
        return Ruling(
            check_files(os.fspath(board), os.fspath(circuit), os.fspath(certificate), bits)
        )
    except Refusal as refusal:
        return Ruling([], str(refusal))


def check_theorem(path: StrPath) -> Ruling:
    """Run the referee on a theorem's file."""
    try:
        return Ruling(check_theorem_file(os.fspath(path)))
    except Refusal as refusal:
        return Ruling([], str(refusal))


def _load(circuit: Source) -> tuple[StrPath | None, Circuit]:
    if isinstance(circuit, str | os.PathLike):
        return circuit, load_circuit(circuit)
    return None, as_circuit(circuit)


def check_exported(promises: Choice) -> None:
    """Refuse a choice of promises of which none can be exported."""
    if not any(promise.name in EXPORTED for promise in choose_promises(promises)):
        raise InputError(f"DRAT proofs are for {' and '.join(EXPORTED)}, and neither is asked for")


def translation_name(path: StrPath) -> str:
    """Where the circuit goes if the referee cannot read its source."""
    return os.fspath(path).removesuffix(".gz") + ".aag"


def write_certificate(
    board: Board,
    claim: Claim,
    source: StrPath | None,
    path: StrPath,
    deadline: Deadline,
    progress: Progress,
) -> Certificate:
    """The certificate of a board whose promises are all proved. `source` is the circuit's file."""
    if claim.order != board.order and claim.problem == BEST_PLAY:
        raise InputError("the referee reads the order in the board's file, and that is another")
    check_board(board)
    plain = plain_text(source, claim.circuit)
    text = plain or aiger_text(claim.circuit)
    writer = Writer(board, text, claim.target or claim.require, deadline, progress)
    writer.write_all_sections()
    lines = list(writer.script.text())
    size = max(sum(map(len, lines)), writer.script.work)
    if size > writer.script.checker.limit or max(map(len, lines)) > MAX_LINE:
        raise UndecidedError("the proof is larger than a certificate may be")
    check_writable(path)
    if source is None or plain is None:
        write_atomic(source := translation_name(path), text)
    write_atomic(path, "".join(lines))
    return Certificate(os.fspath(source), os.fspath(path), plain is None)


def write_proofs(
    board: Board,
    claim: Claim,
    report: Report,
    folder: StrPath,
    deadline: Deadline,
    progress: Progress,
) -> list[str]:
    """The DIMACS and DRAT files of the exported promises that `report` has proved."""
    if not (promises := [name for name in EXPORTED if report.promises.get(name)]):
        return []
    writer = Writer(
        board, aiger_text(claim.circuit), claim.target or claim.require, deadline, progress
    )
    return Claims(writer).write(Path(folder), promises)
