"""A puzzle's page, in a real browser."""

import pytest

import minewire


@pytest.mark.parametrize("grade", ["easy", "fiendish"])
def test_a_puzzle_opens_unmarked_and_its_hints_lead_to_the_solution(visit, grade):
    board, layout, _ = minewire.make_puzzle("6x6", 9, grade)
    page, steps = visit(board), minewire.grade_puzzle(board).steps
    assert (page.mode, page.ask("page.mode.mines.includes(1)")) == ("mark", False)
    page.push("#step")
    assert "({},{})".format(*(steps[0].safe or steps[0].mines)[0]) in page.verdict
    page.keys(*"h" * len(steps))
    assert page.verdict.startswith("Solved.")
    assert not any("circuit" in page.hover(cell) for cell in layout)
    page.click(next(iter(layout)))
    page.push("#step")
    assert page.verdict.endswith("is not safe.")


def test_a_compiled_board_without_pins_shows_no_mines(visit):
    page = visit(minewire.compile_circuit(minewire.parse_formula("a & ~b")), pins=False)
    assert (page.mode, page.sees("#modes"), page.sees("#step")) == ("mark", False, True)
    assert page.ask("page.board.covered.every((cell) => page.mode.mines[cell] === -1)")


def test_a_game_is_won_by_its_steps_without_a_guess(visit):
    board = minewire.make_puzzle("7x7", 11, "hard", no_guess=True).board
    page = visit(board)
    page.click(board.start)
    page.push("#hint")
    assert ", so " in page.verdict
    cells = [cell for step in minewire.grade_puzzle(board).steps for cell in step.safe]
    page.ask(f"{[r * 7 + c for r, c in cells]}.forEach((cell) => page.mode.click(cell))")
    assert page.verdict.startswith("Won without a guess")
