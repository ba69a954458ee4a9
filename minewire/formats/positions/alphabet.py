"""One character for each symbol of a file, so that a row of any size is just a string.

A *token* is what a person sees as one cell or label, such as `-1`, `None` or an emoji of several
code points. Its *letter* is the token itself if that is one character, and otherwise a stand-in.
"""

import re
import unicodedata
from contextlib import suppress
from functools import cache

from minewire.core.errors import InputError

BLANK = " "

# The stand-ins come from a private plane of Unicode.
_FIRST_STAND_IN, _MOST_STAND_INS = 0xF0000, 60_000

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\ufe0e\ufe0f\u20e3\u200b\u200c\u200e\u200f\u2060\ufeff")
    | {"\u00d7": "x", "\u2212": "-", "\u2026": "...", "\u2800": BLANK}
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    # Two regional indicators side by side are two letters here, and not a country's flag.
    | {chr(0x1F1E6 + i): chr(ord("A") + i) for i in range(26)}
    | {chr(code): "+" for code in range(0x2500, 0x2571)}
    | dict.fromkeys("│┃║┆┇┊┋╎╏", "|")
    | dict.fromkeys("─━═┄┅┈┉╌╍", "=")
)
_JOINER = "\N{ZERO WIDTH JOINER}"
#: Skin tones, the tags that name a region's flag, and the vowels and finals of Korean syllables.
_MODIFIERS = "\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f\u1160-\u11ff"
NUMBER_WORDS = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_NUMBER_OF = {word: str(number) for number, word in enumerate(NUMBER_WORDS.split("|"))}
_NUMERAL = re.compile(r"[-+]?[0-9]{1,9}(?:\.0*|,0+)?(?:[eE]\+00)?|-?1\.[0-2]0*[eE]\+01")
_SHORTCODE = re.compile(r"<a?:(\w+):[0-9]+>|:([a-z][a-z0-9_]{2,}):")
_QUOTED_OR_BOLD = re.compile(r"""(\*\*|["'`$])(.*)\1""")


class Alphabet:
    """The letters of one file's tokens.

    >>> alphabet = Alphabet()
    >>> [alphabet.token(alphabet.letter(cell)) for cell in ["'x'", "-1.0", "**2**", ""]]
    ['x', '-1', '2', ' ']
    """

    def __init__(self) -> None:
        self._letters: dict[str, str] = {}
        self._tokens: dict[str, str] = {}

    def letter(self, cell: str) -> str:
        """The character for a cell as it is written."""
        if cell not in self._letters:
            token = plain_token(cell)
            if token != cell:
                self._letters[cell] = self.letter(token)
            else:
                self._letters[cell] = cell if len(cell) == 1 else self._stand_in(cell)
        return self._letters[cell]

    def _stand_in(self, token: str) -> str:
        if len(self._tokens) == _MOST_STAND_INS:
            raise InputError("this is no grid: it has thousands of different symbols")
        letter = chr(_FIRST_STAND_IN + len(self._tokens))
        self._tokens[letter] = token
        return letter

    def row(self, cells: list[str]) -> str:
        """The characters for a row of cells."""
        joined = "".join(cells)
        is_spelt = len(joined) == len(cells) and "" not in cells and "\t" not in joined
        return joined if is_spelt else "".join(map(self.letter, cells))

    def token(self, letter: str) -> str:
        """What a character stands for."""
        return self._tokens.get(letter, letter)

    def spell(self, text: str) -> str:
        """A text with one character for each grapheme cluster and each `:shortcode:`."""
        if not text.isascii():
            clusters = _cluster_pattern(set(text))
            letter = cache(lambda cluster: self.letter(_plain_cluster(cluster)))
            text = "\n".join(
                line if line.isascii() else "".join(map(letter, clusters.findall(line)))
                for line in text.translate(_LOOKALIKES).split("\n")
            )
        if ":" not in text:
            return text
        return _SHORTCODE.sub(lambda match: self.letter(_emoji(match[1] or match[2])), text)


def plain_token(cell: str) -> str:
    """A cell without blanks, quotes or bold marks around it, and a number in its shortest form."""
    if len(cell) == 1:
        return cell
    token = cell.strip()
    if (wrapped := _QUOTED_OR_BOLD.fullmatch(token)) and set(token) != {"*"}:
        token = wrapped[2].strip()
    if _NUMERAL.fullmatch(token):
        return str(int(float(token.replace(",", "."))))
    return token or BLANK


def is_number(token: str) -> bool:
    """Whether a token is a whole number."""
    return re.fullmatch("-?[0-9]{1,9}", token) is not None


def _cluster_pattern(characters: set[str]) -> re.Pattern[str]:
    """Finds what shows as one symbol: a character with its marks, or emoji that are joined.

    `re` knows no Unicode categories, so the marks are picked from the text's `characters`.
    """
    marks = "".join(c for c in characters if unicodedata.category(c).startswith("M"))
    return re.compile(rf"[ \t]|.(?:{_JOINER}[^\x00-\x7f]?|[{_MODIFIERS}{marks}])*+")


def _plain_cluster(cluster: str) -> str:
    """A grapheme cluster in its plainest form: a circled or wide digit is that digit."""
    if len(cluster) == 1 and (value := unicodedata.numeric(cluster, 0.5)).is_integer():
        return str(int(value))
    return "10" if cluster == "🔟" else unicodedata.normalize("NFKC", cluster)


def _emoji(name: str) -> str:
    """What `:name:` shows, as far as the name tells."""
    last: str = re.findall("[a-z]+|[0-9]+|^", name.lower())[-1]
    if name.startswith("regional_indicator_"):
        return last.upper()
    if not re.search("flag|bomb|square", name) and (last in _NUMBER_OF or last.isdigit()):
        return _NUMBER_OF.get(last, last)
    with suppress(KeyError):
        return unicodedata.lookup(name.replace("_", " "))
    return f":{name}:"
