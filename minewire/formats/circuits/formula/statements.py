"""Cutting tokens into statements: a formula, `Y = formula`, or `Y(a, b) = formula`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from minewire.formats.circuits.formula.tokens import NAMES, Token
from minewire.formats.circuits.netlist import check_connections
from minewire.formats.limits import MAX_NESTING

#: The functions that SymPy, PyEDA and Z3 print, beside those that are operators too.
FUNCTIONS = {"equal": "iff", "eq": "iff", "unequal": "unequal", "ite": "ite", "if": "ite"}
#: The functions whose first argument is a number, which says how many of the others are true.
BOUNDS = ("atmost", "atleast", "exactly")
FUNCTIONS |= {name: name for name in (*BOUNDS, "majority")}
_NAMED = NAMES | {"function"}
#: `Y` or `Y(a, b)`, perhaps after a comma, from right to left and with `_` for a name.
_HEAD_BACKWARDS = re.compile(r"(?:\)_(?:,_)*+\()?_(?P<comma>,)?")


class Statement(NamedTuple):
    """The `head` is empty, or the result's name and then its parameters."""

    head: list[Token]
    body: list[Token]


def split_statements(tokens: Iterable[Token]) -> list[Statement]:
    """A statement ends at `;`, and before a head that follows a line break or a comma."""
    body: list[Token] = []
    statements, depth = [Statement([], body)], 0
    for count, token in enumerate(tokens):
        if count % 1024 == 0:
            check_connections(count, token.line)
        if token.kind in ("stop", "equals"):
            head = _take_head(body, token) if token.kind == "equals" else []
            statements.append(Statement(head, body := []))
            continue
        if token.kind == "close":
            depth -= 1
        elif token.kind == "open":
            if (depth := depth + 1) > MAX_NESTING:
                raise token.error(f"brackets nest past the limit of {MAX_NESTING:,} levels")
            if body and body[-1].kind != "quoted" and body[-1].text.lower() in FUNCTIONS:
                body[-1] = body[-1]._replace(kind="function")
        body.append(token)
    return [statement for statement in statements if statement.head or statement.body]


def _take_head(body: list[Token], equals: Token) -> list[Token]:
    """Remove the head that stands before `=` from the end of the statement before it."""
    tail = body if body and body[-1].kind == "close" else body[-2:]
    shape = "".join(["_" if token.kind in _NAMED else token.text[0] for token in reversed(tail)])
    if match := _HEAD_BACKWARDS.match(shape):
        head = [token for token in body[-match.end() :] if token.kind in _NAMED]
        if match["comma"] or match.end() == len(body) or head[0].gap == "\n":
            del body[-match.end() :]
            return head
    raise equals.error(
        "'=' is no operator: write <-> for 'equals', "
        "and start a line or follow ';' with a result's name, as in Y = a & b"
    )
