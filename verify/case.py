"""What the check of a promise is given."""

from dataclasses import dataclass, replace
from functools import cached_property

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.logic import AND
from minewire.core.progress import Progress
from minewire.extract.structure import Structure
from minewire.verify.logic.prover import Prover
from minewire.verify.logic.sweep import Values
from minewire.verify.ports import Claim


@dataclass
class Sighting:
    """Whether the board has a layout, if one of its checks has had to find out."""

    has_layout: bool | None = None


@dataclass(frozen=True)
class Case:
    """A board, what its cells compute and what they should, and the time to prove one promise."""

    extracted: Structure
    claim: Claim
    deadline: Deadline
    progress: Progress
    sighting: Sighting

    @property
    def board(self) -> Board:
        """The board in question."""
        return self.extracted.board

    @cached_property
    def structure(self) -> Structure:
        """A copy to add gates to, so that no witness depends on the other checks."""
        return replace(self.extracted, logic=self.extracted.logic.copy())

    @cached_property
    def prover(self) -> Prover:
        """The prover of questions about `structure`."""
        return Prover(self.structure.logic, self.deadline, self.progress)

    def target(self) -> int:
        """The literal that says that the inputs meet the requirement of the board's problem."""
        structure = self.structure
        outputs = structure.logic.add_circuit(self.claim.circuit, structure.inputs)
        signals = {**structure.inputs, **outputs}
        met = (signals[name] ^ value ^ 1 for name, value in self.claim.target.items())
        return structure.logic.fold(AND, met)

    def some_layout(self) -> Values | None:
        """Any layout, if there is one. This solves the requirement, so it is a last resort."""
        values = self.prover.find(self.structure.conditions)
        self.sighting.has_layout = values is not None
        return values
