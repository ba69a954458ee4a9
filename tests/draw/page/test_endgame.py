"""Boards that pose a question about the game, played to the end in a real browser."""

import dataclasses
import json
import random
import re
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest

import minewire
from minewire.core.rules.cells import COVERED
from minewire.draw.page.peeks import find_peeks
from minewire.extract.structure import find_structure

from helpers.visitor import PHONE, cells_of

MINE = -1
NEVER = "(a ^ b) & (b ^ c) & (a ^ c)"
GAMES = [
    ("best-move", "a | b & c", "square", None),
    ("best-move", "a & b", "hex", None),
    ("solvability", "a & b", "tri", None),
    ("solvability", NEVER, "square", None),
    ("inference", "a & b", "square", None),
    ("inference", "a & ~a", "tri", None),
    ("best-play", "x ^ y", "square", "choose x, draw y"),
    ("best-play", "x ^ y", "hex", "draw y, choose x"),
    ("best-play", "(x ^ y) & z", "square", "choose x z, draw y"),
]


@cache
def posed(problem, formula, tiling="square", order=None, **options):
    circuit = minewire.parse_formula(formula)
    return minewire.compile_circuit(
        circuit, tiling, problem=problem, order=order, effort=0, **options
    )


@cache
class Tree:
    """The whole game tree, from what each covered cell shows in each layout."""

    def __init__(self, board):
        self.cells = np.flatnonzero(board.cells == COVERED).tolist()
        self.inputs = list(product((0, 1), repeat=len(board.inputs)))
        assert minewire.solve_position(board, count=True).count == len(self.inputs)
        rows = []
        for bits in self.inputs:
            mines = board.fitted(minewire.assign(board, dict(zip(board.inputs, bits, strict=True))))
            rows.append(np.where(mines, MINE, board.numbers(mines).astype(int)).flat[self.cells])
        self.shows = dict(zip(self.cells, map(tuple, np.transpose(rows).tolist()), strict=True))
        self.all, self.kinds, self.known = tuple(range(len(rows))), set(self.shows.values()), {}

    def after(self, layouts, shows):
        parts = [tuple(i for i in layouts if shows[i] == n) for n in set(shows) - {MINE}]
        return 0 if layouts in parts else sum(self.wins(part) for part in parts if part)

    def wins(self, layouts):
        if len(layouts) > 1 and layouts not in self.known:
            self.known[layouts] = max(self.after(layouts, shows) for shows in self.kinds)
        return self.known.get(layouts, 1)


def deal(page, bits):
    page.ask(f"""{{
        page.mode.restart();
        page.mode.load({{moves: "", game: {{...page.mode.game, inputs: {list(bits)}}}}});
        page.mode.enter();
    }}""")


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_hints_and_guesses_agree_with_the_whole_game_tree(visit, game):
    board, rng = posed(*game), random.Random(1)
    page, tree = visit(board), Tree(board)
    for hidden in rng.sample(tree.all, 2):
        deal(page, tree.inputs[hidden])
        layouts, covered, guesses = tree.all, list(tree.cells), 0
        while len(layouts) > 1:
            certain = [c for c in covered if all(tree.shows[c][i] != MINE for i in layouts)]
            script = f"{covered}.filter((cell) => !page.mode.isGuess(cell))"
            assert page.ask(script) == certain
            hint = page.ask("findAdvice(page.board, page.mode.position)")
            assert hint["text"].startswith("No cell is certainly safe") == (not certain)
            if hint["cell"] in certain:
                assert hint["text"].endswith("is certainly safe.")
            else:
                chance = Fraction(re.search(r"wins (\d+/\d+)", hint["text"])[1])
                assert chance == Fraction(tree.wins(layouts), len(layouts))
                assert tree.after(layouts, tree.shows[hint["cell"]]) == tree.wins(layouts)
            # Go on with any lucky click, or with all the cells that are certain.
            lucky = [cell for cell in covered if tree.shows[cell][hidden] != MINE]
            clicks = certain if certain and rng.random() < 0.8 else [rng.choice(lucky)]
            guesses += clicks[0] not in certain
            page.ask(f"{clicks}.forEach((cell) => page.mode.mines[cell] && page.mode.click(cell))")
            numbers = page.ask(f"{covered}.map((cell) => page.mode.numbers[cell])")
            for cell, number in zip(covered.copy(), numbers, strict=True):
                if number >= 0:
                    assert number == tree.shows[cell][hidden]
                    layouts = tuple(i for i in layouts if tree.shows[cell][i] == number)
                    covered.remove(cell)
            assert page.ask("page.mode.game.guesses") == guesses
        page.ask("page.mode.follow()")
        assert page.verdict.startswith(f"Won, with {guesses} guess" if guesses else "Won without")


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_hints_win_as_many_layouts_as_can_be_won(visit, game):
    board = posed(*game)
    page, tree = visit(board), Tree(board)
    outcomes = page.ask(f"""{json.dumps(tree.inputs)}.map((inputs) => {{
        const {{mode}} = page;
        mode.newGame();
        mode.load({{moves: "", game: {{...mode.game, inputs}}}});
        mode.enter();
        for (mode.follow(); !mode.over && !mode.game.blasts; mode.follow()) {{
            mode.click(findAdvice(page.board, mode.position).cell);
        }}
        return [!mode.game.blasts, mode.game.guesses];
    }})""")
    assert sum(won for won, _ in outcomes) == tree.wins(tree.all)
    assert any(guesses for _, guesses in outcomes) != (game[:2] == ("solvability", NEVER))


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_every_cell_that_tells_is_a_peek(game):
    board = posed(*game)
    telling = {cell for cell, shows in Tree(board).shows.items() if len(set(shows) - {MINE}) > 1}
    peeks = find_peeks(find_structure(board))
    assert telling <= peeks.keys()
    assert len(peeks) <= 2 * sum(placed.kind == "peek" for placed in board.gadgets)


def test_the_peeks_do_not_give_the_answer_away():
    board = posed("solvability", NEVER)
    structure = find_structure(board)
    guards = {structure.literal(divmod(cell, board.shape[1])) for cell in find_peeks(structure)}
    assert guards == {min(guards), min(guards) ^ 1}


@pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
def test_a_finger_guesses_a_guard_and_reads_its_peek(visit):
    board = posed(*GAMES[0])
    page = visit(board, PHONE)
    assert (page.mode, page.text("#goal")) == ("play", "Which click gives the best chance?")
    assert "most inputs give f = 1" in page.text("#about")
    assert all(map(page.sees, ["#about", "#formula", "#hint", "#verdict"]))
    deal(page, (1, 0, 1))
    page.push("#hint")
    assert page.verdict.endswith("Best play wins 5/8 (63%).")
    assert page.sees("#verdict")
    peek = divmod(page.ask("page.mode.targets[0]"), board.shape[1])
    page.click(peek)
    mines = minewire.assign(board, {"a": 1, "b": 0, "c": 1}).mask(board.shape)
    shown = f"A guess, and it was safe. A peek: it shows {board.numbers(mines)[peek]}, so "
    assert page.verdict.startswith(shown)
    assert re.search(r": (a = 1|b = 0|c = 1)\. That was a best click: it wins 5/8", page.verdict)
    page.reload()
    assert page.verdict.endswith("1 guess so far.")
    page.push("#follow")
    helped = "1 hint and the help of “Uncover what follows”"
    assert page.verdict == f"Won, with 1 guess. You had {helped}."


@pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
def test_the_keyboard_wins_from_one_click_without_a_guess(visit):
    page = visit(posed("solvability", NEVER, one_click=True))
    assert page.text("#goal") == "Can it be won without a guess?"
    page.keys("Enter")
    assert page.verdict.endswith("clues to uncover.")
    page.keys("u")
    assert page.verdict.endswith("safe cells to uncover.")
    page.keys("z")
    assert page.verdict.endswith("clues to uncover.")
    page.keys("y", "h")
    assert page.verdict.endswith("is certainly safe.")
    page.keys("Enter")
    assert page.verdict.startswith("No guess: that was certain.")
    page.keys("u")
    assert page.verdict.startswith("Won without a guess. You had 1 hint and the help of “Uncover")


def test_a_mine_is_evidence_but_a_flag_is_none(visit):
    board = posed(*GAMES[0])
    page = visit(board)
    deal(page, (0, 0, 0))
    pin = board.inputs["a"]
    mine = next(
        cell
        for cell in cells_of(board, COVERED)
        if find_structure(board).literal(cell) == find_structure(board).literal(pin) ^ 1
    )
    places = [int(np.ravel_multi_index(cell, board.shape)) for cell in (pin, mine)]
    page.ask(f"page.act('flag', {places[1]})")
    assert page.ask(f"page.mode.isGuess({places[0]})") is True
    page.ask(f"['flag', 'click'].map((action) => page.act(action, {places[1]}))")
    assert page.verdict.startswith("That was a mine, so the game is lost.")
    assert page.ask(f"page.mode.isGuess({places[0]})") is False
    page.push("#undo")
    assert page.ask(f"page.mode.isGuess({places[0]})") is True


def test_what_is_too_hard_is_neither_a_guess_nor_safe(visit):
    board = posed("solvability", NEVER)
    page = visit(board)
    page.ask("{ Object.getPrototypeOf(page.mode.evidence.solver).solve = () => undefined; }")
    hint = page.ask("findAdvice(page.board, page.mode.position).text")
    assert hint == "Whether any cell is certainly safe is too hard to tell."
    page.ask("page.act('click', page.mode.peeks.find((cell) => !page.mode.hidden[cell]))")
    page.keys("u")
    assert (page.verdict[:39], page.tone) == ("Won, but 1 click may have been a guess.", "")


def test_too_many_layouts_give_no_best_guess(visit):
    page = visit(posed("best-move", " | ".join(f"x{i}" for i in range(21))))
    page.keys("h")
    assert page.verdict == "No cell is certainly safe, and the best guess is too hard to find."


def test_the_solver_agrees_with_trying_all_values(visit):
    rng, size = np.random.default_rng(5), 12
    values = np.arange(1 << size)[:, None] >> np.arange(size) & 1
    truth = np.stack([values, 1 - values], axis=2).reshape(-1, 2 * size).astype(bool)
    formulas = rng.integers(0, 2 * size, (60, 52, 3))
    answers = visit(posed(*GAMES[0])).ask(f"""{formulas.tolist()}.map((clauses) => {{
        const solver = new page.mode.evidence.solver.constructor({size});
        for (const clause of clauses) solver.add(clause);
        const models = Array.from(solver.truth, (_, literal) => solver.solve(literal, Infinity));
        return models.map((model) => model && [...model]);
    }})""")
    verdicts = set()
    for clauses, models in zip(formulas, answers, strict=True):
        possible = truth[truth[:, clauses].any(axis=2).all(axis=1)].any(axis=0)
        assert [model is not None for model in models] == possible.tolist()
        for literal in np.flatnonzero(possible):
            model = np.array(models[literal], bool)
            assert model[literal]
            assert model[clauses].any(axis=1).all()
        verdicts.add(possible.any())
    assert verdicts == {False, True}


def test_the_question_names_its_target_as_text(visit):
    board = posed(*GAMES[0])
    renamed = dataclasses.replace(board, outputs={"<b>{f}": board.outputs["f"]}, target=None)
    assert visit(renamed).text("#about").endswith("most inputs give <b>{f} = 1.")
    aimed = dataclasses.replace(board, problem="solvability", target={"f": 0, "a": 1})
    assert visit(aimed).text("#about").endswith("no inputs give a = 1 and f = 0.")
    assert visit(posed(*GAMES[6])).text("#about").endswith("f = 1 when you choose x, draw y.")
