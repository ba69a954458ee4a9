"""Every layout of a board file, by plain SAT. It shares no code with Minewire, on purpose."""

import itertools
from collections import defaultdict

from pysat.solvers import Solver


def corners(tiling, r, c):
    """The corners of a cell, on a grid stretched so that they are whole numbers."""
    if tiling == "square":
        return [(r + i, c + j) for i in (0, 1) for j in (0, 1)]
    if tiling == "hex":
        y, x = 3 * r, 2 * c + r % 2
        return [(y - 2, x), (y + 2, x), *((y + i, x + j) for i in (-1, 1) for j in (-1, 1))]
    tip, base = (r, r + 1) if (r + c) % 2 == 0 else (r + 1, r)
    return [(tip, c), (base, c - 1), (base, c + 1)]


class Position:
    """The clues of a board file as clauses, with a variable for each covered or flagged cell."""

    def __init__(self, file):
        cells = {(r, c): ch for r, row in enumerate(file["rows"]) for c, ch in enumerate(row)}
        unopened = [cell for cell, symbol in cells.items() if symbol in "?*"]
        self.variable = {cell: k for k, cell in enumerate(unopened, 1)}
        self.covered = [cell for cell in unopened if cells[cell] == "?"]
        self.tiling = file["tiling"]
        self.touching = defaultdict(list)
        for cell in unopened:
            for corner in corners(self.tiling, *cell):
                self.touching[corner].append(cell)
        self.clauses = []
        for cell, symbol in cells.items():
            if cell not in self.variable:
                around = [self.variable[other] for other in self.around(cell)]
                mines = int(symbol, 16)
                assert mines <= len(around), f"the clue at {cell} is too large"
                self.clauses += itertools.combinations([-k for k in around], mines + 1)
                self.clauses += itertools.combinations(around, len(around) - mines + 1)

    def around(self, cell):
        """The unopened cells that share a corner with `cell`."""
        touching = (self.touching.get(corner, ()) for corner in corners(self.tiling, *cell))
        return sorted({other for cells in touching for other in cells} - {cell})

    def layouts(self, limit):
        """Up to `limit` sets of mines that fit the clues, with the flags erased."""
        found = []
        with Solver(name="cadical195", bootstrap_with=self.clauses) as solver:
            for k in self.variable.values():
                solver.add_clause([k, -k])
            while len(found) < limit and solver.solve():
                model = set(solver.get_model() or ())
                found.append({cell for cell, k in self.variable.items() if k in model})
                if not self.variable:
                    break
                solver.add_clause([-k if k in model else k for k in self.variable.values()])
        return found


def check_promises(file, table):
    """Assert the five promises against a truth table, and return the number of layouts."""
    inputs, outputs = file["pins"]["inputs"], file["pins"]["outputs"]
    wanted = [
        (bits, values)
        for bits, values in table.items()
        if file["require"].items()
        <= dict(zip([*inputs, *outputs], bits + values, strict=True)).items()
    ]
    position = Position(file)
    layouts = position.layouts(limit=len(table) + 1)
    flagged = position.variable.keys() - set(position.covered)
    assert all(flagged <= mines for mines in layouts), "self-evident"
    shown = [
        tuple(
            tuple(int(tuple(pin) in mines) for pin in pins.values()) for pins in (inputs, outputs)
        )
        for mines in layouts
    ]
    assert set(shown) == set(wanted), "faithful"
    assert len(shown) == len(wanted), "parsimonious"
    assert all(len(mines) == file["mines"] for mines in layouts), "balanced"
    for cell in position.covered:
        around = position.around(cell)
        numbers = {len(mines.intersection(around)) for mines in layouts if cell not in mines}
        assert len(numbers) <= 1, "silent"
    return len(layouts)
