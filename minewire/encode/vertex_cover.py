"""Vertex cover. The input that is named after a node says that the node is in the cover."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from minewire.core.expressions.counting import at_most
from minewire.core.expressions.signal import Signal, all_of
from minewire.encode.encoding import Bits, Encoding, check_size, undirected, whole_number
from minewire.encode.stored import state

if TYPE_CHECKING:
    import networkx as nx


def vertex_cover(graph: "nx.Graph[Any]", k: int) -> Encoding[set[Hashable]]:
    """Choose at most k nodes, so that every edge has one of them as an end.

    The answer is the set of those nodes.
    """
    graph, k = undirected(graph), whole_number("k", k)
    check_size(max(len(graph), graph.number_of_edges()))
    taken = {node: Signal(str(node)) for node in graph}

    covered = [(taken[u] | taken[v]).named(f"{u} or {v} is taken") for u, v in graph.edges]
    few = at_most(k, taken.values())

    def read(bits: Bits) -> set[Hashable]:
        return {node for node in graph if bits[taken[node].name]}

    def write(cover: set[Hashable]) -> list[str]:
        return ["cover: " + (" ".join(str(node) for node in graph if node in cover) or "empty")]

    parts = {node: [signal] for node, signal in taken.items()}
    stated = state("vertex_cover", graph=graph, k=k)
    return Encoding(all_of([*covered, few]), parts, read, write, stated, graph)
