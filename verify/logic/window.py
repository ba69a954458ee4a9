"""Cheap proofs that look at a few gates and treat whatever feeds them as free.

What holds for all values of a window's leaves holds on the board. What fails there refutes
nothing, since no input may reach those values.
"""

import heapq
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from minewire.core.logic import AND, FREE, XOR, Logic

_MAX_LEAVES = 14
_MAX_NODES = 120
#: SAT cannot compare two trees of XORs, so even the widest gate must be within this.
_MAX_PARITY_STEPS = 1_000_000


class Truths(NamedTuple):
    """The truth table of each node of a window, over its leaves; and the table of TRUE."""

    tables: dict[int, int]
    ones: int

    def of(self, literal: int) -> int:
        """The truth table of a literal of the window."""
        table = self.tables[literal >> 1]
        return table ^ self.ones if literal & 1 else table


def windows(logic: Logic, nodes: Iterable[int], stride: int = 1) -> Iterator[Truths]:
    """Ever larger windows that hold `nodes`, each `stride` gates beyond the last."""
    window = dict.fromkeys(node for node in nodes if node)

    def outside(node: int) -> int:
        operation, a, b = logic.gates[node]
        return 3 if operation == FREE else (a >> 1 not in window) + (b >> 1 not in window)

    leaves = [node for node in window if outside(node)]
    while len(leaves) <= _MAX_LEAVES:
        yield _truths(logic, window, leaves)
        size = len(window)
        for _ in range(stride):
            # Opening the leaf that brings the fewest new nodes finds where paths meet again.
            leaf = min(leaves, key=outside, default=0)
            if outside(leaf) > min(2, _MAX_LEAVES + 1 - len(leaves)) or len(window) > _MAX_NODES:
                break
            fresh = [
                literal >> 1 for literal in logic.gates[leaf][1:] if literal >> 1 not in window
            ]
            window.update(dict.fromkeys(fresh))
            leaves = [node for node in leaves + fresh if outside(node)]
        if len(window) == size:
            return


@cache
def _columns(leaves: int) -> list[int]:
    ones = (1 << (1 << leaves)) - 1
    return [ones // ((1 << (1 << i)) + 1) for i in range(leaves)]


def _truths(logic: Logic, window: Iterable[int], leaves: list[int]) -> Truths:
    tables = {0: 0, **dict(zip(leaves, _columns(len(leaves)), strict=True))}
    truths = Truths(tables, (1 << (1 << len(leaves))) - 1)
    for node in sorted(window):
        if node not in tables:
            operation, a, b = logic.gates[node]
            x, y = truths.of(a), truths.of(b)
            tables[node] = x & y if operation == AND else x ^ y
    return truths


def evidently_equal(logic: Logic, a: int, b: int) -> bool:
    """Whether the gates near two literals show that they are equal."""
    if _same_parity(logic, a, b) or any(
        conjuncts(logic, [a ^ sign], _MAX_NODES) == conjuncts(logic, [b ^ sign], _MAX_NODES)
        for sign in (0, 1)
    ):
        return True
    starts = (_down_to_shared(logic, a >> 1, b >> 1), (a >> 1, b >> 1))
    return any(
        truths.of(a) == truths.of(b)
        for start in starts
        if start
        for truths in windows(logic, start, stride=8)
    )


def conjuncts(logic: Logic, literals: Iterable[int], limit: int | None = None) -> set[int]:
    """Literals with the same AND as `literals`, none of them an AND unless `limit` was reached."""
    pending, seen, found = list(literals), set(), set()
    while pending:
        if (literal := pending.pop()) not in seen:
            seen.add(literal)
            operation, a, b = logic.gates[literal >> 1]
            if operation == AND and not literal & 1 and (limit is None or len(seen) < limit):
                pending += (a, b)
            else:
                found.add(literal)
    return found


def _same_parity(logic: Logic, a: int, b: int) -> bool:
    """Whether both are XORs of the same nodes, however those are bracketed."""
    if (a ^ b) & 1:
        return False
    pending = sorted((-(a >> 1), -(b >> 1)))
    for _ in range(_MAX_PARITY_STEPS):
        if not pending or not pending[0]:
            return True
        node = heapq.heappop(pending)
        if pending and pending[0] == node:
            heapq.heappop(pending)
            continue
        operation, x, y = logic.gates[-node]
        if operation != XOR:
            return False
        heapq.heappush(pending, -(x >> 1))
        heapq.heappush(pending, -(y >> 1))
    return False


def _down_to_shared(logic: Logic, first: int, second: int) -> list[int]:
    """The nodes from two nodes down to the first ones that feed both; none if that is far."""
    sides = {first: 1, second: 2}
    pending = sorted((-first, -second))
    while pending:
        node = -heapq.heappop(pending)
        operation, a, b = logic.gates[node]
        if operation != FREE and sides[node] != 3:
            for driver in (a >> 1, b >> 1):
                if driver not in sides:
                    heapq.heappush(pending, -driver)
                sides[driver] = sides.get(driver, 0) | sides[node]
            if len(sides) > _MAX_NODES:
                return []
    return list(sides)
