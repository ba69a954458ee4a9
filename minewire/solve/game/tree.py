"""The game tree: in how many of a set of layouts the best strategy wins.

A state is the set of layouts that fit all that has been seen. Three facts keep the tree small:

- A cell that is safe throughout is free to click, so where one tells anything, it is the only move.
- A cell that shows one number throughout can wait until the end, when one layout is guessed.
- So of the layouts that no telling cell distinguishes, one stands for all.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.solve.bits import pack, unpack
from minewire.solve.game.clicks import Click, Outcomes

#: The states that are remembered may take about so many bytes, and each has this overhead.
_MEMORY, _OVERHEAD = 1 << 30, 200


class GameTree:
    """The game in which these clicks can be made."""

    def __init__(self, clicks: Sequence[Click], count: int, deadline: Deadline) -> None:
        self._deadline, self._room = deadline, _MEMORY // (_OVERHEAD + count // 8)
        telling = [click for click in clicks if len(click.outcomes) > 1]
        self._kinds = _alike(telling, count)
        self._clicks = [
            Click(self._merged(safe), tuple(map(self._merged, outcomes)))
            for safe, outcomes in telling
        ]
        #: For a state, its wins; or if negative, minus a number that they do not exceed.
        self._known: dict[int, int] = {}

    def wins(self, layouts: int) -> int:
        """In how many of `layouts` the best strategy wins, once the others are ruled out."""
        try:
            return self._wins(self._merged(layouts), self._clicks, 0) if layouts else 0
        except RecursionError:
            raise UndecidedError("the game tree is too deep") from None

    def _merged(self, layouts: int) -> int:
        present = np.zeros(self._kinds.max() + 1, np.bool_)
        present[self._kinds[unpack(layouts, len(self._kinds))]] = True
        return pack(present)

    def _wins(self, state: int, clicks: list[Click], enough: int) -> int:
        """The wins of a state if they exceed `enough`; otherwise a bound of at most that."""
        if not state & (state - 1):
            return 1
        known = self._known.get(state)
        if known is not None and (known > 0 or -known <= enough):
            return abs(known)
        self._deadline.check()
        if len(self._known) > self._room:
            raise UndecidedError("the game tree is too large")
        telling: list[Click] = []
        guesses: dict[int, Outcomes] = {}
        for index, click in enumerate(clicks):
            safe, outcomes = click
            if not (safe := safe & state):
                continue
            for outcome in outcomes:
                if outcome := outcome & state:
                    break
            if outcome == safe:
                continue
            if safe == state:
                wins = self._after(state, outcomes, telling + clicks[index + 1 :], enough)
                break
            telling.append(click)
            guesses.setdefault(safe, outcomes)
        else:
            wins = self._guess(guesses, telling, enough)
        self._known[state] = wins if wins > enough else -wins
        return wins

    def _guess(self, guesses: dict[int, Outcomes], clicks: list[Click], enough: int) -> int:
        """Like `_wins`, where no click is free. The safest guesses are tried first."""
        best = 1
        for safe in sorted(guesses, key=int.bit_count, reverse=True):
            if safe.bit_count() <= (bar := max(best, enough)):
                return max(best, safe.bit_count())
            best = max(best, self._after(safe, guesses[safe], clicks, bar))
        return best

    def _after(self, safe: int, outcomes: Outcomes, clicks: list[Click], enough: int) -> int:
        """Like `_wins`, summed over what a click shows. All layouts count until they are lost."""
        wins = safe.bit_count()
        for outcome in outcomes:
            if (size := (state := outcome & safe).bit_count()) > 1:
                wins += self._wins(state, clicks, enough - wins + size) - size
                if wins <= enough:
                    break
        return wins


def _alike(clicks: Sequence[Click], count: int) -> NDArray[np.intp]:
    """A number for each layout, the same for two just if every click has the same result."""
    kinds = np.zeros(count, np.intp)
    for _, outcomes in clicks:
        shown = sum(
            n * unpack(outcome, count).astype(np.intp) for n, outcome in enumerate(outcomes, 1)
        )
        kinds = np.unique(kinds * (len(outcomes) + 1) + shown, return_inverse=True)[1]
    return kinds
