"""Wires by their values, false clauses, regions by name, and a worksheet's key."""

from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import minewire
from minewire.core.rules.cells import COVERED
from minewire.draw.figures.board import board_scene
from minewire.draw.figures.looks import ALARM
from minewire.draw.figures.signals import find_signals
from minewire.draw.figures.values import wire_signs
from minewire.draw.options import Options
from minewire.draw.scene import Shape, flatten

from helpers.drawn import TILINGS, pixels, svg_texts, texts

CLAUSES = "(a|b|~c)&(~a|b|c)&(a|~b|c)"
OR, NOT = " \N{LOGICAL OR} ", "\N{NOT SIGN}"


@cache
def textbook(tiling="square"):
    return minewire.compile_circuit(minewire.parse_formula(CLAUSES), tiling, style="textbook")


@pytest.mark.parametrize("tiling", TILINGS)
def test_each_named_wire_has_the_value_of_its_name(tiling):
    board = textbook(tiling)
    signals = find_signals(board)
    signs, structure = wire_signs(board, signals), signals.structure
    for a, b, c in np.ndindex(2, 2, 2):
        mines = structure.mines(dict(zip(structure.inputs.values(), (a, b, c), strict=True)))
        values = {"a": a, "b": b, "c": c, f"{NOT}a": 1 - a, f"{NOT}b": 1 - b, f"{NOT}c": 1 - c}
        for wire in (g for g in board.gadgets if g.kind == "wire" and g.signal in values):
            covered = [cell for cell in board.gadget_cells(wire) if board.cells[cell] == COVERED]
            assert {mines[cell] ^ signs[cell] for cell in covered} == {values[wire.signal]}


def test_two_assignments_differ_from_afar_in_greyscale(tmp_path):
    def difference(**options):
        greys = []
        for bit in 0, 1:
            inputs = dict.fromkeys("abc", bit)
            minewire.render(textbook(), tmp_path / "b.png", inputs=inputs, pins=False, **options)
            grey = pixels(tmp_path / "b.png").mean(axis=2)[:1536, :2688]
            greys.append(grey.reshape(16, 96, 28, 96).mean(axis=(1, 3)))
        return np.abs(greys[0] - greys[1]).mean()

    assert difference() > 5 * difference(values=False)


def test_only_a_false_clause_is_alarming():
    def heavy_lines(**inputs):
        scene = board_scene(textbook(), Options(inputs=inputs))
        leaves = (leaf for run, _, _ in flatten(scene) for leaf in run if isinstance(leaf, Shape))
        return sum(leaf.stroke == ALARM and leaf.width == 0.4 for leaf in leaves)

    assert (heavy_lines(a=1, b=1, c=1), heavy_lines(a=0, b=0, c=1)) == (0, 1)


def test_a_broken_constraint_is_named_and_the_output_follows():
    board = minewire.compile_circuit([[1, 2], [2, 3], [3, 4], [4, 1], [-1, -3]], effort=0.1)
    scene = board_scene(board, Options(inputs={"x1": 1, "x2": 1, "x3": 1, "x4": 0}))
    said = [text for text, _ in texts(scene)]
    assert [text for text in said if "not met" in text] == ["not met: clause 5"]
    assert "f = 0 (must be 1)" in said


@pytest.mark.parametrize("name", ["clause 2", "~a|b|c", f"({NOT}a{OR}b{OR}c)"])
def test_a_region_may_be_a_clause(run, tmp_path, name):
    textbook().save(tmp_path / "b.json")
    assert (
        run("render", tmp_path / "b.json", "--region", name, "-o", tmp_path / "c.svg").status == 0
    )
    labels = [text for text in svg_texts(tmp_path / "c.svg") if OR in text]
    assert labels == [f"({NOT}a{OR}b{OR}c)"]


def test_an_unknown_region_lists_the_names(run, tmp_path):
    textbook().save(tmp_path / "b.json")
    ran = run("render", tmp_path / "b.json", "--region", "clause 9", "-o", tmp_path / "c.svg")
    assert (ran.status, "there are clause 1, clause 2" in ran.err) == (2, True)


def test_a_key_has_its_own_file_and_gives_the_formula(tmp_path):
    board = minewire.compile_circuit(minewire.parse_formula("a & ~b"), effort=0.1)
    sheet, key = tmp_path / "sheet.tex", tmp_path / "key.tex"
    minewire.render(board, sheet, worksheet=True, key=key, pins=False)
    assert ["Key" in path.read_text() for path in (sheet, key)] == [False, True]
    assert ["the formula a" in path.read_text() for path in (sheet, key)] == [False, True]
    with pytest.raises(minewire.InputError, match="overwrite"):
        minewire.render(board, sheet, worksheet=True, key=sheet)


def test_a_constraint_that_the_inputs_meet_is_never_named():
    """On this board, some inputs that miss the requirement are drawn with a wrong wire."""
    board = minewire.read_board(Path(__file__).with_name("stray_wire.json"))
    clauses = [[1, 2], [2, 3], [3, 4], [4, 1], [-1, -3]]
    for bits in product((0, 1), repeat=4):
        scene = board_scene(board, Options(inputs={f"x{i}": x for i, x in enumerate(bits, 1)}))
        for text in (text for text, _ in texts(scene) if "not met" in text):
            assert not any(bits[abs(x) - 1] == (x > 0) for x in clauses[int(text[-1]) - 1])
