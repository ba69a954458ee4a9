"""The section `model` for variants and restricted numbers: scores that have several values."""

from collections.abc import Iterable, Set

import numpy as np

from minewire.core.errors import UndecidedError
from minewire.core.logic import TRUE
from minewire.core.rules.cells import COVERED, FLAG, NUMBERLESS, is_clue
from minewire.extract.scores import Score, find_scores
from minewire.extract.structure import Structure
from minewire.verify.certificate.reasoning.gates import GateProver
from minewire.verify.certificate.reasoning.tables import as_numbers, find_hints
from minewire.verify.promises.shown import nearby_scores
from minewire.verify.promises.silent import steady_number


def prove_variant(gates: GateProver, model: Structure) -> None:
    """Prove that the model's mines fit every clue, form no forbidden pattern, and are silent."""
    board, rule = model.board, model.board.rule
    flags, covered = board.cells == FLAG, board.cells == COVERED
    for score in find_scores(model, rule.sight, is_clue(board.cells), if_safe=False):
        _prove_among(gates, score, [rule.allowed[board.cells.flat[score.place]]])
    for pattern in rule.forbidden:
        for score in find_scores(
            model, pattern.stencil, pattern.possible_at(flags, covered), False
        ):
            ban = pattern.absent_from(divmod(score.place, board.width), board.shape)
            _prove_among(gates, score, [ban.totals])
    for score in (
        () if "silent" in board.unclaimed else find_scores(model, rule.sight, covered, True)
    ):
        nearby = (steady_number(rule, each) for each in nearby_scores(gates.logic, score, ()))
        likely = next((number for number in nearby if number is not None), None)
        _prove_among(gates, score, rule.allowed if likely is None else [rule.allowed[likely]])


def prove_numbers(gates: GateProver, model: Structure, kept: Set[int]) -> None:
    """Prove that each safe cell without a clue shows one of these numbers."""
    unshown = np.isin(model.board.cells, (COVERED, NUMBERLESS))
    for score in find_scores(model, model.board.rule.sight, unshown, if_safe=True):
        _prove_among(gates, score, [kept])


def _prove_among(gates: GateProver, score: Score, choices: Iterable[Set[int]]) -> None:
    """Prove that the score stays within one of these sets."""
    terms = [*score.terms, (score.constant, TRUE)]
    known = gates.script.section.possible_values(terms, score.guard)
    lists = [sorted(known & each) for each in choices]
    if sorted(known) in lists:
        return
    for values in lists:
        if (hints := find_hints(gates, score.guard, terms, values)) is not None:
            gates.script.take(
                "among", [score.guard, len(values), *values, *as_numbers(terms)], hints
            )
            return
    raise UndecidedError("the gates near a cell do not show what it sees")
