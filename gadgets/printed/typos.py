"""Why a figure is not faithful, and which one number or letter is most likely at fault."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from minewire.core.errors import InputError
from minewire.core.rules.tiling import Cell
from minewire.formats.figures.figure import Figure, Letter
from minewire.gadgets.check.checker import GadgetWitness
from minewire.gadgets.gadget import MAX_ROWS
from minewire.gadgets.kinds import PEEK, Relation
from minewire.gadgets.printed.clues import FigureClues, Mines
from minewire.gadgets.printed.naming import best_match
from minewire.gadgets.printed.ports import FigurePort


class Refutation(NamedTuple):
    """A witness, and every cell that may be the one at fault."""

    witness: GadgetWitness
    suspects: tuple[Cell, ...] = ()


class _Repair(NamedTuple):
    cell: Cell
    number: int
    relation: Relation


class NearMiss(NamedTuple):
    """Changes of one number, each of which would make a figure of no known kind a known one."""

    #: The changes and the kind, in words.
    remark: str
    cells: tuple[Cell, ...]


def place(figure: Figure, cell: Cell) -> str:
    """A cell as messages name it."""
    return f"{list(cell)} (line {figure.lines[cell[0]]})"


class Faithfulness:
    """Whether a figure has a layout, letters that tell the truth, and the table that is claimed."""

    def __init__(self, clues: FigureClues, ports: Sequence[FigurePort]) -> None:
        self.clues, self.figure, self.ports = clues, clues.figure, ports
        signals = {
            name: (cell, literal < 0)
            for name, cells in clues.letters.items()
            for cell, literal in islice(cells.items(), 1)
        } | {port.name: (port.cell, port.negated) for port in ports}
        table = self.figure.claims.table
        self.names = (table and table.names) or tuple(port.name for port in ports)
        if table and len(table.rows[0]) != len(self.names):
            has = f"{len(ports)} ports: {', '.join(self.names)}" if ports else "no port"
            raise InputError(
                f"the table has {len(table.rows[0])} columns, but the figure has {has}"
            )
        if unknown := [name for name in self.names if name not in signals]:
            raise InputError(f"the table names {unknown[0]}, which is no port or letter")
        self.columns = [signals[name] for name in self.names]

    def refute(self) -> Refutation | None:
        """Why the figure is not faithful, if it is not."""
        clues, printed = self.clues, list(self.clues.printed.values())
        if clues.find(printed) is None:
            suspects = self._conflict()
            cause = "there is no layout"
            return self._wrong_number(cause, suspects) or self._contradiction(cause, suspects)
        if (mines := clues.find([clues.lying, *printed])) is not None:
            witness, liars = self._lie(mines)
            if self._is_only_liar(liars[0]):
                return Refutation(witness, (liars[0],))
            repair = self._wrong_number("the letters do not hold", list(clues.printed))
            return repair or Refutation(witness, liars)
        if unmet := self._unmet(printed):
            repair = self._wrong_number(unmet, list(clues.printed))
            return repair or Refutation(GadgetWitness(unmet))
        return None

    def near_miss(self, rows: int) -> NearMiss | None:
        """How one other number gives a known kind with at least so many rows, if it does."""
        found = []
        for repair in self._repairs(list(self.clues.printed)):
            match = best_match(self.figure, self.ports, repair.relation)
            if match and match.kind != PEEK and len(repair.relation) >= rows:
                found.append((repair, match.kind))
        if not found:
            return None
        _, kind = max(found, key=lambda each: len(each[0].relation))
        best = {repair.cell: repair.number for repair, each in found if each == kind}
        return NearMiss(f"it would be of the kind {kind!r} if {self._changes(best)}", tuple(best))

    def _rows(self, assume: Sequence[int], columns: Sequence[tuple[Cell, bool]]) -> Relation:
        layouts = islice(self.clues.listing(assume, [cell for cell, _ in columns]), MAX_ROWS + 1)
        return tuple(tuple(int((p in m) != negated) for p, negated in columns) for m in layouts)

    def _unmet(self, assume: Sequence[int]) -> str | None:
        """Which claim about the relation fails with these numbers, if any."""
        _, _, table, kind = self.figure.claims
        if table:
            rows = set(self._rows(assume, self.columns))
            for odd, cause in (
                (rows - set(table.rows), "{} has a layout but is no row of the table"),
                (set(table.rows) - rows, "the table's row {} has no layout"),
            ):
                if odd:
                    values = zip(self.names, min(odd), strict=True)
                    return cause.format(" ".join(f"{name}={bit}" for name, bit in values))
        if kind:
            relation = self._rows(assume, [(port.cell, port.negated) for port in self.ports])
            if best_match(self.figure, self.ports, relation) is None:
                return f"the relation is not that of the kind {kind}"
        return None

    def _conflict(self) -> list[Cell]:
        """Clues that contradict each other, none of which can be spared."""
        printed, sat = self.clues.printed, self.clues.sat
        needed: list[Cell] = []
        rest = list(printed)
        while rest:
            cell = rest.pop()
            if sat.solve([printed[p] for p in (*needed, *rest)]):
                needed.append(cell)
            else:
                core = set(sat.core())
                rest = [p for p in rest if printed[p] in core]
        return sorted(needed)

    def _contradiction(self, cause: str, cells: Sequence[Cell]) -> Refutation:
        others = "".join(f", {list(cell)}" for cell in cells[1:6]) + ", ..." * (len(cells) > 6)
        at = place(self.figure, cells[0])
        fault = f"the clues at {at}{others} contradict each other"
        if not others:
            fault = f"the {self.figure.board.cells[cells[0]]} at {at} cannot be met"
        return Refutation(GadgetWitness(f"{cause}: {fault}", cells[0]), tuple(cells))

    def _repairs(self, cells: Sequence[Cell]) -> Iterator[_Repair]:
        """Each change of one number that makes the figure faithful."""
        clues = self.clues
        for cell in cells:
            rest = [literal for other, literal in clues.printed.items() if other != cell]
            near, flags = clues.near(cell), int(clues.flags[cell])
            counts = {
                len(m.intersection(near)) for m in clues.listing([clues.truthful, *rest], near)
            }
            for number in sorted({flags + n for n in counts} - {self.figure.board.cells[cell]}):
                assume = [*rest, clues.shows(cell, number)]
                if clues.find([clues.lying, *assume]) is None and not self._unmet(assume):
                    yield _Repair(cell, number, self._rows(assume, self.columns))

    def _wrong_number(self, cause: str, cells: Sequence[Cell]) -> Refutation | None:
        repairs = list(self._repairs(cells))
        if not repairs:
            return None
        most = max(len(repair.relation) for repair in repairs)
        best = {cell: number for cell, number, relation in repairs if len(relation) == most}
        reason = f"{cause}; it would be faithful if {self._changes(best)}"
        return Refutation(GadgetWitness(reason, next(iter(best))), tuple(best))

    def _changes(self, numbers: Mapping[Cell, int]) -> str:
        return ", or ".join(
            f"the {self.figure.board.cells[cell]} at {place(self.figure, cell)} were {number}"
            for cell, number in islice(numbers.items(), 3)
        )

    def _lie(self, mines: Mines) -> tuple[GadgetWitness, tuple[Cell, ...]]:
        """The cells that go against most of the others with their letter, in a layout."""
        letters = self.figure.letters
        liars = []
        for cells in self.clues.letters.values():
            ones = [cell for cell in cells if (cell in mines) != letters[cell].negated]
            few, most = sorted((ones, [cell for cell in cells if cell not in ones]), key=len)
            liars += [(cell, most[0]) for cell in few]
        cell, honest = liars[0]
        state = {True: "a mine", False: "safe"}
        reason = (
            f"the {letters[cell]} at {place(self.figure, cell)} can be {state[cell in mines]}"
            f" while the {letters[honest]} at {list(honest)} is {state[honest in mines]}"
        )
        if truth := self._true_letter(cell):
            reason += f"; the clues make it {truth}"
        return GadgetWitness(reason, cell), tuple(cell for cell, _ in liars)

    def _always_equal(self, a: int, b: int) -> bool:
        printed = self.clues.printed.values()
        return not any(self.clues.sat.solve([sign * a, -sign * b, *printed]) for sign in (1, -1))

    def _true_letter(self, cell: Cell) -> Letter | None:
        """The letter that a cell does follow, judged by another cell that bears it."""
        own = self.clues.variable[cell]
        for name, cells in self.clues.letters.items():
            other = next((literal for p, literal in cells.items() if p != cell), None)
            for negated in (False, True):
                if other and self._always_equal(-own if negated else own, other):
                    return Letter(name, negated)
        return None

    def _is_only_liar(self, cell: Cell) -> bool:
        """Whether all other letters tell the truth, and the cell is not fixed."""
        for cells in self.clues.letters.values():
            others = [literal for p, literal in cells.items() if p != cell]
            if not all(self._always_equal(others[0], literal) for literal in others[1:]):
                return False
        printed = list(self.clues.printed.values())
        # A wrong number that fixes a wire may leave a single letter lying too.
        return len(self._rows(printed, [(cell, False)])) == 2
