import random

import pytest

from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.core.logic import AND, FALSE, TRUE, XOR, Logic
from minewire.core.progress import quiet
from minewire.core.sat.solver import Sat
from minewire.verify.logic import sweep
from minewire.verify.logic.prover import Prover
from minewire.verify.logic.window import evidently_equal

from helpers import verify_oracle as oracle

INPUTS = 6
ONES = (1 << (1 << INPUTS)) - 1
COLUMNS = [sum((row >> i & 1) << row for row in range(1 << INPUTS)) for i in range(INPUTS)]


def random_logic(seed, gates=80):
    """A graph, and each literal that was asked for with the truth table that it should have."""
    rng, logic = random.Random(seed), Logic()
    signals = [(FALSE, 0)] + [(logic.free(), column) for column in COLUMNS]
    for _ in range(gates):
        pool = signals[-4:] if rng.random() < 0.3 else signals
        (a, x), (b, y), (c, z) = (
            (literal ^ 1, table ^ ONES) if rng.getrandbits(1) else (literal, table)
            for literal, table in rng.choices(pool, k=3)
        )
        operation = rng.choice([AND, AND, XOR, "choose"])
        if operation == "choose":
            signals.append((logic.choose(a, b, c), y & ~x | z & x))
        else:
            signals.append((logic.apply(operation, a, b), x & y if operation == AND else x ^ y))
    return logic, signals


def tables(logic, literals, columns=COLUMNS):
    values = logic.simulate({2 * (i + 1): column for i, column in enumerate(columns)}, 1 << INPUTS)
    return [values[literal >> 1] ^ (ONES if literal & 1 else 0) for literal in literals]


@pytest.mark.parametrize("seed", range(10))
def test_simplified_gates_keep_their_functions(seed):
    logic, signals = random_logic(seed, 300)
    assert tables(logic, [literal for literal, _ in signals]) == [table for _, table in signals]


def test_windows_call_only_equal_literals_equal():
    proved = 0
    for seed in range(4):
        logic, signals = random_logic(seed, 40)
        for a, x in signals:
            for b, y in signals:
                if a < b:
                    assert evidently_equal(logic, a, b) == (x == y)
                    assert evidently_equal(logic, a, b ^ 1) == (x == y ^ ONES)
                    proved += x == y
    assert proved


@pytest.mark.parametrize("conflicts", [0, 100])
def test_a_sweep_keeps_functions_even_when_its_samples_mislead(conflicts, monkeypatch):
    monkeypatch.setattr(sweep.Sweep, "_random_word", lambda self: self._random.getrandbits(2))
    if conflicts:
        monkeypatch.setattr(sweep, "evidently_equal", lambda *_: False)
    for seed in range(10):
        logic, signals = random_logic(seed)
        copy = sweep.Sweep(logic, conflicts, Deadline(), quiet)
        literals = copy.copy([literal for literal, _ in signals])
        assert tables(copy.logic, literals) == [table for _, table in signals]
        if conflicts:
            assert len(set(literals)) == len({table for _, table in signals})


def test_finds_values_exactly_when_there_are_some():
    answers = set()
    for seed in range(10):
        rng, (logic, signals) = random.Random(seed), random_logic(seed)
        prover = Prover(logic, Deadline())
        for _ in range(30):
            (a, x), (b, y), (c, z), (d, w) = rng.choices(signals, k=4)
            values = prover.find([a, b], [c, d])
            answers.add(values is None)
            assert (values is None) == (x & y & (z | w) == 0)
            if values is not None:
                row = sum(values.get(2 * (i + 1), 0) << i for i in range(INPUTS))
                assert (x & y & (z | w)) >> row & 1
    assert answers == {True, False}


def multiplier(logic, left, right, majority):
    total = [FALSE] * (len(left) + len(right))
    for i, a in enumerate(left):
        carry = FALSE
        for j, b in enumerate(right):
            x, y = total[i + j], logic.both(a, b)
            if majority:
                total[i + j] = logic.xor(x, logic.xor(y, carry))
                carry = logic.choose(carry, logic.both(x, y), logic.either(x, y))
            else:
                total[i + j] = logic.xor(logic.xor(x, y), carry)
                carry = logic.xor(logic.both(x, y), logic.both(logic.xor(x, y), carry))
        total[i + len(right)] = carry
    return total


def test_two_multipliers_of_different_adders_are_equal_under_a_hard_requirement():
    logic = Logic()
    left, right = ([logic.free() for _ in range(32)] for _ in range(2))
    first, second = (multiplier(logic, left, right, majority) for majority in (False, True))
    assert first != second
    product = 4294967291 * 4294967279
    forced, required = (
        [bit ^ TRUE ^ (product >> i & 1) for i, bit in enumerate(bits)] for bits in (first, second)
    )
    prover = Prover(logic, Deadline())
    assert prover.find([], list(map(logic.xor, first, second))) is None
    assert prover.find(forced, [bit ^ 1 for bit in required]) is None


def test_a_question_that_is_too_hard_is_undecided():
    logic = Logic()
    left, right = ([logic.free() for _ in range(24)] for _ in range(2))
    products = multiplier(logic, left, right, False), multiplier(logic, right, left, False)
    with pytest.raises(UndecidedError):
        Prover(logic, Deadline(0.3)).find([], list(map(logic.xor, *products)))


@pytest.mark.parametrize("first_half_answers", [False, True])
def test_a_merge_that_runs_out_of_conflicts_is_not_made(first_half_answers, monkeypatch):
    """Either half of the proof of an equality may be the one that gives up."""
    attempt = Sat.attempt

    def half(sat, assume, conflicts):
        halves.append(assume)
        is_second = len(halves) > 1 and halves[-2] == [-literal for literal in assume]
        return attempt(sat, assume, conflicts) if first_half_answers and not is_second else None

    halves = []
    monkeypatch.setattr(Sat, "attempt", half)
    monkeypatch.setattr(sweep.Sweep, "_random_word", lambda self: self._random.getrandbits(2))
    logic, signals = random_logic(0)
    copy = sweep.Sweep(logic, 100, Deadline(), quiet)
    literals = copy.copy([literal for literal, _ in signals])
    assert tables(copy.logic, literals) == [table for _, table in signals]


def test_a_search_that_runs_out_of_conflicts_goes_on_to_the_last_round(monkeypatch):
    logic = Logic()
    free = [logic.free() for _ in range(200)]
    needle = [literal ^ (i & 1) for i, literal in enumerate(free)]
    oracle.exhaust_every_budget(monkeypatch)
    values = Prover(logic, Deadline()).find([logic.fold(AND, needle)])
    assert values == {literal & ~1: ~literal & 1 for literal in needle}
