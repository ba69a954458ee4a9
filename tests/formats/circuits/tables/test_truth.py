import pytest

from minewire.core.signals import expand_settings

from helpers.format_samples import table, tabulate

ROWS = "0,0,0\n0,1,0\n1,0,1\n1,1,0\n"


@pytest.mark.parametrize(
    ("extension", "text"),
    [
        ("csv", f'"a", "b", "y"\n{ROWS},,\n'),
        ("csv", "a;b;y\n" + ROWS.replace(",", ";")),
        ("csv", "sep=:\na:b:y\n" + ROWS.replace(",", ":")),
        ("csv", "# title,,\n,a,b,,y,\n,0,x,,0,\n,1,0,,1,\n,1,1,,0,\n"),
        ("csv", "a,b,y\nTRUE,TRUE,FALSE\nTRUE,FALSE,TRUE\nFALSE,TRUE,FALSE\nFALSE,FALSE,FALSE"),
        ("csv", 'a,b,"|",y\n0,-,"|",0\n-,1,"|",0\n1,0,"|",1\n'),
        ("csv", "a,b,y\n0,0,0\n0,1,0\n1,1,0\n1,0,1\n1,0,1"),
        ("csv", "a,b,y\n" + ROWS.replace("\n", ".0\n")),
        ("tsv", "a\tb\ty\n" + ROWS.replace(",", "\t")),
        ("txt", "a\tb\ty\n" + ROWS.replace(",", "\t")),
        ("txt", "a b y\nT T F\nT F T\nF T F\nF F F"),
        ("txt", "# Truth table\n\na b|y\n~~~~~~~\n0 -|0 # either, or\n1 0|1\n1 1|0"),
    ],
)
def test_ways_to_write_one_table(read, extension, text):
    circuit = read(extension, text)
    assert [list(circuit.inputs), list(circuit.outputs)] == [["a", "b"], ["y"]]
    assert table(circuit) == tabulate(lambda a, b: a > b, 2)


def test_columns_that_count_are_the_inputs(read):
    circuit = read("csv", "a,b,sum,carry out\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1")
    assert list(circuit.outputs) == ["sum", "carry out"]
    assert table(circuit) == tabulate(lambda a, b: (a ^ b, a & b), 2)


@pytest.mark.parametrize(
    "text",
    [
        "n[1..0] | m[4..0]\n~~~\n00 | 00001\n01 | 1a\n1x | 00110",
        "n[0..1] | m[0:4]\n0 | 01\n1 | 11010\n2 | 06\n3 | 06",
        '"n[1..0]",,"|","m[4..0]",,,,\n0,0,"|",0,0,0,0,1\n0,1,"|",1,1,0,1,0\n1,-,"|",0,0,1,1,0',
    ],
)
def test_buses(read, text):
    circuit = read("txt", text)
    assert [*circuit.inputs, *circuit.outputs] == ["n[0]", "n[1]", *(f"m[{i}]" for i in range(5))]
    for n, m in enumerate([1, 26, 6, 6]):
        inputs = expand_settings({"n": n}, circuit.inputs, "", circuit.msb_first)
        outputs = expand_settings({"m": m}, circuit.outputs, "", circuit.msb_first)
        assert circuit.evaluate(inputs) == outputs


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a,b,y\n0,0,0\n0,1,1\n1,1,1", 4, "no row for a=1 b=0; if y is not the only output"),
        (f"a,b,y\n{ROWS}1,x,1", 6, "this row and line 5 give different outputs for a=1 b=1"),
        ("a,|,y\n0,|,1\n1,|,x", 3, "y is left open"),
        ("a,b,y\n0,0,0\n1,1,1", 1, "not clear which columns are outputs"),
        ("y,a,b\n0,0,0\n1,0,1\n1,1,0\n0,1,1", 1, "not clear which columns are outputs"),
        ("y,a,b\n0,0,0\n0,0,1\n0,1,0\n1,1,1", 3, "different outputs for y=0 a=0"),
        ("p,q,z,y\n0,0,1,1\n0,1,0,1\n1,0,0,1\n1,1,1,1", 1, "not clear which columns"),
        ("a,b,c,y\n0,0,1,1\n0,1,0,0\n1,0,0,1\n1,1,1,1", 1, "not clear which columns"),
        ("a,y\n0,1\n1,", 3, "expected 0 or 1 for y, not ''"),
        ("a,y\n0,1\n1,#DIV/0!", 3, "expected 0 or 1 for y"),
        ("a,y\n0,1\n1,0,1", 3, "the row has 3 fields"),
        ("a,,y\n0,1,1", 2, "a name for the column"),
        ("a b | y\n0 | 0 1", 2, "expected 0 or 1 for b, not '|'"),
        ("a | b | y\n0 | 0 | 1", 1, "one | parts"),
        ("a[2..0] | y\n8 | 1", 2, "3 binary digits"),
        (ROWS, 1, "must name the columns"),
        ("a,a,y\n" + ROWS, 1, "two columns are named a"),
        ('a,"b,y\n' + ROWS, 1, "not valid CSV"),
        ("Title,,\na,b,y\n" + ROWS, 1, "put # before a title"),
        ("a,y\n#REF!,1\n1,0", 2, "expected 0 or 1 for a, not '#REF!'"),
        ("a,y", 1, "rows under it"),
        ("a[20..0] | y\nxxxxxx | 1", 1, "limit of 20 inputs"),
        ("a[999999999..0] | y\n0 | 1", 1, "1,000,000 gates"),
    ],
)
def test_refusals(refused, text, line, cause):
    refused("csv", text, line, cause)
