"""The statement says what was proved, of which ports, and a file's text cannot pass for it."""

import pytest

from helpers.printed_referee import Case, pins, verdict
from helpers.referee_cases import SIDEWAYS, inferring, peeking, rule


def lines_of(ruling):
    status, out = ruling
    assert status == 0, out
    return {line[2:15].rstrip(): line[16:] for line in out.splitlines()[1:]}


def test_it_names_the_board_and_the_ports(tmp_path):
    lines = lines_of(Case(more=rule(*SIDEWAYS)).verdict(tmp_path))
    tiling = "square with the neighbours [[0, -1], [0, 1]]"
    assert lines["board"] == f"{tiling}, 1 rows, 3 columns, for consistency"
    assert (lines["inputs"], lines["outputs"], lines["requirement"]) == ("a", "f", "none")
    assert list(lines)[4:] == ["faithful", "parsimonious", "balanced", "silent", "self-evident"]


@pytest.mark.parametrize(
    ("case", "promise"), [(peeking(""), "peeks"), (inferring("", "?1?", ""), "undetermined")]
)
def test_the_games_without_their_faults_are_accepted(tmp_path, case, promise):
    lines = lines_of(case.verdict(tmp_path))
    assert (promise in lines, "silent" in lines) == (True, False)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("größe[3]", "größe[3]"),
        ("none", '"none"'),
        ("a, b", '"a, b"'),
        ("\x1b[2Ka", '"\\u001b[2Ka"'),
        ("a\u202e\x9b", '"a\\u202e\\x9b"'),
    ],
)
def test_a_name_stays_text(tmp_path, name, shown):
    keys = pins({"f": [0, 2]}, **{name: [0, 0]})
    case = Case(keys=keys, circuit=f"aag 1 1 0 1 0\n2\n3\ni0 {name}\no0 f\n")
    assert lines_of(case.verdict(tmp_path))["inputs"] == shown


def test_a_refusal_and_a_file_s_name_stay_on_their_line(tmp_path):
    trick = "\nPROVED\x1b[1A"
    for ruling in (
        Case(more={trick: 1}).verdict(tmp_path),
        Case(keys=pins(**{trick: [0, 0]})).verdict(tmp_path),
        verdict(trick, "circuit", "certificate"),
    ):
        assert ruling[0] == 1
        assert ruling[1].removesuffix("\n").isprintable()
    status, out = Case(circuit_name=trick).verdict(tmp_path)
    assert (status, out.splitlines()[0].endswith("\\nPROVED\\x1b[1A:")) == (0, True)
