"""Proving that a sum of literals is 0, by finding the facts that a truth table needs for it."""

from collections.abc import Sequence
from itertools import chain

from minewire.core.errors import UndecidedError
from minewire.core.logic import TRUE
from minewire.verify.certificate.reasoning.gates import GateProver
from minewire.verify.logic.window import windows
from minewire.verify.referee.deduction import MAX_LEAVES
from minewire.verify.referee.notation import Sum, normal_form


def as_numbers(terms: Sum) -> list[int]:
    """A sum as the numbers of a step: a coefficient, a literal, a coefficient, and so on."""
    return list(chain.from_iterable(terms))


def collect_terms(terms: Sum) -> Sum:
    """The same sum, with each variable once and the constant last.

    >>> collect_terms([(1, 4), (3, 5)])
    [(-2, 4), (3, 1)]
    """
    form, constant = normal_form(terms)
    collected = [(coefficient, 2 * variable) for coefficient, variable in form]
    return [*collected, (constant, TRUE)] if constant else collected


def find_hints(
    gates: GateProver, guard: int, terms: Sum, values: Sequence[int] = (0,)
) -> list[int] | None:
    """Facts by which the sum is among the `values` wherever `guard` is true, if it is."""
    logic, section = gates.logic, gates.script.section
    nodes = sorted({guard >> 1, *(literal >> 1 for _, literal in terms)} - {0})
    _, a, b = logic.gates[max(nodes, default=0)]
    for truths in windows(logic, sorted({*nodes, a >> 1, b >> 1}), stride=4):
        inside = truths.tables.keys() - {0}
        hints = [n for n in sorted(inside) if {x >> 1 for x in logic.gates[n][1:]} <= inside]
        hints += gates.unit_lemmas(inside)
        if not section.failing_rows(guard, terms, hints, values):
            return hints
    if len(nodes) > MAX_LEAVES:
        raise UndecidedError("the proof needs a larger table than a certificate may hold")
    # The gates nearby are not enough, so each row that fails is excluded by a lemma of its own.
    hints = []
    while rows := section.failing_rows(guard, terms, hints, values):
        row = rows.bit_length() - 1
        lemma = gates.try_to_prove([2 * node ^ (row >> i & 1) for i, node in enumerate(nodes)])
        if lemma is None:
            return None
        hints.append(lemma)
    return hints


def hints_for_zero(gates: GateProver, terms: Sum) -> list[int]:
    """The same for a sum that is known to be 0 in every case."""
    hints = find_hints(gates, TRUE, terms)
    assert hints is not None, "a sum is not what it should be"
    return hints
