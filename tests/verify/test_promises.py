import dataclasses
import random
from collections import Counter

import numpy as np
import pytest

import minewire
from minewire.core.board import Board, Placed
from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, FLAG, NUMBERLESS
from minewire.formats.circuits.load import formula_circuit
from minewire.verify.logic.sweep import Sweep
from minewire.verify.promises import self_evident as evident
from minewire.verify.promises.table import PROMISES
from minewire.verify.proof import verify_board

from helpers import verify_oracle as oracle


def strip(row, mines, inputs, output, **fields):
    """A board of one row, whose pins are given as columns."""
    pins = {name: (0, column) for name, column in inputs.items()}
    return Board.from_rows([row], mines=mines, inputs=pins, outputs={"f": (0, output)}, **fields)


def broken(report):
    return [name for name, kept in report.promises.items() if not kept]


@pytest.mark.parametrize("tiling", ["square", "hex"])
def test_proves_boards_that_the_compiler_did_not_make(tiling):
    report = verify_board(*oracle.half_adder(tiling))
    assert report.promises == dict.fromkeys(PROMISES, True)
    assert report.ok
    assert not report.refuted


@pytest.mark.parametrize(
    ("promise", "board", "formula"),
    [
        ("faithful", strip("?1?", 1, {"a": 0}, 2), "a"),
        ("parsimonious", strip("?1?*2*?1?", 4, {"a": 0}, 2), "~a"),
        ("balanced", strip("?1?1?", 1, {"a": 0}, 2), "~a"),
        ("balanced", strip("?1?", 2, {"a": 0}, 2), "~a"),
        ("balanced", strip("?1?1?", None, {"a": 0}, 2), "~a"),
        ("silent", strip("?1??1?", 2, {"a": 0, "b": 3}, 2), "~a | b & 0"),
        ("self-evident", strip("?1?*", 2, {"a": 0}, 2), "~a"),
    ],
)
def test_a_board_that_breaks_one_promise(promise, board, formula):
    circuit = formula_circuit(formula)
    report = verify_board(board, circuit)
    assert broken(report) == [promise]
    assert not report.ok
    oracle.check_witnesses(board, circuit, report)


@pytest.mark.parametrize("tiling", ["square", "hex"])
def test_every_one_cell_change_of_a_half_adder_agrees_with_brute_force(tiling):
    board, circuit = oracle.half_adder(tiling)
    used = board.tiling.neighbour_sums((board.cells >= COVERED).view(np.uint8)) > 0
    verdicts = Counter()
    for cell in map(tuple, np.argwhere(used).tolist()):
        old = int(board.cells[cell])
        # Of the other numbers, one a cell: the small board below tries them all.
        number = sum(cell) % 5 if old >= COVERED else old + (-1) ** sum(cell)
        for code in {COVERED, FLAG, max(number, 0)} - {old}:
            mutant = oracle.changed(board, cell, code)
            report = verify_board(mutant, circuit)
            assert report.promises == oracle.promises(mutant, circuit), (cell, code)
            verdicts.update(broken(report) or ["harmless"])
    assert {"harmless", "faithful", "balanced", "self-evident"} <= set(verdicts)


def test_every_change_of_every_cell_of_a_wire_agrees_with_brute_force():
    rows = ["111000111", "2*31113*2", "3*??1??*3", "2*31113*2", "111000111"]
    board = Board.from_rows(rows, mines=8, inputs={"a": (2, 2)}, outputs={"f": (2, 5)})
    circuit = formula_circuit("a")
    assert verify_board(board, circuit).ok
    for cell in np.ndindex(board.shape):
        for code in *range(13), NUMBERLESS, COVERED, FLAG:
            mutant = oracle.changed(board, cell, code)
            assert verify_board(mutant, circuit).promises == oracle.promises(mutant, circuit)


def random_claim(seed):
    rng = random.Random(seed)
    tiling = rng.choice(["square", "hex", "tri"])
    shape = rng.randint(1, 4), rng.randint(2, 5)
    board = oracle.random_position(rng, tiling, *shape, covered=rng.uniform(0, 0.5))
    cells = list(np.ndindex(shape))
    covered = [cell for cell in cells if board.cells[cell] == COVERED]
    if rng.random() < 0.2:
        board = oracle.changed(board, rng.choice(cells), rng.choice([0, 1, 2, COVERED, FLAG]))
    circuit = formula_circuit(rng.choice(["0", "1", "a", "~a", "a & b", "a ^ b", "a | b & c"]))
    names = [*circuit.inputs, "f"]
    pins = {n: rng.choice(covered if covered and rng.random() < 0.9 else cells) for n in names}
    require = {name: rng.getrandbits(1) for name in names if rng.random() < 0.3}
    outputs = {"f": pins.pop("f")}
    if rng.random() < 0.4:
        board = dataclasses.replace(board, mines=None)
    return dataclasses.replace(board, inputs=pins, outputs=outputs, require=require), circuit


@pytest.mark.parametrize("shortcuts", [True, False])
def test_random_positions_with_random_pins_agree_with_brute_force(shortcuts, monkeypatch):
    if not shortcuts:
        monkeypatch.setattr(Sweep, "samples", lambda *_: iter(()))
        monkeypatch.setattr(evident, "_fixed_by_tables", lambda *_: set())
    seen = set()
    for seed in range(300):
        board, circuit = random_claim(2 * seed + shortcuts)
        report = verify_board(board, circuit)
        assert report.promises == oracle.promises(board, circuit), seed
        oracle.check_witnesses(board, circuit, report)
        assert report.has_layout == bool(oracle.all_layouts(board)), seed
        seen |= report.promises.items()
    assert len(seen) == 2 * len(PROMISES)


@pytest.mark.parametrize(
    ("board", "formula", "failing"),
    [
        (strip("0", 0, {}, 0), "0", []),
        (strip("*1", 1, {}, 0), "1", []),
        (strip("*1", 1, {"a": 0}, 0, require={"a": 1}), "a", []),
        (strip("*1", 1, {"a": 0}, 0), "a", ["faithful"]),
        (strip("?1?", 1, {"a": 0, "b": 0}, 0), "a | b", ["faithful"]),
        (strip("?1?", 1, {"a": 0, "b": 0}, 0, require={"a": 1, "b": 1}), "a | b", ["faithful"]),
        (strip("?1?0", 1, {"a": 0}, 2, require={"f": 0}), "~a", []),
        (strip("?1?1?0", 1, {"a": 0}, 2, require={"f": 1}), "~a", []),
        (strip("?1?0", 1, {"a": 0}, 2), "~a", ["faithful"]),
        # With no layout, only the requirement is left to be true to.
        (strip("0?1?0", 9, {"a": 1}, 3, require={"a": 0, "f": 0}), "~a", []),
        (strip("0?1?0", 9, {"a": 1}, 3, require={"a": 0}), "~a", ["faithful"]),
    ],
)
def test_pins_and_requirements_of_every_kind(board, formula, failing):
    circuit = formula_circuit(formula)
    report = verify_board(board, circuit)
    assert broken(report) == failing
    oracle.check_witnesses(board, circuit, report)


def test_no_promise_leans_on_the_mine_total():
    board = strip("?1?*2*?", 3, {"a": 0}, 2)
    assert broken(verify_board(board, formula_circuit("~a"))) == ["parsimonious", "balanced"]


def test_a_clue_larger_than_its_neighbourhood_spoils_a_board_with_no_layout():
    board = strip("?1?2", 1, {"a": 0}, 2, require={"a": 0, "f": 0})
    report = verify_board(board, formula_circuit("~a"))
    assert all(report.promises.values())
    assert (report.ok, report.refuted, report.flaw.cell) == (False, True, (0, 3))


def test_the_requirement_can_be_insisted_on():
    board, circuit = strip("?1?0", 1, {"a": 0}, 2, require={"f": 0}), formula_circuit("~a")
    assert verify_board(board, circuit).require == {"f": 0}
    assert verify_board(board, circuit, require={"a": 1}).ok
    assert broken(verify_board(board, circuit, require={})) == ["faithful"]
    assert broken(verify_board(board, circuit, require={"f": 1})) == ["faithful"]


def test_notes_about_gadgets_change_nothing():
    board, circuit = oracle.half_adder("square")
    notes = [Placed("wire", 0, 0, *board.shape, "x")]
    assert verify_board(dataclasses.replace(board, gadgets=notes), circuit).ok


def test_ports_match_by_name_or_by_order():
    board = strip("?1?*2*?1?", 4, {"a": 0, "b": 6}, 2)
    assert verify_board(board, formula_circuit("b & 0 | ~a")).ok
    assert not verify_board(board, formula_circuit("b & 0 | ~a"), match="order").ok
    assert verify_board(board, minewire.parse_formula("~p | q & 0"), match="order").ok


@pytest.mark.parametrize(
    ("formula", "pin", "options", "message"),
    [
        ("~p", 0, {}, "input pin a, but the circuit has no such input"),
        ("a & b", 0, {"match": "order"}, "1 input pin, but the circuit has 2"),
        ("~a", 0, {"match": "size"}, "by name or by order"),
        ("~a", 0, {"require": {"q": 1}}, "no pin of the board is named q"),
        ("~a", 0, {"timeout": float("nan")}, "time limit"),
        ("~a", -1, {}, "off the board"),
    ],
)
def test_bad_input(formula, pin, options, message):
    with pytest.raises(InputError, match=message):
        verify_board(strip("?1?", 1, {"a": pin}, 2), formula_circuit(formula), **options)
