"""The options that say how to read a position, for every command that takes one."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from minewire.cli.common import RULE_HELP, RuleOption

if TYPE_CHECKING:
    from minewire.core.board import Board

POSITION_HELP = "A board file, .mine file, text grid, matrix or game ID; or -."


def _symbols(option: str, meaning: str) -> Any:
    return typer.Option(
        option, metavar="SYMBOLS", show_default=False, help=f"What a text grid shows for {meaning}."
    )


@dataclasses.dataclass(frozen=True)
class PositionOptions:
    """The keywords of `read_position`, as options."""

    tiling: Annotated[
        str | None, typer.Option(metavar="RULE", help=f"The tiling of a text grid: {RULE_HELP}")
    ] = None
    rule: RuleOption = None
    mines: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="The mine total, flags included.")
    ] = None
    covered: Annotated[str, _symbols("--covered", "a covered cell")] = ""
    flag: Annotated[str, _symbols("--flag", "a flag or known mine")] = ""
    zero: Annotated[str, _symbols("--zero", "a 0")] = ""
    comment: Annotated[
        str | None, typer.Option(metavar="MARK", help="What starts a comment line.")
    ] = None
    header: Annotated[
        bool | None,
        typer.Option("--header/--no-header", help="Whether the size or the total comes first."),
    ] = None
    labels: Annotated[
        bool | None,
        typer.Option("--labels/--no-labels", help="Whether a text grid labels rows or columns."),
    ] = None
    figure: Annotated[
        bool | None,
        typer.Option("--figure/--no-figure", help="Whether wires go on past a text grid's edge."),
    ] = None

    def read(self, path: str, assumed: Callable[[str], None] | None = None) -> "Board":
        """The position in a file. What is assumed goes to `assumed`, or else becomes a warning."""
        from minewire.opening import read_position

        told: dict[str, Any] = {"assumed": assumed} if assumed else {}
        return read_position(path, **vars(self) | told)


def with_position_options(command: Callable[..., int]) -> Callable[..., int]:
    """Give a command these options in place of its keyword `reading: PositionOptions`."""
    options = inspect.signature(PositionOptions).parameters
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "reading"]

    @functools.wraps(command)
    def with_options(**arguments: Any) -> int:
        reading = PositionOptions(**{name: arguments.pop(name) for name in options})
        return command(**arguments, reading=reading)

    signature = inspect.Signature(
        [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *options.values())]
    )
    with_options.__signature__ = signature  # type: ignore[attr-defined]
    return with_options
