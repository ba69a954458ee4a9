"""Required ANDs as counting gadgets, on boards that are then proved."""

import random
from collections import Counter
from itertools import product

import pytest

import minewire
from minewire import all_of, any_of, at_most, exactly, make_circuit, signals
from minewire.extract.structure import find_structure
from minewire.formats.circuits.load import as_circuit
from minewire.gadgets.kinds import COUNTING


def counting(board):
    return Counter(gadget.kind for gadget in board.gadgets if gadget.kind in COUNTING)


def random_constraints(rng):
    """Groups and clauses over inputs and small gates, which may be equal, opposite or constant."""
    xs = signals("a b c d e g")
    pool = [*xs, *xs, xs[0] & xs[1], xs[2] ^ xs[3], (xs[0] | xs[4]) & xs[0], xs[1] & ~xs[1]]

    def some():
        return [~x if rng.random() < 0.25 else x for x in rng.sample(pool, rng.randint(2, 6))]

    makers = any_of, any_of, lambda bits: at_most(1, bits), lambda bits: exactly(1, bits)
    terms = [rng.choice(makers)(some()) for _ in range(rng.randint(1, 4))]
    return make_circuit({"f": all_of(terms), "h": rng.choice(terms), "n": ~all_of(terms[1:])}, xs)


@pytest.mark.parametrize("seed", range(30))
def test_random_constraints_keep_every_promise_and_solution(seed):
    rng = random.Random(seed)
    graph, require = random_constraints(rng), rng.choice([{"f": 1}, {"f": 1, "n": 0}, {"n": 0}])
    tiling = ("square", "hex", "tri")[seed % 3]
    board = minewire.compile_circuit(graph, tiling, require, effort=0.05)
    assert minewire.verify_board(board, graph).ok
    assert find_structure(board).choices == ()
    circuit = as_circuit(graph)
    rows = (dict(zip(circuit.inputs, row, strict=True)) for row in product((0, 1), repeat=6))
    models = sum(require.items() <= circuit.evaluate(row).items() for row in rows)
    assert minewire.solve_position(board, count=True, shrink=0).count == models


@pytest.mark.parametrize("tiling", ["square", "hex", "tri"])
def test_a_group_alone_is_one_gadget(tiling):
    board = minewire.compile_circuit(exactly(1, signals("a b c d")), tiling, effort=0.1)
    assert counting(board) == {"exactly-one-of-4": 1}


def test_a_cnf_that_spells_out_a_wide_group_gets_a_chain():
    pairs = [[-i, -j] for i in range(1, 9) for j in range(1, i)]
    board = minewire.compile_circuit([*pairs, list(range(1, 9))], effort=0.1)
    assert counting(board) == {"exactly-one-of-3": 4, "exactly-one-of-4": 1}
    assert minewire.solve_position(board, count=True).count == 8


def test_the_compiler_never_decides_the_requirement():
    """Four pigeons in three holes: every constraint stays, and only the board has no layout."""
    sits = [signals(f"p{pigeon}h{hole}" for hole in range(3)) for pigeon in range(4)]
    rules = [exactly(1, row) for row in sits] + [
        at_most(1, hole) for hole in zip(*sits, strict=True)
    ]
    board = minewire.compile_circuit(all_of(rules), effort=0.1)
    assert counting(board) == {"exactly-one-of-3": 4, "at-most-one-of-4": 3}
    assert not minewire.solve_position(board, shrink=0).consistent


def test_an_open_board_and_a_library_without_them_use_gates():
    group = exactly(1, signals("a b c"))
    for options in {"require": {}}, {"one_click": True}, {"tiling": "square-4"}:
        board = minewire.compile_circuit(group, effort=0.05, **options)
        assert not counting(board)
        assert minewire.verify_board(board, group).ok
