"""Undetermined: if the requirement can be met no covered cell is certain; else one is safe.

Trials show both values of nearly every cell. Each of the others is proved to take its second value
exactly when the requirement can be met. Only where that fails is the requirement itself solved.
"""

import random
from collections.abc import Mapping, Sequence

import numpy as np

from minewire.core.logic import AND, FALSE, TRUE
from minewire.extract.structure import Structure
from minewire.verify.case import Case
from minewire.verify.logic.window import conjuncts
from minewire.verify.report import Witness, spell

_TRIALS = 4096


def refute(case: Case) -> Witness | None:
    """A witness against `undetermined`, or None as proof that there is none."""
    structure, prover, met = case.structure, case.prover, case.target()
    literals, first = np.unique(structure.literals, return_index=True)
    cells = {
        literal: divmod(place, case.board.shape[1])
        for literal, place in zip(literals.tolist(), structure.cells[first].tolist(), strict=True)
    }
    anywhere = min(cells.values(), default=(0, 0))
    fresh = [structure.inputs[name] for name in case.claim.fresh]
    seen = _seen(structure, *trials(structure, fresh))
    if TRUE not in seen and case.some_layout() is None:
        return Witness("the board has no layout", anywhere)
    has_safe_cell = False
    for state in sorted({literal ^ sign for literal in cells for sign in (0, 1)}):
        if state in seen:
            continue
        is_tied = _is_tied(case, state, met, fresh)
        if not is_tied and (values := prover.find(structure.conditions, [state])) is not None:
            seen |= _seen(structure, values, 1)
        elif is_tied or (values := prover.find([met])) is None:
            has_safe_cell |= state in cells
        else:
            cell = cells[state if state in cells else state ^ 1]
            what = f"the cell {spell(cell)} is certainly {'safe' if state in cells else 'a mine'}"
            inputs = {n: values.get(structure.inputs[n], 0) for n in case.claim.circuit.inputs}
            return Witness(f"{what}, although these inputs meet the requirement", cell, inputs)
    if has_safe_cell or prover.find([met]) is not None:
        return None
    return Witness(
        "no inputs meet the requirement, yet no covered cell is certainly safe", anywhere
    )


def trials(structure: Structure, fresh: Sequence[int]) -> tuple[dict[int, int], int]:
    """Values for the free nodes, one trial a bit, and the number of trials.

    First all are random. Then the `fresh` inputs are 0, and at last each of them alone is 1.
    """
    chance, singles = random.Random(0), len(fresh) + 1
    tail = ((1 << singles) - 1) << 2 * _TRIALS
    words = {
        free: chance.getrandbits(2 * _TRIALS) | tail * chance.getrandbits(1)
        for free in (*structure.inputs.values(), *structure.choices)
    }
    for place, free in enumerate(fresh, 2 * _TRIALS):
        words[free] = chance.getrandbits(_TRIALS) | 1 << place
    return words, 2 * _TRIALS + singles


def _seen(structure: Structure, words: Mapping[int, int], width: int) -> set[int]:
    """The literals that are true in some trial that is a layout."""
    values, layouts = structure.logic.simulate(words, width), (1 << width) - 1
    for condition in structure.conditions:
        layouts &= ~values[condition >> 1] if condition & 1 else values[condition >> 1]
    true = {2 * node for node, value in enumerate(values) if value & layouts}
    return true | {2 * node + 1 for node, value in enumerate(values) if ~value & layouts}


def _is_tied(case: Case, state: int, met: int, fresh: Sequence[int]) -> bool:
    """Whether `state` implies `met`, and equals it for some values of the `fresh` inputs."""
    logic, prover = case.structure.logic, case.prover
    whole = logic.fold(AND, [state, *case.structure.conditions])
    parts = conjuncts(logic, [whole])
    implied = {free: int(free in parts) for free in fresh if free in parts or free ^ 1 in parts}
    (loose,) = logic.replace([whole], implied)
    (fixed,) = logic.replace([loose], dict.fromkeys(fresh, FALSE))
    return prover.find([loose], [met ^ 1]) is None and prover.find([met], [fixed ^ 1]) is None
