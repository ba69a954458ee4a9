"""Graph colouring. The input `v:c` says that the node v has the colour c."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from minewire.core.expressions.counting import exactly
from minewire.core.expressions.signal import Signal, all_of
from minewire.encode.encoding import Bits, Encoding, check_size, chosen, undirected, whole_number
from minewire.encode.stored import state

if TYPE_CHECKING:
    import networkx as nx


def colouring(graph: "nx.Graph[Any]", k: int) -> Encoding[dict[Hashable, int]]:
    """Give each node one of the colours 0 to k - 1, so that no edge joins two of one colour.

    The answer is a dict from node to colour. Colourings count apart if they only swap colours.
    """
    graph, k = undirected(graph), whole_number("k", k)
    check_size(k * max(len(graph), graph.number_of_edges()))
    has = {node: [Signal(f"{node}:{colour}") for colour in range(k)] for node in graph}

    one_each = [exactly(1, has[node]) for node in graph]
    ends_differ = [
        (~has[u][colour] | ~has[v][colour]).named(f"{u} or {v} is not {colour}")
        for u, v in graph.edges
        for colour in range(k)
    ]

    def read(bits: Bits) -> dict[Hashable, int]:
        return {node: chosen(has[node], bits) for node in graph}

    def write(colours: dict[Hashable, int]) -> list[str]:
        return [
            f"colour {colour}: " + " ".join(str(node) for node in graph if colours[node] == colour)
            for colour in sorted(set(colours.values()))
        ]

    stated = state("colouring", graph=graph, k=k)
    return Encoding(all_of(one_each + ends_differ), has, read, write, stated, graph)
