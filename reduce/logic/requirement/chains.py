"""Building constraints from counting gadgets, which have at most four ports.

What is too wide for one gadget is a tree, whose branches the layout may regroup. Where signals are
shared among many constraints, that saves more crossings than a further port saves cells. So such
*entangled* constraints get the narrowest gadgets.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, product

from minewire.gadgets.kinds import AT_MOST_ONE, CLAUSE, COUNTING, EXACTLY_ONE, counting_kind
from minewire.reduce.logic.network import FALSE, TERM, TRUE, Component, Constraint, Gate, Network

_MOST_PORTS = max(signals for _, signals in COUNTING.values())


class ConstraintBuilder:
    """The parts that enforce a network's constraints, with gadgets of these `kinds` alone.

    Afterwards `gates` holds the gates that are still needed, `forced` the literals that must simply
    be true, and `names` the name of every signal, the new ones included.
    """

    def __init__(self, network: Network, kinds: Collection[str]) -> None:
        self.names, self._kinds = list(network.names), kinds
        self.parts: list[Component] = []
        self.forced: list[int] = []
        self._ands = {2 * gate.results[0]: gate for gate in network.gates if gate.kind == "and"}
        self._absorbed: set[Gate] = set()
        constraints = {constraint[:2]: constraint for constraint in network.constraints}.values()
        readers = chain(
            (literal for gate in network.gates for literal in (gate.x, gate.z)),
            (literal for constraint in constraints for literal in constraint.literals),
            network.outputs.values(),
        )
        self._reads = Counter(literal >> 1 for literal in readers)
        for term in (constraint for constraint in constraints if constraint.family == TERM):
            self._add_term(term)
        groups = [self._simplified(each) for each in constraints if each.family != TERM]
        for group in self._with_shared_sums(groups):
            self._add_group(group)
        self.gates = [gate for gate in network.gates if gate not in self._absorbed]

    def _add_term(self, term: Constraint) -> None:
        """A term that negates a tree of ANDs is a clause, whose gadget replaces the tree's top."""
        (true,), gates = term.literals, []
        operands, best = [true ^ 1], None
        while opened := next(self._openings(operands), None):
            gate, operands = opened
            gates.append(gate)
            is_too_wide = len(operands) > 2 and self._is_entangled(operands)
            if counting_kind(CLAUSE, len(operands)) in self._kinds and not is_too_wide:
                best = operands, set(gates)
        if best is None:
            self.forced.append(true)
            return
        operands, absorbed = best
        self._absorbed |= absorbed
        kind = counting_kind(CLAUSE, len(operands))
        self.parts.append(Component(kind, tuple(operands), label=term.name))

    def _openings(self, operands: list[int]) -> Iterator[tuple[Gate, list[int]]]:
        """Each AND among `operands` that nothing else reads, and the operands with its own instead.

        A gadget has no signal twice.
        """
        for place, literal in enumerate(operands if len(operands) < _MOST_PORTS else ()):
            if (gate := self._ands.get(literal)) and self._reads[literal >> 1] == 1:
                wider = [*operands[:place], *operands[place + 1 :], gate.x, gate.z]
                if len({each >> 1 for each in wider}) == len(wider):
                    yield gate, wider

    def _is_entangled(self, literals: Iterable[int]) -> bool:
        return any(self._reads[literal >> 1] > 2 for literal in literals)

    def _sum(self, first: int, second: int, label: str) -> int:
        """The literal of the sum of two literals that may not both be true.

        Its gadget says that exactly one holds: the first, the second, or that the sum is 0.
        """
        total = 2 * len(self.names)
        self.names.append(f"part of {label}" if label else f"#{total >> 1}")
        kind = counting_kind(EXACTLY_ONE, 3)
        self.parts.append(Component(kind, (first, second, total), results=1, label=label))
        return total

    def _with_shared_sums(self, groups: list[Constraint]) -> Iterator[Constraint]:
        """The groups, with one sum for two literals that several have, as rows and boxes do."""
        members = [dict.fromkeys(group.literals) for group in groups]
        holders: defaultdict[int, set[int]] = defaultdict(set)
        for index, group in enumerate(groups):
            for literal in group.literals:
                holders[literal].add(index)
        for index, own in enumerate(members):
            for other in sorted({each for literal in own for each in holders[literal]} - {index}):
                # Each group keeps two literals, so that it still needs a gadget of its own.
                while len(both := [x for x in own if other in holders[x]]) > 1 and (
                    min(len(own), len(members[other])) > 2
                ):
                    total = self._sum(both[0], both[1], groups[index].name)
                    holders[total] = holders[both[0]] & holders[both[1]]
                    for holder, literal in product(holders[total], both[:2]):
                        del members[holder][literal]
                        members[holder][total] = None
                        holders[literal] = holders[literal] - {holder}
        return (
            group._replace(literals=(*own,)) for group, own in zip(groups, members, strict=True)
        )

    def _add_group(self, group: Constraint) -> None:
        family, literals = group.family, deque(group.literals)
        most = _MOST_PORTS - self._is_entangled(literals)
        while len(literals) > most or (
            len(literals) > 1 and counting_kind(family, len(literals)) not in self._kinds
        ):
            literals.append(self._sum(literals.popleft(), literals.popleft(), group.name))
        if len(literals) > 1:
            kind = counting_kind(family, len(literals))
            self.parts.append(Component(kind, tuple(literals), label=group.name))
        elif family == EXACTLY_ONE:
            self.forced += literals or [FALSE]

    def _simplified(self, group: Constraint) -> Constraint:
        """The group without what optimising has made constant or the same signal twice."""
        counts = Counter(literal for literal in group.literals if literal != FALSE)
        # A literal that is there twice cannot be the one, and of two opposite ones, one surely is.
        self.forced += [literal ^ 1 for literal, count in counts.items() if count > 1]
        literals = [literal for literal, count in counts.items() if count == 1]
        for literal in literals:
            if literal == TRUE or counts[literal ^ 1]:
                self.forced += [other ^ 1 for other in literals if other >> 1 != literal >> 1]
                return Constraint(AT_MOST_ONE, (), group.name)
        return group._replace(literals=tuple(literals))
