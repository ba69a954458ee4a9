"""The steps of the player who opens a board from one click."""

from collections import deque

import numpy as np

from minewire.core.board import COVERED, FLAG, Board
from minewire.core.errors import UndecidedError
from minewire.core.progress import Progress
from minewire.core.sat.cardinality import exactly
from minewire.core.sat.solver import Sat
from minewire.play.replay import play, reasons
from minewire.verify.certificate.script import Script
from minewire.verify.referee import CLUES


def list_clicks(script: Script, board: Board, progress: Progress) -> None:
    """Use single clues while they last, and then the replay's reasons for its next cell."""
    assert board.start is not None, "only a board with a start is played"
    proof, width = script.proof, board.shape[1]
    rounds = play(board.tiling, board.cells, [board.start], script.deadline)
    wanted = np.flatnonzero(board.cells != COVERED)
    order = wanted[np.argsort(rounds.ravel()[wanted], kind="stable")].tolist()
    _open_around(script, board.start[0] * width + board.start[1])
    for done, cell in enumerate(order):
        if not proof.known[cell]:
            progress("listing the player's steps", done / len(order))
            place = divmod(cell, width)
            found = reasons(board.tiling, board.cells, rounds, place)
            if any(rounds[clue] == rounds[place] for clue in found):
                continue  # A zero of the same round will open it.
            clues = [proof.base + row * width + column for row, column in found]
            script.take("look", [proof.base + cell, *clues], _example(script, clues))
            truth = proof.mine(cell) ^ int(board.cells[place] != FLAG)
            if (lemma := script.derive([truth], clues)) is None:
                raise UndecidedError(f"the player's step at {list(place)} cannot be certified")
            script.take("decide", (), lemma.hints)
            _open_around(script, cell)


def _open_around(script: Script, decided: int) -> None:
    """Take every step that one clue gives, now that a cell is decided."""
    proof, board = script.proof, script.proof.board
    pending = deque(queued := {decided, *board.around(decided)})
    while pending:
        queued.remove(cell := pending.popleft())
        if not proof.known[cell] or board.cells[cell] not in CLUES:
            continue
        _, missing, undecided = next(proof.uncovered([proof.base + cell]))
        fresh = [n for n in undecided if board.cells[n] in ("*" if missing else CLUES)]
        if fresh and missing in (0, len(undecided)):
            script.take("open", [proof.base + cell])
            near = sorted({*fresh}.union(*map(board.around, fresh)) - queued - {cell})
            queued.update(near)
            pending += near


def _example(script: Script, clues: list[int]) -> list[int]:
    """Mines among the undecided cells that fit `clues`, to show that those can hold together."""
    sat, names = Sat(script.deadline), dict[int, int]()
    for _, missing, undecided in script.proof.uncovered(clues):
        for clause in exactly([names.setdefault(n, len(names) + 1) for n in undecided], missing):
            sat.add(clause)
    if not sat.solve():
        raise UndecidedError("a step of the player's cannot be certified: its clues contradict")
    true = sat.model()
    return [script.proof.base + cell for cell, name in names.items() if name in true]
