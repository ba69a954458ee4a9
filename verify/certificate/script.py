"""The steps of a certificate, each of which the referee's own code checks as it is taken."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from minewire.core.deadline import Deadline
from minewire.verify import referee
from minewire.verify.certificate.search import Lemma, refute

_OPENED_A_LINE = 12


class Step(NamedTuple):
    """One line of a certificate."""

    word: str
    numbers: Sequence[int]
    hints: Sequence[int]


class Script:
    """A proof in the making."""

    def __init__(self, proof: referee.Proof, deadline: Deadline) -> None:
        self.proof, self.deadline = proof, deadline
        self.steps: list[Step] = []
        #: What the steps will cost the referee. Looking for them is not limited.
        self.work, proof.work = 0, sys.maxsize

    def take(self, word: str, numbers: Sequence[int] = (), hints: Sequence[int] = ()) -> None:
        """Add a step. One that the referee refuses is a fault of the writer's."""
        self.deadline.check()
        before = self.proof.work
        self.proof.step(word, numbers, hints)
        self.work += before - self.proof.work
        last = self.steps[-1] if self.steps else None
        if last and word == last.word == "open" and len(last.numbers) < _OPENED_A_LINE:
            numbers = [*self.steps.pop().numbers, *numbers]
        self.steps.append(Step(word, numbers, hints))

    def lemma(self, clause: Sequence[int], hints: Sequence[int]) -> int:
        """Add a clause that follows by propagation, and return its name as a fact."""
        self.take("lemma", clause, hints)
        return -self.proof.count

    def derive(
        self, goal: Sequence[int], facts: Iterable[int], conflicts: int | None = None
    ) -> Lemma | None:
        """Take the lemmas that lead from `facts` to the clause `goal`, all but the last.

        That one is a part of the goal, and is returned. Without it, nothing is taken.
        """
        proof, names = self.proof, {0: 0}

        def local(literal: int) -> int:
            return 2 * names.setdefault(literal >> 1, len(names)) | literal & 1

        wanted = tuple(local(proof.resolve(literal)) for literal in goal)
        constraints, sources = [], []
        for name in facts:
            for least, literals in proof.fact(name):
                if (least := least - literals.count(referee.TRUE)) > 0:
                    constraints.append((least, tuple([local(x) for x in literals if x > 1])))
                    sources.append(name)
        if (lemmas := refute(tuple(constraints), wanted, conflicts, self.deadline)) is None:
            return None
        variables, last = list(names), None
        for lemma in lemmas:
            if last is not None:
                sources[-1] = self.lemma(*last)
            last = None
            if lemma is not None:
                clause = tuple(2 * variables[x >> 1] | x & 1 for x in lemma.clause)
                last = Lemma(clause, tuple(sources[index] for index in lemma.hints))
            sources.append(0)
        return last

    def lines(self) -> Iterator[str]:
        """The certificate's text."""
        yield referee.HEADER + "\n"
        for word, numbers, hints in self.steps:
            yield (
                " ".join([word, *map(str, numbers), *[":"] * bool(hints), *map(str, hints)]) + "\n"
            )
