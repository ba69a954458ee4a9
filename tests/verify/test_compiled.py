"""Boards too wide to enumerate: the proof must be about all inputs, and must not solve them."""

import dataclasses
import itertools
from functools import reduce

import numpy as np
import pytest

from minewire.core.circuit import CircuitBuilder
from minewire.core.logic import TRUE, Logic
from minewire.extract.structure import find_structure
from minewire.extract.total import fixed_total
from minewire.formats.circuits.load import formula_circuit
from minewire.reduce.compiler import compile_circuit
from minewire.verify.logic.window import evidently_equal
from minewire.verify.proof import verify_board

NAMES = [f"x{i}" for i in range(30)]
PARITY = " ^ ".join(NAMES)


@pytest.fixture(scope="module")
def parity_board():
    return compile_circuit(formula_circuit(PARITY), require={}, effort=0.1)


def test_refutes_a_circuit_that_differs_on_one_input_in_a_billion(parity_board):
    needle = {name: i * i // 3 % 2 for i, name in enumerate(NAMES)}
    at_needle = " & ".join(name if bit else f"~{name}" for name, bit in needle.items())
    assert verify_board(parity_board, formula_circuit(PARITY)).ok
    report = verify_board(parity_board, formula_circuit(f"{PARITY} ^ ({at_needle})"))
    assert [name for name, kept in report.promises.items() if not kept] == ["faithful"]
    witness = report.witnesses["faithful"]
    assert (witness.inputs, witness.cell) == (needle, parity_board.outputs["f"])


def test_proves_a_parity_in_another_order(parity_board):
    shuffled = " ^ ".join(NAMES[7 * i % 30] for i in range(30))
    assert verify_board(parity_board, formula_circuit(shuffled)).ok


def test_refutes_a_requirement_that_the_cells_do_not_force(parity_board):
    lying = dataclasses.replace(parity_board, require={"f": 1})
    witness = verify_board(lying, formula_circuit(PARITY)).witnesses["faithful"]
    assert sum(witness.inputs.values()) % 2 == 0


def pigeonhole(holes):
    builder, pigeons, clauses = CircuitBuilder(), range(holes + 1), []
    for pigeon, hole in itertools.product(pigeons, range(holes)):
        builder.add_input(f"{pigeon} in {hole}")
    for pigeon in pigeons:
        clauses.append(("or", [f"{pigeon} in {hole}" for hole in range(holes)]))
    for hole, pair in itertools.product(range(holes), itertools.combinations(pigeons, 2)):
        clauses.append(("nand", [f"{pigeon} in {hole}" for pigeon in pair]))
    for i, clause in enumerate(clauses):
        builder.add_gate(f"c{i}", *clause)
    builder.add_gate("f", "and", [f"c{i}" for i in range(len(clauses))])
    builder.add_output("f")
    return builder.build()


@pytest.mark.parametrize("tiling", ["square", "hex"])
def test_each_constraint_stays_a_condition_and_they_are_not_solved(tiling):
    circuit = pigeonhole(3)
    board = compile_circuit(circuit, tiling, effort=0.1)
    structure = find_structure(board)
    assert structure.choices == ()
    assert len(structure.conditions) >= 4 + 3
    assert min(structure.conditions) > TRUE
    assert fixed_total(structure) == board.mines
    assert verify_board(board, circuit).ok
    assert verify_board(board, circuit, require={}).promises["faithful"] is False


def test_crossings_leave_nothing_between_inputs_and_outputs():
    builder = CircuitBuilder()
    for name in "abcde":
        builder.add_input(name)
    for pair in itertools.combinations("abcde", 2):
        builder.add_gate("".join(pair), "and", pair)
        builder.add_output("".join(pair))
    board = compile_circuit(builder.build(), "hex", require={}, effort=0.1)
    assert any(gadget.kind == "crossover" for gadget in board.gadgets)
    structure = find_structure(board)
    assert len(structure.logic.cone(map(structure.literal, board.outputs.values()))) == 5 + 10
    assert np.count_nonzero(structure.mines({})) == board.mines


def test_two_wide_trees_of_xors_are_evidently_equal():
    logic = Logic()
    free = [logic.free() for _ in range(5000)]
    forward, backward = (reduce(logic.xor, order) for order in (free, free[::-1]))
    assert evidently_equal(logic, forward, backward)
    assert not evidently_equal(logic, forward, reduce(logic.xor, free[:0:-1]))
