"""What a patch is: some cells, the clues among them that count, ports, and claims about them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from minewire.core.rules.cells import Cells, Mask, without_flags
from minewire.core.rules.rule import Rule
from minewire.core.rules.shapes import Cell
from minewire.gadgets.kinds import Relation

#: A layout, as the covered cells that hold a mine. Flags are not listed.
Mines = frozenset[Cell]


class Signal(NamedTuple):
    """A covered cell that is read as a bit: 1 for a mine, or if `negated`, 0 for a mine."""

    name: str
    cell: Cell
    negated: bool = False

    def value(self, mines: Mines) -> int:
        """The bit in a layout."""
        return int((self.cell in mines) != self.negated)

    def __str__(self) -> str:
        return self.name + "'" * self.negated


def row_of(signals: Sequence[Signal], mines: Mines) -> tuple[int, ...]:
    """The values of some signals in a layout."""
    return tuple(signal.value(mines) for signal in signals)


def spelled(signals: Sequence[Signal], row: Sequence[int]) -> str:
    """Values as messages give them, such as "x=0 y=1"."""
    return " ".join(f"{signal.name}={bit}" for signal, bit in zip(signals, row, strict=True))


class ClaimedTable(NamedTuple):
    """The claim that exactly these rows of values have a layout."""

    columns: tuple[Signal, ...]
    rows: Relation


@dataclass(frozen=True, eq=False)
class Patch:
    """A piece of board. Its layouts are those that fit its flags and the clues that count.

    Nothing is assumed about the rest of the board, so what is proved holds wherever it is put.
    """

    rule: Rule
    cells: Cells
    #: The cells whose clues count. The others may see mines that lie outside the patch.
    heeded: Mask
    #: The covered cells and the flags that the promises speak of.
    covered: tuple[Cell, ...]
    flags: tuple[Cell, ...]
    #: The row and column of `cells[0, 0]`, by which all cells are named. Both are even.
    corner: Cell = (0, 0)

    ports: tuple[Signal, ...] = ()
    #: The ports whose values should leave only one layout.
    inputs: tuple[Signal, ...] = ()

    #: What is claimed: a relation, groups of cells that carry one signal each, and some layouts.
    table: ClaimedTable | None = None
    alike: tuple[tuple[Signal, ...], ...] = ()
    stated: tuple[Mines, ...] = ()

    #: The cells that see past the patch, so that the number which they would show is not known.
    exposed: frozenset[Cell] = frozenset()
    #: The flags at a cut wire, which are taken for mines if their proof lies outside.
    trustable: frozenset[Cell] = frozenset()
    #: The cells whose mines are counted with a neighbour's, and not with the patch's.
    uncounted: frozenset[Cell] = frozenset()
    #: The cells that form a pair with a cell outside, whose mine is counted with the patch's.
    halved: tuple[Cell, ...] = ()
    #: For each row, its line in the file that messages refer to.
    lines: Mapping[int, int] = field(default_factory=dict)

    def with_flags_erased(self) -> "Patch":
        """The patch in which each flag is a mere covered cell."""
        return replace(
            self,
            cells=without_flags(self.cells),
            covered=tuple(sorted(self.covered + self.flags)),
            flags=(),
            stated=tuple(mines.union(self.flags) for mines in self.stated),
        )

    def total(self, mines: Mines) -> int:
        """The number of mines in a layout, with the flags."""
        outside = sum(cell not in mines for cell in self.halved)
        return len(mines.union(self.flags) - self.uncounted) + outside

    def numbers(self, cell: Cell, mines: Mines) -> frozenset[int]:
        """What a safe cell may show in a layout. In most games that is a single number."""
        score = sum(
            weight
            for (i, j), weight in self.rule.sight.steps(cell)
            if (seen := (cell[0] + i, cell[1] + j)) in mines or seen in self._flagged
        )
        return frozenset(self.rule.numbers_for(score))

    @cached_property
    def _flagged(self) -> frozenset[Cell]:
        return frozenset(self.flags)

    def place(self, cell: Cell) -> str:
        """A cell as messages name it."""
        line = f" (line {self.lines[cell[0]]})" if cell[0] in self.lines else ""
        return f"{list(cell)}{line}"

    def describe(self, mines: Mines) -> str:
        """A layout as messages name it: by the values at the ports."""
        return spelled(self.ports, row_of(self.ports, mines)) or "one layout"
