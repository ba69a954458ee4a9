"""Whether a board's mine total is the same in every layout, by algebra.

The total is a weighted sum of nodes. Rewriting each gate in terms of its two inputs, from the
outputs back, hands its weight upstream. In a balanced gate the products cancel on the spot, so a
compiled board leaves only a number. Other boards get a slower method that needs no gates.
"""

import heapq
import math
from collections import defaultdict
from functools import lru_cache

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.logic import AND, XOR
from minewire.core.rules.cells import FLAG
from minewire.extract.equations import Ints
from minewire.extract.structure import Structure
from minewire.extract.tables import Rows

#: The nodes of each product, in rising order, with its coefficient, which is never 0.
Polynomial = dict[tuple[int, ...], int]

#: Coefficients, never 0, of a sum that is 0 in every layout. Keys are variables, or one of these;
#: lower keys mark the relations that went into it.
_Relation = dict[int, int]
_ONE, _TOTAL = -1, -2


def cell_total(structure: Structure) -> Polynomial:
    """The number of mines, flags included, as the plain sum of the cells."""
    number, weights = _weigh(structure, structure.literals)
    return _polynomial(number, {(node,): weight for node, weight in weights.items()})


def mine_total(structure: Structure) -> Polynomial:
    """`cell_total` with all that cancels gate by gate cancelled."""
    number, weights = _weigh(structure, structure.literals)
    products: Polynomial = defaultdict(int)
    for node, (operation, a, b) in reversed(list(enumerate(structure.logic.gates))):
        if not (weight := weights.get(node)):
            continue
        # The gate as constant + first * x + second * y + both * x * y.
        if operation == AND:
            p, q = a & 1, b & 1
            constant, first, second, both = p * q, q * (1 - 2 * p), p * (1 - 2 * q), 1 - 2 * (p ^ q)
        elif operation == XOR:
            constant, first, second, both = 0, 1, 1, -2
        else:
            products[node,] = weight
            continue
        x, y = a >> 1, b >> 1
        number += weight * constant
        weights[x] = weights.get(x, 0) + weight * first
        weights[y] = weights.get(y, 0) + weight * second
        products[x, y] += weight * both
    return _polynomial(number, products)


def fixed_total(structure: Structure, deadline: Deadline | None = None) -> int | None:
    """The number of mines that every layout has, or None if algebra alone does not show one.

    >>> from minewire.core.board import Board
    >>> from minewire.extract.structure import find_structure
    >>> fixed_total(find_structure(Board.from_rows(["?1?"])))
    1
    >>> fixed_total(find_structure(Board.from_rows(["?1?1?"])))
    """
    if not any(total := mine_total(structure)):
        return total.get((), 0)
    relations = _relations(structure)
    if relations is None or (rest := _eliminate(relations, deadline or Deadline())) is None:
        return None
    whole, remainder = divmod(-rest.get(_ONE, 0), rest[_TOTAL])
    return None if remainder else whole


def total_parts(structure: Structure, deadline: Deadline) -> tuple[int, list[Polynomial]] | None:
    """A multiple of the total as a number plus parts that single tables make 0, if it is that.

    The parts are linear, and in the variables of the equations.
    """
    if (relations := _relations(structure)) is None:
        return None
    marked = [{**relation, _TOTAL - i: -1} for i, relation in enumerate(relations)]
    if (rest := _eliminate(marked, deadline)) is None:
        return None
    parts: list[Polynomial] = [
        {(key,) if key >= 0 else (): rest[mark] * c for key, c in relations[_TOTAL - mark].items()}
        for mark in rest
        if mark < _TOTAL
    ]
    return -rest[_TOTAL], parts


def _relations(structure: Structure) -> list[_Relation] | None:
    """What the total is, and then what the tables say; None if one has no rows."""
    number, weights = _weigh(structure, structure.equations.literals)
    relations = [_without_zeros({**weights, _ONE: number, _TOTAL: -1})]
    for variables, rows, _ in structure.tables:
        if not rows:
            return None
        for relation in _hull(rows, len(variables)):
            relations.append({key if key < 0 else variables[key]: c for key, c in relation.items()})
    return relations


def _weigh(structure: Structure, literals: Ints) -> tuple[int, dict[int, int]]:
    """The flags plus the sum of `literals`, as a number and a weight for each variable."""
    counts = np.bincount(literals, minlength=(int(literals.max(initial=0)) | 1) + 1)
    weights = dict(enumerate((counts[2::2] - counts[3::2]).tolist(), 1))
    return int(np.count_nonzero(structure.board.cells == FLAG) + counts[1::2].sum()), weights


def _polynomial(number: int, products: Polynomial) -> Polynomial:
    return {nodes: c for nodes, c in {**products, (): number}.items() if c}


def _variables(relation: _Relation) -> list[int]:
    return [key for key in relation if key >= 0]


def _without_zeros(relation: _Relation) -> _Relation:
    return {key: coefficient for key, coefficient in relation.items() if coefficient}


@lru_cache(maxsize=1 << 12)
def _hull(rows: Rows, width: int) -> list[_Relation]:
    """A basis of the relations between columns that hold in all `rows`."""
    basis = [{column: 1} for column in range(_ONE, width)]
    for row in rows:
        sums = [sum(c for key, c in r.items() if key == _ONE or row >> key & 1) for r in basis]
        if (index := next((i for i, value in enumerate(sums) if value), None)) is not None:
            pivot, excess = basis.pop(index), sums.pop(index)
            for relation, value in zip(basis, sums, strict=True):
                _cancel(relation, value, pivot, excess)
    return basis


def _cancel(relation: _Relation, own: int, pivot: _Relation, other: int) -> None:
    """Combine `relation` with `pivot` in the ratio in which `own` and `other` cancel."""
    if not own:
        return
    if (scale := abs(other) // math.gcd(own, other)) > 1:
        for key in relation:
            relation[key] *= scale
    multiple = own * scale // other
    for key, coefficient in pivot.items():
        relation[key] = relation.get(key, 0) - multiple * coefficient
        if not relation[key]:
            del relation[key]
    if scale > 1 and (common := math.gcd(*relation.values())) > 1:
        for key in relation:
            relation[key] //= common


def _eliminate(relations: list[_Relation], deadline: Deadline) -> _Relation | None:
    """The first relation with its variables removed by the others, if they can be.

    This is Gaussian elimination that stays sparse by taking the least used variable first.
    """
    goal, *others = relations
    users = defaultdict(set)
    for index, relation in enumerate(others):
        for variable in _variables(relation):
            users[variable].add(index)
    queue = sorted((len(indices), variable) for variable, indices in users.items())
    while queue:
        deadline.check()
        count, variable = heapq.heappop(queue)
        if count != len(users[variable]):
            continue
        if not count:
            if variable in goal:
                return None
            continue
        chosen = min(users[variable], key=lambda index: len(others[index]))
        pivot, changed = others[chosen], users[variable] - {chosen}
        for relation in (goal, *(others[index] for index in changed)):
            _cancel(relation, relation.get(variable, 0), pivot, pivot[variable])
        for key in _variables(pivot):
            users[key] -= {chosen, *changed}
            users[key].update(index for index in changed if key in others[index])
            heapq.heappush(queue, (len(users[key]), key))
    return goal if max(goal) < 0 else None
