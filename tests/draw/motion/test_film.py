from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageSequence

import minewire
from minewire.core.board import Board
from minewire.core.errors import InputError, InputWarning
from minewire.core.rules.cells import COVERED, FLAG
from minewire.draw.figures import looks
from minewire.draw.figures.board import BoardFigure
from minewire.draw.motion.frames import board_frames
from minewire.draw.motion.wave import arrivals
from minewire.draw.options import Options
from minewire.draw.scene import bounds, flatten
from minewire.extract.structure import find_structure
from minewire.formats.circuits.load import load_circuit
from minewire.gadgets.library.catalogue import find_gadget

from helpers.drawn import ADDER, TILINGS, adder, pdflatex, pixels, svg_texts, texts, tool

BITS = {"a": 1, "b": 0, "cin": 1}
WIRE = Board.from_rows(["?1?1?1?"], inputs={"a": (0, 0)}, outputs={"f": (0, 6)})


def count(scene, mark):
    """How often a mark stands in the scene, its key included."""
    first = looks.MARKS[mark][0].points
    runs = flatten(scene)
    return sum(len(at) for leaves, at, _ in runs if getattr(leaves[0], "points", None) == first)


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("require", [{}, {"sum": 1}])
def test_no_cell_is_reached_before_the_inputs_can_get_there(tiling, require):
    board = adder(tiling, **require)
    structure = find_structure(board)
    times = arrivals(structure)
    assert np.array_equal(np.isfinite(times), board.cells == COVERED)
    assert {times[pin] for pin in board.inputs.values()} == {0}
    covered = np.argwhere(board.cells == COVERED)
    for cell in covered[times[tuple(covered.T)] > 0]:
        near = covered[np.abs(covered - cell).max(axis=1) <= 5 * board.tiling.parts]
        assert times[tuple(near.T)].min() < times[tuple(cell)]
    for output in board.outputs.values():
        for pin in board.inputs.values():
            way = np.subtract(board.tiling.centre(*output), board.tiling.centre(*pin))
            assert times[output] >= np.hypot(*way) - 1e-9


@pytest.mark.parametrize(
    ("tiling", "one_click"), [*((t, False) for t in TILINGS), ("square", True)]
)
@pytest.mark.parametrize("formula", ["a & ~b", "(a|b|~c)&(~a|b|c)", "a & b | c & (a ^ b)"])
def test_a_gate_waits_for_both_its_wires(formula, tiling, one_click):
    circuit = minewire.parse_formula(formula)
    board = minewire.compile_circuit(circuit, tiling, style="textbook", one_click=one_click)
    times = arrivals(find_structure(board))
    covered = set(map(tuple, np.argwhere(board.cells == COVERED).tolist()))
    for gate in (placed for placed in board.gadgets if placed.kind in ("and", "or", "xor")):
        box = [(r, gate.span(board.tiling, r)) for r in range(gate.row, gate.row + gate.height)]
        north = [(gate.row, column) for column in box[0][1]]
        west = [(row, column) for row, span in box for column in span[: board.tiling.parts]]
        east = [(row, column) for row, span in box for column in span[-board.tiling.parts :]]
        (first,), (second,), (result,) = (
            [times[c] for c in side if c in covered] for side in (north, west, east)
        )
        assert max(first, second) < result


def test_mines_only_ever_appear_and_nothing_shifts():
    board = adder("square")
    circuit = load_circuit(ADDER)
    figure = BoardFigure(board, Options(inputs=BITS, circuit=circuit))
    scenes = [frame() for frame in board_frames(figure, 6)]
    mines = [count(scene, "mine") - 1 for scene in scenes]
    assert (len(scenes), mines[0]) == (7, 0)
    assert mines[1] == sum(BITS.values())
    assert all(a < b for a, b in pairwise(mines))
    assert mines[-1] == board.mines - np.count_nonzero(board.cells == FLAG)
    assert len({tuple(np.round(bounds(scene), 6)) for scene in scenes}) == 1
    first, last = ([text for text, _ in texts(scenes[i])] for i in (1, -1))
    assert (first.count("a = 1"), first.count("sum"), last.count("sum = 0")) == (2, 2, 2)


def test_what_only_the_requirement_decides_comes_last():
    board = minewire.compile_circuit(minewire.parse_formula("a & b"))
    frames = board_frames(BoardFigure(board, Options(inputs={"a": 1})), 4)
    *before, last = (count(frame(), "hollow mine") - 1 for frame in frames)
    assert set(before) == {0}
    assert last > 0


def test_the_game_goes_from_a_covered_board_to_the_board():
    board = adder("square", one_click=True)
    scenes = [frame() for frame in board_frames(BoardFigure(board, Options(replay=True)), 5)]
    flags = [count(scene, "flag") for scene in scenes]
    assert (len(scenes), flags[:2]) == (6, [0, 0])
    assert flags == sorted(flags)
    assert flags[-1] == np.count_nonzero(board.cells == FLAG)
    assert {"before the click", "the first click"} <= {t for s in scenes for t, _ in texts(s)}


def test_a_gif_holds_the_frames_in_their_true_colours(tmp_path):
    for name in ("wire.gif", "again.gif"):
        minewire.render(WIRE, tmp_path / name, inputs={"a": 1}, delay=0.5)
    assert (tmp_path / "wire.gif").read_bytes() == (tmp_path / "again.gif").read_bytes()
    minewire.render(WIRE, tmp_path / "wire.png", inputs={"a": 1}, frames=True)
    with Image.open(tmp_path / "wire.gif") as gif:
        frames = [(np.array(f.convert("RGB")), dict(f.info)) for f in ImageSequence.Iterator(gif)]
    assert [info["duration"] for _, info in frames] == [1000, 500, 500, 500, 3000]
    assert frames[0][1]["loop"] == 0
    for index, (picture, _) in enumerate(frames):
        assert tuple(picture[0, 0]) == (255, 255, 255)
        assert np.abs(picture - pixels(tmp_path / f"wire-{index}.png")).mean() < 1


def test_frames_go_on_the_overlays_of_a_slide(tmp_path):
    for format in ("pdf", "tex"):
        minewire.render(WIRE, tmp_path / f"wire.{format}", inputs={"a": 1}, frames=True, steps=2)
    (tmp_path / "talk.tex").write_text(
        r"\documentclass{beamer}\usepackage{tikz,xmpmulti}\begin{document}"
        r"\begin{frame}\multiinclude[<+>][format=pdf, graphics={width=\textwidth}]{wire}\end{frame}"
        r"\begin{frame}\foreach \n in {0,...,2}{\only<+>{\input{wire-\n}}}\end{frame}"
        r"\end{document}"
    )
    slides = tool("pdftotext", pdflatex(tmp_path / "talk.tex"), "-").replace(" ", "").split("\f")
    assert ["f=0" in slide for slide in slides[3:6]] == [False, False, True]
    assert (len(slides), "f=0" in slides[2]) == (7, True)
    with pytest.warns(InputWarning, match="wire-2.pdf is not one of these frames"):
        minewire.render(WIRE, tmp_path / "wire.pdf", inputs={"a": 1}, frames=True, steps=1)


def test_a_gadget_goes_through_its_table(run, tmp_path):
    ran = run("gadgets", "render", "and", "-o", tmp_path / "and.svg", "--frames", "--json")
    gadget = find_gadget("and")
    assert len(ran.json["files"]) == len(gadget.relation)
    for file, row in zip(ran.json["files"], gadget.relation, strict=True):
        values = {f"{port.name} = {bit}" for port, bit in zip(gadget.ports, row, strict=True)}
        assert values <= set(svg_texts(file))
    minewire.render([find_gadget("wire"), gadget], tmp_path / "both.gif", cell_size=8)
    with Image.open(tmp_path / "both.gif") as gif:
        assert gif.n_frames == 4


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("x.gif", {"inputs": None}, "nothing would move"),
        ("x.gif", {"frames": True}, "numbered frames are"),
        ("x.png", {"delay": 1}, "only a GIF"),
        ("x.png", {"steps": 3}, "only a GIF and numbered frames"),
        ("x.gif", {"steps": 0}, "from 1 to"),
        ("x.gif", {"delay": float("nan")}, "from 0.02"),
        ("x.gif", {"cell_size": 1e5}, "too large"),
    ],
)
def test_a_bad_request_writes_nothing(tmp_path, name, options, message):
    with pytest.raises(InputError, match=message):
        minewire.render(WIRE, tmp_path / name, **{"inputs": {"a": 1}, **options})
    assert not list(tmp_path.iterdir())
