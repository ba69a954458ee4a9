"""The printed file is the package's modules, joined without loss, and it stands alone."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from minewire.verify.certificate.referee_file import PARTS

from helpers.printed_referee import FINISH, SETTLE, SOURCE, Case
from helpers.sources import ROOT

PACKAGE = ROOT / "verify" / "referee"
TREES = {name: ast.parse((PACKAGE / name).read_text("utf-8")) for name in PARTS}
#: Debian 12's Python is 3.11.2, whose regular expressions lack fixes that later ones have.
SYSTEM_PYTHON = "/usr/bin/python3"
ENDINGS = (".bench", ".aag", ".cnf")


def is_relative_import(node):
    return isinstance(node, ast.ImportFrom) and node.level > 0


def defined_names(tree):
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = (part for target in targets for part in ast.walk(target))
            yield from (name.id for name in names if isinstance(name, ast.Name))


def test_it_holds_every_statement_of_every_module():
    assert sorted(PARTS) == sorted(p.relative_to(PACKAGE).as_posix() for p in PACKAGE.rglob("*.py"))
    kept = [node for tree in TREES.values() for node in tree.body if not is_relative_import(node)]
    assert list(map(ast.dump, ast.parse(SOURCE).body)) == list(map(ast.dump, kept))


def test_each_name_is_defined_once_and_before_it_is_imported():
    defined = Counter()
    for tree in TREES.values():
        for node in filter(is_relative_import, tree.body):
            assert all(alias.name in defined and not alias.asname for alias in node.names)
        defined.update(defined_names(tree))
    assert [name for name, count in defined.items() if count > 1] == []


def test_it_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(SOURCE)))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {name.split(".")[0] for name in names} <= sys.stdlib_module_names
    assert not any(map(is_relative_import, nodes))


@pytest.fixture(params=[sys.executable, SYSTEM_PYTHON], ids=["this Python", "the system's Python"])
def run_alone(request, tmp_path):
    is_recent = "import sys; sys.exit(sys.version_info < (3, 11))"
    if not Path(request.param).exists() or subprocess.call([request.param, "-c", is_recent]):
        pytest.skip(f"{request.param} is not Python 3.11 or later")
    (tmp_path / "referee.py").write_text(SOURCE, "utf-8")

    def run(*arguments):
        command = [request.param, "-I", "-S", tmp_path / "referee.py", *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    return run


def test_it_runs_alone_and_prints_its_statement(tmp_path, run_alone):
    steps = f"{SETTLE}; lemma 2 : 5; sum 1 1 3 : -1; model; sum 1 1 3 : -2; {FINISH}"
    paths = Case("", "?1?0", steps=steps, more={"require": {"f": 0}, "mines": 1}).write(tmp_path)
    done = run_alone(*paths)
    assert (done.returncode, done.stderr) == (0, "")
    assert "requirement   f=0 " in done.stdout
    assert "every layout has 1 mines" in done.stdout
    assert run_alone(*paths, "--open").returncode == 1


def test_it_accepts_every_kind_of_step_and_of_circuit_file(run_alone):
    for board in sorted((ROOT / "tests" / "released" / "certificates").glob("*.json")):
        (circuit,) = (p for p in board.parent.glob(f"{board.stem}.*") if p.suffix in ENDINGS)
        done = run_alone(board, circuit, board.with_suffix(".cert.gz"))
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
