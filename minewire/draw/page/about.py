"""What a page says of itself, to someone who knows nothing of Minewire."""

from typing import Any

from minewire.core.board import Board
from minewire.core.problems import BEST_MOVE, BEST_PLAY, CHOOSE, INFERENCE, SOLVABILITY, spell_order
from minewire.core.signals import printable
from minewire.draw.page.pins import spell_target
from minewire.extract.structure import Structure

#: Each problem's question, and what its answer has to do with the circuit.
QUESTIONS = {
    INFERENCE: (
        "Is any covered cell certainly safe?",
        "Some cell is certainly safe exactly when no inputs give {target}.",
    ),
    SOLVABILITY: (
        "Can it be won without a guess?",
        "No guess is needed exactly when no inputs give {target}.",
    ),
    BEST_MOVE: (
        "Which click gives the best chance?",
        "The best click depends on whether most inputs give {target}.",
    ),
    BEST_PLAY: (
        "How likely is best play to win?",
        "The chance of winning depends on the best chance of {target}{order}.",
    ),
}
#: The inputs that a problem adds to the circuit's own, and what each is for.
_FRESH = {
    INFERENCE: {
        "error": "An error, when it is 1, flips a wire, so that no cell is certain by accident."
        " The formula is what the board computes with every error 0.",
        "mask": "A mask hides a signal while it crosses another, and changes no result.",
    },
    SOLVABILITY: {
        "coin": "The coin is one more unknown input. It keeps the peeks in doubt even if every"
        " input makes the formula true."
    },
    BEST_PLAY: {
        "coin": "The coin is one more unknown input. A peek shows it if the formula holds, and"
        " otherwise it is a last guess.",
        "key": "A key scrambles what a later peek shows until an earlier one is open, so the moves"
        " come in order.",
    },
}
_LONGEST_ORDER = 80


def about(board: Board, shows_circuit: bool) -> str:
    """Two sentences."""
    if not ((board.inputs or board.outputs) and shows_circuit):
        if board.start is not None:
            return "This is a game of Minesweeper. Start with the cell in the ring."
        return "Find mines for the covered cells that fit this position. A blank open cell is a 0."
    if board.problem in QUESTIONS:
        order = printable(spell_order(board.order))
        order = f" when you {order}" if 0 < len(order) <= _LONGEST_ORDER else ""
        use = QUESTIONS[board.problem][1].format(target=spell_target(board), order=order)
    elif board.start is not None:
        use = "Play it from one safe cell, and the circuit comes to light."
    elif board.require:
        use = "Mines can fit every clue only if the inputs meet the goal."
    else:
        use = "Choose the inputs, and the clues force every other mine."
    return (
        "This Minesweeper board is a logic circuit: covered cells form wires and gates, "
        f"and a mine on an input or output means 1. {use}"
    )


def formula_words(board: Board, is_wanted: bool) -> str:
    """The board's formula. A board that asks a question about it always says what there is."""
    if board.formula and (is_wanted or board.problem in QUESTIONS):
        text = board.formula if " = " in board.formula else f"f = {board.formula}"
        return printable(text)
    return "The board's file has no formula for its circuit." * (board.problem in QUESTIONS)


def question_data(structure: Structure) -> dict[str, Any] | None:
    """What a board asks of a player, if its inputs decide all cells, so that it can be played."""
    board = structure.board
    if board.problem not in QUESTIONS or structure.choices:
        return None
    fresh, meanings = _fresh_inputs(board), _FRESH.get(board.problem, {})
    target = dict.fromkeys(board.outputs, 1) if board.target is None else board.target
    needed = [structure.literal(board.required_pin(name)) ^ bit ^ 1 for name, bit in target.items()]
    needed += [structure.inputs[name] ^ 1 for name in fresh if board.problem == INFERENCE]
    return {
        "problem": board.problem,
        "text": QUESTIONS[board.problem][0],
        "target": spell_target(board),
        # The literals that are all true just when the circuit's own inputs meet the target.
        "needed": needed,
        "ownInputs": len(board.inputs) - len(fresh),
        "choices": sum(len(names) for action, names in board.order if action == CHOOSE),
        "glossary": " ".join(meanings[stem] for stem in meanings if stem in fresh.values()),
    }


def _fresh_inputs(board: Board) -> dict[str, str]:
    """The inputs that the problem added, which come last, each with the stem of its name."""
    fresh, buses = dict[str, str](), dict[str, str]()
    for name in reversed(list(board.inputs)):
        stem = (bus := name.partition("[")[0]).rstrip("_")
        if stem not in _FRESH.get(board.problem, ()) or buses.setdefault(stem, bus) != bus:
            break
        fresh[name] = stem
    return fresh
