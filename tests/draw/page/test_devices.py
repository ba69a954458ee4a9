"""The page with a mouse, with fingers on a phone, and with the keyboard alone, in two browsers."""

import dataclasses

import pytest

from minewire.core.board import Board

from helpers.drawn import adder
from helpers.visitor import PHONE, game_board, product_board

pytestmark = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


def test_the_mouse_pans_and_flips_a_tag(visit, browser):
    page = visit(adder("tri"))
    cell = page.board.inputs["a"]
    x, y = page.at(cell)
    browser.mouse(("move", x, y), ("down", 0), ("move", x + 30, y + 20), ("up", 0))
    assert page.at(cell) == pytest.approx((x + 30, y + 20), abs=2)
    assert page.values("inputs")["a"] == 0
    page.hit(page.tags()["a"])
    assert page.values("outputs") == {"sum": 1, "cout": 0}
    page.reload()
    assert page.values("outputs") == {"sum": 1, "cout": 0}
    assert page.at(cell) == pytest.approx((x + 30, y + 20), abs=2)


def test_a_phone_explains_the_board_and_keeps_the_status_in_sight(visit):
    page = visit(product_board(), PHONE)
    assert all(map(page.sees, ["#about", "#goal", "#verdict", "#inputs", "#outputs"]))
    assert page.view()[2] >= 14
    page.hit(page.tags()["a[0]"])
    assert page.text("[data-bus=a]") == "1"
    page.turn((PHONE[0], 340))  # The keyboard comes up.
    page.fill("[data-bus=b]", "25")
    assert "25 is too large" in page.verdict
    assert all(map(page.sees, ["[data-bus=b]", "#goal", "#verdict"]))


def test_fingers_tap_hold_and_pinch_and_a_turn_refits(visit, browser):
    board = product_board()
    page = visit(board, PHONE, pins=False)
    page.push("[data-mode=mark]")
    page.flag(board.inputs["a[0]"])
    assert "flagged by you" in page.text("#where")
    page.click(board.inputs["a[0]"])
    assert "marked safe" in page.text("#where")
    scale = page.view()[2]
    browser.touch([(170, 150), (155, 150), (140, 150)], [(230, 150), (245, 150), (260, 150)])
    assert page.view()[2] == pytest.approx(2 * scale, rel=0.1)

    page.push("#fit")
    upright = page.view()
    page.turn((720, 340))
    turned = page.view()
    page.push("#fit")
    assert upright != turned == pytest.approx(page.view())
    page.click(board.inputs["b[0]"])  # Too small to aim at.
    assert (page.view()[2] > 20, page.in_sight(board.inputs["b[0]"])) == (True, True)
    assert "flagged" not in page.text("#where")


def test_a_broken_clue_stays_in_sight_when_the_phone_turns(visit):
    board = Board.from_rows(["0" * 20] * 16 + ["0" * 18 + "11", "0" * 18 + "1?"])
    pins = {"inputs": {"a": (0, 0), "b": (17, 19)}, "require": {"b": 1}}
    page = visit(dataclasses.replace(board, **pins), PHONE, inputs={"a": 0, "b": 0})
    page.push("#find")
    broken = [divmod(cell, 20) for cell in page.ask("page.mode.broken")]
    page.turn((720, 340))
    assert page.in_sight(broken[0])


def test_a_game_on_a_phone_outlasts_a_reload(visit):
    board = game_board("a & b | c & (a ^ b)")
    page = visit(board, PHONE)
    page.click(board.start)
    begun = page.verdict
    assert begun.endswith("clues to uncover.")
    page.reload()
    assert page.verdict == begun
    page.fill("#place", f"{board.shape[0] - 1},{board.shape[1] - 1}")
    page.keys("Enter")
    assert not page.in_sight(board.start)
    page.push("#restart")
    assert page.in_sight(board.start)
    assert page.verdict.startswith("Start with")
    page.push("#undo")
    assert page.verdict == begun


def test_the_keyboard_alone_solves_a_circuit(visit):
    board = product_board()
    page = visit(board)
    left, _, scale = page.view()
    page.keys("Shift+ArrowLeft")
    assert page.view()[0] == pytest.approx(left + 80)
    page.keys("+")
    assert page.view()[2] > scale
    page.keys("0", "b")
    assert "broken clue" in page.text("#where")
    page.keys("p", "p", "Enter", "g", *"b[0]", "Enter", "Space")
    assert (page.text("[data-bus=a]"), page.text("[data-bus=b]")) == ("2", "1")
    page.keys("i", "Tab", "Tab", "Tab", "3", "Escape")
    assert page.tone == "good"
    page.keys("z")
    assert page.text("[data-bus=b]") == "1"
    page.keys("y")
    assert page.tone == "good"
    row, column = board.inputs["b[0]"]
    page.keys("m", "f")
    assert page.text("#where").startswith(f"[{row}, {column}] flagged by you")
    page.keys("Tab", "Tab", "ArrowUp" if row else "ArrowDown")
    assert page.text("#where").startswith(f"[{abs(row - 1)}, {column}]")


def test_the_keyboard_alone_plays(visit):
    page = visit(game_board())
    page.keys("Enter")
    assert page.verdict.endswith("clues to uncover.")
    page.keys("h")
    mine = "is a mine" in page.verdict
    page.keys("f" if mine else "Enter")
    assert ("flagged" if mine else "clue") in page.text("#where")
    page.keys("Control+z", "Control+z")
    assert page.verdict.startswith("Start with")
