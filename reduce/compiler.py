"""`compile_circuit`, which checks its options and runs the passes from a circuit to a board."""

import operator
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from minewire.core.board import Board
from minewire.core.errors import FitError, InputError
from minewire.core.files import StrPath
from minewire.core.problems import CONSISTENCY, StatedOrder
from minewire.core.progress import Progress, quiet
from minewire.core.signals import Settings, expand_settings
from minewire.formats.circuits.formula.short import short_formula
from minewire.formats.circuits.load import AnyCircuit, as_circuit
from minewire.formats.numbers import AnyNumbers, parse_numbers
from minewire.formats.rules import AnyRules, AnyTiling, find_tiling
from minewire.formats.sizes import Proportions
from minewire.gadgets.check.own_library import stock_with
from minewire.reduce.compact.library.cell_library import CellLibrary, cell_library_for
from minewire.reduce.compact.step6_assemble import Assembly, assemble, stamp_assembly
from minewire.reduce.filling import filled
from minewire.reduce.frame import Frame, frame_for
from minewire.reduce.games.pose import PosedProblem, pose, state_question
from minewire.reduce.layout import Task, lay_out
from minewire.reduce.logic.mapper import map_circuit
from minewire.reduce.logic.netlist import build_netlist
from minewire.reduce.stamp import stamp
from minewire.reduce.textbook.board import textbook_board
from minewire.reduce.tiled.choice import tiles_for
from minewire.reduce.tiled.routed import routed_board
from minewire.reduce.tiled.textbook import tiled_textbook_board
from minewire.reduce.unused_inputs import (
    ONE_UNUSED_INPUT,
    add_unused_inputs,
    area_of_a_copy,
    without_unused_inputs,
)

MAX_EFFORT = 1000
#: A board that misses its size by at most this factor is laid out again.
_NEAR_MISS = 1.2
#: It is laid out at most so many times. Small boards differ by a tenth from one time to the next.
_MOST_TURNS = 30
STYLES = ("compact", "textbook")


def compile_circuit(
    circuit: AnyCircuit,
    tiling: AnyTiling = "square",
    require: Settings | None = None,
    *,
    rule: AnyRules = None,
    numbers: AnyNumbers = None,
    problem: str = "consistency",
    order: StatedOrder | None = None,
    style: str = "compact",
    one_click: bool = False,
    library: StrPath | None = None,
    fit: Proportions | None = None,
    aspect: Proportions | None = None,
    mines: int | None = None,
    seed: int = 0,
    effort: float = 1.0,
    progress: Progress = quiet,
) -> Board:
    """A board whose mine layouts are exactly the circuit's inputs that meet `require`.

    `circuit` is a networkx DAG, a signal, an encoding, a SymPy expression, a PySAT formula or a
    list of clauses.

    `require` gives values to outputs, inputs or whole buses. By default every output must be 1;
    with `{}` the board just computes. A `one_click` board can be uncovered from its `start` cell.
    The `style` "compact" searches for a small board, for as long as `effort` says; "textbook" lays
    out the circuit's own gates for a reader, and has no search. Equal arguments give equal boards.
    The gadgets in the folder `library` are proved, and take the place of those that do their jobs.

    `rule` is a variant of the game, or a list of them. With `numbers`, every safe cell shows one of
    those. Such boards are laid with tiles, and say which promises they leave `unclaimed`.

    `fit="30x16"` gives exactly that width and height, or raises `FitError` with the smallest size
    reached. `aspect="16:9"` gives that shape, as the board is drawn. With `mines`, the spare room
    gets mines that the clues force, up to that total; or `UndecidedError` says which it can have.

    A `problem` other than "consistency" forces nothing, and asks another question about `require`:
    "inference", "solvability", "best-move" or "best-play". The last takes the circuit's own
    quantifiers, or an `order` such as "choose a b, draw c".

    >>> from minewire import parse_formula
    >>> board = compile_circuit(parse_formula("a & ~b"))
    >>> list(board.inputs), board.require
    (['a', 'b'], {'f': 1})
    """
    source = as_circuit(circuit)
    if style not in STYLES:
        raise InputError(f"unknown style {style!r}; the styles are {', '.join(STYLES)}")
    if not isinstance(effort, int | float) or not 0 <= effort <= MAX_EFFORT:
        raise InputError(f"the effort is {effort!r}, not a number from 0 to {MAX_EFFORT}")
    try:
        seed = operator.index(seed)
    except TypeError:
        raise InputError(f"the seed is {seed!r}, not a whole number") from None
    if require is None:
        bits = dict.fromkeys(source.outputs, 1)
    else:
        names = {**source.inputs, **source.outputs}
        given = expand_settings(require, names, "input or output", source.msb_first)
        bits = {name: given[name] for name in names if name in given}
    tiling, one_click, own = find_tiling(tiling, rule), bool(one_click), None
    kept = parse_numbers(numbers, tiling)
    tiles = tiles_for(tiling, kept, style, library)
    if library is not None and not tiles:
        own = stock_with(library, tiling, one_click, replacing=style == "compact")
    frame = frame_for(tiling, fit, aspect)
    question = state_question(problem, source, bits, order)
    if style == "textbook" and problem != CONSISTENCY:
        raise InputError(f"the textbook style poses only {CONSISTENCY}, not {problem}")
    if mines is not None and (type(mines) is not int or mines < 0 or problem != CONSISTENCY):
        raise InputError(f"the mines are a whole number from 0, and only for {CONSISTENCY}")

    def finished(board: Board) -> Board:
        board = board if mines is None else filled(board, mines, Random(seed), progress)
        return replace(board, **notes)

    notes: dict[str, Any] = {"msb_first": source.msb_first, "encoding": source.encoding}
    notes["formula"] = None if source.encoding else short_formula(source)
    if tiles:
        if one_click or frame.is_strict or mines is not None or problem != CONSISTENCY:
            cause = (
                "is laid with tiles, so it takes no one-click, fit, aspect, mines or other problem"
            )
            raise InputError(f"this board for {tiles.target.name} {cause}")
        if style == "textbook":
            board = tiled_textbook_board(source, tiles, bits)
        else:
            board = routed_board(source, tiles, bits, seed, effort, progress)
        return replace(board, kept_numbers=kept, **notes)
    if style == "textbook":
        return finished(textbook_board(source, tiling, bits, one_click, frame, progress, own))
    cell_library = (
        CellLibrary(tiling, own, one_click) if own else cell_library_for(tiling, one_click)
    )
    forced = bits if problem == CONSISTENCY else {}
    network = map_circuit(source, effort, progress, forced, cell_library.builds_groups)
    posed = pose(question, network, cell_library)
    board = finished(_build(posed, frame, seed, effort, progress))
    if problem == CONSISTENCY:
        return board
    return replace(board, problem=problem, target=bits, order=question.order)


def _build(
    posed: PosedProblem, frame: Frame, seed: int, effort: float, progress: Progress
) -> Board:
    """Lay out and stamp a network. A board that narrowly misses its size gets more turns."""
    network, bits, cell_library, planner = posed
    netlist = build_netlist(network, bits, cell_library.counting)
    if not netlist.parts:
        return stamp(
            cell_library.tiling, [], {}, {}, bits, one_click=cell_library.one_click, frame=frame
        )
    misses: list[FitError] = []
    for turn in range(_MOST_TURNS):
        task = Task(netlist, cell_library, frame, planner)
        for assembly in _assemblies(task, seed, effort, progress, turn):
            progress("stamping", 0)
            try:
                return stamp_assembly(assembly, cell_library, bits, frame)
            except FitError as miss:
                misses.append(miss)
                if miss.excess > _NEAR_MISS:
                    break
        if min(miss.excess for miss in misses) > _NEAR_MISS or not effort:
            break
    raise min(misses, key=lambda miss: miss.excess)


def _assemblies(
    task: Task, seed: int, effort: float, progress: Progress, turn: int
) -> Iterator[Assembly]:
    """The gadgets of a netlist's layouts, from the smallest on.

    Many unused inputs are added afterwards.
    """
    (netlist, unused), library = without_unused_inputs(task.netlist), task.library
    for layout in lay_out(task._replace(netlist=netlist), seed, effort, progress, turn):
        assembly = assemble(layout, library)
        if unused:
            models = lay_out(Task(ONE_UNUSED_INPUT, library), seed, 0.1, quiet)
            model = min((assemble(each, library) for each in models), key=area_of_a_copy)
            assembly = add_unused_inputs(assembly, model, unused, library, task.frame.aspect)
            order = dict.fromkeys([*task.netlist.inputs, *assembly.inputs])
            assembly = assembly._replace(inputs={name: assembly.inputs[name] for name in order})
        yield assembly
