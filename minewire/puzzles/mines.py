"""Where a puzzle's mines come from: by chance, as the rule allows, or from a picture."""

import io
import warnings
from random import Random

import numpy as np

from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.rules.cells import COVERED, Mask
from minewire.core.rules.rule import Rule
from minewire.core.sat.cardinality import exactly_so_many
from minewire.core.sat.solver import Sat
from minewire.formats.text import Source, read_bytes, reading
from minewire.puzzles.grading import check_size

_PICTURE_FORMATS = "PNG", "GIF", "BMP", "PPM"
#: A random wish is dropped if so many conflicts do not show that it can be met.
_CONFLICTS_FOR_A_WISH = 300


def random_mines(rule: Rule, room: Mask, count: int, random: Random, deadline: Deadline) -> Mask:
    """So many mines in the cells of `room`, which form no forbidden pattern."""
    mines, places = np.zeros_like(room), np.flatnonzero(room).tolist()
    mines.flat[random.sample(places, count)] = True
    if not rule.forbidden:
        return mines
    sat, width = Sat(deadline, variables=room.size), room.shape[1]
    for _, ban in rule.bans(np.full(room.shape, COVERED, np.uint8)):
        for clause in ban.clauses(lambda cell: cell[0] * width + cell[1] + 1, sat.variable):
            sat.add(clause)
    for place in np.flatnonzero(~room).tolist():
        sat.add([-place - 1])
    for literal in exactly_so_many(sat, [place + 1 for place in places], count):
        sat.add([literal])
    if not sat.solve():
        raise UndecidedError(f"the rule allows no layout of {count} mines on this board")
    # Each cell in turn gets what chance gave it, if the cells before it allow that.
    true, kept = sat.model(), list[int]()
    for place in random.sample(places, len(places)):
        wish = place + 1 if mines.flat[place] else -place - 1
        if (place + 1 in true) != (wish > 0) and sat.attempt([*kept, wish], _CONFLICTS_FOR_A_WISH):
            true = sat.model()
        kept.append(place + 1 if place + 1 in true else -place - 1)
    return np.isin(np.arange(room.size) + 1, list(true)).reshape(room.shape)


def read_picture(path: Source) -> Mask:
    """A mine for each dark pixel of a bitmap. What is transparent is light."""
    from PIL import Image

    with reading(path):
        data = io.BytesIO(read_bytes(path))
        try:
            with warnings.catch_warnings(action="ignore"):
                picture = Image.open(data, formats=_PICTURE_FORMATS)
            check_size(picture.width * picture.height)
            paper = Image.new("RGBA", picture.size, "white")
            grey = Image.alpha_composite(paper, picture.convert("RGBA")).convert("L")
        except InputError:
            raise
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            raise InputError("this is no whole picture in PNG, GIF, BMP or PBM") from None
        mines: Mask = np.asarray(grey) < 128
        if mines.all() or not mines.any():
            raise InputError("the picture needs dark pixels, for the mines, and light ones")
        return mines
