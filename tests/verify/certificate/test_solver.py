"""The solver with hints, against brute force."""

import itertools
import random

from minewire.core.deadline import Deadline
from minewire.verify.certificate.reasoning.solver import refute


def holds(constraint, bits):
    least, literals = constraint
    return sum(bits[literal >> 1] ^ (literal & 1) for literal in literals) >= least


def propagates(clause, constraints):
    false = {0, *clause}
    for least, literals in constraints:
        left = [literal ^ 1 for literal in literals if literal not in false]
        if len(left) < least:
            return True
        false.update(left if len(left) == least else ())
    return any(literal ^ 1 in clause for literal in clause)


def test_a_goal_gets_lemmas_exactly_if_it_follows():
    rng, proved, learnt = random.Random(0), 0, 0
    for _ in range(300):
        sizes = rng.choices([(1, 3), (1, 4), (2, 5), (3, 6)], k=rng.randint(8, 26))
        constraints = tuple((k, tuple(rng.choices(range(2, 16), k=n))) for k, n in sizes)
        goal = tuple(rng.choices(range(2, 16), k=rng.randint(0, 2)))
        rows = ((0, *bits) for bits in itertools.product((0, 1), repeat=7))
        follows = all(
            holds((1, goal), b) or not all(holds(c, b) for c in constraints) for b in rows
        )
        lemmas = refute(constraints, goal, None, Deadline())
        assert (lemmas is not None) == follows
        facts = list(constraints)
        for lemma in lemmas or ():
            assert lemma is None or propagates(lemma.clause, [facts[h] for h in lemma.hints])
            facts.append(lemma and (1, lemma.clause))
        assert not follows or set(lemmas[-1].clause) <= set(goal)
        proved, learnt = proved + follows, learnt + len(lemmas or ())
    assert 50 < proved < 250
    assert learnt > 2 * proved


def test_a_hard_goal_is_given_up_or_proved_as_the_conflicts_allow():
    homes = [tuple(2 + 2 * (6 * p + h) for h in range(6)) for p in range(7)]
    apart = [
        (1, (a[h] ^ 1, b[h] ^ 1)) for a, b in itertools.combinations(homes, 2) for h in range(6)
    ]
    constraints = (*((1, home) for home in homes), *apart)
    assert refute(constraints, (), 10, Deadline()) is None
    assert refute(constraints, (), None, Deadline())[-1].clause == ()
