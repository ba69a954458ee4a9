"""For each check that the referee makes of a theorem, a file with a fault that it refuses."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from minewire.core.rules.tiling import SQUARE
from minewire.gadgets.tiles.catalogue import shipped_tiles
from minewire.gadgets.tiles.theorem import make_theorem

from helpers.printed_referee import Case

PROMISES = ["balanced", "silent", "self-evident"]


@cache
def theorem_text(numbers=None):
    return make_theorem(shipped_tiles(SQUARE, numbers)).text


@dataclass
class TheoremCase(Case):
    """A shipped theorem after `change`. That gets the file's object, and changes it in place."""

    change: Callable = None
    library: frozenset | None = None
    forged: bool = False

    def write(self, folder):
        theorem = json.loads(theorem_text(self.library))
        self.change(theorem)
        (folder / "theorem").write_text(json.dumps(theorem), "utf-8")
        return [folder / "theorem"]


def changed(message, *path, forged=False, library=None, **values):
    """The object at that path gets these values. A function gives one from the whole theorem."""

    def change(theorem):
        part = theorem
        for key in path:
            part = part[key]
        part.update({k: v(theorem) if callable(v) else v for k, v in values.items()})

    return TheoremCase(message, change=change, forged=forged, library=library)


def painted(message, row, column, symbol):
    """One cell in the window of the first wire is another."""

    def rows(theorem):
        rows = list(map(list, theorem["tiles"][1]["rows"]))
        rows[row][column] = symbol
        return list(map("".join, rows))

    return changed(message, "tiles", 1, rows=rows)


def small_tile(middle, ports="", table=("",), fill="*", **mines):
    """A tile of 5 by 5 in solid flags or zeros. `middle` is the middle row of its window."""
    edge = "*" if fill == "*" else "_"
    plain = edge + fill * 5 + edge
    rows = [edge * 7, plain, plain, middle or plain, plain, plain, edge * 7]
    return {"ports": ports, "table": table, "mines": mines, "rows": rows}


def small(message, *tiles, claims=None, fill="*", **more):
    """A file with a small blank tile and these, whose link on the west is the cell [2, 0]."""
    return changed(
        message,
        tiles=[small_tile("", fill=fill), *tiles],
        links={"W": [2, 0], "N": [0, 2]},
        unclaimed=[name for name in PROMISES if name != claims],
        blocks={},
        **more,
    )


def under(*rules):
    return {"cells": "square", "rules": rules}


def block(name):
    return lambda theorem: theorem["blocks"][name]


BOTH = "W", ["0", "1"]

THEOREM_FILE = [
    changed("no theorem file", format="minewire-board", forged=True),
    changed("version is not 1", version=2, forged=True),
    changed("'wrap' is unknown in a theorem", wrap=True, forged=True),
    changed("no number is allowed", numbers=[], forged=True),
    changed("must list objects", tiles=[]),
    changed("too small for its rim", "tiles", 0, rows=["000"] * 3),
    changed("need links", "links", E=[0, 0], forged=True),
    changed("some of NESW", "tiles", 1, ports="WE"),
    changed("a table is in order", "tiles", 1, table=["11", "00"]),
    changed("a port needs a bit", "tiles", 1, table=["000", "111"]),
    changed("a capital needs a bit", "tiles", 1, "mines", Z="2", forged=True),
    changed("squares of one size", "tiles", 1, rows=["0"]),
    painted("the cells round it have none", 0, 0, "0"),
    changed("a block is malformed", "blocks", "nand", turned=True, forged=True),
    changed("no rectangle", "blocks", "nand", tiles=[[0], [0, 0]], middle=[0, 0]),
    changed("an unknown tile", "blocks", "nand", tiles=[[-1]], middle=[0, 0]),
    changed("outside it", "blocks", "nand", middle=[-1, 0]),
]

TILES = [
    changed("first tile is not blank", tiles=lambda theorem: theorem["tiles"][::-1]),
    small("repeats after two cells", tiling=under("multiple")),
    painted("disturbs another", 0, 1, "*"),
    painted("disturbs another", 1, 4, "*"),
    changed("does not show its signal", "links", W=[0, 0]),
    small(
        "other cells for each signal",
        small_tile("*A*****", "W", ["0"], A="0"),
        small_tile("AA*****", "W", ["1"], A="1"),
    ),
    small("a port is not balanced", small_tile("*A*****", *BOTH, A="01"), claims="balanced"),
    small("has a wrong number", small_tile("***7***")),
    changed("has a wrong number", numbers=[0, 1, 2], unclaimed=["silent"], forged=True),
    changed("are forbidden", tiling=under({"forbidden": [{"mines": [[0, 0], [0, 1]]}]})),
    small("not in its table", small_tile("***A***", A="1")),
    small("is not balanced", small_tile("BA7B***", *BOTH, A="01", B="10"), claims="balanced"),
    changed("may tell", unclaimed=PROMISES[::2], library=frozenset({3, 4}), forged=True),
    small("forbidden pattern at the edge", tiling=under("triplet")),
    small("wrong number at the edge", fill="0", numbers=[1]),
    small("not evident at the edge", claims="self-evident"),
]

BLOCKS = [
    small("no tile is a straight wire"),
    TheoremCase("the block nand is missing", change=lambda theorem: theorem["blocks"].pop("nand")),
    changed("do not meet", "blocks", variable=block("cut-off")),
    changed("a layout too many", "blocks", force=block("cut-off")),
    changed("lacks a layout", "blocks", **{"cut-off": block("force")}, forged=True),
]

THEOREM_CASES = [*THEOREM_FILE, *TILES, *BLOCKS]
