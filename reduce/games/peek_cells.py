"""Peeks in the compactor, which matches gadgets to nodes only by the relation of their ports.

A peek allows all four combinations of its guard and its secret, so its relation does not say which
port is which. Both the gadgets and the nodes are therefore given *half* of the relation: the two
rows for one value of the guard. In that half the guard is the constant port.
"""

from dataclasses import replace
from functools import lru_cache

from minewire.gadgets.gadget import Gadget
from minewire.gadgets.kinds import PEEK
from minewire.reduce.compact.library.cell_library import CellLibrary
from minewire.reduce.compact.step1_plan import NodeFunction, Plan, make_plan
from minewire.reduce.logic.netlist import Netlist
from minewire.reduce.logic.network import Component
from minewire.reduce.route.drawing import Drawing


@lru_cache(maxsize=4)
def peek_library(library: CellLibrary) -> CellLibrary:
    """The library with each peek replaced by its two halves."""
    halves = [_half(peek, guard) for peek in library.stock.get(PEEK, ()) for guard in (0, 1)]
    return CellLibrary(library.tiling, {**library.stock, PEEK: halves}, library.one_click)


def _half(peek: Gadget, guard: int) -> Gadget:
    rows = [index for index, row in enumerate(peek.relation) if row[0] == guard]
    return replace(peek, relation=tuple(peek.relation[i] for i in rows), states=peek.states[rows])


def plan_with_peeks(netlist: Netlist, drawing: Drawing) -> Plan:
    """The plan of a drawing, in which each peek's node asks for half a peek."""
    peeks = {node: part.literals for node, part in enumerate(netlist.parts) if part.kind == PEEK}
    parts = list(netlist.parts)
    for node, (guard, secret) in peeks.items():
        # No real gate has two pins on one side. So this stand-in gets a function that only peeks
        # share, which is replaced below.
        parts[node] = Component("xor", (guard, secret, secret), 1)
    plan = make_plan(replace(netlist, parts=tuple(parts)), drawing)
    functions = list(plan.functions)
    for node, literals in peeks.items():
        guard, secret = (plan.signals[node].tolist().index(literal >> 1) for literal in literals)
        rows = frozenset({(0, 0), (0, 1) if guard < secret else (1, 0)})
        functions[plan.function_of[node]] = NodeFunction(PEEK, 1 << guard | 1 << secret, rows)
    return replace(plan, netlist=netlist, functions=tuple(functions))
