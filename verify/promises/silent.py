"""Silent: a covered cell shows the same number in every layout in which it is safe."""

from collections.abc import Collection, Iterator, Sequence, Set
from typing import NamedTuple

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.logic import FALSE, TRUE, Logic
from minewire.core.rules.cells import COVERED, Mask
from minewire.core.rules.rule import Rule
from minewire.core.rules.shapes import Cell
from minewire.extract.scores import Score, find_scores
from minewire.extract.sight import BATCH, Neighbourhoods, distinct_rows, split_by_count
from minewire.extract.structure import Structure
from minewire.verify.case import Case
from minewire.verify.logic.window import Truths, conjuncts, windows
from minewire.verify.promises.shown import layout_outside, nearby_scores
from minewire.verify.report import Witness, shown_by, spell


def refute(case: Case) -> Witness | None:
    """A witness against `silent`, or None as proof that there is none."""
    board, structure = case.board, case.structure
    if board.rule.is_counting:
        return next(filter(None, (telling(case, suspect) for suspect in suspects(case))), None)
    facts = conjuncts(structure.logic, structure.conditions)
    for score in find_scores(structure, board.rule.sight, board.cells == COVERED, if_safe=True):
        case.deadline.check()
        nearby = nearby_scores(structure.logic, score, facts)
        if all(steady_number(board.rule, scores) is None for scores in nearby) and (
            witness := _telling(case, score, layout_outside(case, score, ()))
        ):
            return witness
    return None


def steady_number(rule: Rule, scores: Set[int]) -> int | None:
    """A number that fits all these scores, if there is one."""
    return next((number for number, allowed in enumerate(rule.allowed) if scores <= allowed), None)


class Suspect(NamedTuple):
    """A covered cell that the gates near it do not show to be silent."""

    cell: Cell
    #: Its own literal, and those of its neighbours that do not cancel.
    own: int
    terms: list[int]
    #: How many of `terms` are true most often.
    usual: int


def suspects(case: Case, repeats: bool = False) -> Iterator[Suspect]:
    """The cells that may tell. Of those with the same literals only one, unless `repeats`."""
    structure, logic = case.structure, case.structure.logic
    facts = conjuncts(logic, structure.conditions)
    for place, own, terms in doubtful_cells(structure, case.deadline, repeats):
        case.deadline.check()
        if len(counts := possible_counts(logic, own, terms, facts)) > 1:
            usual = max(counts, key=counts.__getitem__)
            yield Suspect(divmod(place, case.board.shape[1]), own, terms, usual)


def telling(case: Case, suspect: Suspect) -> Witness | None:
    """Layouts in which the cell is safe, and that no one number fits; if there are any."""
    (cell, own, terms, usual), board = suspect, case.board
    score = Score(cell[0] * board.width + cell[1], own ^ 1, 0, tuple((1, x) for x in terms))
    # The layouts that could differ are asked for first: usually there are none.
    if (odd := layout_outside(case, score, [usual])) is None:
        return None
    # The terms leave out what cancels. Their own count in that layout gives it back.
    literals = case.structure.literals
    places = [case.structure.cells[np.argmax(literals == literal)] for literal in terms]
    constant = int(board.rule.sight.scores(odd)[cell]) - int(odd.flat[places].sum())
    return _telling(case, score._replace(constant=constant), odd)


def _telling(case: Case, score: Score, first: Mask | None) -> Witness | None:
    """The same, from a `first` layout in which the cell is safe."""
    if first is None:
        return None
    rule, cell = case.board.rule, divmod(score.place, case.board.width)
    layouts, scores = [first], [int(rule.sight.scores(first)[cell])]
    while (number := steady_number(rule, set(scores))) is not None:
        if (other := layout_outside(case, score, rule.allowed[number])) is None:
            return None
        layouts.append(other)
        scores.append(int(rule.sight.scores(other)[cell]))
        assert scores[-1] not in rule.allowed[number], "a witness shows one number twice"
    shown, *others = (" or ".join(map(str, rule.numbers_for(each))) for each in scores)
    reason = f"the cell {spell(cell)} shows {shown} in one layout"
    reason += "".join(f" and {each} in another" for each in others)
    return shown_by(case.board, reason, cell, *layouts)


def doubtful_cells(
    structure: Structure, deadline: Deadline, repeats: bool
) -> Iterator[tuple[int, int, list[int]]]:
    """Cells whose neighbours do not plainly cancel: a place, its literal, and what is left."""
    board = structure.board
    near = Neighbourhoods(board.rule.sight, board.shape, structure.cells, structure.literals)
    for start in range(0, len(structure.cells), BATCH):
        deadline.check()
        places, own = (
            structure.cells[start : start + BATCH],
            structure.literals[start : start + BATCH],
        )
        terms = near.varying(places, own)
        doubtful = (terms[:, -1] != FALSE) & (own != TRUE)
        rows = np.column_stack([own, terms])[doubtful]
        distinct = np.arange(len(rows)) if repeats else distinct_rows(rows)
        for place, row in zip(
            places[doubtful][distinct].tolist(), rows[distinct].tolist(), strict=True
        ):
            yield place, row[0], [literal for literal in row[1:] if literal]


def possible_counts(
    logic: Logic, own: int, terms: Sequence[int], facts: Collection[int]
) -> dict[int, int]:
    """The counts of true `terms` that nearby gates allow while `own` is false, with how often."""
    counts = dict.fromkeys(range(len(terms) + 1), 1)
    nodes = {literal >> 1 for literal in (own, *terms)}
    _, a, b = logic.gates[max(nodes)]
    for truths in windows(logic, sorted({*nodes, a >> 1, b >> 1}), stride=4):
        cases = truths.of(own ^ 1)
        for node in truths.tables:
            for literal in (2 * node, 2 * node + 1):
                if literal in facts:
                    cases &= truths.of(literal)
        exact = count_tables(truths, cases, terms)
        counts = {count: rows.bit_count() for count, rows in enumerate(exact) if rows}
        if len(counts) < 2:
            break
    return counts


def count_tables(truths: Truths, cases: int, terms: Sequence[int]) -> list[int]:
    """For each number, those of a window's `cases` in which so many of `terms` are true."""
    return split_by_count(cases, map(truths.of, terms))


def count_literals(logic: Logic, terms: Sequence[int]) -> list[int]:
    """For each number, the literal that says that so many of `terms` are true."""
    exact = [TRUE]
    for literal in terms:
        pairs = zip([*exact, FALSE], [FALSE, *exact], strict=True)
        exact = [logic.choose(literal, same, fewer) for same, fewer in pairs]
    return exact
