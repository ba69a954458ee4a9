"""examples/instances.py: every file of an instance has the answer that the manifest states."""

import importlib
import io
import json
import sys
from itertools import combinations, product
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical195

import minewire

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def pigeons(count, holes):
    """The pigeonhole formula, laid out as CNFgen writes it."""
    clauses = [[p * holes + h + 1 for h in range(holes)] for p in range(count)]
    for h, (p, q) in product(range(holes), combinations(range(count), 2)):
        clauses.append([-(p * holes + h + 1), -(q * holes + h + 1)])
    head = f"c description: Pigeonhole principle\nc\np cnf {count * holes} {len(clauses)}\n"
    return head + "".join(f"{' '.join(map(str, clause))} 0\n" for clause in clauses)


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    compile_circuit = minewire.compile_circuit
    monkeypatch.setattr(
        minewire,
        "compile_circuit",
        lambda *given, **named: compile_circuit(*given, **named, effort=0),
    )
    yield importlib.import_module("instances")
    del sys.modules["instances"]


@pytest.fixture
def make(example, tmp_path, monkeypatch):
    def run(*words, text=""):
        monkeypatch.setattr(sys, "argv", ["instances.py", str(tmp_path), *words])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return example.main()

    return run


def listed(folder):
    return json.loads((folder / "manifest.json").read_text("utf-8"))["instances"]


def check(folder, entry):
    files = {kind: folder / name for kind, name in entry["files"].items()}
    board, position = minewire.read_board(files["board"]), minewire.read_position(files["mine"])
    assert (position.rows, position.mines) == (board.rows, entry["mines"])
    assert position.shape == (entry["height"], entry["width"])
    assert minewire.Solver(position).count() == entry["count"]
    with Cadical195(bootstrap_with=CNF(from_file=str(files["cnf"])).clauses) as sat:
        assert len(list(sat.enum_models())) == entry["count"]
    assert entry["consistent"] == bool(entry["count"]) == ("layout" in files)
    if entry["consistent"]:
        position.fitted(minewire.read_layout(files["layout"]))


def test_a_set_is_graded_and_its_answers_are_right(make, tmp_path):
    assert make("factoring", "--bits", "4", "3") == 0
    for name, size in {"b": (2, 2), "a": (3, 2)}.items():
        assert make("formula", "php", name, text=pigeons(*size)) == 0
    entries = listed(tmp_path)
    assert [(e["name"], e["grade"], e["count"]) for e in entries] == [
        *(("b", 1, 2), ("a", 2, 0), ("prime-3", 1, 0), ("prime-4", 2, 0)),
        *(("semiprime-3", 1, 1), ("semiprime-4", 2, 1), ("square-3", 1, 1), ("square-4", 2, 1)),
    ]
    for entry in entries:
        check(tmp_path, entry)
    assert make("formula", "php", "b", text=pigeons(2, 1)) == 0
    assert [e["count"] for e in listed(tmp_path) if e["family"] == "php"] == [0, 0]
    assert not list(tmp_path.glob("php/*.layout.json"))


def test_the_products_have_as_many_factorings_as_stated(example):
    for bits, seed in product(range(3, 9), range(5)):
        for instance in example.factoring(bits, seed):
            number, limit = instance.circuit.graph["encoding"]["number"], 1 << bits
            factors = [a for a in range(1, limit) if number % a == 0 and a <= number // a < limit]
            assert len(factors) == instance.count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("p cnf 3 1\n1 -2\n0\n", 6),
        ("p cnf 4 2\nx1 -2 3 0\n-1 0\n", 4),
        ("p cnf 2 2\n1 1 0\n2 -2 0\n", 2),
        ("p cnf 2 0\n", 4),
        ("p cnf 0 0\n", 1),
        ("p cnf 1 1\n0\n", 0),
    ],
)
def test_awkward_formulas(make, tmp_path, text, count):
    assert make("formula", "odd", "one", text=text) == 0
    [entry] = listed(tmp_path)
    assert (entry["count"], entry["known_by"]) == (count, "sat")
    assert minewire.Solver(minewire.read_board(tmp_path / "odd" / "one.json")).count() == count


def test_an_answer_that_is_not_known_is_not_stated(make, example, tmp_path, monkeypatch, capsys):
    assert make("formula", "php", "hard", "--conflicts", "1", text=pigeons(4, 3)) == 3
    assert make("formula", "php", "wrong", "--models", "0", text=pigeons(2, 2)) == 2
    assert "--models says 0, but the formula has exactly 2" in capsys.readouterr().err
    assert make("formula", "php", "empty") == 2
    assert not list(tmp_path.iterdir())
    assert make("formula", "x", "a", "--conflicts", "0", "--models", "0", text=pigeons(2, 1)) == 0
    monkeypatch.setattr(example, "MOST_MODELS", 3)
    assert make("formula", "x", "b", text="p cnf 3 1\n1 2 3 0\n") == 0
    assert [(e["consistent"], e["count"], e["known_by"]) for e in listed(tmp_path)] == [
        (False, 0, "stated"),
        (True, None, "sat"),
    ]


def test_a_file_that_is_no_manifest_is_left_alone(make, tmp_path, capsys):
    (tmp_path / "manifest.json").write_text("[1]")
    assert make("factoring") == 2
    assert "no manifest" in capsys.readouterr().err
    assert (tmp_path / "manifest.json").read_text() == "[1]"
