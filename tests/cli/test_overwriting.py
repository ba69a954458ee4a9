"""No command or function writes over one of its inputs, under whatever name."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import minewire

AND = "aag 3 2 0 1 1\n2\n4\n6\n6 2 4\n"
RULE = '{"cells": "square", "neighbours": [[0, 1], [0, -1], [1, 0], [-1, 0]]}'


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, run):
    """A circuit, its board and a layout, each also under a name that invites an output."""
    monkeypatch.chdir(tmp_path)
    Path("and.aag").write_text(AND)
    Path("rule.json").write_text(RULE)
    Path("position.txt").write_text("1?\n11\n")
    assert run("compile", "and.aag", "--open", "-o", "board.json").status == 0
    assert run("assign", "board.json", "i0=1", "i1=0", "-o", "layout.json").status == 0
    os.symlink("board.json", "board.svg")
    os.link("layout.json", "layout.svg")
    os.mkdir("proofs")
    shutil.copy("and.aag", "proofs/parsimonious.cnf")
    os.symlink("board.json", "link.json")
    before = contents()
    yield
    assert {path: data for path, data in contents().items() if path in before} == before


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "compile and.aag -o and.aag",
        "compile and.aag --tiling rule.json -o rule.json",
        "verify board.json and.aag --certificate and.gz --match order",
        "verify board.json and.aag --junit proofs/../board.json",
        "verify board.json missing.aag --junit board.json",
        "verify board.json proofs/parsimonious.cnf --format aiger --drat proofs",
        "assign board.json i0=1 i1=1 -o board.json",
        "assign board.json i0=1 i1=1 -o link.json",
        "solve position.txt -o position.txt",
        "solve board.json --another layout.json -o layout.json",
        "solve board.json --picture board.svg",
        "solve board.json --picture new.svg -o new.svg",
        "render board.json -o board.svg",
        "render board.json --layout layout.json -o layout.svg",
        "export position.txt -o position.txt",
        "export link.json --format cnf -o board.json",
    ],
)
def test_a_command_refuses(run, line):
    ran = run(*line.split())
    assert ran.status == 2
    assert "would overwrite a file that this call uses" in ran.err


def test_standard_input_may_be_the_file():
    command = [sys.executable, "-m", "minewire", "export", "-", "-o", "position.txt"]
    with open("position.txt") as position:
        ran = subprocess.run(command, stdin=position, capture_output=True, text=True, check=False)
    assert (ran.returncode, "would overwrite" in ran.stderr) == (2, True)


@pytest.mark.parametrize("path", ["and.gz", "and", "and.aag"])
def test_certify_board_refuses(path):
    with pytest.raises(minewire.InputError, match="would overwrite"):
        minewire.certify_board(minewire.read_board("board.json"), "and.aag", path, match="order")


def test_a_later_call_may_replace_what_an_earlier_one_used(run):
    for _ in range(2):
        assert run("compile", "and.aag", "-o", "new.json").status == 0
        minewire.read_board("new.json").save("new.json")
