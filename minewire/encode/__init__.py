"""Ready reductions: a problem as a circuit, and a solution's inputs as the problem's answer.

A board has exactly one layout for each solution. Each module is one reduction, written with the
same signals that `minewire` gives to everyone.

>>> problem = queens(4)
>>> problem.decode({name: name in ("r0c1", "r1c3", "r2c0", "r3c2") for name in problem.inputs})
[1, 3, 0, 2]
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from minewire.core.board import Board, Layout, read_pins
from minewire.core.errors import InputError
from minewire.encode.colouring import colouring
from minewire.encode.encoding import Encoding
from minewire.encode.factoring import factoring
from minewire.encode.hamiltonian_cycle import hamiltonian_cycle
from minewire.encode.queens import queens
from minewire.encode.stored import stated_arguments
from minewire.encode.subset_sum import subset_sum
from minewire.encode.sudoku import sudoku
from minewire.encode.vertex_cover import vertex_cover
from minewire.formats.problems.graphs import read_graph
from minewire.formats.problems.sudoku import read_sudoku

__all__ = [
    "Encoding",
    "answer_of",
    "colouring",
    "encoding_of",
    "factoring",
    "hamiltonian_cycle",
    "queens",
    "read_graph",
    "read_sudoku",
    "subset_sum",
    "sudoku",
    "vertex_cover",
]

_REDUCTIONS: Mapping[str, Callable[..., Encoding[Any]]] = {
    "colouring": colouring,
    "vertex_cover": vertex_cover,
    "hamiltonian_cycle": hamiltonian_cycle,
    "subset_sum": subset_sum,
    "sudoku": sudoku,
    "queens": queens,
    "factoring": factoring,
}


@lru_cache(maxsize=1)
def encoding_of(board: Board) -> Encoding[Any] | None:
    """The problem that a board says that it encodes, if any. It must have the problem's pins."""
    if (note := board.encoding) is None:
        return None
    try:
        problem = _REDUCTIONS[note["name"]](**stated_arguments(note))
    except (KeyError, TypeError, ValueError, IndexError) as error:
        cause = f": {error}" if isinstance(error, InputError) else ""
        raise InputError(f"the board's encoding states no known problem{cause}") from None
    if not set(problem.inputs) <= set(board.inputs):
        raise InputError("the board's encoding has inputs that are not among its pins")
    return problem


def answer_of(board: Board, layout: Layout) -> tuple[Any, list[str]]:
    """The answer that a layout gives to the board's problem, and its lines of text.

    It is held against the problem itself. If it is no solution, as on an open board, there is none.
    """
    problem, bits = encoding_of(board), read_pins(board.inputs, layout)
    if problem is None or not problem.is_solution(bits):
        return None, []
    return (answer := problem.decode(bits)), list(problem.write(answer))
