"""The frames of a board's animation. Each is made when it is asked for, as they can be large."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, FLAG, Mask
from minewire.draw.figures.board import BoardFigure, board_grid
from minewire.draw.figures.legend import key
from minewire.draw.figures.looks import FRESH, HIDDEN, Look, plain
from minewire.draw.motion.wave import arrivals
from minewire.draw.scene import Scene, Shape, Text, bounds
from minewire.play.replay import NEVER, play

Frame = Callable[[], Scene]


def board_frames(figure: BoardFigure, steps: int) -> list[Frame]:
    """The bare board, and then at most `steps` frames that lead to all that there is to show."""
    if figure.options.replay:
        return _game_frames(figure, steps)
    board, shown = figure.board, figure.shown
    if shown is None:
        raise InputError(
            "nothing would move: give input values (--assign), a layout, or a one-click board"
            " with --replay"
        )
    times = np.rint(arrivals(figure.signals.structure))
    times[shown.undecided(board)] = np.inf
    if shown.demanded is not None:
        # These do not flow from the inputs, so they come together at the end.
        times[shown.demanded] = times[np.isfinite(times)].max(initial=0) + 1
    in_view = times[figure.window]
    moments = np.unique(in_view[np.isfinite(in_view)])
    apart = int(steps > 1 and shown.demanded is not None and shown.demanded[figure.window].any())
    if apart:
        moments = moments[:-1]
    limits = [-1.0, *_thinned(moments, steps - apart), *[np.inf] * apart]
    limits[max(1, len(limits) - 1) :] = [np.inf]

    def frame(limit: float) -> Scene:
        return figure.scene(shown.part(board, times <= limit))

    return [partial(frame, limit) for limit in limits]


def _thinned(moments: NDArray[np.float64], most: int) -> list[float]:
    """Evenly spaced moments: the last, and the first too if there is room."""
    places = np.linspace(len(moments) - 1, 0, min(most, len(moments)))[::-1]
    return [float(moments[round(place)]) for place in places]


def _game_frames(figure: BoardFigure, steps: int) -> list[Frame]:
    """The one-click game: a covered board, the first click, and then round after round."""
    board, window = figure.board, figure.window
    assert board.start is not None
    rounds = play(board.tiling, board.cells, [board.start])
    last, rounds, cells = int(rounds.max()), rounds[window], board.cells[window]
    covered, fresh_look = Look(HIDDEN, raised=True), plain(1)._replace(fill=FRESH)
    keys = [
        key(board.tiling, fresh_look, "just decided"),
        key(board.tiling, covered, "covered"),
        key(board.tiling, plain(COVERED), "stays covered"),
    ]
    room = Shape(bounds([Text(f"rounds {last} to {last} of {last}     ", size=0.5)]).corners)

    def frame(first: int, final: int, caption: str) -> Scene:
        grid = board_grid(board, figure.options)
        hidden: Mask = (rounds == NEVER) | (rounds > final)
        grid.paint(hidden & (cells != COVERED) if first > last else hidden, covered)
        fresh = ~hidden & (rounds >= first) & (cells != 0)
        grid.restyle(fresh, cells[fresh] == FLAG, lambda look, _: look._replace(fill=FRESH))
        words: Scene = [room, Text(caption, size=0.5)]
        return figure.around(grid, [words, *keys], None, np.zeros(cells.shape, np.bool_))

    frames: list[Frame] = [partial(frame, 0, -1, "before the click")]
    first = 0
    for final in map(int, _thinned(np.unique(rounds[rounds >= 0]).astype(np.float64), steps - 1)):
        span = f"round {final}" if first == final else f"rounds {first} to {final}"
        caption = f"{span} of {last}" if final else "the first click"
        frames.append(partial(frame, first, final, caption))
        first = final + 1
    return [*frames, partial(frame, last + 1, last, "the end")]
