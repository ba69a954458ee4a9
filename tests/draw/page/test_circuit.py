"""The page's Compute and Flag by hand, in a real browser."""

import dataclasses
from itertools import product

import numpy as np
import pytest

import minewire
from minewire.core.board import Board, Placed
from minewire.core.rules.cells import COVERED, FLAG
from minewire.draw.figures import looks

from helpers.drawn import AWKWARD, TILINGS, adder, pixels, with_awkward_names
from helpers.visitor import PHONE, cells_of, product_board


@pytest.mark.parametrize("tiling", TILINGS)
def test_the_full_adder_adds(visit, tiling):
    board = adder(tiling)
    page = visit(board, inputs={}, pins=False, values=False)
    for a, b, cin in product((0, 1), repeat=3):
        wanted = {"a": a, "b": b, "cin": cin}
        for name, value in page.values("inputs").items():
            if value != wanted[name]:
                page.push(f"#inputs [data-name={name}]")
        assert page.values("outputs") == {"sum": (a + b + cin) % 2, "cout": (a + b + cin) // 2}
        assert page.verdict == f"Every clue is met, with {board.mines:,} mines."
    covered, layout = cells_of(board, COVERED), minewire.assign(board, wanted)
    blue = np.array(looks.channels(looks.COVER))
    shown = [np.abs(colour - blue).max() > 40 for colour in page.colours(covered)]
    assert shown == [cell in layout for cell in covered]


def test_a_flip_runs_along_the_wires_of_a_board_without_notes(visit, browser, request):
    board = dataclasses.replace(adder("hex"), gadgets=())
    page = visit(board)
    browser.tab.emulate_media(reduced_motion="no-preference")
    request.addfinalizer(lambda: browser.tab.emulate_media(reduced_motion="reduce"))
    script = """{
        document.querySelector("#inputs [data-name=a]").click();
        const sum = document.querySelector("#outputs [data-name=sum]");
        return [document.body.dataset.state, sum.dataset.value];
    }"""
    assert page.ask(script) == ["busy", "0"]
    assert page.values("outputs") == {"sum": 1, "cout": 0}
    page.click(board.inputs["b"])
    assert page.values("outputs") == {"sum": 0, "cout": 1}


def test_a_broken_clue_says_why_and_outlines_its_neighbours(visit):
    board = adder("square", sum=1)
    page = visit(board, inputs={}, pins=False)
    clues = [cell for code in range(COVERED) for cell in cells_of(board, code)]

    def lit():
        # The digit is in the middle of a cell, so look beside it.
        colours = zip(clues, page.colours(clues, 0.33), strict=True)
        return [cell for cell, rgb in colours if rgb == looks.channels(looks.ALARM)]

    assert page.text("#goal") == "Goal: sum must be 1."
    assert page.verdict.startswith("sum is 0, but must be 1.")
    broken = lit()
    assert f": {len(broken)} clue" in page.verdict
    mines = np.reshape(page.ask("[...page.mode.mines]"), board.shape) == 1
    assert broken
    assert sorted(broken) == list(map(tuple, np.argwhere(board.misfits(mines)).tolist()))
    for cell in broken:
        needs, has = board.cells[cell], board.numbers(mines)[cell]
        why = f"needs {needs} mine{'s' * int(needs != 1)}, has {has}, because sum must be 1"
        assert page.hover(cell) == f"{list(cell)} broken clue: {why}"
        around = [divmod(near, board.shape[1]) for near in page.ask("page.overlay.around")]
        assert around == list(board.tiling.neighbours(cell, board.shape))
    page.push("#find")
    assert "broken clue: needs" in page.text("#where")
    page.push("#inputs [data-name=cin]")
    assert page.verdict.startswith("Solved. Every clue is met")
    assert lit() == []


def test_a_missed_input_is_never_green(visit):
    page = visit(adder("square", a=1, cout=0))
    assert (page.text("#goal"), page.tone) == ("Goal: a must be 1 and cout must be 0.", "good")
    page.push("#inputs [data-name=a]")
    assert (page.verdict.split(".")[0], page.tone) == ("a is 0, but must be 1", "bad")


def test_the_goal_is_a_number_and_a_bad_number_is_an_error(visit):
    page = visit(product_board())
    assert page.text("#goal") == "Goal: p must be 6."
    page.push("#find")
    assert "because p must be 6, so p[" in page.text("#where")
    page.fill("[data-bus=b]", "0b11")
    assert page.text("[data-bus=b]") == "0b11"
    causes = {"25": "too large", "2x": "no whole", "2.0": "no whole", "-2": "negative", "": "empty"}
    for text, cause in causes.items():
        page.fill("[data-bus=a]", text)
        assert cause in page.verdict
        assert page.verdict.endswith("a has 2 bits: type a whole number from 0 to 3.")
        assert (page.tone, page.text("[data-bus=p]")) == ("bad", "?")
        assert page.values("inputs") == {"a[0]": 0, "a[1]": 0, "b[0]": 1, "b[1]": 1}
    page.fill("[data-bus=b]", "2")
    assert "a is empty" in page.verdict
    page.fill("[data-bus=a]", "1")
    assert page.verdict.startswith("p is 2, but must be 6.")
    page.fill("[data-bus=a]", "3")
    assert (page.tone, page.text("[data-bus=p]")) == ("good", "6")
    page.fill("[data-bus=a]", "7")
    page.push("#zeros")
    assert (page.text("[data-bus=a]"), page.verdict[:7]) == ("0", "p is 0,")


def test_a_bus_keeps_its_declared_order(visit):
    board = dataclasses.replace(product_board(), msb_first=frozenset("ap"))
    page = visit(board, inputs={"b": 3})
    page.fill("[data-bus=a]", "1")
    assert page.values("inputs") == {"a[0]": 0, "a[1]": 1, "b[0]": 1, "b[1]": 1}
    assert page.tone == "good"
    part = dataclasses.replace(board, require={f"p[{i}]": int(i == 0) for i in range(4)})
    assert visit(part).text("#goal") == "Goal: p must be 8."
    part = dataclasses.replace(board, require={"p[1]": 1, "p[2]": 1})
    assert visit(part).text("#goal") == "Goal: p[2] and p[1] must be 1."


def test_hovering_names_the_signal_and_the_gadget(visit):
    board = adder("hex")
    page = visit(board, signals=True, outlines=True)
    cell = board.inputs["cin"]
    assert page.hover(cell).startswith(f"{list(cell)} safe · the input cin · wire of cin")
    named = set()
    for cell in cells_of(board, COVERED)[::7]:
        where = page.hover(cell)
        assert " · wire of " in where or "a signal inside the circuit" in where
        named.add(where.rpartition(" · ")[2])
    assert "in a half adder" in named


@pytest.mark.parametrize("screen", [(1100, 700), PHONE])
def test_crowded_pins_all_have_tags_and_can_be_gone_to(visit, screen):
    cells = np.zeros((300, 300), np.uint8)
    pins = {f"{i}": (3 * (i // 8) + 1, 3 * (i % 8) + 200) for i in range(40)}
    cells[tuple(np.transpose(list(pins.values())))] = COVERED
    page = visit(dataclasses.replace(Board.from_rows(["0"]), cells=cells, inputs=pins), screen)
    page.push("#fit")
    assert page.tags().keys() == pins.keys()
    for name, cell in ("3", pins["3"]), ("39", pins["39"]), ("[250, 7]", (250, 7)):
        page.fill("#place", name)
        page.keys("Enter")
        assert page.text("#where").startswith(str(list(cell)))
        assert page.in_sight(cell)
        assert page.view()[2] > 20
    page.fill("#place", "40")
    page.keys("Enter")
    assert "Nothing is named “40”" in page.text("#where")


def test_tags_leave_the_covered_cells_free(visit):
    rows = ["?" * 12] * 5 + ["0" * 12] * 5
    page = visit(Board.from_rows(rows, inputs={"a": (3, 0), "b": (3, 11)}), PHONE)
    assert page.tags().keys() == {"a", "b"}
    points = [list(page.board.tiling.centre(*cell)) for cell in cells_of(page.board, COVERED)]
    assert not page.ask(f"{points}.some((at) => page.overlay.tags.at(page.view.toScreen(at)))")


def test_tags_leave_the_broken_clues_free(visit):
    board = Board.from_rows(["0" * 9] * 3 + ["000111000", "0001?1000", "000111000"] + ["0" * 9] * 3)
    page = visit(dataclasses.replace(board, inputs={"a": (4, 4)}), PHONE)
    points = "page.mode.broken.map((cell) => page.view.toScreen(page.board.centre(cell)))"
    for _ in range(3):
        assert page.ask(f"{points}.map((at) => !page.overlay.tags.at(at, 4))") == [True] * 8
        assert page.tags().keys() == {"a"}
        page.push("#farther")


def test_labels_show_and_can_be_gone_to(visit):
    label = Placed("or", 20, 10, 9, 20, "<b>(a \N{LOGICAL OR} b)")
    whole = Placed("and", 32, 0, 8, 60, f"{label.signal} and c")
    page = visit(dataclasses.replace(Board.from_rows(["0" * 60] * 40), labels=[label, whole]))
    foot = [(27, column) for column in range(10, 30)]
    green = looks.channels("#3d6b35")
    assert green in page.colours(foot)
    scale = page.view()[2]
    page.fill("#place", "(a|")
    page.keys("Enter")
    assert page.view()[2] > 2 * scale
    page.push("#labels")
    assert green not in page.colours(foot)


def test_a_label_says_whether_its_clause_holds(visit):
    circuit = minewire.parse_formula("(a | b) & (~a | b)")
    page = visit(minewire.compile_circuit(circuit, style="textbook"))
    for name, values in ("a", "100"), ("b", "111"), ("a", "111"), ("b", "010"):
        page.push(f"#inputs [data-name={name}]")
        assert page.ask("page.overlay.lettering.map(({text}) => text.at(-1)).join('')") == values


def test_flags_by_hand_meet_and_break_clues(visit):
    page = visit(Board.from_rows(["?1?1?"]))
    assert page.verdict == "0 of 2 clues met, 0 broken."
    page.click((0, 0))
    assert page.verdict == "1 of 2 clues met, 0 broken."
    page.flag((0, 2))
    assert page.verdict == "1 of 2 clues met, 1 broken."
    assert page.hover((0, 1)) == "[0, 1] broken clue: needs 1 mine, has 2"
    page.click((0, 0))
    assert page.verdict == "Solved. Every clue is met."
    page.click((0, 2))
    assert page.verdict == "0 of 2 clues met, 1 broken."
    page.push("#clear")
    assert page.verdict == "0 of 2 clues met, 0 broken."
    page.push("#undo")
    assert page.verdict == "0 of 2 clues met, 1 broken."


def test_solved_needs_the_mine_total_and_names_the_inputs(visit):
    page = visit(Board.from_rows(["?1?1?"], mines=2))
    page.click((0, 2))
    assert page.verdict == "Every clue is met, but with 1 mine, and the board has 2."
    page.push("#clear")
    page.click((0, 0))
    page.push("#fill")
    assert page.tone == "good"

    board = adder("square", sum=1)
    page = visit(board, pins=False)
    page.push("[data-mode=mark]")
    layout = minewire.assign(board, {"a": 0, "b": 1, "cin": 0})
    for cell in cells_of(board, COVERED):
        if cell in layout:
            page.click(cell)
    assert page.verdict == "Solved. Every clue is met, with a = 0, b = 1 and cin = 0."


def test_a_faulty_layout_opens_as_it_is(visit):
    board = adder("square")
    mines = set(minewire.assign(board, {"a": 1, "b": 0, "cin": 1}))
    page = visit(board, layout=minewire.Layout(mines))
    assert (page.mode, page.values("outputs")) == ("compute", {"sum": 0, "cout": 1})
    for code, fault in (COVERED, "broken."), (FLAG, "flag without a"), (2, "clue with a mine"):
        cell = cells_of(board, code)[0]
        page = visit(board, layout=minewire.Layout(mines ^ {cell}), pins=False)
        assert (page.mode, page.tone) == ("mark", "bad")
        assert fault in page.verdict
        page.flag(cell)
        assert page.verdict.startswith("Solved")


def test_names_are_text(visit):
    board = with_awkward_names(adder("square"))
    page = visit(board, title="</title><script>${x}")
    assert page.ask("document.title") == page.text("h1") == "</title><script>${x}"
    assert page.each(".pins button", "e => e.textContent") == [f"{name} = 0" for name in AWKWARD]
    assert page.each("option", "e => e.value")[: len(AWKWARD)] == list(AWKWARD)
    assert "the output </script><!--" in page.hover(board.outputs["</script><!--"])


def test_a_page_works_where_storage_is_full(visit):
    page = visit(adder("square"))
    page.ask("{ Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    page.push("#inputs [data-name=a]")
    page.ask("page.memory.write()")
    assert "a reload starts over" in page.text("#kept")
    assert page.values("outputs")["sum"] == 1


def test_a_million_cells_show_from_afar_and_close_up(visit):
    cells = np.zeros((1000, 1000), np.uint8)
    cells[600:900, 520:700] = FLAG
    board = dataclasses.replace(Board.from_rows(["0"], "hex"), cells=cells)
    page = visit(board, region=((595, 610), (515, 530)))
    assert page.view()[2] > 20
    zero, flag = page.colours([(597, 517), (605, 525)])
    assert zero == looks.channels(looks.OPEN) != flag
    page.push("#fit")
    tones = [looks.channels(looks.plain(code).tone) for code in (0, FLAG)]
    assert page.colours([(300, 600), (750, 600)]) == tones


def test_an_svg_looks_like_the_png(browser, tmp_path):
    for format in ("png", "svg"):
        minewire.render(adder("hex"), tmp_path / f"board.{format}", signals=True, cell_size=20)
    expected = pixels(tmp_path / "board.png")
    browser.resize(expected.shape[1], expected.shape[0], False)
    browser.open((tmp_path / "board.svg").as_uri())
    browser.screenshot(tmp_path / "svg.png")
    assert (np.abs(pixels(tmp_path / "svg.png") - expected).max(axis=2) > 100).mean() < 0.02


def test_the_wheel_zooms_about_the_pointer(visit, browser):
    page = visit(adder("tri"))
    cell, scale = page.board.inputs["a"], page.view()[2]
    point = page.at(cell)
    browser.mouse(("move", *point))
    browser.tab.mouse.wheel(0, -300)
    browser.tab.wait_for_function(f"() => page.view.scale > {1.5 * scale}")
    assert page.at(cell) == pytest.approx(point, abs=2)


def test_starting_over_forgets_the_work(visit, browser):
    page = visit(adder("square"), inputs={"b": 1})
    page.push("#inputs [data-name=a]")
    page.push("[data-mode=mark]")
    page.reload()
    assert page.mode == "mark"
    with browser.tab.expect_navigation():
        page.push("#forget")
    assert (page.mode, page.values("inputs")) == ("compute", {"a": 0, "b": 1, "cin": 0})
