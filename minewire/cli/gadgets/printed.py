"""The report on a printed figure, as text and as `--json` gives it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from minewire.cli.common import say, show_names
from minewire.core.rules.shapes import Cell

if TYPE_CHECKING:
    from minewire.gadgets.printed.checker import FigureReport

_WORDS = {True: "proved", False: "refuted", None: "undecided: there are too many layouts"}
_ROLES = {True: "input ", False: "output ", None: ""}


def figure_entry(report: "FigureReport") -> dict[str, Any]:
    """Everything that the check found."""
    figure = report.figure
    return {
        "name": figure.name,
        "figure": True,
        "kind": report.kind,
        "negated": report.negated,
        "tiling": figure.tiling.name,
        "width": figure.board.shape[1],
        "height": figure.board.shape[0],
        "ports": [
            {
                "name": p.name,
                "input": p.is_input,
                "side": p.side,
                "cell": p.cell,
                "negated": p.negated,
            }
            for p in report.ports
        ],
        "relation": report.relation,
        "formulas": report.formulas,
        "ok": report.ok,
        "promises": report.promises,
        "witnesses": {name: witness._asdict() for name, witness in report.witnesses.items()},
        "suspects": report.suspects,
        "near_miss": report.near_miss,
        "faults": [report.fault] if report.fault else [],
        "rows": [
            {
                "row": row,
                "layouts": sum(s.row == row for s in report.states) if report.is_complete else None,
                "mines": sorted({state.total for state in report.states if state.row == row}),
                "certain_without": _sides(report.certain(row)),
            }
            for row in report.relation
        ],
        "certain": _sides(report.certain()),
        "left_out": sorted(figure.board.left_out),
        "trusted": report.trusted,
        "assumed": figure.assumed,
    }


def _sides(certain: Mapping[Cell, bool] | None) -> dict[str, list[Cell]] | None:
    if certain is None:
        return None
    sides = {"safe": False, "mines": True}
    return {key: [p for p, mine in certain.items() if mine == side] for key, side in sides.items()}


def print_figure_report(report: "FigureReport") -> None:
    """The ports, the relation, the table with what it implies, and each promise."""
    from minewire.gadgets.printed.ports import NO_PORTS

    figure = report.figure
    verdict = "ok  " if report.ok else "FAIL" if report.refuted else "?   "
    kept = f"keeps {sum(map(bool, report.promises.values()))} of {len(report.promises)} promises"
    outcome = kept if report.relation else "it has no layout"
    say(f"{verdict} {figure.tiling.name} {figure.name}: a figure; {outcome}")
    for assumption in figure.assumed:
        _line("assumed", assumption)
    ports = [
        f"{_ROLES[port.is_input]}{port.name}"
        + (f" = {port.letter}" if port.letter and port.letter.name != port.name else "")
        + f" at {port.side} {list(port.cell)}"
        for port in report.ports
    ]
    _line("ports", ", ".join(ports) or f"none; {NO_PORTS}")
    if figure.board.left_out:
        _line("left out", f"{_cells(figure.board.left_out)}, which can see a wire go on outside")
    if report.trusted:
        _line("trusted", f"the flags at {_cells(report.trusted)}, whose proof lies outside")
    if report.relation:
        _print_relation(report)
    for name, kept_it in report.promises.items():
        witness = report.witnesses.get(name)
        trivial = ", but only because there is no layout" * (not report.relation)
        _line(name, f"refuted: {witness.reason}" if witness else _WORDS[kept_it] + trivial)
    if report.near_miss:
        _line("near miss", report.near_miss)
    if report.fault:
        _line("fault", report.fault)


def _print_relation(report: "FigureReport") -> None:
    kind = report.kind or "none that is known"
    kind += f", with {', '.join(report.negated)} negated" * bool(report.negated)
    _line("kind", "; ".join([kind, *(f"{name} = {f}" for name, f in report.formulas.items())]))
    names = [port.name for port in report.ports]
    table = [[*names, "layouts", "mines", "certain if this row cannot occur"]]
    for row in report.relation:
        totals = [state.total for state in report.states if state.row == row]
        layouts = str(len(totals)) + "+" * (not report.is_complete)
        mines = ",".join(map(str, sorted(set(totals))))
        table.append([*map(str, row), layouts, mines, _certain(report, report.certain(row))])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for index, cells in enumerate(table):
        _line("" if index else "table", " ".join(map(str.ljust, cells, widths)).rstrip())
    if report.certain():
        _line("certain", _certain(report, report.certain()))
    if halved := [port.name for port in report.ports if port.completed]:
        _line("counted", f"the next cell outside too, which ends a pair, at {', '.join(halved)}")


def _certain(report: "FigureReport", certain: Mapping[Cell, bool] | None) -> str:
    """Certain cells: by letter where all with that letter bear it out, and else one by one."""
    if certain is None:
        return "not known"
    figure = report.figure
    values: dict[str, set[int | None]] = {}
    for cell in figure.unknowns:
        if letter := figure.letters.get(cell):
            value = int(certain[cell] != letter.negated) if cell in certain else None
            values.setdefault(letter.name, set()).add(value)
    fixed = {name: int(1 in found) for name, found in values.items() if found in ({0}, {1})}
    words = [f"{name}={value}" for name, value in fixed.items()]
    for cell, mine in certain.items():
        if cell not in figure.letters or figure.letters[cell].name not in fixed:
            words.append(f"[{cell[0]},{cell[1]}]={'mine' if mine else 'safe'}")
    return (
        f"{show_names(words)} ({len(certain)} cell{'s' * (len(certain) > 1)})" if words else "none"
    )


def _cells(cells: Iterable[Cell]) -> str:
    return show_names([f"[{row},{column}]" for row, column in sorted(cells)])


def _line(label: str, text: str) -> None:
    say(f"     {label:<13} {text}")
