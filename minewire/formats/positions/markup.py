"""Taking off what chat programs, Markdown and terminals put around a position."""

import html
import re
from collections.abc import Sequence

from minewire.core.errors import InputError
from minewire.formats.positions.alphabet import Alphabet
from minewire.formats.positions.grid import Line, Stated
from minewire.formats.positions.symbols import EMPTY_BOX, SPOILER
from minewire.formats.text import line_at

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_ENTITY = re.compile(r"&(?:[a-z]{2,6}|#[0-9]{2,7}|#x[0-9a-fA-F]{2,6});")
_LONG_STRING = re.compile(r"""\A\s*(?:\w+ *= *)?(\"{3}|'{3})\\?(.*)\1\s*\Z""", re.DOTALL)
_LINE_END = re.compile(r"<br ?/?>$", re.MULTILINE)
_ESCAPED = re.compile(r"\\([*#_.?!-])")
_FENCE = re.compile(r"```(?:[a-z]+$)?|\[/?code\]|</?(?:pre|code)>", re.MULTILINE)
_QUOTE_MARK = re.compile(r"^>(?!!) ?", re.MULTILINE)
_R_LABEL = re.compile(r"\[,([0-9]+)\]|^( *)\[([0-9]+),\](?= )", re.MULTILINE)
_SPOILER = re.compile(r"\|\|([^|\n]+)\|\||>!(.+?)!<|\[spoiler\](.+?)\[/spoiler\]")
_BOX = re.compile(r"\[ *([^\[\],\s]?|-?[0-9]{1,2}) *\]")


def plain_lines(text: str, alphabet: Alphabet) -> list[Line]:
    """The lines of a text, spelt in `alphabet`, without colours, code fences and quote marks."""
    text = _ENTITY.sub(lambda match: html.unescape(match[0]), _COLOUR.sub("", text))
    text = _LONG_STRING.sub(lambda m: "\n" * text.count("\n", 0, m.start(2)) + m[2], text)
    text = alphabet.spell(_ESCAPED.sub(r"\1", _LINE_END.sub("", text)))
    if "[,1]" in text:  # R labels its rows and columns so, and these commas separate nothing.
        text = _R_LABEL.sub(lambda m: f" c{m[1]} " if m[1] else f"{m[2]} r{m[3]} ", text)
    if any(mark in text for mark in "`[<"):
        if len(fences := list(_FENCE.finditer(text))) > 2 and fences[2][0].startswith("`"):
            cause = "a second code block starts here; keep only the one with the position"
            raise InputError(cause, line=line_at(text, fences[2].start()))
        text = _FENCE.sub("", text)
    if ">" in text and ">" not in _SPOILER.sub("", unquoted := _QUOTE_MARK.sub("", text)):
        text = unquoted
    lines = text.split("\n")
    return [Line(*line) for line in enumerate(lines if lines[-1] else lines[:-1], 1)]


def unwrap_cells(lines: Sequence[Line], stated: Stated) -> Sequence[Line]:
    """The rows with one letter for each spoiler and each box, as in `[1][ ]`, and no backticks."""
    letter = stated.alphabet.letter

    def unboxed(box: re.Match[str]) -> str:
        return letter(box[1] or EMPTY_BOX).center(max(3, len(box[0])))

    def marked(spoiler: re.Match[str]) -> str:
        inside = (spoiler[1] or spoiler[2] or spoiler[3]).strip()
        cells = [letter(inside)] if stated.is_cell(inside) else inside
        return "".join(cell if cell.isspace() else letter(SPOILER + cell) for cell in cells)

    texts = [line.text for line in lines]
    if any(mark in text for text in texts for mark in ("||", ">!", "[spoiler]")):
        spelt = [_SPOILER.sub(marked, text) for text in texts]
        # Where single bars are left over, two bars in a row hold an empty cell of a table.
        if not any("||" in text for text in texts) or not any("|" in text for text in spelt):
            texts = spelt
    texts = [_BOX.sub(unboxed, text) for text in texts]
    if all(text.strip()[:1] == text.strip()[-1:] == "`" for text in texts if text.strip()):
        texts = [text.replace("`", "") for text in texts]
    pairs = zip(lines, texts, strict=True)
    return [line if text == line.text else Line(line.number, text) for line, text in pairs]
