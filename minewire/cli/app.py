"""The subcommands: each is the function `command` of the module of its name."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperOption

from minewire.cli.common import (
    BAD_INPUT,
    NO,
    UNDECIDED,
    YES,
    describe_bad_input,
    emit,
    note,
    warning_display,
)
from minewire.cli.progress import start_command
from minewire.core.errors import FitError, InputError, MinewireError, NoLayoutError, UndecidedError
from minewire.core.files import keeping_inputs

_COMMANDS = (
    "compile",
    "encode",
    "verify",
    "referee",
    "assign",
    "solve",
    "render",
    "export",
    "puzzle",
    "instances",
    "gadgets",
    "census",
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"minewire {import_module('importlib.metadata').version('minewire')}")
        raise typer.Exit


def _options(
    version: bool = typer.Option(
        False, "--version", callback=_print_version, is_eager=True, help="Print the version."
    ),
) -> None:
    """Compile boolean circuits into Minesweeper boards, and prove the boards right.

    Exit status: 0 yes, 1 no, 2 bad input, 3 undecided in the time allowed, 4 a fault of
    Minewire's own.
    """


def application(arguments: Sequence[str]) -> typer.Typer:
    """The application, with only the subcommand asked for, so that it starts quickly."""
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for name in arguments[:1] if arguments[0] in _COMMANDS else _COMMANDS:
        command = import_module(f"minewire.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


@warning_display()
@keeping_inputs()
def run(arguments: Sequence[str]) -> int:
    """The exit status of a command line. An error that is nobody's intent is left to the caller."""
    try:
        status = _invoke(arguments)
        sys.stdout.flush()
    except NoLayoutError as error:
        return _fail(error, NO, arguments)
    except UndecidedError as error:
        return _fail(error, UNDECIDED, arguments)
    except InputError as error:
        return _fail(error, BAD_INPUT, arguments)
    except MemoryError:
        return _fail(UndecidedError("memory ran out"), UNDECIDED, arguments)
    return status


def _invoke(arguments: Sequence[str]) -> int:
    # Typer's own runner would exit 1 on a closed pipe, and take an EOFError for Ctrl-C.
    command = typer.main.get_command(application(arguments))
    _add_quiet_option(command)
    try:
        with command.make_context("minewire", list(arguments)) as context:
            return int(command.invoke(context) or YES)
    except typer.Exit as done:
        return done.exit_code
    except Exception as error:
        # Typer's usage errors have no public root, but all can phrase themselves.
        if not hasattr(error, "format_message"):
            raise
        raise InputError(f"{error.format_message()} (see --help)") from None


def _add_quiet_option(command: Any) -> None:
    """Give `--quiet` to every subcommand."""
    if subcommands := getattr(command, "commands", None):
        for subcommand in subcommands.values():
            _add_quiet_option(subcommand)
        return
    option = TyperOption(
        param_decls=["--quiet", "-q"],
        is_flag=True,
        default=False,
        expose_value=False,
        callback=lambda context, option, is_quiet: start_command(is_quiet),
        help="Show no progress.",
    )
    command.params.append(option)


def _fail(error: MinewireError, status: int, arguments: Sequence[str]) -> int:
    note(f"minewire: {error}")
    if "--json" in arguments:
        place = describe_bad_input(error) if isinstance(error, InputError) else {}
        size = (
            {"width": error.reached[0], "height": error.reached[1]}
            if isinstance(error, FitError)
            else {}
        )
        emit({"error": str(error), **place, **size})
    return status
