import itertools
import random

import numpy as np
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from minewire import Board, InputError, Layout, export_board, read_board, read_position
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.tiling import TILINGS
from minewire.formats.export import cnf as export_cnf

from helpers.format_samples import BOARD_FILE, LAYOUT_FILE, RELEASED


def test_mbf_counts_mines_with_the_high_byte_first(tmp_path):
    board = Board.from_rows(["*" * 255] * 2)
    export_board(board, tmp_path / "out.mbf", layout=Layout.from_mask(board.cells == FLAG))
    data = (tmp_path / "out.mbf").read_bytes()
    assert (list(data[:4]), list(data[-2:]), len(data)) == ([255, 2, 1, 254], [254, 1], 1024)


@pytest.mark.parametrize("flags", [True, False])
@pytest.mark.parametrize(
    ("tiling", "name"), [("square", "out.mine"), ("square", "out.txt"), ("hex", "out.txt")]
)
def test_solve_reads_exports_back(tmp_path, tiling, name, flags):
    board = read_board(RELEASED / f"{tiling}.board.json")
    export_board(board, tmp_path / name, flags=flags)
    again = read_position(tmp_path / name)
    assert again.rows == [row if flags else row.replace("*", "?") for row in board.rows]
    assert (again.tiling, again.mines) == (board.tiling, board.mines)


def models(path):
    """Every model over all the variables that the header announces, as sets of true variables."""
    text = path.read_text()
    variables, clauses = map(int, text.partition("\np cnf ")[2].split()[:2])
    formula = CNF(from_string=text)
    assert len(formula.clauses) == clauses
    assert formula.nv <= variables
    with Solver(name="minisat22") as solver:
        for clause in [*formula.clauses, *([v, -v] for v in range(1, variables + 1))]:
            solver.add_clause(clause)
        return sorted(sorted(v for v in model if v > 0) for model in solver.enum_models())


def layouts(board):
    covered = np.argwhere(board.cells == COVERED)
    clues = [tuple(cell) for cell in np.argwhere(board.cells < COVERED)]
    for bits in itertools.product((False, True), repeat=len(covered)):
        mines = board.cells == FLAG
        mines[tuple(covered.T)] = bits
        around = (board.tiling.neighbours(clue, board.shape) for clue in clues)
        if all(
            sum(mines[n] for n in near) == board.cells[c]
            for c, near in zip(clues, around, strict=True)
        ):
            yield [number for number, bit in enumerate(bits, 1) if bit]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("tiling", TILINGS.values(), ids=TILINGS)
def test_cnf_has_one_model_for_each_layout(tmp_path, monkeypatch, tiling, seed):
    monkeypatch.setattr("minewire.core.rules.rule._BAND_CELLS", 4 + seed)
    monkeypatch.setattr(export_cnf, "_BATCH", 8)
    rng = random.Random(seed)
    hidden = rng.sample(list(np.ndindex(3, 4)), 10)
    mines = Layout(rng.sample(hidden[2:], 3) + hidden[:1]).mask((3, 4))
    cells = tiling.neighbour_sums(mines.astype(np.uint8))
    if seed % 3 == 0:
        cells[rng.randrange(3)] = rng.randrange(5)
    for cell in hidden[2:]:
        cells[cell] = COVERED
    cells[hidden[0]] = FLAG
    board = Board(tiling, cells)
    export_board(board, tmp_path / "out.cnf")
    assert models(tmp_path / "out.cnf") == sorted(layouts(board))


@pytest.mark.parametrize("rows", [["1"], ["0*"], ["2?"]])
def test_cnf_of_an_impossible_clue(tmp_path, rows):
    export_board(Board.from_rows(rows), tmp_path / "out.cnf")
    assert models(tmp_path / "out.cnf") == []


@pytest.mark.parametrize("tiling", ["square", "hex"])
def test_the_pins_in_cnf_comments_add(tmp_path, tiling):
    export_board(read_board(RELEASED / f"{tiling}.board.json"), path := tmp_path / "out.cnf")
    comments = [line.split() for line in path.read_text().splitlines()]
    pins = [int(words[2]) for words in comments if words[1] in ("input", "output")]
    rows = sorted([int(pin in model) for pin in pins] for model in models(path))
    assert rows == [[0, 0, 0, 0], [0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 1]]


def test_cnf_with_a_layout_and_a_constant_pin(run, tmp_path):
    assert (
        run("export", BOARD_FILE, "-o", tmp_path / "out.cnf", "--layout", LAYOUT_FILE).status == 0
    )
    assert models(tmp_path / "out.cnf") == [[2]]
    assert 'c output true "one"\n' in (tmp_path / "out.cnf").read_text()


@pytest.mark.parametrize(
    ("board", "name", "options", "reason"),
    [
        (Board.from_rows(["1?"], "hex", mines=1), "out.mine", {}, "square cells only"),
        (Board.from_rows(["1?"], "tri"), "out.mbf", {"layout": Layout([(0, 1)])}, "square cells"),
        (Board.from_rows(["1?"]), "out.mine", {}, "needs the mine total"),
        (Board.from_rows(["9?"], mines=1), "out.mine", {}, "no clue above 8"),
        (Board.from_rows(["1?"]), "out.mbf", {}, "give --layout"),
        (Board.from_rows(["0" * 256]), "out.mbf", {"layout": Layout([])}, "at most 255x255"),
        (Board.from_rows(["1?"]), "out.cnf", {"flags": False}, "only .mine and text"),
        (Board.from_rows(["0?"]), "out.txt", {"flags": False, "layout": Layout([])}, "as flags"),
        (Board.from_rows(["1?"]), "out.png", {}, "give --format"),
        (Board.from_rows(["1?"]), "out.txt", {"format": "png"}, "unknown export format"),
        (Board.from_rows(["1?"]), "out.mbf", {"layout": Layout([])}, r"clue at \[0, 0\] is 1"),
        (Board.from_rows(["0?"]), "out.mbf", {"layout": Layout([(0, 0)])}, "mine on the clue"),
        (Board.from_rows(["?*"]), "out.mbf", {"layout": Layout([])}, "no mine under the flag"),
        (Board.from_rows(["??"]), "out.mbf", {"layout": Layout([(1, 0)])}, "off the board"),
        (Board.from_rows(["??"], mines=1), "out.mbf", {"layout": Layout([])}, "has 0 mines"),
    ],
)
def test_a_refusal_leaves_the_old_file(save, board, name, options, reason):
    path = save(name, "old")
    with pytest.raises(InputError, match=reason):
        export_board(board, path, **options)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]
