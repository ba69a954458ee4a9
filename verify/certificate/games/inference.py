"""Inference: what the board's gates compute without errors, and the promise `undetermined`."""

from collections.abc import Sequence

from minewire.core.logic import AND, FALSE, FREE, TRUE
from minewire.core.progress import Progress
from minewire.extract.structure import Structure
from minewire.verify.certificate.reasoning.gates import GateProver
from minewire.verify.logic.prover import Prover
from minewire.verify.promises.undetermined import trials
from minewire.verify.referee.games import InferenceGame

#: Each trial is one bit of a number, and so many bits fit into 18 digits.
_TRIALS_A_STEP = 59
#: `Logic` may simplify a new gate by looking at up to so many gates below it.
_NEAR = 12


def _conjuncts(gates: GateProver, premise: int) -> dict[int, list[int]]:
    """The conjuncts of `premise`, each with the lemmas by which `premise` implies it."""
    found: dict[int, list[int]] = {TRUE: [], premise: []}
    pending = [premise]
    while pending:
        operation, *drivers = gates.logic.gates[(whole := pending.pop()) >> 1]
        for part in drivers if operation == AND and not whole & 1 else ():
            if part not in found:
                found[part] = [gates.script.lemma([premise ^ 1, part], [*found[whole], whole >> 1])]
                pending.append(part)
    return found


class ErrorFreeCopies:
    """Copies of gates with every error set to 0. On other boards each gate is its own copy."""

    def __init__(self, gates: GateProver) -> None:
        self._gates, subject = gates, gates.script.subject
        #: The literal that says that every error is 0.
        self.no_error = subject.no_error if isinstance(subject, InferenceGame) else TRUE
        #: For each node that depends on errors, lemmas by which `no_error` makes it its copy.
        self._links: dict[int, list[int]] = {}
        self._copies = {0: FALSE}
        for off, lemmas in _conjuncts(gates, self.no_error).items():
            if off != TRUE and gates.logic.gates[off >> 1][0] == FREE:
                self._copies[off >> 1], self._links[off >> 1] = FALSE, lemmas

    def copy(self, literal: int) -> int:
        """The literal's copy. New ones can be made only in the section `logic`."""
        if self.no_error == TRUE:
            return literal
        for node in self._gates.logic.cone([literal], known=self._copies):
            self._copy_gate(node)
        return self._copies[literal >> 1] ^ (literal & 1)

    def links(self, literal: int) -> list[int]:
        """The lemmas by which a literal equals its copy while there is no error."""
        return self._links.get(literal >> 1, [])

    def _copy_gate(self, node: int) -> None:
        gates, script = self._gates, self._gates.script
        operation, a, b = gates.logic.gates[node]
        self._copies[node] = 2 * node
        if not (facts := self.links(a) + self.links(b)):
            return
        x, y = (self._copies[driver >> 1] ^ (driver & 1) for driver in (a, b))
        self._copies[node] = copy = gates.logic.apply(operation, x, y)
        gates.declare()
        facts += [node, *gates.facts_below([copy >> 1, x >> 1, y >> 1], _NEAR, use_merges=False)[0]]
        self._links[node] = []
        for side in (0, 1):
            found = script.derive([self.no_error ^ 1, 2 * node ^ side, copy ^ side ^ 1], facts)
            assert found is not None, "a gate is not its copy"
            self._links[node].append(script.lemma(*found))


class Undetermined:
    """Shows that each covered cell can be a mine and can be safe, if the requirement can be met.

    A *state* is the literal of a cell or its negation. Random trials show that nearly all states
    are possible. The others are proved to follow from the requirement while there is no error.
    """

    def __init__(
        self, game: InferenceGame, gates: GateProver, model: Structure, error_free: ErrorFreeCopies
    ) -> None:
        self._game, self._gates, self._error_free = game, gates, error_free
        met = gates.simplified(game.met)
        self._mines = set(model.literals.tolist())
        states = {mine ^ side for mine in self._mines for side in (0, 1)}
        words, width = trials(model, list(game.circuit.fresh.values()))
        values = gates.logic.simulate(words, width)
        # A trial is kept only if it shows a state that no trial kept so far does.
        useful, unseen = 0, []
        for state in sorted(states | {met}):
            hits = values[state >> 1] ^ ((1 << width) - 1 if state & 1 else 0)
            if not hits:
                unseen.append(state)
            elif not hits & useful:
                useful |= hits & -hits  # The first trial that shows it.
        self._trials = [
            {free: word >> bit & 1 for free, word in words.items()}
            for bit in range(width)
            if useful >> bit & 1
        ]
        #: The states that follow from the requirement while there is no error.
        self._implied: list[int] = []
        prover = Prover(gates.logic, gates.script.deadline)
        for state in (state for state in unseen if state in states):
            if prover.find([met], [error_free.copy(state) ^ 1]) is None:
                self._implied.append(state)
            else:
                self._trials.append(prover.find([state]) or {})
        self._verdict = self._find_verdict(prover, met) if met in unseen else None

    def equal_pairs(self) -> list[tuple[int, int]]:
        """Literals of the model and of the referee that the section `logic` should prove equal."""
        return [(self._error_free.copy(state), self._game.met) for state in self._implied]

    def _find_verdict(self, prover: Prover, met: int) -> tuple[int, list[int]] | None:
        """A mine that implies the requirement, with lemmas by which it implies `no_error`.

        None is needed if a trial is found that meets the requirement.
        """
        for mine in (state for state in self._implied if state in self._mines):
            lemmas = self._implies_no_error(mine)
            if lemmas is not None and prover.find([self._error_free.copy(mine)], [met ^ 1]) is None:
                return mine, lemmas
        # The board is not built in the usual way, so the requirement has to be solved.
        if (values := prover.find([met])) is not None:
            self._trials.append(values)
            return None
        never = (m for m in self._implied if m in self._mines and prover.find([m]) is None)
        mine = next(never, FALSE)
        return mine, [self._gates.prove([mine ^ 1])]

    def _implies_no_error(self, mine: int) -> list[int] | None:
        """The lemmas by which a mine implies `no_error`, if its conjuncts show that."""
        gates, no_error = self._gates, self._game.no_error
        found = _conjuncts(gates, mine)
        for node in gates.logic.cone([no_error]):
            operation, a, b = gates.logic.gates[node]
            if operation == AND and a in found and b in found:
                hints = [*found[a], *found[b], node]
                found[2 * node] = [gates.script.lemma([mine ^ 1, 2 * node], hints)]
        return found.get(no_error)

    def prove(self, progress: Progress) -> None:
        """Take the steps in the section `model`."""
        gates, error_free, script = self._gates, self._error_free, self._gates.script
        met, premise = self._game.met, self._game.met_without_error
        for first in range(0, len(self._trials), _TRIALS_A_STEP):
            script.take("try", self._words(self._trials[first : first + _TRIALS_A_STEP]))
        for done, state in enumerate(self._implied):
            progress("certifying that no cell is certain", done / len(self._implied))
            hints = [
                premise >> 1,
                *error_free.links(state),
                gates.prove([met ^ 1, error_free.copy(state)]),
            ]
            script.take("sum", [premise, 1, state ^ 1], hints)
        if self._verdict is not None:
            mine, hints = self._verdict
            hints = [*hints, *error_free.links(mine), gates.prove([error_free.copy(mine) ^ 1, met])]
            script.take("sum", [mine, 1, met ^ 1], hints)

    def _words(self, rows: Sequence[dict[int, int]]) -> list[int]:
        """Some trials as the numbers of a step: one for each input, with a bit for each trial."""
        inputs = self._game.circuit.inputs.values()
        return [sum(row.get(x, 0) << bit for bit, row in enumerate(rows)) for x in inputs]
