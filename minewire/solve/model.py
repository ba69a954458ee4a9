"""What a way of solving must answer. `clues/` and `wired/` each have one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Protocol

from minewire.core.rules.cells import Mask
from minewire.core.rules.rule import Places
from minewire.core.rules.shapes import Cell
from minewire.extract.equations import Ints

#: Counts the values of some variables that clauses allow, or raises `UndecidedError`.
ModelCounter = Callable[[Sequence[Sequence[int]], Sequence[int]], int]


class Model(Protocol):
    """The layouts of a position whose flags are mines, in terms of variables of its own.

    `certain`, `count` and `chances` are only asked of a position that has a layout.
    """

    #: The covered cells in reading order, and the literal that says that each holds a mine.
    cells: Places
    literals: Ints

    def layouts(self) -> Iterator[Mask]:
        """Every layout once."""

    def layout_with_mine(self, cell: Cell) -> Mask | None:
        """A layout with a mine in the covered `cell`, if there is one."""

    def certain(self) -> Mapping[int, int]:
        """The variables that have the same value in every layout."""

    def count(self, last_resort: ModelCounter) -> int:
        """The number of layouts. What the model cannot count itself goes to `last_resort`."""

    def chances(self) -> Mapping[int, Fraction]:
        """For each variable in `literals`, the part of the layouts in which it is 1."""
