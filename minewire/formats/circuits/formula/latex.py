"""The tokens of formulas in LaTeX's math mode. A command that is not listed here is refused."""

import re
from collections.abc import Iterator

from minewire.formats.circuits.formula.parser import STRENGTHS
from minewire.formats.circuits.formula.tokens import (
    COMMENT,
    KINDS,
    QUOTED,
    SIGN,
    WIDE_LETTER,
    Token,
    checked_word,
)
from minewire.formats.text import numbered_lines

#: What shows that a text is LaTeX, unless it is in a comment. The sign `/\` does not.
_MARK = re.compile(rf"{COMMENT}|(\$|_\{{|(?<!/)\\[a-zA-Z(\[&])")

_COMMANDS = {
    "not": "neg lnot sim",
    "and": "land wedge cdot times ast bullet & And",
    "nand": "uparrow barwedge",
    "xor": "oplus veebar",
    "xnor": "odot",
    "or": "lor vee",
    "nor": "downarrow",
    "implies": "to rightarrow Rightarrow longrightarrow Longrightarrow implies supset",
    "iff": "leftrightarrow Leftrightarrow longleftrightarrow Longleftrightarrow iff equiv",
    "0": "bot",
    "1": "top",
    "equals": "coloneqq triangleq",
}
_KINDS = {f"\\{name}": kind for kind, names in _COMMANDS.items() for name in names.split()}
_BRACKETS = {"\\{": "{", "\\}": "}", "\\lbrace": "{", "\\rbrace": "}"}
_BRACKETS |= {"\\lbrack": "[", "\\rbrack": "]"}
_MATH_ENDS = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}
_CURES = {
    "~": "~ is a space in LaTeX; write \\neg for NOT, and otherwise a space",
    "^": "^ starts a superscript in LaTeX; write \\oplus for XOR, and \\neg for a complement",
    "_": "a subscript follows a name, and has letters and digits, as in x_1 and C_{in}",
}

_GREEK_NAMES = """
    alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau
    upsilon varphi chi psi omega epsilon vartheta phi Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi
    Omega
"""
_GREEK_LETTERS = dict(
    zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστυφχψωϵϑϕΓΔΘΛΞΠΣΦΨΩ", strict=True)
)
_GREEK = rf"\\(?:{'|'.join(_GREEK_LETTERS)})(?![a-zA-Z])"
_LETTERS = rf"(?:[a-zA-Z0-9]|{WIDE_LETTER}|\\_)++"
_BAR = r"\\(?:bar|overline|widebar)(?![a-zA-Z])\s*+"
#: A word in a text font is one name. In a math font it is as it would be without.
_TEXT_FONT = r"\\(?:text(?:rm|it|bf|tt|sf|sc|normal)?|mathit|mbox|operatorname)\s*+"
_MATH_FONT = r"\\math(?:rm|bf|sf|tt)\s*+"
_ENVIRONMENT = r"\{(?:equation|align|aligned|gather|gathered|split|multline|eqnarray|displaymath)"
_TOKEN = re.compile(
    rf"""
      (?P<space> \s++ | %.* | {COMMENT.replace("#", "[#]")} | \\[,;:!\ ] | \\label\{{[^{{}}]*+\}}
        | \\(?:left|right|[bB]igg?[lr]?|displaystyle|nonumber|notag)(?![a-zA-Z])
        | [.,](?=\s*+(?:$|\$|\\[\])\\]|\\end\b)) )
    | (?P<break> \\\\ | \\q?quad\b )
    | (?P<math> \$\$? | \\[][()] | \\(?:begin|end){_ENVIRONMENT}\*?\}} )
    | (?P<prime> \^\s*+(?:\\prime\b|\{{\s*+\\prime\s*+\}}) )
    | (?P<name> (?P<bar>{_BAR})? (?P<brace>\{{\s*+)?
        (?P<font>(?:(?P<whole>{_TEXT_FONT})|{_MATH_FONT})\{{\s*+)?
        # Without braces, a bar covers one letter.
        (?P<stem>{_GREEK}|(?(brace){_LETTERS}|(?(font){_LETTERS}|(?(bar)[^\W_]|{_LETTERS}))))
        (?(font)\s*+\}}) (?(brace)\s*+\}}) (?P<primes>'*+)
        (?:\s*+_\s*+(?P<subscript> [0-9]++ | [^\W_](?![^\W_](?!_))
            | \{{\s*+(?:{_TEXT_FONT}|{_MATH_FONT})\{{[\w,\ ]++\}}\s*+\}} | \{{[\w,\ ]++\}} ))?
        (?P<index>(?:\[[0-9]++\])*+) )
    | (?P<group> (?:(?P<barred>{_BAR})|(?P<styled>{_MATH_FONT}))?\{{ )
    | (?P<other> \\[a-zA-Z]++ | \\. | {QUOTED} | {SIGN} | . )
    """,
    re.VERBOSE,
)


def shows_latex(text: str) -> bool:
    """Whether a text has a command, a `$` or a subscript in braces."""
    return any(sign in text for sign in "\\${") and any(mark[1] for mark in _MARK.finditer(text))


def latex_tokens(text: str) -> Iterator[Token]:
    r"""The tokens of a text in LaTeX. Each `$...$` or environment holds statements of its own.

    >>> [token.text for token in latex_tokens(r"\bar{x}_1 \lor \alpha")]
    ['\\bar', '(', 'x_1', ')', '\\lor', 'α']
    """  # noqa: RUF002
    scanner = _Scanner()
    for line, content in numbered_lines(text):
        gap = "\n"
        for match in _TOKEN.finditer(content):
            token = Token(match.lastgroup or "", match[0], line, match.start() + 1, gap)
            if token.kind == "break" or (token.text in ("&", "&&") and scanner.is_aligning):
                gap = "\n"
            elif token.kind == "space":
                gap = gap or " "
            else:
                yield from scanner.tokens(token, match)
                gap = ""
    for opening, _ in scanner.opened:
        raise opening.error(f"'{opening.text}' is never closed")


class _Scanner:
    def __init__(self) -> None:
        #: The open groups, brackets and math delimiters, each with what closes it.
        self.opened: list[tuple[Token, str]] = []

    @property
    def is_aligning(self) -> bool:
        """Whether `&` only lines things up, as it does directly inside an environment."""
        return bool(self.opened) and self.opened[-1][1].startswith("\\end")

    def tokens(self, token: Token, match: re.Match[str]) -> Iterator[Token]:
        if token.kind == "name":
            yield from _name(token, match)
        elif token.kind == "prime":
            yield token._replace(text="'")
        elif token.kind == "math":
            if token.text.startswith("\\begin"):
                self.opened.append((token, token.text.replace("begin", "end")))
            elif token.text in _MATH_ENDS and not self._is_closing(token):
                self.opened.append((token, _MATH_ENDS[token.text]))
            else:
                self._close(token)
            yield token._replace(kind="stop")
        elif token.kind == "group":
            self.opened.append((token._replace(kind="font" if match["styled"] else "group"), "}"))
            if match["barred"]:
                yield token._replace(kind="not", text="\\bar")
            if not match["styled"]:
                yield token._replace(kind="open", text="{", gap=token.gap * (not match["barred"]))
        elif token.text == "}":
            if self._close(token).kind != "font":
                yield token._replace(kind="close")
        else:
            yield self._sign(token)

    def _sign(self, token: Token) -> Token:
        if token.text in _CURES:
            raise token.error(_CURES[token.text])
        text = _BRACKETS.get(token.text, token.text)
        if (kind := _KINDS.get(text) or KINDS.get(text)) is None or text in ("\\/", "/\\"):
            if text.startswith("\\"):
                raise token.error(
                    f"{text} is not a LaTeX command that a formula may use in this way"
                )
            return checked_word(token._replace(kind="word"))
        if kind == "open":
            self.opened.append((token, ")"))
        elif kind == "close":
            self._close(token, ")")  # The parser checks that the two are of one shape.
        elif kind in STRENGTHS and self.opened and self.opened[-1][0].text == "{":
            raise token.error("LaTeX does not print the braces around this; write ( ) or omit them")
        return token._replace(kind=kind, text=text)

    def _is_closing(self, token: Token, closing: str = "") -> bool:
        return bool(self.opened) and self.opened[-1][1] == (closing or token.text)

    def _close(self, token: Token, closing: str = "") -> Token:
        if self._is_closing(token, closing):
            return self.opened.pop()[0]
        if self.opened and not closing:
            raise self.opened[-1][0].error(f"'{self.opened[-1][0].text}' is never closed")
        raise token.error(f"'{token.text}' has no matching opening bracket")


def _name(token: Token, match: re.Match[str]) -> Iterator[Token]:
    """A word with its font, its subscript, its bar and its primes."""
    text = stem = match["stem"].replace("\\_", "_")
    if stem.startswith("\\"):
        text = _GREEK_LETTERS[stem[1:]]
    if subscript := match["subscript"]:
        text = "_".join([text, *re.findall(r"\w+", re.sub(r"\\[a-z]+", "", subscript))])
    kind = "name" if match["whole"] or "_" in stem else "word"
    word = token._replace(kind=KINDS.get(text.lower(), kind), text=text + match["index"])
    if word.kind == kind:
        word = checked_word(word)
    elif match["index"]:
        raise token.error(f"{text} cannot have an index")
    if match["bar"]:
        yield token._replace(kind="not", text="\\bar")
    if match["bar"] or match["brace"]:
        yield token._replace(kind="open", text="(", gap=token.gap * (not match["bar"]))
        yield from (word._replace(gap=""), token._replace(kind="close", text=")", gap=""))
    else:
        yield word
    yield from [token._replace(kind="prime", text="'", gap="")] * len(match["primes"])
