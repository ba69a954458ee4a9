"""The one question that the proofs ask: can these things all be true at once?"""

from collections.abc import Iterator, Sequence

from minewire.core.deadline import Deadline
from minewire.core.logic import FALSE, TRUE, Logic
from minewire.core.progress import Progress, quiet
from minewire.verify.logic.sweep import Sweep, Values
from minewire.verify.logic.window import conjuncts

# Ever more patient rounds: the conflicts for each merge of a sweep, then for the question itself.
_ROUNDS = ((0, 2_000), (300, 10_000), (5_000, 100_000), (50_000, None))


class Prover:
    """Answers questions about the literals of `logic`, and keeps what it learns on the way."""

    def __init__(self, logic: Logic, deadline: Deadline, progress: Progress = quiet) -> None:
        self.logic, self.deadline, self._progress = logic, deadline, progress
        self._round = 0
        self._sweep = Sweep(logic, _ROUNDS[0][0], deadline, progress)

    def find(self, given: Sequence[int], suspects: Sequence[int] = (TRUE,)) -> Values | None:
        """Values that make all of `given` and one of `suspects` true; None only if none exist.

        A suspect that `given` plainly excludes costs nothing, however hard `given` is to meet.

        >>> logic = Logic()
        >>> a, b = logic.free(), logic.free()
        >>> prover = Prover(logic, Deadline())
        >>> prover.find([a], [logic.xor(a, b)]), prover.find([logic.both(a, b)], [a ^ 1])
        ({2: 1, 4: 0}, None)
        """
        suspects = _not_excluded(self.logic, given, suspects)
        while suspects:
            sweep = self._sweep
            copies = sweep.copy([*given, *suspects])
            premises = copies[: len(given)]
            left = _not_excluded(sweep.logic, premises, copies[len(given) :])
            if not left:
                break
            if (sample := next(sweep.samples(premises, left), None)) is not None:
                return sample
            answer = sweep.search(premises, left, _ROUNDS[self._round][1])
            if isinstance(answer, dict):
                return answer
            if answer:
                break
            self._round += 1
            self._sweep = Sweep(self.logic, _ROUNDS[self._round][0], self.deadline, self._progress)
        return None

    def samples(self, given: Sequence[int]) -> Iterator[Values]:
        """Such values that make all of `given` true as random trial finds."""
        free = [2 * node for node, (_, a, _) in enumerate(self.logic.gates) if node and not a]
        return self._sweep.samples(self._sweep.copy([*given, *free])[: len(given)], [TRUE])


def _not_excluded(logic: Logic, given: Sequence[int], suspects: Sequence[int]) -> list[int]:
    true = {TRUE, *given} | conjuncts(logic, given)
    if FALSE in true or any(literal ^ 1 in true for literal in true):
        return []
    return [s for s in suspects if s ^ 1 not in true and not conjuncts(logic, [s ^ 1]) <= true]
