"""What a verification found."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from minewire.core.board import Board, Layout, first_cell, read_pins
from minewire.core.display import html_table
from minewire.core.problems import CONSISTENCY, Order
from minewire.core.rules.cells import FLAG, Mask
from minewire.core.rules.shapes import Cell
from minewire.verify.promises.table import TABLE


@dataclass(frozen=True)
class Witness:
    """Why a claim is false: a sentence, the cell that it is about, and the inputs that show it."""

    reason: str
    cell: Cell
    #: None when the fault does not depend on the inputs.
    inputs: Mapping[str, int] | None = None
    #: The inputs of the second layout, where two are compared and their inputs differ.
    other_inputs: Mapping[str, int] | None = None
    #: The layouts of the whole board that show it, where it takes any.
    layouts: tuple[Layout, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Report:
    """Each promise as proved (True), refuted (False) or undecided (None)."""

    promises: dict[str, bool | None]
    #: The requirement that `faithful` is about.
    require: dict[str, int]
    #: A witness for each refuted promise.
    witnesses: dict[str, Witness]
    #: Why the board is no ordinary position, if it is none: a clue that no game could show.
    flaw: Witness | None = None
    #: Whether the board has a layout; None where only solving its requirement would tell.
    has_layout: bool | None = None
    #: The problem; for all but consistency, the requirement that it is about, and any order.
    problem: str = CONSISTENCY
    target: dict[str, int] = field(default_factory=dict)
    order: Order = ()
    #: The promises that the board does not claim, and that were not asked for.
    unclaimed: tuple[str, ...] = ()

    @property
    def trivial(self) -> list[str]:
        """The proved promises that say nothing, because the board is known to have no layout."""
        return self.resting_on_layouts if self.has_layout is False else []

    @property
    def resting_on_layouts(self) -> list[str]:
        """The proved promises that would say nothing if the board had no layout."""
        return [row.name for row in TABLE if row.needs_layout and self.promises.get(row.name)]

    @property
    def ok(self) -> bool:
        """Whether every promise that was asked for is proved, on a board without a flaw."""
        return self.flaw is None and all(self.promises.values())

    @property
    def refuted(self) -> bool:
        """Whether something is known to be wrong. If neither this nor `ok`, time ran out."""
        return self.flaw is not None or bool(self.witnesses)

    def _repr_html_(self) -> str:
        verdicts, rows = {True: "proved", False: "refuted", None: "undecided"}, []
        for name, verdict in self.promises.items():
            remark = "trivially, as there is no layout" * (name in self.trivial)
            witness = self.witnesses.get(name)
            rows.append((name, verdicts[verdict], witness.reason if witness else remark))
        rows += [(name, "not claimed", "") for name in self.unclaimed]
        required = " ".join(f"{n}={bit}" for n, bit in (self.target or self.require).items())
        rows += [("position", "refuted", self.flaw.reason)] if self.flaw else []
        return html_table([*rows, ("required", required or "nothing", "")])


def spell(cell: Cell) -> str:
    """A cell as the board file writes it."""
    return f"[{cell[0]}, {cell[1]}]"


def shown_by(board: Board, reason: str, cell: Cell, *layouts: Mask) -> Witness:
    """A witness made of layouts, which are held against the clues themselves once more.

    Only a flag may be left without a mine.
    """
    for mines in layouts:
        if (clue := first_cell(board.misfits(mines) & (mines | (board.cells != FLAG)))) is not None:
            raise AssertionError(f"a witness does not fit the clue at {spell(clue)}")
    inputs, others = (read_pins(board.inputs, layouts[i]) for i in (0, -1))
    return Witness(
        reason,
        cell,
        inputs,
        None if others == inputs else others,
        tuple(map(Layout.from_mask, layouts)),
    )
