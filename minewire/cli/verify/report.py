"""A verification's report, as text and as JSON."""

from typing import TYPE_CHECKING, Any

from minewire.cli.common import BAD_INPUT, NO, UNDECIDED, YES, say
from minewire.core.problems import CONSISTENCY, spell_order
from minewire.formats.settings import show_requirement, show_settings
from minewire.verify.promises.table import board_traits, promises_for

if TYPE_CHECKING:
    from minewire.core.board import Board
    from minewire.verify.report import Report, Witness

_WORDS = {True: "proved", False: "refuted", None: "undecided"}
_TRIVIAL = "proved, but only because the board has no layout"
VERDICTS = {YES: "proved", NO: "refuted", UNDECIDED: "undecided", BAD_INPUT: "bad input"}


def print_report(path: str, board: "Board", report: "Report", status: int) -> None:
    say(f"{path}: {VERDICTS[status]}")
    if report.problem != CONSISTENCY:
        print_line("problem", report.problem)
    require = report.target or report.require
    print_line("requirement", show_requirement(board, require) or "none (open)")
    if report.order:
        print_line("order", spell_order(report.order))
    for name, kept in report.promises.items():
        witness = report.witnesses.get(name)
        verdict = _TRIVIAL if name in report.trivial else _WORDS[kept]
        print_line(name, verdict if witness is None else f"refuted: {witness.reason}")
        if witness is not None and witness.inputs:
            print_line("", f"inputs: {show_settings(board, witness.inputs)}")
        if witness is not None and witness.other_inputs:
            print_line("", f"against: {show_settings(board, witness.other_inputs)}")
    for name in report.unclaimed:
        print_line(name, "not claimed")
    if skipped := not_checked(board, report):
        print_line("not checked", ", ".join(skipped))
    if report.require and report.resting_on_layouts and not report.trivial:
        print_line("layouts", _on_layouts(report))
    if report.flaw is not None:
        print_line("no position", report.flaw.reason)


def not_checked(board: "Board", report: "Report") -> list[str]:
    made = promises_for(board_traits(board))
    return [promise.name for promise in made if promise.name not in report.promises]


def _on_layouts(report: "Report") -> str:
    if report.has_layout:
        return "there is one, so no promise holds trivially"
    names = ", ".join(report.resting_on_layouts)
    return f"not known; with none, these hold trivially: {names}. Verify an --open board too"


def print_line(label: str, text: str) -> None:
    say(f"  {label:<13} {text}")


def describe(board: "Board", report: "Report") -> dict[str, Any]:
    return {
        "promises": report.promises,
        "not_checked": not_checked(board, report),
        "not_claimed": report.unclaimed,
        "require": report.require,
        "problem": report.problem,
        "target": report.target,
        "order": report.order,
        "witnesses": {
            name: describe_witness(witness) for name, witness in report.witnesses.items()
        },
        "has_layout": report.has_layout,
        "trivial": report.trivial,
        "flaw": describe_witness(report.flaw),
    }


def describe_witness(witness: "Witness | None") -> dict[str, Any] | None:
    if witness is None:
        return None
    return {key: getattr(witness, key) for key in ("reason", "cell", "inputs", "other_inputs")}
