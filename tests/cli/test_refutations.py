"""solve --drat and gadgets search --drat: an outside checker accepts each "there is none"."""

import dataclasses
import random
from collections import Counter
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Minisat22

import minewire
from minewire.core.deadline import Deadline
from minewire.formats.drat import write_refutation
from minewire.solve import refutation

from helpers.certified import check_drat
from helpers.verify_oracle import all_layouts, changed, random_position


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("rows", "options"),
    [("?1?\n?3?", ()), ("???\n?2?\n???\n???", ("--mines", 6)), ("*1?\n???", ("--mines", 0))],
)
def test_a_position_without_a_layout(run, rows, options):
    Path("position.txt").write_text(rows)
    ran = run("solve", "position.txt", *options, "--drat", "out", "--json")
    assert (ran.status, ran.json["drat"]) == (1, ["out/no-layout.cnf", "out/no-layout.drat"])
    check_drat(ran.json["drat"])


def test_a_position_with_a_layout_gets_no_proof(run):
    Path("position.txt").write_text("F1F\n???")
    ran = run("solve", "position.txt", "--ignore-flags", "--drat", "out")
    assert (ran.status, list(Path("out").iterdir())) == (0, [])
    assert "no DRAT proof" in ran.out
    assert run("solve", "position.txt", "--drat", "out", "--cell", "0,0").status == 2
    with pytest.raises(minewire.InputError, match="has a layout"):
        minewire.prove_no_layout(minewire.Board.from_rows(["?1?"]), "out")


def test_the_formula_has_a_model_exactly_if_there_is_a_layout():
    rng, seen = random.Random(0), Counter()
    for _ in range(60):
        board = random_position(rng, rng.choice(["square", "hex", "tri"]), 3, 4)
        board = changed(board, (1, 1), rng.randrange(4))
        board = dataclasses.replace(board, mines=max(0, board.mines + rng.randint(-2, 2)))
        is_consistent = any(len(layout) == board.mines for layout in all_layouts(board))
        clauses = refutation.claim(board, with_total=True)[1]
        with Minisat22(bootstrap_with=CNF(from_clauses=clauses)) as solver:
            assert solver.solve() == is_consistent
        seen[is_consistent] += 1
    assert min(seen[True], seen[False]) >= 5


def test_a_box_without_a_gadget(run):
    ran = run("gadgets", "search", "--size", "4x4", "--kind", "and", "--drat", "out", "--json")
    assert (ran.status, Path(ran.json["drat"][0]).name) == (1, "no-gadget-4x4.cnf")
    check_drat(ran.json["drat"])
    assert "c table: 000,010,100,111" in Path(ran.json["drat"][0]).read_text()


def test_a_box_with_a_gadget_gets_no_proof():
    assert minewire.search_gadget("4x4", kind="bend", drat=".") is not None
    assert not list(Path().iterdir())


def test_every_smaller_box_or_its_transpose(run):
    words = ("--smallest", "--kind", "bend", "--max-area", 6, "--drat", "out", "--json")
    found = run("gadgets", "search", *words).json
    assert found["ruled_out"] == ["2x2", "3x2", "2x3"]
    assert [Path(name).stem[-3:] for name in found["drat"][::2]] == ["2x2", "3x2"]
    check_drat(found["drat"])


def test_a_proof_that_takes_too_long_leaves_no_file():
    holes = [range(12 * i + 1, 12 * i + 13) for i in range(13)]
    clashes = [[-a[j], -b[j]] for a in holes for b in holes if a[0] < b[0] for j in range(12)]
    with pytest.raises(minewire.UndecidedError):
        write_refutation(Path("hard"), [], [*holes, *clashes], Deadline(0.2))
    assert not list(Path().iterdir())
