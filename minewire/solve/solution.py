"""What solving a position has found."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from minewire.core.board import Board, Layout
from minewire.core.display import html_table
from minewire.core.rules.shapes import Cell
from minewire.core.signals import group_buses
from minewire.solve.conflict import Conflict

_MOST_CELLS = 20


@dataclass(frozen=True, repr=False)
class Solution:
    """What is known of a position. None stands for what was not asked for, or is undecided."""

    consistent: bool | None = None
    #: One layout, and whether it is the only one.
    layout: Layout | None = None
    unique: bool | None = None
    #: The covered cells that are certain.
    safe: list[Cell] | None = None
    mines: list[Cell] | None = None
    count: int | None = None
    probabilities: dict[Cell, Fraction] | None = None
    #: The values of the pins in `layout`, on a board that has pins.
    inputs: dict[str, int] | None = None
    outputs: dict[str, int] | None = None
    conflict: Conflict | None = None
    #: Why something that was asked for is missing.
    undecided: str | None = None
    #: The board's `msb_first`, by which `values` reads a bus.
    msb_first: frozenset[str] = frozenset()
    #: False if Ganak gave the count, which is then wrong if two of its hashes collided.
    count_is_exact: bool = True
    #: The board, if it says that it encodes a problem.
    encoded: Board | None = None

    @property
    def values(self) -> dict[str, int]:
        """The inputs and outputs together, with each bus as one number."""
        inputs = group_buses(self.inputs or {}, self.msb_first)
        return inputs | group_buses(self.outputs or {}, self.msb_first)

    @property
    def answer(self) -> Any:
        """What `layout` says of the problem that the board encodes, if it solves one; else None."""
        return self._decoded()[0]

    def _decoded(self) -> tuple[Any, list[str]]:
        if self.encoded is None or self.layout is None:
            return None, []
        from minewire.encode import answer_of

        return answer_of(self.encoded, self.layout)

    def __repr__(self) -> str:
        if not self.consistent:
            return f"<Solution {'undecided' if self.consistent is None else 'inconsistent'}>"
        if self.safe is None or self.mines is None:
            return "<Solution consistent>"
        return f"<Solution consistent, {len(self.safe)} safe, {len(self.mines)} mines>"

    def _repr_html_(self) -> str:
        words = {True: "yes", False: "no", None: "undecided"}
        count = None if self.count is None else str(self.count)
        answer = "\n".join(self._decoded()[1])
        values = " ".join(f"{name}={value}" for name, value in self.values.items())
        rows = {
            "consistent": words[self.consistent],
            "layouts" if self.count_is_exact else "layouts, by hashing": count,
            "only one layout": words[self.unique] if self.consistent and not count else None,
            "certainly safe": list_cells(self.safe) if self.consistent and self.safe else None,
            "certainly mines": list_cells(self.mines) if self.consistent and self.mines else None,
            "answer" if answer else "pins": answer or values or None,
            "clues that clash": list_cells(self.conflict.clues) if self.conflict else None,
            "undecided": self.undecided,
        }
        return html_table((name, text) for name, text in rows.items() if text is not None)


def list_cells(cells: Sequence[Cell]) -> str:
    """The first few cells, and how many more there are."""
    shown = " ".join(f"({row},{column})" for row, column in cells[:_MOST_CELLS])
    more = len(cells) - _MOST_CELLS
    return f"{shown} and {more} more" if more > 0 else shown or "none"
