"""Circuits as networkx graphs, and back."""

import re
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from minewire.core.circuit import Circuit
from minewire.core.errors import InputError
from minewire.core.problems import read_order
from minewire.core.signals import find_buses
from minewire.formats.circuits.netlist import Netlist, sequential
from minewire.formats.text import excerpt

if TYPE_CHECKING:
    import networkx as nx

#: The attributes of a whole graph that mean something. Each is a list of names.
LISTS = ("inputs", "outputs", "msb_first")
#: The attributes with which other tools negate an edge or a node, as in an and-inverter graph.
NEGATING = re.compile(r"(?:is_?)?(?:inv(?:ert(?:ed)?)?|neg(?:ated?)?|complement(?:ed)?|not)", re.I)
_TRUTH = {"true": True, "1": True, "1.0": True, "false": False, "0": False, "0.0": False}


class GraphNode(NamedTuple):
    """A node of a graph in memory or in a file, with the nodes that drive it."""

    key: Hashable
    attributes: Mapping[str, Any]
    drivers: Sequence[Hashable]
    line: int | None = None


def from_graph(graph: "nx.DiGraph[Any]") -> Circuit:
    """The circuit that a DiGraph or MultiDiGraph describes."""
    for source, target, attributes in graph.edges(data=True):
        refuse_negation(attributes, f"the edge from {source} to {target}")
    nodes = [
        GraphNode(key, attributes, [driver for driver, _ in graph.in_edges(key)])
        for key, attributes in graph.nodes(data=True)
    ]
    return from_nodes(nodes, graph.graph)


def from_nodes(nodes: Iterable[GraphNode], attributes: Mapping[str, Any]) -> Circuit:
    """The circuit of a graph's nodes and its own `attributes`, which may order the ports."""
    netlist = Netlist()
    by_name: dict[str, GraphNode] = {}
    for node in nodes:
        if by_name.setdefault(str(node.key), node) is not node:
            raise InputError(f"two nodes have the name {node.key}", line=node.line)
    kinds = {name: _kind(name, node) for name, node in by_name.items()}

    inputs = _listed(attributes, "inputs", by_name)
    for name in dict.fromkeys([*inputs, *(name for name in kinds if kinds[name] == "input")]):
        if kinds[name] != "input":
            raise InputError(f"the graph lists {name} as an input, but its type is {kinds[name]}")
        netlist.add_input(name, by_name[name].line)
    for name, node in by_name.items():
        if kinds[name] != "input":
            netlist.add_gate(name, kinds[name], map(str, node.drivers), node.line)

    marks = {name: output_mark(name, node) for name, node in by_name.items()}
    outputs = _listed(attributes, "outputs", by_name)
    for name in dict.fromkeys([*outputs, *(name for name in marks if marks[name])]):
        node = by_name[name]
        if marks[name] is False:
            cause = f"the graph lists {name} as an output, but the node has output=False"
            raise InputError(cause, line=node.line)
        netlist.add_output(str(node.attributes.get("output_name", name)), node.line, name)
    if "msb_first" in attributes:
        ports = (str(node.attributes.get("output_name", name)) for name, node in by_name.items())
        netlist.msb_first.update(_listed(attributes, "msb_first", find_buses(ports), "buses"))
    circuit = netlist.build()
    if isinstance(encoding := attributes.get("encoding"), Mapping):
        circuit = replace(circuit, encoding=encoding)
    if stated := attributes.get("quantifiers"):
        return replace(circuit, quantifiers=read_order(stated, circuit.inputs))
    return circuit


def refuse_negation(attributes: Mapping[str, Any], owner: str, line: int | None = None) -> None:
    """Other attributes are notes, but one such as `inverted` would change the function."""
    for key, value in attributes.items():
        if NEGATING.fullmatch(str(key)) and value and _TRUTH.get(str(value).lower(), True):
            cause = f"{owner} has the attribute {key}, which is not read; use a node of type not"
            raise InputError(cause, line=line)


def _kind(name: str, node: GraphNode) -> str:
    refuse_negation(node.attributes, f"the node {name}", node.line)
    if node.attributes.get("type") in (None, ""):
        cause = f"the node {name} has no type; give it the attribute type, such as input or nand"
        raise InputError(cause, line=node.line)
    kind = str(node.attributes["type"]).strip().lower()
    if kind in ("dff", "latch", "ff"):
        raise sequential(name, node.line)
    if kind == "input" and node.drivers:
        raise InputError(f"{name} is an input, but {node.drivers[0]} drives it", line=node.line)
    return kind


def output_mark(name: str, node: GraphNode) -> bool | None:
    """Whether a node says that it is an output, or None if it does not say."""
    if (mark := node.attributes.get("output")) is None:
        return None
    if (truth := _TRUTH.get(str(mark).lower())) is None:
        cause = f"the node {name} has output={excerpt(mark)}, which is neither true nor false"
        raise InputError(cause, line=node.line)
    return truth


def _listed(
    attributes: Mapping[str, Any], key: str, known: Container[str], what: str = "nodes"
) -> list[str]:
    listed = attributes.get(key, ())
    if isinstance(listed, str | set | frozenset) or not isinstance(listed, Iterable):
        raise InputError(f"the graph's {key} must be a list of {what}, not {excerpt(listed)}")
    names: dict[str, None] = {}
    for name in map(str, listed):
        if name not in known:
            raise InputError(f"the graph's {key} list {name}, which is not one of its {what}")
        if name in names:
            raise InputError(f"the graph's {key} list {name} twice")
        names[name] = None
    return list(names)


def to_graph(circuit: Circuit) -> "nx.DiGraph[str]":
    """The circuit as a DiGraph, or as a MultiDiGraph if a gate reads one signal twice.

    An output whose name is not that of its node, such as the output `f` of a formula with an
    input `f`, has the name in the node's attribute `output_name`.
    """
    from minewire.formats.circuits.graphs.shown import CircuitGraph, CircuitMultiGraph

    repeats = any(len(set(node.fanin)) < len(node.fanin) for node in circuit.nodes)
    graph: nx.DiGraph[str] = CircuitMultiGraph() if repeats else CircuitGraph()
    names = [node.name for node in circuit.nodes]
    # Node order gives the port order too where it can, for formats that cannot hold the lists.
    places = {index: place for place, index in enumerate(circuit.outputs.values(), 1)}
    gates = (index for index, node in enumerate(circuit.nodes) if node.type != "input")
    for index in [*circuit.inputs.values(), *sorted(gates, key=lambda i: places.get(i, 0))]:
        graph.add_node(names[index], type=circuit.nodes[index].type)
    graph.add_edges_from((names[i], node.name) for node in circuit.nodes for i in node.fanin)
    graph.graph.update(inputs=list(circuit.inputs), outputs=[])
    if circuit.msb_first:
        graph.graph["msb_first"] = sorted(circuit.msb_first)
    if circuit.quantifiers:
        graph.graph["quantifiers"] = [[action, list(bits)] for action, bits in circuit.quantifiers]
    if circuit.encoding:
        graph.graph["encoding"] = circuit.encoding
    for port, index in circuit.outputs.items():
        name = names[index]
        if "output" in graph.nodes[name]:  # A node is one port, so a second port gets a buffer.
            name = port
            while name in graph:
                name += "'"
            graph.add_node(name, type="buf")
            graph.add_edge(names[index], name)
        graph.nodes[name]["output"] = True
        if name != port:
            graph.nodes[name]["output_name"] = port
        graph.graph["outputs"].append(name)
    return graph
