"""Formulas in DIMACS CNF: the inputs `x1`..., and the output `f`, which is 1 on the models.

QDIMACS and SDIMACS put quantifiers between the header and the clauses.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from minewire.core.circuit import OUTPUT, Circuit
from minewire.core.errors import InputError, warn
from minewire.core.problems import CHOOSE, DRAW, Block, read_order
from minewire.formats.circuits.netlist import (
    Netlist,
    check_connections,
    check_gates,
    split_words,
)
from minewire.formats.text import excerpt, numbered_lines

_Lines = Iterator[tuple[int, str]]
_HEADER = re.compile(r"p\s+(?:(p)?c|x)nf\s+([0-9]{1,18})\s+([0-9]{1,18})(?(1)(?:\s+[0-9]+)?)")
_LITERAL = re.compile(r"[-+]?[0-9]{1,18}")
_QUANTIFIERS = {"e": CHOOSE, "a": DRAW, "r": DRAW}
_HALF = re.compile(r"0?\.50*|1/2|5(?:\.0*)?[eE]-0*1")

#: Lines with which model counters are asked another question, and what to say of each kind.
_UNAPPLIED = {
    re.compile(r"(?:c\s++(?:p\s++)?show|c\s++ind|vp)\s++[0-9]"): (
        "the projection is not applied: the board has a layout for each model over all the "
        "variables, so its count may be above the projected one"
    ),
    re.compile(r"(?:c\s++p\s++weight|c\s++weights?|c\s++w|w)\s++-?[0-9.]+\s++-?[0-9.]"): (
        "the weights are not applied: the board has one layout for each model, so its count is "
        "the unweighted one"
    ),
}


class _Clause(NamedTuple):
    #: "or", or "xor" for a clause that holds when an odd number of its literals do.
    kind: str
    literals: list[int]
    line: int


def parse_dimacs(text: str) -> Circuit:
    r"""The circuit of a CNF file. Every variable in the header is an input, used or not.

    >>> parse_dimacs("p cnf 2 1\n1 -2 0").evaluate({"x1": 0, "x2": 1})
    {'f': 0}
    """
    lines = _content(text)
    header_line, header = next(lines, (1, ""))
    variables, announced = _read_header(header, header_line)
    blocks, lines = _prefix(lines, variables)
    netlist = Netlist()
    for variable in range(1, variables + 1):
        netlist.add_input(f"x{variable}", header_line)
    clauses: list[str] = []
    parities = 0
    for kind, literals, line in _clauses(lines, variables):
        fanin = [netlist.literal(f"x{abs(literal)}", literal > 0, line) for literal in literals]
        clauses.append(f"clause {len(clauses) + 1}")
        netlist.add_gate(clauses[-1], kind if fanin else "0", fanin, line)
        parities += kind == "xor"
    _check_count(announced, len(clauses), parities, header_line)
    netlist.add_gate(OUTPUT, "and" if clauses else "1", clauses)
    netlist.add_output(OUTPUT)
    circuit = netlist.build()
    return replace(circuit, quantifiers=read_order(blocks, circuit.inputs)) if blocks else circuit


def _read_header(header: str, line: int) -> tuple[int, int]:
    """The numbers of variables and of clauses."""
    if not (match := _HEADER.fullmatch(header)):
        cause = f"expected the header 'p cnf VARIABLES CLAUSES', not {excerpt(header)}"
        if "wcnf" in header:
            cause += "; a board has no weights, so write the hard clauses alone, without theirs"
        raise InputError(cause, line=line)
    variables, clauses = int(match[2]), int(match[3])
    check_gates(variables + clauses, line)
    return variables, clauses


def _prefix(lines: _Lines, variables: int) -> tuple[list[Block], _Lines]:
    """The quantifiers of QDIMACS or SDIMACS, and the lines after them."""
    blocks: list[Block] = []
    letters: set[str] = set()
    bound: dict[int, int] = {}
    for line, text in lines:
        letter, *words = split_words(text, line)
        if letter not in _QUANTIFIERS:
            return blocks, chain([(line, text)], lines)
        if letter == "r" and not _HALF.fullmatch(chance := words.pop(0) if words else ""):
            cause = f"a draw is a fair coin, so its probability must be 0.5, not {excerpt(chance)}"
            raise InputError(cause, line=line)
        letters.add(letter)
        if letters >= {"a", "r"}:
            cause = "the formula has both universal and random variables; a board has only draws"
            raise InputError(cause, line=line)
        if not words or words.pop() != "0":
            raise InputError("the quantifier's line does not end in 0", line=line)
        for word in words:
            if not _LITERAL.fullmatch(word) or not 0 < int(word) <= variables:
                cause = f"expected a variable from 1 to {variables}, not {excerpt(word)}"
                raise InputError(cause, line=line)
            if (variable := int(word)) in bound:
                cause = f"variable {variable} already has a quantifier, on line {bound[variable]}"
                raise InputError(cause, line=line)
            bound[variable] = line
        blocks.append(Block(_QUANTIFIERS[letter], tuple(f"x{int(word)}" for word in words)))
    return blocks, lines


def _check_count(announced: int, clauses: int, parities: int, line: int) -> None:
    if clauses == announced:
        return
    cause = f"the header announces {announced} clauses and the file has {clauses}"
    if clauses - parities != announced:
        doubt = ", so it may be cut short" if clauses < announced else ""
        raise InputError(cause + doubt, line=line)
    warn(f"{cause}, of which {parities} are XOR clauses; all are read", line)


def _content(text: str) -> _Lines:
    """The header and the clauses, up to the `%` with which SATLIB ends a file."""
    content = _uncommented(text)
    for number, line in content:
        if line == "%":
            break
        yield number, line
    for number, line in content:
        if line != "0":
            raise InputError(f"{excerpt(line)} follows the '%' that ends the file", line=number)


def _uncommented(text: str) -> _Lines:
    warned = set()
    for number, raw in numbered_lines(text):
        if not (line := raw.strip()):
            continue
        if line[0] not in "c#vw":
            yield number, line
        elif pattern := next((known for known in _UNAPPLIED if known.match(line)), None):
            if pattern not in warned:
                warn(_UNAPPLIED[pattern], number)
                warned.add(pattern)
        elif line[0] not in "c#":
            yield number, line


def _clauses(lines: _Lines, variables: int) -> Iterator[_Clause]:
    literals: list[int] = []
    kind, line = "or", 0
    for line, text in lines:
        if text[0] == "x":
            if literals or kind == "xor":
                raise InputError("the clause before this XOR clause does not end in 0", line=line)
            kind = "xor"
        for word in split_words(text.removeprefix("x"), line):
            if word in _QUANTIFIERS:
                raise InputError("quantifiers must come before the first clause", line=line)
            if not _LITERAL.fullmatch(word):
                raise InputError(f"expected a literal or 0, not {excerpt(word)}", line=line)
            if abs(literal := int(word)) > variables:
                cause = f"variable {abs(literal)} is past the {variables} that the header announces"
                raise InputError(cause, line=line)
            if literal:
                literals.append(literal)
            else:
                yield _Clause(kind, literals, line)
                kind, literals = "or", []
        check_connections(len(literals), line)
    if literals or kind == "xor":
        cause = "the last clause does not end in 0; add it, unless the file is cut short"
        raise InputError(cause, line=line)
