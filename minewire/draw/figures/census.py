"""The picture of the census: all 512 sets of numbers, each a square."""

from collections import Counter
from collections.abc import Mapping

from minewire.draw.scene import INK, PAPER, Box, Scene, Shape, Text, beside, disc, stacked
from minewire.gadgets.tiles.census import EASY, HARD, Standing

#: They differ in lightness, and P has its letter.
_FILLS = {HARD: "#0a4a96", EASY: "#f2b84b", None: "#eef0f3"}
_DOWN, _ACROSS = "0123", "45678"


def census_scene(census: Mapping[str, Standing]) -> Scene:
    """A row for each choice among the numbers 0 to 3, and a column for each among 4 to 8."""
    rows, columns = ([name for name in census if set(name) <= set(d)] for d in (_DOWN, _ACROSS))
    scene: Scene = []
    for y, low in enumerate(rows):
        scene.append(Text(low or "none", (-0.3, y + 0.5), 0.6, anchor=1))
        for x, high in enumerate(columns):
            standing = census[low + high]
            scene += _square(standing.verdict, x, y, is_least=standing.by == low + high)
    for x, high in enumerate(columns):
        scene += [Text(d, (x + 0.5, -0.5 - 0.65 * up), 0.6) for up, d in enumerate(high[::-1])]
    counts = Counter(standing.verdict for standing in census.values())
    keys = [(_square(v, 0, 0, False), f"{v or 'open'}: {counts[v]} sets") for v in _FILLS]
    keys.append((_square(HARD, 0, 0, True), "has a theorem of its own"))
    legend = beside((beside([square, [Text(words, size=0.6)]], 0.3) for square, words in keys), 1)
    how = Text("A square is the set of the numbers on its left and above it.", size=0.6)
    return stacked([scene, legend, [how]], 0.6)


def _square(verdict: str | None, x: int, y: int, is_least: bool) -> Scene:
    middle = x + 0.5, y + 0.5
    scene: Scene = [Shape(Box(x, y, x + 1, y + 1).corners, _FILLS[verdict], PAPER, 0.08)]
    scene += [Text("P", middle, 0.6, INK)] * (verdict == EASY)
    return scene + [disc(middle, 0.2, PAPER)] * is_least
