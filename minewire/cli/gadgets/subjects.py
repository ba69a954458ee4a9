"""What the gadget commands are about: library gadgets, gadget files, figures and boards."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from minewire.core.errors import InputError
from minewire.core.rules.tiling import TILINGS

if TYPE_CHECKING:
    from minewire.core.board import Board
    from minewire.formats.figures.figure import Claims, Figure
    from minewire.gadgets.gadget import Gadget

Found: TypeAlias = "Gadget | Figure | Board"

InOption = Annotated[
    list[str] | None,
    typer.Option("--in", metavar="NAME,NAME", help="A figure's inputs; by default its kind's."),
]
OutOption = Annotated[
    list[str] | None, typer.Option("--out", metavar="NAME,NAME", help="A figure's outputs.")
]
TableOption = Annotated[
    str | None,
    typer.Option(
        "--table", metavar="ROWS", help="The table that a figure must meet: x,z,a:000,010,100,111."
    ),
]
KindOption = Annotated[
    str | None,
    typer.Option("--kind", metavar="KIND", help="The kind that a figure must be, such as and."),
]
PortOption = Annotated[
    list[str] | None,
    typer.Option(
        "--port",
        metavar="ROW,COLUMN",
        help="A covered cell that is a port, in a figure whose wires end in caps.",
    ),
]


def find_subjects(
    names: Iterable[str], tiling: str | None, claims: "Claims | None" = None
) -> list[Found]:
    """What the names stand for, or else the library. Without a tiling, all libraries count."""
    from minewire.cli.gadgets.lookup import look_up
    from minewire.gadgets.library.catalogue import catalogue, is_listed

    tilings = [tiling] if tiling else list(TILINGS)
    found: list[Found] = []
    for name in names:
        listed: list[str | None] = [each for each in tilings if is_listed(name, each)]
        found += [look_up(name, each, claims) for each in listed or [tiling]]
    if not found and claims and any(claims):
        raise InputError("--in, --out, --port, --table and --kind need a figure")
    found = found or [gadget for each in tilings for gadget in catalogue(each).values()]
    if not found:
        raise InputError(f"no library comes with {tiling}; gadgets build makes one")
    return found
