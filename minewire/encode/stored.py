"""A problem as a board file holds it: the reduction's name, and its arguments as JSON."""

from collections.abc import Mapping
from typing import Any

from minewire.core.errors import InputError


def state(name: str, **arguments: Any) -> dict[str, Any]:
    """The note for a reduction. A graph is its nodes, and its edges as places among those."""
    if (graph := arguments.get("graph")) is not None:
        places = {node: place for place, node in enumerate(graph)}
        arguments["graph"] = {
            "nodes": [node if type(node) is int else str(node) for node in graph],
            "edges": [[places[u], places[v]] for u, v in graph.edges],
        }
    return {"name": name, **arguments}


def stated_arguments(note: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments with which the reduction gives the same problem again."""
    arguments = {key: value for key, value in note.items() if key != "name"}
    if "graph" in arguments:
        import networkx as nx

        nodes, edges = note["graph"]["nodes"], note["graph"]["edges"]
        graph = arguments["graph"] = nx.empty_graph(list(nodes))
        if len(graph) < len(nodes):
            raise InputError("a node is listed twice")
        graph.add_edges_from((nodes[u], nodes[v]) for u, v in edges)
    return arguments
