"""Exact reasoning about one cell from a few clues."""

from collections.abc import Sequence
from functools import lru_cache

from minewire.core.deadline import Deadline
from minewire.core.rules.constraint import Constraint
from minewire.core.sat.solver import Sat

#: The undecided cells around a clue as a bit mask, and how many of them are mines.
#: Bit 0 is the cell in question.
Count = tuple[int, int]


def connected(counts: Sequence[Count]) -> tuple[Count, ...]:
    """Those counts that are linked to the cell in question by the cells that they share."""
    reached, before = 1, 0
    while reached != before:
        before = reached
        for mask, _ in counts:
            if mask & reached:
                reached |= mask
    return tuple(count for count in counts if count[0] & reached)


def forcing(counts: Sequence[Count], mine: bool, deadline: Deadline) -> list[int] | None:
    """The indices of counts that can hold together, but only if the cell's value is `mine`.

    >>> forcing([(0b110, 1), (0b111, 1)], False, Deadline())
    [0, 1]
    >>> forcing([(0b110, 1), (0b110, 2), (0b001, 1)], False, Deadline())
    """
    wrong = -1 if mine else 1
    sat = Sat(deadline)
    for count in counts:
        for clause in _clauses(count):
            sat.add(clause)
    if sat.solve([wrong]):
        return None
    if sat.solve():
        return list(range(len(counts)))
    return _forcing_part(counts, wrong, deadline)


def _forcing_part(counts: Sequence[Count], wrong: int, deadline: Deadline) -> list[int] | None:
    """Tries each largest part of contradictory counts that is free of contradiction."""
    sat = Sat(deadline, variables=max(mask for mask, _ in counts).bit_length())
    switches = [sat.variable() for _ in counts]
    for switch, count in zip(switches, counts, strict=True):
        for clause in _clauses(count):
            sat.add([-switch, *clause])
    while sat.solve():
        model = sat.model()
        part = [switch for switch in switches if switch in model]
        for switch in switches:
            if switch not in model and sat.solve([*part, switch]):
                part.append(switch)
        if not sat.solve([*part, wrong]):
            return sorted(switches.index(switch) for switch in part)
        sat.add(switch for switch in switches if switch not in part)
    return None


@lru_cache(maxsize=1 << 13)
def _clauses(count: Count) -> list[list[int]]:
    mask, mines = count
    terms = tuple((bit, 1) for bit in range(mask.bit_length()) if mask >> bit & 1)
    return Constraint(terms, frozenset({mines})).clauses(lambda bit: bit + 1)
