import pytest

import minewire
from minewire.core.errors import InputError, InputWarning
from minewire.draw.figures.gadget import gadget_scene, truth_table
from minewire.gadgets.check.lies import find_lie
from minewire.gadgets.files.writer import gadget_text

from helpers.drawn import svg_texts, texts

HEAD = "minewire-gadget 1\nname hand\ntiling square\n"
TWO = "parts\nvariable 4 0\nvariable 0 3 turned-right\nand 3 3\n"
OPEN = f"{HEAD}size 10x9\noutput a E 5\ntable\na\n0\n1\n{TWO}"
NAMED = f"{HEAD}parts\nvariable 4 0 as a\nvariable 0 3 turned-right as b\nand 3 3\n"


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (tmp_path / "hand.gadget").write_text(text)
        return tmp_path / "hand.gadget"

    return saved


def test_two_free_variables_have_two_letters_and_four_states(saved):
    gadget = minewire.read_gadget(saved(OPEN))
    header, *rows = truth_table(gadget)
    assert header[:3] == ["a", "x", "y"]
    assert ["".join(row[:3]) for row in rows] == ["000", "001", "010", "111"]
    shown = dict(texts(gadget_scene(gadget, states=True, table=False)))
    assert {"x", "y", "a"} <= shown.keys()
    assert find_lie(gadget) is None
    again = minewire.read_gadget(saved(gadget_text(gadget)))
    assert (again.states == gadget.states).all()


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("0 1 0 0 0 1", "0 1 0 0 1 0", "numbers ringed in red do not fit"),
        ("0 1 0 0 0 1\n", "", "cells ringed in red can go against the table"),
    ],
)
def test_an_impossible_picture_is_marked(saved, tmp_path, old, new, reason):
    text = gadget_text(minewire.catalogue()["and"])
    gadget = minewire.read_gadget(saved(text.replace(old, new)))
    assert not minewire.check_gadget(gadget).promises["faithful"]
    with pytest.warns(InputWarning, match=reason):
        minewire.render(gadget, tmp_path / "wrong.svg")
    assert reason in " ".join(svg_texts(tmp_path / "wrong.svg"))
    assert find_lie(gadget).cells


def test_a_table_that_leaves_out_a_state_of_the_parts_is_marked(saved):
    assert find_lie(minewire.read_gadget(saved(OPEN.replace("0\n1\n", "0\n"))))


@pytest.mark.parametrize(
    ("end", "require", "count"),
    [
        ("variable 3 13 mirrored", {}, 4),
        ("force-1 4 10", {"f": 1}, 1),
        ("force-0 4 16", {"f": 0}, 3),
    ],
)
def test_parts_without_ports_are_a_board(saved, end, require, count):
    board = minewire.read_board(saved(NAMED + end))
    assert (list(board.inputs), list(board.outputs), board.require) == (["a", "b"], ["f"], require)
    assert minewire.verify_board(board, minewire.parse_formula("a & b")).ok
    assert minewire.verify_board(board, minewire.parse_formula("a ^ b")).refuted
    assert minewire.Solver(board).count() == count


@pytest.mark.parametrize(("tiling", "end"), [("hex", "force-1 1 9"), ("tri", "force-1 0 9")])
def test_a_board_on_another_tiling(saved, tiling, end):
    head = HEAD.replace("square", tiling)
    board = minewire.read_board(saved(f"{head}parts\nvariable 0 0\n{end}"))
    assert minewire.verify_board(board, minewire.parse_formula("x1")).ok


def test_a_board_may_have_no_layout(saved):
    board = minewire.read_board(saved(f"{HEAD}parts\nforce-1 0 0 mirrored\nforce-1 0 5"))
    assert minewire.solve_position(board).consistent is False


def test_the_commands_take_it(run, saved, tmp_path):
    path, board = saved(NAMED + "force-1 4 10"), tmp_path / "hand.json"
    assert run("gadgets", "convert", path, "-o", board, "--json").json["inputs"] == ["a", "b"]
    assert minewire.read_board(board).rows == minewire.read_board(path).rows
    assert run("verify", path, "--formula", "a & b").status == 0
    assert run("solve", path, "--json").json["inputs"] == {"a": 1, "b": 1}
    assert run("export", path, "-o", tmp_path / "hand.mine").status == 0
    assert run("render", path, "--outlines", "-o", tmp_path / "hand.svg").status == 0
    assert run("gadgets", "render", path, "-o", tmp_path / "hand.svg").status == 0
    assert "verify proves boards" in run("gadgets", "check", path).err


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (NAMED, 7, "the port a of and faces no free port"),
        (NAMED + "force-1 4 10 as a", 8, "two ends are named a"),
        (NAMED.replace("and 3 3", "and 3 3 as g"), 7, "only a wire's end"),
        (NAMED.replace("parts", "table\na\n0\nparts"), 4, "has no table"),
        (NAMED.replace("and 3", "not 3"), 7, "did you mean inverter"),
        (
            HEAD
            + "parts\nvariable 5 0\nforce-1 6 15\n"
            + "variable 0 5 turned-right\nforce-1 12 6 turned-right",
            7,
            "wire overlaps",
        ),
        (OPEN, None, "a gadget with ports, not a board"),
    ],
)
def test_bad_parts_get_line_and_cause(saved, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        minewire.read_board(saved(text))
    assert caught.value.line == line
