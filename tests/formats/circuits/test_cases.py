"""The awkward files in cases/, each against its `.expected` file."""

from pathlib import Path

import pytest

from minewire.core.signals import expand_settings
from minewire.formats.circuits.yosys.synthesis import has_yosys

from helpers.format_samples import table

FOLDER = Path(__file__).parent / "cases"
CASES = sorted(path for path in FOLDER.iterdir() if path.suffix != ".expected")
REFUSALS = {
    "cube_width": (5, "3 input columns and its .names has 2 inputs"),
    "div_zero": (None, "x or z bit may reach the output y"),
    "gates": (None, "this is a Graphviz file"),
    "header_count": (1, "announces 5 clauses and the file has 2, so it may be cut short"),
    "letter_v": (1, 'v may be OR or a name: write | or "v" (column 4)'),
    "undriven_signal": (4, "qq is neither an input nor driven by anything"),
}
WARNINGS = {
    "cell_library": "read as their names say: NAND2_X1, INV_X1, NOR2_X1",
    "same_symbol": "input 1, another a, is named second_a",
    "show": "circuit.cnf:3: the projection is not applied",
}
FOR_YOSYS = {"div_zero", "parallel_case", "power"}


def is_one(circuit, n):
    return circuit.evaluate(expand_settings({"n": n}, circuit.inputs, "", circuit.msb_first))["y"]


#: The cases whose right result is given in words.
CHECKS = {
    "product_terms": lambda circuit: list(circuit.inputs) == ["AB", "AC", "BC"],
    "rising_bus_value": lambda circuit: [n for n in range(8) if is_one(circuit, n)] == [1],
    "show": lambda circuit: sum(f for (f,) in table(circuit).values()) == 7,
}


def test_the_cases_are_there():
    assert {path.stem for path in CASES} > {*REFUSALS, *WARNINGS, *CHECKS}


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.name)
def test_case(read, refused, path):
    if path.stem in FOR_YOSYS and not has_yosys():
        pytest.skip("the verilog extra is not installed")
    expected = path.with_suffix(".expected").read_text()
    if expected.startswith("refuse"):
        refused(path.suffix[1:], path.read_bytes(), *REFUSALS[path.stem])
        return
    circuit = read(path.suffix[1:], path.read_bytes(), WARNINGS.get(path.stem))
    if path.stem in CHECKS:
        assert CHECKS[path.stem](circuit)
        return
    names, *rows = ([half.split() for half in line.split("|")] for line in expected.splitlines())
    assert [list(circuit.inputs), list(circuit.outputs)] == names
    assert table(circuit) == {tuple(map(int, i)): tuple(map(int, o)) for i, o in rows}
