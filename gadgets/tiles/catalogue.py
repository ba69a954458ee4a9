"""The libraries of tiles that come with Minewire, and those in a folder of one's own."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from minewire.core.errors import InputError
from minewire.core.files import StrPath
from minewire.core.rules.tiling import SQUARE, Tiling
from minewire.formats.text import reading
from minewire.gadgets.tiles.easy import is_easy
from minewire.gadgets.tiles.files import SUFFIX, read_tiles, tiles_fault
from minewire.gadgets.tiles.tile import TileSet

SHIPPED = Path(__file__).parents[1] / "library" / "tiles"


def is_tile_file(path: StrPath) -> bool:
    """Whether a file holds tiles, by its name or else by its start."""
    if Path(path).suffix == SUFFIX or not os.path.isfile(path):
        return Path(path).suffix == SUFFIX
    with reading(path), open(path, "rb") as file:
        return b'"minewire-tiles"' in file.read(200)


def tile_files(folder: StrPath) -> list[Path]:
    """The files of tiles in a folder."""
    return sorted(path for path in Path(folder).glob(f"*{SUFFIX}") if path.name[0] != ".")


_read_shipped = cache(read_tiles)


def _best(
    found: Iterable[TileSet], tiling: Tiling, numbers: frozenset[int] | None
) -> TileSet | None:
    """Of those that are for this game and keep to the numbers, one with the most promises."""

    def serves(library: TileSet) -> bool:
        kept = library.target.numbers
        keeps = kept == numbers or (kept is not None and numbers is not None and kept <= numbers)
        return library.target.tiling is tiling and keeps

    usable = filter(serves, found)
    return min(usable, key=lambda each: (-len(each.target.promises), each.size), default=None)


def shipped_tiles(tiling: Tiling, numbers: frozenset[int] | None = None) -> TileSet | None:
    """The library that comes with Minewire for a game, if one does. The tests prove each."""
    pattern = tiling.name + "-numbers-*" * (numbers is not None) + SUFFIX
    return _best(map(_read_shipped, sorted(SHIPPED.glob(pattern))), tiling, numbers)


def own_tiles(folder: StrPath, tiling: Tiling, numbers: frozenset[int] | None) -> TileSet | None:
    """The library for a game in a folder, proved; None if there is none."""
    if not Path(folder).is_dir():
        raise InputError("this is no folder of gadgets", os.fspath(folder))
    files = {read_tiles(path): path for path in tile_files(folder)}
    complete = [each for each in files if not each.missing]
    if (library := _best(complete, tiling, numbers)) and (fault := tiles_fault(library)):
        raise InputError(f"these tiles cannot go on a board, as {fault}", str(files[library]))
    return library


def find_tiles(tiling: Tiling, numbers: frozenset[int] | None, folder: StrPath | None) -> TileSet:
    """The library in the folder, or without one the one that comes with Minewire."""
    library = own_tiles(folder, tiling, numbers) if folder else shipped_tiles(tiling, numbers)
    if library:
        return library
    game = tiling.name + f" with the numbers {sorted(numbers or ())}" * (numbers is not None)
    if folder:
        raise InputError(f"the folder has no complete tiles for {game}", os.fspath(folder))
    if numbers is not None and tiling is SQUARE:
        game += ", which are in P" if is_easy(numbers) else ", which are open"
        if is_easy(numbers):
            raise InputError(f"no circuit can be compiled for {game}")
    cure = "gadgets build with the same options makes a folder for --library"
    raise InputError(f"no tiles come with Minewire for {game}; {cure}")
