"""Hamiltonian cycle. The input `v:s` says that the cycle reaches the node v after s steps.

One cycle can be walked from any node and in two directions, and must still be one solution. So it
starts at the graph's first node, and goes on to the earlier of that node's two neighbours on it.
"""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from minewire.core.expressions.counting import exactly
from minewire.core.expressions.signal import FALSE, TRUE, Signal, all_of, any_of
from minewire.encode.encoding import Bits, Encoding, check_size, chosen, undirected
from minewire.encode.stored import state

if TYPE_CHECKING:
    import networkx as nx


def hamiltonian_cycle(graph: "nx.Graph[Any]") -> Encoding[list[Hashable]]:
    """Walk along edges through every node once, and back to the start. That takes three nodes.

    The answer is the list of the nodes in that order.
    """
    graph = undirected(graph)
    nodes, n = list(graph), len(graph)
    check_size(4 * n * n)

    def reaches(node: Hashable, steps: int) -> Signal:
        if node == nodes[0] or steps == 0:
            return TRUE if node == nodes[0] and steps == 0 else FALSE
        is_beside_start = steps in (1, n - 1)
        if is_beside_start and not graph.has_edge(nodes[0], node):
            return FALSE
        return Signal(f"{node}:{steps}")

    at = {node: [reaches(node, steps) for steps in range(n)] for node in nodes}

    rules = [exactly(1, at[node]) for node in nodes]
    rules += [exactly(1, [at[node][steps] for node in nodes]) for steps in range(n)]
    rules += [
        any_of([~at[node][steps], *(at[other][steps + 1] for other in graph[node])])
        for node in nodes
        for steps in range(1, n - 1)
    ]
    rules += [
        any_of([~at[node][1], *(at[later][n - 1] for later in nodes[place + 1 :])])
        for place, node in enumerate(nodes[1:], 1)
    ]

    def read(bits: Bits) -> list[Hashable]:
        return sorted(nodes, key=lambda node: chosen(at[node], bits))

    def write(cycle: list[Hashable]) -> list[str]:
        return ["cycle: " + " ".join(map(str, [*cycle, cycle[0]]))]

    parts = {node: [signal for signal in at[node] if signal.name] for node in nodes}
    stated = state("hamiltonian_cycle", graph=graph)
    return Encoding(all_of([n >= 3, *rules]), parts, read, write, stated, graph)
