"""A Sudoku as one line, or as a grid with or without a frame."""

import math
import os
import re
from collections.abc import Sequence

from minewire.core.errors import InputError
from minewire.formats.text import Source, excerpt, numbered_lines, read_text, reading

SIZES = 4, 9
#: What people write for an empty cell.
_EMPTY = "0._-*?xX\N{MIDDLE DOT}"
#: Whatever only frames the cells. The range is Unicode's block for drawing boxes.
_FRAME = r"\s|+=:!\u2500-\u257f"
_MAX_BYTES = 1 << 16


def read_sudoku(path: Source) -> list[list[int]]:
    """The rows of the Sudoku in a file, with 0 for an empty cell."""
    with reading(path):
        return parse_sudoku(read_text(path, _MAX_BYTES))


def is_one_line(word: str) -> bool:
    """Whether a word of the command line is a Sudoku itself, and no file's name."""
    return bool(re.fullmatch(f"[1-9 {re.escape(_EMPTY)}]{{10,}}", word)) and not os.path.exists(
        word
    )


def parse_sudoku(text: str) -> list[list[int]]:
    """The rows of the Sudoku in a text.

    >>> parse_sudoku("1... ..2. .3.. ...4")[1]
    [0, 0, 2, 0]
    """
    if "[" in text:  # In a list of lists, commas are no empty cells.
        text = re.sub(r"""[\[\],;"']""", " ", text)
    lines = [
        (number, line)
        for number, line in numbered_lines(text)
        if line.strip(" ") and not re.match(r"\s*(#|//|sep=.$)", line)
    ]
    # Dashes rule the grid, unless they also stand for empty cells among the digits.
    has_dashes = any(re.search("[1-9]", line) and "-" in line for _, line in lines)
    rows = []
    for number, line in lines:
        is_rule = "-" in line and re.fullmatch(f"[-{_FRAME}]*", line)
        if is_rule and not (has_dashes and line.count("-") in SIZES and "+" not in line):
            continue
        if cells := _cells(line, number):
            rows.append((number, cells))
    if not rows:
        raise InputError("there is no Sudoku here")
    if len(rows) == 1 and (size := math.isqrt(len(rows[0][1]))) ** 2 == len(rows[0][1]):
        number, cells = rows[0]
        rows = [(number, cells[start : start + size]) for start in range(0, len(cells), size)]
    check_sudoku([cells for _, cells in rows], [number for number, _ in rows])
    return [cells for _, cells in rows]


def _cells(line: str, number: int) -> list[int]:
    """In a spreadsheet's row, nothing between two separators is an empty cell."""
    fields = [re.sub(r"(?<=\d)\.0+$", "", each.strip(' "')) for each in re.split("[,;\t]", line)]
    if len(fields) - 1 in SIZES and not fields[-1]:
        fields.pop()
    if len(fields) in SIZES and all(len(field) < 2 for field in fields):
        symbols = "".join(field or "0" for field in fields)
    else:
        symbols = re.sub(f'[{_FRAME},;"]', "", line.replace("\N{HORIZONTAL ELLIPSIS}", "..."))
    for symbol in symbols:
        if symbol not in "123456789" + _EMPTY:
            cause = f"{excerpt(symbol)} is neither a digit nor an empty cell, such as . or 0"
            raise InputError(f"{cause}; a comment starts with #", line=number)
    return [0 if symbol in _EMPTY else int(symbol) for symbol in symbols]


def check_sudoku(rows: Sequence[Sequence[int]], lines: Sequence[int] = ()) -> None:
    """Refuse rows that make no 4x4 or 9x9 grid. `lines` says where each stands in a file."""
    size, first = len(rows), lines[0] if lines else None
    if size not in SIZES:
        has = f"{len(rows[0])} cells" if size == 1 else f"{size} rows"
        cause = f"a Sudoku is 4 or 9 rows, or one line of 16 or 81 cells, and this has {has}"
        raise InputError(cause, line=first)
    for index, row in enumerate(rows):
        line = lines[index] if lines else None
        if len(row) != size:
            cause = f"there are {size} rows, but row {index + 1} has {len(row)} cells"
            raise InputError(cause, line=line)
        if max(row) > size:
            cause = f"row {index + 1} has a {max(row)}, but a {size}x{size} Sudoku has 1 to {size}"
            raise InputError(cause, line=line)
