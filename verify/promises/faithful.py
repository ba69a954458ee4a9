"""Faithful: just the inputs that meet the requirement have a layout, and it shows their outputs."""

from collections.abc import Mapping, Sequence

from minewire.core.board import Board, first_cell, read_pins
from minewire.core.logic import FALSE
from minewire.core.rules.cells import Mask
from minewire.core.rules.shapes import Cell
from minewire.extract.structure import Structure
from minewire.verify.case import Case
from minewire.verify.logic.prover import Prover
from minewire.verify.logic.sweep import Values
from minewire.verify.ports import Claim
from minewire.verify.report import Witness, shown_by, spell


def refute(case: Case) -> Witness | None:
    """A witness against `faithful`, or None as proof that there is none."""
    structure, prover, claim = case.structure, case.prover, case.claim
    board, logic = structure.board, structure.logic
    outputs = logic.add_circuit(claim.circuit, structure.inputs)
    signals = {**structure.inputs, **outputs}
    required = [signals[name] ^ value ^ 1 for name, value in claim.require.items()]
    wrong = [logic.xor(structure.literal(board.outputs[name]), outputs[name]) for name in outputs]
    missed = [literal ^ 1 for literal in required]
    given, suspects = structure.conditions, wrong + missed
    if rest := {structure.inputs[name]: FALSE for name in claim.errors}:
        given, suspects = tuple(logic.replace(given, rest)), logic.replace(suspects, rest)
    if (values := prover.find(given, suspects)) is not None:
        return _wrong_layout(structure, claim, structure.mines(values | rest))
    if (inputs := _inputs_without_layout(structure, prover, required)) is not None:
        cell = obstacle(structure, inputs)
        which = "these inputs meet the requirement but" if required else "these inputs"
        return Witness(f"{which} have no layout; trying fails at {spell(cell)}", cell, inputs)
    return None


def _wrong_layout(structure: Structure, claim: Claim, mines: Mask) -> Witness:
    board = structure.board
    fault = misreading(board, claim, mines)
    assert fault is not None, "a witness agrees with the circuit"
    return shown_by(board, f"in a layout, {fault.reason}", fault.cell, mines)


def misreading(board: Board, claim: Claim, mines: Mask) -> Witness | None:
    """How the pins under `mines` go against the circuit or the requirement, if they do."""
    inputs = read_pins(board.inputs, mines)
    if any(inputs[name] for name in claim.errors):
        return None
    outputs = claim.circuit.evaluate(inputs)
    for name, shown in read_pins(board.outputs, mines).items():
        if shown != outputs[name]:
            cell = board.outputs[name]
            reason = (
                f"the pin {name} at {spell(cell)} shows {shown} where the circuit gives {1 - shown}"
            )
            return Witness(reason, cell, inputs)
    signals = {**inputs, **outputs}
    for name, value in claim.require.items():
        if signals[name] != value:
            cell = board.required_pin(name)
            reason = f"the pin {name} at {spell(cell)} shows {1 - value} where {value} is required"
            return Witness(reason, cell, inputs)
    return None


def complete(structure: Structure, prover: Prover, inputs: Mapping[str, int]) -> Values | None:
    """The free nodes' values in a layout for `inputs`, if they have a layout."""
    fixed = {structure.inputs[name]: bit for name, bit in inputs.items()}
    choices = prover.find(structure.logic.replace(structure.conditions, fixed))
    return None if choices is None else {**choices, **fixed}


def obstacle(structure: Structure, inputs: Mapping[str, int]) -> Cell:
    """A clue or pin at which laying the mines fails, for inputs that have no layout."""
    board = structure.board
    mines = structure.mines({structure.inputs[name]: bit for name, bit in inputs.items()})
    for name, shown in read_pins(board.inputs, mines).items():
        if shown != inputs[name]:
            return board.inputs[name]
    clue = first_cell(board.misfits(mines))
    assert clue is not None, "inputs without a layout have one"
    return clue


def _inputs_without_layout(
    structure: Structure, prover: Prover, required: Sequence[int]
) -> dict[str, int] | None:
    """Looks for inputs that no choices so far serve, until none are left or no choices do.

    A board without choices takes one turn.
    """
    logic = structure.logic
    given = list(required)
    values: Values | None = {}
    while values is not None:
        prover.deadline.check()
        chosen = {choice: values.get(choice, 0) for choice in structure.choices}
        failures = [literal ^ 1 for literal in logic.replace(structure.conditions, chosen)]
        if (unserved := prover.find(given, failures)) is None:
            return None
        given.append(logic.any_of(failures))
        inputs = {name: unserved.get(literal, 0) for name, literal in structure.inputs.items()}
        values = complete(structure, prover, inputs)
    return inputs
