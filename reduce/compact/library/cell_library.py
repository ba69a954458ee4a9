"""The cell library: which gadgets can implement a node or a wire, and what area they take.

The name is that of chip design, where a cell is what Minewire calls a gadget.

A gadget serves with any of its ports negated. So each port of an instance has a *flip*: its own
cell holds the net's signal XOR the flip. Two ports may meet if their flips differ, since of the two
cells at a contact exactly one is a mine.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

from minewire.core.errors import InputError
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.gadget import Gadget, Side, is_as_thin_as_wire
from minewire.gadgets.kinds import COUNTING, EXACTLY_ONE, counting_kind
from minewire.gadgets.library.catalogue import stock
from minewire.gadgets.wires import WIRES
from minewire.reduce.compact.kernels.masters import PLACEHOLDER
from minewire.reduce.compact.library.masters import (
    MasterSpec,
    Relation,
    masters_of,
    node_placeholder,
    signal_parities,
    straight_placeholder,
)
from minewire.reduce.compact.library.wire_tables import Match, WireTableSpec, wire_table
from minewire.reduce.sides import ALL_SIDES, EAST, NORTH, SOUTH, WEST

#: The relation of the two ends of a piece of wire.
WIRE_RELATION = frozenset({(0, 0), (1, 1)})
#: The four shapes of a bend.
BENDS = NORTH | EAST, EAST | SOUTH, SOUTH | WEST, WEST | NORTH

#: The kinds of gadget that can implement a kind of node, where that is not just the same kind.
_IMPLEMENTATIONS = {
    "and": ("and", "or"),
    "adder": ("adder-multiplier",),
    "clause-of-2": ("clause-of-2", "at-most-one-of-2"),
    "at-most-one-of-2": ("clause-of-2", "at-most-one-of-2"),
    "cut-off": ("variable",),
    "force-0": ("force-0", "force-1"),
    "force-1": ("force-0", "force-1"),
    "wire": ("wire", "bend", "phase-shifter", "inverter", "window"),
}
#: The router's prices need these kinds, whatever the circuit.
_REQUIRED_KINDS = "wire", "bend", "splitter", "and", "crossover"
#: With at least so many masters of splitters and crossovers, gadgets can be packed densely.
_MANY_VARIANTS = 50
#: A gadget is left out if its box is so many times that of the smallest of its kind. It would
#: hardly ever be chosen, and would slow every search.
_MOST_OVERSIZE = 3.2
#: A node's placeholder costs so many times the dearest master, so that any real gadget is better.
_NODE_PLACEHOLDER_COST = 30
#: A kind of node is a *macro* if even its smallest gadget is so many sites long, as those composed
#: of other gadgets are. Annealing could not push its neighbours far enough aside for it.
_MACRO_LENGTH = 18
_POSSIBLE_MACROS = "and", "xor", "adder", "crossover", "splitter"
#: A gadget needs about so many sites of wire at each port to meet its neighbours.
_WIRE_PER_PORT = 1.5
#: The lattice that has all four parities, and so every site.
_ALL_PARITIES = 0b1111


class CellLibrary:
    """One tiling's gadgets as masters, indexed for the layout."""

    def __init__(self, tiling: Tiling, stock: Mapping[str, Sequence[Gadget]], one_click: bool):
        """`stock` has the gadgets of each kind, in all their orientations."""
        self.tiling, self.stock, self.one_click = tiling, stock, one_click
        self.period = WIRES[tiling].period
        #: By how many sites each row starts further right than the one above, on average.
        self.row_shift = (tiling.shear(2) - tiling.shear(0)) / (2 * tiling.parts)
        #: All masters by their numbers, and the numbers of each kind of gadget, cheapest first.
        self.masters: list[MasterSpec] = []
        self._numbers: dict[str, range] = {}
        self._matches: dict[tuple[str, Relation], list[Match]] = {}
        #: The sites that wires can reach, as a `Floorplan` takes them.
        self.lattice = _lattice(
            [g for kind in _IMPLEMENTATIONS["wire"] for g in stock.get(kind, ())]
        )
        for kind, gadgets in stock.items():
            # Only the textbook style uses taps, and only one-click boards use windows.
            if kind != "tap" and (one_click or kind != "window"):
                self._add_masters(kind, gadgets)
        if missing := [kind for kind in _REQUIRED_KINDS if kind not in self._numbers]:
            raise InputError(
                f"the {tiling.name} library has no {', '.join(missing)};"
                " gadgets build searches for what is missing"
            )
        variants = len(self._numbers["splitter"]) + len(self._numbers["crossover"])
        self.has_many_variants = variants >= _MANY_VARIANTS
        pieces = self.matches("wire", WIRE_RELATION)
        self.real_wires = wire_table(self.masters, pieces, PLACEHOLDER if one_click else 2)
        #: A period of plain wire that runs down, and one that runs across.
        self.plain = [
            self.masters[self.real_wires.pieces[s][0][0].master] for s in (Side.S, Side.E)
        ]
        #: The sites from the middle of one wire to the next, with one to spare between them.
        self.wire_pitch = self.plain[0].cost / self.period + 1
        #: The kinds of counting gadget that are of use, and whether they make any group.
        self.counting = frozenset(filter(self._pays, COUNTING.keys() & self._numbers.keys()))
        self.builds_groups = counting_kind(EXACTLY_ONE, 3) in self.counting
        #: The area that a window needs besides its wire's. A thin one fits into the wire's own.
        has_thin_window = not one_click or any(map(is_as_thin_as_wire, stock["window"]))
        self.window_area = 0 if has_thin_window else self.area("window", 2)
        self.window_delay = 60
        self.placeholder_wires = self._add_wire_placeholders()
        #: For each kind of node that is a macro, the side of the square that is kept free for it.
        self.macros = {kind: size for kind in _POSSIBLE_MACROS if (size := self._macro_size(kind))}
        #: The number of a node's placeholder, by its size and by the sides that have ports.
        self.node_placeholders = self._add_node_placeholders()

    def _add_masters(self, kind: str, gadgets: Sequence[Gadget]) -> None:
        """Add the masters of one kind. Of those that are alike to the layout, the first is kept."""
        if self.lattice != _ALL_PARITIES:
            # No wire could join a gadget whose ports are off the lattice.
            gadgets = [gadget for gadget in gadgets if _lattice([gadget]) & ~self.lattice == 0]
        if not gadgets:
            return
        largest = _MOST_OVERSIZE * min(gadget.covered.size for gadget in gadgets)
        gadgets = [gadget for gadget in gadgets if gadget.covered.size <= largest]
        masters = list(masters_of(gadgets, self.one_click))
        distinct = {master[1:]: master for master in reversed(masters)}
        self._numbers[kind] = range(len(self.masters), len(self.masters) + len(distinct))
        self.masters += sorted(distinct.values(), key=lambda master: master.cost)

    def _add_wire_placeholders(self) -> WireTableSpec:
        """Add straight placeholders of 1 and 3 sites, and corners. Returns their table."""
        first, bend = len(self.masters), self.masters[self._numbers["bend"][0]]
        for wire, length in product(self.plain, (1, 3)):
            self.masters.append(straight_placeholder(wire, length, round(self.wire_pitch)))
        self.masters += [node_placeholder(shape, bend.cost) for shape in BENDS]
        pieces = [Match(n, entry, 0) for n in range(first, len(self.masters)) for entry in (0, 1)]
        return wire_table(self.masters, pieces, 1)

    def _add_node_placeholders(self) -> dict[tuple[int, int], int]:
        keys = product({1, *self.macros.values()}, range(1, ALL_SIDES + 1))
        numbers = {key: number for number, key in enumerate(keys, len(self.masters))}
        cost = _NODE_PLACEHOLDER_COST * max(master.cost for master in self.masters)
        self.masters += [node_placeholder(shape, cost, size) for size, shape in numbers]
        return numbers

    def _pays(self, kind: str) -> bool:
        """Whether a counting gadget is smaller than a narrower one with a gate before it."""
        family, signals = COUNTING[kind]
        narrower = self.area(counting_kind(family, signals - 1), signals - 1)
        return not narrower or self.area(kind, signals) < narrower + self.area("and", 3)

    def _macro_size(self, kind: str) -> int:
        """The odd side of a square for a macro with a wire on each side; 0 for any other node."""
        gadgets = (self.masters[number].gadget for number in self._implementations(kind))
        length = min((max(g.height, g.width) for g in gadgets if g), default=0)
        return (length + 2 * round(self.wire_pitch)) | 1 if length >= _MACRO_LENGTH else 0

    def _implementations(self, kind: str) -> list[int]:
        """The numbers of the masters that may implement a kind of node."""
        kinds = _IMPLEMENTATIONS.get(kind, (kind,))
        return [number for each in kinds for number in self._numbers.get(each, ())]

    def matches(self, kind: str, relation: Relation) -> list[Match]:
        """The ways to implement a node whose signals, clockwise, have that relation.

        This is Boolean matching: each master is tried with its ports rotated and flipped in every
        way. The cheapest come first.
        """
        if (kind, relation) not in self._matches:
            count, wanted = len(next(iter(relation))), defaultdict(list)
            for first_port, flips in product(range(count), range(1 << count)):
                ports = [(port - first_port) % count for port in range(count)]
                cells = frozenset(tuple(row[p] ^ flips >> p & 1 for p in ports) for row in relation)
                wanted[cells].append((first_port, flips))
            found = [
                Match(number, first_port, flips)
                for number in sorted(
                    self._implementations(kind), key=lambda n: self.masters[n].cost
                )
                for first_port, flips in wanted.get(self.masters[number].relation, ())
            ]
            if not found:
                raise InputError(f"the {self.tiling.name} library has no {kind} for this board")
            self._matches[kind, relation] = found
        return self._matches[kind, relation]

    def area(self, kind: str, ports: int) -> float:
        """About how many sites a node takes with the wire at its ports; 0 if it has no gadget."""
        masters = map(self.masters.__getitem__, self._implementations(kind))
        cost = min((master.cost for master in masters if len(master.ports) == ports), default=0)
        # On a one-click board, two neighbours also share a whole period of wire between them.
        wire = _WIRE_PER_PORT + self.period * self.one_click / 2
        return cost and cost + ports * wire * self.wire_pitch


def _lattice(gadgets: Sequence[Gadget]) -> int:
    """A bit for each `parity` by which a chain of these gadgets can move a signal."""
    moves = {other ^ first for first, *rest in map(signal_parities, gadgets) for other in rest}
    return sum({1 << (a ^ b) for a in (0, *moves) for b in moves})


@cache
def cell_library_for(tiling: Tiling, one_click: bool) -> CellLibrary:
    """The cell library of the gadgets that ship with Minewire."""
    return CellLibrary(tiling, stock(tiling, one_click=one_click), one_click)
