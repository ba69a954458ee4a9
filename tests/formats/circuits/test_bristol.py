import pytest

from helpers.format_samples import table, tabulate


def test_bristol_fashion(read):
    gates = "4 2 0 2 1 3 4 5 MAND\n1 1 1 6 EQ\n1 1 5 7 EQW\n2 1 4 6 8 XOR"
    circuit = read("txt", f"4 9\n2 3 1\n2 2 1\n\n{gates}\n")
    assert list(circuit.inputs) == ["i0[0]", "i0[1]", "i0[2]", "i1"]
    assert list(circuit.outputs) == ["o0[0]", "o0[1]", "o1"]
    assert table(circuit) == tabulate(lambda a, b, c, d: (1, c & d, not a & b), 4)


def test_the_older_format(read):
    circuit = read("txt", "2 4\n2 0   1\n\n2 1 0 1 2 AND\n1 1 2 3 INV\n")
    assert table(circuit) == tabulate(lambda a, b: not a & b, 2)


@pytest.mark.parametrize(
    ("gates", "line", "cause"),
    [
        ("", 1, "may be cut short"),
        ("2 1 0 1 2 AAdd", 4, "expected one of AND"),
        ("1 1 0 2 XOR", 4, "expected '2 1' and 3 wires"),
        ("2 1 0 3 2 XOR", 4, "wire 3 is past the 3"),
        ("2 1 0 1 1 XOR", 4, "i1 is defined twice"),
    ],
)
def test_refusals(refused, gates, line, cause):
    refused("bristol", f"1 3\n2 1 1\n1 1\n{gates}", line, cause)
