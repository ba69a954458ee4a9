import base64
import dataclasses
import gzip
import io
import re
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import minewire
from minewire.core.board import Board, Layout
from minewire.core.circuit import CircuitBuilder
from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED
from minewire.draw.api import render
from minewire.draw.backends.output import framed
from minewire.draw.figures import looks
from minewire.draw.figures.board import board_scene
from minewire.draw.options import Options
from minewire.draw.picture import notebook_bundle
from minewire.gadgets.library.catalogue import find_gadget

from helpers.drawn import (
    AWKWARD,
    TILINGS,
    adder,
    pdflatex,
    pixels,
    svg_texts,
    tool,
    with_awkward_names,
)

SMALL = Board.from_rows(["?1??", "*200"], inputs={"a": (0, 0)}, outputs={"f": (0, 2)})


def covered_in(picture, board):
    """The cells whose middles have the colour of a covered cell in a picture without labels."""
    box = framed(board_scene(board, Options(pins=False)))
    found = np.zeros(board.shape, bool)
    for cell in np.ndindex(board.shape):
        x, y = board.tiling.centre(*cell)
        row = int((y - box.top) / box.height * picture.shape[0])
        column = int((x - box.left) / box.width * picture.shape[1])
        found[cell] = np.abs(picture[row, column] - looks.channels(looks.COVER)).max() < 6
    return found


@pytest.mark.parametrize(
    ("tiling", "format"), [*((t, "png") for t in TILINGS), ("hex", "pdf"), ("tri", "tex")]
)
def test_the_file_has_the_cells_in_their_places(tmp_path, tiling, format):
    board, path = adder(tiling), tmp_path / f"board.{format}"
    render(board, path, pins=False, cell_size=14)
    if format != "png":
        pdf = pdflatex(path) if format == "tex" else path
        tool("pdftoppm", "-r", 144, "-png", "-singlefile", pdf, tmp_path / "board")
    assert np.array_equal(covered_in(pixels(tmp_path / "board.png"), board), board.cells == COVERED)


@pytest.mark.parametrize("format", ["png", "svg", "pdf", "tex", "html"])
def test_the_same_board_gives_the_same_bytes(tmp_path, format):
    render(SMALL, tmp_path / f"one.{format}", signals=True, title="t")
    render(SMALL, tmp_path / f"two.{format}.gz", signals=True, title="t")
    first = (tmp_path / f"one.{format}").read_bytes()
    assert first == gzip.decompress((tmp_path / f"two.{format}.gz").read_bytes())
    assert b"CreationDate" not in first
    assert b"/Type3" not in first


@pytest.mark.parametrize("format", ["svg", "pdf", "tex"])
def test_names_come_out_as_text(tmp_path, format):
    path = tmp_path / f"names.{format}"
    render(with_awkward_names(adder("square")), path, signals=True, outlines=True, title="$\\a{")
    if format == "svg":
        assert {*AWKWARD, "$\\a{"} <= set(svg_texts(path))
        return
    words = tool("pdftotext", "-raw", pdflatex(path) if format == "tex" else path, "-")
    for name in (*AWKWARD, "$\\a{"):
        assert name in words.replace(" ", "")


def test_a_png_does_not_read_names_as_mathematics(tmp_path):
    def ink(name):
        render(Board.from_rows(["0"]), tmp_path / "t.png", title=name)
        return np.count_nonzero(pixels(tmp_path / "t.png").max(axis=2) < 100)

    assert ink("$x_1$") == pytest.approx(2 * ink("$") + ink("x_1"), rel=0.1)
    assert ink("$\\nosuchcommand{$") > 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("format", ["png", "svg", "pdf", "tex"])
def test_names_in_any_script_and_in_cells_can_be_drawn(tmp_path, format):
    names = [
        "é\N{GREEK SMALL LETTER LAMDA}",
        "中\U00013000",
        "a$$",
        "a\\$",
        "\x1b\n\ud800",
        " ",
        "x" * 999,
    ]
    pins = {name: (0, 2 * i) for i, name in enumerate(names)}
    builder = CircuitBuilder()
    for name in names:
        builder.add_input(name)
    path = tmp_path / f"names.{format}"
    board = Board.from_rows(["?" * 14], inputs=pins)
    render(board, path, signals=True, circuit=builder.build())
    if format == "svg":
        assert {"中\U00013000", "\\x1b\\n\\ud800"} <= set(svg_texts(path))
    elif format == "tex":
        assert "[U+4E2D]" in tool("pdftotext", pdflatex(path), "-")
    assert path.stat().st_size > 1000


def test_tikz_figures_go_into_a_paper_at_the_size_asked_for(tmp_path):
    render(find_gadget("adder-multiplier"), tmp_path / "gadget.tex", states=True)
    render(with_awkward_names(adder("square")), tmp_path / "board.tex")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{tikz}\begin{document}"
        r"\def\minewireunit{2mm}\input{board}\par"
        r"\sbox0{\input{gadget}}\def\minewireunit{4mm}\sbox2{\input{gadget}}"
        r"\typeout{WIDTHS \the\wd0,\the\wd2}\usebox0\par The end.\end{document}"
    )
    assert "The end." in tool("pdftotext", pdflatex(tmp_path / "paper.tex"), "-")
    log = (tmp_path / "paper.log").read_text(errors="replace")
    small, large = map(float, re.search(r"WIDTHS (\S+)pt,(\S+)pt", log).groups())
    assert large == pytest.approx(2 * small, abs=0.1)
    assert "Missing character" not in log


def test_axes_get_the_picture_and_scale_it(tmp_path):
    board = adder("hex")
    figure = Figure((6, 6), dpi=100)
    ax = figure.add_axes((0, 0, 1, 1))
    assert minewire.render(board, ax=ax, pins=False) is ax
    figure.savefig(tmp_path / "axes.png")
    left, bottom, right, top = np.round(ax.bbox.extents).astype(int)
    inside = pixels(tmp_path / "axes.png")[600 - top : 600 - bottom, left:right]
    assert np.array_equal(covered_in(inside, board), board.cells == COVERED)


def test_without_a_file_or_axes_there_is_a_new_figure():
    import matplotlib

    matplotlib.use("agg")
    from matplotlib import pyplot

    ax = render(SMALL)
    assert {"a", "f"} <= {child.get_text() for child in ax.texts}
    pyplot.close(ax.figure)


@pytest.fixture(scope="module")
def large():
    """A board too large to draw in full, covered in its top left quarter."""
    cells = np.zeros((700, 900), np.uint8)
    cells[:350, :450] = COVERED
    return dataclasses.replace(SMALL, cells=cells, inputs={}, outputs={})


@pytest.mark.parametrize("format", ["png", "pdf", "svg"])
def test_a_large_board_becomes_an_overview_the_right_way_up(tmp_path, large, format):
    path = tmp_path / f"large.{format}"
    render(large, path, cell_size=0.5)
    assert path.stat().st_size < 50_000
    if format == "pdf":
        tool("pdftoppm", "-r", 50, "-png", "-singlefile", path, tmp_path / "large")
    elif format == "svg":
        (tmp_path / "large.png").write_bytes(
            base64.b64decode(path.read_text().split("base64,")[1].split('"')[0])
        )
    picture = pixels(tmp_path / "large.png")
    height, width, _ = picture.shape
    reds = picture[height // 4 :: height // 2, width // 4 :: width // 2, 0]
    assert (reds[:2, :2] < 128).tolist() == [[True, False], [False, False]]


def test_tex_refuses_a_large_board_but_takes_a_part(tmp_path, large):
    with pytest.raises(InputError, match="choose a region"):
        render(large, tmp_path / "large.tex")
    render(large, tmp_path / "large.tex", region=((345, 355), (445, 455)))
    assert pdflatex(tmp_path / "large.tex").exists()


def test_notebooks_get_svg_or_an_overview(large):
    for subject in (SMALL, find_gadget("wire")):
        bundle = notebook_bundle(subject)
        assert "1" in svg_texts(io.StringIO(bundle["image/svg+xml"]))
        assert bundle["text/plain"] == repr(subject)
    with Image.open(io.BytesIO(base64.b64decode(notebook_bundle(large)["image/png"]))) as image:
        assert 1000 < image.width < 2000


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("x.jpg", {}, "unknown picture format 'jpg'"),
        ("x", {}, "no extension"),
        ("x.svg", {"region": ((5, 9), (0, 2))}, "no part of the 2 rows and 4 columns"),
        ("x.svg", {"region": (1, 2, 3, 4)}, "two ranges"),
        ("x.svg", {"inputs": {"b": 1}}, "no input is named b"),
        ("x.svg", {"inputs": {"a": 1}, "layout": Layout([])}, "not both"),
        ("x.svg", {"layout": Layout([(9, 9)])}, "off the board"),
        ("x.html", {"layout": Layout([(9, 9)])}, "off the board"),
        ("x.svg", {"safe": [(-1, 0)]}, "off the board"),
        ("x.svg", {"probabilities": {(0, 0): 1.5}}, "between 0 and 1"),
        ("x.svg", {"replay": True}, "one-click"),
        ("x.svg", {"outlines": True}, "where its gadgets are"),
        ("x.svg", {"states": True}, "does not apply to a board"),
        ("x.svg", {"circuit": minewire.parse_formula("a & b")}, "has the port b"),
        ("x.html", {"safe": [(0, 0)]}, "does not apply to a page"),
        ("x.png", {"cell_size": 0}, "positive"),
        ("x.png", {"cell_size": float("nan")}, "positive"),
        ("x.png", {"cell_size": 1e5}, "too large"),
    ],
)
def test_a_bad_request_is_refused_and_leaves_the_file(tmp_path, name, options, message):
    (tmp_path / name).write_text("before")
    with pytest.raises(InputError, match=message):
        render(SMALL, tmp_path / name, **options)
    assert (tmp_path / name).read_text() == "before"


def test_importing_the_package_is_enough_for_a_notebook_and_loads_no_drawing():
    script = """
import sys, minewire
assert not {"numpy", "minewire.draw"} & set(sys.modules)
subjects = minewire.Board.from_rows(["1?"]), minewire.catalogue()["wire"]
assert "minewire.draw" not in sys.modules
assert all("<svg" in subject._repr_mimebundle_()["image/svg+xml"] for subject in subjects)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
