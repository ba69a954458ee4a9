"""The model: every cell as a function of the inputs, in gates numbered after the referee's own."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.logic import FALSE, FREE, TRUE, Logic
from minewire.extract.equations import substitute
from minewire.extract.structure import Structure
from minewire.verify.logic.prover import Prover
from minewire.verify.promises.faithful import complete
from minewire.verify.referee.subject import Circuit


def build_model(
    structure: Structure, circuit: Circuit, required: Sequence[int], deadline: Deadline
) -> Structure:
    """`structure` without choices, in a graph whose nodes are the referee's variables."""
    logic = Logic()
    inputs = {name: logic.free() for name in circuit.inputs}
    logic.gates += circuit.gates.values()
    meanings = {structure.inputs[name]: literal for name, literal in inputs.items()}
    if structure.choices:
        meanings |= _choices(structure, logic, meanings, required, deadline)
    new = _copy(structure.logic, logic, meanings)
    return replace(
        structure,
        logic=logic,
        inputs=inputs,
        choices=(),
        conditions=tuple(new[c >> 1] ^ (c & 1) for c in structure.conditions),
        literals=substitute(np.array(new, np.int32), structure.literals),
        findings=[
            found._replace(literal=new[found.literal >> 1] ^ (found.literal & 1))
            for found in structure.findings
        ],
    )


def _copy(source: Logic, target: Logic, meanings: dict[int, int]) -> list[int]:
    """The literal in `target` of each node of `source`, given those of its free nodes."""
    new: list[int] = []
    for node, (operation, a, b) in enumerate(source.gates):
        if operation == FREE:
            new.append(meanings.get(2 * node, FALSE))
        else:
            new.append(target.apply(operation, new[a >> 1] ^ (a & 1), new[b >> 1] ^ (b & 1)))
    return new


def _choices(
    structure: Structure,
    logic: Logic,
    inputs: dict[int, int],
    required: Sequence[int],
    deadline: Deadline,
) -> dict[int, int]:
    """Each choice as a function of the inputs.

    Values for the choices are collected until all inputs that meet the requirement have some that
    give a layout. Each choice then has its value in the first of those that does.
    """
    chosen = dict.fromkeys(structure.choices, FALSE)
    prover, solver = Prover(logic, deadline), Prover(structure.logic, deadline)
    wanted = logic.replace(required, {})
    attempt, unserved = chosen.copy(), TRUE
    while True:
        new = _copy(structure.logic, logic, inputs | attempt)
        fails = logic.any_of(new[c >> 1] ^ (c & 1) ^ 1 for c in structure.conditions)
        for choice, value in attempt.items():
            if value:
                chosen[choice] = logic.either(chosen[choice], logic.both(unserved, fails ^ 1))
        unserved = logic.both(unserved, fails)
        if (values := prover.find(wanted, [unserved])) is None:
            return chosen
        bits = {name: values.get(inputs[old], 0) for name, old in structure.inputs.items()}
        if (layout := complete(structure, solver, bits)) is None:
            return chosen  # The board is not faithful, so no proof will rest on the model.
        attempt = {choice: layout.get(choice, 0) for choice in chosen}
