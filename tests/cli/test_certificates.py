"""verify --certificate, --drat and --junit, and the referee's command."""

import dataclasses
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from minewire.core.board import Board
from minewire.core.errors import UndecidedError
from minewire.verify.certificate.writer import Writer

from helpers.certified import check_drat
from helpers.verify_oracle import HALF_ADDER, forced_wires, half_adder

FILES = ("board.json", "adder.bench")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    half_adder("hex")[0].save("board.json")
    Path("adder.bench").write_text(HALF_ADDER)
    Path("wrong.bench").write_text(HALF_ADDER.replace("AND", "OR"))


def outcomes(path="report.xml"):
    """For each board and case, the element that says how it did not pass."""
    root = ElementTree.parse(path).getroot()
    found = {
        (case.get("classname"), case.get("name")): "".join(c.tag for c in case).replace(
            "system-out", ""
        )
        for case in root.iter("testcase")
    }
    counts = [len(found), *map(list(found.values()).count, ("failure", "error", "skipped"))]
    assert [int(root.get(key)) for key in ("tests", "failures", "errors")] == counts[:3]
    assert root.get("skipped") is None
    assert sum(int(suite.get("skipped")) for suite in root) == counts[3]
    return {key: outcome for key, outcome in found.items() if outcome}


@pytest.mark.parametrize("name", ["proof", "proof.gz"])
def test_the_printed_referee_accepts_a_certificate(run, name):
    made = run("verify", *FILES, "--certificate", name, "--json").json["certificate"]
    assert (made["circuit"], made["translated"]) == ("adder.bench", False)
    Path("referee.py").write_text(run("referee", "--print").out)
    command = [sys.executable, "-I", "referee.py", *FILES, name]
    alone = subprocess.run(command, capture_output=True, text=True)
    assert (alone.returncode, alone.stdout) == (0, run("referee", *FILES, name).out)
    refused = run("referee", "board.json", "wrong.bench", name, "--json")
    assert (refused.status, refused.json["ok"], refused.json["statement"]) == (1, False, [])


@pytest.mark.parametrize(
    "arguments",
    [("--formula", "~p[1] & (p[0] | ~p[0])"), ("--formula", "(a | ~a) & ~b", "--match", "order")],
)
def test_another_source_is_written_for_the_referee(run, arguments):
    dataclasses.replace(forced_wires(), require={}).save("wires.json")
    ran = run("verify", "wires.json", *arguments, "--require", "f=0", "--certificate", "proof")
    assert ran.status == 0
    assert "wrote proof.aag; that it is your circuit is trusted" in ran.out
    words = shlex.split(ran.out.partition("check: minewire ")[2])
    assert "requirement   f=0" in run(*words).out
    assert run(*words[:4]).status == 1


def test_a_refuted_board_gets_no_certificate(run):
    ran = run("verify", "board.json", "wrong.bench", "--certificate", "proof", "--drat", "out")
    assert (ran.status, Path("proof").exists()) == (1, False)
    assert "certificate   not written" in ran.out
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "parsimonious.cnf",
        "parsimonious.drat",
    ]


def test_time_that_runs_out_while_writing_is_undecided(run, monkeypatch):
    def run_out(_):
        raise UndecidedError("time ran out")

    monkeypatch.setattr(Writer, "fix_cells", run_out)
    ran = run("verify", *FILES, "--certificate", "proof", "--junit", "report.xml", "--json")
    assert (ran.status, ran.json["ok"], ran.json["certificate"]) == (3, False, None)
    assert outcomes() == {("board.json", "certificate"): "error"}
    assert not Path("proof").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--certificate proof --promises faithful", "leaves out parsimonious"),
        ("--drat out --promises silent", "neither is asked for"),
        ("--certificate proof board.json", "take one board"),
        ("--certificate adder.bench", "for something else"),
        ("--junit board.json", "for something else"),
        ("--certificate proof --junit proof", "for something else"),
        ("--certificate no/proof", "there is no folder no"),
        ("--drat board.json", "cannot make this folder"),
        ("--junit report.xml --solution layout.json", "goes with none"),
    ],
)
def test_options_that_do_not_fit(run, arguments, cause):
    ran = run("verify", *arguments.split(), *FILES)
    assert ran.status == 2
    assert cause in ran.err


@pytest.mark.parametrize("arguments", [(), FILES, ("--print", *FILES, "proof")])
def test_the_referee_takes_three_files(run, arguments):
    assert run("referee", *arguments).status == 2


def test_drat_for_the_promises_asked_for(run):
    written = run("verify", *FILES, "--drat", "out", "--promises", "faithful", "--json").json[
        "drat"
    ]
    assert len(written) == 4
    check_drat(written)


def test_junit_has_a_case_for_each_promise(run):
    board = json.loads(Path("board.json").read_text())
    odd = "<heavy> & \x07.json"
    Path(odd).write_text(json.dumps(board | {"mines": 1}))
    boards = ("board.json", odd, "missing.json")
    choice = ("--promises", "faithful,parsimonious,balanced,self-evident")
    assert run("verify", *boards, "adder.bench", "--junit", "report.xml", *choice).status == 2
    assert outcomes() == {
        ("board.json", "silent"): "skipped",
        ("<heavy> & \\x07.json", "balanced"): "failure",
        ("<heavy> & \\x07.json", "silent"): "skipped",
        ("missing.json", "input"): "error",
    }


def test_junit_passes_nothing_that_is_not_proved(run):
    assert run("verify", *FILES, "--junit", "report.xml", "--timeout", 0).status == 3
    assert list(outcomes().values()) == ["error"] * 5
    for files in (("board.json", "missing.bench"), ("missing.json", "adder.bench")):
        assert run("verify", *files, "--junit", "report.xml").status == 2
        assert outcomes() == {(files[0], "input"): "error"}
    Board.from_rows(["1"], outputs={"f": (0, 0)}, require={"f": 1}).save("flawed.json")
    assert run("verify", "flawed.json", "--formula", "0", "--junit", "report.xml").status == 1
    assert outcomes() == {("flawed.json", "position"): "failure"}
    assert "only because the board has no layout" in Path("report.xml").read_text()


def doc_block(page, language):
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    return text.partition(f"```{language}\n")[2].partition("```")[0]


def test_the_documented_workflow():
    Path("circuit.bench").write_text(HALF_ADDER)
    steps = [
        line.partition("- run: ")[2] for line in doc_block("guides/ci.md", "yaml").splitlines()
    ]
    script = "\n".join(step for step in steps if step and "pip install" not in step)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-ec", script], env=os.environ | {"PATH": path}, capture_output=True
    )
    assert (done.returncode, outcomes("proof/junit.xml")) == (0, {})
    assert b"PROVED of board.json" in done.stdout


def test_the_documented_certificate(run):
    Board.from_rows(["?1?"], inputs={"a": (0, 0)}, outputs={"f": (0, 2)}).save("wire.json")
    Path("not.bench").write_text("INPUT(a)\nOUTPUT(f)\nf = NOT(a)\n")
    Path("proof").write_text(doc_block("internals/certificate-format.md", "text"))
    assert run("referee", "wire.json", "not.bench", "proof").status == 0
