import errno
import gzip
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import minewire

ADDER = Path(__file__).parents[2] / "examples" / "full_adder.bench"
BUS = "INPUT(a)\nINPUT(b)\nOUTPUT(p[0])\nOUTPUT(p[1])\np[0] = XOR(a, b)\np[1] = AND(a, b)\n"
COMMAND = [sys.executable, "-m", "minewire", "compile"]


@pytest.fixture
def board(tmp_path):
    return tmp_path / "board.json"


def test_the_summary_matches_the_file(run, board):
    summary = run("compile", ADDER, "-o", board, "--tiling", "hex", "--json").json
    content = json.loads(board.read_text())
    cells = "".join(content["rows"])
    assert summary["tiling"] == content["tiling"] == "hex"
    assert (summary["height"], summary["width"]) == (len(content["rows"]), len(content["rows"][0]))
    assert (summary["cells"], summary["mines"]) == (len(cells), content["mines"])
    assert (summary["covered"], summary["flags"]) == (cells.count("?"), cells.count("*"))
    assert summary["require"] == content["require"] == dict.fromkeys(content["pins"]["outputs"], 1)
    assert sum(summary["gadgets"].values()) == len(content["gadgets"])
    assert summary["gadgets"]["adder-multiplier"] == 2


def test_the_default_requirement_is_announced_with_its_alternatives(run, board):
    ran = run("compile", "--formula", "a | b", "-o", board)
    assert (ran.status, ran.err) == (0, "")
    assert all(word in ran.out for word in ("f=1", "--require", "--open", "mines", "2 variable"))
    assert "--open" not in run("compile", "--formula", "a | b", "-o", board, "--open").out


@pytest.mark.parametrize(
    ("word", "shown", "bits"),
    [("p=2", "p=2", {"p[0]": 0, "p[1]": 1}), ("p[1]=1", "p[1]=1", {"p[1]": 1})],
)
def test_a_bus_is_shown_as_a_number_only_when_all_of_it_is_required(run, board, word, shown, bits):
    (source := board.with_name("bus.bench")).write_text(BUS)
    assert f"required: {shown}\n" in run("compile", source, "-o", board, "--require", word).out
    assert minewire.read_board(board).require == bits


def test_a_name_in_gz_is_compressed(run, tmp_path):
    assert run("compile", "--formula", "a", "-o", tmp_path / "b.json.gz").status == 0
    assert json.loads(gzip.decompress((tmp_path / "b.json.gz").read_bytes()))["version"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "either a CIRCUIT file or --formula"),
        ([ADDER, "--formula", "a"], "either a CIRCUIT file or --formula"),
        (["--formula", "a", "--format", "blif"], "--format is for a CIRCUIT"),
        (["--formula", "a", "--tiling", "penrose"], "unknown tiling 'penrose'"),
        (["--formula", "a", "--require", "z=1"], "no input or output is named z"),
        (["--formula", "a", "--require", "f=2"], "does not fit in f"),
        (["--formula", "a", "--require", "f=1", "--require", "f=0"], "both 0 and 1"),
        (["--formula", "a", "--require", "f=1", "--open"], "exclude each other"),
        (["--formula", "a", "--effort", "-1"], "the effort is -1.0"),
        (["--formula", "a", "--effort", "nan"], "the effort is nan"),
        (["--formula", "a &"], "<formula>"),
    ],
)
def test_bad_input_leaves_the_old_board(run, board, arguments, cause):
    board.write_text("old")
    ran = run("compile", *arguments, "-o", board)
    assert (ran.status, ran.out, board.read_text()) == (2, "", "old")
    assert cause in ran.err


def test_an_unusable_output_is_refused_before_the_work(run, tmp_path):
    (source := tmp_path / "bus.bench").write_text(BUS)
    causes = {tmp_path: "it is a folder", tmp_path / "no" / "b": "no folder", source: "overwrite"}
    for output, cause in causes.items():
        ran = run("compile", source, "-o", output)
        assert (ran.status, cause in ran.err) == (2, True)
    assert source.read_text() == BUS


def test_a_full_disk_leaves_the_old_board_and_no_draft(run, board, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    board.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    ran = run("compile", ADDER, "-o", board)
    assert (ran.status, "No space left" in ran.err) == (2, True)
    assert [(path, path.read_text()) for path in board.parent.iterdir()] == [(board, "old")]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_during_a_long_compile_leaves_the_old_board(board):
    board.write_text("old")
    formula = " ^ ".join(f"(x{i} & x{(7 * i + 1) % 100})" for i in range(100))
    script = (
        "import sys, minewire.cli.progress as p; p._LOG_DELAY = 1; sys.exit(minewire.cli.main())"
    )
    arguments = [sys.executable, "-c", f"import minewire; {script}", "compile"]
    arguments += ["--formula", formula, "--effort", "1000", "-o", board]
    with subprocess.Popen(
        arguments,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stderr.readline().startswith("[")
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == 130
            assert process.stderr.read().endswith("minewire: interrupted\n")
        finally:
            process.kill()
    assert [(path, path.read_text()) for path in board.parent.iterdir()] == [(board, "old")]


def test_the_bytes_depend_on_the_seed_alone(board):
    def compiled(seed, hash_seed):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        arguments = [*COMMAND, ADDER, "--seed", seed, "-o", board]
        subprocess.run(arguments, env=environment, check=True, capture_output=True)
        return board.read_bytes()

    assert compiled("5", "1") == compiled("5", "2") != compiled("-5", "1")


def test_a_small_circuit_loads_no_heavy_library(board):
    script = (
        "import sys; from minewire.cli import main; main(sys.argv[1:]);"
        "print(sorted({'networkx', 'matplotlib'} & set(sys.modules)))"
    )
    arguments = [sys.executable, "-c", script, "compile", ADDER, "-o", board]
    assert subprocess.check_output(arguments, text=True).endswith("\n[]\n")


@pytest.mark.parametrize("tiling", ["hex", "knight"])
def test_one_click_is_refused_where_there_is_no_window(run, board, tiling):
    ran = run("compile", "--formula", "a & b", "--one-click", "--tiling", tiling, "-o", board)
    assert ran.status == 2
    assert f"one-click boards cannot be built on {tiling}" in ran.err


def test_a_formula_is_shown_as_it_was_read(run, board):
    arguments = "compile", "--formula", "AB + A'C -> D", "-o", board, "--effort", 0
    reading = "((A & B) | (~A & C)) -> D"
    assert f"formula: {reading}\n" in run(*arguments).out
    assert run(*arguments, "--json").json["formula"] == reading
    assert run("verify", board, "--formula", reading).status == 0
    assert run("compile", ADDER, "-o", board, "--effort", 0, "--json").json["formula"] is None
