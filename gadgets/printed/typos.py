"""Why a figure is not faithful, and which one number or letter is most likely at fault."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from minewire.core.rules.shapes import Cell
from minewire.formats.figures.figure import Figure
from minewire.gadgets.gadget import MAX_ROWS
from minewire.gadgets.kinds import PEEK, Relation
from minewire.gadgets.patch.model import Patch, Signal, row_of
from minewire.gadgets.patch.promises import Breach, Faithful, GadgetWitness
from minewire.gadgets.patch.solver import PatchSolver
from minewire.gadgets.printed.naming import best_match
from minewire.gadgets.printed.ports import FigurePort
from minewire.gadgets.recognise import Match


class Diagnosis(NamedTuple):
    """What is wrong in words, and every cell that may be the one at fault."""

    reason: str
    suspects: tuple[Cell, ...] = ()
    #: Whether it names one change that would make the figure faithful.
    is_typo: bool = False

    @property
    def witness(self) -> GadgetWitness:
        """The reason, with the likeliest suspect."""
        return GadgetWitness(self.reason, next(iter(self.suspects), None))


class _Repair(NamedTuple):
    """Another number for one clue, and the relation that the figure then has."""

    cell: Cell
    number: int
    relation: Relation
    match: Match | None


class Proofreader:
    """Tries other numbers and letters in a figure, whose solver has retractable clues."""

    def __init__(
        self, figure: Figure, ports: Sequence[FigurePort], patch: Patch, solver: PatchSolver
    ) -> None:
        self.figure, self.ports, self.patch, self.solver = figure, ports, patch, solver
        self.faithful, self.printed = Faithful(patch, solver), list(solver.clues.values())

    def diagnose(self) -> Diagnosis | None:
        """Why the figure is not faithful, or not of the kind that is claimed, if so."""
        if breach := self.faithful.missing_layout(self.printed):
            suspects = self._contradicting_clues()
            repair = self._wrong_number(breach.reason, self._repairs(suspects))
            return repair or self._contradiction(breach.reason, suspects)
        if breach := self.faithful.lie(self.printed):
            return self._untrue_letters(breach)
        if unmet := self._unmet_claim(self.printed):
            return self._wrong_number(unmet, self._repairs(self.solver.clues)) or Diagnosis(unmet)
        return None

    def near_miss(self, rows: int) -> Diagnosis | None:
        """How one other number gives a known kind with at least so many rows, if it does."""
        found = [
            (repair, repair.match.kind)
            for repair in self._repairs(self.solver.clues)
            if repair.match and repair.match.kind != PEEK and len(repair.relation) >= rows
        ]
        if not found:
            return None
        _, kind = max(found, key=lambda each: len(each[0].relation))
        best = [repair for repair, its_kind in found if its_kind == kind]
        return self._suggestion(f"it would be of the kind {kind!r}", best)

    def _relation(self, clues: Sequence[int]) -> Relation:
        """The rows of the ports under these clues."""
        ports = self.patch.ports
        layouts = islice(self.solver.each(clues, [port.cell for port in ports]), MAX_ROWS + 1)
        return tuple(sorted(row_of(ports, mines) for mines in layouts))

    def _unmet_claim(self, clues: Sequence[int]) -> str | None:
        """Which claim about the relation fails under these clues, if any."""
        if breach := self.faithful.wrong_row(clues):
            return breach.reason
        kind = self.figure.claims.kind
        if kind and not best_match(self.figure, self.ports, self._relation(clues)):
            return f"the relation is not that of the kind {kind}"
        return None

    def _contradicting_clues(self) -> list[Cell]:
        """Clues that contradict each other, none of which can be spared."""
        literals, sat = self.solver.clues, self.solver.sat
        needed: list[Cell] = []
        rest = list(literals)
        while rest:
            cell = rest.pop()
            if sat.solve([literals[other] for other in (*needed, *rest)]):
                needed.append(cell)
            else:
                core = set(sat.core())
                rest = [other for other in rest if literals[other] in core]
        return sorted(needed)

    def _contradiction(self, cause: str, cells: Sequence[Cell]) -> Diagnosis:
        if not cells:
            return Diagnosis(f"{cause}: the rule forbids these flags")
        others = "".join(f", {list(cell)}" for cell in cells[1:6]) + ", ..." * (len(cells) > 6)
        at = self.patch.place(cells[0])
        fault = f"the clues at {at}{others} contradict each other"
        if not others:
            fault = f"the {self.patch.cells[cells[0]]} at {at} cannot be met"
        return Diagnosis(f"{cause}: {fault}", tuple(cells))

    def _repairs(self, cells: Iterable[Cell]) -> Iterator[_Repair]:
        """Each change of one of these clues after which all letters and claims are true."""
        patch, solver = self.patch, self.solver
        truthful = solver.agreeing(patch.alike)
        for cell in cells:
            rest = [literal for other, literal in solver.clues.items() if other != cell]
            seen = [p for p in patch.rule.clue(patch.cells, cell).unknowns if p in solver.variable]
            layouts = solver.each([truthful, *rest], seen)
            numbers = {number for mines in layouts for number in patch.numbers(cell, mines)}
            for number in sorted(numbers - {int(patch.cells[cell])}):
                clues = [*rest, solver.showing(cell, number)]
                if not self.faithful.lie(clues) and not self._unmet_claim(clues):
                    relation = self._relation(clues)
                    match = best_match(self.figure, self.ports, relation)
                    yield _Repair(cell, number, relation, match)

    def _wrong_number(self, cause: str, repairs: Iterable[_Repair]) -> Diagnosis | None:
        """The likeliest repairs: those that allow the most, with the fewest ports negated."""

        def merit(repair: _Repair) -> tuple[int, int]:
            negated = repair.match.negated if repair.match and self.figure.claims.kind else ()
            return len(repair.relation), -len(negated)

        if not (found := list(repairs)):
            return None
        most = max(map(merit, found))
        best = [repair for repair in found if merit(repair) == most]
        return self._suggestion(f"{cause}; it would be faithful", best)

    def _suggestion(self, outcome: str, repairs: Sequence[_Repair]) -> Diagnosis:
        numbers = {repair.cell: repair.number for repair in repairs}
        changes = ", or ".join(
            f"the {self.patch.cells[cell]} at {self.patch.place(cell)} were {number}"
            for cell, number in islice(numbers.items(), 3)
        )
        return Diagnosis(f"{outcome} if {changes}", tuple(numbers), is_typo=True)

    def _untrue_letters(self, lie: Breach) -> Diagnosis:
        """Whether a letter is at fault or a number, where the two disagree.

        A wrong number can make letters true by ruling out the very rows in which they differ.
        That is no repair. Nor is any other change to a relation that is what the figure claims.
        """
        splits = [parts for group in self.patch.alike if len(parts := self._signals(group)) > 1]
        letter = self._wrong_letter(lie, splits)
        relation, claims = self._relation(self.printed), self.figure.claims
        if claims.table or claims.kind:
            is_as_meant = not self._unmet_claim(self.printed)
        else:
            is_as_meant = len(self.ports) > 1 and bool(
                best_match(self.figure, self.ports, relation)
            )
        is_one_cell = len(splits) == 1 and len(letter.suspects) == 1
        if letter.is_typo and (is_as_meant or is_one_cell):
            return letter
        repairs = (
            repair
            for repair in self._repairs(self.solver.clues)
            if repair.relation == relation
            or (not is_as_meant and len(repair.relation) >= len(relation))
        )
        return self._wrong_number("the letters do not hold", repairs) or letter

    def _wrong_letter(self, lie: Breach, splits: Sequence[Sequence[Sequence[Signal]]]) -> Diagnosis:
        """The lie, blamed on the letters whose cells split into several signals."""
        odd = [signal for _, *others in splits for part in others for signal in part]
        suspects = tuple(signal.cell for signal in odd)
        # A wrong number that fixes a cell makes its letter lie too, but a signal takes both values.
        if not all(self._varies(part[0]) for parts in splits for part in parts):
            return Diagnosis(lie.reason, suspects)
        usual, other, *_ = splits[0]
        if len(odd) == 1 and (truth := self._true_letter(odd[0])):
            return Diagnosis(f"{lie.reason}; the clues make it {truth}", suspects, is_typo=True)
        one, another = (self.patch.place(part[0].cell) for part in (other, usual))
        reason = (
            f"{lie.reason}; the letter {usual[0].name} is used for two different signals,"
            f" at {one} and at {another}, so one of them needs another letter"
        )
        return Diagnosis(reason, suspects, is_typo=True)

    def _signals(self, group: Sequence[Signal]) -> list[list[Signal]]:
        """The cells of one letter, sorted into those that always agree, the most numerous first."""
        parts: list[list[Signal]] = []
        for signal in group:
            if part := next((p for p in parts if self._always_equal(p[0], signal)), None):
                part.append(signal)
            else:
                parts.append([signal])
        return sorted(parts, key=len, reverse=True)

    def _always_equal(self, one: Signal, other: Signal) -> bool:
        literal, solve = self.solver.literal, self.solver.sat.solve
        ways = ([literal(one, bit), literal(other, 1 - bit)] for bit in (0, 1))
        return not any(solve([*way, *self.printed]) for way in ways)

    def _varies(self, signal: Signal) -> bool:
        ways = ([self.solver.literal(signal, bit), *self.printed] for bit in (0, 1))
        return all(map(self.solver.sat.solve, ways))

    def _true_letter(self, liar: Signal) -> Signal | None:
        """The letter that a cell does follow, judged by another cell that bears it."""
        for group in self.patch.alike:
            other = next((signal for signal in group if signal.cell != liar.cell), None)
            for negated in (False, True):
                if other and self._always_equal(
                    truth := Signal(other.name, liar.cell, negated), other
                ):
                    return truth
        return None
