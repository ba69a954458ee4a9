"""The benchmark scripts report what the boards hold. No figure of time or memory is judged here."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import minewire

ROOT = Path(__file__).resolve().parents[2]

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="peak memory is read with wait4")


def script(name, *arguments):
    command = [sys.executable, ROOT / "benchmarks" / name, *arguments, "--cold"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_folder_gives_a_table_results_and_a_plot(tmp_path):
    (tmp_path / "good.formula").write_text("a | b & c")
    (tmp_path / "undriven.bench").write_text("OUTPUT(y)\ny = NOT(missing)\n")
    (tmp_path / "latch.bench").write_text("INPUT(d)\nOUTPUT(q)\nq = DFF(d)\n")
    ran = script("boards.py", tmp_path, "--tiling", "square", "-o", tmp_path / "out")

    good, bad = json.loads((tmp_path / "out" / "boards.json").read_text())["records"]
    cells = "".join(minewire.compile_circuit(minewire.parse_formula("a | b & c"), require={}).rows)
    assert (good["gates"], good["cells"], good["covered"]) == (2, len(cells), cells.count("?"))
    assert good["verdict"] == "proved"
    assert (bad["cells"], ran.returncode) == (None, 1)
    assert "missing" in bad["verdict"]
    assert f"| good.formula | square | 2 | {len(cells):,} |" in ran.stdout
    assert "<svg" in (tmp_path / "out" / "growth.svg").read_text()


def test_a_figure_fails_when_it_is_over_its_limit_or_cannot_be_measured(tmp_path):
    (tmp_path / "c432.bench").write_text("INPUT(a)\nOUTPUT(a)\n")
    options = "--only", "c17", "c432", "--peer-seconds", "0", "-o", tmp_path
    ran = script("suite.py", tmp_path, *options)

    lines = json.loads((tmp_path / "suite.json").read_text())["lines"]
    met = {(line["subject"], line["quantity"]): line["met"] for line in lines}
    assert (met["c432", "verdict"], met["c432", "cells"]) == (True, True)
    assert (met["c432", "compile, s"], met["c17", "circuit"]) == (False, False)
    assert ran.returncode == 1
    assert "OVER" in ran.stdout
