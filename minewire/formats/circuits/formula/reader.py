"""A text of formulas as a circuit: a single formula, or several with named results."""

import re
from collections.abc import Callable
from itertools import pairwise

from minewire.core.circuit import OUTPUT, Circuit
from minewire.core.errors import InputError
from minewire.core.expressions.counting import at_least, at_most, exactly, majority
from minewire.core.expressions.gates import cone
from minewire.core.expressions.signal import Signal, signals
from minewire.formats.circuits.formula import latex, tokens
from minewire.formats.circuits.formula.parser import Operation, Parser
from minewire.formats.circuits.formula.statements import Statement, split_statements
from minewire.formats.circuits.formula.tokens import INPUTS, NAMES, OUTPUTS, Token
from minewire.formats.circuits.formula.words import Words
from minewire.formats.circuits.formula.writer import Equation, Formula
from minewire.formats.circuits.netlist import Netlist, check_marks
from minewire.formats.text import excerpt

_COUNTS = {"atmost": at_most, "atleast": at_least, "exactly": exactly}


def parse_formula_text(text: str) -> Formula:
    """The circuit of a formula, whose output is `f`, or of equations, whose outputs have names.

    >>> parse_formula_text("S = a b' + a' b; C = And(a, b)").evaluate({"a": 1, "b": 1})
    {'S': 0, 'C': 1}
    """
    check_marks(text, f"[&|^*+~!>{tokens.WIDE_SIGNS}]++", tokens.COMMENT)
    is_eqn = INPUTS in text and bool(re.search(rf"(?m)^(?:[^#\n]*;)?[ \t]*+{INPUTS}\s*+=", text))
    is_latex = not is_eqn and latex.shows_latex(text)
    scanned = latex.latex_tokens(text) if is_latex else tokens.plain_tokens(text, is_eqn)
    if not (statements := split_statements(scanned)):
        raise InputError("the formula is empty")
    lists: dict[str, list[Token]] = {}
    formulas: list[Statement] = []
    for head, body in statements:
        if not head and len(statements) > 1:
            raise body[0].error("among several formulas each needs a name, as in Y = a & b")
        if head and head[0].text == INPUTS and not is_eqn:
            raise head[0].error(f"{INPUTS} = must start a line, or follow ';'")
        if len(head) == 1 and head[0].text in (INPUTS, OUTPUTS):
            if sign := next((token for token in body if token.kind not in NAMES), None):
                raise sign.error(f"expected a name or ';', not {excerpt(sign.text)}")
            lists.setdefault(head[0].text, []).extend(body)
        elif not body:
            raise head[0].error("the formula ends after '='")
        else:
            formulas.append(Statement(head, body))
    words = Words([] if is_eqn else formulas, is_latex)  # An equation file leaves none in doubt.
    equations = [Equation(head, Parser().parse(words.resolved(body))) for head, body in formulas]
    circuit = _circuit(lists, equations)
    return Formula(circuit.nodes, circuit.inputs, circuit.outputs, lists=lists, equations=equations)


def _circuit(lists: dict[str, list[Token]], equations: list[Equation]) -> Circuit:
    netlist = Netlist()
    results = [head[0] for head, _ in equations if head]
    defined = {result.text for result in results}
    #: The first use of each name that is no result.
    free: dict[str, Token] = {}
    inputs = {name.text for name in lists.get(INPUTS, [])}
    for head, operations in equations:
        listed = inputs or {name.text for name in head[1:]}
        for name in head[1:] + [token for token, arity in operations if not arity]:
            if name.text in defined or name.kind not in NAMES:
                continue
            if (INPUTS in lists or listed) and name.text not in listed:
                where = INPUTS if INPUTS in lists else f"the brackets after {head[0].text}"
                raise name.error(f"{name.text} is neither in {where} nor the name of a result")
            free.setdefault(name.text, name)
        signal = _add_gates(netlist, operations, head[0].text if head else OUTPUT)
        if head:
            netlist.add_gate(head[0].text, "buf", [signal], head[0].line)
        else:  # The one unnamed formula may have an input that is named like its output.
            output = netlist.fresh(OUTPUT) if OUTPUT in free else OUTPUT
            netlist.add_gate(output, "buf", [signal])
            netlist.add_output(OUTPUT, signal=output)
    for name in lists.get(INPUTS, free.values()):
        netlist.add_input(name.text, name.line)
    for name in lists.get(OUTPUTS, results):
        netlist.add_output(name.text, name.line)
    return netlist.build()


def _add_gates(netlist: Netlist, operations: list[Operation], result: str) -> str:
    """The signal of a formula. Its gates are named after its `result`."""

    def gate(kind: str, *fanin: str) -> str:
        return netlist.helper(result, kind, fanin, line)

    stack: list[str] = []
    for (kind, text, line, _, _), arity in operations:
        if kind in NAMES or kind == "number":
            stack.append(text)
            continue
        fanin = stack[len(stack) - arity :]
        if kind == "prime":
            signal = netlist.literal(fanin[0], False, line)
        elif kind in _COUNTS or kind == "majority":
            signal = _add_count(gate, kind, fanin)
        elif kind == "implies":
            signal = gate("or", netlist.literal(fanin[0], False, line), fanin[1])
        elif kind == "ite":
            unless = netlist.literal(fanin[0], False, line)
            signal = gate("or", gate("and", fanin[0], fanin[1]), gate("and", unless, fanin[2]))
        elif kind == "unequal" or (kind == "iff" and arity != 2):
            pairs = pairwise(fanin * 2 if arity == 1 else fanin)
            signal = gate("nor" if kind == "iff" else "or", *(gate("xor", *pair) for pair in pairs))
        else:
            signal = gate("xnor" if kind == "iff" else kind, *fanin)
        stack[len(stack) - arity :] = [signal]
    return stack[0]


def _add_count(gate: Callable[..., str], kind: str, arguments: list[str]) -> str:
    """The signal of a function that counts its arguments, made of `gate`s."""
    if kind == "majority":
        root = majority(signals(arguments))
    else:
        root = _COUNTS[kind](int(arguments[0]), signals(arguments[1:]))
    names: dict[Signal, str] = {}
    for signal in cone([root]):
        names[signal] = signal.name or gate(signal.type, *map(names.get, signal.operands))
    return names[root]
