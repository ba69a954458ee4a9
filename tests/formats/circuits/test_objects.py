"""Circuits, files and positions that a program already has as objects."""

import io
from itertools import product

import numpy as np
import pytest
import sympy
from pysat import formula as sat
from sympy.logic import boolalg

import minewire
from minewire import COVERED, FLAG, InputError
from minewire.formats.circuits.load import as_circuit, formula_circuit

a, b, c = sympy.symbols("a b c")


def table(circuit):
    rows = product((0, 1), repeat=len(circuit.inputs))
    return [circuit.evaluate(dict(zip(circuit.inputs, row, strict=True)))["f"] for row in rows]


@pytest.mark.parametrize(
    "expression",
    [
        (a & ~b) | c,
        a ^ b ^ c,
        a >> (b >> c),
        sympy.Equivalent(a, b, c),
        sympy.ITE(c, a, b),
        boolalg.Nand(a, b, c, evaluate=False),
        boolalg.Xnor(a, b, c),
        boolalg.Exclusive(a, b, c),
        sympy.And(a, b, c, sympy.true, evaluate=False),
    ],
)
def test_sympy_agrees(expression):
    rows = product((False, True), repeat=3)
    truths = [int(bool(expression.subs(zip((a, b, c), row, strict=True)))) for row in rows]
    assert table(as_circuit(expression)) == truths


def test_pysat_formulas():
    x, y, z = map(sat.Atom, (1, 2, 3))
    cases = {
        "x1 & ~x2 | x3": (x & ~y) | z,
        "(x1 -> x2) ^ x3": (x >> y) ^ z,
        "Equal(x1, x2, x3)": sat.Equals(x, y, z),
        "ITE(x1, x2, x3)": sat.ITE(x, y, z),
        "(x1 | ~x2) & x3": sat.CNF(from_clauses=[[1, -2]]) & z,
        "(x1 | ~x2) & (x3 | 1)": sat.CNF(from_string="p cnf 3 1\n1 -2 0\n3 -3 0"),
        "AtMost(1, x1, x2, x3)": sat.CNFPlus(from_string="p cnf+ 3 1\n1 2 3 <= 1"),
        "x1 & (x2 | x3)": sat.CNFPlus(from_string="p cnf+ 3 1\nw 2*1 1*2 1*3 >= 3"),
    }
    for text, source in cases.items():
        assert table(as_circuit(source)) == table(formula_circuit(text)), text


def test_clauses_compile_verify_and_certify(tmp_path):
    clauses = [[1, -2], (2, 4)]
    board = minewire.compile_circuit(clauses)
    assert list(board.inputs) == ["x1", "x2", "x3", "x4"]
    assert minewire.verify_board(board, clauses).ok
    assert minewire.solve_position(board, count=True).count == 8
    assert table(as_circuit(np.array(clauses))) == table(as_circuit(clauses))
    assert (table(as_circuit([])), table(as_circuit([[]]))) == ([1], [0])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ([[1, 0]], "clause 1 must be"),
        ([1, 2], "clause 1 must be"),
        ([[1], ["a"]], "clause 2 must be"),
        ([[10**9]], "past the limit"),
        (a + b, "no boolean variable"),
        (sympy.Eq(a, b), "write Equivalent"),
        (a & sympy.Dummy("a"), "both named a"),
        (sat.WCNF(), "no weights"),
        ("a & b", "parse_formula"),
    ],
)
def test_what_is_no_circuit_is_refused(source, cause):
    with pytest.raises(InputError, match=cause):
        minewire.compile_circuit(source)


def test_readers_take_open_files(tmp_path):
    (path := tmp_path / "c.bench").write_text("INPUT(a)\nOUTPUT(y)\ny = NOT(a)\n")
    with path.open() as text, path.open("rb") as data:
        for stream in text, data, io.StringIO(path.read_text()):
            assert minewire.read_circuit(stream).graph["outputs"] == ["y"]
        assert not text.closed
    assert minewire.read_position(io.BytesIO(b"1?\r\n11\r\n")).rows == ["1?", "11"]
    minewire.Board.from_rows(["1?"]).save(tmp_path / "b.json.gz")
    with (tmp_path / "b.json.gz").open("rb") as stream:
        assert minewire.read_board(stream).rows == ["1?"]
    with pytest.raises(InputError, match=r"c\.bench: cannot read"):
        minewire.read_circuit(text)
    with pytest.raises(InputError, match="name or an open file"):
        minewire.read_circuit(3)


def test_positions_may_be_arrays():
    board = minewire.Board.from_rows(["1?0", "2*?"])
    assert np.asarray(board).tolist() == [[1, COVERED, 0], [2, FLAG, COVERED]]
    assert (board.width, board.height) == (3, 2)
    for array in np.asarray(board), np.array([list(row) for row in board.rows]), board.rows:
        assert minewire.read_position(array).rows == board.rows
    with pytest.warns(minewire.InputWarning, match="-1"):
        assert minewire.solve_position(np.array([[-1, -1, -1], [1, 2, 1]])).safe == [(0, 1)]
    others = minewire.read_position(np.array([[9.0, 1.0, -2.0]]), covered="9", flag="-2")
    assert others.rows == ["?1*"]
    for wrong in np.zeros(3), np.zeros((2, 2, 2)), [[1], [1, 2]], np.ones((2, 2), bool):
        with pytest.raises(InputError, match="position"):
            minewire.solve_position(wrong)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("AtMost(2, a, b, c, ~d)", lambda a, b, c, d: a + b + c + 1 - d <= 2),
        ("atleast(2, a, b & c, d)", lambda a, b, c, d: a + b * c + d >= 2),
        ("Exactly(1, a, (b), c, d, a)", lambda a, b, c, d: 2 * a + b + c + d == 1),
        ("Exactly(0, a, b) | AtLeast(12, c, d)", lambda a, b, c, d: a + b == 0),
        ("Majority(a, b, c, d)", lambda *bits: sum(bits) > 2),
        ("Majority(1, a, Exactly(1, b, c, d))", lambda a, *bits: a or sum(bits) == 1),
    ],
)
def test_formulas_count(text, holds, tmp_path):
    circuit = formula_circuit(text)
    assert table(circuit) == [int(holds(*row)) for row in product((0, 1), repeat=4)]
    assert table(formula_circuit(circuit.reading())) == table(circuit)
    board = minewire.compile_circuit(circuit, effort=0.1)
    board.save(tmp_path / "b.json")
    certificate = minewire.certify_board(board, circuit, tmp_path / "b.cert")[1]
    files = tmp_path / "b.json", certificate.circuit, tmp_path / "b.cert"
    assert minewire.check_certificate(*files).ok


@pytest.mark.parametrize(
    "text", ["AtMost(a, b)", "AtMost((a, b), 1)", "Exactly(1)", "Exactly(1 | a, b)", "a & 2"]
)
def test_a_misplaced_number_is_refused(text):
    with pytest.raises(InputError, match=r"takes a number|neither a name"):
        formula_circuit(text)
