"""A theorem: tiles, and blocks of them, from which a board can be laid for any circuit.

A *block* is a rectangle of tiles with a middle row and a middle column. Each of its ports lies on
one of those, and all other ports of its tiles meet. The referee checks that the tiles' rows agree
in just one way for each row of the block's relation, and in no other.

Then here is a board for any circuit of NAND gates whose output must be 1. Give each input and each
gate a line that runs east, those of the gates below their operands. An input's line starts with
`variable`. Each operand of each gate gets a column of its own, in the order of the gates. It starts
with `tap` on the operand's line, and runs south, with `crossover` on each line that it meets. The
first operand's column ends with `turn`, which starts the gate's line, and the second with `nand`.
The output's line ends with `force`, and every other with `cut-off`. Make each line and each column
as broad as the largest block, and fill up with straight and blank tiles.

For n inputs and gates, that board has O(n * n) cells. Its layouts are the ways to choose rows that
agree, and so there is just one for each input that satisfies the circuit. Therefore it is NP-hard
to tell whether such a board has a layout, and #P-hard to count them. A layout is checked cell
by cell, so the two problems are also in NP and in #P.
"""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from .deduction import Counters
from .notation import need
from .statement import describe_game
from .tiles import SIDES, Condition, Tiles, check_tiles, fitting_values
from .variants import Offset

#: The steps of search that a file may take. That only keeps the referee from running for ever.
MOST_WORK = 1 << 27

#: The blocks that a theorem needs: the sides of their ports, and their relations.
BLOCKS: dict[str, tuple[str, list[tuple[int, ...]]]] = {
    "variable": ("E", [(0,), (1,)]),
    "cut-off": ("W", [(0,), (1,)]),
    "force": ("W", [(1,)]),
    "turn": ("NE", [(0, 0), (1, 1)]),
    "tap": ("ESW", [(0, 0, 0), (1, 1, 1)]),
    "crossover": ("NESW", [(0, 0, 0, 0), (0, 1, 0, 1), (1, 0, 1, 0), (1, 1, 1, 1)]),
    "nand": ("NEW", [(0, 1, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)]),
}


class Block(NamedTuple):
    """The number of the tile in each row and column, and the place where the middle lines cross."""

    tiles: list[list[int]]
    middle: Offset


def check_theorem(tiles: Tiles, blocks: Mapping[str, Block]) -> list[str]:
    """The statement that these tiles and blocks prove, or else `Refusal`."""
    counters = Counters(MOST_WORK)
    check_tiles(tiles, counters)
    for ports in "EW", "NS":
        wires = [
            tile for tile in tiles.tiles if (tile.ports, tile.table) == (ports, [(0, 0), (1, 1)])
        ]
        need(wires, "no tile is a straight wire with the ports %s", ports)
    for name, (ports, relation) in BLOCKS.items():
        need(name in blocks, "the block %s is missing", name)
        check_block(tiles, blocks[name], name, ports, relation, counters)
    return theorem_statement(tiles)


def check_block(
    tiles: Tiles,
    block: Block,
    name: str,
    ports: str,
    relation: list[tuple[int, ...]],
    counters: Counters,
) -> None:
    """A signal is named by where it lies: at twice a tile's place, plus the step to that side."""
    height, width, (middle_row, middle_column) = len(block.tiles), len(block.tiles[0]), block.middle
    conditions: list[Condition] = []
    users: dict[Offset, int] = {}
    for row, column in product(range(height), range(width)):
        tile = tiles.tiles[block.tiles[row][column]]
        signals = [(2 * row + SIDES[side][0], 2 * column + SIDES[side][1]) for side in tile.ports]
        users.update({signal: users.get(signal, 0) + 1 for signal in signals})
        # With the weights 1, 2, 4 and 8, a sum spells out a row of the table.
        totals = frozenset(sum(bit << i for i, bit in enumerate(bits)) for bits in tile.table)
        conditions.append(({signal: 1 << i for i, signal in enumerate(signals)}, totals))
    ends = {"N": (-1, 2 * middle_column), "S": (2 * height - 1, 2 * middle_column)}
    ends |= {"W": (2 * middle_row, -1), "E": (2 * middle_row, 2 * width - 1)}
    outer = [ends[side] for side in ports]
    loose = {signal for signal, count in users.items() if count == 1}
    need(loose == set(outer), "the ports in the block %s do not meet", name)
    order, left = [*outer, *sorted(users.keys() - loose)], set(relation)
    for values in fitting_values(conditions, order, len(order), counters):
        need(values[: len(outer)] in left, "the block %s has a layout too many", name)
        left.remove(values[: len(outer)])
    need(not left, "the block %s lacks a layout", name)


def theorem_statement(tiles: Tiles) -> list[str]:
    """What an accepted theorem says. Read it: it is all that is claimed."""
    lines = {
        "game": f"{describe_game(tiles.game)}; a position has clues, covered cells and flags",
        "pieces": f"{len(tiles.tiles)} tiles of {tiles.size} by {tiles.size} cells",
        "reduction": "every circuit has a board, of a size that is polynomial in its own, that is",
        "faithful": "just the inputs that satisfy the circuit have a layout",
        "parsimonious": "no inputs have two layouts",
        "balanced": "every layout has the same number of mines",
        "silent": "a covered cell, if safe, always shows one number",
        "self-evident": "with the flags erased, the clues force a mine under each",
    }
    lines |= dict.fromkeys(tiles.unclaimed, "NOT CLAIMED, and not proved")
    if tiles.numbers is not None:
        lines["numbers"] = f"in every layout, each safe cell shows one of {tiles.numbers}"
    lines["therefore"] = "on such boards, consistency is NP-complete and counting is #P-complete"
    return [f"{title:13} {text}" for title, text in lines.items()]
