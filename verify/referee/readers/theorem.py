"""A file of tiles, which is a JSON object. With "blocks", it is a theorem."""

import json
import re
from itertools import product
from typing import Any

from ..notation import need
from ..rule import CLUES, COVERED, FLAG, NUMBERLESS
from ..theorem import BLOCKS, Block
from ..tiles import Tile, Tiles
from ..variants import GameRule
from .game import parse_claims, parse_game
from .text import defined_once
from .values import DESCRIPTION_KEYS, as_object, check_keys, is_list_of, is_pair

TILES_KEYS = ("format", "version", "tiling", "unclaimed", "numbers", "links", "tiles", "blocks")
MAX_TILE_SIZE = 128


def parse_tiles(text: str) -> tuple[Tiles, dict[str, Block]]:
    """The tiles and the blocks in the text of a file."""
    file = json.loads(text, object_pairs_hook=defined_once)
    need(type(file) is dict and file.get("format") == "minewire-tiles", "this is no theorem file")
    need(type(file.get("version")) is int and file["version"] == 1, "its version is not 1")
    check_keys(file, (*TILES_KEYS, *DESCRIPTION_KEYS), "a theorem")
    game = parse_game(file.get("tiling"))
    unclaimed, numbers = parse_claims(file, game)
    need(numbers != [], "no number is allowed")
    need(is_list_of(dict, file.get("tiles")) and file["tiles"], '"tiles" must list objects')
    rim = reach_of(game)
    size = len(file["tiles"][0].get("rows", [])) - 2 * rim
    need(2 * rim < size <= MAX_TILE_SIZE, "a tile is too small for its rim, or is huge")

    stated = as_object(file, "links")
    need(stated.keys() == {"W", "N"} and all(map(is_pair, stated.values())), "W and N need links")
    (row, west), (north, column) = stated["W"], stated["N"]
    links = {"W": (row, west), "E": (row, west + size), "N": (north, column)}
    links["S"] = north + size, column

    tiles = [parse_tile(tile, size, rim) for tile in file["tiles"]]
    check_keys(as_object(file, "blocks"), BLOCKS, '"blocks"')
    blocks = {k: parse_block(block, len(tiles)) for k, block in as_object(file, "blocks").items()}
    return Tiles(game, unclaimed, numbers, size, rim, links, tiles), blocks


def reach_of(game: GameRule) -> int:
    """The most rows or columns from a cell to one that it sees, or to one of a pattern round it."""
    reach = 1
    for row, column in product((0, 1), repeat=2):
        cells = [cell for cell, _ in game.sight(row, column)]
        cells += [cell for bits, _ in game.patterns(row, column) for cell in bits]
        reach = max([reach, *(max(abs(r - row), abs(c - column)) for r, c in cells)])
    return reach


def parse_tile(stated: dict[str, Any], size: int, rim: int) -> Tile:
    """In "rows", a capital is a covered cell, and "mines" has its bit for each row of the table."""
    check_keys(stated, ("ports", "table", "mines", "rows", *DESCRIPTION_KEYS), "a tile")
    ports, table, rows = stated["ports"], stated["table"], stated["rows"]
    need(type(ports) is str and re.fullmatch("N?E?S?W?", ports), "ports are some of NESW, in order")
    need(is_list_of(str, table) and table and table == sorted(set(table)), "a table is in order")
    need(all(re.fullmatch(f"[01]{{{len(ports)}}}", row) for row in table), "a port needs a bit")
    bits = as_object(stated, "mines")
    for letter, word in bits.items():
        is_bits = type(word) is str and re.fullmatch(f"[01]{{{len(table)}}}", word)
        need(re.fullmatch("[A-Z]", letter) and is_bits, "a capital needs a bit for each row")
    span = range(-rim, size + rim)
    is_window = is_list_of(str, rows) and {len(rows), *map(len, rows)} == {len(span)}
    need(is_window, "the windows of the tiles are not squares of one size")

    symbols = dict(zip(product(span, span), "".join(rows), strict=True))
    for (row, column), symbol in symbols.items():
        safe = CLUES if 0 <= row < size and 0 <= column < size else [NUMBERLESS]
        need(symbol in (*safe, FLAG, *bits), "a tile has numbers, and the cells round it have none")
    mines = [
        {cell: int(bits[s][row]) if s in bits else int(s == FLAG) for cell, s in symbols.items()}
        for row in range(len(table))
    ]
    cells = {cell: COVERED if symbol in bits else symbol for cell, symbol in symbols.items()}
    return Tile(ports, [tuple(map(int, row)) for row in table], cells, mines)


def parse_block(stated: Any, count: int) -> Block:
    need(type(stated) is dict and stated.keys() == {"tiles", "middle"}, "a block is malformed")
    rows, middle = stated["tiles"], stated["middle"]
    is_grid = is_list_of(list, rows) and all(is_list_of(int, row) for row in rows)
    need(is_grid and any(rows) and len(set(map(len, rows))) == 1, "a block is no rectangle")
    need(all(0 <= tile < count for row in rows for tile in row), "a block has an unknown tile")
    is_inside = is_pair(middle) and 0 <= middle[0] < len(rows) and 0 <= middle[1] < len(rows[0])
    need(is_inside, "the middle of a block is outside it")
    return Block(rows, (middle[0], middle[1]))
