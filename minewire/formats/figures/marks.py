"""What stands in one cell of a figure, in the ways that people type it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from minewire.core.rules.cells import COVERED, FLAG, LARGEST_USUAL
from minewire.formats.figures.figure import Letter

#: The code of a place in which nothing is drawn.
BLANK = 255

_FLAGS = "*\u2217✱✳✹✸★☆⋆●•⬤⚑⚐🚩💣"
_COVERS = "?□■▢⬜⬛❓"
_BLANKS = "._·\u2013—…⋯⋮⋰⋱←↑→↓⟵⟶⇐⇒-"
_PRIMES = "'`\u00b4\u02b9\u02bc\u2018\u2019\u2032\u00af\u203e"
_BARS = "\u0304\u0305"
_NOTS = "~!¬"
_LETTER = r"[^\W\d_\u02b9\u02bc]"
_NAME = re.compile(
    rf"(?P<before>[{_NOTS}-]?)(?P<name>{_LETTER}(?:[^\W\u02b9\u02bc]|[{_BARS}{_PRIMES}])*)"
)
_GOING_ON = re.compile(r"\.{2,3}|-+>|<-+")
#: A cell of a row that is typed without spaces.
PACKED = re.compile(rf"[{_NOTS}]?{_LETTER}[{_BARS}{_PRIMES}₀-₉]*|\S[\ufe0f\u20e3]*")

_TEX = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"\\(?:begin|end)\{[\w*]+\}(?:\[.*?\])?(?:\{.*\})?", ""),
        (r"\\(?:caption|label|setlength|renewcommand)\b.*|\\(?:centering|small|tiny)\b", ""),
        (r"\\hline|\\cline\{.*?\}|\\\\(?:\[.*?\])?|\\[][()]", ""),
        (r"\\cellcolor(?:\[\w+\])?\{.*?\}|\\(?:text)?color\{.*?\}", ""),
        (r"\\(?:(?:long)?(?:left|right)|up|down)arrow\b|\\to\b", "→"),
        (r"\\(?:bar|overline)\s*(?:\{((?:[^{}]|\{\w*\})*)\}|(\w))", r"\1\2'"),
        (r"\^?\{?\\prime\b\}?", "'"),
        (r"\\l?(?:neg|not)\b\s*", "~"),
        (r"\\(?:ast|star|bullet)\b", "*"),
        (r"\\[clvd]?dots\b", "."),
        (r"\\(?:math|text)(?:bf|it|rm|sf)\b|[${}]", ""),
    ]
]


class Mark(NamedTuple):
    """A cell's code on a board, or `BLANK`; and the letter on a covered cell."""

    code: int
    letter: Letter | None = None


def without_tex(line: str) -> str:
    r"""A line of a TeX table as plain text.

    >>> without_tex(r"$\bar{a}_1$ & $x^\prime$ & $\ast$ \\ \hline").split()
    ["a'_1", '&', "x'", '&', '*']
    """
    for pattern, plain in _TEX:
        line = pattern.sub(plain, line)
    return line


def has_negation(text: str) -> bool:
    """Whether some letter has a prime, a bar or a sign before it. Quoted letters do not count.

    >>> has_negation("1 x' 1"), has_negation("['1', 'x']"), has_negation("1 x 1")
    (True, False, False)
    """
    is_quoted = re.search(f"(?<![\\w{_PRIMES}{_BARS}])[{_PRIMES}]", text)
    negated = re.search(rf"{_LETTER}\w?[{_PRIMES}{_BARS}]|(?<!\S)[~¬]{_LETTER}(?!\S)", text)
    return bool(negated) and not is_quoted


@lru_cache(maxsize=1024)
def read_mark(word: str) -> Mark | None:
    """The cell that a word stands for, if any.

    >>> [str(read_mark(word).letter) for word in ("x", "ā", "~a_1", "a₁'", "x''")]
    ['x', "a'", "a1'", "a1'", 'x']
    """
    word = word.rstrip("\ufe0f\u20e3")
    if word.isdecimal():
        return Mark(int(word)) if len(word) <= 2 and int(word) <= LARGEST_USUAL else None
    for symbols, code in ((_FLAGS, FLAG), (_COVERS, COVERED), (_BLANKS, BLANK)):
        if len(word) == 1 and word in symbols:
            return Mark(code)
    if _GOING_ON.fullmatch(word):
        return Mark(BLANK)
    # A letter with a bar may be one character, while other accents belong to their letters.
    parts = (unicodedata.normalize("NFD", c) for c in word)
    word = "".join(p if p[-1] in _BARS else unicodedata.normalize("NFC", p) for p in parts)
    if not (match := _NAME.fullmatch(word)):
        return None
    name = match["name"]
    negations = len(match["before"]) + sum(map(name.count, _PRIMES)) + any(b in name for b in _BARS)
    name = unicodedata.normalize("NFKC", re.sub(f"[{_PRIMES}{_BARS}]", "", name))
    return Mark(COVERED, Letter(re.sub(r"_(?=\d)", "", name), negations % 2 == 1))
