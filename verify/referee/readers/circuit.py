"""The circuit's file: a plain ISCAS .bench netlist, ASCII AIGER without latches, or DIMACS CNF."""

import os
import re

from ..notation import need
from .netlist import GATE_KINDS, Netlist, Signal
from .text import defined_once

#: The lines of a file that are not blank, each with its number, and without the space around it.
Lines = list[tuple[int, str]]

#: The endings of a file's name that say what it holds.
ENDINGS = {
    "bench": ("bench",),
    "AIGER": ("aag", "aig", "aiger"),
    "DIMACS": ("cnf", "dimacs", "qdimacs", "sdimacs"),
    "a formula": ("formula", "eqn", "tex", "latex"),
    "a table": ("pla", "csv", "tsv", "table"),
    "Verilog": ("v", "sv", "vg", "verilog"),
    "another netlist": ("blif", "eblif", "bristol", "json", "graphml", "dot", "gv", "circ"),
}
#: Characters that some programs take for the end of a line or of the file, and marks of damage.
DOUBTFUL_CHARACTER = re.compile("[\0\v\f\x1a\x1c-\x1e\x85\u2028\u2029\ufeff\ufffd]")
#: An OR of nothing is false, and an AND of nothing is true.
ZERO, ONE = Signal("or"), Signal("and")
BENCH_CONSTANTS = {"gnd": ZERO, "vdd": ONE}
COUNT = "[0-9]{1,18}"
MAX_VARIABLES = 1 << 20


def parse_netlist(text: str, path: str = "") -> Netlist:
    """The circuit in a text. Its header tells the format, and the file's name must agree."""
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    for number, line in lines:
        doubtful = DOUBTFUL_CHARACTER.findall(line)
        need(not doubtful, "line %d has a character with no clear meaning: %a", number, doubtful)
    if re.match(r"\s*aag[ \t]+[0-9]", text):
        found, parse = "AIGER", parse_aiger
    elif re.match(r"p[ \t]+cnf\b", next((line for _, line in lines if line[0] != "c"), "")):
        found, parse = "DIMACS", parse_dimacs
    else:
        found, parse = "bench", parse_bench
    ending = os.path.splitext(path.lower().removesuffix(".gz"))[1].removeprefix(".")
    named = next((kind for kind, endings in ENDINGS.items() if ending in endings), found)
    need(named == found, "the name says %s, but the referee would read it as %s", named, found)
    return parse(lines)


def parse_bench(lines: Lines) -> Netlist:
    """Each line is INPUT(name), OUTPUT(name) or name = KIND(name, ...). A # begins a comment.

    A gate may read gnd and vdd. Unless the file defines them, they are the constants 0 and 1.
    """
    signals: list[tuple[str, Signal]] = []
    inputs: dict[str, str] = {}
    outputs: dict[str, str] = {}
    for number, line in lines:
        # A token is a name or one of ( ) , = and the line's form has an n for each name.
        tokens = re.findall(r"[(),=]|[^\s(),=]+", line.partition("#")[0])
        form = "".join(token if token in ("(", ")", ",", "=") else "n" for token in tokens)
        if form == "n(n)" and tokens[0].lower() == "input":
            inputs[tokens[2]] = tokens[2]
            signals.append((tokens[2], Signal("input")))
        elif form == "n(n)" and tokens[0].lower() == "output":
            outputs[tokens[2]] = tokens[2]
        elif tokens:
            word = tokens[2].lower() if len(tokens) > 2 else ""
            kind = "buf" if word == "buff" else word
            wanted = r"n=n\(n\)" if kind in ("buf", "not") else r"n=n\(n(,n)*\)"
            is_gate = kind in GATE_KINDS and re.fullmatch(wanted, form)
            need(is_gate, "line %d is no plain .bench", number)
            signals.append((tokens[0], Signal(kind, tokens[4::2])))
    need(inputs or outputs, "this is no .bench circuit: it declares no INPUT and no OUTPUT")
    defined = defined_once(signals)
    for _, signal in signals:
        for driver in signal.drivers:
            if driver.lower() in BENCH_CONSTANTS:
                defined.setdefault(driver, BENCH_CONSTANTS[driver.lower()])
    return Netlist(defined, inputs, outputs)


def parse_aiger(lines: Lines) -> Netlist:
    """The header `aag M I 0 O A`, then I inputs, O outputs, A gates, symbols, and a comment.

    A signal is written as a literal in the notation of the first part, with a variable up to M.
    An input or an output is one literal. A gate is three: the first is the AND of the other two.
    """
    header = re.fullmatch(rf"aag\s+({COUNT})\s+({COUNT})\s+0\s+({COUNT})\s+({COUNT})", lines[0][1])
    need(header, "expected the header 'aag M I 0 O A' of a circuit without latches")
    largest, input_count, output_count, gate_count = map(int, header.groups() if header else ())
    port_count = input_count + output_count
    end = 1 + port_count + gate_count
    need(end <= len(lines), "the file has fewer lines than its header announces")

    inputs = [aiger_literals(*line, 1, largest)[0] for line in lines[1 : 1 + input_count]]
    outputs = [aiger_literals(*x, 1, largest)[0] for x in lines[1 + input_count : 1 + port_count]]
    gates = [aiger_literals(*line, 3, largest) for line in lines[1 + port_count : end]]

    definitions = [(0, ZERO)]
    definitions += [(literal, Signal("input")) for literal in inputs]
    definitions += [(literal, Signal("and", [str(a), str(b)])) for literal, a, b in gates]
    signals = []
    for literal, signal in definitions:
        need(literal % 2 == 0, "the literal %d is a negation, and cannot be defined", literal)
        signals += [(str(literal), signal), (str(literal ^ 1), Signal("not", [str(literal)]))]

    input_ports = {f"i{index}": str(literal) for index, literal in enumerate(inputs)}
    output_ports = {f"o{index}": str(literal) for index, literal in enumerate(outputs)}
    names = aiger_symbols(lines[end:], input_ports | output_ports)
    return Netlist(
        defined_once(signals),
        defined_once((names.get(port, port), signal) for port, signal in input_ports.items()),
        defined_once((names.get(port, port), signal) for port, signal in output_ports.items()),
    )


def aiger_literals(number: int, line: str, count: int, largest_variable: int) -> list[int]:
    words = line.split()
    fits = len(words) == count and all(re.fullmatch(COUNT, word) for word in words)
    fits = fits and all(int(word) >> 1 <= largest_variable for word in words)
    need(fits, "line %d does not have the literals that the header announces", number)
    return [int(word) for word in words]


def aiger_symbols(lines: Lines, ports: dict[str, str]) -> dict[str, str]:
    """The names that lines such as `i0 carry` give to ports. Other ports are called i0, o0..."""
    symbols = []
    for number, line in lines:
        if re.match("c(?![0-9])", line):
            break  # The rest of the file is a comment, whatever it looks like.
        port, *name = line.split(maxsplit=1)
        need(port in ports and name, "line %d is neither a port's name nor a comment", number)
        symbols.append((port, "".join(name)))
    return defined_once(symbols)


def parse_dimacs(lines: Lines) -> Netlist:
    """The header `p cnf V C`, and then C clauses, each ended by 0. A c begins a line of comment.

    The inputs are x1 to xV, of which v means xv and -v its negation. The output f is 1 if every
    clause has a true literal.
    """
    (_, header), *body = [(number, line) for number, line in lines if line[0] != "c"]
    is_header = re.fullmatch(rf"p\s+cnf\s+{COUNT}\s+{COUNT}", header)
    need(is_header, "expected the header 'p cnf VARIABLES CLAUSES'")
    variables, announced = map(int, header.split()[2:4])
    need(variables <= MAX_VARIABLES, "the formula is past the limit of %d variables", MAX_VARIABLES)
    # The files of the SATLIB collection end in a line "%" and a line "0".
    texts = [line for _, line in body]
    if "%" in texts and set(texts[texts.index("%") + 1 :]) <= {"0"}:
        body = body[: texts.index("%")]

    clauses: list[list[str]] = []
    unfinished: list[str] = []
    for number, line in body:
        for word in line.split():
            need(re.fullmatch(f"[-+]?{COUNT}", word), "line %d has more than literals", number)
            if int(word) == 0:
                clauses.append(unfinished)
                unfinished = []
            else:
                unfinished.append(str(int(word)))
    need(not unfinished and len(clauses) == announced, "the clauses do not fit the header")

    signals = {f"clause {n}": Signal("or", clause) for n, clause in enumerate(clauses, 1)}
    signals["f"] = Signal("and", list(signals))
    for variable in range(1, variables + 1):
        signals[str(variable)] = Signal("input")
        signals[str(-variable)] = Signal("not", [str(variable)])
    inputs = {f"x{variable}": str(variable) for variable in range(1, variables + 1)}
    return Netlist(signals, inputs, {"f": "f"})
