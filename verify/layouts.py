"""From inputs to the mine layout that encodes them, and back."""

from dataclasses import dataclass

from minewire.core.board import Board, Layout, read_pins
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, NoLayoutError
from minewire.core.progress import Progress, quiet
from minewire.core.signals import Settings, expand_settings
from minewire.extract.structure import find_structure
from minewire.formats.circuits.load import AnyCircuit, as_circuit
from minewire.verify.logic.prover import Prover
from minewire.verify.ports import check_options, check_pins, required_bits, state_claim
from minewire.verify.promises.faithful import complete, misreading, obstacle
from minewire.verify.report import Witness, spell

_MAX_NAMED = 8


@dataclass(frozen=True)
class SolutionReport:
    """What the pins show under one layout, and the first thing wrong with that layout."""

    inputs: dict[str, int]
    outputs: dict[str, int]
    require: dict[str, int]
    fault: Witness | None

    @property
    def ok(self) -> bool:
        """Whether the layout fits the clues, the flags, the circuit and the requirement."""
        return self.fault is None


def assign(
    board: Board, inputs: Settings, *, timeout: float | None = None, progress: Progress = quiet
) -> Layout:
    """The layout in which the input pins show `inputs`; a bus may be given as one number.

    Every input needs a value, except those that the board requires. Raises `NoLayoutError` when the
    inputs miss a requirement, and `UndecidedError` after `timeout` seconds.

    >>> wire = Board.from_rows(["?1?"], inputs={"a": (0, 0)})
    >>> assign(wire, {"a": 0}).mines
    [(0, 2)]
    """
    check_options(timeout=timeout)
    check_pins(board)
    require = required_bits(board)
    bits = _every_input(board, require, inputs)
    deadline = Deadline(timeout)
    structure = find_structure(board, deadline, progress)
    values = complete(structure, Prover(structure.logic, deadline), bits)
    if values is not None:
        mines = structure.mines(values)
        assert not board.misfits(mines).any(), "a layout does not fit the clues"
        _check_requirement(require, {**bits, **read_pins(board.outputs, mines)})
        return Layout.from_mask(mines)
    signals = dict(bits)
    if not structure.choices:
        attempt = structure.mines({structure.inputs[name]: bit for name, bit in bits.items()})
        signals |= read_pins(board.outputs, attempt)
    _check_requirement(require, signals)
    cell = obstacle(structure, bits)
    raise NoLayoutError(f"these inputs have no layout; trying fails at {spell(cell)}")


def _every_input(board: Board, require: dict[str, int], inputs: Settings) -> dict[str, int]:
    bits = {name: bit for name, bit in require.items() if name not in board.outputs}
    bits |= expand_settings(inputs, board.inputs, "input", board.msb_first)
    if missing := [name for name in board.inputs if name not in bits]:
        raise InputError(f"every input needs a value, but none is given for {_listed(missing)}")
    return {name: bits[name] for name in board.inputs}


def _check_requirement(require: dict[str, int], signals: dict[str, int]) -> None:
    missed = [f"{name}={bit}" for name, bit in require.items() if signals.get(name, bit) != bit]
    if missed:
        raise NoLayoutError(f"these inputs miss the requirement {_listed(missed)}")


def _listed(words: list[str]) -> str:
    more = f" and {len(words) - _MAX_NAMED} more" if len(words) > _MAX_NAMED else ""
    return ", ".join(words[:_MAX_NAMED]) + more


def check_solution(
    board: Board,
    circuit: AnyCircuit,
    layout: Layout,
    *,
    require: Settings | None = None,
    match: str = "name",
) -> SolutionReport:
    """Check one layout against the clues, the flags, the circuit and the requirement.

    `require` and `match` are those of `verify_board`.

    >>> from minewire import parse_formula
    >>> wire = Board.from_rows(["?1?"], inputs={"a": (0, 0)}, outputs={"f": (0, 2)})
    >>> report = check_solution(wire, parse_formula("~a"), Layout([(0, 0)]))
    >>> report.ok, report.inputs, report.outputs
    (True, {'a': 1}, {'f': 0})
    """
    check_options(match)
    claim = state_claim(board, as_circuit(circuit), require, match)
    mines = layout.mask(board.shape)
    misfit = board.first_misfit(mines)
    fault = Witness(*misfit) if misfit else misreading(board, claim, mines)
    inputs, outputs = read_pins(board.inputs, mines), read_pins(board.outputs, mines)
    return SolutionReport(inputs, outputs, claim.require, fault)
