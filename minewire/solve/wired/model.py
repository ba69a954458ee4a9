"""Solving a board through the circuit that its cells compute.

Its layouts are the input vectors that meet the circuit's conditions, so the size of the board no
longer matters. Vectors are simulated many at once, one a bit; SAT only finds the rare ones.
"""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import islice

import numpy as np

from minewire.core.board import Board
from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.core.logic import AND, FALSE, TRUE
from minewire.core.progress import Progress, quiet
from minewire.core.rules.cells import COVERED, FLAG, Mask
from minewire.core.rules.rule import Places
from minewire.core.rules.shapes import Cell
from minewire.core.sat.gates import Encoder
from minewire.core.sat.solver import Sat
from minewire.extract.structure import Structure, find_structure
from minewire.extract.total import fixed_total
from minewire.solve.model import ModelCounter
from minewire.solve.wired.diagram import Diagrams, TooLargeError, orders
from minewire.solve.wired.recover import find_pins, restore_flags

#: Values of free nodes by their plain literals: one vector, or many with one in each bit.
Words = Mapping[int, int]

# Every vector is tried if that takes no more gate evaluations than this: a few seconds.
EXHAUSTIVE = 1 << 36
# How far the diagrams may grow and how many vectors SAT lists, in rounds of rising cost.
ROUNDS = ((300_000, 200), (3_000_000, 5_000))
_BITS_IN_MEMORY = 1 << 30


def wire_up(board: Board, deadline: Deadline, progress: Progress = quiet) -> "WiredModel | None":
    """The model of a board whose inputs decide every cell and not the mine total; else None."""
    covered = np.flatnonzero(board.cells == COVERED)
    if not (board.cells == FLAG).any():
        board = restore_flags(board, deadline)
    if not board.inputs:
        progress("looking for a circuit", 0.0)
        if (pins := find_pins(board, deadline)) is None:
            return None
        board = Board(board.tiling, board.cells, board.mines, {str(pin): pin for pin in pins})
    structure = find_structure(board, deadline, progress)
    if structure.choices:
        return None
    conditions, meets_total = list(structure.conditions), True
    if board.mines is not None:
        if (total := fixed_total(structure, deadline)) is None:
            return None
        meets_total = total == board.mines
        conditions.append(TRUE if meets_total else FALSE)
    model = WiredModel(structure, structure.logic.fold(AND, conditions), covered, deadline)
    model.implies_total = meets_total
    return model


class WiredModel:
    """The layouts of `structure` in which `condition` holds. Its variables are the nodes.

    `covered` lists the cells to answer for, which the structure may know to be flags.
    """

    #: Whether whatever fits the clues and flags is known to have the board's mine total.
    implies_total = False

    def __init__(
        self, structure: Structure, condition: int, covered: Places, deadline: Deadline
    ) -> None:
        self.cells, self.literals = covered, np.full(len(covered), TRUE, np.int32)
        self.literals[np.searchsorted(covered, structure.cells)] = structure.literals
        self._structure, self._logic = structure, structure.logic
        self._condition, self._deadline = condition, deadline
        self._inputs = list(structure.inputs.values())
        self._shown: list[int] = np.flatnonzero(np.bincount(self.literals >> 1)).tolist()
        self._encoder = self._new_encoder()

    def _new_encoder(self) -> Encoder:
        encoder = Encoder(self._logic, Sat(self._deadline))
        encoder.sat.add([encoder.encode(self._condition)])
        return encoder

    def _find(self, literal: int) -> Words | None:
        """A vector that meets the condition and makes `literal` true."""
        found = self._encoder.sat.solve([self._encoder.encode(literal)])
        return self._encoder.model() if found else None

    @cached_property
    def _witness(self) -> Words | None:
        if self._is_small(self._support):
            for words, _, valid in self._every_vector(self._support):
                if valid:
                    return {
                        free: word >> valid.bit_length() - 1 & 1 for free, word in words.items()
                    }
            return None
        return self._find(TRUE)

    @cached_property
    def _support(self) -> list[int]:
        """The inputs that the condition depends on."""
        cone = set(self._logic.cone([self._condition]))
        return [free for free in self._inputs if free >> 1 in cone]

    def _vectors(self, inputs: Sequence[int]) -> Iterator[Words]:
        """Each value of `inputs` with which the condition can hold."""
        vector, encoder = self._witness, None
        while vector is not None:
            yield vector
            encoder = encoder or self._new_encoder()
            encoder.sat.add([encoder.encode(free ^ vector.get(free, 0)) for free in inputs])
            vector = encoder.model() if inputs and encoder.sat.solve() else None

    def layouts(self) -> Iterator[Mask]:
        return map(self._structure.mines, self._vectors(self._inputs))

    def layout_with_mine(self, cell: Cell) -> Mask | None:
        vector = self._find(self._structure.literal(cell))
        return None if vector is None else self._structure.mines(vector)

    def _simulate(self, words: Words, width: int) -> tuple[list[int], int]:
        """Every node's values, and the vectors that meet the condition."""
        self._deadline.check()
        values = self._logic.simulate(words, width)
        return values, values[self._condition >> 1] ^ (self._condition & 1) * ((1 << width) - 1)

    def _is_small(self, inputs: Sequence[int]) -> bool:
        return len(self._logic.gates) << len(inputs) <= EXHAUSTIVE

    def _every_vector(self, inputs: Sequence[int]) -> Iterator[tuple[Words, list[int], int]]:
        """All values of `inputs` in blocks: the words, the nodes' values, and the valid vectors."""
        inner = min(len(inputs), 16, (_BITS_IN_MEMORY // len(self._logic.gates)).bit_length())
        ones = (1 << (1 << inner)) - 1
        words = {inputs[i]: ones // ((1 << (1 << i)) + 1) for i in range(inner)}
        for block in range(1 << len(inputs) - inner):
            words |= {free: ones * (block >> i & 1) for i, free in enumerate(inputs[inner:])}
            yield words, *self._simulate(words, 1 << inner)

    def certain(self) -> Mapping[int, int]:
        assert self._witness is not None
        first = self._logic.simulate(self._witness)
        doubtful = self._shown

        def sift(values: Sequence[int], valid: int) -> list[int]:
            return [node for node in doubtful if values[node] & valid == valid * first[node]]

        if self._is_small(self._inputs):
            for _, values, valid in self._every_vector(self._inputs):
                doubtful = sift(values, valid)
            return {node: first[node] for node in doubtful}
        rng = random.Random(0)
        fixed = {}
        doubtful = sift(*self._near(self._witness, rng))[::-1]
        while doubtful:
            # Nodes go from the inputs on, so that each proof can use those before it.
            node = doubtful.pop()
            if (vector := self._find(2 * node + first[node])) is None:
                fixed[node] = first[node]
                self._encoder.sat.add([-self._encoder.encode(2 * node + first[node])])
            else:
                doubtful = sift(*self._near(vector, rng))
        return fixed

    def _near(self, vector: Words, rng: random.Random) -> tuple[list[int], int]:
        """Simulates `vector`, and others in which half the inputs are flipped, a quarter..."""
        levels, each = max(2, len(self._inputs).bit_length()), 256
        words = {}
        for free in self._inputs:
            flips, rare = 0, -1
            for _ in range(levels):
                rare &= rng.getrandbits(each)
                flips = (flips | rare) << each
            words[free] = flips ^ vector.get(free, 0) * ((1 << (levels + 1) * each) - 1)
        return self._simulate(words, (levels + 1) * each)

    def tabulate(self) -> dict[int, int]:
        """Each node's value in every layout, one layout a bit. There must be few enough to list."""
        vectors = list(self._deadline.watching(self._vectors(self._support)))
        words = {
            free: sum(vector.get(free, 0) << i for i, vector in enumerate(vectors))
            for free in self._support
        }
        width = len(vectors)
        # Each input that no condition reads doubles the layouts.
        for loose in (free for free in self._inputs if free not in self._support):
            words = {free: word | word << width for free, word in words.items()}
            words[loose], width = ((1 << width) - 1) << width, 2 * width
        values, _ = self._simulate(words, width)
        return dict(enumerate(values))

    def count(self, last_resort: ModelCounter) -> int:
        return self._count_support(last_resort) << len(self._inputs) - len(self._support)

    def _count_support(self, last_resort: ModelCounter) -> int:
        if self._is_small(self._support):
            return sum(valid.bit_count() for _, _, valid in self._every_vector(self._support))
        for steps, most in ROUNDS:
            for order in orders(self._logic, [self._condition]):
                with suppress(TooLargeError):
                    diagrams = Diagrams(self._logic, order, steps, self._deadline)
                    return diagrams.count(*diagrams.build([self._condition]))
            if (listed := len(list(islice(self._vectors(self._support), most + 1)))) <= most:
                return listed
        encoder = self._new_encoder()
        counted = [encoder.encode(free) for free in self._support]
        return last_resort(encoder.sat.clauses, counted)

    def chances(self) -> Mapping[int, Fraction]:
        if self._is_small(self._inputs):
            return self._chances_among(block[1:] for block in self._every_vector(self._inputs))
        literals = [self._condition, *(2 * node for node in self._shown)]
        for steps, most in ROUNDS:
            for order in orders(self._logic, literals):
                with suppress(TooLargeError):
                    diagrams = Diagrams(self._logic, order, steps, self._deadline)
                    return self._chances_by(diagrams, *diagrams.build(literals))
            if 1 << len(self._inputs) - len(self._support) > most:
                continue
            if len(vectors := list(islice(self._vectors(self._inputs), most + 1))) <= most:
                words = {
                    free: sum(vector.get(free, 0) << i for i, vector in enumerate(vectors))
                    for free in self._inputs
                }
                return self._chances_among([self._simulate(words, len(vectors))])
        raise UndecidedError("its circuit is too tangled for exact probabilities")

    def _chances_among(self, blocks: Iterable[tuple[list[int], int]]) -> dict[int, Fraction]:
        ones, whole = dict.fromkeys(self._shown, 0), 0
        for values, valid in blocks:
            whole += valid.bit_count()
            for node in self._shown if valid else ():
                ones[node] += (values[node] & valid).bit_count()
        return {node: Fraction(count, whole) for node, count in ones.items()}

    def _chances_by(self, diagrams: Diagrams, condition: int, *edges: int) -> dict[int, Fraction]:
        whole = diagrams.count(condition)
        return {
            node: Fraction(diagrams.count(diagrams.both(edge, condition)), whole)
            for node, edge in zip(self._shown, edges, strict=True)
        }
