"""The rules of inference, against brute force."""

import itertools
import random

from helpers.printed_referee import referee

INPUTS = 4


def random_section(rng):
    """A section with some gates and lemmas, and its cases as the value of each literal."""
    circuit = referee.Circuit([f"x{i}" for i in range(INPUTS)], ())
    for _ in range(4):
        a, b = rng.choices(range(2 * circuit.next_variable()), k=2)
        circuit.add_gate(rng.choice(["and", "xor"]), a, b)
    section = referee.Section(circuit, referee.Counters(10**9))
    for _ in range(2):
        section.add_lemma(rng.choices(range(2, 2 * circuit.next_variable()), k=2))
    cases = []
    for bits in itertools.product((0, 1), repeat=INPUTS):
        values = [value for bit in (0, *bits) for value in (bit, 1 - bit)]
        for operation, a, b in circuit.gates.values():
            bit = values[a] & values[b] if operation == "and" else values[a] ^ values[b]
            values += [bit, 1 - bit]
        if all(any(values[x] for x in clause) for clause in section.lemmas.values()):
            cases.append(values)
    return section, cases, [*circuit.gates, *section.lemmas]


def test_a_clause_that_follows_is_true_in_every_case():
    rng, followed = random.Random(0), 0
    for _ in range(1000):
        section, cases, facts = random_section(rng)
        clause = rng.choices(range(2, 18), k=2)
        if section.follows(clause, rng.choices(facts, k=10)):
            followed += 1
            assert all(any(values[x] for x in clause) for values in cases)
    assert 100 < followed < 900


def test_a_table_with_all_facts_passes_exactly_the_sums_that_are_zero():
    rng, passed = random.Random(1), 0
    for _ in range(1000):
        section, cases, facts = random_section(rng)
        guard = rng.randrange(18)
        terms = [(rng.choice([-4, -2, -1, 1, 2, 4]), rng.randrange(18)) for _ in range(2)]
        is_zero = all(
            sum(c * values[x] for c, x in terms) == 0 for values in cases if values[guard]
        )
        assert (section.failing_rows(guard, terms, facts) == 0) == is_zero
        assert is_zero or section.failing_rows(guard, terms, rng.sample(facts, 3))
        passed += is_zero
    assert 100 < passed < 900
