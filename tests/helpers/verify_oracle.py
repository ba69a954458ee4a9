"""The promises by brute force, sharing nothing with the verifier but the tilings' neighbours."""

import dataclasses
import itertools
from pathlib import Path

import numpy as np
from pysat.solvers import Solver

from minewire.core.board import Board
from minewire.core.rules.cells import COVERED, FLAG, NUMBERLESS
from minewire.core.rules.tiling import get_tiling
from minewire.core.sat.solver import Sat
from minewire.formats.circuits.bench import parse_bench
from minewire.opening import read_board

BOARDS = Path(__file__).parents[1] / "verify" / "boards"
HALF_ADDER = "INPUT(x)\nINPUT(y)\nOUTPUT(s)\nOUTPUT(k)\ns = XOR(x, y)\nk = AND(x, y)\n"


def half_adder(tiling):
    """A board that the compiler did not make, and its circuit."""
    return read_board(BOARDS / f"half_adder.{tiling}.json"), parse_bench(HALF_ADDER)


def forced_wires():
    """Two wires, of which the second must carry f = NOT p[1] = 0."""
    pins = {"inputs": {"p[0]": (0, 0), "p[1]": (0, 6)}, "outputs": {"f": (0, 8)}}
    return Board.from_rows(["?1?*2*?1?0"], mines=4, require={"f": 0}, **pins)


def exhaust_every_budget(monkeypatch):
    """Make every SAT call with a conflict budget give up. Those without one still answer."""
    attempt = Sat.attempt
    monkeypatch.setattr(Sat, "attempt", lambda *_: None)
    monkeypatch.setattr(Sat, "solve", lambda sat, assume=(): attempt(sat, assume, 2000))


def changed(board, cell, code):
    cells = board.cells.copy()
    cells[cell] = code
    return dataclasses.replace(board, cells=cells)


def random_position(rng, tiling, height, width, covered=0.4, flagged=0.5):
    """A position with a layout: `covered` of the safe cells, and unflagged mines, are covered."""
    tiling, density = get_tiling(tiling), rng.uniform(0.1, 0.45)
    mines = np.array([[rng.random() < density for _ in range(width)] for _ in range(height)])
    cells = tiling.neighbour_sums(mines.astype(np.uint8))
    for cell in np.ndindex(height, width):
        if mines[cell]:
            cells[cell] = FLAG if rng.random() < flagged else COVERED
        elif rng.random() < covered:
            cells[cell] = COVERED
    return Board(tiling, cells, int(mines.sum()))


def _sum_is(variables, total):
    if not 0 <= total <= len(variables):
        return [[]]
    return [[-v for v in group] for group in itertools.combinations(variables, total + 1)] + [
        list(group) for group in itertools.combinations(variables, len(variables) - total + 1)
    ]


def _solver(board):
    unknown = [tuple(cell) for cell in np.argwhere(board.cells >= COVERED).tolist()]
    variable = {cell: i for i, cell in enumerate(unknown, 1)}
    solver = Solver(name="minisat22")
    near = board.tiling.neighbour_sums((board.cells >= COVERED).astype(np.uint8))
    for cell in np.argwhere((board.cells < NUMBERLESS) & (near + board.cells > 0)).tolist():
        around = [variable[n] for n in board.tiling.neighbours(cell, board.shape) if n in variable]
        solver.append_formula(_sum_is(around, int(board.cells[tuple(cell)])))
    solver.append_formula([v, -v] for v in variable.values())
    return solver, variable


def all_layouts(board):
    """Every layout, as a set of cells."""
    solver, variable = _solver(board)
    solver.append_formula([v] for cell, v in variable.items() if board.cells[cell] == FLAG)
    layouts = []
    while solver.solve():
        model = set(solver.get_model())
        layouts.append(frozenset(cell for cell, v in variable.items() if v in model))
        solver.add_clause([-v if v in model else v for v in variable.values()])
    return layouts


def shows(board, layout, cell):
    return sum(other in layout for other in board.tiling.neighbours(cell, board.shape))


def read(pins, layout):
    return {name: int(tuple(cell) in layout) for name, cell in pins.items()}


def promises(board, circuit):
    layouts = all_layouts(board)
    wanted = set()
    for bits in itertools.product((0, 1), repeat=len(board.inputs)):
        inputs = dict(zip(board.inputs, bits, strict=True))
        outputs = circuit.evaluate(inputs)
        if board.require.items() <= {**inputs, **outputs}.items():
            wanted.add((bits, tuple(outputs[name] for name in board.outputs)))
    found = [
        (tuple(read(board.inputs, layout).values()), tuple(read(board.outputs, layout).values()))
        for layout in layouts
    ]
    covered = [tuple(cell) for cell in np.argwhere(board.cells == COVERED).tolist()]
    solver, variable = _solver(board)
    solver.add_clause([-v for cell, v in variable.items() if board.cells[cell] == FLAG])
    return {
        "faithful": set(found) == wanted,
        "parsimonious": len({inputs for inputs, _ in found}) == len(found),
        "balanced": len({board.mines, *map(len, layouts)} - {None}) < 2,
        "silent": all(
            len({shows(board, layout, cell) for layout in layouts if cell not in layout}) < 2
            for cell in covered
        ),
        "self-evident": not solver.solve(),
    }


def check_witnesses(board, circuit, report):
    """Asserts that each witness shows, on the whole board, what it says."""
    assert set(report.witnesses) == {name for name, kept in report.promises.items() if not kept}
    for name, witness in report.witnesses.items():
        layouts = [frozenset(layout) for layout in witness.layouts]
        cell, inputs = tuple(witness.cell), witness.inputs
        assert list(inputs) == list(board.inputs)
        outputs = circuit.evaluate(inputs)
        meets = board.require.items() <= {**inputs, **outputs}.items()
        real = all_layouts(board)
        if layouts:
            assert read(board.inputs, layouts[0]) == inputs
        if len(layouts) > 1:
            assert read(board.inputs, layouts[1]) == (witness.other_inputs or inputs)
        if name == "self-evident":
            clues = [tuple(clue) for clue in np.argwhere(board.cells < NUMBERLESS).tolist()]
            assert all(shows(board, layouts[0], clue) == board.cells[clue] for clue in clues)
            assert board.cells[cell] == FLAG
            assert cell not in layouts[0]
            continue
        assert set(layouts) <= set(real)
        if name == "faithful" and layouts:
            assert not meets or read(board.outputs, layouts[0]) != outputs
        elif name == "faithful":
            assert meets
            assert all(read(board.inputs, layout) != inputs for layout in real)
        elif name == "parsimonious":
            assert read(board.inputs, layouts[1]) == inputs
            assert cell in layouts[0] ^ layouts[1]
        elif name == "balanced":
            assert len(layouts[0]) != (len(layouts[1]) if board.mines is None else board.mines)
        else:
            assert cell not in layouts[0] | layouts[1]
            assert shows(board, layouts[0], cell) != shows(board, layouts[1], cell)


def within(board, cell, steps):
    found = {cell}
    for _ in range(steps):
        found |= {n for other in found for n in board.tiling.neighbours(other, board.shape)}
    return found


def follows(board, decided, clues, cell):
    """Whether `clues` and the cells `decided` can hold, but only with the truth about `cell`."""
    variable = {cell: 1}
    with Solver(name="minisat22") as solver:
        for clue in clues:
            around = list(board.tiling.neighbours(clue, board.shape))
            flags = sum(board.cells[n] == FLAG for n in around if n in decided)
            names = [variable.setdefault(n, len(variable) + 1) for n in around if n not in decided]
            solver.append_formula(_sum_is(names, int(board.cells[clue]) - int(flags)))
        return solver.solve() and not solver.solve([-1 if board.cells[cell] == FLAG else 1])


def reachable(board, start):
    """The cells that the one-click player decides, on a board that has a layout."""
    decided, before = {start}, 0
    near = {
        cell: within(board, cell, 4)
        for cell in np.ndindex(board.shape)
        if board.cells[cell] != COVERED
    }
    while len(decided) > before:
        before = len(decided)
        for cell in near.keys() - decided:
            if not decided.isdisjoint(board.tiling.neighbours(cell, board.shape)):
                clues = [clue for clue in near[cell] & decided if board.cells[clue] < COVERED]
                if follows(board, decided, clues, cell):
                    decided.add(cell)
    return decided
