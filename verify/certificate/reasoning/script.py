"""The lines of a certificate, each of which the referee's own code checks as it is added."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from minewire.core.deadline import Deadline
from minewire.core.logic import TRUE
from minewire.verify.certificate.reasoning.solver import Lemma, refute
from minewire.verify.referee.checker import Checker
from minewire.verify.referee.deduction import Counters, Section
from minewire.verify.referee.readers.certificate import HEADER

#: Consecutive `open` steps are joined into lines of so many clues.
_CLUES_ON_A_LINE = 12


class CertificateLine(NamedTuple):
    """One line of a certificate: a step, or the beginning of a section."""

    word: str
    numbers: Sequence[int]
    hints: Sequence[int]

    def text(self) -> str:
        """The line as the file has it."""
        hints = [":", *map(str, self.hints)] if self.hints else []
        return " ".join([self.word, *map(str, self.numbers), *hints]) + "\n"


class TimedCounters(Counters):
    """The referee's counters, with a limit on time in the place of that on work."""

    def __init__(self, deadline: Deadline) -> None:
        super().__init__(sys.maxsize)
        self._deadline = deadline

    def spend(self, work: int) -> None:
        self.work_left -= work
        self._deadline.check()


class Script:
    """A certificate as far as it is written, with a referee that has checked it up to there."""

    def __init__(self, checker: Checker, deadline: Deadline) -> None:
        self.checker, self.deadline = checker, deadline
        self.subject, self.circuit = checker.subject, checker.subject.circuit
        self.lines: list[CertificateLine] = []
        #: What the lines will cost the referee. The search for them is not limited.
        self.work = 0
        checker.counters = checker.logic.counters = TimedCounters(deadline)

    @property
    def section(self) -> Section:
        """What the referee knows in the present section."""
        return self.checker.section

    def take(self, word: str, numbers: Sequence[int] = (), hints: Sequence[int] = ()) -> None:
        """Add a step. If the referee refuses it, the writer has a fault."""
        self.deadline.check()
        counters = self.checker.counters
        before = counters.work_left
        self.checker.take(word, numbers, hints)
        self.work += before - counters.work_left
        last = self.lines[-1] if self.lines else None
        if last and word == last.word == "open" and len(last.numbers) < _CLUES_ON_A_LINE:
            numbers = [*self.lines.pop().numbers, *numbers]
        self.lines.append(CertificateLine(word, numbers, hints))

    def lemma(self, clause: Sequence[int], hints: Sequence[int]) -> int:
        """Add a clause that follows by propagation, and return the hint that names it."""
        self.take("lemma", clause, hints)
        return -self.checker.counters.lemmas

    def derive(
        self, goal: Sequence[int], facts: Iterable[int], conflicts: int | None = None
    ) -> Lemma | None:
        """Search for lemmas that lead from `facts` to the clause `goal`, and add all but the last.

        The last is the goal or a subclause of it, and is returned. If the search finds none within
        so many `conflicts`, nothing is added.
        """
        # Variables are numbered afresh, so that the solver knows a problem that it has seen before.
        section, renumbering = self.section, {0: 0}

        def renumbered(literal: int) -> int:
            return 2 * renumbering.setdefault(literal >> 1, len(renumbering)) | literal & 1

        wanted = tuple(renumbered(section.resolve(literal)) for literal in goal)
        constraints, hint_of = [], []
        for hint in facts:
            for least, literals in section.fact(hint):
                if (missing := least - literals.count(TRUE)) > 0:
                    unknown = tuple([renumbered(x) for x in literals if x > TRUE])
                    constraints.append((missing, unknown))
                    hint_of.append(hint)
        if (lemmas := refute(tuple(constraints), wanted, conflicts, self.deadline)) is None:
            return None

        variables = list(renumbering)

        def restored(lemma: Lemma) -> Lemma:
            clause = tuple(2 * variables[x >> 1] | x & 1 for x in lemma.clause)
            return Lemma(clause, tuple(hint_of[index] for index in lemma.hints))

        for lemma in lemmas[:-1]:
            hint_of.append(0 if lemma is None else self.lemma(*restored(lemma)))
        return lemmas[-1] and restored(lemmas[-1])

    def text(self) -> Iterator[str]:
        """The lines of the certificate's file."""
        yield HEADER + "\n"
        yield from map(CertificateLine.text, self.lines)
