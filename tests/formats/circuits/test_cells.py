"""Cells of libraries, which are known by their names and pins alone."""

import pytest

from helpers.format_samples import table, tabulate


def netlist(cell, pins):
    """A module around one cell, whose last pin is its output."""
    *inputs, output = pins.split()
    ports = "".join(f"input {pin}, " for pin in inputs)
    connections = ", ".join(f".{pin}({pin})" for pin in pins.split())
    return f"module m({ports}output {output});\n{cell} u({connections}, .VDD(up)); endmodule"


@pytest.mark.parametrize(
    ("cell", "pins", "function"),
    [
        ("CLKINVX12", "A Y", lambda a: not a),
        ("sky130_fd_sc_hd__buf_16", "A X", lambda a: a),
        ("LOGIC1_X1", "Z", lambda: 1),
        ("XNOR2xp5_ASAP7_75t_R", "A B Y", lambda a, b: a == b),
        ("OR3X1", "IN1 IN2 IN3 Q", lambda a, b, c: a | b | c),
        ("AOI21_X2", "A B1 B2 ZN", lambda a, b, c: not a | b & c),
        ("OAI21XL", "A0 A1 B0 Y", lambda a, b, c: not (a | b) & c),
        ("sky130_fd_sc_hd__a22o_1", "A1 B1 A2 B2 X", lambda a, b, c, d: a & c | b & d),
        ("MUX2_X1", "A B S Z", lambda a, b, s: b if s else a),
        ("sky130_fd_sc_hd__mux2_1", "S A1 A0 X", lambda s, b, a: b if s else a),
    ],
)
def test_meaning(read, cell, pins, function):
    circuit = read("v", netlist(cell, pins), f"as their names say: {cell}")
    assert table(circuit) == tabulate(function, len(circuit.inputs))


@pytest.mark.parametrize(
    ("cell", "pins"),
    [
        ("sky130_fd_sc_hd__nand2b_1", "A_N B Y"),
        ("NAND2BX1", "AN B Y"),
        ("AND2B1", "I0 I1 O"),
        ("NAND3_X1", "A1 A2 ZN"),
        ("MUX2X1", "A B S Y"),
        ("AOI21X1", "A B C Y"),
        ("TBUF_X1", "A EN Z"),
        ("FA_X1", "A B CI S"),
    ],
)
def test_a_cell_in_doubt_is_refused_with_the_cure(refused, cell, pins):
    refused(
        "v", netlist(cell, pins), 2, f"{cell} is neither a known gate nor defined in this file; app"
    )


def test_the_file_s_own_definition_comes_first(read):
    own = "module INV_X1(input A, VDD, output ZN); assign ZN = A; endmodule"
    assert table(read("v", f"{netlist('INV_X1', 'A ZN')} {own}")) == {(0,): (0,), (1,): (1,)}


def test_an_output_that_is_left_open(read):
    text = netlist("INV_X1", "A ZN").replace("endmodule", "BUF_X1 spare(.A(A), .Z()); endmodule")
    assert table(read("v", text, "INV_X1, BUF_X1")) == {(0,): (1,), (1,): (0,)}


def test_a_flip_flop(refused):
    refused("v", netlist("sky130_fd_sc_hd__dfxtp_1", "CLK D Q"), 2, "Q is a latch")
