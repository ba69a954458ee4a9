"""Random formulas and tables come back equal or are refused, and are never different."""

import csv
import io
import itertools
import random
from typing import NamedTuple

import pytest

from minewire import InputError
from minewire.formats.circuits.load import formula_circuit, load_circuit

from helpers.format_samples import table

OPERATIONS = {
    "and": lambda a, b: a & b,
    "xor": lambda a, b: a ^ b,
    "or": lambda a, b: a | b,
    "implies": lambda a, b: 1 - a | b,
    "iff": lambda a, b: 1 - (a ^ b),
}
NAMES = ["A B C D", "p q r s", "x1 x2 x3", "u v w x", "E F T", "rain wet en", "A B Cin", "a b ab"]


class Notation(NamedTuple):
    negation: str
    #: In the order of OPERATIONS, from the tightest to the loosest.
    signs: list[str]
    brackets: str = "({})"
    name: str = "{}"
    whole: str = "{}"


NOTATIONS = {
    "ascii": Notation("~{}", [" & ", " ^ ", " | ", " -> ", " <-> "]),
    "quoted": Notation("!{}", ["&&", "^", "||", "=>", "<=>"], "[{}]", '"{}"'),
    "words": Notation("not {}", [" and ", " xor ", " OR ", " implies ", " equivalent "]),
    "unicode": Notation("¬{}", ["∧", "⊕", "\N{LOGICAL OR}", "→", "↔"]),
    "letter v": Notation("~{}", [" & ", " ^ ", " v ", " -> ", " <-> "]),
    "spaces": Notation("{}'", [" ", " ⊕ ", " + ", " -> ", " ≡ "]),
    "touching": Notation("{}'", ["", " ⊕ ", " + ", " -> ", " ≡ "]),
    "latex": Notation(
        r"\neg {}",
        [r" \land ", r" \oplus ", r" \vee ", r" \to ", r" \iff "],
        r"\left( {} \right)",
        whole=r"\[ {} \]",
    ),
    "latex algebra": Notation(
        r"\overline{{{}}}", ["", r" \oplus ", " + ", r" \Rightarrow ", r" \equiv "], whole="${}$"
    ),
}


def random_formula(rng, names, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(names)
    kind = rng.choice(["not", "not", "and", "and", "or", *OPERATIONS])
    return kind, *(random_formula(rng, names, depth - 1) for _ in range(1 + (kind != "not")))


def value(formula, bits):
    if isinstance(formula, str):
        return bits[formula]
    operands = [value(operand, bits) for operand in formula[1:]]
    return 1 - operands[0] if formula[0] == "not" else OPERATIONS[formula[0]](*operands)


def leaves(formula):
    return [formula] if isinstance(formula, str) else [n for f in formula[1:] for n in leaves(f)]


def spell(formula, notation, outer=None):
    """The formula with only the brackets that its place under the operator `outer` needs."""
    if isinstance(formula, str):
        return notation.name.format(formula)
    kind, *operands = formula
    if kind == "not":
        return notation.negation.format(spell(operands[0], notation, "not"))
    order = ["not", *OPERATIONS, None]
    text = notation.signs[order.index(kind) - 1].join(spell(f, notation, kind) for f in operands)
    is_loose = order.index(kind) > order.index(outer) or kind == outer in ("implies", "iff")
    return notation.brackets.format(text) if is_loose else text


@pytest.mark.parametrize("style", NOTATIONS)
def test_formulas(style):
    rng, notation, refused = random.Random(style), NOTATIONS[style], 0
    # Only the letters of the usual runs are written with nothing between them.
    pools = NAMES[:4] if notation.signs[0] == "" else NAMES
    for _ in range(300):
        formula = random_formula(rng, rng.choice(pools).split(), 3)
        text = notation.whole.format(spell(formula, notation))
        try:
            circuit = formula_circuit(text)
        except InputError:
            refused += 1
            continue
        names = list(dict.fromkeys(leaves(formula)))
        for read in (circuit, formula_circuit(circuit.reading())):
            assert (list(read.inputs), list(read.outputs)) == (names, ["f"]), text
            for bits, outputs in table(read).items():
                assert outputs == (value(formula, dict(zip(names, bits, strict=True))),), text
    assert refused <= {"quoted": 0, "letter v": 200}.get(style, 120)


def write_table(rng, headings, rows):
    """A file's extension and text."""
    values = rng.choice([("0", "1"), ("F", "T"), ("FALSE", "TRUE")])
    lines = [headings, *([values[bit] if bit in (0, 1) else bit for bit in row] for row in rows)]
    extension, separator = rng.choice([("csv", ","), ("csv", ";"), ("tsv", "\t"), ("txt", " ")])
    quoting = csv.QUOTE_ALL if separator != " " and rng.random() < 0.3 else csv.QUOTE_MINIMAL
    csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting).writerows(lines)
    return rng.choice([extension, "txt"]), text.getvalue()


@pytest.mark.parametrize("has_bar", [True, False])
@pytest.mark.parametrize("damage", ["none", "shuffled", "row lost", "cut short", "clash"])
def test_tables(save, damage, has_bar):
    rng = random.Random(f"{damage} {has_bar}")
    for _ in range(60):
        inputs, outputs = list("abcd"[: rng.randint(1, 4)]), list("xyz"[: rng.randint(1, 3)])
        vectors = itertools.product((0, 1), repeat=len(inputs))
        expected = {bits: tuple(rng.randint(0, 1) for _ in outputs) for bits in vectors}
        rows = [[*bits, *"|" * has_bar, *values] for bits, values in expected.items()]
        if damage == "shuffled":
            rng.shuffle(rows)
        elif damage == "row lost":
            rows.remove(rng.choice(rows))
        elif damage == "cut short":
            del rows[len(rows) // 2 :]
        elif damage == "clash":
            *start, last = rng.choice(rows)
            rows.append([*start, 1 - last])
        extension, text = write_table(rng, [*inputs, *"|" * has_bar, *outputs], rows)
        is_sure = has_bar or (damage == "none" and len(outputs) == 1)
        try:
            circuit = load_circuit(save(f"table.{extension}", text))
        except InputError:
            assert not (is_sure and damage in ("none", "shuffled")), text
        else:
            assert damage in ("none", "shuffled"), text
            assert [list(circuit.inputs), list(circuit.outputs)] == [inputs, outputs], text
            assert table(circuit) == expected, text
