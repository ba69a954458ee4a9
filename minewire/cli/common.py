"""What the commands share: options, exit statuses, and safe output."""

import contextlib
import json
import sys
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import accumulate
from typing import Annotated, Any

import typer

from minewire.core.errors import InputError, InputWarning
from minewire.core.signals import printable
from minewire.formats.settings import parse_settings

YES, NO, BAD_INPUT, UNDECIDED = 0, 1, 2, 3
RULE_HELP = "square, hex, tri, square-4, square-24, knight, cross, tri-3, or a rule file."

RuleOption = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME",
        help="A variant: multiple, negation, liar, partition, modulo, deviation, quad, triplet,"
        " horizontal, or a rule file; repeatable.",
    ),
]
NumbersOption = Annotated[
    str | None,
    typer.Option(
        "--numbers", metavar="N,N", help="Every safe cell shows one of these, such as 4,5."
    ),
]
JobsOption = Annotated[
    int | None, typer.Option("--jobs", metavar="N", min=1, help="Searches at once: one a core.")
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Search on this Dask cluster, not here."),
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of text.")]
RequireOption = Annotated[
    list[str] | None,
    typer.Option(
        "--require",
        metavar="NAME=VALUE",
        help="An input, output or bus with its value; repeatable.",
    ),
]
OpenFlag = Annotated[bool, typer.Option("--open", help="Require nothing: the board just computes.")]
FormulaOption = Annotated[
    str | None, typer.Option("--formula", metavar="TEXT", help="A formula, in place of CIRCUIT.")
]
FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format", metavar="FORMAT", help="The circuit's format, when its name does not tell."
    ),
]
OrderOption = Annotated[
    str | None,
    typer.Option(
        "--order",
        metavar="TEXT",
        help="For best-play, such as 'choose a b, draw c'. Other inputs are chosen first.",
    ),
]
PromisesOption = Annotated[
    list[str] | None,
    typer.Option(
        "--promises",
        metavar="NAME,NAME",
        help="Only these promises, such as faithful,balanced; by default all that apply.",
    ),
]
DratOption = Annotated[
    str | None,
    typer.Option(
        "--drat", metavar="FOLDER", help="Write what is proved as DIMACS, with DRAT proofs."
    ),
]
TimeoutOption = Annotated[
    float | None,
    typer.Option("--timeout", metavar="SECONDS", min=0, help="Answer 'undecided' after this long."),
]

_SCREENFUL = 800
#: What the running command has warned of.
_warned: list[str] = []


def say(line: str = "") -> None:
    """Print one line of the answer."""
    print(printable(line))


def note(line: str) -> None:
    """Print one line that is not part of the answer, on standard error."""
    print(printable(line), file=sys.stderr)


def emit(content: Mapping[str, Any]) -> None:
    """Print the one object of `--json`, with any warnings so far."""
    print(json.dumps({**content, "warnings": _warned} if _warned else content))


def worst_status(statuses: Iterable[int]) -> int:
    """The exit status of a call with several files."""
    return min(statuses, key=(BAD_INPUT, NO, UNDECIDED, YES).index)


def describe_bad_input(error: InputError) -> dict[str, Any]:
    """What `--json` says of bad input."""
    return {"error": str(error), "file": error.file, "line": error.line}


@contextlib.contextmanager
def warning_display() -> Iterator[None]:
    """Around a command: each `InputWarning` goes to standard error, and is kept for `emit`."""
    show_other = warnings.showwarning

    def show(message: Warning | str, *details: Any) -> None:
        if not isinstance(message, InputWarning):
            show_other(message, *details)
        elif str(message) not in _warned:
            _warned.append(str(message))
            note(f"minewire: warning: {message}")

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        try:
            yield
        finally:
            _warned.clear()


def parse_requirement(words: list[str] | None, is_open: bool) -> list[tuple[str, int]] | None:
    """What `--require` and `--open` ask for; None when neither was given."""
    if is_open and words:
        raise InputError("--open and --require exclude each other")
    return parse_settings(words or ()) if is_open or words else None


def show_names(names: Collection[str]) -> str:
    """Names, up to a screenful, and how many more there are."""
    ends = accumulate(len(name) + 1 for name in names)
    shown = [name for name, end in zip(names, ends, strict=True) if end <= _SCREENFUL]
    if len(shown) < len(names):
        shown.append(f"... and {len(names) - len(shown):,} more")
    return " ".join(shown) or "none"
