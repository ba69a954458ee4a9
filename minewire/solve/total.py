"""Whether a mine total that is given to a position contradicts its clues."""

from contextlib import suppress

from minewire.core.board import Board
from minewire.core.errors import InputError, UndecidedError
from minewire.extract.structure import find_structure
from minewire.extract.total import fixed_total
from minewire.solve.api import Solver

# For each of two questions. A position may be meant as a hard instance, so this must end.
_SECONDS = 5.0


def check_total(board: Board) -> None:
    """Refuse a total that is found to leave no layout, unless the clues alone leave none."""
    fixed = fixed_total(find_structure(board)) if board.inputs else None
    if fixed is not None:
        if fixed != board.mines:
            raise InputError(f"the clues allow only {fixed} mines, not {board.mines}")
        return
    if _has_layout(board, total=True) is False and _has_layout(board, total=False) is not False:
        raise InputError(f"no layout of this position has {board.mines} mines")


def _has_layout(board: Board, total: bool) -> bool | None:
    with suppress(UndecidedError):
        return Solver(board, total=total, timeout=_SECONDS).layout() is not None
    return None
