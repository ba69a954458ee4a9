"""The gadget stock as the layout sees it: the gadgets that fit a node or a wire, and their room.

Polarity is tracked by one bit a port, its *flip*: the port's own cell holds the net's signal XOR
the flip. Two ports may meet if their flips differ.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

from minewire.core.errors import InputError
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.gadget import Gadget, Side
from minewire.gadgets.library.catalogue import stock
from minewire.gadgets.wires import WIRES
from minewire.reduce.compact.charts import Steps, Way, chart_steps
from minewire.reduce.compact.forms import SKETCH
from minewire.reduce.compact.outlines import (
    Outline,
    Rows,
    is_thin,
    node_sketch,
    outlines,
    signal_parities,
    straight_sketch,
)

#: The kinds of gadget that can serve each kind of node, and a wire.
_FAMILIES = {
    "and": ("and", "or"),
    "adder": ("adder-multiplier",),
    "cut-off": ("variable",),
    "force-0": ("force-0", "force-1"),
    "force-1": ("force-0", "force-1"),
    "wire": ("wire", "bend", "phase-shifter", "inverter", "window"),
}
#: The layout reckons with these, whatever the circuit.
_NEEDED = "wire", "bend", "splitter", "and", "crossover"
#: A kit is rich with so many forms of splitters and crossovers.
_RICH = 50
#: The values at the two ends of a piece of wire.
PASSING = frozenset({(0, 0), (1, 1)})
#: A gadget is passed over if its box is larger than the smallest of its kind by this factor.
_OVERSIZE = 3.2
#: What the sketch of a node costs, in largest gadgets: any real one is better.
_UNBUILT = 30
#: A gate is a giant if its smallest gadget is so many sites long, as composed ones are.
_GATES, _GIANT = ("and", "xor", "adder", "crossover", "splitter"), 18
#: A gadget needs about so many sites of wire at each port, to meet its neighbours.
_LEEWAY = 1.5


class Kit:
    """One tiling's stock, indexed for the layout."""

    def __init__(self, tiling: Tiling, stock: Mapping[str, Sequence[Gadget]], one_click: bool):
        self.tiling, self.stock, self.one_click = tiling, stock, one_click
        self.period = WIRES[tiling].period
        #: The sites by which each row starts further right than the one above, on average.
        self.lean = (tiling.shear(2) - tiling.shear(0)) / (2 * tiling.parts)
        #: All forms by their numbers.
        self.outlines: list[Outline] = []
        self._numbers: dict[str, range] = {}
        self._ways: dict[tuple[str, Rows], list[Way]] = {}
        #: As a `Floor` takes it. No wire could join a gadget whose ports are off it.
        self.lattice = _lattice([g for kind in _FAMILIES["wire"] for g in stock.get(kind, ())])
        for kind, gadgets in stock.items():
            usable = [
                g for g in gadgets if self.lattice == 15 or _lattice([g]) & ~self.lattice == 0
            ]
            if usable and kind != "tap" and (one_click or kind != "window"):
                self._add(kind, usable)
        #: Whether windows are too large to be laid with a wire, and are nodes of the plan instead.
        self.plans_windows = one_click and not any(map(is_thin, stock["window"]))
        if missing := [kind for kind in _NEEDED if kind not in self._numbers]:
            raise InputError(
                f"the {tiling.name} library has no {', '.join(missing)};"
                " gadgets build searches for what is missing"
            )
        #: Whether wires can split and cross in so many ways that gadgets pack closely.
        self.is_rich = len(self._numbers["splitter"]) + len(self._numbers["crossover"]) >= _RICH
        ways = self.ways("wire", PASSING)
        self.real = chart_steps(self.outlines, ways, SKETCH if one_click else 2)
        #: Plain wire that runs down, and across; and the sites across it, with one to spare.
        self.plain = [self.outlines[self.real.ways[side][0][0].form] for side in (Side.S, Side.E)]
        self.breadth = self.plain[0].cost / self.period + 1
        self.sketchy = self._add_sketches()
        #: For the kinds of node that could not push their neighbours aside, the side of a square
        #: that is kept free for them.
        self.giants = {kind: size for kind in _GATES if (size := self._room(kind))}
        #: The sketch of a node, by the side of its square and the sides that have ports.
        shapes = product({1, *self.giants.values()}, range(1, 16))
        self.sketches = {shape: n for n, shape in enumerate(shapes, len(self.outlines))}
        cost = _UNBUILT * max(form.cost for form in self.outlines)
        self.outlines += [node_sketch(sides, cost, size) for size, sides in self.sketches]

    def _room(self, kind: str) -> int:
        gadgets = (self.outlines[number].gadget for number in self._family(kind))
        least = min((max(g.height, g.width) for g in gadgets if g), default=0)
        return least + 2 * round(self.breadth) | 1 if least >= _GIANT else 0

    def _add(self, kind: str, gadgets: Sequence[Gadget]) -> None:
        largest = _OVERSIZE * min(gadget.covered.size for gadget in gadgets)
        fitting = [gadget for gadget in gadgets if gadget.covered.size <= largest]
        found = {form[1:]: form for form in reversed(list(outlines(fitting, self.one_click)))}
        self._numbers[kind] = range(len(self.outlines), len(self.outlines) + len(found))
        self.outlines += sorted(found.values(), key=lambda form: form.cost)

    def _add_sketches(self) -> Steps:
        pace, first = round(self.breadth), len(self.outlines)
        bend = self.outlines[self._numbers["bend"][0]].cost
        self.outlines += [
            straight_sketch(wire, size, pace) for wire in self.plain for size in (1, 3)
        ]
        self.outlines += [node_sketch(sides, bend) for sides in (3, 6, 12, 9)]
        ways = [Way(form, turn, 0) for form in range(first, len(self.outlines)) for turn in (0, 1)]
        return chart_steps(self.outlines, ways, 1)

    def _family(self, kind: str) -> list[int]:
        return [n for member in _FAMILIES.get(kind, (kind,)) for n in self._numbers.get(member, ())]

    def ways(self, kind: str, rows: Rows) -> list[Way]:
        """The ways to do a node's job, whose signals, clockwise, may take the `rows`."""
        if (kind, rows) not in self._ways:
            count, wanted = len(next(iter(rows))), defaultdict(list)
            for turn, flips in product(range(count), range(1 << count)):
                ports = [(mouth - turn) % count for mouth in range(count)]
                own = frozenset(tuple(row[p] ^ flips >> p & 1 for p in ports) for row in rows)
                wanted[own].append((turn, flips))
            numbers = sorted(self._family(kind), key=lambda number: self.outlines[number].cost)
            found = [Way(n, *how) for n in numbers for how in wanted.get(self.outlines[n].rows, ())]
            if not found:
                raise InputError(f"the {self.tiling.name} library has no {kind} for this board")
            self._ways[kind, rows] = found
        return self._ways[kind, rows]

    def bulk(self, kind: str, ports: int) -> float:
        """About how many sites a node takes, with the wire that it needs; 0 if there is none."""
        forms = map(self.outlines.__getitem__, self._family(kind))
        cost = min((form.cost for form in forms if len(form.mouths) == ports), default=0)
        leeway = _LEEWAY + self.period * self.one_click / 2
        return cost and cost + ports * leeway * self.breadth


def _lattice(gadgets: Sequence[Gadget]) -> int:
    """A bit for each parity by which these gadgets can move a signal."""
    moves = {other ^ first for first, *rest in map(signal_parities, gadgets) for other in rest}
    return sum({1 << (a ^ b) for a in (0, *moves) for b in moves})


@cache
def kit_for(tiling: Tiling, one_click: bool) -> Kit:
    """The kit made of the gadget library."""
    return Kit(tiling, stock(tiling, one_click=one_click), one_click)
