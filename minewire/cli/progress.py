"""Progress on standard error: a bar in a terminal, and a few lines in a log."""

import contextlib
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass

from minewire.core.progress import Progress
from minewire.core.signals import printable

# The seconds after which a terminal shows the bar, and a log gets its first line.
_BAR_DELAY, _LOG_DELAY = 2.0, 10.0
_BAR_WIDTH = 24


@dataclass
class _Command:
    """What the displays of the running command share."""

    is_quiet: bool = False
    begun: float = 0.0
    #: The seconds after which a log gets its next line. They double, so an hour takes nine lines.
    next_line: float = _LOG_DELAY


_command = _Command()


def start_command(is_quiet: bool) -> None:
    """Start the clock of a command, whose option `--quiet` may turn its progress off."""
    _command.is_quiet, _command.begun, _command.next_line = is_quiet, time.monotonic(), _LOG_DELAY


@contextlib.contextmanager
def progress_display() -> Iterator[Progress]:
    """Around a piece of work that reports its progress. Quick work shows nothing."""
    is_terminal, bar = sys.stderr.isatty(), ""

    def show(stage: str, done: float) -> None:
        nonlocal bar
        seconds = time.monotonic() - _command.begun
        if _command.is_quiet or seconds < (_BAR_DELAY if is_terminal else _command.next_line):
            return
        status = f"{done:.0%} {printable(stage)}"
        if not is_terminal:
            _command.next_line = 2 * seconds
            print(f"[{seconds:.0f} s] {status}", file=sys.stderr, flush=True)
        elif bar != (new := f"[{'#' * round(done * _BAR_WIDTH):{_BAR_WIDTH}}] {status}"):
            bar = new
            print(f"\r{bar}\x1b[K", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if bar:
            sys.stderr.write("\r\x1b[K")
