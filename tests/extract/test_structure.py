import dataclasses
import itertools
import random

import numpy as np
import pytest

from minewire.core.board import Board
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.tiling import HEX
from minewire.extract.equations import read_equations, substitute
from minewire.extract.structure import find_structure
from minewire.extract.total import fixed_total, mine_total

from helpers import verify_oracle as oracle


def positions(count):
    for seed in range(count):
        rng = random.Random(seed)
        board = oracle.random_position(rng, ["square", "hex", "tri"][seed % 3], 3, 5, 0.3)
        if seed % 4 == 0:
            board = oracle.changed(board, (rng.randrange(3), rng.randrange(5)), rng.randrange(3))
        yield board


def as_set(mines):
    return frozenset(map(tuple, np.argwhere(mines).tolist()))


@pytest.mark.parametrize("constants", [False, True])
def test_equations_have_one_solution_for_each_layout(constants):
    for board in positions(120):
        equations, layouts = read_equations(board.tiling, board.cells, constants=constants), []
        for bits in itertools.product((0, 1), repeat=equations.variables):
            values = np.array([0, *bits], np.int32)
            if all(
                sum(weight * values[variable] for variable, weight in terms) in totals
                for terms, totals in equations.constraints
            ):
                mines = board.cells == FLAG
                mines.flat[equations.cells] = substitute(values, equations.literals)
                layouts.append(as_set(mines))
        assert sorted(map(sorted, layouts)) == sorted(map(sorted, oracle.all_layouts(board)))


def test_an_odd_ring_of_pairs_stays_a_contradiction():
    equations = read_equations(HEX, Board.from_rows(["****", "4?5*", "*??*", "*3**"], HEX).cells)
    assert equations.variables == 1
    assert [(terms, *totals) for terms, totals in equations.constraints] in (
        [(((1, 2),), 1)],
        [(((1, -2),), -1)],
    )


def test_a_long_wire_is_one_variable():
    board = Board.from_rows(["?1" * 50_000 + "?"])
    equations = read_equations(board.tiling, board.cells)
    assert (equations.variables, len(equations.constraints)) == (1, 0)
    assert (equations.literals[1:] == equations.literals[:-1] ^ 1).all()


def test_a_structure_shows_exactly_the_layouts_and_their_totals():
    for board in positions(120):
        structure, layouts = find_structure(board), set()
        if len(structure.choices) > 8:
            continue
        polynomial = mine_total(structure)
        for bits in itertools.product((0, 1), repeat=len(structure.choices)):
            chosen = dict(zip(structure.choices, bits, strict=True))
            values, mines = structure.logic.simulate(chosen), structure.mines(chosen)
            terms = (c for nodes, c in polynomial.items() if all(values[n] for n in nodes))
            assert sum(terms) == mines.sum()
            if all(values[c >> 1] ^ (c & 1) for c in structure.conditions):
                layouts.add(as_set(mines))
        assert layouts == set(oracle.all_layouts(board))
        if (total := fixed_total(structure)) is not None:
            assert {len(layout) for layout in layouts} <= {total}


@pytest.mark.parametrize("tiling", ["square", "hex"])
def test_a_half_adder_is_two_gates(tiling):
    board, _ = oracle.half_adder(tiling)
    structure = find_structure(board)
    x, y = structure.inputs.values()
    assert (structure.choices, structure.conditions) == ((), ())
    assert structure.literal(board.outputs["s"]) == structure.logic.xor(x, y)
    assert structure.literal(board.outputs["k"]) == structure.logic.both(x, y)
    assert len(structure.cells) == np.count_nonzero(board.cells == COVERED)


@pytest.mark.parametrize("tiling", ["square", "hex"])
def test_the_total_is_found_from_any_pins(tiling):
    board, _ = oracle.half_adder(tiling)
    backwards = find_structure(dataclasses.replace(board, inputs=board.outputs))
    assert any(mine_total(backwards))
    assert fixed_total(backwards) == board.mines


def test_a_forced_odd_wire_has_a_fixed_total():
    board = Board.from_rows(["?1?1?1"], inputs={"a": (0, 0)})
    assert fixed_total(find_structure(board)) == 2
