from collections import Counter

import numpy as np
import pytest

import minewire
from minewire.core.rules.tiling import TILINGS
from minewire.formats.circuits.load import formula_circuit
from minewire.reduce.compact.library.cell_library import CellLibrary, cell_library_for
from minewire.reduce.layout import seeded
from minewire.reduce.route import drawing, router
from minewire.reduce.route.costs import routing_costs
from minewire.reduce.route.router import Router

from helpers.awkward import random_circuit
from helpers.passes import SQUARE, board_of, netlist_of, routed


def test_added_rows_and_columns_keep_a_drawing_whole():
    circuit = random_circuit(1, 6, 25)
    netlist = netlist_of(circuit)
    drawn = routed(netlist, SQUARE)
    height, width = drawn.inside.shape
    wider = drawn.with_rows(np.arange(0, height, 2)).transposed().with_rows(np.arange(width))
    assert wider.inside.shape == (2 * width, height + (height + 1) // 2)
    loaded = Router(routing_costs(SQUARE.area, SQUARE.wire_pitch, netlist.parts), seeded(0))
    loaded.load(wider)
    assert loaded.count_congestion() == 0
    assert minewire.verify_board(board_of(netlist, wider), circuit).ok


def test_a_net_of_hundreds_of_pins_stays_one_tree():
    circuit = formula_circuit("; ".join(f"y{i} = s & x{i}" for i in range(260)))
    netlist = netlist_of(circuit)
    drawn = routed(netlist, SQUARE, work=3000)
    nets, shapes = drawn.wires[:, drawing.NET], drawn.wires[:, drawing.SHAPE]
    assert (np.bincount(nets, np.bitwise_count(shapes)) == 2 * (np.bincount(nets) - 1)).all()
    assert minewire.verify_board(board_of(netlist, drawn), circuit).ok


def test_routing_finishes_with_no_time_for_annealing():
    circuit = random_circuit(2, 8, 120)
    netlist = netlist_of(circuit)
    assert minewire.verify_board(board_of(netlist, routed(netlist, SQUARE, work=0)), circuit).ok


@pytest.mark.parametrize("tiling", TILINGS)
def test_the_last_resort_gives_a_right_board(tiling, monkeypatch):
    monkeypatch.setattr(router, "_MOST_GROWTH", 0)
    circuit = formula_circuit("(a ^ b ^ c) | (a & b & ~d) | (c & d)")
    netlist, library = netlist_of(circuit), cell_library_for(TILINGS[tiling], False)
    drawn = routed(netlist, library, work=0)
    assert set(drawn.parts[:, 0]) == {1}
    assert minewire.verify_board(board_of(netlist, drawn, library), circuit).ok


def test_a_missing_splitter_is_routed_round():
    library = CellLibrary(
        SQUARE.tiling,
        {**SQUARE.stock, "splitter": [g for g in SQUARE.stock["splitter"] if len(g.ports) == 3]},
        False,
    )
    circuit = random_circuit(4, 3, 40)
    netlist = netlist_of(circuit)
    drawn = routed(netlist, library)
    assert 15 not in drawn.wires[:, drawing.SHAPE]
    assert minewire.verify_board(board_of(netlist, drawn, library), circuit).ok


def test_a_board_past_the_limit_is_refused_before_routing(monkeypatch):
    monkeypatch.setattr("minewire.reduce.stamp.MAX_CELLS", 500)
    stages = Counter()
    with pytest.raises(minewire.InputError, match="past the limit of 500 cells"):
        minewire.compile_circuit(
            random_circuit(0, 8, 60), effort=0, progress=lambda stage, _: stages.update([stage])
        )
    assert stages["placing"] > 0 == stages["compacting"]
