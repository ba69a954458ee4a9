"""Public benchmark circuits through the command line, judged by an auditor from outside."""

import json
import random
import subprocess
import sys

import pytest

from minewire.formats.circuits.load import load_circuit

pytestmark = pytest.mark.slow

FILES = {
    "full_adder": "small/full_adder.bench",
    "c17": "iscas85/c17.bench",
    "c432": "iscas85/c432.bench",
    "c880": "iscas85/c880.bench",
}
AUDITED = [
    *((name, "square", require) for name in FILES for require in ("open", "default", "vector")),
    *((name, tiling, "open") for tiling in ("hex", "tri") for name in FILES),
    *((name, tiling, "default") for tiling in ("hex", "tri") for name in list(FILES)[:3]),
]


def options(require, source):
    """The command's options for no requirement, the default, or the outputs of a random vector."""
    if require != "vector":
        return {"open": ["--open"], "default": []}[require]
    circuit, rng = load_circuit(source), random.Random(1)
    outputs = circuit.evaluate({name: rng.getrandbits(1) for name in circuit.inputs})
    return [f"--require={name}={value}" for name, value in outputs.items()]


@pytest.fixture
def prove(run, shared, tmp_path):
    """Compiles and verifies a public circuit. Gives the board's path, and the circuit's."""

    def prove(name, require, *more):
        source, board = shared / "circuits" / FILES[name], tmp_path / "board.json"
        required = options(require, source) if isinstance(require, str) else require
        assert run("compile", source, "-o", board, "--effort", "0.25", *required, *more).status == 0
        verified = run("verify", board, source, *required, "--json")
        assert verified.status == 0
        assert list(verified.json["promises"].values()) == [True] * (5 + ("--one-click" in more))
        return board, source

    return prove


def audit(shared, board, source):
    """What the auditor says of a board in which it finds no fault."""
    command = [sys.executable, shared / "audit.py", board, source, "4"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout.strip()


@pytest.mark.parametrize(("name", "tiling", "require"), AUDITED)
def test_boards_are_proved_and_pass_the_audit(prove, shared, name, tiling, require):
    said = audit(shared, *prove(name, require, "--tiling", tiling))
    unsatisfiable = (name, require) == ("c880", "default")
    assert said.endswith("little was tested" if unsatisfiable else "with a solution: no fault")


@pytest.mark.parametrize("name", ["full_adder", "c17"])
def test_the_auditor_can_play_one_click_boards(prove, shared, name):
    board, source = prove(name, "open", "--one-click")
    assert "start" in json.loads(board.read_text("utf-8"))
    assert audit(shared, board, source).endswith("with a solution: no fault")


@pytest.mark.parametrize(
    ("name", "require", "consistent"),
    [
        ("c432", "open", True),
        ("full_adder", "default", True),
        ("full_adder", ["--require=a=0", "--require=sum=1", "--require=cout=1"], False),
    ],
)
def test_one_click_boards_keep_six_promises(prove, run, name, require, consistent):
    board, _ = prove(name, require, "--one-click")
    assert run("solve", board, "--json").json["consistent"] == consistent
