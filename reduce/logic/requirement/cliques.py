"""Covering the edges of a graph with few, large cliques, greedily: the best cover is NP-hard."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

#: The neighbours of each vertex.
Graph = Mapping[int, set[int]]


def graph_of(edges: Iterable[Sequence[int]]) -> defaultdict[int, set[int]]:
    """The graph that has these edges."""
    graph: defaultdict[int, set[int]] = defaultdict(set)
    for first, second in edges:
        graph[first].add(second)
        graph[second].add(first)
    return graph


def is_clique(graph: Graph, vertices: Sequence[int]) -> bool:
    """Whether every two of these vertices are neighbours."""
    members = set(vertices)
    return all(len(members & graph.get(vertex, set())) == len(vertices) - 1 for vertex in vertices)


def remove_edges(graph: Graph, clique: Sequence[int]) -> None:
    """Take a clique's edges out of the graph."""
    for vertex in clique:
        graph[vertex].difference_update(clique)


def cover(graph: Graph, uncovered: Graph) -> Iterator[tuple[int, ...]]:
    """Cliques of `graph`, for as long as one needs fewer wires than its `uncovered` edges do.

    Their edges are taken out of `uncovered`. Cliques may share edges, as those of a Sudoku do.

    >>> edges = [(1, 2), (1, 3), (2, 3), (3, 4)]
    >>> list(cover(graph_of(edges), left := graph_of(edges))), left[3]
    ([(1, 2, 3)], {4})
    """
    while heap := sorted(
        (-gain, clique)
        for clique in _candidates(graph, uncovered)
        if (gain := _gain(uncovered, clique)) > 1
    ):
        # Gains only fall, so a clique whose gain still stands is the best.
        while heap:
            promised, clique = heapq.heappop(heap)
            clique = tuple(vertex for vertex in clique if not uncovered[vertex].isdisjoint(clique))
            if (gain := _gain(uncovered, clique)) >= -promised:
                remove_edges(uncovered, clique)
                yield clique
            elif gain > 1:
                heapq.heappush(heap, (-gain, clique))


def _gain(uncovered: Graph, clique: Sequence[int]) -> float:
    """How many ends of uncovered edges each vertex of a clique stands for, if it has any."""
    members = set(clique)
    ends = [count for vertex in clique if (count := len(uncovered[vertex] & members))]
    return sum(ends) / max(len(ends), 1)


def _candidates(graph: Graph, uncovered: Graph) -> Iterator[tuple[int, ...]]:
    """Maximal cliques that together hold every uncovered edge."""
    waiting = {vertex: set(others) for vertex, others in uncovered.items()}
    for vertex in sorted(waiting):
        while waiting[vertex]:
            clique = _grow(graph, uncovered, vertex, min(waiting[vertex]))
            remove_edges(waiting, clique)
            yield clique


def _grow(graph: Graph, uncovered: Graph, first: int, second: int) -> tuple[int, ...]:
    """A maximal clique round an edge. Vertices with many uncovered edges go in first."""
    clique, common = [first, second], graph[first] & graph[second]
    near = common.union(clique)
    for vertex in sorted(common, key=lambda v: (-len(uncovered[v] & near), v)):
        if vertex in common:
            clique.append(vertex)
            common &= graph[vertex]
    return tuple(sorted(clique))
