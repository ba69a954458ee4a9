"""Inference where crossovers compute, on the drawing with the most crossings."""

import pytest

from minewire import Solver, compile_circuit, parse_formula, verify_board
from minewire.reduce import layout
from minewire.reduce.games import pose
from minewire.reduce.route.drawing import channel_drawing


@pytest.fixture(autouse=True)
def combed(monkeypatch):
    monkeypatch.setattr(
        layout, "route", lambda placement, *_: channel_drawing(placement.connections)
    )


def on_hex(text):
    circuit = parse_formula(text)
    board = compile_circuit(circuit, "hex", problem="inference", effort=0)
    return board, verify_board(board, circuit)


@pytest.mark.parametrize(("text", "satisfiable"), [("a & b", True), ("(a ^ b) & (a & b)", False)])
def test_masks_leave_no_constant_but_the_verdict(text, satisfiable):
    board, report = on_hex(text)
    assert report.ok
    assert "mask[0]" in board.inputs
    assert any(placed.signal == "masked verdict" for placed in board.gadgets)
    assert [bool(cells) for cells in Solver(board).certain()] == [not satisfiable] * 2


def test_without_masks_a_crossover_has_a_certain_cell(monkeypatch):
    monkeypatch.setattr(pose, "needs_masks", lambda library: False)
    assert list(on_hex("a & b")[1].witnesses) == ["undetermined"]
