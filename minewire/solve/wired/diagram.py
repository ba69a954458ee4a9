"""Binary decision diagrams, for counting the inputs of a circuit that has too many to try."""

from collections.abc import Callable, Iterable, Sequence

from minewire.core.deadline import Deadline
from minewire.core.logic import AND, FALSE, FREE, TRUE, Logic

#: Operations recurse once for each input, and Python's stack is short.
MOST_INPUTS = 600


class TooLargeError(Exception):
    """The diagrams have outgrown their allowance."""


def orders(logic: Logic, literals: Sequence[int]) -> list[list[int]]:
    """The free nodes under `literals` as plain literals, in two orders that suit diagrams.

    Both walk the gates depth first, which keeps related inputs together: one from the shallowest
    gates and one from the deepest. Either can beat the other a hundredfold.
    """
    depths: list[int] = []
    for operation, a, b in logic.gates:
        depths.append(0 if operation == FREE else 1 + max(depths[a >> 1], depths[b >> 1]))
    roots = [literal >> 1 for literal in literals]
    return [
        _walk(logic, sorted(roots, reverse=True), lambda node: node),
        _walk(logic, sorted(roots, key=depths.__getitem__), depths.__getitem__),
    ]


def _walk(logic: Logic, pending: list[int], priority: Callable[[int], int]) -> list[int]:
    found, seen = [], {0}
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            operation, a, b = logic.gates[node]
            if operation == FREE:
                found.append(2 * node)
            pending += sorted((a >> 1, b >> 1), key=priority)
    return found


class Diagrams:
    """Reduced diagrams over the free nodes in `order`. An edge is a literal: odd ones negate.

    >>> logic = Logic()
    >>> a, b, c = logic.free(), logic.free(), logic.free()
    >>> either = logic.either(a, b)
    >>> diagrams = Diagrams(logic, [a, b, c], 100, Deadline())
    >>> diagrams.count(*diagrams.build([either]))
    6
    """

    def __init__(self, logic: Logic, order: Sequence[int], steps: int, deadline: Deadline) -> None:
        if len(order) > MOST_INPUTS:
            raise TooLargeError
        self._logic, self._steps_left, self._deadline = logic, steps, deadline
        self._all = 1 << len(order)
        self._nodes = [(len(order), FALSE, FALSE)]
        self._counts = [0]
        self._unique: dict[tuple[int, int, int], int] = {}
        self._conjunctions: dict[int, int] = {}
        self._edges = {0: FALSE}
        for level, literal in enumerate(order):
            self._edges[literal >> 1] = self._node(level, FALSE, TRUE)

    def build(self, literals: Iterable[int]) -> list[int]:
        """The diagram of each of the logic's `literals`."""
        literals = list(literals)
        edges = self._edges
        for node in self._logic.cone(literals):
            if node not in edges:
                operation, a, b = self._logic.gates[node]
                f, g = edges[a >> 1] ^ (a & 1), edges[b >> 1] ^ (b & 1)
                if operation == AND:
                    edges[node] = self.both(f, g)
                else:
                    edges[node] = self.both(self.both(f, g) ^ 1, self.both(f ^ 1, g ^ 1) ^ 1)
        return [edges[literal >> 1] ^ (literal & 1) for literal in literals]

    def count(self, edge: int) -> int:
        """How many values of all the free nodes make `edge` true."""
        return self._all - self._counts[edge >> 1] if edge & 1 else self._counts[edge >> 1]

    def both(self, f: int, g: int) -> int:
        """f AND g."""
        if f > g:
            f, g = g, f
        if f in (TRUE, g):
            return g
        if f in (FALSE, g ^ 1):
            return FALSE
        if (known := self._conjunctions.get(key := f << 32 | g)) is not None:
            return known
        self._steps_left -= 1
        if self._steps_left < 0 or not self._steps_left & 4095:
            self._deadline.check()
            if self._steps_left < 0:
                raise TooLargeError
        (level, f0, f1), (other, g0, g1) = self._nodes[f >> 1], self._nodes[g >> 1]
        f0, f1 = (f0 ^ f & 1, f1 ^ f & 1) if level <= other else (f, f)
        g0, g1 = (g0 ^ g & 1, g1 ^ g & 1) if other <= level else (g, g)
        edge = self._node(min(level, other), self.both(f0, g0), self.both(f1, g1))
        self._conjunctions[key] = edge
        return edge

    def _node(self, level: int, low: int, high: int) -> int:
        if low == high:
            return low
        negated = low & 1
        node = level, low ^ negated, high ^ negated
        if (edge := self._unique.get(node)) is None:
            edge = self._unique[node] = 2 * len(self._nodes)
            self._nodes.append(node)
            self._counts.append(self.count(node[1]) + self.count(node[2]) >> 1)
        return edge ^ negated
