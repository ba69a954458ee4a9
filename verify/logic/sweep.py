"""SAT sweeping: copy a graph of gates, and merge each node with an earlier one proved equal.

Two circuits for one function usually agree at many inner nodes. Merging those from the inputs
forward leaves only small differences to prove, so that even multipliers finish.
"""

import random
from collections.abc import Iterator, Mapping, Sequence

from minewire.core.deadline import Deadline
from minewire.core.logic import AND, FALSE, FREE, XOR, Logic
from minewire.core.progress import Progress
from minewire.core.sat.gates import Encoder
from minewire.core.sat.solver import Sat
from minewire.verify.logic.window import evidently_equal

#: Values of free nodes, by their plain literals; those left out are 0.
Values = dict[int, int]

_BLOCK = 256
# Each block of samples sets a free node with its own odds, to reach nodes that are seldom true:
# the AND of so many random words, negated if the number is.
_BIASES = (1, 1, 1, 1, 1, 1, 2, -2, 3, -3, 5, -5)
_ONES = (1 << _BLOCK * len(_BIASES)) - 1
# A counterexample is simulated together with copies that differ from it in one free node.
_NEAR_MISSES = 31
# Of the earlier nodes that look the same, how many are looked at, and how many may resist proof.
_MAX_RIVALS = 2000
_MAX_FAILURES = 3


class Sweep:
    """A growing copy of `source`. A merge may cost `conflicts`; with 0, SAT is not asked."""

    def __init__(
        self, source: Logic, conflicts: int, deadline: Deadline, progress: Progress
    ) -> None:
        self.logic = Logic()
        self._source, self._conflicts = source, conflicts
        self._deadline, self._progress = deadline, progress
        self._encoder = Encoder(self.logic, Sat(deadline))
        self._random = random.Random(0)
        self._copies = {0: FALSE}
        self._originals: dict[int, int] = {}
        # By node of the copy: what it was merged into, and its values on the random samples and
        # on the counterexamples so far.
        self._merged = [FALSE]
        self._samples = [0]
        self._learnt = [0]
        self._learnt_width = 0
        self._classes = {0: [FALSE]}

    def copy(self, literals: Sequence[int]) -> list[int]:
        """The literals of `logic` that are equal to `literals` of the source."""
        copies = self._copies
        nodes = self._source.cone(literals, known=copies)
        for done, node in enumerate(nodes):
            if not done % 256:
                self._deadline.check()
                self._progress("comparing gates", done / len(nodes))
            operation, a, b = self._source.gates[node]
            if operation == FREE:
                literal = self.logic.free()
                self._originals[literal] = 2 * node
            else:
                x, y = copies[a >> 1] ^ (a & 1), copies[b >> 1] ^ (b & 1)
                literal = self.logic.apply(operation, x, y)
            while len(self._merged) < len(self.logic.gates):
                self._admit(len(self._merged))
            copies[node] = self._merged[literal >> 1] ^ (literal & 1)
        return [copies[literal >> 1] ^ (literal & 1) for literal in literals]

    def samples(self, given: Sequence[int], suspects: Sequence[int]) -> Iterator[Values]:
        """The random samples in which all of `given` and one of `suspects` are true."""
        hits = 0
        for literal in suspects:
            hits |= self._sampled(literal)
        for literal in given:
            hits &= self._sampled(literal)
        while hits:
            bit = hits & -hits
            hits ^= bit
            yield {old: int(bool(self._sampled(new) & bit)) for new, old in self._originals.items()}

    def search(
        self, given: Sequence[int], suspects: Sequence[int], conflicts: int | None
    ) -> Values | bool:
        """Values like those of `samples`, by SAT; or else whether it is proved that none exist."""
        encode, sat = self._encoder.encode, self._encoder.sat
        switch = sat.variable()
        sat.add([-switch, *map(encode, suspects)])
        assumed = [switch, *map(encode, given)]
        answer = sat.solve(assumed) if conflicts is None else sat.attempt(assumed, conflicts)
        if not answer:
            return answer is not None
        return {self._originals[new]: value for new, value in self._encoder.model().items()}

    def _sampled(self, literal: int) -> int:
        return self._samples[literal >> 1] ^ (_ONES if literal & 1 else 0)

    def _recalled(self, literal: int) -> int:
        return self._learnt[literal >> 1] ^ ((1 << self._learnt_width) - 1 if literal & 1 else 0)

    def _admit(self, node: int) -> None:
        operation, a, b = self.logic.gates[node]
        if operation == FREE:
            sampled, learnt = self._random_word(), 0
        elif operation == AND:
            sampled = self._sampled(a) & self._sampled(b)
            learnt = self._recalled(a) & self._recalled(b)
        else:
            sampled = self._sampled(a) ^ self._sampled(b)
            learnt = self._recalled(a) ^ self._recalled(b)
        self._samples.append(sampled)
        self._learnt.append(learnt)
        sign = sampled & 1
        literal = 2 * node ^ sign
        rivals = self._classes.setdefault(self._sampled(literal), [])
        twin = self._twin(literal, rivals) if rivals and operation != FREE else None
        if twin is None:
            rivals.append(literal)
        self._merged.append(2 * node if twin is None else twin ^ sign)

    def _random_word(self) -> int:
        word, full = 0, (1 << _BLOCK) - 1
        for place, bias in enumerate(_BIASES):
            block = full
            for _ in range(abs(bias)):
                block &= self._random.getrandbits(_BLOCK)
            word |= (block if bias > 0 else block ^ full) << _BLOCK * place
        return word

    def _twin(self, literal: int, rivals: list[int]) -> int | None:
        """One of `rivals`, which agree with `literal` on the samples, that is equal to it."""
        operation, a, b = self.logic.gates[literal >> 1]
        is_comparison = operation == XOR and rivals[0] == FALSE
        if is_comparison and evidently_equal(self.logic, a, b ^ (literal & 1)):
            return FALSE
        failures = 0
        for rival in rivals[:_MAX_RIVALS]:
            if self._recalled(rival) != self._recalled(literal):
                continue
            if evidently_equal(self.logic, literal, rival):
                return rival
            verdict = self._prove_equal(literal, rival)
            if verdict:
                return rival
            failures += verdict is None
            if failures == _MAX_FAILURES:
                break
        return None

    def _prove_equal(self, a: int, b: int) -> bool | None:
        if not self._conflicts:
            return None
        x, y = self._encoder.encode(a), self._encoder.encode(b)
        for assumed in ([x, -y], [-x, y]):
            differ = self._encoder.sat.attempt(assumed, self._conflicts)
            if differ is None:
                return None
            if differ:
                self._learn(self._encoder.model())
                return False
        return True

    def _learn(self, counterexample: Mapping[int, int]) -> None:
        width = 1 + _NEAR_MISSES
        words = {free: value * ((1 << width) - 1) for free, value in counterexample.items()}
        for bit, free in enumerate(self._random.choices(list(words), k=_NEAR_MISSES), 1):
            words[free] ^= 1 << bit
        values = self.logic.simulate(words, width)
        self._learnt = [old << width | new for old, new in zip(self._learnt, values, strict=False)]
        self._learnt_width += width
