"""Parsimonious: no inputs have two layouts."""

import numpy as np

from minewire.core.board import first_cell
from minewire.verify.case import Case
from minewire.verify.report import Witness, shown_by, spell


def refute(case: Case) -> Witness | None:
    """A witness against `parsimonious`, or None as proof that there is none."""
    if not case.extracted.choices:
        return None
    structure, prover = case.structure, case.prover
    logic, conditions = structure.logic, structure.conditions
    others = {choice: logic.free() for choice in structure.choices}
    cells = np.flatnonzero(np.bincount(structure.literals & ~1)).tolist()
    twins = logic.replace([*conditions, *cells], others)
    differences = list(map(logic.xor, cells, twins[len(conditions) :]))
    values = prover.find([*conditions, *twins[: len(conditions)]], differences)
    if values is None:
        return None
    first = structure.mines(values)
    second = structure.mines({**values, **{c: values.get(o, 0) for c, o in others.items()}})
    cell = first_cell(first != second)
    assert cell is not None, "two layouts are the same"
    reason = f"these inputs have two layouts, which differ at {spell(cell)}"
    return shown_by(structure.board, reason, cell, first, second)
