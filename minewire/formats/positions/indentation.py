"""The tiling that the indentation of the rows shows."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate, cycle, pairwise

from minewire.core.errors import InputError
from minewire.core.rules.tiling import HEX, HEX_ARRANGEMENTS, Tiling
from minewire.formats.positions.grid import Grid

_DESCRIPTIONS = {
    (1, -1): "the odd rows are indented",
    (-1, 1): "the even rows are indented",
    (1, 1): "each row starts right of the last",
    (-1, -1): "each row starts left of the last",
}


def with_tiling(grid: Grid, indents: list[int], asked: Tiling | None) -> Grid:
    """The grid whose rows start at `indents`. Hexagons take more evidence than one stray blank."""
    if len(set(indents)) < 2 or asked not in (None, HEX):
        return grid
    # Rows of hexagons are shifted by one blank, or by as many as the rows repeatedly are.
    moves = Counter(abs(below - above) for above, below in pairwise(indents))
    shifts = {1} | {move for move, count in moves.most_common(2) if move and count > 1}
    strays = {
        steps: min(_strays(indents, [shift * step for step in steps]) for shift in shifts)
        for steps in HEX_ARRANGEMENTS
    }
    steps = min(strays, key=strays.__getitem__)
    hexagons, square_strays = HEX_ARRANGEMENTS[steps], _strays(indents, [0])
    if strays[steps] == 0 and (asked or square_strays > 1):
        told = f"the tiling is {hexagons.name}, as {_DESCRIPTIONS[steps]}"
        return grid if hexagons is asked else replace(grid, hexagons=hexagons).assuming(told)
    if hexagons is not asked and strays[steps] < max(1 if asked else 2, square_strays):
        cause = "the rows may be indented as hexagons, or by stray blanks; indent them alike, or"
        cure = f"give --tiling {hexagons.name}{'' if asked else ' or --tiling square'}"
        raise InputError(f"{cause} {cure}", line=grid.lines[0])
    return grid.assuming("the indentation of the rows means nothing")


def _strays(indents: list[int], moves: list[int]) -> int:
    """How many rows are out of line, if each should start `moves` right of the last, in turn."""
    pattern = accumulate(cycle(moves), initial=0)
    origins = Counter(indent - place for indent, place in zip(indents, pattern, strict=False))
    return len(indents) - max(origins.values())
