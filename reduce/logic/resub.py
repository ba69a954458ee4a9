"""Resubstitution: rebuilding each gate, more cheaply, from the signals near it (its *divisors*).

Within a small window, a gate's *goal* is two sets of rows of a truth table: those in which it must
be 1 (`on`), and those in which it must be 0 (`off`). The search looks for a short chain of gates
over the divisors that meets the goal, and that costs less than the gates which it makes unused.

This one pass finds XORs among ANDs, turns full adders into two adder-multipliers and an OR, and
removes redundant logic. It sees a bounded window at a time, so it cannot decide a large circuit.
"""

from collections.abc import Iterator
from operator import and_, itemgetter, xor
from random import Random
from typing import NamedTuple

from minewire.reduce.logic.graph import AND, AREA, XOR, GateGraph
from minewire.reduce.logic.network import FALSE, TRUE
from minewire.reduce.logic.window import Term, Window, open_window

# These limits keep the time for one gate constant.
#: The best factors of a goal that are tried in pairs, and the best that each leave a new goal.
_PAIRED, _BRANCHES = 12, 3
#: The goals that are looked at, and the cheapest candidates that are built and measured.
_MOST_GOALS, _TRIALS = 16, 4
_OPERATORS = {AND: and_, XOR: xor}


class ChainGate(NamedTuple):
    """A gate that combines the chain's value so far with `term`. Term and result may be negated."""

    kind: int
    term: Term
    negate_term: int
    negate_result: int


class Candidate(NamedTuple):
    """A replacement for a gate, and its estimated area.

    The chain is listed from its output back. Its last gate combines its term with the constant 1.
    """

    cost: int
    chain: tuple[ChainGate, ...]


class _Factor(NamedTuple):
    """A divisor that can be an operand of an AND for the goal: it is 1 in all `on` rows."""

    #: The `off` rows in which it is 1 too, which other operands must rule out; and their number.
    weight: int
    left: int
    cost: int
    term: Term
    negated: int


def resubstitute(graph: GateGraph, width: int, reach: int, shuffle: Random | None = None) -> None:
    """Visit every gate once, in a window of `width` signals and `reach` gates above it.

    With `shuffle`, a gate is also rebuilt at equal cost, which opens the way for later gains.
    """
    graph.space_levels()
    least_gain = 1 if shuffle is None else 0
    for node in graph.order():
        if graph.kind[node] > XOR:
            continue
        window = open_window(graph, node, width, reach)
        candidates = list(_candidates(window, window.budget - least_gain))
        if shuffle is not None:
            shuffle.shuffle(candidates)
        candidates.sort(key=itemgetter(0))
        for candidate in candidates[:_TRIALS]:
            if _try_candidate(graph, node, window, candidate, least_gain):
                break


def _candidates(window: Window, budget: int) -> Iterator[Candidate]:
    """The chains that meet the window's goal within a budget of area.

    Choosing the output gate and one of its operands leaves a simpler goal for the other operand.
    The search goes through such goals breadth first.
    """
    if not window.on or not window.off:
        yield Candidate(0, (ChainGate(AND, TRUE if window.on else FALSE, 0, 0),))
        return
    goals: list[tuple[int, int, int, tuple[ChainGate, ...]]] = [(window.on, window.off, 0, ())]
    for visited, (on, off, spent, chain) in enumerate(goals):
        if visited == _MOST_GOALS:
            return
        spare = budget - spent - AREA[AND]
        factors = _factors(window, on, off, budget - spent)
        for negate, listed in enumerate(factors):
            useful = []
            for factor in listed:
                if factor.left:
                    useful.append(factor)
                else:
                    gate = ChainGate(AND, factor.term, factor.negated, negate)
                    yield Candidate(spent + factor.cost, (*chain, gate))
            if spare < 0:
                continue
            del useful[_PAIRED:]
            for i, (_, left, cost, term, negated) in enumerate(useful):
                outer = (*chain, ChainGate(AND, term, negated, negate))
                for other in useful[:i]:
                    if not left & other.left and cost + other.cost <= spare:
                        gate = ChainGate(AND, other.term, other.negated, 0)
                        yield Candidate(spent + AREA[AND] + cost + other.cost, (*outer, gate))
                if i < _BRANCHES and cost + AREA[AND] <= spare:
                    goals.append((off if negate else on, left, spent + AREA[AND] + cost, outer))
        spent += AREA[XOR]
        if spent <= budget:
            for cost, last in _parities(window, on, off, budget - spent):
                yield Candidate(spent + cost, chain + last)
        if not chain and spent + AREA[AND] <= budget and len(window.entering) <= 4:
            for table, _, term in window.entering:
                swapped = table & (on | off)
                goals.append((on ^ swapped, off ^ swapped, spent, (ChainGate(XOR, term, 0, 0),)))


def _factors(window: Window, on: int, off: int, budget: int) -> tuple[list[_Factor], list[_Factor]]:
    """The factors of the goal, and those of its negation. Those that leave the least come first."""
    sides: tuple[list[_Factor], list[_Factor]] = [], []
    for table, cost, term in window.divisors:
        if cost > budget:
            continue
        a, b = table & on, table & off
        if (not a and b) or (a == on and b != off):
            left = b if a else b ^ off
            sides[0].append(_Factor(left.bit_count(), left, cost, term, not a))
        if (not b and a) or (b == off and a != on):
            left = a if b else a ^ on
            sides[1].append(_Factor(left.bit_count(), left, cost, term, not b))
    for side in sides:
        side.sort(key=itemgetter(0, 2))
    return sides


def _parities(
    window: Window, on: int, off: int, budget: int
) -> Iterator[tuple[int, tuple[ChainGate, ...]]]:
    """The pairs of divisors whose XOR meets the goal, each with its cost.

    Tables are negated so that the first row that matters is 0. Then one look-up finds the partner.
    """
    care = on | off
    first_row = care & -care
    flip = bool(on & first_row)
    goal = off if flip else on
    seen: dict[int, tuple[int, Term, bool]] = {}
    for table, cost, term in window.divisors:
        if cost > budget:
            continue
        negated = bool(table & first_row)
        normal = table & care ^ care if negated else table & care
        match = seen.get(normal ^ goal)
        if match is not None and cost + match[0] <= budget:
            chain = ChainGate(XOR, term, negated, flip), ChainGate(AND, match[1], match[2], 0)
            yield cost + match[0], chain
        seen.setdefault(normal, (cost, term, negated))


def _try_candidate(
    graph: GateGraph, node: int, window: Window, candidate: Candidate, least_gain: int
) -> bool:
    """Build a candidate and measure its true gain. Returns whether it has replaced `node`."""
    first_new = len(graph.kind)
    value, loops = TRUE, False
    for kind, term, negate_term, negate_result in reversed(candidate.chain):
        literal = term if isinstance(term, int) else graph.gate(*term)
        value = graph.gate(kind, value, literal ^ negate_term) ^ negate_result
        loops = loops or node in (literal >> 1, value >> 1)
    new = range(first_new, len(graph.kind))
    if not loops:
        freed = graph.fanout_free_cone([node], window.gates, keep=[value >> 1])
        if graph.saving(freed) - graph.saving(new) >= least_gain:
            # If the new gate differs where that is not observed, names above it may now be wrong.
            if (_evaluate(candidate, window.tables) ^ window.tables[2 * node]) & window.possible:
                for gate in window.hidden:
                    graph.names.pop(2 * gate, None)
                    graph.names.pop(2 * gate + 1, None)
            graph.replace(node, value)
            graph.sweep(new)
            return True
    graph.sweep(new)
    return False


def _evaluate(candidate: Candidate, tables: dict[int, int]) -> int:
    """The truth table of a candidate's output."""
    value = tables[TRUE]
    for kind, term, negate_term, negate_result in reversed(candidate.chain):
        if isinstance(term, int):
            table = tables[term]
        else:
            table = _OPERATORS[term[0]](tables[term[1]], tables[term[2]])
        value = _OPERATORS[kind](value, table ^ tables[negate_term]) ^ tables[negate_result]
    return value
