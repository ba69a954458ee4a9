import itertools
import os
import random
import subprocess
import sys
from collections import Counter

import pytest

from minewire.formats.circuits.load import as_circuit, formula_circuit, load_circuit
from minewire.reduce.logic.mapper import map_circuit

from helpers.awkward import AWKWARD, circuit, random_circuit, ripple_adder


def vectors(source):
    """All input vectors up to 14 inputs; beyond, random ones that are dense, even and sparse."""
    if len(source.inputs) <= 14:
        width = 1 << len(source.inputs)
        ones = (1 << width) - 1
        return {n: ones // ((1 << (1 << k)) + 1) for k, n in enumerate(source.inputs)}, width
    rng, words = random.Random(1), {}
    for name in source.inputs:
        a, b, c, d = (rng.getrandbits(2048) for _ in range(4))
        words[name] = (a | b | c) << 4096 | d << 2048 | a & b & c
    return words, 3 * 2048


def mapped(source, effort=1.0):
    """The network, once it has been checked for its form, its function and its names."""
    source = as_circuit(source)
    network = map_circuit(source, effort)
    words, width = vectors(source)
    ones = (1 << width) - 1
    values = {0: 0} | {signal: words[name] for name, signal in network.inputs.items()}

    def value(literal):
        return values[literal >> 1] ^ ones * (literal & 1)

    for kind, x, z, results in network.gates:
        assert len({0, x >> 1, z >> 1}) == 3
        product, parity = value(x) & value(z), value(x) ^ value(z)
        tables = {"and": [product], "xor": [parity], "adder": [product, parity]}[kind]
        assert not values.keys() & set(results)
        values.update(zip(results, tables, strict=True))
    assert sorted(values) == list(range(len(network.names)))
    read = [*network.outputs.values(), *(x for gate in network.gates for x in (gate.x, gate.z))]
    assert {signal for gate in network.gates for signal in gate.results} <= {x >> 1 for x in read}

    truth = source.simulate(words, width)
    assert list(network.inputs) == list(source.inputs)
    assert [(name, value(literal)) for name, literal in network.outputs.items()] == [
        (name, truth[node]) for name, node in source.outputs.items()
    ]
    named = {node.name: table for node, table in zip(source.nodes, truth, strict=True)}
    named |= {name: truth[node] for name, node in source.outputs.items()}
    for signal in range(len(source.inputs) + 1, len(values)):
        name = network.names[signal]
        if name in named:
            assert values[signal] == named[name], name
        elif name != f"#{signal}":
            assert values[signal] == named[name.removeprefix("~")] ^ ones, name
    return network


def kinds(source, effort=1.0):
    return Counter(gate.kind for gate in mapped(source, effort).gates)


def clauses(variables, rows):
    """A formula in conjunctive normal form, from signed numbers."""
    gates = [(-v, "not", v) for v in range(1, variables + 1)]
    gates += [(f"c{k}", "or", *row) for k, row in enumerate(rows)]
    gates.append(("f", "and", *(f"c{k}" for k in range(len(rows)))))
    return circuit(range(1, variables + 1), gates, ["f"])


@pytest.mark.parametrize("effort", [0, 1])
@pytest.mark.parametrize("case", AWKWARD, ids=str)
def test_awkward_circuits_keep_their_function(case, effort):
    mapped(case.graph, effort)


@pytest.mark.parametrize(("inputs", "gates", "count"), [(3, 12, 100), (6, 30, 40), (14, 120, 4)])
def test_random_circuits_keep_their_function_and_never_grow(inputs, gates, count):
    for seed in range(count):
        graph = random_circuit(seed, inputs, gates)
        assert len(mapped(graph).gates) <= len(mapped(graph, effort=0).gates)


def test_every_function_of_three_inputs_as_a_sum_of_minterms():
    minterms = [" & ".join(row) for row in itertools.product(*((v, f"~{v}") for v in "abc"))]
    for table in range(1, 256):
        formula = " | ".join(term for k, term in enumerate(minterms) if table >> k & 1)
        assert len(mapped(formula_circuit(formula)).gates) <= 5


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("a & 1 | b & 0", {}),
        ("a & b ^ b & a", {}),
        ("a | a & b", {}),
        ("a | b & c", {"and": 2}),
        ("a & ~b | ~a & b", {"xor": 1}),
        ("(a | b) & ~(a & b)", {"xor": 1}),
        ("~(~(a & ~(a & b)) & ~(b & ~(a & b)))", {"xor": 1}),
        ("a & b | a & c | a & d", {"and": 3}),
        ("a & c | a & d | b & c | b & d", {"and": 3}),
        ("a & b | ~a & c | b & c", {"and": 3}),
    ],
)
def test_formulas_shrink(formula, expected):
    assert kinds(formula_circuit(formula)) == expected


@pytest.mark.parametrize("effort", [0, 1])
@pytest.mark.parametrize("parity", ["xor", "xnor"])
@pytest.mark.parametrize("product", ["and", "nand", "or", "nor"])
@pytest.mark.parametrize("operands", [("a", "b"), ("a", "n"), ("m", "b"), ("n", "m")])
def test_an_xor_and_an_and_share_an_adder_in_any_polarity(operands, product, parity, effort):
    gates = [("m", "not", "a"), ("n", "not", "b"), ("s", parity, "a", "n")]
    graph = circuit("ab", [*gates, ("k", product, *operands)], "sk")
    assert kinds(graph, effort) == {"adder": 1}


@pytest.mark.parametrize("width", [2, 5, 32])
def test_a_parity_and_a_majority_become_two_adders_and_an_or(width):
    assert kinds(ripple_adder(width)) == {"adder": 2 * width - 1, "and": width - 1}


def test_a_full_adder_in_nine_nands():
    rows = ["n a b", " p a n", " q b n", " x p q", " m x c", " r x m", " t c m", " s r t", " k n m"]
    gates = [(name, "nand", x, z) for name, x, z in map(str.split, rows)]
    assert kinds(circuit("abc", gates, "sk")) == {"adder": 2, "and": 1}
    assert kinds(circuit("abc", gates, "sk"), effort=0) == {"and": 9}


@pytest.mark.parametrize("signs", list(itertools.product(["buf", "not"], repeat=3)))
def test_a_full_adder_whose_sum_is_made_from_its_carry(signs):
    gates = [(new, sign, old) for new, sign, old in zip("xyz", signs, "abc", strict=True)]
    gates += [("xy", "and", *"xy"), ("xz", "and", *"xz"), ("yz", "and", *"yz")]
    gates += [("k", "nor", "xy", "xz", "yz"), ("any", "or", *"xyz"), ("all", "and", *"xyz")]
    gates += [("one", "and", "any", "k"), ("s", "or", "one", "all")]
    assert kinds(circuit("abc", gates, "sk")) == {"adder": 2, "and": 1}


def test_wide_gates_share_their_common_pairs():
    gates = [(f"n{v}", "not", v) for v in "abcd"]
    rows = itertools.product(*((v, f"n{v}") for v in "abcd"))
    gates += [(k, "and", *row) for k, row in enumerate(rows)]
    assert len(mapped(circuit("abcd", gates, range(16))).gates) == 16 + 2 * 4


def test_signals_keep_their_names():
    gates = [("odd", "xor", "a", "b"), ("low", "nand", "odd", "c"), ("y", "and", "low", "d")]
    assert mapped(circuit("abcd", gates, "y")).names == ("0", *"abcd", "odd", "~low", "y")


def test_an_unsatisfiable_formula_is_not_decided():
    holes = range(5)
    pigeons = [[5 * pigeon + hole + 1 for hole in holes] for pigeon in range(6)]
    apart = [(-p[hole], -q[hole]) for hole in holes for p, q in itertools.combinations(pigeons, 2)]
    whole = mapped(clauses(30, [*pigeons, *apart]))
    satisfiable = mapped(clauses(30, [*pigeons[1:], *apart]))
    assert len(whole.gates) >= len(satisfiable.gates) > 2 * len(apart)


@pytest.mark.parametrize("variables", [3, 5, 8, 12])
def test_a_formula_that_fits_in_one_window_keeps_every_clause(variables):
    rng = random.Random(variables)
    triples = [sorted(rng.sample(range(1, variables + 1), 3)) for _ in range(30 + 8 * variables)]
    rows = sorted({tuple(v * rng.choice([1, -1]) for v in triple) for triple in triples})
    source = as_circuit(clauses(variables, rows))
    assert not source.simulate(*vectors(source))[source.outputs["f"]]
    names = {name.removeprefix("~") for name in mapped(source).names}
    assert {f"c{k}" for k in range(len(rows))} <= names


def test_deep_and_wide_circuits_need_no_recursion():
    size = 2 * sys.getrecursionlimit()
    inputs = [f"i{k}" for k in range(size)]
    chain = [(k, ("nand", "xor")[k % 2], k - 1 if k else "c", inputs[k]) for k in range(size)]
    graph = circuit(["c", *inputs], [*chain, ("all", "and", *inputs)], [size - 1, "all"])
    assert len(mapped(graph, effort=0.1).gates) == 2 * size - 1


def test_the_network_does_not_depend_on_the_hash_seed():
    script = (
        "from helpers import awkward;"
        "import minewire.formats.circuits.load as c, minewire.reduce.logic.mapper as m;"
        "print(m.map_circuit(c.as_circuit(awkward.random_circuit(1, 10, 80))))"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == str(map_circuit(as_circuit(random_circuit(1, 10, 80))))


@pytest.mark.parametrize(
    ("file", "gadgets"),
    [
        ("iscas85/c17.bench", 6),
        ("iscas85/c432.bench", 122),
        ("iscas85/c880.bench", 224),
        ("iscas85/c1355.bench", 176),
        ("iscas85/c1908.bench", 200),
        ("iscas85/c6288.bench", 944),
        ("epfl/adder.aig", 382),
        ("verilog/abc_cm82a_5.v", 6),
        ("blif/alu2.blif", 292),
        ("cnf/uf20-01.cnf", 240),
    ],
)
def test_public_circuits_do_not_grow(shared, file, gadgets):
    assert len(mapped(load_circuit(shared / "circuits" / file)).gates) <= gadgets
