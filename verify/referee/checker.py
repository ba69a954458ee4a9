"""Hands each step of a certificate to its section, and begins the sections in their order."""

from collections.abc import Mapping, Sequence

from .consistency import CluesSection, LogicSection, ModelSection, TotalSection
from .deduction import Counters, Section
from .games import (
    PEEKING_PROBLEMS,
    InferenceGame,
    InferenceModelSection,
    PeekingGame,
    PeekingModelSection,
)
from .notation import need
from .replay import PlaySection
from .subject import Board, Circuit, Subject

NEXT_SECTION = {
    "logic": "clues",
    "clues": "model",
    "model": "total",
    "total": "play",
    "play": "end",
}

#: A certificate may have so many bytes, and 256 more for each cell and each variable of the
#: circuit. Its steps may visit as many literals. That only keeps the referee from running for ever.
ALLOWANCE = 1 << 25


class EndSection(Section):
    """Once this begins, every other section has concluded, and the statement is proved."""

    name = "end"


def subject_of(board: Board, circuit: Circuit, require: Mapping[str, int]) -> Subject:
    if board.problem in PEEKING_PROBLEMS:
        return PeekingGame(board, circuit, require)
    if board.problem == "inference":
        return InferenceGame(board, circuit, require)
    return Subject(board, circuit, require)


class Checker:
    """Takes the lines of a certificate, one by one."""

    def __init__(self, board: Board, circuit: Circuit, require: Mapping[str, int]) -> None:
        self.subject = subject_of(board, circuit, require)
        self.limit = ALLOWANCE + 256 * (len(board.cells) + circuit.next_variable())
        self.counters = Counters(self.limit)
        self.logic = LogicSection(circuit, self.counters)
        self.section: Section = self.logic

    def take(self, word: str, numbers: Sequence[int], hints: Sequence[int]) -> None:
        """Check a step of this section; or else conclude the section, and begin the next."""
        section = self.section
        if word in section.steps:
            getattr(section, f"take_{word}")(numbers, hints)
            return
        is_next = word == NEXT_SECTION.get(section.name)
        need(is_next, "%r is no step of the section %r", word, section.name)
        section.conclude()
        self.section = self.begin(word, numbers)

    def begin(self, name: str, numbers: Sequence[int]) -> Section:
        subject, counters = self.subject, self.counters
        if name == "clues":
            self.clues = CluesSection(subject, self.logic, counters)
            return self.clues
        if name == "model":
            self.model = self.model_section()
            return self.model
        if name == "total":
            self.total = TotalSection(self.model, numbers[0], counters)
            return self.total
        if name == "play":
            self.play = PlaySection(subject, counters)
            return self.play
        return EndSection(subject.circuit, counters)

    def model_section(self) -> ModelSection:
        if isinstance(self.subject, PeekingGame):
            return PeekingModelSection(self.subject, self.logic, self.clues, self.counters)
        if isinstance(self.subject, InferenceGame):
            return InferenceModelSection(self.subject, self.logic, self.clues, self.counters)
        return ModelSection(self.logic, self.clues, self.counters)
