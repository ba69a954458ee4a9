"""Inference: the board's gates with the errors off, and that no cell is certain but the verdict."""

from collections.abc import Sequence

from minewire.core.logic import AND, FALSE, FREE, TRUE
from minewire.extract.structure import Structure
from minewire.verify.certificate.gates import Gates
from minewire.verify.logic.prover import Prover
from minewire.verify.promises.undetermined import trials

#: So many bits fit a number of 18 digits.
_TRIALS_A_STEP = 59
# Making a gate may look this far below it.
_NEAR = 12


def consequences(gates: Gates, premise: int) -> dict[int, list[int]]:
    """The literals that go into an AND, each with the lemmas by which `premise` implies it."""
    found: dict[int, list[int]] = {TRUE: [], premise: []}
    pending = [premise]
    while pending:
        operation, *drivers = gates.logic.gates[(whole := pending.pop()) >> 1]
        for part in drivers if operation == AND and not whole & 1 else ():
            if part not in found:
                found[part] = [gates.script.lemma([premise ^ 1, part], [*found[whole], whole >> 1])]
                pending.append(part)
    return found


class Calm:
    """Copies of gates with every error 0. Where there are no errors, each is its own copy."""

    def __init__(self, gates: Gates) -> None:
        self._gates, self._calm = gates, gates.script.proof.calm
        #: For the nodes that errors reach: the lemmas by which `calm` makes each equal its copy.
        self._links: dict[int, list[int]] = {}
        self._copies = {0: FALSE}
        for off, lemmas in consequences(gates, self._calm).items():
            if off != TRUE and gates.logic.gates[off >> 1][0] == FREE:
                self._copies[off >> 1], self._links[off >> 1] = FALSE, lemmas

    def copy(self, literal: int) -> int:
        """The literal's copy. New ones can be made only in the section `logic`."""
        if self._calm == TRUE:
            return literal
        for node in self._gates.logic.cone([literal], known=self._copies):
            self._copy_gate(node)
        return self._copies[literal >> 1] ^ (literal & 1)

    def links(self, literal: int) -> list[int]:
        """The lemmas that tie a literal to its copy."""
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
        facts += [node, *gates.window([copy >> 1, x >> 1, y >> 1], _NEAR, merged=False)[0]]
        self._links[node] = []
        for side in (0, 1):
            found = script.derive([self._calm ^ 1, 2 * node ^ side, copy ^ side ^ 1], facts)
            assert found is not None, "a gate is not its copy"
            self._links[node].append(script.lemma(*found))


class Undetermined:
    """Trials show nearly every value of every cell. The rest are tied to the requirement."""

    def __init__(self, gates: Gates, model: Structure, calm: Calm) -> None:
        self._gates, self._calm, proof = gates, calm, gates.script.proof
        self._mines = set(model.literals.tolist())
        states = {mine ^ side for mine in self._mines for side in (0, 1)}
        words, width = trials(model, list(proof.circuit.fresh.values()))
        values, useful = gates.logic.simulate(words, width), 0
        unseen = []
        for state in sorted(states | {proof.met}):
            hits = values[state >> 1] ^ ((1 << width) - 1) * (state & 1)
            useful |= 0 if hits & useful else hits & -hits
            unseen += [] if hits else [state]
        self._trials = [
            {free: word >> bit & 1 for free, word in words.items()}
            for bit in range(width)
            if useful >> bit & 1
        ]
        self._is_met = proof.met not in unseen
        #: The states that the requirement gives while the errors are off.
        self.tied: list[int] = []
        prover = Prover(gates.logic, gates.script.deadline)
        for state in (state for state in unseen if state in states):
            if prover.find([proof.met], [calm.copy(state) ^ 1]) is None:
                self.tied.append(state)
            else:
                self._trials.append(prover.find([state]) or {})
        self._verdict = None if self._is_met else self._find_verdict(prover)

    def _find_verdict(self, prover: Prover) -> tuple[int, list[int]] | None:
        """A mine that needs the requirement and no errors, with the lemmas for the latter."""
        met = self._gates.script.proof.met
        for mine in (state for state in self.tied if state in self._mines):
            lemmas = self._needs_calm(mine)
            if lemmas is not None and prover.find([self._calm.copy(mine)], [met ^ 1]) is None:
                return mine, lemmas
        # The board is not built in the usual way, so the requirement has to be solved.
        if (values := prover.find([met])) is not None:
            self._trials.append(values)
            return None
        never = (m for m in self.tied if m in self._mines and prover.find([m]) is None)
        return (mine := next(never, FALSE)), [self._gates.prove([mine ^ 1])]

    def _needs_calm(self, mine: int) -> list[int] | None:
        gates, calm = self._gates, self._gates.script.proof.calm
        found = consequences(gates, mine)
        for node in gates.logic.cone([calm]):
            operation, a, b = gates.logic.gates[node]
            if operation == AND and a in found and b in found:
                hints = [*found[a], *found[b], node]
                found[2 * node] = [gates.script.lemma([mine ^ 1, 2 * node], hints)]
        return found.get(calm)

    def prove(self) -> None:
        """The steps in the section `model`."""
        gates, calm, script = self._gates, self._calm, self._gates.script
        met, ready = script.proof.met, script.proof.ready
        for first in range(0, len(self._trials), _TRIALS_A_STEP):
            script.take("try", self._words(self._trials[first : first + _TRIALS_A_STEP]))
        for state in self.tied:
            hints = [ready >> 1, *calm.links(state), gates.prove([met ^ 1, calm.copy(state)])]
            script.take("sum", [ready, 1, state ^ 1], hints)
        if self._verdict is not None:
            mine, hints = self._verdict
            hints = [*hints, *calm.links(mine), gates.prove([calm.copy(mine) ^ 1, met])]
            script.take("sum", [mine, 1, met ^ 1], hints)

    def _words(self, rows: Sequence[dict[int, int]]) -> list[int]:
        inputs = self._gates.script.proof.circuit.inputs.values()
        return [sum(row.get(x, 0) << bit for bit, row in enumerate(rows)) for x in inputs]
