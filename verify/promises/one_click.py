"""One-click: from the start alone, a player opens every clue and finds every flag."""

from minewire.core.board import first_cell
from minewire.core.rules.cells import COVERED, is_clue
from minewire.play.replay import NEVER, play
from minewire.verify.case import Case
from minewire.verify.report import Witness, spell


def refute(case: Case) -> Witness | None:
    """A witness against `one-click`, or None as proof that there is none."""
    board, start, deadline = case.board, case.board.start, case.deadline
    assert start is not None, "only a board with a start makes this promise"
    if board.cells[start[0], start[1]] != 0:
        return Witness(f"the start at {spell(start)} is no 0", start)
    left = (play(board.tiling, board.cells, [start], deadline) == NEVER) & (board.cells != COVERED)
    if (cell := first_cell(left)) is None:
        return None
    kind = "clue" if is_clue(board.cells[cell]) else "flag"
    others = int(left.sum()) - 1
    reason = f"the {kind} at {spell(cell)} is out of reach from {spell(start)}"
    return Witness(f"{reason}, and {others} more" if others else reason, cell)
