"""`minewire verify --certificate` and `--drat`: the proof as files."""

import shlex
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from minewire.cli.progress import progress_display
from minewire.cli.verify.report import not_checked, print_line
from minewire.core.errors import InputError, UndecidedError
from minewire.core.files import check_writable, keep
from minewire.verify.promises.table import Choice

if TYPE_CHECKING:
    from minewire.core.board import Board
    from minewire.core.circuit import Circuit
    from minewire.core.deadline import Deadline
    from minewire.verify.ports import Claim
    from minewire.verify.report import Report


@dataclass(frozen=True)
class Proofs:
    """The files that are asked for. `source` is the circuit's file, if it has one."""

    certificate: str | None
    drat: str | None
    source: str | None
    match: str
    order: str | None

    def check(self, boards: list[str], promises: Choice, junit: str | None) -> None:
        """Refuse what cannot be written, before the work."""
        outputs = [] if junit is None else [junit]
        if (self.certificate, self.drat) != (None, None):
            from minewire.formats.drat import make_folder
            from minewire.verify.certificate.api import check_exported, translation_name

            if len(boards) > 1:
                raise InputError("--certificate and --drat take one board")
            if self.certificate is not None:
                outputs += [self.certificate, translation_name(self.certificate)]
            if self.drat is not None:
                check_exported(promises)
                make_folder(self.drat)
        for name in (*boards, self.source):
            if name is not None:
                keep(name)
        check_writable(*outputs)

    def write(
        self, path: str, board: "Board", circuit: "Circuit", report: "Report", deadline: "Deadline"
    ) -> dict[str, Any]:
        """Write what `report` allows. The result is for `--json`, and for `print`."""
        asked = {"certificate": self.certificate, "drat": self.drat}
        written: dict[str, Any] = {key: None for key, name in asked.items() if name is not None}
        if not written:
            return written
        from minewire.verify.certificate.api import write_certificate, write_proofs
        from minewire.verify.ports import state_claim

        if self.certificate is not None and (skipped := not_checked(board, report)):
            cause = f"a certificate proves every promise, but --promises leaves out {skipped[0]}"
            raise InputError(cause)
        claim = state_claim(board, circuit, report.target or report.require, self.match, self.order)
        stated = state_claim(board, circuit, None, self.match, self.order)
        source = self.source if self.match == "name" else None
        try:
            with progress_display() as progress:
                if self.certificate is not None and report.ok:
                    made = write_certificate(
                        board, claim, source, self.certificate, deadline, progress
                    )
                    words = ["minewire", "referee", path, made.circuit, made.file]
                    command = shlex.join(words + _insisting(claim, stated))
                    written["certificate"] = {**asdict(made), "command": command}
                if self.drat is not None:
                    files = write_proofs(board, claim, report, self.drat, deadline, progress)
                    written["drat"] = files or None
        except UndecidedError as error:
            written["undecided"] = str(error)
        return written

    def print(self, written: dict[str, Any]) -> None:
        """Say what was written."""
        missing = f"not written: {written.get('undecided', 'it needs a proof')}"
        if made := written.get("certificate"):
            print_line("certificate", f"wrote {made['file']}")
            if made["translated"]:
                print_line("", f"wrote {made['circuit']}; that it is your circuit is trusted")
            print_line("", f"check: {made['command']}")
        elif self.certificate is not None:
            print_line("certificate", missing)
        if files := written.get("drat"):
            for number, pair in enumerate(zip(files[::2], files[1::2], strict=True)):
                print_line("" if number else "DRAT", f"wrote {' and '.join(pair)}")
        elif self.drat is not None:
            print_line("DRAT", missing)


def _insisting(claim: "Claim", stated: "Claim") -> list[str]:
    """The options by which the referee proves the claim's requirement, if it is not the file's."""
    if (wanted := claim.target or claim.require) == (stated.target or stated.require):
        return []
    return [f"--require={name}={bit}" for name, bit in wanted.items()] or ["--open"]
