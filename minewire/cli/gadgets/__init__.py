"""`minewire gadgets`: list, check, convert, draw and search for gadgets."""

from typing import Annotated

import typer

from minewire.cli.common import YES, JsonFlag, NumbersOption, RuleOption, emit, say
from minewire.cli.gadgets import build as gadgets_build
from minewire.cli.gadgets import check as gadgets_check
from minewire.cli.gadgets import convert as gadgets_convert
from minewire.cli.gadgets import render as gadgets_render
from minewire.cli.gadgets import search as gadgets_search
from minewire.cli.gadgets.describe import describe
from minewire.cli.gadgets.subjects import find_subjects
from minewire.cli.gadgets.tiles import describe_tiles, split_tiles, theorem_command, tiles_summary
from minewire.core.errors import InputError
from minewire.gadgets.gadget import Gadget

command = typer.Typer(
    help="List, check, convert, draw and search for gadgets, build a library, or write a theorem.",
    rich_markup_mode=None,
)

_Names = Annotated[
    list[str] | None,
    typer.Argument(metavar="[GADGET]...", help="Library names or gadget files; by default all."),
]
_Tiling = Annotated[
    str | None,
    typer.Option("--tiling", metavar="RULE", help="Whose library; by default all three."),
]


@command.command("list")
def list_command(
    names: _Names = None,
    tiling: _Tiling = None,
    rule: RuleOption = None,
    numbers: NumbersOption = None,
    as_json: JsonFlag = False,
) -> int:
    """List the library: each gadget's size in sites, its ports, and what it declares."""
    others, libraries = split_tiles(names or (), tiling, rule, numbers)
    subjects = [] if others is None else find_subjects(others, tiling)
    gadgets = [subject for subject in subjects if isinstance(subject, Gadget)]
    if len(gadgets) < len(subjects):
        raise InputError("a figure or a board is not listed; gadgets check finds a figure's ports")
    if as_json:
        tiles = [entry for library in libraries for entry in describe_tiles(library)]
        emit({"gadgets": [*map(describe, gadgets), *tiles]})
        return YES
    for library in libraries:
        say(tiles_summary(library))
        for job in library.tiles:
            say(f"  {job}")
    width = max((len(gadget.name) for gadget in gadgets), default=0)
    for gadget in gadgets:
        inputs, outputs = (
            " ".join(f"{p.name}:{p.side.name}{p.offset}" for p in gadget.ports if p.is_input == way)
            for way in (True, False)
        )
        notes = [f"breaks {promise}" for promise in sorted(gadget.breaks)]
        notes += ["one-click"] * gadget.one_click
        size, ports = f"{gadget.width}x{gadget.height}", f"{inputs} -> {outputs}".strip()
        line = (
            f"{gadget.tiling.name:6} {gadget.name:{width}} {size:5} {ports:26} {', '.join(notes)}"
        )
        say(line.rstrip())
    return YES


command.command("build")(gadgets_build.command)
command.command("check")(gadgets_check.command)
command.command("convert")(gadgets_convert.command)
command.command("render")(gadgets_render.command)
command.command("search")(gadgets_search.command)
command.command("theorem")(theorem_command)
