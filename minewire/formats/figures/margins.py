"""What is typed round a figure's cells and is none: captions, rulers, labels, and bars above."""

import re
from collections.abc import Sequence
from itertools import pairwise

from minewire.core.errors import InputError
from minewire.formats.figures.marks import read_mark
from minewire.formats.text import excerpt

#: A line's number in its file, and its text.
Line = tuple[int, str]

_WORD = re.compile(r"[^\s,;&|]+")
_PROSE = re.compile(r"[^\W\d_]{3,}")
_ARROW = r"(?:[←↑→↓⟵⟶⇐⇒]|-+>|<-+)"
_NAME = r"[^\s,;&|←↑→↓⟵⟶⇐⇒<>-]+"
#: A line of this form may be a claim, which must not be passed over as a caption.
_SETTING = re.compile(r"\s*((?:truth.)?[^\W\d_]{3,})\s*[:=]", re.IGNORECASE)
_DESCRIPTIONS = ("name", "title", "caption", "figure", "fig", "comment", "note", "author", "source")
#: No edge of a figure counts up for so long.
_LEAST_RULER = 5


def without_margins(lines: Sequence[Line]) -> tuple[list[Line], list[str]]:
    """The lines of the grid alone, with each cell in its column; and what was taken away."""
    rows, assumed = _with_bars(lines), []
    for side in (0, -1):
        while rows and (what := _margin(rows[side][1])):
            number, text = rows.pop(side)
            if (key := _SETTING.match(text)) and key[1].lower() not in _DESCRIPTIONS:
                known = "tiling, inputs, outputs, ports, table and kind"
                cause = f"{excerpt(key[1])} is no setting of a figure, as {known} are"
                raise InputError(f"{cause}; start a comment with #", line=number)
            assumed.append(f"line {number} is {what}")
    if _counts([word[0].rstrip(":.") for _, text in rows if (word := _WORD.search(text))]):
        rows = [(number, _WORD.sub(lambda w: " " * len(w[0]), text, 1)) for number, text in rows]
        assumed.append("the first column numbers the rows")
    rows, labels = _without_labels(rows)
    assumed += [f"{name}, beside an arrow, is a label" for name in labels]
    return [(number, text) for number, text in rows if _WORD.search(text)], assumed


def _with_bars(lines: Sequence[Line]) -> list[Line]:
    """The lines, with each one that only holds bars put onto the letters below it."""
    rows: list[Line] = []
    for number, text in lines:
        if rows and re.fullmatch(r"[ _¯‾]+", above := rows[-1][1]):
            bars = {index for index, mark in enumerate(above) if mark != " "}
            is_row = len(above.split()) >= len(text.split()) > 1 or len(bars) == len(text)
            if not is_row and all(text[index : index + 1].isalpha() for index in bars):
                text = "".join(c + "\u0305" * (index in bars) for index, c in enumerate(text))
                rows.pop()
        rows.append((number, text))
    return rows


def _margin(text: str) -> str | None:
    """What a first or last line is, if it is no row."""
    words = _WORD.findall(text)
    prose = sum(len(set(word)) > 2 for word in _PROSE.findall(text))
    if prose > 0 and 2 * prose >= sum(bool(read_mark(w)) and len(w) < 3 for w in words):
        return "a caption"
    if _counts(words):
        return "a ruler"
    marks = map(read_mark, re.findall(_NAME, text))
    is_label = re.search(_ARROW, text) and all(mark and mark.letter for mark in marks)
    return "a label" if is_label else None


def _counts(words: Sequence[str]) -> bool:
    """Whether the words count up or down, in numbers or in letters."""
    if all(word.isdecimal() and len(word) < 4 for word in words):
        values = [int(word) for word in words]
    else:
        values = [ord(word) if len(word) == 1 and word.isalpha() else 0 for word in words]
    return len(words) >= _LEAST_RULER and {b - a for a, b in pairwise(values)} in ({1}, {-1})


def _without_labels(rows: Sequence[Line]) -> tuple[list[Line], list[str]]:
    """The rows less the capitals that stand only ever beside arrows; and those capitals."""
    places: dict[str, list[tuple[int, slice, bool]]] = {}
    for index, (_, text) in enumerate(rows):
        for word in re.finditer(_NAME, text) if re.search("[A-Z]", text) else ():
            if (mark := read_mark(word[0])) and mark.letter and mark.letter.name.isupper():
                before = re.search(rf"{_ARROW} {{0,3}}$", text[: word.start()])
                after = re.match(rf" {{0,3}}{_ARROW}", text[word.end() :])
                start = before.start() if before else word.start()
                span = slice(start, word.end() + (after.end() if after else 0))
                places.setdefault(mark.letter.name, []).append((index, span, bool(before or after)))
    labels = [name for name, found in places.items() if all(beside for *_, beside in found)]
    texts = [list(text) for _, text in rows]
    for index, span, _ in (place for name in labels for place in places[name]):
        texts[index][span] = " " * len(texts[index][span])
    return [(number, "".join(text)) for (number, _), text in zip(rows, texts, strict=True)], labels
