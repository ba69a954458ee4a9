"""Matrices as programs print them: nested lists, arrays, JSON and LaTeX."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress

from minewire.core.errors import InputError
from minewire.formats.positions.alphabet import Alphabet
from minewire.formats.positions.grid import Line, written
from minewire.formats.positions.notes import Notes
from minewire.formats.text import excerpt, line_at

_GRID_KEYS = re.compile("(?i)board|grid|rows|cells|field|matrix|map|position|state|tiles|data")
_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_PIECE = re.compile(rf"""[\[\](){{}}\n;|]|(?:{_STRING}|[^\[\](){{}}\n;|])++""")
_NESTED_PIECE = re.compile(rf"""[\[\](){{}};]|(?:{_STRING}|[^\[\](){{}};])++""")
# What code puts before and after the brackets: `int b[4][6] = `, `np.array(`, `, dtype=int8);`.
_HEAD = re.compile(r"\s*(?:[A-Za-z][\w .:<>\[\]]{0,80}=\s*)?(?:[A-Za-z][\w .]{0,40}(?=[(\[]))?")
_TAIL = re.compile(r",\s*(?:dtype|shape|device)\s*=[^\]]*(?=\)[\s;]*\Z)")
# YAML's key and dashes, Rust's macro and Prolog's full stop.
_LIST_NOISE = re.compile(r"""^ *[a-z]{4,}:$|^ *- (?=[\["'])|vec!|(?<=[\])])\.$""")
#: Nothing between two commas is an empty cell.
_CELL = re.compile(rf"{_STRING}|[^\s,]+|(?<=,) *(?=,)")
_STRING_ROW = re.compile(rf"\s*({_STRING})\s*,?\s*")
_TEX_NOISE = re.compile(r"\\(?:begin|end)\{\w+\*?\}(?:\{[^{}]*\})?|\\hline|(?<!\\)\\[\[\]]|\$")
_FAULTS = {
    r"[\s,]\.\.\.[\s,]": "the array was printed with '...' for some cells; print its .tolist()",
    ":": "the cells of this matrix are objects; write one number or symbol for each",
    r"\]\s*\][\s,]*\[": "this array has three dimensions, or there are several; keep one board",
}


def from_json(text: str, notes: Notes) -> str | None:
    """The matrix in another program's JSON object or Python dict; None for a board file."""
    content = None
    if not re.search(r'"(?:format|version|pins)"\s*:', text):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            content = ast.literal_eval(text.strip()) if "'" in text[:20] else json.loads(text)
    if not isinstance(content, dict):
        return None
    content = {str(key): value for key, value in content.items()}
    keys = [k for k, value in content.items() if _GRID_KEYS.fullmatch(k) and type(value) is list]
    if len(keys) != 1:
        cause = "this JSON is neither a board file nor an object with one matrix"
        raise InputError(f'{cause}; put the rows under "board"')
    lines = {key: line_at(text, max(0, text.find(json.dumps(key)))) for key in content}
    matrix = content.pop(keys[0])
    for key, value in content.items():
        line = Line(lines[key], f"{key}: {value}")
        if isinstance(value, list):
            cause = f"the list {excerpt(key)} may hold cells; keep only the one matrix"
            raise InputError(cause, line=line.number)
        if value is not None and not (type(value) in (int, str) and notes.is_setting(line)):
            notes.skipped.append(line)
            notes.assumed.append(f"the key {excerpt(key)} plays no part")
    return "\n" * (lines[keys[0]] - 1) + json.dumps(matrix, ensure_ascii=False, default=str)


def matrix_rows(lines: Sequence[Line], alphabet: Alphabet) -> list[Line] | None:
    """The rows of a matrix as a text grid or CSV has them; None if the lines are no matrix."""
    lines = written(lines)
    if len(lines) == 1 and (rows := _rows_on_one_line(lines[0])):
        return rows
    if not any(mark in text for _, text in lines[:2] for mark in "[({\"'\\"):
        return None
    lines = written([Line(number, _LIST_NOISE.sub("", text)) for number, text in lines])
    if any("\\begin{" in text or ("&" in text and "\\\\" in text) for _, text in lines[:2]):
        parts = [(n, part) for n, text in lines for part in _TEX_NOISE.sub("", text).split("\\\\")]
        return written([Line(number, part.replace("&", ",")) for number, part in parts])
    if all(_STRING_ROW.fullmatch(text) for _, text in lines):
        return [Line(number, text.strip(" \t,")[1:-1]) for number, text in lines]
    return _bracketed(lines, alphabet) if re.search(r"[\[({]", lines[0].text) else None


def _rows_on_one_line(line: Line) -> list[Line] | None:
    """Rows joined as in `01?/02*`, or by the two characters of a newline in source code."""
    for mark in ("\\n", "/", ";") if not re.search(r"[\[({]", line.text) else ():
        parts = [part.strip() for part in line.text.strip().removesuffix(mark).split(mark)]
        sizes = {part.count(",") or len(part.split()) - 1 or len(part) - 1 for part in parts}
        is_record = all(_STRING_ROW.fullmatch(part) or part.isalpha() for part in parts)
        if len(parts) > 1 and len(sizes) == 1 and min(map(len, parts)) > 2 and not is_record:
            return [Line(line.number, part) for part in parts]
    return None


def _bracketed(lines: Sequence[Line], alphabet: Alphabet) -> list[Line] | None:
    """A row ends with its bracket, or inside a single pair as MATLAB and MiniZinc end it."""
    numbered = dict(lines)
    text = "\n".join(numbered.get(number, "") for number in range(1, lines[-1].number + 1))
    text = _HEAD.sub(lambda head: "\n" * head[0].count("\n"), _TAIL.sub("", text), count=1)
    bare = re.sub(_STRING, "", text)
    is_nested = bare.count("[") + bare.count("{") > 1 or bare.count("(") > 1
    rows, number, depth = [], 1, 0
    for piece in re.findall(_NESTED_PIECE if is_nested else _PIECE, text):
        depth += (piece in "[({") - (piece in "])}")
        if piece not in "[({])};|" and _CELL.search(piece):
            if depth < 1:
                return None
            rows.append(Line(number, piece))
        number += piece.count("\n")
    flat = [] if is_nested else [Line(n, cell) for n, row in rows for cell in _CELL.findall(row)]
    if flat and all(re.fullmatch("(['\"])..+\\1", cell) for _, cell in flat):
        return [Line(number, string[1:-1]) for number, string in flat]
    rows = [Line(number, ",".join(alphabet.row(_CELL.findall(row)))) for number, row in rows]
    if all(len(row) < 2 for _, row in rows) and not re.search(r"\[\s*\[", bare):
        return None  # Such brackets are boxes around cells.
    faults = [cause for pattern, cause in _FAULTS.items() if re.search(pattern, bare)]
    if depth:
        faults.append("the brackets of this matrix do not match, so it may be cut short")
    if len(rows) == 1 and not is_nested:
        faults.append("this is a flat list, which shows no rows; write a list for each row")
    if faults:
        raise InputError(faults[0], line=lines[0].number)
    return rows
