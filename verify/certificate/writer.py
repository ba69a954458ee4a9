"""Directs the writing of a certificate, section by section."""

import json
from collections.abc import Mapping, Sequence

import numpy as np

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError
from minewire.core.logic import TRUE
from minewire.core.progress import Progress
from minewire.core.rules.cells import FLAG, is_hidden
from minewire.extract.structure import find_structure
from minewire.verify.certificate.games.inference import ErrorFreeCopies, Undetermined
from minewire.verify.certificate.games.peeks import Peeks
from minewire.verify.certificate.model import build_model
from minewire.verify.certificate.reasoning.gates import GateProver
from minewire.verify.certificate.reasoning.script import Script
from minewire.verify.certificate.sections.clues import CellProver
from minewire.verify.certificate.sections.logic import match_gates
from minewire.verify.certificate.sections.model import prove_clues, prove_pins, prove_silence
from minewire.verify.certificate.sections.play import list_player_steps
from minewire.verify.certificate.sections.scores import prove_numbers, prove_variant
from minewire.verify.certificate.sections.total import plan_total, prove_total
from minewire.verify.referee.checker import Checker
from minewire.verify.referee.games import InferenceGame, PeekingGame, fresh_inputs
from minewire.verify.referee.notation import Refusal
from minewire.verify.referee.readers.board import parse_board
from minewire.verify.referee.readers.circuit import parse_netlist
from minewire.verify.referee.readers.netlist import build_circuit
from minewire.verify.referee.subject import Board as RefereeBoard


class Writer:
    """Proves promises that are known to hold, about a circuit in a text that the referee reads."""

    def __init__(
        self,
        board: Board,
        circuit_text: str,
        require: Mapping[str, int],
        deadline: Deadline,
        progress: Progress,
    ) -> None:
        self.progress = progress
        self.script = script = Script(_start_referee(board, circuit_text, require), deadline)
        structure = find_structure(board, deadline, progress)
        #: Whether there are cells whose values the clues near them leave open.
        self.had_choices = bool(structure.choices)
        self.model = build_model(structure, script.circuit, script.subject.required, deadline)
        self.gates = GateProver(script, self.model.logic)
        self._error_free = ErrorFreeCopies(self.gates)

    def write_all_sections(self) -> None:
        """Take all the steps of a certificate."""
        script, gates, model, progress = self.script, self.gates, self.model, self.progress
        gates.declare()
        game: Undetermined | Peeks | None = None
        if isinstance(script.subject, InferenceGame):
            game = Undetermined(script.subject, gates, model, self._error_free)
        elif isinstance(script.subject, PeekingGame):
            game = Peeks(script.subject, gates, model)
        self.match_gates(game.equal_pairs() if game else ())
        board = model.board
        scale, parts = (1, []) if "balanced" in board.unclaimed else plan_total(gates, model)
        gates.declare()

        script.take("clues")
        self.fix_cells()
        self.meet_requirement()

        self.begin_model()
        if not board.tiling.is_plain:
            prove_variant(gates, model)
        else:
            prove_clues(gates, model, progress)
            if game is not None:
                game.prove(progress)
            elif "silent" not in board.unclaimed:
                prove_silence(gates, model, (), progress)
        if board.kept_numbers is not None:
            prove_numbers(gates, model, board.kept_numbers)

        script.take("total", [scale])
        prove_total(gates, parts, progress)

        script.take("play")
        if model.board.start is not None:
            list_player_steps(script, model.board, progress)
        script.take("end")

    def match_gates(self, more_pairs: Sequence[tuple[int, int]] = ()) -> None:
        """In the section `logic`: prove the model's outputs equal to the circuit's, and more."""
        # A required output is matched by its parts only. To prove the whole equal to its pin, which
        # is a constant, would be to solve the requirement.
        required = {literal >> 1 for literal in self.script.subject.required}
        pairs = [
            (self._error_free.copy(self.model.literal(self.model.board.outputs[name])), signal)
            for name, signal in self.script.circuit.outputs.items()
            if signal >> 1 not in required
        ]
        match_gates(self.gates, self.model, [*pairs, *more_pairs], self.progress)

    def fix_cells(self) -> None:
        """In the section `clues`: prove that each cell is what the model says."""
        board = self.model.board
        believes_flags = "self-evident" in board.unclaimed
        says_something = board.rule.speaking(board.cells, flags=believes_flags)
        mines = (board.cells == FLAG) & believes_flags
        for pattern in board.rule.forbidden:
            says_something |= pattern.possible_at(mines, is_hidden(board.cells) & ~mines)
        clues = (np.flatnonzero(says_something) + self.script.checker.clues.first_cell).tolist()
        CellProver(self.gates, self.model, clues, self.progress).fix_all_cells()

    def meet_requirement(self) -> None:
        """At the end of the section `clues`: prove that the inputs meet the requirement."""
        for literal in self.script.subject.required:
            self.script.take("sum", [TRUE, 1, literal ^ 1], [self.gates.prove_unit(literal)])

    def begin_model(self) -> None:
        """Begin the section `model`, and prove the model's conditions and its pins."""
        first_lemma = self.script.checker.counters.lemmas + 1
        self.script.take("model")  # This makes a lemma of each required literal.
        self.gates.forget_units()
        for number, literal in enumerate(self.script.subject.required, first_lemma):
            self.gates.learn_unit(literal, -number)
        for condition in self.model.conditions:
            self.gates.prove_unit(condition)
        prove_pins(self.gates, self._error_free)


def check_board(board: Board) -> None:
    """Refuse a board whose file the referee would refuse, such as one with an unknown key."""
    _as_the_referee_reads(board, board.extra)


def _as_the_referee_reads(board: Board, more_keys: Mapping[str, object]) -> RefereeBoard:
    try:
        return parse_board(json.dumps({**more_keys, **board.header(), "rows": board.rows}))
    except Refusal as refusal:
        raise InputError(f"the referee takes no such board: {refusal}") from None


def _start_referee(board: Board, circuit_text: str, require: Mapping[str, int]) -> Checker:
    read, netlist = _as_the_referee_reads(board, {}), parse_netlist(circuit_text)
    return Checker(read, build_circuit(netlist, fresh_inputs(read, netlist.inputs)), dict(require))
