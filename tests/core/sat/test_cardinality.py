import random
from itertools import product

import pytest

from minewire.core.sat.cardinality import sum_among, unary_count
from minewire.core.sat.solver import Sat


def test_the_clauses_of_a_sum_allow_just_its_totals():
    rng = random.Random(0)
    for _ in range(300):
        weights = tuple(rng.choice([1, 1, 2, 5, -1, -3]) for _ in range(rng.randrange(6)))
        totals = frozenset(rng.sample(range(-4, 8), rng.randrange(4)))
        clauses = sum_among(range(1, len(weights) + 1), weights, totals)
        for bits in product((False, True), repeat=len(weights)):
            holds = all(any(bits[abs(x) - 1] == (x > 0) for x in clause) for clause in clauses)
            assert holds == (sum(w * bit for w, bit in zip(weights, bits, strict=True)) in totals)


@pytest.mark.parametrize("limit", [None, 1, 3, 20])
@pytest.mark.parametrize("size", [0, 1, 2, 7, 18, 37, 70])
def test_a_unary_count_has_just_the_right_value(size, limit):
    rng, sat = random.Random(size), Sat(variables=size)
    more_than = unary_count(sat, range(1, size + 1), limit)
    assert len(more_than) == min(size, limit or size)
    for count in range(size + 1):
        true = rng.sample(range(1, size + 1), count)
        values = [v if v in true else -v for v in range(1, size + 1)]
        assert sat.solve(values)
        for k, literal in enumerate(more_than):
            assert not sat.solve([*values, -literal if count > k else literal])
