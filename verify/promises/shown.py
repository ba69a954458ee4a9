"""The scores that a covered cell can have while it is safe, for `silent` and `numbers`."""

from collections.abc import Collection, Iterator

from minewire.core.logic import FALSE, TRUE, Logic
from minewire.core.rules.cells import Mask
from minewire.core.rules.constraint import reachable_sums
from minewire.extract.scores import Score
from minewire.verify.case import Case
from minewire.verify.logic.window import windows


def nearby_scores(logic: Logic, score: Score, facts: Collection[int]) -> Iterator[set[int]]:
    """Sets that hold every score of the cell, as ever more gates near it are heard."""
    yield {score.constant + more for more in reachable_sums(tuple(w for w, _ in score.terms))}
    nodes = {score.guard >> 1, *(literal >> 1 for _, literal in score.terms)}
    _, a, b = logic.gates[max(nodes)]
    for truths in windows(logic, sorted({*nodes, a >> 1, b >> 1}), stride=4):
        cases = truths.of(score.guard)
        for literal in (2 * node + negated for node in truths.tables for negated in (0, 1)):
            cases &= truths.of(literal) if literal in facts else -1
        by_score = {score.constant: cases}
        for weight, literal in score.terms:
            before, by_score = by_score, {}
            for total, rows in before.items():
                for more, holds in (0, truths.of(literal ^ 1)), (weight, truths.of(literal)):
                    by_score[total + more] = by_score.get(total + more, 0) | rows & holds
        yield {total for total, rows in by_score.items() if rows}


def layout_outside(case: Case, score: Score, allowed: Collection[int]) -> Mask | None:
    """A layout in which the cell is safe and has none of these scores, if there is one."""
    structure, logic = case.structure, case.structure.logic
    has = {score.constant: TRUE}
    for weight, literal in score.terms:
        totals = sorted({*has, *(total + weight for total in has)})
        has = {
            t: logic.choose(literal, has.get(t, FALSE), has.get(t - weight, FALSE)) for t in totals
        }
    outside = logic.any_of(is_so for total, is_so in has.items() if total not in allowed)
    values = case.prover.find([*structure.conditions, score.guard], [outside])
    return None if values is None else structure.mines(values)
