"""The n queens. The input `r0c2` says that a queen stands in row 0 and column 2."""

from itertools import product

from minewire.core.expressions.counting import at_most, exactly
from minewire.core.expressions.signal import Signal, all_of
from minewire.encode.encoding import Bits, Encoding, check_size, chosen, whole_number
from minewire.encode.stored import state


def queens(n: int) -> Encoding[list[int]]:
    """Put n queens on a board of n by n, so that no two share a row, a column or a diagonal.

    The answer is the list of their columns, row by row.
    """
    n = whole_number("n", n, least=1)
    check_size(4 * n * n)
    lines = range(n)
    queen = {(row, column): Signal(f"r{row}c{column}") for row, column in product(lines, lines)}

    rules = [exactly(1, [queen[row, column] for column in lines]) for row in lines]
    rules += [exactly(1, [queen[row, column] for row in lines]) for column in lines]
    for slope, top in product((1, -1), range(-n, 2 * n)):
        diagonal = [(row, top + slope * row) for row in lines]
        rules.append(at_most(1, [queen[cell] for cell in diagonal if cell in queen]))

    def read(bits: Bits) -> list[int]:
        return [chosen([queen[row, column] for column in lines], bits) for row in lines]

    def write(columns: list[int]) -> list[str]:
        return [" ".join("Q" if column == taken else "." for column in lines) for taken in columns]

    parts = {cell: [signal] for cell, signal in queen.items()}
    return Encoding(all_of(rules), parts, read, write, state("queens", n=n), grid=[[""] * n] * n)
