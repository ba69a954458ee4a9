"""An outside checker accepts the DRAT proofs, and the formulas say what they claim to."""

import dataclasses
from collections import Counter
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Minisat22

import minewire
from minewire.core.deadline import Deadline
from minewire.formats.circuits.bench import parse_bench
from minewire.verify.certificate import drat
from minewire.verify.certificate.writer import Writer

from helpers import verify_oracle as oracle
from helpers.certified import check_drat, pinned_position

NAMES = ["faithful-sound", "faithful-complete", "parsimonious"]


@pytest.mark.parametrize(
    ("tiling", "require"), [("square", {}), ("hex", {"s": 1}), ("tri", {"s": 1, "k": 1})]
)
def test_a_compiled_board(tmp_path, tiling, require):
    circuit = parse_bench(oracle.HALF_ADDER)
    board = minewire.compile_circuit(circuit, tiling=tiling, require=require)
    _, files = minewire.export_proofs(board, circuit, tmp_path / "new")
    assert [Path(file).stem for file in files[::2]] == NAMES
    check_drat(files)


def test_a_cut_proof_is_not_accepted(tmp_path):
    _, files = minewire.export_proofs(*oracle.half_adder("hex"), tmp_path, promises="parsimonious")
    check_drat(files)
    Path(files[1]).write_text("0\n")
    with pytest.raises(AssertionError):
        check_drat(files)


def test_small_positions_get_the_proofs_of_what_holds(tmp_path):
    counts = Counter()
    for seed in range(14):
        board, circuit, _ = pinned_position(seed)
        report, files = minewire.export_proofs(board, circuit, tmp_path / str(seed))
        assert len(files) == 4 + 2 * report.promises["parsimonious"]
        check_drat(files)
        counts[len(files)] += 1
    assert set(counts) == {4, 6}


def test_the_formula_of_a_false_claim_has_a_model(tmp_path, monkeypatch):
    def solve(stem, comments, clauses, *_):
        with Minisat22(bootstrap_with=CNF(from_clauses=clauses)) as solver:
            holds[stem.name] = not solver.solve()
        return []

    monkeypatch.setattr(drat, "write_refutation", solve)
    seen = set()
    for seed in range(60):
        (board, circuit, text), holds = pinned_position(seed), {}
        board = dataclasses.replace(board, require=[{}, {"f": 0}, {"f": 0, "x0": 1}][seed % 3])
        writer = Writer(board, text, board.require, Deadline(), lambda *_: None)
        writer.had_choices = True  # So that it states the claims without trying to prove them.
        drat.Claims(writer).write(tmp_path, drat.EXPORTED)
        truth = oracle.promises(board, circuit)
        assert (holds[NAMES[0]] and holds[NAMES[1]]) == truth["faithful"], seed
        assert holds["parsimonious"] == truth["parsimonious"], seed
        seen |= set(holds.items())
    assert len(seen) == 6
