"""The variants of the game in plain words, as an oracle that shares no code with Minewire.

A game is a name such as "square+liar+triplet". Cells are (row, column), and mines are a set.
"""

from itertools import product

from pysat.solvers import Cadical195

RING = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]
SIDES = RING[1::2]
NAMED = "multiple", "negation", "liar", "partition", "modulo", "deviation"
NAMED += "quad", "triplet", "horizontal"
GAMES = [*(f"square+{name}" for name in NAMED), "square-24", "square+liar+triplet", "hex+liar"]


def sees(game, cell):
    """The cells that a clue looks at; on squares in the order of the ring."""
    r, c = cell
    tiling, block = game.partition("+")[0], list(product(range(-2, 3), repeat=2))
    up = 1 if (r + c) % 2 == 0 else -1
    steps = {
        "square": RING,
        "square-4": SIDES,
        "square-24": block,
        "cross": [(i, j) for i, j in block if i * j == 0],
        "knight": [(i, j) for i, j in block if abs(i * j) == 2],
        "hex": [(0, -1), (0, 1), *product((-1, 1), (r % 2 - 1, r % 2))],
        "tri": [(i, j) for i, j in block if abs(i) < 2 and (i != -up or abs(j) < 2)],
        "tri-3": [(0, -1), (0, 1), (up, 0)],
    }[tiling]
    if "deviation" in game:
        steps = [(i - 1, j) for i, j in product((-1, 0, 1), repeat=2)]
    return [(r + i, c + j) for i, j in steps if (i, j) != (0, 0)]


def may_show(game, mines, cell):
    """The numbers that a safe cell may show."""
    seen = sees(game, cell)
    bits = [other in mines for other in seen]
    count, dark = sum(bits), sum(other in mines and sum(other) % 2 for other in seen)
    if "liar" in game:
        return {count - 1, count + 1} - {-1}
    special = {
        "multiple": count + dark,
        "negation": abs(count - 2 * dark),
        "modulo": count % 3,
        "partition": sum(bit and not bits[i - 1] for i, bit in enumerate(bits)) or int(all(bits)),
    }
    return {special.get(game.partition("+")[2], count)}


def forbidden(game, height, width):
    """Each pattern that may not occur, as its mines and its safe cells."""
    for r, c in product(range(height), range(width)):
        if "quad" in game and r + 1 < height and c + 1 < width:
            yield set(), {(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)}
        if "triplet" in game:
            yield from (({(r - i, c - j), (r, c), (r + i, c + j)}, set()) for i, j in RING[:4])
        if "horizontal" in game:
            yield {(r, c)}, {(r, c - 1), (r, c + 1)}


def layouts(game, rows, limit):
    """Up to so many layouts of a large board, by a clause against each pattern that fails."""
    cells = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
    flags = {cell for cell in cells if cells[cell] == "*"}
    covered = [cell for cell in cells if cells[cell] == "?"]
    variable = {cell: number for number, cell in enumerate(covered, 1)}
    with Cadical195(bootstrap_with=[[v, -v] for v in variable.values()]) as solver:
        for cell in (cell for cell in cells if cells[cell] not in "*?_"):
            seen = sees(game, cell)
            unknown, known = (
                [other for other in seen if other in variable],
                flags.intersection(seen),
            )
            for bits in product((0, 1), repeat=len(unknown)):
                mines = known | {other for other, bit in zip(unknown, bits, strict=True) if bit}
                if int(cells[cell], 36) not in may_show(game, mines, cell):
                    solver.add_clause([variable[o] * (-1 if o in mines else 1) for o in unknown])
        for mines, safe in forbidden(game, len(rows), len(rows[0])):
            if all(cell in flags or cell in variable for cell in mines) and not safe & flags:
                literals = [-variable[cell] for cell in mines if cell in variable]
                solver.add_clause(literals + [variable[cell] for cell in safe if cell in variable])
        found = []
        while len(found) < limit and solver.solve():
            model = solver.get_model()
            found.append(flags | {covered[literal - 1] for literal in model if literal > 0})
            solver.add_clause([-literal for literal in model])
        return found
