"""Proving clauses about gates, from as few of the gates nearby as are enough.

A *node* is a variable of the referee's: the constant, an input or a gate. A gate's definition is
the fact whose hint is its node.
"""

import heapq
from collections import defaultdict, deque
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count

from minewire.core.logic import AND, FREE, XOR, Gate, Logic
from minewire.verify.certificate.reasoning.script import Script

#: The conflicts that the solver may spend on an attempt with only some of the facts.
CONFLICTS = 3000
#: A unit is offered as a fact for any goal about one of so many gates below it.
_BELOW_A_UNIT = 24


class GateProver:
    """The graph of all gates, and what has been proved of its nodes so far.

    A node is *merged* into a literal once it is proved equal to it. A *unit* is a literal that is
    proved true in the present section.
    """

    def __init__(self, script: Script, logic: Logic) -> None:
        self.script, self.logic = script, logic
        #: For each merged node, the literal that it equals, and the lemmas that say so.
        self.merges: dict[int, tuple[int, list[int]]] = {}
        #: For each unit, the lemma that says so.
        self.units: dict[int, int] = {}
        self._units_above: defaultdict[int, list[int]] = defaultdict(list)
        self._exact: dict[Gate, int] = {}
        #: The nodes below this number were made by the referee, from the circuit's file.
        self._referee_nodes = script.circuit.next_variable()

    @cached_property
    def simplified_copies(self) -> dict[int, int]:
        """For the literal of each gate that the referee made, an equal one that `Logic` made."""
        first_gate = 1 + len(self.script.circuit.inputs)
        literals = [2 * node for node in range(first_gate, self._referee_nodes)]
        return dict(zip(literals, self.logic.replace(literals, {}), strict=True))

    def simplified(self, literal: int) -> int:
        """A literal of the referee's in the form that simulation and `Prover` need.

        The referee's gates stand in the graph as the file has them, to keep their numbers. So they
        lack the normal form that `Logic` relies on, in which no XOR has a negated input.
        """
        return self.simplified_copies.get(literal & ~1, literal & ~1) ^ (literal & 1)

    def unsimplified_gate(self, operation: str, a: int, b: int) -> int:
        """The literal of this very gate, even where `Logic` would simplify it away."""
        if operation == XOR and (a | b) & 1:
            return self.unsimplified_gate(XOR, a & ~1, b & ~1) ^ (a ^ b) & 1
        if (gate := (operation, a, b)) not in self._exact:
            self._exact[gate] = 2 * len(self.logic.gates)
            self.logic.gates.append(gate)
        return self._exact[gate]

    def declare(self) -> None:
        """Add a step for each gate that the referee does not know yet."""
        for operation, a, b in self.logic.gates[self.script.circuit.next_variable() :]:
            self.script.take(operation, (a, b))

    def _rank(self, node: int) -> tuple[bool, int]:
        """An order in which a node comes after its drivers and after what it is merged into."""
        return node < self._referee_nodes and self.logic.gates[node][0] != FREE, node

    def representative(self, literal: int, links: list[int]) -> int:
        """Where the merges of a literal end. The lemmas that lead there are added to `links`."""
        while literal >> 1 in self.merges:
            equal, lemmas = self.merges[literal >> 1]
            literal = equal ^ (literal & 1)
            links += lemmas
        return literal

    def facts_below(
        self, roots: Iterable[int], size: int, *, use_merges: bool, stops: Container[int] = ()
    ) -> tuple[list[int], list[int], bool]:
        """The facts about the `size` gates next below `roots`, and the nodes that they mention.

        The third result says whether there are no more gates below, short of the nodes `stops`.
        """
        queue, facts = deque(seen := dict.fromkeys(roots)), list[int]()
        while queue and size:
            operation, *drivers = self.logic.gates[node := queue.popleft()]
            if use_merges and node in self.merges:
                drivers = [self.representative(2 * node, facts)]
            elif operation == FREE or node in stops:
                continue
            else:
                facts.append(node)
                size -= 1
            for driver in drivers:
                if driver >> 1 not in seen:
                    seen[driver >> 1] = None
                    queue.append(driver >> 1)
        return facts + self.unit_lemmas(seen), list(seen), not queue

    def unit_lemmas(self, nodes: Iterable[int]) -> list[int]:
        """The lemmas that say which of these nodes are true or false."""
        return [self.units[x] for n in nodes for x in (2 * n, 2 * n + 1) if x in self.units]

    def _facts_between(self, a: int, b: int, size: int) -> list[int]:
        """The facts from two literals down to the nodes that feed both, at most `size` gates."""
        facts: list[int] = []
        sides: dict[int, int] = {}
        pending: list[tuple[bool, int]] = []

        def reach(literal: int, side: int) -> None:
            if (node := self.representative(literal, facts) >> 1) not in sides:
                heapq.heappush(pending, (not self._rank(node)[0], -node))
            sides[node] = sides.get(node, 0) | side

        reach(a, 1)
        reach(b, 2)
        ends = set(sides)
        while pending and size:
            operation, x, y = self.logic.gates[node := -heapq.heappop(pending)[1]]
            if operation != FREE and (sides[node] != 3 or node in ends):
                facts.append(node)
                size -= 1
                reach(x, sides[node])
                reach(y, sides[node])
        return list(dict.fromkeys(facts))

    def _growing_fact_sets(self, goal: Sequence[int]) -> Iterator[tuple[list[int], int | None]]:
        """Ever larger sets of facts to try, each with a limit on conflicts. The last has all."""
        roots = [literal >> 1 for literal in goal]
        for power in count():
            size = 8 << 2 * power
            if len(goal) == 2:
                yield self._facts_between(goal[0], goal[1], 2 * size), CONFLICTS
            facts, nodes, is_all = self.facts_below(roots, size, use_merges=True)
            yield facts, CONFLICTS
            if units := [unit for node in nodes for unit in self._units_above.get(node, ())]:
                more = self.facts_below(
                    units, _BELOW_A_UNIT * len({*units}), use_merges=True, stops={*nodes}
                )
                yield list(dict.fromkeys(facts + more[0])), CONFLICTS
            if is_all:
                break
        roots += [unit >> 1 for unit in self.units]
        yield self.facts_below(roots, len(self.logic.gates), use_merges=True)[0], None

    def try_to_prove(self, goal: Sequence[int]) -> int | None:
        """A lemma that is the clause `goal` or a subclause, or None if that does not follow."""
        for facts, conflicts in self._growing_fact_sets(goal):
            if (found := self.script.derive(goal, facts, conflicts)) is not None:
                return self.script.lemma(*found)
        return None

    def prove(self, goal: Sequence[int]) -> int:
        """The same for a goal that is known to follow."""
        lemma = self.try_to_prove(goal)
        assert lemma is not None, "a claim about the gates does not follow"
        return lemma

    def equate(self, a: int, b: int) -> list[int]:
        """Two lemmas that make the literals equal."""
        return [self.prove([a, b ^ 1]), self.prove([a ^ 1, b])]

    def merge(self, literal: int, equal: int, lemmas: list[int]) -> None:
        """Note that `lemmas` make a literal equal to one of lower rank."""
        self.merges[literal >> 1] = equal ^ (literal & 1), lemmas

    def forget_units(self) -> None:
        """Forget the units, because a section with other assumptions begins."""
        self.units.clear()
        self._units_above.clear()

    def learn_unit(self, unit: int, lemma: int) -> None:
        """Note a unit, and deduce more: what it is merged into, and the inputs of a true AND."""
        pending = [(unit, [lemma])]
        while pending:
            literal, hints = pending.pop()
            if literal in self.units:
                continue
            name = lemma if literal == unit else self.script.lemma([literal], hints)
            self.units[literal] = name
            operation, a, b = self.logic.gates[node := literal >> 1]
            if operation == AND and not literal & 1:
                pending += [(a, [name, node]), (b, [name, node])]
            if node in self.merges:
                equal, links = self.merges[node]
                pending.append((equal ^ (literal & 1), [name, *links]))
            elif operation != AND or literal & 1:
                for below in self.facts_below([node], _BELOW_A_UNIT, use_merges=True)[1]:
                    self._units_above[below].append(node)

    def prove_unit(self, unit: int) -> int:
        """Prove a literal true, and return the lemma. An AND is proved from its inputs up."""
        pending = [unit]
        while pending:
            literal = pending[-1]
            operation, a, b = self.logic.gates[node := literal >> 1]
            if node in self.merges:
                parts, facts = [self.merges[node][0] ^ (literal & 1)], self.merges[node][1]
            else:
                parts, facts = [a, b] if operation == AND and not literal & 1 else [], [node]
            if literal in self.units:
                pending.pop()
            elif not parts:
                self.learn_unit(literal, self.prove([literal]))
            elif missing := [part for part in parts if part not in self.units]:
                pending += missing
            else:
                hints = [*(self.units[part] for part in parts), *facts]
                self.units[literal] = self.script.lemma([literal], hints)
        return self.units[unit]
