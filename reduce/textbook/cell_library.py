"""The cell library of the textbook style: one gadget for each job, and the fillings of wires.

Signals flow east and south, and keep their polarity: the upstream cell of each pair is the signal.
Plain wire comes only in whole periods, so a wire of another length needs a *filling* of
phase-shifters. An inverter, and the windows of a one-click board, go into the filling too.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from minewire.core.errors import InputError
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.gadget import Gadget, Side, is_as_thin_as_wire
from minewire.gadgets.kinds import SPECS
from minewire.gadgets.library.catalogue import stock
from minewire.gadgets.wires import WIRES

DOWN, ACROSS = 0, 1

#: Each job's kind of gadget, and the sides of the kind's ports in their order.
JOBS = {
    "variable": ("variable", "E"),
    "cut-off": ("variable", "W"),
    "force-0": ("force-0", "W"),
    "force-1": ("force-1", "W"),
    "tap": ("tap", "WES"),
    "crossover": ("crossover", "WNES"),
    "turn-down": ("bend", "WS"),
    "turn-across": ("bend", "NE"),
    "inverter": ("inverter", "WE"),
    "and": ("and", "WNE"),
    "or": ("or", "WNE"),
    "xor": ("xor", "WNE"),
}


class Master:
    """A gadget in one orientation, with the offset of the port on each side.

    A side without a port takes the offset of the opposite one, or 0.
    """

    def __init__(self, gadget: Gadget) -> None:
        self.gadget, self.height, self.width = gadget, gadget.height, gadget.width
        self.size = self.height, self.width
        offsets = {port.side: port.offset for port in gadget.ports}
        self.north, self.east, self.south, self.west = (
            offsets.get(side, offsets.get(side.opposite, 0)) for side in Side
        )


class Filling(NamedTuple):
    """The pieces that a straight wire needs besides plain periods."""

    pieces: tuple[Master, ...]
    length: int
    #: How far the wire reaches from its middle line: up or left, and, with the line, down or right.
    before: int
    after: int


class TextbookLibrary:
    """A tiling's principal gadgets, turned to do their jobs.

    Where no orientation of a principal gadget fits, the kind's first variant that does stands in.
    """

    def __init__(self, tiling: Tiling, stock: Mapping[str, Sequence[Gadget]], one_click: bool):
        self.tiling, self.one_click = tiling, one_click
        self.period = WIRES[tiling].period
        #: The sites of zeros between gadgets, through which a player gets round them.
        self.gap = int(one_click)
        self._stock = stock
        self._masters = {job: self._find(*wanted)[0] for job, wanted in JOBS.items()}
        self._masters["crossover"] = self._crossover()
        self.plain = [self._straight("wire", axis) for axis in (DOWN, ACROSS)]
        #: For each axis, `inverts` and `leftward`: a filling for each length modulo the period.
        self._fillings = {
            key: self._by_residue(*key)
            for key in product((DOWN, ACROSS), (False, True), (False, True))
        }
        across = self._fillings[ACROSS, False, False].values()
        #: How far a track's wires may reach above its line, and, with the line, below it.
        self.above, self.below = max(f.before for f in across), max(f.after for f in across)

    def __getitem__(self, job: str) -> Master:
        return self._masters[job]

    def filling(
        self, axis: int, length: int, inverts: bool = False, leftward: bool = False
    ) -> Filling:
        """What a wire needs whose length is `length` modulo the period. It may not fit into it.

        The bulk of its pieces lies below it or on its right, unless it is `leftward`.
        """
        return self._fillings[axis, inverts, leftward][length % self.period]

    def _find(self, kind: str, sides: str) -> list[Master]:
        """The orientations of a kind's first gadget that have its ports on these sides."""
        wanted, rows = [Side[side] for side in sides], set(SPECS[kind].relation)
        fitting = [g for g in self._stock.get(kind, ()) if _signal_rows(g, wanted) == rows]
        if not fitting:
            where = ", ".join(sides)
            raise InputError(f"the {self.tiling.name} library has no {kind} with ports at {where}")
        return [Master(gadget) for gadget in fitting if gadget.name == fitting[0].name]

    def _straight(self, kind: str, axis: int, leftward: bool = False) -> Master:
        """A straight piece along an axis, with most of its width on the side asked for."""
        masters = self._find(kind, ("NS", "WE")[axis])
        return (max if leftward else min)(masters, key=lambda master: master.north + master.west)

    def _by_residue(self, axis: int, inverts: bool, leftward: bool) -> dict[int, Filling]:
        """The shortest filling for each length modulo the period.

        A player must learn the phase of each stretch of wire, so there each gets a window.
        """
        window = [self._straight("window", axis)] if self.one_click else []
        if window and not is_as_thin_as_wire(window[0].gadget):
            # Only a window as thin as wire may touch its neighbours.
            window = [self.plain[axis], *window, self.plain[axis]]
        inverter, shifter = (
            self._straight(kind, axis, leftward) for kind in ("inverter", "phase-shifter")
        )
        pieces = [*window, inverter, *window] if inverts else window
        found: dict[int, Filling] = {}
        for _ in range(self.period):
            length = sum(piece.size[axis] for piece in pieces)
            middles = [(s, s.north + s.west) for s in (self.plain[axis], *pieces)]
            before = max(middle for _, middle in middles)
            after = max(master.size[1 - axis] - middle for master, middle in middles)
            found.setdefault(length % self.period, Filling(tuple(pieces), length, before, after))
            shifts = sum(piece.size[axis] for piece in window) % self.period
            pieces = [*pieces, *window] if shifts else [*pieces, shifter, *window]
        if len(found) < self.period:
            raise InputError(f"the {self.tiling.name} library cannot make wires of every length")
        return found

    def _crossover(self) -> Master:
        """The crossover that bends a rail the least, and is most nearly in phase with the tap."""
        tap = self["tap"]

        def faults(master: Master) -> tuple[int, ...]:
            below = (master.height - master.west) - (tap.height - tap.west)
            phases = (below % self.period > 0) + ((master.south - tap.south) % self.period > 0)
            return abs(master.east - master.west), phases, abs(below)

        return min(self._find(*JOBS["crossover"]), key=faults)


def _signal_rows(gadget: Gadget, sides: Sequence[Side]) -> set[tuple[int, ...]] | None:
    """The relation of the signals on these sides, or None unless just those sides have ports."""
    index = {port.side: i for i, port in enumerate(gadget.ports)}
    if len(gadget.ports) != len(sides) or index.keys() != set(sides):
        return None
    return {
        tuple(row[index[side]] ^ (side in (Side.N, Side.W)) for side in sides)
        for row in gadget.own_rows
    }


@cache
def textbook_library_for(tiling: Tiling, one_click: bool) -> TextbookLibrary:
    """The library made of the gadgets that ship with Minewire."""
    return TextbookLibrary(tiling, stock(tiling, one_click), one_click)
