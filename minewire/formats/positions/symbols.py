"""What the symbols of a text grid mean. Sources disagree, so the meaning is worked out or asked."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from minewire.core.board import COVERED, FLAG, SYMBOLS
from minewire.core.rules.tiling import Tiling
from minewire.formats.positions.tokens import BLANK, EMPTY_BOX, numeral

ZERO = 0

#: A cell code for each token.
Meaning = Mapping[str, int]

ROLES = {COVERED: "a covered cell", FLAG: "a flag", ZERO: "a 0"}
OPTIONS = {COVERED: "--covered", FLAG: "--flag", ZERO: "--zero"}

#: The symbols of the board file and of `.mine`, which need no comment.
STANDARD = {"?": COVERED, "H": COVERED, "*": FLAG, "F": FLAG}

_CUSTOMARY = {
    symbol: roles
    for symbols, roles in [
        ("?HhUu■█▓▒░", (COVERED,)),
        ("*FfMmP!", (FLAG,)),
        ("#xX@", (COVERED, FLAG)),
        ([*".-_/·□oO", BLANK, EMPTY_BOX], (COVERED, ZERO)),
        ("B", (FLAG, ZERO)),
    ]
    for symbol in symbols
}
#: Roles that a symbol gets only if its others make a clue impossible: LeetCode's B is a blank.
UNUSUAL = {("B", ZERO), ("/", COVERED)}

#: For words, and for other symbols by their names in Unicode; the first match counts.
_BY_NAME = {
    r"question|unknown|hidden|covered|closed|unopened|unrevealed": (COVERED,),
    r"flag|bomb|\bmine\b|boom|collision|explosion": (FLAG,),
    r"(large|medium).* square|(blue|green|brown|red|orange|yellow|purple) square|square button"
    r"|blank|empty|^(none|null|nil|na|(np\.)?nan)$": (COVERED, ZERO),
}


def clues(tiling: Tiling) -> dict[str, int]:
    """The tokens of the clues that a tiling can show."""
    numbers = range(tiling.degree + 1)
    return {SYMBOLS[clue]: clue for clue in numbers} | {str(clue): clue for clue in numbers}


def customary(token: str) -> tuple[int, ...]:
    """What sources are known to mean by a token that is no clue."""
    if token in _CUSTOMARY:
        return _CUSTOMARY[token]
    if (number := numeral(token)) is not None:
        return (COVERED, FLAG) if number < 0 or number > 8 else ()
    words = token if token.isascii() else unicodedata.name(token[0], "")
    words = words.lower().replace("_", " ")
    return next((roles for name, roles in _BY_NAME.items() if re.search(name, words)), ())


def is_tile(token: str) -> bool:
    """Whether a token is a coloured square."""
    return not token.isascii() and token not in "⬛⬜" and token not in _CUSTOMARY


def _possible(token: str) -> tuple[int, ...]:
    """A doubled symbol is as the single one. A strange symbol can only be the covered cell."""
    if roles := customary(token):
        return roles
    if token.isascii() and len(token) > 1 and not re.fullmatch(r":\w+:", token):
        return _possible(token[0]) if len(set(token)) == 1 and not token.isdigit() else ()
    return (COVERED,)


def name(token: str) -> str:
    """A token as messages speak of it."""
    return "a blank" if token == BLANK else f"'{token[:20]}'"


def meanings(tokens: Sequence[str], settled: Meaning) -> Iterator[Meaning]:
    """Every way to read `tokens`, given those that are `settled`.

    A token with several customary meanings, or none, does not share its meaning with another.

    >>> [meaning["."] == ZERO for meaning in meanings("?.1", {"1": 1})]
    [True]
    """
    sure = {token: roles[0] for token in tokens if len(roles := customary(token)) == 1}
    sure |= {token: settled[token] for token in tokens if token in settled}
    doubtful = [token for token in tokens if token not in sure]
    if len(doubtful) <= len(ROLES):
        for roles in product(*map(_possible, doubtful)):
            if len(set(roles) - set(sure.values())) == len(roles):
                yield sure | dict(zip(doubtful, roles, strict=True))
