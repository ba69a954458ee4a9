"""The nodes and edges of a GraphML file.

networkx's own reader gives no line numbers, ignores the defaults of keys, and merges repeated
nodes in silence, so this one listens to the XML parser directly.
"""

import re
from dataclasses import dataclass, field
from typing import Any, NoReturn
from xml.parsers import expat

from minewire.core.errors import InputError
from minewire.formats.circuits.graphs.graph import LISTS, NEGATING, refuse_negation
from minewire.formats.circuits.netlist import SizeMeter
from minewire.formats.limits import MAX_NESTING, MAX_XML_ITEMS
from minewire.formats.text import excerpt

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
#: The elements that hold the text on a node, in yEd and in yEd Live.
_LABEL = re.compile(r"http://www\.yworks\.com/\S* (?:NodeLabel|Label\.Text)")
_MEANINGFUL = frozenset({"type", "output", "output_name", "quantifiers", *LISTS})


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


def _has_meaning(attribute: str) -> bool:
    return attribute in _MEANINGFUL or bool(NEGATING.fullmatch(attribute))


class Document:
    """The one graph in a GraphML text. A circuit's edges are directed, and no other graph's are."""

    def __init__(self, text: str, is_circuit: bool) -> None:
        self._is_circuit = is_circuit
        self._graph: _Element | None = None
        self.nodes: list[tuple[str, dict[str, str], int]] = []
        self.edges: list[tuple[str, str, int]] = []
        self.defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}, "graph": {}}
        self._keys: dict[str, str] = {}
        self._open: list[_Element] = []
        self._node: _Element | None = None
        self._meter = SizeMeter()
        self._items = 0
        self._parser = expat.ParserCreate(namespace_separator=" ")
        self._read(text)
        if self._graph is None:
            raise InputError("the file holds no <graph>")
        #: The data of the graph itself.
        self.values: dict[str, str] = self._graph.values
        names = {name for name, _, _ in self.nodes}
        for *ends, line in self.edges:
            for end in (end for end in ends if end not in names):
                cause = f"the edge names {excerpt(end)}, which is not one of the nodes"
                raise InputError(cause, line=line)

    def _read(self, text: str) -> None:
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
            raise element.error("hyperedges are not read; an edge joins two nodes")
        if tag in ("node", "edge") and parent != "graph":
            raise element.error(f"the <{tag}> is not directly inside the <graph>")
        if tag == "graph":
            if self._graph is not None:
                raise element.error("the file holds a second <graph>, but only one is read")
            self._graph = element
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
        is_directed = edge.attributes.get("directed", usual) in ("true", "1")
        if self._is_circuit and not is_directed:
            raise edge.error("the edge is not directed, so it does not say which node drives which")
        if is_directed and not self._is_circuit:
            cure = 'write edgedefault="undirected" if the directions mean nothing'
            raise edge.error(f"the edge is directed, and these problems have no such edges; {cure}")
        refuse_negation(self.defaults["edge"] | edge.values, "the edge", edge.line)
        self.edges.append((edge.get("source"), edge.get("target"), edge.line))
