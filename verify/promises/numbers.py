"""Numbers: in every layout, each safe cell shows one of the numbers to which the board keeps."""

import numpy as np

from minewire.core.board import first_cell
from minewire.core.rules.cells import COVERED, NUMBERLESS, is_clue
from minewire.extract.scores import find_scores
from minewire.verify.case import Case
from minewire.verify.logic.window import conjuncts
from minewire.verify.promises.shown import layout_outside, nearby_scores
from minewire.verify.report import Witness, shown_by, spell


def refute(case: Case) -> Witness | None:
    """A witness against `numbers`, or None as proof that there is none."""
    structure, board, kept = case.structure, case.board, case.board.kept_numbers or frozenset()
    if (cell := first_cell(is_clue(board.cells) & ~np.isin(board.cells, list(kept)))) is not None:
        return Witness(f"the clue at {spell(cell)} is {board.cells[cell]}", cell)
    facts = conjuncts(structure.logic, structure.conditions)
    unshown = np.isin(board.cells, (COVERED, NUMBERLESS))
    for score in find_scores(structure, board.rule.sight, unshown, if_safe=True):
        case.deadline.check()
        if any(scores <= kept for scores in nearby_scores(structure.logic, score, facts)):
            continue
        if (mines := layout_outside(case, score, kept)) is not None:
            cell = divmod(score.place, board.width)
            reason = f"the cell {spell(cell)} shows {board.numbers(mines)[cell]} in a layout"
            return shown_by(board, reason, cell, mines)
    return None
