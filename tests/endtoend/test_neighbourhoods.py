"""Rules besides the three tilings, from the file that states one to everything that uses it."""

import json
import pickle
import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import minewire
from minewire import InputError, make_tiling
from minewire.core.rules.cells import COVERED
from minewire.core.rules.shapes import CellShape, hexagons
from minewire.core.rules.tiling import RULES, TILINGS
from minewire.formats.circuits.load import formula_circuit
from minewire.play.replay import NEVER, play

from helpers import verify_oracle as oracle
from helpers.positions import all_layouts, random_position, random_rule

SLANTED = {"cells": "square", "neighbours": [[0, 1], [0, -1], [1, 2], [-1, -2]]}


def rules(count):
    rng = random.Random(count)
    return [(rng, random_rule(rng)) for _ in range(count)]


def test_the_named_rules():
    assert {name: set(rule.steps) for name, rule in RULES.items()} == {
        "square-4": {(0, 1), (1, 0), (0, -1), (-1, 0)},
        "knight": {(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)},
        "cross": {(0, 1), (0, 2), (0, -1), (0, -2), (1, 0), (2, 0), (-1, 0), (-2, 0)},
        "tri-3": {(0, -1), (0, 1), (1, 0)},
    }
    assert set(RULES["tri-3"].offsets(0, 1)) == {(0, -1), (0, 1), (-1, 0)}


def test_a_neighbourhood_looks_the_same_from_every_cell_and_is_mutual():
    def seen(tiling, cell):
        x, y = tiling.centre(*cell)
        sign = -1 if tiling.shape.name == "tri" and sum(cell) % 2 else 1
        others = (tiling.centre(*other) for other in tiling.neighbours(cell, (20, 20)))
        return {(round(sign * (u - x), 6), round(sign * (v - y), 6)) for u, v in others}

    for _, tiling in rules(60):
        assert pickle.loads(pickle.dumps(tiling)) is tiling
        for cell in product(range(8, 12), repeat=2):
            assert seen(tiling, cell) == seen(tiling, (8, 8))
            for other in tiling.neighbours(cell, (20, 20)):
                assert cell in tiling.neighbours(other, (20, 20))
        values = np.random.default_rng(0).integers(0, 9, (3, 7))
        for cell, total in np.ndenumerate(tiling.neighbour_sums(values)):
            assert total == sum(values[other] for other in tiling.neighbours(cell, (3, 7)))


@pytest.mark.parametrize("name", [*TILINGS, *RULES])
def test_a_rule_that_has_a_name_is_known_by_it(name):
    tiling = (TILINGS | RULES)[name]
    assert make_tiling(tiling.shape.name, tiling.steps[::-1]) is tiling


def test_a_shape_with_another_period_is_refused():
    assert isinstance(hexagons("leaning", lambda row: row), CellShape)
    with pytest.raises(InputError, match="repeat after two rows"):
        hexagons("by threes", lambda row: row % 3)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ({"neighbours": [[0, 5], [0, -5]]}, "past the reach of 4"),
        ({"neighbours": [[i, j] for i in (-2, -1, 1, 2) for j in range(-3, 4)]}, "24 neigh"),
        ({"neighbours": []}, "1 to 24 neighbours, not 0"),
        ({"neighbours": [[0, 0]]}, "its own neighbour"),
        ({"neighbours": [[0, 1], [0, -1], [0, 1]]}, "listed twice"),
        ({"neighbours": [[0, 1.5]]}, "whole numbers"),
        ({"neighbours": [[0, True]]}, "whole numbers"),
        ({"neighbours": [0, 1]}, "a step is [row, column]"),
        ({"neighbours": "knight"}, "a list of steps"),
        ({"cells": ["hex"]}, '"cells" is one of square, hex, tri'),
    ],
)
def test_a_bad_rule_is_refused_with_its_file_and_line(run, tmp_path, rule, cause):
    (path := tmp_path / "rule.json").write_text(json.dumps(SLANTED | rule, indent=0))
    (tmp_path / "position.txt").write_text("1?\n??\n")
    ran = run("solve", tmp_path / "position.txt", "--tiling", path)
    assert ran.status == 2
    assert cause in ran.err
    assert f"rule.json:{2 if isinstance(rule.get('cells'), list) else 3}" in ran.err


def test_a_rule_is_a_file_an_object_or_a_tiling(run, tmp_path):
    (rule := tmp_path / "rule.json").write_text(json.dumps(SLANTED))
    (position := tmp_path / "position.txt").write_text("2???\n????\n")
    assert run("solve", position, "--tiling", rule, "--json").json["mines"] == [[0, 1], [1, 2]]
    tiling = minewire.read_tiling(rule)
    for given in rule, str(rule), SLANTED, tiling:
        assert minewire.read_position(position, tiling=given).tiling is tiling


def test_files_carry_their_rule(tmp_path):
    for rng, tiling in [*rules(12), *((random.Random(0), rule) for rule in RULES.values())]:
        board = random_position(rng, tiling, total=True)
        board.save(tmp_path / "board.json")
        minewire.export_board(board, tmp_path / "board.txt")
        content = json.loads((tmp_path / "board.json").read_text())
        assert (content["version"], content["tiling"]["cells"]) == (2, tiling.shape.name)
        for name in "board.json", "board.txt":
            again = minewire.read_position(tmp_path / name, assumed=lambda _: None)
            assert (again.tiling, again.rows, again.mines) == (tiling, board.rows, board.mines)


def test_a_board_file_names_no_rule_file_and_has_the_version_of_its_rule(tmp_path):
    (rule := tmp_path / "rule.json").write_text(json.dumps(SLANTED))
    for version, tiling, cause in (2, str(rule), "unknown tiling"), (1, SLANTED, '"version": 2'):
        content = {"format": "minewire-board", "version": version, "tiling": tiling, "rows": ["?"]}
        (tmp_path / "board.json").write_text(json.dumps(content))
        with pytest.raises(InputError, match=cause):
            minewire.read_board(tmp_path / "board.json")


def test_the_cnf_has_a_model_for_each_layout(tmp_path):
    for rng, tiling in rules(30):
        board = random_position(rng, tiling, total=False)
        minewire.export_board(board, tmp_path / "board.cnf")
        formula, free = CNF(tmp_path / "board.cnf"), int((board.cells == COVERED).sum())
        with Solver(name="minisat22") as solver:
            solver.append_formula([*formula.clauses, [free + 1]])
            assert sum(1 for _ in solver.enum_models()) == len(all_layouts(board))


def test_formats_for_the_ordinary_game_refuse_another_rule(tmp_path):
    board = minewire.Board.from_rows(["1?"], "square-4", mines=1)
    with pytest.raises(InputError, match="this board is square-4"):
        minewire.export_board(board, tmp_path / "board.mine")


def test_verify_agrees_with_brute_force():
    verdicts = set()
    for rng, tiling in rules(150):
        board = oracle.random_position(rng, tiling, rng.randint(1, 4), rng.randint(3, 5))
        a, f = rng.sample(list(np.ndindex(board.shape)), 2)
        board = replace(board, inputs={"a": a}, outputs={"f": f})
        circuit = formula_circuit(rng.choice(["a", "~a", "a & 0"]))
        promises = minewire.verify_board(board, circuit).promises
        assert promises == oracle.promises(board, circuit)
        verdicts.update(promises.items())
    assert len(verdicts) == 10


def test_the_replay_reaches_exactly_what_the_rule_allows():
    for rng, tiling in rules(25):
        board = oracle.random_position(rng, tiling, 6, 7, covered=0.04, flagged=0.9)
        start = divmod(int(board.cells.argmin()), 7)
        reached = np.argwhere(play(tiling, board.cells, [start]) != NEVER).tolist()
        assert set(map(tuple, reached)) == oracle.reachable(board, start)


@pytest.mark.parametrize("name", ["square", *RULES])
def test_a_picture_shows_an_unusual_neighbourhood(tmp_path, name):
    board = minewire.Board.from_rows(["1??", "???"], name)
    for suffix in "svg", "html":
        minewire.render(board, tmp_path / f"board.{suffix}")
        blue = (tmp_path / f"board.{suffix}").read_text().count("#4c9be8")
        assert blue == (0 if name == "square" else board.tiling.degree)


@pytest.mark.parametrize("problem", ["inference", "solvability"])
def test_a_one_click_game_on_triangles(problem):
    circuit = formula_circuit("a & ~b")
    board = minewire.compile_circuit(circuit, "tri", problem=problem, one_click=True, effort=0.2)
    report = minewire.verify_board(board, circuit)
    assert (report.ok, report.promises["one-click"]) == (True, True)


@pytest.mark.parametrize("style", ["compact", "textbook"])
@pytest.mark.parametrize("formula", ["a & b | ~a & c", "(a | b) ^ c"])
def test_a_one_click_board_on_triangles(formula, style):
    circuit = formula_circuit(formula)
    board = minewire.compile_circuit(circuit, "tri", {}, style=style, one_click=True, effort=0.2)
    assert minewire.verify_board(board, circuit).promises == dict.fromkeys(
        ["faithful", "parsimonious", "balanced", "silent", "self-evident", "one-click"], True
    )
