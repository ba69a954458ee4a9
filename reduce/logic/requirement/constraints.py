"""Taking required ANDs apart into terms, and recognising the groups among those."""

from collections.abc import Mapping, Sequence

from minewire.gadgets.kinds import AT_MOST_ONE, EXACTLY_ONE
from minewire.reduce.logic.graph import AND
from minewire.reduce.logic.network import TERM, TRUE, Constraint
from minewire.reduce.logic.requirement.cliques import cover, graph_of, is_clique, remove_edges
from minewire.reduce.logic.wide import WideGraph, conjuncts

#: A required AND of fewer terms, and no group, keeps its gates, so that a small example shows them.
_FEWEST_TERMS = 5
#: Two literals are no group. One clause says as much.
_SMALLEST_GROUP = 3
_MOST_NAMED = 4


def take_constraints(
    wide: WideGraph, required: Mapping[int, int], with_groups: bool
) -> list[Constraint]:
    """What the `required` values of some outputs, by their places, say of the graph's literals.

    Where the constraints hold, such an output is constant, and it is made so in `wide`.
    """
    reads = wide.reads()
    shared = {node for node, count in reads.items() if count > 1}
    constraints: list[Constraint] = []
    for place, value in required.items():
        terms = conjuncts(wide, wide.outputs[place] ^ value ^ 1, keep=shared)
        groups, others = _find_groups(wide, terms) if with_groups else ([], terms)
        if groups or len(terms) >= _FEWEST_TERMS:
            constraints += groups
            numbers = {term: number for number, term in enumerate(terms, 1)}
            for term in others:
                # A gate that the circuit does not name has a number after " #".
                name = wide.names.get(term, " #")
                name = f"clause {numbers[term]}" if " #" in name else name
                constraints.append(Constraint(TERM, (term,), name))
            wide.outputs[place] = TRUE ^ value ^ 1
    return constraints


def _find_groups(wide: WideGraph, terms: Sequence[int]) -> tuple[list[Constraint], list[int]]:
    """The groups that these terms spell out, and the terms that are no part of one."""
    # A term that negates an AND is a clause: one of these literals is true.
    clauses = {
        term: [operand ^ 1 for operand in wide.operands[term >> 1]]
        for term in terms
        if term & 1 and wide.kind.get(term >> 1) == AND
    }
    # Two literals conflict if a clause says that one of them is false.
    conflicts = {
        frozenset(literal ^ 1 for literal in clause): term
        for term, clause in clauses.items()
        if len(clause) == 2
    }
    graph, uncovered = (graph_of(map(sorted, conflicts)) for _ in range(2))
    groups, absorbed = [], set()
    for term, clause in clauses.items():
        if len(clause) >= _SMALLEST_GROUP and is_clique(graph, clause):
            groups.append(_group(wide, EXACTLY_ONE, clause))
            absorbed.add(term)
            remove_edges(uncovered, clause)
    for clique in cover(graph, uncovered):
        groups.append(_group(wide, AT_MOST_ONE, clique))
    absorbed.update(
        term for pair, term in conflicts.items() if max(pair) not in uncovered[min(pair)]
    )
    return groups, [term for term in terms if term not in absorbed]


def _group(wide: WideGraph, family: str, literals: Sequence[int]) -> Constraint:
    """A group, named after its first few literals."""
    names = [wide.names.get(each) or f"~{wide.names.get(each ^ 1, '')}" for each in literals]
    listed = names if len(names) <= _MOST_NAMED else [*names[: _MOST_NAMED - 1], "..."]
    return Constraint(family, tuple(literals), f"{family.replace('-', ' ')} of {', '.join(listed)}")
