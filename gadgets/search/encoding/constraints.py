"""What every candidate must keep: well-defined clues, silent covered cells, equal totals."""

from itertools import product

from minewire.core.errors import InputError
from minewire.core.rules.shapes import Cell
from minewire.gadgets.lattice import around
from minewire.gadgets.orient import Orientation
from minewire.gadgets.search.encoding.formula import FALSE, TRUE, Formula
from minewire.gadgets.search.encoding.numbers import Numbers
from minewire.gadgets.search.encoding.unknowns import Unknowns
from minewire.gadgets.search.goal import Goal
from minewire.verify.promises.table import PEEKS

# Totals are compared modulo this, which is cheap; the search rejects the few that slip through.
_MODULUS = 5


def add_constraints(formula: Formula, unknowns: Unknowns) -> None:
    """Add the clauses whose solutions are the candidates."""
    goal, numbers = unknowns.goal, Numbers(formula, unknowns)
    guards = _guard_cells(formula, unknowns, numbers) if PEEKS in goal.promises else {}
    for cell in unknowns.box:
        # A clue shows one number in all rows, and so does a silent cell in those where it is safe.
        if goal.needs_silence:
            exempt = unknowns.bits.get(cell, [FALSE] * len(unknowns.rows))
        else:
            exempt = [unknowns.used.get(cell, FALSE)] * len(unknowns.rows)
        is_guard = guards.get(cell, FALSE)
        numbers.require_same(cell, [formula.any_of([each, is_guard]) for each in exempt])
    for row in unknowns.rows[1:] if "balanced" in goal.promises else ():
        _equal_total(formula, unknowns, row)
    for turn in goal.symmetric:
        _symmetric(formula, unknowns, turn)
    if goal.closed:
        _no_open_zero(unknowns, numbers)


def _no_open_zero(unknowns: Unknowns, numbers: Numbers) -> None:
    """No clue beside a port's pair is a 0. Any other covered cell is a mine in some row."""
    for cell, options in unknowns.paired.items():
        for clue in set(around(unknowns.goal.tiling, cell)).intersection(unknowns.box):
            for _, there in options:
                numbers.require_nonzero(clue, [-there, unknowns.used.get(clue, FALSE)])


def _guard_cells(formula: Formula, unknowns: Unknowns, numbers: Numbers) -> dict[Cell, int]:
    """For each value of a peek's guard, one cell is safe just then, and shows the secret."""
    cells = [cell for cell in unknowns.inner if cell in unknowns.varying]
    choices = [formula.choice(cells) for _ in (0, 1)]
    for value, choice in enumerate(choices):
        safe = [row for row in unknowns.rows if unknowns.goal.relation[row][0] == value]
        for cell, chosen in choice.items():
            for row, bit in enumerate(unknowns.bits[cell]):
                formula.add([-chosen, -bit if row in safe else bit])
            numbers.require_different(cell, safe, unless=-chosen)
    return {cell: formula.any_of(choice[cell] for choice in choices) for cell in cells}


def _equal_total(formula: Formula, unknowns: Unknowns, row: int) -> None:
    """The row has as many mines as the first, modulo `_MODULUS`."""
    state = [TRUE] + [FALSE] * (_MODULUS - 1)
    for cell in unknowns.inner:
        if cell not in unknowns.varying:
            continue
        first, this = unknowns.bits[cell][0], unknowns.bits[cell][row]
        after = [formula.sat.variable() for _ in state]
        for k, a, b in product(range(_MODULUS), (0, 1), (0, 1)):
            other = [-first if a else first, -this if b else this]
            formula.add([*other, -state[k], after[(k + b - a) % _MODULUS]])
            formula.add([*other, state[k], -after[(k + b - a) % _MODULUS]])
        state = after
    formula.add([state[0]])


def row_images(goal: Goal, turn: Orientation) -> list[int]:
    """The row that each row becomes when the box is turned; the goal must have that symmetry."""
    sides, own_rows = [wish.side for wish in goal.ports], goal.own_rows()
    if None in sides:
        raise InputError("a symmetry needs the side of every port")
    turned = [turn.side(side) for side in sides if side is not None]
    if {turned.count(side) for side in sides if side is not None} != {1} or (
        turn.swap and goal.height != goal.width
    ):
        raise InputError("the region and its ports do not have the symmetry asked for")
    order = [turned.index(side) for side in sides if side is not None]
    images = [tuple(values[i] for i in order) for values in own_rows]
    if set(images) != set(own_rows):
        raise InputError("the relation does not have the symmetry asked for")
    return [own_rows.index(image) for image in images]


def _symmetric(formula: Formula, unknowns: Unknowns, turn: Orientation) -> None:
    """Turning the box takes the mines of each row to those of the turned row."""
    goal, images = unknowns.goal, row_images(unknowns.goal, turn)
    empty = [FALSE] * len(images)
    for cell in unknowns.box:
        twin = turn.cell(cell, goal.tiling.parts, goal.height, goal.width)
        mine, theirs = unknowns.bits.get(cell, empty), unknowns.bits.get(twin, empty)
        pairs = [(mine[row], theirs[image]) for row, image in enumerate(images)]
        pairs.append((unknowns.used.get(cell, FALSE), unknowns.used.get(twin, FALSE)))
        for here, there in pairs:
            formula.add([-here, there])
            formula.add([here, -there])
