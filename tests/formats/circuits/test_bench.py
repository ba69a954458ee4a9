import pytest

from helpers.format_samples import table, tabulate

PORTS = "INPUT(a)\nINPUT(b)\nINPUT(c)\nOUTPUT(y)\n"


@pytest.mark.parametrize(
    ("gate", "function"),
    [
        ("AND(a, b, c)", lambda a, b, c: a & b & c),
        ("nand(a,b,c)", lambda a, b, c: not a & b & c),
        ("Or ( a , b )  # comment", lambda a, b, c: a | b),
        ("NOR(a, c)", lambda a, b, c: not a | c),
        ("XOR(a, b, c)", lambda a, b, c: a ^ b ^ c),
        ("XNOR(a, b, c)", lambda a, b, c: not a ^ b ^ c),
        ("XOR(a, a)", lambda a, b, c: 0),
        ("BUFF(b)", lambda a, b, c: b),
        ("NOT(c)", lambda a, b, c: not c),
        ("gnd", lambda a, b, c: 0),
        ("VDD", lambda a, b, c: 1),
        ("AND(a, vdd)", lambda a, b, c: a),
        ("OR(a, gnd)\ngnd = NOT(b)", lambda a, b, c: a or not b),
        ("LUT 0x0 (a, b)", lambda a, b, c: 0),
        ("lut 0XF(a, b)", lambda a, b, c: 1),
        ("LUT 0x1 ()", lambda a, b, c: 1),
        ("LUT 0x04 (a, b, c)", lambda a, b, c: b and not a | c),
        ("NOT(1GAT(0))\n1GAT(0) = NOT(a)", lambda a, b, c: a),
    ],
)
def test_gates(read, gate, function):
    assert table(read("bench", f"{PORTS}y = {gate}")) == tabulate(function, 3)


def test_an_input_may_be_an_output_and_a_gate_may_be_named_like_a_port(read):
    circuit = read("bench", "input(a)\noutput(INPUT1)\noutput(a)\nINPUT1 = not(a)")
    assert circuit.evaluate({"a": 1}) == {"INPUT1": 0, "a": 1}


def test_a_deep_chain_in_reverse(read):
    gates = "".join(f"n{i} = NOT(n{i + 1})\n" for i in range(5001))
    assert table(read("bench", f"INPUT(n5001)\nOUTPUT(n0)\n{gates}")) == {(0,): (1,), (1,): (0,)}


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("y = FOO(a)", 5, "unknown gate type FOO"),
        ("y = AND(a, t)\nt = OR(y, b)", 6, "cycle: y -> t -> y"),
        ("y = AND(a, typo)", 5, "typo is neither an input nor driven"),
        ("t = NOT(a)", 4, "y is neither an input nor driven"),
        ("y = NOT(a)\ny = NOT(b)", 6, "y is defined twice, first on line 5"),
        ("y = NOT(a, b)", 5, "takes 1"),
        ("y = AND(a, b", 5, "expected INPUT(name)"),
        ("y = AND(a b)", 5, "expected the name of a signal"),
        ("y = AND(a,,b)", 5, "expected the name of a signal"),
        ("y = NOT(a) t = NOT(b)", 5, "expected the name of a signal"),
        ("y = NOT(q)\nq = dff(a)\nr = DFF(b)", 6, "q is a latch"),
        ("y = LUT 0x1f (a, b)", 5, "too long for a LUT of 2 inputs"),
        ("y = LUT 8 (a, b)", 5, "expected a table"),
        ("y = MUX(a, b, c)", 5, "tools disagree"),
    ],
)
def test_refusals(refused, body, line, cause):
    refused("bench", PORTS + body, line, cause)
