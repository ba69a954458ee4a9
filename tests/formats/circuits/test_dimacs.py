import pytest

from helpers.format_samples import table, tabulate


@pytest.mark.parametrize(
    ("text", "function"),
    [
        ("p cnf 3 0", lambda a, b, c: 1),
        ("p cnf 3 2\n1 0\n0", lambda a, b, c: 0),
        ("p cnf 3 1\n-2 0", lambda a, b, c: not b),
        ("p cnf 3 2\n1 -1 0 3\nc between\n3 2 0", lambda a, b, c: b | c),
        ("p cnf 3 2\nx 1 2\n3 0\nx-1 2 0", lambda a, b, c: a ^ b ^ c and a == b),
        ("p xnf 3 1\nx 1 2 3 0", lambda a, b, c: a ^ b ^ c),
        ("p cnf 3 2\nx1 1 2 0\n1 3 0", lambda a, b, c: b & (a | c)),
        ("c indeed 1\nc weights are not used\np cnf 3 1\nx 0", lambda a, b, c: 0),
    ],
)
def test_meaning(read, text, function):
    circuit = read("cnf", text)
    assert (list(circuit.inputs), list(circuit.outputs)) == (["x1", "x2", "x3"], ["f"])
    assert table(circuit) == tabulate(function, 3)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("c ind 1 0\np cnf 2 1\n1 2 0", ":1: the projection"),
        ("p cnf 2 1\nc show 1 0\n1 2 0", ":2: the projection"),
        ("p pcnf 2 1 1\nvp 1 0\n1 2 0", ":2: the projection"),
        ("p cnf 2 1\nc p weight -1 0.3 0\n1 2 0", ":2: the weights"),
        ("p cnf 2 1\n1 2 0\nw 1 .3", ":3: the weights"),
        ("p cnf 2 1\n1 2 0\nx1 -1 0", "has 2, of which 1 are XOR"),
    ],
)
def test_warnings(read, text, warning):
    assert table(read("txt", text, warning)) == tabulate(lambda a, b: a | b, 2)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("c no header\n1 2 0", 2, "expected the header"),
        ("p wcnf 2 1 5\n5 1 0", 1, "a board has no weights"),
        ("p cnf 2 1\n1 0\n2 0", 1, "announces 1 clauses and the file has 2"),
        ("p cnf 2 1\n1 3 0", 2, "variable 3 is past the 2"),
        ("p cnf 2 1\n1 2", 2, "does not end in 0"),
        ("p cnf 2 2\n1\nx1 2 0", 3, "before this XOR clause does not end in 0"),
        ("p cnf 2 1\nx", 2, "does not end in 0"),
        ("p cnf 2 1\nd 1 0\n1 2 0", 2, "expected a literal"),
        ("p cnf 2 1\n1 2 0\na 1 0", 3, "before the first clause"),
        ("p cnf 2 1\nr 0.4 1 0\n1 2 0", 2, "must be 0.5"),
        ("p cnf 2 1\nr 1 0\n1 2 0", 2, "must be 0.5"),
        ("p cnf 2 1\nr 0.5 1 0\na 2 0\n1 2 0", 3, "both universal and random"),
        ("p cnf 2 1\ne 1\n1 2 0", 2, "does not end in 0"),
        ("p cnf 2 1\ne -1 0\n1 2 0", 2, "a variable from 1 to 2"),
        ("p cnf 2 1\ne 1 0\na 1 0\n1 2 0", 3, "already has a quantifier, on line 2"),
        ("p cnf 2 1\n1 0\n%\n2 0", 4, "follows the '%'"),
    ],
)
def test_refusals(refused, text, line, cause):
    refused("cnf", text, line, cause)
