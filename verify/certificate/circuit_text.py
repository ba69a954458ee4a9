"""The circuit as a text that the referee reads: its own file if possible, and else ASCII AIGER."""

import contextlib
import os
from pathlib import Path

from minewire.core.circuit import Circuit
from minewire.core.errors import InputError
from minewire.core.files import StrPath
from minewire.core.logic import XOR, Logic
from minewire.verify.referee.notation import Refusal
from minewire.verify.referee.readers.circuit import DOUBTFUL_CHARACTER, parse_netlist
from minewire.verify.referee.readers.netlist import build_circuit
from minewire.verify.referee.readers.text import read_text


def plain_text(path: StrPath | None, circuit: Circuit) -> str | None:
    """The text of the circuit's file, if the referee reads that and finds the same ports."""
    if path is not None and Path(path).is_file():
        with contextlib.suppress(Refusal, UnicodeDecodeError):
            text = read_text(os.fspath(path))
            read = build_circuit(parse_netlist(text, os.fspath(path)))
            if ({*read.inputs}, {*read.outputs}) == ({*circuit.inputs}, {*circuit.outputs}):
                return text
    return None


def aiger_text(circuit: Circuit) -> str:
    r"""The circuit as an and-inverter graph, with its ports' names.

    >>> from minewire.formats.circuits.load import formula_circuit
    >>> aiger_text(formula_circuit("a | b"))
    'aag 3 2 0 1 1\n2\n4\n7\n6 3 5\ni0 a\ni1 b\no0 f\n'
    """
    for name in (*circuit.inputs, *circuit.outputs):
        if name.splitlines() != [name.strip()] or DOUBTFUL_CHARACTER.search(name):
            raise InputError(f"the name {name!r} cannot be written in a file for the referee")
    logic = Logic()
    inputs = {name: logic.free() for name in circuit.inputs}
    outputs = logic.add_circuit(circuit, inputs)
    # The AIGER literal of each node so far, and the lines of the AND gates.
    new = list(range(0, 2 * len(inputs) + 2, 2))
    rows: list[str] = []

    def both(a: int, b: int) -> int:
        rows.append(f"{(literal := 2 * (len(inputs) + len(rows) + 1))} {a} {b}")
        return literal

    for operation, a, b in logic.gates[len(new) :]:
        x, y = new[a >> 1] ^ (a & 1), new[b >> 1] ^ (b & 1)
        if operation == XOR:
            x, y = both(x, y) ^ 1, both(x ^ 1, y ^ 1) ^ 1
        new.append(both(x, y))
    lines = [
        f"aag {len(inputs) + len(rows)} {len(inputs)} 0 {len(outputs)} {len(rows)}",
        *map(str, inputs.values()),
        *(str(new[literal >> 1] ^ (literal & 1)) for literal in outputs.values()),
        *rows,
        *(f"i{i} {name}" for i, name in enumerate(inputs)),
        *(f"o{i} {name}" for i, name in enumerate(outputs)),
    ]
    return "".join(f"{line}\n" for line in lines)
