"""Undirected graphs: DIMACS, edge lists and GraphML."""

import csv
import re
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Any

from minewire.core.errors import InputError
from minewire.formats.circuits.graphs.xml_document import Document
from minewire.formats.text import Source, check_name, excerpt, numbered_lines, read_text, reading

if TYPE_CHECKING:
    import networkx as nx

#: The most bytes in a file, and the most nodes.
MAX_BYTES, MAX_NODES = 4 << 20, 100_000

_HEADER = re.compile(r"p\s+(?:edges?|col|td|tw)\s+([0-9]{1,18})\s+([0-9]{1,18})", re.I)
_EDGE = re.compile(r"(?:e\s+)?([0-9]{1,18})\s+([0-9]{1,18})(?:\s+-?[0-9.]+)?", re.I)
_WHOLE = re.compile("0|-?[1-9][0-9]{0,17}")
#: The headings of a table of edges.
_ENDS = re.compile(
    r"source target|target source|from to|to from|src (dst|dest)|start end"
    r"|(node|vertex|id)[ _]?[1a] \2[ _]?[2b]",
    re.I,
)
#: What may follow an edge's ends: networkx's attributes, or a weight.
_ATTRIBUTES = re.compile(r'[,;\s]"?\{.*\}"?$')
_WEIGHT = re.compile(r"[-+]?[0-9.]+(?:e[-+]?[0-9]+)?")


def read_graph(path: Source) -> "nx.Graph[Any]":
    """The undirected graph in a DIMACS file, an edge list or a GraphML file.

    Nodes are numbers if all their names are, and otherwise strings.
    """
    import networkx as nx

    with reading(path):
        text = read_text(path, MAX_BYTES)
        if text.lstrip().startswith("<"):
            names, edges = _graphml(text)
        elif re.search(r"(?mi)^[^\S\n]*+p[^\S\n]++[a-z]++[^\S\n]++[0-9]++[^\S\n]++[0-9]", text):
            names, edges = _dimacs(text)
        else:
            edges = _edge_list(text)
            names = list(dict.fromkeys(end for edge in edges for end in edge))
        _check_nodes(len(names))
    are_numbers = all(_WHOLE.fullmatch(name) for name in names)
    nodes: dict[str, Hashable] = {name: int(name) if are_numbers else name for name in names}
    graph: nx.Graph[Any] = nx.empty_graph(sorted(map(int, names)) if are_numbers else names)
    graph.add_edges_from((nodes[first], nodes[second]) for first, second in edges)
    return graph


def _check_nodes(count: int, line: int | None = None) -> None:
    if count > MAX_NODES:
        raise InputError(f"the graph is past the limit of {MAX_NODES:,} nodes", line=line)


def _graphml(text: str) -> tuple[list[str], list[tuple[str, str]]]:
    """Nodes go by their labels, as an editor shows them, if those tell all of them apart."""
    document, labels = Document(text, is_circuit=False), {}
    for name, values, line in document.nodes:
        if name in labels:
            raise InputError(f"two nodes have the id {excerpt(name)}", line=line)
        check_name(name + values.get("label", ""), line)
        labels[name] = values.get("label", name)
    if len(set(labels.values())) < len(labels):
        labels = {name: name for name in labels}
    return list(labels.values()), [(labels[u], labels[v]) for u, v, _ in document.edges]


def _content(text: str, comment: str) -> Iterator[tuple[int, str]]:
    for number, raw in numbered_lines(text):
        if (line := raw.strip()).strip(",;") and not re.match(comment, line):
            yield number, line


def _dimacs(text: str) -> tuple[list[str], list[tuple[str, str]]]:
    lines = _content(text, "[cC#%]")
    header_line, header = next(lines)
    if not (match := _HEADER.fullmatch(header)):
        cause = f"expected the header 'p edge NODES EDGES', not {excerpt(header)}"
        raise InputError(cause, line=header_line)
    nodes, announced, edges = int(match[1]), int(match[2]), []
    _check_nodes(nodes, header_line)
    for number, line in lines:
        if not (edge := _EDGE.fullmatch(line)):
            raise InputError(f"expected an edge such as 'e 1 2', not {excerpt(line)}", line=number)
        first, second = sorted(map(int, edge.groups()))
        if first < 1 or second > nodes:
            raise InputError(f"the header has the nodes 1 to {nodes} only", line=number)
        edges.append((str(first), str(second)))
    # Many files list each edge in both directions, and count it once or twice.
    if announced not in (len(edges), len(set(edges))):
        doubt = ", so it may be cut short" * (len(edges) < announced)
        cause = f"the header announces {announced} edges and the file has {len(edges)}{doubt}"
        raise InputError(cause, line=header_line)
    return [str(node) for node in range(1, nodes + 1)], edges


def _edge_list(text: str) -> list[tuple[str, str]]:
    lines = [(n, _bare(line, n)) for n, line in _content(text, "[#%]|//|sep=.$")]
    delimiter = next((mark for mark in "\t;," if all(mark in line for _, line in lines)), " ")
    rows = [(number, _fields(line, delimiter)) for number, line in lines]
    for number, fields in rows[1:]:
        if _ENDS.fullmatch(" ".join(fields[:2])):
            raise InputError("only comments, with #, may stand above this heading", line=number)
    has_heading = bool(rows and _ENDS.fullmatch(" ".join(rows[0][1][:2])))
    if not (rows := rows[has_heading:]):
        raise InputError("the file holds no edge")
    for number, fields in rows:
        may_have_more = has_heading or (len(fields) == 3 and _WEIGHT.fullmatch(fields[2]))
        if len(fields) < 2 or not all(fields[:2]) or (fields[2:] and not may_have_more):
            cause = f"expected an edge, which is two nodes, not {excerpt(' '.join(fields))}"
            cure = "; a node without an edge needs DIMACS or GraphML" * (len(fields) == 1)
            raise InputError(cause + cure, line=number)
    if not has_heading:
        _refuse_other_readings(rows)
    return [(first, second) for _, (first, second, *_) in rows]


def _bare(line: str, number: int) -> str:
    """A line without its comment, attributes and brackets, and with a tab for a dash."""
    check_name(line, number)
    if len(line) > csv.field_size_limit():
        raise InputError("the line is too long to be an edge", line=number)
    if "->" in line:
        raise InputError("the edge is directed, and these problems have no such edges", line=number)
    line = _ATTRIBUTES.sub("", re.split(r"\s#", line)[0]).strip().rstrip(",;").strip()
    if re.fullmatch(r"\(.*\)|\[.*\]", line):
        line = line[1:-1].replace("'", '"')
    return re.sub(r"--|\s[-\N{EN DASH}]\s", "\t", re.sub(r"[^\S\t]", " ", line))


def _fields(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":  # No mark parts all lines, so each may have its own.
        line = re.sub("[\t;,]", " ", line)
    fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [field.strip() for field in fields if field or delimiter in ";,"]


def _refuse_other_readings(rows: list[tuple[int, list[str]]]) -> None:
    """A first line that may be a heading or two counts, and numbers that may be more neighbours."""
    number, (first, second, *rest) = rows[0]
    others = {end for _, fields in rows[1:] for end in fields[:2]}
    if (thirds := [(line, fields[2]) for line, fields in rows if fields[2:]]) and (
        len(thirds) < len(rows) or {third for _, third in thirds} <= {first, second, *others}
    ):
        cure = "keep two columns, or put the heading 'source target weight' above them"
        raise InputError(f"a third number may be a weight or a node; {cure}", line=thirds[0][0])
    if not others or not all(map(_WHOLE.fullmatch, others)):
        return
    if not (_WHOLE.fullmatch(first) or _WHOLE.fullmatch(second)):
        cause = "this may be an edge or a heading; a heading is 'source target', or starts with #"
        raise InputError(cause, line=number)
    is_count = _WHOLE.fullmatch(first) and second == str(len(rows) - 1) and not rest
    if is_count and max(len(others), *map(int, others)) <= int(first):
        cure = f"write 'p edge {first} {second}', or put the heading 'source target' above it"
        cause = f"this may be an edge, or the numbers of nodes and edges; {cure}"
        raise InputError(cause, line=number)
