import pytest

from helpers.format_samples import table, tabulate

SIZES = ".i 2\n.o 2\n"


@pytest.mark.parametrize(
    ("text", "warning", "function"),
    [
        (f"{SIZES}1- 10\n-1 1~ # comment\n00 01", None, lambda a, b: (a | b, not a | b)),
        (f"{SIZES}1 2 | 4 3\n01\n01\n1101\n.end", None, lambda a, b: (a, b)),
        ("10 10\n01 10", None, lambda a, b: (a ^ b, 0)),
        (f"{SIZES}.ilb a\nb\n.ob a y\n.type f\n1- 1-", None, lambda a, b: (a, 0)),
        (f"{SIZES}.type r\n11 0~", None, lambda a, b: (not a & b, 1)),
        (f"{SIZES}.type fr\n00 00\n01 10\n10 10\n11 01", None, lambda a, b: (a ^ b, a & b)),
        (f"{SIZES}11 11\n0- 0-", ":4: o1 is left open", lambda a, b: (a & b, a & b)),
        (f"{SIZES}.type fr\n1- 10\n01 01", "no row decides", lambda a, b: (a, b > a)),
        (f"{SIZES}#.phase 01\n1- 11", None, lambda a, b: (not a, a)),
        (f"{SIZES}#.phase 00\n.type r\n11 0~", None, lambda a, b: (a & b, 0)),
        (f"{SIZES}#.phase 01\n1- 01", None, lambda a, b: (1, a)),
        (f"{SIZES}.phase 11\n1- 11", None, lambda a, b: (a, a)),
        (f"{SIZES}.type esop\n#.phase 10\n1- 11\n-1 10", None, lambda a, b: (a ^ b, not a)),
        (f"{SIZES}.p 3\n1- 11\n.e", "announces 3 rows", lambda a, b: (a, a)),
    ],
)
def test_meaning(read, text, warning, function):
    assert table(read("pla", text, warning)) == tabulate(function, 2)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{SIZES}1 101", 3, "2 inputs and 2 outputs"),
        (f"{SIZES}10 1\n11 10", 4, "2 inputs and 2 outputs"),
        (f"{SIZES}10 1", 3, "cut short"),
        (f"{SIZES}.p 2\n10 10", 3, "cut short"),
        (f"{SIZES}1? 10", 3, "a row of 0, 1 and -"),
        (f"{SIZES}.ob y", 3, ".ob has 1 names, but .o says 2"),
        (f"{SIZES}.ob y y", 3, "two different outputs are named y"),
        (f"{SIZES}.type fr\n00 00\n1- 01\n-1 00", 5, "o1 is 1 here and 0 on line 6"),
        (f"{SIZES}.type pos", 3, "sum of products"),
        (f"{SIZES}.phase 01\n1- 11", 3, "write it as Espresso does for the latter, #.phase 01"),
        (f"{SIZES}# .phase 01\n1- 11", 3, "the outputs or their complements"),
        (f"{SIZES}#.phase 0\n1- 11", 3, "a 0 or 1 for each of the 2 outputs"),
        (f"{SIZES}#.phase 01\n#.phase 10", 4, "must stand once"),
        (f"{SIZES}.e\n.i 1", 4, "follows the end"),
        (f"{SIZES}.i 3", 3, "must stand once"),
        (".mv 3 1 4 2", 1, "multiple-valued"),
        (".i 4000000000", 1, "1,000,000 gates"),
        (".i 2", None, "no .o line"),
    ],
)
def test_refusals(refused, text, line, cause):
    refused("pla", text, line, cause)
