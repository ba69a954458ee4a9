"""The letters of a word, and whether they run as in a product, `ABD`, or as in a name, `carry`."""

import re
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

#: The runs of the alphabet from which textbooks take their variables.
RUNS = ("abcdefgh", "pqrs", "uvwxyz", "ABCDEFGH", "PQRS", "UVWXYZ")
#: A letter with its accents, its bars and its subscript.
_LETTER = re.compile(r".(?:[\W\d\N{SUBSCRIPT ZERO}-\N{SUBSCRIPT NINE}]|_\d|_.(?=._)|_.*)*+")
_MACRON, _DOUBLE = "\N{COMBINING MACRON}", "\N{COMBINING DOUBLE OVERLINE}"
_BARS = re.compile(f"[{_MACRON}\N{COMBINING OVERLINE}{_DOUBLE}]+")


class Letters(NamedTuple):
    """A word, the factors that it has if it is a product, and the number of bars above each."""

    word: str
    factors: list[str]
    bars: list[int]

    def run(self) -> str:
        """The run that all the letters are from, if there is one."""
        initials = "".join(factor[0] for factor in self.factors)
        return next((run for run in RUNS if not initials.strip(run)), "")

    def look_like_product(self) -> bool:
        """Whether they are different letters of one run, or capitals with an overline on some.

        Only the first run spells words, such as `bad`, so there they must be two, or rise.
        """
        if not (run := self.run()):
            return len(set(self.bars)) > 1 and self.have_overline() and self.word.isupper()
        is_ordered = len(self.factors) == 2 or self.factors == sorted(self.factors)
        return len(set(self.factors)) == len(self.factors) and (is_ordered or run != RUNS[0])

    def could_be_product(self) -> bool:
        """Whether they are of one run, or are as few as in `SAB` or `en`, or as in `p1g0`."""
        most = 3 if self.word.isupper() else 2 if self.word.islower() else 0
        is_short = len("".join(self.factors)) <= most
        return is_short or bool(self.run()) or min(map(len, self.factors)) > 1

    def have_overline(self) -> bool:
        """Whether a bar cannot be spelling, as the macron of `māja` is and that of `Ā` is not."""
        return all(self.bars) or bool(_BARS.search(normalize("NFC", self.word)))

    def have_joined_bars(self) -> bool:
        """Whether the bars of two letters form one line. Macrons leave a gap between them."""
        return any(map(all, pairwise(self.bars))) and _MACRON not in normalize("NFD", self.word)


def letters(word: str) -> Letters:
    """The letters of a word, each with its subscript or its index."""
    found = _LETTER.findall(normalize("NFD", word))
    if word.isascii():
        return Letters(word, found, [0] * len(found))
    # A letter and its subscript may each have the same bar above them.
    runs = [max(_BARS.findall(letter), key=len, default="") for letter in found]
    names = [normalize("NFC", _BARS.sub("", letter)) for letter in found]
    return Letters(word, names, [len(run) + run.count(_DOUBLE) for run in runs])
