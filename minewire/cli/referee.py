"""`minewire referee`: run the stand-alone checker of certificates, or print it."""

from typing import Annotated

import typer

from minewire.cli.common import NO, YES, JsonFlag, OpenFlag, emit, parse_requirement, say
from minewire.core.errors import InputError


def command(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="BOARD CIRCUIT CERTIFICATE | THEOREM")
    ] = None,
    require: Annotated[
        list[str] | None,
        typer.Option("--require", metavar="NAME=BIT", help="Insist on a pin's value; repeatable."),
    ] = None,
    is_open: OpenFlag = False,
    show: Annotated[
        bool, typer.Option("--print", help="Print the referee's one Python file instead.")
    ] = False,
    as_json: JsonFlag = False,
) -> int:
    """Check a board's certificate, or a theorem. Exit status: 0 proved, 1 not proved.

    The referee shares no code with the rest of Minewire, and runs without it.
    """
    from minewire.verify.certificate.api import check_certificate, check_theorem
    from minewire.verify.certificate.referee_file import referee_source

    if len(files := files or []) not in ((0,) if show else (1, 3)):
        raise InputError(
            "expected a board, a circuit and a certificate; a theorem; or only --print"
        )
    if len(files) == 1 and (require or is_open):
        raise InputError("a theorem is about all circuits, and has no requirement")
    if show:
        if as_json:
            emit({"source": referee_source()})
        else:
            print(referee_source(), end="")
        return YES
    if len(files) == 1:
        ruling = check_theorem(files[0])
    else:
        board, circuit, certificate = files
        bits = parse_requirement(require, is_open)
        ruling = check_certificate(board, circuit, certificate, require=bits)
    if as_json:
        emit({"ok": ruling.ok, "statement": ruling.statement, "refusal": ruling.refusal})
    else:
        say(
            f"PROVED of {' and '.join(files[:2])}:"
            if ruling.ok
            else f"NOT PROVED: {ruling.refusal}"
        )
        for line in ruling.statement:
            say(f"  {line}")
    return YES if ruling.ok else NO
