"""The covered cells whose numbers can tell a player something, found from the cells."""

from collections import defaultdict

import numpy as np

from minewire.extract.sight import Neighbourhoods
from minewire.extract.structure import Structure
from minewire.extract.tables import Table


def find_peeks(structure: Structure) -> dict[int, int]:
    """Each cell that no single gate shows to be silent, with a neighbour that it tells of.

    A deeper argument would drop the cell of a guard that is never safe, and so give away the
    answer to the board's question.
    """
    board, equations = structure.board, structure.equations
    cells, literals = equations.cells, equations.literals
    terms = Neighbourhoods(board.rule.sight, board.shape, cells, literals).varying(cells, literals)
    tables = defaultdict(list)
    for table in structure.tables:
        for variable in table.variables:
            tables[variable].append(table)
    peeks = {}
    for index in np.flatnonzero(terms[:, -1]).tolist():
        own, left = int(literals[index]), [term for term in terms[index].tolist() if term]
        if not any(_is_silent(table, own, left) for table in tables[left[-1] >> 1]):
            near = board.tiling.neighbours(divmod(int(cells[index]), board.shape[1]), board.shape)
            places = np.intersect1d(cells, [r * board.shape[1] + c for r, c in near])
            told = places[np.isin(literals[np.searchsorted(cells, places)], left)]
            peeks[int(cells[index])] = int(told[0])
    return peeks


def _is_silent(table: Table, own: int, terms: list[int]) -> bool:
    """Whether equally many `terms` are true in all the table's rows in which `own` may be false."""
    columns = {variable: column for column, variable in enumerate(table.variables)}
    if any(term >> 1 not in columns for term in terms):
        return False

    def value(row: int, literal: int) -> int:
        return (row >> columns[literal >> 1] ^ literal) & 1

    rows = [row for row in table.rows if own >> 1 not in columns or not value(row, own)]
    return len({sum(value(row, term) for term in terms) for row in rows}) < 2
