"""Circuits as the JSON of `networkx.node_link_data`.

networkx's own reader would merge repeated nodes and edges and invent missing ones in silence.
"""

from collections.abc import Hashable
from typing import Any

from minewire.core.circuit import Circuit
from minewire.core.errors import InputError
from minewire.formats.circuits.graphs.graph import LISTS, GraphNode, from_nodes, refuse_negation
from minewire.formats.circuits.netlist import check_connections, check_gates
from minewire.formats.text import excerpt


def node_link_circuit(content: dict[str, Any]) -> Circuit:
    """The circuit of a node-link file, whose edges are under "edges" or "links"."""
    if content.get("directed", True) is not True:
        raise InputError("the graph is not directed, so it does not say which node drives which")
    if "edges" in content and "links" in content:
        raise InputError('the file has both "edges" and "links"')

    nodes = [(_node(node["id"]), node) for node in _entries(content, "nodes", ("id",))]
    drivers: dict[Hashable, list[Hashable]] = {}
    for node, _ in nodes:
        if node in drivers:
            raise InputError(f"two nodes have the name {node}")
        drivers[node] = []
    seen: set[tuple[Hashable, Hashable, str | None]] = set()
    for edge in _entries(content, "links" if "links" in content else "edges", ("source", "target")):
        source, target = _node(edge["source"]), _node(edge["target"])
        for end in (source, target):
            if end not in drivers:
                raise InputError(f"an edge names {excerpt(end)}, which is not one of the nodes")
        if len(edge) > 2:
            refuse_negation(edge, f"the edge from {source} to {target}")
        key = repr(edge.get("key", -1 - len(seen))) if content.get("multigraph", True) else None
        if (source, target, key) in seen:
            cause = f"the edge from {source} to {target} occurs twice"
            raise InputError(f"{cause}, which needs a multigraph and two different keys")
        seen.add((source, target, key))
        drivers[target].append(source)

    attributes = content.get("graph") or {}
    if not isinstance(attributes, dict):
        raise InputError(f'"graph" must be an object, not {excerpt(attributes)}')
    ports = {
        side: [_node(key) for key in listed] if isinstance(listed, list) else listed
        for side, listed in attributes.items()
        if side in LISTS
    }
    graph_nodes = (GraphNode(key, node, drivers[key]) for key, node in nodes)
    return from_nodes(graph_nodes, attributes | ports)


def _entries(content: dict[str, Any], key: str, fields: tuple[str, ...]) -> list[dict[str, Any]]:
    if not isinstance(entries := content.get(key), list):
        raise InputError(f'a node-link file needs a list "{key}"')
    (check_gates if key == "nodes" else check_connections)(len(entries))
    for index, entry in enumerate(entries):
        if not isinstance(entry, dict) or not all(field in entry for field in fields):
            wanted = " and ".join(f'"{field}"' for field in fields)
            raise InputError(f'entry {index} of "{key}" lacks {wanted}: {excerpt(entry)}')
    return entries


def _node(value: Any, depth: int = 0) -> Hashable:
    """The node that a JSON value stands for. networkx writes a tuple as a list."""
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, list) and depth < 20:
        return tuple(_node(item, depth + 1) for item in value)
    raise InputError(f"{excerpt(value)} cannot name a node")
