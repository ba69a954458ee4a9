"""Which covered cells a picture gives away: all, those that follow from some inputs, or none."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from minewire.core.board import Board
from minewire.core.circuit import GATES, Circuit
from minewire.core.rules.cells import COVERED, FLAG, Mask, is_hidden
from minewire.extract.structure import Structure


@dataclass(frozen=True, eq=False)
class Shown:
    """Mines to draw, flags included."""

    mines: Mask
    #: The covered cells that are decided, so that the safe ones need a mark too. None for all.
    decided: Mask | None = None
    #: Those of them that are decided only by the board's requirement.
    demanded: Mask | None = None
    remark: str = ""

    def part(self, board: Board, reached: Mask) -> "Shown":
        """The same, with only the covered cells in `reached` given away."""
        reached = reached & (board.cells == COVERED if self.decided is None else self.decided)
        return replace(
            self,
            mines=self.mines & (reached | (board.cells == FLAG)),
            decided=reached,
            demanded=None if self.demanded is None else self.demanded & reached,
        )

    def undecided(self, board: Board) -> Mask:
        """The covered cells that the picture leaves open."""
        if self.decided is None:
            return np.zeros(board.shape, np.bool_)
        mask: Mask = (board.cells == COVERED) & ~self.decided
        return mask

    def broken(self, board: Board) -> Mask:
        """The clues, flags and forbidden patterns that no further mines could put right."""
        cells, mines, undecided = board.cells, self.mines, self.undecided(board)
        broken = board.rule.hopeless(cells, mines, undecided) & board.heeded
        broken |= (mines & ~is_hidden(cells)) | ((cells == FLAG) & ~mines)
        return broken | self.forbidden(board)

    def forbidden(self, board: Board) -> Mask:
        """The cells of the forbidden patterns that these mines form."""
        undecided, cells = self.undecided(board), np.zeros(board.shape, np.bool_)
        for pattern in board.rule.forbidden:
            is_there = pattern.possible_at(self.mines, np.zeros_like(cells))
            cells |= pattern.stencil.seen_from_any(
                is_there & (pattern.stencil.count(undecided) == 0)
            )
        return cells


def from_inputs(structure: Structure, bits: Mapping[str, int]) -> Shown:
    """The mines for these inputs, even if they miss a requirement; for some, what follows."""
    board = structure.board
    if len(bits) == len(board.inputs):
        if structure.choices:
            from minewire.verify.layouts import assign

            return Shown(assign(board, bits).mask(board.shape))
        return Shown(structure.mines({structure.inputs[name]: bit for name, bit in bits.items()}))
    from minewire.solve.wired.consequences import find_consequences

    found = find_consequences(structure, bits)
    remark = "" if found.complete else "more may follow: the search was cut short"
    if found.possible is False:
        remark = "no layout has these inputs"
    return Shown(found.mines, found.computed | found.demanded, found.demanded, remark)


def outputs_despite(board: Board, shown: Shown, values: Mapping[str, int]) -> dict[str, int]:
    """The outputs for the inputs shown, given the `values` of their pins.

    A required AND may be many constraints, beside a pin that is always right. If a constraint is
    broken, that pin would mislead: the output is the opposite, or with several required, unknown.
    """
    is_missed = any(shown.mines[board.required_pin(n)] != bit for n, bit in board.require.items())
    if is_missed or not shown.broken(board).any():
        return dict(values)
    known = {name: value for name, value in values.items() if name not in board.require}
    return known | {name: 1 - bit for name, bit in board.require.items() if len(board.require) == 1}


def gate_values(
    circuit: Circuit, bits: Mapping[str, int], read: Mapping[int, int | None]
) -> list[int | None]:
    """Each node's value, or None: as `read` from the board, or else as far as its drivers tell."""
    values: list[int | None] = []
    for node, (name, kind, fanin) in enumerate(circuit.nodes):
        drivers = [values[driver] for driver in fanin]
        if node in read or kind == "input":
            values.append(read.get(node, bits.get(name)))
            continue
        operation, negated = GATES[kind]
        deciding = {"and": 0, "or": 1}.get(operation)
        if deciding is not None and deciding in drivers:
            values.append(deciding ^ negated)
        elif None in drivers:
            values.append(None)
        else:
            values.append((drivers.count(1) % 2 if deciding is None else 1 - deciding) ^ negated)
    return values
