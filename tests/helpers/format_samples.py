"""One small circuit in every format, and ways to look at what a reader made of a file."""

import itertools
import json
from pathlib import Path

RELEASED = Path(__file__).parents[1] / "released"
#: A tiny board with every key, and a layout that fits it.
BOARD_FILE, LAYOUT_FILE = RELEASED / "position.board.json", RELEASED / "position.layout.json"

#: The table of each sample, over a and b: y = a AND NOT b.
TABLE = {(0, 0): (0,), (0, 1): (0,), (1, 0): (1,), (1, 1): (0,)}

_NODES = [
    {"id": "a", "type": "input"},
    {"id": "b", "type": "input"},
    {"id": "y", "type": "and", "output": True},
    {"id": "n", "type": "not"},
]
_EDGES = [{"source": source, "target": target} for source, target in ("bn", "ay", "ny")]
_MODULE = {
    "ports": {
        "a": {"direction": "input", "bits": [2]},
        "b": {"direction": "input", "bits": [3]},
        "y": {"direction": "output", "bits": [4]},
    },
    "cells": {"u": {"type": "$_ANDNOT_", "connections": {"A": [2], "B": [3], "Y": [4]}}},
}

SAMPLES = {
    "bench": "# sample\nINPUT(a)\nINPUT(b)\nOUTPUT(y)\ny = AND(a, n)\nn = LUT 0x1 ( b )\n",
    "blif": (
        "# sample\n.model top\n.inputs a \\\n b\n.outputs y\n.subckt inv i=b o=n\n"
        ".names a n y\n0- 0\n-0 0\n.end\n.model inv\n.inputs i\n.outputs o\n.names i o\n0 1\n.end\n"
    ),
    "aag": "aag 3 2 0 1 1\n2\n4\n6\n6 5 2\ni0 a\ni1 b\no0 y\nc\nsample\n",
    "cnf": "c sample\np cnf 2 2\n1 0\n-2 -1 0\n",
    "v": (
        "// sample\nmodule top(a, b, y);\n input a, b;\n output y;\n wire [1:0] w;\n"
        " inv u(.i(b), .o(w[0]));\n assign w[1] = a ? |{2{w[0]}} : 1'b0;\n buf (y, w[1]);\n"
        "endmodule\nmodule inv(input i, output o);\n assign o = ~(i);\nendmodule\n"
    ),
    "json": json.dumps({"directed": True, "nodes": _NODES, "edges": _EDGES}, indent=1) + "\n",
    "graphml": (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        '<key id="t" for="node" attr.name="type"><default>input</default></key>\n'
        '<key id="o" for="node" attr.name="output" attr.type="boolean"/>\n'
        '<graph edgedefault="directed">\n<node id="a"/>\n<node id="b"/>\n'
        '<node id="y"><data key="t">and</data><data key="o">true</data></node>\n'
        '<node id="n"><data key="t">not</data></node>\n<edge source="b" target="n"/>\n'
        '<edge source="a" target="y"/>\n<edge source="n" target="y"/>\n</graph>\n</graphml>\n'
    ),
    "pla": "# sample\n.i 2\n.o 1\n.ilb a b\n.ob y\n.p 2\n10 1\n0- 0\n.e\n",
    "eqn": "# sample\nINORDER = a b;\nOUTORDER = y;\nn = !b;\ny = a * n;\n",
    "bristol": "2 4\n2 1 1\n1 1\n\n1 1 1 2 INV\n2 1 0 2 3 AND\n",
    "yosys.json": json.dumps({"modules": {"top": _MODULE}}, indent=1) + "\n",
    "csv": "# sample\na,b,y\n0,0,0\n0,1,0\n1,0,1\n1,1,0\n",
    "table": "# sample\na b | y\n~~~~~~~\n0 - | 0\n1 0 | 1\n1 1 | 0\n",
    "tex": "% sample\n$y = a \\land\n \\overline{b}$\n",
    "formula": "# sample\n(a -> 1)\n & ~(a -> b)\n",
}
BINARY_AIGER = b"aig 3 2 0 1 1\n6\n\x01\x03i0 a\ni1 b\no0 y\nc\nsample\n"


def table(circuit):
    """The outputs for every input vector, both in the order of the ports."""
    return {
        bits: tuple(circuit.evaluate(dict(zip(circuit.inputs, bits, strict=True))).values())
        for bits in itertools.product((0, 1), repeat=len(circuit.inputs))
    }


def tabulate(function, inputs):
    """The table of a Python function that gives one truth value, or a tuple of them."""
    results = {bits: function(*bits) for bits in itertools.product((0, 1), repeat=inputs)}
    return {
        bits: tuple(int(bool(v)) for v in (value if isinstance(value, tuple) else (value,)))
        for bits, value in results.items()
    }


def binary_aiger(text):
    """A combinational `aag` file in binary form, without its symbols."""
    header, *lines = text.splitlines()
    _, inputs, _, outputs, ands = map(int, header.split()[1:])
    rows = [list(map(int, line.split())) for line in lines[: inputs + outputs + ands]]
    renamed = {0: 0} | {row[0]: 2 * place for place, row in enumerate(rows[:inputs], 1)}

    def literal(old):
        return renamed[old & ~1] | old & 1

    waiting, deltas = rows[inputs + outputs :], bytearray()
    while waiting:
        ready = next(row for row in waiting if {row[1] & ~1, row[2] & ~1} <= renamed.keys())
        waiting.remove(ready)
        renamed[ready[0]] = 2 * len(renamed)
        low, high = sorted(map(literal, ready[1:]))
        for delta in (renamed[ready[0]] - high, high - low):
            while delta > 127:
                deltas.append(delta & 127 | 128)
                delta >>= 7
            deltas.append(delta)
    shown = "".join(f"{literal(row[0])}\n" for row in rows[inputs : inputs + outputs])
    return f"aig {inputs + ands} {inputs} 0 {outputs} {ands}\n{shown}".encode() + deltas
