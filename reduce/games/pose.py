"""Posing a problem: what the layout is given for it, and what the board's answer then means."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from minewire.core.board import Board
from minewire.core.circuit import Circuit
from minewire.core.errors import InputError
from minewire.core.problems import (
    BEST_MOVE,
    BEST_PLAY,
    CHOOSE,
    CONSISTENCY,
    DRAW,
    INFERENCE,
    SOLVABILITY,
    Order,
    StatedOrder,
    check_problem,
    order_for,
)
from minewire.reduce.compact.library.cell_library import CellLibrary
from minewire.reduce.compact.step1_plan import make_plan
from minewire.reduce.games.crossings import inference_library, needs_masks, plan_with_masks
from minewire.reduce.games.inference import for_inference
from minewire.reduce.games.peek_cells import peek_library, plan_with_peeks
from minewire.reduce.games.peeks import for_best_move, for_best_play, for_solvability
from minewire.reduce.layout import Planner
from minewire.reduce.logic.network import Network, without


class Question(NamedTuple):
    """A problem, with the requirement and the order that it is about."""

    problem: str
    bits: Mapping[str, int]
    order: Order


class PosedProblem(NamedTuple):
    """The network to lay out, the pins to force, the cell library, and how to plan a drawing."""

    network: Network
    forced: Mapping[str, int]
    library: CellLibrary
    planner: Planner = make_plan


def state_question(
    problem: str, circuit: Circuit, bits: Mapping[str, int], order: StatedOrder | None
) -> Question:
    """The question that these options ask. Raises `InputError` if they do not go together."""
    check_problem(problem)
    if problem != CONSISTENCY and not bits:
        raise InputError(f"a board for {problem} is about a requirement, so it cannot be open")
    if problem != BEST_PLAY and any(block.action == DRAW for block in circuit.quantifiers):
        raise InputError(
            f"the formula has universal or random variables, which {problem} would ignore; "
            f"give --problem {BEST_PLAY}, or delete its quantifiers"
        )
    return Question(problem, bits, order_for(problem, circuit.inputs, circuit.quantifiers, order))


def pose(question: Question, network: Network, library: CellLibrary) -> PosedProblem:
    """The layout task whose board asks the question about a network."""
    problem, bits, order = question
    if problem == CONSISTENCY:
        # Three ANDs and their wires take far less room than an XOR that is a macro.
        avoided = () if "and" in library.macros else library.macros
        return PosedProblem(without(network, avoided), bits, library)
    if problem == INFERENCE:
        with_error, library = for_inference(network, bits), inference_library(library)
        errors = [
            signal for name, signal in with_error.inputs.items() if name not in network.inputs
        ]
        planner = partial(plan_with_masks, errors) if needs_masks(library) else make_plan
        return PosedProblem(with_error, {}, library, planner)
    if problem == BEST_PLAY:
        network = for_best_play(network, bits, order)
    else:
        network = (for_best_move if problem == BEST_MOVE else for_solvability)(network, bits)
    return PosedProblem(network, {}, peek_library(library), plan_with_peeks)


def board_meaning(board: Board) -> str:
    """What the answer to a compiled board's problem says of its circuit, in one sentence.

    >>> from minewire import compile_circuit, parse_formula
    >>> board_meaning(compile_circuit(parse_formula("a & b"), problem="solvability", effort=0))
    'The game can be won without a guess exactly when no inputs meet the requirement.'
    """
    whole = f"2^{sum(len(names) for action, names in board.order if action == CHOOSE) + 1}"
    return {
        CONSISTENCY: "The board has a layout exactly when some inputs meet the requirement.",
        INFERENCE: "Some covered cell is certainly safe exactly when no inputs meet the "
        "requirement; otherwise no covered cell is certain.",
        SOLVABILITY: "The game can be won without a guess exactly when no inputs meet the "
        "requirement.",
        BEST_MOVE: "Best play wins with chance max(p, 1 - p), where p is the share of inputs that "
        "meet the requirement, and it starts by guessing whether p is above 1/2.",
        BEST_PLAY: f"Best play wins with chance (1 + v) / {whole}, where v is the chance that the "
        "best choices meet the requirement, so v = 1 exactly when they do whatever is drawn.",
    }[board.problem]
