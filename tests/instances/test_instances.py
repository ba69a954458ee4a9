import json
import sys

import pytest

import minewire
from minewire.instances import families

MINEWIRE = [sys.executable, "-m", "minewire", "solve", "{mine}", "--count", "--json"]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(families, "_MOST_EXPERT_GATES", 1)
        return folder, minewire.make_instances(folder, conflicts=20, bits=3)


@pytest.fixture
def small(tmp_path):
    minewire.add_instance(tmp_path, "one", minewire.parse_formula("a & ~b"))
    return tmp_path


def printing(text):
    return [sys.executable, "-c", f"print({text!r})", "{mine}"]


def test_a_set_starts_with_expert_and_its_answers_are_right(made):
    folder, entries = made
    assert [entries[0][key] for key in ("width", "height", "mines")] == [30, 16, 99]
    assert entries[-1]["conflicts"] >= 20
    assert entries == json.loads((folder / "manifest.json").read_text())["instances"]
    assert {entry["family"] for entry in entries} == {"expert", "semiprime", "prime", "parity"}
    for entry in entries:
        assert entry["grade"] == entry["conflicts"].bit_length()
        found = minewire.solve_position(
            minewire.read_position(folder / entry["files"]["mine"]), count=True
        )
        assert found.count == entry["count"]
        if entry["consistent"]:
            certain = [list(map(tuple, entry["certain"][key])) for key in ("safe", "mines")]
            assert certain == [found.safe, found.mines]


@pytest.mark.parametrize(
    ("program", "verdict"),
    [
        (MINEWIRE, "right"),
        (printing("s SATISFIABLE"), "right"),
        (printing("s UNSATISFIABLE"), "wrong"),
        (printing('{"consistent": true, "count": 2}'), "wrong"),
        (printing('{"consistent": true, "safe": []}'), "wrong"),
        (printing('{"consistent": null}'), "failed"),
        (printing("[1]"), "failed"),
    ],
)
def test_a_solver_is_judged(small, program, verdict):
    assert [run.verdict for run in minewire.run_solver(small, program, timeout=60)] == [verdict]


def test_a_slow_solver_is_timed_out(run, small):
    program = f"{sys.executable} -c 'import time; time.sleep(600)' {{cnf}}"
    ran = run("instances", "run", small, "--solver", program, "--timeout", "0.2", "--json")
    assert (ran.status, ran.json["counts"]["timed out"]) == (0, 1)


@pytest.mark.parametrize(
    ("program", "cause"), [("true", "needs {mine}"), ("no-such {cnf}", "be run")]
)
def test_a_bad_solver_is_bad_input(run, small, program, cause):
    ran = run("instances", "run", small, "--solver", program)
    assert (ran.status, cause in ran.err) == (2, True)


def test_a_stated_count_that_is_wrong_is_refused(small):
    with pytest.raises(minewire.InputError, match="said to be 2, but the circuit has 3"):
        minewire.add_instance(small, "two", minewire.parse_formula("a | b"), models=2)
    assert not (small / "own" / "two.json").exists()


def test_a_manifest_without_measurements_still_runs_and_grows(small):
    [entry] = json.loads((small / "manifest.json").read_text())["instances"]
    old = {key: entry[key] for key in entry.keys() - {"conflicts", "conflicts_sufficed", "certain"}}
    (small / "manifest.json").write_text(json.dumps({"instances": [old]}))
    minewire.add_instance(small, "two", minewire.parse_formula("a | b"))
    runs = minewire.run_solver(small, printing("s SATISFIABLE"))
    assert [(run.name, run.verdict) for run in runs] == [("one", "right"), ("two", "right")]


def test_solve_takes_several_positions(run, made):
    folder, entries = made
    files = [folder / entry["files"]["mine"] for entry in entries]
    ran = run("solve", *files, "--json")
    assert ran.status == 1
    assert [one["consistent"] for one in ran.json["positions"]] == [
        e["consistent"] for e in entries
    ]
    assert run("solve", files[0], folder / "missing").status == 2
    assert run("solve", *files[:2], "-o", folder / "layout.json").status == 2
