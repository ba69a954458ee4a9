"""The numbers to which a board is to keep, as users write them."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from minewire.core.errors import InputError
from minewire.core.rules.tiling import Tiling

#: Numbers as a list, or as text such as "4,5" or "45".
AnyNumbers: TypeAlias = str | Iterable[int] | None


def parse_numbers(given: AnyNumbers, tiling: Tiling) -> frozenset[int] | None:
    """The numbers to which a board is to keep.

    >>> from minewire.core.rules.tiling import SQUARE
    >>> [sorted(parse_numbers(text, SQUARE)) for text in ("4,5", "045", "{5}")]
    [[4, 5], [0, 4, 5], [5]]
    """
    if given is None:
        return None
    if tiling.variants:
        raise InputError("numbers are restricted under the ordinary rules, not under a variant")
    is_text = isinstance(given, str | int)
    words = re.findall(r"[^\s,{}]+", str(given)) if is_text else list(map(str, given))
    if is_text and len(words) == 1 and tiling.degree < 10:
        words = list(words[0])
    if not words or not set(words) <= set(map(str, range(tiling.degree + 1))):
        raise InputError(
            f"the numbers are some of 0 to {tiling.degree}, such as 4,5; not {given!r}"
        )
    return frozenset(map(int, words))
