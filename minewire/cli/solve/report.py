"""What `minewire solve` prints: lines and a marked grid for people, or one JSON object."""

import sys
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from minewire.cli.common import say
from minewire.core.board import Board, Layout, read_pins
from minewire.core.rules.cells import COVERED
from minewire.core.rules.shapes import Cell
from minewire.core.signals import group_buses
from minewire.formats.settings import show_settings
from minewire.solve.conflict import Conflict
from minewire.solve.solution import Solution, list_cells

SAFE, MINE, BLAMED, BEST = "S", "M", "!", "B"
_STYLES = {SAFE: "bold green", MINE: "bold red", BLAMED: "bold reverse red", BEST: "bold blue"}
# Larger grids are left to --json and --picture.
_WIDEST_GRID, _HIGHEST_GRID = 80, 60


class Answer:
    """Gathers the answer in both forms, and prints one."""

    def __init__(
        self, board: Board, assumed: Sequence[str], grid: bool | None, as_json: bool
    ) -> None:
        self._board, self._as_json = board, as_json
        height, width = board.shape
        self._has_grid = height <= _HIGHEST_GRID and width <= _WIDEST_GRID if grid is None else grid
        self.content: dict[str, Any] = {
            "tiling": board.tiling.name,
            "total": board.mines,
            "assumed": assumed,
        }
        self.lines: list[str] = []
        self._marks: dict[Cell, str] | None = None
        self._percent = "chance of a mine"

    def mark(self, marks: dict[Cell, str], percent: str = "", board: Board | None = None) -> bool:
        """Make the grid show these marks, whose percentages mean `percent`, if there is a grid."""
        if self._has_grid:
            self._marks, self._percent, self._board = marks, percent, board or self._board
        return self._has_grid

    def add_solution(self, solution: Solution, probabilities: bool) -> None:
        """Add the answers to the usual questions."""
        self.content |= {
            "consistent": solution.consistent,
            "unique": solution.unique,
            "safe": solution.safe,
            "mines": solution.mines,
        }
        if solution.count is not None:
            self.content |= {"count": solution.count, "count_is_exact": solution.count_is_exact}
        if probabilities and solution.probabilities is not None:
            chances = solution.probabilities.items()
            self.content["probabilities"] = [[*cell, float(chance)] for cell, chance in chances]
        if solution.conflict is not None:
            self._add_conflict(solution.conflict)
        if solution.layout is not None:
            self._add_verdict(solution)
            self._add_pins(solution.layout)
            self._add_cells(solution, solution.probabilities if probabilities else None)
        if solution.undecided is not None:
            self.add_undecided(solution.undecided)

    def _add_verdict(self, solution: Solution) -> None:
        layouts = "" if solution.unique is None else ", more than one layout"
        if solution.count is not None:
            layouts = f", {plural(solution.count, 'layout')}"
        self.lines.append(f"consistent{layouts} ({self._premises()})")
        if not solution.count_is_exact:
            self.lines.append("the count is Ganak's, and not proved: it rests on hashing")

    def _premises(self) -> str:
        height, width = self._board.shape
        total = "any mine total" if self._board.mines is None else plural(self._board.mines, "mine")
        return f"{self._board.tiling.name}, {width}x{height}, {total}"

    def _add_cells(self, solution: Solution, chances: Mapping[Cell, Fraction] | None) -> None:
        if solution.safe is None or solution.mines is None:
            return
        self.lines.append(f"certainly safe: {list_cells(solution.safe)}")
        self.lines.append(f"certainly mines: {list_cells(solution.mines)}")
        if chances and not solution.safe and not solution.unique:
            safest = min(chances, key=chances.__getitem__)
            self.lines.append(
                f"safest guess: {list_cells([safest])}, {float(chances[safest]):.2%} a mine"
            )
        if self._has_grid:
            self._marks = {cell: percent(chance) for cell, chance in (chances or {}).items()}
            self._marks |= dict.fromkeys(solution.safe, SAFE) | dict.fromkeys(solution.mines, MINE)
        elif chances:
            self.lines.append("for the probabilities, give --grid, --json or --picture")

    def _add_conflict(self, conflict: Conflict) -> None:
        self.content["conflict"] = {
            "clues": conflict.clues,
            "flags": conflict.flags,
            "total": conflict.total,
            "minimal": conflict.minimal,
        }
        self.content["flags_at_fault"] = conflict.flags_at_fault
        self.content["total_at_fault"] = conflict.total_at_fault
        self.lines.append(f"inconsistent ({self._premises()})")
        remark = "" if conflict.minimal else " (--shrink with more seconds may find fewer)"
        self.lines.append(f"no layout fits all of these{remark}:")
        for noun, cells in (("clues", conflict.clues), ("flags", conflict.flags)):
            if cells:
                self.lines.append(f"  {noun}: {list_cells(cells)}")
        if conflict.total:
            doubt = "" if conflict.total_at_fault else " (perhaps not needed: time ran out)"
            self.lines.append(f"  the mine total: {self._board.mines}{doubt}")
        if conflict.flags_at_fault:
            self.lines.append("the flags are at fault: with --ignore-flags there is a layout")
        if self._has_grid:
            rows = self._board.rows
            self._marks = {(r, c): rows[r][c] + BLAMED for r, c in conflict.clues + conflict.flags}

    def _add_pins(self, layout: Layout) -> None:
        answer, words = self._answer(layout)
        for side, pins in (("inputs", self._board.inputs), ("outputs", self._board.outputs)):
            if self._board.inputs or self._board.outputs:
                self.content[side] = bits = read_pins(pins, layout)
                values = group_buses(bits, self._board.msb_first)
                self.content["values"] = self.content.get("values", {}) | values
            if pins and not words:
                self.lines.append(f"{side}: {show_settings(self._board, bits)}")
        self.content |= answer
        self.lines += words

    def _answer(self, layout: Layout) -> tuple[dict[str, Any], list[str]]:
        """What a layout says of the problem that the board encodes, for JSON and for people."""
        if self._board.encoding is None:
            return {}, []
        from minewire.encode import answer_of

        answer, words = answer_of(self._board, layout)
        return {"answer": sorted(answer, key=str) if isinstance(answer, set) else answer}, words

    def add_cell(self, cell: Cell, layout: Layout | None, consistent: bool) -> None:
        """Add whether there could be a mine in `cell`, as there is in `layout`."""
        self.content |= {"consistent": consistent, "could_be_mine": layout is not None}
        if layout is not None:
            self.lines.append(f"yes: there could be a mine at {list_cells([cell])}")
            self._add_pins(layout)
        elif consistent:
            self.lines.append(f"no: {list_cells([cell])} is safe")
        else:
            self.lines.append("no: the position is inconsistent")

    def add_another(self, layout: Layout | None) -> None:
        """Add a second layout, or that there is none."""
        self.content |= {"consistent": True, "another": layout is not None}
        if layout is None:
            self.lines.append("no: that is the only layout")
        else:
            self.lines.append(f"yes: there is another layout, {self._describe(layout)}")
            self.content |= self._entry(layout)

    def add_listed(self, number: int, layout: Layout) -> None:
        """Add the next layout of a list. People see it at once, as a list may have no end."""
        if self._as_json:
            self.content["layouts"].append(self._entry(layout))
        else:
            self.lines.append(f"layout {number}: {self._describe(layout)}")
            self.print()

    def _entry(self, layout: Layout) -> dict[str, Any]:
        inputs = {"inputs": read_pins(self._board.inputs, layout)} if self._board.inputs else {}
        return {"layout": layout.mines, **inputs, **self._answer(layout)[0]}

    def _describe(self, layout: Layout) -> str:
        if words := self._answer(layout)[1]:
            return " / ".join(words)
        if self._board.inputs:
            return f"inputs {show_settings(self._board, read_pins(self._board.inputs, layout))}"
        mines = np.argwhere(layout.mask(self._board.shape) & (self._board.cells == COVERED))
        return (
            f"mines {' '.join(f'({r},{c})' for r, c in mines.tolist()) or 'under the flags only'}"
        )

    def add_undecided(self, reason: str) -> None:
        """Add that something is missing, and why."""
        if "undecided" not in self.content:
            self.content["undecided"] = reason
            is_partial = self.content.get("consistent") is not None
            self.lines.append(f"undecided{' beyond that' if is_partial else ''}: {reason}")

    def draw(self, solution: Solution, path: str) -> None:
        """Write the picture of an answer."""
        from minewire.draw.api import render

        conflict = solution.conflict
        render(
            self._board,
            path,
            probabilities=solution.probabilities or None,
            safe=solution.safe or (),
            mines=solution.mines or (),
            highlight=conflict.clues + conflict.flags if conflict else (),
        )
        self.lines.append(f"wrote {path}")

    def print(self) -> None:
        """Print the answer, or what has been added to it since. JSON is left to the caller."""
        if self._as_json:
            return
        if self._marks is not None:
            _print_grid(self._board, self._marks, self._percent)
        for line in self.lines:
            say(line)
        self._marks, self.lines = None, []


def plural(number: int, noun: str) -> str:
    """A number with its noun."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def percent(chance: Fraction) -> str:
    """Whole percent, but never 0 or 100, which would pass for certain."""
    return f"{min(99, max(1, round(100 * chance)))}%"


def _print_grid(board: Board, marks: Mapping[Cell, str], percent: str) -> None:
    """The board with `marks` in place of some cells, each row shifted as its tiling shifts it."""
    from rich.console import Console
    from rich.text import Text

    height, width = board.shape
    pitch = 4 if any(len(mark) > 1 for mark in marks.values()) else 2
    margin = len(str(height - 1))
    centre = board.tiling.centre
    step = 1 if len(str(width - 1)) < pitch or width <= 10 else 5
    numbers = "".join(f"{c:<{pitch * step}}" for c in range(0, width, step))
    starts = [round(pitch * centre(r, 0)[0]) for r in range(height)]
    shifts = [start - min(starts) for start in starts]
    text = Text(f"{'':{margin + shifts[0]}}  {numbers}".rstrip() + "\n", end="")
    text.stylize("dim")
    for r, row in enumerate(board.rows):
        text.append(f"{r:>{margin}}  {'':{shifts[r]}}", "dim")
        for c, symbol in enumerate(row):
            mark = marks.get((r, c), "." if symbol == "0" else symbol)
            text.append(mark, _STYLES.get(mark[-1]))
            text.append(" " * (pitch - len(mark)) if c + 1 < width else "\n")
    Console(file=sys.stdout, soft_wrap=True).print(text, end="")
    used = {mark[-1] for mark in marks.values()}
    key = {
        SAFE: "safe",
        MINE: "mine",
        BEST: "best click",
        "%": percent,
        BLAMED: "in the contradiction",
    }
    legend = [f"{mark} {meaning}" for mark, meaning in key.items() if mark in used]
    say(f"({', '.join([*legend, '? covered', '* flag', '. zero'])})")
    say()
