"""The board's file, which is a JSON object.

An unknown key might change the game, as "wrap": true would. So every key must be one that the
referee applies, or one that is known to be a mere note.
"""

import json
from collections.abc import Iterable
from typing import Any

from ..games import PROBLEMS
from ..notation import need
from ..rule import CLUES, COVERED, FLAG, TOUCHING, Grid
from ..subject import Board
from .text import defined_once

BOARD_KEYS = ("format", "version", "tiling", "rows", "mines", "pins", "require", "start", "problem")
#: Notes for drawing the board, and for writing its pins as numbers or as a problem's answer.
NOTE_KEYS = ("gadgets", "labels", "msb_first", "encoding")
#: Notes for people.
DESCRIPTION_KEYS = (
    *("name", "title", "description", "comment", "comments", "note", "notes", "formula"),
    *("author", "authors", "date", "generator", "source", "url", "license", "licence"),
)


def parse_board(text: str) -> Board:
    """The board in the text of its file."""
    file = json.loads(text, object_pairs_hook=defined_once)
    need(type(file) is dict and file.get("format") == "minewire-board", "this is no board file")
    version, problem = file.get("version"), file.get("problem", "consistency")
    need(type(version) is int and version in (1, 2), "this is no board file of version 1 or 2")
    need(problem in PROBLEMS, "the problem is unknown: %r", problem)
    keys = [*BOARD_KEYS, *NOTE_KEYS, *DESCRIPTION_KEYS]
    if problem != "consistency":
        keys.append("target")
    if problem == "best-play":
        keys.append("order")
    check_keys(file, keys, f"a board for {problem}")

    rows = parse_rows(file.get("rows"))
    grid = parse_grid(file.get("tiling"), version, len(rows), len(rows[0]))
    pins = as_object(file, "pins")
    check_keys(pins, ("inputs", "outputs"), '"pins"')
    inputs = {name: parse_cell(pin, grid) for name, pin in as_object(pins, "inputs").items()}
    outputs = {name: parse_cell(pin, grid) for name, pin in as_object(pins, "outputs").items()}
    start = None if file.get("start") is None else parse_cell(file["start"], grid)
    mines = file.get("mines")
    need(mines is None or (type(mines) is int and mines >= 0), "the mine total is no whole number")

    require = parse_bits(as_object(file, "require"))
    if problem != "consistency":
        # A game is about its target, or else about `require`, or else about all outputs being 1.
        target = parse_bits(as_object(file, "target"))
        need(not target or require in ({}, target), 'a game has a "target" or "require", not both')
        require = target or require or dict.fromkeys(outputs, 1)
    order = parse_order(file.get("order", []))
    return Board(grid, "".join(rows), inputs, outputs, require, mines, start, problem, order)


def check_keys(content: dict[str, Any], known: Iterable[str], where: str) -> None:
    unknown = min(content.keys() - set(known), default=None)
    need(unknown is None, "the key %r is unknown in %s, and may change the meaning", unknown, where)


def as_object(content: dict[str, Any], key: str) -> dict[str, Any]:
    """The object under a key, which is empty if the key is left out."""
    value = content.get(key, {})
    need(type(value) is dict, '"%s" must be an object', key)
    return dict(value)


def is_list_of(kind: type, value: Any) -> bool:
    """The test of the type is exact, since Python would otherwise take true for the number 1."""
    return type(value) is list and all(type(item) is kind for item in value)


def is_pair(value: Any) -> bool:
    return is_list_of(int, value) and len(value) == 2


def parse_rows(rows: Any) -> list[str]:
    need(is_list_of(str, rows) and any(rows), '"rows" must be a list of strings, with some cell')
    need(len({len(row) for row in rows}) == 1, "the rows differ in length")
    need(set().union(*rows) <= {*CLUES, COVERED, FLAG}, "a cell is no clue, '?' or '*'")
    return list(rows)


def parse_grid(tiling: Any, version: int, height: int, width: int) -> Grid:
    """A tiling is a shape's name, or in version 2 an object with a shape and its own neighbours."""
    is_rule = type(tiling) is dict
    shape = tiling.get("cells") if is_rule else tiling
    need(type(shape) is str and shape in TOUCHING, "the cells are not square, hex or tri")
    if not is_rule:
        return Grid(shape, TOUCHING[shape], height, width)
    need(version == 2, "a board with a rule of its own has version 2")
    check_keys(tiling, ("cells", "neighbours", *DESCRIPTION_KEYS), "a rule")
    offsets = tiling.get("neighbours")
    need(type(offsets) is list and all(map(is_pair, offsets)), "a neighbour is two whole numbers")
    return Grid(shape, [(down, right) for down, right in offsets], height, width)


def parse_cell(place: Any, grid: Grid) -> int:
    """The number of the cell [row, column]."""
    is_cell = is_pair(place) and 0 <= place[0] < grid.height and 0 <= place[1] < grid.width
    need(is_cell, "a pin or the start is off the board: %r", place)
    return int(place[0] * grid.width + place[1])


def parse_bits(bits: dict[str, Any]) -> dict[str, int]:
    are_bits = all(isinstance(bit, int) and bit in (0, 1) for bit in bits.values())
    need(are_bits, "a required value is not 0 or 1")
    return {name: int(bit) for name, bit in bits.items()}


def parse_order(order: Any) -> list[tuple[str, list[str]]]:
    """An order of play, such as [["choose", ["a", "b"]], ["draw", ["c"]]]."""
    is_order = is_list_of(list, order) and all(
        len(move) == 2 and move[0] in ("choose", "draw") and is_list_of(str, move[1])
        for move in order
    )
    need(is_order, 'an order is a list of pairs: "choose" or "draw", and a list of names')
    return [(action, names) for action, names in order]
