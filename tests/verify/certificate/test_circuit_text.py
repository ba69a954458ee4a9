"""The referee's own readers, and the circuit that is written for it, agree with Minewire's."""

import itertools
from pathlib import Path

import pytest

from minewire import InputError
from minewire.formats.circuits.load import as_circuit, load_circuit
from minewire.verify.certificate.circuit_text import aiger_text, plain_text

from helpers import awkward
from helpers.printed_referee import referee

CASES = Path(__file__).parents[2] / "formats" / "circuits" / "cases"
TEXTS = {
    "gates.bench": "OUTPUT(y)\nOUTPUT(c)\ny = xnor(u, v, c) # late\nu = NOR(a, b, c)\n"
    "v = BUFF(w)\nw = NAND(a, z)\nz = OR(b, c)\nINPUT(a)\nINPUT(b)\nINPUT(c)\n",
    "edges.cnf": "c one\np cnf 3 3\n1 -2\nc two\n 0 3 3 -1 0\n2 -2 0\n",
    "empty.cnf": "p cnf 1 2\n1 0 0\n",
    "none.cnf": "p cnf 1 0\n",
    "names.aag": "aag 9 2 0 3 2\n4\n2\n19\n1\n4\n18 7 2\n6 5 3\ni1 b c\no2 b c\nc\ni0 no\n",
}


def assert_same(text, circuit):
    read = referee.build_circuit(referee.parse_netlist(text))
    assert (list(read.inputs), list(read.outputs)) == (list(circuit.inputs), list(circuit.outputs))
    for bits in itertools.islice(itertools.product((0, 1), repeat=len(read.inputs)), 64):
        values = [0, 1, *(x for bit in bits for x in (bit, 1 - bit))]
        for operation, a, b in read.gates.values():
            bit = values[a] & values[b] if operation == "and" else values[a] ^ values[b]
            values += [bit, 1 - bit]
        outputs = {name: values[literal] for name, literal in read.outputs.items()}
        assert outputs == circuit.evaluate(dict(zip(read.inputs, bits, strict=True)))


@pytest.mark.parametrize(
    "name",
    [*TEXTS, "buff.bench", "clause_spans_lines.cnf", "satlib_trailer.cnf", "deep_chain.aag"],
)
def test_a_plain_file_is_read_as_it_is(tmp_path, name):
    (path := tmp_path / name).write_text(TEXTS.get(name) or (CASES / name).read_text())
    assert_same(plain_text(path, circuit := load_circuit(path)), circuit)


@pytest.mark.parametrize("name", ["lut_lines.bench", "offset_cover.blif", "nested_expression.v"])
def test_other_files_are_not(name):
    assert plain_text(CASES / name, load_circuit(CASES / name)) is None


@pytest.mark.parametrize("seed", range(20))
def test_the_written_circuit_is_the_same(seed):
    circuit = as_circuit(awkward.random_circuit(seed))
    assert_same(aiger_text(circuit), circuit)


def test_a_name_that_no_line_can_hold():
    with pytest.raises(InputError, match="cannot be written"):
        aiger_text(as_circuit(awkward.circuit(["a\nb"], [], ["a\nb"])))
