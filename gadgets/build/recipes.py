"""Gadgets as planar networks of others."""

from collections.abc import Sequence
from typing import NamedTuple

from minewire.gadgets.files.writer import PRIME


class Node(NamedTuple):
    """A part: its kind, and the links at the kind's ports, which lie clockwise in that order.

    A prime negates a link there. A link that only one node has is a port of the whole.
    """

    kind: str
    links: tuple[str, ...]


def _recipe(text: str) -> tuple[Node, ...]:
    return tuple(Node(kind, tuple(links)) for kind, *links in map(str.split, text.split(",")))


# A tester-adder says that just one of three things holds, and here each of p, q and m is a minterm.
_RING = "tester-adder q x' p, tester-adder p z m1, splitter a m2 m1, tester-adder m2 c' q"

#: By kind, the ways to make one, whose ports lie clockwise in the kind's order. Each node but the
#: first shares one or two links with those before it.
RECIPES = {
    "splitter": [_recipe("splitter x y z")],
    "and": [
        _recipe(f"{_RING}, variable c"),
        _recipe("adder-multiplier x z a c, variable c"),
    ],
    "xor": [
        _recipe("tester-adder q x' p, tester-adder p z m, tester-adder m c' q"),
        _recipe("adder-multiplier x z a c, variable a"),
        # With n = x AND z, just one of x and z is 1 when one of them is and n is not.
        _recipe(
            "and x1 z1 n, splitter x x1 x2, splitter z z2 z1, splitter n n1 n2,"
            "and n1' z2 p, and x2 n2' q, and q' p' c'"
        ),
    ],
    "adder-multiplier": [
        _recipe(_RING),
        _recipe("xor x z1 d, splitter z z2 z1, splitter d d1 c, and d1' z2 a"),
    ],
    "crossover": [
        _recipe(
            "xor x1 z1 c, splitter x x1 x2, splitter z z2 z1, splitter c c1 c2,"
            "xor c1 z2 y, xor x2 c2 w"
        )
    ],
}


def with_windows(recipe: Sequence[Node]) -> list[Node]:
    """The recipe with a window in every ring, so that a player gets inside."""
    nodes: list[Node] = []
    for kind, links in recipe:
        earlier = {link.removesuffix(PRIME) for node in nodes for link in node.links}
        known = [link for link in links if link.removesuffix(PRIME) in earlier]
        if len(known) > 1:
            link = known[0].removesuffix(PRIME)
            nodes.append(Node("window", (link, f"beyond {link}")))
            links = tuple(f"beyond {each}" if each == known[0] else each for each in links)
        nodes.append(Node(kind, links))
    return nodes
