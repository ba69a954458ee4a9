"""That no gadget fits a box, as DIMACS with a DRAT proof."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from minewire.core.deadline import Deadline
from minewire.core.files import StrPath
from minewire.formats.drat import write_refutation
from minewire.gadgets.search.conditions import conditions
from minewire.gadgets.search.encoding.unknowns import Unknowns


def proof_stem(folder: StrPath, width: int, height: int) -> Path:
    """The name of a box's two files, without ".cnf" and ".drat"."""
    return Path(folder, f"no-gadget-{width}x{height}")


def write_no_gadget(
    folder: StrPath, unknowns: Unknowns, clauses: Sequence[Sequence[int]], deadline: Deadline
) -> None:
    """Write the unsatisfiable clauses with which a search ended, and their proof."""
    stem = proof_stem(folder, unknowns.goal.width, unknowns.goal.height)
    write_refutation(stem, _legend(unknowns), clauses, deadline)


def _legend(unknowns: Unknowns) -> Iterator[str]:
    goal = unknowns.goal
    yield f"A gadget in a {goal.width}x{goal.height} box would give a model, on these conditions:"
    yield from (f"{name}: {text}" for name, text in conditions(goal).items())
    yield "Variable 1 is true. Each cell has a literal for not being a clue,"
    yield "and then one for holding a mine in each row of the table."
    for (row, column), bits in unknowns.bits.items():
        yield f"cell {row} {column}: {unknowns.used[row, column]} {' '.join(map(str, bits))}"
