"""From a file in each format to a proved board."""

import json

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from minewire import InputError, read_board
from minewire.core.logic import FALSE
from minewire.extract.structure import find_structure
from minewire.formats.circuits.load import load_circuit

from helpers.format_samples import SAMPLES

LARGE = {
    *("c3540.bench", "c5315.bench", "c6288.bench", "c7552.bench"),
    *("multiplier.aig", "sin.aig"),
}
LATCHES = {"s27.bench": "G5", "toggle.aag": "l0"}


@pytest.fixture
def compiled(run, tmp_path):
    """Compiles a circuit file without a search for a small board, and gives the board's path."""

    def compiled(source, *options, name="board.json"):
        ran = run("compile", source, "-o", tmp_path / name, "--effort", "0", *options)
        assert ran.status == 0, ran.err
        return tmp_path / name

    return compiled


@pytest.mark.parametrize("extension", SAMPLES)
def test_names_and_order_reach_the_pins(run, save, compiled, extension):
    source = save(f"circuit.{extension}", SAMPLES[extension])
    path, circuit = compiled(source, "--open"), load_circuit(source)
    board = read_board(path)
    assert (list(board.inputs), list(board.outputs)) == (
        list(circuit.inputs),
        list(circuit.outputs),
    )
    assert run("verify", path, source, "--open").status == 0


def test_a_bad_circuit_leaves_the_old_board(run, save):
    source, board = save("bad.bench", "INPUT(a)\ny = FOO(a)"), save("board.json", "old")
    ran = run("compile", source, "-o", board, "--json")
    assert (ran.status, ran.json["file"], ran.json["line"]) == (2, str(source), 2)
    assert board.read_text() == "old"


def test_every_public_file_reads_or_names_its_first_latch(shared):
    paths = sorted(shared.glob("circuits/*/*"))
    assert {path.name for path in paths} > {*LARGE, *LATCHES}
    for path in paths:
        if path.name in LATCHES:
            with pytest.raises(InputError, match=f"{LATCHES[path.name]} is a latch"):
                load_circuit(path)
        else:
            assert bool(load_circuit(path).outputs) == (path.name != "empty.aag")


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".aag", ".aig", ".bench", ".blif", ".cnf", ".v"])
def test_public_files_under_1500_gates_compile_and_verify(run, shared, compiled, suffix):
    paths = sorted(shared.glob(f"circuits/*/*{suffix}"))
    assert paths
    for source in paths:
        if source.name not in {*LARGE, *LATCHES}:
            assert run("verify", compiled(source, "--open"), source, "--open").status == 0, source


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "twin"),
    [
        ("iscas85/c17.bench", "blif/C17.blif"),
        ("iscas85/c499.bench", "iscas85/c1355.bench"),
        ("epfl/ctrl.aig", "epfl/ctrl.blif"),
    ],
)
def test_a_board_has_the_function_of_its_twin(run, shared, compiled, source, twin):
    board = compiled(shared / "circuits" / source, "--open")
    assert run("verify", board, shared / "circuits" / twin, "--match", "order").status == 0


@pytest.mark.slow
@pytest.mark.parametrize(("name", "models"), [("uf20-01.cnf", 8), ("hole6.cnf", 0)])
def test_a_board_has_as_many_solutions_as_its_cnf(run, shared, compiled, name, models):
    source = shared / "circuits/cnf" / name
    board = compiled(source)
    assert run("solve", board, "--count", "--json").json["count"] == models
    # Nothing is solved away: each input is left to meet some condition, and none is plainly false.
    structure = find_structure(read_board(board))
    assert FALSE not in structure.conditions
    assert {pin >> 1 for pin in structure.inputs.values()} <= {
        *structure.logic.cone(structure.conditions)
    }


@pytest.mark.slow
def test_the_models_survive_the_way_from_cnf_to_board_to_cnf(run, shared, compiled, tmp_path):
    board = compiled(shared / "circuits/cnf/uf20-01.cnf")
    assert run("export", board, "-o", tmp_path / "board.cnf").status == 0
    clauses = CNF(from_file=tmp_path / "board.cnf").clauses
    with Solver(name="cadical195", bootstrap_with=clauses) as solver:
        assert sum(1 for _ in solver.enum_models()) == 8


def test_a_layout_exports_as_mbf(run, save, compiled, tmp_path):
    board, layout = compiled(save("circuit.bench", SAMPLES["bench"])), tmp_path / "layout.json"
    assert run("assign", board, "a=1", "b=0", "-o", layout).status == 0
    assert run("export", board, "--layout", layout, "-o", tmp_path / "board.mbf").status == 0
    pairs = (tmp_path / "board.mbf").read_bytes()[4:]
    mines = [[y, x] for x, y in zip(pairs[::2], pairs[1::2], strict=True)]
    assert mines == json.loads(layout.read_text())["mines"]


@pytest.mark.parametrize("extension", ["csv", "table", "tex"])
def test_tables_and_latex_get_certificates(run, save, compiled, tmp_path, extension):
    source = save(f"circuit.{extension}", SAMPLES[extension])
    board, proof = compiled(source), tmp_path / "proof"
    ran = run("verify", board, source, "--certificate", proof)
    assert ran.status == 0, ran.err
    assert run("referee", board, f"{proof}.aag", proof).status == 0
