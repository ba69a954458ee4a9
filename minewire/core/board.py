"""A Minesweeper position, and a layout of mines on one."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minewire.core.display import Displayable
from minewire.core.errors import InputError
from minewire.core.files import StrPath, atomic_writer, write_atomic
from minewire.core.problems import CONSISTENCY, Order
from minewire.core.rules.cells import (
    FLAG,
    LARGEST_USUAL,
    NUMBERLESS,
    SYMBOLS,
    Cells,
    Mask,
    is_clue,
    is_hidden,
)
from minewire.core.rules.rule import Rule
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling, board_tiling, with_rules

BOARD_FORMAT, LAYOUT_FORMAT, VERSION = "minewire-board", "minewire-layout", 1
#: The version of a board or gadget file that spells out its rule.
RULE_VERSION = 2
#: The version of a board under a variant, or with cells that no earlier one can hold.
VARIANT_VERSION = 3

LABEL_ROWS = 3
#: The promises that a board may leave unclaimed.
OPTIONAL_PROMISES = ("balanced", "silent", "self-evident")

_ENCODE = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS.encode())


def cell_symbols(tiling: Tiling) -> str:
    """The characters that the rows of a board may hold."""
    return SYMBOLS[: 1 + max(LARGEST_USUAL, tiling.largest_clue)] + SYMBOLS[NUMBERLESS:]


def first_cell(mask: Mask) -> Cell | None:
    """The first cell of `mask` in reading order."""
    row, column = divmod(int(np.argmax(mask)), mask.shape[1])
    return (row, column) if mask[row, column] else None


class Placed(NamedTuple):
    """A gadget on a board: a note for drawing, which no proof believes.

    Its box starts at the cell (`row`, `column`), is `height` rows of `width` cells, and leans as
    the tiling's rows of sites do. `signal` names what it carries or computes.
    """

    kind: str
    row: int
    column: int
    height: int
    width: int
    signal: str

    def span(self, tiling: Tiling, row: int) -> range:
        """The board columns that the box covers in the board row `row`."""
        first = self.column + tiling.shear(row) - tiling.shear(self.row)
        return range(first, first + self.width)

    def cells(self, tiling: Tiling) -> Iterator[Cell]:
        """The cells of the box, on the board or not."""
        for row in range(self.row, self.row + self.height):
            yield from ((row, column) for column in self.span(tiling, row))

    def within(self, tiling: Tiling, shape: tuple[int, int]) -> "Placed":
        """The box without its rows, and its leaning columns of sites, that miss the board."""
        top, bottom = max(self.row, 0), min(self.row + self.height, shape[0])
        first, last, parts = self.span(tiling, top), self.span(tiling, bottom - 1), tiling.parts
        left = max(0, -last.start) // parts * parts
        width = self.width - left - max(0, first.stop - shape[1]) // parts * parts
        return self._replace(row=top, column=first.start + left, height=bottom - top, width=width)


class Upright(Placed):
    """A box that does not lean, such as one round tiles."""

    def span(self, tiling: Tiling, row: int) -> range:
        return range(self.column, self.column + self.width)


@dataclass(frozen=True, eq=False, repr=False)
class Board(Displayable):
    """A rectangle of clues, covered cells and flags; a compiled one has pins too.

    A name in `require` means the output of that name if there is one, and otherwise the input.

    >>> board = Board.from_rows(["1?", "11"], mines=1)
    >>> board.shape, board.rows
    ((2, 2), ['1?', '11'])
    """

    tiling: Tiling
    cells: Cells
    #: The mine total, flags included; None when a position does not state it.
    mines: int | None = None
    inputs: Mapping[str, Cell] = field(default_factory=dict)
    outputs: Mapping[str, Cell] = field(default_factory=dict)
    require: Mapping[str, int] = field(default_factory=dict)
    start: Cell | None = None
    gadgets: Sequence[Placed] = ()
    #: Keys of the file that Minewire does not know, kept so that saving loses nothing.
    extra: Mapping[str, Any] = field(default_factory=dict)
    #: The buses whose lowest index is the most significant bit, as in Verilog's `[0:2]`.
    msb_first: frozenset[str] = frozenset()
    #: A box round each clause or gate, whose `signal` is its label. The last `LABEL_ROWS` rows of
    #: the box are kept free for that text.
    labels: Sequence[Placed] = ()
    #: The cells of a printed figure that say nothing, because a wire is cut beside them.
    left_out: frozenset[Cell] = frozenset()
    #: The question that it poses. The others than consistency force nothing: they are about the
    #: requirement `target`, by default that every output is 1, and best play about an `order`.
    problem: str = CONSISTENCY
    target: Mapping[str, int] | None = None
    order: Order = ()
    #: The problem that its circuit encodes, if a ready reduction made that. No proof believes it.
    encoding: Mapping[str, Any] | None = None
    #: Its circuit as a formula, if that is short: a note for people.
    formula: str | None = None
    #: Those of balanced, silent and self-evident that it does not claim.
    unclaimed: frozenset[str] = frozenset()
    #: The numbers that it claims every safe cell to show, in every layout, if it restricts them.
    kept_numbers: frozenset[int] | None = None

    @classmethod
    def from_rows(
        cls,
        rows: Sequence[str],
        tiling: str | Tiling = "square",
        rule: str | Iterable[str] = (),
        **fields: Any,
    ) -> "Board":
        """A board from one string a row, as the board file has them. `rule` names variants."""
        if not rows or not rows[0]:
            raise InputError("a board needs at least one cell")
        cells, game = np.empty((len(rows), len(rows[0])), np.uint8), board_tiling(tiling)
        game = with_rules(game, [rule] if isinstance(rule, str) else rule)
        known = cell_symbols(game)
        decode = bytes(SYMBOLS.find(s) if s in known else 255 for s in map(chr, range(256)))
        for r, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise InputError(f"row {r} has {len(row)} cells, but row 0 has {len(rows[0])}")
            codes = row.encode("latin-1", "backslashreplace").translate(decode)
            if 255 in codes:
                c = codes.index(255)
                raise InputError(f"the cell [{r}, {c}] is {row[c]!r}: no clue, '_', '?' or '*'")
            cells[r] = np.frombuffer(codes, np.uint8)
        return cls(game, cells, **fields)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return self.cells.shape[0], self.cells.shape[1]

    @property
    def height(self) -> int:
        """The number of rows."""
        return self.shape[0]

    @property
    def width(self) -> int:
        """The number of cells in a row."""
        return self.shape[1]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        """For `np.asarray(board)`: a copy with each clue's number, `COVERED` or `FLAG`."""
        return np.array(self.cells, dtype)

    def gadget_cells(self, gadget: Placed) -> list[Cell]:
        """The cells of one of `gadgets`. Its box leans on hex and tri, and may leave the board."""
        cells = gadget.cells(self.tiling)
        return [(r, c) for r, c in cells if 0 <= r < self.height and 0 <= c < self.width]

    def box(self, gadget: Placed) -> tuple[slice, slice]:
        """The rows and the columns that hold a gadget's cells, for `np.asarray(board)[box]`."""
        rows, columns = zip(*self.gadget_cells(gadget) or [(-1, -1)], strict=True)
        return slice(rows[0], rows[-1] + 1), slice(min(columns), max(columns) + 1)

    @property
    def rule(self) -> Rule:
        """What its clues say."""
        return self.tiling.rule

    @property
    def rows(self) -> list[str]:
        """One string a row, in the symbols of the board file."""
        return [row.tobytes().translate(_ENCODE).decode() for row in self.cells]

    @property
    def heeded(self) -> Mask:
        """All cells but those that are `left_out`."""
        heeded = np.ones(self.shape, np.bool_)
        for cell in self.left_out:
            heeded[cell] = False
        return heeded

    def check_whole(self) -> None:
        """Refuse a piece of a board, which no file of a position can hold."""
        if self.left_out:
            raise InputError("this is a figure whose wires are cut at the edge, not a whole board")

    def required_pin(self, name: str) -> Cell:
        """The pin that a requirement on `name` speaks of."""
        return self.outputs[name] if name in self.outputs else self.inputs[name]

    def numbers(self, mines: Mask) -> Cells:
        """The number that each cell would show, with mines where `mines` is true."""
        return self.rule.shown(self.rule.sight.scores(mines))

    def misfits(self, mines: Mask) -> Mask:
        """The cells that `mines` do not fit: clues that are mined or miscounted, and bare flags.

        The mine total plays no part.

        >>> Board.from_rows(["1?", "1*"]).misfits(np.array([[0, 1], [0, 0]], bool)).tolist()
        [[False, False], [False, True]]
        """
        misfits = self.rule.misfits(self.cells, mines, self.heeded if self.left_out else None)
        misfits |= (~is_hidden(self.cells) & mines) | ((self.cells == FLAG) & ~mines)
        return misfits

    def impossible_clues(self) -> Mask:
        """The clues that no game could show, as no mines in the cells that they see would fit."""
        return self.rule.hopeless(self.cells, np.zeros(self.shape, np.bool_), is_hidden(self.cells))

    def first_misfit(self, mines: Mask) -> tuple[str, Cell] | None:
        """Why and where `mines` do not fit, if so. A wrong count is named last, as it follows."""
        if (cell := first_cell(~is_hidden(self.cells) & mines)) is not None:
            what = "clue" if is_clue(self.cells[cell]) else "safe cell"
            return f"there is a mine on the {what} at {list(cell)}", cell
        if (cell := first_cell((self.cells == FLAG) & ~mines)) is not None:
            return f"there is no mine under the flag at {list(cell)}", cell
        if (cell := first_cell(self.misfits(mines))) is None:
            return None
        score = int(self.rule.sight.scores(mines)[cell])
        if is_clue(clue := self.cells[cell]) and score not in self.rule.allowed[clue]:
            shown = " or ".join(map(str, self.rule.numbers_for(score)))
            return f"the clue at {list(cell)} is {clue}, but would show {shown}", cell
        return f"the mines at {list(cell)} form a pattern that is forbidden", cell

    def fitted(self, layout: "Layout") -> Mask:
        """The mines of `layout`; `InputError` unless they fit the clues, flags and total."""
        mines = layout.mask(self.shape)
        if misfit := self.first_misfit(mines):
            raise InputError(f"the layout does not fit the board: {misfit[0]}")
        if self.mines not in (None, len(layout)):
            raise InputError(f"the layout has {len(layout)} mines, but the board has {self.mines}")
        return mines

    def save(self, path: StrPath) -> None:
        """Write the board file, atomically; gzipped when the name ends in `.gz`."""
        self.check_whole()
        head = self.header()
        notes = {"labels": self.labels, "gadgets": self.gadgets}
        notes = {key: boxes for key, boxes in notes.items() if boxes}
        taken = {*head, "rows", *notes}
        head.update((key, value) for key, value in self.extra.items() if key not in taken)
        lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in head.items()]
        lines.append(' "rows": [\n  "' + '",\n  "'.join(self.rows) + '"\n ]')
        for key, boxes in notes.items():
            entries = [[*box, True] if isinstance(box, Upright) else box for box in boxes]
            lines.append(f' "{key}": {json.dumps(entries, separators=(",", ":"))}')
        with atomic_writer(path) as stream:
            for i, line in enumerate(lines):
                stream.write(b",\n" if i else b"{\n")
                stream.write(line.encode())
            stream.write(b"\n}\n")

    def header(self) -> dict[str, Any]:
        """The keys of its file that come before the rows."""
        version = VERSION if self.tiling.is_ordinary else RULE_VERSION
        if not self.tiling.is_plain or (self.cells == NUMBERLESS).any():
            version = VARIANT_VERSION
        head: dict[str, Any] = {
            "format": BOARD_FORMAT,
            "version": version,
            "tiling": self.tiling.stated,
            "mines": self.mines,
            "pins": {"inputs": dict(self.inputs), "outputs": dict(self.outputs)},
            "msb_first": sorted(self.msb_first) or None,
            "require": dict(self.require),
            "unclaimed": sorted(self.unclaimed) or None,
            "numbers": None if self.kept_numbers is None else sorted(self.kept_numbers),
            "start": self.start,
            "problem": None if self.problem == CONSISTENCY else self.problem,
            "target": None if self.target is None else dict(self.target),
            "order": self.order or None,
            "encoding": self.encoding,
            "formula": self.formula,
        }
        return {key: value for key, value in head.items() if value is not None}

    def __repr__(self) -> str:
        height, width = self.shape
        return f"<Board {self.tiling.name} {width}x{height}, {self.mines} mines>"


class Layout:
    """The cells that hold mines, flags included.

    >>> layout = Layout([(1, 0), (0, 1)])
    >>> list(layout), (0, 1) in layout
    ([(0, 1), (1, 0)], True)
    """

    def __init__(self, mines: Iterable[Sequence[int]] | NDArray[np.integer[Any]]) -> None:
        listed = mines if isinstance(mines, np.ndarray) else list(mines)
        pairs = np.asarray(listed, np.int64).reshape(-1, 2)
        if ((pairs < 0) | (pairs >= 1 << 31)).any():
            raise InputError("a mine's row or column is negative or too large")
        keys = np.sort(pairs[:, 0] << 32 | pairs[:, 1])  # np.unique hashes, which is far slower.
        self._keys = keys[np.diff(keys, prepend=-1) > 0]

    @classmethod
    def from_mask(cls, mask: Mask) -> "Layout":
        """The layout with a mine wherever `mask` is true."""
        rows, columns = np.nonzero(mask)
        layout = cls.__new__(cls)  # These cells are in order, and need no checks.
        layout._keys = rows.astype(np.int64) << 32 | columns
        return layout

    @property
    def mines(self) -> list[Cell]:
        """The mined cells, in reading order."""
        return list(zip(*(axis.tolist() for axis in divmod(self._keys, 1 << 32)), strict=True))

    def mask(self, shape: tuple[int, int]) -> Mask:
        """The layout as an array over a board of `shape`."""
        rows, columns = divmod(self._keys, 1 << 32)
        if (outside := np.flatnonzero((rows >= shape[0]) | (columns >= shape[1]))).size:
            cell = [int(rows[outside[0]]), int(columns[outside[0]])]
            raise InputError(f"the layout's mine at {cell} is off the board")
        mask = np.zeros(shape, np.bool_)
        mask[rows, columns] = True
        return mask

    def save(self, path: StrPath) -> None:
        """Write the layout file, atomically."""
        content = {"format": LAYOUT_FORMAT, "version": VERSION, "mines": self.mines}
        write_atomic(path, json.dumps(content) + "\n")

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.mines)

    def __len__(self) -> int:
        return len(self._keys)

    def __contains__(self, cell: Sequence[int]) -> bool:
        key = int(cell[0]) << 32 | int(cell[1])
        index = np.searchsorted(self._keys, key)
        return bool(index < len(self._keys) and self._keys[index] == key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and np.array_equal(self._keys, other._keys)

    def __hash__(self) -> int:
        return hash(self._keys.tobytes())

    def __repr__(self) -> str:
        return f"<Layout of {len(self)} mines>"


def read_pins(pins: Mapping[str, Cell], mines: Layout | Mask) -> dict[str, int]:
    """The signals that `mines` show."""
    if isinstance(mines, Layout):
        return {name: int(cell in mines) for name, cell in pins.items()}
    return {name: int(mines[row, column]) for name, (row, column) in pins.items()}
