"""Proving clauses about gates, from the nearest gates that are enough."""

import heapq
from collections import defaultdict, deque
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import count

from minewire.core.logic import AND, FREE, XOR, Gate, Logic
from minewire.verify.certificate.script import Script

#: The conflicts that an attempt on a part of the facts may take.
CONFLICTS = 3000
# A known literal is drawn in by a question about any of so many gates below it.
_BELOW_A_UNIT = 24


class Gates:
    """The graph, and what is proved of its nodes so far.

    A node with a *twin* is proved equal to that literal. A *unit* is proved true in this section.
    """

    def __init__(self, script: Script, logic: Logic) -> None:
        self.script, self.logic = script, logic
        self.twins: dict[int, tuple[int, list[int]]] = {}
        self.units: dict[int, int] = {}
        self._above: defaultdict[int, list[int]] = defaultdict(list)
        self._exact: dict[Gate, int] = {}
        self._sources = len(script.proof.circuit)

    def exactly(self, operation: str, a: int, b: int) -> int:
        """That very gate, which `Logic` would simplify."""
        if operation == XOR and (a | b) & 1:
            return self.exactly(XOR, a & ~1, b & ~1) ^ (a ^ b) & 1
        if (gate := (operation, a, b)) not in self._exact:
            self._exact[gate] = 2 * len(self.logic.gates)
            self.logic.gates.append(gate)
        return self._exact[gate]

    def declare(self) -> None:
        """Tell the referee of the gates that are new."""
        for operation, a, b in self.logic.gates[len(self.script.proof.circuit) :]:
            self.script.take(operation, (a, b))

    def rank(self, node: int) -> tuple[bool, int]:
        """An order in which a node comes after its drivers and its twin."""
        return node < self._sources and self.logic.gates[node][0] != FREE, node

    def follow(self, literal: int, links: list[int]) -> int:
        """The last twin of `literal`. The lemmas that lead there are added to `links`."""
        while literal >> 1 in self.twins:
            twin, lemmas = self.twins[literal >> 1]
            literal = twin ^ (literal & 1)
            links += lemmas
        return literal

    def window(
        self, roots: Iterable[int], size: int, *, merged: bool, stops: Container[int] = ()
    ) -> tuple[list[int], list[int], bool]:
        """The facts about the `size` gates next below `roots`, their nodes, and if that is all."""
        queue, facts = deque(seen := dict.fromkeys(roots)), list[int]()
        while queue and size:
            operation, *drivers = self.logic.gates[node := queue.popleft()]
            if merged and node in self.twins:
                drivers = [self.follow(2 * node, facts)]
            elif operation == FREE or node in stops:
                continue
            else:
                facts.append(node)
                size -= 1
            for driver in drivers:
                if driver >> 1 not in seen:
                    seen[driver >> 1] = None
                    queue.append(driver >> 1)
        return facts + self.units_of(seen), list(seen), not queue

    def units_of(self, nodes: Iterable[int]) -> list[int]:
        """The lemmas that say which of these nodes are true or false."""
        return [self.units[x] for n in nodes for x in (2 * n, 2 * n + 1) if x in self.units]

    def between(self, a: int, b: int, size: int) -> list[int]:
        """The facts from two literals down to the nodes that feed both, at most `size` gates."""
        facts: list[int] = []
        sides: dict[int, int] = {}
        pending: list[tuple[bool, int]] = []

        def reach(literal: int, side: int) -> None:
            if (node := self.follow(literal, facts) >> 1) not in sides:
                heapq.heappush(pending, (not self.rank(node)[0], -node))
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

    def _ever_more(self, goal: Sequence[int]) -> Iterator[tuple[list[int], int | None]]:
        """Growing sets of facts for a goal, each with its conflicts. The last is all of them."""
        roots = [literal >> 1 for literal in goal]
        for power in count():
            size = 8 << 2 * power
            if len(goal) == 2:
                yield self.between(goal[0], goal[1], 2 * size), CONFLICTS
            facts, nodes, is_all = self.window(roots, size, merged=True)
            yield facts, CONFLICTS
            if units := [unit for node in nodes for unit in self._above.get(node, ())]:
                more = self.window(
                    units, _BELOW_A_UNIT * len({*units}), merged=True, stops={*nodes}
                )
                yield list(dict.fromkeys(facts + more[0])), CONFLICTS
            if is_all:
                break
        roots += [unit >> 1 for unit in self.units]
        yield self.window(roots, len(self.logic.gates), merged=True)[0], None

    def attempt(self, goal: Sequence[int]) -> int | None:
        """A lemma that is a part of the clause `goal`, or None if the goal does not follow."""
        for facts, conflicts in self._ever_more(goal):
            if (found := self.script.derive(goal, facts, conflicts)) is not None:
                return self.script.lemma(*found)
        return None

    def prove(self, goal: Sequence[int]) -> int:
        """Likewise, for a goal that is known to follow."""
        lemma = self.attempt(goal)
        assert lemma is not None, "a claim about the gates does not follow"
        return lemma

    def equate(self, a: int, b: int) -> list[int]:
        """Two lemmas that make the literals equal."""
        return [self.prove([a, b ^ 1]), self.prove([a ^ 1, b])]

    def merge(self, literal: int, twin: int, lemmas: list[int]) -> None:
        """Note that `lemmas` make a literal equal to one of lower rank."""
        self.twins[literal >> 1] = twin ^ (literal & 1), lemmas

    def forget_units(self) -> None:
        """A new section begins."""
        self.units.clear()
        self._above.clear()

    def learn(self, unit: int, lemma: int) -> None:
        """Note a true literal, with its twin and, if it is an AND, all that goes into it."""
        pending = [(unit, [lemma])]
        while pending:
            literal, hints = pending.pop()
            if literal in self.units:
                continue
            self.units[literal] = name = (
                lemma if literal == unit else self.script.lemma([literal], hints)
            )
            operation, a, b = self.logic.gates[node := literal >> 1]
            if operation == AND and not literal & 1:
                pending += [(a, [name, node]), (b, [name, node])]
            if node in self.twins:
                twin, links = self.twins[node]
                pending.append((twin ^ (literal & 1), [name, *links]))
            elif operation != AND or literal & 1:
                for below in self.window([node], _BELOW_A_UNIT, merged=True)[1]:
                    self._above[below].append(node)

    def establish(self, unit: int) -> int:
        """The lemma that a literal is true. An AND is proved from its parts upward."""
        pending = [unit]
        while pending:
            literal = pending[-1]
            operation, a, b = self.logic.gates[node := literal >> 1]
            if node in self.twins:
                parts, facts = [self.twins[node][0] ^ (literal & 1)], self.twins[node][1]
            else:
                parts, facts = [a, b] if operation == AND and not literal & 1 else [], [node]
            if literal in self.units:
                pending.pop()
            elif not parts:
                self.learn(literal, self.prove([literal]))
            elif missing := [part for part in parts if part not in self.units]:
                pending += missing
            else:
                hints = [*(self.units[part] for part in parts), *facts]
                self.units[literal] = self.script.lemma([literal], hints)
        return self.units[unit]
