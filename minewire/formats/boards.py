"""Reading board files and layout files. `Board.save` and `Layout.save` write them."""

import contextlib
import dataclasses
import json
import re
from collections.abc import Sequence
from itertools import chain
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import (
    BOARD_FORMAT,
    LAYOUT_FORMAT,
    OPTIONAL_PROMISES,
    RULE_VERSION,
    VARIANT_VERSION,
    VERSION,
    Board,
    Layout,
    Placed,
    Upright,
    cell_symbols,
)
from minewire.core.errors import InputError, warn
from minewire.core.problems import BEST_PLAY, CONSISTENCY, PROBLEMS, read_order
from minewire.core.rules.cells import NUMBERS
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import board_tiling
from minewire.formats.jsontext import parse_json_object
from minewire.formats.limits import MAX_CELLS, MAX_LAYOUT_MINES
from minewire.formats.text import Source, check_name, excerpt, line_at, read_text, reading

_GADGET_TYPES = [str, int, int, int, int, str], [str, int, int, int, int, str, bool]


class _File:
    """The JSON object of a file. Reading takes keys out, so that the unknown ones are left."""

    def __init__(self, text: str, format: str, newest: int = VERSION) -> None:
        self.text = text
        if not re.match(r"\s*(\{|$)", text):
            raise InputError(f"this is not a {format} file, which is a JSON object", line=1)
        self.content = parse_json_object(text)
        if (found := self.content.pop("format", None)) != format:
            has = 'it has no "format"' if found is None else f"its format is {excerpt(found)}"
            raise self.error(f"this is not a {format} file: {has}", "format")
        version = self.version = self.take("version")
        if _is_count(version) and version > newest:
            cause = f"the file is of version {excerpt(version)}, and this Minewire reads {newest}"
            raise self.error(f"{cause}; upgrade Minewire", "version")
        if not _is_count(version) or version < VERSION:
            raise self.error(f'"version" must be {VERSION}, not {excerpt(version)}', "version")

    def take(self, key: str) -> Any:
        if key not in self.content:
            raise InputError(f'the key "{key}" is missing')
        return self.content.pop(key)

    def error(self, cause: str, *strings: str) -> InputError:
        """An error on the line that is reached by looking for `strings`, one after another."""
        line, position = None, 0
        for string in strings:
            spellings = (json.dumps(string), json.dumps(string, ensure_ascii=False))
            if (position := max(self.text.find(text, position) for text in spellings)) < 0:
                break
            line = line_at(self.text, position)
        return InputError(cause, line=line)


def parse_board(text: str) -> Board:
    """The board in the text of a board file.

    Only the file's form is checked. Whether its clues, total and start are right is for `verify`.
    """
    file = _File(text, BOARD_FORMAT, VARIANT_VERSION)
    name = file.take("tiling")
    try:
        tiling = board_tiling(name)
    except InputError as error:
        raise file.error(error.cause, "tiling") from None
    least = RULE_VERSION if tiling.is_plain else VARIANT_VERSION
    if not tiling.is_ordinary and file.version < least:
        raise file.error(f'a board with a rule of its own has "version": {least}', "version")
    if file.version == VARIANT_VERSION and (
        stray := sorted(file.content.keys() & {"rule", "rules"})
    ):
        raise file.error(f'a board states its rules in "tiling", not in "{stray[0]}"', stray[0])
    board = Board.from_rows(_rows(file, cell_symbols(tiling)), tiling)

    mines, start = file.content.pop("mines", None), file.content.pop("start", None)
    if mines is not None and not _is_count(mines):
        raise file.error(f'"mines" must be a whole number, not {excerpt(mines)}', "mines")
    pins = _mapping(file, file.content.pop("pins", {}), "pins")
    if stray := [key for key in pins if key not in ("inputs", "outputs")]:
        cause = f'"pins" holds "inputs" and "outputs", not {excerpt(stray[0])}'
        raise file.error(cause, "pins", stray[0])
    inputs, outputs = (_pins(file, pins, side, board.shape) for side in ("inputs", "outputs"))
    return dataclasses.replace(
        board,
        mines=mines,
        inputs=inputs,
        outputs=outputs,
        require=_requirement(file, inputs | outputs),
        start=None if start is None else _cell(file, start, board.shape, "the start", "start"),
        gadgets=_notes(file, "gadgets", board.shape),
        labels=_notes(file, "labels", board.shape),
        msb_first=_msb_first(file),
        **_problem(file, inputs, outputs),
        encoding=_encoding(file),
        unclaimed=_choice(file, "unclaimed", OPTIONAL_PROMISES) or frozenset(),
        kept_numbers=_choice(file, "numbers", NUMBERS),
        formula=file.take("formula") if isinstance(file.content.get("formula"), str) else None,
        extra=file.content,
    )


def _is_count(value: object) -> TypeGuard[int]:
    return type(value) is int and value >= 0


def _is_cell(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(map(_is_count, value))


def _mapping(file: _File, value: object, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise file.error(f'"{key}" must be an object, not {excerpt(value)}', key)
    return value


def _rows(file: _File, symbols: str) -> list[str]:
    rows = file.take("rows")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise file.error('"rows" must be a list of strings', "rows")
    if not rows or not rows[0]:
        raise file.error("a board needs at least one cell", "rows")
    if sum(map(len, rows)) > MAX_CELLS:
        raise file.error(f"the board is past the limit of {MAX_CELLS:,} cells", "rows")
    for r, row in enumerate(rows):
        if len(row) != len(rows[0]):
            cause = f"row {r} has {len(row)} cells, but row 0 has {len(rows[0])}"
            raise file.error(cause, "rows", row)
        if match := re.search(f"[^{re.escape(symbols)}]", row):
            cause = f"the cell [{r}, {match.start()}] is {match[0]!r}: no clue, '_', '?' or '*'"
            raise file.error(cause, "rows", row)
    return rows


def _cell(file: _File, value: Any, shape: tuple[int, int], what: str, *keys: str) -> Cell:
    if not _is_cell(value):
        raise file.error(f"{what} must be [row, column], from 0, not {excerpt(value)}", *keys)
    if value[0] >= shape[0] or value[1] >= shape[1]:
        board = f"the board of {shape[0]} rows and {shape[1]} columns"
        raise file.error(f"{what}, {excerpt(value)}, is off {board}", *keys)
    return value[0], value[1]


def _pins(file: _File, pins: dict[str, Any], side: str, shape: tuple[int, int]) -> dict[str, Cell]:
    cells = {}
    for name, value in _mapping(file, pins.get(side, {}), side).items():
        check_name(name)
        cells[name] = _cell(file, value, shape, f"the pin {name}", side, name)
    return cells


def _problem(file: _File, inputs: dict[str, Cell], outputs: dict[str, Cell]) -> dict[str, Any]:
    """The fields of a board's problem. Another program's "problem" stays among the unknown keys."""
    if (name := file.content.get("problem", CONSISTENCY)) not in PROBLEMS:
        warn(f"the problem {excerpt(name)} is none of {', '.join(PROBLEMS)}, and is ignored")
        return {}
    fields: dict[str, Any] = {"problem": file.content.pop("problem", name)}
    if name != CONSISTENCY and "target" in file.content:
        fields["target"] = _requirement(file, inputs | outputs, "target")
    if name == BEST_PLAY:
        try:
            fields["order"] = read_order(file.content.pop("order", []), inputs, complete=False)
        except InputError as error:
            raise file.error(error.cause, "order") from None
    return fields


def _requirement(file: _File, pins: dict[str, Cell], key: str = "require") -> dict[str, int]:
    require = _mapping(file, file.content.pop(key, {}), key)
    for name, value in require.items():
        if name not in pins:
            raise file.error(f"the requirement on {name} names no pin", key, name)
        if not isinstance(value, int) or value not in (0, 1):
            cause = f"the requirement on {name} must be 0 or 1, not {excerpt(value)}"
            raise file.error(cause, key, name)
    return {name: int(value) for name, value in require.items()}


def _msb_first(file: _File) -> frozenset[str]:
    buses = file.content.pop("msb_first", [])
    if not isinstance(buses, list) or not all(isinstance(bus, str) for bus in buses):
        raise file.error(f'"msb_first" must be a list of buses, not {excerpt(buses)}', "msb_first")
    return frozenset(buses)


def _choice(file: _File, key: str, known: Sequence[Any]) -> frozenset[Any] | None:
    """A list of `known` values. Another program's value stays among the unknown keys."""
    value, kind = file.content.get(key), type(known[0])
    is_ours = isinstance(value, list) and all(
        type(each) is kind and each in known for each in value
    )
    return frozenset(file.take(key)) if is_ours else None


def _encoding(file: _File) -> dict[str, Any] | None:
    """The note of a ready reduction. Another program's "encoding" stays among the unknown keys."""
    note = file.content.get("encoding")
    return dict(file.take("encoding")) if isinstance(note, dict) and "name" in note else None


def _notes(file: _File, key: str, shape: tuple[int, int]) -> tuple[Placed, ...]:
    """The notes for drawing. Another program's notes under that key stay among the unknown keys."""
    entries, reach = file.content.get(key), 2 * sum(shape)
    if not isinstance(entries, list):
        return ()
    for entry in entries:
        if not isinstance(entry, list) or list(map(type, entry)) not in _GADGET_TYPES:
            return ()
        row, column, height, width = entry[1:5]
        if max(abs(row), abs(column), height, width) > reach or min(height, width) < 1:
            return ()
    return tuple((Upright if any(entry[6:]) else Placed)(*entry[:6]) for entry in file.take(key))


def read_layout(path: Source) -> Layout:
    """The layout in a layout file, which may be gzipped; "-" is standard input."""
    with reading(path):
        pairs = _mine_pairs(read_text(path))
        if len(layout := Layout(pairs)) < len(pairs):
            cells, counts = np.unique(pairs, axis=0, return_counts=True)
            raise InputError(f"the mine at {cells[counts.argmax()].tolist()} is listed twice")
        return layout


def _mine_pairs(text: str) -> NDArray[np.int32]:
    if text.count("[") > MAX_LAYOUT_MINES + 1:
        raise InputError(f"the layout is past the limit of {MAX_LAYOUT_MINES:,} mines")
    file = _File(text, LAYOUT_FORMAT)
    if not isinstance(mines := file.take("mines"), list):
        raise file.error(f'"mines" must be a list of cells, not {excerpt(mines)}', "mines")
    # There may be millions, so they are checked all at once, and one by one only to name a fault.
    with contextlib.suppress(TypeError, OverflowError):
        numbers = list(chain.from_iterable(mines))
        if set(map(len, mines)) <= {2} and set(map(type, numbers)) <= {int}:
            pairs = np.fromiter(numbers, np.int32, len(numbers)).reshape(-1, 2)
            if ((pairs >= 0) & (pairs < MAX_CELLS)).all():
                return pairs
    index = next(i for i, mine in enumerate(mines) if not _is_cell(mine) or max(mine) >= MAX_CELLS)
    cause = f"mine {index} must be [row, column] on a board, not {excerpt(mines[index])}"
    raise file.error(cause, "mines")
