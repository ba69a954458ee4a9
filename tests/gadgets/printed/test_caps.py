"""Figures whose wires end in caps, and whose ports are given as cells."""

import re

import numpy as np
import pytest

import minewire
from minewire.core.errors import InputError
from minewire.core.rules.cells import SYMBOLS

from helpers.typed_in import AND, AND_ROWS, checked, typed

PARTS = "variable 4 0 as x\nvariable 0 3 turned-right as z\nand 3 3\nvariable 3 13 mirrored as a\n"


@pytest.fixture
def capped(tmp_path):
    """The rows of an AND with a free end on each wire, and the cells of its pins."""
    (path := tmp_path / "and.gadget").write_text(
        f"minewire-gadget 1\nname and\ntiling square\nparts\n{PARTS}"
    )
    board = minewire.read_board(path)
    rows = [[SYMBOLS[code] for code in row] for row in np.pad(board.cells, ((0, 1), (0, 1)))]
    return rows, [*board.inputs.values(), *board.outputs.values()]


def test_the_cells_that_are_given_are_the_ports(capped):
    rows, cells = capped
    assert checked(typed(rows)).ports == ()
    report = checked(typed(rows), ports=cells)
    assert [(p.cell, p.side) for p in report.ports] == list(zip(cells, "WNE", strict=True))
    assert (report.ok, report.kind, report.negated, report.relation) == (True, "and", (), AND_ROWS)
    assert checked(typed(rows), ports=cells, kind="xor").refuted
    with pytest.raises(InputError, match="leave the caps out"):
        minewire.convert_figure(report)


def test_a_port_takes_the_letter_on_its_cell(capped):
    rows, cells = capped
    for (row, column), letter in zip(cells, ["x", "z", "a'"], strict=True):
        rows[row][column] = letter
    assert checked(typed(rows), ports=cells).formulas == {"a": "x' OR z'"}


def test_an_option_a_line_and_a_parameter_say_the_same(capped, run, tmp_path):
    rows, cells = capped
    (path := tmp_path / "capped.txt").write_text(typed(rows))
    assert "--port" in run("gadgets", "check", path).out
    options = [word for row, column in cells for word in ("--port", f"{row},{column}")]
    ran = run("gadgets", "check", path, *options, "--picture", tmp_path / "a.svg", "--json")
    assert (ran.status, ran.json["gadgets"][0]["kind"]) == (0, "and")
    assert minewire.read_figure(path, ports=cells).claims.ports == tuple(cells)
    path.write_text(f"ports: {' '.join(str(list(cell)) for cell in cells)}\n{typed(rows)}")
    assert minewire.read_figure(path).claims.ports == tuple(cells)


def test_a_cut_wire_may_be_given_by_any_of_its_cells():
    report = checked(AND, ports=[(8, 4), (1, 7), (7, 12)])
    assert (report.ok, report.ports) == (True, checked(AND).ports)


@pytest.mark.parametrize(
    ("ports", "cause"),
    [
        ([(0, 0)], "[0, 0] is no covered cell"),
        ([(80, 1)], "[80, 1] is no covered cell"),
        ([(8, 1), (1, 7)], "cut at [7, 15] is a port too"),
        ([(8, 1), (8, 1)], "given twice"),
        ([(-8, 1)], "ROW,COLUMN"),
        ((8, 1), "ROW,COLUMN"),
        ("x", "ROW,COLUMN"),
    ],
)
def test_a_port_that_makes_no_sense_is_bad_input(ports, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        checked(AND, ports=ports)
