"""Compile boolean circuits into Minesweeper boards, and prove the boards right.

Only the names exported here are public. Each loads on first use, so that a small job does not
pay for importing networkx or matplotlib.
"""

import ast
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

# The one list of the public names. Type checkers read it here, and so does `_homes`.
# isort: off
if TYPE_CHECKING:
    from minewire import encode as encode
    from minewire.core.board import Board as Board, Layout as Layout
    from minewire.core.errors import (
        FitError as FitError,
        InputError as InputError,
        InputWarning as InputWarning,
        MinewireError as MinewireError,
        NoLayoutError as NoLayoutError,
        UndecidedError as UndecidedError,
    )
    from minewire.core.expressions.bus import Bus as Bus, total as total
    from minewire.core.expressions.counting import (
        at_least as at_least,
        at_most as at_most,
        exactly as exactly,
        majority as majority,
    )
    from minewire.core.expressions.signal import (
        Signal as Signal,
        all_of as all_of,
        any_of as any_of,
        signals as signals,
    )
    from minewire.core.rules.cells import COVERED as COVERED, FLAG as FLAG, NUMBERLESS as NUMBERLESS
    from minewire.core.rules.tiling import Tiling as Tiling, make_tiling as make_tiling
    from minewire.draw.api import render as render
    from minewire.draw.appendix import write_appendix as write_appendix
    from minewire.draw.figures.signals import signal_cells as signal_cells
    from minewire.draw.puzzles.sheet import write_puzzle_sheet as write_puzzle_sheet
    from minewire.formats.boards import read_layout as read_layout
    from minewire.formats.circuits.load import (
        make_circuit as make_circuit,
        parse_formula as parse_formula,
        read_circuit as read_circuit,
    )
    from minewire.formats.export.api import export_board as export_board
    from minewire.formats.figures.figure import Figure as Figure
    from minewire.formats.figures.reader import read_figure as read_figure
    from minewire.formats.rules import find_tiling as find_tiling, read_tiling as read_tiling
    from minewire.gadgets.build.builder import (
        BuildReport as BuildReport,
        build_library as build_library,
    )
    from minewire.gadgets.check.checker import (
        GadgetReport as GadgetReport,
        check_gadget as check_gadget,
    )
    from minewire.gadgets.files.writer import write_gadget as write_gadget
    from minewire.gadgets.gadget import Gadget as Gadget
    from minewire.gadgets.library.catalogue import (
        catalogue as catalogue,
        read_gadget as read_gadget,
    )
    from minewire.gadgets.printed.checker import (
        FigureReport as FigureReport,
        check_figure as check_figure,
    )
    from minewire.gadgets.printed.convert import convert_figure as convert_figure
    from minewire.gadgets.printed.printer import write_figure as write_figure
    from minewire.gadgets.search.request import search_gadget as search_gadget
    from minewire.gadgets.search.smallest import (
        SmallestReport as SmallestReport,
        smallest_gadget as smallest_gadget,
    )
    from minewire.gadgets.tiles.census import take_census as take_census
    from minewire.gadgets.tiles.files import read_tiles as read_tiles, tiles_fault as tiles_fault
    from minewire.gadgets.tiles.request import search_tile as search_tile
    from minewire.gadgets.tiles.theorem import Theorem as Theorem, write_theorem as write_theorem
    from minewire.gadgets.tiles.tile import TileSet as TileSet
    from minewire.instances.making import (
        add_instance as add_instance,
        make_instances as make_instances,
    )
    from minewire.instances.running import SolverRun as SolverRun, run_solver as run_solver
    from minewire.opening import read_board as read_board, read_position as read_position
    from minewire.puzzles.grading import Grading as Grading, grade_puzzle as grade_puzzle
    from minewire.puzzles.making import Puzzle as Puzzle, make_puzzle as make_puzzle
    from minewire.puzzles.steps import PuzzleStep as PuzzleStep
    from minewire.reduce.compiler import compile_circuit as compile_circuit
    from minewire.reduce.games.pose import board_meaning as board_meaning
    from minewire.solve.api import (
        Solver as Solver,
        solve_position as solve_position,
    )
    from minewire.solve.conflict import Conflict as Conflict
    from minewire.solve.game.best import BestPlay as BestPlay, best_play as best_play
    from minewire.solve.game.no_guess import (
        NoGuess as NoGuess,
        play_without_guessing as play_without_guessing,
    )
    from minewire.solve.solution import Solution as Solution
    from minewire.solve.refutation import prove_no_layout as prove_no_layout
    from minewire.verify.certificate.api import (
        Certificate as Certificate,
        Ruling as Ruling,
        certify_board as certify_board,
        check_certificate as check_certificate,
        check_theorem as check_theorem,
        export_proofs as export_proofs,
    )
    from minewire.verify.certificate.referee_file import referee_source as referee_source
    from minewire.verify.layouts import (
        SolutionReport as SolutionReport,
        assign as assign,
        check_solution as check_solution,
    )
    from minewire.verify.proof import verify_board as verify_board
    from minewire.verify.report import Report as Report

# gadgets/, reduce/ and verify/ lie beside this folder in a checkout, and are linked into it. Where
# Git has made no links, as on Windows, they are found there instead.
if not Path(__path__[0], "reduce").is_dir():
    __path__.append(str(Path(__path__[0]).parent))


@cache
def _homes() -> dict[str, str]:
    """The module of each public name."""
    source = ast.parse(Path(__file__).read_bytes())
    imports = (node for node in ast.walk(source) if isinstance(node, ast.ImportFrom))
    return {name.asname: str(node.module) for node in imports for name in node.names if name.asname}


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return sorted(_homes())
    if name not in _homes():
        raise AttributeError(f"module 'minewire' has no attribute {name!r}")
    if _homes()[name] == __name__:
        return import_module(f"{__name__}.{name}")
    return getattr(import_module(_homes()[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_homes()})
