"""The gallery: figures of the whole catalogue and of a small circuit, with an index page.

Every file is SVG or Markdown written by Minewire itself, so equal gadgets and boards give equal
bytes, and comparing bytes tells whether a copy is stale.
"""

from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path

from minewire.core.errors import InputError
from minewire.core.files import write_atomic
from minewire.core.rules.tiling import RULES, TILINGS
from minewire.draw.backends.output import encode, make_folder
from minewire.draw.figures.board import board_scene
from minewire.draw.figures.gadget import gadget_scene, keyed, mine_counts, sheet_scene
from minewire.draw.figures.window import window_scene
from minewire.draw.gallery.games import game_figures
from minewire.draw.gallery.notes import NOTES
from minewire.draw.options import Options
from minewire.draw.scene import Scene, Text, beside, bounds, moved, stacked
from minewire.encode import colouring
from minewire.formats.circuits.load import formula_circuit
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.kinds import COUNTING
from minewire.gadgets.library.catalogue import KINDS, catalogue
from minewire.reduce.compiler import compile_circuit
from minewire.solve.api import Solver

INDEX = "README.md"

_FORMULA, _INPUTS = "a | (b & c)", {"a": 0, "b": 1, "c": 1}
#: Its wires close regions in, which a player reaches only through a window.
_LOOPED = "a & b | c & (a ^ b)"
_THREE_SAT = "(a|b|~c)&(~a|b|c)&(a|~b|c)"
_CELL_SIZE = 22
#: A gadget of more cells would dwarf the others on a sheet.
_LARGE = 800
_OPENING = """# Gallery

`minewire gadgets render --gallery -o figures` makes this folder, and `--check` tells whether it is
stale. For PNG, PDF or TikZ of any figure, see [drawing](../docs/reference/drawing.md).

A covered cell labelled *x* holds a mine exactly when the signal *x* is 1, and one labelled
*x*&prime; exactly when it is 0. Letters that name no port are inner signals, which the table in the
figure defines. Arrows mark the ports, where the wires run on. Under a gadget are all its states,
with the number of mines in view, flags included.
"""


def gallery_files() -> dict[str, bytes]:
    """The contents of every file of the gallery, by name."""
    scenes: dict[str, Scene] = {}
    libraries = [catalogue(tiling) for tiling in TILINGS]
    sections = [_OPENING, _textbook_section(scenes), _circuit_section(scenes)]
    sections.append(_colouring_section(scenes))
    for kind, about in KINDS.items():
        members = [[g for g in library.values() if g.kind == kind] for library in libraries]
        if principals := [gadgets[0] for gadgets in members if gadgets]:
            sections.append(_kind_section(scenes, kind, about, principals))
    sections.append(_variants_section(scenes, libraries))
    sections.append(_one_click_section(scenes, libraries))
    sections.append(_games_section(scenes))
    sections += [_rules_section(scenes), _composed_section(scenes)]
    files = {name: encode(scene, "svg", _CELL_SIZE) for name, scene in scenes.items()}
    return {INDEX: "\n".join(sections).encode(), **files}


def _figure(scenes: dict[str, Scene], name: str, scene: Scene, description: str) -> str:
    scenes[f"{name}.svg"] = scene
    return f"![{description}]({name}.svg)\n"


def _textbook_section(scenes: dict[str, Scene]) -> str:
    board = compile_circuit(formula_circuit(_THREE_SAT), style="textbook")
    scene = board_scene(board, Options(signals=True))
    lines = [
        "## Three clauses\n",
        f"The formula `{_THREE_SAT}` in the [textbook style](../docs/reference/textbook.md).\n",
        _figure(
            scenes, "three-clauses", scene, "A rail for each variable, a block for each clause"
        ),
    ]
    return "\n".join(lines)


def _circuit_section(scenes: dict[str, Scene]) -> str:
    circuit = formula_circuit(_FORMULA)
    boards = [compile_circuit(circuit, tiling, {}) for tiling in TILINGS]
    pictures = [board_scene(board, Options(signals=True)) for board in boards]
    tallest = max(bounds(picture).height for picture in pictures)
    panels = []
    for board, picture in zip(boards, pictures, strict=True):
        # A triangle has twice the neighbours of a hexagon, and its boards would dwarf the others.
        scale = round(min(1.6, tallest / bounds(picture).height), 2)
        caption = Text(board.tiling.name, size=tallest / 24)
        panels.append(stacked([[moved(picture, 0, 0, scale)], [caption]], tallest / 60))
    values = ", ".join(f"{name} = {bit}" for name, bit in _INPUTS.items())
    lines = [
        "## A whole circuit\n",
        f"The formula `{_FORMULA}`, compiled with `--open` and coloured by signal.\n",
        _figure(scenes, "three-tilings", beside(panels, tallest / 20, 1), "The three tilings"),
        f"The same boards with their mines for {values}, and their gadgets outlined.",
        "A gate may be fed negated signals, so an `or` gadget can compute an AND.\n",
    ]
    options = Options(inputs=_INPUTS, outlines=True, signals=True, circuit=circuit)
    for board in boards:
        name = board.tiling.name
        scene = board_scene(board, options)
        lines.append(_figure(scenes, f"circuit-{name}", scene, f"The circuit on {name}"))
    return "\n".join(lines)


def _colouring_section(scenes: dict[str, Scene]) -> str:
    import networkx as nx

    board = compile_circuit(
        colouring(nx.Graph([("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")]), 3)
    )
    scene = board_scene(board, Options(layout=Solver(board).layout()))
    lines = [
        "## A colouring\n",
        "A graph [encoded](../docs/reference/encoding.md) with three colours, and one solution.\n",
        _figure(scenes, "colouring", scene, "A graph beside its board"),
    ]
    return "\n".join(lines)


def _html_table(gadget: Gadget) -> str:
    header = "".join(f"<th><i>{escape(port.name)}</i></th>" for port in gadget.ports)
    rows = ("".join(f"<td>{value}</td>" for value in row) for row in gadget.relation)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in (header, *rows)) + "</table>"


def _remarks(gadget: Gadget) -> str:
    """A line on one tiling's gadget, from its cells."""
    counts = sorted(set(mine_counts(gadget)))
    mines = " or ".join(map(str, counts))
    size = f"{int(gadget.footprint.sum())} cells, {int(gadget.covered.sum())} of them covered"
    facts = f"{size}; {mines} mine{'s' * (counts != [1])} in view"
    if gadget.breaks:
        facts += f"; not {' nor '.join(sorted(gadget.breaks))}"
    about = gadget.about if gadget.about != KINDS[gadget.kind] else ""
    return f"<b>{gadget.tiling.name}</b>: {facts}. {escape(about)}".rstrip()


def _kind_section(scenes: dict[str, Scene], kind: str, about: str, gadgets: list[Gadget]) -> str:
    explanation = escape(f"{about} {NOTES.get(kind, '')}".rstrip(), quote=False)
    text = f"{explanation}<br><br>\n" + "<br>\n".join(map(_remarks, gadgets))
    lines = [
        f"## {kind}\n",
        f"<table><tr><td>\n{_html_table(gadgets[0])}\n</td><td>\n{text}\n</td></tr></table>\n",
    ]
    for gadget in gadgets:
        # The states of a counting gadget are many, and all alike.
        tiling, scene = gadget.tiling.name, gadget_scene(gadget, states=kind not in COUNTING)
        lines.append(_figure(scenes, f"{tiling}-{kind}", scene, f"{kind} on {tiling}"))
    return "\n".join(lines)


def _variants_section(scenes: dict[str, Scene], libraries: Iterable[Mapping[str, Gadget]]) -> str:
    lines = [
        "## Variants\n",
        "The rest of the catalogue: the same kinds with other ports or polarities, from which the",
        "compiler picks whichever fits.\n",
    ]
    for tiling, library in zip(TILINGS, libraries, strict=True):
        principals = {gadget.kind: gadget for gadget in reversed(list(library.values()))}
        small = [gadget for gadget in library.values() if gadget.covered.size <= _LARGE]
        variants = [g for g in small if g is not principals[g.kind]]
        for name, are_counting in ("variants", False), ("counting", True):
            sheet = sheet_scene([g for g in variants if (g.kind in COUNTING) == are_counting])
            lines.append(_figure(scenes, f"{name}-{tiling}", sheet, f"Variants on {tiling}"))
    return "\n".join(lines)


def _one_click_section(scenes: dict[str, Scene], libraries: Iterable[Mapping[str, Gadget]]) -> str:
    windows = [library["window"] for library in libraries if "window" in library]
    lines = [
        "## Reasoning through a wire\n",
        "A plain wire stops a player who never guesses. At a window, the clues on one side are",
        "enough to uncover the other, though the wire's own cells stay undecided.\n",
    ]
    for window in windows:
        tiling, scene = window.tiling.name, window_scene(window)
        lines.append(_figure(scenes, f"reasoning-{tiling}", scene, f"Through a wire on {tiling}"))
    board = compile_circuit(formula_circuit(_LOOPED), "square", {}, one_click=True)
    lines += [
        f"The one-click board of `{_LOOPED}`, coloured by the round that decides each cell.\n",
        _figure(scenes, "replay", board_scene(board, Options(replay=True)), "The replay"),
    ]
    return "\n".join(lines)


def _games_section(scenes: dict[str, Scene]) -> str:
    lines = [
        "## The game itself\n",
        "A board for each of [the other problems](../docs/reference/games.md).\n",
    ]
    for problem, caption, scene in game_figures():
        lines += [f"{caption}\n", _figure(scenes, f"game-{problem}", scene, f"A {problem} board")]
    return "\n".join(lines)


def _rules_section(scenes: dict[str, Scene]) -> str:
    lines = [
        "## Other rules\n",
        "For each of [the other named rules](../docs/reference/rules.md), "
        f"`{_FORMULA}` and the library that",
        "`gadgets build` found.\n",
    ]
    for rule in RULES:
        board = compile_circuit(formula_circuit(_FORMULA), rule, {})
        gadgets = [g for g in catalogue(rule).values() if g.covered.size <= _LARGE]
        lines += [
            f"### {rule}\n",
            _figure(scenes, f"circuit-{rule}", board_scene(board, Options(signals=True)), rule),
            _figure(scenes, f"library-{rule}", sheet_scene(gadgets), f"The gadgets of {rule}"),
        ]
    return "\n".join(lines)


def _composed_section(scenes: dict[str, Scene]) -> str:
    lines = ["## Composed gadgets\n", "These are made of others, as the search found none.\n"]
    for tiling in *TILINGS, *RULES:
        for name, gadget in catalogue(tiling).items():
            if gadget.covered.size > _LARGE:
                lines.append(f"**{name}** on {tiling}. {gadget.about}\n")
                lines.append(
                    _figure(scenes, f"{tiling}-{name}", keyed(gadget_scene(gadget), [gadget]), name)
                )
    return "\n".join(lines)


def _is_gallery(folder: Path) -> bool:
    index = folder / INDEX
    return index.is_file() and b"render --gallery" in index.read_bytes()[:200]


def _left_over(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Figures that the folder's index lists, but that the gallery no longer has."""
    listed = (folder / INDEX).read_bytes() if _is_gallery(folder) else b""
    names = (path.name for path in folder.glob("*.svg"))
    return [name for name in names if name not in files and f"]({name})".encode() in listed]


def stale_files(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """The files of the folder that are missing, differ from `files`, or are left over."""

    def is_fresh(name: str) -> bool:
        path = folder / name
        return path.is_file() and path.read_bytes().replace(b"\r\n", b"\n") == files[name]

    return sorted([name for name in files if not is_fresh(name)] + _left_over(folder, files))


def write_gallery(folder: Path, files: Mapping[str, bytes]) -> None:
    """Bring the folder up to date. Files that are not the gallery's stay as they are."""
    index = folder / INDEX
    if index.is_file() and not _is_gallery(folder):
        raise InputError("this is no gallery's index, and would be lost", str(index))
    make_folder(folder)
    for name in stale_files(folder, files):
        if name in files:
            write_atomic(folder / name, files[name])
        else:
            (folder / name).unlink()
