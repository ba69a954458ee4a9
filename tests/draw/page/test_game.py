"""The page's Play and Watch, in a real browser."""

import dataclasses
import json
from itertools import product

import numpy as np
import pytest

import minewire
from minewire.core.board import Board
from minewire.core.rules.cells import COVERED, FLAG
from minewire.play.replay import play

from helpers.visitor import cells_of, game_board

FORMULAS = ["a ^ b", "a & b | c & (a ^ b)"]
#: The first click opens the left half. Its 1s show the mine, and then that [0, 3] is safe.
SMALL = Board.from_rows(["001110", "001*10", "001110"], start=(0, 0))
#: Nothing tells which cell of the last column is the mine.
COIN = Board.from_rows(["01*", "011"], start=(0, 0))


def uncover_in_order(page):
    """Click the clues as the verifier's replay finds them, with no flags."""
    board = page.board
    rounds = play(board.tiling, board.cells, [board.start]).ravel()
    clues = [int(cell) for cell in np.argsort(rounds) if board.cells.flat[cell] < COVERED]
    # A round also has the cells that its zeros open, so only those that follow now are clicked.
    page.ask(f"""{{
        const rest = () => {json.dumps(clues)}.filter((cell) => page.mode.mines[cell] !== 0);
        for (let cells = rest(); cells.length; cells = rest()) {{
            const {{rounds}} = page.board;
            const due = cells.filter((cell) => rounds[cell] === rounds[cells[0]]);
            page.act("click", due.find((cell) => !page.mode.isGuess(cell)) ?? due[0]);
        }}
    }}""")


@pytest.mark.parametrize("formula", FORMULAS)
def test_uncovering_every_clue_wins_and_no_step_of_the_replay_is_a_guess(visit, formula):
    page = visit(game_board(formula))
    assert (page.mode, page.verdict) == ("play", "Start with the cell in the ring.")
    uncover_in_order(page)
    assert page.verdict.startswith("Won without a guess.")


def test_a_guess_is_counted_and_undo_does_not_take_it_back(visit):
    page = visit(SMALL)
    page.click((0, 0))
    page.click((0, 3))
    assert page.verdict == "7 clues to uncover."
    page.click((1, 5))
    assert page.verdict.startswith("Safe, but a guess")
    page.push("#undo")
    assert page.verdict == "7 clues to uncover. 1 guess so far."
    page.push("#redo")
    page.click((2, 3))
    assert (page.verdict[:22], page.tone) == ("Won, but with 1 guess.", "")
    page.push("#restart")
    uncover_in_order(page)
    assert page.tone == "good"


@pytest.mark.parametrize("tiling", ["square", "hex"])
def test_guesses_are_the_clicks_that_some_layout_would_punish(visit, tiling):
    rng = np.random.default_rng(3)
    mines = rng.random((4, 4)) < 0.25
    blank = Board.from_rows(["????"] * 4, tiling)
    cells = np.where(mines, FLAG, blank.numbers(mines)).astype(np.uint8)
    start, *clues = np.flatnonzero(~mines).tolist()
    page = visit(dataclasses.replace(blank, cells=cells, start=divmod(start, 4)))
    touches = np.array([blank.numbers(one.reshape(4, 4)).ravel() for one in np.eye(16, dtype=bool)])
    layouts = np.arange(1 << 16)[:, None] >> np.arange(16) & 1
    numbers = layouts @ touches
    verdicts = []
    for _ in range(25):
        shown = [start, *(clue for clue in clues if rng.random() < 0.4)]
        fits = (numbers[:, shown] == cells.flat[shown]) & (layouts[:, shown] == 0)
        risky = layouts[fits.all(axis=1)].any(axis=0)
        hidden = [clue for clue in clues if clue not in shown]
        guesses = page.ask(f"""{{
            page.mode.restart();
            for (const cell of {shown}) page.mode.know(cell, 0);
            return {hidden}.map((cell) => page.mode.isGuess(cell));
        }}""")
        assert guesses == risky[hidden].tolist()
        verdicts += guesses
    assert 0 < sum(verdicts) < len(verdicts)


def test_a_lucky_flag_is_no_evidence(visit):
    page = visit(COIN)
    page.click((0, 0))
    page.flag((0, 2))
    page.click((0, 1))
    assert page.verdict.startswith("Won, but with 1 guess.")
    page.push("#restart")
    page.click((0, 0))
    page.click((0, 2))
    assert page.verdict.startswith("That was a mine")
    page.push("#undo")
    page.click((1, 2))
    assert page.verdict.startswith("Finished, but 1 mine went off.")


def test_a_signal_cell_shows_what_the_hidden_layout_puts_there(visit):
    board = game_board()
    page = visit(board)
    inputs = dict(zip(board.inputs, page.ask("page.mode.game.inputs"), strict=True))
    mines = minewire.assign(board, inputs).mask(board.shape)
    assert page.hover(board.inputs["a"]).endswith("] covered")
    for cell in cells_of(board, COVERED)[::3]:
        page.click(cell)
        shown = "a mine that went off" if mines[cell] else f"clue {board.numbers(mines)[cell]}"
        assert page.text("#where") == f"{list(cell)} {shown}"


def test_without_a_layout_a_signal_cell_stays_covered(visit):
    board = game_board("(a ^ b) & (a <-> b)", f=1)
    page = visit(board)
    page.ask(f"page.visit({np.ravel_multi_index(board.inputs['a'], board.shape)})")
    page.click(board.inputs["a"])
    assert page.verdict.endswith("so it stays covered.")


def test_watching_neither_wipes_the_game_nor_wins_it(visit):
    page = visit(SMALL)
    page.click((0, 0))
    before = page.verdict
    page.push("[data-mode=watch]")
    page.browser.tab.wait_for_selector("#verdict:has-text('The replay uncovered every clue')")
    assert page.tone == ""
    page.push("[data-mode=play]")
    assert page.verdict == before == "8 clues to uncover."
    page.push("[data-mode=watch]")
    page.browser.tab.fill("#round", "1")
    assert page.verdict.startswith("Round 1 of")
    page.push("#adopt")
    uncover_in_order(page)
    assert page.verdict.startswith("Finished, with the replay's help.")


def test_given_inputs_open_a_game_board_on_its_circuit(visit):
    page = visit(game_board(), inputs={"a": 1, "b": 0})
    assert (page.mode, page.values("outputs")) == ("compute", {"f": 1})


@pytest.mark.parametrize("formula", FORMULAS)
def test_hints_alone_win_a_game_and_their_reasons_hold(visit, formula):
    board = game_board(formula)
    page = visit(board)
    script = """(async () => {
        const steps = [];
        for (const {mode, board} = page; mode.secret && steps.length < 9999; ) {
            await mode.hint();
            const [cell] = mode.targets;
            const mine = document.getElementById("verdict").textContent.includes("is a mine");
            const known = mode.reasons.flatMap((clue) => board.neighbours(clue));
            steps.push([cell, mine, mode.reasons, known.filter((c) => mode.mines[c] >= 0)]);
            mine ? mode.flag(cell) : mode.click(cell);
        }
        return steps;
    })()"""
    first, *steps = page.ask(script)
    assert page.verdict.startswith(f"Won without a guess, with {len(steps)} hints.")
    assert divmod(first[0], board.shape[1]) == board.start
    assert any(len(reasons) > 1 for _, _, reasons, _ in steps)
    for cell, mine, reasons, known in steps:
        assert mine == (board.cells.flat[cell] == FLAG)
        assert only_value(board, cell, reasons, known) == mine


def only_value(board, cell, clues, known):
    """The one value that these clues leave a cell, by trying all; None if they leave both."""
    width = board.shape[1]
    options = [{other: int(board.cells.flat[other] == FLAG) for other in known}]
    for clue in clues:
        near = [r * width + c for r, c in board.tiling.neighbours(divmod(clue, width), board.shape)]
        fresh = [other for other in near if other not in options[0]]
        grown = (
            option | dict(zip(fresh, bits, strict=True))
            for option in options
            for bits in product((0, 1), repeat=len(fresh))
        )
        options = [o for o in grown if sum(o[other] for other in near) == board.cells.flat[clue]]
    values = {option.get(cell) for option in options}
    return values.pop() if len(values) == 1 else None


def test_a_hint_finds_a_wrong_flag(visit):
    page = visit(SMALL)
    page.click((0, 0))
    page.flag((0, 3))
    page.keys("h")
    assert page.verdict == "The cell in the ring, [0, 3], does not need that flag."
