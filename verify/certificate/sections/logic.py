"""The section `logic`: proving the circuit's gates equal to the model's, from the inputs forward.

The verifier's SAT sweeping says which nodes are equal. Here each such pair gets its lemmas.
"""

import heapq
from collections.abc import Sequence

from minewire.core.logic import FALSE, XOR
from minewire.core.progress import Progress
from minewire.extract.structure import Structure
from minewire.verify.certificate.reasoning.gates import GateProver
from minewire.verify.logic.sweep import Sweep
from minewire.verify.logic.window import conjuncts

#: The conflicts that each merge may take, in a quick sweep and then in a more thorough one.
_SWEEPS = (0, 1000)
#: Clause learning takes exponential time on regrouped XORs, so larger trees get their own proof.
_FEW_XORS, _MAX_XORS = 14, 20_000


def match_gates(
    gates: GateProver,
    model: Structure,
    pairs: Sequence[tuple[int, int]],
    progress: Progress,
) -> None:
    """Merge each of the referee's gates, and every other gate that equals an earlier one.

    `pairs` are literals of the model and of the referee that should come out equal.
    """
    logic = gates.logic
    # The circuit is first matched with its simplified copy, in which every XOR shows as one.
    copies = gates.simplified_copies
    required = [gates.simplified(literal) for literal in gates.script.subject.required]
    pins = [ours for ours, _ in pairs]
    outputs = [gates.simplified(theirs) for _, theirs in pairs]
    gates.declare()
    for done, (source, copy) in enumerate(copies.items()):
        progress("certifying the circuit", done / len(copies))
        gates.merge(source, copy, gates.equate(source, copy))

    required, conditions = (sorted(conjuncts(logic, x)) for x in (required, model.conditions))
    literals = [2 * node for node in logic.cone([*pins, *outputs, *required, *conditions])]
    for conflicts in _SWEEPS:
        sweep = Sweep(logic, conflicts, gates.script.deadline, progress)
        classes = sweep.copy(literals)
        wanted, given = (conjuncts(sweep.logic, sweep.copy(x)) for x in (required, conditions))
        if sweep.copy(pins) == sweep.copy(outputs) and wanted == given:
            break
    first_of_class, chains = {FALSE: FALSE}, _XorChains(gates)
    for done, (literal, image) in enumerate(zip(literals, classes, strict=True)):
        progress("certifying the gates", done / len(literals))
        equal = first_of_class.setdefault(image & ~1, literal ^ (image & 1)) ^ (image & 1)
        if equal != literal:
            lemmas = chains.equate(literal, equal) or gates.equate(literal, equal)
            gates.merge(literal, equal, lemmas)


class _XorChains:
    """Proves two trees of XORs equal, by sorting each into a chain over its leaves."""

    def __init__(self, gates: GateProver) -> None:
        self._gates = gates

    def equate(self, a: int, b: int) -> list[int]:
        """Lemmas that make two large trees over the same leaves equal; none for other pairs."""
        inner = self._inner_nodes(a, b)
        if len(inner) <= _FEW_XORS:
            return []
        # For each inner node: its leaves, and the facts that link it to their chain.
        done: dict[int, tuple[list[int], list[int]]] = {}
        for node in reversed(inner):
            facts, sides = [node], []
            for driver in self._gates.logic.gates[node][1:]:
                equal = self._gates.representative(driver, facts)
                leaves, links = done.get(equal >> 1, ([equal & ~1] if equal > 1 else [], []))
                sides.append(leaves)
                facts += links
            leaves, chain, links = self._join(*sides)
            done[node] = leaves, self._equate_up_to_sign(2 * node, chain, facts + links)
        ends = [link for x in (a, b) for link in done.get(x >> 1, ((), []))[1]]
        return self._equate_up_to_sign(a, b, ends)

    def _inner_nodes(self, a: int, b: int) -> list[int]:
        """The XORs to expand, highest first, until all leaves cancel; none if they do not."""
        pending, inner = sorted([-(a >> 1), -(b >> 1)]), list[int]()
        while pending and pending[0]:
            node = -heapq.heappop(pending)
            if pending and pending[0] == -node:
                heapq.heappop(pending)
                continue
            operation, *drivers = self._gates.logic.gates[node]
            if operation != XOR or len(inner) == _MAX_XORS:
                return []
            inner.append(node)
            for driver in drivers:
                heapq.heappush(pending, -(self._gates.representative(driver, []) >> 1))
        return inner

    def _join(self, first: list[int], second: list[int]) -> tuple[list[int], int, list[int]]:
        """The leaves and chain of the XOR of two chains, and the facts that make it that XOR."""
        chains, leaves, facts = [FALSE, FALSE, FALSE], [], list[int]()
        sides = ({*first}, {*second}, {*first} ^ {*second})
        for leaf in sorted({*first, *second}):
            for i, side in enumerate(sides):
                if leaf in side:
                    chains[i] = self._xor(chains[i], leaf, facts)
            leaves += [leaf] * (leaf in sides[2])
            both = self._xor(chains[0], chains[1], own := list[int]())
            facts = own + self._equate_up_to_sign(both, chains[2], facts + own)
        return leaves, chains[2], facts

    def _xor(self, a: int, b: int, facts: list[int]) -> int:
        if FALSE in (a, b):
            return a ^ b
        literal = self._gates.unsimplified_gate(XOR, a, b)
        self._gates.declare()
        facts.append(literal >> 1)
        return literal

    def _equate_up_to_sign(self, a: int, b: int, facts: Sequence[int]) -> list[int]:
        """Lemmas that make `a` equal to `b`, or else to its negation."""
        script = self._gates.script
        for equal in (b, b ^ 1) if a != b else ():
            found = [script.derive([a ^ i, equal ^ i ^ 1], facts) for i in (0, 1)]
            if all(found):
                return [script.lemma(*lemma) for lemma in found if lemma]
        return []
