import pytest

import minewire
from minewire.gadgets.files.writer import gadget_text
from minewire.gadgets.library.catalogue import catalogue, find_gadget

from helpers.drawn import TILINGS, svg_texts


def test_render_draws_one_gadget_a_sheet_or_a_folder(run, tmp_path):
    own = tmp_path / "own.gadget"
    own.write_text(gadget_text(find_gadget("bend", "hex")))
    for format, start in (("png", b"\x89PNG"), ("pdf", b"%PDF"), ("tex", b"%"), ("svg", b"<svg")):
        path = tmp_path / f"own.{format}"
        assert run("gadgets", "render", own, "-o", path, "--states").status == 0
        assert path.read_bytes().startswith(start)

    assert run("gadgets", "render", "-o", tmp_path / "sheet.svg", "--no-table").status == 0
    assert set(catalogue("square")) <= set(svg_texts(tmp_path / "sheet.svg"))

    ran = run("gadgets", "render", "wire", "--tiling", "all", "-o", tmp_path / "all", "--json")
    assert ran.json == {"files": [str(tmp_path / "all" / f"{t}-wire.svg") for t in TILINGS]}
    assert len(list((tmp_path / "all").iterdir())) == 3


@pytest.mark.parametrize("name", ["gates", "gates-v1.2"])
def test_several_gadgets_with_a_format_go_into_a_folder(run, tmp_path, name):
    folder = tmp_path / name
    ran = run("gadgets", "render", "inverter", "or", "and", "--format", "tex", "-o", folder)
    files = sorted(path.name for path in folder.iterdir())
    assert (ran.status, files) == (0, ["square-and.tex", "square-inverter.tex", "square-or.tex"])


def test_a_format_lets_one_gadget_or_a_sheet_have_any_name(run, tmp_path):
    for names, file in (["and"], "gate"), (["and", "or"], "gates.svg"):
        assert (
            run("gadgets", "render", *names, "--format", "svg", "-o", tmp_path / file).status == 0
        )
        assert (tmp_path / file).read_bytes().startswith(b"<svg")


def test_no_picture_in_a_folder_replaces_another(run, tmp_path):
    folder = tmp_path / "pictures"
    stills = run("gadgets", "render", "and", "and-2", "-o", folder, "--json").json["files"]
    frames = run("gadgets", "render", "and", "-o", folder, "--frames", "--json").json["files"]
    assert len(list(folder.iterdir())) == len(stills) + len(frames) == 6
    own = tmp_path / "own.gadget"
    own.write_text(gadget_text(find_gadget("or")).replace("name or", "name AND"))
    ran = run("gadgets", "render", "and", own, "-o", folder)
    assert (ran.status, "two gadgets would be drawn" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nonesuch", "-o", "x.svg"], "no gadget named nonesuch"),
        (["wire", "-o", "x.html"], "only a board has a page"),
        (["-o", "x.svg", "--tiling", "penrose"], "unknown tiling"),
        (["-o", "x", "--check"], "needs --gallery"),
        (["wire", "-o", "x", "--gallery"], "takes only"),
    ],
)
def test_render_refuses(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    ran = run("gadgets", "render", *arguments)
    assert ran.status == 2
    assert message in ran.err
    assert not list(tmp_path.iterdir())


def test_list_shows_sizes_and_ports(run):
    assert run("gadgets", "list", "wire", "--tiling", "hex").out.split()[:6] == [
        *("hex", "wire", "2x3", "x:W1", "->", "y:E1")
    ]
    assert run("gadgets", "list", "gizmo").status == 2


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_found_gadget_is_written_and_passes_the_check(run, tmp_path, tiling):
    path = tmp_path / "turn.gadget"
    ports = "--in", "x:W", "--out", "y:S2"
    ran = run(
        "gadgets",
        "search",
        "--tiling",
        tiling,
        "--size",
        "6x5",
        *ports,
        "--table",
        "00,11",
        "-o",
        path,
    )
    assert ran.status == 0
    found = minewire.read_gadget(path)
    assert (found.name, found.width, found.height, found.ports[1].offset) == ("turn", 6, 5, 2)
    assert run("gadgets", "check", path).status == 0


@pytest.mark.parametrize(("more", "status", "found"), [((), 1, False), (("--timeout", 0), 3, None)])
def test_none_and_undecided_are_told_apart(run, tmp_path, more, status, found):
    path = tmp_path / "none.gadget"
    ports = "--in", "x:W", "--in", "z:N", "--out", "a:E"
    ran = run(
        "gadgets", "search", "--size", "5x5", *ports, "--kind", "and", "-o", path, "--json", *more
    )
    assert (ran.status, ran.json["found"], path.exists()) == (status, found, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--size 5 --in x:W --table 0", "WIDTHxHEIGHT"),
        ("--size 500x5 --in x:W --table 0", "2 to 128"),
        ("--size 128x128 --in x:W --table 0,1", "too large"),
        ("--size 5x5 --in x:Q --table 0", "NAME:SIDE"),
        ("--size 5x5 --in x:W9 --table 0", "must lie on its side"),
        ("--size 5x5 --in x:W --out x:E --table 00", "two ports are named x"),
        ("--size 5x5 --in x:W --table 01", "row 01"),
        ("--size 5x5 --in x:W", "a table or a kind"),
        ("--size 5x5 --in x:W --kind gizmo", "unknown kind"),
        ("--size 5x5 --in x:W --out y:S --kind inverter", "one line"),
        ("--size 5x5 --in x:W --table 0 --symmetric half-turn", "symmetry"),
        ("--size 5x5 --in x:W --table 0 --tiling hex --symmetric mirrored", "orientations on hex"),
    ],
)
def test_a_bad_request_gets_one_message(run, tmp_path, arguments, cause):
    ran = run("gadgets", "search", *arguments.split(), "-o", tmp_path / "bad.gadget")
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
    assert cause in ran.err
