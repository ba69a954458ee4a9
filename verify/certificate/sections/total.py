"""The section `total`: splitting the number of mines into parts that are 0, and a constant."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minewire.core.logic import AND, FALSE, FREE, TRUE, XOR
from minewire.core.progress import Progress
from minewire.extract.structure import Structure
from minewire.extract.total import cell_total, mine_total, total_parts
from minewire.verify.certificate.reasoning.gates import GateProver
from minewire.verify.certificate.reasoning.tables import as_numbers, collect_terms, hints_for_zero
from minewire.verify.logic.prover import Prover
from minewire.verify.referee.notation import Sum, normal_form


class Part(NamedTuple):
    """A sum that is 0, with the hints that show it, if those are known yet."""

    terms: Sum
    hints: list[int] | None = None


def plan_total(gates: GateProver, model: Structure) -> tuple[int, list[Part]]:
    """A scale, and parts whose subtraction leaves no variable in that multiple of the total.

    The parts may need new gates, so they are planned in the section `logic`.
    """
    total = [(c, 2 * nodes[0] if nodes else TRUE) for nodes, c in cell_total(model).items()]
    if not any(mine_total(model)):
        return 1, list(_gate_by_gate(gates, total))
    if (found := total_parts(model, gates.script.deadline)) is None:
        return 1, list(_in_binary(gates, model, total))
    pairs = zip(model.equations.literals.tolist(), model.literals.tolist(), strict=True)
    meanings: dict[tuple[int, ...], int] = {(old >> 1,): new ^ (old & 1) for old, new in pairs}
    meanings[()] = TRUE
    parts = (collect_terms([(c, meanings[key]) for key, c in part.items()]) for part in found[1])
    return found[0], [Part(terms) for terms in parts if terms]


def _gate_by_gate(gates: GateProver, total: Sum) -> Iterator[Part]:
    """Write each gate as a sum of its inputs and their product. In all, the products cancel."""
    weights = defaultdict(int, {node: c for c, node in normal_form(total)[0]})
    for node, (operation, a, b) in reversed(list(enumerate(gates.logic.gates))):
        if operation == FREE or not (weight := weights[node]):
            continue
        x, y, p, q = a & ~1, b & ~1, a & 1, b & 1
        product = gates.unsimplified_gate(AND, x, y)
        if operation == XOR:
            constant, of_x, of_y, of_product = 0, 1, 1, -2
        else:
            # Multiply out (p + (1 - 2p) x) (q + (1 - 2q) y), where p and q say which are negated.
            constant, of_x, of_y = p * q, q * (1 - 2 * p), p * (1 - 2 * q)
            of_product = (1 - 2 * p) * (1 - 2 * q)
        weights[x >> 1] += weight * of_x
        weights[y >> 1] += weight * of_y
        value = [(constant, TRUE), (of_x, x), (of_y, y), (of_product, product)]
        terms = [(weight, 2 * node), *((-weight * c, literal) for c, literal in value)]
        yield Part(collect_terms(terms), [node, product >> 1])


def _in_binary(gates: GateProver, model: Structure, total: Sum) -> Iterator[Part]:
    """The last resort: add the total up with full adders, and prove each digit constant."""
    layout = Prover(model.logic, gates.script.deadline).find(model.conditions) or {}
    columns: defaultdict[int, deque[int]] = defaultdict(deque)
    for c, node in normal_form(total)[0]:
        for place in range(abs(c).bit_length()):
            columns[place] += [2 * node ^ (c < 0)] * (abs(c) >> place & 1)
    place = 0
    while place < len(columns):
        column, weight = columns[place], 1 << place
        while len(column) > 1:
            a, b, c = (column.popleft() if column else FALSE for _ in range(3))
            half, both = gates.unsimplified_gate(XOR, a, b), gates.unsimplified_gate(AND, a, b)
            digit, passed = (
                gates.unsimplified_gate(XOR, half, c),
                gates.unsimplified_gate(AND, half, c),
            )
            carry = gates.unsimplified_gate(XOR, both, passed)
            column.append(digit)
            columns[place + 1].append(carry)
            terms = [(weight, a), (weight, b), (weight, c), (-weight, digit), (-2 * weight, carry)]
            yield Part(collect_terms(terms), [x >> 1 for x in (half, both, digit, passed, carry)])
        place += 1
    values = gates.logic.simulate(layout)
    for place, column in columns.items():
        for digit in column:
            value = values[digit >> 1] ^ (digit & 1)
            yield Part(collect_terms([(1 << place, digit), (-value << place, TRUE)]))


def prove_total(gates: GateProver, parts: Sequence[Part], progress: Progress) -> None:
    """Prove that the parts are 0, and so is what they leave, if only for lack of any layout."""
    script = gates.script
    for done, (terms, hints) in enumerate(parts):
        progress("certifying the total", done / len(parts))
        script.take(
            "part", as_numbers(terms), hints_for_zero(gates, terms) if hints is None else hints
        )
    section = script.checker.total
    if section.stated is not None and (rest := collect_terms(section.excess)):
        script.take("part", as_numbers(rest), hints_for_zero(gates, rest))
