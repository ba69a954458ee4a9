"""The counter's kernels, compiled and plain, on what outgrows a machine word."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from minewire import Board, Solver, UndecidedError, solve_position
from minewire.core.deadline import Deadline
from minewire.core.kernels import loading as kernels
from minewire.core.rules.cells import COVERED
from minewire.core.rules.tiling import TILINGS
from minewire.solve.clues.parts import THOROUGH
from minewire.solve.clues.problem import components
from minewire.solve.clues.tally import Effort, tally

from helpers.positions import random_position


@pytest.fixture(params=["compiled", "plain"])
def either(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(kernels, "extension", lambda: None)
    elif kernels.extension() is None:
        pytest.skip("the kernels are not built")


def random_problem(rng):
    weights = {variable: rng.randint(-2, 2) for variable in range(1, rng.randint(2, 11))}
    hidden = {variable: rng.getrandbits(1) for variable in weights}
    equations = []
    for _ in range(rng.randint(0, 6)):
        variables = sorted(rng.sample(list(weights), min(len(weights), rng.randint(1, 8))))
        terms = tuple((variable, rng.choice([1, 1, 1, -1, 2, -3])) for variable in variables)
        equations.append((terms, sum(c * hidden[v] for v, c in terms) + (rng.random() < 0.1)))
    return equations, weights


def test_counts_marginals_and_ranks_match_brute_force(either):
    rng, sizes = random.Random(0), set()
    for _ in range(200):
        for equations, weights in components(random_problem(rng), Deadline()):
            solutions = {}
            for bits in product((0, 1), repeat=len(weights)):
                ones = frozenset(v for v, bit in zip(weights, bits, strict=True) if bit)
                if all(sum(c for v, c in terms if v in ones) == n for terms, n in equations):
                    solutions[ones] = sum(weights[v] for v in ones)
            sizes.add(len(solutions))
            counted = tally((equations, weights), THOROUGH, Deadline())
            assert counted.spectrum == Counter(solutions.values())
            assert solutions == {
                frozenset(counted.solution(mines, rank)): mines
                for mines, ways in counted.spectrum.items()
                for rank in range(ways)
            }
            for variables, some in counted.marginals if solutions else ():
                for variable in variables:
                    assert some == Counter(n for ones, n in solutions.items() if variable in ones)
    assert 0 in sizes
    assert max(sizes) > 20


def test_counts_outgrow_a_word(either):
    """Each 1 shares a column with the next. All but the ends of the row have two cells alone."""
    clues = 120
    cells = np.full((3, 2 * clues + 1), COVERED, np.uint8)
    cells[1, 1::2] = 1
    board = Board(TILINGS["square"], cells)
    empty, mined = 1, 3
    for _ in range(clues):
        empty, mined = 2 * empty + mined, 3 * empty
    solver = Solver(board)
    assert solver.count() == empty + mined > 1 << 128
    chances = solver.probabilities()
    assert all(sum(chances.get(n, 0) for n in board.tiling.neighbours((1, c), board.shape)) == 1
               for c in range(1, 2 * clues, 2))  # fmt: skip
    # With the fewest mines, every other shared column holds one.
    fewest = solve_position(board, mines=clues // 2, count=True, probabilities=True)
    assert (fewest.count, fewest.probabilities[0, 2]) == (3 ** (clues // 2), Fraction(1, 3))
    board.fitted(fewest.layout)
    assert Solver(board, mines=clues).count() > math.comb(clues, 2) << 64


def test_states_outgrow_a_word(either):
    """Forty equations are open at once: x + y = 1 for one x, while all the y sum to 40 or 0."""
    others = range(2, 42)
    equations = [(((1, 1), (y, 1)), 1) for y in others]
    equations.append((((1, 40), *((y, 1) for y in others)), 40))
    counted = tally((equations, dict.fromkeys(range(1, 42), 1)), THOROUGH, Deadline())
    assert counted.spectrum == {1: 1, 40: 1}
    assert sorted(counted.solution(40, 0)) == list(others)


def grid(side):
    """One clue in each 2x2 block: a single part, as wide as it is long."""
    tiling = TILINGS["square"]
    mines = np.random.default_rng(0).random((side, side)) < 0.4
    mines[1::2, 1::2] = False
    cells = np.full(mines.shape, COVERED, np.uint8)
    cells[1::2, 1::2] = tiling.neighbour_sums(mines.astype(np.uint8))[1::2, 1::2]
    return Board(tiling, cells, int(mines.sum()))


def test_a_long_call_of_a_kernel_can_be_stopped(either):
    class Counting(Deadline):
        left = 3

        def check(self):
            self.left -= 1
            if not self.left:
                raise UndecidedError("stopped")

    chain = [(((v, 1), (v + 1, 1), (v + 2, 1)), 1) for v in range(1, 2000)]
    problem = chain, dict.fromkeys(range(1, 2002), 0)
    with pytest.raises(UndecidedError, match="stopped"):
        tally(problem, THOROUGH, Counting())
    assert tally(problem, Effort(36, 100), Deadline()) is None
    assert tally(problem, THOROUGH, Deadline()).spectrum == {0: 3}


def test_plain_and_compiled_kernels_give_the_same_answers(monkeypatch):
    if kernels.extension() is None:
        pytest.skip("the kernels are not built")
    rng = random.Random(1)
    boards = [random_position(rng, tiling, total) for tiling in TILINGS for total in (0, 1) * 15]
    boards.append(grid(15))

    def answers():
        found = [solve_position(board, count=True, probabilities=True) for board in boards]
        return [(s.layout, s.safe, s.mines, s.count, s.probabilities) for s in found]

    quick = answers()
    monkeypatch.setattr(kernels, "extension", lambda: None)
    assert answers() == quick
    assert quick[-1][3] > 1 << 53
