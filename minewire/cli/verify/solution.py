"""`minewire verify --solution`: check one layout."""

from typing import TYPE_CHECKING

from minewire.cli.common import NO, YES, emit, say
from minewire.cli.verify.report import describe_witness, print_line
from minewire.core.signals import Settings
from minewire.formats.settings import show_requirement, show_settings

if TYPE_CHECKING:
    from minewire.core.circuit import Circuit


def check_solution(
    path: str,
    circuit: "Circuit",
    layout_path: str,
    require: Settings | None,
    match: str,
    as_json: bool,
) -> int:
    from minewire.formats.boards import read_layout
    from minewire.formats.text import file_label, located
    from minewire.opening import read_board
    from minewire.verify.layouts import check_solution
    from minewire.verify.ports import with_bus_order

    board, layout = with_bus_order(read_board(path), circuit, match), read_layout(layout_path)
    with located(file_label(layout_path)):
        layout.mask(board.shape)
    with located(file_label(path)):
        report = check_solution(board, circuit, layout, require=require, match=match)
    if as_json:
        signals = {"inputs": report.inputs, "outputs": report.outputs, "require": report.require}
        found = {
            "ok": report.ok,
            **signals,
            "mines": len(layout),
            "fault": describe_witness(report.fault),
        }
        emit({"board": path, "layout": layout_path, **found})
        return YES if report.ok else NO
    if report.fault is None:
        say(f"{layout_path}: a solution of {path}")
    else:
        say(f"{layout_path}: no solution of {path}: {report.fault.reason}")
    print_line("requirement", show_requirement(board, report.require) or "none (open)")
    print_line("inputs", show_settings(board, report.inputs) or "none")
    print_line("outputs", show_settings(board, report.outputs) or "none")
    stated = "" if board.mines in (None, len(layout)) else f", but the board states {board.mines}"
    print_line("mines", f"{len(layout)}{stated}")
    return YES if report.ok else NO
