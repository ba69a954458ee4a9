"""The promises of a patch, each stated once. A check gives the way in which one is broken."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from minewire.core.deadline import Deadline
from minewire.core.rules.shapes import Cell
from minewire.gadgets.patch.model import Mines, Patch, row_of, spelled
from minewire.gadgets.patch.solver import PatchSolver
from minewire.verify.promises.table import PEEKS


class GadgetWitness(NamedTuple):
    """Why a promise is broken; `cell` is a row and column of the gadget's picture."""

    reason: str
    cell: Cell | None = None


class Breach(NamedTuple):
    """A witness, with the layouts that bear it out."""

    reason: str
    cell: Cell | None = None
    layouts: tuple[Mines, ...] = ()

    @property
    def witness(self) -> GadgetWitness:
        """What a report keeps of it."""
        return GadgetWitness(self.reason, self.cell)


class Faithful:
    """The promise that there is a layout, and that all that is claimed of the layouts is true.

    Each part is checked under some `clues`, as literals, so that a changed number can be tried.
    """

    def __init__(self, patch: Patch, solver: PatchSolver) -> None:
        self.patch, self.solver = patch, solver

    @cached_property
    def lying(self) -> int:
        """The literal for a layout in which cells that should carry one signal do not."""
        return self.solver.disagreeing(self.patch.alike)

    @cached_property
    def off_table(self) -> int:
        """The literal for a layout that the claimed table does not have."""
        table = self.patch.table
        return self.solver.outside(table) if table else self.solver.any_of([])

    def breach(self, clues: Sequence[int]) -> Breach | None:
        """The first part of the promise that fails."""
        return self.missing_layout(clues) or self.lie(clues) or self.wrong_row(clues)

    def missing_layout(self, clues: Sequence[int]) -> Breach | None:
        """A stated layout does not fit the clues, or no layout does."""
        for mines in self.patch.stated:
            if not self.solver.sat.solve([*clues, *self.solver.literals(mines)]):
                row = self.patch.describe(mines)
                return Breach(f"the picture's layout for {row} does not fit its clues")
        return None if self.solver.sat.solve(clues) else Breach("there is no layout")

    def lie(self, clues: Sequence[int]) -> Breach | None:
        """A cell goes against most of those that should carry the same signal."""
        if (mines := self.solver.find([self.lying, *clues])) is None:
            return None
        group = next(g for g in self.patch.alike if len(set(row_of(g, mines))) > 1)
        sides = ([signal for signal in group if signal.value(mines) == bit] for bit in (1, 0))
        (liar, *_), (honest, *_) = sorted(sides, key=len)
        state = {True: "a mine", False: "safe"}
        reason = (
            f"the {liar} at {self.patch.place(liar.cell)} can be {state[liar.cell in mines]}"
            f" while the {honest} at {list(honest.cell)} is {state[honest.cell in mines]}"
        )
        return Breach(reason, liar.cell, (mines,))

    def wrong_row(self, clues: Sequence[int]) -> Breach | None:
        """The claimed table lacks a row that has a layout, or has a row that has none."""
        if self.patch.table is None:
            return None
        columns, rows = self.patch.table
        if (mines := self.solver.find([self.off_table, *clues])) is not None:
            values = spelled(columns, row_of(columns, mines))
            return Breach(f"{values} has a layout but is no row of the table", None, (mines,))
        for row in rows:
            if not self.solver.sat.solve([*clues, *map(self.solver.literal, columns, row)]):
                return Breach(f"the table's row {spelled(columns, row)} has no layout")
        return None


def not_parsimonious(patch: Patch, layouts: Iterable[Mines]) -> Breach | None:
    """Two layouts for the same inputs."""
    first: dict[tuple[int, ...], Mines] = {}
    for mines in layouts:
        given = row_of(patch.inputs, mines)
        if differing := first.setdefault(given, mines) ^ mines:
            cell = min(differing - patch.exposed or differing)
            subject = spelled(patch.inputs, given) or "the figure"
            reason = f"{subject} has two layouts, which differ at {patch.place(cell)}"
            return Breach(reason, cell, (first[given], mines))
    return None


def not_balanced(patch: Patch, layouts: Sequence[Mines]) -> Breach | None:
    """Two layouts with different numbers of mines."""
    totals = [patch.total(mines) for mines in layouts]
    for mines, total in zip(layouts, totals, strict=True):
        if total != totals[0]:
            one, other = patch.describe(layouts[0]), patch.describe(mines)
            reason = f"{totals[0]} mines for {one}, but {total} for {other}"
            return Breach(reason, None, (layouts[0], mines))
    return None


def not_silent(patch: Patch, layouts: Iterable[Mines], but: Container[Cell] = ()) -> Breach | None:
    """A covered cell for which no one number fits all the layouts in which it is safe."""
    cells = [cell for cell in patch.covered if cell not in patch.exposed and cell not in but]
    # For each cell, the numbers that fit the layouts so far, and the first of those layouts.
    fitting: dict[Cell, tuple[frozenset[int], Mines]] = {}
    for mines in layouts:
        for cell in (cell for cell in cells if cell not in mines):
            numbers = patch.numbers(cell, mines)
            usual, earlier = fitting.get(cell, (numbers, mines))
            if not usual & numbers:
                one = f"{_either(usual)} for {patch.describe(earlier)}"
                other = f"{_either(numbers)} for {patch.describe(mines)}"
                reason = f"the cell {patch.place(cell)} shows {one}, but {other}"
                return Breach(reason, cell, (earlier, mines))
            fitting[cell] = usual & numbers, earlier
    return None


def _either(numbers: Iterable[int]) -> str:
    return " or ".join(map(str, sorted(numbers)))


def guard_cell(patch: Patch, layouts: Sequence[Mines], value: int) -> Cell | None:
    """A cell that is safe just when the first port has that value, and then shows the second."""
    guard, secret = patch.ports
    for cell in (cell for cell in patch.covered if cell not in patch.exposed):
        if all((cell not in mines) == (guard.value(mines) == value) for mines in layouts):
            shown = {(secret.value(m), patch.numbers(cell, m)) for m in layouts if cell not in m}
            numbers = dict(shown)
            if len(shown) == len(numbers) == 2 and numbers[0].isdisjoint(numbers[1]):
                return cell
    return None


def not_a_peek(patch: Patch, layouts: Sequence[Mines]) -> Breach | None:
    """A value of the guard for which no cell shows the secret, or a third cell that tells."""
    if len(patch.ports) != 2:
        return Breach("a peek has two ports: the guard, then the secret")
    cells = [guard_cell(patch, layouts, value) for value in (0, 1)]
    if None in cells:
        guard, secret = (port.name for port in patch.ports)
        return Breach(f"no cell is safe just when {guard}={cells.index(None)}, and shows {secret}")
    return not_silent(patch, layouts, but=[cell for cell in cells if cell])


def loose_flags(patch: Patch, deadline: Deadline | None) -> Iterator[Cell]:
    """The flags under which the clues force no mine. Trustable ones come first, and are trusted."""
    solver, trusted = PatchSolver(patch.with_flags_erased(), deadline), list[int]()
    for cell in sorted(patch.flags, key=lambda cell: cell not in patch.trustable):
        if solver.sat.solve([-solver.variable[cell], *trusted]):
            yield cell
            if cell in patch.trustable:
                trusted.append(solver.variable[cell])


#: The promises that are read off the list of layouts.
_FROM_LAYOUTS: dict[str, Callable[[Patch, Sequence[Mines]], Breach | None]] = {
    "parsimonious": not_parsimonious,
    "balanced": not_balanced,
    "silent": not_silent,
    PEEKS: not_a_peek,
}
#: All that can be proved of a patch.
PATCH_PROMISES = ("faithful", *_FROM_LAYOUTS, "self-evident")


class Proof(NamedTuple):
    """What was found out about some promises."""

    #: Whether each is kept. None is undecided.
    kept: dict[str, bool | None]
    witnesses: dict[str, GadgetWitness]
    #: The trustable flags that had to be trusted.
    trusted: tuple[Cell, ...]


def prove(
    patch: Patch,
    solver: PatchSolver,
    promises: Iterable[str],
    layouts: Iterable[Mines],
    is_complete: bool,
) -> Proof:
    """Prove or refute promises. If the layouts are not complete, some can only be refuted."""
    listed = sorted(layouts, key=lambda mines: (row_of(patch.ports, mines), sorted(mines)))
    kept: dict[str, bool | None] = {}
    witnesses, trusted = {}, []
    for name in promises:
        solver.sat.deadline.check()
        breach = None
        if name in _FROM_LAYOUTS:
            breach = _FROM_LAYOUTS[name](patch, listed)
        elif name == "faithful":
            breach = Faithful(patch, solver).breach(list(solver.clues.values()))
        else:
            assert name == "self-evident", f"{name} is no promise of a patch"
            for cell in loose_flags(patch, solver.sat.deadline):
                if cell not in patch.trustable:
                    at = patch.place(cell)
                    breach = Breach(f"the clues allow no mine under the flag at {at}", cell)
                    break
                trusted.append(cell)
        if breach:
            kept[name], witnesses[name] = False, breach.witness
        else:
            kept[name] = True if is_complete or name not in _FROM_LAYOUTS else None
    return Proof(kept, witnesses, tuple(trusted))
