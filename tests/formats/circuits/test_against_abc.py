"""The verifier trusts the readers, so ABC reads the public files too and proves that it agrees."""

import shutil
import subprocess
import sys

import pytest
from pysat.formula import CNF

from minewire.core.circuit import GATES
from minewire.formats.circuits.load import load_circuit
from minewire.formats.circuits.yosys.synthesis import has_yosys

from helpers.format_samples import binary_aiger

SEQUENTIAL = {"s27.bench", "toggle.aag"}
#: Verilog that ABC's reader rejects, and that Yosys translates for it.
FOR_YOSYS = {"c17.v", "c432.v", "yosys_abs_diff_i20_o10_app7.v"}


@pytest.fixture
def abc(tmp_path):
    program = shutil.which("berkeley-abc")
    if program is None:
        pytest.skip("berkeley-abc is not installed")

    def abc(script):
        command = [program, "-q", script]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    return abc


def as_blif(circuit):
    """The circuit in the plainest BLIF, with its ports named by their places."""
    lines = [".model ours"]
    lines += [f".inputs n{node}" for node in circuit.inputs.values()]
    lines += [f".outputs o{place}" for place in range(len(circuit.outputs))]
    for node, (_, kind, fanin) in enumerate(circuit.nodes):
        if kind != "input":
            operation, negated = GATES[kind]
            cubes = {"and": "11 1", "or": "00 0", "xor": "01 1\n10 1"}[operation]
            lines.append(f".names n{node}_0\n{int(operation == 'and')}")
            for step, driver in enumerate(fanin):
                lines.append(f".names n{node}_{step} n{driver} n{node}_{step + 1}\n{cubes}")
            lines.append(f".names n{node}_{len(fanin)} n{node}\n{int(not negated)} 1")
    lines += [f".names n{n} o{place}\n1 1" for place, n in enumerate(circuit.outputs.values())]
    return "\n".join([*lines, ".end\n"])


def cnf_as_blif(path):
    """ABC reads no CNF into a network, so PySAT reads the clauses."""
    formula = CNF(from_string=path.read_text().partition("%")[0])
    lines = [".model cnf", *(f".inputs x{v}" for v in range(1, formula.nv + 1)), ".outputs f"]
    for place, clause in enumerate(formula.clauses):
        lines.append(f".names {' '.join(f'x{abs(v)}' for v in clause)} c{place}")
        lines.append(f"{''.join(str(int(v < 0)) for v in clause)} 0")
    clauses = [f"c{place}" for place in range(len(formula.clauses))]
    return "\n".join([*lines, f".names {' '.join(clauses)} f", f"{'1' * len(clauses)} 1\n.end\n"])


def reference(path, folder):
    """The name of a file in `folder` that ABC reads, made from `path` without Minewire."""
    shutil.copy(path, folder)
    if path.suffix == ".aag":
        (folder / "theirs.aig").write_bytes(binary_aiger(path.read_text()))
        return "theirs.aig"
    if path.suffix == ".cnf":
        (folder / "theirs.blif").write_text(cnf_as_blif(path))
        return "theirs.blif"
    if path.name in FOR_YOSYS:
        script = f"read_verilog {path.name}; techmap; opt_clean -purge; write_blif theirs.blif"
        program = f"from pyosys import libyosys as y; y.run_pass({script!r}, y.Design())"
        subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, check=True)
        return "theirs.blif"
    return path.name


def assert_agreement(abc, folder, path):
    circuit, theirs = load_circuit(path), reference(path, folder)
    (folder / "ours.blif").write_text(as_blif(circuit))
    assert "Networks are equivalent" in abc(f"cec -n {theirs} ours.blif"), path.name
    if theirs == path.name:
        abc(f"read {theirs}; strash; write_blif names.blif")
        lines = (folder / "names.blif").read_text().replace("\\\n", "").splitlines()
        names = [line.split()[1:] for line in lines if line.startswith((".inputs", ".outputs"))]
        assert names == [list(circuit.inputs), list(circuit.outputs)], path.name


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".aag", ".aig", ".bench", ".blif", ".cnf", ".v"])
def test_public_files(shared, abc, tmp_path, suffix):
    paths = sorted(shared.glob(f"circuits/*/*{suffix}"))
    assert paths
    for path in paths:
        if path.name not in SEQUENTIAL | FOR_YOSYS | {"empty.aag"}:
            assert_agreement(abc, tmp_path, path)


@pytest.mark.skipif(not has_yosys(), reason="the verilog extra is not installed")
@pytest.mark.parametrize("name", sorted(FOR_YOSYS))
def test_public_files_that_abc_cannot_read(shared, abc, tmp_path, name):
    assert_agreement(abc, tmp_path, next(shared.glob(f"circuits/*/{name}")))


@pytest.mark.parametrize(
    "name", ["out.bench", "out.blif", "out.v", "out.aig", "out.eqn", "out.pla"]
)
def test_what_abc_writes(shared, abc, tmp_path, name):
    shutil.copy(shared / "circuits/epfl/ctrl.aig", tmp_path)
    mapping = {"out.aig": "", "out.pla": "collapse;"}.get(name, "if -K 5;")
    writer = "write_bench" if name == "out.bench" else "write"
    abc(f"read ctrl.aig; {mapping} {writer} {name}")
    (tmp_path / "ours.blif").write_text(as_blif(load_circuit(tmp_path / name)))
    assert "Networks are equivalent" in abc("cec -n ctrl.aig ours.blif")


def test_what_abc_maps_to_a_library(shared, abc, save, read, tmp_path):
    gates = {
        "zero": "O=CONST0",
        "one": "O=CONST1",
        "buf": "O=a",
        "inv1": "O=!a",
        "nand2": "O=!(a*b)",
        "NOR3_X1": "ZN=!(A1+A2+A3)",
        "XOR2X1": "Y=A*!B+!A*B",
        "AOI21_X1": "ZN=!(A+B1*B2)",
        "sky130_fd_sc_hd__o21ai_0": "Y=!((A1+A2)*B1)",
    }
    timing = "PIN * UNKNOWN 1 999 1 0 1 0"
    lines = (f"GATE {name} 1 {f}; {timing * ('CONST' not in f)}\n" for name, f in gates.items())
    save("cells.genlib", "".join(lines))
    shutil.copy(shared / "circuits/epfl/ctrl.aig", tmp_path)
    abc("read_genlib cells.genlib; read ctrl.aig; map; write out.blif; write out.v")
    for extension in ("blif", "v"):
        circuit = read(extension, (tmp_path / f"out.{extension}").read_text(), "as their names say")
        save("ours.blif", as_blif(circuit))
        assert "Networks are equivalent" in abc("cec -n ctrl.aig ours.blif")


def test_abc_notices_a_misreading(abc, read, save):
    text = "INPUT(a)\nINPUT(b)\nOUTPUT(y)\ny = LUT 0x2 (a, b)\n"
    save("theirs.bench", text)
    save("ours.blif", as_blif(read("bench", text.replace("(a, b)", "(b, a)"))))
    assert "NOT EQUIVALENT" in abc("cec -n theirs.bench ours.blif")
