"""Telling what a relation is: its kind, up to negated ports, and its outputs as formulas."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from minewire.gadgets.gadget import Gadget
from minewire.gadgets.kinds import SPECS, TEACHING, Relation, kind_fault

#: No kind has more ports, but for the splitter.
_MOST_PORTS = 7


class Match(NamedTuple):
    """A way in which a relation is that of a kind. Ports go by their places in its rows."""

    kind: str
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    negated: frozenset[int]


def matches(relation: Relation, kinds: Collection[str] = SPECS) -> Iterator[Match]:
    """Every match. The ports of a wire's end or of a straight piece cannot be negated."""
    count, rows = len(relation[0]), set(relation)
    for kind in kinds:
        spec = SPECS[kind]
        wanted, given = set(spec.relation), len(spec.inputs)
        if kind == "splitter" and count > 2:
            wanted = {(0,) * count, (1,) * count}
            orders = [(i, *range(i), *range(i + 1, count)) for i in range(count)]
        elif count == len(spec.relation[0]) <= _MOST_PORTS and len(rows) == len(wanted):
            orders = list(permutations(range(count)))
        else:
            continue
        for order in orders:
            for target in sorted(wanted):
                flips = {i: relation[0][i] ^ bit for i, bit in zip(order, target, strict=True)}
                negated = frozenset(i for i in order if flips[i])
                may_negate = not spec.straight and count > 1
                if (may_negate or not negated) and wanted == {
                    tuple(row[i] ^ flips[i] for i in order) for row in rows
                }:
                    yield Match(kind, order[:given], order[given:], negated)


def is_crossing(match: Match, place: Callable[[int], float]) -> bool:
    """Whether the two signals of a crossover really cross, given each port's place round it."""
    low, high = sorted((place(match.inputs[0]), place(match.outputs[0])))
    return (low < place(match.inputs[1]) < high) != (low < place(match.outputs[1]) < high)


def fitting_kind(gadget: Gadget) -> str:
    """The kind as which the compiler could use a gadget, or else "custom"."""
    size, ports = (gadget.height, gadget.width), gadget.ports

    def cost(match: Match) -> tuple[int, bool]:
        return len(match.negated), not SPECS[match.kind].straight

    kinds = [
        kind
        for kind in SPECS
        if kind not in {*TEACHING, "window", "exactly-one-of-2"}  # The last is any piece of wire.
        and not kind_fault(kind, gadget.relation, ports, size, gadget.tiling)
    ]
    fitting = (
        match
        for match in matches(gadget.relation, kinds)
        if match.kind != "crossover" or is_crossing(match, lambda i: ports[i].side)
    )
    best = min(fitting, key=cost, default=None)
    return best.kind if best else "custom"


def formula(relation: Relation, names: Sequence[str], inputs: Sequence[int], output: int) -> str:
    """An output as one AND, OR or XOR of the inputs and their negations; or else nothing.

    >>> formula(((0, 0, 1), (0, 1, 1), (1, 0, 0), (1, 1, 1)), "xza", (0, 1), 2)
    "x' OR z"
    """
    if len({tuple(row[i] for i in inputs) for row in relation}) != 1 << len(inputs):
        return ""
    for word, value in (("AND", 1), ("OR", 0)):
        rows = [row for row in relation if row[output] == value]
        fixed = {i: rows[0][i] for i in inputs if len({row[i] for row in rows}) == 1}
        if fixed and rows == [row for row in relation if all(row[i] == fixed[i] for i in fixed)]:
            return f" {word} ".join(names[i] + "'" * (fixed[i] != value) for i in fixed)
    for size in range(2, len(inputs) + 1):
        for terms in combinations(inputs, size):
            if len(odd := {sum(row[i] for i in (*terms, output)) % 2 for row in relation}) == 1:
                return " XOR ".join(names[i] for i in terms) + "'" * odd.pop()
    return ""
