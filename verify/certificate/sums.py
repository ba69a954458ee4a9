"""Proving sums of the model's literals: those of the pins, the clues, silence and the total."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from minewire.core.board import COVERED, FLAG
from minewire.core.errors import UndecidedError
from minewire.core.logic import AND, FALSE, FREE, TRUE, XOR
from minewire.core.progress import Progress
from minewire.extract.equations import BATCH, Neighbourhoods, cancel, distinct_rows
from minewire.extract.structure import Structure
from minewire.extract.total import cell_total, mine_total, total_parts
from minewire.verify.certificate.gates import Gates
from minewire.verify.certificate.inference import Calm
from minewire.verify.logic.prover import Prover
from minewire.verify.logic.window import windows
from minewire.verify.promises.silent import doubtful_cells, possible_counts
from minewire.verify.referee import MAX_LEAVES, Terms, normal_form

#: A sum that is 0, with the gates that show it, if they are known.
Part = tuple[Terms, list[int] | None]


def flat(terms: Terms) -> list[int]:
    """Terms as the numbers of a step."""
    return list(chain.from_iterable(terms))


def find_hints(gates: Gates, guard: int, terms: Terms) -> list[int] | None:
    """Facts by which the sum is 0 wherever `guard` is true, or None if it is not."""
    logic, proof = gates.logic, gates.script.proof
    nodes = sorted({guard >> 1, *(literal >> 1 for _, literal in terms)} - {0})
    _, a, b = logic.gates[max(nodes, default=0)]
    for truths in windows(logic, sorted({*nodes, a >> 1, b >> 1}), stride=4):
        inside = truths.tables.keys() - {0}
        hints = [n for n in sorted(inside) if {x >> 1 for x in logic.gates[n][1:]} <= inside]
        hints += gates.units_of(inside)
        if not proof.misses(guard, terms, hints):
            return hints
    if len(nodes) > MAX_LEAVES:
        raise UndecidedError("the proof needs a larger table than a certificate may hold")
    # No gates nearby show it, so each row that misses is excluded by a lemma of its own.
    hints = []
    while rows := proof.misses(guard, terms, hints):
        row = rows.bit_length() - 1
        if (lemma := gates.attempt([2 * n ^ (row >> i & 1) for i, n in enumerate(nodes)])) is None:
            return None
        hints.append(lemma)
    return hints


def _prove(gates: Gates, terms: Terms) -> list[int]:
    hints = find_hints(gates, TRUE, terms)
    assert hints is not None, "a sum is not what it should be"
    return hints


def prove_pins(gates: Gates, model: Structure, calm: Calm) -> None:
    """Each pin shows its signal; an output's, while no error is on."""
    board, proof = model.board, gates.script.proof
    sides = (
        (board.inputs, proof.circuit.inputs, TRUE),
        (board.outputs, proof.circuit.outputs, proof.calm),
    )
    for pins, signals, guard in sides:
        for name, (row, column) in pins.items():
            pin, signal = proof.mine(row * board.shape[1] + column), signals[name]
            if not proof.is_zero(terms := [(1, pin), (-1, signal)], guard):
                copy, links = (pin, []) if guard == TRUE else (calm.copy(pin), calm.links(pin))
                gates.script.take("sum", [guard, *flat(terms)], links + gates.equate(copy, signal))


def clue_sums(model: Structure) -> Iterator[Terms]:
    """The different sums that the clues make 0, but for those that plainly are."""
    board = model.board
    flags = board.numbers(board.cells == FLAG).ravel()
    places = np.flatnonzero(board.cells < COVERED)
    missing = board.cells.ravel()[places].astype(np.int32) - flags[places]
    near = Neighbourhoods(board.tiling, board.shape, model.cells, model.literals)
    for start in range(0, len(places), BATCH):
        terms, ones = cancel(near.around(places[start : start + BATCH]))
        rows = np.column_stack([ones - missing[start : start + BATCH], terms])
        rows = rows[rows.any(axis=1)]
        for number, *literals in rows[distinct_rows(rows)].tolist():
            yield tidy([(number, TRUE), *((1, literal) for literal in literals)])


def tidy(terms: Terms) -> Terms:
    """The same sum, with each variable once."""
    variables, number = normal_form(terms)
    return [*((c, 2 * variable) for c, variable in variables), *[(number, TRUE)] * bool(number)]


def prove_clues(gates: Gates, model: Structure, progress: Progress) -> None:
    """The model's mines fit every clue."""
    sums = list(clue_sums(model))
    for done, terms in enumerate(sums):
        progress("certifying the clues", done / len(sums))
        if not gates.script.proof.is_zero(terms):
            gates.script.take("sum", [TRUE, *flat(terms)], _prove(gates, terms))


def prove_silence(gates: Gates, model: Structure, progress: Progress) -> None:
    """Each covered cell but the peeks has one number of mines around it while it is safe."""
    telling = gates.script.proof.telling
    cells = list(doubtful_cells(model, gates.script.deadline, repeats=bool(telling)))
    for done, (cell, own, literals) in enumerate(cells):
        progress("certifying silence", done / len(cells))
        if cell not in telling:
            prove_steady(gates, own, literals)


def prove_steady(gates: Gates, own: int, literals: list[int]) -> None:
    """The same number of `literals` are true wherever `own` is false."""
    if gates.script.proof.is_steady(plain := [(1, literal) for literal in literals], own ^ 1):
        return
    # The requirement may be hard, so it comes in only where the gates alone leave a doubt.
    if len(counts := possible_counts(gates.logic, own, literals, ())) > 1:
        counts = possible_counts(gates.logic, own, literals, gates.units) or counts
    for number in sorted(counts, key=lambda number: -counts[number]) or [0]:
        claim = tidy([*plain, (-number, TRUE)])
        if (hints := find_hints(gates, own ^ 1, claim)) is not None:
            gates.script.take("sum", [own ^ 1, *flat(claim)], hints)
            return
    raise UndecidedError("a cell tells a secret that the gates near it do not show")


def plan_total(gates: Gates, model: Structure) -> tuple[int, list[Part]]:
    """A scale, and parts that take all variables out of that multiple of the total.

    They may need new gates, so this comes before the cells are numbered.
    """
    total = [(c, 2 * nodes[0] if nodes else TRUE) for nodes, c in cell_total(model).items()]
    if not any(mine_total(model)):
        return 1, list(_gate_by_gate(gates, total))
    if (found := total_parts(model, gates.script.deadline)) is None:
        return 1, list(_in_binary(gates, model, total))
    pairs = zip(model.equations.literals.tolist(), model.literals.tolist(), strict=True)
    meanings: dict[tuple[int, ...], int] = {(old >> 1,): new ^ (old & 1) for old, new in pairs}
    meanings[()] = TRUE
    parts = (tidy([(c, meanings[key]) for key, c in part.items()]) for part in found[1])
    return found[0], [(terms, None) for terms in parts if terms]


def _gate_by_gate(gates: Gates, total: Terms) -> Iterator[Part]:
    """Each gate as a sum of its inputs and their product. The products cancel."""
    weights = defaultdict(int, {node: c for c, node in normal_form(total)[0]})
    for node, (operation, a, b) in reversed(list(enumerate(gates.logic.gates))):
        if operation == FREE or not (weight := weights[node]):
            continue
        x, y, p, q = a & ~1, b & ~1, a & 1, b & 1
        product = gates.exactly(AND, x, y)
        if operation == XOR:
            value = [(1, x), (1, y), (-2, product)]
        else:
            value = [
                (p * q, TRUE),
                (q - 2 * p * q, x),
                (p - 2 * p * q, y),
                (1 - 2 * (p ^ q), product),
            ]
        for c, literal in value[-3:-1]:
            weights[literal >> 1] += weight * c
        terms = [(weight, 2 * node), *((-weight * c, literal) for c, literal in value)]
        yield tidy(terms), [node, product >> 1]


def _in_binary(gates: Gates, model: Structure, total: Terms) -> Iterator[Part]:
    """The last resort: add the total up with full adders, and prove each digit constant."""
    layout = Prover(model.logic, gates.script.deadline).find(model.conditions) or {}
    columns: defaultdict[int, deque[int]] = defaultdict(deque)
    for c, node in normal_form(total)[0]:
        for place in range(abs(c).bit_length()):
            columns[place] += [2 * node ^ (c < 0)] * (abs(c) >> place & 1)
    place = 0
    while place < len(columns):
        column, weight = columns[place], 1 << place
        while len(column) > 1:
            a, b, c = (column.popleft() if column else FALSE for _ in range(3))
            half, both = gates.exactly(XOR, a, b), gates.exactly(AND, a, b)
            digit, passed = gates.exactly(XOR, half, c), gates.exactly(AND, half, c)
            carry = gates.exactly(XOR, both, passed)
            column.append(digit)
            columns[place + 1].append(carry)
            terms = [(weight, a), (weight, b), (weight, c), (-weight, digit), (-2 * weight, carry)]
            yield tidy(terms), [x >> 1 for x in (half, both, digit, passed, carry)]
        place += 1
    values = gates.logic.simulate(layout)
    for place, column in columns.items():
        for digit in column:
            value = values[digit >> 1] ^ (digit & 1)
            yield tidy([(1 << place, digit), (-value << place, TRUE)]), None


def prove_total(gates: Gates, parts: Sequence[Part], progress: Progress) -> None:
    """The parts are 0, and so is what they leave, even if only because there is no layout."""
    script = gates.script
    for done, (terms, hints) in enumerate(parts):
        progress("certifying the total", done / len(parts))
        script.take("part", flat(terms), _prove(gates, terms) if hints is None else hints)
    if script.proof.board.mines is not None and (rest := tidy(script.proof.excess)):
        script.take("part", flat(rest), _prove(gates, rest))
