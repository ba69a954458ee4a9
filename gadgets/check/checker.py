"""The proof of a gadget: its relation, its five promises, and its contacts."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.errors import InputError
from minewire.core.rules.tiling import Cell
from minewire.gadgets.check.contacts import Contacts
from minewire.gadgets.check.reach import out_of_reach, outset_for
from minewire.gadgets.check.strays import OwnClues
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.kinds import PEEK, kind_fault
from minewire.gadgets.lattice import around
from minewire.gadgets.library.catalogue import stock
from minewire.verify.promises.table import ONE_CLICK, PEEKS, Choice, Traits, choose_promises

# These promises are read off a list of all layouts, and stay undecided if it grows too long.
FROM_LAYOUTS, MAX_LAYOUTS = frozenset({"parsimonious", "balanced", "silent", PEEKS}), 4096


class GadgetWitness(NamedTuple):
    """Why a promise is broken; `cell` is a row and column of the gadget's picture."""

    reason: str
    cell: Cell | None = None


@dataclass(frozen=True)
class GadgetReport:
    """What the checker found out about one gadget."""

    gadget: Gadget
    #: The promises looked at: by default five, and one-click if declared. None is undecided.
    promises: Mapping[str, bool | None]
    witnesses: Mapping[str, GadgetWitness]
    #: How many contacts with library gadgets, in all orientations, were checked.
    contacts: int
    #: What is wrong besides the promises: a contact, or a relation that its kind does not have.
    faults: tuple[str, ...]

    @property
    def ok(self) -> bool:
        """Whether it breaks exactly the promises that it declares, and nothing else is wrong."""
        declared = self.gadget.breaks.intersection(self.promises)
        return not self.faults and set(self.witnesses) == declared


def check_gadget(
    gadget: Gadget, timeout: float | None = None, *, promises: Choice = None
) -> GadgetReport:
    """Prove a gadget from its own clues alone, and in every contact with the library.

    `promises` names those to look at; by default, all that the gadget makes.
    """
    return check_gadgets([gadget], timeout, promises=promises)[0]


def check_gadgets(
    gadgets: Iterable[Gadget], timeout: float | None = None, *, promises: Choice = None
) -> list[GadgetReport]:
    """Like `check_gadget`; the gadgets are also checked in contact with each other."""
    listed, deadline = list(gadgets), Deadline(timeout)
    for odd in (gadget for gadget in listed if not isinstance(gadget, Gadget)):
        cause = "see read_gadget, and for a printed figure check_figure"
        raise InputError(f"expected a Gadget, not {type(odd).__name__}; {cause}")
    chosen = None if promises is None else [p.name for p in choose_promises(promises)]
    contacts = {
        tiling: Contacts(
            [gadget for kind in stock(tiling).values() for gadget in kind]
            + [gadget for gadget in listed if gadget.tiling is tiling]
        )
        for tiling in {gadget.tiling for gadget in listed}
    }
    reports = []
    for gadget in listed:
        prover = _GadgetProver(gadget, deadline, chosen)
        witnesses = prover.witnesses()
        count, faults = contacts[gadget.tiling].check(gadget)
        kept: dict[str, bool | None] = {name: name not in witnesses for name in prover.promises}
        if len(prover.layouts) == MAX_LAYOUTS:
            faults.append(f"it has {MAX_LAYOUTS} layouts or more, too many for a gadget")
            kept.update({name: None for name in FROM_LAYOUTS if kept.get(name)})
        size = gadget.height, gadget.width
        if fault := kind_fault(gadget.kind, gadget.relation, gadget.ports, size, gadget.tiling):
            faults.append(fault)
        reports.append(GadgetReport(gadget, kept, witnesses, count, tuple(faults)))
    return reports


def find_witnesses(gadget: Gadget, deadline: Deadline | None = None) -> dict[str, GadgetWitness]:
    """A witness for each promise that the gadget breaks.

    A layout here is any that fits the gadget's own clues and flags, whatever lies outside. So what
    is proved holds beside any neighbour.
    """
    return _GadgetProver(gadget, deadline).witnesses()


class _OwnLayout(NamedTuple):
    signals: tuple[int, ...]
    mines: frozenset[Cell]


class _GadgetProver:
    """Lists the layouts of a gadget, and reads the promises off them."""

    def __init__(self, gadget: Gadget, deadline: Deadline | None, choice: Choice = None) -> None:
        self.gadget, self.deadline = gadget, deadline
        traits = Traits(gadget.one_click, peeks=gadget.kind == PEEK)
        self.promises = [promise.name for promise in choose_promises(choice, traits)]
        self.clues = clues = OwnClues(gadget, deadline)
        self.flags = clues.flags
        listing = clues.sat.variable()
        self.layouts: list[_OwnLayout] = []
        while len(self.layouts) < MAX_LAYOUTS and clues.sat.solve([listing, *self.flags.values()]):
            true = clues.sat.model()
            mines = frozenset(cell for cell, v in clues.variable.items() if v in true)
            self.layouts.append(_OwnLayout(clues.signals(true), mines))
            clues.sat.add([-listing, *(-v if v in true else v for v in clues.variable.values())])
        clues.sat.add([-listing])

    def witnesses(self) -> dict[str, GadgetWitness]:
        checks = {
            "faithful": self.unfaithful,
            "parsimonious": self.ambiguous,
            "balanced": self.unbalanced,
            "silent": self.telling,
            "self-evident": self.loose_flag,
            PEEKS: self.wrong_peek,
            ONE_CLICK: self.sealed,
        }
        return {name: witness for name in self.promises if (witness := checks[name]())}

    def _show(self, signals: tuple[int, ...], inputs_only: bool = False) -> str:
        return " ".join(
            f"{port.name}={value}"
            for port, value in zip(self.gadget.ports, signals, strict=True)
            if port.is_input or not inputs_only
        )

    def unfaithful(self) -> GadgetWitness | None:
        gadget, clues, flags = self.gadget, self.clues, list(self.flags.values())
        for row, literals in zip(gadget.relation, clues.stated, strict=True):
            if not clues.sat.solve(literals):
                return GadgetWitness(
                    f"the picture's layout for {self._show(row)} does not fit its clues"
                )
        for port in gadget.ports:
            own, outer = gadget.pair(port)
            for sign in (1, -1):
                if clues.sat.solve([*flags, *(sign * clues.variable[p] for p in (own, outer))]):
                    held = "two mines" if sign > 0 else "no mine"
                    return GadgetWitness(f"the pair of the port {port.name} can hold {held}", own)
        outside = clues.sat.variable()
        for own_row in gadget.own_rows:
            differs = (v if bit else -v for v, bit in zip(clues.outer, own_row, strict=True))
            clues.sat.add([-outside, *differs])
        if clues.sat.solve([outside, *flags]):
            shown = self._show(clues.signals(clues.sat.model()))
            return GadgetWitness(f"{shown} has a layout but is no row of the table")
        return None

    def ambiguous(self) -> GadgetWitness | None:
        # The outputs of a gadget without inputs are a free choice, as a variable's is.
        ports = self.gadget.ports
        given = [i for i, port in enumerate(ports) if port.is_input] or range(len(ports))
        first: dict[tuple[int, ...], _OwnLayout] = {}
        for layout in self.layouts:
            other = first.setdefault(tuple(layout.signals[i] for i in given), layout)
            if other is not layout:
                cell = min(layout.mines ^ other.mines, key=lambda p: (min(p) < 0, p))
                shown = self._show(layout.signals, inputs_only=len(given) < len(ports))
                return GadgetWitness(f"{shown} has two layouts, which differ at {list(cell)}", cell)
        return None

    def unbalanced(self) -> GadgetWitness | None:
        height, width = self.gadget.covered.shape
        outer = {self.gadget.pair(port)[1] for port in self.gadget.ports}
        totals = {
            sum((0 <= r < height and 0 <= c < width) or (r, c) in outer for r, c in mines): signals
            for signals, mines in sorted(self.layouts, key=lambda layout: layout.signals)
        }
        for (a, first), (b, second) in combinations(sorted(totals.items()), 2):
            return GadgetWitness(
                f"{a} mines for {self._show(first)}, but {b} for {self._show(second)}"
            )
        return None

    def _numbers(self) -> Iterator[tuple[Cell, tuple[int, ...], int]]:
        """For each layout and each covered cell that is safe in it, the signals and its number."""
        covered = [(r, c) for r, c in np.argwhere(self.gadget.covered).tolist()]
        for signals, mines in self.layouts:
            for cell in (cell for cell in covered if cell not in mines):
                yield cell, signals, len(mines.intersection(around(self.gadget.tiling, cell)))

    def telling(self, but: Container[Cell] = ()) -> GadgetWitness | None:
        shown: dict[Cell, tuple[int, tuple[int, ...]]] = {}
        for cell, signals, number in self._numbers():
            usual, other = shown.setdefault(cell, (number, signals))
            if number != usual and cell not in but:
                reason = (
                    f"the cell {list(cell)} shows {usual} for {self._show(other)},"
                    f" but {number} for {self._show(signals)}"
                )
                return GadgetWitness(reason, cell)
        return None

    def wrong_peek(self) -> GadgetWitness | None:
        if len(self.gadget.ports) != 2:
            return GadgetWitness("a peek has two ports: the guard, then the secret")
        shown: dict[Cell, set[tuple[tuple[int, ...], int]]] = {}
        for cell, signals, number in self._numbers():
            shown.setdefault(cell, set()).add((signals, number))
        guard, secret = (port.name for port in self.gadget.ports)
        guards = []
        for value in (0, 1):
            fitting = [
                cell
                for cell, seen in shown.items()
                if sorted(signals for signals, _ in seen) == [(value, 0), (value, 1)]
                and len({number for _, number in seen}) == 2
                and all(cell not in mines for signals, mines in self.layouts if signals[0] == value)
            ]
            if not fitting:
                return GadgetWitness(
                    f"no cell is safe just when {guard}={value}, and shows {secret}"
                )
            guards.append(fitting[0])
        return self.telling(but=guards)

    def loose_flag(self) -> GadgetWitness | None:
        for cell, v in self.flags.items():
            if self.clues.sat.solve([-v]):
                return GadgetWitness(
                    f"the clues allow no mine under the flag at {list(cell)}", cell
                )
        return None

    def sealed(self) -> GadgetWitness | None:
        outset = outset_for(self.gadget.kind)
        for cell in out_of_reach(self.gadget, outset, self.deadline):
            return GadgetWitness(f"a player never decides the cell {list(cell)}", cell)
        return None
