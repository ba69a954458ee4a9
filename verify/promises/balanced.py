"""Balanced: every layout has the same number of mines, the stated one if the board states one."""

from collections import defaultdict, deque
from itertools import islice

from minewire.core.board import first_cell
from minewire.core.logic import AND, FALSE, TRUE
from minewire.extract.structure import Structure
from minewire.extract.total import Polynomial, cell_total, fixed_total, mine_total
from minewire.verify.case import Case
from minewire.verify.logic.prover import Prover
from minewire.verify.logic.sweep import Values
from minewire.verify.report import Witness, shown_by, spell

_TRIALS = 16


def refute(case: Case) -> Witness | None:
    """A witness against `balanced`, or None as proof that there is none."""
    structure, prover = case.structure, case.prover
    total, conditions = structure.board.mines, structure.conditions
    polynomial = mine_total(structure)
    if not any(polynomial) and total in (None, polynomial.get((), 0)):
        return None
    usual = None
    for values in islice(prover.samples(conditions), _TRIALS):
        total = _count(structure, values) if total is None else total
        if _count(structure, values) != total:
            return _witness(structure, values, usual)
        usual = values
    if (fixed := fixed_total(structure, prover.deadline)) is not None and total in (None, fixed):
        return None
    if (some := case.some_layout()) is None:
        return None
    total = _count(structure, some) if total is None else total
    if _count(structure, some) != total:
        return _witness(structure, some, usual)
    polynomial = min(polynomial, cell_total(structure), key=_size)
    excess = _binary(prover, {**polynomial, (): polynomial.get((), 0) - total})
    found = prover.find(conditions, excess)
    return None if found is None else _witness(structure, found, some)


def _count(structure: Structure, values: Values) -> int:
    return int(structure.mines(values).sum())


def _witness(structure: Structure, wrong: Values, usual: Values | None) -> Witness:
    """A total belongs to no one cell, so the cell is only a place to start looking.

    It is the first that differs from a `usual` layout, or without one, the first mine.
    """
    board, mines = structure.board, structure.mines(wrong)
    total = board.mines if usual is None else _count(structure, usual)
    assert total not in (None, mines.sum()), "a witness has the usual number of mines"
    other = "another has" if board.mines is None else "the board states"
    reason = f"a layout has {mines.sum()} mine{'s' * int(mines.sum() != 1)}, but {other} {total}"
    layouts = [mines] if usual is None else [mines, structure.mines(usual)]
    cell = first_cell(mines if usual is None else mines != layouts[1]) or (0, 0)
    if usual is not None:
        reason += f"; it first differs from one with {total} at {spell(cell)}"
    return shown_by(board, reason, cell, *layouts)


def _size(polynomial: Polynomial) -> int:
    return sum(abs(coefficient).bit_length() for coefficient in polynomial.values())


def _binary(prover: Prover, polynomial: Polynomial) -> list[int]:
    """The bits of the polynomial's value modulo a larger power of two: all false exactly at 0."""
    logic = prover.logic
    width = sum(map(abs, polynomial.values())).bit_length()
    columns: defaultdict[int, deque[int]] = defaultdict(deque)
    constant = 0
    for product, coefficient in polynomial.items():
        literal = logic.fold(AND, (2 * node for node in product))
        if coefficient < 0:
            literal, constant = literal ^ 1, constant + coefficient
        for place in range(width):
            if abs(coefficient) >> place & 1:
                columns[place].append(literal)
    for place in range(width):
        column = columns[place]
        column.append(TRUE if constant >> place & 1 else FALSE)
        while len(column) > 1:
            prover.deadline.check()
            a, b, c = (column.popleft() if column else FALSE for _ in range(3))
            half = logic.xor(a, b)
            column.append(logic.xor(half, c))
            columns[place + 1].append(logic.either(logic.both(a, b), logic.both(half, c)))
    return [columns[place][0] for place in range(width)]
