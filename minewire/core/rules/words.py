"""A rule in words, for figures, worksheets and the page."""

from collections.abc import Mapping

import numpy as np

from minewire.core.rules.definitions import Definition, is_about_clues
from minewire.core.rules.tiling import Tiling
from minewire.core.rules.variants import VARIANTS

_NEIGHBOURS = {
    "square-4": "the 4 cells that share a side with it",
    "square-24": "the 24 other cells of the 5x5 block round it",
    "tri-3": "the 3 cells that share a side with it",
    "knight": "the 8 cells that are a knight's move away",
    "cross": "the 8 cells up to two steps away in its row and its column",
}


def neighbour_words(tiling: Tiling) -> str:
    """Which cells are a cell's neighbours."""
    if tiling.is_ordinary:
        return f"the {tiling.degree} cells that touch it"
    return _NEIGHBOURS.get(tiling.name, f"the {tiling.degree} cells that the key shows round it")


def rule_sentences(tiling: Tiling) -> list[str]:
    """What a number says, and what the mines may not do.

    >>> from minewire.core.rules.tiling import NAMED
    >>> rule_sentences(NAMED["knight"])
    ["A number counts the mines in the 8 cells that are a knight's move away."]
    """
    near, sentences = neighbour_words(tiling.base), []
    for variant, definition in zip(tiling.variants, tiling.definitions, strict=True):
        if variant in VARIANTS:
            sentences.append(VARIANTS[variant].words.format(near))
            continue
        if is_about_clues(definition):
            seen = "the cells that the key shows round it" if "sees" in definition else near
            sentences.append(_clue_words(definition, seen))
        sentences += map(_pattern_words, definition.get("forbidden", []))
    if not any(map(is_about_clues, tiling.definitions)):
        sentences.insert(0, f"A number counts the mines in {near}.")
    return sentences


def _clue_words(definition: Definition, seen: str) -> str:
    if "patterns" in definition:
        return f"A number follows from the pattern of the mines in {seen}, by the rule's table."
    weights = definition.get("weights")
    if isinstance(weights, Mapping):
        seen += f", each as {weights['light']} on a light cell and {weights['dark']} on a dark one"
    elif weights:
        seen += f", with the weights {', '.join(map(str, weights))}"
    if "shows" not in definition:
        return f"A number counts the mines in {seen}."
    table = sorted(
        (int(score), np.ravel(shown).tolist()) for score, shown in definition["shows"].items()
    )
    shows = ", ".join(f"{score} as {' or '.join(map(str, shown))}" for score, shown in table)
    return f"A number shows the count of the mines in {seen}: {shows}."


def _pattern_words(pattern: Definition) -> str:
    kinds = {"mines": "mines", "safe": "safe cells"}
    parts = (
        f"{kind} at the steps {' '.join(f'({i},{j})' for i, j in pattern[key])}"
        for key, kind in kinds.items()
        if pattern.get(key)
    )
    return f"No cell has {' and '.join(parts)} from it."
