"""The section `play`: the steps of a player who opens the board from one click."""

from collections import deque

import numpy as np

from minewire.core.board import Board
from minewire.core.errors import UndecidedError
from minewire.core.progress import Progress
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.shapes import Cell
from minewire.core.sat.solver import Sat
from minewire.play.replay import play, reasons
from minewire.verify.certificate.reasoning.script import Script
from minewire.verify.referee.rule import CLUES


def list_player_steps(script: Script, board: Board, progress: Progress) -> None:
    """Decide cells by single clues while that works, and then by the reasons of the replay."""
    assert board.start is not None, "only a board with a start is played"
    player, width = script.checker.play, board.shape[1]
    rounds = play(board.tiling, board.cells, [board.start], script.deadline)
    wanted = np.flatnonzero(board.cells != COVERED)
    order = wanted[np.argsort(rounds.ravel()[wanted], kind="stable")].tolist()
    _take_easy_steps(script, board.start[0] * width + board.start[1])
    for done, cell in enumerate(order):
        if player.is_decided[cell]:
            continue
        progress("listing the player's steps", done / len(order))
        place = divmod(cell, width)
        clues = reasons(board.tiling, board.cells, rounds, place)
        if any(rounds[clue] == rounds[place] for clue in clues):
            continue  # A zero of the same round will open it.
        facts = [player.first_cell + row * width + column for row, column in clues]
        script.take("look", [player.first_cell + cell, *facts], _example(script, board, clues))
        if (lemma := script.derive([player.as_on_the_board(cell)], facts)) is None:
            raise UndecidedError(f"the player's step at {list(place)} cannot be certified")
        script.take("decide", (), lemma.hints)
        _take_easy_steps(script, cell)


def _take_easy_steps(script: Script, decided: int) -> None:
    """Take every step that a single clue gives, now that a cell has been decided."""
    player, board = script.checker.play, script.subject.board
    queued = {decided, *board.grid.neighbours(decided)}
    pending = deque(queued)
    while pending:
        queued.remove(cell := pending.popleft())
        if not player.is_decided[cell] or board.cells[cell] not in CLUES:
            continue
        clue = player.first_cell + cell
        if found := player.cells_decided_by(player.forced_literals(clue) or ()):
            script.take("open", [clue])
            affected = sorted({*found}.union(*map(board.grid.neighbours, found)) - queued - {cell})
            queued.update(affected)
            pending += affected


def _example(script: Script, board: Board, clues: list[Cell]) -> list[int]:
    """Mines among the undecided cells that fit `clues`, to show that those can hold together."""
    player, width = script.checker.play, board.shape[1]
    sat = Sat(script.deadline)
    variables: dict[Cell, int] = {}
    for clue in clues:
        constraint = board.tiling.rule.clue(board.cells, clue, flags=False)
        decided = {
            (row, column): int(board.cells[row, column] == FLAG)
            for row, column in constraint.unknowns
            if player.is_decided[row * width + column]
        }
        for clause in constraint.given(decided).clauses(
            lambda cell: variables.setdefault(cell, len(variables) + 1)
        ):
            sat.add(clause)
    if not sat.solve():
        raise UndecidedError("a step of the player's cannot be certified: its clues contradict")
    true = sat.model()
    mines = (cell for cell, variable in variables.items() if variable in true)
    return [player.first_cell + row * width + column for row, column in mines]
