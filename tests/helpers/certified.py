"""For the tests of proofs: small boards that keep only some promises, and an outside checker."""

import dataclasses
import random
import sys
from pathlib import Path

import dratify
import numpy as np
import pytest

import minewire
from minewire.core.deadline import Deadline
from minewire.core.rules.cells import COVERED, is_clue
from minewire.formats.circuits.bench import parse_bench
from minewire.verify.certificate.reasoning import script
from minewire.verify.certificate.reasoning.solver import Lemma
from minewire.verify.certificate.writer import Writer

from helpers.printed_referee import verdict
from helpers.verify_oracle import all_layouts, random_position

SIZES = {"square": (3, 4), "hex": (3, 4), "tri": (2, 5)}


def check_drat(files):
    """Asserts that dratify accepts each proof. `files` are formulas, each followed by its proof."""
    assert files
    for formula, proof in zip(files[::2], files[1::2], strict=True):
        cnf = dratify.parse_dimacs(Path(formula).read_text())
        assert (result := dratify.check_proof(cnf, Path(proof).read_text())).ok, (proof, result)


def pinned_position(seed, tiling=None):
    """A board that is faithful to its circuit, that circuit, and its text.

    The required output f lists the layouts' inputs. Most have enough pins to be parsimonious.
    """
    rng = random.Random(seed)
    tiling = tiling or rng.choice(list(SIZES))
    while True:
        board = random_position(rng, tiling, *SIZES.get(tiling, (3, 5)), covered=0.25, flagged=0.2)
        covered = [tuple(cell) for cell in np.argwhere(board.cells == COVERED).tolist()]
        clues = np.argwhere(is_clue(board.cells)).tolist()
        if covered and clues and 2 <= len(layouts := all_layouts(board)) <= 8:
            break
    rng.shuffle(covered)
    count, wanted = 1, len(layouts) - (rng.random() < 0.2)
    while len(rows := {tuple(c in layout for c in covered[:count]) for layout in layouts}) < wanted:
        count += 1
    lines = [f"INPUT(x{i})\nn{i} = NOT(x{i})" for i in range(count)]
    for number, row in enumerate(sorted(rows)):
        literals = (f"{'nx'[bit]}{i}" for i, bit in enumerate(row))
        lines.append(f"r{number} = AND({', '.join(literals)})")
    lines.append(f"OUTPUT(f)\nf = NOR({', '.join(f'r{n}' for n in range(len(rows)))})")
    inputs = {f"x{i}": cell for i, cell in enumerate(covered[:count])}
    board = dataclasses.replace(
        board, inputs=inputs, outputs={"f": tuple(clues[0])}, require={"f": 0}
    )
    text = "\n".join(lines)
    return board, parse_bench(text), text


def certify(board, circuit, **options):
    """The lines of the board's certificate, which the referee must accept."""
    board.save("board.json")
    report, made = minewire.certify_board(board, circuit, "proof", **options)
    assert report.ok
    status, out = verdict("board.json", made.circuit, made.file)
    assert status == 0, out
    with open("proof") as file:
        return file.readlines()


def accepts(board, text, lines):
    board.save("board.json")
    for name, content in (("circuit", text), ("proof", "".join(lines))):
        with open(name, "w") as file:
            file.write(content)
    return verdict("board.json", "circuit", "proof")[0] == 0


def forge(board, text):
    """What the writer makes of any board if it claims whatever it cannot prove."""
    derive = script.Script.derive

    def claim(self, goal, facts, conflicts=None):
        found = derive(self, goal, facts, conflicts)
        return found or (Lemma(tuple(goal), tuple(facts)) if conflicts is None else None)

    with pytest.MonkeyPatch.context() as patch:
        for name, module in list(sys.modules.items()):
            if name.startswith("minewire.verify.referee.") and hasattr(module, "need"):
                patch.setattr(module, "need", lambda *_: None)
        patch.setattr(script.Script, "derive", claim)
        writer = Writer(board, text, board.target or board.require, Deadline(), lambda *_: None)
        writer.write_all_sections()
    return list(writer.script.text())
