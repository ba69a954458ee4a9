import itertools
import random

import minewire
from minewire.formats.circuits.bench import parse_bench
from minewire.formats.circuits.load import formula_circuit
from minewire.reduce.layout import seeded
from minewire.reduce.place.connections import connect
from minewire.reduce.place.placer import Region, place

from helpers.passes import SQUARE, board_of, netlist_of, nobody, plan_of, routed


def test_the_multilevel_placer_unfolds_a_mesh():
    side = 30
    lines = [f"INPUT(n{i}_0)\nINPUT(n0_{i})" for i in range(1, side)]
    lines += [
        f"n{i}_{j} = NAND(n{i - 1}_{j}, n{i}_{j - 1})"
        for i, j in itertools.product(range(1, side), repeat=2)
    ]
    netlist = netlist_of(parse_bench("\n".join([*lines, f"OUTPUT(n{side - 1}_{side - 1})"])))
    placement = place(connect(netlist), Region(0), 1000, seeded(0), nobody)
    # A perfect mesh has two links of length 1 for each gate, and a random one some 35.
    assert placement.length < 3.2 * len(netlist.parts)


def test_trees_are_regrouped_and_keep_their_function():
    names = [f"x{i}" for i in range(9)]
    shuffled = random.Random(0).sample(names, len(names))
    text = f"({' & '.join(names)}) | ({' ^ '.join(shuffled)})"
    circuit = formula_circuit(text)
    netlist = netlist_of(circuit)
    drawn = routed(netlist, SQUARE)
    after = plan_of(netlist, drawn).netlist
    assert after.parts != netlist.parts
    assert any(name.startswith("part of ") for name in after.names)
    assert minewire.verify_board(board_of(netlist, drawn), circuit).ok
