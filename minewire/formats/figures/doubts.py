"""Marks that a figure may mean in two ways. What the figure itself does not settle is asked."""

import re
from collections.abc import Collection, Sequence

from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, FLAG
from minewire.formats.figures.margins import Line
from minewire.formats.figures.marks import PACKED, Mark, read_mark
from minewire.formats.text import excerpt

#: The letters that `.mine` files and most programs have for a covered cell and a flag.
_USUAL = {"H": COVERED, "F": FLAG}
#: Letters that some people use in the same way.
_RARER = dict.fromkeys("hUuXx", COVERED) | dict.fromkeys("fMmBP", FLAG)
_PLAIN = {COVERED: ("covered cell", "?"), FLAG: ("flag", "*")}
_SEPARATOR = re.compile(r" *[,;&|\t] *| +")


def settle_letters(
    rows: Sequence[Sequence[Mark]], lines: Sequence[int], signals: Collection[str]
) -> tuple[list[list[Mark]], list[str]]:
    """The rows with `H` as a covered cell and `F` as a flag; and what was assumed.

    A letter is a signal all the same if it is negated somewhere, or is one of the named `signals`.
    """
    uses: dict[str, list[int]] = {}
    for row, line in zip(rows, lines, strict=True):
        for letter in (mark.letter for mark in row if mark.letter):
            uses.setdefault(letter.name, []).append(line)
    marks = {mark for row in rows for mark in row}
    negated = {mark.letter.name for mark in marks if mark.letter and mark.letter.negated}
    meant: dict[str, Mark] = {}
    for name in (name for name in uses if name not in negated and name not in signals):
        if (code := _USUAL.get(name, _RARER.get(name))) is None:
            continue
        # A figure that has another mark for the same thing would hardly use both.
        has_other_mark = Mark(code) in marks or Mark(code) in meant.values()
        is_repeated = len(uses[name]) > 1
        if name in _USUAL and not has_other_mark:
            meant[name] = Mark(code)
            continue
        if name in _USUAL:
            is_in_doubt = is_repeated or code == FLAG
        else:
            is_in_doubt = is_repeated and not has_other_mark and (code == FLAG or not negated)
        if is_in_doubt:
            role, plain = _PLAIN[code]
            cause = f"{name} may be a {role} or a signal; write {plain} for a {role}"
            raise InputError(f"{cause}, or give the signal another letter", line=uses[name][0])
    settled = [[meant.get(m.letter.name, m) if m.letter else m for m in row] for row in rows]
    return settled, [f"{name} is a {_PLAIN[mark.code][0]}" for name, mark in meant.items()]


def refuse_cells_in_comments(commented: Sequence[Line], rows: Sequence[Line]) -> None:
    """Refuse a line whose `#` may be a cell, as all after it is cells and fills up a row."""
    widths = {len(_fields(text)) for _, text in rows}
    for number, text in commented:
        before, _, after = text.partition("#")
        first, *rest = _fields(f"#{after}")
        is_cells = all(word in ("", "#") or (len(word) < 3 and read_mark(word)) for word in rest)
        fills_a_row = len(_fields(text)) == max(widths) and bool(rest or before.strip())
        # Where every row has such cells, the widths tell nothing. One word may be a row's label.
        if is_cells and (fills_a_row or (before.strip() and first == "#" and len(rest) > 1)):
            cause = f"{excerpt(first)} may start a comment or be a cell"
            fix = "write ? for a covered cell and * for a mine, or start the comment with //"
            raise InputError(f"{cause}; {fix}", line=number)


def _fields(text: str) -> list[str]:
    """The cells of a line, whether they are set apart or not."""
    fields = _SEPARATOR.split(text.strip(" "))
    is_packed = len(fields) == 1 and not re.search(r"[^\W\d]{3}", text)
    return PACKED.findall(text) if is_packed else fields
