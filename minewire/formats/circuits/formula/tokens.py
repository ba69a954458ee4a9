"""The signs and words of formulas. Every character is a token, a space or a comment."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import decomposition, normalize

from minewire.core.errors import InputError, current_file
from minewire.formats.text import check_name, excerpt, numbered_lines

_APOSTROPHES = "\N{MODIFIER LETTER APOSTROPHE}\N{MODIFIER LETTER PRIME}"
_SPELLINGS = {
    "not": "~ ! ¬ \N{TILDE OPERATOR} not",
    "prime": " ".join("'\N{RIGHT SINGLE QUOTATION MARK}\N{PRIME}\N{ACUTE ACCENT}" + _APOSTROPHES),
    "and": "& && * . /\\ ∧ · ⋅ ∙ • \N{MULTIPLICATION SIGN} and",
    "nand": "⊼ ↑ nand",
    "xor": "^ ⊕ ⊻ xor",
    "xnor": "⊙ xnor",
    "or": "| || + \\/ \N{LOGICAL OR} or",
    "nor": "⊽ ↓ nor",
    "implies": "-> => >> → ⇒ ⟶ ⟹ ⊃ implies",
    "iff": "<-> <=> ↔ ⇔ ⟷ ⟺ ≡ iff equivalent",
    "0": "0 ⊥ false",
    "1": "1 \N{DOWN TACK} true",
    "open": "( [ {",
    "close": ") ] }",
    "comma": ",",
    "stop": ";",
    "equals": "= :=",
}
KINDS = {sign: kind for kind, signs in _SPELLINGS.items() for sign in signs.split()}
#: A "word" may be a product of its letters. A "name" is whole, and a "quoted" one is past doubt.
NAMES = frozenset({"word", "name", "quoted"})
#: The heads under which an equation file lists its pins.
INPUTS, OUTPUTS = "INORDER", "OUTORDER"

_SIGNS = sorted(filter(re.compile("[^a-z01]").match, KINDS), key=len, reverse=True)
WIDE_SIGNS = "".join(sign for sign in _SIGNS if not sign.isascii())
SIGN = "|".join(["[=!]=", *map(re.escape, _SIGNS)])
COMMENT = "#.*|//.*"
# \w leaves out the combining marks of many scripts, so words are cut loosely and checked later.
WIDE_LETTER = rf"[^\x00-\x7f\s{WIDE_SIGNS}]"
_WORD = rf"(?:[a-zA-Z0-9_]++|{WIDE_LETTER})++"
_INDEX = r"(?:\[[0-9]++(?:,[0-9]++)*+\])*+"
WORD = re.compile(_WORD + _INDEX)
QUOTED = rf'"(?:{_WORD}|[{_APOSTROPHES}])++{_INDEX}"'
_TOKEN = re.compile(rf"{WORD.pattern}|{COMMENT}|{QUOTED}|{SIGN}|\S")
#: In the equation files of SIS and ABC, a name is anything between the signs.
_EQN_TOKEN = re.compile(r"(?P<name>[^\s=;()!~'*&+|^#]++)|#.*|\S")
_CURES = {
    "-/`": "for NOT write ~a or a'",
    "<": "write an implication as a -> b, and a result as Y = a & b",
    '"“”': 'only a name may stand in quotes, which are straight, as in "AB"',
    "\N{OVERLINE}\N{MACRON}\N{COMBINING OVERLINE}": "for NOT of more than a name write ~(...)",
}


class FormulaError(InputError):
    """Bad input at a known place in a formula. Its `line` and `column` count from 1."""

    column: int


class Token(NamedTuple):
    """`kind` is a key of `_SPELLINGS`, one of `NAMES`, "function" or "number"."""

    kind: str
    text: str
    line: int
    column: int
    #: What parts it from the token before: nothing, a space or a line break.
    gap: str

    def error(self, cause: str) -> FormulaError:
        """The refusal of the formula at this token."""
        error = FormulaError(f"{cause} (column {self.column})", current_file.get(), self.line)
        error.column = self.column
        return error


STOP = Token("stop", ";", 0, 0, "")


def plain_tokens(text: str, is_eqn: bool) -> Iterator[Token]:
    """The tokens of formulas in ASCII, in Unicode or in words, or of an equation file."""
    for line, content in numbered_lines(text):
        end = -1
        for match in (_EQN_TOKEN if is_eqn else _TOKEN).finditer(content):
            found, start = match[0], match.start()
            gap = "" if start == end else " " if end > 0 else "\n"
            end = match.end()
            if is_eqn and match["name"] and found not in ("0", "1"):
                yield Token("quoted", found, line, start + 1, gap)
            elif kind := KINDS.get(found.lower()):
                yield Token(kind, found, line, start + 1, gap)
            elif found.isascii() and found.isidentifier():
                yield Token("word", found, line, start + 1, gap)
            elif not found.startswith(("#", "//")):
                yield checked_word(Token("word", found, line, start + 1, gap))


def misplaced_number(token: Token) -> FormulaError:
    """The refusal of what starts with a digit, anywhere but as the bound of a count."""
    return token.error(f"{excerpt(token.text)} is neither a name nor the constant 0 or 1")


def checked_word(token: Token) -> Token:
    """The token of what is no operator, if that is a word or a name in quotes."""
    word = token.text.partition("[")[0]
    if word in ("==", "!="):
        raise token.error(f"'{word}' is no operator: write <-> for 'equals' and ^ for 'differs'")
    if len(word) > 1 and word[0] == '"':
        token, word = token._replace(kind="quoted", text=token.text[1:-1]), word.strip('"')
    check_name(word, token.line)
    for place, sign in enumerate(word):
        is_letter = sign.isalnum() or ("_" * bool(place) + sign).isidentifier()
        if not is_letter or (token.kind == "word" and decomposition(sign).startswith("<super>")):
            cures = "".join(f"; {cure}" for signs, cure in _CURES.items() if sign in signs)
            raise token._replace(column=token.column + place).error(f"unknown sign {sign!r}{cures}")
    if token.kind == "word" and re.fullmatch("[0-9]{1,18}", token.text):
        return token._replace(kind="number")
    if word[0].isdigit():
        raise misplaced_number(token)
    return token._replace(text=normalize("NFC", token.text))  # Unicode has two spellings of é.
