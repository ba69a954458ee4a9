"""Gadgets and crossings for an inference board, on which no covered cell may be constant.

Some crossovers compute, as three XORs do. They have a constant cell if their two signals never take
one of the four combinations. Where the library has no other kind, one of the signals is XORed with
a fresh *mask* input before the crossing and again after it, and the mask crosses beside it:

        |                     |
     ---+---   becomes   --X--+--X--
        |                  |  |  |
                           '--+--'
"""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from graphlib import TopologicalSorter

import numpy as np

from minewire.gadgets.gadget import Gadget
from minewire.reduce.compact.library.cell_library import CellLibrary
from minewire.reduce.compact.step1_plan import Plan, make_plan
from minewire.reduce.games.builder import fresh_name
from minewire.reduce.games.simulation import Simulation, show_all_rows
from minewire.reduce.logic.netlist import Netlist
from minewire.reduce.logic.network import Component
from minewire.reduce.place.placer import Array
from minewire.reduce.route.drawing import COLUMN, NET, ROW, Drawing
from minewire.reduce.sides import ACROSS, DOWN, EAST, NORTH, SOUTH, WEST


@lru_cache(maxsize=4)
def inference_library(library: CellLibrary) -> CellLibrary:
    """The library without gadgets that have a constant covered cell.

    If some crossovers only carry their signals, those that compute are left out too.
    """
    gadgets = {
        kind: [gadget for gadget in listed if _always_varies(gadget)]
        for kind, listed in library.stock.items()
    }
    gadgets["crossover"] = list(filter(_only_carries, gadgets["crossover"])) or gadgets["crossover"]
    return CellLibrary(library.tiling, gadgets, library.one_click)


def needs_masks(library: CellLibrary) -> bool:
    """Whether the library has crossovers that compute."""
    return not all(map(_only_carries, library.stock["crossover"]))


def _always_varies(gadget: Gadget) -> bool:
    """Whether every covered cell of a gadget is a mine in some layout, and safe in another."""
    cells = gadget.states[:, gadget.covered]
    return bool((cells != cells[0]).any(axis=0).all())


def _only_carries(gadget: Gadget) -> bool:
    """Whether each covered cell of a gadget is equal or opposite to one of its ports."""
    cells, ports = gadget.states[:, gadget.covered], np.array(gadget.relation, np.bool_)
    followed = {tuple(port) for port in (ports ^ ports[0]).T.tolist()}
    return all(tuple(cell) in followed for cell in (cells ^ cells[0]).T.tolist())


def plan_with_masks(errors: Collection[int], netlist: Netlist, drawing: Drawing) -> Plan:
    """The plan of a drawing, with a mask at each crossing whose signals may miss a combination.

    `errors` holds the signals of the error inputs. The netlist's last signal is the verdict.
    """
    signals = sorted({literal >> 1 for part in netlist.parts for literal in part.literals})
    simulation, verdict = _simulate(netlist, errors), len(signals) - 1
    words = [simulation.of(2 * signal) for signal in signals]
    unmasked = [
        across
        for across, net, other in _crossings(drawing)
        if other != verdict and not show_all_rows(words[net], words[other])
    ]
    netlist, drawing = _masked(netlist, drawing, unmasked)
    # Where the verdict crosses a wire, it must be the masked one, since it may never be true.
    drawing = drawing.transposed()
    unmasked = [across for across, net, _ in _crossings(drawing) if net == verdict]
    netlist, drawing = _masked(netlist, drawing, unmasked)
    return make_plan(netlist, drawing.transposed())


def _simulate(netlist: Netlist, errors: Collection[int]) -> Simulation:
    simulation = Simulation()
    simulation.words.update((signal, simulation.often_zero()) for signal in errors)
    drivers = {result >> 1: part for part in netlist.parts for result in part.literals[2:]}
    operands = {signal: [n >> 1 for n in part.literals[:2]] for signal, part in drivers.items()}
    for signal in TopologicalSorter(operands).static_order():
        if signal in drivers:
            x, z, *results = drivers[signal].literals
            simulation.run(drivers[signal].kind, x, z, tuple(result >> 1 for result in results))
    return simulation


def _crossings(drawing: Drawing) -> list[tuple[int, int, int]]:
    """For each crossing, the index of the wire that runs across, its net, and the other net."""
    wires = drawing.wires.tolist()
    down = {(row, column): net for row, column, net, shape in wires if shape == DOWN}
    return [
        (index, net, down[row, column])
        for index, (row, column, net, shape) in enumerate(wires)
        if shape == ACROSS and (row, column) in down
    ]


def _masked(netlist: Netlist, drawing: Drawing, chosen: list[int]) -> tuple[Netlist, Drawing]:
    """The netlist and drawing with a mask on each of the `chosen` wires, which run across."""
    if not chosen:
        return netlist, drawing
    # Two new rows below each and a new column on either side. Wires keep their indices.
    for _ in range(2):
        drawing = drawing.with_rows(drawing.wires[chosen, ROW])
    drawing = drawing.transposed()
    for step in (0, -1):
        drawing = drawing.with_rows(drawing.wires[chosen, ROW] + step)
    drawing = drawing.transposed()
    signals = sorted({literal >> 1 for part in netlist.parts for literal in part.literals})
    parts, inputs, names = list(netlist.parts), dict(netlist.inputs), list(netlist.names)
    bus = fresh_name("mask", [*inputs, *netlist.outputs])
    places, added, replaced = [], [], set()
    for number, (row, column, net, _) in enumerate(drawing.wires[chosen].tolist()):
        mask, name = 2 * len(names), f"{bus}[{number}]"
        inputs[name] = mask
        parts.append(Component("variable", (mask,)))
        places.append((row + 2, column - 1))
        names += [name, f"masked {names[signals[net]]}"]
        # The second XOR gives the signal back, which is the same relation as the first has.
        parts += [Component("xor", (2 * signals[net], mask, mask + 2), 1)] * 2
        mask_net = len(signals) + 2 * number
        added += [(row, column, mask_net + 1, ACROSS), (row + 1, column, mask_net, ACROSS)]
        added.append((row + 2, column - 1, mask_net, NORTH))
        for beside, outward, inward in ((column - 1, WEST, EAST), (column + 1, EAST, WEST)):
            places.append((row, beside))
            added += [
                (row, beside, net, outward),
                (row, beside, mask_net + 1, inward),
                (row, beside, mask_net, SOUTH),
                (row + 1, beside, mask_net, NORTH | inward | SOUTH * (beside < column)),
            ]
        replaced |= {(row, column + step, net) for step in (-1, 0, 1)}
    kept = [tuple(wire) not in replaced for wire in drawing.wires[:, [ROW, COLUMN, NET]].tolist()]
    wires: Array = np.concatenate([drawing.wires[kept], added])
    return (
        replace(netlist, parts=tuple(parts), inputs=inputs, names=tuple(names)),
        replace(drawing, parts=np.concatenate([drawing.parts, places]), wires=wires),
    )
