"""The page loses no work and says nothing false, in a real browser."""

import re
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import minewire
from minewire.core.board import Board
from minewire.core.rules.cells import COVERED
from minewire.draw.figures.looks import lightness

from helpers.drawn import adder
from helpers.visitor import PHONE, Visitor, cells_of, game_board

SMALL = Board.from_rows(["001110", "001*10", "001110"], start=(0, 0), mines=1)
CLAUSES = "(a|b|~c)&(~a|b|c)&(a|~b|c)"
SAVED = "new Promise((done) => setTimeout(done, 700))"


@cache
def compiled(formula, **options):
    return minewire.compile_circuit(minewire.parse_formula(formula), effort=0, **options)


def deal(page, *bits):
    game = f"{{...page.mode.game, inputs: {list(bits)}}}"
    page.ask(f'{{ page.mode.load({{moves: "", game: {game}}}); page.mode.enter(); }}')


def test_a_tab_that_is_only_looked_at_undoes_nothing(visit, browser):
    first = visit(SMALL)
    second = browser.tab.context.new_page()
    second.goto(first.path.as_uri())
    second.wait_for_selector("[data-state=ready]")
    second.evaluate(f"page.act('click', 0), {SAVED}")
    first.hover((1, 1))
    first.keys("Shift+ArrowLeft")
    first.ask(SAVED)
    second.reload()
    second.wait_for_selector("#verdict:has-text('8 clues to uncover')")
    second.close()
    assert first.verdict == "8 clues to uncover."


def test_a_number_that_is_too_large_leaves_the_one_entered_before(visit):
    page = visit(minewire.compile_circuit(minewire.Bus("p", 4) == 13, require={}, effort=0))
    page.fill("[data-bus=p]", "13")
    page.keys("Enter", "6", "Enter", *"115")
    assert "115 is too large" in page.verdict
    values = [page.ask("page.mode.inputs")]
    for _ in range(2):
        page.push("#undo")
        values.append(page.ask("page.mode.inputs"))
    assert values == [[0, 1, 1, 0], [1, 0, 1, 1], [0, 0, 0, 0]]


def test_nothing_but_a_plain_click_sets_off_a_mine(visit, browser):
    page = visit(SMALL)
    page.push("#flagging")
    page.reload()
    page.hover((1, 3))
    page.keys("Enter")
    assert "flagged" in page.text("#where")
    page.push("#flagging")
    browser.tab.keyboard.down("Control")
    page.click((1, 3))
    browser.tab.keyboard.up("Control")
    page.hit(page.at((1, 3)), 1)
    assert (page.text("#where"), page.ask("page.mode.game.blasts")) == ("[1, 3] covered", 0)


def test_a_phone_is_told_what_a_tap_does(visit):
    page = visit(Board.from_rows(["1?", "11"]), PHONE)
    assert page.text("#where").startswith("Tap a covered cell to flag it")
    assert visit(SMALL, PHONE).ask("page.mode.prompt").startswith("Tap a cell to uncover it")


def test_starting_over_can_be_undone(visit, browser):
    page = visit(SMALL)
    page.click((0, 0))
    for button, verdict in ("#forget", "Start with"), ("#undo", "8 clues"):
        with browser.tab.expect_navigation():
            page.push(button)
        assert page.verdict.startswith(verdict)


@pytest.mark.parametrize("order", [(0, 2), (2, 0)])
def test_two_buttons_chord_in_either_order_and_mines_are_counted(visit, browser, order):
    page = visit(SMALL)
    page.click((0, 0))
    assert page.text("#counter") == "Mines left: 1"
    page.flag((1, 3))
    assert page.text("#counter") == "Mines left: 0"
    for cell, left in ((0, 5), 8), ((1, 2), 6):
        releases = [("up", button) for button in order]
        browser.mouse(("move", *page.at(cell)), ("down", 0), ("down", 2), *releases)
        assert page.verdict == f"{left} clues to uncover."


def test_after_a_mine_no_hint_promises_a_win(visit):
    page = visit(compiled("a & b", problem="solvability"))
    deal(page, 0, 0, 0)
    page.ask("page.act('click', page.board.covered.find((cell) => page.mode.hidden[cell]))")
    page.push("#hint")
    assert page.verdict.startswith("Lost: 1 mine went off.")
    assert "wins" not in page.verdict


def test_the_safe_cell_answers_an_inference_board(visit):
    board = compiled("(a ^ b) & (a & b)", problem="inference")
    page, safe = visit(board), minewire.solve_position(board).safe[0]
    assert page.text("#formula") == "f = (a ^ b) & (a & b)"
    assert "An error, when it is 1" in page.text("#glossary")
    page.ask(f"page.act('click', {np.ravel_multi_index(safe, board.shape)})")
    assert page.verdict.startswith(f"Right. {list(safe)} is certainly safe")
    assert "no inputs give f = 1" in page.verdict
    page.reload()
    assert page.verdict.startswith("Answered. Right.")


@pytest.mark.parametrize("problem", ["inference", "solvability"])
def test_an_answer_is_judged_with_its_reason(visit, problem):
    page = visit(compiled("a & ~b", problem=problem))
    page.push("#yes")
    assert page.verdict.startswith("Wrong. No: the inputs a = 1 and b = 0 give f = 1, so")
    page = visit(compiled("(a ^ b) & (a & b)", problem=problem))
    page.push("#yes")
    assert page.verdict.startswith("Right. Yes: no inputs give f = 1, so")


def test_a_typed_chance_is_judged(visit):
    page = visit(compiled("x ^ y", problem="best-play", order="choose x, draw y"))
    assert "coin" in page.text("#glossary")
    for typed, judgement in ("1/2", "Wrong."), ("37.5%", "Right."), ("most", "Type a chance"):
        page.fill("#chance", typed)
        page.keys("Enter")
        assert page.verdict.startswith(judgement)
    page.push("#reveal")
    assert re.match(r"Best play wins 3/8 .* unless f = 1, which has the chance 1/2", page.verdict)


def test_every_first_click_is_judged_as_the_solver_does(visit):
    board = compiled("a | b", problem="best-move")
    page, best = visit(board), minewire.best_play(board)
    for chance, cell in {chance: cell for cell, chance in best.chances.items()}.items():
        page.push("#restart")
        page.ask(f"page.act('click', {np.ravel_multi_index(cell, board.shape)})")
        said = re.search(r"That was (a|not the) best click: it wins ([\d/]+)", page.verdict)
        assert (said[1] == "a", Fraction(said[2])) == (cell in best.best, chance)
        assert "A share of 3/4 (75%) of all inputs gives f = 1" in page.verdict


def test_the_line_under_the_board_never_goes_stale(visit, browser):
    page = visit(Board.from_rows(["1?", "11"]))
    page.click((0, 1))
    assert "flagged by you" in page.text("#where")
    page.push("#undo")
    assert page.text("#where") == "Point at a cell to see what it is."


def test_hints_go_on_without_flags_and_leave_the_page_free(visit):
    page = visit(SMALL)
    page.click((0, 0))
    named = []
    for _ in range(2):
        page.push("#hint")
        named.append(page.verdict)
    assert "is safe" in named[1], named
    # The click returns before the thought is done, and a move drops the thought.
    page = visit(game_board())
    states = "document.body.dataset.state"
    script = f"(page.mode.hint(), [{states}, (page.act('flag', 5), {states})])"
    assert page.ask(script) == ["busy", "ready"]


def test_the_rule_is_said_and_the_legend_follows_the_mode(visit):
    page = visit(Board.from_rows(["1??", "???"], "knight"))
    assert "a knight's move away" in page.text("#rule")
    page = visit(game_board())
    legends = [page.text("#legend")]
    page.push("[data-mode=compute]")
    legends.append(page.text("#legend"))
    assert ["not yet uncovered" in text for text in legends] == [True, False]
    assert ["wire that is 1" in text for text in legends] == [False, True]
    assert not any("#" in page.hover(cell) for cell in cells_of(page.board, COVERED)[::5])


def test_tags_hide_no_clue_where_there_is_a_margin(visit):
    board = adder("square")
    page = visit(board)
    script = """page.overlay.tags.placed.flatMap(({box: [x, y, width, height]}) =>
        [[x, y], [x + width, y], [x + width / 2, y + height / 2], [x, y + height]].filter(
            (point) => page.board.cells[page.board.cellAt(page.view.toBoard(point))] > 0
                && page.board.distance(page.board.cellAt(page.view.toBoard(point)),
                    page.view.toBoard(point)) < 0.35))"""
    assert (len(page.tags()), page.ask(script)) == (5, [])


def test_in_a_frame_the_whole_board_shows_and_the_wheel_scrolls_on(visit, browser, tmp_path):
    inner = visit(game_board()).path
    frame = f'<iframe src="{inner.name}" width=680 height=480></iframe><p style="height: 300vh">'
    (tmp_path / "blog.html").write_text(frame)
    browser.open((tmp_path / "blog.html").as_uri())
    inside = browser.tab.frames[1]
    inside.wait_for_selector("[data-state=ready]")
    assert inside.evaluate("page.view.width") == 680
    assert inside.evaluate("page.view.sees(0) && page.view.sees(page.board.cells.length - 1)")
    for selector in "#verdict", "[data-mode=play]", "#hint":
        box = inside.locator(selector).bounding_box()
        assert (box["height"] < 40, box["y"] + box["height"] < 490) == (True, True)
    browser.mouse(("move", 300, 150))
    browser.tab.mouse.wheel(0, 200)
    browser.tab.wait_for_function("scrollY > 0")


@pytest.mark.parametrize("screen", [(1280, 800), PHONE])
def test_many_pins_and_a_long_status_stay_above_the_fold(browser, tmp_path, screen):
    xs = minewire.signals(f"x{i}" for i in range(40))
    outputs = {f"long output {i}": xs[i] & xs[i + 1] for i in range(30)}
    board = minewire.compile_circuit(outputs, effort=0)
    minewire.render(board, tmp_path / "many.html")
    page = Visitor(browser, tmp_path / "many.html", board, screen)
    assert all(map(page.sees, ["#verdict", "#inputs", "#outputs"]))
    assert page.each("#status", "e => e.scrollHeight <= e.clientHeight") == [True]


def test_go_to_tells_unknown_from_ambiguous_and_takes_a_clause(visit):
    page = visit(compiled(CLAUSES, style="textbook"))
    for typed, said in ("zed", "Nothing is named"), ("|b|", "fits several"), ("99,0", "The last"):
        page.fill("#place", typed)
        page.keys("Enter")
        assert said in page.text("#where")
    page.fill("#place", "clause 2")
    page.keys("Enter")
    left, top, right, bottom = page.ask("page.board.labels[1].box")
    assert page.ask("page.view.middle") == pytest.approx([(left + right) / 2, (top + bottom) / 2])


def test_wires_show_their_values_and_a_false_clause_is_named(visit):
    board = compiled(CLAUSES, style="textbook")
    page = visit(board, inputs={"a": 0, "b": 0, "c": 1}, pins=False)
    assert "Not met: (a \N{LOGICAL OR} b \N{LOGICAL OR} \N{NOT SIGN}c)." in page.verdict
    # A few cells along each variable's row, away from its tag.
    cells = cells_of(board, COVERED)
    wires = [[cell for cell in cells if cell[0] == row][3] for row, _ in board.inputs.values()]
    greys = [lightness("#" + bytes(map(int, rgb)).hex()) for rgb in page.colours(wires, 0.36)]
    assert [grey < 0.5 for grey in greys] == [False, False, True]


def test_an_output_beside_a_broken_constraint_is_not_shown_as_met(visit):
    board = compiled("Exactly(1, a, b, c)")
    page = visit(board, inputs={"a": 1, "b": 1, "c": 0})
    assert page.values("outputs") == {"f": 0}
    assert "Not met: exactly one of a, b, c." in page.verdict


def test_a_broken_rule_on_mines_is_shown_like_a_broken_clue(visit):
    page = visit(Board.from_rows(["*???", "1___"], "square+triplet"))
    assert "No three mines" in page.ask("document.body.textContent")
    page.flag((0, 2))
    assert page.tone != "bad"
    page.flag((0, 1))
    assert page.verdict.startswith("The rule on mines is broken")
    assert page.tone == "bad"
