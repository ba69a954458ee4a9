"""Circuits in JSON, which are Yosys's netlists or networkx's graphs."""

import re

from minewire.core.board import BOARD_FORMAT, LAYOUT_FORMAT
from minewire.core.circuit import Circuit
from minewire.core.errors import InputError
from minewire.formats.circuits.graphs.nodelink import node_link_circuit
from minewire.formats.jsontext import parse_json_object
from minewire.formats.limits import MAX_JSON_VALUES

#: Yosys's `write_json -aig` numbers the nodes of its models in comments such as `/*  12 */`.
_NODE_NUMBER = re.compile(r"^[ \t]*+/\*[ \t]*+[0-9]++[ \t]*+\*/", re.MULTILINE)


def parse_json(text: str) -> Circuit:
    """The circuit of a JSON file, by the reader that its keys call for."""
    if sum(map(text.count, ",:")) + 3 * sum(map(text.count, "[{")) > MAX_JSON_VALUES:
        raise InputError(f"the file is past the limit of {MAX_JSON_VALUES:,} JSON values")
    if "/*" in text:  # A string of JSON has no line break, so none holds the start of a line.
        text = _NODE_NUMBER.sub(lambda comment: " " * len(comment[0]), text)
    content = parse_json_object(text)
    if content.get("format") in (BOARD_FORMAT, LAYOUT_FORMAT):
        raise InputError(f"this is a {content['format']} file, not a circuit")
    if "modules" in content and "nodes" not in content:
        from minewire.formats.circuits.yosys.netlists import yosys_circuit

        return yosys_circuit(content)
    return node_link_circuit(content)
