"""A variant of the game is only a definition: all that reasons about a position follows it.

Each variant stands here twice: as a `Rule`, and in plain words for an oracle that tries all mines.
"""

import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import minewire
from minewire.core.circuit import CircuitBuilder
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.rule import Pattern, Rule
from minewire.core.rules.stencil import Stencil
from minewire.core.rules.tiling import HEX, SQUARE, Tiling
from minewire.solve.refutation import claim

RING = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]
ABOVE = [(i - 1, j) for i, j in product((-1, 0, 1), repeat=2) if (i, j) != (1, 0)]


def weighing(light, dark):
    return Stencil.of(lambda at: [(s, dark if sum(at + s) % 2 else light) for s in RING])


def pattern(mines=(), safe=(), **options):
    terms = [*((step, 1) for step in mines), *((step, -1) for step in safe)]
    return Pattern(Stencil.of(lambda cell: terms), **options)


def runs(bits):
    return sum(bit and not bits[i - 1] for i, bit in enumerate(bits)) or int(all(bits))


def rings_with(number):
    return [score for score in range(256) if runs([score >> i & 1 for i in range(8)]) == number]


TRIPLETS = [pattern([(-i, -j), (0, 0), (i, j)]) for i, j in RING[:4]]
QUAD = pattern(safe=product((0, 1), repeat=2))
LONELY = pattern([(0, 0)], [(0, -1), (0, 1)], may_overhang=True)
RULES = {
    "multiple": Rule.of(weighing(1, 2)),
    "negation": Rule.of(weighing(1, -1), lambda n: [n, -n]),
    "liar": Rule.of(SQUARE.stencil, lambda n: [n - 1, n + 1]),
    "hex liar": Rule.of(HEX.stencil, lambda n: [n - 1, n + 1]),
    "modulo": Rule.of(SQUARE.stencil, lambda n: range(n, 9, 3) if n < 3 else []),
    "partition": Rule.of(
        Stencil.of(lambda at: [(s, 1 << i) for i, s in enumerate(RING)]), rings_with
    ),
    "deviation": Rule.of(Stencil.of(lambda at: [(step, 1) for step in ABOVE])),
    "quad": Rule.of(SQUARE.stencil, forbidden=[QUAD]),
    "triplet": Rule.of(SQUARE.stencil, forbidden=TRIPLETS),
    "horizontal": Rule.of(SQUARE.stencil, forbidden=[LONELY]),
}
HEIGHT, WIDTH = 3, 4
CELLS = list(product(range(HEIGHT), range(WIDTH)))


def may_show(name, mines, cell):
    """The numbers that a safe cell may show."""
    r, c = cell
    steps = {"deviation": ABOVE, "hex liar": HEX.offsets(r, c)}.get(name, RING)
    bits = [(r + i, c + j) in mines for i, j in steps]
    dark = sum(bit for bit, (i, j) in zip(bits, steps, strict=True) if (r + c + i + j) % 2)
    count = sum(bits)
    if "liar" in name:
        return {count - 1, count + 1} - {-1}
    special = {
        "multiple": count + dark,
        "negation": abs(count - 2 * dark),
        "modulo": count % 3,
        "partition": runs(bits),
    }
    return {special.get(name, count)}


def is_allowed(name, mines):
    if name == "quad":
        blocks = product(range(HEIGHT - 1), range(WIDTH - 1))
        return all(mines & {(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)} for r, c in blocks)
    if name == "triplet":
        return not any({(r - i, c - j), (r + i, c + j)} <= mines for r, c in mines for i, j in RING)
    return name != "horizontal" or all(mines & {(r, c - 1), (r, c + 1)} for r, c in mines)


def layouts(name, cells, flags=True):
    unknown = [
        cell for cell in CELLS if cells[cell] == COVERED or (cells[cell] == FLAG and not flags)
    ]
    known = {cell for cell in CELLS if cells[cell] == FLAG and flags}
    clues = [cell for cell in CELLS if cells[cell] not in (COVERED, FLAG)]
    for bits in product((0, 1), repeat=len(unknown)):
        mines = frozenset(known | {cell for cell, bit in zip(unknown, bits, strict=True) if bit})
        if all(cells[c] in may_show(name, mines, c) for c in clues) and is_allowed(name, mines):
            yield mines


def positions(name, count):
    """Boards with their layouts. Some have a clue changed, so that they may have none."""
    rng, plain = random.Random(name), HEX if "hex" in name else SQUARE
    tiling = Tiling(name, plain.shape, plain.steps, RULES[name])
    for index in range(count):
        while not is_allowed(name, mines := {cell for cell in CELLS if rng.random() < 0.35}):
            pass
        cells, covering = np.full((HEIGHT, WIDTH), COVERED, np.uint8), rng.choice([0.2, 0.5])
        for cell in CELLS:
            if cell in mines and rng.random() < 0.25:
                cells[cell] = FLAG
            elif cell not in mines and rng.random() > covering:
                cells[cell] = rng.choice(sorted(may_show(name, mines, cell)))
        if index % 5 == 0:
            cells[rng.choice(CELLS)] = rng.randrange(4)
        yield minewire.Board(tiling, cells), list(layouts(name, cells))


def as_mask(mines):
    return minewire.Layout(mines).mask((HEIGHT, WIDTH))


@pytest.mark.parametrize("name", RULES)
def test_the_solver_follows_the_rule(name):
    counts = set()
    for index, (board, every) in enumerate(positions(name, 30)):
        total = len(every[0]) if every and index % 2 else None
        every = [mines for mines in every if total in (None, len(mines))]
        solver = minewire.Solver(board, mines=total)
        assert sorted(sorted(mines) for mines in solver.layouts()) == sorted(map(sorted, every))
        assert solver.count() == len(every)
        covered = [cell for cell in CELLS if board.cells[cell] == COVERED and every]
        chances = {c: Fraction(sum(c in mines for mines in every), len(every)) for c in covered}
        assert solver.probabilities() == chances
        assert solver.certain() == tuple([c for c in covered if chances[c] == p] for p in (0, 1))
        assert (solver.conflict() is None) == bool(every)
        counts.add(min(len(every), 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("name", RULES)
def test_a_layout_fits_just_when_the_rule_says_so(name):
    rng = random.Random(0)
    for board, every in positions(name, 15):
        others = [mines ^ {rng.choice(CELLS)} for mines in every[:10]]
        for mines in [*every[:10], *others]:
            assert (board.first_misfit(as_mask(mines)) is None) == (mines in every)


@pytest.mark.parametrize("name", RULES)
def test_the_cnf_has_a_model_for_each_layout(name, monkeypatch):
    monkeypatch.setattr("minewire.formats.export.cnf.tiling_line", lambda tiling: tiling.name)
    for board, every in positions(name, 15):
        covered = [cell for cell in CELLS if board.cells[cell] == COVERED]
        _, clauses = claim(board, with_total=False)
        models = {
            frozenset(cell for cell, bit in zip(covered, bits, strict=True) if bit)
            for bits in product((False, True), repeat=len(covered))
            if all(any(bits[abs(x) - 1] == (x > 0) for x in clause) for clause in clauses)
        }
        assert models == {mines.intersection(covered) for mines in every}


@pytest.mark.parametrize("name", RULES)
def test_the_verifier_follows_the_rule(name):
    seen = set()
    for board, every in positions(name, 30):
        covered = [cell for cell in CELLS if board.cells[cell] == COVERED]
        flags = {cell for cell in CELLS if board.cells[cell] == FLAG}
        shown = [[may_show(name, m, cell) for m in every if cell not in m] for cell in covered]
        truth = {
            "faithful": bool(every),
            "parsimonious": len(every) < 2,
            "balanced": len(set(map(len, every))) < 2,
            "silent": all(set.intersection(*numbers) for numbers in shown if numbers),
            "self-evident": all(flags <= m for m in layouts(name, board.cells, flags=False)),
        }
        nothing = CircuitBuilder().build()
        assert minewire.verify_board(board, nothing).promises == truth, board.rows
        seen |= truth.items()
    assert len(seen) == 10


def test_what_argues_from_counts_refuses_another_rule():
    board, _ = list(positions("modulo", 2))[1]
    with pytest.raises(minewire.InputError, match="best play needs a rule in which"):
        minewire.best_play(board)
