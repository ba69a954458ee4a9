"""Each check of the referee's has a case that only it refuses."""

import ast
import sys

import pytest

from helpers.printed_referee import SOURCE, referee, verdict
from helpers.referee_cases import BOARD_CASES
from helpers.theorem_cases import THEOREM_CASES

CASES = [*BOARD_CASES, *THEOREM_CASES]
TREE = ast.parse(SOURCE)
CHECKS = [
    node
    for node in ast.walk(TREE)
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "need"
]
#: The one check that needs no files to fail.
USAGE = next(check for check in CHECKS if ast.unparse(check.args[1]) == "USAGE")


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_fault_is_refused(tmp_path, case):
    assert case.is_refused_by(ruling := case.verdict(tmp_path)), ruling


@pytest.fixture(scope="module")
def cases_by_line(tmp_path_factory):
    """The cases that the check on each line of the referee refuses."""
    found, need, folder = {}, referee.need, tmp_path_factory.mktemp("cases")

    def recording(holds, *reason):
        if not holds:
            found.setdefault(sys._getframe(1).f_lineno, []).append(case)
        need(holds, *reason)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(referee, "need", recording)
        for case in CASES:
            case.verdict(folder)
    return found


@pytest.mark.parametrize(
    "check", [c for c in CHECKS if c is not USAGE], ids=lambda check: ast.unparse(check.args[1])
)
def test_removing_a_check_makes_a_test_fail(tmp_path, monkeypatch, cases_by_line, check):
    need, lines = referee.need, range(check.lineno, check.end_lineno + 1)

    def without(holds, *reason):
        need(holds or sys._getframe(1).f_lineno in lines, *reason)

    monkeypatch.setattr(referee, "need", without)
    own = [case for line in lines for case in cases_by_line.get(line, ())]
    assert own, "no case is refused by this check"
    for case in own:
        ruling = case.verdict(tmp_path)
        assert not case.is_refused_by(ruling)
        assert ruling[0] == 0 or not case.forged, (case, ruling)


def test_too_few_arguments_get_the_usage():
    assert verdict("board.json", "circuit") == (1, f"NOT PROVED: {referee.USAGE}\n")


def test_every_refusal_is_such_a_check():
    raising = {
        function.name
        for function in ast.walk(TREE)
        if isinstance(function, ast.FunctionDef)
        and any(isinstance(node, ast.Raise | ast.Assert) for node in ast.walk(function))
    }
    assert raising == {"need", "check_files", "check_theorem_file"}
