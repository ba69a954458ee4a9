"""The section `model`: the model's mines show the signals, fit the clues, and are silent."""

from collections.abc import Collection, Iterator

import numpy as np

from minewire.core.errors import UndecidedError
from minewire.core.logic import TRUE
from minewire.core.progress import Progress
from minewire.core.rules.cells import FLAG, is_clue
from minewire.extract.sight import BATCH, Neighbourhoods, cancel, distinct_rows
from minewire.extract.structure import Structure
from minewire.verify.certificate.games.inference import ErrorFreeCopies
from minewire.verify.certificate.reasoning.gates import GateProver
from minewire.verify.certificate.reasoning.tables import (
    as_numbers,
    collect_terms,
    find_hints,
    hints_for_zero,
)
from minewire.verify.promises.silent import doubtful_cells, possible_counts
from minewire.verify.referee.notation import Sum


def prove_pins(gates: GateProver, error_free: ErrorFreeCopies) -> None:
    """Prove that each pin shows its signal. For inference, outputs do so while no error is on."""
    script = gates.script
    section, board = script.checker.model, script.subject.board
    for pins, signals, guard in (
        (board.inputs, script.circuit.inputs, TRUE),
        (board.outputs, script.circuit.outputs, error_free.no_error),
    ):
        for name, cell in pins.items():
            pin, signal = section.model[cell], signals[name]
            difference = [(1, pin), (-1, signal)]
            if section.is_zero(difference, guard):
                continue
            if guard == TRUE:
                hints = gates.equate(pin, signal)
            else:
                hints = error_free.links(pin) + gates.equate(error_free.copy(pin), signal)
            script.take("sum", [guard, *as_numbers(difference)], hints)


def prove_clues(gates: GateProver, model: Structure, progress: Progress) -> None:
    """Prove that the model's mines fit every clue."""
    sums = list(_clue_sums(model))
    for done, terms in enumerate(sums):
        progress("certifying the clues", done / len(sums))
        if not gates.script.section.is_zero(terms):
            gates.script.take("sum", [TRUE, *as_numbers(terms)], hints_for_zero(gates, terms))


def _clue_sums(model: Structure) -> Iterator[Sum]:
    """The sums that the clues say are 0, without repeats and those whose terms all cancel."""
    board = model.board
    flags = board.numbers(board.cells == FLAG).ravel()
    places = np.flatnonzero(is_clue(board.cells))
    missing = board.cells.ravel()[places].astype(np.int32) - flags[places]
    near = Neighbourhoods(board.rule.sight, board.shape, model.cells, model.literals)
    for start in range(0, len(places), BATCH):
        terms, ones = cancel(near.around(places[start : start + BATCH]))
        rows = np.column_stack([ones - missing[start : start + BATCH], terms])
        rows = rows[rows.any(axis=1)]
        for number, *literals in rows[distinct_rows(rows)].tolist():
            yield collect_terms([(number, TRUE), *((1, literal) for literal in literals)])


def prove_silence(
    gates: GateProver, model: Structure, peeks: Collection[int], progress: Progress
) -> None:
    """Prove that each covered cell but the `peeks` shows one number while it is safe."""
    cells = list(doubtful_cells(model, gates.script.deadline, repeats=bool(peeks)))
    for done, (cell, mine, neighbours) in enumerate(cells):
        progress("certifying silence", done / len(cells))
        if cell not in peeks:
            prove_steady(gates, mine ^ 1, neighbours)


def prove_steady(gates: GateProver, guard: int, literals: list[int]) -> None:
    """Prove that the same number of `literals` are true wherever `guard` is true."""
    count = [(1, literal) for literal in literals]
    if gates.script.section.is_steady(count, guard):
        return
    # The requirement may be hard to reason about, so it is used only if the gates are not enough.
    frequencies = possible_counts(gates.logic, guard ^ 1, literals, ())
    if len(frequencies) > 1:
        frequencies = possible_counts(gates.logic, guard ^ 1, literals, gates.units) or frequencies
    for number in sorted(frequencies, key=lambda number: -frequencies[number]) or [0]:
        difference = collect_terms([*count, (-number, TRUE)])
        if (hints := find_hints(gates, guard, difference)) is not None:
            gates.script.take("sum", [guard, *as_numbers(difference)], hints)
            return
    raise UndecidedError("a cell tells a secret that the gates near it do not show")
