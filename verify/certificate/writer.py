"""A whole proof, section by section."""

from collections.abc import Mapping, Sequence

import numpy as np

from minewire.core.board import COVERED, Board
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError
from minewire.core.logic import TRUE
from minewire.core.problems import INFERENCE
from minewire.core.progress import Progress
from minewire.extract.structure import find_structure
from minewire.verify import referee
from minewire.verify.certificate import sums
from minewire.verify.certificate.cells import Cells
from minewire.verify.certificate.clicks import list_clicks
from minewire.verify.certificate.gates import Gates
from minewire.verify.certificate.inference import Calm, Undetermined
from minewire.verify.certificate.model import build_model
from minewire.verify.certificate.peeks import find_answers, prove_peeks
from minewire.verify.certificate.script import Script
from minewire.verify.certificate.twins import match_gates


def _for_referee(board: Board) -> referee.Board:
    try:
        return referee.Board({**board.header(), "rows": board.rows})
    except referee.Refusal as refusal:
        raise InputError(f"the referee takes no such board: {refusal}") from None


class Writer:
    """Proves promises that are known to hold, about a circuit in a text that the referee reads."""

    def __init__(
        self,
        board: Board,
        circuit: str,
        require: Mapping[str, int],
        deadline: Deadline,
        progress: Progress,
    ) -> None:
        self.proof = referee.Proof(_for_referee(board), circuit, dict(require))
        self.require, self.deadline, self.progress = dict(require), deadline, progress
        self.script = Script(self.proof, deadline)
        structure = find_structure(board, deadline, progress)
        self.had_choices = bool(structure.choices)
        self.model = build_model(structure, self.proof.circuit, self.proof.required, deadline)
        self.gates = Gates(self.script, self.model.logic)
        self._sources = [2 * node for node in self.proof.circuit.gates]
        self._calm = Calm(self.gates)

    def everything(self) -> None:
        """Take all steps of a certificate."""
        script, gates, model, progress = self.script, self.gates, self.model, self.progress
        self.gates.declare()
        is_inference = model.board.problem == INFERENCE
        undetermined = Undetermined(gates, model, self._calm) if is_inference else None
        answers = find_answers(gates, model) if self.proof.calls else []
        pairs = [
            (self._calm.copy(x), self.proof.met)
            for x in (undetermined.tied if undetermined else ())
        ]
        for answer in answers:
            pairs += zip((answer.own ^ 1, answer.shown), self.proof.calls[answer.call], strict=True)
        self.match_gates(pairs)
        scale, parts = sums.plan_total(gates, model)
        gates.declare()
        script.take("clues")
        self.fix_cells()
        self.meet_requirement()
        self.assume_requirement()
        sums.prove_clues(gates, model, progress)
        if undetermined:
            undetermined.prove()
        else:
            prove_peeks(gates, answers)
            sums.prove_silence(gates, model, progress)
        script.take("total", [scale])
        sums.prove_total(gates, parts, progress)
        script.take("play")
        if model.board.start is not None:
            list_clicks(script, model.board, progress)
        script.take("end")

    def clues(self) -> list[int]:
        """The variables of the clues that say anything."""
        board = self.model.board
        speaks = (board.cells < COVERED) & (board.numbers(board.cells >= COVERED) + board.cells > 0)
        clues: list[int] = (np.flatnonzero(speaks) + self.proof.base).tolist()
        return clues

    def match_gates(self, more: Sequence[tuple[int, int]] = ()) -> None:
        """The section `logic`, for the outputs and `more` pairs of literals."""
        # A required output is matched by its parts: to merge the whole might solve the requirement.
        forced = {literal >> 1 for literal in self.proof.required}
        pairs = [
            (self._calm.copy(self.model.literal(self.model.board.outputs[name])), signal)
            for name, signal in self.proof.circuit.outputs.items()
            if signal >> 1 not in forced
        ]
        match_gates(self.gates, self.model, self._sources, [*pairs, *more], self.progress)

    def fix_cells(self) -> None:
        """The section `clues`, once it has begun: each cell is the model's."""
        Cells(self.gates, self.model, self.clues(), self.progress).settle()

    def meet_requirement(self) -> None:
        """The rest of that section."""
        for literal in self.proof.required:
            self.script.take("sum", [TRUE, 1, literal ^ 1], [self.gates.establish(literal)])

    def assume_requirement(self) -> None:
        """The section `model`, as far as the conditions and the pins."""
        self.script.take("model")
        self.gates.forget_units()
        first = self.proof.count - len(self.proof.required) + 1
        for number, literal in enumerate(self.proof.required, first):
            self.gates.learn(literal, -number)
        for condition in self.model.conditions:
            self.gates.establish(condition)
        sums.prove_pins(self.gates, self.model, self._calm)
