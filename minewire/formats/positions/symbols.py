"""What each symbol may mean. Sources agree on the clues, and disagree about all else."""

import re
import unicodedata
from collections.abc import Mapping

from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, FLAG, LARGEST_USUAL, SYMBOLS
from minewire.core.rules.tiling import SQUARE
from minewire.formats.positions.alphabet import BLANK, Alphabet, is_number, plain_token

ZERO = 0
EMPTY_BOX = "[ ]"
#: What starts the token of a cell in a spoiler; the cell's own letter follows.
SPOILER = "||"

#: A *role* is what a symbol other than a clue can stand for.
ROLES = {COVERED: "a covered cell", FLAG: "a flag", ZERO: "a 0"}
OPTIONS = {COVERED: "--covered", FLAG: "--flag", ZERO: "--zero"}


def clue_tokens(largest: int) -> dict[str, int]:
    """The tokens of the clues up to that one: the board file's symbols, and the numbers in full."""
    return {token: clue for clue in range(largest + 1) for token in (SYMBOLS[clue], str(clue))}


CLUES = clue_tokens(LARGEST_USUAL)
#: The symbols of the board file and of `.mine`, whose meaning needs no mention.
STANDARD = {SYMBOLS[COVERED], SYMBOLS[FLAG], "H", "F"}

_CUSTOMARY = {
    symbol: roles
    for symbols, roles in [
        (SYMBOLS[COVERED] + "HhUu■█▓▒░", (COVERED,)),
        (SYMBOLS[FLAG] + "FfMmP!", (FLAG,)),
        ("#xX@", (COVERED, FLAG)),
        ([*".-_/·□oO", BLANK, EMPTY_BOX], (COVERED, ZERO)),
        ("B", (FLAG, ZERO)),
        ([SPOILER], (COVERED,)),
    ]
    for symbol in symbols
}
_SQUARES = "(large|medium).* square|(blue|green|brown|red|orange|yellow|purple) square"
#: For words, and for other symbols by their names in Unicode; the first match counts.
_BY_NAME = {
    "question|unknown|hidden|covered|closed|unopened|unrevealed": (COVERED,),
    r"flag(ged)?|bomb|\bmine\b|boom|collision|explosion": (FLAG,),
    rf"{_SQUARES}|square button|blank|empty|^(none|null|nil|na|(np\.)?nan)$": (COVERED, ZERO),
}


def customary(token: str) -> tuple[int, ...]:
    """The roles that sources are known to give a token that is no clue."""
    if token in _CUSTOMARY:
        return _CUSTOMARY[token]
    if is_number(token):
        return () if 0 <= int(token) <= SQUARE.degree else (COVERED, FLAG)
    # A word must be one of the names, but the name of a picture need only hold one.
    is_picture = not token.isascii() or re.fullmatch(r":\w+:", token)
    name = token if token.isascii() else unicodedata.name(token[0], "")
    find = re.search if is_picture else re.fullmatch
    name = name.lower().replace("_", " ")
    return next((roles for pattern, roles in _BY_NAME.items() if find(pattern, name)), ())


def possible_roles(token: str) -> tuple[int, ...]:
    """A doubled symbol is as the single one, and an unknown one can only be the covered cell."""
    if roles := customary(token):
        return roles
    if token.isascii() and len(token) > 1 and not re.fullmatch(r":\w+:", token):
        return possible_roles(token[0]) if token in (2 * token[0], 3 * token[0]) else ()
    return () if token in "|,;\t\"'`[](){}" else (COVERED,)


def given_roles(listed: Mapping[int, str], text: str, alphabet: Alphabet) -> dict[str, int]:
    """The role of each token that the options list, for a file with this `text`.

    An option lists single symbols, or cells such as -1 and None with commas between them.
    """
    given: dict[str, int] = {}
    for role, option in listed.items():
        for part in filter(None, alphabet.spell(option).split(",")):
            tokens = [alphabet.token(plain_token(part))]
            is_word = re.fullmatch("[A-Za-z]{3,}", part) and re.search(rf"\b{part}\b", text)
            if not (is_word or customary(tokens[0]) or is_number(tokens[0])):
                tokens += map(alphabet.token, part)
            for token in tokens:
                if given.setdefault(token, role) != role:
                    both = f"{ROLES[given[token]]} and {ROLES[role]}"
                    raise InputError(f"{name(token)} cannot be both {both}")
    return given


def name(token: str) -> str:
    """A token as messages speak of it."""
    return "a blank" if token == BLANK else repr(token[:20])


def option(role: int, token: str) -> str:
    """The option that gives a token its role."""
    return f"{OPTIONS[role]} '{token}'"
