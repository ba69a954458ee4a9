"""Running another solver's program over a set of instances, and judging what it prints."""

import json
import os
import re
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from minewire.core.errors import InputError
from minewire.core.files import StrPath
from minewire.core.progress import Progress, quiet
from minewire.instances.manifest import Entry, read_manifest

RIGHT, WRONG, TIMED_OUT, FAILED = VERDICTS = "right", "wrong", "timed out", "failed"
_PLACE = re.compile(r"\{(mine|cnf|board)\}")
_MOST_BYTES = 1 << 26


class SolverRun(NamedTuple):
    """How a program did on one instance. `verdict` is one of `VERDICTS`, and `cause` says why."""

    name: str
    grade: int
    verdict: str
    seconds: float
    cause: str = ""


def run_solver(
    folder: StrPath,
    program: str | Sequence[str],
    *,
    timeout: float = 10,
    progress: Progress = quiet,
) -> list[SolverRun]:
    """Run a program on each instance of a set, for at most `timeout` seconds each.

    In its arguments, `{mine}`, `{cnf}` and `{board}` stand for the instance's files. It prints a
    JSON object as `solve --json` does, or a SAT solver's line "s SATISFIABLE". No shell is used.
    """
    try:
        words = shlex.split(program) if isinstance(program, str) else list(program)
    except ValueError as error:
        raise InputError(f"the solver's command cannot be read: {error}") from None
    if not any(map(_PLACE.search, words[1:])):
        raise InputError("the solver's command needs {mine}, {cnf} or {board}, for the instance")
    entries, runs = read_manifest(folder), []
    for done, entry in enumerate(entries):
        progress(f"running {entry['name']}", done / len(entries))
        command, begun = [_filled_in(word, folder, entry) for word in words], time.monotonic()
        output = _output(command, timeout)
        seconds = round(time.monotonic() - begun, 3)
        verdict, cause = (TIMED_OUT, "") if output is None else _judged(entry, *output)
        runs.append(SolverRun(entry["name"], entry["grade"], verdict, seconds, cause))
    return runs


def _filled_in(word: str, folder: StrPath, entry: Entry) -> str:
    def path(place: re.Match[str]) -> str:
        if not (file := Path(folder, entry["files"][place[1]]).absolute()).is_file():
            raise InputError("the manifest names this file, but it is not there", str(file))
        return str(file)

    return _PLACE.sub(path, word)


def _output(command: list[str], timeout: float) -> tuple[str, int] | None:
    """What a command prints, and its exit status; None if its time runs out."""
    with tempfile.TemporaryFile() as printed:
        try:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            raise InputError(f"the solver cannot be run: {error.strerror}", command[0]) from None
        try:
            status = process.wait(timeout)
        except subprocess.TimeoutExpired:
            return None
        finally:
            # What it has started must not run on, and slow the next instance.
            with suppress(ProcessLookupError, AttributeError):  # Windows has no such groups.
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
        printed.seek(0)
        return printed.read(_MOST_BYTES).decode(errors="replace"), status


def _judged(entry: Entry, text: str, status: int) -> tuple[str, str]:
    """The verdict on a program's output, and its cause. All that is stated and known must agree."""
    known = {"consistent": entry["consistent"], "count": entry.get("count")}
    known |= entry.get("certain") or {}
    try:
        if said := re.search(r"^s (UN)?SATISFIABLE\s*$", text, re.MULTILINE):
            answer: dict[str, Any] = {"consistent": not said[1]}
        else:
            answer = json.loads(text)
        if type(answer["consistent"]) is not bool:
            return FAILED, "it gave no answer"
        for key, truth in known.items():
            if truth is not None and (fault := _fault(answer.get(key), truth)):
                return WRONG, f"{key}: {fault}"
    except (ValueError, TypeError, KeyError, RecursionError):
        return FAILED, f"it printed no answer, and ended with status {status}"
    return RIGHT, ""


def _fault(stated: Any, truth: Any) -> str:
    """How a stated value or list of cells differs from the truth. It is empty if it does not."""
    if stated is None or not isinstance(truth, list):
        return "" if stated in (None, truth) else f"it is {json.dumps(truth)}"
    given, wanted = ({(row, column) for row, column in cells} for cells in (stated, truth))
    return f"{len(given - wanted)} too many, {len(wanted - given)} missed" * (given != wanted)
