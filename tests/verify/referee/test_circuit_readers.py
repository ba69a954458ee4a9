"""Whatever circuit the referee accepts, Minewire reads the same ports and function in that file."""

import random
import re
import warnings

import pytest

from minewire.formats.circuits.load import load_circuit

from helpers.printed_referee import referee

SEEDS = {
    "bench": [
        "# adder\nINPUT(a)\nINPUT(b)\nOUTPUT(s)\nOUTPUT(c)\ns = XOR(a, b)\nc = AND(a, b)\n",
        "y = xnor(u, v, c) # late\nu = NOR(a, b, c)\nv = BUFF(w)\nw = NAND(a, z)\nz = OR(b, c)\n"
        "OUTPUT(y)\nOUTPUT(c)\nINPUT(a)\nINPUT(b)\nINPUT(c)\nunread = NOT(y)\n",
        "INPUT(a)\nOUTPUT(f)\nf = XOR(a, VDD, g)\ng = OR(gnd, vdd)\nvdd = NOT(a)\n",
    ],
    "aag": [
        "aag 3 2 0 1 1\n2\n4\n6\n6 2 5\nc renamed, see below\ni0 i1\ni1 i0\n",
        "aag 9 2 0 3 2\n4\n2\n19\n1\n4\n18 7 2\n6 5 3\ni1 b c\ni0 a\no2 b c\nc\ni0 no\n",
    ],
    "cnf": [
        "c one\np cnf 3 3\n1 -2\nc two\n 0 3 3 -1 0\n2 -2 0\n",
        "p cnf 4 2\n1 -2 4 0\n-1 3 0\n%\n0\n",
    ],
}
#: What other dialects and formats have, and what Python's own parsing of text treats specially.
PIECES = [
    *["c", "c0 x", "i0", "i00 z", "i1 a", "o0 a", "o1 q", "l0 q", "b0 q", "aag", "aig"],
    *["p cnf 2 1", "c ind 1 0", "x", "x1 2 0", "e 1 0", "a 2 0", "w 1 0.5", "%"],
    *["INPUT(a)", "INPUT(q)", "OUTPUT(a)", "input(a, b)", "q = NOT(q)", "gnd", "vdd", "//"],
    *["LUT 0x8", "DFF", "INV", "MUX", "NOT", "AND", "-1", "-0", "+2", "1_0", "02"],
    *"01237abf#(),=;.\u0663\u00b2\u0131",
    *" \t\n\n\r\f\v\0\x1a\x1c\x85\xa0\u2028\ufeff\ufffd",
]
ATTEMPTS = 1000
ENDINGS = ["", ".txt", ".bench", ".aag", ".cnf", ".qdimacs", ".formula", ".eqn", ".v", ".pla"]


def mutated(text, rng):
    """The text with a line or a token inserted, replaced, repeated, moved or left out."""
    by_line = rng.random() < 0.4
    parts = text.splitlines(keepends=True) if by_line else re.findall(r"(?s)\w+|.", text)
    place, other = rng.randrange(len(parts)), rng.randrange(len(parts))
    piece = rng.choice([rng.choice(PIECES) + "\n" * by_line, parts[other]])
    match rng.randrange(4):
        case 0:
            parts.insert(place, piece)
        case 1:
            parts[place] = piece
        case 2:
            parts.insert(other, parts.pop(place))
        case 3:
            del parts[place]
    return "".join(parts)


def assert_same_circuit(read, circuit):
    assert (list(read.inputs), list(read.outputs)) == (list(circuit.inputs), list(circuit.outputs))
    rng, rows = random.Random(0), 256
    words = {name: rng.getrandbits(rows) for name in read.inputs}
    ours = read.evaluate(dict(enumerate(words.values(), 1)), read.gates)
    theirs = circuit.simulate(words, rows)
    for name, literal in read.outputs.items():
        assert ours[literal] % 2**rows == theirs[circuit.outputs[name]], name


@pytest.mark.parametrize("format", SEEDS)
def test_mutated_files(tmp_path, format):
    rng, accepted = random.Random(format), set()
    for _ in range(ATTEMPTS):
        text = rng.choice(SEEDS[format])
        for _ in range(rng.randint(1, 3)):
            text = mutated(text, rng)
        path = tmp_path / ("circuit" + rng.choice([f".{format}", "", rng.choice(ENDINGS)]))
        path.write_bytes(text.encode())
        try:
            read = referee.build_circuit(referee.parse_netlist(referee.read_text(path), str(path)))
        except (referee.Refusal, UnicodeDecodeError):
            continue
        accepted.add(text)
        print(path.name, repr(text))  # Pytest shows this if the comparison fails.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            assert_same_circuit(read, load_circuit(path))
    assert ATTEMPTS / 30 < len(accepted) < ATTEMPTS / 2
