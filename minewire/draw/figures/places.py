"""The clauses and gates of a board, by the names that people give them."""

import re

from minewire.core.board import Board, Placed
from minewire.core.errors import InputError
from minewire.draw.figures.outlines import GATE_KINDS

_ASCII = str.maketrans("\N{LOGICAL AND}\N{LOGICAL OR}\N{CIRCLED PLUS}\N{NOT SIGN}!", "&|^~~")
#: The cells that a region shows round its box.
_MARGIN = 2


def named_boxes(board: Board) -> dict[str, Placed]:
    """Each label by its text, by its gate's name and, for the n-th OR, as "clause n".

    A board without labels has its named gates and constraints instead.
    """
    if not board.labels:
        named = (g for g in board.gadgets if g.kind in GATE_KINDS or g.kind.startswith("force"))
        return {g.signal: g for g in named if not re.search("#|^part of |^[01]?$", g.signal)}
    boxes = {label.signal: label for label in board.labels}
    boxes |= {label.signal.partition(" = ")[0]: label for label in board.labels}
    clauses = (label for label in board.labels if label.kind == "or")
    return {f"clause {number}": label for number, label in enumerate(clauses, 1)} | boxes


def region_named(board: Board, name: str) -> tuple[slice, slice]:
    """The rows and columns round a clause or gate. Its signs may be typed in ASCII."""
    boxes = named_boxes(board)
    alike = {boxes[other] for other in boxes if _plain(other) == _plain(name)}
    found = {boxes[name]} if name in boxes else alike
    if len(found) != 1:
        some = ", ".join(list(boxes)[:6]) + ", ..." * (len(boxes) > 6)
        cure = f"there are {some}" if boxes else "give rows and columns, such as 10:40,0:25"
        so_many = "several" if found else "no"
        raise InputError(f"{so_many} clauses or gates are named {name}; {cure}")
    rows, columns = (slice(max(0, s.start - _MARGIN), s.stop + _MARGIN) for s in board.box(*found))
    return rows, columns


def _plain(name: str) -> str:
    return re.sub(r"[\s()]", "", name.translate(_ASCII)).casefold()
