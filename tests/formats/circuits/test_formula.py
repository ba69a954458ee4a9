import pytest
from hypothesis import given
from hypothesis import strategies as st

from minewire import InputError
from minewire.formats.circuits.load import formula_circuit

from helpers.format_samples import table, tabulate


@pytest.mark.parametrize(
    ("text", "function"),
    [
        ("a | b & c", lambda a, b, c: a | (b & c)),
        ("a + b * !c", lambda a, b, c: a or (b and not c)),
        ("a ^ b && c", lambda a, b, c: a ^ (b & c)),
        ("a || b ^ c", lambda a, b, c: a | (b ^ c)),
        ("a -> b -> c", lambda a, b, c: a <= (b <= c)),
        ("a | b => c", lambda a, b, c: (a | b) <= c),
        ("a <-> b -> c", lambda a, b, c: a == (b <= c)),
        ("(a <=> b) iff c", lambda a, b, c: (a == b) == c),
        ("a'b + c''", lambda a, b, c: (not a and b) or c),
        ("~(a + b)\N{RIGHT SINGLE QUOTATION MARK}.c\N{PRIME}", lambda a, b, c: (a | b) > c),
        ("a\N{MODIFIER LETTER APOSTROPHE} b + a c", lambda a, b, c: c if a else b),
        ("(a + b)(a + c) ^ a(b) ~c", lambda a, b, c: (a | b & c) ^ (a & b & ~c)),
        ("A'B + Cin", lambda a, b, c: b > a or c),
        ("(a & b) >> ~c", lambda a, b, c: not a & b & c),
        ("Ā·B + A·C̄", lambda a, b, c: not c if a else b),
        ("x̅1 x₂ + x̅1̅ p̅[0] + x1 x̿₂", lambda a, b, c: b or not a | c),
        ("ᾱ + α б̅ + 入̅", lambda a, b, c: not a & b & c),  # noqa: RUF001
        ("é & b | e\N{COMBINING ACUTE ACCENT} & c", lambda a, b, c: a & (b | c)),
        ("māja & a | Tōkyō", lambda a, b, c: a & b | c),
        ("Or(Nor(a), And(b, Not(c), True))", lambda a, b, c: not a or b > c),
        ("Nand(a, b, c) & Xnor(a, b, c)", lambda a, b, c: not a ^ b ^ c),
        ("Equivalent(a, b, c)", lambda a, b, c: a == b == c),
        ("Unequal(a, b | c, b) & Equal(a)", lambda a, b, c: not a == b | c == b),
        ("ITE(v[0,1], b, Implies(c, b))", lambda a, b, c: b if a else c <= b),
        ("a and (b) or(c)", lambda a, b, c: a & b | c),
        ("NOT a And b or c", lambda a, b, c: (not a and b) or c),
        ("(a nand b) nor c", lambda a, b, c: a and b and not c),
        ("a xnor b xor c", lambda a, b, c: (a == b) ^ c),
        ("¬a ∧ b ⊕ c → ⊥", lambda a, b, c: not ((not a and b) ^ c)),
        ("[a \N{LOGICAL OR} b] ↔ {c ∧ \N{DOWN TACK}}", lambda a, b, c: (a | b) == c),
        ("a /\\ true \\/ b & 0 | ~~c", lambda a, b, c: a | c),
        ("a # one\n & b // two\n & c", lambda a, b, c: a & b & c),
    ],
)
def test_meaning(read, text, function):
    assert table(read("formula", text)) == tabulate(function, 3)


@pytest.mark.parametrize(
    ("text", "warning", "function"),
    [
        ("A̅B + AB̅ + C", "A̅B is read as ~A & B", lambda a, b, c: a ^ b | c),
        ("ĀB + ĀC", "ĀB is read as ~A & B", lambda a, b, c: not a and b | c),
        ("xȳz", "read as x & ~y & z", lambda x, y, z: x and z and not y),
        ("s̅e̅l̅ a + sel b", "NOT of one name", lambda s, a, b: b if s else a),
        ("BĀ + A + C", "macron in BĀ is read as part of a name", lambda a, b, c: a | b | c),
        ("AB + A + B", "AB is one name", lambda a, b, c: a | b | c),
        ("a'b + ab' + c", "ab is read as a & b", lambda a, b, c: a ^ b | c),
        ("AB + A'C", "AB is read as A & B", lambda a, b, c: b if a else c),
        ("x'y'z + zyx'", "read as z & y & x", lambda x, y, z: z > x),
        ("F(A, B, C) = AB + BC + AC", "AB is read as", lambda a, b, c: a + b + c > 1),
        ("AB(A' + C)", "AB is read as", lambda a, b, c: a & b & c),
        ("x1x2' + x1'x3", "read as x1 & x2", lambda a, b, c: not b if a else c),
        ("A̅B̅ + AB + C", "read as ~A & ~B", lambda a, b, c: a == b or c),
        ("A̅B + AB + C", "A̅B is read as", lambda a, b, c: b | c),
        ("a'b + rst", "rst is one name", lambda a, b, c: b > a or c),
        ("AB = A ^ B; Y = AB'C", None, lambda a, b, c: (a ^ b, a == b and c)),
        ("p v q", "v is read as a name", lambda a, b, c: a & b & c),
        ("a ⇔ b ⇔ c", "write Equal", lambda a, b, c: (a == b) == c),
    ],
)
def test_doubtful_readings_are_spelt_out(read, text, warning, function):
    assert table(read("formula", text, warning)) == tabulate(function, 3)


@pytest.mark.parametrize(
    "text",
    [
        "S = a ^ b\nC = a\n  & b",
        "S = Xor(a, b), C := And(a, b);",
        "S(a, b) = (b + a) C'\n\nC = b a",
        "INORDER = a\n b;\nOUTORDER = S C;\nS = (b + a) *\n !$t.1;\n$t.1 = a * b * 1;\nC = $t.1;",
    ],
)
def test_named_results(read, text):
    circuit = read("txt", text)
    assert [*circuit.inputs, *circuit.outputs] == ["a", "b", "S", "C"]
    assert table(circuit) == tabulate(lambda a, b: (a ^ b, a & b), 2)


@given(
    st.recursive(
        st.sampled_from("abc"),
        lambda inner: (
            st.builds("({})".format, inner)
            | st.builds("~{}".format, inner)
            | st.builds("{} {} {}".format, inner, st.sampled_from("&|^"), inner)
        ),
    )
)
def test_bitwise_signs_bind_as_in_python(text):
    circuit = formula_circuit(text)
    for bits, outputs in table(circuit).items():
        assert outputs == (eval(text, dict(zip(circuit.inputs, bits, strict=True))) & 1,)


def test_inputs_are_in_order_of_first_appearance():
    circuit = formula_circuit("z & p[1] | android & z | p[0] | f")
    assert list(circuit.inputs) == ["z", "p[1]", "android", "p[0]", "f"]
    assert list(circuit.outputs) == ["f"]


def test_depth_needs_no_recursion():
    assert table(formula_circuit("~(" * 5001 + "a" + ")" * 5001)) == {(0,): (1,), (1,): (0,)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the formula is empty"),
        ("a &", "ends after '&' (column 3)"),
        ("a\n b", ":2: expected an operator before 'b'; for several formulas, name each"),
        ("a & | b", "not '|' (column 5)"),
        ("(a & b", "'(' is never closed (column 1)"),
        ("(a]", "']' has no matching opening bracket"),
        ("a)", "')' has no matching opening bracket"),
        ("a % b", "unknown sign '%'"),
        ("a∪b", "unknown sign '∪'"),  # noqa: RUF001
        ("a & 2", "neither a name nor the constant"),
        ("a & b = c", "write <-> for 'equals'"),
        ("a != b", "^ for 'differs'"),
        ("y =\nz = a", "ends after '='"),
        ("y = a\ny = b", ":2: y is defined twice"),
        ("y = z; z = y", "cycle"),
        ("y = a; y & b", "each needs a name"),
        ("Ȳ = a", "a plain name before '='"),
        ("INORDER = a;\ny = a * b;", ":2: b is neither in INORDER nor"),
        ("a & b >> c", "'>>' beside another operator needs brackets"),
        ("a >> b >> c", "'>>' beside another operator needs brackets"),
        ("a'b + am'", "am is one name; for a product, put a space"),
        ("\\neg a", "LaTeX is not read"),
        ("A̅+̅B̅", "write ~(...)"),
        ("A‾", "write ~(...)"),
        ("a! b", "goes before what it negates"),
        ("a'[0]", "expected an operator"),
        ("x 1", "expected an operator"),
        ("a[i]", "expected an operator"),
        ("Majority(a, b, c)", "unknown function 'Majority'"),
        ("ITE(a, b)", "takes 3 arguments, not 2"),
        ("(a, b)", "a comma belongs"),
        ("a nand b nand c", "needs brackets"),
    ],
)
@pytest.mark.filterwarnings("ignore::minewire.InputWarning")
def test_refusals(text, message):
    with pytest.raises(InputError) as caught:
        formula_circuit(text)
    assert message in str(caught.value)
