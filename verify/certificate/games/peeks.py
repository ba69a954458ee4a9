"""The promise `peeks`: which cell answers each of the referee's calls, and the proof of that."""

import random
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from minewire.core.logic import TRUE, Logic
from minewire.core.progress import Progress
from minewire.extract.structure import Structure
from minewire.verify.certificate.reasoning.gates import GateProver
from minewire.verify.certificate.reasoning.tables import as_numbers, collect_terms, find_hints
from minewire.verify.certificate.sections.model import prove_silence, prove_steady
from minewire.verify.logic.prover import Prover
from minewire.verify.logic.window import windows
from minewire.verify.promises.silent import count_tables, doubtful_cells, possible_counts
from minewire.verify.referee.games import PeekingGame

#: Cells are compared with calls on so many random inputs first, and only then by a proof.
_SAMPLES = 256


class _Reading(NamedTuple):
    """How a safe cell shows a signal: its count is `low`, plus `rise` if `signal` is true."""

    signal: int
    low: int
    rise: int


class _Answer(NamedTuple):
    """A cell that answers a call. Its count is that of the true literals among `neighbours`."""

    cell: int
    call: int
    safe: int
    neighbours: list[int]
    reading: _Reading


class Peeks:
    """Finds the answers while gates can still be added, and proves them in the section `model`."""

    def __init__(self, game: PeekingGame, gates: GateProver, model: Structure) -> None:
        self._calls, self._gates, self._model = game.calls, gates, model
        self._answers = list(self._find_answers())

    def _find_answers(self) -> Iterator[_Answer]:
        """The cells that are safe exactly when a call says, and that then show its secret."""
        gates, deadline, chance = self._gates, self._gates.script.deadline, random.Random(0)
        calls = [tuple(map(gates.simplified, call)) for call in self._calls]
        logic = gates.logic.copy()  # The gates that the questions need stay out of the certificate.
        prover = Prover(logic, deadline)
        words = {literal: chance.getrandbits(_SAMPLES) for literal in self._model.inputs.values()}
        values, ones = logic.simulate(words, _SAMPLES), (1 << _SAMPLES) - 1

        def signature(*literals: int) -> tuple[int, ...]:
            return tuple(values[x >> 1] ^ (ones if x & 1 else 0) for x in literals)

        def fits(call: int, safe: int, signal: int) -> bool:
            differences = list(map(logic.xor, (safe, signal), calls[call]))
            return prover.find([], differences) is None

        open_calls = defaultdict(list)
        for number, call in enumerate(calls):
            open_calls[signature(*call)].append(number)
        for cell, mine, neighbours in doubtful_cells(self._model, deadline, repeats=True):
            if len(possible_counts(gates.logic, mine, neighbours, ())) < 2:
                continue
            safe = mine ^ 1
            for reading in _readings(gates.logic, safe, neighbours):
                alike = open_calls[signature(safe, reading.signal)]
                answered = next((n for n in alike if fits(n, safe, reading.signal)), None)
                if answered is not None:
                    alike.remove(answered)
                    yield _Answer(cell, answered, safe, neighbours, reading)
                    break

    def equal_pairs(self) -> list[tuple[int, int]]:
        """Literals of the model and of the referee that the section `logic` should prove equal."""
        pairs = []
        for answer in self._answers:
            call = self._calls[answer.call]
            pairs += [(answer.safe, call.safe), (answer.reading.signal, call.secret)]
        return pairs

    def prove(self, progress: Progress) -> None:
        """Prove the answers, that the other calls need none, and that other cells are silent."""
        for answer in self._answers:
            self._prove_answer(answer)
        answered = {answer.call for answer in self._answers}
        for number, call in enumerate(self._calls):
            if number not in answered:
                prove_steady(self._gates, call.safe, [call.secret])
        prove_silence(self._gates, self._model, {answer.cell for answer in self._answers}, progress)

    def _prove_answer(self, answer: _Answer) -> None:
        gates, script, call = self._gates, self._gates.script, self._calls[answer.call]
        safe, (signal, low, rise) = answer.safe, answer.reading
        difference = [(1, safe), (-1, call.safe)]
        if not script.section.is_zero(difference):
            script.take("sum", [TRUE, *as_numbers(difference)], gates.equate(safe, call.safe))
        count = [*((1, literal) for literal in answer.neighbours), (-low, TRUE)]
        hints = find_hints(gates, safe, collect_terms([*count, (-rise, signal)])) or []
        if signal != call.secret:
            hints += gates.equate(signal, call.secret)
        # A secret of the guard's own variable is a constant here, and the referee leaves it out.
        secret = call.secret ^ safe ^ 1 if call.secret >> 1 == safe >> 1 else call.secret
        script.take("sum", [safe, *as_numbers(collect_terms([*count, (-rise, secret)]))], hints)
        script.take("peek", [script.checker.model.first_cell + answer.cell, answer.call, -rise])


def _readings(logic: Logic, safe: int, neighbours: list[int]) -> Iterator[_Reading]:
    """The signals nearby for whose two values a safe cell has two different counts."""
    for truths in windows(logic, sorted({literal >> 1 for literal in (safe, *neighbours)})):
        safe_rows = truths.of(safe)
        tables = enumerate(count_tables(truths, safe_rows, neighbours))
        count_in = {rows: count for count, rows in tables if rows}
        if len(count_in) == 2:
            for literal in (2 * node + side for node in truths.tables for side in (0, 1)):
                if (rows := truths.of(literal) & safe_rows) in count_in:
                    low = count_in[rows ^ safe_rows]
                    yield _Reading(literal, low, count_in[rows] - low)
            return
