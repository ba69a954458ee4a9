"""How a command ends: its exit status, its one line, and its JSON object."""

import json
import os
import subprocess
import sys
import tempfile
from importlib import import_module

import pytest

from minewire import InputError, NoLayoutError, UndecidedError
from minewire.cli import app

from helpers.format_samples import BOARD_FILE

COMMANDS = ["compile", "verify", "assign", "solve", "render", "export", "gadgets"]


@pytest.fixture(autouse=True)
def own_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


@pytest.fixture
def failing(run, monkeypatch):
    """Runs a command line whose command does nothing but raise an error."""

    def failing(error, *options, name="export"):
        def command(json: bool = False):
            raise error

        monkeypatch.setattr(import_module(f"minewire.cli.{name}"), "command", command)
        return run(name, *options)

    return failing


@pytest.mark.parametrize("name", COMMANDS)
def test_an_internal_error_is_status_4_with_one_line_and_a_traceback(failing, tmp_path, name):
    ran = failing(KeyError("cell"), "--json", name=name)
    [line], [report] = ran.err.splitlines(), tmp_path.iterdir()
    assert (ran.status, ran.json["internal"]) == (4, True)
    assert ran.json["error"] == "internal error, so there is no answer: KeyError: 'cell'"
    assert line == f"minewire: {ran.json['error']} (for a bug report, see {report})"
    assert "raise error" in ran.json["traceback"]
    assert ran.json["traceback"] in report.read_text()


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (NoLayoutError("none"), 1),
        (InputError("bad"), 2),
        (UndecidedError("late"), 3),
        (MemoryError(), 3),
        (AssertionError(), 4),
        (ValueError("\x1b[2J\nmore"), 4),
        (EOFError(), 4),
        (RecursionError(), 4),
        (SystemExit(0), 4),
        (SystemExit(1), 4),
        (KeyboardInterrupt(), 130),
    ],
    ids=repr,
)
def test_each_error_has_its_status(failing, error, status):
    ran = failing(error)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (status, "", 1)
    assert ran.err.strip().isprintable()


def test_without_a_place_for_the_report_the_traceback_is_printed(failing, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    ran = failing(KeyError("cell"), "--json")
    assert (ran.status, ran.json["traceback"] in ran.err) == (4, True)


def test_an_error_while_handling_arguments(run, monkeypatch):
    monkeypatch.setattr(
        app, "import_module", lambda name: import_module(name) if "cli" in name else 0
    )
    ran = run("--version")
    assert (ran.status, "AttributeError" in ran.err) == (4, True)


@pytest.mark.parametrize("missing", ["typer", "numpy", "minewire.formats.boards"])
def test_a_broken_installation(tmp_path, missing):
    script = f"import runpy, sys; sys.modules[{missing!r}] = None;"
    script += "runpy.run_module('minewire', run_name='__main__')"
    done = subprocess.run(
        [sys.executable, "-c", script, "export", BOARD_FILE, "-o", tmp_path / "out.txt", "--json"],
        capture_output=True,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        check=False,
    )
    assert (done.returncode, len(done.stderr.splitlines())) == (4, 1)
    assert missing in json.loads(done.stdout)["error"]


@pytest.mark.skipif(os.name != "posix", reason="closed pipes differ")
def test_a_closed_pipe_is_not_a_no():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "minewire", "gadgets", "list", "--json"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("arguments", [["gizmo"], ["export"], ["gadgets"], ["solve", "--gizmo"]])
def test_a_usage_error_is_bad_input(run, arguments):
    ran = run(*arguments, "--json")
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
    assert ran.json["error"].endswith("(see --help)")


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help(run, name):
    ran = run(name, "-h")
    assert (ran.status, ran.out.split()[:3]) == (0, ["Usage:", "minewire", name])


def test_the_help_names_every_status_and_the_version_prints(run):
    assert "3 undecided in the time allowed, 4 a fault" in " ".join(run().out.split())
    ran = run("--version")
    assert (ran.status, ran.out.split()[0]) == (0, "minewire")
