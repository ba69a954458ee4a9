"""How a player reasons through a wire: the replay on a window gadget, round by round."""

import math

import numpy as np

from minewire.core.rules.cells import COVERED, FLAG, Mask
from minewire.draw.figures.gadget import cell_labels
from minewire.draw.figures.grid import CellCanvas, border
from minewire.draw.figures.legend import key
from minewire.draw.figures.looks import COVER, FRESH, HIDDEN, MUTED, Look, plain
from minewire.draw.scene import Scene, Text, bounds, stacked, wrapped
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.lattice import to_board
from minewire.gadgets.wires import WIRES
from minewire.play.replay import NEVER, play, reasons

_REASON = "#7a1fa2"
_MOST_PANELS = 12


def window_scene(gadget: Gadget) -> Scene:
    """A panel for each round from the moment that the zeros on one side are open."""
    tiling, margin = gadget.tiling, WIRES[gadget.tiling].period
    sites = gadget.wired_cells(margin)
    # The wire runs on beyond the picture, so the player may learn nothing from the picture's edge.
    rim = (1, 1), (tiling.parts, tiling.parts)
    inside = to_board(tiling, np.pad(np.ones(sites.shape, np.bool_), rim))
    cells = np.where(inside, to_board(tiling, np.pad(sites, rim)), COVERED).astype(np.uint8)
    row, column = np.argwhere(cells == 0)[0].tolist()
    rounds = play(tiling, cells, [(row, column)])
    shown = _near(gadget, inside & (cells != 0)) & inside
    labels = cell_labels(gadget, margin + 1)
    last = int(rounds[shown].max())
    stride = math.ceil((last + 1) / _MOST_PANELS)

    def panel(first: int, final: int) -> Scene:
        grid = CellCanvas(tiling, cells)
        grid.paint(((rounds == NEVER) | (rounds > final)) & (cells != COVERED), Look(HIDDEN, True))
        fresh = shown & (rounds >= max(first, 1)) & (rounds <= final)
        grid.restyle(fresh, cells[fresh], lambda look, _: look._replace(fill=FRESH))
        for cell, (_, text) in labels.items():
            grid.paint(grid.find([cell]), Look(COVER, True, text=text, font="italic"))
        grid.hide(~shown)
        steps = [(r, c) for r, c in np.argwhere(fresh).tolist()]
        grounds = {cell: reasons(tiling, cells, rounds, cell) for cell in steps}
        # One zero opens all the others and their neighbours, so only the simplest needs a reason.
        flooded = _near(gadget, fresh & (cells == 0))
        zeros = [
            why for cell, why in grounds.items() if not cells[cell] and any(cells[c] for c in why)
        ]
        used = {clue for cell in steps if not flooded[cell] for clue in grounds[cell]}
        used.update(*sorted(zeros, key=len)[:1])
        picture = grid.shapes()
        for clue in sorted(clue for clue in used if cells[clue] and shown[clue]):
            picture += border(tiling, [clue], _REASON, 0.11)
        flags = int(np.count_nonzero(cells[fresh] == FLAG))
        safe = int(np.count_nonzero(fresh & ~flooded)) - flags
        found = [f"{safe} safe"] * (safe > 0)
        found += [f"{flags} mine{'s' * (flags > 1)}"] * (flags > 0)
        name = f"round {first}" if first == final else f"rounds {first} to {final}"
        found += ["a zero opens the rest"] * bool(zeros)
        caption = f"{name}: {', '.join(found)}" if final else "one side is open"
        return stacked([picture, [Text(caption, size=0.52, colour=MUTED)]], 0.25)

    panels = [panel(0, 0)]
    panels += [panel(n, min(n + stride - 1, last)) for n in range(1, last + 1, stride)]
    width = (bounds(panels[0]).width + 1.2) * (2 if len(panels) in (2, 4) else 3)
    keys = [
        key(tiling, Look(FRESH), "decided in this round"),
        key(tiling, plain(1), "a clue that decides it", ring=_REASON),
        key(tiling, Look(COVER, True, text="x", font="italic"), "the signal, never decided"),
    ]
    return stacked([wrapped(panels, width, (1.2, 0.9)), wrapped(keys, width, (1.2, 0.3))], 0.9)


def _near(gadget: Gadget, cells: Mask) -> Mask:
    """These cells and their neighbours."""
    near: Mask = cells | (gadget.tiling.neighbour_sums(cells.view(np.uint8)) > 0)
    return near
