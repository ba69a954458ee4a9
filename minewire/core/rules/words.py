"""A rule in words, for figures, worksheets and the page."""

from minewire.core.rules.tiling import Tiling

_NEIGHBOURS = {
    "square-4": "the 4 cells that share a side with it",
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
    """What a number says.

    >>> from minewire.core.rules.tiling import NAMED
    >>> rule_sentences(NAMED["knight"])
    ["A number counts the mines in the 8 cells that are a knight's move away."]
    """
    return [f"A number counts the mines in {neighbour_words(tiling)}."]
