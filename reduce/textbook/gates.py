"""The source's gates as the textbook style shows them, each with its operands and its label."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from minewire.core.circuit import GATES, Circuit

_AND, _OR, _XOR = "\N{LOGICAL AND}", "\N{LOGICAL OR}", "\N{CIRCLED PLUS}"
NOT = "\N{NOT SIGN}"
_SIGNS = {"and": f" {_AND} ", "or": f" {_OR} ", "xor": f" {_XOR} "}
#: The names that the readers give to gates which their source does not name.
_MADE_UP = re.compile(r"(.* #|clause )\d+")
#: An unnamed gate is called by its expression up to this length, and after that by a number.
_LONGEST_NAME = 32
#: The label of a gate with more operands shows only the first two and the last.
_MOST_TERMS = 32


@dataclass(eq=False)
class Signal:
    """An input, a constant or a gate. A `kind` is a node's type in the circuit."""

    kind: str
    name: str
    operands: tuple["Operand", ...] = ()
    label: str = ""


class Operand(NamedTuple):
    """A signal as a gate takes it: if `inverted`, through an inverter of its own."""

    signal: Signal
    inverted: bool = False

    @property
    def name(self) -> str:
        """What a label calls it."""
        return NOT * self.inverted + self.signal.name


class Gates(NamedTuple):
    """A circuit's signals. Every output has a gate of its own, if only one that copies."""

    #: The inputs in their order, then the constants.
    rails: list[Signal]
    gates: list[Signal]
    outputs: dict[str, Signal]


def read_gates(circuit: Circuit) -> Gates:
    """The circuit's own gates. A buffer is only wire, and gives its name to an unnamed gate."""
    nodes = circuit.nodes
    source, names = _behind_buffers(circuit)
    shown = {source[node] for node in circuit.outputs.values()}
    users = Counter(source[i] for node in nodes if node.type != "buf" for i in node.fanin)
    is_cnf = _is_cnf(circuit, source)
    inputs = [Signal("input", name) for name in circuit.inputs]
    made = dict(zip(circuit.inputs.values(), map(Operand, inputs), strict=True))
    constants: dict[str, Signal] = {}
    gates: list[Signal] = []
    for index, (_, kind, fanin) in enumerate(nodes):
        operands = tuple(made[source[i]] for i in fanin)
        # Each clause of a CNF taps the rails itself, so a negated literal is not shared there.
        is_private = index not in shown and (users[index] == 1 or (is_cnf and users[index]))
        if kind in ("0", "1"):
            made[index] = Operand(constants.setdefault(kind, Signal(kind, kind)))
        elif kind == "not" and is_private and not operands[0].inverted:
            made[index] = Operand(operands[0].signal, inverted=True)
        elif kind not in ("input", "buf"):
            gates.append(_gate(kind, names[index], operands, len(gates) + 1))
            made[index] = Operand(gates[-1])
    outputs: dict[str, Signal] = {}
    taken = {*inputs, *constants.values()}
    for name, node in circuit.outputs.items():
        if (signal := made[source[node]].signal) in taken:
            gates.append(signal := _gate("buf", name, (Operand(signal),), len(gates) + 1))
        outputs[name] = signal
        taken.add(signal)
    return Gates([*inputs, *constants.values()], gates, outputs)


def _behind_buffers(circuit: Circuit) -> tuple[list[int], list[str | None]]:
    """For each node, the node that drives it through any buffers, and its name if it has one."""
    source: list[int] = []
    names = [None if _MADE_UP.fullmatch(node.name) else node.name for node in circuit.nodes]
    for index, (_, kind, fanin) in enumerate(circuit.nodes):
        source.append(source[fanin[0]] if kind == "buf" else index)
        names[source[index]] = names[source[index]] or names[index]
    for name, node in reversed(list(circuit.outputs.items())):
        names[source[node]] = name
    return source, names


def _is_cnf(circuit: Circuit, source: list[int]) -> bool:
    """Whether the only output is an AND of ORs of inputs and their negations."""

    def terms(index: int, kind: str) -> list[int]:
        node = circuit.nodes[index]
        return [source[i] for i in node.fanin] if node.type == kind else [index]

    return len(circuit.outputs) == 1 and all(
        not circuit.nodes[atom].fanin
        for output in circuit.outputs.values()
        for clause in terms(source[output], "and")
        for literal in terms(clause, "or")
        for atom in terms(literal, "not")
    )


def _gate(kind: str, name: str | None, operands: tuple[Operand, ...], number: int) -> Signal:
    """A gate, labelled with its expression. If it has no name and a long expression, its number is
    used.
    """
    operation, negated = GATES[kind]
    terms = [operand.name for operand in operands]
    if len(terms) > _MOST_TERMS:
        terms[2:-1] = ["\N{HORIZONTAL ELLIPSIS}"]
    body = _SIGNS[operation].join(terms)
    term = NOT * negated + (body if kind == "not" else f"({body})")
    if name is None and len(term) <= _LONGEST_NAME:
        return Signal(kind, term, operands, term)
    name = name or f"gate {number}"
    return Signal(kind, name, operands, f"{name} = {term if negated else body}")
