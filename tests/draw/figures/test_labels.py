"""The labels of a textbook board are drawn where they hide nothing."""

import numpy as np
import pytest

import minewire
from minewire.core.rules.cells import COVERED
from minewire.draw.figures.board import BoardFigure, board_grid, board_scene
from minewire.draw.figures.callouts import overlaps
from minewire.draw.figures.labels import place_labels
from minewire.draw.figures.looks import INPUT, OUTPUT
from minewire.draw.options import Options
from minewire.draw.scene import INK, PAPER, bounds
from minewire.draw.worksheet.ruler import ruler_scene

from helpers.awkward import circuit
from helpers.drawn import texts

TILINGS = ["square", "hex", "tri"]


def two_clauses(tiling="square"):
    formula = minewire.parse_formula("(a | b | ~c) & (~a | b | c)")
    return minewire.compile_circuit(formula, tiling, style="textbook")


def words(board, **options):
    return [text for text, _ in texts(board_scene(board, Options(**options)))]


def boxes_of(scene, *fills):
    return [bounds([item]) for item in scene if getattr(item, "fill", None) in fills]


@pytest.mark.parametrize("tiling", TILINGS)
def test_labels_hide_only_zeros(tiling):
    board = two_clauses(tiling)
    boxes = [label.room for label in place_labels(board, board_grid(board, Options()), True)]
    assert len(boxes) == 3
    x, y = np.array([board.tiling.centre(*cell) for cell in np.argwhere(board.cells)]).T
    for box in boxes:
        assert not ((box.left < x) & (x < box.right) & (box.top < y) & (y < box.bottom)).any()


def test_only_the_labels_in_view_are_drawn_and_only_with_the_pins():
    board = two_clauses()
    first, second, _ = board.labels

    def shown(**options):
        drawn = words(board, **options)
        return [label.signal in drawn for label in board.labels]

    assert shown() == [True] * 3
    assert shown(pins=False) == [False] * 3
    assert shown(region=((0, first.row + first.height), (0, second.column))) == [True, False, False]
    assert shown(region=((0, first.row), (0, None))) == [False] * 3


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_label_has_its_gates_value(tiling):
    gates = [("p", "nand", "a", "b"), ("q", "xor", "p", "a", "b"), ("r", "not", "q")]
    graph = circuit("ab", [*gates, ("s", "or", "q", "b")], "rs")
    board = minewire.compile_circuit(graph, tiling, {}, style="textbook")
    labels = place_labels(board, board_grid(board, Options()), True)
    for a, b in np.ndindex(2, 2):
        layout, q = minewire.assign(board, {"a": a, "b": b}), (1 - a * b) ^ a ^ b
        values = {label.text[0]: label.result in layout for label in labels}
        assert values == {"p": 1 - a * b, "q": q, "r": 1 - q, "s": q | b}


def test_only_decided_clauses_show_a_value():
    board = two_clauses()
    first, second, _ = (label.signal for label in board.labels)
    assert {f"{first} = 0", f"{second} = 1"} < set(words(board, inputs={"a": 0, "b": 0, "c": 1}))
    formula = minewire.parse_formula("(a | b | ~c) & (~a | b | c)")
    board = minewire.compile_circuit(formula, require={}, style="textbook")
    assert {f"{first} = 1", second} < set(words(board, inputs={"a": 1}))


@pytest.mark.parametrize("tiling", TILINGS)
def test_every_gate_is_named_and_no_word_hides_anything(tiling):
    board = two_clauses(tiling)
    scene = board_scene(board, Options(inputs={"a": 1, "b": 0, "c": 1}))
    drawn = [text for text, _ in texts(scene)]
    assert [drawn.count(name) for name in ("or", "and", "not", "tap")] == [4, 1, 2, 0]
    boxes = np.array(boxes_of(scene, INK, PAPER, OUTPUT))
    assert overlaps(boxes, boxes, 0).tolist() == [1] * (7 + 3 + 4)
    covered = board.cells == COVERED
    matters = np.argwhere((board.cells >= COVERED) | (board.numbers(covered) > 0))
    middles = np.array([board.tiling.centre(*cell) for cell in matters])
    assert not overlaps(boxes, np.hstack([middles, middles]), 0.24).any()


@pytest.mark.parametrize("tiling", TILINGS)
def test_the_inputs_tags_stand_in_a_column_level_with_their_rails(tiling):
    board = two_clauses(tiling)
    scene = board_scene(board, Options())
    tags = [bounds([s]) for s in scene if getattr(s, "stroke", None) == INPUT and s.fill == PAPER]
    heights = [board.tiling.centre(*cell)[1] for cell in board.inputs.values()]
    assert [(tag.top + tag.bottom) / 2 for tag in tags] == pytest.approx(heights)
    assert np.ptp([tag.right for tag in tags]) < 0.01
    assert tags[0].right < board_grid(board, Options()).box.left


def test_tags_too_large_for_their_rails_stay_in_order():
    formula = minewire.parse_formula(" & ".join(f"(a | x{k} | ~b)" for k in range(20)))
    board = minewire.compile_circuit(formula, style="textbook")
    scene = board_scene(board, Options(), overview=1)
    tags = [bounds([s]) for s in scene if getattr(s, "stroke", None) == INPUT and s.fill == PAPER]
    assert len(tags) == 22
    assert tags[0].height > 6
    assert np.ptp([tag.right for tag in tags]) < 0.01
    assert (np.diff([tag.top for tag in tags]) > tags[0].height).all()


def test_labels_and_tags_keep_off_a_worksheets_numbers():
    board = two_clauses()
    rim = ruler_scene(board_grid(board, Options()))
    scene = BoardFigure(board, Options(), rim=rim).scene(None)
    boxes = np.array(boxes_of(scene, INK, PAPER, OUTPUT))
    assert not overlaps(boxes, np.array([bounds(side) for side in rim]), 0).any()


def test_a_tag_gives_way_to_a_ring():
    board = two_clauses()
    (tag,) = boxes_of(board_scene(board, Options()), OUTPUT)
    cell = int((tag.top + tag.bottom) / 2), min(int(tag.left) + 1, board.shape[1] - 1)
    x, y = board.tiling.centre(*cell)
    (moved,) = boxes_of(board_scene(board, Options(highlight=[cell])), OUTPUT)
    assert overlaps(np.array([tag, moved]), np.array([(x, y, x, y)]), 0.5).tolist() == [1, 0]


def test_a_constant_is_named():
    graph = circuit("a", [("one", "1"), ("y", "xor", "a", "one")], "y")
    assert "constant 1" in words(minewire.compile_circuit(graph, style="textbook"))
