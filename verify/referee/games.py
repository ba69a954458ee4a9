"""Boards for the questions that a player faces: inference, solvability, best move and best play.

Such a board forces nothing, so A, B and C are proved for all inputs, and the promises follow as
before. The requirement is only what the question is about. The board may add *fresh* inputs to the
circuit's. In place of silent it keeps the promise `peeks` or the promise `undetermined`.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from .consistency import CluesSection, ModelSection
from .deduction import Counters, Section
from .notation import FALSE, TRUE, need
from .rule import COVERED
from .subject import Board, Circuit, Subject

PEEKING_PROBLEMS = ("solvability", "best-move", "best-play")
PROBLEMS = ("consistency", "inference", *PEEKING_PROBLEMS)


def fresh_inputs(board: Board, inputs: Container[str]) -> list[str]:
    """The input pins of a game's board that are not among the circuit's `inputs`, in order."""
    if board.problem == "consistency":
        return []
    return [name for name in board.inputs if name not in inputs]


class Game(Subject):
    """A subject whose board forces nothing."""

    def __init__(self, board: Board, circuit: Circuit, require: Mapping[str, int]) -> None:
        super().__init__(board, circuit, require)
        #: The literal that says that the requirement is met. It depends on no fresh input.
        self.met = self.conjunction(self.required)
        self.required = []

    def conjunction(self, literals: Iterable[int]) -> int:
        """The AND of some literals, with one new gate for each."""
        result = TRUE
        for literal in literals:
            result = self.circuit.add_gate("and", result, literal)
        return result


# Peeks.
#
# A *peek* is two covered cells. One is safe when a signal, the *guard*, is true, and the other when
# it is false. Whichever is safe shows the value of another signal, the *secret*. The promise
# `peeks` says that the board has the peeks that its problem calls for, and all else is silent.


class Call(NamedTuple):
    """Asks for a cell that is safe exactly when `safe` is true, and that then shows `secret`."""

    safe: int
    secret: int


class PeekingGame(Game):
    """Lists the cells that solvability, best move or best play calls for."""

    def __init__(self, board: Board, circuit: Circuit, require: Mapping[str, int]) -> None:
        super().__init__(board, circuit, require)
        self.unused_fresh = iter(circuit.fresh.values())
        if board.problem == "best-move":
            # Who guesses rightly whether the requirement is met learns every input.
            peeks = [(self.met, secret) for secret in circuit.inputs.values()]
        else:
            # The first fresh input is a coin, so the prize is never certain to be true.
            prize = circuit.add_gate("and", self.met, self.next_fresh())
            if board.problem == "solvability":
                peeks = [(prize, secret) for secret in circuit.inputs.values()]
            else:
                peeks = self.peeks_of_best_play(prize)
        need(next(self.unused_fresh, None) is None, "the board has a fresh input too many")
        self.calls = [Call(guard ^ side, secret) for guard, secret in peeks for side in (0, 1)]

    def next_fresh(self) -> int:
        literal = next(self.unused_fresh, FALSE)
        need(literal != FALSE, "the board lacks a fresh input: its coin, or a key")
        return literal

    def peeks_of_best_play(self, prize: int) -> list[tuple[int, int]]:
        """Pairs (guard, secret) by which a player learns each draw after the choices before it.

        The latest choice guards the draw. Each earlier choice guards a fresh *key*, which is XORed
        into the secret, so that the draw stays hidden until all those choices are made.
        """
        inputs, fresh = self.circuit.inputs, self.circuit.fresh
        moves = [(action, name) for action, names in self.board.order for name in names]
        is_complete = sorted(name for _, name in moves) == sorted(inputs.keys() - fresh.keys())
        need(is_complete, "the order must choose or draw each input once")
        peeks: list[tuple[int, int]] = []
        choices: list[int] = []
        for action, signal in [*((a, inputs[name]) for a, name in moves), ("draw", prize)]:
            if action == "choose":
                choices.append(signal)
                continue
            secret = signal
            for choice in choices[:-1]:
                key = self.next_fresh()
                peeks.append((choice, key))
                secret = self.circuit.add_gate("xor", secret, key)
            # A draw before the first choice has a constant guard, so anyone can see it.
            peeks.append((choices[-1] if choices else FALSE, secret))
        return peeks


class PeekingModelSection(ModelSection):
    """Proves B with `peeks` in place of silent."""

    steps = (*ModelSection.steps, "peek")

    def __init__(
        self, game: PeekingGame, logic: Section, clues: CluesSection, counters: Counters
    ) -> None:
        super().__init__(logic, clues, counters)
        self.open_calls = dict(enumerate(game.calls))
        self.answering_cells: set[int] = set()

    def take_peek(self, numbers: Sequence[int], _: Sequence[int]) -> None:
        """A cell answers a call.

        While it is safe, its number plus weight * secret is constant. The weight is not 0, so it
        shows one number for each value of the secret, and those two numbers differ.
        """
        variable, call, weight = numbers
        cell, cells = variable - self.first_cell, self.board.cells
        need(0 <= cell < len(cells) and cells[cell] == COVERED, "a peek is a covered cell")
        need(cell not in self.answering_cells, "the cell has answered another call")
        need(call in self.open_calls, "%d is no call that is still open", call)
        wanted, safe = self.open_calls.pop(call), self.model[cell] ^ 1
        need(self.is_zero([(1, safe), (-1, wanted.safe)]), "the peek may not follow its guard")
        is_shown = weight != 0 and self.is_steady(
            [(weight, wanted.secret), *self.shown(cell)], safe
        )
        need(is_shown, "the peek may not show its secret")
        self.answering_cells.add(cell)

    def check_covered(self, cell: int) -> None:
        if cell not in self.answering_cells:
            super().check_covered(cell)

    def conclude(self) -> None:
        super().conclude()
        # A call needs no answer if its secret cannot vary, for then there is nothing to show.
        for call in self.open_calls.values():
            need(self.is_steady([(1, call.secret)], call.safe), "a peek is missing")


# Inference.
#
# The promise `undetermined` says: if the requirement can be met, then every covered cell is a mine
# in one layout and safe in another. If it cannot, then some covered cell is safe in all layouts.


class InferenceGame(Game):
    """Its fresh inputs are *errors*, each of which may upset a gate of the board."""

    def __init__(self, board: Board, circuit: Circuit, require: Mapping[str, int]) -> None:
        super().__init__(board, circuit, require)
        self.no_error = self.conjunction(error ^ 1 for error in circuit.fresh.values())
        #: `met` depends on no error. So if the requirement can be met, this can be true.
        self.met_without_error = circuit.add_gate("and", self.met, self.no_error)


class InferenceModelSection(ModelSection):
    """Proves B with `undetermined` in place of silent."""

    steps = (*ModelSection.steps, "try")

    def __init__(
        self, game: InferenceGame, logic: Section, clues: CluesSection, counters: Counters
    ) -> None:
        super().__init__(logic, clues, counters)
        self.game = game
        #: Literals that have been seen to be true for some x, and so in the layout M(x).
        self.seen: set[int] = set()

    def take_try(self, columns: Sequence[int], _: Sequence[int]) -> None:
        """Evaluate all gates on some examples of x, which are given as a column for each input."""
        need(len(columns) == len(self.circuit.inputs), "a trial has one number for each input")
        self.counters.spend(self.first_cell)
        values = self.circuit.evaluate(dict(enumerate(columns, 1)), self.circuit.gates)
        self.seen.update(literal for literal, column in values.items() if column != 0)

    def implies(self, premise: int, conclusion: int) -> bool:
        return self.is_zero([(1, conclusion ^ 1)], premise)

    def check_outputs(self) -> None:
        """The output pins need to be right only while there is no error."""
        self.check_pins(self.board.outputs, self.circuit.outputs, self.game.no_error)

    def check_covered(self, cell: int) -> None:
        """If the requirement can be met, then the cell can be a mine, and it can be safe."""
        for state in (self.model[cell], self.model[cell] ^ 1):
            is_possible = state in self.seen or self.implies(self.game.met_without_error, state)
            need(is_possible, "the cell [%d, %d] may be certain", *self.board.grid.place(cell))

    def conclude(self) -> None:
        super().conclude()
        if self.game.met not in self.seen:
            # Perhaps the requirement cannot be met. A mine that implies it is then never there.
            covered = (cell for cell, symbol in enumerate(self.board.cells) if symbol == COVERED)
            has_verdict = any(self.implies(self.model[cell], self.game.met) for cell in covered)
            need(has_verdict, "no cell is safe unless the requirement is met")
