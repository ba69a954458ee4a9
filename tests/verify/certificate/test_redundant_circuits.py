"""Every compiled board gets a certificate, also where its gates repeat, cancel or are constant."""

import random
from pathlib import Path

import pytest

import minewire

from helpers.certified import certify

PROBLEMS = ("consistency", "inference", "solvability", "best-move", "best-play")
KINDS = ("AND", "OR", "NAND", "NOR", "XOR", "XNOR")
#: An XOR reads a negated signal, and the requirement can never be met.
REDUNDANT_GATES = """INPUT(a0)
OUTPUT(o0)
OUTPUT(o1)
g0 = NAND(a0, a0)
g1 = XNOR(g0, g0)
g2 = XNOR(a0, g1, a0)
o0 = BUF(g2)
o1 = BUF(a0)
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def certify_file(text, **options):
    """The referee must read the file itself, since a translation would simplify its gates."""
    Path("circuit.bench").write_text(text)
    board = minewire.compile_circuit(minewire.read_circuit("circuit.bench"), effort=0, **options)
    certify(board, "circuit.bench")
    assert not Path("proof.aag").exists()


@pytest.mark.parametrize("problem", PROBLEMS)
def test_gates_that_cancel(problem):
    certify_file(REDUNDANT_GATES, problem=problem)


@pytest.mark.parametrize("seed", range(15))
def test_random_gates_on_few_inputs(seed):
    rng = random.Random(seed)
    inputs = [f"a{i}" for i in range(rng.randint(1, 3))]
    signals, lines = list(inputs), [f"INPUT({name})" for name in inputs]
    for number in range(rng.randint(2, 5)):
        drivers = rng.choices(signals[-3:], k=rng.randint(2, 3))
        lines.append(f"g{number} = {rng.choice(KINDS)}({', '.join(drivers)})")
        signals.append(f"g{number}")
    options = {"problem": PROBLEMS[seed % 5], "tiling": ("square", "hex", "tri")[seed % 3]}
    if options["problem"] == "best-play":
        options["order"] = [(rng.choice(["choose", "draw"]), [name]) for name in inputs]
    certify_file("\n".join([*lines, f"OUTPUT({signals[-1]})"]), **options)
