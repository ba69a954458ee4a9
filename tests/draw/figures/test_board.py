import dataclasses
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import minewire
from minewire.core.board import Board, Layout, Placed
from minewire.core.circuit import GATES, CircuitBuilder
from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.tiling import get_tiling
from minewire.draw.figures import looks
from minewire.draw.figures.board import board_scene
from minewire.draw.figures.diagram import MAX_GATES, diagram_scene
from minewire.draw.figures.grid import CellCanvas, border
from minewire.draw.figures.shown import from_inputs
from minewire.draw.figures.signals import FILLS, find_signals
from minewire.draw.options import Options
from minewire.draw.scene import INK, Shape, Stamp, bounds, flatten
from minewire.formats.circuits.load import as_circuit, load_circuit
from minewire.play.replay import play

from helpers.drawn import ADDER, TILINGS, adder, texts

BITS = {"a": 1, "b": 0, "cin": 1}


def faces(board, **options):
    """Each drawn cell's fill and what stands on it, read from the scene's geometry."""
    middles = {
        tuple(np.round(board.tiling.centre(*cell), 4)): cell for cell in np.ndindex(board.shape)
    }
    scene = board_scene(board, Options(pins=False, **{"values": False, **options}))
    while isinstance(scene[-1].parts[0], Stamp):  # A legend or a diagram.
        scene.pop()
    found = {}
    for leaves, places, _ in flatten(scene):
        first = getattr(leaves[0], "points", None)
        marks = [name for name, mark in looks.MARKS.items() if mark[0].points == first]
        facts = {"mark": marks[0]} if marks else {}
        for leaf in [] if facts else leaves:
            if not isinstance(leaf, Shape):
                facts["text"] = leaf.text
            elif leaf.fill:
                facts["fill"] = leaf.fill
        for place in places:
            found.setdefault(middles[tuple(np.round(place, 4))], {}).update(facts)
    return found


def marked(found, mark):
    return {cell for cell, entry in found.items() if entry.get("mark") == mark}


def cells_where(mask):
    return set(map(tuple, np.argwhere(mask).tolist()))


@pytest.mark.parametrize("tiling", TILINGS)
def test_every_cell_shows_what_the_board_holds(tiling):
    board = adder(tiling)
    found = faces(board)
    assert len(found) == board.cells.size
    assert marked(found, "flag") == cells_where(board.cells == FLAG)
    for cell, code in np.ndenumerate(board.cells):
        assert found[cell].get("text") == (str(code) if 0 < code < COVERED else None)
        assert (found[cell]["fill"] == looks.COVER) == (code == COVERED)


@pytest.mark.parametrize(("tiling", "corners"), [("square", 4), ("hex", 6), ("tri", 3)])
def test_cells_have_their_true_outlines(tiling, corners):
    board = Board.from_rows(["000"] * 3, tiling)
    drawn = {
        frozenset(map(tuple, np.round(np.add(leaves[0].points, place), 6).tolist()))
        for leaves, places, _ in flatten(board_scene(board, Options()))
        for place in places
    }
    true = [np.round(board.tiling.corners(*cell), 6).tolist() for cell in np.ndindex(3, 3)]
    assert drawn == {frozenset(map(tuple, outline)) for outline in true}
    assert {len(outline) for outline in drawn} == {corners}


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_layout_and_its_inputs_show_the_same_mines(tiling):
    board = adder(tiling)
    layout = minewire.assign(board, BITS)
    hidden = {cell for cell in layout if board.cells[cell] == COVERED}
    assert marked(faces(board, layout=layout), "mine") == hidden
    assert marked(faces(board, inputs=BITS), "mine") == hidden
    labels = {text for text, _ in texts(board_scene(board, Options(layout=layout)))}
    assert {"a = 1", "b = 0", "cin = 1", "sum = 0", "cout = 1"} <= labels


def test_inputs_that_miss_a_requirement_light_up_clues_at_its_pin():
    board = adder("square", sum=1)
    red = [cell for cell, e in faces(board, inputs=BITS).items() if e["fill"] == looks.ALARM]
    assert red
    assert all(np.abs(np.subtract(cell, board.outputs["sum"])).max() <= 4 for cell in red)
    assert "sum = 0 (must be 1)" in dict(texts(board_scene(board, Options(inputs=BITS))))
    met = faces(board, inputs={**BITS, "b": 1})
    assert looks.ALARM not in {entry["fill"] for entry in met.values()}


def test_a_wrong_layout_lights_up_the_clues_that_it_breaks():
    board = Board.from_rows(["?1?1?"])
    found = faces(board, layout=Layout([(0, 0)]))
    assert [cell for cell, entry in found.items() if entry["fill"] == looks.ALARM] == [(0, 3)]


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_region_is_that_part_of_the_whole_picture(tiling):
    board = adder(tiling)
    whole, part = faces(board, signals=True), faces(board, signals=True, region=((3, 12), (5, 14)))
    assert part == {(r, c): whole[r, c] for r in range(3, 12) for c in range(5, 14)}


def test_outlines_stay_inside_a_region():
    board = adder("hex")
    plain, lined = (
        board_scene(board, Options(pins=False, outlines=on, region=np.s_[4:15, 6:21]))
        for on in (False, True)
    )
    assert len(lined) > len(plain)
    assert np.allclose(bounds(plain), bounds(lined), atol=0.3)
    assert "adder-multiplier" in dict(texts(board_scene(board, Options(outlines=True))))


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_border_encloses_exactly_its_cells(tiling):
    def area(points):
        x, y = np.array(points).T
        return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2

    geometry = get_tiling(tiling)
    cells = [cell for cell in np.ndindex(5, 7) if cell != (2, 3)]
    loops = border(geometry, cells, INK, 0.1)
    assert len(loops) == 2
    expected = len(cells) * abs(area(geometry.corners(0, 0)))
    assert sum(area(loop.points) for loop in loops) == pytest.approx(expected)


def test_cells_labelled_by_a_signal_hold_a_mine_as_the_label_says():
    board, circuit = adder("square"), load_circuit(ADDER)
    found = faces(board, signals=True, circuit=circuit)
    labelled = {c: e["text"] for c, e in found.items() if board.cells[c] == COVERED and "text" in e}
    assert {"a", "b", "cin", "sum", "odd"} <= {
        text.rstrip("\N{PRIME}") for text in labelled.values()
    }
    for row in np.ndindex(2, 2, 2):
        bits = dict(zip(BITS, row, strict=True))
        layout = minewire.assign(board, bits)
        values = dict(zip((n.name for n in circuit.nodes), circuit.simulate(bits), strict=True))
        for cell, text in labelled.items():
            name = text.rstrip("\N{PRIME}")
            assert (cell in layout) == values[name] ^ (name != text)


def test_pins_get_colours_of_their_own_without_the_compilers_notes():
    board = dataclasses.replace(adder("hex"), gadgets=())
    signals = find_signals(board)
    pins = [*board.inputs.values(), *board.outputs.values()]
    assert len({FILLS[signals.colours[signals.literals[cell] >> 1]] for cell in pins}) == 5


def test_crowded_pins_get_tags_that_do_not_overlap():
    pins = {f"signal{i}": (2, i) for i in range(12)}
    scene = board_scene(Board.from_rows(["?" * 12] * 5, inputs=pins), Options())
    tags = [bounds([item]) for item in scene if getattr(item, "fill", None) == "#ffffff"]
    assert len(tags) == 12
    for a, b in combinations(tags, 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("require", [{}, {"cout": 1}, {"sum": 0, "cout": 0}])
def test_some_inputs_show_exactly_what_follows_from_them(tiling, require):
    board = adder(tiling, **require)
    structure, covered = find_signals(board).structure, board.cells == COVERED
    rows = [dict(zip(BITS, row, strict=True)) for row in np.ndindex(2, 2, 2)]
    tried = [(row, from_inputs(structure, row).mines) for row in rows]
    for given in ({}, {"a": 1}, {"a": 0, "b": 0}, {"a": 1, "cin": 1}, {"b": 1, "cin": 0}):
        every = np.array([mines for row, mines in tried if given.items() <= row.items()])
        fitting = np.array([mines for mines in every if not board.misfits(mines).any()])
        shown = from_inputs(structure, given)
        assert (shown.remark == "no layout has these inputs") == (not len(fitting))
        sample = fitting if len(fitting) else every
        assert np.array_equal(shown.decided, covered & (sample == sample[0]).all(axis=0))
        assert np.array_equal(shown.mines, sample.all(axis=0))
        computed = covered & (every == every[0]).all(axis=0)
        assert np.array_equal(shown.demanded, shown.decided & ~computed)
        assert not (len(fitting) and shown.broken(board).any())


def test_some_inputs_mark_cells_tags_and_the_diagram():
    formula = minewire.parse_formula("a & b")
    board, circuit = minewire.compile_circuit(formula), as_circuit(formula)
    found = faces(board, inputs={"a": 1})
    assert found[board.inputs["a"]]["mark"] == "mine"
    assert found[board.inputs["b"]]["mark"] == "hollow mine"
    words = [t for t, _ in texts(board_scene(board, Options(inputs={"a": 0}, circuit=circuit)))]
    assert {"f = 0 (must be 1)", "f = 0", "no layout has these inputs"} <= set(words)
    assert (words.count("a = 0"), words.count("b")) == (2, 2)


@pytest.mark.parametrize("tiling", TILINGS)
def test_touching_signals_never_share_a_colour(tiling):
    # Each of the loose cells of the second board touches more signals than there are greys.
    for board in (adder(tiling), Board.from_rows(["?" * 9] * 9, tiling)):
        signals, found = find_signals(board), faces(board, signals=True)
        for cell in cells_where(board.cells == COVERED):
            for other in board.tiling.neighbours(cell, board.shape):
                if signals.literals[other] >> 1 not in (0, signals.literals[cell] >> 1):
                    assert found[cell]["fill"] != found[other]["fill"]


def test_wires_that_outnumber_the_colours_get_new_ones():
    board = Board.from_rows(["?" * 9] * 3, "tri")
    pins = {f"x{r}{c}": (r, c) for r, c in board.tiling.neighbours((1, 4), board.shape)}
    signals = find_signals(dataclasses.replace(board, inputs=pins))
    fills = {signals.fills[signals.colours[signals.literals[c] >> 1]] for c in pins.values()}
    assert len(fills) == 12 > len(looks.SIGNAL_FILLS)


@pytest.mark.parametrize("tiling", TILINGS)
def test_tags_and_names_hide_neither_each_other_nor_cells_that_matter(tiling):
    board = adder(tiling, sum=1)
    scene = board_scene(board, Options(outlines=True, inputs={**BITS, "b": 1}))
    solid = (INK, looks.OUTPUT, "#ffffff", "#e4e6ea")
    boxes = [bounds([item]) for item in scene if getattr(item, "fill", None) in solid]
    assert len(boxes) > 10
    for a, b in combinations(boxes, 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top
    covered = board.cells == COVERED
    for cell in cells_where(covered | (board.cells == FLAG) | (board.numbers(covered) > 0)):
        x, y = board.tiling.centre(*cell)
        for left, top, right, bottom in (box.grown(0.24) for box in boxes):
            assert not (left < x < right and top < y < bottom)


def test_a_forced_end_is_named_after_what_it_requires():
    ends = [Placed("force-0", 0, 0, 3, 6, "f"), Placed("force-1", -1, 8, 3, 9, "#1")]
    board = Board.from_rows(["0" * 14] * 4, outputs={"f": (1, 1)}, require={"f": 1}, gadgets=ends)
    words = {text for text, _ in texts(board_scene(board, Options(outlines=True)))}
    assert words == {"forces f = 1", "forced end", "f (must be 1)"}


def test_probabilities_are_never_rounded_to_certainty():
    chances = [0, Fraction(1, 10**400), 0.004, 0.25, 0.999, 1 - Fraction(1, 10**400), 1]
    board = Board.from_rows(["?" * 7])
    found = faces(board, probabilities={(0, i): p for i, p in enumerate(chances)})
    shown = [found[0, i].get("text") or found[0, i]["mark"] for i in range(7)]
    assert shown == ["tick", "<1", "<1", "25", ">99", ">99", "mine"]


def test_certain_cells_are_marked():
    found = faces(Board.from_rows(["?1?", "???"]), safe=[(0, 0), (1, 1)], mines=[(0, 2)])
    assert (marked(found, "tick"), marked(found, "mine")) == ({(0, 0), (1, 1)}, {(0, 2)})


def test_the_replay_darkens_round_by_round():
    board = adder("square", one_click=True)
    rounds, found = play(board.tiling, board.cells, [board.start]), faces(board, replay=True)
    greys = sorted(
        {(rounds[c], looks.lightness(found[c]["fill"])) for c in cells_where(rounds >= 0)}
    )
    assert len(greys) == rounds.max() + 1
    assert [grey for _, grey in greys] == sorted((grey for _, grey in greys), reverse=True)
    assert greys[0][1] - greys[-1][1] > 0.5
    assert not marked(found, "cross")


def test_the_replay_marks_what_is_out_of_reach():
    board = Board.from_rows(["01?1"], start=(0, 0))
    assert marked(faces(board, replay=True), "cross") == {(0, 3)}


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("resolution", [1.5, 6])
def test_an_overview_has_each_cells_tone_at_its_place(tiling, resolution):
    geometry = get_tiling(tiling)
    blocks = np.random.default_rng(1).choice([0, COVERED, FLAG], (5, 6)).astype(np.uint8)
    # Single cells can be told apart only at the higher resolution.
    side = 1 if resolution > 2 else 7
    grid = CellCanvas(geometry, np.kron(blocks, np.ones((side, side), np.uint8)), origin=(3, 5))
    image = grid.overview(resolution)
    for (r, c), code in np.ndenumerate(blocks):
        x, y = geometry.centre(3 + r * side + side // 2, 5 + c * side + side // 2)
        row = int((y - image.box.top) / image.box.height * image.pixels.shape[0])
        column = int((x - image.box.left) / image.box.width * image.pixels.shape[1])
        assert tuple(image.pixels[row, column]) == looks.channels(looks.plain(code).tone)


def test_lettering_is_legible_in_greyscale():
    scales = [looks.shade(s, i / 20) for s in (looks.RISK, looks.ROUNDS) for i in range(21)]
    lettered = [looks.plain(code) for code in range(1, COVERED)]
    lettered += [looks.plain(1).on(fill) for fill in (*scales, looks.ALARM, looks.SAFE)]
    lettered += [looks.Look(fill) for fill in FILLS]
    for look in lettered:
        assert abs(looks.lightness(look.fill) - looks.lightness(look.ink)) > 0.38, look


def test_a_diagram_takes_every_gate_type_and_odd_ports():
    builder = CircuitBuilder()
    for name in ("p", "q", "unused"):
        builder.add_input(name)
    for kind in GATES:
        fanin = {"0": "", "1": "", "buf": "p", "not": "q"}.get(kind, "pqp")
        builder.add_gate(f"g{kind}", kind, fanin)
        builder.add_output(f"g{kind}")
    builder.add_output("p")
    circuit, bits = builder.build(), {"p": 1, "q": 0, "unused": 1}
    shown = {text for text, _ in texts(diagram_scene(circuit, circuit.simulate(bits)))}
    assert {f"{name} = {bit}" for name, bit in {**bits, **circuit.evaluate(bits)}.items()} <= shown


def test_a_diagram_refuses_a_circuit_that_no_one_could_read():
    builder = CircuitBuilder()
    builder.add_input("0")
    for i in range(MAX_GATES + 1):
        builder.add_gate(str(i + 1), "not", [str(i)])
    with pytest.raises(InputError, match="a diagram holds"):
        diagram_scene(builder.build())
