"""Tiles: squares of cells that can be laid side by side in any way in which their ports meet.

A tile has ports on some of its sides, N, E, S and W, and a *table* with a row for each way in which
it lets their signals be. Its *rim* is as thick as a cell can see or a pattern can reach. Its
*window* is the tile with one rim's thickness of cells all round, as its neighbours will show them.
For each row, the file says where the mines of the window are. The referee checks:

    1. Along a side, both rims show the same in all tiles: one picture if there is no port, and
       one for each signal if there is. In that, the *link* is a covered cell that shows the signal.
       Near the corners every picture is that of the blank tile.
    2. The mines of each row fit the tile's clues, and form no forbidden pattern round its cells.
    3. No other mines in the tile and its links fit its clues.
    4. Round the blank tile, the background may end after a margin.

Lay tiles in a rectangle so that each port meets a port, and put that margin round it. By 1, each
tile's window is what the board shows there. By 3, a layout gives each tile a row, and by the links
the rows of neighbours agree. Conversely, rows that agree say the same of every cell, by 1, and give
a layout, by 2 and 4. So *the layouts are just the ways to choose rows that agree*.

The promises are checked tile by tile. For self-evident, 3 and 4 do not believe the flags.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from .deduction import Counters
from .notation import FALSE, TRUE, need, normal_form, subset_sums
from .rule import CLUES, COVERED, HIDDEN, Grid
from .variants import GameRule, Offset

#: The step to the neighbour on each side.
SIDES = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
#: Unknown bits, each with a weight, and the values that the weights of those that are 1 may have.
Condition = tuple[Mapping[Offset, int], frozenset[int]]


class Tile(NamedTuple):
    """Cells count from the tile's own first one, so some of those in its window are negative."""

    ports: str
    table: list[tuple[int, ...]]
    cells: dict[Offset, str]
    #: For each row of the table, 1 for each mine and 0 for each other cell.
    mines: list[dict[Offset, int]]


class Tiles(NamedTuple):
    """What a file of tiles says. The first is the blank one."""

    game: GameRule
    unclaimed: list[str]
    numbers: list[int] | None
    size: int
    rim: int
    #: The link of a port on each side.
    links: dict[str, Offset]
    tiles: list[Tile]


def fitting_values(
    conditions: Sequence[Condition], order: Sequence[Offset], wanted: int, counters: Counters
) -> Iterator[tuple[int, ...]]:
    """Each way to set the first `wanted` of the unknowns in `order` that the rest can complete.

    This is the referee's only search. It tries both values of one unknown after another, and leaves
    out a value only where a condition can no longer hold.
    """
    about: dict[Offset, list[Condition]] = {unknown: [] for unknown in order}
    for condition in conditions:
        for unknown in condition[0]:
            about[unknown].append(condition)

    def can_hold(condition: Condition, values: Mapping[Offset, int]) -> bool:
        weights, totals = condition
        counters.spend(len(weights))
        known = sum(weight * values.get(unknown, 0) for unknown, weight in weights.items())
        rest = subset_sums(tuple(w for unknown, w in weights.items() if unknown not in values))
        return any(known + more in totals for more in rest)

    def search(values: dict[Offset, int], pending: list[Condition]) -> Iterator[tuple[int, ...]]:
        while pending:
            if not can_hold(condition := pending.pop(), values):
                return
            for unknown, bit in product(condition[0], (0, 1)):
                if unknown not in values:
                    values[unknown] = bit
                    if can_hold(condition, values):
                        del values[unknown]
                    else:
                        values[unknown] = 1 - bit
                        pending += about[unknown]
        place = next((i for i, unknown in enumerate(order) if unknown not in values), None)
        if place is None:
            yield tuple(values[unknown] for unknown in order[:wanted])
            return
        for bit in 0, 1:
            for found in search({**values, order[place]: bit}, list(about[order[place]])):
                yield found
                if place >= wanted:
                    return

    return search({}, list(conditions))


def check_tiles(tiles: Tiles, counters: Counters) -> None:
    """Make the four checks, and those of the promises."""
    check_rims(tiles)
    check_margin(tiles)
    for number, tile in enumerate(tiles.tiles):
        for mines in tile.mines:
            check_row(tiles, tile, mines, number)
        check_only_rows(tiles, tile, number, counters)
        check_promises(tiles, tile, number)


def own_cells(tiles: Tiles, inset: int = 0) -> Iterator[Offset]:
    span = range(inset, tiles.size - inset)
    return product(span, span)


def check_rims(tiles: Tiles) -> None:
    """Check 1, for every two tiles that can meet. Balanced: both signals give as many mines."""
    size, rim, game, blank = tiles.size, tiles.rim, tiles.game, tiles.tiles[0]
    is_background = all(
        mine == blank.mines[0][r % 2, c % 2] for (r, c), mine in blank.mines[0].items()
    )
    is_blank = not blank.ports and COVERED not in blank.cells.values() and is_background
    need(is_blank, "the first tile is not blank, with flags that repeat after two cells")
    is_uniform = game.shape == "square" and all(light == dark for light, dark in game.weights)
    need(size % 2 == 0 or is_uniform, "this game repeats after two cells, and the tiles do not")

    pictures: dict[tuple[bool, int | None], dict[Offset, tuple[bool, int]]] = {}
    for (number, tile), side in product(enumerate(tiles.tiles), SIDES):
        is_upright, edge = side in "EW", size * (side in "ES")
        spots = list(product(range(-rim, size + rim), range(-rim, rim)))
        places = [
            (along, edge + out) if is_upright else (edge + out, along) for along, out in spots
        ]
        for row, mines in zip(tile.table, tile.mines, strict=True):
            signal = row[tile.ports.index(side)] if side in tile.ports else None
            shown = [(tile.cells[place] == COVERED, mines[place]) for place in places]
            picture = dict(zip(spots, shown, strict=True))
            usual = pictures.setdefault((is_upright, signal), picture)
            corners = [spot for spot in spots if not rim <= spot[0] < size - rim]
            is_plain = all(picture[spot] == pictures[is_upright, None][spot] for spot in corners)
            need(
                picture == usual and is_plain,
                "the rim %s of tile %d disturbs another",
                side,
                number,
            )
            if signal is not None:
                link = tiles.links[side]
                is_link = link in places and tile.cells[link] == COVERED and mines[link] == signal
                need(is_link, "the link %s of tile %d does not show its signal", side, number)
    for is_upright in False, True:
        both = [pictures[is_upright, bit] for bit in (0, 1) if (is_upright, bit) in pictures]
        covered = {frozenset(spot for spot in each if each[spot][0]) for each in both}
        flags = {frozenset(spot for spot in each if each[spot] == (False, 1)) for each in both}
        need(len(covered) < 2 and len(flags) < 2, "a port has other cells for each signal")
        totals = {sum(mine for _, mine in each.values()) for each in both}
        need(len(totals) < 2 or "balanced" in tiles.unclaimed, "a port is not balanced")


def shown_numbers(tiles: Tiles, score: int) -> set[int]:
    """The numbers that a safe cell with this score may show, among those that the file keeps to."""
    return set(tiles.game.shows(score)) & set(tiles.numbers or CLUES.values())


def score_of(tiles: Tiles, cell: Offset, mines: Mapping[Offset, int]) -> int:
    return sum(weight * mines[other] for other, weight in tiles.game.sight(*cell))


def check_row(tiles: Tiles, tile: Tile, mines: Mapping[Offset, int], number: int) -> None:
    """Check 2. Every safe cell also has a number that the file allows."""
    for cell in own_cells(tiles):
        symbol, shown = tile.cells[cell], shown_numbers(tiles, score_of(tiles, cell, mines))
        fits = mines[cell] or (CLUES[symbol] in shown if symbol in CLUES else shown)
        need(fits, "the cell [%d, %d] of tile %d has a wrong number", *cell, number)
        for bits, _ in tiles.game.patterns(*cell):
            is_there = all(mines[other] == bit for other, bit in bits.items())
            need(not is_there, "the mines at [%d, %d] of tile %d are forbidden", *cell, number)


def check_only_rows(tiles: Tiles, tile: Tile, number: int, counters: Counters) -> None:
    """Check 3. Cells outside the tile may be anything, as far as its own clues allow."""
    doubted = (COVERED,) if "self-evident" in tiles.unclaimed else HIDDEN
    conditions: list[Condition] = []
    for cell in own_cells(tiles):
        if tile.cells[cell] in CLUES:
            sight = dict(tiles.game.sight(*cell))
            weights = {other: w for other, w in sight.items() if tile.cells[other] in doubted}
            flags = sum(
                w * tile.mines[0][other] for other, w in sight.items() if other not in weights
            )
            scores = tiles.game.scores_for(CLUES[tile.cells[cell]])
            conditions.append((weights, frozenset(score - flags for score in scores)))
    links = [tiles.links[side] for side in tile.ports]
    wanted = {cell for cell in (*own_cells(tiles), *links) if tile.cells[cell] in doubted}
    others = {cell for weights, _ in conditions for cell in weights} - wanted
    # Any order would be right. From the middle outwards is quick.
    order = sorted(wanted, key=lambda cell: max(abs(2 * line - tiles.size) for line in cell))
    rows = {tuple(mines[cell] for cell in order) for mines in tile.mines}
    for values in fitting_values(conditions, [*order, *sorted(others)], len(order), counters):
        need(values in rows, "tile %d has a layout that is not in its table", number)


def check_promises(tiles: Tiles, tile: Tile, number: int) -> None:
    """Inside the rim every row has as many mines; a covered cell has one number for all rows."""
    totals = {sum(mines[cell] for cell in own_cells(tiles, tiles.rim)) for mines in tile.mines}
    need(len(totals) == 1 or "balanced" in tiles.unclaimed, "tile %d is not balanced", number)
    for cell in own_cells(tiles):
        safe = [mines for mines in tile.mines if not mines[cell]]
        shown = [shown_numbers(tiles, score_of(tiles, cell, mines)) for mines in safe]
        is_silent = not shown or set.intersection(*shown) or "silent" in tiles.unclaimed
        need(is_silent, "the cell [%d, %d] of tile %d may tell", *cell, number)


def check_margin(tiles: Tiles) -> None:
    """Check 4, on a blank tile with a margin that is two rims thick.

    A safe cell of the margin shows the highest number that it may. It sees only the margin and rims
    without a port, which are the background. That repeats, so every board's edge is like this one.
    """
    margin, game, background = 2 * tiles.rim, tiles.game, tiles.tiles[0].mines[0]
    grid = Grid(game, tiles.size + 2 * margin, tiles.size + 2 * margin)
    places = [grid.place(cell) for cell in range(grid.height * grid.width)]
    mines = [TRUE if background[r % 2, c % 2] else FALSE for r, c in places]
    inner = range(margin, margin + tiles.size)
    cells = [cell for cell, (r, c) in enumerate(places) if r not in inner or c not in inner]
    doubted = {cell for cell in cells if mines[cell] and "self-evident" not in tiles.unclaimed}
    for cell in cells:
        are_absent = all(FALSE in literals for literals in grid.matches(cell, mines.__getitem__))
        need(are_absent, "the background forms a forbidden pattern at the edge")
        if not mines[cell]:
            shown = shown_numbers(tiles, normal_form(grid.score(cell, mines.__getitem__))[1])
            need(shown, "the background has a wrong number at the edge")
            # With a variable for each flag: it is a mine if the others alone cannot fit the clue.
            form, _ = normal_form(grid.score(cell, lambda other: mines[other] * (2 * other + 2)))
            for _, flag in form:
                others = subset_sums(tuple(weight for weight, other in form if other != flag))
                doubted -= set() if others & game.scores_for(max(shown)) else {flag - 1}
    need(not doubted, "a flag of the background is not evident at the edge")
