"""Rule files: a shape of cell, and the steps to its neighbours."""

import json
import os
from collections.abc import Callable, Mapping
from typing import Any

from minewire.core.errors import InputError
from minewire.core.files import StrPath
from minewire.core.rules.tiling import BOARD_TILINGS, Tiling, board_tiling, get_tiling
from minewire.formats.jsontext import parse_json_object
from minewire.formats.text import Source, line_at, read_text, reading

#: What a `tiling=` argument takes: a name, a rule file, the object in one, or a tiling itself.
AnyTiling = StrPath | Tiling | Mapping[str, Any]

_MAX_BYTES = 1 << 16


def read_tiling(path: Source) -> Tiling:
    """The tiling in a rule file, such as `{"cells": "square", "neighbours": [[0, 1], [0, -1]]}`."""
    with reading(path):
        text = read_text(path, _MAX_BYTES)
        rule = parse_json_object(text)
        try:
            return get_tiling(rule)
        except InputError as error:
            blamed = (key for key in rule if f"the key {key!r} is" in error.cause)
            key = "cells" if error.cause.startswith('"cells"') else next(blamed, "neighbo")
            place = text.find(f'"{key}')
            raise InputError(error.cause, line=line_at(text, max(place, 0))) from None


def find_tiling(tiling: AnyTiling) -> Tiling:
    """The tiling that a user means. A name goes before a file of that name."""
    if isinstance(tiling, os.PathLike):
        return read_tiling(tiling)
    if not isinstance(tiling, str) or tiling in BOARD_TILINGS:
        return get_tiling(tiling)
    if tiling.lstrip().startswith("{"):
        return parse_tiling(tiling)
    if os.path.isfile(tiling) or "." in tiling or os.sep in tiling:
        return read_tiling(tiling)
    try:
        return get_tiling(tiling)
    except InputError as error:
        raise InputError(f"{error.cause}, or a rule file") from None


def tiling_line(tiling: Tiling) -> str:
    """How a line of a text file states a tiling: by its name, if it has one."""
    return tiling.name if tiling.name in BOARD_TILINGS else json.dumps(tiling.stated)


def parse_tiling(line: str, named: Callable[[Any], Tiling] = board_tiling) -> Tiling:
    """The tiling that a line states, by name or in full. It never opens a file."""
    try:
        is_rule = line.lstrip().startswith("{")
        return named(parse_json_object(line) if is_rule else line.lower())
    except InputError as error:
        raise InputError(error.cause) from None
