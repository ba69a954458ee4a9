"""What a certificate is about: a board, a circuit and a requirement.

The variables are numbered in this order: 0, the circuit's inputs, its gates, the gates that the
certificate adds, and then one for each cell, which is true if the cell holds a mine.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .notation import FALSE, TRUE, Constraint, need
from .rule import Grid


class Board(NamedTuple):
    """What a board's file says."""

    grid: Grid
    #: The symbol of each cell.
    cells: str
    #: The pin of each input and of each output, by name.
    inputs: dict[str, int]
    outputs: dict[str, int]
    #: The bit that the requirement gives to some of those names.
    require: dict[str, int]
    #: The number of mines, if the file states it.
    mines: int | None
    #: For the replay: the cell of the first click, if there is one.
    start: int | None
    #: For the games: the question that the board poses, and who sets each input in best play.
    problem: str
    order: list[tuple[str, list[str]]]
    #: The promises that it does not make, and the numbers to which it keeps if it says so.
    unclaimed: list[str]
    numbers: list[int] | None


class Circuit:
    """Inputs, and gates that are each the AND or the XOR of two literals of earlier variables.

    A gate reads only earlier variables, so any values of the inputs give each gate just one value.
    To add a gate therefore assumes nothing: it only gives a name to a function of the inputs.
    """

    def __init__(self, inputs: Sequence[str], fresh: Sequence[str]) -> None:
        #: The literals of the inputs and of the outputs, by name.
        self.inputs = {name: 2 * variable for variable, name in enumerate([*inputs, *fresh], 1)}
        self.outputs: dict[str, int] = {}
        #: For the games: the last inputs, which the board adds and which no output depends on.
        self.fresh = {name: self.inputs[name] for name in fresh}
        #: The operation and the two literals of each gate, by its variable.
        self.gates: dict[int, tuple[str, int, int]] = {}

    def next_variable(self) -> int:
        """The first variable after the inputs and the gates."""
        return 1 + len(self.inputs) + len(self.gates)

    def add_gate(self, operation: str, a: int, b: int) -> int:
        """The literal of a new gate, whose operation is "and" or "xor"."""
        gate = self.next_variable()
        need(a >> 1 < gate and b >> 1 < gate, "a gate reads no earlier variable")
        self.gates[gate] = (operation, a, b)
        return 2 * gate

    def definition(self, gate: int) -> list[Constraint]:
        """Clauses that are all true exactly when the gate has its right value."""
        operation, a, b = self.gates[gate]
        g = 2 * gate
        if operation == "and":
            return [(1, (g ^ 1, a)), (1, (g ^ 1, b)), (1, (g, a ^ 1, b ^ 1))]
        return [
            (1, (g ^ 1, a, b)),
            (1, (g, a, b ^ 1)),
            (1, (g, a ^ 1, b)),
            (1, (g ^ 1, a ^ 1, b ^ 1)),
        ]

    def evaluate(self, given: Mapping[int, int], gates: Iterable[int]) -> dict[int, int]:
        """The values of the literals of these gates and of the `given` variables that feed them.

        It works on all rows of a table at once. A value is a *column*: an integer whose bit r is
        the value in row r. Python's &, ^ and ~ act on each bit, and -1 has every bit set.
        """
        columns = {FALSE: 0, TRUE: -1}
        for variable, column in given.items():
            columns[2 * variable], columns[2 * variable + 1] = column, ~column
        for gate in sorted(gates):
            operation, a, b = self.gates[gate]
            column = columns[a] & columns[b] if operation == "and" else columns[a] ^ columns[b]
            columns[2 * gate], columns[2 * gate + 1] = column, ~column
        return columns


class Subject:
    """A board, the circuit whose ports are its pins, and the requirement that it should force."""

    def __init__(self, board: Board, circuit: Circuit, require: Mapping[str, int]) -> None:
        self.board, self.circuit, self.require = board, circuit, require
        for side, pins, ports in (
            ("input", board.inputs, circuit.inputs),
            ("output", board.outputs, circuit.outputs),
        ):
            odd = min(pins.keys() ^ ports.keys(), default=None)
            need(
                odd is None, "the pins are not the circuit's ports: one lacks the %s %r", side, odd
            )

        # Where an input and an output have the same name, a requirement means the output.
        signals = {name: x for name, x in circuit.inputs.items() if name not in circuit.fresh}
        signals.update(circuit.outputs)
        for name, bit in require.items():
            is_clear = name in signals and bit in (0, 1)
            need(is_clear, "the requirement must set pins to 0 or 1, and fails to for %r", name)
        #: Inputs meet the requirement exactly when they make all these literals true.
        self.required = sorted({signals[name] ^ (1 - bit) for name, bit in require.items()})
