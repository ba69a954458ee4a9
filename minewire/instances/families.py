"""The circuits of the built-in instances, each family from its smallest on."""

import math
import operator
from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import count
from random import Random
from typing import NamedTuple

from minewire.core.expressions.signal import Signal, all_of
from minewire.encode.factoring import factoring
from minewire.formats.circuits.load import AnyCircuit

#: With more gates, a circuit seldom fits an Expert board.
_MOST_EXPERT_GATES = 4


class Source(NamedTuple):
    """A circuit whose outputs must be 1, with what is known of the inputs that do that."""

    family: str
    name: str
    circuit: AnyCircuit
    #: How many there are, and why that is known; and if there is just one, those inputs.
    models: int | None = None
    known_by: str = "solver"
    solution: Mapping[str, int] | None = None
    #: Whether its board is to have the size and the mines of Expert.
    is_expert: bool = False


def experts(seed: int) -> Iterator[Source]:
    """Random formulas of a few gates, two of each size. The second reads its first input again."""
    random = Random(f"{seed} expert")
    for gates in range(1, _MOST_EXPERT_GATES + 1):
        inputs = [Signal(f"x{number}") for number in range(gates + 1)]
        for letter, operands in ("a", inputs), ("b", [*inputs[:-1], inputs[0]]):
            formula, *others = (~x if random.random() < 0.5 else x for x in operands)
            for other in others:
                gate = random.choice([operator.and_, operator.or_, operator.xor])
                formula = gate(formula, other)
            yield Source("expert", f"expert-{gates}{letter}", formula, is_expert=True)


def products(seed: int, most_bits: int) -> Iterator[Source]:
    """For each width of the factors, a product of two primes, and a prime."""
    for bits in range(3, most_bits + 1):
        random, low, high = Random(f"{seed} {bits}"), 1 << bits - 1, 1 << bits
        a, b = sorted(_random_prime(random, low, high) for _ in range(2))
        semiprime, prime = factoring(a * b, bits), _random_prime(random, low * low, (high - 1) ** 2)
        yield Source("semiprime", f"semiprime-{bits}", semiprime, 1, "arithmetic", {"a": a, "b": b})
        yield Source("prime", f"prime-{bits}", factoring(prime, bits), 0, "arithmetic")


def _random_prime(random: Random, low: int, high: int) -> int:
    while True:
        number = random.randrange(low, high)
        if all(number % divisor for divisor in range(2, math.isqrt(number) + 1)):
            return number


def parities(seed: int) -> Iterator[Source]:
    """Tseitin's formulas, on graphs of two random cycles. They get harder without end.

    An odd number of edges is to be chosen at one vertex, and an even number at each other. That
    cannot be, as every edge has two ends. But resolution, and so a SAT solver, takes exponential
    time to see it.
    """
    for vertices in count(4, 2):
        random = Random(f"{seed} parity {vertices}")
        edges_at: list[list[Signal]] = [[] for _ in range(vertices)]
        for name in "ab":
            cycle = random.sample(range(vertices), vertices)
            for place, vertex in enumerate(cycle):
                edge = Signal(f"{name}{place}")
                edges_at[vertex].append(edge)
                edges_at[cycle[place - 1]].append(edge)
        odd, *even = (reduce(operator.xor, edges) for edges in edges_at)
        formula = all_of([odd, *(~parity for parity in even)])
        yield Source("parity", f"parity-{vertices}", formula, 0, "arithmetic")
