"""The proof of a board's promises, from its cells and pins alone."""

import contextlib
from functools import partial

from minewire.core.board import Board, first_cell
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.problems import StatedOrder
from minewire.core.progress import Progress, quiet
from minewire.core.signals import Settings
from minewire.extract.structure import Structure, find_structure
from minewire.formats.circuits.load import AnyCircuit, as_circuit
from minewire.formats.numbers import AnyNumbers
from minewire.verify.case import Case, Sighting
from minewire.verify.existence import glance
from minewire.verify.ports import check_options, keeping_to, posing, state_claim
from minewire.verify.promises.table import (
    NUMBERS,
    ONE_CLICK,
    Choice,
    Promise,
    board_traits,
    choose_promises,
)
from minewire.verify.report import Report, Witness, spell
from minewire.verify.turns import take_turns


def verify_board(
    board: Board,
    circuit: AnyCircuit,
    *,
    require: Settings | None = None,
    match: str = "name",
    promises: Choice = None,
    numbers: AnyNumbers = None,
    problem: str | None = None,
    order: StatedOrder | None = None,
    timeout: float | None = None,
    progress: Progress = quiet,
) -> Report:
    """Prove or refute, for all inputs, each promise that `board` makes about `circuit`.

    `require` is the requirement to prove, by default the board's own; `{}` insists on none. `match`
    pairs pins with ports by "name" or by "order". `promises` names those to look at, if not all.
    `numbers`, `problem` and `order` insist on those, in place of the board's own.
    What is not settled after `timeout` seconds is reported as undecided.

    >>> from minewire import Board, parse_formula
    >>> wire = Board.from_rows(["?1?"], mines=1, inputs={"a": (0, 0)}, outputs={"f": (0, 2)})
    >>> verify_board(wire, parse_formula("~a")).ok
    True
    >>> verify_board(wire, parse_formula("a")).promises["faithful"]
    False
    >>> verify_board(wire, parse_formula("a"), promises="balanced,silent").ok
    True
    """
    check_options(match, timeout)
    deadline = Deadline(timeout)
    board = keeping_to(posing(board, problem), numbers)
    claim = state_claim(board, as_circuit(circuit), require, match, order)
    chosen, sighting = _promises(board, promises), Sighting()
    found: dict[str, Witness | None] = {}

    def decide(promise: Promise, structure: Structure, turn: Deadline) -> None:
        progress(f"proving {promise.name}", 0.0)
        found[promise.name] = promise.check(Case(structure, claim, turn, progress, sighting))

    with contextlib.suppress(UndecidedError):
        structure = find_structure(board, deadline, progress)
        take_turns([partial(decide, promise, structure) for promise in chosen], deadline)
        if sighting.has_layout is None:
            sighting.has_layout = glance(structure, deadline)
    names = [promise.name for promise in chosen]
    verdicts = {name: found[name] is None if name in found else None for name in names}
    witnesses = {name: witness for name in names if (witness := found.get(name))}
    shown = [layout for witness in witnesses.values() for layout in witness.layouts]
    if any(not board.misfits(layout.mask(board.shape)).any() for layout in shown):
        sighting.has_layout = True
    game = claim.problem, claim.target, claim.order
    flaw = _impossible_clue(board)
    unclaimed = tuple(name for name in sorted(board.unclaimed) if name not in names)
    return Report(verdicts, claim.require, witnesses, flaw, sighting.has_layout, *game, unclaimed)


def _promises(board: Board, choice: Choice) -> list[Promise]:
    traits = board_traits(board)
    chosen = choose_promises(choice, traits)
    for promise in chosen:
        # Silence means the same on every board, so it can be asked of any.
        if not promise.applies(traits) and promise.name != "silent":
            lacks = {ONE_CLICK: "it has no start", NUMBERS: "it lists none; give --numbers"}
            why = lacks.get(promise.name, f"it poses {board.problem}")
            raise InputError(f"the board does not make the promise {promise.name}: {why}")
    return chosen


def _impossible_clue(board: Board) -> Witness | None:
    if (cell := first_cell(board.impossible_clues())) is None:
        return None
    room = len(board.rule.clue(board.cells, cell, flags=False).terms)
    clue = f"the clue {board.cells[cell]} at {spell(cell)}"
    fault = "exceeds its" if board.rule.is_counting else "fits no mines in its"
    return Witness(f"{clue} {fault} {room} covered and flagged neighbours", cell)
