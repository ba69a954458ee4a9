"""Whether a board is laid with tiles, and with which."""

from minewire.core.files import StrPath
from minewire.core.rules.tiling import TILINGS, Tiling
from minewire.gadgets.build.folder import is_complete
from minewire.gadgets.tiles.catalogue import find_tiles, own_tiles, shipped_tiles
from minewire.gadgets.tiles.tile import TileSet


def tiles_for(
    tiling: Tiling, numbers: frozenset[int] | None, style: str, folder: StrPath | None
) -> TileSet | None:
    """The tiles to use; None where gadgets with ports serve, whose boards are far smaller."""
    if numbers is not None or not tiling.is_plain:
        return find_tiles(tiling, numbers, folder)
    if tiling in TILINGS.values():
        return None
    own = own_tiles(folder, tiling, None) if folder else None
    if style == "textbook":
        return own or shipped_tiles(tiling)
    return own if folder and own and not is_complete(folder, tiling) else None
