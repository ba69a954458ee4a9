from itertools import combinations, product
from random import Random

import numpy as np
import pytest

import minewire
from minewire import COVERED, FLAG, Board
from minewire.draw.puzzles.words import explain
from minewire.puzzles import deducer

GAMES = [
    *((tiling, None) for tiling in ("square", "hex", "tri", "knight")),
    *(("square", rule) for rule in ("liar", "negation", "partition", "modulo", "deviation")),
    *(("square", rule) for rule in ("multiple", "quad", "triplet", "horizontal")),
]
TOTAL = "total"


def random_position(seed, tiling):
    rng, shape = Random(seed), (4, 4)
    while True:
        mines = np.array([rng.random() < 0.4 for _ in range(16)]).reshape(shape)
        cells = np.where(mines, COVERED, tiling.rule.shown(tiling.rule.sight.scores(mines)))
        cells = cells.astype(np.uint8)
        cells.flat[rng.sample(range(16), 4)] = COVERED
        if rng.random() < 0.3 and mines.any():
            cells.flat[np.flatnonzero(mines)[0]] = FLAG
        board = Board(tiling, cells, int(mines.sum()) if seed % 3 else None)
        if (cells == COVERED).sum() <= 10 and not board.misfits(mines).any():
            return board


class BruteForce:
    """Every filling of the covered cells that the rule on mines allows, and the clues it meets."""

    def __init__(self, board):
        self.covered = [tuple(cell) for cell in np.argwhere(board.cells == COVERED).tolist()]
        clues = [tuple(cell) for cell in np.argwhere(board.cells < 36).tolist()]
        self.clues, rows, fits = clues + [TOTAL] * (board.mines is not None), [], []
        for bits in product((False, True), repeat=len(self.covered)):
            mines = board.cells == FLAG
            mines[board.cells == COVERED] = bits
            if not any(ban.possible_at(mines, mines & False).any() for ban in board.rule.forbidden):
                scores = board.rule.sight.scores(mines)
                met = [scores[clue] in board.rule.allowed[board.cells[clue]] for clue in clues]
                rows.append(bits)
                fits.append(met + [mines.sum() == board.mines] * (board.mines is not None))
        self.rows, self.fits = np.array(rows), np.array(fits)

    def forced(self, clues, known):
        rows = self.rows[self.fits[:, [self.clues.index(clue) for clue in clues]].all(axis=1)]
        for cell, mine in known.items():
            rows = rows[rows[:, self.covered.index(cell)] == mine]
        steady = zip(self.covered, rows.T, strict=True)
        return {c: int(bits[0]) for c, bits in steady if c not in known and len(set(bits)) == 1}

    def least_size(self, known):
        sizes = range(len(self.clues) + 1)
        sets = (clues for size in sizes for clues in combinations(self.clues, size))
        return next(len(clues) for clues in sets if self.forced(clues, known))


@pytest.mark.parametrize(("tiling", "rule"), GAMES)
@pytest.mark.parametrize("flips", [200, 1], ids=["by trying", "by SAT"])
def test_every_step_holds_and_has_the_fewest_clues(monkeypatch, tiling, rule, flips):
    monkeypatch.setattr(deducer, "_MOST_FLIPS", flips)
    sizes = set()
    for seed in range(6):
        board = random_position(seed, minewire.find_tiling(tiling, rule))
        grading, truth, known = minewire.grade_puzzle(board), BruteForce(board), {}
        for step in grading.steps:
            values = dict.fromkeys(step.safe, 0) | dict.fromkeys(step.mines, 1)
            forced = truth.forced([*step.clues, *[TOTAL] * step.total], known)
            assert values.items() <= forced.items()
            assert min(max(step.size, 1), 5) == min(max(truth.least_size(known), 1), 5)
            known |= values
            sizes.add(step.size)
        assert known == truth.forced(truth.clues, {})
        assert grading.unique == (truth.fits.all(axis=1).sum() == 1)
        assert len(list(explain(board, grading.steps))) == len(grading.steps)
    assert sizes


@pytest.mark.parametrize(
    ("rows", "mines", "unique", "grade"),
    [
        (["1?", "11"], None, True, "easy"),
        (["???", "121"], None, True, "medium"),
        (["?1??"], 1, False, "medium"),
        (["1?", "??"], None, False, None),
        (["??", "??"], 0, True, "easy"),
    ],
)
def test_known_grades(rows, mines, unique, grade):
    grading = minewire.grade_puzzle(Board.from_rows(rows, mines=mines))
    assert (grading.consistent, grading.unique, grading.grade) == (True, unique, grade)


def test_a_game_uncovers_numbers_and_may_need_a_guess():
    won = minewire.grade_puzzle(Board.from_rows(["001110", "001*10", "001110"], start=(0, 0)))
    coin = minewire.grade_puzzle(Board.from_rows(["01*", "011"], mines=1, start=(0, 0)))
    assert (won.unique, won.grade, coin.unique) == (True, "medium", False)


@pytest.mark.parametrize(
    ("text", "status", "said"), [("???\n121", 0, "medium"), ("3?\n11", 1, None)]
)
def test_the_command(run, tmp_path, text, status, said):
    (tmp_path / "p.txt").write_text(text)
    ran = run("puzzle", "grade", tmp_path / "p.txt", "--json")
    assert (ran.status, ran.json["grade"], ran.json["unique"]) == (status, said, not status)
    assert run("puzzle", "grade", tmp_path / "p.txt", "--timeout", "0").status == 3
