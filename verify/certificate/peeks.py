"""Peeks: which cell answers each of the referee's calls, and the proof that it does."""

import random
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from minewire.core.logic import TRUE, Logic
from minewire.extract.structure import Structure
from minewire.verify.certificate.gates import Gates
from minewire.verify.certificate.sums import find_hints, flat, prove_steady, tidy
from minewire.verify.logic.prover import Prover
from minewire.verify.logic.window import windows
from minewire.verify.promises.silent import count_tables, doubtful_cells, possible_counts

_SAMPLES = 256


class Answer(NamedTuple):
    """While a cell's literal `own` is false, `terms` add up to `low`, plus `rise` if `shown`."""

    cell: int
    call: int
    own: int
    terms: list[int]
    shown: int
    low: int
    rise: int


def find_answers(gates: Gates, model: Structure) -> list[Answer]:
    """The cells that are safe just when a call says, and show a signal that equals its secret."""
    proof, logic, chance = gates.script.proof, gates.logic.copy(), random.Random(0)
    values = logic.simulate(
        {x: chance.getrandbits(_SAMPLES) for x in model.inputs.values()}, _SAMPLES
    )
    prover = Prover(logic, gates.script.deadline)

    def sampled(*literals: int) -> tuple[int, ...]:
        return tuple(values[x >> 1] ^ ((1 << _SAMPLES) - 1) * (x & 1) for x in literals)

    def answers(cell: int, own: int, terms: list[int]) -> Iterator[Answer]:
        for shown, low, rise in _signals(gates.logic, own, terms):
            for call in (alike := calls[sampled(own ^ 1, shown)]):
                safe, secret = proof.calls[call]
                if prover.find([], [logic.xor(own ^ 1, safe), logic.xor(shown, secret)]) is None:
                    alike.remove(call)
                    yield Answer(cell, call, own, terms, shown, low, rise)

    calls = defaultdict(list)
    for call, literals in proof.calls.items():
        calls[sampled(*literals)].append(call)
    found = (
        next(answers(cell, own, terms), None)
        for cell, own, terms in doubtful_cells(model, gates.script.deadline, repeats=True)
        if len(possible_counts(gates.logic, own, terms, ())) > 1
    )
    return [answer for answer in found if answer]


def _signals(logic: Logic, own: int, terms: list[int]) -> Iterator[tuple[int, int, int]]:
    """The literals nearby that settle a safe cell's count: what it is without, and how it rises."""
    for truths in windows(logic, sorted({literal >> 1 for literal in (own, *terms)})):
        cases = truths.of(own ^ 1)
        counts = {t: n for n, t in enumerate(count_tables(truths, cases, terms)) if t}
        if len(counts) == 2:
            for literal in (2 * node + side for node in truths.tables for side in (0, 1)):
                if (rows := truths.of(literal) & cases) in counts:
                    yield literal, counts[rows ^ cases], counts[rows] - counts[rows ^ cases]
            return


def prove_peeks(gates: Gates, answers: list[Answer]) -> None:
    """The answers hold, and the other calls are for secrets that cannot vary."""
    script, proof = gates.script, gates.script.proof
    for cell, call, own, literals, shown, low, rise in answers:
        safe, secret = proof.calls[call]
        if not proof.is_zero(terms := [(1, own ^ 1), (-1, safe)]):
            script.take("sum", [TRUE, *flat(terms)], gates.equate(own ^ 1, safe))
        terms = [*((1, literal) for literal in literals), (-low, TRUE)]
        hints = find_hints(gates, own ^ 1, tidy([*terms, (-rise, shown)])) or []
        if shown != secret:
            hints += gates.equate(shown, secret)
        # The referee leaves out what the guard itself fixes.
        terms.append((-rise, secret if secret >> 1 != own >> 1 else secret ^ own))
        script.take("sum", [own ^ 1, *flat(tidy(terms))], hints)
        script.take("peek", [proof.base + cell, call, -rise])
    for safe, secret in proof.calls.values():
        prove_steady(gates, safe ^ 1, [secret])
