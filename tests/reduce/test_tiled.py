"""Boards that are laid with tiles, held against an oracle, the verifier and the referee."""

from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import minewire
from minewire.core.rules.cells import NUMBERLESS, is_clue
from minewire.extract.structure import find_structure

from helpers.variants import GAMES, layouts, may_show

BENCH = "INPUT(a)\nINPUT(b)\nOUTPUT(f)\nf = NAND(a, b)\n"
NAND = minewire.parse_formula("~(a & b)")


@cache
def compiled(game, **options):
    return minewire.compile_circuit(NAND, game, effort=0, **options)


def solutions(board, game):
    """The inputs of each layout that the oracle finds."""
    found = layouts(game, board.rows, limit=5)
    return sorted(tuple(int(pin in mines) for pin in board.inputs.values()) for mines in found)


@pytest.mark.parametrize("game", GAMES)
def test_a_board_has_a_layout_for_each_solution_and_a_certificate(game, tmp_path):
    board, files = compiled(game), [tmp_path / name for name in ("b.json", "c.bench", "b.cert")]
    assert solutions(board, game) == [(0, 0), (0, 1), (1, 0)]
    assert minewire.verify_board(board, NAND).ok
    assert not minewire.verify_board(board, minewire.parse_formula("a ^ b")).ok
    board.save(files[0])
    files[1].write_text(BENCH)
    minewire.certify_board(board, *files[1:])
    assert minewire.check_certificate(*files).refusal is None


@pytest.mark.parametrize(
    "game", ["square+liar", "square+quad", "square-4", "knight", "cross", "tri-3"]
)
def test_the_textbook_style_is_laid_with_tiles(game):
    circuit = minewire.parse_formula("~a & b")
    board = minewire.compile_circuit(circuit, game, style="textbook")
    assert minewire.verify_board(board, circuit).ok
    assert board.labels


def test_a_crossing_and_an_open_board_are_right():
    circuit = minewire.read_circuit(Path(__file__).parents[2] / "examples/full_adder.bench")
    board = minewire.compile_circuit(circuit, require={}, rule="liar", effort=0)
    assert minewire.verify_board(board, circuit).ok
    assert minewire.Solver(board).count() == 8


def test_wires_that_take_several_clues_to_follow_are_merged():
    tables = find_structure(minewire.compile_circuit(NAND, require={}, rule="partition")).tables
    assert [len(table.rows) for table in tables] == [4]


def test_the_three_xors_of_a_crossing_are_read_as_one_table():
    circuit = minewire.parse_formula("a ^ b")
    board = minewire.compile_circuit(circuit, require={}, rule="liar", style="textbook")
    crossings = sum(placed.kind == "crossover" for placed in board.gadgets)
    assert crossings
    assert len(find_structure(board).tables) <= 1 + crossings


def test_every_safe_cell_can_be_a_5():
    board = compiled("square", numbers="5")
    assert solutions(board, "square") == [(0, 0), (0, 1), (1, 0)]
    for mines in layouts("square", board.rows, limit=3):
        safe = set(product(*map(range, board.shape))) - mines
        assert {n for cell in safe for n in may_show("square", mines, cell)} == {5}
    assert minewire.verify_board(board, NAND).promises["numbers"]


def test_a_promise_that_the_board_wrongly_claims_is_refuted():
    board = compiled("square", numbers="3,4")
    for false in {"kept_numbers": frozenset({3})}, {"unclaimed": frozenset()}:
        assert not minewire.verify_board(replace(board, **false), NAND).ok


def test_a_board_under_another_rule_or_without_its_clues_is_refuted():
    board = compiled("square+horizontal")
    other = compiled("square+triplet").tiling
    assert not minewire.verify_board(replace(board, tiling=other), NAND).ok
    silenced = np.where(is_clue(board.cells), np.uint8(NUMBERLESS), board.cells)
    assert not minewire.verify_board(replace(board, cells=silenced), NAND).ok


@pytest.mark.parametrize(
    "option", [{"one_click": True}, {"fit": "30x16"}, {"problem": "inference"}]
)
def test_what_tiles_cannot_do_is_refused(option):
    with pytest.raises(minewire.InputError, match="laid with tiles"):
        minewire.compile_circuit(NAND, rule="liar", **option)
