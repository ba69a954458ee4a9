"""The board's file, which is a JSON object.

An unknown key might change the game, as "wrap": true would. So every key must be one that the
referee applies, or one that is known to be a mere note.
"""

import json
from typing import Any

from ..games import PROBLEMS
from ..notation import need
from ..rule import CLUES, HIDDEN, NUMBERLESS, Grid
from ..subject import Board
from .game import parse_claims, parse_game
from .text import defined_once
from .values import DESCRIPTION_KEYS, as_object, check_keys, is_list_of, is_pair

BOARD_KEYS = ("format", "version", "tiling", "rows", "mines", "pins", "require", "start", "problem")
#: Notes for drawing the board, and for writing its pins as numbers or as a problem's answer.
NOTE_KEYS = ("gadgets", "labels", "msb_first", "encoding")


def parse_board(text: str) -> Board:
    """The board in the text of its file."""
    file = json.loads(text, object_pairs_hook=defined_once)
    need(type(file) is dict and file.get("format") == "minewire-board", "this is no board file")
    version, problem = file.get("version"), file.get("problem", "consistency")
    need(type(version) is int and version in (1, 2, 3), "this is no board file of version 1 to 3")
    need(problem in PROBLEMS, "the problem is unknown: %r", problem)
    keys = [*BOARD_KEYS, *NOTE_KEYS, *DESCRIPTION_KEYS]
    keys += ["unclaimed", "numbers"] if problem == "consistency" else ["target"]
    if problem == "best-play":
        keys.append("order")
    check_keys(file, keys, f"a board for {problem}")

    rows = parse_rows(file.get("rows"))
    grid = Grid(parse_game(file.get("tiling")), len(rows), len(rows[0]))
    need(version > 1 or type(file["tiling"]) is str, "a board with a rule of its own has version 2")
    symbols = set().union(*rows)
    is_usual = grid.is_plain and symbols <= set("0123456789abc?*")
    need(is_usual or version == 3, "these cells, or this rule, take a board of version 3")
    is_game = problem != "consistency" or file.get("start") is not None
    need(is_usual or not is_game, "games and first clicks are for boards of version 1 and 2")
    unclaimed, numbers = parse_claims(file, grid.game)
    pins = as_object(file, "pins")
    check_keys(pins, ("inputs", "outputs"), '"pins"')
    inputs = {name: parse_cell(pin, grid) for name, pin in as_object(pins, "inputs").items()}
    outputs = {name: parse_cell(pin, grid) for name, pin in as_object(pins, "outputs").items()}
    start = None if file.get("start") is None else parse_cell(file["start"], grid)
    mines = file.get("mines")
    need(mines is None or (type(mines) is int and mines >= 0), "the mine total is no whole number")
    need(mines is None or "balanced" not in unclaimed, "a board with a mine total is balanced")

    require = parse_bits(as_object(file, "require"))
    if problem != "consistency":
        # A game is about its target, or else about `require`, or else about all outputs being 1.
        target = parse_bits(as_object(file, "target"))
        need(not target or require in ({}, target), 'a game has a "target" or "require", not both')
        require = target or require or dict.fromkeys(outputs, 1)
    order = parse_order(file.get("order", []))
    cells, claims = "".join(rows), (unclaimed, numbers)
    return Board(grid, cells, inputs, outputs, require, mines, start, problem, order, *claims)


def parse_rows(rows: Any) -> list[str]:
    need(is_list_of(str, rows) and any(rows), '"rows" must be a list of strings, with some cell')
    need(len({len(row) for row in rows}) == 1, "the rows differ in length")
    need(set().union(*rows) <= {*CLUES, NUMBERLESS, *HIDDEN}, "a cell is no clue, '_', '?' or '*'")
    return list(rows)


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
