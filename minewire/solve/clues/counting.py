"""Kernel: counts over filled tables, by the number of mines.

A pass up the tree of joins counts the solutions, and a pass down those in which each variable is 1.
A count by mines is a polynomial, packed into one integer with a field for each coefficient.
"""

from typing import TypeAlias

from minewire.core.kernels.declarations import Big, Check, Small, big, exported
from minewire.core.kernels.pulse import Pulse
from minewire.solve.clues.joining import FilledTable, TallyJoiner

#: A polynomial for each state of a table, after the number of mines that the lowest field counts.
Counts: TypeAlias = tuple[int, list[Big]]


def ways_to_choose(size: int, amount: int) -> Big:
    """The binomial coefficient."""
    ways = big(1)
    for done in range(amount):
        ways = ways * (size - done) // (done + 1)
    return ways


class TallyCounter:
    """Answers from the tables of a joiner. Each method takes the counts that `inside` gave."""

    tables: list[FilledTable]
    #: The bits of a coefficient.
    width: int
    pulse: Pulse

    @exported
    def __init__(self, joiner: TallyJoiner) -> None:
        self.tables, self.width, self.pulse = joiner.filled, 0, Pulse()

    @exported
    def inside(self, check: Check) -> list[Counts]:
        """For each table and state, the ways to set the table's own variables."""
        # No coefficient exceeds the number of solutions, so a plain count gives the width.
        self.width = 0
        plain = self._upward(check)
        self.width = sum(plain[len(plain) - 1][1]).bit_length()
        for filled in self.tables:
            if self.width and filled.table.weight:
                return self._upward(check)
        return plain

    @exported
    def spectrum(self, inside: list[Counts]) -> dict[int, Big]:
        """The number of solutions with each number of mines."""
        least, packed = inside[len(inside) - 1]
        return self._unpack(least, sum(packed))

    @exported
    def marginals(self, inside: list[Counts], check: Check) -> list[dict[int, Big]]:
        """For each box, the spectrum of the solutions in which a given variable of it is 1."""
        root = len(inside) - 1
        outside: dict[int, Counts] = {root: (0, [1 for _ in inside[root][1]])}
        found = []
        for number in range(root, -1, -1):
            self.pulse.beat(check)
            filled, rest = self.tables[number], outside.pop(number)
            if filled.table.size:
                packed, own = big(0), inside[number]
                for state in range(filled.states):
                    share = own[1][state] * filled.amounts[state] // filled.table.size
                    packed += share * rest[1][state]
                found.append(self._unpack(own[0] + rest[0], packed))
                continue
            left, right = filled.table.left, filled.table.right
            outside[left] = self._multiply(
                filled, rest, filled.joined, inside[right], filled.rights, left, filled.lefts, check
            )
            outside[right] = self._multiply(
                filled, rest, filled.joined, inside[left], filled.lefts, right, filled.rights, check
            )
        found.reverse()
        return found

    @exported
    def solution(
        self, inside: list[Counts], boxes: list[list[int]], mines: int, rank: Big, check: Check
    ) -> list[int]:
        """The variables that are 1 in a solution with so many mines: each rank gives another."""
        root = len(inside) - 1
        pending = []
        for state in range(self.tables[root].states):
            ways = self._unpack(inside[root][0], inside[root][1][state]).get(mines, 0)
            if 0 <= rank < ways:
                pending.append((root, state, mines, rank))
            rank -= ways
        ones: list[int] = []
        while pending:
            self.pulse.beat(check)
            number, own, share, rank = pending.pop()
            filled = self.tables[number]
            if filled.table.size:
                ones += self._choose(boxes[number], filled.amounts[own], rank)
            else:
                pending += self._divide(filled, inside, own, share, rank, check)
        return ones

    def _choose(self, variables: list[int], amount: int, rank: Big) -> list[int]:
        ones = []
        for index in range(len(variables)):
            with_it = ways_to_choose(len(variables) - index - 1, amount - 1) if amount else 0
            if rank < with_it:
                ones.append(variables[index])
                amount -= 1
            else:
                rank -= with_it
        return ones

    def _divide(
        self,
        join: FilledTable,
        inside: list[Counts],
        state: int,
        mines: int,
        rank: Big,
        check: Check,
    ) -> list[tuple[int, int, int, Big]]:
        """The state, mines and rank that each of a join's two tables takes."""
        left, right = join.table.left, join.table.right
        for pair in range(join.pairs):
            if join.joined[pair] != state:
                continue
            self.pulse.beat(check)
            i, j = join.lefts[pair], join.rights[pair]
            rests = self._unpack(inside[right][0], inside[right][1][j])
            for share, ways in self._unpack(inside[left][0], inside[left][1][i]).items():
                both = ways * rests.get(mines - share, 0)
                if rank < both:
                    return [(left, i, share, rank % ways), (right, j, mines - share, rank // ways)]
                rank -= both
        raise AssertionError("a rank is past the count")

    def _upward(self, check: Check) -> list[Counts]:
        counts: list[Counts] = []
        for filled in self.tables:
            self.pulse.beat(check)
            table = filled.table
            if table.size:
                counts.append(self._count_box(filled))
                continue
            left, right, number = counts[table.left], counts[table.right], table.number
            product = self._multiply(
                filled, left, filled.lefts, right, filled.rights, number, filled.joined, check
            )
            counts.append(product)
        return counts

    def _count_box(self, box: FilledTable) -> Counts:
        size, weight = box.table.size, box.table.weight
        least = weight * box.amounts[box.states - 1 if weight < 0 and box.states else 0]
        packed = []
        for state in range(box.states):
            amount = box.amounts[state]
            place = (weight * amount - least) * self.width
            packed.append(ways_to_choose(size, amount) << place)
        return least, packed

    def _multiply(
        self,
        join: FilledTable,
        first: Counts,
        firsts: list[Small],
        second: Counts,
        seconds: list[Small],
        table: int,
        states: list[Small],
        check: Check,
    ) -> Counts:
        """The counts of `table`: for each of the join's pairs, a product goes to one of `states`.

        The low fields that are 0 in all of them are left out.
        """
        sums, ours, theirs = [big(0)] * self.tables[table].states, first[1], second[1]
        for pair in range(join.pairs):
            self.pulse.beat(check)
            sums[states[pair]] += ours[firsts[pair]] * theirs[seconds[pair]]
        used, drop = big(0), 0
        if self.width:
            for value in sums:
                used |= value
        if used:
            drop = int((used & -used).bit_length() - 1) // self.width
        if drop:
            sums = [value >> drop * self.width for value in sums]
        return first[0] + second[0] + drop, sums

    def _unpack(self, mines: int, packed: Big) -> dict[int, Big]:
        mask, spectrum = (big(1) << self.width) - 1, {}
        while packed:
            ways = packed & mask
            if ways:
                spectrum[mines] = ways
            mines, packed = mines + 1, packed >> self.width
        return spectrum
