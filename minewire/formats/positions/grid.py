"""What the steps of the reader hand to one another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from minewire.core.errors import InputError
from minewire.core.rules.definitions import Definition
from minewire.core.rules.tiling import SQUARE, Tiling, with_rules
from minewire.formats.limits import MAX_CELLS
from minewire.formats.positions.alphabet import BLANK, Alphabet, plain_token
from minewire.formats.positions.symbols import CLUES, clue_tokens, possible_roles


class Line(NamedTuple):
    """A line of the file, numbered from 1."""

    number: int
    text: str

    @property
    def margin(self) -> int:
        """The number of blanks at its start."""
        return len(self.text) - len(self.text.lstrip())


def written(lines: Sequence[Line]) -> list[Line]:
    """The lines that are not blank."""
    return [line for line in lines if line.text.strip()]


@dataclass(frozen=True)
class Stated:
    """What the file's name, the options of `read_position` and the file's settings say."""

    suffix: str = ""
    tiling: Tiling | None = None
    mines: int | None = None
    #: For each role, the text of the option that lists its symbols.
    listed: Mapping[int, str] = field(default_factory=dict)
    comment: str | None = None
    header: bool | None = None
    labels: bool | None = None
    figure: bool | None = None
    separator: str | None = None
    #: The role of each token that is `listed`.
    roles: Mapping[str, int] = field(default_factory=dict)
    alphabet: Alphabet = field(default_factory=Alphabet)
    #: The rules on top of the tiling, and whether the file says that `_` is safe without a number.
    rules: Sequence[str | Definition] = ()
    has_numberless: bool = False

    @property
    def game(self) -> Tiling:
        """The tiling under the rules."""
        return with_rules(self.tiling or SQUARE, self.rules)

    def is_cell(self, text: str) -> bool:
        """Whether a piece of text could be one cell. Most runs of digits are several."""
        if text.strip().isdigit():
            return text.strip() in (*CLUES, *clue_tokens(self.game.largest_clue), "99", *self.roles)
        token = plain_token(text)
        return len(token) == 1 or token in self.roles or bool(possible_roles(token))


@dataclass(frozen=True)
class Grid:
    """A rectangle of letters, one a cell, with the line on which each row stands."""

    rows: Sequence[str]
    lines: Sequence[int]
    #: The tiling that the indentation of the rows shows, if any.
    hexagons: Tiling | None = None
    #: The places where a column or a row of blank cells may be missing; 0 is before the first.
    open_columns: Sequence[int] = ()
    open_rows: Sequence[int] = ()
    assumed: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.rows or not self.rows[0]:
            raise InputError("there is no grid")
        for line, row in zip(self.lines, self.rows, strict=True):
            if len(row) != self.width:
                cause = f"this row has {len(row)} cells, but the first has {self.width}"
                raise InputError(cause, line=line)
        if len(self.rows) * self.width > MAX_CELLS:
            raise InputError(f"the grid has more than the limit of {MAX_CELLS:,} cells")

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def has_blanks(self) -> bool:
        return any(BLANK in row for row in self.rows)

    def assuming(self, assumption: str) -> "Grid":
        """The same grid, with one more thing to tell the user."""
        return replace(self, assumed=(*self.assumed, assumption))
