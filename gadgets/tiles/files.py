"""The file of a library of tiles, and its proof. With blocks, the same file is a theorem.

The referee is the one reader and the one checker of such files.
"""

import json
from collections.abc import Mapping
from itertools import product
from string import ascii_uppercase
from typing import Any

import numpy as np

from minewire.core.board import OPTIONAL_PROMISES
from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, SYMBOLS
from minewire.core.rules.tiling import get_tiling
from minewire.formats.jsontext import parse_json_object
from minewire.formats.text import Source, read_text, reading
from minewire.gadgets.tiles.jobs import Job
from minewire.gadgets.tiles.tile import Target, Tile, TileSet
from minewire.verify.referee.deduction import Counters
from minewire.verify.referee.main import describe_error
from minewire.verify.referee.notation import Refusal
from minewire.verify.referee.readers.theorem import parse_tiles
from minewire.verify.referee.theorem import MOST_WORK
from minewire.verify.referee.tiles import check_tiles

SUFFIX = ".tiles"
_MAX_BYTES = 1 << 23


def tiles_text(library: TileSet, blocks: Mapping[str, Any] | None = None) -> str:
    """The text of the file, with a line for each row of a tile."""
    target = library.target
    head: dict[str, Any] = {
        "format": "minewire-tiles",
        "version": 1,
        "tiling": target.tiling.stated,
    }
    head["unclaimed"] = [name for name in OPTIONAL_PROMISES if name not in target.promises]
    head |= {} if target.numbers is None else {"numbers": sorted(target.numbers)}
    head["links"] = dict(library.links)
    parts = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in head.items()]
    parts.append('"tiles": [\n' + ",\n".join(map(_tile_text, library.tiles.values())) + "\n]")
    if blocks:
        lines = (f" {json.dumps(name)}: {json.dumps(block)}" for name, block in blocks.items())
        parts.append('"blocks": {\n' + ",\n".join(lines) + "\n}")
    return "{" + ",\n".join(parts) + "}\n"


def _tile_text(tile: Tile) -> str:
    words = {cell: _word(tile.states[:, *cell]) for cell in np.ndindex(tile.cells.shape)}
    used = sorted({word for cell, word in words.items() if tile.cells[cell] == COVERED})
    if len(used) > len(ascii_uppercase):
        raise InputError("the tile has more kinds of covered cell than its file has letters")
    letters = dict(zip(used, ascii_uppercase, strict=False))
    rows = (
        "".join(
            letters[words[r, c]] if code == COVERED else SYMBOLS[code] for c, code in enumerate(row)
        )
        for r, row in enumerate(tile.cells)
    )
    head = {
        "name": str(tile.job),
        "ports": tile.job.sides,
        "table": list(map(_word, tile.job.rows)),
    }
    mines = {letter: word for word, letter in letters.items()}
    start = json.dumps({**head, "mines": mines}).removesuffix("}")
    return f' {start}, "rows": [\n  "' + '",\n  "'.join(rows) + '"]}'


def _word(bits: Any) -> str:
    return "".join(str(int(bit)) for bit in bits)


def read_tiles(path: Source) -> TileSet:
    """The library in a file of tiles or a theorem. Only its form is checked; see `tiles_fault`."""
    with reading(path):
        content = parse_json_object(text := read_text(path, _MAX_BYTES))
        try:
            read, _ = parse_tiles(text)
        except (Refusal, KeyError, TypeError, ValueError) as error:
            raise InputError(describe_error(error)) from None
        promises = frozenset(OPTIONAL_PROMISES) - set(read.unclaimed)
        numbers = None if read.numbers is None else frozenset(read.numbers)
        span, tiles = range(-read.rim, read.size + read.rim), {}
        for tile in read.tiles:
            cells = np.array(
                [SYMBOLS.index(tile.cells[at]) for at in product(span, span)], np.uint8
            )
            states = np.array([list(mines.values()) for mines in tile.mines], np.bool_)
            job, shape = Job(tile.ports, tuple(tile.table)), (len(span), len(span))
            if job in tiles:
                raise InputError(f"two tiles do the job {job}")
            tiles[job] = Tile(job, cells.reshape(shape), states.reshape(-1, *shape))
        target = Target(get_tiling(content["tiling"]), promises, numbers)
        return TileSet(target, {side: read.links[side] for side in "WN"}, tiles)


def tiles_fault(library: TileSet) -> str | None:
    """Why the referee does not accept these tiles with their promises; None if it does."""
    try:
        check_tiles(parse_tiles(tiles_text(library))[0], Counters(MOST_WORK))
    except Refusal as refusal:
        return str(refusal)
    return None
