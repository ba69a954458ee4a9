"""`undetermined` and `peeks` on boards that must be refuted, and against all layouts."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from minewire import InputError, best_play, compile_circuit, parse_formula, verify_board
from minewire.formats.circuits.dimacs import parse_dimacs
from minewire.reduce.games import pose
from minewire.verify.promises import peeks

from helpers.plain_game import dimacs, position_of, random_cnf

TWO_STAGES = "choose x, draw y, choose z, draw w"


def broken(board, circuit, **options):
    """The reason for each refuted promise. All others are proved."""
    report = verify_board(board, circuit, **options)
    assert None not in report.promises.values()
    return {name: witness.reason for name, witness in report.witnesses.items()}


def tampered(monkeypatch, text, problem, edit, **options):
    """A board, and its circuit, whose network `edit` has changed."""
    name = "for_" + problem.replace("-", "_")
    honest, circuit = getattr(pose, name), parse_formula(text)
    with monkeypatch.context() as patch:
        patch.setattr(pose, name, lambda *arguments: edit(honest(*arguments)))
        return compile_circuit(circuit, problem=problem, effort=0, **options), circuit


def test_open_boards_passed_off_as_inference_boards():
    rng, verdicts = random.Random(0), []
    for number in range(12):
        circuit = parse_dimacs(dimacs(random_cnf(rng, 3, satisfiable := number % 4 > 0), 3))
        board = replace(compile_circuit(circuit, require={}, effort=0), problem="inference")
        position, layouts = position_of(board)
        mined = {sum(cell in mines for mines in layouts) for cell in position.covered}
        is_right = mined.isdisjoint({0, len(layouts)}) if satisfiable else 0 in mined
        report = verify_board(board, circuit)
        assert report.promises["undetermined"] == report.ok == is_right
        if not is_right:
            witness = report.witnesses["undetermined"]
            assert len({witness.cell in mines for mines in layouts}) == 1
            assert circuit.evaluate(witness.inputs) == {"f": 1}
        verdicts.append(is_right)
    assert verdicts.count(False) >= 3 <= verdicts.count(True)


def test_an_inference_board_without_a_safe_cell():
    board = compile_circuit(parse_formula("a ^ b"), require={}, effort=0)
    board = replace(board, outputs={"f": board.outputs["f"], "g": board.outputs["f"]})
    circuit = parse_formula("f = a ^ b; g = a ^ b")
    found = broken(board, circuit, problem="inference", require={"f": 1, "g": 0})
    assert found == {
        "undetermined": "no inputs meet the requirement, yet no covered cell is certainly safe"
    }


def test_an_inference_board_for_another_circuit_or_requirement():
    circuit = parse_formula("(a | b) & ~a & ~b")
    board = compile_circuit(circuit, problem="inference", effort=0)
    assert broken(board, circuit) == {}
    assert list(broken(board, circuit, require={"f": 0})) == ["undetermined"]
    assert list(broken(board, parse_formula("(a | b) & ~a"))) == ["faithful", "undetermined"]


def test_a_board_that_forces_its_requirement_poses_no_other_problem():
    circuit = parse_formula("a & b")
    board = compile_circuit(circuit, effort=0)
    assert list(broken(board, circuit, problem="inference")) == ["faithful", "undetermined"]
    assert "faithful" in broken(board, circuit, problem="best-move")
    with pytest.raises(InputError, match="it poses consistency"):
        verify_board(board, circuit, promises="peeks")


@pytest.mark.parametrize("problem", ["best-move", "solvability"])
@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda given: given[1:], "no cell is safe just when"),
        (lambda given: (*given, (2, 4)), "which no peek calls for"),
        (lambda given: (*given, given[0]), "which no peek calls for"),
        (lambda given: (given[0][::-1], *given[1:]), "which no peek calls for"),
    ],
    ids=["missing", "extra", "twice", "reversed"],
)
def test_wrong_peeks(monkeypatch, problem, edit, reason):
    board, circuit = tampered(
        monkeypatch, "a ^ b & c", problem, lambda net: replace(net, peeks=edit(net.peeks))
    )
    found = broken(board, circuit)
    assert list(found) == ["peeks"]
    assert reason in found["peeks"]


def test_a_board_with_peeks_is_not_silent():
    circuit = parse_formula("a ^ b")
    board = compile_circuit(circuit, problem="best-move", effort=0)
    assert list(broken(board, circuit, problem="consistency")) == ["silent"]
    assert list(broken(board, circuit, promises="peeks,silent")) == ["silent"]
    assert "fresh inputs" in broken(board, circuit, problem="solvability")["peeks"]


def test_the_general_way_of_matching_agrees(monkeypatch):
    monkeypatch.setattr(peeks._OpenCalls, "take_evident", lambda *_: False)
    circuit = parse_formula("(x | y) & (z ^ w)")
    board = compile_circuit(circuit, problem="best-play", order=TWO_STAGES, effort=0)
    assert broken(board, circuit) == {}
    assert list(broken(board, circuit, order="choose z, draw y, choose x, draw w")) == ["peeks"]


@pytest.mark.parametrize("has_pins", [True, False])
def test_best_play_without_its_keys(monkeypatch, has_pins):
    def unlocked(network):
        """The secrets themselves, with the keys left unused or left out."""
        keys = {s for name, s in network.inputs.items() if name.startswith("key")}
        plain = {gate.results[0]: gate.x & ~1 for gate in network.gates if gate.z >> 1 in keys}
        return replace(
            network,
            inputs={name: s for name, s in network.inputs.items() if has_pins or s not in keys},
            gates=tuple(gate for gate in network.gates if gate.results[0] not in plain),
            peeks=tuple((g, plain.get(s >> 1, s)) for g, s in network.peeks if s >> 1 not in keys),
        )

    order = "choose x z, draw w"
    board, circuit = tampered(monkeypatch, "(x ^ w) & (z | ~z)", "best-play", unlocked, order=order)
    assert list(broken(board, circuit)) == ["peeks"]
    if not has_pins:
        # The player now sees w before choosing x, and does better than the formula allows.
        assert best_play(board).win > (1 + Fraction(1, 2)) / 8


def test_pins_matched_by_order():
    board = compile_circuit(parse_dimacs(dimacs([[1, 2]], 2, "re")), problem="best-play", effort=0)
    assert broken(board, parse_formula("p | q"), match="order") == {}
    assert list(broken(board, parse_dimacs(dimacs([[1, 2]], 2, "er")))) == ["peeks"]
