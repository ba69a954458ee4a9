"""What a name on the command line stands for: a gadget, a printed figure, or a board of parts."""

import re

from minewire.core.board import Board
from minewire.core.errors import InputError
from minewire.formats.figures.figure import Claims, Figure
from minewire.formats.figures.reader import figure_name, parse_figure
from minewire.formats.handmade import is_gadget_file
from minewire.formats.limits import MAX_FIGURE_BYTES
from minewire.formats.text import read_text, reading
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.library.catalogue import find_gadget, is_file_name, parse_file

_SECTION = re.compile(r"^[ \t]*(picture|parts)[ \t]*$", re.IGNORECASE | re.MULTILINE)


def look_up(name: str, tiling: str | None, claims: Claims | None = None) -> Gadget | Figure | Board:
    """The library's gadget of that name, or else what the file of that name holds."""
    found: Gadget | Board
    if is_file_name(name, tiling or "square"):
        with reading(name):
            text = read_text(name, MAX_FIGURE_BYTES)
            if not is_gadget_file(text) and not _SECTION.search(text):
                return parse_figure(text, figure_name(name), tiling, claims)
            found = parse_file(name, text)
    else:
        found = find_gadget(name, tiling or "square")
    if claims and any(claims):
        raise InputError(
            f"--in, --out, --port, --table and --kind are for figures, and {name} is none"
        )
    return found
