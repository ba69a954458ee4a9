"""Behavioural Verilog, and Yosys as a second opinion on the structural reader."""

import itertools
import math
import random
from pathlib import Path

import pytest

from minewire.core.signals import expand_settings, group_buses
from minewire.formats.circuits.verilog.reader import parse_verilog
from minewire.formats.circuits.yosys import synthesis as yosys

from helpers.format_samples import table, tabulate

pytestmark = pytest.mark.skipif(not yosys.has_yosys(), reason="the verilog extra is not installed")


def test_arithmetic_parameters_includes_and_port_order(save, read):
    save("width.vh", "`define WIDTH 2\n")
    circuit = read(
        "v",
        """`include "width.vh"
        module add #(parameter N = 1) (input [N-1:0] p, q, output [N:0] s); assign s = p + q;
        endmodule
        module top(output [`WIDTH:0] сумма, input [1:0] b, input signed [0:1] a);
          add #(`WIDTH) u(a, b, сумма);
        endmodule""",
    )
    assert list(circuit.inputs) == ["b[0]", "b[1]", "a[0]", "a[1]"]
    assert list(circuit.outputs) == ["сумма[0]", "сумма[1]", "сумма[2]"]
    for (b0, b1, a0, a1), (s0, s1, s2) in table(circuit).items():
        assert s0 + 2 * s1 + 4 * s2 == b0 + 2 * b1 + 2 * a0 + a1


def test_a_full_case_and_a_name_that_systemverilog_reserves(read):
    cases = "0: y = 1; 1: y = 0; 2: y = 0; 3: y = 1;"
    text = f"module m(input bit, b, output reg y); always @* case ({{bit, b}}) {cases} endcase"
    assert table(read("v", f"{text} endmodule")) == tabulate(lambda a, b: a == b, 2)


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("always @* y = a +;", 2, "Yosys: syntax error"),
        ("always @* if (a) y = b;", 2, "y is a latch"),
        ("always @* y = a + typo;", None, "typo is used but has no driver"),
        ("always @* y = a; always @* y = a + b;", None, "conflicting drivers"),
        ("always @* y = a ? b : 1'bx;", None, "x or z bit may reach the output y"),
        ("always @* y = a % b;", None, "where a divisor is 0"),
        ("always @* y = a / 0;", None, "x or z bit may reach"),
        ("wire [2:0] w = {3{a}}; always @* y = w[{a, b}];", None, "x or z bit may reach"),
        ("always @* y = {1'bx, a} >> b;", None, "x or z bit may reach"),
        ("always @* y = a ** $signed(b);", None, "x or z bit may reach"),
        ("always @* case (a) // synopsys full_case\n 0: y = b; endcase", 2, "y is a latch"),
    ],
)
def test_refusals(refused, body, line, cause):
    refused("v", f"module m(input a, b, output reg y);\n{body}\nendmodule", line, cause)


def signed(value):
    return value - 8 * (value > 3)


def power(a, b):
    return a**b if b >= 0 else a**-b * (abs(a) == 1)


OPERATORS = {
    "b ? a / b : 0": lambda a, b: b and a // b,
    "b == 0 ? 1'b0 : a % b": lambda a, b: b and a % b,
    "a / 2'd3": lambda a, b: a // 3,
    "b ? s / t : 0": lambda a, b: b and int(signed(a) / signed(b)),
    "b ? s % t : 0": lambda a, b: b and int(math.fmod(signed(a), signed(b))),
    "a ** b": lambda a, b: a**b,
    "s ** b": lambda a, b: signed(a) ** b,
    "s ** 3": lambda a, b: signed(a) ** 3,
    "2'd2 ** b": lambda a, b: 2**b,
    "3 ** b": lambda a, b: 3**b,
    "a ? s ** t : 0": lambda a, b: a and power(signed(a), signed(b)),
    "a ? a ** t : 0": lambda a, b: a and power(a, signed(b)),
    "b < 3 ? a[b] : 0": lambda a, b: a >> b & 1,
    "a[b[0] +: 2]": lambda a, b: a >> (b & 1) & 3,
}


def test_division_powers_and_selects_where_they_have_a_value(read):
    ports = "".join(f", output [4:0] y{i}" for i in range(len(OPERATORS)))
    body = "".join(f"assign y{i} = {text};\n" for i, text in enumerate(OPERATORS))
    body = body.replace(": 0;", ": 2'sd0;")
    head = f"module m(input [2:0] a, b{ports}); wire signed [2:0] s = a, t = b;"
    circuit = read("v", f"{head}\n{body}endmodule")
    for a, b in itertools.product(range(8), repeat=2):
        bits = expand_settings({"a": a, "b": b}, circuit.inputs, "input")
        values = dict(zip(OPERATORS, group_buses(circuit.evaluate(bits)).values(), strict=True))
        assert values == {text: function(a, b) % 32 for text, function in OPERATORS.items()}, (a, b)


def test_hints_arrays_of_gates_and_delays_beside_behavioural_code(read):
    circuit = read(
        "v",
        """`default_nettype none
        module m #(parameter N = 2) (input wire [0:N-1] a, output wire [N-1:0] y,
                                     output reg p, q, output wire r);
          nand #(1ns, 2) g[N-1:0](y, {a[1], a[0]},
                                  a[0]), (r, a[0], a[1], a[1]);
          always @(a[0] or a[1]) (* parallel_case *) casez (a) 2'b1?: p = 0; 2'b?1: p = 1;
                                                               default: p = 0; endcase
          always @* unique casez (a) 2'b1?: q = #1.5ns 0; 2'b?1: q = 1; default: q = 0; endcase
        endmodule""",
    )
    assert circuit.msb_first == {"a"}
    assert table(circuit) == tabulate(lambda a, b: (not a, not a & b, b > a, b > a, not a & b), 2)


@pytest.mark.parametrize(
    "body",
    [
        "always @* begin y = 0; case (a) // synopsys full_case\n 0: y = b; endcase end",
        "always @* begin y = 0; unique if (!a) y = b; end",
        "always @* (* full_case *) case ({a, a}) 0: y = b; 3: y = 0; endcase",
        "reg t [0:2]; initial begin t[0] = 0; t[1] = 1; t[2] = 0; end always @* y = t[{a, b > a}];",
    ],
)
def test_cases_that_are_not_listed(read, body):
    circuit = read("v", f"module m(input a, b, output reg y); {body} endmodule")
    assert table(circuit) == tabulate(lambda a, b: b > a, 2)


def test_the_time_limit(refused, monkeypatch):
    monkeypatch.setattr(yosys, "MAX_YOSYS_SECONDS", 0.001)
    refused("v", "module m(input a, output y); assign y = -a; endmodule", None, "past the limit")


def random_expression(rng, depth):
    if not depth or rng.random() < 0.1:
        return rng.choice(["a", "b", "c", "b[2:1]", "c[1]", "c[0:1]", "1'b1", "3'd5", "4'hc"])
    p, q, r = (random_expression(rng, depth - 1) for _ in range(3))
    unary = rng.choice(["~", "~", "!", "&", "|", "^", "~&", "~|", "~^"])
    binary = rng.choice(["&", "|", "^", "^", "~^", "^~", "==", "!=", "&&", "||"])
    forms = [f"{unary}({p})", f"{p} ? {q} : {r}", f"{{{p}, {q}}}", f"{{2{{{p}}}}}"]
    return rng.choice([*forms, f"({p}) {binary} ({q})", *[f"{p} {binary} {q}"] * 3])


@pytest.mark.parametrize("seed", range(3))
def test_random_expressions_mean_the_same_to_yosys(seed):
    rng = random.Random(seed)
    ports = "".join(f", output [{rng.randrange(6)}:0] y{i}" for i in range(100))
    body = "".join(f"assign y{i} = {random_expression(rng, 3)};\n" for i in range(100))
    text = f"module m(input a, input [2:0] b, input [0:1] c{ports});\n{body}endmodule"
    ours, theirs = parse_verilog(text), parse_verilog(yosys.synthesise(text, "m", Path()))
    assert table(ours) == table(theirs)
