import pytest

from helpers.format_samples import table, tabulate

PORTS = ".model top\n.inputs a b\n.outputs y\n"
NAND = ".end\n.model nand\n.inputs a b\n.outputs y\n.names a b y\n11 0\n.end\n"


@pytest.mark.parametrize(
    ("body", "function"),
    [
        (".names a b y\n1- 1\n-0 1", lambda a, b: a or not b),
        (".names a b y\n10 0\n01 0", lambda a, b: a == b),
        (".names a b y\n-- 1\n11 1", lambda a, b: 1),
        (".names a b y", lambda a, b: 0),
        (".names y\n1", lambda a, b: 1),
        (".names y\n 0", lambda a, b: 0),
        (".names a \\\n b y # comment\n1\\\n0 1", lambda a, b: a and not b),
        (".gate $_ANDNOT_ A=$true B=a Y=y", lambda a, b: not a),
        (".names $false b y\n01 1\n.names $undef unused\n1 1", lambda a, b: b),
        (".subckt one y=y\n.model one\n.outputs y\n.conn $true y", lambda a, b: 1),
        (".conn b y\n.cname x\n.default_input_arrival 0 0", lambda a, b: b),
        (".names a y\n1 1\n.exdc\n.inputs a b\n.outputs y\n.names b y\n1 1", lambda a, b: a),
        (f".subckt nand y=y a=t b=t\n.subckt nand a=b b=a y=t\n{NAND}", lambda a, b: a & b),
        (".names a y\n1 1\n.model unused\n.latch p q\n.blackbox", lambda a, b: a),
    ],
)
def test_meaning(read, body, function):
    assert table(read("blif", PORTS + body)) == tabulate(function, 2)


@pytest.mark.parametrize(
    ("cell", "ports", "function"),
    [
        ("BUF", "A", lambda a: a),
        ("NOT", "A", lambda a: not a),
        ("AND", "AB", lambda a, b: a & b),
        ("NAND", "AB", lambda a, b: not a & b),
        ("OR", "AB", lambda a, b: a | b),
        ("NOR", "AB", lambda a, b: not a | b),
        ("XOR", "AB", lambda a, b: a ^ b),
        ("XNOR", "AB", lambda a, b: a == b),
        ("ANDNOT", "AB", lambda a, b: a and not b),
        ("ORNOT", "AB", lambda a, b: a or not b),
        ("MUX", "ABS", lambda a, b, s: b if s else a),
        ("NMUX", "ABS", lambda a, b, s: not (b if s else a)),
        ("MUX4", "ABCDST", lambda a, b, c, d, s, t: (a, b, c, d)[s + 2 * t]),
        ("AOI3", "ABC", lambda a, b, c: not a & b | c),
        ("OAI3", "ABC", lambda a, b, c: not (a | b) & c),
        ("AOI4", "ABCD", lambda a, b, c, d: not a & b | c & d),
        ("OAI4", "ABCD", lambda a, b, c, d: not (a | b) & (c | d)),
    ],
)
def test_the_cells_of_yosys(read, cell, ports, function):
    bindings = " ".join(f"{port}={port}" for port in f"{ports}Y")
    circuit = read("blif", f".inputs {' '.join(ports)}\n.outputs Y\n.subckt $_{cell}_ {bindings}")
    assert table(circuit) == tabulate(function, len(ports))


def test_ports_are_inferred_only_when_none_is_declared(read):
    circuit = read("blif", ".names q p t\n10 1\n.names t r y\n1- 1")
    assert (list(circuit.inputs), list(circuit.outputs)) == (["q", "p", "r"], ["y"])


def test_a_deep_hierarchy(read):
    head = ".inputs i\n.outputs o\n"
    levels = "".join(f".model m{n}\n{head}.subckt m{n + 1} i=i o=o\n" for n in range(2000))
    circuit = read("blif", f"{levels}.model m2000\n{head}.names i o\n0 1")
    assert table(circuit) == {(0,): (1,), (1,): (0,)}


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        (".names a b y\n11 1\n00 0", 6, "mixes rows"),
        (".names a b y\n1x 1", 5, "expected a row"),
        (".names a b y\n11", 5, "expected a row"),
        ("11 1", 4, "expected a command"),
        (".names a \\", 4, "cut short"),
        (".subckt and2 A=a B=b Y=y\n.param IS_A_INVERTED 1", 5, ".param is not applied"),
        (".frobnicate", 4, "unknown command"),
        (".gate mystery A=a B=b O=y", 4, "without its cell library"),
        (".subckt $and A=a B=b Y=y", 4, "run 'techmap'"),
        (".names a $undef y\n11 1", 4, "x or z bit may reach the output y"),
        (".end\n.names a y", 5, "outside any model"),
        (".model top", 4, "two models"),
        (".latch a q re clock 0\n.latch b y", 4, "q is a latch"),
        (".subckt $_DFF_P_ C=a D=b Q=y", 4, "y is a latch"),
        (".subckt r d=a q=y\n.model r\n.inputs d\n.outputs q\n.latch d q", 4, "y is a latch"),
        (".subckt missing a=a y=y", 4, "missing is neither a known gate nor defined"),
        (".subckt top a=a b=b y=y", 4, "top contains itself"),
        (f".subckt nand a=a b=b z=y\n{NAND}", 4, "nand has no port z"),
        (f".subckt nand a=a y=y\n{NAND}", 4, "the input b of nand is not connected"),
        (f".subckt nand a=a a=b y=y\n{NAND}", 4, "connected twice"),
        (".subckt box y=y\n.model box\n.outputs y\n.blackbox", 7, "hides the function"),
        (".subckt m y=y\n.model m\n.outputs y\n.names typo y\n1 1", 7, "typo is neither"),
    ],
)
def test_refusals(refused, body, line, cause):
    refused("blif", PORTS + body, line, cause)
