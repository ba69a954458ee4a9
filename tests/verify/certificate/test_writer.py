"""Right boards get a certificate that the referee accepts, and no forger's helps a wrong one."""

import contextlib
import dataclasses
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import minewire
from minewire.core.board import Board
from minewire.core.rules.cells import COVERED, FLAG, is_clue, is_hidden
from minewire.formats.circuits.bench import parse_bench
from minewire.verify.certificate import model
from minewire.verify.certificate.sections import total

from helpers import awkward
from helpers import verify_oracle as oracle
from helpers.certified import accepts, certify, forge, pinned_position
from helpers.printed_referee import NOTHING

SMALL = [case for case in awkward.AWKWARD if len(case.graph) < 15]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tampered(lines, rng):
    """Certificates with steps cut, moved, repeated or changed."""
    for _ in range(2):
        i, j = sorted(rng.sample(range(1, len(lines)), 2))
        words = lines[i].split()
        if len(words) > 1 and words[k := rng.randrange(1, len(words))] != ":":
            words[k] = str(int(words[k]) ^ rng.choice([1, 2]))
        yield lines[:i] + lines[i + 1 :]
        yield lines[:i] + lines[j:]
        yield [*lines[:i], lines[j], *lines[i:j], *lines[j + 1 :]]
        yield [*lines[:i], " ".join(words) + "\n", *lines[i + 1 :]]


@pytest.mark.parametrize(("number", "case"), list(enumerate(SMALL)), ids=str)
def test_awkward_circuits(number, case):
    tiling = ("square", "hex", "tri")[number % 3]
    board = minewire.compile_circuit(case.graph, tiling=tiling, require=case.require, effort=0.1)
    certify(board, case.graph)


@pytest.mark.parametrize("tiling", ["square", "hex", "tri"])
@pytest.mark.parametrize("require", [{}, {"s": 1}, {"s": 1, "k": 1}], ids=str)
def test_every_tiling_with_and_without_a_requirement(tiling, require):
    circuit = parse_bench(oracle.HALF_ADDER)
    certify(minewire.compile_circuit(circuit, tiling=tiling, require=require), circuit)


def test_small_positions_against_brute_force():
    """A board is certified exactly if it keeps its promises, whatever is done to the steps."""
    rng, broken = random.Random(0), Counter()
    for seed in [*range(60), 127, 193]:  # The last two break parsimonious alone.
        board, circuit, text = pinned_position(seed)
        if seed % 8 == 0:
            board = dataclasses.replace(board, require={})
        wrong = tuple(name for name, kept in oracle.promises(board, circuit).items() if not kept)
        broken[wrong] += 1
        if not wrong:
            certify(board, circuit)
            continue
        lines = forge(board, text)
        assert not accepts(board, text, lines), seed
        for other in tampered(lines, rng) if len(wrong) == 1 else ():
            assert not accepts(board, text, other), seed
    alone = ("faithful", "parsimonious", "balanced", "silent", "self-evident")
    assert all(broken[wrong] for wrong in [(), *zip(alone)]), broken


@pytest.mark.parametrize("rule", ["square-4", "knight", "tri-3"])
def test_other_rules_against_brute_force(rule):
    outcomes = set()
    for seed in range(200):
        board, circuit, text = pinned_position(seed, rule)
        outcomes.add(is_right := all(oracle.promises(board, circuit).values()))
        assert accepts(board, text, forge(board, text)) == is_right, seed
        if seed >= 5 and len(outcomes) == 2:
            return
    pytest.fail("the positions were all right or all wrong")


def test_hexagons_in_another_arrangement_are_refused():
    board = Board.from_rows(["?1?"], "hex-even", inputs={"a": (0, 0)}, outputs={"f": (0, 2)})
    with pytest.raises(minewire.InputError, match="takes no such board"):
        minewire.certify_board(board, minewire.parse_formula("~a"), "proof")


@pytest.mark.parametrize("tiling", ["square", "hex"])
def test_a_change_of_one_cell_against_brute_force(tiling):
    board, circuit = oracle.half_adder(tiling)
    with open("circuit", "w") as file:
        file.write(oracle.HALF_ADDER)
    lines, rng, refused = certify(board, "circuit"), random.Random(1), 0
    near = np.argwhere(board.numbers(is_hidden(board.cells)) > 0).tolist()
    for cell in map(tuple, rng.sample(near, 12)):
        old = int(board.cells[cell])
        code = rng.choice([c for c in (COVERED, FLAG, min(old + 1, 6), 0) if c != old])
        changed = oracle.changed(board, cell, code)
        is_right = all(oracle.promises(changed, circuit).values())
        assert is_right or not accepts(changed, oracle.HALF_ADDER, lines)
        assert accepts(changed, oracle.HALF_ADDER, forge(changed, oracle.HALF_ADDER)) == is_right
        refused += not is_right
    assert refused >= 8


@pytest.mark.parametrize(("old", "new"), [("AND", "OR"), ("XOR", "XNOR"), ("AND(x, y", "AND(x, x")])
def test_a_wrong_circuit_is_refused(old, new):
    board, _ = oracle.half_adder("square")
    assert accepts(board, oracle.HALF_ADDER, forge(board, oracle.HALF_ADDER))
    text = oracle.HALF_ADDER.replace(old, new)
    for lines in (forge(board, oracle.HALF_ADDER), forge(board, text)):
        assert not accepts(board, text, lines)
        assert not any(accepts(board, text, other) for other in tampered(lines, random.Random(2)))


def test_the_player_s_steps_against_brute_force():
    """Steps that an all-knowing player forges are accepted only where the board can be played."""
    rng, outcomes = random.Random(3), Counter()
    while min(outcomes[True], outcomes[False]) < 6:
        board = oracle.random_position(rng, rng.choice(["square", "hex"]), 4, 5, 0, 1)
        zeros, circuit = np.argwhere(board.cells == 0).tolist(), parse_bench("one = vdd")
        if not zeros or not oracle.promises(board, circuit)["self-evident"]:
            continue
        lines = forge(board, NOTHING)[:-1]
        board = dataclasses.replace(board, start=tuple(zeros[0]))
        is_playable = len(oracle.reachable(board, board.start)) == board.cells.size
        outcomes[is_playable] += 1
        clues = " ".join(str(place + 1) for place in np.flatnonzero(is_clue(board.cells)))
        if is_playable:
            assert any(line.startswith("open") for line in certify(board, circuit))
        else:
            assert not accepts(board, NOTHING, [*lines, f"open {clues}\n", "end"])
            with contextlib.suppress(minewire.UndecidedError):
                assert not accepts(board, NOTHING, forge(board, NOTHING))


def test_a_one_click_board_lists_the_player_s_steps():
    circuit = minewire.parse_formula("a & b")
    lines = certify(minewire.compile_circuit(circuit, one_click=True, effort=0), circuit)
    assert {"open", "look", "decide"} <= {line.split()[0] for line in lines}
    ruling = minewire.check_certificate("board.json", "proof.aag", "proof")
    assert any(line.startswith("one-click") for line in ruling.statement)


def test_a_long_parity_in_another_order():
    """Clause learning alone takes exponential time on this."""
    names = [f"x{i}" for i in range(40)]
    board = minewire.compile_circuit(minewire.parse_formula(" ^ ".join(names)), effort=0.05)
    random.Random(4).shuffle(names)
    assert len(certify(board, minewire.parse_formula(" ^ ".join(names)))) < 60_000


def test_the_requirement_is_not_solved(monkeypatch):
    """Five pigeons, four holes: too many inputs for one truth table to settle it by accident."""
    for module in (total, model):
        monkeypatch.delattr(module, "Prover")
    holes = [[f"p{i}h{j}" for j in range(4)] for i in range(5)]
    clauses = [" | ".join(row) for row in holes]
    clauses += [
        f"~{a} | ~{b}" for x, y in combinations(holes, 2) for a, b in zip(x, y, strict=True)
    ]
    circuit = minewire.parse_formula(" & ".join(f"({clause})" for clause in clauses))
    lines = certify(minewire.compile_circuit(circuit, effort=0), circuit)
    assert not any(line.startswith("lemma :") for line in lines)


@pytest.mark.parametrize("without", [["mine_total"], ["mine_total", "total_parts"]], ids=str)
def test_the_slower_proofs_of_the_total(monkeypatch, without):
    for name in without:
        monkeypatch.setattr(
            total, name, lambda *_, name=name: None if "parts" in name else {(1,): 1}
        )
    certify(*oracle.half_adder("hex"))


def test_a_wrong_board_gets_no_file(tmp_path):
    wire = Board.from_rows(["?1?"], inputs={"a": (0, 0)}, outputs={"f": (0, 2)})
    report, made = minewire.certify_board(wire, minewire.parse_formula("a"), "proof")
    assert (report.refuted, made, list(tmp_path.iterdir())) == (True, None, [])


def test_a_key_that_the_referee_would_refuse_gets_no_certificate(tmp_path):
    wire = Board.from_rows(["?1?"], inputs={"a": (0, 0)}, outputs={"f": (0, 2)})
    circuit = minewire.parse_formula("~a")
    with pytest.raises(minewire.InputError, match="'wrap' is unknown"):
        minewire.certify_board(dataclasses.replace(wire, extra={"wrap": True}), circuit, "proof")
    assert list(tmp_path.iterdir()) == []
    certify(dataclasses.replace(wire, extra={"author": "A"}), circuit)
