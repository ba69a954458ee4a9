from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import minewire
from minewire.core.rules.cells import COVERED
from minewire.core.rules.tiling import TILINGS

from helpers.awkward import circuit, random_circuit, ripple_adder

# The benchmark c17: six NANDs.
C17 = circuit(
    "abcde",
    [
        ("g", "nand", "a", "c"),
        ("h", "nand", "c", "d"),
        ("i", "nand", "b", "h"),
        ("j", "nand", "h", "e"),
        ("y", "nand", "g", "i"),
        ("z", "nand", "i", "j"),
    ],
    "yz",
)
CIRCUITS = {
    "formula": minewire.parse_formula("a | (b & c)"),
    "full adder": minewire.read_circuit(Path(__file__).parents[2] / "examples/full_adder.bench"),
    "c17": C17,
    "8-bit adder": ripple_adder(8),
    "random": random_circuit(3, 12, 80),
}
#: The most cells that the median open board of five seeds may have, on square, hex and tri.
SIZES = {
    "formula": (132, 216, 468),
    "full adder": (288, 418, 799),
    "c17": (525, 828, 1456),
    "8-bit adder": (3416, 4158, 7847),
    "random": (2115, 2520, 5474),
}
#: The same for one-click boards of three seeds, on square.
ONE_CLICK_SIZES = {"full adder": 1053, "c17": 1247, "8-bit adder": 12626}


def median_board(name, seeds, *arguments, **options):
    boards = [
        minewire.compile_circuit(CIRCUITS[name], *arguments, require={}, seed=seed, **options)
        for seed in range(seeds)
    ]
    return sorted(boards, key=lambda board: board.cells.size)[seeds // 2]


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("name", SIZES)
def test_small_boards_do_not_grow(name, tiling):
    board = median_board(name, 5, tiling)
    assert board.cells.size <= SIZES[name][list(TILINGS).index(tiling)]
    assert minewire.verify_board(board, CIRCUITS[name]).ok


@pytest.mark.parametrize(("tiling", "most"), [("square", 19_000), ("hex", 30_000), ("tri", 56_000)])
def test_c432_does_not_grow(shared, tiling, most):
    graph = minewire.read_circuit(shared / "circuits/iscas85/c432.bench")
    assert minewire.compile_circuit(graph, tiling, {}).cells.size <= most


def test_effort_buys_area():
    sizes = [minewire.compile_circuit(ripple_adder(8), effort=e).cells.size for e in (0.02, 2)]
    assert sizes[0] > sizes[1]


@pytest.mark.parametrize("name", ONE_CLICK_SIZES)
def test_one_click_boards_do_not_grow(name):
    board = median_board(name, 3, one_click=True)
    report = minewire.verify_board(board, CIRCUITS[name])
    assert (report.ok, report.promises["one-click"]) == (True, True)
    assert board.cells.size <= ONE_CLICK_SIZES[name]


@pytest.mark.parametrize("tiling", TILINGS)
def test_the_listed_gadgets_cover_the_board_and_name_their_signals(tiling):
    graph = random_circuit(7, 6, 30)
    board = minewire.compile_circuit(graph, tiling, {}, effort=0)
    boxed = np.zeros(board.shape, bool)
    holders = {}
    for gadget in board.gadgets:
        for row in range(max(gadget.row, 0), min(gadget.row + gadget.height, len(boxed))):
            span = gadget.span(board.tiling, row)
            boxed[row, max(span.start, 0) : span.stop] = True
        for signal in gadget.signal.split(", "):
            holders.setdefault(signal, []).append(gadget)
    assert not board.cells[~boxed].any()
    for name, (row, column) in board.inputs.items():
        assert board.cells[row, column] == COVERED
        for gadget in holders.get(name, ()):
            if gadget.kind == "variable":
                assert gadget.row - 1 <= row <= gadget.row + gadget.height
    assert len(holders.keys() & board.inputs.keys()) >= 4
    assert all(", " in g.signal for g in board.gadgets if g.kind == "crossover")


def test_requirements_put_forces_where_the_open_board_has_free_ends():
    def ends(require):
        gadgets = minewire.compile_circuit(C17, require=require).gadgets
        kinds = Counter(gadget.kind.partition("-")[0] for gadget in gadgets)
        return kinds["variable"], kinds["cut"], kinds["force"]

    # Two gates read c, so its wire has no loose end.
    assert ends({}) == (4, 2, 0)
    assert ends(None) == (4, 0, 2)
    assert ends([("a", 0), ("z", 1)]) == (3, 1, 2)


@pytest.mark.parametrize("option", [{"seed": 1.5}, {"effort": "much"}, {"effort": float("inf")}])
def test_bad_options_are_input_errors(option):
    with pytest.raises(minewire.InputError, match=next(iter(option))):
        minewire.compile_circuit(C17, **option)


def test_progress_goes_through_the_stages_in_order():
    told = []
    minewire.compile_circuit(ripple_adder(12), effort=0.1, progress=lambda *at: told.append(at))
    stages = [stage for stage in dict.fromkeys(stage for stage, _ in told) if " " not in stage]
    assert stages[-4:] == ["placing", "routing", "compacting", "stamping"]
    assert all(0 <= done <= 1 for _, done in told)
