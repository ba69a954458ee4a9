"""Ways to colour and mark the cells of a board, and the entries of the key for each."""

from collections.abc import Mapping, Sequence
from typing import SupportsFloat

import numpy as np

from minewire.core.board import Board
from minewire.core.rules.cells import COVERED, FLAG, Cells, Mask
from minewire.core.rules.shapes import Cell
from minewire.draw.figures.grid import CellCanvas
from minewire.draw.figures.legend import colour_bar, key
from minewire.draw.figures.looks import (
    ALARM,
    CLEARED,
    COVER,
    DEMANDED_MINE,
    DEMANDED_SAFE,
    HOPE,
    INPUT,
    MINE,
    RISK,
    ROUNDS,
    Look,
    plain,
    shade,
)
from minewire.draw.figures.shown import Shown
from minewire.draw.figures.signals import Signals
from minewire.draw.figures.values import valued
from minewire.draw.options import Options
from minewire.draw.scene import (
    PAPER,
    PRIME,
    Scene,
    Text,
)
from minewire.play.replay import play

_ROUND_STEPS = 64
_LONGEST_CELL_LABEL = 3


def paint_shown(
    grid: CellCanvas, cells: Cells, shown: Shown, broken: Mask, window: tuple[slice, slice]
) -> None:
    """Show mines, and the clues that they break. Where some cells stay open, tick the safe ones."""
    mines = shown.mines[window]
    grid.paint(mines & (cells != FLAG), MINE)
    if shown.decided is not None:
        grid.paint(shown.decided[window] & ~mines, CLEARED)
    if shown.demanded is not None:
        grid.paint(shown.demanded[window] & mines, DEMANDED_MINE)
        grid.paint(shown.demanded[window] & ~mines, DEMANDED_SAFE)
    grid.restyle(broken, cells[broken], lambda look, _: look.on(ALARM))


def shown_keys(
    board: Board, shown: Shown, ticked: bool, window: tuple[slice, slice], by_value: bool
) -> list[Scene]:
    """The key to `paint_shown`; with `ticked`, for a picture in which not all cells are decided."""
    mine, safe = (valued(look, 0) if by_value else look for look in (MINE, CLEARED))
    entries = [(mine, "mine"), (safe, "safe"), (plain(COVERED), "undecided")] * ticked
    entries += [(valued(plain(COVERED), bit), f"a wire that is {bit}") for bit in (1, 0)] * by_value
    if shown.demanded is not None and shown.demanded[window].any():
        entries += [
            (DEMANDED_MINE, "mine, by the requirement"),
            (DEMANDED_SAFE, "safe, by the requirement"),
        ]
    forbidden = shown.forbidden(board)
    if (shown.broken(board) & ~forbidden)[window].any():
        entries.append((plain(1).on(ALARM), "a clue that these mines break"))
    if forbidden[window].any():
        entries.append((MINE.on(ALARM), "cells that break the rule on mines"))
    keys = [key(board.tiling, look, meaning) for look, meaning in entries]
    return [*keys, [Text(shown.remark, size=0.5, colour=ALARM)]] if shown.remark else keys


def paint_signals(
    grid: CellCanvas, covered: Mask, signals: Signals, window: tuple[slice, slice]
) -> None:
    """Colour covered cells by their signal, and write a short name in those without a mark."""
    present, keys = np.unique(signals.literals[window][covered], return_inverse=True)
    styles = []
    for literal in present.tolist():
        name, negated = signals.names.get(literal >> 1, ("", 0))
        # A name that starts with a digit would pass for a clue.
        fits = len(name) <= _LONGEST_CELL_LABEL and name[:1].isalpha()
        text = name + PRIME * (negated ^ literal & 1) if fits else ""
        styles.append((signals.fills[signals.colours[literal >> 1]], text))
    distinct = {style: index for index, style in enumerate(dict.fromkeys(styles))}
    listed = list(distinct)

    def style(look: Look, index: int) -> Look:
        fill, text = listed[index]
        return look._replace(fill=fill, text="" if look.mark else text, font="italic")

    grid.restyle(covered, np.array([distinct[s] for s in styles], np.intp)[keys], style)


def paint_replay(grid: CellCanvas, board: Board, window: tuple[slice, slice]) -> list[Scene]:
    """Colour cells by the round in which a player decides them."""
    assert board.start is not None
    rounds = play(board.tiling, board.cells, [board.start])
    last, rounds, cells = int(rounds.max()), rounds[window], board.cells[window]
    top = max(1, min(last, _ROUND_STEPS - 1))
    steps = np.rint(rounds[rounds >= 0] * (top / max(last, 1)))

    def style(look: Look, step: int) -> Look:
        return look.on(shade(ROUNDS, step / top))

    grid.restyle(rounds >= 0, steps, style)
    untouched, unreached = Look(PAPER, True, text="?"), Look(PAPER, True, "cross")
    grid.paint(cells == COVERED, untouched)
    keys = [
        colour_bar(ROUNDS, top + 1, "round", ("0", str(last))),
        key(board.tiling, untouched, "stays covered"),
    ]
    if (missed := (rounds < 0) & (cells != COVERED)).any():
        grid.paint(missed, unreached)
        keys.append(key(board.tiling, unreached, "out of reach"))
    return keys


def _paint_percents(
    grid: CellCanvas, chances: Mapping[Cell, SupportsFloat], scale: Sequence[str], top: float
) -> None:
    """Write chances in whole percent, on the colours of a scale that ends at `top`."""
    shown = list(filter(grid.holds, chances))
    percents = np.rint([100 * float(chances[cell]) for cell in shown])

    def style(_: Look, percent: int) -> Look:
        text = {0: "<1", 100: ">99"}.get(percent, str(percent))
        fill = shade(scale, min(1.0, percent / 100 / top))
        return Look(COVER, True, text=text, font="sans").on(fill)

    grid.restyle(grid.find(shown), percents, style)


def _paint_wins(grid: CellCanvas, wins: Mapping[Cell, SupportsFloat]) -> list[Scene]:
    """Show the chance of winning after each click, with the best clicks in a colour apart."""
    if not (top := max(map(float, wins.values()))):
        return []
    _paint_percents(grid, wins, HOPE, top)
    percent = 100 if top == 1 else min(99, round(100 * top))
    look = Look(COVER, True, text=str(percent or "<1")).on(INPUT)
    best = [cell for cell, chance in wins.items() if float(chance) == top]
    grid.paint(grid.find(filter(grid.holds, best)), look)
    bar = colour_bar(HOPE, 20, "chance of winning", ("0", f"{100 * top:.4g} %"))
    return [bar, key(grid.tiling, look, "best click")]


def paint_answers(grid: CellCanvas, options: Options) -> list[Scene]:
    """Show the solver's findings: probabilities, and cells that are certain."""
    keys, safe, mines = [], list(options.safe), list(options.mines)
    certain = MINE
    if options.probabilities is not None:
        chances: Mapping[Cell, SupportsFloat] = options.probabilities
        safe += [cell for cell, chance in chances.items() if chance == 0]
        mines += [cell for cell, chance in chances.items() if chance == 1]
        _paint_percents(grid, chances, RISK, 1.0)
        keys.append(colour_bar(RISK, 20, "chance of a mine", ("0", "100 %")))
        certain = MINE._replace(fill=shade(RISK, 0.7))
    if options.wins:
        keys += _paint_wins(grid, options.wins)
        mines += [cell for cell, chance in options.wins.items() if chance == 0]
    for cells, look, meaning in ((safe, CLEARED, "safe"), (mines, certain, "mine")):
        if cells:
            grid.paint(grid.find(filter(grid.holds, cells)), look)
            keys.append(key(grid.tiling, look, meaning))
    return keys
