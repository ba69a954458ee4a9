import pytest
from hypothesis import given
from hypothesis import strategies as st

from minewire import InputError
from minewire.formats.circuits.load import formula_circuit, load_circuit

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
    ("text", "function"),
    [
        ("A̅B + AB̅ + C", lambda a, b, c: a ^ b | c),
        ("ĀB + ĀC", lambda a, b, c: not a and b | c),
        ("ĀB̄ + AB + C", lambda a, b, c: a == b or c),
        ("xȳz", lambda x, y, z: x and z and not y),
        ("s̅e̅l̅ a + sel b", lambda s, a, b: b if s else a),
        ("BĀ + A + C", lambda b, a, c: a | b | c),
        ("a'b + ab' + c", lambda a, b, c: a ^ b | c),
        ("AB + A'C", lambda a, b, c: b if a else c),
        ("x'y'z + zyx'", lambda x, y, z: z > x),
        ("F(A, B, C) = AB + BC + AC", lambda a, b, c: a + b + c > 1),
        ("x_1x_2 + x_2x_3", lambda a, b, c: b & (a | c)),
        ("AB(A' + C)", lambda a, b, c: a & b & c),
        ("x1x2' + x1'x3", lambda a, b, c: not b if a else c),
        ("A̅B + AB + C", lambda a, b, c: b | c),
        ("AB = A ^ B; Y = AB'C", lambda a, b, c: (a ^ b, a == b and c)),
        ("A B + A Cin + B Cin", lambda a, b, c: a + b + c > 1),
        ("S = A ^ B ^ Cin; K = AB + Cin(A ^ B)", lambda *bits: (sum(bits) % 2, sum(bits) > 1)),
        ("eq(a, b, c) = Eq(a, b, c)", lambda a, b, c: a == b == c),
        ("w x y", lambda w, x, y: w & x & y),
        ("u & v | w", lambda u, v, w: u & v | w),
        ("rain + snow + cin", lambda a, b, c: a | b | c),
        ("r1c1 | bad | en", lambda a, b, c: a | b | c),
        ("AB & CD | EF", lambda a, b, c: a & b | c),
        ("F(T, v, p) = T v p", lambda a, b, c: a & b & c),
    ],
)
def test_words_with_one_sensible_reading(read, text, function):
    assert table(read("formula", text)) == tabulate(function, 3)


@pytest.mark.parametrize(
    ("text", "cure", "settled"),
    [
        ("p v ~p", 'write | or "v"', {"p | ~p": "p", 'p "v" ~p': "p v"}),
        ("(p)V(q)", 'write | or "V"', {'(p)"V"(q)': "p V q"}),
        ("pvq & r", 'write "pvq" or p | q', {'"pvq" & r': "pvq r"}),
        ("p & T", 'write 1 or "T"', {"p & 1": "p", 'p & "T"': "p T"}),
        ("p + T̅", 'write 1 or "T"', {"p + ~1": "p"}),
        ("A + F'", 'write 0 or "F"', {'A + "F"\'': "A F"}),
        ("AB + CD", 'write "AB" or A * B', {'"AB" + "CD"': "AB CD", "A B + C D": "A B C D"}),
        ("AB | BC | AC", 'write "AB" or A * B', {"F(A, B, C) = AB | BC | AC": "A B C"}),
        ("AB + A + B", 'write "AB" or A * B', {'"AB" + A + B': "AB A B"}),
        ("~AB + C", 'write "AB" or A * B', {'~"AB" + C': "AB C"}),
        ("(A + B)·CD", 'write "CD" or C * D', {"(A + B)·C * D": "A B C D"}),
        ("SA + KB", 'write "SA" or S * A', {"S * A + K * B": "S A K B"}),
        ("x1x2 + x3", 'write "x1x2" or x1 * x2', {"x1 * x2 + x3": "x1 x2 x3"}),
        ("A B + ACin", 'write "ACin"', {"A B + A Cin": "A B Cin"}),
        ("a'b + rst", 'write "rst" or r * s * t', {'a\'b + "rst"': "a b rst"}),
        ("a'b + am'", 'write "am" or a * m', {"a'b + a * m'": "a b m"}),
        ("a'd + add", 'write "add"', {'a\'d + "add"': "a d add"}),
        ("A̅B̅ + AB + C", "write A' * B', or ~(...)", {"A̅ B̅ + A B + C": "A B C"}),
        ("jā & a", 'write "jā" or j * a\'', {'"jā" & a': "jā a"}),
        ("a ⇔ b ⇔ c", "write Equal(a, b, c)", {"(a ⇔ b) ⇔ c": "a b c"}),
        ("a → b ⇒ c", "needs brackets", {"(a → b) ⇒ c": "a b c"}),
        ("a unless b", 'write "unless"', {'a "unless" b': "a unless b"}),
        ("a if and only if b", 'write "if"', {"a iff b": "a b"}),
        ("either a or b", 'write "either"', {"either & a or b": "either a b"}),
        ("A x B + C", 'write "x"', {'A "x" B + C': "A x B C"}),
        ("inv(a) + b", 'write "inv"', {'"inv"(a) + b': "inv a b"}),
        ("a ~ b", "put * before it", {"a * ~ b": "a b"}),
        ("a(0) and a(1)", "as in a[0]", {"a[0] and a[1]": "a[0] a[1]"}),
        ("F(A, B) = m0 + m3", "neither in the brackets after F", {"F = m0 + m3": "m0 m3"}),
    ],
)
def test_a_doubt_is_refused_and_a_spelling_settles_it(text, cure, settled):
    with pytest.raises(InputError) as caught:
        formula_circuit(text)
    assert cure in caught.value.cause
    for spelling, inputs in settled.items():
        assert list(formula_circuit(spelling).inputs) == inputs.split()


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("a -> b -> c | d & ~e'", "a -> (b -> (c | (d & ~~e)))"),
        ("(a nand b) xnor Nor(c, true)", "~(~(a & b) ^ ~(c | 1))"),
        (
            "Equal(a, b, c) iff If(a, b, Unequal(a, c))",
            "Equal(a, b, c) <-> ITE(a, b, Unequal(a, c))",
        ),
        ('AB & "T" & "or" & "ā" & rain', '"AB" & "T" & "or" & "ā" & rain'),
        ("F(B, A) = A'B\nG = F + C", "F(B, A) = ~A & B; G = F | C"),
        (
            "OUTORDER = y;\nINORDER = $a T;\ny = T * !$a;",
            "INORDER = $a T; OUTORDER = y; y = T & ~$a",
        ),
    ],
)
def test_the_reading_shows_every_grouping_and_reads_back(text, reading):
    first, again = formula_circuit(text), formula_circuit(reading)
    assert first.reading() == again.reading() == reading
    assert [*again.inputs, *again.outputs] == [*first.inputs, *first.outputs]
    assert table(again) == table(first)


def test_an_error_has_its_line_and_column(save):
    with pytest.raises(InputError, match="name its format with --format") as caught:
        load_circuit(save("text", "a &\n  (b∪c)"))  # noqa: RUF001
    assert (caught.value.line, caught.value.column) == (2, 5)


@pytest.mark.parametrize(
    "text",
    [
        "S = a ^ b\nC = a\n  & b",
        "S = Xor(a, b), C := And(a, b);",
        "INORDER = a b\nOUTORDER = S C\nS = a !b + !a b # no semicolons\nC = a * b",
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
    assert formula_circuit("~(" * 5001 + "a" + ")" * 5001).reading() == "~" * 5001 + "a"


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
        ('"a & b"', "only a name may stand in quotes"),
        ("Aᶜ + B", "unknown sign 'ᶜ' (column 2)"),
        ("a eq (b)", "expected an operator before 'eq'"),
        ("F(A) = ~A; Y = F(B)", "F is a result, which takes no arguments"),
        ("Y(a,) = a", "'=' is no operator"),
        ("A̅+̅B̅", "write ~(...)"),
        ("A‾", "write ~(...)"),
        ("a! b", "goes before what it negates"),
        ("a'[0]", "expected an operator"),
        ("x 1", "expected an operator"),
        ("a[i]", "expected an operator"),
        ("Minority(a, b, c)", "Minority is not a known operator or function"),
        ("ITE(a, b)", "takes 3 arguments, not 2"),
        ("(a, b)", "a comma belongs"),
        ("a nand b nand c", "needs brackets"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError) as caught:
        formula_circuit(text)
    assert message in str(caught.value)
