"""What a worksheet says: the puzzle, the solver's answer as its key, and the steps to it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from minewire.core.board import Board, read_pins
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.progress import Progress
from minewire.core.rules.cells import COVERED, FLAG, Mask
from minewire.core.rules.shapes import Cell
from minewire.core.rules.words import rule_sentences
from minewire.core.signals import group_buses
from minewire.draw.backends.output import check_size
from minewire.draw.figures.callouts import shortened
from minewire.draw.figures.shown import Shown
from minewire.draw.options import Options
from minewire.draw.scene import Box
from minewire.draw.worksheet.document import Block, Document, Heading, Numbered
from minewire.draw.worksheet.figures import Plates
from minewire.draw.worksheet.words import Teller, counted, listed, runs, spelt
from minewire.extract.structure import find_structure
from minewire.play.steps import work_out
from minewire.solve.api import solve_position
from minewire.solve.conflict import Conflict
from minewire.solve.wired.consequences import find_consequences

#: A LaTeX file holds all of its figures, and pdflatex takes minutes beyond this.
_MOST_CELLS = 25_000
_MOST_NAMED = 12
_MILLIMETRES_A_PIXEL = 25.4 / 144


class _Answer(NamedTuple):
    """A layout, if there is one; the covered cells that are certain; or else the clues at fault."""

    layout: Mask | None
    certain: Mask
    conflict: Conflict | None = None


def worksheet_documents(
    board: Board, options: Options, title: str | None, cell_size: float | None, progress: Progress
) -> list[Document]:
    """A worksheet; or if its key has a file of its own, the puzzle and then the key."""
    options.allow("a worksheet", "worksheet", "key", "timeout", "inputs", "outlines", "pins")
    options.check(board)
    if board.cells.size > _MOST_CELLS:
        raise InputError(
            f"the board has {board.cells.size:,} cells; a worksheet holds {_MOST_CELLS:,}"
        )
    if cell_size is not None:
        check_size(Box(0, 0, 1, 1), "pdf", cell_size)
    plates = Plates(board, options, cell_size and cell_size * _MILLIMETRES_A_PIXEL)
    bits, deadline = options.input_bits(board) or {}, Deadline(options.timeout)
    if bits:  # The search for what follows from inputs knows no total, so the puzzle states none.
        board = replace(board, mines=None)
    answer = _solved(board, bits, deadline, progress)
    progress("working out the steps", 0.0)
    title, is_apart = title or "Minesweeper worksheet", options.key is not None
    puzzle = [Heading(title), *_puzzle(board, bits, plates, options.pins)]
    key = [
        Heading(f"Key: {title}") if is_apart else Heading("Key", new_page=True),
        *([] if options.pins else _circuit(board)),
        *_key(board, bits, answer, plates),
        *_worked(board, bits, answer, plates, deadline),
    ]
    parts = [puzzle, key] if is_apart else [puzzle + key]
    return [Document(blocks, plates.landscape) for blocks in parts]


def _mask(board: Board, cells: Iterable[Cell]) -> Mask:
    mask = np.zeros(board.shape, np.bool_)
    mask[tuple(np.array(list(cells), np.intp).reshape(-1, 2).T)] = True
    return mask


def _solved(
    board: Board, bits: Mapping[str, int], deadline: Deadline, progress: Progress
) -> _Answer:
    if bits:
        found = find_consequences(find_structure(board, deadline, progress), bits, deadline)
        if found.possible is not False and not found.complete:
            raise UndecidedError("what follows from these inputs is too hard to work out")
        return _Answer(found.example, found.computed | found.demanded)
    result = solve_position(board, timeout=deadline.remaining, progress=progress)
    if result.undecided:
        raise UndecidedError(result.undecided)
    layout = None if result.layout is None else result.layout.mask(board.shape)
    return _Answer(
        layout, _mask(board, (result.safe or []) + (result.mines or [])), result.conflict
    )


def _values(board: Board, bits: Mapping[str, int], whole: bool) -> str:
    """Signals in words; if they are `whole` buses, as numbers."""
    values = group_buses(bits, board.msb_first) if whole else bits
    return _some([f"{shortened(name)} = {value}" for name, value in values.items()])


def _some(words: list[str]) -> str:
    more = len(words) - _MOST_NAMED
    return listed(words if more < 2 else [*words[:_MOST_NAMED], f"{more} more"])


def _given(board: Board, bits: Mapping[str, int]) -> Shown:
    pins = {board.inputs[name]: bit for name, bit in bits.items()}
    decided = _mask(board, pins) & (board.cells == COVERED)
    mines = _mask(board, filter(pins.get, pins)) & decided
    return Shown(mines | (board.cells == FLAG), decided)


def _circuit(board: Board) -> Iterator[Block]:
    """What a puzzle without tags did not tell: the formula, and where its inputs are."""
    if not board.inputs:
        return
    what = f"the formula {board.formula}" if board.formula else "a circuit"
    pins = _some([f"{shortened(name)} at {spelt(cell)}" for name, cell in board.inputs.items()])
    required = f" It requires {_values(board, board.require, False)}." if board.require else ""
    yield f"The board is {what}.{required} A mine is a 1 for the inputs {pins}."


def _puzzle(board: Board, bits: Mapping[str, int], plates: Plates, tagged: bool) -> Iterator[Block]:
    has_flags = bool((board.cells == FLAG).any())
    rules = " ".join(rule_sentences(board.tiling))
    rules += " A blank cell is a 0, and only covered cells can hide a mine."
    rules += " A flag is a mine." * has_flags
    if board.mines is not None:
        rules += f" The board has {counted(board.mines, 'mine')}{', flags included' * has_flags}."
    if tagged and (board.inputs or board.outputs):
        rules += " A named cell holds a mine exactly when its signal is 1."
    if bits:
        rules += f" You are given {_values(board, bits, False)}."
    yield f"{rules} Cells are written (row,column)."
    yield (
        "Mark every covered cell that must be a mine, and every one that must be safe. Then place"
        " mines so that every number is right, or show that it cannot be done."
    )
    yield from plates.figures(_given(board, bits))


def _key(board: Board, bits: Mapping[str, int], answer: _Answer, plates: Plates) -> Iterator[Block]:
    layout, certain, conflict = answer
    if layout is None:
        text, ringed = "It cannot be done: no layout of mines fits.", []
        if conflict is not None and (ringed := sorted([*conflict.clues, *conflict.flags])):
            total = ", with the mine total," * conflict.total
            text += f" The ringed cells{total} rule it out: {_some(list(map(spelt, ringed)))}."
        elif conflict is not None:
            text += " The mine total alone rules it out."
        yield text
        yield from plates.figures(_given(board, bits), ringed=ringed) if ringed else ()
        return
    signals = [
        _values(board, read_pins(p, layout), True) for p in (board.inputs, board.outputs) if p
    ]
    shows = f" It has {', which gives '.join(signals)}." if signals else ""
    covered, whole = board.cells == COVERED, Shown(layout)
    if not (loose := int((covered & ~certain).sum())):
        yield f"There is exactly one layout.{shows}"
        yield from plates.figures(whole.part(board, covered))
        return
    mines, safe = (int((certain & (layout == side)).sum()) for side in (True, False))
    yield (
        f"There is more than one layout. Of the covered cells, {mines} must hold a mine, {safe}"
        f" must be safe, and {loose} can be either."
    )
    if certain.any():
        yield from plates.figures(whole.part(board, certain), "The cells that are certain.")
    yield from plates.figures(whole.part(board, covered), f"One of the layouts.{shows}")


def _worked(
    board: Board, bits: Mapping[str, int], answer: _Answer, plates: Plates, deadline: Deadline
) -> Iterator[Block]:
    layout, start = answer.layout, _given(board, bits)
    given = {board.inputs[name]: bit for name, bit in bits.items()}
    choices = [] if layout is None else [(pin, int(layout[pin])) for pin in board.inputs.values()]
    steps = work_out(board, given, choices, deadline)
    groups = list(runs(board, steps))
    numbers = {c: n for n, run in enumerate(groups, 1) for step in run for c in step.values}
    mines = start.mines | _mask(board, (cell for step in steps for cell in step.mines))
    decided = _mask(board, [*given, *numbers]) & (board.cells == COVERED)
    refuted = bool(steps) and not steps[-1].values
    assert layout is None or not (refuted or (decided & (mines != layout)).any()), "a wrong step"

    yield Heading("Worked solution")
    if steps:
        yield Numbered(list(map(Teller(board).tell, groups)))
    stuck = "Local steps go no further" if steps else "No local step decides a cell"
    missed, loose = (
        int((answer.certain & ~decided).sum()),
        int((board.cells[~decided] == COVERED).sum()),
    )
    if layout is None:
        yield (
            "That is a contradiction, so no layout fits."
            if refuted
            else (f"{stuck}. The contradiction takes a longer argument.")
        )
    elif missed:
        yield f"{stuck}. For {counted(missed, 'certain cell')}, the key takes a longer argument."
    elif loose:
        yield f"That leaves {counted(loose, 'covered cell')}, and each can be a mine or safe."
    elif any(step.rule == "choice" for step in steps):
        yield "Every cell is decided and every number is right, so the values tried give a layout."
    else:
        yield "Every cell is decided."
    if numbers:
        caption = "The step that decides each cell."
        yield from plates.figures(Shown(mines, decided), caption, numbers=numbers)
