"""The steps of a worked solution as sentences."""

from collections.abc import Iterable, Iterator, Sequence

from minewire.core.board import Board
from minewire.core.rules.shapes import Cell
from minewire.draw.figures.callouts import shortened
from minewire.play.steps import Need, Step, shared_mines

#: So many steps along a wire make one sentence, and so many cells are counted, not listed.
_SHORTEST_RUN, _LONGEST_RUN, _LONGEST_LIST = 3, 40, 14


def spelt(cell: Cell) -> str:
    """A cell as (row,column), which no line break parts."""
    return f"({cell[0]},{cell[1]})"


def listed(words: Iterable[str]) -> str:
    """Words with commas and an "and".

    >>> listed("abc"), listed("a")
    ('a, b and c', 'a')
    """
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: int, noun: str) -> str:
    """A number with its noun."""
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"


def _cells(cells: Iterable[Cell]) -> str:
    return listed(map(spelt, cells))


def _finding(step: Step) -> str:
    cells = step.safe or step.mines
    if len(cells) == 1:
        return f"{spelt(cells[0])} is {'safe' if step.safe else 'a mine'}"
    return f"{_cells(cells)} are {'safe' if step.safe else 'mines'}"


def runs(board: Board, steps: Sequence[Step]) -> Iterator[list[Step]]:
    """The steps in groups that get one number: alone, or a run of the simplest, as along a wire."""

    def follows(before: Step, step: Step) -> bool:
        if any(s.rule != "one" or len(s.values) != 1 for s in (before, step)):
            return False
        return not before.values.keys().isdisjoint(
            board.tiling.neighbours(step.needs[0].clue, board.shape)
        )

    start = 0
    while start < len(steps):
        end = start + 1
        while end < min(len(steps), start + _LONGEST_RUN) and follows(*steps[end - 1 : end + 1]):
            end += 1
        end = end if end - start >= _SHORTEST_RUN else start + 1
        yield list(steps[start:end])
        start = end


class Teller:
    """Tells the steps on one board."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def tell(self, run: Sequence[Step]) -> str:
        """The sentences for one of the `runs`."""
        first, *rest = run
        if not rest:
            return self._step(first)
        cells = (
            f"{spelt(c)} {'mine' if bit else 'safe'}" for s in rest for c, bit in s.values.items()
        )
        return (
            f"{self._step(first)} A chain follows, in which each cell is the last undecided"
            f" neighbour of a clue beside the cell before it: {', '.join(cells)}."
        )

    def _clue(self, need: Need) -> str:
        return f"the {self._board.cells[need.clue]} at {spelt(need.clue)}"

    def _need(self, need: Need) -> str:
        more = "more mine" if need.mines < self._board.cells[need.clue] else "mine"
        return f"{self._clue(need)} needs {counted(need.mines, more)} among {_cells(need.cells)}"

    def _step(self, step: Step) -> str:
        text = {
            "one": self._one,
            "two": self._two,
            "total": self._total,
            "trial": self._trial,
            "cases": self._cases,
            "choice": self._choice,
        }[step.rule](step)
        return f"{text[0].upper()}{text[1:]}."

    def _one(self, step: Step) -> str:
        (need,) = step.needs
        clue, shows = self._clue(need), int(self._board.cells[need.clue])
        if need.mines < 0:
            return f"{clue} has {counted(shows - need.mines, 'mine')} beside it, which is too many"
        if step.safe:
            has = {0: "touches no mine", 1: "has its mine"}.get(shows, f"has its {shows} mines")
            return f"{clue} {has}, so {_finding(step)}"
        wants = counted(need.mines, "more mine" if need.mines < shows else "mine")
        room = counted(len(need.cells), "undecided neighbour")
        if step.mines:
            return f"{clue} needs {wants} and has just {room}, so {_finding(step)}"
        return f"{clue} needs {wants} but has {'only ' * bool(need.cells)}{room}"

    def _two(self, step: Step) -> str:
        first, second = step.needs
        shared, least, most = shared_mines(first, second)
        from_below = bool(step.safe) or least > second.mines
        text = self._need(first)
        if len(shared) < len(first.cells):
            bound = f"at least {least}" if from_below else f"at most {most}"
            text += f", which puts {bound} in {_cells(shared)}"
        needs = self._need(second)
        text += f". {needs[0].upper()}{needs[1:]}"
        if not step.values:
            return f"{text}, so it would get too {'many' if from_below else 'few'}"
        return f"{text}, so {_finding(step)}"

    def _total(self, step: Step) -> str:
        if step.left < 0:
            return f"that makes {counted(-step.left, 'mine')} more than the total"
        text = f"the total leaves {counted(step.left, 'mine')} to place"
        rest, cells = step.left - sum(need.mines for need in step.needs), "undecided cells"
        if step.needs:
            apart = ", which share no undecided cell, need" if step.needs[1:] else " needs"
            clues = listed(map(self._clue, step.needs))
            text += f". Of these, {clues}{apart} {step.left - rest}"
            cells = "other undecided cells"
        if not step.values:
            return f"{text}, which is too many" if rest < 0 else f"{text}; the {cells} are too few"
        text += f". That is {rest or 'none'} for the {cells}" * bool(step.needs or rest)
        if len(step.values) > _LONGEST_LIST:
            return f"{text}, so all {len(step.values)} cells are {'safe' if step.safe else 'mines'}"
        return f"{text}, so {_finding(step)}"

    def _trial(self, step: Step) -> str:
        (cell,) = step.values
        chain = " ".join(map(self._step, step.chain))
        return (
            f"suppose that {spelt(cell)} were {'a mine' if step.safe else 'safe'}."
            f" Then {chain[0].lower()}{chain[1:]} That cannot be, so {_finding(step)}"
        )

    def _cases(self, step: Step) -> str:
        needs = "; ".join(map(self._need, step.needs))
        return f"{needs}. Go through the ways to meet all of these: in each, {_finding(step)}"

    def _choice(self, step: Step) -> str:
        ((cell, bit),) = step.values.items()
        name = next(name for name, pin in self._board.inputs.items() if pin == cell)
        return f"no local step is left. Try {shortened(name)} = {bit}: {_finding(step)}"
