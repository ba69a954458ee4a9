"""Compile boolean circuits into Minesweeper boards, and prove the boards right.

Only the names exported here are public. Each loads on first use, so that a small job does not
pay for importing networkx or matplotlib.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minewire.core import display as _display

if TYPE_CHECKING:
    from minewire.core.board import Board, Layout
    from minewire.core.errors import (
        FitError,
        InputError,
        InputWarning,
        MinewireError,
        NoLayoutError,
        UndecidedError,
    )
    from minewire.core.rules.tiling import Tiling, make_tiling
    from minewire.draw.api import render
    from minewire.formats.boards import read_layout
    from minewire.formats.circuits.load import parse_formula, read_circuit
    from minewire.formats.export.api import export_board
    from minewire.formats.figures.figure import Figure
    from minewire.formats.figures.reader import read_figure
    from minewire.formats.rules import read_tiling
    from minewire.gadgets.build.builder import BuildReport, build_library
    from minewire.gadgets.check.checker import GadgetReport, check_gadget
    from minewire.gadgets.files.writer import write_gadget
    from minewire.gadgets.gadget import Gadget
    from minewire.gadgets.library.catalogue import catalogue, read_gadget
    from minewire.gadgets.printed.checker import FigureReport, check_figure
    from minewire.gadgets.printed.convert import convert_figure
    from minewire.gadgets.printed.printer import write_figure
    from minewire.gadgets.search.request import search_gadget
    from minewire.gadgets.search.smallest import SmallestReport, smallest_gadget
    from minewire.opening import read_board, read_position
    from minewire.reduce.compiler import compile_circuit
    from minewire.reduce.games.pose import board_meaning
    from minewire.solve.api import Solution, Solver, solve_position
    from minewire.solve.conflict import Conflict
    from minewire.solve.game.best import BestPlay, best_play
    from minewire.solve.game.no_guess import NoGuess, play_without_guessing
    from minewire.solve.refutation import prove_no_layout
    from minewire.verify.certificate.api import (
        Certificate,
        Ruling,
        certify_board,
        check_certificate,
        export_proofs,
    )
    from minewire.verify.certificate.referee_file import referee_source
    from minewire.verify.layouts import SolutionReport, assign, check_solution
    from minewire.verify.proof import verify_board
    from minewire.verify.report import Report

# gadgets/, reduce/ and verify/ lie beside this folder in a checkout, and are linked into it. Where
# Git has made no links, as on Windows, they are found there instead.
if not Path(__path__[0], "reduce").is_dir():
    __path__.append(str(Path(__path__[0]).parent))

_EXPORTS = {
    "core.board": ("Board", "Layout"),
    "core.errors": (
        "FitError",
        "InputError",
        "InputWarning",
        "MinewireError",
        "NoLayoutError",
        "UndecidedError",
    ),
    "core.rules.tiling": ("Tiling", "make_tiling"),
    "draw.api": ("render",),
    "formats.boards": ("read_layout",),
    "formats.circuits.load": ("parse_formula", "read_circuit"),
    "formats.export.api": ("export_board",),
    "formats.figures.figure": ("Figure",),
    "formats.figures.reader": ("read_figure",),
    "formats.rules": ("read_tiling",),
    "gadgets.build.builder": ("BuildReport", "build_library"),
    "gadgets.library.catalogue": ("catalogue", "read_gadget"),
    "gadgets.check.checker": ("GadgetReport", "check_gadget"),
    "gadgets.gadget": ("Gadget",),
    "gadgets.search.request": ("search_gadget",),
    "gadgets.search.smallest": ("SmallestReport", "smallest_gadget"),
    "gadgets.printed.checker": ("FigureReport", "check_figure"),
    "gadgets.printed.convert": ("convert_figure",),
    "gadgets.printed.printer": ("write_figure",),
    "gadgets.files.writer": ("write_gadget",),
    "opening": ("read_board", "read_position"),
    "reduce.compiler": ("compile_circuit",),
    "reduce.games.pose": ("board_meaning",),
    "solve.api": ("Solution", "Solver", "solve_position"),
    "solve.conflict": ("Conflict",),
    "solve.game.best": ("BestPlay", "best_play"),
    "solve.game.no_guess": ("NoGuess", "play_without_guessing"),
    "solve.refutation": ("prove_no_layout",),
    "verify.certificate.api": (
        "Certificate",
        "Ruling",
        "certify_board",
        "check_certificate",
        "export_proofs",
    ),
    "verify.certificate.referee_file": ("referee_source",),
    "verify.layouts": ("SolutionReport", "assign", "check_solution"),
    "verify.proof": ("verify_board",),
    "verify.report": ("Report",),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

__all__ = [
    "BestPlay",
    "Board",
    "BuildReport",
    "Certificate",
    "Conflict",
    "Figure",
    "FigureReport",
    "FitError",
    "Gadget",
    "GadgetReport",
    "InputError",
    "InputWarning",
    "Layout",
    "MinewireError",
    "NoGuess",
    "NoLayoutError",
    "Report",
    "Ruling",
    "SmallestReport",
    "Solution",
    "SolutionReport",
    "Solver",
    "Tiling",
    "UndecidedError",
    "assign",
    "best_play",
    "board_meaning",
    "build_library",
    "catalogue",
    "certify_board",
    "check_certificate",
    "check_figure",
    "check_gadget",
    "check_solution",
    "compile_circuit",
    "convert_figure",
    "export_board",
    "export_proofs",
    "make_tiling",
    "parse_formula",
    "play_without_guessing",
    "prove_no_layout",
    "read_board",
    "read_circuit",
    "read_figure",
    "read_gadget",
    "read_layout",
    "read_position",
    "read_tiling",
    "referee_source",
    "render",
    "search_gadget",
    "smallest_gadget",
    "solve_position",
    "verify_board",
    "write_figure",
    "write_gadget",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'minewire' has no attribute {name!r}")
    return getattr(import_module(f"minewire.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _notebook_picture(subject: Any) -> dict[str, str]:
    from minewire.draw.picture import notebook_bundle

    return notebook_bundle(subject)


_display.display_with(_notebook_picture)
