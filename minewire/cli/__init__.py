"""The `minewire` command, and how it ends when something other than a command ends it.

This module imports only the standard library, so that a broken installation is reported as a
fault too. Python's own status for an uncaught error is 1, which would read as "no".
"""

import contextlib
import gc
import io
import json
import os
import sys
from collections.abc import Sequence

FAULT, INTERRUPTED, PIPE_CLOSED = 4, 128 + 2, 128 + 13


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    arguments = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    try:
        sys.set_int_max_str_digits(0)  # Counts can be longer than Python prints by default.
        gc.set_threshold(50_000)  # Circuits and boards are many objects that form no cycles.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        from minewire.cli.app import run

        return run(arguments)
    except KeyboardInterrupt:
        print("minewire: interrupted", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (Exception, SystemExit) as error:  # Some libraries exit where they should raise.
        with contextlib.suppress(Exception):  # The status holds even if nothing can be printed.
            _report_fault(error, arguments)
        return FAULT


def _report_fault(error: BaseException, arguments: Sequence[str]) -> None:
    """Print one line, which names a new file with the traceback."""
    import tempfile
    import traceback

    details = "".join(traceback.format_exception(error))
    cause = f"{type(error).__name__}: {error}".strip().splitlines()[0][:200].removesuffix(":")
    summary = f"internal error, so there is no answer: {cause.encode('unicode_escape').decode()}"
    try:
        handle, name = tempfile.mkstemp(".txt", "minewire-fault-")
        with open(handle, "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"arguments: {list(arguments)}\nPython {sys.version}\n{details}")
        print(f"minewire: {summary} (for a bug report, see {name})", file=sys.stderr)
    except OSError:
        print(f"{details}minewire: {summary}", file=sys.stderr)
    if "--json" in arguments:
        print(json.dumps({"error": summary, "internal": True, "traceback": details}))
