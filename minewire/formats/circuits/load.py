"""Reading a circuit in any format: choosing the reader, and the networkx view of the result."""

import re
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from minewire.core.circuit import Circuit
from minewire.core.errors import InputError
from minewire.core.expressions.bus import Bus
from minewire.core.expressions.gates import Outputs, circuit_of
from minewire.core.expressions.signal import Signal
from minewire.formats.circuits.formula.reader import parse_formula_text
from minewire.formats.circuits.formula.writer import Formula
from minewire.formats.circuits.graphs.graph import from_graph, to_graph
from minewire.formats.circuits.netlist import Netlist
from minewire.formats.limits import MAX_CIRCUIT_BYTES, MAX_LINES
from minewire.formats.text import Source, decode, file_label, located, read_bytes, reading

if TYPE_CHECKING:
    import networkx as nx

__all__ = [
    "AnyCircuit",
    "as_circuit",
    "formula_circuit",
    "load_circuit",
    "make_circuit",
    "parse_formula",
    "read_circuit",
    "to_graph",
]

#: A networkx DAG, signals, an encoding, a SymPy expression, a PySAT formula or a list of clauses.
AnyCircuit: TypeAlias = Any

#: Each format's module and function. They load when needed, so that a small job starts quickly.
_READERS = {
    "aiger": ("aiger", "parse_ascii_aiger"),
    "bench": ("bench", "parse_bench"),
    "blif": ("blif", "parse_blif"),
    "bristol": ("bristol", "parse_bristol"),
    "dimacs": ("dimacs", "parse_dimacs"),
    "formula": ("formula.reader", "parse_formula_text"),
    "graphml": ("graphs.graphml", "parse_graphml"),
    "json": ("jsonfile", "parse_json"),
    "pla": ("tables.pla", "parse_pla"),
    "table": ("tables.truth", "parse_truth_table"),
    "tsv": ("tables.truth", "parse_tsv_truth_table"),
    "verilog": ("verilog.reader", "parse_verilog"),
}
#: Each extension names its format, and may stand for it after `--format` too.
_EXTENSIONS = {name: name for name in _READERS} | {
    "aag": "aiger",
    "aig": "aiger",
    "cnf": "dimacs",
    "csv": "table",
    "eblif": "blif",
    "eqn": "formula",
    "qdimacs": "dimacs",
    "sdimacs": "dimacs",
    "sv": "verilog",
    "tex": "formula",
    "v": "verilog",
    "vg": "verilog",
}

_COMMENTS = r"(?:\s++|#[^\n]*+|//[^\n]*+)*+"
_VALUES = (
    r'(?=.*?[01TF])[,;\t "]*+(?i:(?:true|false|[-01xtf]++)(?:[|,;\t "]++|(?m:$))){2,}+(?m:$|#)'
)
#: How a file of each format starts, comments aside. No formula starts in any of these ways.
_OPENINGS = {
    "aiger": r"a[ai]g[ \t]++[0-9]",
    "dimacs": r"(?:c[^\n]*+\s++)*+p[ \t]++(?:[pw]?c|x)nf\b",
    "bristol": r"[0-9]++[ \t]++[0-9]++[ \t]*+\n",
    "pla": r"(?:\.(?:model|name)\b[^\n]*+\s++)?\.(?i:[iop]|ilb|ob|type|mv)\s",
    "blif": r"\.[a-z]",
    "bench": r"(?i:(?:in|out)put\s*+\(|[^\s=]++\s*+=(?s:.*?)\b(?:in|out)put\s*+\()",
    "json": r'\{\s*+["}]',
    "graphml": r"<[?!a-zA-Z]",
    "verilog": r"/\*|\(\*|`|module\s++(?:\\\S++|[\w$]++)\s*+(?:[;#]|/[/*]|\((?s:.*?);)",
    # A heading, perhaps a rule, and then a line with nothing but two or more values.
    "table": rf"sep=.\n|[^\n]++\n(?:[-~=_|+ \t]*+\n)*+{_COMMENTS}{_VALUES}",
}
#: Formats that people try and that are not read: how a file starts, and what to do instead.
_FOREIGN = {
    r"(?:/\*(?s:.*?)\*/\s*+)*+(?i:(?:strict\s++)?(?:di)?graph)\b\s*+(?:\w++|\"[^\"]*+\")?\s*+\{": (
        "this is a Graphviz file, which is not read; save the graph as GraphML or node-link JSON"
    ),
    r"(?:<\?xml[^>]*+>\s*+)?(?:<!--(?s:.*?)-->\s*+)*+<project\s[^>]*?\bsource=": (
        "this is a Logisim circuit file, which is not read; in Logisim, analyze the circuit and "
        "export its truth table"
    ),
}


def load_circuit(path: Source, format: str | None = None) -> Circuit:
    """The circuit in a file, or on standard input for "-"."""
    format = _format_of_name(path) if format is None else _named_format(format)
    with reading(path):
        data = read_bytes(path, MAX_CIRCUIT_BYTES)
        if format in (None, "aiger") and re.match(rb"aig [0-9]", data):
            _check_lines(data.count(b"\n"))
            return _reader("aiger", "parse_binary_aiger")(data)
        text = decode(data)
        del data
        if not text or text.isspace():
            raise InputError("the file is empty")
        _check_lines(text.count("\n"))
        for opening, cause in _FOREIGN.items():
            if re.match(_COMMENTS + opening, text):
                raise InputError(cause)
        if format is None and (format := _format_of_text(text)) is None:
            return _formula_at_last(text)
        parse = _reader(*_READERS[format])
        return parse(text, Path(file_label(path)).parent) if format == "verilog" else parse(text)


def _reader(module: str, name: str) -> Callable[..., Circuit]:
    parse: Callable[..., Circuit] = getattr(
        import_module(f"minewire.formats.circuits.{module}"), name
    )
    return parse


def _check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise InputError(f"the file is past the limit of {MAX_LINES:,} lines")


def _named_format(name: str) -> str:
    if (format := _EXTENSIONS.get(name.lower().removeprefix("."))) is None:
        known = ", ".join(sorted(set(_EXTENSIONS.values())))
        raise InputError(f"unknown circuit format {name!r}; the formats are {known}")
    return format


def _format_of_name(path: Source) -> str | None:
    name = file_label(path).lower().removesuffix(".gz")
    return _EXTENSIONS.get(Path(name).suffix.removeprefix("."))


def _format_of_text(text: str) -> str | None:
    for format, opening in _OPENINGS.items():
        if re.match(f"{_COMMENTS}(?:{opening})", text):
            return format
    return None


def _formula_at_last(text: str) -> Circuit:
    try:
        if re.fullmatch(
            r"\s*+(?:(?!(?i:n?and|x?n?or|not|implies|iff|equivalent)\b)\w++\s*+){2,}", text
        ):
            raise InputError("the file holds words and no operator", line=1)
        return parse_formula_text(text)
    except InputError as error:
        error.cause += "; if this is not a formula, name its format with --format"
        raise


def read_circuit(path: Source, format: str | None = None) -> "nx.DiGraph[str]":
    """The circuit in a file, by its name or open, as a networkx DAG.

    The format follows from the file's extension, or else from its content; `format` overrides
    both. The file may be gzipped, and "-" is standard input.
    """
    return to_graph(load_circuit(path, format))


def formula_circuit(text: str) -> Formula:
    """The circuit of a formula that was typed, not read from a file."""
    with located("<formula>"):
        return parse_formula_text(text)


def parse_formula(text: str) -> "nx.DiGraph[str]":
    """A formula as a networkx DAG with the one output `f`, or with those that it names.

    >>> parse_formula("b & ~a").graph
    {'inputs': ['b', 'a'], 'outputs': ['f']}
    """
    return to_graph(formula_circuit(text))


def make_circuit(outputs: Outputs, inputs: Iterable[Signal | Bus] = ()) -> "nx.DiGraph[str]":
    """Signals as a networkx DAG. `outputs` names them, or is a single signal or bus, named `f`.

    The circuit's inputs are those listed, used or not, and then all others that the outputs depend
    on, in the order in which they were made.

    >>> a, b = Signal("a"), Signal("b")
    >>> make_circuit({"sum": a ^ b, "carry": a & b}).graph
    {'inputs': ['a', 'b'], 'outputs': ['sum', 'carry']}
    """
    return to_graph(circuit_of(outputs, inputs, Netlist()))


def as_circuit(source: AnyCircuit) -> Circuit:
    """The circuit that a Python object describes."""
    if isinstance(own := getattr(source, "gates", source), Circuit):
        return own
    if isinstance(source, Signal | Bus | dict):
        return circuit_of(source, builder=Netlist())
    import networkx as nx

    from minewire.formats.circuits.objects import from_object

    if isinstance(source, nx.DiGraph):
        return from_graph(source)
    if (circuit := from_object(source)) is None:
        raise InputError(
            "a circuit is a networkx DiGraph or MultiDiGraph, a signal, a SymPy expression, a PySAT"
            f" formula or a list of clauses, not a {type(source).__name__}; "
            "read_circuit reads a file, and parse_formula a formula"
        )
    return circuit
