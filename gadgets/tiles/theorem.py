"""A library of tiles as a theorem: the blocks that the referee asks for, and just their tiles."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from minewire.core.errors import InputError
from minewire.core.files import StrPath, keeping_inputs, write_atomic
from minewire.formats.numbers import AnyNumbers, parse_numbers
from minewire.formats.rules import AnyRules, AnyTiling, find_tiling
from minewire.gadgets.tiles.blocks import PLAIN_JOBS, Block
from minewire.gadgets.tiles.catalogue import find_tiles
from minewire.gadgets.tiles.compose import Composer
from minewire.gadgets.tiles.files import tiles_text
from minewire.gadgets.tiles.jobs import Job
from minewire.gadgets.tiles.tile import TileSet
from minewire.verify.referee.notation import Refusal
from minewire.verify.referee.readers.theorem import parse_tiles
from minewire.verify.referee.theorem import BLOCKS, check_theorem


@dataclass(frozen=True)
class Theorem:
    """Tiles and blocks that the referee has accepted, their file's text, and its statement."""

    library: TileSet
    blocks: Mapping[str, Block]
    text: str
    statement: list[str]


def make_theorem(library: TileSet) -> Theorem:
    """The theorem of a complete library. Raises `InputError` if the referee refuses it."""
    composer = Composer(library)
    blocks = {name: composer.block(Job.of(*wanted)) for name, wanted in BLOCKS.items()}
    used = np.unique([*range(len(PLAIN_JOBS)), *(n for b in blocks.values() for n in b.tiles.flat)])
    jobs = [composer.jobs[number] for number in used]
    library = replace(library, tiles={job: library.tiles[job] for job in jobs})
    stated = {
        name: {"middle": block.middle, "tiles": np.searchsorted(used, block.tiles).tolist()}
        for name, block in blocks.items()
    }
    text = tiles_text(library, stated)
    try:
        return Theorem(library, blocks, text, check_theorem(*parse_tiles(text)))
    except Refusal as refusal:
        raise InputError(f"the referee refuses these tiles: {refusal}") from None


@keeping_inputs()
def write_theorem(
    path: StrPath,
    tiling: AnyTiling = "square",
    *,
    rule: AnyRules = None,
    numbers: AnyNumbers = None,
    library: StrPath | None = None,
) -> Theorem:
    """Write a file from which the referee proves that a game is hard, for all circuits at once.

    With `numbers`, it is about those or a subset. The tiles are Minewire's, or those in `library`.
    """
    game = find_tiling(tiling, rule)
    theorem = make_theorem(find_tiles(game, parse_numbers(numbers, game), library))
    write_atomic(path, theorem.text)
    return theorem
