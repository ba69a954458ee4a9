"""Opening a board or a position, whichever kind of file holds it.

A gadget file whose parts leave no wire loose is a whole board, and opens wherever a board does.
Putting its parts together takes the gadget library, so these functions stand above both `formats/`
and `gadgets/`. What only some files need is imported late, to keep the start quick.
"""

from collections.abc import Callable
from dataclasses import replace
from io import StringIO
from pathlib import PurePath

from minewire.core.board import Board
from minewire.core.errors import InputError, warn
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.tiling import BOARD_TILINGS, SQUARE
from minewire.formats.boards import parse_board
from minewire.formats.handmade import is_gadget_file
from minewire.formats.positions.arrays import AnyPosition, array_text, is_array
from minewire.formats.rules import AnyRules, AnyTiling, add_rules, find_tiling
from minewire.formats.text import Source, file_label, read_text, reading


def read_board(path: Source) -> Board:
    """The board in a board file, which may be gzipped, or in a gadget file without ports.

    "-" is standard input.
    """
    with reading(path):
        text = read_text(path)
        return _board_of_parts(path, text) if is_gadget_file(text) else parse_board(text)


def _warn(assumption: str) -> None:
    warn(f"assumed that {assumption}")


def read_position(
    path: Source | AnyPosition,
    *,
    tiling: AnyTiling | None = None,
    rule: AnyRules = None,
    mines: int | None = None,
    covered: str = "",
    flag: str = "",
    zero: str = "",
    comment: str | None = None,
    header: bool | None = None,
    labels: bool | None = None,
    figure: bool | None = None,
    assumed: Callable[[str], None] = _warn,
) -> Board:
    """The position in a board file, `.mine` file, text grid, matrix or game ID; "-" is stdin.

    The file may be open, and an array or a list of rows may stand in its place.

    `rule` is a variant, or a list of them, for a file that states none.

    `mines` replaces the file's total. `covered`, `flag` and `zero` list the symbols with those
    meanings, `comment` starts a comment line, `header` says whether a size or total comes first,
    and `labels` whether rows or columns are labelled. What they leave open is inferred where one
    reading fits, and told to `assumed`, which by default warns. Otherwise `InputError` asks.

    In a printed `figure`, as one with a negated letter is taken to be, the clues beside cut wires
    are left out. A gadget file without ports is read as its board.
    """
    from minewire.formats.positions import links
    from minewire.formats.positions.grid import Stated
    from minewire.formats.positions.reader import as_stated, parse_position
    from minewire.formats.positions.symbols import ZERO

    if is_array(path):
        path, header, labels = StringIO(array_text(path)), bool(header), bool(labels)
        path.name = "<array>"
    label = file_label(path)
    if mines is not None and mines < 0:
        raise InputError(f"the mine total is {mines}, which is negative")
    game = add_rules(BOARD_TILINGS.get(str(tiling)) or find_tiling(tiling or SQUARE), rule)
    asked = None if tiling is None and game.base is SQUARE else game.base
    listed = {COVERED: covered, FLAG: flag, ZERO: zero}
    suffix = PurePath(label.lower().removesuffix(".gz")).suffix
    stated = Stated(suffix, asked, mines, listed, comment, header, labels, figure, rules=game.rules)
    with reading(path):
        links.refuse_by_suffix(label)
        text = read_text(path)
        if is_gadget_file(text):
            board = as_stated(_board_of_parts(path, text), stated)
        else:
            board, assumptions = parse_position(text, stated)
            for assumption in assumptions:
                assumed(assumption)
    return board if mines is None else replace(board, mines=mines)


def _board_of_parts(path: Source, text: str) -> Board:
    from minewire.gadgets.library.catalogue import parse_file

    board = parse_file(path, text)
    if not isinstance(board, Board):
        raise InputError(
            "this is a gadget with ports, not a board; gadgets check and gadgets render take it"
        )
    return board
