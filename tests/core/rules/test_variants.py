"""A variant of the game is only a definition: all that reasons about a position follows it.

The oracle has each variant in plain words, and tries all mines.
"""

import json
import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from pysat.solvers import Cadical195

import minewire
from minewire.core.circuit import CircuitBuilder
from minewire.core.rules.cells import COVERED, FLAG, NUMBERLESS
from minewire.formats.rules import find_tiling
from minewire.solve.refutation import claim

from helpers.variants import GAMES, forbidden, may_show

HEIGHT, WIDTH = 3, 4
CELLS = list(product(range(HEIGHT), range(WIDTH)))
PATTERNS = {name: list(forbidden(name, HEIGHT, WIDTH)) for name in GAMES}


def is_allowed(name, mines):
    return not any(some <= mines and not safe & mines for some, safe in PATTERNS[name])


def layouts(name, cells, flags=True):
    unknown = [
        cell for cell in CELLS if cells[cell] == COVERED or (cells[cell] == FLAG and not flags)
    ]
    known = {cell for cell in CELLS if cells[cell] == FLAG and flags}
    clues = [cell for cell in CELLS if cells[cell] not in (COVERED, FLAG, NUMBERLESS)]
    for bits in product((0, 1), repeat=len(unknown)):
        mines = frozenset(known | {cell for cell, bit in zip(unknown, bits, strict=True) if bit})
        if is_allowed(name, mines) and all(cells[c] in may_show(name, mines, c) for c in clues):
            yield mines


def positions(name, count):
    """Boards with their layouts. Some have a clue changed, so that they may have none."""
    rng, tiling = random.Random(name), find_tiling(name)
    for index in range(count):
        while not is_allowed(name, mines := {cell for cell in CELLS if rng.random() < 0.35}):
            pass
        cells, covering = np.full((HEIGHT, WIDTH), COVERED, np.uint8), rng.choice([0.2, 0.5])
        for cell in CELLS:
            if cell in mines and rng.random() < 0.25:
                cells[cell] = FLAG
            elif cell not in mines and rng.random() > covering:
                shown = rng.choice(sorted(may_show(name, mines, cell)))
                cells[cell] = shown if rng.random() < 0.9 else NUMBERLESS
        for cell in rng.sample(CELLS, 2) if index % 5 == 0 else ():
            cells[cell] = rng.randrange(3)
        yield minewire.Board(tiling, cells), list(layouts(name, cells))


def as_mask(mines):
    return minewire.Layout(mines).mask((HEIGHT, WIDTH))


@pytest.mark.parametrize("name", GAMES)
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


@pytest.mark.parametrize("name", GAMES)
def test_a_layout_fits_just_when_the_rule_says_so(name):
    rng = random.Random(0)
    for board, every in positions(name, 15):
        others = [mines ^ {rng.choice(CELLS)} for mines in every[:10]]
        for mines in [*every[:10], *others]:
            assert (board.first_misfit(as_mask(mines)) is None) == (mines in every)


@pytest.mark.parametrize("name", GAMES)
def test_the_cnf_has_a_model_for_each_layout(name):
    for board, every in positions(name, 15):
        covered = [cell for cell in CELLS if board.cells[cell] == COVERED]
        _, clauses = claim(board, with_total=False)
        with Cadical195(
            bootstrap_with=[*clauses, *([v, -v] for v in range(1, len(covered) + 1))]
        ) as solver:
            models = [
                [c for c, x in zip(covered, m, strict=False) if x > 0] for m in solver.enum_models()
            ]
        assert sorted(models) == sorted(sorted(mines.intersection(covered)) for mines in every)


@pytest.mark.parametrize("name", GAMES)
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
    board, _ = list(positions("square+modulo", 2))[1]
    with pytest.raises(minewire.InputError, match="best play needs a rule in which"):
        minewire.best_play(board)


@pytest.mark.parametrize("name", GAMES)
def test_a_position_is_read_as_it_was_written(name, tmp_path):
    for board, _ in positions(name, 3):
        board.save(tmp_path / "board.json")
        minewire.export_board(board, tmp_path / "board.txt")
        for read in map(minewire.read_position, tmp_path.iterdir()):
            assert (read.tiling, read.rows) == (board.tiling, board.rows)


@pytest.mark.parametrize(
    ("name", "definition"),
    [
        ("multiple", {"weights": {"light": 1, "dark": 2}}),
        ("modulo", {"shows": {str(score): score % 3 for score in range(9)}}),
        (
            "horizontal",
            {"forbidden": [{"mines": [[0, 0]], "safe": [[0, 1], [0, -1]], "overhang": True}]},
        ),
    ],
)
def test_a_rule_file_can_state_a_variant(name, definition, tmp_path):
    (tmp_path / "rule.json").write_text(json.dumps(definition))
    tiling = find_tiling("square", tmp_path / "rule.json")
    for board, every in positions(f"square+{name}", 10):
        assert minewire.Solver(minewire.Board(tiling, board.cells)).count() == len(every)


@pytest.mark.parametrize(
    ("tiling", "rule", "cause"),
    [
        ("square", ["liar", "modulo"], "liar"),
        ("square", "snake", "snake"),
        ("hex", "quad", "square"),
        ("square", {"sees": [[0, 5]]}, "past the reach"),
        ("square", {"sees": [[i, j] for i in range(1, 5) for j in range(-4, 5)]}, "1 to 24"),
        ("square", {"shows": {"0": 0}}, "no number for the score 1"),
        ("square-24", {"patterns": {"?" * 24: 0}}, "up to 12 cells"),
    ],
)
def test_a_rule_that_cannot_be_is_refused(tiling, rule, cause):
    with pytest.raises(minewire.InputError, match=cause):
        find_tiling(tiling, rule)


def test_a_clue_that_the_rule_cannot_show_is_refused(tmp_path, run):
    (tmp_path / "p.txt").write_text("???\n?3?\n???\n")
    ran = run("solve", tmp_path / "p.txt", "--rule", "modulo")
    assert ran.status == 2
    assert "p.txt:2" in ran.err


@pytest.mark.filterwarnings("ignore:.*assumed that it is a puzz.link")
def test_a_numberless_clue_in_a_link_is_a_safe_cell(tmp_path):
    (tmp_path / "p.txt").write_text("https://puzz.link/p?mines/3/1/1g.")
    assert list(minewire.read_position(tmp_path / "p.txt").rows) == ["1?_"]
