"""What a picture of a board is asked to show, checked against the board."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import SupportsFloat

from minewire.core.board import Board, Layout, read_pins
from minewire.core.circuit import Circuit
from minewire.core.errors import InputError
from minewire.core.files import StrPath
from minewire.core.rules.shapes import Cell
from minewire.core.signals import Settings, expand_settings
from minewire.draw.figures.places import region_named

#: Rows and columns, each a slice or a pair (first, past the last); or a clause or gate.
Region = tuple[slice | Sequence[int | None], slice | Sequence[int | None]] | str


@dataclass(frozen=True)
class Options:
    """The arguments of `render` that say what to show; its docstring explains them."""

    layout: Layout | None = None
    inputs: Settings | None = None
    region: Region | None = None
    signals: bool = False
    values: bool = True
    outlines: bool = False
    pins: bool = True
    circuit: Circuit | None = None
    replay: bool = False
    probabilities: Mapping[Cell, SupportsFloat] | None = None
    wins: Mapping[Cell, SupportsFloat] | None = None
    safe: Sequence[Cell] = field(default_factory=list)
    mines: Sequence[Cell] = field(default_factory=list)
    highlight: Sequence[Cell] = field(default_factory=list)
    states: bool = False
    table: bool = True
    worksheet: bool = False
    key: StrPath | None = None
    timeout: float | None = None

    def allow(self, subject: str, *names: str) -> None:
        """Refuse every option but `names`, rather than drop it without a word."""
        default = Options()
        for name in (option.name for option in fields(self)):
            if name not in names and getattr(self, name) != getattr(default, name):
                raise InputError(f"the option {name} does not apply to {subject}")

    def check(self, board: Board) -> None:
        """Refuse what does not fit the board, or fit together."""
        if self.layout is not None and self.inputs is not None:
            raise InputError("give a layout or input values, not both")
        if self.timeout is not None and not self.worksheet:
            raise InputError("only a worksheet has a time limit")
        if self.key is not None and not self.worksheet:
            raise InputError("only a worksheet has a key")
        if self.replay and board.start is None:
            raise InputError("only a one-click board has a replay; compile it with --one-click")
        if self.replay:
            self.allow(
                "a replay", "replay", "region", "outlines", "pins", "values", "circuit", "highlight"
            )
        if self.outlines and not board.gadgets:
            raise InputError("the board does not say where its gadgets are")
        if self.circuit is not None:
            for own, given in (
                (board.inputs, self.circuit.inputs),
                (board.outputs, self.circuit.outputs),
            ):
                if odd := sorted(set(own) ^ set(given)):
                    raise InputError(f"only one of the board and the circuit has the port {odd[0]}")
        if self.probabilities is not None and self.wins is not None:
            raise InputError("a picture shows the chances of a mine or of winning, not both")
        chances = self.probabilities or self.wins or {}
        _check_cells(board, (*self.safe, *self.mines, *self.highlight, *chances))
        for cell, chance in chances.items():
            if not 0 <= float(chance) <= 1:
                raise InputError(f"the probability at {list(cell)} is not between 0 and 1")

    def input_bits(self, board: Board) -> dict[str, int] | None:
        """The values that `inputs` or `layout` gives to inputs."""
        if self.layout is not None:
            return read_pins(board.inputs, self.layout)
        if self.inputs is None:
            return None
        return expand_settings(self.inputs, board.inputs, "input", board.msb_first)

    def window(self, board: Board) -> tuple[slice, slice]:
        """The rows and columns to show, cut down to the board."""
        region = region_named(board, self.region) if isinstance(self.region, str) else self.region
        try:
            rows, columns = (
                range(size)[part if isinstance(part, slice) else slice(*_pair(part))]
                for part, size in zip(region or ((0, None),) * 2, board.shape, strict=True)
            )
        except (TypeError, ValueError):
            raise InputError("a region is two ranges of whole numbers: rows, columns") from None
        if not rows or not columns or (rows.step, columns.step) != (1, 1):
            height, width = board.shape
            raise InputError(f"the region is no part of the {height} rows and {width} columns")
        return slice(rows.start, rows.stop), slice(columns.start, columns.stop)


def _pair(ends: Sequence[int | None]) -> tuple[int | None, int | None]:
    first, past = ends
    return first, past


def _check_cells(board: Board, cells: Iterable[Cell]) -> None:
    height, width = board.shape
    for row, column in cells:
        if not (0 <= operator.index(row) < height and 0 <= operator.index(column) < width):
            raise InputError(f"the cell [{row}, {column}] is off the board")
