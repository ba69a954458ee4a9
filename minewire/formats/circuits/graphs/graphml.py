"""Circuits as GraphML."""

import ast
import re
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

from minewire.core.circuit import Circuit
from minewire.core.errors import InputError, warn
from minewire.formats.circuits.graphs.graph import (
    LISTS,
    GraphNode,
    from_nodes,
    output_mark,
)
from minewire.formats.circuits.graphs.xml_document import Document
from minewire.formats.jsontext import parse_json_object
from minewire.formats.text import excerpt

_QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_ITEM = re.compile(rf"""{_QUOTED}|[^\s,]++""")


def parse_graphml(text: str) -> Circuit:
    """The circuit of a GraphML file that holds one directed graph."""
    document = Document(text, is_circuit=True)
    drivers: dict[str, list[str]] = {name: [] for name, _, _ in document.nodes}
    for source, target, _ in document.edges:
        drivers[target].append(source)
    nodes = [
        GraphNode(name, document.defaults["node"] | own, drivers[name], line)
        for name, own, line in document.nodes
    ]
    labels = _usable_labels(nodes)

    def labelled(keys: Iterable[Hashable]) -> list[Hashable]:
        return [labels.get(key, key) for key in keys]

    values = document.defaults["graph"] | document.values
    ports = {key: labelled(_names(text)) for key, text in values.items() if key in LISTS}
    renamed = (
        node._replace(key=labels.get(node.key, node.key), drivers=labelled(node.drivers))
        for node in nodes
    )
    if "quantifiers" in values:
        return from_nodes(renamed, ports | {"quantifiers": _quantifiers(values["quantifiers"])})
    return from_nodes(renamed, ports)


def _quantifiers(text: str) -> Any:
    """The order for best play, as JSON, or as text in the form of `--order`."""
    return parse_json_object(f'{{"order": {text}}}')["order"] if text.startswith("[") else text


def _usable_labels(nodes: list[GraphNode]) -> dict[Hashable, Hashable]:
    """The labels that can name their nodes, by id. Gates often share one, such as AND."""
    counts = Counter(node.attributes.get("label", node.key) for node in nodes)
    labels = {}
    for node in nodes:
        if (label := node.attributes.get("label")) is None:
            continue
        if counts[label] == 1:
            labels[node.key] = label
        elif node.attributes.get("type", "").lower() == "input" or output_mark(label, node):
            cause = f"several nodes have the label {label}, so this pin is named {node.key}"
            warn(f"{cause}; give it a label of its own", node.line)
    return labels


def _names(listed: str) -> list[str]:
    """GraphML has no lists, so one is text: `a b`, `a, b`, or a list as Python or JSON spells it.

    >>> _names("a, b[0]"), _names('["a", "b c"]')
    (['a', 'b[0]'], ['a', 'b c'])
    """
    if listed.startswith("[") and listed.endswith("]"):
        listed = listed[1:-1]
    try:
        return [
            ast.literal_eval(item) if re.fullmatch(_QUOTED, item) else item
            for item in _ITEM.findall(listed)
        ]
    except (SyntaxError, ValueError):
        raise InputError(f"{excerpt(listed)} is not a list of nodes") from None
