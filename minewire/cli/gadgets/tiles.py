"""What the gadget commands do with tiles, and `minewire gadgets theorem`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from minewire.cli.common import RULE_HELP, YES, JsonFlag, NumbersOption, RuleOption, emit, say
from minewire.core.board import OPTIONAL_PROMISES
from minewire.core.errors import InputError
from minewire.core.files import check_writable

if TYPE_CHECKING:
    from minewire.gadgets.tiles.tile import TileSet


def split_tiles(
    names: Sequence[str], tiling: str | None, rule: list[str] | None, numbers: str | None
) -> "tuple[list[str] | None, list[TileSet]]":
    """The names that are no tiles, with each folder's gadget files; and the libraries of tiles.

    The first is None if only tiles are meant. No names mean the library of the game.
    """
    from minewire.formats.numbers import parse_numbers
    from minewire.formats.rules import find_tiling
    from minewire.gadgets.library.catalogue import SUFFIX, is_listed
    from minewire.gadgets.tiles.catalogue import find_tiles, is_tile_file, tile_files
    from minewire.gadgets.tiles.files import read_tiles

    game = find_tiling(tiling or "square", rule)
    if (numbers is not None or not game.is_plain) and not any(
        Path(name).exists() for name in names
    ):
        if names:
            raise InputError(f"the tiles for {game.name} are taken together; leave out {names[0]}")
        return None, [find_tiles(game, parse_numbers(numbers, game), None)]
    files: list[str] = []
    for name in names:
        is_folder = Path(name).is_dir() and not is_listed(name, game)
        inside = (
            [*sorted(Path(name).glob(f"**/*{SUFFIX}")), *tile_files(name)] if is_folder else [name]
        )
        if not inside:
            raise InputError("this folder holds no gadgets and no tiles", name)
        files += map(str, inside)
    others = [name for name in files if not is_tile_file(name)]
    return None if files and not others else others, [
        read_tiles(f) for f in files if f not in others
    ]


def describe_tiles(library: "TileSet") -> list[dict[str, Any]]:
    """Each tile as `--json` gives it."""
    from minewire.gadgets.tiles.jobs import name_of

    target = library.target
    return [
        {
            "name": str(job),
            "kind": name_of(job)[0],
            "tiling": target.tiling.name,
            "width": library.size,
            "height": library.size,
            "ports": [{"side": side} for side in job.sides],
            "relation": job.rows,
            "breaks": sorted({*OPTIONAL_PROMISES} - target.promises),
            "one-click": False,
        }
        for job in library.tiles
    ]


def tiles_summary(library: "TileSet") -> str:
    """A library's size and promises, in a line."""
    kept = ", ".join(["faithful", "parsimonious", *sorted(library.target.promises)])
    size = f"{len(library.tiles)} tiles of {library.size}x{library.size} cells"
    return f"{library.target.name}: {size}; {kept}"


def theorem_command(
    output: Annotated[
        str, typer.Option("-o", "--output", metavar="FILE", help="The theorem's file to write.")
    ],
    tiling: Annotated[str, typer.Option("--tiling", metavar="RULE", help=RULE_HELP)] = "square",
    rule: RuleOption = None,
    numbers: NumbersOption = None,
    library: Annotated[
        str | None, typer.Option("--library", metavar="FOLDER", help="Take the tiles there.")
    ] = None,
    appendix: Annotated[
        str | None,
        typer.Option("--appendix", metavar="FILE", help="Write it for a paper too: .tex or .pdf."),
    ] = None,
    as_json: JsonFlag = False,
) -> int:
    """Write pieces from which `minewire referee FILE` proves that a game is NP-complete."""
    from minewire.gadgets.tiles.theorem import write_theorem

    check_writable(output, appendix)
    theorem = write_theorem(output, tiling, rule=rule, numbers=numbers, library=library)
    if appendix is not None:
        from minewire.draw.appendix import write_appendix

        write_appendix(theorem, appendix)
    if as_json:
        emit({"file": output, "appendix": appendix, "statement": theorem.statement})
    else:
        say(f"wrote {' and '.join(filter(None, [output, appendix]))}; the referee accepts:")
        for line in theorem.statement:
            say(f"  {line}")
    return YES
