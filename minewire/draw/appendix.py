"""The appendix of a paper: a theorem's statement, its pieces, and what is proved of them."""

from collections.abc import Iterator

import numpy as np

from minewire.core.errors import InputError
from minewire.core.files import StrPath, write_atomic
from minewire.core.progress import quiet
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.words import rule_sentences
from minewire.draw.backends.output import picture_format
from minewire.draw.figures.tiles import tile_scene
from minewire.draw.scene import INK, Item, Scene, Text, beside, bounds, line, text_width
from minewire.draw.worksheet.document import MARGIN, Block, Document, Figure, Heading, paper
from minewire.gadgets.tiles.theorem import Theorem

_TILES_ACROSS, _LARGEST_CELL = 3, 4.5
_PROMISES = {
    "balanced": "every layout has the same number of mines",
    "silent": "a covered cell shows one number whenever it is safe",
    "self-evident": "the clues alone force a mine under each flag",
}
_ARGUMENT = (
    "The pieces are square tiles. All show the same cells along a side without a port, and cells"
    " that depend only on the signal along a side with one. So where ports meet, the layouts of a"
    " rectangle of tiles are just the ways to choose rows of their tables that agree. The blocks"
    " in the table are such rectangles, with their ports on one middle row and one middle column.",
    "Given a circuit of NAND gates, run a line east for each input and each gate. Bring each"
    " operand down to its gate in a column of its own, which starts at a tap and passes the lines"
    " between by crossovers. End the output's line with force, and the others with cut-off. For n"
    " inputs and gates the board has O(n*n) cells, and one layout for each satisfying assignment."
    " A layout is checked cell by cell, so the problems are also in NP and in #P.",
)


def write_appendix(theorem: Theorem, path: StrPath) -> None:
    """Write a theorem's appendix as LaTeX with TikZ figures, or as PDF."""
    if (format := picture_format(path)) not in ("tex", "pdf"):
        raise InputError("an appendix is a tex or pdf file")
    document = Document(list(_blocks(theorem)), landscape=False)
    write_atomic(path, document.pdf(quiet) if format == "pdf" else document.latex())


def _blocks(theorem: Theorem) -> Iterator[Block]:
    library, target = theorem.library, theorem.library.target
    conditions = [words for name, words in _PROMISES.items() if name in target.promises]
    if target.numbers is not None:
        conditions.append(f"every safe cell shows {' or '.join(map(str, sorted(target.numbers)))}")
    yield Heading(f"Appendix: the reduction for {target.name}")
    game = f"A position has clues, covered cells and flags, on {target.tiling.shape.name} cells."
    yield " ".join([game, *rule_sentences(target.tiling)])
    even = f" This holds even for positions in which {', and '.join(conditions)}." * bool(
        conditions
    )
    yield f"Theorem. Consistency is NP-complete, and counting layouts is #P-complete.{even}"
    yield Heading("Proof")
    yield from _ARGUMENT
    yield Figure(_table(_proved(theorem)), 3.2, "What the referee has proved, by trying all cases.")
    yield Heading("The tiles")
    yield (
        "Above each tile are its ports and its table. A cell named after a port holds a mine when"
        " that signal is 1, and with a prime when it is 0. A blank cell is a 0."
    )
    scenes = [tile_scene(library, tile) for tile in library.tiles.values()]
    rows = [
        beside(scenes[i : i + _TILES_ACROSS], 1.5) for i in range(0, len(scenes), _TILES_ACROSS)
    ]
    room = paper(landscape=False).width - 2 * MARGIN - 2
    unit = min(_LARGEST_CELL, room / max(bounds(row).width for row in rows))
    yield from (Figure(row, unit) for row in rows)


def _proved(theorem: Theorem) -> Iterator[list[str]]:
    library = theorem.library
    yield ["piece", "size", "ports", "its layouts are just"]
    for tile in library.tiles.values():
        covered, flags = (np.sum(tile.cells[library.own] == code) for code in (COVERED, FLAG))
        yield _row(str(tile.job), f"{covered} covered, {flags} flags", *tile.job)
    for name, block in theorem.blocks.items():
        yield _row(f"block {name}", "{1} by {0} tiles".format(*block.tiles.shape), *block.job)


def _row(name: str, size: str, sides: str, rows: tuple[tuple[int, ...], ...]) -> list[str]:
    return [name, size, sides or "none", " ".join("".join(map(str, row)) for row in rows) or "one"]


def _table(rows: Iterator[list[str]]) -> Scene:
    listed, scene, x = list(rows), list[Item](), 0.0
    for column in zip(*listed, strict=True):
        scene += [Text(text, (x, 1.4 * y), 1.0, anchor=0) for y, text in enumerate(column)]
        x += 2 + max(text_width(text, 1.0) for text in column)
    return [*scene, line(((0, 0.7), (x - 2, 0.7)), INK, 0.05)]
