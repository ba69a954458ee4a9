"""Each problem's board, played from its cells by a search that knows nothing of its making."""

import random
from fractions import Fraction

import pytest

from minewire import (
    InputError,
    Solver,
    best_play,
    catalogue,
    compile_circuit,
    parse_formula,
    play_without_guessing,
    read_board,
    read_circuit,
    verify_board,
    write_gadget,
)
from minewire.formats.circuits.dimacs import parse_dimacs

from helpers.plain_game import dimacs, play, position_of, random_cnf, value

BOARDS = [("square", False), ("square", True), ("hex", False), ("tri", False)]
everywhere = pytest.mark.parametrize(("tiling", "one_click"), BOARDS)
either_way = pytest.mark.parametrize("satisfiable", [True, False])


def proved(circuit, tiling="square", **options):
    board = compile_circuit(circuit, tiling, **{"effort": 0, **options})
    assert board.require == {}
    assert verify_board(board, circuit).ok
    return board


def played(board):
    """The chance of winning, on which the solver and the plain search agree click by click."""
    result = best_play(board)
    assert (result.win, result.chances) == play(board)
    return result


def formula(*seeds, variables=3):
    clauses = random_cnf(random.Random(str(seeds)), variables, seeds[-1])
    return clauses, parse_dimacs(dimacs(clauses, variables))


@everywhere
@either_way
def test_inference(tiling, one_click, satisfiable):
    _, circuit = formula("inference", tiling, one_click, satisfiable, variables=2)
    board = proved(circuit, tiling, problem="inference", one_click=one_click)
    position, layouts = position_of(board)
    assert len(layouts) == 1 << len(board.inputs)
    mined = {sum(cell in mines for mines in layouts) for cell in position.covered}
    assert mined.isdisjoint({0, len(layouts)}) if satisfiable else 0 in mined


@everywhere
@either_way
def test_solvability(tiling, one_click, satisfiable):
    _, circuit = formula("solvability", tiling, one_click, satisfiable)
    board = proved(circuit, tiling, problem="solvability", one_click=one_click)
    assert (played(board).win < 1) == satisfiable
    assert play_without_guessing(board).solvable != satisfiable


@everywhere
@either_way
def test_best_move(tiling, one_click, satisfiable):
    clauses, circuit = formula("best-move", tiling, one_click, satisfiable)
    board = proved(circuit, tiling, problem="best-move", one_click=one_click)
    result, share = played(board), value(clauses, "rrr")
    assert result.win == max(share, 1 - share)
    if share != Fraction(1, 2):
        assert (board.outputs["f"] in result.best) == (share < Fraction(1, 2))


@everywhere
@pytest.mark.parametrize("letters", ["ere", "rer"])
def test_best_play(tiling, one_click, letters):
    clauses, _ = formula("best-play", tiling, one_click, letters, True)
    circuit = parse_dimacs(dimacs(clauses, 3, letters))
    board = proved(circuit, tiling, problem="best-play", one_click=one_click)
    assert played(board).win == (1 + value(clauses, letters)) / 2 ** (letters.count("e") + 1)


@pytest.mark.parametrize("letters", ["erere", "reree", "eerrr", "rrrrr", "eeeee"])
def test_longer_games(letters):
    clauses, _ = formula(letters, True, variables=5)
    board = proved(parse_dimacs(dimacs(clauses, 5, letters)), problem="best-play", effort=0.02)
    assert best_play(board).win == (1 + value(clauses, letters)) / 2 ** (letters.count("e") + 1)


@pytest.mark.parametrize(("order", "win"), [("draw y, choose x", 8), ("choose x, draw y", 6)])
def test_the_order_matters(order, win):
    board = proved(parse_formula("x ^ y"), problem="best-play", order=order)
    assert best_play(board).win == Fraction(win, 16)


@pytest.mark.parametrize("problem", ["inference", "solvability", "best-move", "best-play"])
@pytest.mark.parametrize(
    ("text", "share"), [("a", 0.5), ("a | ~a", 1), ("a & ~a & b", 0), ("1", 1), ("0", 0)]
)
def test_requirements_without_a_gate(problem, text, share):
    board = proved(parse_formula(text), problem=problem)
    if problem == "inference":
        assert all(Solver(board).certain()) == any(Solver(board).certain()) == (not share)
    elif problem == "solvability":
        assert (best_play(board).win == 1) == (not share)
    elif problem == "best-move":
        assert best_play(board).win == max(share, 1 - share)
    else:
        assert best_play(board).win == (1 + bool(share)) / 2 ** (len({*text} & {*"ab"}) + 1)


def test_a_requirement_on_inputs_and_several_outputs():
    circuit = parse_formula("s = coin ^ b; c = coin & b; unused = key | b")
    require = {"s": 0, "c": 0, "key": 1}
    assert best_play(proved(circuit, problem="best-move", require=require)).win == Fraction(7, 8)
    board = proved(circuit, problem="best-play", require=require, order="choose coin key, draw b")
    assert list(board.inputs) == ["coin", "b", "key", "coin_", "key_[0]", "key_[1]"]
    assert best_play(board).win == Fraction(3, 16)
    assert Solver(proved(circuit, problem="inference", require=require)).certain() == ([], [])


def test_a_qdimacs_file_through_a_graph_and_a_board_file(tmp_path):
    (path := tmp_path / "copy.qdimacs").write_text("p cnf 3 2\na 2 0\ne 1 0\n1 -2 0\n-1 2 0\n")
    circuit = read_circuit(path)
    order = [["choose", ["x3"]], ["draw", ["x2"]], ["choose", ["x1"]]]
    assert circuit.graph["quantifiers"] == order
    proved(circuit, problem="best-play").save(tmp_path / "board.json")
    board = read_board(tmp_path / "board.json")
    assert (board.problem, board.target, board.extra) == ("best-play", {"f": 1}, {})
    assert [[action, list(names)] for action, names in board.order] == order
    assert best_play(board).win == Fraction(1, 4)
    with pytest.raises(InputError, match="would ignore"):
        compile_circuit(circuit)
    with pytest.raises(InputError, match="own quantifiers"):
        compile_circuit(circuit, problem="best-play", order="draw x1")


def test_too_many_keys_are_refused_before_they_are_made():
    circuit = parse_dimacs(dimacs([[1]], 8000, "e" * 4000 + "r" * 4000))
    with pytest.raises(InputError, match="past the limit"):
        compile_circuit(circuit, problem="best-play", effort=0)


def test_a_peek_of_ones_own(tmp_path):
    write_gadget(catalogue("tri")["peek-2"], tmp_path / "mine.gadget")
    board = proved(parse_formula("a | b | c"), "tri", problem="best-move", library=tmp_path)
    assert best_play(board).win == Fraction(7, 8)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"problem": "winning"}, "unknown problem"),
        ({"problem": "inference", "require": {}}, "cannot be open"),
        ({"problem": "inference", "style": "textbook"}, "only consistency"),
        ({"order": "draw a"}, "only the problem best-play"),
        ({"problem": "best-play", "order": "a b"}, "reads like"),
        ({"problem": "best-play", "order": "draw a, choose"}, "what to choose"),
        ({"problem": "best-play", "order": "draw c"}, "no input"),
        ({"problem": "best-play", "order": "draw a, choose a"}, "twice"),
        ({"problem": "best-play", "order": [("draw", "a")]}, "list of pairs"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        compile_circuit(parse_formula("a & b"), **options)
