import pytest

from minewire import InputError
from minewire.formats.circuits.load import formula_circuit


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (r"$\overline{A}B + A\overline{B}$.", "(~A & B) | (A & ~B)"),
        (r"\[ \overline{AB} + \bar{C} \]", "~(A & B) | ~C"),
        (r"\(\overline{\overline{A} + B} \cdot C\)", "~(~A | B) & C"),
        (r"\overline A \, \overline B + AB", "(~A & ~B) | (A & B)"),
        (r"$$\left( x_1 \vee \lnot x_{12} \right) \wedge \bar{x}_3,$$", "(x_1 | ~x_12) & ~x_3"),
        (r"\bar xy + \bar x_1x_{2,3}", "(~x & y) | (~x_1 & x_2_3)"),
        (r"AB + AC_{in} + BC_{\text{in}}", "(A & B) | (A & C_in) | (B & C_in)"),
        (r"a_ib_i \lor x'_1 \lor c^{\prime}", "(a_i & b_i) | ~x_1 | ~c"),
        (r"\text{AB} \to rain \text{ and } \mathrm{true}", '"AB" -> (rain & 1)'),
        (r"\mathrm{A \cdot B} \oplus \neg{c}", "(A & B) ^ ~c"),
        (r"\psi \implies \varphi \iff \Gamma_1", "(ψ -> φ) <-> Γ_1"),
        (r"\bigl[ \top \uparrow b \bigr] \land \{ \bot \} % note", "~(1 & b) & 0"),
        (r'\sim p & \text{carry\_in} \& "T"', '~p & carry_in & "T"'),
        (
            "\\begin{align*}\nS &= A \\oplus B \\\\\nC &= A \\land \\\\ & B.\n\\end{align*}",
            "S = A ^ B; C = A & B",
        ),
        (r"$S = a, \quad F(b, a) = a \downarrow b$", "S = a; F(b, a) = ~(a | b)"),
        (r"a /\(b \/c) # costs $5, or \neg", "a & (b | c)"),
    ],
)
def test_meaning(read, text, reading):
    assert read("txt", text).reading() == reading


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"a \land \frac{a}{b}", r"\frac is not a LaTeX command that a formula may use"),
        (r"a \not\equiv b", r"\not is not"),
        (r"\forall x (x \lor y)", r"\forall is not"),
        (r"\lnotp", r"\lnotp is not"),
        (r"\text{it rains} \lor b", r"\text is not"),
        (r"p \text{ unless } q", "unless is not a known operator"),
        (r"p \lor \mathrm{T}", "T may be a constant or a name"),
        (r"$SA + \bar{S}B$", 'write "SA" or S * A'),
        (r"p \sim q", "for 'equals' <->"),
        (r"~p \land q", r"write \neg for NOT"),
        (r"a^c \lor b", "superscript"),
        (r"x_{i+1} \lor y", "a subscript follows a name"),
        (r"C_in \lor y", "as in x_1 and C_{in}"),
        (r"\neg{a \lor b}", "does not print the braces"),
        (r"$a$ and $b$", "each needs a name"),
        (r"$a \quad b$", "expected an operator before 'b'"),
        (r"a \lor b$", "'$' is never closed (column 9)"),
        (r"\overline{a \lor b", "is never closed (column 1)"),
        (r"\[ a \)", r"'\[' is never closed"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError) as caught:
        formula_circuit(text)
    assert message in str(caught.value)
