"""What each word of a formula means: a name, or a product of its letters.

A word that could well mean something else is refused, with the spellings that settle it.
A name is past doubt if it is in quotes anywhere, or stands before `=` as a result or a parameter.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from minewire.formats.circuits.formula.letters import RUNS, Letters, letters
from minewire.formats.circuits.formula.statements import Statement
from minewire.formats.circuits.formula.tokens import NAMES, STOP, Token

CONSTANT = re.compile("[TF][\N{COMBINING MACRON}\N{COMBINING OVERLINE}]?")
#: Letters with a `v` between them, as in `pvq`.
JOINED_BY_V = re.compile(r"[A-Z](?:v[A-Z])+|[a-d](?:v[a-d])+|[p-tx-z](?:v[p-tx-z])+")
#: The signs of Boolean algebra, in which products are often written without one.
_ALGEBRA = frozenset({"+", "⊕", "·", "⋅", "'", "\N{RIGHT SINGLE QUOTATION MARK}", "\N{PRIME}"})
_ENDS_OPERAND, _STARTS_OPERAND = NAMES | {"close", "prime"}, NAMES | {"open", "not"}


class Words:
    """The meaning of the words in some statements, judged by the style of them all."""

    def __init__(self, statements: list[Statement], is_latex: bool) -> None:
        tokens = [token for _, body in statements for token in (*body, STOP)]
        distinct = {token[:2] for token in tokens}
        self._stated = {text for kind, text in distinct if kind == "quoted"}
        self._stated.update(name.text for head, _ in statements for name in head)
        for name in (name for head, _ in statements for name in head if not name.text.isascii()):
            if name.kind == "word" and letters(name.text).have_overline():
                raise name.error(f"expected a plain name before '=', not {name.text}")
        self._functions = {head[0].text for head, _ in statements if len(head) > 1}
        self._words = {text for kind, text in distinct if kind == "word"} - self._stated
        self._names = self._stated | {text for kind, text in distinct if kind in NAMES}
        signs = {text: kind for kind, text in distinct if kind not in NAMES}
        self._is_latex, self._is_algebra = is_latex, is_latex or bool(signs.keys() & _ALGEBRA)
        # In LaTeX's algebra, letters side by side are the usual product, even beside a dot.
        self._writes_and = any(kind == "and" and sign != "\\cdot" for sign, kind in signs.items())
        self._is_tex_algebra = is_latex and bool(signs.keys() & {"+", "\\bar", "\\cdot"})
        self._side_by_side = [
            (left, right)
            for left, right in pairwise(tokens)
            if left.kind in _ENDS_OPERAND and right.kind in _STARTS_OPERAND and right.gap != "\n"
        ]
        #: The factors of each word that is not simply the name that it spells.
        self._meanings: dict[str, Letters] = {}
        in_doubt = {word for word in self._names - self._stated if CONSTANT.fullmatch(word)}
        in_doubt |= self._find_products(self._words_of_several_letters(), tokens)
        if self._side_by_side:
            self._refuse_unknown_operators(tokens)
        if in_doubt:
            word = next(token for token in tokens if token.text in in_doubt)
            raise word.error(_choice(letters(word.text)))

    def resolved(self, body: list[Token]) -> Iterator[Token]:
        """The tokens with each product as its names, and a prime for each bar."""
        for token in body:
            if token.kind != "word" or token.text not in self._meanings:
                yield token
                continue
            _, factors, counts = self._meanings[token.text]
            for place, (name, bars) in enumerate(zip(factors, counts, strict=True)):
                yield token._replace(text=name, gap="" if place else token.gap)
                yield from [token._replace(kind="prime", text="'", gap="")] * bars

    def _words_of_several_letters(self) -> dict[str, Letters]:
        """The words that could be products. On the way, a bar over a whole word becomes a NOT."""
        words = {}
        for word in self._words:
            _, factors, bars = spelling = letters(word)
            if bars[0] and len(set(bars)) == 1:
                self._meanings[word] = Letters(word, ["".join(factors)], bars[:1])
                self._names.add("".join(factors))
            # Outside LaTeX an underscore marks a name, unless each letter has one, as in x_1x_2.
            is_marked = "_" in word and not self._is_latex and "_" not in factors[0]
            if len(factors) > 1 and not (is_marked or (word.isascii() and "[" in word)):
                words[word] = spelling
        return words

    def _find_products(self, words: dict[str, Letters], tokens: list[Token]) -> set[str]:
        """Note the words that are surely products, and return those that only may be."""
        likely = {word for word in words if words[word].look_like_product()}
        uses = Counter(factor for word in likely for factor in set(words[word].factors))
        negated = likely and any(a.kind == "not" and b.text in likely for a, b in pairwise(tokens))
        touches = any(not right.gap for _, right in self._side_by_side)
        # A sum such as AB + BC shows the style by having no other products, and a shared letter.
        is_sum = self._is_algebra and max(uses.values(), default=0) > 1
        is_sum &= not (self._writes_and or self._side_by_side or negated)
        has_bars = any(any(words[word].bars) for word in likely)
        is_textbook = touches or is_sum or has_bars or bool(self._functions)
        is_textbook |= self._is_tex_algebra and not self._writes_and
        has_only_words = self._names == words.keys() and not (is_textbook or self._is_latex)
        if has_only_words and negated:
            return set()  # In AB + ~AC no letter is a name, and NOT takes a word as its operand.
        self._names.update(uses if is_textbook else ())
        for word, spelling in words.items() if is_textbook else ():
            is_spelt = len(self._names.intersection(spelling.factors)) == len(spelling.factors)
            if (word in likely or is_spelt) and not spelling.have_joined_bars():
                self._meanings[word] = spelling
        is_strict = touches or (is_textbook and bool(likely))
        unsplit = (word for word in words if self._meanings.get(word) != words[word])
        return {word for word in unsplit if self._is_in_doubt(words[word], is_strict)}

    def _is_in_doubt(self, spelling: Letters, is_among_products: bool) -> bool:
        """Whether a word that is not surely a product could still be one."""
        word, factors, bars = spelling
        is_glued = self._is_algebra and word[0] in self._names and word[1:].istitle()  # ACin
        if is_glued or self._names.issuperset(factors) or JOINED_BY_V.fullmatch(word):
            return True
        if any(bars) and word not in self._meanings:
            is_spelling = len(factors) > 2 and not (word.isupper() or spelling.have_overline())
            return not is_spelling or "".join(factors) in self._names
        if is_among_products:  # A capitalised word such as Cin is a name even here, but not Ax.
            return not word.istitle() or word[1:] in " ".join(RUNS)
        if spelling.look_like_product() or spelling.run() in RUNS[1:]:
            return self._is_algebra or not self._writes_and
        return self._is_algebra and not self._writes_and and spelling.could_be_product()

    def _refuse_unknown_operators(self, tokens: list[Token]) -> None:
        """Refuse a word that stands only where an operator or a function could, as in `a if b`."""
        sides = Counter(token for pair in self._side_by_side for token in pair)
        calls = {left for left, right in self._side_by_side if right.text == "(" and not right.gap}
        operands = self._stated | {token.text for token in tokens if token not in sides}
        for token in sides:
            word, is_between = token.text, sides[token] > 1
            if token in calls and word in self._functions:
                raise token.error(f"{word} is a result, which takes no arguments where it is used")
            if word in ("v", "V") and is_between and word not in self._stated:
                raise token.error(f'{word} may be OR or a name: write | or "{word}"')
            if token.kind not in NAMES or word in operands or word in self._meanings:
                continue
            if len(word) == 1:  # People type these for a cross, a cup or a cap, but not in `w x y`.
                neighbours = {chr(ord(word) - 1), chr(ord(word) + 1)}
                is_doubtful = is_between and word in "xXuUno" and not neighbours & self._names
            else:
                is_doubtful = word.isalpha() and (is_between or not self._is_algebra)
                is_doubtful |= token in calls and sum(map(str.isalpha, word)) > 1
            if is_doubtful:
                cure = f'use ~ & ^ | -> <-> or ITE(a, b, c), or for a name write "{word}"'
                raise token.error(f"{word} is not a known operator or function: {cure}")


def _choice(spelling: Letters) -> str:
    """The spellings that settle a word in doubt."""
    word, factors, bars = spelling
    product = " * ".join(name + "'" * count for name, count in zip(factors, bars, strict=True))
    if CONSTANT.fullmatch(word):
        return f'{word[0]} may be a constant or a name: write {int("T" in word)} or "{word[0]}"'
    if JOINED_BY_V.fullmatch(word):
        product = word.replace("v", " | ")
    elif spelling.have_joined_bars():
        cure = f'write {product}, or ~(...) around a product, or ~"{"".join(factors)}" for a name'
        return f"the overlines in {word} may be one line or several: {cure}"
    return f'{word} may be one name or several: write "{word}" or {product}'
