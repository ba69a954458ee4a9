import random

import pytest

from minewire.formats.circuits.load import as_circuit, to_graph

from helpers.format_samples import BINARY_AIGER, TABLE, binary_aiger, table, tabulate


def test_binary_with_symbols_and_the_comment_that_abc_writes(read):
    circuit = read("aig", BINARY_AIGER.replace(b"c\nsample", b"cn\0\0\xff"))
    assert (list(circuit.inputs), list(circuit.outputs)) == (["a", "b"], ["y"])
    assert table(circuit) == TABLE


@pytest.mark.parametrize("seed", range(5))
def test_ascii_and_binary_compute_what_the_gates_say(read, seed):
    rng = random.Random(seed)
    gates = [(2 * v, rng.randrange(2 * v), rng.randrange(2, 10)) for v in range(5, 301)]
    outputs = [rng.randrange(602) for _ in range(40)]
    lines = [" ".join(map(str, gate)) for gate in rng.sample(gates, len(gates))]
    text = "\n".join(map(str, ["aag 300 4 0 40 296", 2, 4, 6, 8, *outputs, *lines]))
    found = table(read("aag", text))
    assert table(read("aig", binary_aiger(text))) == found
    for bits, shown in found.items():
        values = [0, *bits]
        for _, a, b in gates:
            values.append((values[a // 2] ^ a % 2) & (values[b // 2] ^ b % 2))
        assert shown == tuple(values[o // 2] ^ o % 2 for o in outputs)


def test_symbols_may_clash_with_anything_but_each_other(read):
    symbols = "i0 literal 6\ni1 x y\no0 x y\no1 literal 7\no2 literal 6\no3 x y'\n"
    circuit = read("aag", f"aag 3 2 0 4 1\n2\n4\n7\n6\n2\n5\n6 2 4\n{symbols}")
    for view in (circuit, as_circuit(to_graph(circuit))):
        assert list(view.inputs) == ["literal 6", "x y"]
        assert list(view.outputs) == ["x y", "literal 7", "literal 6", "x y'"]
        assert list(table(view).values()) == [
            (1, 0, 0, 1),
            (1, 0, 0, 0),
            (1, 0, 1, 1),
            (0, 1, 1, 0),
        ]


def test_repeated_symbols_name_separate_pins(read):
    text = "aag 4 4 0 2 0\n2\n4\n6\n8\n2\n5\ni0 a\ni1 a\ni2 second_a\ni3 a\no0 y\no1 y"
    circuit = read("aag", text, "symbols repeat")
    assert list(circuit.inputs) == ["a", "_second_a", "second_a", "third_a"]
    assert list(circuit.outputs) == ["y", "second_y"]
    assert table(circuit) == tabulate(lambda a, b, c, d: (a, not b), 4)


def test_an_output_that_is_listed_twice_is_one_pin(read):
    assert list(read("aag", "aag 1 1 0 2 0\n2\n3\n3\no0 y\no1 y", "one pin").outputs) == ["y"]


def test_bad_states_are_outputs(read):
    circuit = read("aag", "aag 1 1 0 1 0 2\n2\n2\n3\n1\nb1 alarm")
    assert circuit.evaluate({"i0": 1}) == {"o0": 1, "b0": 0, "alarm": 1}


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("aag 1 1 0", 1, "expected the header"),
        ("aag 3 2 0 1 1\n2\n4\n6", 1, "ends before AND gate 1 of the 1"),
        ("aag 2 1 0 1 0\n2\n2\n4 2 2", 4, "expected a symbol"),
        ("aag 1 1 0 1 0\n2\n4", 3, "too large"),
        ("aag 2 1 0 1 0\n2\n5", 3, "literal 4 is neither an input nor driven"),
        ("aag 1 1 0 0 0\n3", 2, "negated or constant"),
        ("aag 2 1 0 0 1\n2\n2 1 1", 3, "defined twice"),
        ("aag 2 0 0 1 2\n2\n2 4 1\n4 2 1", 4, "cycle"),
        ("aag 1 1 0 0 0\n2\ni1 a", 3, "i1, which does not exist"),
        ("aag 1 1 0 0 0\n2\ni0 a\ni0 b", 4, "two symbols"),
        ("aag 2 0 2 0 0\n2 3\n4 2 1\nl0 state", 2, "state is a latch"),
        ("aag 1 1 0 0 0 0 1\n2\n2", 1, "constraints"),
        (b"aig 1 0 1 1 0\n3\n2\nl0 state\n", 2, "state is a latch"),
        (b"aig 4 2 0 1 1\n6\n\x02\x02", 1, "M must equal"),
        (b"aig 3 2 0 1 1\n6\n\x02", None, "ends among its AND gates"),
        (b"aig 3 2 0 1 1\n6\n\x02\x05", None, "damaged"),
        (b"aig 3 2 0 1 1\n6\n\x00\x02", None, "damaged"),
        (b"aig 3 2 0 1 1\r\n6\r\n\x02\x02", 1, "CRLF"),
    ],
)
def test_refusals(refused, content, line, cause):
    refused("aig", content, line, cause)
