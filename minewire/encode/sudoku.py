"""Sudoku. The input `r0c2:5` says that the cell in row 0 and column 2 holds a 5.

A digit that a given rules out gets no input. That is all that is deduced: the rest is the board's.
"""

from collections.abc import Iterable
from itertools import product
from math import isqrt
from typing import Any

from minewire.core.errors import InputError, warn
from minewire.core.expressions.counting import exactly
from minewire.core.expressions.signal import FALSE, TRUE, Signal, all_of
from minewire.core.rules.shapes import Cell
from minewire.encode.encoding import Bits, Encoding, chosen, whole_number
from minewire.encode.stored import state
from minewire.formats.problems.sudoku import SIZES, check_sudoku, parse_sudoku

Grid = list[list[int]]


def sudoku(givens: str | int | Iterable[Any]) -> Encoding[Grid]:
    """Fill a 4x4 or 9x9 grid, so that each row, column and box has every digit once.

    `givens` is a text, or rows with 0 or None for an empty cell, or just the size of an empty grid.
    The answer is the list of the filled rows.
    """
    grid = _rows(givens)
    lines, side = range(len(grid)), isqrt(len(grid))
    cells, digits = list(product(lines, lines)), range(1, len(grid) + 1)
    houses = [[(r, c) for r, c in cells if r == line] for line in lines]
    houses += [[(r, c) for r, c in cells if c == line] for line in lines]
    houses += [[(r, c) for r, c in cells if r // side * side + c // side == box] for box in lines]

    def holds(cell: Cell, digit: int) -> Signal:
        row, column = cell
        peers = (peer for house in houses if cell in house for peer in house if peer != cell)
        is_taken = any(grid[r][c] == digit for r, c in peers)
        if is_taken and grid[row][column] == digit:
            warn(f"there is no solution, as two given {digit}s share a row, a column or a box")
        if grid[row][column] or is_taken:
            return TRUE if grid[row][column] == digit else FALSE
        return Signal(f"r{row}c{column}:{digit}")

    has = {cell: [holds(cell, digit) for digit in digits] for cell in cells}

    rules = [exactly(1, has[cell]) for cell in cells]
    rules += [exactly(1, [has[cell][d - 1] for cell in house]) for house in houses for d in digits]

    def read(bits: Bits) -> Grid:
        return [[1 + chosen(has[row, column], bits) for column in lines] for row in lines]

    def write(filled: Grid) -> list[str]:
        return [" ".join(map(str, row)) for row in filled]

    parts = {cell: [signal for signal in has[cell] if signal.name] for cell in cells}
    shown = [[str(digit or "") for digit in row] for row in grid]
    return Encoding(all_of(rules), parts, read, write, state("sudoku", givens=grid), grid=shown)


def _rows(givens: str | int | Iterable[Any]) -> Grid:
    if isinstance(givens, str):
        return parse_sudoku(givens)
    if not isinstance(givens, Iterable):
        if (size := whole_number("a Sudoku's size", givens)) not in SIZES:
            raise InputError(f"a Sudoku has the size 4 or 9, not {size}")
        return [[0] * size for _ in range(size)]
    rows = list(givens)
    if all(isinstance(row, str) for row in rows):
        return parse_sudoku("\n".join(rows))
    if not all(isinstance(row, Iterable) for row in rows):
        raise InputError("the givens are a text, or a list with a list for each row")
    check_sudoku(grid := [[whole_number("a given", digit or 0) for digit in row] for row in rows])
    return grid
