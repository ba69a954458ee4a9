"""Circuits as GraphML.

networkx's own reader gives no line numbers, ignores the defaults of keys, and merges repeated
nodes in silence, so this one listens to the XML parser directly.
"""

import ast
import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, NoReturn
from xml.parsers import expat

from minewire.core.circuit import Circuit
from minewire.core.errors import InputError, warn
from minewire.formats.circuits.graphs.graph import (
    LISTS,
    NEGATING,
    GraphNode,
    from_nodes,
    output_mark,
    refuse_negation,
)
from minewire.formats.circuits.netlist import SizeMeter
from minewire.formats.jsontext import parse_json_object
from minewire.formats.limits import MAX_NESTING, MAX_XML_ITEMS
from minewire.formats.text import excerpt

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
#: The elements that hold the text on a node, in yEd and in yEd Live.
_LABEL = re.compile(r"http://www\.yworks\.com/\S* (?:NodeLabel|Label\.Text)")
_MEANINGFUL = frozenset({"type", "output", "output_name", "quantifiers", *LISTS})
_QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_ITEM = re.compile(rf"""{_QUOTED}|[^\s,]++""")


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str]
    line: int
    text: list[str] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)

    def get(self, name: str) -> str:
        if name not in self.attributes:
            raise self.error(f"the <{self.tag}> has no {name}")
        return self.attributes[name]

    def error(self, cause: str) -> InputError:
        return InputError(cause, line=self.line)


def parse_graphml(text: str) -> Circuit:
    """The circuit of a GraphML file that holds one directed graph."""
    document = _Document()
    document.read(text)
    if document.graph is None:
        raise InputError("the file holds no <graph>")
    drivers: dict[str, list[str]] = {name: [] for name, _, _ in document.nodes}
    for source, target, line in document.edges:
        for end in (source, target):
            if end not in drivers:
                cause = f"the edge names {excerpt(end)}, which is not one of the nodes"
                raise InputError(cause, line=line)
        drivers[target].append(source)
    nodes = [
        GraphNode(name, document.defaults["node"] | values, drivers[name], line)
        for name, values, line in document.nodes
    ]
    labels = _usable_labels(nodes)

    def labelled(keys: Iterable[Hashable]) -> list[Hashable]:
        return [labels.get(key, key) for key in keys]

    values = document.defaults["graph"] | document.graph.values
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


def _has_meaning(attribute: str) -> bool:
    return attribute in _MEANINGFUL or bool(NEGATING.fullmatch(attribute))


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


class _Document:
    def __init__(self) -> None:
        self.graph: _Element | None = None
        self.nodes: list[tuple[str, dict[str, str], int]] = []
        self.edges: list[tuple[str, str, int]] = []
        self.defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}, "graph": {}}
        self._keys: dict[str, str] = {}
        self._open: list[_Element] = []
        self._node: _Element | None = None
        self._meter = SizeMeter()
        self._items = 0
        self._parser = expat.ParserCreate(namespace_separator=" ")

    def read(self, text: str) -> None:
        parser = self._parser
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._text, self._entity
        # An XML declaration may follow no blank line, so those are moved behind it.
        body = text.lstrip()
        blank_lines = "\n" * text.count("\n", 0, len(text) - len(body))
        declaration = body.find("?>") + 2 if body.startswith("<?xml") and "?>" in body else 0
        try:
            parser.Parse(body[:declaration] + blank_lines + body[declaration:], True)
        except expat.ExpatError as error:
            if expat.ErrorString(error.code) == expat.errors.XML_ERROR_NO_MEMORY:
                raise MemoryError from None
            cause = f"not valid XML: {expat.ErrorString(error.code)}"
            raise InputError(cause, line=error.lineno) from None

    def _entity(self, *_: Any) -> NoReturn:
        cause = "the file declares an XML entity, which could expand without limit"
        raise InputError(cause, line=self._parser.CurrentLineNumber)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.removeprefix(f"{_NAMESPACE} ").removeprefix(f"{_NAMESPACE}/graphml ")
        element = _Element(tag, attributes, self._parser.CurrentLineNumber)
        parent = self._open[-1].tag if self._open else None
        self._items += 1 + len(attributes)
        if self._items > MAX_XML_ITEMS:
            cause = f"the file is past the limit of {MAX_XML_ITEMS:,} elements and attributes"
            raise element.error(cause)
        if len(self._open) >= MAX_NESTING:
            raise element.error(f"elements nest past the limit of {MAX_NESTING:,} levels")
        if parent is None and tag != "graphml":
            raise element.error(f"expected <graphml>, not {excerpt(tag)}")
        if tag == "hyperedge":
            raise element.error("a circuit has no hyperedges")
        if tag in ("node", "edge") and parent != "graph":
            raise element.error(f"the <{tag}> is not directly inside the <graph>")
        if tag == "graph":
            if self.graph is not None:
                raise element.error("the file holds a second <graph>, but a circuit is one")
            self.graph = element
        if tag == "node":
            self._node = element
        self._open.append(element)

    def _text(self, text: str) -> None:
        if self._open[-1].tag in ("data", "default") or _LABEL.fullmatch(self._open[-1].tag):
            self._open[-1].text.append(text)

    def _end(self, _: str) -> None:
        element = self._open.pop()
        text = "".join(element.text).strip()
        if element.tag == "key":
            self._add_key(element)
        elif element.tag == "default":
            self._open[-1].values["default"] = text
        elif element.tag == "data":
            if (name := self._keys.get(element.get("key"))) is None:
                raise element.error(f"no <key> declares {excerpt(element.get('key'))}")
            values = self._open[-1].values
            if _has_meaning(name) and text and values.setdefault(name, text) != text:
                raise element.error(f"the <{self._open[-1].tag}> has two values for {name}")
        elif text and _LABEL.fullmatch(element.tag):
            if self._node is not None:
                self._node.values.setdefault("label", " ".join(text.split()))
        elif element.tag == "node":
            self._node = None
            self._meter.count(1, 0, element.line)
            self.nodes.append((element.get("id"), element.values, element.line))
        elif element.tag == "edge":
            self._add_edge(element)

    def _add_key(self, key: _Element) -> None:
        self._meter.count(1, 0, key.line)
        if key.get("id") in self._keys:
            raise key.error(f"two keys have the id {excerpt(key.get('id'))}")
        name = self._keys[key.get("id")] = key.attributes.get("attr.name", key.get("id"))
        for domain, defaults in self.defaults.items():
            applies = key.attributes.get("for", "all") in (domain, "all")
            if applies and _has_meaning(name) and key.values.get("default"):
                defaults[name] = key.values["default"]

    def _add_edge(self, edge: _Element) -> None:
        self._meter.count(0, 1, edge.line)
        usual = "true" if self._open[-1].attributes.get("edgedefault") == "directed" else "false"
        if edge.attributes.get("directed", usual) not in ("true", "1"):
            raise edge.error("the edge is not directed, so it does not say which node drives which")
        refuse_negation(self.defaults["edge"] | edge.values, "the edge", edge.line)
        self.edges.append((edge.get("source"), edge.get("target"), edge.line))
