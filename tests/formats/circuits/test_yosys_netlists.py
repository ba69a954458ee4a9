"""What Yosys writes, as JSON or BLIF, reads as the Verilog that it came from."""

import json
import subprocess
import sys

import pytest

from minewire.formats.circuits.load import load_circuit
from minewire.formats.circuits.yosys import netlists

from helpers.format_samples import SAMPLES, table

SOURCE = """
module part #(parameter N = 1) (input [0:N-1] p, output q); assign q = p[0] & ~p[1]; endmodule
module whole(output [0:2] y, input [1:2] a, input [3:2] b, input [0:0] s, output z, w, k, z2);
  assign y = s ? a + b : 3'b101, w = s, k = 1, z2 = z;
  part #(2) u(a, z);
endmodule
"""
SCRIPT = """read_verilog source.v; hierarchy -top whole; proc; write_json words.json;
techmap; opt_clean; write_json gates.json; write_json -aig aig.json;
flatten; write_json flat.json;
write_blif -icells -gates -impltf gates.blif"""


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    if not netlists.has_yosys():
        pytest.skip("the verilog extra is not installed")
    folder = tmp_path_factory.mktemp("yosys")
    (folder / "source.v").write_text(SOURCE)
    script = SCRIPT.replace("\n", " ")
    program = f"from pyosys import libyosys as y; y.run_pass({script!r}, y.Design())"
    subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, check=True)
    return folder, load_circuit(folder / "source.v")


@pytest.mark.parametrize("name", ["words.json", "gates.json", "aig.json", "flat.json"])
def test_json(written, name):
    folder, source = written
    circuit = load_circuit(folder / name)
    assert [*circuit.inputs, *circuit.outputs] == [*source.inputs, *source.outputs]
    assert circuit.msb_first == source.msb_first == {"a", "y"}
    assert table(circuit) == table(source)


def test_blif_with_gates_and_implicit_constants(written):
    folder, source = written
    circuit = load_circuit(folder / "gates.blif")
    for bits in table(source):
        inputs = dict(zip(source.inputs, bits, strict=True))
        assert circuit.evaluate(inputs | {"s": inputs["s[0]"]}) == source.evaluate(inputs)


def test_only_wide_cells_need_yosys(written, refused, monkeypatch):
    folder, source = written
    monkeypatch.setattr(netlists, "has_yosys", lambda: False)
    assert table(load_circuit(folder / "gates.json")) == table(source)
    refused("json", (folder / "words.json").read_text(), None, "run 'techmap'")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"output"', '"inout"', "the port y is inout"),
        ('"B": [3]', '"B": ["x"]', "x or z bit may reach the output y"),
        ('"B": [3]', '"B": [9]', "bit_9 is neither an input nor driven"),
        ('"B": [3]', '"B": [3, 2]', "2 bits on B, not 1"),
        ('"B": [3]', '"B": [[]]', "a bit is a number"),
        ('"bits": [3]', '"bits": [2]', "tied to a constant or to another input"),
        ('"$_ANDNOT_"', '"$dff"', "is a latch"),
        (
            '"$_ANDNOT_", "connections": {"A": [2',
            '"and2", "connections": {"A": [3, 2',
            "2 bits on A",
        ),
        ('"$_ANDNOT_"', '"and2", "parameters": {"IS_A_INVERTED": 1}', "sets parameters of and2"),
        ('"$_ANDNOT_"', "3", '"type" is a string'),
        ('{"top":', '{"other": {}, "top":', "both other and top could be the top module"),
    ],
)
def test_refusals(refused, old, new, cause):
    text = json.dumps(json.loads(SAMPLES["yosys.json"]))
    refused("json", text.replace(old, new), None, cause)
