"""The libraries that `gadgets build` found for the named rules."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import minewire
from minewire.core.rules.tiling import RULES
from minewire.formats.rules import find_tiling
from minewire.gadgets import library
from minewire.gadgets.check.checker import find_witnesses
from minewire.gadgets.library.catalogue import stock
from minewire.gadgets.orient import orientations
from minewire.reduce.compact.library.cell_library import CellLibrary

pytestmark = pytest.mark.parametrize("rule", RULES)


def test_the_library_passes_and_is_complete(rule, tmp_path):
    """A build proves all that it finds in its folder."""
    shutil.copytree(Path(library.__file__).parent / rule, tmp_path / rule)
    report = minewire.build_library(rule, tmp_path / rule, timeout=0)
    assert report.complete
    assert report.gadgets.keys() == minewire.catalogue(rule).keys()


def test_turned_gadgets_keep_their_promises(rule):
    for name in "bend", "and":
        for turned in orientations(minewire.catalogue(rule)[name]):
            assert find_witnesses(turned) == {}


def test_a_circuit_compiles_and_is_proved(rule):
    circuit = minewire.parse_formula("(a & ~b | c) ^ (a | d) ^ (b & d)")
    for require, count in ({}, 16), ({"f": 1, "a": 0}, 4):
        board = minewire.compile_circuit(circuit, rule, require, effort=0.2)
        assert minewire.verify_board(board, circuit).ok
        assert minewire.solve_position(board, count=True).count == count


def test_a_gadget_with_ports_off_the_lattice_is_passed_over(rule):
    tiling = find_tiling(rule)
    kit = CellLibrary(tiling, stock(tiling), False)
    gate = kit.stock["and"][0]
    first, *others = gate.ports
    moved = replace(gate, ports=(first._replace(offset=first.offset - 1), *others))
    more = CellLibrary(tiling, {**kit.stock, "and": (moved, *kit.stock["and"])}, False)
    assert more.lattice == kit.lattice
    assert any(master.gadget is moved for master in more.masters) == (kit.lattice == 15)


@pytest.mark.parametrize("kind", ["bend", "and", "crossover"])
def test_an_incomplete_library_is_refused_by_what_it_lacks(rule, kind):
    with pytest.raises(minewire.InputError, match=f"has no {kind}; gadgets build"):
        CellLibrary(find_tiling(rule), {**stock(rule), kind: ()}, False)
