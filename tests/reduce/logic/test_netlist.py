from collections import Counter
from itertools import pairwise

import pytest

import minewire
from minewire.formats.circuits.load import as_circuit
from minewire.reduce.logic.mapper import map_circuit
from minewire.reduce.logic.netlist import build_netlist

from helpers.awkward import circuit

NAMES = "abcdef"
CLAUSES = [(f"c{x}", "or", x, y) for x, y in pairwise(NAMES)]
WIDE = ("f1", "and", *(clause[0] for clause in CLAUSES))


def kinds(graph, require):
    netlist = build_netlist(map_circuit(as_circuit(graph), 0, require=require), require)
    return Counter(part.kind.partition("-")[0] for part in netlist.parts)


def test_a_required_and_of_five_terms_is_five_forces_and_one_for_its_pin():
    graph = circuit(NAMES, [*CLAUSES, WIDE], ["f1"])
    assert (kinds(graph, {"f1": 1})["and"], kinds(graph, {"f1": 1})["force"]) == (
        5,
        5 + 1,
    )
    assert (kinds(graph, {"f1": 0})["and"], kinds(graph, {"f1": 0})["force"]) == (9, 1)
    assert (kinds(graph, {})["and"], kinds(graph, {})["force"]) == (9, 0)


def test_a_narrower_one_keeps_its_gates():
    found = kinds(circuit(NAMES, [*CLAUSES, WIDE[:-1]], ["f1"]), {"f1": 1})
    assert (found["and"], found["force"]) == (7, 1)


@pytest.mark.parametrize(
    ("gates", "require", "count"),
    [
        ([], {"f1": 1}, 21),
        ([("g", "not", "f1")], {"g": 0}, 21),
        ([("g", "not", "f1")], {"f1": 1, "g": 1}, 0),
        ([("g", "xor", "f1", "a")], {"f1": 1}, 21),
        ([("g", "and", "ca", "cb")], {"f1": 1}, 21),
    ],
)
def test_other_outputs_stay_right_beside_forced_terms(gates, require, count):
    graph = circuit(NAMES, [*CLAUSES, WIDE, *gates], ["f1", *(gate[0] for gate in gates)])
    board = minewire.compile_circuit(graph, require=require, effort=0.1)
    assert minewire.verify_board(board, graph).ok
    assert minewire.solve_position(board, count=True).count == count


def test_a_wire_has_ends_only_where_it_would_be_loose():
    found = kinds(minewire.parse_formula("(a | b) & (a | c) ^ d"), {})
    assert (found["variable"], found["cut"]) == (3, 1)
