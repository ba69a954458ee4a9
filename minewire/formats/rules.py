"""Rule files, and the game that `--tiling` and `--rule` name together."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from minewire.core.errors import InputError
from minewire.core.files import StrPath
from minewire.core.rules.tiling import (
    BOARD_TILINGS,
    NAMED,
    SQUARE,
    Tiling,
    board_tiling,
    get_tiling,
    with_rules,
)
from minewire.core.rules.variants import VARIANTS
from minewire.formats.jsontext import parse_json_object
from minewire.formats.text import Source, line_at, read_text, reading

#: What a `tiling=` argument takes: a name, a rule file, the object in one, or a tiling itself.
AnyTiling = StrPath | Tiling | Mapping[str, Any]

#: What a `rule=` argument takes: a variant's name, a rule file, its object, or a list of those.
AnyRules = StrPath | Mapping[str, Any] | Iterable[StrPath | Mapping[str, Any]] | None

_MAX_BYTES = 1 << 18


def read_tiling(path: Source, usual: Tiling = SQUARE) -> Tiling:
    """The tiling in a rule file, such as `{"cells": "square", "neighbours": [[0, 1], [0, -1]]}`.

    A file that does not speak of cells is about the `usual` ones.
    """
    with reading(path):
        text = read_text(path, _MAX_BYTES)
        rule = parse_json_object(text)
        try:
            return get_tiling(rule, usual=usual)
        except InputError as error:
            named = re.match(r"""(?:the key )?["'](.*?)["']""", error.cause)
            keys = [named[1]] if named else ["neighbo", "sees", "forbidden", "rules"]
            place = next((place for key in keys if (place := text.find(f'"{key}')) >= 0), 0)
            raise InputError(error.cause, line=line_at(text, place)) from None


def find_tiling(tiling: AnyTiling, rule: AnyRules = None) -> Tiling:
    """The game that a user means. A name goes before a file of that name."""
    return add_rules(_find_cells(tiling), rule)


def _is_file(word: str) -> bool:
    return os.path.isfile(word) or "." in word or os.sep in word


def _find_cells(tiling: AnyTiling) -> Tiling:
    if isinstance(tiling, os.PathLike):
        return read_tiling(tiling)
    if not isinstance(tiling, str) or tiling.partition("+")[0] in BOARD_TILINGS:
        return get_tiling(tiling)
    if tiling.lstrip().startswith("{"):
        return parse_tiling(tiling)
    if _is_file(tiling):
        return read_tiling(tiling)
    try:
        return get_tiling(tiling)
    except InputError as error:
        raise InputError(error.cause + ", or a rule file" * (tiling not in VARIANTS)) from None


def add_rules(tiling: Tiling, rule: AnyRules) -> Tiling:
    """The tiling under more rules. A rule file may also put other cells in place of squares."""
    is_one = isinstance(rule, str | os.PathLike | Mapping)
    rules: Any = [rule] if is_one else rule or ()
    if not isinstance(rules, Iterable):
        raise InputError(f"a rule is a name, a file or a list of them, not {type(rule).__name__}")
    for each in rules:
        if isinstance(each, str) and each.lstrip().startswith("{"):
            each = parse_json_object(each)
        if isinstance(each, os.PathLike) or (
            isinstance(each, str) and each not in VARIANTS and _is_file(each)
        ):
            other = read_tiling(each, tiling.base)
        elif isinstance(each, Mapping):
            other = get_tiling(each, usual=tiling.base)
        elif isinstance(each, str) and each in NAMED:
            raise InputError(f"{each} says what the cells are, so give it as --tiling {each}")
        else:
            other = with_rules(tiling.base, re.findall(r"[^\s,+]+", str(each)))
        if tiling.base not in (SQUARE, other.base):
            raise InputError(f"the rule is for {other.base.name}, not for {tiling.base.name}")
        tiling = with_rules(other, tiling.rules)
    return tiling


def tiling_line(tiling: Tiling) -> str:
    """How a line of a text file states a tiling: by its name, if it has one."""
    return json.dumps(tiling.stated) if "custom" in tiling.name else tiling.name


def parse_tiling(line: str, named: Callable[[Any], Tiling] = board_tiling) -> Tiling:
    """The tiling that a line states, by name or in full. It never opens a file."""
    try:
        is_rule = line.lstrip().startswith("{")
        return named(parse_json_object(line) if is_rule else line.lower())
    except InputError as error:
        raise InputError(error.cause) from None
