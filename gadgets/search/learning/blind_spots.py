"""Why a player is stuck on a candidate, and the clauses that forbid that wherever it could recur.

A *doubt* is a set of flips that turns a stated layout into one that the player cannot rule out.
If all the cells that would notice some doubts are flags, covered, or flipped by one of them, then
no flipped cell is ever decided: the first would still have its doubt.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.rules.cells import is_clue
from minewire.core.rules.constraint import Constraint
from minewire.core.rules.shapes import Cell
from minewire.core.sat.solver import Sat
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.lattice import around, site_rule
from minewire.gadgets.orient import symmetries
from minewire.gadgets.search.encoding.formula import FALSE, Formula
from minewire.gadgets.search.encoding.numbers import noticing
from minewire.gadgets.search.encoding.unknowns import Unknowns
from minewire.gadgets.wires import WIRES

#: Cells, each with +1 where a mine appears and -1 where one vanishes.
Doubt = tuple[tuple[Cell, int], ...]

_PER_CANDIDATE = 4


class Doubter:
    """The layouts that a player, who has all but the `missed` cells, cannot tell apart."""

    def __init__(self, gadget: Gadget, missed: Collection[Cell], deadline: Deadline) -> None:
        self.tiling, self.missed, self.sat = gadget.tiling, set(missed), Sat(deadline)
        wire, parts, sat = WIRES[self.tiling], self.tiling.parts, self.sat
        margin = 2 * wire.margin
        states = gadget.wired(margin).states
        self.layouts = [
            {(r - margin, c - margin * parts) for r, c in np.argwhere(state).tolist()}
            for state in states
        ]
        cells = [*missed, *((r, c) for r, c in np.argwhere(gadget.covered).tolist())]
        self.variable = {cell: sat.variable() for cell in cells}
        self.own = [self.variable[gadget.pair(port)[0]] for port in gadget.ports]
        #: The literals of the wires' covered cells outside the box, which follow their ports.
        self.beyond: dict[Cell, int] = {}
        for (port, own), n in product(zip(gadget.ports, self.own, strict=True), range(margin)):
            site = port.site(gadget.height, gadget.width)
            for cell, phase in wire.section(site, port.side.step, n + 1, parts):
                if phase is not None:
                    self.beyond[cell] = -own if phase else own
        #: While this holds, a missed clue is flipped or else notices nothing.
        self.alone = sat.variable()
        literals, mines = self.variable | self.beyond, self.layouts[0]
        rule, shown = site_rule(self.tiling), gadget.wired_cells(margin)
        for row, column in {other for cell in cells for other in around(self.tiling, cell)}:
            if is_clue(number := shown[row + margin, column + margin * parts]):
                clue = row, column
                seen = tuple(((row + i, column + j), w) for (i, j), w in rule.sight.steps(clue))
                known = {cell: int(cell in mines) for cell, _ in seen if cell not in literals}
                says = Constraint(seen, rule.allowed[number]).given(known)
                unless = [-self.alone, literals[clue]] if clue in self.missed else []
                for clause in says.clauses(literals.__getitem__):
                    sat.add([*unless, *clause])

    def families(self) -> Iterator[list[Doubt]]:
        """Some small sets of doubts, each of which keeps the player from all that it flips."""
        left = set(self.missed)
        for _ in range(_PER_CANDIDATE):
            if not left or not (doubt := self._doubt(left, [self.alone])):
                break
            left -= dict(doubt).keys()
            yield [doubt]
        if left == self.missed and (family := self._closed()):
            yield family

    def _closed(self) -> list[Doubt] | None:
        family: list[Doubt] = []
        wanted, flipped, noticed = self.missed, set[Cell](), set[Cell]()
        while wanted:
            if not (doubt := self._doubt(wanted, [])):
                return None
            family.append(doubt)
            flipped |= dict(doubt).keys()
            noticed.update(noticing(self.tiling, doubt))
            wanted = (noticed & self.missed) - flipped - self.layouts[0]
        return family

    def _doubt(self, cells: Collection[Cell], assume: Sequence[int]) -> Doubt | None:
        """A doubt about one of `cells`; if possible, one that leaves the ports as they are."""
        sat, some = self.sat, self.sat.variable()
        first = self._stated(self.layouts[0])
        sat.add([-some, *(-first[cell] for cell in cells)])
        for fixed in True, False:
            found = []
            for mines in self.layouts:
                stated = self._stated(mines)
                ports = [literal for literal in stated.values() if abs(literal) in self.own] * fixed
                if broken := self._fewest(stated.values(), [*assume, some, *ports]):
                    moved = [*stated.items(), *self._stated_beyond(mines)]
                    ways = ((p, -1 if p in mines else 1) for p, held in moved if held in broken)
                    found.append(tuple(sorted(ways)))
            if found:
                return min(found, key=len)
        return None

    def _stated(self, mines: set[Cell]) -> dict[Cell, int]:
        return {cell: v if cell in mines else -v for cell, v in self.variable.items()}

    def _stated_beyond(self, mines: set[Cell]) -> Iterator[tuple[Cell, int]]:
        return ((cell, v if cell in mines else -v) for cell, v in self.beyond.items())

    def _fewest(self, stated: Collection[int], assume: Sequence[int]) -> set[int]:
        """A minimal set of the `stated` literals that can fail together, if there is any."""
        sat, broken, narrowing = self.sat, set[int](), list[int]()
        while sat.solve([*assume, *narrowing]):
            true = sat.model()
            broken = {literal for literal in stated if (abs(literal) in true) != (literal > 0)}
            narrowing = [sat.variable(), *(lit for lit in stated if lit not in broken)]
            sat.add([-narrowing[0], *broken])
        return broken


class BlindSpots:
    """The families of doubts that have been ruled out so far."""

    def __init__(self, formula: Formula, unknowns: Unknowns) -> None:
        self.formula, self.unknowns, self.tiling = formula, unknowns, unknowns.goal.tiling
        self._box = set(unknowns.box)
        self._possible: dict[Doubt, int] = {}

    def learn(self, gadget: Gadget, missed: Collection[Cell], deadline: Deadline) -> bool:
        """Rule out what keeps a player from the `missed` cells. False if that is not understood."""
        if "parsimonious" not in self.unknowns.goal.promises:
            return False  # Elsewhere, a doubt about covered cells alone may be harmless.
        families = list(Doubter(gadget, missed, deadline).families())
        for family in families:
            cells = {cell for doubt in family for cell, _ in doubt}
            if cells <= self._box:
                self._forbid_everywhere(family)
            else:
                self._forbid_at_ports(family, gadget, min(cells.intersection(missed)))
        return bool(families)

    def _forbid_everywhere(self, family: Sequence[Doubt]) -> None:
        tiling, parts = self.tiling, self.tiling.parts
        for turn in symmetries(tiling).values():
            turned = [tuple((turn.cell(p, parts), way) for p, way in doubt) for doubt in family]
            cells = {cell for doubt in turned for cell, _ in doubt}
            near = set().union(*(noticing(tiling, doubt) for doubt in turned)) - cells
            top, left = min(cells)
            for i, j in ((r - top, c - left) for r, c in self._box if (c - left) % parts == 0):
                if all((r + i, c + j) in self.unknowns.used for r, c in near) and all(
                    (r + i, c + j) in self._box for r, c in cells
                ):
                    moved = [tuple(((r + i, c + j), way) for (r, c), way in d) for d in turned]
                    self._forbid(moved, [-self.unknowns.used[r + i, c + j] for r, c in near])

    def _forbid_at_ports(self, family: Sequence[Doubt], gadget: Gadget, stuck: Cell) -> None:
        """Doubts that run out along a wire need the ports there, and `stuck` not to be covered."""
        unknowns = self.unknowns
        cells = {cell for doubt in family for cell, _ in doubt}
        near = set().union(*(noticing(self.tiling, doubt) for doubt in family)) - cells
        unless = [-unknowns.used[cell] for cell in near if cell in self._box]
        unless += [-places[p] for p, places in zip(gadget.ports, unknowns.places, strict=True)]
        if gadget.flags[stuck]:
            unless += [-bit for bit in unknowns.bits[stuck]]
        else:
            unless.append(unknowns.used.get(stuck, FALSE))
        self._forbid([tuple(flip for flip in d if flip[0] in self._box) for d in family], unless)

    def _forbid(self, family: Sequence[Doubt], unless: Sequence[int]) -> None:
        bits, empty = self.unknowns.bits, [FALSE] * len(self.unknowns.rows)
        for doubt in family:
            if doubt not in self._possible:
                possible = self._possible[doubt] = self.formula.sat.variable()
                for row in self.unknowns.rows:
                    self.formula.add([possible, *(w * bits.get(p, empty)[row] for p, w in doubt)])
        self.formula.add([*unless, *(-self._possible[doubt] for doubt in family)])
