import pytest

from minewire.formats.circuits.verilog import reader as verilog

from helpers.format_samples import table, tabulate

HEADER = "module top(input a, b, c, output y);\n"
NAND = "\nendmodule\nmodule nand2(p, q, r); output r; input p, q; nand (r, p, q);"


@pytest.fixture(autouse=True)
def without_yosys(monkeypatch):
    monkeypatch.setattr(verilog, "has_yosys", lambda: False)


@pytest.mark.parametrize(
    ("body", "function"),
    [
        ("xnor g(y, a, b, c);", lambda a, b, c: not a ^ b ^ c),
        ("and #1.5 g1(t, a, ~b), (y, t, c, 1);", lambda a, b, c: a and c and not b),
        ("not #(1, 2) (t, u, a); or (y, t & b, u & c);", lambda a, b, c: not a and b | c),
        ("and #1ns (t, a, b); assign #(1.5ps:2e-3:3us, 1) y = t;", lambda a, b, c: a & b),
        ("timeunit 1ns / 1ps; buf #0.1ns ns(y, c);", lambda a, b, c: c),
        ("nand g[0:1]({t, u}, {a, b}, c); assign y = t & ~u;", lambda a, b, c: b & c & ~a),
        ("xor g[1:0]({t, u}, {a, b}, 2'b01); assign y = t & u;", lambda a, b, c: a and not b),
        (f"nand2 u[2:1]({{a, b}}, c, {{t, y}});{NAND}", lambda a, b, c: not b & c),
        ("assign y = a | b ^ c & a;", lambda a, b, c: a | (b ^ (c & a))),
        ("assign y = a ~^ b && !c || a == c;", lambda a, b, c: (a == b and not c) or a == c),
        ("assign y = a & b != c;", lambda a, b, c: a & (b != c)),
        ("assign y = a ? b : c ? 0 : 1;", lambda a, b, c: b if a else not c),
        ("assign y = a ? b ? c : 0 : b;", lambda a, b, c: b & c if a else b),
        ("assign y = a | b ? c : ~c;", lambda a, b, c: (a | b) == c),
        ("assign y = ~^{a, b, c};", lambda a, b, c: not a ^ b ^ c),
        ("assign y = {a, b} ? c : 1'b0;", lambda a, b, c: (a | b) & c),
        ("assign y = {a, {2{b, c}}} == 5'h 1_A;", lambda a, b, c: a and b and not c),
        pytest.param(f"assign y = {'0' * 5000}1'b1;", lambda a, b, c: 1, id="zeros before a size"),
        ("assign y = ~a == 1;", lambda a, b, c: 0),
        ("assign y = ~a == 1'b1;", lambda a, b, c: not a),
        ("wire [1:0] w = ~a; assign y = w[1];", lambda a, b, c: 1),
        ("wire [1:0] w = {~a}; assign y = w[1];", lambda a, b, c: 0),
        ("wire [0:2] w = {a, b, c}; assign y = w[0:1];", lambda a, b, c: b),
        ("assign {t, y} = w[0:-1]; wire [1:-1] w = {a, b, c};", lambda a, b, c: c),
        ("supply1 up; supply0 down; assign y = a & up | down;", lambda a, b, c: a),
        (
            "wire [1:0] w = {a, b}; wire \\w[0] = c; assign y = w[0] ^ \\w[0] ;",
            lambda a, b, c: b ^ c,
        ),
        ('(* src = "a*)" *) assign /* ; */ \\wire = \\a , y = \\wire ; // ;', lambda a, b, c: a),
        ("specify (a => y) = 1; endspecify buf (y, a);", lambda a, b, c: a),
        (f"nand2 u(a, b, t), v(.r(y), .p(t), .q(~c));{NAND}", lambda a, b, c: a & b | c),
        (f"nand2 u(a, 1, y), v(a, b, );{NAND}", lambda a, b, c: not a),
        ("\\$_ANDNOT_ u(.A(a), .B(b), .Y(y));", lambda a, b, c: a and not b),
        ("wire [1:0] unused = {1'bx, floating}; assign y = a;", lambda a, b, c: a),
        ("assign y = a ? b : ~a ? c : 1'bx;", lambda a, b, c: b if a else c),
    ],
)
def test_meaning(read, body, function):
    assert table(read("v", f"{HEADER}{body}\nendmodule")) == tabulate(function, 3)


def test_pins_follow_the_header_and_vectors_rise(read):
    circuit = read(
        "v",
        """`timescale 1ns / 1ps
        module m(y, \\b.c , up, x, down);
          input [2:1] down; input [1:2] up; input \\b.c ;
          output x; output [1:0] y; wire [1:0] y;
          assign y = up, x = down;
        endmodule : m""",
    )
    assert list(circuit.inputs) == ["b.c", "up[1]", "up[2]", "down[1]", "down[2]"]
    bits = dict(zip(circuit.inputs, (0, 1, 0, 1, 0), strict=True))
    assert list(circuit.evaluate(bits).items()) == [("y[0]", 0), ("y[1]", 1), ("x", 1)]


def test_default_nettype_none_holds_until_it_is_lifted(read, refused):
    text = f"{HEADER}assign t = a, y = t;\nendmodule\n`default_nettype none"
    refused("v", f"`default_nettype none\n{text}", 3, "t is not declared")
    for lifted in ("`resetall", "`default_nettype wire"):
        assert read("v", f"`default_nettype none\n{lifted}\n{text}") == read("v", text)


def test_the_top_module(read, refused):
    one, two = (f"module {n}(output {n}); assign {n} = 1; endmodule\n" for n in ("one", "two"))
    bench = "module bench; reg r; two dut(w); initial #5 $finish; endmodule\n"
    assert list(read("v", bench + two).outputs) == ["two"]
    assert list(read("v", f"{one}(* keep, top = 1 *) {two}").outputs) == ["two"]
    refused("v", one + two, 2, "both one and two could be the top module")


def test_depth_needs_no_recursion(read):
    circuit = read("v", f"{HEADER}assign y = {'~({' * 3001}a{'})' * 3001}; endmodule")
    assert table(circuit) == tabulate(lambda a, b, c: not a, 3)


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("assign y = a\nassign t = b;", 3, "expected ';', not 'assign'"),
        ("assign y = (a & b;", 2, "expected ')'"),
        ("assign y = a ? b;", 2, "expected ':'"),
        ("/* assign y = a;", 2, "never closed"),
        ("assign y = a & typo;", 2, "typo is neither an input nor driven"),
        ("", 1, "y is neither an input nor driven"),
        ("assign y = a;\nassign y = b;", 3, "y is defined twice"),
        ("assign a = b, y = a;", 2, "a is defined twice"),
        ("assign y = ~y;", 2, "cycle"),
        ("assign y = y;", 2, "cycle"),
        ("assign ~y = a;", 2, "only nets"),
        ("assign y = a[0];", 2, "not declared a vector"),
        ("wire [1:0] w = a;\nassign y = w[2];", 3, "w[2] is not a part of w[1:0]"),
        ("wire [1:0] w = a;\nassign y = w[0:1];", 3, "w[0:1] is not a part"),
        ("wire [1:0] y;", 2, "declared twice"),
        ("input d;", 2, "not in the header"),
        ("assign y = 2'b12;", 2, "not a number"),
        ("assign y = a == 1'b1?b:c;", 2, "put a space before the operator"),
        ("assign y = 0'b1;", 2, "not a number"),
        ("wire bit w;", 2, "minewire[verilog]"),
        ("assign y = 4294967296;", 2, "needs a size"),
        ("assign y = {a, 1};", 2, "needs a size"),
        ("assign t = 1'bz;\nassign y = a & b & t;", 2, "x or z bit may reach the output y"),
        ("assign y = a ^ 1'bx;", 2, "x or z bit may reach the output y"),
        ("assign y = ~(a | 1'bx);", 2, "x or z bit may reach the output y"),
        ("and (y, {a, b}, c);", 2, "2 bits, not 1"),
        ("and (y);", 2, "takes an output and then its inputs"),
        ("NAND2X1 u(y, a, b);", 2, "NAND2X1 is neither a known gate nor defined"),
        ("wire [2:0] w; and g[2:0](w, {a, b}, c);", 2, "2 bits, not 1 or 3"),
        ("and g[1:0](y, {a, b}, c);", 2, "y is defined twice"),
        (f"nand2 u(a, y);{NAND}", 2, "nand2 has 3 ports, but u connects 2"),
        (f"nand2 u(.p(a), .r(y));{NAND}", 2, "the input q of nand2 is not connected"),
        (f"nand2 u(.z(a));{NAND}", 2, "nand2 has no port z"),
        ("top u(a, b, c, y);", 2, "contains itself"),
        ("reg q, r;\nalways @(posedge a) if (b) q <= c; else r <= c;", 3, "q is a latch"),
        ("DFFX1 u(.CK(a), .D(b), .Q(y));", 2, "y is a latch"),
        (
            "ff u(a, y, b);\nendmodule module ff(k, q, d); reg q; always @(negedge k) q <= d;",
            2,
            "y is a latch",
        ),
        ("assign y = a + b;", 2, "'+' is not structural Verilog; reading it takes Yosys"),
        ("always @(*) y = a;", 2, "minewire[verilog]"),
        ("parameter N = 1;", 2, "minewire[verilog]"),
        ("assign y = `ONE;", 2, "minewire[verilog]"),
        ("wire [1:0] w; assign y = w[a];", 2, "minewire[verilog]"),
    ],
)
def test_refusals(refused, body, line, cause):
    refused("v", f"{HEADER}{body}\nendmodule", line, cause)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("// nothing", None, "no module"),
        (f"{HEADER}assign y = a;\n", 2, "not the end of the file"),
        ("module m(a);\nendmodule", 1, "neither input nor output"),
        ("module m(inout a);\nendmodule", 1, "inout"),
        ("module m(input [1:0] a, input \\a[0] );\nendmodule", 1, "two ports are named a[0]"),
    ],
)
def test_bad_modules(refused, text, line, cause):
    refused("v", text, line, cause)
